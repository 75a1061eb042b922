//! The steps of one schedule, which of them happen before which, and which race.

use crate::footprint::{Footprint, Location};
use rustc_hash::FxHashMap;

/// For each thread, how many of its steps happen before some point.
#[derive(Clone, Default)]
pub struct Clock {
    steps: Vec<u32>,
    /// The virtual time there, in nanoseconds.
    pub time: u64,
}

impl Clock {
    pub fn count(&self, thread: usize) -> u32 {
        self.steps.get(thread).copied().unwrap_or(0)
    }

    /// Steps count from 1.
    pub fn has_seen(&self, thread: usize, sequence: u32) -> bool {
        self.count(thread) >= sequence
    }

    pub fn join(&mut self, other: &Clock) {
        self.steps.resize(self.steps.len().max(other.steps.len()), 0);
        self.steps.iter_mut().zip(&other.steps).for_each(|(mine, &theirs)| *mine = theirs.max(*mine));
        self.time = self.time.max(other.time);
    }

    fn tick(&mut self, thread: usize) {
        self.steps.resize(self.steps.len().max(thread + 1), 0);
        self.steps[thread] += 1;
    }
}

/// When a step can be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    Always,
    /// Its `MVar` must be full, or empty.
    Full(bool),
    /// It depends in some way on all that the step uses.
    Unknown,
}

/// A step that is about to be recorded, or that cannot be taken.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub thread: usize,
    /// Its thread's, before the step.
    pub clock: &'a Clock,
    pub footprint: &'a Footprint,
    pub guard: Guard,
}

/// To reverse a race, other threads have to go first before this step.
pub struct Reversal {
    pub step: usize,
    pub threads: Vec<usize>,
    /// One of them is enough, unless the racing step may turn out to be blocked.
    pub needs_all: bool,
}

struct Step {
    thread: usize,
    clock: Clock,
    /// Whether its `MVar` was full before it.
    full: bool,
}

impl Step {
    fn happens_before(&self, clock: &Clock) -> bool {
        clock.has_seen(self.thread, self.clock.count(self.thread))
    }
}

/// The steps that used a location, and whether they wrote it.
#[derive(Default)]
struct Uses {
    all: Vec<(usize, bool)>,
    writes: Vec<(usize, bool)>,
}

#[derive(Default)]
pub struct History {
    steps: Vec<Step>,
    uses: FxHashMap<Location, Uses>,
}

impl History {
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// The earlier uses that conflict with a new one, latest first.
    fn conflicts(&self, location: Location, writes: bool) -> impl Iterator<Item = (usize, bool)> {
        let uses = self.uses.get(&location).map(|uses| if writes { &uses.all } else { &uses.writes });
        uses.into_iter().flatten().rev().copied()
    }

    /// Brings the clock up to every step that the footprint depends on.
    fn acquire(&self, clock: &mut Clock, footprint: &Footprint) {
        for used in &footprint.0 {
            for (step, wrote) in self.conflicts(used.location, used.writes) {
                clock.join(&self.steps[step].clock);
                if wrote {
                    break;
                }
            }
        }
    }

    /// Moves the thread's clock past the step.
    pub fn record(&mut self, thread: usize, clock: &mut Clock, footprint: &Footprint, full: bool) {
        self.acquire(clock, footprint);
        clock.tick(thread);
        for used in &footprint.0 {
            let (uses, entry) = (self.uses.entry(used.location).or_default(), (self.steps.len(), used.writes));
            uses.all.push(entry);
            uses.writes.extend(used.writes.then_some(entry));
        }
        self.steps.push(Step { thread, clock: clock.clone(), full });
    }

    /// Takes back the last `record`.
    pub fn retract(&mut self, footprint: &Footprint) {
        self.steps.pop();
        for used in &footprint.0 {
            let uses = self.uses.entry(used.location).or_default();
            uses.all.pop();
            uses.writes.truncate(uses.writes.len() - usize::from(used.writes));
        }
    }

    /// For each earlier step that the attempt could have come before.
    pub fn reversals(&self, attempt: Attempt) -> Vec<Reversal> {
        let mut races = Vec::new();
        for used in &attempt.footprint.0 {
            let guard = match (attempt.guard, used.location) {
                (Guard::Full(_), location) if !matches!(location, Location::MVar(_)) => Guard::Unknown,
                (guard, _) => guard,
            };
            let mut has_read = false;
            for (index, wrote) in self.conflicts(used.location, used.writes) {
                let step = &self.steps[index];
                let ordered = step.happens_before(attempt.clock);
                let possible = match guard {
                    // A read in between has raced with this write already.
                    Guard::Always => !(wrote && has_read),
                    Guard::Full(full) => step.full == full,
                    Guard::Unknown => true,
                };
                races.extend((possible && !ordered).then_some(index));
                has_read = true;
                if wrote && (ordered || guard == Guard::Always || possible && guard != Guard::Unknown) {
                    break;
                }
            }
        }
        races.sort_unstable();
        races.dedup();
        races.into_iter().map(|step| self.reversal(step, attempt)).collect()
    }

    /// The threads that can begin the steps which follow the racing one without depending on it, and then the attempt.
    fn reversal(&self, racing: usize, attempt: Attempt) -> Reversal {
        let independent = |step: &&Step| !self.steps[racing].happens_before(&step.clock);
        let (mut firsts, mut threads): (Vec<&Step>, _) = (Vec::new(), Vec::new());
        for step in self.steps[racing + 1..].iter().filter(independent) {
            if firsts.iter().all(|first| first.thread != step.thread) {
                threads.extend(firsts.iter().all(|first| !first.happens_before(&step.clock)).then_some(step.thread));
                firsts.push(step);
            }
        }
        let needs_all = attempt.guard == Guard::Unknown;
        let depends = || {
            let conflicts = attempt.footprint.0.iter().map(|used| self.conflicts(used.location, used.writes));
            let mut later = conflicts.flat_map(|uses| uses.take_while(|&(index, _)| index > racing));
            later.any(|(index, _)| independent(&&self.steps[index]))
        };
        if firsts.iter().all(|first| !first.happens_before(attempt.clock)) && (needs_all || !depends()) {
            threads.insert(0, attempt.thread);
        }
        Reversal { step: racing, threads, needs_all }
    }
}
