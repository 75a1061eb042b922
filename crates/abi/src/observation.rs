//! What a program that is compiled for the verifier says before it acts.

/// The first argument of `observe#`. The others are a number, an object, and the first and the count of
/// some elements of that object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Observation {
    /// The library brackets with these what the verifier is to take as a whole.
    BeginStep,
    BeginUnobserved,
    End,
    /// The number is that of a `Resource` in `GHC.Conc.Steps`.
    Reads,
    Writes,

    /// The number tells this access from all others in the program's code.
    LoadVariable,
    Load,
    Store,
    /// The source of the copy whose `Store` comes next.
    Source,

    /// The object is an `MVar`.
    TryTake,
    TryRead,
    TryPut,
    /// The object is a `ThreadId`.
    Status,
    Fork,
    /// A C function that does more than compute.
    Call,
    /// The thread's mask or handlers are about to change.
    Boundary,
}

impl Observation {
    const ALL: [Observation; 16] = {
        use Observation::*;
        [
            BeginStep,
            BeginUnobserved,
            End,
            Reads,
            Writes,
            LoadVariable,
            Load,
            Store,
            Source,
            TryTake,
            TryRead,
            TryPut,
            Status,
            Fork,
            Call,
            Boundary,
        ]
    };

    /// With the bytes in one element.
    pub fn encode(self, width: u64) -> u64 {
        self as u64 | width << 8
    }

    pub fn decode(word: u64) -> Option<(Self, u64)> {
        Some((*Self::ALL.get(usize::from(word as u8))?, word >> 8))
    }
}
