//! One run of the program, a step at a time.
//!
//! A step is one operation on something shared, or a section that the library asks to have taken whole. What
//! its thread does from there up to its next such operation follows at once. See Note [Precision].

mod narration;
mod operations;
mod strand;

pub use narration::Line;

use crate::footprint::{Footprint, Location};
use crate::history::{Attempt, Guard, History, Reversal};
use crate::precision::Precision;
use crate::shadow::Shadow;
use crate::world::{MOST_BYTES, World};
use idler_abi::Observation;
use idler_runtime::{Machine, Operation, Stepper};
use std::fmt;
use std::hash::BuildHasher;
use strand::Strand;

/// In one schedule, from its first fork on.
const MOST_STEPS: usize = 20_000;
const MOST_THREADS: usize = 500;

/// Why a schedule was not run to its end.
#[derive(Clone, Debug, PartialEq)]
pub enum Cut {
    OutOfTime,
    TooManySteps,
    TooManyThreads,
    TooLarge,
    /// The main thread spins for ever.
    Endless,
    /// It is to be run again with more precision.
    Coarse,
    /// The same choices did not lead to the same state.
    Diverged,
    /// With the name of a C function, and the place that led to it.
    CannotReplay(String, Option<String>),
}

impl fmt::Display for Cut {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Cut::OutOfTime => write!(out, "the time ran out"),
            Cut::TooManySteps => write!(out, "a schedule had not ended after {MOST_STEPS} steps"),
            Cut::TooManyThreads => write!(out, "a schedule forks more than {MOST_THREADS} threads"),
            Cut::TooLarge => write!(out, "a stream or a file is larger than {} MB", MOST_BYTES >> 20),
            Cut::Endless => write!(out, "in some schedule the main thread loops for ever"),
            Cut::Coarse | Cut::Diverged => write!(out, "the same schedule did not run in the same way twice"),
            Cut::CannotReplay(symbol, place) => {
                let from = place.as_ref().map(|place| format!(", in {place}")).unwrap_or_default();
                write!(out, "the program calls `{symbol}`{from}, whose effect cannot be replayed")
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    Exit(i32),
    Deadlock,
}

#[derive(PartialEq)]
pub enum Stepped {
    Taken,
    /// A transaction retried. That is no step, but its thread is now known to be blocked.
    Futile,
}

pub struct Execution<'a> {
    stepper: Stepper<'a>,
    precision: &'a Precision,
    /// What this run has found that the precision lacks.
    pub needed: Precision,
    strands: Vec<Strand>,
    history: History,
    shadow: Shadow,
    pub world: World,
    /// The status, and the lengths of the output and the errors then. The other threads run on unheard,
    /// since they might as well have come first.
    exit: Option<(i32, usize, usize)>,
    /// Every thread that was asked to step, up to the exit.
    pub schedule: Vec<usize>,
    /// Of the last step.
    pub footprint: Footprint,
    /// The last step gave way to other threads.
    pub yielded: bool,
    /// Gathered if it is not `None`.
    pub reversals: Option<Vec<Reversal>>,
    pub lines: Option<Vec<Line>>,
}

impl<'a> Execution<'a> {
    pub fn new(machine: &'a mut Machine, precision: &'a Precision) -> Self {
        Execution {
            stepper: machine.start(),
            precision,
            needed: Precision::default(),
            strands: Vec::new(),
            history: History::default(),
            shadow: Shadow::default(),
            world: World::default(),
            exit: None,
            schedule: Vec::new(),
            footprint: Footprint::default(),
            yielded: false,
            reversals: None,
            lines: None,
        }
    }

    /// Runs the main thread for as long as there is nothing to choose.
    pub fn begin(&mut self) -> Result<(), Cut> {
        self.stepper.next_woken();
        self.add_strand(0);
        self.run_all_silently(0, Vec::new())?;
        let forks = |operation| matches!(operation, Operation::Observed { what: Observation::Fork, .. });
        while self.strands.len() == 1 && self.is_enabled(0) && !forks(self.stepper.operation(0)) {
            self.step(0)?;
            self.schedule.clear();
            self.history = History::default();
        }
        Ok(())
    }

    fn add_strand(&mut self, lineage: u64) {
        self.strands.push(Strand {
            lineage,
            is_target: self.precision.targets.contains(&lineage),
            ..Strand::default()
        });
    }

