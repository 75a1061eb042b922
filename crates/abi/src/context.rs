//! The context of a worker, which generated code finds in the pinned register.

use std::cell::Cell;
use std::sync::atomic::AtomicU64;

/// Code that finds the heap pointer within its limit may allocate this many bytes unchecked.
pub const HEAP_SLACK: usize = 4096;

/// What the runtime may allocate after that, for one request.
pub const REQUEST_SLACK: usize = 256;

/// Arguments and results that fit no register, and those of requests.
pub const ARGUMENT_WORDS: usize = 2048;

/// A C call's arguments as a request holds them: the function, then registers, then the stack.
pub const C_WORD_REGISTERS: usize = 6;
pub const C_FLOAT_REGISTERS: usize = 8;
pub const C_STACK_WORDS: usize = 8;

/// A table with the entry code of each layout follows it in memory.
///
/// Note [Polling]
///
/// Other workers interrupt this one by spoiling its limits. Every loop checks the heap limit and every
/// cycle of calls the stack limit, so generated code soon polls, though it tests for nothing else.
#[repr(C)]
pub struct Context {
    pub heap_limit: AtomicU64,
    pub stack_limit: AtomicU64,
    /// `par` polls when it has pushed a spark at or past this.
    pub spark_limit: AtomicU64,
    pub spark_top: Cell<u64>,
    /// The header that entering a thunk writes.
    pub blackhole: Cell<u64>,
    /// A thunk or variable at or past this address is old.
    pub young_end: Cell<u64>,
    pub remembered_top: Cell<u64>,
    pub mask: Cell<u64>,
    /// Not zero if an asynchronous exception waits for the thread, which then polls when its mask changes.
    pub exception_waits: Cell<u64>,
    /// A C string that names the thread's latest operation and its source line, or zero.
    pub place: Cell<u64>,
    /// Not zero once a frozen array has been thawed, or frozen again. See Note [Twins].
    pub rethawed: AtomicU64,
    /// Not zero under the verifier, which must be asked for every operation on an `MVar`.
    pub observed: Cell<u64>,

    /// Preserves every register. The heap pointer is passed and returned in `heap_pointer`.
    pub poll_stub: Cell<u64>,
    /// Takes the heap pointer, and returns it and two results.
    pub request_stub: Cell<u64>,
    /// Calls `foreign_target` on the system stack.
    pub foreign_stub: Cell<u64>,
    pub foreign_target: Cell<u64>,
    /// The stack pointer for that call, where its stack arguments go.
    pub foreign_stack: Cell<u64>,

    pub request: Cell<Request>,
    pub heap_pointer: Cell<u64>,
    /// What an allocation beyond `HEAP_SLACK` asks of a poll.
    pub heap_wanted: Cell<u64>,
    /// The top of the running thread's saved return addresses.
    pub barrier_top: Cell<u64>,
    pub thread_stack: Cell<u64>,
    pub system_stack: Cell<u64>,
    pub system_resume: Cell<u64>,
    pub arguments: [Cell<u64>; ARGUMENT_WORDS],
}

/// What generated code asks of the runtime. Most take the arguments of the primitive that they serve.
#[repr(u64)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Poll,
    /// The thread's first frame has returned.
    Finish,
    AwaitThunk,
    NoDuplicate,
    Claim,
    Raise,
    NewBytes,
    NewPinnedBytes,
    NewArray,
    CopyArray,
    /// A C call that may block. Gives the integer and the floating-point result registers.
    Foreign,
    Fork,
    Yield,
    Delay,
    AwaitDescriptor,
    MyThread,
    ThrowTo,
    ThreadStatus,
    LabelThread,
    NewMVar,
    TakeMVar,
    ReadMVar,
    PutMVar,
    TryTakeMVar,
    TryReadMVar,
    TryPutMVar,
    AwaitChange,
    ThisNode,
    NodeCount,
    StartCall,
    CancelCall,
    AnswerCall,
    NewWeak,
    ReadWeak,
    KillWeak,
    KillWeaksAtExit,
    NextFinalizer,
    StableName,
    Fingerprint,
    Uncaught,
    WorkerCount,
    Collect,
    ArgumentCount,
    Argument,
    Exit,
    /// Takes the arguments of an `Observation`.
    Observe,
}
