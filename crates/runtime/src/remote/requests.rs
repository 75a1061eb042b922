//! What threads do that concerns other nodes.
//!
//! Note [Guests]
//!
//! A thread that does pure work for another node may be repeated, so it must have no effect. When it
//! comes to one, or needs a value that cannot be had, it freezes its thunks and ends. The lender is then
//! told to evaluate its backups.

use super::pack::Extent;
use super::table::{Need, Role};
use super::{Event, Name, Node, Parcel, Visit};
use crate::object::{Address, Pointer};
use crate::scheduler::Errand;
use crate::sync::lock;
use crate::thread::{self, Origin, ThreadRef};
use crate::thunk::Progress;
use crate::worker::{Successor, Worker};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const MARK_NAP: Duration = Duration::from_micros(200);

impl Visit<'_> {
    /// It can fail only in a race for a thunk, which the next attempt finds begun.
    fn pack_for_call(&mut self, root: Pointer, to: Node) -> Parcel {
        loop {
            if let Ok(parcel) = self.pack(&[root], to, Extent::Call) {
                return parcel;
            }
        }
    }
}

impl Worker<'_> {
    /// The origin of a thread for one of this node's sparks, which a guest may have made.
    pub(crate) fn spark_origin(&self) -> Origin {
        let has_guests = self.runtime.remote.as_ref().is_some_and(|it| it.node != 0 || it.tasks.load(Relaxed) > 0);
        if has_guests { Origin::Guest } else { Origin::Own }
    }

    /// Has a proxy fetched for a thread that is about to wait for it.
    pub(crate) fn fetch(&self, proxy: Address) {
        self.visit(None, |visit| {
            if let Progress::Remote(name) = proxy.progress() {
                visit.table.want(name, Need::Awaited);
            }
        });
    }

    /// For a thread that needs what cannot be had. See Note [Guests].
    pub(crate) fn miss(&self, thread: ThreadRef) -> Successor {
        match thread.role.get() {
            thread::Role::Spark => self.hand_back(thread),
            _ => self.throw(thread, self.runtime.program.builtins.node_lost),
        }
    }

    /// For a thread that has ended.
    pub(crate) fn see_off(&self, name: Name, origin: Origin) {
        self.visit(None, |visit| visit.table.guests.remove(&name));
        if let (Origin::Task(_), Some(remote)) = (origin, &self.runtime.remote) {
            remote.tasks.fetch_sub(1, Relaxed);
        }
    }

    /// The action's outcome is to be put in the `MVar`. Gives the call's name.
    pub(crate) fn start_call(&self, thread: ThreadRef, on: Node, action: Pointer, outcome: Pointer) -> Successor {
        let name = self.visit(None, |visit| {
            let (name, action) = (visit.table.new_name(), visit.pack_for_call(action, on));
            visit.table.insert(name, outcome, Role::Call);
            visit.table.events.push_back(Event::Call { name, on, action });
            name.0
        });
        self.give_word(thread, name.unwrap_or(0))
    }

    pub(crate) fn cancel_call(&self, name: Name, on: Node, exception: Pointer) {
        self.visit(None, |visit| {
            if visit.table.entries.contains_key(&name) {
                let exception = visit.pack_for_call(exception, on);
                visit.table.events.push_back(Event::Cancel { name, exception });
            }
        });
    }

    pub(crate) fn answer_call(&self, thread: ThreadRef, outcome: Pointer) {
        if let Origin::Call(name) = thread.origin.get() {
            self.visit(None, |visit| {
                let outcome = visit.pack_for_call(outcome, name.node());
                visit.table.events.push_back(Event::Return { name, outcome });
            });
        }
    }

    /// What overfills the heap may be garbage that other nodes point to. Gives whether a global mark has
    /// been held, after which a major collection will tell.
    pub(crate) fn await_global_mark(&self, thread: ThreadRef) -> bool {
        let Some(remote) = self.runtime.remote.as_ref().filter(|it| it.entangled.load(Relaxed)) else { return false };
        let goal = self.visit(None, |visit| {
            visit.table.ask_for_mark();
            visit.table.marks.begun + 1
        });
        while Some(lock(&remote.state).table.marks.ended) < goal && !self.runtime.has_exited() {
            self.station.note_dirty(thread);
            if self.runtime.take_errand(Errand::Collect) {
                self.runtime.collect(self.index, true);
            }
            self.while_inactive(|| std::thread::sleep(MARK_NAP));
            self.visit(None, |_| ());
        }
        true
    }
}
