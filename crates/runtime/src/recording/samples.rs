//! A profile of time, from samples of the running threads' stacks.
//!
//! A thread of its own asks each running worker for a sample, and the worker takes it at its next poll, where the
//! stack can be walked. Every loop and every cycle of calls polls, so that is never long after.

use super::Activity;
use crate::Runtime;
use crate::sync::lock;
use crate::thread::ThreadRef;
use crate::worker::{Attention, Worker};
use idler_abi::Image;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const PERIOD: Duration = Duration::from_millis(1);

/// Only so many frames from the top are looked at.
const DEEPEST: usize = 2000;

/// Past this many different stacks, a new one is cut to its top frame.
pub const MOST_STACKS: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Frame {
    /// Its position in `Image::names`, and the number in `Image::origins` of what it was doing.
    Code {
        function: u32,
        origin: u32,
    },
    /// Stands for frames that were left out.
    Omitted,
    Collector,
    /// A call that may block. Other calls of C count for their caller.
    ForeignCall,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Profile {
    /// Each from its outermost frame in, without recursion, and with its number of samples.
    pub stacks: Vec<(Vec<Frame>, u64)>,
    pub is_cut: bool,
}

pub(super) struct Sampler {
    /// For each worker, the samples that it has been asked for.
    owed: Vec<AtomicU64>,
    function_starts: Vec<u32>,
    stacks: Mutex<FxHashMap<Vec<Frame>, u64>>,
}

impl Sampler {
    pub fn new(workers: usize, image: &Image) -> Self {
        let owed = (0..workers).map(|_| AtomicU64::new(0)).collect();
        Sampler { owed, function_starts: image.names.iter().map(|name| name.0).collect(), stacks: Mutex::default() }
    }

    fn add(&self, mut stack: Vec<Frame>, count: u64) {
        let mut stacks = lock(&self.stacks);
        if stacks.len() >= MOST_STACKS && !stacks.contains_key(&stack) {
            stack = [Frame::Omitted].into_iter().chain(stack.pop()).collect();
        }
        *stacks.entry(stack).or_default() += count;
    }

    pub fn finish(&self) -> Profile {
        let stacks: Vec<_> = lock(&self.stacks).drain().collect();
        Profile { is_cut: stacks.len() > MOST_STACKS, stacks }
    }
}

impl Runtime {
    pub(crate) fn start_sampler(self: &Arc<Self>) -> Result<(), String> {
        let Some(runtime) = self.recorder.sampler.as_ref().map(|_| Arc::clone(self)) else { return Ok(()) };
        let sample = move || {
            while let Some(sampler) = runtime.recorder.sampler.as_ref().filter(|_| !runtime.has_exited()) {
                std::thread::sleep(PERIOD);
                for (worker, station) in runtime.workers.iter().enumerate() {
                    match runtime.recorder.activity(worker) {
                        Activity::Idle => {}
                        Activity::Collecting => sampler.add(vec![Frame::Collector], 1),
                        Activity::Running if station.call.load(Relaxed) != 0 => {
                            sampler.add(vec![Frame::ForeignCall], 1)
                        }
                        Activity::Running => {
                            sampler.owed[worker].fetch_add(1, Relaxed);
                            station.interrupt(Attention::Poll);
                        }
                    }
                }
            }
        };
        let started = std::thread::Builder::new().name("sampler".to_owned()).spawn(sample);
        started.map(drop).map_err(|error| format!("cannot start the profiler: {error}"))
    }
}

impl Worker<'_> {
    /// For a thread that has polled.
    #[inline]
    pub(crate) fn take_owed_sample(&self, thread: ThreadRef) {
        if let Some(sampler) = &self.runtime.recorder.sampler
            && let owed @ 1.. = sampler.owed[self.index].swap(0, Relaxed)
        {
            sampler.add(self.stack_of(thread, sampler), owed);
        }
    }

    fn stack_of(&self, thread: ThreadRef, sampler: &Sampler) -> Vec<Frame> {
        let (program, stack) = (&self.runtime.program, thread.stack.borrow());
        let mut sites: Vec<_> =
            stack.sites(program).take(DEEPEST).map(|site| (site.return_offset, site.origin)).collect();
        let mut frames = Vec::from_iter((sites.len() == DEEPEST).then_some(Frame::Omitted));
        sites.dedup();
        // The sites of stubs have no offset.
        for (offset, origin) in sites.into_iter().rev().filter(|site| site.0 != 0) {
            let function = sampler.function_starts.partition_point(|&start| start < offset) as u32 - 1;
            let outer =
                frames.iter().position(|it| matches!(it, Frame::Code { function: other, .. } if *other == function));
            frames.truncate(outer.unwrap_or(frames.len()));
            frames.push(Frame::Code { function, origin });
        }
        frames
    }
}
