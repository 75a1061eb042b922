//! The memory that the runtime shares with generated code. See Note [Tagging] and Note [Thunks].

use crate::thunk::{Progress, Thunk};
use idler_abi::PAGE;
use idler_abi::object::{ARRAY_ELEMENTS, ARRAY_LENGTH, CARD_SHIFT, TAG_MASK, THUNK_RESULT, WORD};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU8, AtomicU64};

/// The address of a word in an object, a stack or a table that generated code uses.
///
/// It comes from an allocation or from a pointer that the collector keeps valid, and is used only
/// within the layout of what it points to. That is what makes the accesses here sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address(pub u64);

/// A Haskell value: a tagged or untagged address, or a tag alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pointer(pub u64);

impl Address {
    #[inline]
    pub fn word<'a>(self, index: usize) -> &'a AtomicU64 {
        // SAFETY: see the type. Words are aligned, and atomic because workers race for thunks.
        unsafe { AtomicU64::from_ptr(self.plus(index).0 as *mut u64) }
    }

    #[inline]
    pub fn byte<'a>(self, index: usize) -> &'a AtomicU8 {
        // SAFETY: see the type.
        unsafe { AtomicU8::from_ptr((self.0 as usize + index) as *mut u8) }
    }

    #[inline]
    pub fn read(self, index: usize) -> u64 {
        self.word(index).load(Acquire)
    }

    #[inline]
    pub fn write(self, index: usize, word: u64) {
        self.word(index).store(word, Relaxed);
    }

    #[inline]
    pub fn pointer(self, index: usize) -> Pointer {
        Pointer(self.read(index))
    }

    #[inline]
    pub fn swap_if(self, index: usize, expected: u64, new: u64) -> bool {
        self.word(index).compare_exchange(expected, new, AcqRel, Acquire).is_ok()
    }

    #[inline]
    pub fn plus(self, words: usize) -> Address {
        Address(self.0.wrapping_add((words as u64).wrapping_mul(WORD as u64)))
    }

    #[inline]
    pub fn minus(self, words: usize) -> Address {
        Address(self.0 - (words * WORD) as u64)
    }

    #[inline]
    pub fn words_to(self, end: Address) -> usize {
        (end.0 - self.0) as usize / WORD
    }

    /// Asks for the word to be brought into the cache. Any address will do.
    #[inline]
    pub fn prefetch(self) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch reads nothing and never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(self.0 as *const i8) }
    }

    /// The two may overlap.
    #[inline]
    pub fn copy_to(self, target: Address, words: usize) {
        // SAFETY: see the type.
        unsafe { std::ptr::copy(self.0 as *const u64, target.0 as *mut u64, words) }
    }

    pub fn copy_from_slice<T: Copy>(self, source: &[T]) {
        // SAFETY: see the type. A slice of Rust's is never part of such memory.
        unsafe { std::ptr::copy_nonoverlapping(source.as_ptr(), self.0 as *mut T, source.len()) }
    }

    pub fn text(self) -> String {
        String::from_utf8_lossy(&self.c_string()).into_owned()
    }

    pub fn bytes(self, count: usize) -> Vec<u8> {
        (0..count).map(|index| self.byte(index).load(Relaxed)).collect()
    }

    /// The bytes of the C string that stands here.
    pub fn c_string(self) -> Vec<u8> {
        (0..).map(|index| self.byte(index).load(Relaxed)).take_while(|&byte| byte != 0).collect()
    }

    pub fn fill(self, words: usize, word: u64) {
        // SAFETY: see the type. Only memory that nobody else can see yet is filled.
        unsafe { std::slice::from_raw_parts_mut(self.0 as *mut u64, words) }.fill(word);
    }

    #[inline]
    pub fn tagged(self, tag: u64) -> Pointer {
        Pointer(self.0 + tag)
    }

    #[inline]
    pub fn length(self) -> usize {
        self.read(ARRAY_LENGTH) as usize
    }

    /// Where the card table of a boxed array starts.
    pub fn cards(self) -> Address {
        self.plus(ARRAY_ELEMENTS + self.length())
    }

    #[inline]
    pub fn thunk<'a>(self) -> Thunk<'a> {
        Thunk { header: self.word(0), result: self.word(THUNK_RESULT) }
    }

    #[inline]
    pub fn progress(self) -> Progress {
        self.thunk().progress()
    }
}

impl Pointer {
    #[inline]
    pub fn tag(self) -> u64 {
        self.0 & TAG_MASK
    }

    #[inline]
    pub fn address(self) -> Address {
        Address(self.0 & !TAG_MASK)
    }

    /// Follows the results of thunks as far as they go.
    pub fn settled(mut self) -> Pointer {
        while self.tag() == 0
            && let Progress::Result(result) = self.address().progress()
        {
            self = result;
        }
        self
    }

    /// There is no object behind it.
    #[inline]
    pub fn is_immediate(self) -> bool {
        self.0 < PAGE as u64
    }
}

/// The upper half of a header is no part of it.
#[inline(always)]
pub fn layout_index(header: u64) -> usize {
    header as u32 as usize / WORD
}

pub fn bytes_words(length: usize) -> usize {
    ARRAY_ELEMENTS + length.div_ceil(WORD)
}

pub fn array_words(length: usize) -> usize {
    ARRAY_ELEMENTS + length + card_count(length).div_ceil(WORD)
}

pub fn card_count(length: usize) -> usize {
    length.div_ceil(1 << CARD_SHIFT)
}
