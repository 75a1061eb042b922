//! The spaces of the heap.
//!
//! Note [Spaces]
//!
//! One reservation holds, in order: a survivor space, the nurseries, the other survivor space, two old
//! spaces, and the image. So one comparison tells a young object from an old one or a CAF, and
//! whichever survivor space is in use forms one range with the nurseries. An object that outlives a
//! collection goes to a survivor space, and after a second to the old one. Large and pinned objects
//! stand outside the reservation and never move.

pub mod large;
mod limits;
pub mod policy;
mod spares;

pub use limits::Limits;

use crate::mapping::{HUGE_PAGE, Mapping, Region};
use crate::object::Address;
use idler_abi::{HEAP_SLACK, REQUEST_SLACK};
use policy::{LARGEST_NURSERY, Policy};
use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A space that the collector fills from its start.
pub struct Space {
    pub region: Region,
    top: AtomicU64,
}

impl Space {
    fn new(region: Region) -> Self {
        Space { region, top: AtomicU64::new(region.start) }
    }

    pub fn take(&self, words: usize) -> Address {
        let start = Address(self.top.fetch_add(Address(0).plus(words).0, Relaxed));
        assert!(start.plus(words).0 <= self.region.end(), "a space has room for all that can be live");
        start
    }

    pub fn used(&self) -> Region {
        Region::between(self.region.start, self.top.load(Relaxed))
    }

    pub fn reset(&self) {
        self.top.store(self.region.start, Relaxed);
    }
}

pub struct Heap {
    pub mapping: Mapping,
    pub young: Region,
    pub nurseries: Region,
    pub survivors: [Space; 2],
    pub old: [Space; 2],
    pub image: Region,
    /// Which of each pair is in use.
    pub current_survivors: Cell<usize>,
    pub current_old: Cell<usize>,
    pub old_large: RefCell<Vec<large::Large>>,
    pub old_large_bytes: Cell<usize>,
    /// The mark of large objects that are known to be live. Each major collection takes a new one.
    pub epoch: Cell<u64>,
    pub policy: Policy,
}

const NURSERY_STRIDE: usize = (LARGEST_NURSERY + HEAP_SLACK + REQUEST_SLACK).next_multiple_of(HUGE_PAGE);

impl Heap {
    pub fn new(workers: usize, limits: Limits, image_bytes: usize, stress: bool) -> Result<Self, String> {
        let nurseries = workers * NURSERY_STRIDE;
        // A space loses a little at the end of each chunk, and racing workers may copy a value twice.
        let (survivors, old) = (2 * nurseries, 2 * limits.heap + 6 * nurseries);
        let sizes = [survivors, nurseries, survivors, old, old, image_bytes].map(|it| it.next_multiple_of(HUGE_PAGE));
        let mapping = Mapping::reserve(sizes.iter().sum::<usize>() + HUGE_PAGE)?;
        let mut next = mapping.region().start.next_multiple_of(HUGE_PAGE as u64);
        let [first, nurseries, second, old_first, old_second, image] = sizes.map(|bytes| {
            next += bytes as u64;
            Region::between(next - bytes as u64, next)
        });
        mapping.prefer_huge_pages(Region::between(first.start, old_second.end()));
        Ok(Heap {
            mapping,
            young: Region::between(first.start, second.end()),
            nurseries,
            survivors: [first, second].map(Space::new),
            old: [old_first, old_second].map(Space::new),
            image,
            current_survivors: Cell::new(0),
            current_old: Cell::new(0),
            old_large: RefCell::default(),
            old_large_bytes: Cell::new(0),
            epoch: Cell::new(1),
            policy: Policy::new(limits, workers, stress),
        })
    }

    /// Drops every object outside the nurseries.
    pub fn clear(&self) {
        self.survivors.iter().chain(&self.old).for_each(Space::reset);
        self.old_large.borrow_mut().clear();
        self.old_large_bytes.set(0);
        self.policy.restart();
    }

    pub fn nursery(&self, worker: usize) -> Address {
        Address(self.nurseries.start + (worker * NURSERY_STRIDE) as u64)
    }

    pub fn old_bytes(&self) -> usize {
        self.old[self.current_old.get()].used().bytes as usize + self.old_large_bytes.get()
    }
}
