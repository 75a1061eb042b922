//! Thunks that more than one thread wants. See Note [Thunks].

use super::{Successor, Worker};
use crate::object::{Address, layout_index};
use crate::thread::stack::Sweep;
use crate::thread::{Held, Next, ThreadRef, continuation};
use crate::thunk::Progress;
use idler_abi::FrameKind;

/// Many thunks are finished in less time than it takes to put a thread aside.
const SPINS_BEFORE_WAITING: usize = 40;

impl Worker<'_> {
    /// Blackholes the thread's spark atomically, and gives the code to enter it by.
    pub(super) fn begin_spark(&self, thread: ThreadRef, stolen: bool) -> Option<u64> {
        let (runtime, spark) = (self.runtime, thread.pointer(0));
        if !crate::scheduler::sparks::is_untouched(&runtime.program, spark) {
            return None;
        }
        let header = spark.address().read(0);
        let claimable = !runtime.program.is_blackhole(header) && header != runtime.program.builtins.rethrow;
        (claimable && spark.address().thunk().seize(header, self.blackhole(thread))).then(|| {
            runtime.counters.tasks_created.add(1);
            runtime.counters.tasks_stolen.add(stolen.into());
            if stolen {
                runtime.recorder.note(Some(self.index), crate::recording::Happening::StoleSpark);
            }
            runtime.program.entries[layout_index(header)]
        })
    }

    /// The thread has entered the blackhole that is its first value.
    pub(super) fn await_thunk(&mut self, thread: ThreadRef) -> Successor {
        let (pointer, mut spins) = (thread.pointer(0), 0);
        let thunk = pointer.address();
        loop {
            // A collection may have put the result in the thunk's place.
            if pointer.tag() != 0 || !self.runtime.program.is_blackhole(thunk.read(0)) {
                return self.give(thread, pointer);
            }
            let owner = match (thunk.thunk().owner(), thunk.progress()) {
                (_, Progress::Result(result)) => return self.give(thread, result),
                (_, Progress::Frozen(frames)) => return self.thaw(thread, thunk, frames),
                (_, Progress::Lost) => return self.miss(thread),
                (_, Progress::Remote(name)) => {
                    thread.values[1].set(Held::Word(name.0));
                    self.fetch(thunk);
                    self.wait_for(thread, None);
                    return None;
                }
                (Some(owner), _) => owner,
                (None, _) => continue,
            };
            if owner == thread.index {
                return self.throw(thread, self.runtime.program.builtins.non_termination);
            }
            spins += 1;
            if spins > SPINS_BEFORE_WAITING || self.runtime.workers.len() == 1 {
                self.wait_for(thread, Some(self.runtime.threads.get(owner)));
                return None;
            }
            std::hint::spin_loop();
        }
    }

    fn thaw(&self, thread: ThreadRef, thunk: Address, frames: Address) -> Successor {
        let program = &self.runtime.program;
        if !thread.stack.borrow_mut().reserve(program, continuation::stack_bytes(frames), self.runtime.max_stack) {
            return self.throw(thread, program.builtins.stack_overflow);
        }
        if thunk.thunk().thaw(thread.index, frames) {
            continuation::thaw(program, frames, &thread);
        }
        Some(thread)
    }

    /// Claims go from the outside in, so beneath a claimed thunk all are claimed. If one
    /// is lost, the thread gives up its own evaluation of it and waits for the winner's.
    pub(super) fn claim_thunks(&self, thread: ThreadRef) -> Successor {
        if self.runtime.workers.len() == 1 {
            return self.give_word(thread, 0);
        }
        let (claimed, mut unclaimed) = (Progress::Claimed(thread.index), Vec::new());
        thread.stack.borrow_mut().sweep(&self.runtime.program, Sweep::Claims, |frame| {
            let thunk = (frame.site.kind == FrameKind::Update).then(|| frame.pinned().pointer(0).address());
            let reached = thunk.is_some_and(|thunk| thunk.progress() == claimed);
            unclaimed.extend(thunk.filter(|_| !reached).map(|thunk| (thunk, frame.link)));
            !reached
        });
        match unclaimed.iter().rev().find(|(thunk, _)| !thunk.thunk().claim(thread.index)) {
            Some(&(lost, link)) => self.give_up(thread, link, lost),
            None => thread.next.set(Next::Return),
        }
        Some(thread)
    }
}
