//! How threads agree on who evaluates a thunk. See Note [Thunks].

use crate::object::{Address, Pointer};
use crate::remote::Name;
use crate::sync::AtomicU64;
use crate::sync::Ordering::{AcqRel, Acquire};

/// What a thunk's result word says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Unevaluated, or under evaluation if the header is a blackhole.
    Open,
    /// The thunk stands for this: its value, or another thunk.
    Result(Pointer),
    /// Only the thread with this index may go on evaluating it, or any thunk beneath it on that thread's stack.
    Claimed(u32),
    /// Its evaluation was set aside in this continuation.
    Frozen(Address),
    /// The thread with this index has taken up that continuation. It is a claim on this thunk alone.
    Thawed(u32),
    /// It is a proxy. See Note [Names].
    Remote(Name),
    /// It was a proxy, for what cannot be had.
    Lost,
}

/// In the header of a blackhole that is about to be a proxy.
const NO_THREAD: u32 = u32::MAX;

impl Progress {
    const FROZEN: u64 = 1 << 62;
    const CLAIMED: u64 = 2 << 62;
    const LOST: u64 = 5 << 61;
    const THAWED: u64 = 6 << 61;
    const REMOTE: u64 = 7 << 61;

    #[inline]
    pub fn decode(word: u64) -> Self {
        match word {
            0 => Progress::Open,
            1..Self::FROZEN => Progress::Result(Pointer(word)),
            Self::FROZEN..Self::CLAIMED => Progress::Frozen(Address(word - Self::FROZEN)),
            Self::CLAIMED..Self::LOST => Progress::Claimed((word >> 3) as u32),
            Self::LOST..Self::THAWED => Progress::Lost,
            Self::THAWED..Self::REMOTE => Progress::Thawed((word >> 3) as u32),
            _ => Progress::Remote(Name((word - Self::REMOTE) >> 3)),
        }
    }

    /// Only a value looks tagged.
    pub fn encode(self) -> u64 {
        match self {
            Progress::Open => 0,
            Progress::Result(pointer) => pointer.0,
            Progress::Frozen(continuation) => Self::FROZEN | continuation.0,
            Progress::Claimed(thread) => Self::CLAIMED | u64::from(thread) << 3,
            Progress::Thawed(thread) => Self::THAWED | u64::from(thread) << 3,
            Progress::Remote(name) => Self::REMOTE | name.0 << 3,
            Progress::Lost => Self::LOST,
        }
    }
}

/// Each method that changes it gives whether it was this call that did.
#[derive(Clone, Copy)]
pub struct Thunk<'a> {
    pub header: &'a AtomicU64,
    pub result: &'a AtomicU64,
}

impl Thunk<'_> {
    #[inline]
    pub fn progress(self) -> Progress {
        Progress::decode(self.result.load(Acquire))
    }

    /// For a blackhole: the thread that is evaluating it, unless none is.
    pub fn owner(self) -> Option<u32> {
        match self.progress() {
            Progress::Result(_) | Progress::Frozen(_) | Progress::Remote(_) | Progress::Lost => None,
            Progress::Claimed(owner) | Progress::Thawed(owner) => Some(owner),
            Progress::Open => Some((self.header.load(Acquire) >> 32) as u32).filter(|&owner| owner != NO_THREAD),
        }
    }

    /// Enters a spark. Unlike an ordinary entry, this never joins a thread that has been seen to enter.
    pub fn seize(self, header: u64, blackhole: u64) -> bool {
        self.header.compare_exchange(header, blackhole, AcqRel, Acquire).is_ok()
    }

    /// Makes it a proxy. A thread that enters it unseen meanwhile can claim it no more.
    pub fn lend(self, header: u64, blackhole: u64, name: Name) -> bool {
        self.seize(header, blackhole | u64::from(NO_THREAD) << 32)
            && self.change(&[Progress::Open], Progress::Remote(name))
    }

    fn change(self, candidates: &[Progress], new: Progress) -> bool {
        candidates.iter().any(|old| self.result.compare_exchange(old.encode(), new.encode(), AcqRel, Acquire).is_ok())
    }

    /// For a thread that has entered it, before that does what must not be done twice.
    pub fn claim(self, thread: u32) -> bool {
        self.change(&[Progress::Open, Progress::Thawed(thread)], Progress::Claimed(thread))
    }

    /// Leaves alone a thunk that a racing thread has finished, frozen or claimed.
    pub fn freeze(self, thread: u32, continuation: Address) -> bool {
        self.change(
            &[Progress::Open, Progress::Claimed(thread), Progress::Thawed(thread)],
            Progress::Frozen(continuation),
        )
    }

    pub fn thaw(self, thread: u32, continuation: Address) -> bool {
        self.change(&[Progress::Frozen(continuation)], Progress::Thawed(thread))
    }
}
