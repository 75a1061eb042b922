//! Steps, as a report tells them.

use super::Execution;
use crate::footprint::Location;
use idler_abi::Observation;
use idler_runtime::Operation;

const LONGEST_QUOTATION: usize = 40;

pub struct Line {
    pub thread: String,
    pub action: String,
    /// The library function that the program called, then " at ", its file, a colon and its line.
    pub place: Option<String>,
}

/// What is gone once the step has been taken.
pub struct Before {
    line: Line,
    output: usize,
    threads: usize,
}

impl Execution<'_> {
    pub(super) fn begin_line(&self, thread: usize) -> Option<Before> {
        self.lines.as_ref().filter(|_| self.exit.is_none())?;
        let action = match self.stepper.operation(thread) {
            Operation::Take => "takes from an MVar".into(),
            Operation::Read => "reads an MVar".into(),
            Operation::Put => "puts into an MVar".into(),
            Operation::Delay(0) => "yields".into(),
            Operation::Delay(_) => "sleeps, and wakes".into(),
            Operation::Throw if self.stepper.operation(self.stepper.target(thread)) == Operation::Finished => {
                "throws to a finished thread".into()
            }
            Operation::Throw => format!("throws to {}", self.stepper.name(self.stepper.target(thread))),
            Operation::Observed { what, .. } => match what {
                Observation::LoadVariable => "reads a variable",
                Observation::Load => "reads memory",
                Observation::Store => "writes",
                Observation::TryTake | Observation::TryRead if self.stepper.is_full(thread) => "finds an MVar full",
                Observation::TryTake | Observation::TryRead => "finds an MVar empty",
                Observation::TryPut if self.stepper.is_full(thread) => "finds an MVar full",
                Observation::TryPut => "puts into an MVar",
                _ => "",
            }
            .into(),
            _ => String::new(),
        };
        let line = Line { thread: self.stepper.name(thread), action, place: self.stepper.place(thread) };
        Some(Before { line, output: self.world.output.len(), threads: self.strands.len() })
    }

    pub(super) fn end_line(&mut self, before: Option<Before>, thread: usize, accepted: bool) {
        let Some(Before { mut line, output, threads }) = before else { return };
        let uses = |wanted: fn(Location) -> bool| self.footprint.0.iter().any(|used| wanted(used.location));
        let printed = String::from_utf8_lossy(&self.world.output[output..]);
        line.action = match self.exit {
            _ if accepted => "gets the exception".into(),
            Some((status, ..)) => format!("exits with status {status}"),
            _ if self.strands.len() > threads => format!("forks {}", self.stepper.name(threads)),
            _ if !line.action.is_empty() => line.action,
            _ if self.strands[thread].depth > 0 => "retries a transaction".into(),
            _ if uses(|location| matches!(location, Location::TVar(_))) => "runs a transaction".into(),
            _ if !printed.is_empty() => {
                format!("prints {:?}", printed.chars().take(LONGEST_QUOTATION).collect::<String>())
            }
            _ if uses(|location| location == Location::Files) => "uses a file".into(),
            _ => return,
        };
        self.lines.get_or_insert_default().push(line);
    }
}
