//! Heap, collector, threads and scheduler.
//!
//! Note [Who may touch what]
//!
//! A worker's context and local state belong to its own system thread. A Haskell thread belongs to the
//! worker that runs it, or to whoever takes it from the queue in which it waits. During a collection
//! all of these belong to the collector. Every change of hands goes through a lock or an
//! acquire-release pair, which is why `Cell`s can be shared between system threads here. Only an
//! active worker looks at the heap: see Note [Stopping the world].

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
compile_error!("idler runs on x86-64 Linux");

mod cafs;
mod collector;
mod heap;
mod loader;
mod mapping;
mod object;
pub mod recording;
pub mod remote;
mod scheduler;
mod session;
mod stats;
mod sync;
mod system;
mod thread;
mod thunk;
mod weak;
mod worker;
mod x86_64;

pub use session::{Session, Turn};
pub use stats::{NodeStats, Stats};
pub use system::{die_by_signal, ready_among};
pub use worker::stepper::{Call, Machine, Operation, Stepper, Stopper};

use idler_abi::Image;
use std::ffi::{CString, OsString};
use std::os::unix::ffi::OsStringExt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

pub const MAX_WORKERS: usize = 1024;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Options {
    pub workers: usize,
    /// The program's name, then its arguments.
    pub arguments: Vec<OsString>,
    /// Live bytes past which `HeapOverflow` is raised. By default, what the container's memory can hold.
    pub max_heap: Option<usize>,
    /// For each thread. By default, three eighths of the container's memory.
    pub max_stack: Option<usize>,
    /// Collects, and moves the stack, as often as the program's length allows.
    pub stress: bool,
    pub record: recording::Wishes,
    /// Where kernels run.
    pub devices: idler_devices::Settings,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    /// If it is negative, the program asks to end by that signal.
    pub status: i32,
    /// Who waited for what, if a deadlock ended the program.
    pub deadlock: Option<String>,
    pub stats: Stats,
    /// For each node that has reported.
    pub recordings: Vec<recording::Recording>,
}

/// Runs a program to its end. Workers stop at their next poll, and nothing waits for them.
pub fn run(image: &Image, options: Options, membership: Option<remote::Membership>) -> Result<Outcome, String> {
    let runtime = Arc::new(Runtime::new(image, options, membership)?);
    runtime.join_cluster();
    if runtime.node() == 0 {
        runtime.start_main();
    }
    let interrupts = runtime.hear_interrupts();
    runtime.start_workers()?;
    runtime.start_sampler().inspect_err(|_| runtime.exit(1))?;
    let status = runtime.keep_time(interrupts);
    let deadlock = sync::lock(&runtime.deadlock).take().filter(|_| runtime.died_of_deadlock.load(Relaxed));
    Ok(Outcome {
        status,
        deadlock,
        recordings: vec![runtime.recorder.finish(runtime.node() as usize)],
        stats: runtime.counters.report(runtime.workers.len()),
    })
}

/// C functions expect as much as a main thread has.
const SYSTEM_STACK: usize = 8 << 20;

struct Runtime {
    program: loader::Program,
    heap: heap::Heap,
    world: collector::World,
    scheduler: scheduler::Scheduler,
    workers: Vec<worker::Station>,
    threads: thread::Table,
    throwers: Mutex<worker::Throwers>,
    weaks: Mutex<weak::Weaks>,
    remote: Option<remote::Remote>,
    /// The report of the latest deadlock that the main thread was in.
    deadlock: Mutex<Option<String>>,
    died_of_deadlock: AtomicBool,
    counters: stats::Counters,
    recorder: recording::Recorder,
    arguments: Vec<CString>,
    max_stack: usize,
}

// SAFETY: see Note [Who may touch what].
unsafe impl Sync for Runtime {}
// SAFETY: its raw addresses are of memory that it owns, and none is tied to a system thread.
unsafe impl Send for Runtime {}

impl Runtime {
    fn new(image: &Image, options: Options, membership: Option<remote::Membership>) -> Result<Self, String> {
        let (count, limits) = (options.workers.max(1), heap::Limits::new(options.max_heap, options.max_stack));
        if count > MAX_WORKERS {
            return Err(format!("{count} workers are too many: the limit is {MAX_WORKERS}"));
        }
        idler_devices::choose(options.devices, count)?;
        let heap = heap::Heap::new(count, limits, loader::size(image) + session::SPARE_IMAGE_BYTES, options.stress)?;
        let program = loader::Program::load(image, &heap)?;
        let workers = (0..count).map(|index| worker::Station::new(index, &heap, &program)).collect::<Result<_, _>>()?;
        let arguments = options.arguments.into_iter().map(|argument| CString::new(argument.into_vec()));
        let remote = membership.map(|membership| remote::Remote::new(membership, image, &program));
        let first_number = remote::Name::new(remote.as_ref().map_or(0, |remote| remote.node), 0).0;
        Ok(Runtime {
            remote,
            program,
            heap,
            workers,
            world: collector::World::default(),
            scheduler: scheduler::Scheduler::new()?,
            threads: thread::Table::default(),
            throwers: Mutex::default(),
            weaks: Mutex::new(weak::Weaks::numbered_from(first_number)),
            deadlock: Mutex::default(),
            died_of_deadlock: AtomicBool::new(false),
            counters: stats::Counters::new(),
            recorder: recording::Recorder::new(options.record, count, image),
            arguments: arguments.collect::<Result<_, _>>().map_err(|_| "an argument holds a zero byte")?,
            max_stack: limits.stack,
        })
    }

    fn start_workers(self: &Arc<Self>) -> Result<(), String> {
        (0..self.workers.len()).try_for_each(|index| self.start_worker(index)).inspect_err(|_| self.exit(1))
    }

    fn start_worker(self: &Arc<Self>, index: usize) -> Result<(), String> {
        let (runtime, name) = (Arc::clone(self), format!("worker {index}"));
        let builder = std::thread::Builder::new().name(name).stack_size(SYSTEM_STACK);
        let started = builder.spawn(move || worker::Worker::new(&runtime, index).work());
        started.map(drop).map_err(|error| format!("cannot start worker {index}: {error}"))
    }
}
