//! The protocols between workers, under every interleaving and reordering that loom can find.
//!
//! The runtime's own source files are compiled here against loom's atomics and locks.

#![allow(dead_code, reason = "each file is taken whole")]

#[path = "../src/thread/parking.rs"]
mod parking;
#[path = "../src/scheduler/queues.rs"]
mod queues;
#[path = "../src/scheduler/sleepers.rs"]
mod sleepers;
#[path = "../src/thunk.rs"]
mod thunk;

mod object {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Address(pub u64);

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Pointer(pub u64);
}

mod remote {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Name(pub u64);
}

mod sync {
    pub use loom::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering, fence};
    pub use loom::sync::{Condvar, Mutex, MutexGuard as SpinGuard};

    pub struct SpinLock<T>(Mutex<T>);

    impl<T> SpinLock<T> {
        pub fn new(contents: T) -> Self {
            SpinLock(Mutex::new(contents))
        }

        pub fn lock(&self) -> SpinGuard<'_, T> {
            lock(&self.0)
        }
    }

    pub fn lock<T>(mutex: &Mutex<T>) -> SpinGuard<'_, T> {
        mutex.lock().unwrap()
    }
}

use object::{Address, Pointer};
use parking::{Parking, Whereabouts};
use queues::SharedQueues;
use sleepers::Sleepers;
use std::sync::Arc;
use sync::AtomicU64;
use sync::Ordering::{Relaxed, Release};
use thunk::{Progress, Thunk};

/// Runs each of `parts` on its own thread over a new `shared`, in every way, and has `check` look at the results.
fn model<S: Send + Sync + 'static, R: 'static, const N: usize>(
    shared: fn() -> S,
    parts: [fn(&S) -> R; N],
    check: fn(&S, [R; N]),
) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound = Some(3);
    builder.check(move || {
        let shared = Arc::new(shared());
        let threads = parts.map(|part| {
            let shared = Arc::clone(&shared);
            loom::thread::spawn(move || part(&shared))
        });
        check(&shared, threads.map(|thread| thread.join().unwrap()));
    });
}

type Queues = SharedQueues<u32, u32>;

fn with_work() -> Queues {
    let shared = Queues::default();
    shared.lock().runnable.extend([1, 2, 3]);
    shared.lock().offered.extend([4, 5, 6]);
    shared
}

#[test]
fn a_thread_is_taken_once() {
    let thief = |shared: &Queues| if shared.runnable() > 0 { shared.steal(8, |_| ()) } else { Vec::new() };
    let owner = |shared: &Queues| Vec::from_iter(shared.lock().runnable.pop_front());
    model(with_work, [owner, thief, thief], |shared, taken| {
        let left = Vec::from(shared.lock().runnable.clone());
        assert_eq!(shared.runnable(), left.len());
        let mut all = [taken.concat(), left].concat();
        all.sort_unstable();
        assert_eq!(all, [1, 2, 3]);
    });
}

#[test]
fn a_spark_is_taken_once_unless_it_has_fizzled() {
    let thief = |shared: &Queues| shared.take_offered(|&spark| spark != 5);
    model(with_work, [thief; 3], |shared, mut taken| {
        taken.sort_unstable();
        assert_eq!((taken, shared.offered()), ([None, Some(4), Some(6)], 0));
    });
}

#[derive(Default)]
struct Workers {
    queues: Queues,
    sleepers: Sleepers,
}

impl Workers {
    fn add(&self, thread: u32) {
        let mut queues = self.queues.lock();
        queues.runnable.push_back(thread);
        let needed = self.sleepers.needed_for(1);
        drop(queues);
        self.sleepers.rouse(needed);
    }

    /// Sleeps for ever if a wake-up is lost, which loom reports.
    fn find(&self) -> u32 {
        let has_work = || !self.queues.lock().runnable.is_empty();
        self.sleepers.begin_search();
        loop {
            if let Some(thread) = self.queues.steal(1, |_| ()).pop() {
                self.sleepers.end_search(has_work);
                return thread;
            }
            self.sleepers.sleep(None, |_| has_work());
        }
    }
}

