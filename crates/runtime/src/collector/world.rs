//! Bringing the workers to a stop for a collection.
//!
//! Note [Stopping the world]
//!
//! A worker is active unless it sleeps or is in a C call that may block. A collection starts once every
//! active worker has arrived, and those are the ones that do it: nobody is woken to help. A worker that
//! becomes active meanwhile waits for the end.

use super::Collection;
use crate::Runtime;
use crate::recording::Activity;
use crate::sync::lock;
use crate::worker::Attention;
use std::sync::atomic::Ordering::{Acquire, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct World {
    state: Mutex<State>,
    stopping: AtomicBool,
    /// Goes up when a collection begins, and again when it ends.
    phase: AtomicUsize,
    /// The last major collection left more than the heap may hold, and no thread has been told yet.
    pub overflowed: Mutex<bool>,
}

#[derive(Default)]
struct State {
    active: usize,
    arrived: Vec<usize>,
    major: bool,
    since: Option<Instant>,
    collection: Option<Arc<Collection>>,
}

/// Waits for what another worker is about to do, without keeping it from a shared core.
pub fn wait_until(mut ready: impl FnMut() -> bool) {
    for attempt in 0.. {
        match attempt {
            _ if ready() => return,
            0..200 => std::hint::spin_loop(),
            200..5000 => std::thread::yield_now(),
            _ => std::thread::sleep(Duration::from_micros(50)),
        }
    }
}

impl World {
    #[inline]
    pub fn is_stopping(&self) -> bool {
        self.stopping.load(Acquire)
    }

    /// No collection begins while this is held.
    fn hold(&self) -> MutexGuard<'_, State> {
        loop {
            wait_until(|| !self.is_stopping());
            let state = lock(&self.state);
            if !self.is_stopping() {
                return state;
            }
        }
    }

    pub fn activate(&self) {
        self.hold().active += 1;
    }

    /// For a short task of a system thread that is no worker.
    pub fn between_collections(&self, task: impl FnOnce()) {
        let _state = self.hold();
        task();
    }
}

impl Runtime {
    pub(crate) fn deactivate(&self, worker: usize) {
        loop {
            let mut state = lock(&self.world.state);
            if !self.world.is_stopping() {
                state.active -= 1;
                return;
            }
            drop(state);
            self.collect(worker, false);
        }
    }

    /// Asks for a collection, or joins the one that has been asked for.
    #[allow(clippy::arc_with_non_send_sync, reason = "see Note [Who may touch what]")]
    pub(crate) fn collect(&self, worker: usize, major: bool) {
        let (world, _spell) = (&self.world, self.recorder.spell(worker, Activity::Collecting));
        let mut state = lock(&world.state);
        let (phase, since) = (world.phase.load(Acquire), *state.since.get_or_insert_with(Instant::now));
        state.major |= major;
        state.arrived.push(worker);
        if !world.stopping.swap(true, SeqCst) && state.active > 1 {
            self.interrupt_others(worker, Attention::Poll);
        }
        if state.arrived.len() == state.active {
            state.collection = Some(Arc::new(Collection::begin(self, &state.arrived, state.major, since)));
            world.phase.store(phase + 1, Release);
        } else {
            drop(state);
            wait_until(|| world.phase.load(Acquire) > phase);
            state = lock(&world.state);
        }
        let collection = state.collection.clone().expect("a collection lasts until all have taken part");
        drop(state);
        if collection.take_part(self, worker) {
            let mut state = lock(&world.state);
            state.arrived.clear();
            (state.major, state.since, state.collection) = (false, None, None);
            world.stopping.store(false, SeqCst);
            world.phase.store(phase + 2, Release);
        }
        wait_until(|| world.phase.load(Acquire) > phase + 1);
    }
}
