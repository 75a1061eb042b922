//! What each worker did, and when.

use super::Activity;
use crate::sync::lock;
use serde::{Deserialize, Serialize};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Instant, SystemTime};

/// For each node. Past this the timeline is cut.
pub const MOST_EVENTS: usize = 500_000;

/// Times are in nanoseconds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timeline {
    /// Since 1970, by the node's own clock. The other times count from here.
    pub start: u64,
    pub end: u64,
    /// Whether it ends before the program did.
    pub is_cut: bool,
    /// Each worker is running until its first event.
    pub workers: Vec<Vec<Event>>,
    pub messages: Vec<Event>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Event {
    pub time: u64,
    pub happening: Happening,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Happening {
    Began(Activity),
    StoleSpark,
    StoleThread,
    Sent { to: u32, bytes: u32 },
    Received { from: u32, bytes: u32 },
}

#[repr(align(64))]
#[derive(Default)]
struct Lane(Mutex<Vec<Event>>);

pub(super) struct Log {
    started: (Instant, SystemTime),
    workers: Vec<Lane>,
    messages: Lane,
    count: AtomicUsize,
    cut_at: AtomicU64,
}

impl Log {
    pub fn new(workers: usize) -> Self {
        Log {
            started: (Instant::now(), SystemTime::now()),
            workers: (0..workers).map(|_| Lane::default()).collect(),
            messages: Lane::default(),
            count: AtomicUsize::new(0),
            cut_at: AtomicU64::new(u64::MAX),
        }
    }

    fn now(&self) -> u64 {
        self.started.0.elapsed().as_nanos() as u64
    }

    pub fn add(&self, worker: Option<usize>, happening: Happening) {
        if self.cut_at.load(Relaxed) != u64::MAX {
            return;
        }
        let mut lane = lock(&worker.map_or(&self.messages, |worker| &self.workers[worker]).0);
        if self.count.fetch_add(1, Relaxed) < MOST_EVENTS {
            lane.push(Event { time: self.now(), happening });
        } else {
            self.cut_at.fetch_min(self.now(), Relaxed);
        }
    }

    pub fn finish(&self) -> Timeline {
        let take = |lane: &Lane| std::mem::take(&mut *lock(&lane.0));
        let (workers, messages, cut_at) =
            (self.workers.iter().map(take).collect(), take(&self.messages), self.cut_at.load(Relaxed));
        let start = self.started.1.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos() as u64;
        Timeline { start, end: self.now().min(cut_at), is_cut: cut_at != u64::MAX, workers, messages }
    }
}
