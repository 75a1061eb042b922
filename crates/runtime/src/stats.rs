//! What a run counts.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Stats {
    pub workers: usize,
    pub elapsed_seconds: f64,
    pub allocated_bytes: u64,
    pub copied_bytes: u64,
    /// As major collections found it.
    pub peak_live_bytes: u64,
    pub collections: u64,
    pub major_collections: u64,
    pub collector_seconds: f64,
    /// Sparks that got a thread of their own, and actions that other nodes placed here.
    pub tasks_created: u64,
    /// Those of them that ran on another worker than sparked them.
    pub tasks_stolen: u64,
    pub kernels_on_device: u64,
    pub nodes: Vec<NodeStats>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct NodeStats {
    pub tasks_run: u64,
    pub messages_sent: u64,
    pub messages_forwarded: u64,
}

impl fmt::Display for Stats {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let megabytes = |bytes: u64| bytes as f64 / f64::from(1 << 20);
        writeln!(out, "elapsed      {:.3} s on {} worker(s)", self.elapsed_seconds, self.workers)?;
        writeln!(out, "allocated    {:.1} MB", megabytes(self.allocated_bytes))?;
        writeln!(out, "copied       {:.1} MB", megabytes(self.copied_bytes))?;
        writeln!(out, "peak live    {:.1} MB", megabytes(self.peak_live_bytes))?;
        writeln!(
            out,
            "collections  {} ({} major), {:.3} s",
            self.collections, self.major_collections, self.collector_seconds
        )?;
        if self.kernels_on_device > 0 {
            writeln!(out, "kernels      {} on a device", self.kernels_on_device)?;
        }
        write!(out, "tasks        {} created, {} stolen", self.tasks_created, self.tasks_stolen)?;
        for (index, node) in self.nodes.iter().enumerate().filter(|_| self.nodes.len() > 1) {
            let NodeStats { tasks_run, messages_sent: sent, messages_forwarded: forwarded } = node;
            write!(out, "\nnode {index:<7} {tasks_run} tasks run, {sent} messages sent, {forwarded} forwarded")?;
        }
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct Counter(AtomicU64);

impl Counter {
    pub fn add(&self, amount: usize) {
        self.0.fetch_add(amount as u64, Relaxed);
    }

    pub fn raise_to(&self, amount: usize) {
        self.0.fetch_max(amount as u64, Relaxed);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

#[derive(Default)]
pub(crate) struct Counters {
    started: Option<Instant>,
    pub allocated: Counter,
    pub copied: Counter,
    pub peak_live: Counter,
    pub collections: Counter,
    pub major_collections: Counter,
    pub collector_nanoseconds: Counter,
    pub tasks_created: Counter,
    pub tasks_stolen: Counter,
}

impl Counters {
    pub fn new() -> Self {
        Counters { started: Some(Instant::now()), ..Counters::default() }
    }

    pub fn report(&self, workers: usize) -> Stats {
        Stats {
            workers,
            elapsed_seconds: self.started.map_or(0.0, |started| started.elapsed().as_secs_f64()),
            allocated_bytes: self.allocated.get(),
            copied_bytes: self.copied.get(),
            peak_live_bytes: self.peak_live.get(),
            collections: self.collections.get(),
            major_collections: self.major_collections.get(),
            collector_seconds: self.collector_nanoseconds.get() as f64 / 1e9,
            tasks_created: self.tasks_created.get(),
            tasks_stolen: self.tasks_stolen.get(),
            kernels_on_device: idler_devices::launches(),
            nodes: vec![NodeStats { tasks_run: self.tasks_created.get(), ..NodeStats::default() }],
        }
    }
}
