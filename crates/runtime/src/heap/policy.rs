//! When to collect.

use super::Limits;
use std::cell::Cell;
use std::time::Duration;

/// A nursery that fits the second-level cache is the fastest while little survives.
const SMALLEST_NURSERY: usize = 768 << 10;
pub const LARGEST_NURSERY: usize = 24 << 20;

/// Waiting for workers makes the nurseries grow only until together they are this large.
const NURSERIES_WORTH_A_MEETING: usize = 24 << 20;

/// So that one long wait changes nothing.
const LONGEST_COUNTED_MEETING: Duration = Duration::from_micros(70);

/// The old generation may grow by this, and by its live size, between major collections.
const OLD_HEADROOM: usize = 16 << 20;

/// What a major collection costs besides its copying, in bytes copied.
const MAJOR_OVERHEAD: usize = 16 << 10;

/// Under stress, this many collections come at every allocation. Then the gaps widen, so that long
/// programs end too.
const STRESS_ROUND: usize = 1000;

pub struct Policy {
    pub limits: Limits,
    workers: usize,
    pub stress: bool,
    nursery_bytes: Cell<usize>,
    /// What recent collections copied, and the allocation that it was out of. Both decay.
    recent: Cell<(usize, usize)>,
    major_at: Cell<usize>,
    /// What the last major collection cost, in bytes copied.
    major_cost: Cell<usize>,
    /// A dead old thunk keeps alive all of the stream that it was updated with, and only a major
    /// collection finds that out. So while those are cheap, half of what the last minor collection
    /// copied may be spent on them.
    credit: Cell<usize>,
    collections: Cell<usize>,
    allocated_since_major: Cell<usize>,
}

impl Policy {
    pub fn new(limits: Limits, workers: usize, stress: bool) -> Self {
        Policy {
            limits,
            workers,
            stress,
            nursery_bytes: Cell::new(if stress { 0 } else { SMALLEST_NURSERY }),
            recent: Cell::default(),
            major_at: Cell::new(OLD_HEADROOM.min(limits.most_live(0, 0))),
            major_cost: Cell::new(MAJOR_OVERHEAD),
            credit: Cell::new(0),
            collections: Cell::new(0),
            allocated_since_major: Cell::new(0),
        }
    }

    /// The same program then collects at the same points.
    pub fn restart(&self) {
        let fresh = Policy::new(self.limits, self.workers, self.stress);
        self.nursery_bytes.swap(&fresh.nursery_bytes);
        self.recent.swap(&fresh.recent);
        self.major_at.swap(&fresh.major_at);
        self.major_cost.swap(&fresh.major_cost);
        self.credit.swap(&fresh.credit);
        self.collections.swap(&fresh.collections);
        self.allocated_since_major.swap(&fresh.allocated_since_major);
    }

    pub fn nursery_bytes(&self) -> usize {
        self.nursery_bytes.get()
    }

    /// The large objects that a worker may allocate between collections.
    pub fn large_allowance(&self) -> usize {
        if self.stress { self.nursery_bytes() } else { self.nursery_bytes().max(4 << 20) }
    }

    pub fn wants_major(&self, old_bytes: usize) -> bool {
        let stressed = self.stress && self.collections.get() % 7 == 3;
        old_bytes >= self.major_at.get()
            || self.credit.get() > self.major_cost.get()
            || stressed && self.allocated_since_major.get() * 256 + 2 * MAJOR_OVERHEAD >= self.major_cost.get()
    }

    /// Of a major collection. See Note [Caches].
    pub fn wants_caches_emptied(&self, old_bytes: usize) -> bool {
        self.stress || old_bytes > (OLD_HEADROOM / 2).min(self.limits.heap / 4)
    }

    /// How much of an emptied old space is worth keeping in memory: what the next major collection will fill.
    pub fn old_bytes_to_keep(&self, copied: usize) -> usize {
        copied + OLD_HEADROOM
    }

    /// Where much survives, a larger nursery gives it time to die. Where workers are slow to meet, as when they share
    /// cores, it makes them meet less often. A nanosecond of `meeting` costs as much as a byte copied.
    pub fn after_minor(&self, copied: usize, allocated: usize, meeting: Duration) {
        self.collections.update(|count| count + 1);
        self.allocated_since_major.update(|bytes| bytes + allocated);
        self.credit.set(copied / 2);
        let size = self.nursery_bytes();
        if self.stress {
            return self.nursery_bytes.set(((self.collections.get() / STRESS_ROUND).pow(3) * 256).min(LARGEST_NURSERY));
        }
        let is_small = size * self.workers < NURSERIES_WORTH_A_MEETING;
        let copied = copied + if is_small { meeting.min(LONGEST_COUNTED_MEETING).as_nanos() as usize } else { 0 };
        let (copied_before, allocated_before) = self.recent.get();
        let (copied, allocated) = (copied + copied_before / 4 * 3, allocated + allocated_before / 4 * 3);
        self.recent.set((copied, allocated));
        if copied * 40 > allocated {
            let affordable = (self.limits.heap / 4).min(self.limits.memory / 32 / self.workers);
            self.nursery_bytes.set((size * 2).min(affordable).clamp(SMALLEST_NURSERY, LARGEST_NURSERY));
        } else if copied * 200 < allocated {
            self.nursery_bytes.set((size / 2).max(SMALLEST_NURSERY));
        }
    }

    /// Stacks count towards the next collection's distance, since it must scan them too.
    /// Gives whether the heap has overflowed.
    pub fn after_major(&self, copied: usize, large: usize, stacks: usize) -> bool {
        let (live, most_live) = (copied + large, self.limits.most_live(large, stacks));
        self.collections.update(|count| count + 1);
        self.allocated_since_major.set(0);
        self.major_cost.set(copied + stacks + MAJOR_OVERHEAD);
        self.credit.update(|credit| credit.saturating_sub(self.major_cost.get()));
        self.major_at.set((2 * live + stacks + OLD_HEADROOM).min(most_live.max(live + live / 8)));
        live > most_live
    }
}
