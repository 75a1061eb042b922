//! Objects that never move: large ones, pinned ones and continuations.

use crate::object::Address;
use idler_abi::object::WORD;
use std::alloc::Layout;
use std::sync::atomic::Ordering::AcqRel;

pub use idler_abi::object::LARGE_WORDS;

/// The mark, and a word that keeps a byte array's contents aligned to 16.
const PREFIX_WORDS: usize = 2;

/// The mark of an object that no collection has found yet.
const YOUNG: u64 = 0;

/// Owns the object's memory.
pub struct Large {
    pub object: Address,
    layout: Layout,
}

impl Large {
    pub fn new(words: usize) -> Option<Self> {
        let layout = Layout::from_size_align(words.checked_add(PREFIX_WORDS)?.checked_mul(WORD)?, 16).ok()?;
        let start = Address(super::spares::take(layout)?);
        start.write(0, YOUNG);
        Some(Large { object: start.plus(PREFIX_WORDS), layout })
    }

    pub fn bytes(&self) -> usize {
        self.layout.size()
    }

    pub fn is_marked(&self, epoch: u64) -> bool {
        is_marked(self.object, epoch)
    }
}

pub fn is_marked(object: Address, epoch: u64) -> bool {
    object.minus(PREFIX_WORDS).read(0) == epoch
}

/// Whether this call is the first to mark the object.
pub fn mark(object: Address, epoch: u64) -> bool {
    let prefix = object.minus(PREFIX_WORDS);
    prefix.read(0) != epoch && prefix.word(0).swap(epoch, AcqRel) != epoch
}

impl Drop for Large {
    fn drop(&mut self) {
        // SAFETY: `new` allocated this with this layout, and the collector found nothing that points to it.
        unsafe { super::spares::give_back(self.object.minus(PREFIX_WORDS).0, self.layout) }
    }
}
