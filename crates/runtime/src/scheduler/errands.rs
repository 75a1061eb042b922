//! What the clock and the collector leave for a worker to do, since it needs the heap.

use crate::Runtime;
use crate::thread::{Held, Next, Role};
use crate::worker::{Attention, Worker};
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

#[derive(Clone, Copy)]
pub enum Errand {
    /// Throws `UserInterrupt` to the main thread.
    Interrupt = 1,
    /// Starts a thread for the finalizers that are due.
    Finalize = 2,
    /// A major collection, for a global mark or to find what an idle program no longer uses.
    Collect = 4,
    /// Gives the cluster a turn.
    Cluster = 8,
}

impl Runtime {
    pub(crate) fn leave_errand(&self, errand: Errand) {
        self.scheduler.errands.fetch_or(errand as u8, SeqCst);
        self.workers.iter().for_each(|station| station.interrupt(Attention::Poll));
        self.scheduler.sleepers.rouse(1);
    }

    pub(crate) fn has_errands(&self) -> bool {
        self.scheduler.errands.load(SeqCst) != 0
    }

    /// Whether the errand was left, and is now the caller's to do.
    pub(crate) fn take_errand(&self, errand: Errand) -> bool {
        let (errands, bit) = (&self.scheduler.errands, errand as u8);
        errands.load(Relaxed) & bit != 0 && errands.fetch_and(!bit, SeqCst) & bit != 0
    }
}

impl Worker<'_> {
    /// Does those that do not collect.
    pub(crate) fn run_errands(&self) {
        let (runtime, builtins) = (self.runtime, self.runtime.program.builtins);
        let value = |index| Held::Pointer(runtime.program.value_at(index));
        let start = |next, first, second| {
            if let Some(thread) = self.station.new_thread(runtime, Role::Forked) {
                thread.go_on(next, first, second);
                runtime.make_runnable(self.index, thread);
            }
        };
        if runtime.take_errand(Errand::Interrupt) && runtime.node() == 0 {
            start(Next::Throw, Held::Pointer(self.new_id(runtime.main_thread())), value(builtins.user_interrupt));
        }
        if runtime.take_errand(Errand::Finalize) {
            start(Next::Call(builtins.perform), value(builtins.run_finalizers), Held::NOTHING);
        }
    }
}
