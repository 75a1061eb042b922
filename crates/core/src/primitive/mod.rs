//! Primitive operations. Names and types follow GHC's, where GHC has the operation.

mod signature;
mod table;

use crate::Rep;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

pub use signature::primitive_type_rep;
pub use table::Primitive;

/// What the optimiser may do with a use of a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purity {
    /// May be dropped, shared and done early.
    Pure,
    /// May be dropped and shared, but not done ahead of the checks that guard it.
    CanFail,
    /// Never dropped, repeated, shared or moved past another effect. It always returns.
    Effect,
    /// An effect ahead of which nothing that follows it may be evaluated.
    Barrier,
    /// Raises an exception; which of several is raised first does not matter.
    Raises,
    /// Raises an exception, and is a barrier.
    RaisesPrecisely,
}

impl Purity {
    pub fn never_returns(self) -> bool {
        matches!(self, Purity::Raises | Purity::RaisesPrecisely)
    }
}

#[derive(Debug)]
pub struct PrimitiveInfo {
    pub name: String,
    /// Its Haskell type.
    pub signature: String,
    pub params: Vec<Rep>,
    /// A `Lazy` result is evaluated unless it stands in a tuple.
    pub result: Rep,
    pub purity: Purity,
}

/// A load or store of one unboxed element. The index counts elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Access {
    pub mode: AccessMode,
    pub place: Place,
    pub element: Element,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum AccessMode {
    Index,
    Read,
    Write,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Place {
    ByteArray,
    Address,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Element {
    Char,
    WideChar,
    Int,
    Int8,
    Int16,
    Int32,
    Int64,
    Word,
    Word8,
    Word16,
    Word32,
    Word64,
    Float,
    Double,
    Addr,
}

impl Element {
    const ALL: [Element; 15] = {
        use Element::*;
        [Char, WideChar, Int, Int8, Int16, Int32, Int64, Word, Word8, Word16, Word32, Word64, Float, Double, Addr]
    };

    pub fn bytes(self) -> u64 {
        use Element::*;
        match self {
            Char | Int8 | Word8 => 1,
            Int16 | Word16 => 2,
            WideChar | Int32 | Word32 | Float => 4,
            Int | Int64 | Word | Word64 | Double | Addr => 8,
        }
    }

    fn haskell_type(self) -> &'static str {
        use Element::*;
        match self {
            Char | WideChar => "Char#",
            Int | Int8 | Int16 | Int32 | Int64 => "Int#",
            Word | Word8 | Word16 | Word32 | Word64 => "Word#",
            Float => "Float#",
            Double => "Double#",
            Addr => "Addr#",
        }
    }
}

impl Access {
    fn all() -> impl Iterator<Item = Access> {
        [AccessMode::Index, AccessMode::Read, AccessMode::Write].into_iter().flat_map(|mode| {
            [Place::ByteArray, Place::Address]
                .into_iter()
                .flat_map(move |place| Element::ALL.map(|element| Access { mode, place, element }))
        })
    }

    fn info(self) -> PrimitiveInfo {
        let (suffix, frozen, mutable) = match self.place {
            Place::ByteArray => ("Array", "ByteArray#", "MutableByteArray# s"),
            Place::Address => ("OffAddr", "Addr#", "Addr#"),
        };
        let value = self.element.haskell_type();
        let (verb, signature, purity) = match self.mode {
            AccessMode::Index => ("index", format!("{frozen} -> Int# -> {value}"), Purity::CanFail),
            AccessMode::Read => {
                ("read", format!("{mutable} -> Int# -> State# s -> (# State# s, {value} #)"), Purity::Effect)
            }
            AccessMode::Write => {
                ("write", format!("{mutable} -> Int# -> {value} -> State# s -> State# s"), Purity::Effect)
            }
        };
        PrimitiveInfo::new(&format!("{verb}{:?}{suffix}#", self.element), &signature, purity)
    }
}

impl PrimitiveInfo {
    fn new(name: &str, signature: &str, purity: Purity) -> Self {
        let (params, result) = signature::reps(signature);
        PrimitiveInfo { name: name.to_owned(), signature: signature.to_owned(), params, result, purity }
    }
}

static INFO: LazyLock<FxHashMap<Primitive, PrimitiveInfo>> = LazyLock::new(|| {
    let listed = table::TABLE.iter().map(|&(it, name, purity, kind)| (it, PrimitiveInfo::new(name, kind, purity)));
    listed.chain(Access::all().map(|access| (Primitive::Access(access), access.info()))).collect()
});

impl Primitive {
    pub fn all() -> impl Iterator<Item = Primitive> {
        table::TABLE.iter().map(|row| row.0).chain(Access::all().map(Primitive::Access))
    }

    pub fn info(self) -> &'static PrimitiveInfo {
        &INFO[&self]
    }
}
