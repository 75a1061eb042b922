//! The runtime as a node of a cluster: parcels, proxies and the work of other nodes.

mod constants;
mod interface;
mod pack;
mod reducer;
mod reference;
mod requests;
pub(crate) mod table;
mod unpack;

pub use interface::*;

use crate::heap::large::LARGE_WORDS;
use crate::heap::policy::LARGEST_NURSERY;
use crate::loader::Program;
use crate::object::{Address, Pointer, layout_index};
use crate::scheduler::Errand;
use crate::sync::lock;
use crate::thread::ThreadRef;
use crate::thunk::Progress;
use crate::worker::Worker;
use crate::{NodeStats, Runtime};
use constants::Constants;
use idler_abi::object::{Layout, THUNK_RESULT, WORD};
use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex};
use table::{Role, Table};

/// A parcel may fill a nursery this far. More room than that follows it.
const FULLEST_NURSERY: usize = LARGEST_NURSERY + (512 << 10);

pub(crate) struct Remote {
    pub node: Node,
    pub nodes: usize,
    /// Only an active worker or the collector holds this, and a worker never collects meanwhile.
    pub state: Mutex<State>,
    /// When the cluster needs its next turn, by the clock.
    pub deadline: AtomicU64,
    /// Another node would take a spark, so workers offer theirs.
    pub wants_sparks: AtomicBool,
    /// The next major collection is to ask for a global mark, however little is live.
    pub wants_mark: AtomicBool,
    /// Threads that are running tasks of other nodes.
    pub tasks: AtomicUsize,
    /// As `Table::is_entangled` last said.
    pub entangled: AtomicBool,
    /// Goes up when an object is released, after which a collection may find more.
    pub releases: AtomicUsize,
}

pub(crate) struct State {
    pub table: Table,
    constants: Constants,
    cluster: Box<dyn Cluster>,
}

impl Remote {
    pub fn new(Membership { node, nodes, cluster }: Membership, image: &idler_abi::Image, program: &Program) -> Self {
        let mut table = Table::new(node, program.caf_headers.len() as u64);
        let constants = Constants::new(image, program, &mut table);
        Remote {
            node,
            nodes,
            state: Mutex::new(State { table, constants, cluster }),
            deadline: AtomicU64::new(0),
            wants_sparks: AtomicBool::new(false),
            wants_mark: AtomicBool::new(false),
            tasks: AtomicUsize::new(0),
            entangled: AtomicBool::new(false),
            releases: AtomicUsize::new(0),
        }
    }
}

struct Handle(Arc<Runtime>);

impl Running for Handle {
    fn ring(&self) {
        self.0.leave_errand(Errand::Cluster);
    }

    fn exit(&self, status: i32) {
        self.0.exit(status);
    }

    fn record(&self, happening: crate::recording::Happening) {
        self.0.recorder.note(None, happening);
    }

    fn stats(&self) -> NodeStats {
        let main = u64::from(self.0.node() == 0);
        NodeStats { tasks_run: main + self.0.counters.tasks_created.get(), ..NodeStats::default() }
    }
}

impl Runtime {
    pub(crate) fn join_cluster(self: &Arc<Self>) {
        if let Some(remote) = &self.remote {
            lock(&remote.state).cluster.attach(Box::new(Handle(Arc::clone(self))));
        }
    }

    pub(crate) fn node(&self) -> Node {
        self.remote.as_ref().map_or(0, |remote| remote.node)
    }

    /// No other worker or node could take a spark.
    #[inline]
    pub(crate) fn is_alone(&self) -> bool {
        self.workers.len() == 1 && self.remote.is_none()
    }

    /// Whether another node may yet wake a thread of this one.
    pub(crate) fn expects_news(&self) -> bool {
        self.remote.as_ref().is_some_and(|remote| remote.node != 0 || remote.entangled.load(SeqCst))
    }
}

/// A worker while it holds the table.
pub(crate) struct Visit<'a> {
    worker: &'a Worker<'a>,
    table: &'a mut Table,
    constants: &'a mut Constants,
    /// The thread that the worker has in hand, until its latent sparks have been offered.
    thread: Option<ThreadRef>,
    /// The spark that `next_task` spoke of.
    chosen: Option<Pointer>,
    /// How many awaited proxies have been settled.
    woken: usize,
}

impl Worker<'_> {
    /// Does something with the table, and then gives the cluster a turn. `None` outside a cluster.
    pub(crate) fn visit<T>(&self, thread: Option<ThreadRef>, task: impl FnOnce(&mut Visit) -> T) -> Option<T> {
        let (runtime, remote) = (self.runtime, self.runtime.remote.as_ref()?);
        let State { table, constants, cluster } = &mut *lock(&remote.state);
        let mut visit = Visit { worker: self, table, constants, thread, chosen: None, woken: 0 };
        let result = task(&mut visit);
        match cluster.turn(&mut visit) {
            Ok(wait) => runtime.plan_turn(remote, wait),
            Err(message) => {
                eprintln!("idler: node {}: {message}", remote.node);
                runtime.exit(1);
            }
        }
        visit.finish();
        remote.entangled.store(table.is_entangled(), SeqCst);
        Some(result)
    }

    /// Gives the cluster a turn. Its parcels need room, so this may collect first.
    pub(crate) fn attend_cluster(&self, thread: Option<ThreadRef>) {
        let large_bytes = self.station.local.borrow().large_bytes;
        if !self.has_room(0) || large_bytes > self.runtime.heap.policy.large_allowance() {
            thread.inspect(|&thread| self.station.note_dirty(thread));
            self.runtime.collect(self.index, false);
            thread.inspect(|&thread| self.station.note_dirty(thread));
        }
        self.visit(thread, |_| ());
    }
}

impl Visit<'_> {
    fn layout(&self, object: Address) -> Layout {
        self.worker.runtime.program.layouts[layout_index(object.read(0))]
    }

    /// Never collects. The object must be whole by the end of the visit.
    fn allocate(&self, words: usize) -> Address {
        let (worker, heap) = (self.worker, &self.worker.runtime.heap);
        if words > LARGE_WORDS {
            worker
                .allocate_large(words)
                .unwrap_or_else(|| std::alloc::handle_alloc_error(std::alloc::Layout::new::<u64>()))
        } else if worker.station.nursery_used() + words * WORD <= FULLEST_NURSERY {
            worker.allocate_small(words)
        } else {
            let object = heap.old[heap.current_old.get()].take(words);
            worker.station.remember(object);
            object
        }
    }

    /// Settles a proxy.
    fn update(&self, proxy: Address, progress: Progress) {
        // A worker that raced for a lent thunk may have finished it.
        if matches!(proxy.progress(), Progress::Remote(_)) {
            proxy.word(THUNK_RESULT).store(progress.encode(), Release);
            self.worker.note_update(proxy);
        }
    }

    /// Stops the use of twins whose arrays may have been written since they were sent.
    fn retire_changed_twins(&mut self) {
        let changed = |station: &crate::worker::Station| station.context().rethawed.swap(0, Relaxed) != 0;
        if self.worker.runtime.workers.iter().filter(|station| changed(station)).count() > 0 {
            let twins =
                self.table.entries.iter().filter(|(_, it)| matches!(it.role, Role::Twin { has_arrays: true, .. }));
            for name in twins.map(|(&name, _)| name).collect::<Vec<_>>() {
                if self.table.hide(name) {
                    self.table.events.push_back(Event::Stale(name));
                }
            }
        }
    }
}
