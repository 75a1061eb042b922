//! What each operation uses, doing it, and running on to the next that ends a step.

use super::strand::Span;
use super::{Cut, Execution};
use crate::footprint::Location;
use crate::shadow::Access;
use crate::world::{Refusal, World};
use idler_abi::Observation;
use idler_runtime::Operation;

/// After this many silent reads of variables with no write, or silent accesses of any kind, the thread
/// may be waiting for another. Its access then becomes a step.
const MOST_SILENT_READS: usize = 10_000;
const MOST_SILENT_ACCESSES: usize = 5_000_000;

impl Execution<'_> {
    /// Starts the footprint with what is known before the step. A section adds the rest as it runs.
    pub(super) fn foresee(&mut self, thread: usize, is_hypothetical: bool) {
        let (strand, footprint) = (&self.strands[thread], &mut self.footprint);
        let operation = self.stepper.operation(thread);
        let what = if let Operation::Observed { what, .. } = operation { Some(what) } else { None };
        footprint.0.clone_from(&strand.awaited.0);
        strand.spans.iter().for_each(|span| footprint.add_span(span.object, span.first, span.count, span.writes));
        if let Some(mvar) = strand.mvar {
            let writes = match what {
                Some(Observation::TryTake) => self.stepper.is_full(thread),
                Some(Observation::TryPut) => !self.stepper.is_full(thread),
                _ => matches!(operation, Operation::Take | Operation::Put),
            };
            footprint.add(Location::MVar(mvar), writes);
        }
        let is_global = strand.is_in_thunk || operation == Operation::AwaitThunk || what == Some(Observation::Status);
        if is_global || self.precision.everything {
            footprint.add(Location::Everything, is_global);
        }
        if what == Some(Observation::Fork) && self.precision.thread_numbers {
            footprint.add(Location::ThreadNumbers, true);
        }
        if (operation == Operation::Throw || what == Some(Observation::Status)) && !is_hypothetical {
            let target = self.stepper.target(thread);
            let further = (self.stepper.operation(target) == Operation::Throwing).then(|| self.stepper.target(target));
            [thread, target].into_iter().chain(further).for_each(|it| footprint.add(Location::Life(it), true));
            if target != thread && !self.strands[target].is_target {
                self.needed.targets.insert(self.strands[target].lineage);
            }
        }
    }

    /// Does the operation, and the rest of any section that it starts.
    pub(super) fn perform_whole(&mut self, thread: usize) -> Result<(), Cut> {
        self.perform(thread)?;
        self.finish_section(thread)
    }

    pub(super) fn finish_section(&mut self, thread: usize) -> Result<(), Cut> {
        while self.strands[thread].depth > 0 && self.stepper.is_ready(thread)
            || self.stepper.operation(thread) == Operation::Call
        {
            self.perform(thread)?;
        }
        Ok(())
    }

    fn perform(&mut self, thread: usize) -> Result<(), Cut> {
        let strand = &mut self.strands[thread];
        match self.stepper.operation(thread) {
            Operation::Observed { what, number, .. } => match (what, Location::of_resource(number)) {
                (Observation::BeginStep | Observation::BeginUnobserved, _) => strand.depth += 1,
                (Observation::End, _) => strand.depth = strand.depth.saturating_sub(1),
                (Observation::Reads, Location::ThreadNumbers) => {
                    self.needed.thread_numbers |= !self.precision.thread_numbers
                }
                (Observation::Reads, location) => self.footprint.add(location, false),
                (Observation::Writes, Location::Output) => self.footprint.add(Location::Output, self.exit.is_none()),
                (Observation::Writes, location) => self.footprint.add(location, true),
                _ => {}
            },
            Operation::Delay(microseconds) => {
                strand.clock.time = strand.clock.time.saturating_add(microseconds.saturating_mul(1000));
            }
            Operation::Call => {
                let call = self.stepper.call(thread);
                if World::concerns_files(&call) {
                    self.footprint.add(Location::Files, true);
                }
                match self.world.answer(&call, &mut strand.clock.time) {
                    Ok(result) => call.answer(result),
                    Err(Refusal::TooLarge) => return Err(Cut::TooLarge),
                    Err(Refusal::CannotReplay) => {
                        return Err(Cut::CannotReplay(call.symbol.into(), self.stepper.place(thread)));
                    }
                }
            }
            Operation::Exit(status) => {
                self.exit.get_or_insert((status, self.world.output.len(), self.world.errors.len()));
            }
            _ => {}
        }
        self.stepper.advance(thread);
        if self.stepper.is_stopped() { Err(Cut::OutOfTime) } else { Ok(()) }
    }

    /// Runs the thread that has stepped and those that it woke. Gives whether any has come into a thunk with effects.
    pub(super) fn run_all_silently(&mut self, thread: usize, mut woken: Vec<usize>) -> Result<bool, Cut> {
        let (clock, mut entered) = ((!woken.is_empty()).then(|| self.strands[thread].clock.clone()), false);
        let mut next = Some(thread);
        while let Some(other) = next {
            clock.iter().for_each(|clock| self.strands[other].clock.join(clock));
            self.run_silently(other)?;
            entered |= self.arrive(other);
            // A collection may have started a finalizer.
            woken.extend(self.adopt_woken(other)?);
            next = woken.pop();
        }
        Ok(entered)
    }

    fn run_silently(&mut self, thread: usize) -> Result<(), Cut> {
        use Observation::{Load, LoadVariable, Source, Store};
        let (mut reads, mut accesses) = (0, 0);
        loop {
            match self.stepper.operation(thread) {
                Operation::Observed {
                    what: what @ (LoadVariable | Load | Store | Source),
                    number: site,
                    first,
                    count,
                } => {
                    if what == Store {
                        self.strands[thread].spin.forget();
                    }
                    if self.strands.len() > 1 {
                        let object = self.stepper.object(thread);
                        self.strands[thread].spans.push(Span { site, object, first, count, writes: what == Store });
                    }
                    if self.strands.len() > 1 && what != Source {
                        if self.precision.sites.contains(&site) {
                            return Ok(());
                        }
                        reads = if what == Store { 0 } else { reads + usize::from(what == LoadVariable) };
                        accesses += 1;
                        if reads == MOST_SILENT_READS || accesses == MOST_SILENT_ACCESSES {
                            self.needed.sites.insert(site);
                            return Err(Cut::Coarse);
                        }
                        self.watch_spans(thread, false);
                        self.strands[thread].spans.clear();
                    }
                }
                operation if self.ends_step(thread, operation) => return Ok(()),
                _ => {}
            }
            self.perform_whole(thread)?;
        }
    }

    fn ends_step(&self, thread: usize, operation: Operation) -> bool {
        use Observation::{BeginUnobserved, Boundary, End, Reads, Writes};
        let is_target = self.strands[thread].is_target;
        match operation {
            Operation::Observed { what: BeginUnobserved | End | Reads | Writes, .. } | Operation::Call => false,
            Operation::Resume | Operation::Observed { what: Boundary, .. } => {
                is_target && self.stepper.is_exposed(thread)
            }
            Operation::Finish => is_target,
            _ => true,
        }
    }

    /// Takes note of the operation that the thread has stopped at. Gives whether that is in a thunk with effects.
    fn arrive(&mut self, thread: usize) -> bool {
        use Observation::{TryPut, TryRead, TryTake};
        let (strand, operation) = (&mut self.strands[thread], self.stepper.operation(thread));
        let uses_mvar = matches!(
            operation,
            Operation::Take
                | Operation::Read
                | Operation::Put
                | Operation::Observed { what: TryTake | TryRead | TryPut, .. }
        );
        strand.mvar = uses_mvar.then(|| self.stepper.object(thread));
        if matches!(operation, Operation::Finished | Operation::Throwing) {
            strand.spin.forget();
            return false;
        }
        if let Some(state) = strand.spin.is_idle.then(|| self.stepper.fingerprint(thread)).flatten() {
            strand.spin.arrive(state);
            if strand.spin.is_parked {
                strand.awaited.add_all(&strand.spin.reads);
            }
        }
        strand.is_in_thunk = self.stepper.is_in_thunk(thread);
        strand.is_in_thunk
    }

    /// A copy has two spans, and is known by the site of the second.
    pub(super) fn watch_spans(&mut self, thread: usize, is_step: bool) {
        let strand = &self.strands[thread];
        let Some(&Span { site, .. }) = strand.spans.last() else { return };
        let sequence = strand.clock.count(thread) + u32::from(!is_step);
        for span in &strand.spans {
            let access = Access { thread, sequence, site, writes: span.writes, is_step, interrupted: false };
            self.shadow.record(span.object, access, &strand.clock, &mut self.needed.sites);
        }
    }
}
