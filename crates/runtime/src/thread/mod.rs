//! Lightweight threads.

pub mod continuation;
pub mod parking;
pub mod stack;

use crate::object::{Address, Pointer};
use crate::remote::Name;
use crate::sync::lock;
use idler_abi::object::{Fixed, UNLIFTED_TAG};
use parking::Parking;
use stack::Stack;
use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

/// The masking states, as `getMaskingState#` numbers them.
pub const UNMASKED: u64 = 0;
pub const MASKED: u64 = 1;
pub const UNINTERRUPTIBLE: u64 = 2;

/// The size of a `ThreadId`.
pub const ID_WORDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// In a pool, to be used again.
    Free,
    Main,
    Forked,
    Spark,
}

/// For whom a thread runs. See Note [Guests].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Own,
    /// It evaluates a task that another node has lent.
    Task(Name),
    /// What it evaluates may be part of such a task.
    Guest,
    /// It performs an action for another node.
    Call(Name),
}

/// How a thread goes on, given its values. What can block stays here until it has been done, so that a
/// thunk whose thread is killed there can be resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Return,
    /// Calls the code at this offset in the image from its top frame.
    Call(u32),
    /// Evaluates the first value, unless another thread has begun to.
    Spark {
        stolen: bool,
    },
    Raise,
    Claim,
    /// `noDuplicate#`: a claim that comes before an effect.
    Effect,
    /// The first value is a thunk that was under evaluation elsewhere.
    Await,
    /// The first value is an `MVar`. A put has its contents second.
    Take,
    Read,
    Put,
    /// A read for a transaction that retries.
    Retry,
    /// The values are those of an `Alarm`.
    Sleep,
    /// Throws the second value to the `ThreadId` that is the first.
    Throw,
}

/// A word that a thread holds while it is not running.
#[derive(Clone, Copy, Debug)]
pub enum Held {
    Word(u64),
    Pointer(Pointer),
}

impl Held {
    pub const NOTHING: Held = Held::Word(0);

    pub fn bits(self) -> u64 {
        match self {
            Held::Word(bits) | Held::Pointer(Pointer(bits)) => bits,
        }
    }
}

pub struct Thread {
    /// Its place in the table, by which blackholes name it.
    pub index: u32,
    /// What its `ThreadId` holds, or zero if it has none or has finished. No number is used twice.
    pub number: AtomicU64,
    /// Its `ThreadId`, or zero.
    pub id: Cell<Pointer>,
    pub role: Cell<Role>,
    pub origin: Cell<Origin>,
    pub stack: RefCell<Stack>,
    pub next: Cell<Next>,
    pub values: [Cell<Held>; 2],
    pub mask: Cell<u64>,
    pub errno: Cell<i32>,
    /// See `Context::place`.
    pub place: Cell<u64>,
    /// What its last poll asked for beyond the usual.
    pub heap_wanted: Cell<usize>,
    pub parking: Parking,
    /// Its neighbours in an `MVar`'s queue, which is a ring.
    pub ahead: Cell<Option<ThreadRef>>,
    pub behind: Cell<Option<ThreadRef>>,
    /// It was taken from an `MVar` that nobody can use any more, and is to be told so.
    pub stuck: Cell<bool>,
    /// It is blocked, and the major collection under way has not found a way to it.
    pub unreached: AtomicBool,
    /// It may point to young objects, and is on some worker's list of such threads.
    pub dirty: AtomicBool,
    /// The worker that ran it last.
    pub worker: AtomicUsize,
}

impl Thread {
    #[inline]
    pub fn go_on(&self, next: Next, first: Held, second: Held) {
        self.next.set(next);
        self.values[0].set(first);
        self.values[1].set(second);
    }

    #[inline]
    pub fn pointer(&self, index: usize) -> Pointer {
        Pointer(self.values[index].get().bits())
    }

    pub fn number(&self) -> u64 {
        self.number.load(Relaxed)
    }

