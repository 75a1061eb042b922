//! Which thread runs next, and what idle workers do. Every scheduling choice is made here.

mod clock;
mod search;
pub mod sparks;

use crate::object::Pointer;
use crate::thread::{Held, Next, Role, ThreadRef};
use crate::worker::Attention;
use crate::{Runtime, lock};
use std::collections::VecDeque;
use std::sync::atomic::Ordering::{Acquire, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Condvar, Mutex, MutexGuard};

#[derive(Default)]
pub struct Scheduler {
    /// Workers that have nothing to do, asleep or not.
    hungry: AtomicUsize,
    /// Those of them that are asleep. It changes only under the lock of `wake_ups`.
    asleep: AtomicUsize,
    /// Wake-ups that no sleeper has used yet.
    wake_ups: Mutex<usize>,
    woken: Condvar,
    clock: Mutex<clock::Clock>,
    clock_changed: Condvar,
    exited: AtomicBool,
}

/// The part of a worker's work that others can take.
#[derive(Default)]
pub struct Queues {
    pub runnable: VecDeque<ThreadRef>,
    /// Threads that need a thunk which another thread is evaluating. An update tells nobody, so they are
    /// looked at whenever a worker seeks work, and at each tick.
    pub awaiting: Vec<ThreadRef>,
    /// See Note [Sparks].
    pub offered: VecDeque<Pointer>,
}

/// Queues, with their lengths where they can be read without the lock.
#[derive(Default)]
#[repr(align(64))]
pub struct SharedQueues {
    queues: Mutex<Queues>,
    runnable: AtomicUsize,
    awaiting: AtomicUsize,
    offered: AtomicUsize,
}

pub struct QueuesGuard<'a>(MutexGuard<'a, Queues>, &'a SharedQueues);

impl SharedQueues {
    pub fn lock(&self) -> QueuesGuard<'_> {
        QueuesGuard(lock(&self.queues), self)
    }

    fn has_threads(&self) -> bool {
        self.runnable.load(Acquire) + self.awaiting.load(Acquire) > 0
    }

    fn has_work(&self) -> bool {
        self.runnable.load(SeqCst) + self.offered.load(SeqCst) > 0
    }
}

impl std::ops::Deref for QueuesGuard<'_> {
    type Target = Queues;

    fn deref(&self) -> &Queues {
        &self.0
    }
}

impl std::ops::DerefMut for QueuesGuard<'_> {
    fn deref_mut(&mut self) -> &mut Queues {
        &mut self.0
    }
}

impl Drop for QueuesGuard<'_> {
    fn drop(&mut self) {
        use std::sync::atomic::Ordering::Release;
        self.1.runnable.store(self.0.runnable.len(), Release);
        self.1.awaiting.store(self.0.awaiting.len(), Release);
        self.1.offered.store(self.0.offered.len(), Release);
    }
}

impl Runtime {
    pub(crate) fn start_main(&self) {
        let (station, builtins) = (&self.workers[0], self.program.builtins);
        let Some(main) = station.new_thread(self, Role::Main) else { return self.exit(1) };
        main.number.set(self.threads.next_number());
        let action = Held::Pointer(self.program.value_at(builtins.main));
        main.go_on(Next::Call(self.program.code_at(builtins.perform)), action, Held::NOTHING);
        station.queues().runnable.push_back(main);
    }

    pub(crate) fn make_runnable(&self, worker: usize, thread: ThreadRef) {
        self.workers[worker].queues().runnable.push_back(thread);
        self.wake(1);
    }

    /// Follows the adding of work to a queue.
    fn wake(&self, count: usize) {
        // Either this sees the sleeper, or the sleeper's last look sees the work.
        std::sync::atomic::fence(SeqCst);
        if self.scheduler.asleep.load(SeqCst) > 0 {
            let mut wake_ups = lock(&self.scheduler.wake_ups);
            let added = count.min(self.scheduler.asleep.load(SeqCst).saturating_sub(*wake_ups));
            *wake_ups += added;
            drop(wake_ups);
            (0..added).for_each(|_| self.scheduler.woken.notify_one());
        }
    }

    pub(crate) fn interrupt_others(&self, worker: usize, reason: Attention) {
        let others = self.workers.iter().enumerate().filter(|other| other.0 != worker);
        others.for_each(|other| other.1.interrupt(reason));
    }

    #[inline]
    pub(crate) fn has_exited(&self) -> bool {
        self.scheduler.exited.load(Acquire)
    }

    /// The first status stands.
    pub(crate) fn exit(&self, status: i32) {
        lock(&self.scheduler.clock).status.get_or_insert(status);
        self.scheduler.exited.store(true, SeqCst);
        self.scheduler.clock_changed.notify_one();
        self.workers.iter().for_each(|station| station.interrupt(Attention::Poll));
        self.wake(self.workers.len());
    }
}