    pub fn thread_count(&self) -> usize {
        self.strands.len()
    }

    pub fn lineage(&self, thread: usize) -> u64 {
        self.strands[thread].lineage
    }

    pub fn is_enabled(&self, thread: usize) -> bool {
        self.strands.get(thread).is_some_and(|strand| {
            !strand.spin.is_parked && self.stepper.is_ready(thread) || self.stepper.must_accept(thread)
        })
    }

    /// The enabled threads, from the one that stepped last, or after it if it gave way.
    pub fn enabled(&self) -> impl Iterator<Item = usize> {
        let first = self.schedule.last().map_or(0, |last| last + usize::from(self.yielded));
        let count = self.strands.len();
        (0..count).map(move |offset| (first + offset) % count).filter(|&thread| self.is_enabled(thread))
    }

    /// `None` while the program can go on.
    pub fn ending(&self) -> Result<Option<Ending>, Cut> {
        match self.exit {
            Some((status, ..)) => Ok(Some(Ending::Exit(status))),
            None if self.enabled().next().is_some() => Ok(None),
            None if self.strands[0].spin.is_parked => Err(Cut::Endless),
            None => Ok(Some(Ending::Deadlock)),
        }
    }

    /// Standard output and standard error, up to the exit.
    pub fn streams(&self) -> (&[u8], &[u8]) {
        let (_, output, errors) = self.exit.unwrap_or((0, self.world.output.len(), self.world.errors.len()));
        (&self.world.output[..output], &self.world.errors[..errors])
    }

    pub fn describe_deadlock(&self) -> String {
        self.stepper.describe_deadlock()
    }

    /// Repeats a choice of an earlier run. A spin may have been noticed later in that one.
    pub fn repeat(&mut self, thread: usize) -> Result<Stepped, Cut> {
        let is_parked = self.strands.get(thread).is_some_and(|strand| strand.spin.is_parked);
        let possible = self.is_enabled(thread) || is_parked && self.stepper.is_ready(thread);
        if possible { self.step(thread) } else { Err(Cut::Diverged) }
    }

    /// For an enabled thread.
    pub fn step(&mut self, thread: usize) -> Result<Stepped, Cut> {
        if self.history.len() == MOST_STEPS {
            return Err(Cut::TooManySteps);
        }
        self.schedule.extend(self.exit.is_none().then_some(thread));
        let (operation, mut accepts) = (self.stepper.operation(thread), self.stepper.must_accept(thread));
        let (mut guard, is_exposed) = (self.guard(thread), self.stepper.is_exposed(thread));
        let full = self.strands[thread].mvar.is_some() && self.stepper.is_full(thread);
        let (can_be_interrupted, line) = (self.can_be_interrupted(thread), self.begin_line(thread));
        self.foresee(thread, accepts);
        self.yielded = matches!(operation, Operation::Delay(_));
        if !accepts {
            self.perform_whole(thread)?;
            if self.stepper.operation(thread) == Operation::AwaitChange && !self.footprint.changes_anything() {
                self.strands[thread].awaited = self.footprint.clone();
                self.strands[thread].spin.is_parked = false;
                accepts = self.stepper.must_accept(thread);
                if !accepts {
                    self.note_blocked(thread);
                    self.end_line(line, thread, false);
                    return Ok(Stepped::Futile);
                }
            }
        }
        if accepts {
            if is_exposed {
                self.shadow.interrupt(thread, self.strands[thread].clock.count(thread) + 1);
            }
            self.stepper.accept(thread);
            self.finish_section(thread)?;
        }
        if self.footprint.0.iter().any(|used| matches!(used.location, Location::TVar(_))) {
            guard = Guard::Unknown;
        }
        if can_be_interrupted {
            self.footprint.add(Location::Life(thread), true);
        }
        let woken = self.adopt_woken(thread)?;
        let clock_before = self.precision.everything.then(|| self.strands[thread].clock.clone());
        self.record(thread, guard, full);
        self.conclude(thread, accepts);
        if !woken.is_empty() || matches!(operation, Operation::Observed { what: Observation::Call, .. }) {
            self.strands[thread].spin.forget();
        }
        self.end_line(line, thread, accepts);
        let entered_thunk = self.run_all_silently(thread, woken)?;
        // Another thread might have entered that thunk first, and done its effects sooner.
        if entered_thunk && self.strands.len() > 1 {
            self.needed.everything |= clock_before.is_none();
            if let Some(clock) = clock_before {
                self.history.retract(&self.footprint);
                self.strands[thread].clock = clock;
                self.footprint.add(Location::Everything, true);
                self.record(thread, guard, full);
            }
        }
        Ok(Stepped::Taken)
    }

