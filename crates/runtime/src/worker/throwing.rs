//! Asynchronous exceptions. See Note [Throwing].

use super::mvar::Locked;
use super::{Attention, Successor, Worker};
use crate::object::Pointer;
use crate::sync::lock;
use crate::thread::parking::Whereabouts;
use crate::thread::{Held, ThreadRef};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;

/// The threads that wait to throw, in order, for each target that is wanted. Its lock comes before all others.
#[derive(Default)]
pub struct Throwers(FxHashMap<ThreadRef, VecDeque<ThreadRef>>);

impl Throwers {
    /// Keeps the mark of a thread true to its queue.
    fn settle(&mut self, target: ThreadRef) {
        if self.0.get(&target).is_none_or(VecDeque::is_empty) {
            self.0.remove(&target);
            target.parking.set_wanted(false);
        }
    }

    pub fn remove(&mut self, thrower: ThreadRef) {
        thrower.parking.move_to(Whereabouts::Running);
        let found = self.0.iter_mut().find_map(|(target, queue)| {
            queue.remove(queue.iter().position(|&other| other == thrower)?).map(|_| *target)
        });
        found.into_iter().for_each(|target| self.settle(target));
    }

    pub fn targets(&self) -> impl Iterator<Item = ThreadRef> {
        self.0.keys().copied()
    }
}

impl Worker<'_> {
    /// Whether the thread may block there. If not, an exception waits for it.
    #[inline]
    pub(crate) fn block_at(&self, thread: ThreadRef, place: Whereabouts) -> bool {
        if self.runtime.workers.len() == 1 && !thread.parking.is_wanted() {
            // No thrower runs meanwhile, so the fence can be spared.
            thread.parking.move_to(place);
            return true;
        }
        thread.parking.block_at(place, thread.is_interruptible())
    }

    /// Raises in the running thread the first exception that waits for it, if one still does.
    pub(crate) fn accept_exception(&self, thread: ThreadRef) -> Successor {
        self.accept(&mut lock(&self.runtime.throwers), thread);
        Some(thread)
    }

    fn accept(&self, throwers: &mut Throwers, thread: ThreadRef) -> bool {
        let Some(thrower) = throwers.0.get_mut(&thread).and_then(VecDeque::pop_front) else { return false };
        throwers.settle(thread);
        self.interrupt(thread, thrower.pointer(1));
        self.release(thrower, Held::NOTHING);
        true
    }

    /// For a thread that has finished, and has lost its number.
    pub(super) fn release_throwers(&self, thread: ThreadRef) {
        let mut throwers = lock(&self.runtime.throwers);
        throwers.0.remove(&thread).into_iter().flatten().for_each(|thrower| self.release(thrower, Held::NOTHING));
        throwers.settle(thread);
    }

    pub(super) fn throw_to(&self, thread: ThreadRef) -> Successor {
        let (id, exception) = (thread.pointer(0), thread.pointer(1));
        let Some(target) = ThreadRef::named_by(id) else { return self.give_word(thread, 0) };
        if target == thread {
            // A thunk that is frozen here has made its throw.
            self.give_word(thread, 0);
            self.interrupt(thread, exception);
            return Some(thread);
        }
        let mut throwers = lock(&self.runtime.throwers);
        if thread.is_interruptible() && self.accept(&mut throwers, thread) {
            return Some(thread);
        }
        target.parking.set_wanted(true);
        if ThreadRef::named_by(id).is_none() || self.seize(&mut throwers, target, id, exception) {
            throwers.settle(target);
            return self.give_word(thread, 0);
        }
        thread.parking.move_to(Whereabouts::Throwing);
        throwers.0.entry(target).or_default().push_back(thread);
        self.runtime.workers[target.worker.load(Relaxed)].interrupt(Attention::Poll);
        None
    }

    /// Raises the exception in a target that is not running, if its mask allows that.
    fn seize(&self, throwers: &mut Throwers, target: ThreadRef, id: Pointer, exception: Pointer) -> bool {
        loop {
            let place = target.parking.whereabouts();
            // The thread may have finished and been used again, and then it is not this one's to touch.
            let is_there = || target.parking.whereabouts() == place && ThreadRef::named_by(id).is_some();
            match place {
                _ if ThreadRef::named_by(id).is_none() => return true,
                Whereabouts::Running => return false,
                Whereabouts::Queue(worker) => {
                    let _queues = self.runtime.workers[worker].queues();
                    if !is_there() {
                        continue;
                    }
                    let exposed = target.is_exposed() && !target.stuck.get();
                    if exposed {
                        self.interrupt(target, exception);
                    }
                    return exposed;
                }
                Whereabouts::MVar(mvar) => {
                    let mvar = Locked::new(Pointer(mvar));
                    match is_there() {
                        true if target.is_interruptible() => self.withdraw(&mvar, target),
                        true => return false,
                        false => continue,
                    }
                }
                Whereabouts::Clock => {
                    let mut clock = lock(&self.runtime.scheduler.clock.state);
                    match is_there() {
                        true if target.is_interruptible() => clock.withdraw(target),
                        true => return false,
                        false => continue,
                    }
                }
                Whereabouts::Throwing if target.is_interruptible() => throwers.remove(target),
                Whereabouts::Throwing => return false,
            }
            self.interrupt(target, exception);
            self.runtime.make_runnable(self.index, target);
            return true;
        }
    }
}
