//! A worker's search for something to run: stealing, leapfrogging and sleeping.

use super::Errand;
use super::sparks::is_untouched;
use crate::Runtime;
use crate::loader::Program;
use crate::object::Pointer;
use crate::recording::{Activity, Happening};
use crate::sync::lock;
use crate::thread::parking::Whereabouts;
use crate::thread::{Held, Next, Role, ThreadRef};
use crate::thunk::Progress;
use crate::worker::{Attention, Station, Worker};
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::time::{Duration, Instant};

/// How long an idle worker keeps looking before it sleeps.
const SEARCH_TIME: Duration = Duration::from_micros(100);

/// A sleeper with threads that await thunks wakes to look at them, at least this often.
const LONGEST_NAP: Duration = Duration::from_millis(1);

/// A worker asks no more often than this, so that tiny sparks cannot slow down the one that makes them.
const TIME_BETWEEN_REQUESTS: Duration = Duration::from_micros(10);

/// Threads are stolen only from a worker that has not switched for this long, or has many. So threads that
/// hand work to each other stay on one worker, where that is cheap.
const PATIENCE: Duration = Duration::from_micros(3);
const MANY_THREADS: usize = 256;

/// While another worker switches that fast, an idle one looks this seldom and needs no waking.
const DOZE: Duration = Duration::from_micros(50);

/// A worker with this many threads that await thunks starts no more sparks: they would likely wait too.
const MOST_AWAITING: usize = 64;

const LARGEST_OFFER: usize = 256;
const LARGEST_THEFT: usize = 128;

/// Whether there is no more need to wait for a thunk. A collection may have put its result in its place.
pub fn has_come(program: &Program, awaited: Pointer) -> bool {
    awaited.tag() != 0
        || matches!(awaited.address().progress(), Progress::Result(_) | Progress::Frozen(_) | Progress::Lost)
        || !program.is_blackhole(awaited.address().read(0))
}

/// A thrower may have given it an exception meanwhile.
fn can_go_on(program: &Program, thread: &ThreadRef) -> bool {
    thread.next.get() != Next::Await
        || thread.parking.is_wanted() && thread.is_exposed()
        || has_come(program, thread.pointer(0))
        // A collection may have put another proxy in the place of the one that was fetched.
        || matches!(thread.pointer(0).address().progress(), Progress::Remote(name) if name.0 != thread.values[1].get().bits())
}

fn leave_queue(thread: &ThreadRef) {
    thread.parking.move_to(Whereabouts::Running);
}

fn take_awaiting(program: &Program, station: &Station) -> Option<ThreadRef> {
    if station.shared.awaiting() == 0 {
        return None;
    }
    let mut queues = station.queues();
    let ready = queues.awaiting.iter().position(|thread| can_go_on(program, thread))?;
    Some(queues.awaiting.remove(ready)).inspect(leave_queue)
}

impl Runtime {
    /// Looks under the locks. See Note [Waking].
    fn has_work(&self, sparks_too: bool) -> bool {
        self.workers
            .iter()
            .map(Station::queues)
            .any(|it| !it.runnable.is_empty() || sparks_too && !it.offered.is_empty())
    }
}

