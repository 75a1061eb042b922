//! A worker: the system thread that runs Haskell threads and serves their requests.

mod allocation;
mod fingerprint;
mod foreign;
mod latent;
pub mod mvar;
mod requests;
mod station;
pub mod stepper;
mod threads;
mod throwing;
mod thunks;
mod unwind;

pub use station::{Attention, Station};
pub use throwing::Throwers;

use crate::object::{Address, Pointer};
use crate::scheduler::Errand;
use crate::thread::{Held, Next, Origin, ThreadRef};
use crate::{Runtime, x86_64};
use idler_abi::Context;
use idler_abi::object::{UNLIFTED_TAG, WORD};
use std::cell::Cell;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::time::Instant;

pub struct Worker<'a> {
    pub runtime: &'a Runtime,
    pub index: usize,
    pub station: &'a Station,
    pub context: &'a Context,
    /// The worker that is evaluating what this one's last thread waits for.
    pub holder: Option<usize>,
    pub must_ask: bool,
    pub last_request: Instant,
    /// For each worker, how many threads had been taken from its queue when this one first saw that count.
    pub sightings: Vec<(usize, Instant)>,
    /// Another worker was seen to switch threads quickly.
    pub saw_bustle: bool,
    /// The earliest time to look for latent sparks again.
    next_walk: Instant,
    forks: usize,
    errno: &'a Cell<i32>,
    /// See Note [Relief].
    relieved: bool,
}

/// The thread to go on with, if the worker need not look for one.
pub type Successor = Option<ThreadRef>;

/// The other workers would wait for a panicked one for ever.
struct AbortOnPanic;

impl Drop for AbortOnPanic {
    fn drop(&mut self) {
        if std::thread::panicking() {
            std::process::abort();
        }
    }
}

impl<'a> Worker<'a> {
    pub fn new(runtime: &'a Runtime, index: usize) -> Self {
        let station = &runtime.workers[index];
        let (context, last_request) = (station.context(), Instant::now());
        Worker {
            runtime,
            index,
            station,
            context,
            holder: None,
            must_ask: false,
            last_request,
            sightings: vec![(0, last_request); runtime.workers.len()],
            saw_bustle: false,
            next_walk: last_request,
            forks: 0,
            errno: foreign::errno(),
            relieved: false,
        }
    }

    pub fn work(mut self) {
        let _guard = AbortOnPanic;
        self.runtime.world.activate();
        let mut successor = None;
        while !self.runtime.has_exited()
            && let Some(thread) = successor.or_else(|| self.next_thread())
        {
            successor = self.step(thread);
            if self.relieved {
                return;
            }
        }
        // See Note [Further images].
        successor.into_iter().for_each(|thread| self.runtime.make_runnable(self.index, thread));
        self.runtime.deactivate(self.index);
    }

    /// Runs the thread to its next request, and serves that.
    fn step(&mut self, thread: ThreadRef) -> Successor {
        self.adopt(thread);
        if thread.parking.is_wanted() && thread.is_exposed() && !thread.stuck.get() {
            self.accept_exception(thread);
        }
        self.resume(thread, Self::serve)
    }

    #[inline(always)]
    fn adopt(&self, thread: ThreadRef) {
        if self.runtime.world.is_stopping() || !self.has_room(thread.heap_wanted.get()) {
            self.collect(thread, false);
        }
        self.station.note_dirty(thread);
        thread.worker.store(self.index, Relaxed);
    }

    /// Does what the thread is to do next. If that is to run its code, `serve` gets the request that ends the run.
    #[inline(always)]
    fn resume(&mut self, thread: ThreadRef, serve: impl FnOnce(&mut Self, ThreadRef) -> Successor) -> Successor {
        let target = match thread.next.get() {
            Next::Return => x86_64::plain_return(),
            Next::Call(code) => self.runtime.program.code_at(code),
            Next::Spark { stolen } => match self.begin_spark(thread, stolen) {
                Some(code) => code,
                None => return self.finish(thread),
            },
            Next::Raise => return self.raise(thread),
            Next::Await => return self.await_thunk(thread),
            Next::Effect if matches!(thread.origin.get(), Origin::Task(_) | Origin::Guest) => {
                return self.hand_back(thread);
            }
            Next::Claim | Next::Effect => return self.claim_thunks(thread),
            Next::Take | Next::Read | Next::Put | Next::Retry => return self.use_mvar(thread),
            Next::Sleep => return self.await_alarm(thread),
            Next::Throw => return self.throw_to(thread),
        };
        self.switch_to(thread, target);
        serve(self, thread)
    }

