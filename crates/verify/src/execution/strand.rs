//! What the verifier knows of one thread.

use crate::footprint::Footprint;
use crate::history::Clock;
use rustc_hash::FxHashSet;

/// A loop that reads more than this is not taken for a spin.
const MOST_SPIN_READS: usize = 64;

/// Some words of an object, and the site that accesses them.
#[derive(Clone, Copy)]
pub struct Span {
    pub site: u64,
    pub object: u64,
    pub first: u64,
    pub count: u64,
    pub writes: bool,
}

#[derive(Default)]
pub struct Strand {
    pub clock: Clock,
    /// Names it in every schedule: a hash of who forked it, and of how many that thread had forked before.
    pub lineage: u64,
    pub forks: u64,
    /// See `Precision::targets`.
    pub is_target: bool,
    /// How many of the library's sections it is inside.
    pub depth: u32,
    /// The memory that its operation accesses.
    pub spans: Vec<Span>,
    /// The number of its operation's `MVar`.
    pub mvar: Option<u64>,
    pub is_in_thunk: bool,
    /// What it last waited for a change to, in a transaction or a spin.
    pub awaited: Footprint,
    pub spin: Spin,
}

/// A thread that comes back to the same state, having only read what has not changed since, would go on
/// doing so. It is parked until one of those locations is written.
#[derive(Default)]
pub struct Spin {
    pub reads: Footprint,
    states: FxHashSet<u64>,
    /// Its last step, and what followed silently, changed nothing.
    pub is_idle: bool,
    pub is_parked: bool,
}

impl Spin {
    pub fn forget(&mut self) {
        if self.is_idle || !self.states.is_empty() {
            *self = Spin::default();
        }
    }

    pub fn after_step(&mut self, footprint: &Footprint) {
        if footprint.changes_anything() || self.reads.0.len() > MOST_SPIN_READS {
            return self.forget();
        }
        (self.is_idle, self.is_parked) = (true, false);
        footprint.0.iter().filter(|used| !used.writes).for_each(|used| self.reads.add(used.location, false));
    }

    pub fn arrive(&mut self, state: u64) {
        self.is_parked = !self.states.insert(state);
    }
}
