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
use crate::object::{Address, Pointer, Progress};
use crate::thread::continuation::Segment;
use crate::thread::stack::frames;
use crate::thread::{Held, Next, Role, ThreadRef};
use idler_abi::FrameKind;
use idler_abi::object::{THUNK_FIELDS, THUNK_RESULT};

const UNMASKED: u64 = 0;
const MASKED: u64 = 1;

impl Worker<'_> {
    fn note_update(&self, thunk: Address) {
        if !self.runtime.heap.young.contains(thunk.0) {
            self.station.remember(thunk);
        }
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
                        let (handler, mask) = (frame.pinned().pointer(0), frame.pinned().read(1));
                        let code =
                            if mask == UNMASKED { program.builtins.handle_and_unmask } else { program.builtins.handle };
                        stack.cut(frame.caller(), registers);
                        thread.mask.set(mask.max(MASKED));
                        thread.go_on(
                            Next::Call(program.code_at(code)),
                            Held::Pointer(exception),
                            Held::Pointer(handler),
                        );
                        return Some(thread);
                    }
                }
            }
            link = stack.remove_barrier();
        }
        drop(stack);
        // The library catches everything on other threads than sparks'. Here even its handler failed.
        if thread.role.get() == Role::Main { self.exit(1) } else { self.finish(thread) }
    }

    /// Removes the frames down to and including the update frame at `last`, and makes the thread
    /// evaluate that frame's thunk afresh. The thunks on the way are frozen.
    pub(super) fn freeze_down_to(&self, thread: ThreadRef, last: Address) {
        let (program, mut stack) = (&self.runtime.program, thread.stack.borrow_mut());
        stack.remove_barriers();
        let mut registers = stack.registers();
        let mut segment = Segment { link: stack.link(), end: stack.link(), registers, awaited: Pointer(0) };
        for frame in stack.frames(program) {
            frame.restore(&mut registers);
            if frame.site.kind != FrameKind::Update {
                continue;
            }
            let thunk = frame.pinned().pointer(0);
            if frame.link == last {
                stack.cut(frame.caller(), registers);
                let enter = Next::Call(program.code_at(program.builtins.enter));
                return thread.go_on(enter, Held::Pointer(thunk), Held::NOTHING);
            }
            segment.end = frame.caller();
            let Some(object) = self.allocate_large(segment.words()) else {
                std::alloc::handle_alloc_error(std::alloc::Layout::new::<Segment>())
            };
            segment.freeze_into(object);
            if Progress::Open.change(thunk.address(), Progress::Frozen(object)) {
                self.note_update(thunk.address());
            }
            segment = Segment { link: frame.caller(), end: frame.caller(), registers, awaited: thunk };
        }
    }
}
