//! Finds a schedule that fails in the same way with fewer thread switches.

use crate::execution::{Cut, Ending, Execution};
use crate::witness::Witness;
use idler_runtime::Machine;
use std::time::{Duration, Instant};

/// For each of the two methods.
const TIME: Duration = Duration::from_millis(400);

/// No search by bound could get through schedules that differ later than this.
const LONGEST_PREFIX: usize = 200;

struct Shrinker<'a> {
    machine: &'a mut Machine,
    ending: Ending,
    best: Witness,
    /// The turns of the best, with threads named by lineage, which no change of order changes.
    turns: Vec<(u64, usize)>,
    deadline: Instant,
}

pub fn shrink(machine: &mut Machine, witness: Witness, ending: Ending) -> Witness {
    let mut shrinker = Shrinker { machine, ending, best: witness, turns: Vec::new(), deadline: Instant::now() + TIME };
    if shrinker.name_turns().is_ok() {
        while shrinker.merge_turns().is_some() {}
        shrinker.deadline = Instant::now() + TIME;
        shrinker.search_by_bound();
    }
    shrinker.best
}

fn switches(schedule: &[usize]) -> usize {
    schedule.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

impl Shrinker<'_> {
    fn name_turns(&mut self) -> Result<(), Cut> {
        let mut execution = Execution::new(self.machine, &self.best.precision);
        execution.begin()?;
        self.best.schedule().try_for_each(|thread| execution.repeat(thread).map(drop))?;
        self.turns = self.best.turns.iter().map(|&(thread, count)| (execution.lineage(thread), count)).collect();
        Ok(())
    }

    /// Runs to an end. `choose` may name an enabled thread; otherwise the last one goes on if it can.
    fn attempt(&mut self, mut choose: impl FnMut(&Execution) -> Option<usize>) -> Option<()> {
        let mut execution = Execution::new(self.machine, &self.best.precision);
        execution.begin().ok()?;
        let mut switches = 0;
        while execution.ending().ok()?.is_none() {
            let last = execution.schedule.last().copied();
            let staying = last.filter(|&last| execution.is_enabled(last));
            let thread = choose(&execution).or(staying).or_else(|| execution.enabled().next())?;
            switches += usize::from(last.is_some_and(|last| last != thread));
            if switches >= self.best.switches() {
                return None;
            }
            execution.step(thread).ok()?;
        }
        let found = (execution.ending() == Ok(Some(self.ending))).then_some(execution.schedule)?;
        self.best = Witness::new(&self.best.precision, &found);
        self.name_turns().ok()
    }

    /// Tries to drop one turn, or to join it to the next or the previous of its thread.
    fn merge_turns(&mut self) -> Option<()> {
        for index in 0..self.turns.len() {
            let mut rest = self.turns.clone();
            let turn = rest.remove(index);
            let earlier = rest[..index].iter().rposition(|other| other.0 == turn.0);
            let later = (index..rest.len()).find(|&other| rest[other].0 == turn.0);
            for neighbour in earlier.into_iter().chain(later).map(Some).chain([None]) {
                let mut turns = rest.clone();
                neighbour.into_iter().for_each(|place| turns[place].1 += turn.1);
                let mut wishes = turns.into_iter().flat_map(|(lineage, count)| std::iter::repeat_n(lineage, count));
                let choose =
                    |run: &Execution| wishes.find_map(|wish| run.enabled().find(|&it| run.lineage(it) == wish));
                let is_in_time = Instant::now() < self.deadline;
                if !is_in_time || self.attempt(choose).is_some() {
                    return is_in_time.then_some(());
                }
            }
        }
        None
    }

    /// Tries every schedule with fewer switches than the best, for as long as there is time.
    fn search_by_bound(&mut self) {
        let mut prefixes = vec![Vec::new()];
        while let Some(prefix) = prefixes.pop().filter(|_| Instant::now() < self.deadline) {
            let bound = self.best.switches();
            self.attempt(|run| {
                prefix.get(run.schedule.len()).copied().filter(|&thread| run.is_enabled(thread)).or_else(|| {
                    let staying = run.schedule.last().copied().filter(|&last| run.is_enabled(last));
                    let chosen = staying.or_else(|| run.enabled().next());
                    if run.schedule.len() <= LONGEST_PREFIX && switches(&run.schedule) + 1 < bound {
                        let others = run.enabled().filter(|&thread| Some(thread) != chosen);
                        prefixes.extend(others.map(|thread| [&run.schedule[..], &[thread]].concat()));
                    }
                    chosen
                })
            });
        }
    }
}
