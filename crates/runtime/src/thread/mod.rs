//! Lightweight threads.

pub mod continuation;
pub mod stack;

use crate::lock;
use crate::object::Pointer;
use stack::Stack;
use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// In a pool, to be used again.
    Free,
    Main,
    Forked,
    Spark,
}

/// How a thread goes on, given its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Return,
    /// Calls the code at this address from its top frame.
    Call(u64),
    /// Evaluates the first value, unless another thread has begun to.
    Spark {
        stolen: bool,
    },
    Raise,
    /// The first value is a thunk that was under evaluation elsewhere.
    Await,
    /// The first value is an `MVar`, in whose queue the thread is. A put has its contents second.
    Take,
    Read,
    Put,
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
    /// What `ThreadId`s hold. Unlike the index it is never used again.
    pub number: Cell<u64>,
    pub role: Cell<Role>,
    pub stack: RefCell<Stack>,
    pub next: Cell<Next>,
    pub values: [Cell<Held>; 2],
    pub mask: Cell<u64>,
    /// What its last poll asked for beyond the usual.
    pub heap_wanted: Cell<usize>,
    /// The thread behind it in an `MVar`'s queue.
    pub behind: Cell<Option<ThreadRef>>,
    /// It may point to young objects, and is on some worker's list of such threads.
    pub dirty: AtomicBool,
    /// The worker that ran it last.
    pub worker: AtomicUsize,
}

impl Thread {
    pub fn go_on(&self, next: Next, first: Held, second: Held) {
        self.next.set(next);
        self.values[0].set(first);
        self.values[1].set(second);
    }

    pub fn pointer(&self, index: usize) -> Pointer {
        Pointer(self.values[index].get().bits())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ThreadRef(NonNull<Thread>);

impl ThreadRef {
    /// As the queue of an `MVar` holds it.
    pub fn encode(thread: Option<ThreadRef>) -> u64 {
        thread.map_or(0, |thread| thread.0.as_ptr() as u64)
    }

    pub fn decode(word: u64) -> Option<ThreadRef> {
        NonNull::new(word as *mut Thread).map(ThreadRef)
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
    numbers: AtomicU64,
}

impl Table {
    pub fn add(&self, stack: Stack) -> ThreadRef {
        let mut all = lock(&self.all);
        let thread = std::rc::Rc::new(Thread {
            index: all.len() as u32,
            number: Cell::new(0),
            role: Cell::new(Role::Free),
            stack: RefCell::new(stack),
            next: Cell::new(Next::Return),
            values: [Held::NOTHING; 2].map(Cell::new),
            mask: Cell::new(0),
            heap_wanted: Cell::new(0),
            behind: Cell::new(None),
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
}
