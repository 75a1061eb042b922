//! Finds the silent accesses to memory that should have been steps. See Note [Precision].

use crate::history::Clock;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub struct Access {
    pub thread: usize,
    /// The first step of its thread that is sure not to come before it.
    pub sequence: u32,
    pub site: u64,
    pub writes: bool,
    pub is_step: bool,
    /// An asynchronous exception came right after it, and could have come right before.
    pub interrupted: bool,
}

/// For each object, the latest access of each kind by each thread.
#[derive(Default)]
pub struct Shadow(FxHashMap<u64, Vec<Access>>);

impl Shadow {
    /// Adds to `sites` those that have to be steps.
    pub fn record(&mut self, object: u64, access: Access, clock: &Clock, sites: &mut BTreeSet<u64>) {
        let earlier = self.0.entry(object).or_default();
        for other in earlier.iter() {
            if other.interrupted {
                sites.insert(other.site);
            }
            let ordered = other.thread == access.thread || clock.has_seen(other.thread, other.sequence);
            if !ordered && (other.writes || access.writes) {
                sites.extend([other, &access].iter().filter(|it| !it.is_step).map(|it| it.site));
            }
        }
        let kind = |it: &Access| (it.thread, it.writes, it.is_step);
        match earlier.iter_mut().find(|other| kind(other) == kind(&access)) {
            Some(other) => *other = access,
            None => earlier.push(access),
        }
    }

    /// That step of the thread takes an asynchronous exception.
    pub fn interrupt(&mut self, thread: usize, sequence: u32) {
        for access in self.0.values_mut().flatten().filter(|it| it.writes && !it.is_step) {
            access.interrupted |= access.thread == thread && access.sequence == sequence;
        }
    }
}
