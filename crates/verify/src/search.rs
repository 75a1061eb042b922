//! Shares the schedules out among the cores, and keeps what they find.

use crate::execution::{Cut, Ending, Execution};
use crate::exhaustive::{Exploration, Task};
use crate::precision::Precision;
use crate::sampling::sample;
use crate::witness::Witness;
use crate::{Budget, Progress};
use idler_runtime::Machine;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The complete search gets this many times as long as the random one.
const EXHAUSTIVE_SHARE: u32 = 4;

/// How often the budget is checked and progress is told.
const TICK: Duration = Duration::from_millis(50);

/// With no limit on time, a schedule that takes this long is given up.
const LONGEST_SCHEDULE: Duration = Duration::from_secs(8);

#[derive(Default)]
pub struct Findings {
    pub schedules: u64,
    /// Each distinct ending with a hash of its output.
    pub outcomes: rustc_hash::FxHashSet<(Ending, u64)>,
    /// The first two schedules that exit well and differ in output.
    pub examples: Vec<Witness>,
    pub failure: Option<(Witness, Ending)>,
    /// The first reason for which a schedule was not run to its end, or the one that stopped the search.
    pub cut: Option<Cut>,
    pub is_complete: bool,
}

#[derive(Default)]
struct State {
    findings: Findings,
    precision: Arc<Precision>,
    /// By depth. The deepest go first, which keeps the tree small.
    tasks: BTreeMap<usize, Vec<Task>>,
    /// Tasks of this precision that are being run.
    running: usize,
    has_forked: bool,
    is_over: bool,
}

struct Search<'a> {
    budget: &'a Budget,
    state: Mutex<State>,
    over: Condvar,
}

pub fn search(machines: Vec<Machine>, budget: &Budget, tell: &dyn Fn(Progress)) -> Findings {
    let search = Search { budget, state: Mutex::default(), over: Condvar::new() };
    search.state().add(vec![Task::default()]);
    let stoppers: Vec<_> = machines.iter().map(Machine::stopper).collect();
    std::thread::scope(|scope| {
        let search = &search;
        let workers: Vec<_> =
            (0..).zip(machines).map(|(seed, machine)| scope.spawn(move || search.work(machine, seed))).collect();
        search.watch(tell);
        while !workers.iter().all(|worker| worker.is_finished()) {
            stoppers.iter().for_each(|stopper| stopper.stop());
            std::thread::sleep(Duration::from_micros(200));
        }
    });
    std::mem::take(&mut search.state().findings)
}

impl State {
    fn add(&mut self, tasks: Vec<Task>) {
        tasks.into_iter().for_each(|task| self.tasks.entry(task.depth()).or_default().push(task));
    }

    fn take(&mut self) -> Option<Task> {
        let mut deepest = self.tasks.last_entry()?;
        let task = deepest.get_mut().pop();
        if deepest.get().is_empty() {
            deepest.remove();
        }
        self.running += 1;
        task
    }

    /// See Note [Precision].
    fn refine(&mut self, needed: &Precision) {
        let precision = self.precision.joined(needed);
        if precision != *self.precision {
            (self.precision, self.tasks, self.running) = (Arc::new(precision), BTreeMap::new(), 0);
            self.findings.cut = None;
            self.add(vec![Task::default()]);
        }
    }
}

impl Search<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns when the search is over.
    fn watch(&self, tell: &dyn Fn(Progress)) {
        let (started, mut state) = (Instant::now(), self.state());
        let mut last_change = (0, started);
        while !state.is_over {
            state = self.over.wait_timeout(state, TICK).unwrap_or_else(PoisonError::into_inner).0;
            let Findings { schedules, ref outcomes, .. } = state.findings;
            tell(Progress { schedules, outcomes: outcomes.len(), elapsed: started.elapsed() });
            if schedules != last_change.0 {
                last_change = (schedules, Instant::now());
            }
            let (since, limit) = self.budget.time.map_or((last_change.1, LONGEST_SCHEDULE), |limit| (started, limit));
            state.is_over |= since.elapsed() >= limit;
        }
    }

    fn work(&self, mut machine: Machine, seed: u64) {
        let (mut random, mut length) = (fastrand::Rng::with_seed(seed), 0);
        let (mut exhaustive_time, mut random_time) = (Duration::ZERO, Duration::ZERO);
        let mut state = self.state();
        while !state.is_over {
            let is_exhaustive = exhaustive_time <= random_time * EXHAUSTIVE_SHARE || !self.budget.reduces;
            let (task, precision) = (is_exhaustive.then(|| state.take()).flatten(), Arc::clone(&state.precision));
            if task.is_none() && !(state.has_forked && self.budget.reduces) {
                state =
                    self.over.wait_timeout(state, Duration::from_micros(200)).unwrap_or_else(PoisonError::into_inner).0;
                (exhaustive_time, random_time) = (Duration::ZERO, Duration::ZERO);
                continue;
            }
            drop(state);
            let (started, had_task, mut tasks) = (Instant::now(), task.is_some(), Vec::new());
            let mut execution = Execution::new(&mut machine, &precision);
            let result = match task {
                Some(task) => {
                    Exploration { execution: &mut execution, reduces: self.budget.reduces, tasks: &mut tasks }.run(task)
                }
                None => sample(&mut execution, &mut random, length),
            };
            length = execution.schedule.len();
            *if had_task { &mut exhaustive_time } else { &mut random_time } += started.elapsed();
            state = self.state();
            if had_task && Arc::ptr_eq(&precision, &state.precision) {
                state.running -= 1;
                state.add(tasks);
            }
            if !state.is_over {
                self.learn(&mut state, &execution, &precision, result);
            }
        }
        self.over.notify_all();
    }

    fn learn(&self, state: &mut State, execution: &Execution, precision: &Precision, result: Result<(), Cut>) {
        let ending = execution.ending();
        let findings = &mut state.findings;
        findings.schedules += u64::from(result.is_err() || ending != Ok(None));
        if let Ok(Some(ending)) = ending
            && (result.is_ok() || ending != Ending::Deadlock)
        {
            let output = BuildHasherDefault::<DefaultHasher>::default().hash_one(execution.streams().0);
            let (is_new, witness) =
                (findings.outcomes.insert((ending, output)), || Witness::new(precision, &execution.schedule));
            if ending != Ending::Exit(0) {
                findings.failure.get_or_insert_with(|| (witness(), ending));
                state.is_over |= !self.budget.goes_past_failures;
            } else if is_new && findings.examples.len() < 2 {
                findings.examples.push(witness());
            }
        }
        match result.and(ending) {
            Err(cut @ Cut::CannotReplay(..)) => (findings.cut, state.is_over) = (Some(cut), true),
            Err(Cut::Coarse) | Ok(_) => {}
            Err(cut) => findings.cut = findings.cut.take().filter(|first| *first != Cut::Endless).or(Some(cut)),
        }
        state.has_forked |= execution.thread_count() > 1;
        if !state.is_over {
            state.refine(&execution.needed);
            let is_exhausted = state.tasks.is_empty() && state.running == 0;
            state.findings.is_complete = is_exhausted && state.findings.cut.is_none();
            // What was cut short may still hide a fault from all but the random schedules.
            state.is_over = state.findings.is_complete
                || is_exhausted
                    && (!state.has_forked || !self.budget.reduces || state.findings.cut == Some(Cut::Endless))
                || self.budget.schedules.is_some_and(|most| state.findings.schedules >= most);
        }
    }
}
