//! Which thread runs next, and what idle workers do. Every scheduling choice is made here.

pub mod clock;
pub mod deadlock;
mod errands;
pub mod queues;
mod search;
mod sleepers;
pub mod sparks;

pub use errands::Errand;
pub use search::has_come;

use crate::Runtime;
use crate::sync::lock;
use crate::thread::parking::Whereabouts;
use crate::thread::{Held, Next, Role, ThreadRef};
use crate::worker::Attention;
use std::sync::atomic::Ordering::{Acquire, Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};

pub struct Scheduler {
    pub sleepers: sleepers::Sleepers,
    pub clock: clock::Clock,
    /// Threads in C calls that may block.
    pub calls: AtomicUsize,
    errands: AtomicU8,
    exited: AtomicBool,
}

impl Scheduler {
    pub fn new() -> Result<Self, String> {
        Ok(Scheduler {
            sleepers: sleepers::Sleepers::default(),
            clock: clock::Clock::new()?,
            calls: AtomicUsize::new(0),
            errands: AtomicU8::new(0),
            exited: AtomicBool::new(false),
        })
    }

    /// Undoes `exit`, once the workers have ended.
    pub fn revive(&self) {
        lock(&self.clock.state).status = None;
        self.exited.store(false, SeqCst);
    }
}

impl Runtime {
    pub(crate) fn start_main(&self) {
        let builtins = self.program.builtins;
        let Some(main) = self.workers[0].new_thread(self, Role::Main) else { return self.exit(1) };
        main.number.store(self.threads.next_number(), Relaxed);
        main.go_on(Next::Call(builtins.perform), Held::Pointer(self.program.value_at(builtins.main)), Held::NOTHING);
        self.make_runnable(0, main);
    }

    /// The first thread to be made.
    pub(crate) fn main_thread(&self) -> ThreadRef {
        self.threads.get(0)
    }

    /// See Note [Waking].
    #[inline]
    pub(crate) fn make_runnable(&self, worker: usize, thread: ThreadRef) {
        let mut queues = self.workers[worker].queues();
        thread.parking.move_to(Whereabouts::Queue(worker));
        queues.runnable.push_back(thread);
        let needed = self.scheduler.sleepers.needed_for(1);
        drop(queues);
        self.scheduler.sleepers.rouse(needed);
    }

    pub(crate) fn interrupt_others(&self, worker: usize, reason: Attention) {
        let others = self.workers.iter().enumerate().filter(|other| other.0 != worker);
        others.for_each(|other| other.1.interrupt(reason));
    }

    #[inline]
    pub(crate) fn has_exited(&self) -> bool {
        self.scheduler.exited.load(Acquire)
    }

    /// The first status stands.
    pub(crate) fn exit(&self, status: i32) {
        lock(&self.scheduler.clock.state).status.get_or_insert(status);
        self.scheduler.exited.store(true, SeqCst);
        self.scheduler.clock.ring();
        self.workers.iter().for_each(|station| station.interrupt(Attention::Poll));
        self.scheduler.sleepers.rouse(self.workers.len());
    }
}
