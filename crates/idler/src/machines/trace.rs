//! The steps that a machine has taken, kept so that they can be gone through in either direction.

use idler_machines::{Machine, Picture, Rule, Stop};

/// The most steps that are passed over between two that are shown.
const MOST_PASSED_OVER: u64 = 200_000_000;

/// A state, and the rule that was applied to it.
pub struct Step {
    /// How many steps were passed over just before it.
    pub passed_over: u64,
    pub picture: Picture,
    pub rule: &'static Rule,
}

pub enum Ending {
    Stopped(Stop),
    /// Says which limit was reached.
    Cut(String),
}

pub struct Trace<'m> {
    machine: &'m mut dyn Machine,
    shows_library: bool,
    limit: usize,
    pub steps: Vec<Step>,
    pub ending: Option<Ending>,
}

impl<'m> Trace<'m> {
    pub fn new(machine: &'m mut dyn Machine, shows_library: bool, limit: usize) -> Self {
        Trace { machine, shows_library, limit, steps: Vec::new(), ending: None }
    }

    /// Runs the machine as far as that step, if it has one.
    pub fn reach(&mut self, index: usize) -> Option<&Step> {
        while self.steps.len() <= index && self.ending.is_none() {
            match self.next_step() {
                Ok(step) => self.steps.push(step),
                Err(ending) => self.ending = Some(ending),
            }
        }
        self.steps.get(index)
    }

    fn next_step(&mut self) -> Result<Step, Ending> {
        let mut passed_over = 0;
        while !self.shows_library && !self.machine.is_in_own_code() {
            self.machine.step().map_err(Ending::Stopped)?;
            passed_over += 1;
            if passed_over == MOST_PASSED_OVER {
                return Err(Ending::Cut(format!("{MOST_PASSED_OVER} steps in a row inside the library")));
            }
        }
        if self.steps.len() == self.limit {
            return Err(Ending::Cut(format!("{} steps; --limit sets how many are kept", self.limit)));
        }
        let picture = self.machine.picture();
        Ok(Step { passed_over, picture, rule: self.machine.step().map_err(Ending::Stopped)? })
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Ending::Stopped(Stop::Exited(status)) => write!(out, "The program ended with status {status}."),
            Ending::Stopped(Stop::Failed(message)) => write!(out, "The machine stopped: {message}."),
            Ending::Cut(limit) => write!(out, "The trace was cut after {limit}."),
        }
    }
}
