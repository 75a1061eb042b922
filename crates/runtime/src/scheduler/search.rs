//! A worker's search for something to run: stealing, leapfrogging, sleeping and deadlock.

use super::sparks::is_untouched;
use crate::loader::Program;
use crate::lock;
use crate::object::{Pointer, Progress};
use crate::thread::{Held, Next, Role, ThreadRef};
use crate::worker::{Attention, Station, Worker};
use std::sync::PoisonError;
use std::sync::atomic::Ordering::{Acquire, Relaxed, SeqCst};
use std::time::{Duration, Instant};

/// How long an idle worker keeps looking before it sleeps.
const SEARCH_TIME: Duration = Duration::from_micros(100);

/// A sleeper with threads that await thunks wakes to look at them, at least this often.
const LONGEST_NAP: Duration = Duration::from_millis(1);

/// A worker asks no more often than this, so that tiny sparks cannot slow down the one that makes them.
const TIME_BETWEEN_REQUESTS: Duration = Duration::from_micros(10);

/// A worker with this many threads that await thunks starts no more sparks: they would likely wait too.
const MOST_AWAITING: usize = 64;

const LARGEST_OFFER: usize = 256;

/// A collection may have put the awaited thunk's result in its place.
fn can_go_on(program: &Program, thread: &ThreadRef) -> bool {
    let (awaited, thunk) = (thread.pointer(0), thread.pointer(0).address());
    awaited.tag() != 0
        || matches!(thunk.progress(), Progress::Result(_) | Progress::Frozen(_))
        || !program.is_blackhole(thunk.read(0))
}

/// A thread whose awaited value has come goes before those that have merely used their time.
fn take_thread(program: &Program, station: &Station) -> Option<ThreadRef> {
    if !station.shared.has_threads() {
        return None;
    }
    let mut queues = station.queues();
    let ready = queues.awaiting.iter().position(|thread| can_go_on(program, thread));
    ready.map(|index| queues.awaiting.remove(index)).or_else(|| queues.runnable.pop_front())
}