impl Worker<'_> {
    /// `None` once the program has ended.
    #[inline]
    pub(crate) fn next_thread(&mut self) -> Option<ThreadRef> {
        if let Some(thread) = self.take_own_thread().or_else(|| self.find_thread()) {
            return Some(thread);
        }
        let runtime = self.runtime;
        let _spell = runtime.recorder.spell(self.index, Activity::Idle);
        runtime.scheduler.sleepers.begin_search();
        let found = self.search();
        runtime.scheduler.sleepers.end_search(|| runtime.has_work(true));
        found
    }

    fn search(&mut self) -> Option<ThreadRef> {
        let started = Instant::now();
        let mut sleep_at = started + SEARCH_TIME;
        self.must_ask = true;
        let mut is_new = self.runtime.remote.is_some();
        while !self.runtime.has_exited() {
            let idle_collection = self.runtime.take_errand(Errand::Collect);
            if idle_collection || self.runtime.world.is_stopping() {
                self.runtime.collect(self.index, idle_collection);
                self.must_ask = true;
            }
            if self.runtime.take_errand(Errand::Cluster) | std::mem::take(&mut is_new) {
                self.attend_cluster(None);
            }
            self.run_errands();
            if let Some(thread) = self.take_own_thread().or_else(|| self.find_thread()) {
                return Some(thread);
            }
            let now = Instant::now();
            if self.must_ask && now >= self.last_request + TIME_BETWEEN_REQUESTS {
                (self.must_ask, self.last_request) = (false, now);
                self.runtime.interrupt_others(self.index, Attention::Poll);
            } else if !self.must_ask && now >= sleep_at {
                if std::mem::take(&mut self.saw_bustle) {
                    self.while_inactive(|| std::thread::sleep(DOZE));
                    sleep_at = Instant::now() + 2 * PATIENCE;
                } else if self.sleep(((now - started) / 4).min(LONGEST_NAP)) {
                    sleep_at = Instant::now() + SEARCH_TIME;
                }
            } else {
                std::thread::yield_now();
            }
        }
        None
    }

    /// A thread whose awaited value has come goes before those that have merely used their time.
    #[inline]
    fn take_own_thread(&self) -> Option<ThreadRef> {
        take_awaiting(&self.runtime.program, self.station).or_else(|| {
            let mut queues = (self.station.shared.runnable() > 0).then(|| self.station.queues())?;
            queues.turns += 1;
            queues.runnable.pop_front().inspect(leave_queue)
        })
    }

    fn steal_thread(&mut self, victim: usize) -> Option<ThreadRef> {
        let station = &self.runtime.workers[victim];
        if let Some(thread) = take_awaiting(&self.runtime.program, station) {
            return Some(thread);
        }
        let (runnable, turns, sighting) =
            (station.shared.runnable(), station.shared.turns(), &mut self.sightings[victim]);
        if turns != sighting.0 {
            *sighting = (turns, Instant::now());
            self.saw_bustle = true;
        }
        if runnable == 0 || runnable < MANY_THREADS && sighting.1.elapsed() < PATIENCE {
            return None;
        }
        let mut stolen = station.shared.steal(LARGEST_THEFT, leave_queue).into_iter();
        let first = stolen.next();
        stolen.for_each(|thread| self.runtime.make_runnable(self.index, thread));
        self.station.queues().turns += 1;
        first.inspect(|_| self.runtime.recorder.note(Some(self.index), Happening::StoleThread))
    }

    fn find_thread(&mut self) -> Option<ThreadRef> {
        let (count, own) = (self.runtime.workers.len(), self.index);
        let others = || (1..count).map(move |step| (own + step) % count);
        if let Some(thread) = others().find_map(|victim| self.steal_thread(victim)) {
            return Some(thread);
        }
        if self.station.shared.awaiting() >= MOST_AWAITING {
            return None;
        }
        // Leapfrogging: the sparks of the worker that has what we wait for are likely parts of it.
        let holder = self.holder.take().and_then(|holder| Some((self.take_offered(holder)?, holder)));
        let (spark, from) = holder
            .or_else(|| Some((self.take_offered(own).or_else(|| self.take_own_spark())?, own)))
            .or_else(|| others().find_map(|worker| Some((self.take_offered(worker)?, worker))))?;
        let thread = self.station.new_thread(self.runtime, Role::Spark)?;
        thread.origin.set(self.spark_origin());
        thread.go_on(Next::Spark { stolen: from != own }, Held::Pointer(spark), Held::NOTHING);
        Some(thread)
    }

    pub(crate) fn take_own_spark(&self) -> Option<Pointer> {
        self.station.local.borrow_mut().sparks.take_oldest(self.context, &self.runtime.program)
    }

    fn take_offered(&mut self, worker: usize) -> Option<Pointer> {
        let shared = &self.runtime.workers[worker].shared;
        if shared.offered() == 0 {
            return None;
        }
        // If all of them have fizzled, the owner still believes that it has answered.
        self.must_ask = true;
        shared.take_offered(|&spark| is_untouched(&self.runtime.program, spark))
    }

    pub(crate) fn sparks_are_wanted(&self) -> bool {
        let abroad = self.runtime.remote.as_ref().is_some_and(|remote| remote.wants_sparks.load(Relaxed));
        self.runtime.scheduler.sleepers.idle() + usize::from(abroad) > self.station.shared.offered()
    }

    /// See Note [Sparks].
    pub(crate) fn offer_sparks(&self, most: usize) {
        let count = self.station.local.borrow().sparks.len(self.context).div_ceil(2).min(most.max(LARGEST_OFFER));
        if count > 0 {
            self.runtime.recorder.meter.sparks_examined.fetch_add(count as u64, Relaxed);
            let mut queues = self.station.queues();
            queues.offered.extend(std::iter::from_fn(|| self.take_own_spark()).take(count.max(most)));
            let needed = self.runtime.scheduler.sleepers.needed_for(queues.offered.len());
            drop(queues);
            self.runtime.scheduler.sleepers.rouse(needed);
        }
    }

    /// Puts the thread aside until its owner, or another node, has evaluated the thunk that is its first value.
    pub(crate) fn wait_for(&mut self, thread: ThreadRef, owner: Option<ThreadRef>) {
        self.offer_latent_sparks(thread, 1);
        self.holder = owner.map(|owner| owner.worker.load(Relaxed)).filter(|&holder| holder != self.index);
        let mut queues = self.station.queues();
        thread.parking.move_to(Whereabouts::Queue(self.index));
        queues.awaiting.push(thread);
        // If the owner was pre-empted here, it goes next.
        if let Some(owner) = owner
            && let Some(place) = queues.runnable.iter().take(MOST_AWAITING).position(|other| *other == owner)
        {
            queues.runnable.remove(place);
            queues.runnable.push_front(owner);
        }
    }

    /// Gives the thread to go on with when this one has used its time or yields.
    pub(crate) fn rotate(&self, thread: ThreadRef) -> ThreadRef {
        self.take_own_thread().inspect(|_| self.runtime.make_runnable(self.index, thread)).unwrap_or(thread)
    }

    pub(crate) fn while_inactive<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.runtime.deactivate(self.index);
        let result = wait();
        self.runtime.world.activate();
        result
    }

    /// Gives whether there is likely to be work now.
    fn sleep(&mut self, nap: Duration) -> bool {
        let (runtime, awaiting) = (self.runtime, self.station.shared.awaiting());
        // See Note [Latent sparks]. The more workers ask, the less often each needs to.
        let idle = runtime.scheduler.sleepers.idle();
        let expects_sparks = runtime.program.has_latent_sparks && idle < runtime.workers.len();
        let nap = if awaiting > 0 { Some(nap) } else { expects_sparks.then(|| nap * idle as u32) };
        let woken = self.while_inactive(|| {
            // The clock wakes threads under its own lock, so it goes first.
            let clock = lock(&runtime.scheduler.clock.state);
            runtime.scheduler.sleepers.sleep(nap, |asleep| {
                // A call that ends queues its thread before it stops counting.
                let hopeless = asleep == runtime.workers.len()
                    && clock.is_empty()
                    && runtime.scheduler.calls.load(SeqCst) == 0
                    && !runtime.expects_news();
                drop(clock);
                if runtime.has_exited() || runtime.has_errands() || runtime.has_work(awaiting < MOST_AWAITING) {
                    return true;
                }
                // With every worker asleep nothing collects, so the heap can be looked at.
                let goes_on =
                    |station: &Station| station.queues().awaiting.iter().any(|it| can_go_on(&runtime.program, it));
                if hopeless && runtime.workers.iter().any(goes_on) {
                    return true;
                }
                let stuck = if hopeless { runtime.break_deadlock() } else { Vec::new() };
                let mut queues = self.station.queues();
                stuck.iter().for_each(|thread| thread.parking.move_to(Whereabouts::Queue(self.index)));
                queues.runnable.extend(&stuck);
                !stuck.is_empty()
            })
        });
        self.must_ask |= woken || expects_sparks;
        woken
    }
}
