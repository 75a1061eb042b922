//! Library names that the optimiser and the back end rely on.

use crate::{ConId, GlobalId};

/// `runMainIO main`, which the driver defines. The runtime applies it to a state token.
pub const ENTRY: GlobalId = GlobalId::of("GHC.TopHandler", "$entry");
pub const RUN_MAIN_IO: GlobalId = GlobalId::of("GHC.TopHandler", "runMainIO");

/// False, unless the driver defines it otherwise.
pub const VERIFYING: GlobalId = GlobalId::of("GHC.Conc.Steps", "verifying");

/// The roots of every program: the actions that the runtime starts, then the `SomeException`s that it raises.
pub const ROOTS: [GlobalId; 9] = [
    ENTRY,
    GlobalId::of("GHC.TopHandler", "runFinalizers"),
    GlobalId::of("GHC.TopHandler", "nonTermination"),
    GlobalId::of("GHC.TopHandler", "stackOverflow"),
    GlobalId::of("GHC.TopHandler", "heapOverflow"),
    GlobalId::of("GHC.TopHandler", "blockedIndefinitelyOnMVar"),
    GlobalId::of("GHC.TopHandler", "blockedIndefinitelyOnSTM"),
    GlobalId::of("GHC.TopHandler", "userInterrupt"),
    GlobalId::of("GHC.Conc.Home", "nodeLost"),
];

/// How the name of each type's list of variants starts, and the only way to such a list. See Note [Variants].
pub const VARIANTS_PREFIX: &str = "$variants_";
pub const VARIANTS_OF: GlobalId = GlobalId::of("Data.Typeable.Internal", "variantsOf");

/// The thunks of this module stand for input that has yet to be read.
pub const LAZY_INPUT_MODULE: &str = "GHC.IO.LazyInput";

pub const BUILD: GlobalId = GlobalId::of("GHC.Base", "build");
pub const AUGMENT: GlobalId = GlobalId::of("GHC.Base", "augment");
pub const FOLDR: GlobalId = GlobalId::of("GHC.Base", "foldr");
pub const APPEND: GlobalId = GlobalId::of("GHC.Base", "++");
pub const ONE_SHOT: GlobalId = GlobalId::of("GHC.Base", "oneShot");

/// The two ends of a vector's stream, which cancel.
pub const PRODUCE: GlobalId = GlobalId::of("Data.Vector.Stream", "produce");
pub const CONSUME: GlobalId = GlobalId::of("Data.Vector.Stream", "consume");
pub const STREAM: ConId = ConId::of("Data.Vector.Stream", "Stream");

/// Takes the action of a kernel, and gives that constructor if the action has been compiled.
pub const COMPILE_KERNEL: GlobalId = GlobalId::of("Data.Vector.Parallel.Kernel", "compile");
pub const COMPILED_KERNEL: ConId = ConId::of("Data.Vector.Parallel.Kernel", "Compiled");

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
