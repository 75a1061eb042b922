//! The part of a worker's work that others can take.

use crate::sync::Ordering::{Acquire, Relaxed, Release};
use crate::sync::{AtomicUsize, SpinGuard, SpinLock};
use std::collections::VecDeque;

pub struct Queues<Thread, Spark> {
    pub runnable: VecDeque<Thread>,
    /// Threads that need a thunk which another thread is evaluating. An update tells nobody, so they are
    /// looked at whenever a worker seeks work, and at each tick.
    pub awaiting: Vec<Thread>,
    /// See Note [Sparks].
    pub offered: VecDeque<Spark>,
    /// How many threads the owner has taken.
    pub turns: usize,
}

/// Queues, with their counts where they can be read without the lock.
#[repr(align(64))]
pub struct SharedQueues<Thread, Spark> {
    queues: SpinLock<Queues<Thread, Spark>>,
    runnable: AtomicUsize,
    awaiting: AtomicUsize,
    offered: AtomicUsize,
    turns: AtomicUsize,
}

pub struct QueuesGuard<'a, Thread, Spark>(SpinGuard<'a, Queues<Thread, Spark>>, &'a SharedQueues<Thread, Spark>);

impl<Thread, Spark> Default for SharedQueues<Thread, Spark> {
    fn default() -> Self {
        let queues = Queues { runnable: VecDeque::new(), awaiting: Vec::new(), offered: VecDeque::new(), turns: 0 };
        let [runnable, awaiting, offered, turns] = [0; 4].map(AtomicUsize::new);
        SharedQueues { queues: SpinLock::new(queues), runnable, awaiting, offered, turns }
    }
}

impl<Thread, Spark> SharedQueues<Thread, Spark> {
    #[inline]
    pub fn lock(&self) -> QueuesGuard<'_, Thread, Spark> {
        QueuesGuard(self.queues.lock(), self)
    }

    pub fn runnable(&self) -> usize {
        self.runnable.load(Acquire)
    }

    pub fn awaiting(&self) -> usize {
        self.awaiting.load(Acquire)
    }

    pub fn offered(&self) -> usize {
        self.offered.load(Acquire)
    }

    pub fn turns(&self) -> usize {
        self.turns.load(Relaxed)
    }

    pub fn has_threads(&self) -> bool {
        self.runnable() + self.awaiting() > 0
    }

    /// Takes the older half of the runnable threads, and no more than `most`. `leave` is told of each
    /// while the lock is held.
    pub fn steal(&self, most: usize, leave: impl Fn(&Thread)) -> Vec<Thread> {
        let mut queues = self.lock();
        let count = queues.runnable.len().div_ceil(2).min(most);
        queues.runnable.drain(..count).inspect(leave).collect()
    }

    /// Takes the oldest spark that is still `worth` running, and drops those before it.
    pub fn take_offered(&self, worth: impl Fn(&Spark) -> bool) -> Option<Spark> {
        let mut queues = self.lock();
        std::iter::from_fn(|| queues.offered.pop_front()).find(worth)
    }
}

impl<Thread, Spark> std::ops::Deref for QueuesGuard<'_, Thread, Spark> {
    type Target = Queues<Thread, Spark>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<Thread, Spark> std::ops::DerefMut for QueuesGuard<'_, Thread, Spark> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<Thread, Spark> Drop for QueuesGuard<'_, Thread, Spark> {
    #[inline]
    fn drop(&mut self) {
        self.1.runnable.store(self.0.runnable.len(), Release);
        self.1.awaiting.store(self.0.awaiting.len(), Release);
        self.1.offered.store(self.0.offered.len(), Release);
        self.1.turns.store(self.0.turns, Relaxed);
    }
}
