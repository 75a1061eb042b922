//! Library names that the optimiser and the back end rely on.

use crate::{ConId, GlobalId};

/// `runMainIO main`, which the driver defines. The runtime applies it to a state token.
pub const ENTRY: GlobalId = GlobalId::of("GHC.TopHandler", "$entry");
pub const RUN_MAIN_IO: GlobalId = GlobalId::of("GHC.TopHandler", "runMainIO");

pub const NON_TERMINATION: GlobalId = GlobalId::of("GHC.TopHandler", "nonTermination");
pub const STACK_OVERFLOW: GlobalId = GlobalId::of("GHC.TopHandler", "stackOverflow");
pub const HEAP_OVERFLOW: GlobalId = GlobalId::of("GHC.TopHandler", "heapOverflow");
pub const BLOCKED_ON_MVAR: GlobalId = GlobalId::of("GHC.TopHandler", "blockedIndefinitelyOnMVar");

/// The roots of every program: its entry, then the `SomeException`s that the runtime raises.
pub const ROOTS: [GlobalId; 5] = [ENTRY, NON_TERMINATION, STACK_OVERFLOW, HEAP_OVERFLOW, BLOCKED_ON_MVAR];

pub const BUILD: GlobalId = GlobalId::of("GHC.Base", "build");
pub const AUGMENT: GlobalId = GlobalId::of("GHC.Base", "augment");
pub const FOLDR: GlobalId = GlobalId::of("GHC.Base", "foldr");
pub const APPEND: GlobalId = GlobalId::of("GHC.Base", "++");
pub const ONE_SHOT: GlobalId = GlobalId::of("GHC.Base", "oneShot");

/// The two ends of a vector's stream, which cancel.
pub const PRODUCE: GlobalId = GlobalId::of("Data.Vector.Stream", "produce");
pub const CONSUME: GlobalId = GlobalId::of("Data.Vector.Stream", "consume");
pub const STREAM: ConId = ConId::of("Data.Vector.Stream", "Stream");

/// Division of `Int#` that rounds down, and its remainder.
pub const DIV_INT: GlobalId = GlobalId::of("GHC.Prim.Derived", "divInt#");
pub const MOD_INT: GlobalId = GlobalId::of("GHC.Prim.Derived", "modInt#");

/// `Addr# -> [Char]`, for every string literal.
pub const UNPACK_STRING: GlobalId = GlobalId::of("GHC.Types", "unpackCString#");

pub const UNIT: ConId = ConId::of("GHC.Types", "()");
pub const NIL: ConId = ConId::of("GHC.Types", "[]");
pub const CONS: ConId = ConId::of("GHC.Types", ":");
pub const FALSE: ConId = ConId::of("GHC.Types", "False");
pub const TRUE: ConId = ConId::of("GHC.Types", "True");
pub const CHAR: ConId = ConId::of("GHC.Types", "C#");
pub const INT: ConId = ConId::of("GHC.Types", "I#");
pub const WORD: ConId = ConId::of("GHC.Types", "W#");
pub const FLOAT: ConId = ConId::of("GHC.Types", "F#");
pub const DOUBLE: ConId = ConId::of("GHC.Types", "D#");
pub const SMALL_INTEGER: ConId = ConId::of("GHC.Types", "IS");
