//! Taking frames off a stack.
//!
//! Note [Unwinding]
//!
//! Each call site records where its frame keeps the callee-saved registers, so the unwinder can restore
//! them as it goes, and `catch` saves nothing. No thunk whose frame is removed may stay a blackhole. An
//! exception that its own evaluation raised becomes its result, to be raised again for whoever else
//! needs it. Where the cause lies outside the thunk, its frames are frozen instead, and whoever needs it
//! next goes on from where this thread stopped.

use super::{Successor, Worker};
use crate::object::{Address, Pointer};
use crate::thread::continuation::{Segment, Top};
use crate::thread::stack::{Frame, frames};
use crate::thread::{Held, MASKED, Next, Role, ThreadRef, UNMASKED};
use crate::thunk::Progress;
use idler_abi::FrameKind;
use idler_abi::object::{THUNK_FIELDS, THUNK_RESULT};

impl Worker<'_> {
    pub(crate) fn note_update(&self, thunk: Address) {
        if !self.runtime.heap.young.contains(thunk.0) {
            self.station.remember(thunk);
        }
    }

    /// Makes the thread call the handler of a catch frame that has just been cut off its stack.
    fn handle(&self, thread: ThreadRef, (handler, mask): (Pointer, u64), exception: Pointer) {
        let builtins = self.runtime.program.builtins;
        let code = if mask == UNMASKED { builtins.handle_and_unmask } else { builtins.handle };
        thread.mask.set(mask.max(MASKED));
        thread.go_on(Next::Call(code), Held::Pointer(exception), Held::Pointer(handler));
    }

    /// Raises the thread's first value.
    pub(super) fn raise(&self, thread: ThreadRef) -> Successor {
        let (program, exception) = (&self.runtime.program, thread.pointer(0));
        let rethrow = self.allocate_small(THUNK_FIELDS + 1);
        rethrow.copy_from_slice(&[program.builtins.rethrow, Progress::Open.encode(), exception.0]);
        thread.heap_wanted.set(0);
        let mut stack = thread.stack.borrow_mut();
        let (mut registers, mut link) = (stack.registers(), Some(stack.link()));
        while let Some(first) = link {
            for frame in frames(program, first, stack.bottom()) {
                frame.restore(&mut registers);
                match frame.site.kind {
                    FrameKind::Plain => {}
                    FrameKind::Update => {
                        let thunk = frame.pinned().pointer(0).address();
                        // The new thunk must be whole before another worker can find it.
                        thunk.word(THUNK_RESULT).store(rethrow.0, std::sync::atomic::Ordering::Release);
                        self.note_update(thunk);
                    }
                    FrameKind::Catch => {
                        self.handle(thread, catcher(frame), exception);
                        stack.cut(frame.caller(), registers);
                        return Some(thread);
                    }
                }
            }
            link = stack.remove_barrier();
        }
        drop(stack);
        // Only a spark, a thread killed before it began or the library's own handler gets this far.
        if thread.role.get() == Role::Main { self.exit(1) } else { self.finish(thread) }
    }

    /// Raises an asynchronous exception in a thread that the caller owns. It never collects.
    pub(super) fn interrupt(&self, thread: ThreadRef, exception: Pointer) {
        self.station.note_dirty(thread);
        let mut found = None;
        self.freeze_until(thread, |frame| {
            found = (frame.site.kind == FrameKind::Catch).then(|| catcher(frame));
            found.is_some()
        });
        match found {
            Some(catcher) => self.handle(thread, catcher, exception),
            None => thread.go_on(Next::Raise, Held::Pointer(exception), Held::NOTHING),
        }
    }

    /// Removes the frames down to and including the update frame at `last`, and makes the thread
    /// evaluate that frame's thunk afresh.
    pub(super) fn give_up(&self, thread: ThreadRef, last: Address, thunk: Address) {
        self.freeze_until(thread, |frame| frame.link == last);
        thread.go_on(Next::Call(self.runtime.program.builtins.enter), Held::Pointer(thunk.tagged(0)), Held::NOTHING);
    }

    /// Ends a thread, and leaves its thunks to whoever needs them. See Note [Guests].
    pub(crate) fn hand_back(&self, thread: ThreadRef) -> Successor {
        self.freeze_until(thread, |_| false);
        self.finish(thread)
    }

    /// Removes frames up to and including the first that `is_last` accepts, and freezes the thunks above it.
    fn freeze_until(&self, thread: ThreadRef, mut is_last: impl FnMut(Frame) -> bool) {
        let (program, mut stack) = (&self.runtime.program, thread.stack.borrow_mut());
        stack.remove_barriers();
        let mut registers = stack.registers();
        let mut segment = Segment { link: stack.link(), end: stack.link(), registers, top: Top::of(&thread) };
        thread.heap_wanted.set(0);
        for frame in stack.frames(program) {
            frame.restore(&mut registers);
            if is_last(frame) {
                return stack.cut(frame.caller(), registers);
            }
            if frame.site.kind == FrameKind::Update {
                let thunk = frame.pinned().pointer(0);
                self.freeze(thread, thunk.address(), Segment { end: frame.caller(), ..segment });
                let (next, values) = (Next::Call(program.builtins.enter), [Held::Pointer(thunk), Held::NOTHING]);
                let top = Top { next, values, heap_wanted: 0 };
                segment = Segment { link: frame.caller(), end: frame.caller(), registers, top };
            }
        }
        stack.clear();
    }

    fn freeze(&self, thread: ThreadRef, thunk: Address, segment: Segment) {
        let Some(object) = self.allocate_large(segment.words()) else {
            std::alloc::handle_alloc_error(std::alloc::Layout::new::<Segment>())
        };
        segment.freeze_into(object);
        if thunk.thunk().freeze(thread.index, object) {
            self.note_update(thunk);
        }
    }
}

/// The handler of a catch frame, and the masking state outside it.
fn catcher(frame: Frame) -> (Pointer, u64) {
    (frame.pinned().pointer(0), frame.pinned().read(1))
}
