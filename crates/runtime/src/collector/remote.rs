//! The objects that have names. One participant sees to these alone. See Note [Names].

use super::copy::Copier;
use crate::object::{Address, Pointer};
use crate::remote::table::{Role, Table};
use crate::remote::{Event, Graph, Name};
use crate::scheduler::Errand;
use crate::sync::lock;
use crate::thread::continuation;
use crate::thunk::Progress;
use idler_abi::FrameKind;
use idler_abi::object::{ARRAY_ELEMENTS, CACHE_UNUSED, Kind, THUNK_FIELDS, THUNK_RESULT, VALUE_FIELDS};
use rustc_hash::FxHashMap;

impl Copier<'_> {
    /// Keeps what other nodes need, and the backups of live loans. Gives the proxies that are still in doubt.
    pub(super) fn keep_named(&mut self, table: &mut Table) -> Vec<Name> {
        let mut names = std::mem::take(&mut table.young);
        if self.major {
            names = table.entries.keys().copied().collect();
        }
        names.sort_unstable();
        names.dedup();
        names.retain(|name| table.entries.contains_key(name));
        let snapshot = table.marks.snapshot.take_if(|_| self.major);
        if let Some(round) = snapshot {
            let graph = self.take_snapshot(table);
            table.events.push_back(Event::Snapshot { round, graph });
        }
        let (mut proxies, held): (Vec<_>, Vec<_>) = names.into_iter().partition(|name| table.entries[name].is_proxy());
        for name in held {
            let object = self.evacuate(table.entries[&name].object, false);
            self.move_entry(table, name, object);
        }
        self.drain();
        if snapshot.is_some() {
            self.end_needless_loans(table, &mut proxies);
        }
        self.keep_live_proxies(table, &mut proxies);
        proxies
    }

    fn move_entry(&self, table: &mut Table, name: Name, object: Pointer) {
        table.relocate(name, object);
        let backup = if let Role::Lent { backup, .. } = table.entries[&name].role { backup } else { object };
        table.young.extend((self.young.contains(object.0) || self.young.contains(backup.0)).then_some(name));
    }

    /// A worker that raced for a lent thunk may have given it a result, and then it is no proxy.
    fn surviving_proxy(&self, proxy: Pointer) -> Option<Pointer> {
        (proxy.settled() == proxy).then(|| self.survivor(proxy)).flatten()
    }

    /// A backup may lead to more proxies, mostly to those that were lent after it.
    pub(super) fn keep_live_proxies(&mut self, table: &mut Table, doubtful: &mut Vec<Name>) {
        loop {
            let before = doubtful.len();
            doubtful.retain(|&name| {
                let Some(entry) = table.entries.get_mut(&name) else { return false };
                let Some(proxy) = self.surviving_proxy(entry.object) else { return true };
                if let Role::Lent { backup, .. } = &mut entry.role {
                    *backup = self.evacuate(*backup, false);
                    self.drain();
                }
                self.move_entry(table, name, proxy);
                false
            });
            if doubtful.len() == before {
                return;
            }
            doubtful.reverse();
        }
    }

    /// A thunk that only backups lead to is not worth its borrower's memory: it may be the head of a stream.
    fn end_needless_loans(&self, table: &mut Table, doubtful: &mut Vec<Name>) {
        doubtful.retain(|&name| {
            let entry = table.entries[&name];
            let Role::Lent { backup, .. } = entry.role else { return true };
            let needless = entry.object.settled() == entry.object && self.survivor(entry.object).is_none();
            if needless {
                entry.object.address().write(THUNK_RESULT, backup.0);
                table.remove(name);
            }
            !needless
        });
    }

    pub(super) fn drop_proxies(&self, table: &mut Table, dead: Vec<Name>) {
        dead.into_iter().for_each(|name| _ = table.remove(name));
        if !table.events.is_empty() {
            self.runtime.leave_errand(Errand::Cluster);
        }
    }

    /// Threads, CAFs and weak pointers count as the node's own roots, since the graph has no edges to them.
    fn take_snapshot(&mut self, table: &Table) -> Graph {
        let runtime = self.runtime;
        self.collection.blocked.iter().for_each(|&thread| self.reach(thread));
        let cafs = (0..runtime.program.caf_headers.len()).map(|index| runtime.program.caf(index));
        cafs.filter(|caf| caf.progress() != Progress::Open).for_each(|caf| _ = self.evacuate(caf.tagged(0), false));
        lock(&runtime.weaks).contents().for_each(|pointer| _ = self.evacuate(pointer, false));
        self.drain();

        let mut survey =
            Survey { copier: self, graph: Graph::default(), vertices: FxHashMap::default(), pending: Vec::new() };
        survey.graph.edges.push(Vec::new());
        for (&name, entry) in &table.entries {
            let vertex = survey.vertex(entry.object);
            if entry.is_proxy() {
                survey.graph.proxies.push((vertex, name));
            } else {
                survey.graph.held.push((name, vertex));
            }
            if let Role::Lent { backup, .. } = entry.role {
                survey.connect(vertex, backup);
            }
        }
        while let Some((vertex, object)) = survey.pending.pop() {
            self.pointers_of(object).into_iter().for_each(|pointer| survey.connect(vertex, pointer));
        }
        survey.graph
    }

    fn pointers_of(&self, object: Address) -> Vec<Pointer> {
        let (layout, program) = (self.layout(object.read(0)), &self.runtime.program);
        let slots = |first: usize, count: usize| (first..first + count).map(|index| object.pointer(index)).collect();
        match layout.kind {
            Kind::Array => slots(ARRAY_ELEMENTS, object.length()),
            Kind::Thunk | Kind::Selector => slots(THUNK_FIELDS, layout.pointers.into()),
            Kind::Blackhole => match object.progress() {
                Progress::Frozen(frames) => vec![frames.tagged(1)],
                _ => Vec::new(),
            },
            Kind::Continuation => {
                let mut pointers: Vec<_> = continuation::pointers(object).map(|slot| slot.pointer(0)).collect();
                for frame in continuation::frames(program, object) {
                    pointers.extend((frame.site.kind != FrameKind::Plain).then(|| frame.pinned().pointer(0)));
                    pointers.extend(program.roots(frame.site).iter().map(|&root| frame.slots().pointer(root as usize)));
                }
                pointers
            }
            _ => slots(VALUE_FIELDS, layout.pointers.into()),
        }
    }
}

