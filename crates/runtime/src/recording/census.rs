//! What the heap holds, as major collections find it.

use crate::sync::lock;
use idler_abi::Image;
use serde::{Deserialize, Serialize};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// At this many, every other one is dropped and the time between them doubles.
const MOST_CENSUSES: usize = 400;
const FIRST_INTERVAL: Duration = Duration::from_millis(1);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Census {
    /// The time that censuses take is left out.
    pub seconds: f64,
    /// Live bytes by the index of their layout.
    pub bytes: Vec<(u32, u64)>,
    pub stack_bytes: u64,
}

pub(crate) struct Counter {
    counting: AtomicBool,
    bytes: Vec<AtomicU64>,
    history: Mutex<History>,
}

struct History {
    censuses: Vec<Census>,
    /// When the program last went on after a census, and how long it had run by then.
    resumed: Instant,
    elapsed: Duration,
    interval: Duration,
    wait: Duration,
}

impl Counter {
    pub(super) fn new(image: &Image) -> Self {
        let (resumed, zero) = (Instant::now(), Duration::ZERO);
        let history = History { censuses: Vec::new(), resumed, elapsed: zero, interval: FIRST_INTERVAL, wait: zero };
        let bytes = image.layouts.iter().map(|_| AtomicU64::new(0)).collect();
        Counter { counting: AtomicBool::new(false), bytes, history: Mutex::new(history) }
    }

    /// For the start of a collection. Gives whether it is a census, and so must be a major one.
    pub fn begin(&self) -> bool {
        let history = lock(&self.history);
        let is_due = history.resumed.elapsed() >= history.wait;
        self.counting.store(is_due, Relaxed);
        is_due
    }

    pub fn is_counting(&self) -> bool {
        self.counting.load(Relaxed)
    }

    pub fn add(&self, layout: usize, bytes: usize) {
        self.bytes[layout].fetch_add(bytes as u64, Relaxed);
    }

    pub fn end(&self, started: Instant, stack_bytes: usize) {
        if !self.counting.swap(false, Relaxed) {
            return;
        }
        let history = &mut *lock(&self.history);
        history.elapsed += started.saturating_duration_since(history.resumed);
        let bytes =
            (0..).zip(&self.bytes).map(|(layout, bytes)| (layout, bytes.swap(0, Relaxed))).filter(|it| it.1 > 0);
        let census =
            Census { seconds: history.elapsed.as_secs_f64(), bytes: bytes.collect(), stack_bytes: stack_bytes as u64 };
        history.censuses.push(census);
        if history.censuses.len() == MOST_CENSUSES {
            history.censuses = history.censuses.drain(..).step_by(2).collect();
            history.interval *= 2;
        }
        // However large the heap, censuses take at most four times as long as the program.
        (history.resumed, history.wait) = (Instant::now(), history.interval.max(started.elapsed() / 4));
    }

    pub(super) fn finish(&self) -> Vec<Census> {
        std::mem::take(&mut lock(&self.history).censuses)
    }
}
