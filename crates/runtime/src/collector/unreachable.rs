//! What is left when all that the roots lead to has been found: weak pointers, stable names and threads
//! that nobody can wake. One participant sees to these alone.

use super::copy::{Copier, forwarded};
use crate::heap::large;
use crate::object::Pointer;
use crate::scheduler::Errand;
use crate::sync::lock;
use crate::thread::ThreadRef;
use crate::weak::{Weak, Weaks};
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;

impl Copier<'_> {
    /// Where an object is now, if it has been found alive.
    pub(super) fn survivor(&self, pointer: Pointer) -> Option<Pointer> {
        let (pointer, runtime) = (pointer.settled(), self.runtime);
        let alive = if self.moves(pointer) {
            return forwarded(pointer.address().read(0)).map(|moved| moved.tagged(pointer.tag()));
        } else if pointer.is_immediate() {
            true
        } else if !runtime.heap.mapping.region().contains(pointer.0) {
            large::is_marked(pointer.address(), runtime.heap.epoch.get())
        } else if self.major && runtime.program.cafs.contains(pointer.0) {
            self.collection.mentioned[runtime.program.caf_node(pointer.address())].load(Relaxed)
        } else {
            true
        };
        alive.then_some(pointer)
    }

    /// Keeps what the weak pointers with live keys lead to, which may bring more keys to life.
    fn keep_live_weaks(&mut self, weaks: &mut Weaks, doubtful: &mut BTreeMap<u64, Weak>) {
        loop {
            let before = doubtful.len();
            for (number, mut weak) in std::mem::take(doubtful) {
                let Some(key) = self.survivor(weak.key) else {
                    doubtful.insert(number, weak);
                    continue;
                };
                (weak.key, weak.value) = (key, self.evacuate(weak.value, false));
                weak.finalizer = weak.finalizer.map(|finalizer| self.evacuate(finalizer, false));
                self.drain();
                let young =
                    [weak.key, weak.value].into_iter().chain(weak.finalizer).any(|it| self.young.contains(it.0));
                if young { &mut weaks.young } else { &mut weaks.old }.insert(number, weak);
            }
            if doubtful.len() == before {
                return;
            }
        }
    }

    pub fn settle_unreachable(&mut self) {
        self.alone = true;
        let Some(remote) = &self.runtime.remote else { return self.settle_local() };
        let table = &mut lock(&remote.state).table;
        let mut doubtful = self.keep_named(table);
        self.settle_local();
        self.keep_live_proxies(table, &mut doubtful);
        self.drop_proxies(table, doubtful);
    }

    /// As in GHC, the threads are revived before any key is taken for dead.
    fn settle_local(&mut self) {
        let (runtime, weaks) = (self.runtime, &mut *lock(&self.runtime.weaks));
        weaks.due.iter_mut().for_each(|finalizer| *finalizer = self.evacuate(*finalizer, false));
        self.drain();
        let mut doubtful = std::mem::take(&mut weaks.young);
        if self.major {
            doubtful.append(&mut weaks.old);
        }
        self.keep_live_weaks(weaks, &mut doubtful);

        let blocked = self.collection.blocked.iter().copied();
        let stuck: Vec<ThreadRef> = blocked.filter(|thread| thread.unreached.load(Relaxed)).collect();
        if !stuck.is_empty() {
            stuck.iter().for_each(|&thread| self.reach(thread));
            self.drain();
            self.keep_live_weaks(weaks, &mut doubtful);
            for thread in runtime.abandon(stuck) {
                runtime.make_runnable(0, thread);
            }
        }

        let before = weaks.due.len();
        weaks.due.extend(doubtful.into_values().filter_map(|weak| Some(self.evacuate(weak.finalizer?, false))));
        self.drain();
        if weaks.due.len() > before {
            runtime.leave_errand(Errand::Finalize);
        }

        weaks.fingerprints.retain_mut(|(object, _)| self.survivor(*object).map(|moved| *object = moved).is_some());

        let old_names = if self.major { std::mem::take(&mut weaks.old_names) } else { Default::default() };
        for (object, name) in std::mem::take(&mut weaks.young_names).into_iter().chain(old_names) {
            if let Some(object) = self.survivor(object) {
                if self.young.contains(object.0) { &mut weaks.young_names } else { &mut weaks.old_names }
                    .insert(object, name);
            }
        }
    }
}
