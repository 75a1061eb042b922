//! Time slices, and threads that wait for a time or a descriptor. The system thread that started the
//! runtime keeps them.

use super::Errand;
use crate::Runtime;
use crate::remote::Remote;
use crate::sync::lock;
use crate::system::{self, Bell};
use crate::thread::parking::Whereabouts;
use crate::thread::{Held, Next, Thread, ThreadRef};
use crate::worker::{Attention, Successor, Worker};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// These are in nanoseconds, as are times, which count from the start.
const TIME_SLICE: u64 = 5_000_000;
const NEVER: u64 = u64::MAX;

/// After a worker was relieved, the next look at C calls comes this soon. See Note [Relief].
const SHORTEST_WATCH: u64 = 100_000;

/// A program that has been idle for this many ticks is collected.
const IDLE_TICKS: usize = 60;

/// What a sleeping thread waits for: the earlier of the two.
#[derive(Clone, Copy)]
pub struct Alarm {
    pub time: u64,
    /// With the events of `poll`.
    pub descriptor: Option<(i32, i16)>,
}

impl Alarm {
    /// A negative wait has no end.
    pub(crate) fn new(runtime: &Runtime, microseconds: i64, descriptor: Option<(i32, i16)>) -> Self {
        let wait = u64::try_from(microseconds).map_or(NEVER, |wait| wait.saturating_mul(1000));
        Alarm { time: runtime.scheduler.clock.now().saturating_add(wait), descriptor }
    }

    pub fn give_to(self, thread: &Thread) {
        let descriptor = self.descriptor.map_or(0, |(number, events)| (number as u64) << 16 | events as u16 as u64);
        thread.go_on(Next::Sleep, Held::Word(self.time), Held::Word(descriptor));
    }

    pub fn of(thread: &Thread) -> Self {
        let [time, descriptor] = thread.values.each_ref().map(|value| value.get().bits());
        Alarm { time, descriptor: (descriptor != 0).then_some(((descriptor >> 16) as i32, descriptor as i16)) }
    }
}

pub struct Clock {
    pub state: Mutex<State>,
    started: Instant,
    bell: Bell,
}

#[derive(Default)]
pub struct State {
    /// By their time, and then by their number.
    sleepers: BTreeSet<(u64, u64, ThreadRef)>,
    /// Those of them that wait for a descriptor too.
    watchers: BTreeMap<ThreadRef, (i32, i16)>,
    /// When the clock will look next, unless its bell is rung.
    planned: u64,
    pub status: Option<i32>,
}

impl State {
    pub fn is_empty(&self) -> bool {
        self.sleepers.is_empty()
    }

    pub fn withdraw(&mut self, thread: ThreadRef) {
        self.sleepers.remove(&(Alarm::of(&thread).time, thread.number(), thread));
        self.watchers.remove(&thread);
        thread.parking.move_to(Whereabouts::Running);
    }
}

impl Clock {
    pub fn new() -> Result<Self, String> {
        Ok(Clock { state: Mutex::default(), started: Instant::now(), bell: Bell::new()? })
    }

    pub fn now(&self) -> u64 {
        self.started.elapsed().as_nanos() as u64
    }

    pub fn ring(&self) {
        self.bell.ring();
    }
}

impl Worker<'_> {
    /// Gives the thread 1 if its descriptor is ready and 0 if its time has come, or else blocks it.
    pub(crate) fn await_alarm(&self, thread: ThreadRef) -> Successor {
        let (alarm, clock) = (Alarm::of(&thread), &self.runtime.scheduler.clock);
        let ready =
            alarm.descriptor.is_some_and(|descriptor| !system::ready_among(&[descriptor], Duration::ZERO).is_empty());
        let interrupted = alarm.descriptor.is_none() && thread.parking.is_wanted() && thread.is_interruptible();
        if !interrupted && (ready || alarm.time <= clock.now()) {
            return self.give_word(thread, ready.into());
        }
        let mut state = lock(&clock.state);
        if !self.block_at(thread, Whereabouts::Clock) {
            drop(state);
            return self.accept_exception(thread);
        }
        state.sleepers.insert((alarm.time, thread.number(), thread));
        state.watchers.extend(alarm.descriptor.map(|descriptor| (thread, descriptor)));
        if alarm.time < state.planned || alarm.descriptor.is_some() {
            state.planned = 0;
            clock.ring();
        }
        None
    }
}

/// What the clock remembers from one look to the next.
#[derive(Default)]
struct Watch {
    next_tick: u64,
    next_look: u64,
    between_looks: u64,
    tickets: Vec<u64>,
    turns: usize,
    idle_ticks: usize,
}

impl Runtime {
    /// It comes before the workers start, so that the program cannot be seen to run while Ctrl-C goes unheard.
    pub(crate) fn hear_interrupts(&self) -> system::Interrupts {
        system::Interrupts::ring(&self.scheduler.clock.bell)
    }

