//! What a kernel takes from the heap: values that are reached from its free variables through constructors.

use crate::language::Slot;
use idler_core::{Atom, ConId, Rep};

/// The position of a value among `Captures::values`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CaptureId(pub usize);

#[derive(Clone, Debug, PartialEq)]
pub enum Path {
    Root(Atom),
    Field(CaptureId, ConId, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Capture {
    pub path: Path,
    pub rep: Rep,
}

/// What an argument says of a captured value. It is 0 if the value cannot be reached without evaluating something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// 1 if it is evaluated.
    Evaluated,
    Tag,
    Number,
    /// The address of a byte array's contents.
    Contents,
    Size,
}

#[derive(Default)]
pub struct Captures {
    /// Each comes after the one that it is a field of.
    pub values: Vec<Capture>,
    pub slots: Vec<(CaptureId, Aspect)>,
}

fn intern<T: PartialEq>(things: &mut Vec<T>, thing: T) -> usize {
    things.iter().position(|it| *it == thing).unwrap_or_else(|| {
        things.push(thing);
        things.len() - 1
    })
}

impl Captures {
    pub fn capture(&mut self, path: Path, rep: Rep) -> CaptureId {
        CaptureId(intern(&mut self.values, Capture { path, rep }))
    }

    pub fn slot(&mut self, id: CaptureId, aspect: Aspect) -> Slot {
        Slot(intern(&mut self.slots, (id, aspect)))
    }

    /// Whether a slot speaks of this value or of a part of it.
    pub fn is_needed(&self, id: CaptureId) -> bool {
        let parent = |id: &CaptureId| match self.values[id.0].path {
            Path::Field(parent, ..) => Some(parent),
            Path::Root(_) => None,
        };
        self.slots.iter().any(|&(used, _)| std::iter::successors(Some(used), parent).any(|it| it == id))
    }
}
