//! Allocation by the runtime, and arrays.

use super::{Successor, Worker};
use crate::heap::large::{LARGE_WORDS, Large};
use crate::object::{self, Address, Pointer};
use crate::sync::lock;
use crate::thread::{Held, Next, ThreadRef};
use idler_abi::object::{ARRAY_ELEMENTS, ARRAY_LENGTH, CARD_SHIFT, Fixed, UNLIFTED_TAG, WORD};
use std::sync::atomic::Ordering::Relaxed;

impl Worker<'_> {
    /// An empty nursery takes any object that is not large, whatever size the policy gives it.
    #[inline]
    pub(crate) fn has_room(&self, bytes: usize) -> bool {
        let used = self.station.nursery_used();
        used == 0 || used + bytes <= self.runtime.heap.policy.nursery_bytes()
    }

    /// Afterwards the thread may be set to raise `HeapOverflow`.
    pub(super) fn collect(&self, thread: ThreadRef, major: bool) {
        self.station.note_dirty(thread);
        self.runtime.collect(self.index, major);
        if *lock(&self.runtime.world.overflowed) && self.await_global_mark(thread) {
            self.station.note_dirty(thread);
            self.runtime.collect(self.index, true);
        }
        self.station.note_dirty(thread);
        self.run_errands();
        if self.runtime.heap.policy.stress {
            thread.stack.borrow_mut().shake(&self.runtime.program);
        }
        if thread.next.get() == Next::Return && std::mem::take(&mut *lock(&self.runtime.world.overflowed)) {
            self.throw(thread, self.runtime.program.builtins.heap_overflow);
        }
    }

    /// Takes a few words without collecting. `step` leaves the slack for that.
    pub(crate) fn allocate_small(&self, words: usize) -> Address {
        let object = Address(self.context.heap_pointer.get());
        self.context.heap_pointer.set(object.plus(words).0);
        object
    }

    /// Never collects.
    pub(crate) fn allocate_large(&self, words: usize) -> Option<Address> {
        let (large, mut local) = (Large::new(words)?, self.station.local.borrow_mut());
        let object = large.object;
        local.large_bytes += large.bytes();
        local.young_large.push(large);
        Some(object)
    }

    /// May collect, which keeps only the pointers that the thread holds. With `None` it is set to raise.
    pub(super) fn allocate(&self, thread: ThreadRef, words: usize, pinned: bool) -> Option<Address> {
        let (policy, bytes) = (&self.runtime.heap.policy, words.saturating_mul(WORD));
        let (large, large_bytes) = (pinned || words > LARGE_WORDS, self.station.local.borrow().large_bytes);
        if if large { large_bytes > policy.large_allowance() } else { !self.has_room(bytes) } {
            self.collect(thread, false);
        }
        let object = match thread.next.get() {
            Next::Raise => None,
            _ if bytes > policy.limits.heap.min(policy.limits.memory) => None,
            _ if large => self.allocate_large(words),
            _ => Some(self.allocate_small(words)),
        };
        if object.is_none() {
            self.throw(thread, self.runtime.program.builtins.heap_overflow);
        }
        object
    }

    pub(super) fn new_bytes(&self, thread: ThreadRef, length: usize, pinned: bool) -> Successor {
        let Some(array) = self.allocate(thread, object::bytes_words(length), pinned) else { return Some(thread) };
        array.write(0, Fixed::MutableBytes.header());
        array.write(ARRAY_LENGTH, length as u64);
        self.give(thread, array.tagged(UNLIFTED_TAG))
    }

    pub(super) fn new_array(&self, thread: ThreadRef, length: usize, element: Pointer) -> Successor {
        thread.values[0].set(Held::Pointer(element));
        let words = object::array_words(length.min(usize::MAX / 2));
        let Some(array) = self.allocate(thread, words, false) else { return Some(thread) };
        array.write(0, Fixed::MutableArray.header());
        array.write(ARRAY_LENGTH, length as u64);
        array.plus(ARRAY_ELEMENTS).fill(length, thread.pointer(0).0);
        self.give(thread, array.tagged(UNLIFTED_TAG))
    }

    pub(super) fn copy_array(&self, source: Address, from: usize, target: Address, to: usize, count: usize) {
        source.plus(ARRAY_ELEMENTS + from).copy_to(target.plus(ARRAY_ELEMENTS + to), count);
        for card in to >> CARD_SHIFT..object::card_count(to + count) {
            target.cards().byte(card).store(1, Relaxed);
        }
        self.station.note_write(target);
    }
}
