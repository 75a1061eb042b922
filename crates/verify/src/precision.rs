//! How finely threads are interleaved.
//!
//! Note [Precision]
//!
//! Most accesses to memory are private or under a lock, and most threads are never thrown to. So at first
//! only `MVar`s, transactions, input and output end a step, and all else runs silently after the step before
//! it. Each schedule checks that this hid nothing. If it did, the precision is raised and the search
//! starts again, so a search that completes has interleaved all that matters.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Precision {
    /// The accesses to memory that are steps.
    pub sites: BTreeSet<u64>,
    /// The threads, by lineage, in which every change of mask or handler is a step.
    pub targets: BTreeSet<u64>,
    /// The program shows or orders `ThreadId`s, so forks depend on each other.
    pub thread_numbers: bool,
    /// Some steps depend on all others.
    pub everything: bool,
}

impl Precision {
    pub fn joined(&self, other: &Precision) -> Precision {
        Precision {
            sites: &self.sites | &other.sites,
            targets: &self.targets | &other.targets,
            thread_numbers: self.thread_numbers || other.thread_numbers,
            everything: self.everything || other.everything,
        }
    }
}
