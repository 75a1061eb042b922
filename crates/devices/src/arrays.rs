//! The byte arrays that a kernel's frame names, and how a device knows one again.
//!
//! Note [Stamps]
//!
//! An array that has a copy on the device bears that copy's stamp in the upper half of its header. A new array has no
//! stamp, and freezing one removes it, so a copy is never taken for contents that have since been written. Large
//! arrays never move, and their address must match too, since a header may have come from another node.

use idler_abi::object::{ARRAY_ELEMENTS, ARRAY_LENGTH};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The collector moves no array that is larger than this.
pub const LARGEST_MOVABLE: usize = idler_abi::object::LARGE_WORDS * idler_abi::object::WORD;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u32);

impl Stamp {
    /// The lowest bit is the collector's.
    const STEP: u32 = 4;
    const ONLY_ON_DEVICE: u32 = 2;

    pub fn fresh(only_on_device: bool) -> Self {
        static LAST: AtomicU32 = AtomicU32::new(0);
        let number = LAST.fetch_add(Self::STEP, Relaxed).wrapping_add(Self::STEP).max(Self::STEP);
        Stamp(number | if only_on_device { Self::ONLY_ON_DEVICE } else { 0 })
    }

    /// Whether the host's array was never filled.
    pub fn is_only_on_device(self) -> bool {
        self.0 & Self::ONLY_ON_DEVICE != 0
    }
}

/// An array in the heap, by the address of its contents.
#[derive(Clone, Copy)]
pub struct HeapArray(*mut u8);

impl HeapArray {
    /// # Safety
    ///
    /// The word is 0 or the address of a byte array's contents. The array stays there while the result is used.
    pub unsafe fn at(word: u64) -> Option<Self> {
        (word != 0).then_some(HeapArray(word as *mut u8))
    }

    fn object(self) -> *mut u64 {
        self.0.cast::<u64>().wrapping_sub(ARRAY_ELEMENTS)
    }

    fn upper_header(&self) -> &AtomicU32 {
        // SAFETY: an array's header is an aligned word, and the processor is little-endian.
        unsafe { AtomicU32::from_ptr(self.object().cast::<u32>().add(1)) }
    }

    pub fn stamp(self) -> Option<Stamp> {
        Some(Stamp(self.upper_header().load(Relaxed))).filter(|stamp| stamp.0 >= Stamp::STEP)
    }

    pub fn set_stamp(self, stamp: Stamp) {
        self.upper_header().store(stamp.0, Relaxed);
    }

    pub fn contents(self) -> *mut [u8] {
        // SAFETY: the length follows the header.
        std::ptr::slice_from_raw_parts_mut(self.0, unsafe { *self.object().add(ARRAY_LENGTH) } as usize)
    }
}
