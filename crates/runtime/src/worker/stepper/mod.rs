//! Running threads one operation at a time, in the order that the verifier chooses.
//!
//! Each thread stands before an operation. One that would block is not ready, and is never queued.
//! Threads are known by the order of their birth, from 0.

mod call;
mod machine;

pub use call::Call;
pub use machine::{Machine, Stopper};

use super::{Successor, Worker, mvar};
use crate::object::{Address, Pointer};
use crate::scheduler::deadlock::place_text;
use crate::scheduler::has_come;
use crate::sync::lock;
use crate::thread::parking::Whereabouts;
use crate::thread::{Held, Next, Role, ThreadRef};
use idler_abi::object::WORD;
use idler_abi::{FrameKind, Observation, Request};
use std::hash::{DefaultHasher, Hasher};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What `getNumCapabilities` gives, so that a program that forks by it has threads to interleave.
const CAPABILITIES: u64 = 2;

/// A deeper stack has no fingerprint.
const LARGEST_FINGERPRINTED: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// The thread is new, or its throw has ended.
    Resume,
    /// With the words of the object that it is about.
    Observed {
        what: Observation,
        number: u64,
        first: u64,
        count: u64,
    },
    Take,
    Read,
    Put,
    /// A transaction has retried.
    AwaitChange,
    AwaitThunk,
    /// In microseconds. A yield is no time.
    Delay(u64),
    Throw,
    /// Its target has yet to take the exception.
    Throwing,
    /// To be answered before the thread advances.
    Call,
    Exit(i32),
    Finish,
    Finished,
}

struct Paused {
    thread: ThreadRef,
    operation: Operation,
    /// It has run `noDuplicate#` since its stack was last seen to hold no thunk.
    claims: bool,
}

pub struct Stepper<'a> {
    worker: Worker<'a>,
    stopped: &'a AtomicBool,
    threads: Vec<Paused>,
}

impl<'a> Stepper<'a> {
    fn new(machine: &'a Machine) -> Self {
        machine.runtime.workers[0].context().observed.set(1);
        Stepper { worker: Worker::new(&machine.runtime, 0), stopped: &machine.stopped, threads: Vec::new() }
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// A thread that was forked or has been let go on, and that is now to `Resume`.
    pub fn next_woken(&mut self) -> Option<usize> {
        let station = self.worker.station;
        let thread = (station.shared.runnable() > 0).then(|| station.queues().runnable.pop_front())??;
        thread.parking.move_to(Whereabouts::Running);
        self.worker.id_of(thread);
        let index = thread.number() as usize - 1;
        if index == self.threads.len() {
            self.threads.push(Paused { thread, operation: Operation::Resume, claims: false });
        }
        self.threads[index].operation = Operation::Resume;
        Some(index)
    }

    pub fn operation(&self, index: usize) -> Operation {
        self.threads[index].operation
    }

    pub fn is_ready(&self, index: usize) -> bool {
        match self.operation(index) {
            Operation::Take | Operation::Read | Operation::AwaitChange => self.is_full(index),
            Operation::Put => !self.is_full(index),
            Operation::AwaitThunk => !self.is_elsewhere(self.threads[index].thread),
            Operation::Throwing | Operation::Finished => false,
            _ => true,
        }
    }

    /// For an operation on an `MVar`.
    pub fn is_full(&self, index: usize) -> bool {
        mvar::is_full(self.threads[index].thread.pointer(0))
    }

    /// A number for the object of the operation. Objects are numbered as they are first asked for.
    pub fn object(&self, index: usize) -> u64 {
        lock(&self.worker.runtime.weaks).name(self.threads[index].thread.pointer(0))
    }

    /// The thread that it throws to or asks about.
    pub fn target(&self, index: usize) -> usize {
        self.threads[index].thread.pointer(0).address().read(1) as usize - 1
    }

    pub fn is_exposed(&self, index: usize) -> bool {
        self.threads[index].thread.is_exposed()
    }

    /// Whether an exception waits for the thread, and would be raised in place of its operation.
    pub fn must_accept(&self, index: usize) -> bool {
        let Paused { thread, operation, .. } = self.threads[index];
        thread.parking.is_wanted()
            && match operation {
                Operation::Throwing | Operation::Finish | Operation::Finished => false,
                _ if thread.is_exposed() => true,
                Operation::Delay(_) | Operation::Throw => thread.is_interruptible(),
                Operation::AwaitThunk => false,
                _ => thread.is_interruptible() && !self.is_ready(index),
            }
    }

    pub fn accept(&mut self, index: usize) {
        self.worker.accept_exception(self.threads[index].thread);
        self.threads[index].operation = Operation::Resume;
        self.advance(index);
    }

    /// For the operation `Call`, which the thread has only just reached.
    pub fn call(&self, index: usize) -> Call<'a> {
        let words = std::array::from_fn(|index| self.worker.context.arguments[index].get());
        Call { symbol: &self.worker.runtime.program.symbols[&words[0]], words, thread: self.threads[index].thread }
    }

    /// Does the thread's operation, which must be ready, and runs it up to the next.
    pub fn advance(&mut self, index: usize) {
        let Paused { thread, operation, .. } = self.threads[index];
        let mut reached = match operation {
            Operation::Exit(_) => Some(Operation::Finished),
            Operation::Finish => self.worker.finish(thread).map_or(Some(Operation::Finished), |_| None),
            _ => self.resume(index),
        };
        while reached.is_none() {
            reached = match thread.next.get() {
                Next::Take => Some(Operation::Take),
                Next::Read => Some(Operation::Read),
                Next::Put => Some(Operation::Put),
                Next::Retry => Some(Operation::AwaitChange),
                Next::Throw => Some(Operation::Throw),
                Next::Await if self.is_elsewhere(thread) => Some(Operation::AwaitThunk),
                _ if self.is_stopped() => Some(Operation::Resume),
                _ => self.resume(index),
            };
        }
        self.threads[index].operation = reached.unwrap_or(operation);
    }

