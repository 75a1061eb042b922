//! Time slices and sleeping threads, kept by the system thread that started the runtime.

use crate::thread::ThreadRef;
use crate::worker::Attention;
use crate::{Runtime, lock};
use std::collections::BTreeMap;
use std::sync::PoisonError;
use std::time::{Duration, Instant};

const TIME_SLICE: Duration = Duration::from_millis(5);

/// Longer sleeps are cut to this, which no clock overflows on.
const LONGEST_SLEEP: Duration = Duration::from_secs(100 * 365 * 86_400);

#[derive(Default)]
pub(super) struct Clock {
    /// By their time to wake and their number, each with the worker that it slept on.
    pub sleepers: BTreeMap<(Instant, u64), (ThreadRef, usize)>,
    pub status: Option<i32>,
}

impl Runtime {
    pub(crate) fn sleep(&self, worker: usize, thread: ThreadRef, duration: Duration) {
        let key = (Instant::now() + duration.min(LONGEST_SLEEP), thread.number.get());
        let mut clock = lock(&self.scheduler.clock);
        clock.sleepers.insert(key, (thread, worker));
        if clock.sleepers.first_key_value().is_some_and(|first| *first.0 == key) {
            self.scheduler.clock_changed.notify_one();
        }
    }

    /// Returns the program's exit status.
    pub(crate) fn keep_time(&self) -> i32 {
        let (mut clock, mut next_tick) = (lock(&self.scheduler.clock), Instant::now() + TIME_SLICE);
        loop {
            if let Some(status) = clock.status {
                return status;
            }
            let now = Instant::now();
            while let Some(due) = clock.sleepers.first_entry().filter(|first| first.key().0 <= now) {
                let (thread, worker) = due.remove();
                self.make_runnable(worker, thread);
            }
            if next_tick <= now {
                next_tick = now + TIME_SLICE;
                let crowded = self.workers.iter().filter(|station| station.shared.has_threads());
                crowded.for_each(|station| station.interrupt(Attention::Preempt));
            }
            let until = clock.sleepers.first_key_value().map_or(next_tick, |first| first.0.0.min(next_tick));
            clock =
                self.scheduler.clock_changed.wait_timeout(clock, until - now).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}
