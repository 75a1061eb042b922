//! Definitions, constructors and whole programs.

use crate::{Expr, Inline, Rep};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Note [Names are hashes]
///
/// A top-level name is identified by a hash of its defining module and its text. Modules can then be
/// compiled, cached and decoded in any order with no table of names in common, and the compiler can
/// name a library definition by a constant.
pub const fn hash_name(module: &str, name: &str) -> u64 {
    const fn absorb(mut hash: u64, bytes: &[u8]) -> u64 {
        let mut index = 0;
        while index < bytes.len() {
            hash = (hash ^ bytes[index] as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            hash ^= hash >> 29;
            index += 1;
        }
        hash
    }
    absorb(absorb(absorb(0xcbf2_9ce4_8422_2325, module.as_bytes()), b" "), name.as_bytes())
}

/// A top-level value. See Note [Names are hashes].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GlobalId(pub u64);

/// A data constructor. See Note [Names are hashes].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ConId(pub u64);

impl GlobalId {
    pub const fn of(module: &str, name: &str) -> Self {
        GlobalId(hash_name(module, name))
    }
}

impl ConId {
    pub const fn of(module: &str, name: &str) -> Self {
        ConId(hash_name(module, name))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    pub id: GlobalId,
    pub module: Arc<str>,
    pub name: Arc<str>,
    pub inline: Inline,
    /// An instance. Its body is a lambda over the dictionaries of its context, if it has one, around
    /// `Let`s and one `Construct`. Each method is a definition of its own, over the same dictionaries.
    pub dictionary: bool,
    /// A closed expression whose value is a pointer.
    pub body: Expr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constructor {
    pub id: ConId,
    pub name: Arc<str>,
    /// Its position in its declaration, from 0.
    pub tag: u32,
    /// How many constructors its type has.
    pub family_size: u32,
    /// Strict fields are `Value`, or the representation of their contents if unpacked. None is a tuple.
    pub fields: Vec<Rep>,
    /// The constructor of a class's dictionaries: superclasses, then methods.
    pub dictionary: bool,
    /// Matching on it may show that a type variable is some type, as with a GADT.
    pub refines_types: bool,
}

/// The Core of one Haskell module.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Module {
    pub definitions: Vec<Definition>,
    pub constructors: Vec<Constructor>,
}

/// Everything that one executable needs.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub definitions: FxHashMap<GlobalId, Definition>,
    pub constructors: FxHashMap<ConId, Constructor>,
    /// What the runtime refers to. Each keeps its id and its meaning.
    pub roots: Vec<GlobalId>,
}

impl Definition {
    pub fn qualified_name(&self) -> String {
        format!("{}.{}", self.module, self.name)
    }
}

impl Program {
    /// The definitions by module and name.
    pub fn sorted_definitions(&self) -> Vec<&Definition> {
        let mut definitions: Vec<_> = self.definitions.values().collect();
        definitions.sort_by_key(|it| (&it.module, &it.name, it.id));
        definitions
    }
}