    /// Whether it matters to the thread's next step if an exception waits.
    fn can_be_interrupted(&self, thread: usize) -> bool {
        use Operation::*;
        let may_block = match self.stepper.operation(thread) {
            Take | Read | Put | AwaitChange | Delay(_) | Throw | Finish => true,
            Observed { what, .. } => what == Observation::BeginStep,
            _ => false,
        };
        self.strands[thread].is_target && (may_block || self.stepper.is_exposed(thread))
    }

    fn guard(&self, thread: usize) -> Guard {
        let strand = &self.strands[thread];
        match self.stepper.operation(thread) {
            Operation::Take | Operation::Read | Operation::Put if strand.is_target => Guard::Unknown,
            Operation::AwaitChange | Operation::AwaitThunk => Guard::Unknown,
            _ if !strand.awaited.0.is_empty() => Guard::Unknown,
            Operation::Take | Operation::Read => Guard::Full(true),
            Operation::Put => Guard::Full(false),
            _ => Guard::Always,
        }
    }

    /// Gives the threads that the step has started or let go on.
    fn adopt_woken(&mut self, waker: usize) -> Result<Vec<usize>, Cut> {
        let woken: Vec<usize> = std::iter::from_fn(|| self.stepper.next_woken()).collect();
        for &thread in &woken {
            if thread < self.strands.len() {
                self.footprint.add(Location::Life(thread), true);
            } else if thread == MOST_THREADS {
                return Err(Cut::TooManyThreads);
            } else {
                let parent = &mut self.strands[waker];
                parent.forks += 1;
                let lineage = rustc_hash::FxBuildHasher.hash_one((parent.lineage, parent.forks, u64::MAX));
                self.add_strand(lineage);
            }
        }
        Ok(woken)
    }

    fn record(&mut self, thread: usize, guard: Guard, full: bool) {
        let is_global = self.footprint.0.iter().any(|used| used.location == Location::Everything && used.writes);
        self.needed.everything |= is_global && !self.precision.everything && self.strands.len() > 1;
        self.find_races(thread, guard);
        self.history.record(thread, &mut self.strands[thread].clock, &self.footprint, full);
    }

    /// Brings what is known of waits and of memory up to date with the step that has been taken.
    fn conclude(&mut self, thread: usize, accepted: bool) {
        let waits = self.stepper.operation(thread) == Operation::AwaitChange;
        self.strands[thread].awaited = if waits { self.footprint.clone() } else { Footprint::default() };
        if accepted {
            self.strands[thread].spin.forget();
        } else {
            self.strands[thread].spin.after_step(&self.footprint);
            self.watch_spans(thread, true);
        }
        self.strands[thread].spans.clear();
        if self.footprint.changes_anything() {
            let stirred = self.strands.iter_mut().filter(|other| other.spin.reads.conflicts_with(&self.footprint));
            stirred.for_each(|other| other.spin.forget());
        }
    }

    fn find_races(&mut self, thread: usize, guard: Guard) {
        if let Some(reversals) = &mut self.reversals {
            let attempt = Attempt { thread, clock: &self.strands[thread].clock, footprint: &self.footprint, guard };
            reversals.extend(self.history.reversals(attempt));
        }
    }

    /// A step that cannot be taken now races with those before which it could have been.
    fn note_blocked(&mut self, thread: usize) {
        if self.reversals.is_some() {
            self.foresee(thread, true);
            if self.can_be_interrupted(thread) {
                self.footprint.add(Location::Life(thread), true);
            }
            self.find_races(thread, self.guard(thread));
        }
    }

    /// For the end of a schedule.
    pub fn note_all_blocked(&mut self) {
        for thread in 0..self.strands.len() {
            let has_operation = !matches!(self.stepper.operation(thread), Operation::Finished | Operation::Throwing);
            if has_operation && !self.is_enabled(thread) {
                self.note_blocked(thread);
            }
        }
    }
}
