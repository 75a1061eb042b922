//! Where a thread waits, and whether an asynchronous exception waits for it.
//!
//! Note [Throwing]
//!
//! A thrower marks its target as wanted, and then looks where it is. A thread that is about to block
//! says where it will be, and then looks whether it is wanted. So one of them sees the other. A target
//! that waits somewhere belongs to that place, so the thrower takes the place's lock and raises the
//! exception in the target by itself. Otherwise the thrower waits, and the target takes the exception
//! at its next poll, change of mask or attempt to block.

use crate::sync::Ordering::{Acquire, Relaxed, Release, SeqCst};
use crate::sync::{AtomicBool, AtomicU64, fence};

/// A thread enters and leaves a place only under that place's lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    /// With a worker, or in a C call.
    Running,
    /// In the queues of this worker.
    Queue(usize),
    /// In the queue of the `MVar` that this tagged pointer leads to.
    MVar(u64),
    Clock,
    /// Among the throwers of another thread.
    Throwing,
}

impl Whereabouts {
    #[inline]
    fn encode(self) -> u64 {
        match self {
            Whereabouts::Running => 0,
            Whereabouts::Clock => 2,
            Whereabouts::Throwing => 4,
            Whereabouts::Queue(worker) => 6 + 2 * worker as u64,
            Whereabouts::MVar(pointer) => pointer,
        }
    }

    #[inline]
    fn decode(word: u64) -> Self {
        match word {
            0 => Whereabouts::Running,
            2 => Whereabouts::Clock,
            4 => Whereabouts::Throwing,
            _ if word & 1 == 1 => Whereabouts::MVar(word),
            _ => Whereabouts::Queue((word as usize - 6) / 2),
        }
    }
}

#[derive(Default)]
pub struct Parking {
    whereabouts: AtomicU64,
    wanted: AtomicBool,
}

impl Parking {
    #[inline]
    pub fn whereabouts(&self) -> Whereabouts {
        Whereabouts::decode(self.whereabouts.load(Acquire))
    }

    #[inline]
    pub fn move_to(&self, place: Whereabouts) {
        self.whereabouts.store(place.encode(), Release);
    }

    /// Moves to a place to block there, unless the thread is wanted and can be interrupted.
    #[inline]
    pub fn block_at(&self, place: Whereabouts, interruptible: bool) -> bool {
        self.move_to(place);
        fence(SeqCst);
        let interrupted = interruptible && self.is_wanted();
        if interrupted {
            self.move_to(Whereabouts::Running);
        }
        !interrupted
    }

    #[inline]
    pub fn is_wanted(&self) -> bool {
        self.wanted.load(Relaxed)
    }

    /// After this, `whereabouts` is sure to show a thread that has blocked without noticing.
    pub fn set_wanted(&self, wanted: bool) {
        self.wanted.store(wanted, Relaxed);
        fence(SeqCst);
    }
}
