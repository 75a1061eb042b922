//! What a step uses, and so which steps depend on each other.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// Every step reads it, once some step needs to write it.
    Everything,
    Output,
    /// With standard input.
    Files,
    ThreadNumbers,
    TVar(u64),
    MVar(u64),
    /// An access to a few words reads this, and one to many writes it.
    Object(u64),
    Word(u64, u64),
    /// The exceptions that wait for this thread.
    Life(usize),
}

impl Location {
    /// From the number of a `Resource` in `GHC.Conc.Steps`.
    pub fn of_resource(number: u64) -> Self {
        let fixed = [Location::Everything, Location::Output, Location::Files, Location::ThreadNumbers];
        fixed.get(number as usize).copied().unwrap_or(Location::TVar(number))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub location: Location,
    pub writes: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Footprint(pub Vec<Use>);

/// A longer span counts as its whole object.
const LONGEST_SPAN: u64 = 16;

impl Footprint {
    pub fn add(&mut self, location: Location, writes: bool) {
        // Looking further back would be quadratic, and a repeat does no harm.
        match self.0.iter_mut().rev().take(32).find(|used| used.location == location) {
            Some(used) => used.writes |= writes,
            None => self.0.push(Use { location, writes }),
        }
    }

    pub fn add_all(&mut self, other: &Footprint) {
        other.0.iter().for_each(|used| self.add(used.location, used.writes));
    }

    pub fn add_span(&mut self, object: u64, first: u64, count: u64, writes: bool) {
        self.add(Location::Object(object), count > LONGEST_SPAN);
        if count <= LONGEST_SPAN {
            (first..first + count).for_each(|word| self.add(Location::Word(object, word), writes));
        }
    }

    pub fn conflicts_with(&self, other: &Footprint) -> bool {
        self.0.iter().any(|a| other.0.iter().any(|b| a.location == b.location && (a.writes || b.writes)))
    }

    /// Whether it writes something that a thread could read.
    pub fn changes_anything(&self) -> bool {
        self.0.iter().any(|used| used.writes && !matches!(used.location, Location::Life(_)))
    }
}