#[test]
fn new_work_wakes_as_many_sleepers_as_it_needs() {
    let producer = |workers: &Workers| {
        workers.add(1);
        workers.add(2);
        0
    };
    model(Workers::default, [producer, Workers::find, Workers::find], |workers, found| {
        assert_eq!((found[1] + found[2], workers.sleepers.idle()), (3, 0));
    });
}

#[test]
fn a_thread_never_blocks_unseen_by_its_thrower() {
    let target = |parking: &Parking| !parking.block_at(Whereabouts::Clock, true);
    let thrower = |parking: &Parking| {
        parking.set_wanted(true);
        parking.whereabouts() == Whereabouts::Clock
    };
    model(Parking::default, [target, thrower], |_, [saw_exception, saw_target]| assert!(saw_exception || saw_target));
}

const HEADER: u64 = 80;
const VALUE: Progress = Progress::Result(Pointer(0x7001));
const CONTINUATION: Address = Address(0x9000);

struct Words([AtomicU64; 2]);

impl Words {
    fn new() -> Self {
        Words([HEADER, 0].map(AtomicU64::new))
    }

    fn thunk(&self) -> Thunk<'_> {
        Thunk { header: &self.0[0], result: &self.0[1] }
    }

    /// As generated code does, with no atomic exchange.
    fn enter(&self, thread: u64) -> bool {
        let is_free = self.thunk().progress() == Progress::Open && self.0[0].load(Relaxed) == HEADER;
        is_free.then(|| self.0[0].store(thread << 32, Relaxed)).is_some()
    }

    fn update(&self) {
        self.0[1].store(VALUE.encode(), Release);
    }

    /// Gives whether this thread did the thunk's effect.
    fn perform(&self, thread: u32) -> bool {
        let performs = self.enter(thread.into()) && self.thunk().claim(thread);
        performs.then(|| self.update()).is_some()
    }
}

#[test]
fn one_thief_starts_a_spark() {
    let parts: [fn(&Words) -> bool; 2] =
        [|it| it.thunk().seize(HEADER, 1 << 32), |it| it.thunk().seize(HEADER, 2 << 32)];
    model(Words::new, parts, |words, [first, second]| {
        assert_ne!(first, second);
        assert_eq!(words.thunk().owner(), Some(if first { 1 } else { 2 }));
    });
}

#[test]
fn racing_threads_do_an_effect_once() {
    model(Words::new, [|it| it.perform(1), |it| it.perform(2), |it| it.perform(3)], |words, performed| {
        assert_eq!(performed.iter().filter(|&&it| it).count(), 1);
        assert_eq!(words.thunk().progress(), VALUE);
    });
}

#[test]
fn an_effect_is_not_repeated_when_its_thread_is_killed() {
    let killed = |it: &Words| it.enter(1) && it.thunk().claim(1) && it.thunk().freeze(1, CONTINUATION);
    let heir = |it: &Words| it.thunk().thaw(2, CONTINUATION);
    model(Words::new, [killed, heir, |it| it.perform(3)], |words, [killed, inherited, raced]| {
        assert_ne!(killed, raced);
        assert_eq!(words.thunk().owner(), inherited.then_some(2));
    });
}

#[test]
fn only_a_value_looks_tagged_in_a_result_word() {
    let others =
        [Progress::Open, Progress::Claimed(u32::MAX), Progress::Thawed(u32::MAX), Progress::Frozen(CONTINUATION)];
    for progress in others.into_iter().chain([Progress::Result(Pointer(0x7000))]) {
        assert_eq!(progress.encode() & idler_abi::object::TAG_MASK, 0);
        assert_eq!(Progress::decode(progress.encode()), progress);
    }
}
