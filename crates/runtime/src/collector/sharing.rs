//! How the participants of a collection share its work, and find that it is done.

use super::world::wait_until;
use crate::object::Address;
use crate::sync::lock;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// Objects, side by side, whose fields have not been followed yet.
#[derive(Clone, Copy)]
pub struct Unscanned {
    pub start: Address,
    pub end: Address,
}

/// The counts change only under the lock. They are there to be watched without it.
#[derive(Default)]
#[repr(align(64))]
pub struct Pool {
    ranges: Mutex<Vec<Unscanned>>,
    available: AtomicUsize,
    idle: AtomicUsize,
}

impl Pool {
    #[inline]
    pub fn is_wanted(&self) -> bool {
        self.idle.load(Relaxed) > self.available.load(Relaxed)
    }

    pub fn give(&self, range: Unscanned) {
        let mut ranges = lock(&self.ranges);
        ranges.push(range);
        self.available.store(ranges.len(), Release);
    }

    /// For a participant with nothing left. `None` says that all are in that state.
    pub fn take(&self, participants: usize) -> Option<Unscanned> {
        let mut counted = 0;
        loop {
            let mut ranges = lock(&self.ranges);
            if let Some(range) = ranges.pop() {
                self.available.store(ranges.len(), Release);
                self.idle.fetch_sub(counted, Release);
                return Some(range);
            }
            self.idle.fetch_add(1 - std::mem::replace(&mut counted, 1), Release);
            if self.idle.load(Acquire) == participants {
                return None;
            }
            drop(ranges);
            wait_until(|| self.available.load(Acquire) > 0 || self.idle.load(Acquire) == participants);
        }
    }
}