    /// Whether the thunk that the thread needs is being evaluated by another.
    fn is_elsewhere(&self, thread: ThreadRef) -> bool {
        let awaited = thread.pointer(0);
        !has_come(&self.worker.runtime.program, awaited) && awaited.address().thunk().owner() != Some(thread.index)
    }

    /// Gives the operation that the thread has come to, unless its `next` is to tell.
    fn resume(&mut self, index: usize) -> Option<Operation> {
        let (thread, mut ran) = (self.threads[index].thread, false);
        self.worker.adopt(thread);
        let successor = self.worker.resume(thread, |_, thread| {
            ran = true;
            Some(thread)
        });
        match successor {
            Some(_) if ran => self.serve(index),
            Some(_) => None,
            None if thread.role.get() == Role::Free => Some(Operation::Finished),
            None if thread.parking.whereabouts() == Whereabouts::Throwing => Some(Operation::Throwing),
            // An exception has passed the main thread's last handler.
            None => Some(Operation::Exit(1)),
        }
    }

    fn serve(&mut self, index: usize) -> Option<Operation> {
        let (thread, context) = (self.threads[index].thread, self.worker.context);
        let word = |index: usize| context.arguments[index].get();
        let _: Successor = match context.request.get() {
            Request::Observe => {
                let (what, width) = Observation::decode(word(0))?;
                thread.values[0].set(Held::Pointer(Pointer(word(2))));
                let [first, end] = [word(3), word(3).wrapping_add(word(4))].map(|index| index.wrapping_mul(width));
                let first = first / WORD as u64;
                let count = end.div_ceil(WORD as u64).saturating_sub(first);
                return Some(Operation::Observed { what, number: word(1), first, count });
            }
            Request::Yield => return Some(Operation::Delay(0)),
            Request::Delay => return Some(Operation::Delay((word(0) as i64).max(0) as u64)),
            Request::Foreign => return Some(Operation::Call),
            Request::Exit => return Some(Operation::Exit(word(0) as i32)),
            Request::Finish => return Some(Operation::Finish),
            Request::AwaitDescriptor => self.worker.give_word(thread, 1),
            Request::WorkerCount => self.worker.give_word(thread, CAPABILITIES),
            Request::ThreadStatus => self.worker.give_word(thread, self.status(Pointer(word(0)))),
            request => {
                self.threads[index].claims |= matches!(request, Request::NoDuplicate | Request::Claim);
                self.worker.forks = 0;
                self.worker.serve(thread)
            }
        };
        None
    }

    /// Numbered as `threadState#` says.
    fn status(&self, id: Pointer) -> u64 {
        let index = id.address().read(1) as usize - 1;
        match self.threads.get(index).map(|paused| paused.operation) {
            Some(Operation::Finished) => 1,
            Some(Operation::Delay(1..)) => 6,
            None => 0,
            Some(_) if self.is_ready(index) => 0,
            Some(Operation::AwaitChange) => 3,
            Some(Operation::AwaitThunk) => 4,
            Some(Operation::Throwing) => 5,
            Some(_) => 2,
        }
    }

    /// Whether its operation is an effect of a thunk, which another thread could have done in its place.
    pub fn is_in_thunk(&mut self, index: usize) -> bool {
        let (paused, program) = (&mut self.threads[index], &self.worker.runtime.program);
        if paused.claims {
            let mut stack = paused.thread.stack.borrow_mut();
            stack.remove_barriers();
            paused.claims = stack.frames(program).any(|frame| frame.site.kind == FrameKind::Update);
        }
        paused.claims
    }

    /// A thread that has the same one twice, with nothing written in between, has gone round in a circle.
    pub fn fingerprint(&self, index: usize) -> Option<u64> {
        let (thread, runtime) = (self.threads[index].thread, self.worker.runtime);
        let mut stack = Some(thread.stack.borrow_mut()).filter(|stack| stack.bytes() <= LARGEST_FINGERPRINTED)?;
        stack.remove_barriers();
        let mut hasher = DefaultHasher::new();
        [runtime.counters.collections.get(), thread.mask.get()].into_iter().for_each(|word| hasher.write_u64(word));
        thread.values.iter().for_each(|value| hasher.write_u64(value.get().bits()));
        // A slot that points into the heap and is no root is left over from earlier.
        let words = (0..stack.bytes() / WORD).map(|index| stack.top.read(index));
        words.for_each(|word| hasher.write_u64(if runtime.heap.young.contains(word) { 0 } else { word }));
        for frame in stack.frames(&runtime.program) {
            let roots = runtime.program.roots(frame.site).iter().map(|&root| frame.slots().plus(root as usize));
            let pinned = (frame.site.kind != FrameKind::Plain).then(|| frame.pinned());
            roots.chain(pinned).for_each(|slot: Address| hasher.write_u64(slot.read(0)));
        }
        Some(hasher.finish())
    }

    /// See `Context::place`.
    pub fn place(&self, index: usize) -> Option<String> {
        place_text(self.threads[index].thread.place.get())
    }

    pub fn name(&self, index: usize) -> String {
        self.worker.runtime.thread_name(self.threads[index].thread)
    }

    /// What each unfinished thread waits for.
    pub fn describe_deadlock(&self) -> String {
        let unfinished = self.threads.iter().filter(|paused| paused.operation != Operation::Finished);
        self.worker.runtime.describe_deadlock(&unfinished.map(|paused| paused.thread).collect::<Vec<_>>())
    }
}
