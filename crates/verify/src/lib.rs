//! Explores the schedules of a concurrent program, on the real runtime.

#![forbid(unsafe_code)]

mod execution;
mod exhaustive;
mod footprint;
mod history;
mod instrument;
mod precision;
mod sampling;
mod search;
mod shadow;
mod shrink;
mod witness;
mod world;

pub use execution::{Ending, Line};
pub use instrument::instrument;
pub use witness::Account;

use execution::Cut;
use idler_abi::Image;
use idler_runtime::{Machine, Options};
use std::time::Duration;
use witness::Witness;

/// A program that has been through `instrument`.
pub struct Subject<'a> {
    pub image: &'a Image,
    /// The workers are those of the search.
    pub options: Options,
    /// Tells the program and its arguments from others, in tokens.
    pub identity: u32,
}

pub struct Budget {
    pub schedules: Option<u64>,
    pub time: Option<Duration>,
    /// Without reduction every schedule is run, to test the reduction against.
    pub reduces: bool,
    pub goes_past_failures: bool,
}

pub struct Progress {
    pub schedules: u64,
    pub outcomes: usize,
    pub elapsed: Duration,
}

pub enum Verdict {
    /// A deadlock, or an exit with a status other than 0.
    Failure(Account),
    Nondeterministic([Account; 2]),
    Ok,
    Incomplete,
}

pub struct Report {
    pub verdict: Verdict,
    pub schedules: u64,
    /// Each distinct ending with a hash of its output.
    pub outcomes: Vec<(Ending, u64)>,
    /// Why the search is not complete, unless a failure ended it.
    pub shortfall: Option<String>,
}

impl Subject<'_> {
    fn machine(&self) -> Result<Machine, String> {
        Machine::new(self.image, self.options.clone())
    }

    pub fn verify(&self, budget: &Budget, tell: &dyn Fn(Progress)) -> Result<Report, String> {
        let machines = (0..self.options.workers).map(|_| self.machine()).collect::<Result<_, _>>()?;
        let findings = search::search(machines, budget, tell);
        let mut machine = self.machine()?;
        let failure = findings.failure.map(|(witness, ending)| shrink::shrink(&mut machine, witness, ending));
        let mut account =
            |witness: &Witness| witness.replay(&mut machine, self.identity).map_err(|cut| cut.to_string());
        let verdict = match (&failure, &findings.cut, findings.examples.as_slice()) {
            (Some(witness), ..) => Verdict::Failure(account(witness)?),
            (_, Some(cut @ Cut::CannotReplay(..)), _) => return Err(cut.to_string()),
            (_, _, [first, second]) => Verdict::Nondeterministic([account(first)?, account(second)?]),
            _ if findings.is_complete => Verdict::Ok,
            _ => Verdict::Incomplete,
        };
        let reason = findings.cut.map_or("the budget ran out".into(), |cut| cut.to_string());
        let shortfall = (!findings.is_complete && failure.is_none()).then_some(reason);
        Ok(Report {
            verdict,
            schedules: findings.schedules,
            outcomes: findings.outcomes.into_iter().collect(),
            shortfall,
        })
    }

    pub fn replay(&self, token: &str) -> Result<Account, String> {
        Witness::of_token(token, self.identity)?.replay(&mut self.machine()?, self.identity).map_err(|cut| match cut {
            Cut::Diverged => {
                "the program does not follow this schedule: its input or its files must have changed".into()
            }
            cut => cut.to_string(),
        })
    }
}
