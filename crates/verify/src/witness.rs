//! A schedule that can be run again, and its token.

use crate::execution::{Cut, Ending, Execution, Line};
use crate::precision::Precision;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use idler_runtime::Machine;
use serde::{Deserialize, Serialize};

/// Starts every token, so that none looks like an option.
const PREFIX: &str = "s1";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Witness {
    pub precision: Precision,
    /// Each thread in turn, with the number of times that it is asked to step.
    pub turns: Vec<(usize, usize)>,
}

/// What happened in a schedule.
pub struct Account {
    pub ending: Ending,
    pub lines: Vec<Line>,
    pub switches: usize,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    /// What each thread waits for, after a deadlock.
    pub waits: Option<String>,
    pub token: String,
}

impl Witness {
    pub fn new(precision: &Precision, schedule: &[usize]) -> Self {
        let turns = schedule.chunk_by(usize::eq).map(|turn| (turn[0], turn.len())).collect();
        Witness { precision: precision.clone(), turns }
    }

    pub fn switches(&self) -> usize {
        self.turns.len().saturating_sub(1)
    }

    pub fn schedule(&self) -> impl Iterator<Item = usize> {
        self.turns.iter().flat_map(|&(thread, count)| std::iter::repeat_n(thread, count))
    }

    /// `identity` tells the program and its arguments from others.
    pub fn token(&self, identity: u32) -> String {
        let bytes = postcard::to_stdvec(&(identity, self)).expect("a vector takes any length");
        format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes))
    }

    pub fn of_token(token: &str, identity: u32) -> Result<Self, String> {
        let bytes = token.strip_prefix(PREFIX).and_then(|rest| URL_SAFE_NO_PAD.decode(rest).ok());
        match bytes.and_then(|bytes| postcard::from_bytes::<(u32, Witness)>(&bytes).ok()) {
            Some((found, witness)) if found == identity => Ok(witness),
            Some(_) => Err("this token is of another program, other arguments or another build of idler".into()),
            None => Err("this is no token of `idler verify`, or only a part of one".into()),
        }
    }

    pub fn replay(&self, machine: &mut Machine, identity: u32) -> Result<Account, Cut> {
        let mut execution = Execution::new(machine, &self.precision);
        execution.begin()?;
        execution.lines = Some(Vec::new());
        self.schedule().try_for_each(|thread| execution.repeat(thread).map(drop))?;
        let ending = execution.ending()?.ok_or(Cut::Diverged)?;
        let (output, errors) = execution.streams();
        Ok(Account {
            ending,
            switches: self.switches(),
            output: output.to_vec(),
            errors: errors.to_vec(),
            waits: (ending == Ending::Deadlock).then(|| execution.describe_deadlock()),
            lines: execution.lines.unwrap_or_default(),
            token: self.token(identity),
        })
    }
}