    pub fn is_interruptible(&self) -> bool {
        self.mask.get() != UNINTERRUPTIBLE
    }

    /// Whether an asynchronous exception may be raised in it now, though it is not blocked.
    pub fn is_exposed(&self) -> bool {
        self.mask.get() == UNMASKED && self.next.get() != Next::Raise
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThreadRef(NonNull<Thread>);

impl ThreadRef {
    /// As an `MVar` or a `ThreadId` holds it.
    pub fn encode(thread: Option<ThreadRef>) -> u64 {
        thread.map_or(0, |thread| thread.0.as_ptr() as u64)
    }

    pub fn decode(word: u64) -> Option<ThreadRef> {
        NonNull::new(word as *mut Thread).map(ThreadRef)
    }

    /// Makes a `ThreadId` of `ID_WORDS` fresh words.
    #[inline]
    pub fn write_id(self, number: u64, id: Address) -> Pointer {
        id.copy_from_slice(&[Fixed::ThreadId.header(), number, Self::encode(Some(self))]);
        id.tagged(UNLIFTED_TAG)
    }

    /// The thread of a `ThreadId`, unless it has finished.
    pub fn named_by(id: Pointer) -> Option<ThreadRef> {
        Self::decode(id.address().read(2)).filter(|thread| thread.number() == id.address().read(1))
    }
}

impl std::ops::Deref for ThreadRef {
    type Target = Thread;

    fn deref(&self) -> &Thread {
        // SAFETY: heap objects hold these, so they cannot borrow. The table keeps every thread for as
        // long as the runtime lives, and no `ThreadRef` outlives that.
        unsafe { self.0.as_ref() }
    }
}

#[derive(Default)]
pub struct Table {
    all: Mutex<Vec<std::rc::Rc<Thread>>>,
    /// Free threads that were too many for their worker to keep.
    pub spare: Mutex<Vec<ThreadRef>>,
    /// From `labelThread`, by the thread's index, with the number that it had then.
    pub labels: Mutex<rustc_hash::FxHashMap<u32, (u64, String)>>,
    pub numbers: AtomicU64,
}

impl Table {
    pub fn add(&self, stack: Stack) -> ThreadRef {
        let mut all = lock(&self.all);
        let thread = std::rc::Rc::new(Thread {
            index: all.len() as u32,
            number: AtomicU64::new(0),
            id: Cell::default(),
            role: Cell::new(Role::Free),
            origin: Cell::new(Origin::Own),
            stack: RefCell::new(stack),
            next: Cell::new(Next::Return),
            values: [Held::NOTHING; 2].map(Cell::new),
            mask: Cell::new(UNMASKED),
            errno: Cell::new(0),
            place: Cell::new(0),
            heap_wanted: Cell::new(0),
            parking: Parking::default(),
            ahead: Cell::new(None),
            behind: Cell::new(None),
            stuck: Cell::new(false),
            unreached: AtomicBool::new(false),
            dirty: AtomicBool::new(false),
            worker: AtomicUsize::new(0),
        });
        let reference = ThreadRef(NonNull::from(&*thread));
        all.push(thread);
        reference
    }

    pub fn get(&self, index: u32) -> ThreadRef {
        ThreadRef(NonNull::from(&*lock(&self.all)[index as usize]))
    }

    /// Only while no thread runs.
    pub fn alive(&self) -> Vec<ThreadRef> {
        let all = lock(&self.all);
        all.iter().filter(|it| it.role.get() != Role::Free).map(|it| ThreadRef(NonNull::from(&**it))).collect()
    }

    pub fn next_number(&self) -> u64 {
        self.numbers.fetch_add(1, Relaxed) + 1
    }

    pub fn label(&self, thread: ThreadRef) -> Option<String> {
        lock(&self.labels).get(&thread.index).filter(|label| label.0 == thread.number()).map(|label| label.1.clone())
    }
}
