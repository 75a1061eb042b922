//! Following the pointers in objects and stacks.

use super::copy::{Copier, size};
use super::sharing::Unscanned;
use crate::object::{Address, Pointer, card_count};
use crate::scheduler::deadlock::is_on_mvar;
use crate::thread::parking::Whereabouts;
use crate::thread::stack::Frame;
use crate::thread::{Held, ThreadRef, continuation};
use crate::thunk::Progress;
use crate::worker::mvar;
use idler_abi::FrameKind;
use idler_abi::object::{
    ARRAY_ELEMENTS, CACHE_EMPTY, CARD_SHIFT, CLEAN, Kind, Layout, THUNK_FIELDS, THUNK_RESULT, VALUE_FIELDS,
};
use std::sync::atomic::Ordering::Relaxed;

/// Frames nearer the top than this are likely to return soon. What the others hold is promoted.
const YOUNG_FRAMES: usize = 24;
const FRAMES_BETWEEN_BARRIERS: usize = 128;

/// How many words ahead of the scan their objects are fetched.
const LOOKAHEAD: usize = 24;

/// Less than this is quicker to scan than to hand over.
const SHARED_WORDS: usize = 128;

impl Copier<'_> {
    /// Gives whether the slot points to a young object afterwards, as do the other methods here.
    #[inline(always)]
    fn scan_slot(&mut self, slot: Address, promote: bool) -> bool {
        let pointer = self.evacuate(slot.pointer(0), promote);
        slot.write(0, pointer.0);
        self.young.contains(pointer.0)
    }

    #[inline(always)]
    fn scan_slots(&mut self, first: Address, count: usize, promote: bool) -> bool {
        let mut young = false;
        for index in 0..count {
            young |= self.scan_slot(first.plus(index), promote);
        }
        young
    }

    #[inline(always)]
    fn scan_object(&mut self, object: Address, layout: Layout, old: bool) {
        self.mention(layout.mentions);
        let young = match layout.kind {
            Kind::Constructor | Kind::Function | Kind::Thunk => {
                let first = if layout.kind == Kind::Thunk { THUNK_FIELDS } else { VALUE_FIELDS };
                self.scan_slots(object.plus(first), layout.pointers.into(), old)
            }
            _ => self.scan_special(object, layout, old, true),
        };
        if old & young {
            self.remembered.push(object);
        }
    }

    /// For an object of a remembered set.
    pub fn rescan(&mut self, object: Address) {
        let layout = self.layout(object.read(0));
        if layout.kind != Kind::Array {
            self.scan_object(object, layout, true);
        } else if self.scan_special(object, layout, true, false) {
            self.remembered.push(object);
        }
    }

    #[inline(never)]
    fn scan_special(&mut self, object: Address, layout: Layout, old: bool, all_cards: bool) -> bool {
        let young = match layout.kind {
            Kind::Array => self.scan_cards(object, old, all_cards),
            Kind::Cache if self.collection.empties_caches => {
                object.write(VALUE_FIELDS, CACHE_EMPTY);
                false
            }
            Kind::MutVar | Kind::Cache => self.scan_slot(object.plus(VALUE_FIELDS), old),
            Kind::MVar => {
                if self.major {
                    mvar::waiters(object).for_each(|thread| self.reach(thread));
                }
                self.scan_slot(object.plus(VALUE_FIELDS), old)
            }
            Kind::ThreadId => {
                ThreadRef::named_by(object.tagged(1)).filter(|_| self.major).into_iter().for_each(|it| self.reach(it));
                return false;
            }
            Kind::Selector => {
                // A racing participant may have given the original a result while it was being copied.
                object.write(THUNK_RESULT, Progress::Open.encode());
                return self.scan_slot(object.plus(THUNK_FIELDS), old);
            }
            Kind::Blackhole => {
                return match object.progress() {
                    Progress::Result(_) => self.scan_slot(object.plus(THUNK_RESULT), old),
                    Progress::Frozen(frames) => self.young.contains(self.evacuate(frames.tagged(1), old).0),
                    _ => false,
                };
            }
            Kind::Continuation => {
                let held = continuation::pointers(object).fold(false, |young, slot| self.scan_slot(slot, old) | young);
                let frames = continuation::frames(&self.runtime.program, object);
                return frames.fold(held, |young, frame| self.scan_frame(frame, old) | young);
            }
            Kind::Bytes | Kind::Proxy | Kind::Constructor | Kind::Function | Kind::Thunk => return false,
        };
        object.write(0, object.read(0) & !CLEAN | if old && !young { CLEAN } else { 0 });
        young
    }

    fn scan_cards(&mut self, array: Address, old: bool, all: bool) -> bool {
        let (length, cards, mut any_young) = (array.length(), array.cards(), false);
        for card in (0..card_count(length)).filter(|&card| all || cards.byte(card).load(Relaxed) != 0) {
            let first = card << CARD_SHIFT;
            let young = self.scan_slots(array.plus(ARRAY_ELEMENTS + first), (length - first).min(1 << CARD_SHIFT), old);
            cards.byte(card).store(young.into(), Relaxed);
            any_young |= young;
        }
        any_young
    }

    fn scan_frame(&mut self, frame: Frame, promote: bool) -> bool {
        self.mention(frame.site.mentions);
        let mut young = match frame.site.kind {
            FrameKind::Plain => false,
            FrameKind::Catch => self.scan_slot(frame.pinned(), promote),
            FrameKind::Update => {
                let thunk = self.evacuate_thunk(frame.pinned().pointer(0), promote);
                frame.pinned().write(0, thunk.0);
                self.young.contains(thunk.0)
            }
        };
        for &root in self.runtime.program.roots(frame.site) {
            young |= self.scan_slot(frame.slots().plus(root as usize), promote);
        }
        young
    }

    /// A thread that is blocked on an `MVar` lives only if that or its `ThreadId` does.
    pub fn reach(&mut self, thread: ThreadRef) {
        if thread.unreached.load(Relaxed) && thread.unreached.swap(false, Relaxed) {
            self.threads.push(thread);
        }
    }

    /// See Note [Return barriers].
    pub fn scan_thread(&mut self, thread: ThreadRef) {
        let (mut stack, mut barriers) = (thread.stack.borrow_mut(), Vec::new());
        thread.id.update(|id| self.evacuate(id, false));
        let mut young = self.young.contains(thread.id.get().0);
        for value in &thread.values {
            if let Held::Pointer(pointer) = value.get() {
                let pointer = self.evacuate(pointer, false);
                value.set(Held::Pointer(pointer));
                young |= self.young.contains(pointer.0);
            }
        }
        if is_on_mvar(&thread) {
            thread.parking.move_to(Whereabouts::MVar(thread.pointer(0).0));
        }
        stack.remove_young_barriers();
        if self.major {
            stack.remove_barriers();
            stack.trim();
            self.collection.stack_bytes.fetch_add(stack.bytes(), Relaxed);
        }
        for (depth, frame) in stack.frames(&self.runtime.program).enumerate() {
            if self.scan_frame(frame, depth >= YOUNG_FRAMES) {
                young = true;
                barriers.clear();
            } else if depth % FRAMES_BETWEEN_BARRIERS == YOUNG_FRAMES {
                barriers.push(frame.link);
            }
        }
        barriers.into_iter().rev().for_each(|link| stack.add_barrier(link, true));
        thread.dirty.store(young, Relaxed);
        self.dirty.extend(young.then_some(thread));
    }

    /// A prefetch of an address with no page is slow, so what is not in the heap is replaced by something near.
    #[inline(always)]
    fn prefetch(&self, word: Pointer) {
        Address(std::hint::select_unpredictable(self.moves(word), word.0, std::ptr::from_ref(self) as u64)).prefetch();
    }

    fn scan_range(&mut self, range: Unscanned) {
        let (old, mut object) = (!self.young.contains(range.start.0), range.start);
        while object < range.end {
            // These words need not be pointers, but most of those ahead are followed before long.
            if object.plus(LOOKAHEAD + 4) <= range.end {
                (0..4).for_each(|index| self.prefetch(object.pointer(LOOKAHEAD + index)));
            }
            let layout = self.layout(object.read(0));
            self.scan_object(object, layout, old);
            object = object.plus(size(layout, object));
        }
    }

    fn next_range(&mut self) -> Option<Unscanned> {
        self.pending.pop().or_else(|| {
            let chunk = self.chunks.iter_mut().rev().find(|chunk| chunk.scanned < chunk.top)?;
            Some(Unscanned { start: std::mem::replace(&mut chunk.scanned, chunk.top), end: chunk.top })
        })
    }

    /// Gives away other work if there is some, and otherwise half of this.
    #[cold]
    fn share(&mut self, range: &mut Unscanned) {
        let words = range.start.words_to(range.end);
        if let Some(other) = self.pending.pop() {
            self.collection.pool.give(other);
        } else if words >= 2 * SHARED_WORDS {
            let mut middle = range.start;
            while middle < range.start.plus(words / 2) {
                middle = middle.plus(size(self.layout(middle.read(0)), middle));
            }
            if middle < range.end {
                self.collection.pool.give(Unscanned { start: middle, end: std::mem::replace(&mut range.end, middle) });
            }
        }
    }

    /// Scans until this participant has nothing left of its own.
    pub fn drain(&mut self) {
        loop {
            while let Some(mut range) = self.next_range() {
                if self.collection.pool.is_wanted() && !self.alone {
                    self.share(&mut range);
                }
                self.count_if_asked(&range);
                self.scan_range(range);
            }
            let Some(thread) = self.threads.pop() else { return };
            self.scan_thread(thread);
        }
    }

    pub fn work_until_done(&mut self) {
        self.drain();
        while let Some(range) = self.collection.pool.take(self.collection.participants) {
            self.pending.push(range);
            self.drain();
        }
    }
}
