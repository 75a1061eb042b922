//! Idle workers, and waking them.
//!
//! Note [Waking]
//!
//! An idle worker searches for a while, and then sleeps. Whoever adds work to a queue reads the counts
//! before it unlocks the queue, and wakes a sleeper only if too few are searching. A worker that stops
//! searching, to sleep or because it found something, changes the counts first and then looks into
//! every queue under its lock. So work is always seen by one side, and adding it takes no fence.

use crate::sync::Ordering::{Relaxed, SeqCst};
use crate::sync::{AtomicU64, Condvar, Mutex, lock};
use std::sync::PoisonError;
use std::time::Duration;

const SEARCHING: u64 = 1;
const ASLEEP: u64 = 1 << 32;

#[derive(Default)]
#[repr(align(64))]
pub struct Sleepers {
    /// Two counts in one word. A sleeper counts as searching from when it is given a wake-up.
    counts: AtomicU64,
    /// Wake-ups that no sleeper has used yet. The count of those asleep changes only under this lock.
    wake_ups: Mutex<u64>,
    woken: Condvar,
}

impl Sleepers {
    fn split(counts: u64) -> (usize, usize) {
        ((counts % ASLEEP) as usize, (counts / ASLEEP) as usize)
    }

    #[inline]
    pub fn idle(&self) -> usize {
        let (searching, asleep) = Self::split(self.counts.load(Relaxed));
        searching + asleep
    }

    pub fn asleep(&self) -> usize {
        Self::split(self.counts.load(Relaxed)).1
    }

    /// How many to `rouse` for that much new work. To be asked while its queue is locked.
    #[inline]
    pub fn needed_for(&self, work: usize) -> usize {
        let (searching, asleep) = Self::split(self.counts.load(Relaxed));
        work.saturating_sub(searching).min(asleep)
    }

    #[inline]
    pub fn rouse(&self, count: usize) {
        if count > 0 {
            let mut wake_ups = lock(&self.wake_ups);
            let count = count.min(self.asleep()) as u64;
            self.counts.fetch_sub(count * (ASLEEP - SEARCHING), SeqCst);
            *wake_ups += count;
            drop(wake_ups);
            (0..count).for_each(|_| self.woken.notify_one());
        }
    }

    pub fn begin_search(&self) {
        self.counts.fetch_add(SEARCHING, SeqCst);
    }

    /// The last searcher hands the search on, if more work is left than it takes.
    pub fn end_search(&self, has_work: impl FnOnce() -> bool) {
        let (searching, asleep) = Self::split(self.counts.fetch_sub(SEARCHING, SeqCst));
        if searching == 1 && asleep > 0 && has_work() {
            self.rouse(1);
        }
    }

    /// For a searcher. Sleeps until a wake-up or the end of the nap, unless `stay` objects, which is told
    /// how many are asleep with this one. Gives whether there is likely to be work.
    pub fn sleep(&self, nap: Option<Duration>, stay: impl FnOnce(usize) -> bool) -> bool {
        let mut wake_ups = lock(&self.wake_ups);
        let asleep = Self::split(self.counts.fetch_add(ASLEEP - SEARCHING, SeqCst)).1 + 1;
        let stays = stay(asleep);
        if !stays {
            match nap {
                Some(nap) => {
                    wake_ups = self.woken.wait_timeout(wake_ups, nap).unwrap_or_else(PoisonError::into_inner).0
                }
                None => {
                    while *wake_ups == 0 {
                        wake_ups = self.woken.wait(wake_ups).unwrap_or_else(PoisonError::into_inner);
                    }
                }
            }
        }
        let woken = !stays && *wake_ups > 0;
        if woken {
            *wake_ups -= 1;
        } else {
            self.counts.fetch_sub(ASLEEP - SEARCHING, SeqCst);
        }
        stays || woken
    }
}