/// A walk of what the node's own roots do not reach.
struct Survey<'a> {
    copier: &'a Copier<'a>,
    graph: Graph,
    vertices: FxHashMap<Pointer, u32>,
    pending: Vec<(u32, Address)>,
}

impl Survey<'_> {
    /// All that the roots reach is vertex 0.
    fn vertex(&mut self, pointer: Pointer) -> u32 {
        if pointer.0 <= CACHE_UNUSED || self.copier.survivor(pointer).is_some() {
            return 0;
        }
        let pointer = pointer.settled();
        *self.vertices.entry(pointer).or_insert_with(|| {
            self.graph.edges.push(Vec::new());
            self.pending.push((self.graph.edges.len() as u32 - 1, pointer.address()));
            self.graph.edges.len() as u32 - 1
        })
    }

    fn connect(&mut self, from: u32, to: Pointer) {
        if !self.is_leaf(to) {
            let to = self.vertex(to);
            self.graph.edges[from as usize].extend((to != 0).then_some(to));
        }
    }

    fn is_leaf(&self, pointer: Pointer) -> bool {
        if pointer.is_immediate() || pointer.tag() == 0 || self.copier.survivor(pointer).is_some() {
            return pointer.is_immediate();
        }
        let layout = self.copier.layout(pointer.address().read(0));
        layout.pointers == 0 && matches!(layout.kind, Kind::Constructor | Kind::Function | Kind::Bytes)
    }
}