    fn switch_to(&self, thread: ThreadRef, target: u64) {
        let (context, mut stack) = (self.context, thread.stack.borrow_mut());
        self.set_limits(stack.limit());
        context.blackhole.set(self.blackhole(thread));
        context.mask.set(thread.mask.get());
        context.exception_waits.set(thread.parking.is_wanted().into());
        context.place.set(thread.place.get());
        context.barrier_top.set(stack.barrier_top());
        self.errno.set(thread.errno.get());
        let values = thread.values.each_ref().map(|value| value.replace(Held::NOTHING).bits());
        // SAFETY: this worker owns the thread, and `resume` chose the target by what the thread's last request left.
        unsafe { x86_64::switch_to(context, stack.top, target, values) };
        stack.stopped(Address(context.thread_stack.get()), context.barrier_top.get());
        thread.mask.set(context.mask.get());
        thread.place.set(context.place.get());
        thread.errno.set(self.errno.get());
        thread.heap_wanted.set(context.heap_wanted.take() as usize);
        thread.next.set(Next::Return);
    }

    fn set_limits(&self, stack_limit: u64) {
        let context = self.context;
        let heap_limit = self.runtime.heap.nursery(self.index).0 + self.runtime.heap.policy.nursery_bytes() as u64;
        let spark_limit = if self.sparks_are_wanted() { 0 } else { self.station.local.borrow().sparks.limit() };
        context.spark_limit.store(spark_limit, Relaxed);
        context.heap_limit.store(heap_limit, Relaxed);
        context.stack_limit.store(stack_limit, Relaxed);
        // With no fence an interrupt can slip in here unnoticed. The clock repeats it at its next tick.
        if self.station.attention.load(Relaxed) != 0 {
            self.station.interrupt(Attention::Poll);
        }
    }

    fn blackhole(&self, thread: ThreadRef) -> u64 {
        self.runtime.program.builtins.blackhole | u64::from(thread.index) << 32
    }

    /// See Note [Polling].
    fn poll(&mut self, thread: ThreadRef) -> Successor {
        let (runtime, program) = (self.runtime, &self.runtime.program);
        let reasons = self.station.attention.swap(0, SeqCst);
        self.take_owed_sample(thread);
        if !thread.stack.borrow_mut().reserve(program, WORD, runtime.max_stack) {
            return self.throw(thread, program.builtins.stack_overflow);
        }
        if runtime.is_alone() {
            self.station.local.borrow_mut().sparks.clear(self.context);
        } else if self.sparks_are_wanted() {
            self.offer_sparks(1);
            if program.has_latent_sparks && self.sparks_are_wanted() {
                self.offer_older_latent_sparks(thread);
            }
            runtime.remote.iter().for_each(|remote| remote.wants_sparks.store(false, Relaxed));
        }
        if runtime.take_errand(Errand::Collect) {
            self.collect(thread, true);
        }
        if runtime.take_errand(Errand::Cluster) {
            self.attend_cluster(Some(thread));
        }
        self.station.local.borrow_mut().sparks.make_room(self.context, program);
        self.run_errands();
        Some(if reasons & Attention::Preempt as u8 != 0 { self.rotate(thread) } else { thread })
    }

    /// Makes the thread raise one of the program's built-in exceptions.
    pub(crate) fn throw(&self, thread: ThreadRef, exception: u32) -> Successor {
        thread.go_on(Next::Raise, Held::Pointer(self.runtime.program.value_at(exception)), Held::NOTHING);
        Some(thread)
    }

    fn give(&self, thread: ThreadRef, result: Pointer) -> Successor {
        thread.go_on(Next::Return, Held::Pointer(result), Held::NOTHING);
        Some(thread)
    }

    /// For a primitive that gives 1 and a value, or 0.
    fn give_maybe(&self, thread: ThreadRef, result: Option<Pointer>) -> Successor {
        let value = result.map_or(Held::Word(UNLIFTED_TAG), Held::Pointer);
        thread.go_on(Next::Return, Held::Word(result.is_some().into()), value);
        Some(thread)
    }

    pub(crate) fn give_word(&self, thread: ThreadRef, result: u64) -> Successor {
        thread.go_on(Next::Return, Held::Word(result), Held::NOTHING);
        Some(thread)
    }
}