    /// Returns the program's exit status.
    pub(crate) fn keep_time(self: &Arc<Self>, _interrupts: system::Interrupts) -> i32 {
        let (clock, tickets) = (&self.scheduler.clock, vec![0; self.workers.len()]);
        let mut watch = Watch { next_tick: TIME_SLICE, between_looks: TIME_SLICE, tickets, ..Watch::default() };
        let mut ready = Vec::new();
        loop {
            let now = clock.now();
            if system::Interrupts::take() {
                self.leave_errand(Errand::Interrupt);
            }
            if watch.next_tick <= now {
                watch.next_tick = now + TIME_SLICE;
                self.tick(&mut watch);
            }
            if watch.next_look <= now {
                let relieved = self.relieve_workers(&mut watch.tickets);
                watch.between_looks = if relieved { SHORTEST_WATCH } else { TIME_SLICE.min(2 * watch.between_looks) };
                watch.next_look = now + watch.between_looks;
            }
            let deadline = self.remote.as_ref().map(|remote| &remote.deadline);
            if deadline.is_some_and(|it| it.fetch_update(SeqCst, SeqCst, |due| (due <= now).then_some(NEVER)).is_ok()) {
                self.leave_errand(Errand::Cluster);
            }
            let mut state = lock(&clock.state);
            if let Some(status) = state.status {
                return status;
            }
            let due = state.sleepers.iter().take_while(|sleeper| sleeper.0 <= now).map(|sleeper| sleeper.2);
            let watchers = state.watchers.iter().filter(|(_, descriptor)| ready.binary_search(*descriptor).is_ok());
            let early = watchers.map(|watcher| *watcher.0).filter(|thread| Alarm::of(thread).time > now);
            for thread in due.chain(early).collect::<Vec<_>>() {
                state.withdraw(thread);
                self.make_runnable(thread.worker.load(Relaxed), thread);
            }
            state.planned =
                state.sleepers.first().map_or(NEVER, |first| first.0).min(watch.next_tick).min(watch.next_look);
            state.planned = state.planned.min(deadline.map_or(NEVER, |deadline| deadline.load(SeqCst)));
            let descriptors: BTreeSet<_> = state.watchers.values().copied().chain([clock.bell.descriptor()]).collect();
            let wait = Duration::from_nanos(state.planned.saturating_sub(clock.now()));
            drop(state);
            ready = system::ready_among(&Vec::from_iter(descriptors), wait);
            if ready.contains(&clock.bell.descriptor()) {
                clock.bell.silence();
            }
        }
    }

    /// Sees to it that the cluster gets a turn after this long.
    pub(crate) fn plan_turn(&self, remote: &Remote, wait: Option<Duration>) {
        let clock = &self.scheduler.clock;
        let due = wait.map_or(NEVER, |wait| clock.now() + wait.as_nanos() as u64);
        if remote.deadline.swap(due, SeqCst) > due {
            let mut state = lock(&clock.state);
            if due < state.planned {
                state.planned = 0;
                clock.ring();
            }
        }
    }

    fn tick(&self, watch: &mut Watch) {
        self.recorder.tick();
        // See Note [Latent sparks].
        let hungry = self.program.has_latent_sparks && self.scheduler.sleepers.asleep() > 0;
        for station in &self.workers {
            if station.shared.has_threads() {
                station.interrupt(Attention::Preempt);
            } else if hungry || station.attention.load(Acquire) != 0 {
                station.interrupt(Attention::Poll);
            }
        }
        // A thrower may have interrupted the worker that its target had just left.
        lock(&self.throwers).targets().for_each(|it| self.workers[it.worker.load(Relaxed)].interrupt(Attention::Poll));

        let releases = self.remote.as_ref().map_or(0, |remote| remote.releases.load(Relaxed));
        let turns = releases + self.workers.iter().map(|station| station.shared.turns()).sum::<usize>();
        let idle =
            std::mem::replace(&mut watch.turns, turns) == turns && self.scheduler.sleepers.idle() == self.workers.len();
        watch.idle_ticks = if idle { watch.idle_ticks + 1 } else { 0 };
        if watch.idle_ticks == IDLE_TICKS {
            // What keeps a blocked `main` from being found stuck may be garbage on another node.
            self.remote.iter().filter(|remote| remote.node == 0).for_each(|it| it.wants_mark.store(true, Relaxed));
            self.leave_errand(Errand::Collect);
        }
    }

    /// See Note [Relief]. Gives whether any worker was relieved.
    fn relieve_workers(self: &Arc<Self>, tickets: &mut [u64]) -> bool {
        let mut relieved = false;
        for (index, (station, last)) in self.workers.iter().zip(tickets).enumerate() {
            let ticket = station.call.load(Acquire);
            if std::mem::replace(last, ticket) == ticket
                && ticket != 0
                && station.call.compare_exchange(ticket, 0, AcqRel, Acquire).is_ok()
            {
                relieved = true;
                if let Err(message) = self.start_worker(index) {
                    eprintln!("idler: {message}");
                    self.exit(1);
                }
            }
        }
        relieved
    }
}
