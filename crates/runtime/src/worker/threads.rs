//! Starting, naming and ending threads.

use super::{Successor, Worker};
use crate::object::Pointer;
use crate::sync::lock;
use crate::thread::parking::Whereabouts;
use crate::thread::{Held, ID_WORDS, Next, Origin, Role, ThreadRef};
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

/// A thread that forks this many lets them run, so that short ones end while they are in the cache.
const FORKS_BETWEEN_YIELDS: usize = 64;

impl Worker<'_> {
    /// A thread gets a number and a `ThreadId` only when they are asked for.
    pub(crate) fn id_of(&self, thread: ThreadRef) -> Pointer {
        if thread.id.get() == Pointer(0) {
            if thread.number() == 0 {
                thread.number.store(self.runtime.threads.next_number(), Relaxed);
            }
            thread.id.set(self.new_id(thread));
        }
        thread.id.get()
    }

    pub(crate) fn new_id(&self, thread: ThreadRef) -> Pointer {
        thread.write_id(thread.number(), self.allocate_small(ID_WORDS))
    }

    pub(super) fn fork(&mut self, parent: ThreadRef, action: Pointer) -> Successor {
        let builtins = self.runtime.program.builtins;
        let Some(child) = self.station.new_thread(self.runtime, Role::Forked) else {
            return self.throw(parent, builtins.heap_overflow);
        };
        child.mask.set(parent.mask.get());
        child.place.set(parent.place.get());
        child.go_on(Next::Call(builtins.perform), Held::Pointer(action), Held::NOTHING);
        self.give(parent, self.id_of(child));
        self.runtime.make_runnable(self.index, child);
        if self.forks == 0 {
            self.runtime.recorder.meter.has_forked.store(true, Relaxed);
        }
        self.forks += 1;
        Some(if self.forks.is_multiple_of(FORKS_BETWEEN_YIELDS) { self.rotate(parent) } else { parent })
    }

    pub(super) fn finish(&self, thread: ThreadRef) -> Successor {
        if thread.role.get() == Role::Main {
            return self.exit(0);
        }
        if thread.number() != 0 {
            // Either this sees that it is wanted, or the thrower sees that it has finished.
            thread.number.store(0, Relaxed);
            std::sync::atomic::fence(SeqCst);
            if thread.parking.is_wanted() {
                self.release_throwers(thread);
            }
        }
        let origin = thread.origin.get();
        self.station.free_thread(self.runtime, thread);
        if let Origin::Task(name) | Origin::Call(name) = origin {
            self.see_off(name, origin);
        }
        None
    }

    pub(super) fn label(&self, id: Pointer, label: String) {
        if let Some(thread) = ThreadRef::named_by(id) {
            lock(&self.runtime.threads.labels).insert(thread.index, (thread.number(), label));
        }
    }

    /// Numbered as `threadState#` says.
    pub(super) fn status(&self, id: Pointer) -> u64 {
        let Some(thread) = ThreadRef::named_by(id) else { return 1 };
        let place = thread.parking.whereabouts();
        let is_there_to = |next| thread.parking.whereabouts() == place && thread.next.get() == next;
        match place {
            Whereabouts::Running => 0,
            Whereabouts::MVar(mvar) => {
                let _mvar = super::mvar::Locked::new(Pointer(mvar));
                if is_there_to(Next::Retry) { 3 } else { 2 }
            }
            Whereabouts::Queue(worker) => {
                let _queues = self.runtime.workers[worker].queues();
                if is_there_to(Next::Await) { 4 } else { 0 }
            }
            Whereabouts::Throwing => 5,
            Whereabouts::Clock => 6,
        }
    }
}
