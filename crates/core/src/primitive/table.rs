//! The table of primitives: for each its name, its purity and its Haskell type.

use super::{Access, Purity};
use serde::{Deserialize, Serialize};

macro_rules! primitives {
    ($($(#[$doc:meta])* $variant:ident $name:literal $purity:ident $signature:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Primitive {
            $($(#[$doc])* $variant,)*
            /// `indexWord8Array#`, `readDoubleOffAddr#` and their kin.
            Access(Access),
        }

        pub(super) const TABLE: &[(Primitive, &str, Purity, &str)] =
            &[$((Primitive::$variant, $name, Purity::$purity, $signature),)*];
    };
}

primitives! {
    IntAdd "+#" Pure "Int# -> Int# -> Int#";
    IntSubtract "-#" Pure "Int# -> Int# -> Int#";
    IntMultiply "*#" Pure "Int# -> Int# -> Int#";
    IntAnd "andI#" Pure "Int# -> Int# -> Int#";
    IntOr "orI#" Pure "Int# -> Int# -> Int#";
    IntXor "xorI#" Pure "Int# -> Int# -> Int#";
    IntShiftLeft "uncheckedIShiftL#" Pure "Int# -> Int# -> Int#";
    IntShiftRight "uncheckedIShiftRA#" Pure "Int# -> Int# -> Int#";
    IntShiftRightLogical "uncheckedIShiftRL#" Pure "Int# -> Int# -> Int#";
    /// The divisor is not 0, nor -1 with the least dividend. Likewise for `remInt#`.
    IntQuot "quotInt#" CanFail "Int# -> Int# -> Int#";
    IntRem "remInt#" CanFail "Int# -> Int# -> Int#";
    IntNegate "negateInt#" Pure "Int# -> Int#";
    IntNot "notI#" Pure "Int# -> Int#";
    /// The wrapped result, and 1 if it overflowed. Likewise for the next two.
    IntAddOverflow "addIntC#" Pure "Int# -> Int# -> (# Int#, Int# #)";
    IntSubtractOverflow "subIntC#" Pure "Int# -> Int# -> (# Int#, Int# #)";
    IntMultiplyOverflow "mulIntC#" Pure "Int# -> Int# -> (# Int#, Int# #)";
    IntEqual "==#" Pure "Int# -> Int# -> Int#";
    IntNotEqual "/=#" Pure "Int# -> Int# -> Int#";
    IntLess "<#" Pure "Int# -> Int# -> Int#";
    IntLessEqual "<=#" Pure "Int# -> Int# -> Int#";
    IntGreater ">#" Pure "Int# -> Int# -> Int#";
    IntGreaterEqual ">=#" Pure "Int# -> Int# -> Int#";
    NarrowInt8 "narrow8Int#" Pure "Int# -> Int#";
    NarrowInt16 "narrow16Int#" Pure "Int# -> Int#";
    NarrowInt32 "narrow32Int#" Pure "Int# -> Int#";

    IntToWord "int2Word#" Pure "Int# -> Word#";
    WordToInt "word2Int#" Pure "Word# -> Int#";
    Ord "ord#" Pure "Char# -> Int#";
    Chr "chr#" Pure "Int# -> Char#";
    IntToAddress "int2Addr#" Pure "Int# -> Addr#";
    AddressToInt "addr2Int#" Pure "Addr# -> Int#";
    IntToDouble "int2Double#" Pure "Int# -> Double#";
    IntToFloat "int2Float#" Pure "Int# -> Float#";
    WordToDouble "word2Double#" Pure "Word# -> Double#";
    WordToFloat "word2Float#" Pure "Word# -> Float#";
    DoubleToInt "double2Int#" Pure "Double# -> Int#";
    FloatToInt "float2Int#" Pure "Float# -> Int#";
    DoubleToFloat "double2Float#" Pure "Double# -> Float#";
    FloatToDouble "float2Double#" Pure "Float# -> Double#";
    DoubleToBits "castDoubleToWord64#" Pure "Double# -> Word#";
    BitsToDouble "castWord64ToDouble#" Pure "Word# -> Double#";
    FloatToBits "castFloatToWord32#" Pure "Float# -> Word#";
    BitsToFloat "castWord32ToFloat#" Pure "Word# -> Float#";
    AddressAdd "plusAddr#" Pure "Addr# -> Int# -> Addr#";

    // Word and character operations that equal an `Int#` one are defined in the library.
    WordQuot "quotWord#" CanFail "Word# -> Word# -> Word#";
    WordRem "remWord#" CanFail "Word# -> Word# -> Word#";
    /// The high word, then the low.
    WordMultiplyWide "timesWord2#" Pure "Word# -> Word# -> (# Word#, Word# #)";
    WordLess "ltWord#" Pure "Word# -> Word# -> Int#";
    WordLessEqual "leWord#" Pure "Word# -> Word# -> Int#";
    WordGreater "gtWord#" Pure "Word# -> Word# -> Int#";
    WordGreaterEqual "geWord#" Pure "Word# -> Word# -> Int#";
    PopCount "popCnt#" Pure "Word# -> Word#";
    LeadingZeros "clz#" Pure "Word# -> Word#";
    TrailingZeros "ctz#" Pure "Word# -> Word#";
    ByteSwap "byteSwap#" Pure "Word# -> Word#";

    DoubleAdd "+##" Pure "Double# -> Double# -> Double#";
    DoubleSubtract "-##" Pure "Double# -> Double# -> Double#";
    DoubleMultiply "*##" Pure "Double# -> Double# -> Double#";
    DoubleDivide "/##" Pure "Double# -> Double# -> Double#";
    DoubleNegate "negateDouble#" Pure "Double# -> Double#";
    DoubleAbs "fabsDouble#" Pure "Double# -> Double#";
    DoubleSqrt "sqrtDouble#" Pure "Double# -> Double#";
    DoubleFloor "floorDouble#" Pure "Double# -> Double#";
    DoubleCeiling "ceilingDouble#" Pure "Double# -> Double#";
    DoubleTruncate "truncateDouble#" Pure "Double# -> Double#";
    DoubleRound "roundDouble#" Pure "Double# -> Double#";
    DoubleEqual "==##" Pure "Double# -> Double# -> Int#";
    DoubleNotEqual "/=##" Pure "Double# -> Double# -> Int#";
    DoubleLess "<##" Pure "Double# -> Double# -> Int#";
    DoubleLessEqual "<=##" Pure "Double# -> Double# -> Int#";
    DoubleGreater ">##" Pure "Double# -> Double# -> Int#";
    DoubleGreaterEqual ">=##" Pure "Double# -> Double# -> Int#";

    FloatAdd "plusFloat#" Pure "Float# -> Float# -> Float#";
    FloatSubtract "minusFloat#" Pure "Float# -> Float# -> Float#";
    FloatMultiply "timesFloat#" Pure "Float# -> Float# -> Float#";
    FloatDivide "divideFloat#" Pure "Float# -> Float# -> Float#";
    FloatNegate "negateFloat#" Pure "Float# -> Float#";
    FloatAbs "fabsFloat#" Pure "Float# -> Float#";
    FloatSqrt "sqrtFloat#" Pure "Float# -> Float#";
    FloatEqual "eqFloat#" Pure "Float# -> Float# -> Int#";
    FloatNotEqual "neFloat#" Pure "Float# -> Float# -> Int#";
    FloatLess "ltFloat#" Pure "Float# -> Float# -> Int#";
    FloatLessEqual "leFloat#" Pure "Float# -> Float# -> Int#";
    FloatGreater "gtFloat#" Pure "Float# -> Float# -> Int#";
    FloatGreaterEqual "geFloat#" Pure "Float# -> Float# -> Int#";

    NewArray "newArray#" Effect "Int# -> a -> State# s -> (# State# s, MutableArray# s a #)";
    ReadArray "readArray#" Effect "MutableArray# s a -> Int# -> State# s -> (# State# s, a #)";
    WriteArray "writeArray#" Effect "MutableArray# s a -> Int# -> a -> State# s -> State# s";
    IndexArray "indexArray#" CanFail "Array# a -> Int# -> (# a #)";
    ArraySize "sizeofArray#" Pure "Array# a -> Int#";
    MutableArraySize "sizeofMutableArray#" Pure "MutableArray# s a -> Int#";
    FreezeArray "unsafeFreezeArray#" Effect "MutableArray# s a -> State# s -> (# State# s, Array# a #)";
    ThawArray "unsafeThawArray#" Effect "Array# a -> State# s -> (# State# s, MutableArray# s a #)";
    /// Source, offset, target, offset, count. The two may overlap.
    CopyArray "copyMutableArray#" Effect "MutableArray# s a -> Int# -> MutableArray# s a -> Int# -> Int# -> State# s -> State# s";

    /// The bytes are not cleared.
    NewByteArray "newByteArray#" Effect "Int# -> State# s -> (# State# s, MutableByteArray# s #)";
    NewPinnedByteArray "newPinnedByteArray#" Effect "Int# -> State# s -> (# State# s, MutableByteArray# s #)";
    ByteArraySize "sizeofByteArray#" Pure "ByteArray# -> Int#";
    MutableByteArraySize "getSizeofMutableByteArray#" Effect "MutableByteArray# s -> State# s -> (# State# s, Int# #)";
    ShrinkByteArray "shrinkMutableByteArray#" Effect "MutableByteArray# s -> Int# -> State# s -> State# s";
    FreezeByteArray "unsafeFreezeByteArray#" Effect "MutableByteArray# s -> State# s -> (# State# s, ByteArray# #)";
    ThawByteArray "unsafeThawByteArray#" Effect "ByteArray# -> State# s -> (# State# s, MutableByteArray# s #)";
    CopyByteArray "copyMutableByteArray#" Effect "MutableByteArray# s -> Int# -> MutableByteArray# s -> Int# -> Int# -> State# s -> State# s";
    /// Offset, count, byte.
    SetByteArray "setByteArray#" Effect "MutableByteArray# s -> Int# -> Int# -> Int# -> State# s -> State# s";
    /// Atomically adds to the `Int#` at that index, and gives what it was.
    FetchAdd "fetchAddIntArray#" Effect "MutableByteArray# s -> Int# -> Int# -> State# s -> (# State# s, Int# #)";
    /// For pinned arrays only.
    ByteArrayContents "byteArrayContents#" Pure "ByteArray# -> Addr#";
    /// Keeps an object alive until here.
    Touch "touch#" Effect "a -> State# RealWorld -> State# RealWorld";

    NewMutVar "newMutVar#" Effect "a -> State# s -> (# State# s, MutVar# s a #)";
    /// A variable that pure code may hold but never looks at, so that a task can take its name to another node.
    NewAnchor "newAnchor#" Effect "a -> State# s -> (# State# s, MutVar# s a #)";
    ReadMutVar "readMutVar#" Effect "MutVar# s a -> State# s -> (# State# s, a #)";
    WriteMutVar "writeMutVar#" Effect "MutVar# s a -> a -> State# s -> State# s";
    ExchangeMutVar "atomicSwapMutVar#" Effect "MutVar# s a -> a -> State# s -> (# State# s, a #)";
    /// Stores the second value, and gives 1, if the variable holds the very pointer that is the first.
    SwapMutVarIf "compareAndSwapMutVar#" Effect "MutVar# s a -> a -> a -> State# s -> (# State# s, Int# #)";
    /// Atomically stores a thunk for the first half of the function's result, and gives a thunk for the pair.
    ModifyMutVar "atomicApplyMutVar#" Effect "MutVar# s a -> (a -> (a, b)) -> State# s -> (# State# s, (a, b) #)";
    /// Whether two pointers are equal. With `unsafeCoerce#` it compares mutable objects.
    SameObject "sameObject#" CanFail "a -> b -> Int#";
    /// Evaluates its argument.
    DataToTag "dataToTag#" CanFail "a -> Int#";
    /// Gives 0 if its argument is not seen to be evaluated, and otherwise another number and the value.
    Peek "peek#" CanFail "a -> (# Int#, Evaluated# a #)";
    /// See Note [Caches]. Given 1, it keeps nothing at its first use.
    NewCache "newCache#" Effect "Int# -> Cache# a";
    /// Gives its argument, or an equal one that was left in the cache.
    Recall "recall#" CanFail "Cache# a -> a -> (# a #)";

    /// Starts a thread of effects. Each use is a new one.
    RealWorld "realWorld#" Effect "State# RealWorld";
    Raise "raise#" Raises "a -> b";
    RaiseIO "raiseIO#" RaisesPrecisely "a -> State# RealWorld -> (# State# RealWorld, b #)";
    /// The handler runs masked, as in GHC.
    Catch "catch#" Barrier "(State# RealWorld -> (# State# RealWorld, a #)) -> (b -> State# RealWorld -> (# State# RealWorld, a #)) -> State# RealWorld -> (# State# RealWorld, a #)";
    /// 0 is unmasked, 1 masked and 2 masked uninterruptibly.
    GetMask "getMaskingState#" Effect "State# RealWorld -> (# State# RealWorld, Int# #)";
    SetMask "setMaskingState#" Barrier "Int# -> State# RealWorld -> State# RealWorld";
    /// Claims the thunks under evaluation, so that no other worker repeats what follows.
    NoDuplicate "noDuplicate#" Barrier "State# s -> State# s";
    /// The same, before what has no effect outside those thunks and so may be done on any node.
    Claim "claimThunks#" Barrier "State# s -> State# s";

    /// Offers its argument to other workers.
    Par "par#" Barrier "a -> Int#";
    /// The same, for a thunk that is made only if another worker takes it. See Note [Latent sparks].
    LatentPar "latentPar#" Barrier "a -> Int#";
    /// Whether a latent spark has been made a thunk. If not, it must not be evaluated.
    IsTaken "isTaken#" Effect "a -> Int#";
    /// Does nothing, so that `pseq` can put a barrier between its arguments.
    Ordered "ordered#" Barrier "Int#";
    Fork "fork#" Barrier "(State# RealWorld -> (# State# RealWorld, a #)) -> State# RealWorld -> (# State# RealWorld, ThreadId# #)";
    Yield "yield#" Barrier "State# RealWorld -> State# RealWorld";
    /// Sleeps for that many microseconds.
    Delay "delay#" Barrier "Int# -> State# s -> State# s";
    /// Descriptor, events of `poll`, and microseconds unless negative. Gives 0 if the time ran out.
    AwaitDescriptor "awaitDescriptor#" Barrier "Int# -> Int# -> Int# -> State# s -> (# State# s, Int# #)";
    /// Returns once the exception has been raised in that thread.
    ThrowTo "killThread#" Barrier "ThreadId# -> a -> State# RealWorld -> State# RealWorld";
    /// 0 is running, 1 finished; then blocked on an `MVar`, in STM, on a thunk, in a throw and otherwise.
    ThreadStatus "threadState#" Effect "ThreadId# -> State# RealWorld -> (# State# RealWorld, Int# #)";
    /// Takes a C string in UTF-8.
    LabelThread "labelThread#" Effect "ThreadId# -> Addr# -> State# RealWorld -> State# RealWorld";
    /// Takes a literal that names the operation to come and its source line, for reports.
    SetPlace "setPlace#" Effect "Addr# -> State# s -> State# s";
    GetPlace "getPlace#" Effect "State# s -> (# State# s, Addr# #)";
    /// Tells the verifier of what comes next. The arguments are those of `Observation` in the crate `abi`.
    Observe "observe#" Barrier "Int# -> Int# -> a -> Int# -> Int# -> State# s -> State# s";
    MyThread "myThreadId#" Effect "State# RealWorld -> (# State# RealWorld, ThreadId# #)";
    ThreadNumber "threadNumber#" Pure "ThreadId# -> Int#";
    NewMVar "newMVar#" Effect "State# s -> (# State# s, MVar# s a #)";
    TakeMVar "takeMVar#" Barrier "MVar# s a -> State# s -> (# State# s, a #)";
    ReadMVar "readMVar#" Barrier "MVar# s a -> State# s -> (# State# s, a #)";
    PutMVar "putMVar#" Barrier "MVar# s a -> a -> State# s -> State# s";
    TryTakeMVar "tryTakeMVar#" Barrier "MVar# s a -> State# s -> (# State# s, Int#, a #)";
    TryReadMVar "tryReadMVar#" Barrier "MVar# s a -> State# s -> (# State# s, Int#, a #)";
    TryPutMVar "tryPutMVar#" Barrier "MVar# s a -> a -> State# s -> (# State# s, Int# #)";
    /// `readMVar#` for a transaction that retries. If the wait is given up, the `MVar` is filled.
    AwaitChange "awaitChange#" Barrier "MVar# s a -> State# s -> State# s";

    ThisNode "thisNode#" Effect "State# RealWorld -> (# State# RealWorld, Int# #)";
    NodeCount "nodeCount#" Effect "State# RealWorld -> (# State# RealWorld, Int# #)";
    /// The node of the mutable object that this is a proxy for, or -1. With `unsafeCoerce#` it takes any.
    HomeOf "homeOf#" Effect "MutVar# s a -> State# t -> (# State# t, Int# #)";
    /// Comes before the use of a proxy, which pure work for another node must not make.
    LeaveNode "leaveNode#" Barrier "State# s -> State# s";
    /// Starts an action, masked, on another node, and gives the call's number. The `MVar` is given what
    /// the action answers, or the first constructor of its type if the node dies.
    StartCall "startCall#" Barrier "Int# -> a -> MVar# RealWorld b -> State# RealWorld -> (# State# RealWorld, Int# #)";
    /// Takes the node, the call's number and an exception for its thread.
    CancelCall "cancelCall#" Barrier "Int# -> Int# -> a -> State# RealWorld -> State# RealWorld";
    AnswerCall "answerCall#" Barrier "a -> State# RealWorld -> State# RealWorld";

    /// Key, value and finalizer, which 0 says to ignore and 2 to run at exit too. Gives the weak pointer's number.
    NewWeak "newWeak#" Effect "k -> v -> f -> Int# -> State# RealWorld -> (# State# RealWorld, Int# #)";
    /// 1 and the value, unless the key has died.
    ReadWeak "readWeak#" Effect "Int# -> State# RealWorld -> (# State# RealWorld, Int#, v #)";
    /// Ends a weak pointer, and gives 1 and its finalizer if it had one still.
    KillWeak "killWeak#" Effect "Int# -> State# RealWorld -> (# State# RealWorld, Int#, f #)";
    /// Makes the finalizers due that must run at exit.
    KillWeaksAtExit "killWeaksAtExit#" Effect "State# RealWorld -> State# RealWorld";
    /// 1 and a finalizer that is due, if one is.
    NextFinalizer "nextFinalizer#" Effect "State# RealWorld -> (# State# RealWorld, Int#, f #)";
    /// A number that is this object's alone.
    StableName "stableName#" Effect "a -> State# RealWorld -> (# State# RealWorld, Int# #)";
    /// Writes 16 bytes and gives 0, or gives how many thunks it put in the array. See Note [Fingerprints].
    Fingerprint "fingerprint#" Effect "a -> MutableByteArray# RealWorld -> MutableArray# RealWorld b -> State# RealWorld -> (# State# RealWorld, Int# #)";

    /// Says that `main` has ended with an exception, and with 1 that a deadlock caused it.
    Uncaught "uncaught#" Effect "Int# -> State# RealWorld -> State# RealWorld";
    WorkerCount "workerCount#" Effect "State# RealWorld -> (# State# RealWorld, Int# #)";
    PerformCollection "performGC#" Barrier "State# RealWorld -> State# RealWorld";
    /// Counts the program's name too, which is argument 0.
    ArgumentCount "argumentCount#" Effect "State# RealWorld -> (# State# RealWorld, Int# #)";
    /// A C string that lives as long as the program.
    Argument "argument#" Effect "Int# -> State# RealWorld -> (# State# RealWorld, Addr# #)";
    /// Ends the program with that status, or by the signal that it negates. Nothing can catch it.
    Exit "exit#" RaisesPrecisely "Int# -> State# RealWorld -> (# State# RealWorld, a #)";
}
