//! What a node records of a run: a timeline, samples of its stacks, censuses of its heap, and how busy it was.
//!
//! All but the last are made only on request. Each is a plain value, which can be sent to another node.

mod census;
mod samples;
mod timeline;
mod usage;

pub use census::Census;
pub use samples::{Frame, MOST_STACKS, Profile};
pub use timeline::{Event, Happening, MOST_EVENTS, Timeline};
pub use usage::Usage;

use idler_abi::Image;
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Wishes {
    pub timeline: bool,
    pub profile: bool,
    pub heap_profile: bool,
}

/// Of one node.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Recording {
    pub node: usize,
    pub timeline: Timeline,
    pub profile: Profile,
    pub censuses: Vec<Census>,
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    Running,
    Idle,
    /// Waiting for the other workers to stop is part of it.
    Collecting,
}

#[repr(align(64))]
struct Current(AtomicU8);

pub(crate) struct Recorder {
    activities: Vec<Current>,
    log: Option<timeline::Log>,
    sampler: Option<samples::Sampler>,
    pub counter: Option<census::Counter>,
    pub meter: usage::Meter,
}

/// While this lives, its worker is at some activity. Then it is back at the one before.
pub(crate) struct Spell<'a> {
    recorder: &'a Recorder,
    worker: usize,
    before: Activity,
}

impl Recorder {
    pub fn new(wishes: Wishes, workers: usize, image: &Image) -> Self {
        Recorder {
            activities: (0..workers).map(|_| Current(AtomicU8::new(Activity::Running as u8))).collect(),
            log: wishes.timeline.then(|| timeline::Log::new(workers)),
            sampler: wishes.profile.then(|| samples::Sampler::new(workers, image)),
            counter: wishes.heap_profile.then(|| census::Counter::new(image)),
            meter: usage::Meter::default(),
        }
    }

    fn activity(&self, worker: usize) -> Activity {
        [Activity::Running, Activity::Idle, Activity::Collecting][usize::from(self.activities[worker].0.load(Relaxed))]
    }

    fn begin(&self, worker: usize, activity: Activity) {
        self.activities[worker].0.store(activity as u8, Relaxed);
        self.note(Some(worker), Happening::Began(activity));
    }

    #[must_use]
    pub fn spell(&self, worker: usize, activity: Activity) -> Spell<'_> {
        let before = self.activity(worker);
        self.begin(worker, activity);
        Spell { recorder: self, worker, before }
    }

    /// Messages belong to no worker.
    #[inline]
    pub fn note(&self, worker: Option<usize>, happening: Happening) {
        if let Some(log) = &self.log {
            log.add(worker, happening);
        }
    }

    /// For each tick of the clock.
    pub fn tick(&self) {
        self.meter.observe((0..self.activities.len()).map(|worker| self.activity(worker)));
    }

    pub fn finish(&self, node: usize) -> Recording {
        Recording {
            node,
            timeline: self.log.as_ref().map(timeline::Log::finish).unwrap_or_default(),
            profile: self.sampler.as_ref().map(samples::Sampler::finish).unwrap_or_default(),
            censuses: self.counter.as_ref().map(census::Counter::finish).unwrap_or_default(),
            usage: self.meter.finish(),
        }
    }
}

impl Drop for Spell<'_> {
    fn drop(&mut self) {
        self.recorder.begin(self.worker, self.before);
    }
}