impl Worker<'_> {
    /// `None` once the program has ended.
    pub(crate) fn next_thread(&mut self) -> Option<ThreadRef> {
        if let Some(thread) = self.find_thread() {
            return Some(thread);
        }
        self.runtime.scheduler.hungry.fetch_add(1, SeqCst);
        let found = self.search();
        self.runtime.scheduler.hungry.fetch_sub(1, SeqCst);
        found
    }

    fn search(&mut self) -> Option<ThreadRef> {
        let started = Instant::now();
        let mut sleep_at = started + SEARCH_TIME;
        self.must_ask = true;
        while !self.runtime.has_exited() {
            if self.runtime.world.is_stopping() {
                self.runtime.collect(self.index, false);
                self.must_ask = true;
            }
            if let Some(thread) = self.find_thread() {
                return Some(thread);
            }
            let now = Instant::now();
            if self.must_ask && now >= self.last_request + TIME_BETWEEN_REQUESTS {
                (self.must_ask, self.last_request) = (false, now);
                self.runtime.interrupt_others(self.index, Attention::Poll);
            } else if !self.must_ask && now >= sleep_at {
                if self.sleep(((now - started) / 4).min(LONGEST_NAP)) {
                    sleep_at = Instant::now() + SEARCH_TIME;
                }
            } else {
                std::thread::yield_now();
            }
        }
        None
    }

    fn find_thread(&mut self) -> Option<ThreadRef> {
        let workers = &self.runtime.workers;
        let ring = |first: usize| (0..workers.len()).map(move |step| (first + step) % workers.len());
        if let Some(thread) = ring(self.index).find_map(|worker| take_thread(&self.runtime.program, &workers[worker])) {
            return Some(thread);
        }
        if self.station.shared.awaiting.load(Acquire) >= MOST_AWAITING {
            return None;
        }
        // Leapfrogging: the sparks of the worker that has what we wait for are likely parts of it.
        let holder = self.holder.take().and_then(|holder| Some((self.take_offered(holder)?, holder)));
        let (spark, from) = holder
            .or_else(|| Some((self.take_offered(self.index).or_else(|| self.take_own_spark())?, self.index)))
            .or_else(|| ring(self.index).skip(1).find_map(|worker| Some((self.take_offered(worker)?, worker))))?;
        let thread = self.station.new_thread(self.runtime, Role::Spark)?;
        thread.go_on(Next::Spark { stolen: from != self.index }, Held::Pointer(spark), Held::NOTHING);
        Some(thread)
    }

    fn take_own_spark(&self) -> Option<Pointer> {
        self.station.local.borrow_mut().sparks.take_oldest(self.context, &self.runtime.program)
    }

    fn take_offered(&mut self, worker: usize) -> Option<Pointer> {
        let station = &self.runtime.workers[worker];
        if station.shared.offered.load(Acquire) == 0 {
            return None;
        }
        // If all of them have fizzled, the owner still believes that it has answered.
        self.must_ask = true;
        let mut queues = station.queues();
        std::iter::from_fn(|| queues.offered.pop_front()).find(|&spark| is_untouched(&self.runtime.program, spark))
    }

    pub(crate) fn sparks_are_wanted(&self) -> bool {
        self.runtime.scheduler.hungry.load(Relaxed) > self.station.shared.offered.load(Relaxed)
    }

    /// See Note [Sparks].
    pub(crate) fn offer_sparks(&self, most: usize) {
        let count = self.station.local.borrow().sparks.len(self.context).div_ceil(2).min(most.max(LARGEST_OFFER));
        if count > 0 {
            let mut queues = self.station.queues();
            queues.offered.extend(std::iter::from_fn(|| self.take_own_spark()).take(count.max(most)));
            let offered = queues.offered.len();
            drop(queues);
            self.runtime.wake(offered);
        }
    }

    /// Puts the thread aside until another thread has evaluated the thunk that is its first value.
    pub(crate) fn wait_for(&mut self, thread: ThreadRef, owner: ThreadRef) {
        let holder = owner.worker.load(Relaxed);
        self.holder = (holder != self.index).then_some(holder);
        let mut queues = self.station.queues();
        queues.awaiting.push(thread);
        // If the owner was pre-empted here, it goes next.
        if let Some(place) = queues.runnable.iter().take(MOST_AWAITING).position(|other| *other == owner) {
            queues.runnable.remove(place);
            queues.runnable.push_front(owner);
        }
    }

    /// Gives the thread to go on with when this one has used its time or yields.
    pub(crate) fn rotate(&self, thread: ThreadRef) -> ThreadRef {
        take_thread(&self.runtime.program, self.station)
            .inspect(|_| self.runtime.make_runnable(self.index, thread))
            .unwrap_or(thread)
    }

    /// Gives whether there is likely to be work now.
    fn sleep(&mut self, nap: Duration) -> bool {
        let (runtime, scheduler) = (self.runtime, &self.runtime.scheduler);
        // The clock wakes threads under its own lock, so it goes first.
        let clock = lock(&scheduler.clock);
        let wake_ups = lock(&scheduler.wake_ups);
        let last = scheduler.asleep.fetch_add(1, SeqCst) + 1 == runtime.workers.len();
        let work =
            runtime.has_exited() || runtime.workers.iter().any(|it| it.shared.has_work()) && self.can_take_work();
        let stuck = || {
            runtime
                .workers
                .iter()
                .all(|station| !station.queues().awaiting.iter().any(|it| can_go_on(&runtime.program, it)))
        };
        if work || last && *wake_ups == 0 && clock.sleepers.is_empty() {
            if !work && stuck() {
                self.break_deadlock();
            }
            scheduler.asleep.fetch_sub(1, SeqCst);
            return true;
        }
        drop((clock, wake_ups));

        runtime.deactivate(self.index);
        let (wake_ups, none) = (lock(&scheduler.wake_ups), |wake_ups: &mut usize| *wake_ups == 0);
        let mut wake_ups = if self.station.shared.awaiting.load(Acquire) > 0 {
            scheduler.woken.wait_timeout_while(wake_ups, nap, none).unwrap_or_else(PoisonError::into_inner).0
        } else {
            scheduler.woken.wait_while(wake_ups, none).unwrap_or_else(PoisonError::into_inner)
        };
        let woken = *wake_ups > 0;
        *wake_ups -= usize::from(woken);
        scheduler.asleep.fetch_sub(1, SeqCst);
        drop(wake_ups);
        runtime.world.activate();
        self.must_ask |= woken;
        woken
    }

    fn can_take_work(&self) -> bool {
        self.station.shared.awaiting.load(Acquire) < MOST_AWAITING
            || self.runtime.workers.iter().any(|station| station.shared.runnable.load(SeqCst) > 0)
    }

    /// No thread can run, and none ever will. Those blocked on `MVar`s are told first, since the others
    /// may be waiting for them.
    fn break_deadlock(&self) {
        let (program, mut victims) = (&self.runtime.program, self.runtime.threads.alive());
        victims.retain(|thread| matches!(thread.next.get(), Next::Take | Next::Read | Next::Put));
        victims.iter().for_each(|thread| crate::worker::mvar::abandon_queue(thread.pointer(0).address()));
        let mut exception = program.builtins.blocked_on_mvar;
        if victims.is_empty() {
            victims = self.runtime.workers.iter().flat_map(|it| std::mem::take(&mut it.queues().awaiting)).collect();
            exception = program.builtins.non_termination;
        }
        // The main thread goes last, so that the others can report before the program ends.
        victims.sort_by_key(|thread| thread.role.get() == Role::Main);
        victims.iter().for_each(|it| it.go_on(Next::Raise, Held::Pointer(program.value_at(exception)), Held::NOTHING));
        self.station.queues().runnable.extend(victims);
    }
}
