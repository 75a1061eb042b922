//! Doing what the cluster asks.

use super::pack::{Extent, Obstacle};
use super::table::{Need, Role};
use super::*;
use crate::object::layout_index;
use crate::scheduler::sparks::is_untouched;
use crate::thread::{self, Held, MASKED, Next, Origin};
use crate::worker::Attention;
use idler_abi::object::{Kind, THUNK_FIELDS};
use rustc_hash::{FxHashSet, FxHasher};
use std::hash::Hasher;

/// How many sparks are passed over in one search for a task.
const SPARKS_TRIED: usize = 64;

/// What the `MVar` of a call is given when its node dies: the first constructor of `Outcome`.
const NO_OUTCOME: Pointer = Pointer(1);
/// The second value of a thread that needs only one.
const UNUSED: Pointer = Pointer(1);

/// How a fetch can be met.
enum Readiness {
    Sendable(Pointer),
    /// A borrowed thunk that nobody has begun.
    Returnable(Address),
    Later,
    Never,
}

impl Visit<'_> {
    pub(super) fn finish(self) {
        let (runtime, station) = (self.worker.runtime, self.worker.station);
        self.chosen.into_iter().for_each(|spark| station.queues().offered.push_front(spark));
        if self.woken > 0 {
            // What waits for another node is likely to hold up a third, so it does not wait for a tick.
            runtime.workers.iter().filter(|it| it.shared.has_threads()).for_each(|it| it.interrupt(Attention::Preempt));
        }
        let work = self.woken + station.shared.offered();
        runtime.scheduler.sleepers.rouse(runtime.scheduler.sleepers.needed_for(work));
    }

    pub(super) fn newest_sparks(&self, most: usize) -> FxHashSet<Pointer> {
        let Worker { runtime, station, context, .. } = self.worker;
        let mut sparks: FxHashSet<_> = station.local.borrow().sparks.newest(context).take(most).collect();
        runtime.workers.iter().for_each(|station| sparks.extend(station.queues().offered.iter().take(most)));
        sparks
    }

    /// Ends a loan, so that its backup is evaluated here.
    pub(super) fn take_back(&mut self, name: Name) -> Option<(Pointer, Need)> {
        let entry = *self.table.entries.get(&name)?;
        let Role::Lent { backup, is_task, .. } = entry.role else { return None };
        self.settle(name, Progress::Result(backup));
        self.worker.station.queues().offered.extend(is_task.then_some(backup));
        Some((backup, entry.need))
    }

    fn settle(&mut self, name: Name, progress: Progress) {
        let Some(entry) = self.table.entries.get(&name).copied().filter(|entry| entry.object.tag() == 0) else {
            return;
        };
        if entry.is_proxy() {
            self.table.remove(name);
        } else if entry.role != Role::Constant {
            return;
        }
        self.update(entry.object.address(), progress);
        self.woken += usize::from(entry.need >= Need::Awaited);
    }

    /// A thunk that was fetched for a waiting thread must stay until that thread has begun it.
    fn pass_need_on(&mut self, proxies: &[Name], answer: &Parcel) {
        if let Some(need) = proxies.first().and_then(|proxy| self.table.entries.get(proxy)).map(|entry| entry.need)
            && let Some(&Link { name, kind: LinkKind::Lends { object, .. } }) = answer.links.first()
            && answer.roots[0] == object
        {
            self.table.entries.entry(name).and_modify(|entry| entry.need = need);
        }
    }

    fn start(&mut self, role: thread::Role, origin: Origin, next: Next, values: [Pointer; 2]) -> Option<ThreadRef> {
        let Worker { runtime, station, .. } = self.worker;
        let thread = station.new_thread(runtime, role)?;
        thread.origin.set(origin);
        thread.go_on(next, Held::Pointer(values[0]), Held::Pointer(values[1]));
        if let Origin::Task(name) | Origin::Call(name) = origin {
            thread.number.store(runtime.threads.next_number(), Relaxed);
            self.table.guests.insert(name, (thread, thread.number()));
        }
        if let Origin::Call(_) = origin {
            thread.mask.set(MASKED);
            runtime.counters.tasks_created.add(1);
        }
        runtime.make_runnable(self.worker.index, thread);
        Some(thread)
    }

    fn evaluate(&mut self, thunk: Pointer, origin: Origin) {
        self.start(thread::Role::Spark, origin, Next::Spark { stolen: false }, [thunk, UNUSED]);
    }

    fn throw_at(&mut self, name: Name, exception: Pointer) {
        if let Some(&(thread, number)) = self.table.guests.get(&name)
            && thread.number() == number
        {
            let id = thread.write_id(number, self.allocate(thread::ID_WORDS));
            self.start(thread::Role::Forked, Origin::Own, Next::Throw, [id, exception]);
            self.woken += 1;
        }
    }

    fn end_call(&mut self, name: Name, outcome: Pointer) {
        if let Some(entry) = self.table.remove(name) {
            self.worker.offer_to_mvar(entry.object, outcome);
            self.woken += 1;
        }
    }

    /// A thunk's code and those of what it holds tell most of what it will do.
    fn kind_of(&self, spark: Pointer) -> TaskKind {
        let (mut hasher, layout) = (FxHasher::default(), self.layout(spark.address()));
        let fields = (0..usize::from(layout.pointers)).map(|field| spark.address().pointer(THUNK_FIELDS + field));
        for object in [spark].into_iter().chain(fields).filter(|it| !it.is_immediate()).map(Pointer::address) {
            if matches!(self.layout(object).kind, Kind::Thunk | Kind::Function) {
                hasher.write_u64(object.read(0));
            }
        }
        hasher.finish()
    }

    /// With `needed`, sees to it that the answer will be ready some time.
    fn readiness(&mut self, name: Name, asker: Node, needed: bool) -> Readiness {
        let program = &self.worker.runtime.program;
        let Some(entry) = self.table.entries.get(&name).copied() else { return Readiness::Never };
        let (object, borrowed) = (entry.object.settled(), entry.role == Role::Borrowed);
        if object.tag() != 0 || object.address().read(0) == program.builtins.rethrow {
            return Readiness::Sendable(object);
        }
        let (header, is_constant) = (object.address().read(0), program.cafs.contains(object.0));
        match object.address().progress() {
            _ if is_constant && entry.role != Role::Constant => return Readiness::Sendable(object),
            Progress::Remote(other) => {
                return match self.table.entries.get(&other).map(|entry| entry.role) {
                    Some(Role::Lent { to, .. }) if borrowed || to != asker => {
                        needed.then(|| self.table.want(other, Need::Awaited));
                        Readiness::Later
                    }
                    _ => Readiness::Sendable(object),
                };
            }
            Progress::Lost => return Readiness::Never,
            Progress::Frozen(_) if borrowed || entry.need == Need::Evaluated => return Readiness::Never,
            Progress::Frozen(_) => {}
            _ if !is_untouched(program, object) => return Readiness::Later,
            _ if entry.need >= Need::Awaited || is_constant => {}
            _ if borrowed => return Readiness::Returnable(object.address()),
            _ if !program.packings[layout_index(header)].stays_home => return Readiness::Sendable(object),
            _ => {}
        }
        if needed && entry.need != Need::Evaluated {
            self.table.entries.entry(name).and_modify(|entry| entry.need = Need::Evaluated);
            let (origin, enter) = (if borrowed { Origin::Guest } else { Origin::Own }, program.builtins.enter);
            self.start(thread::Role::Spark, origin, Next::Call(enter), [object, UNUSED]);
            self.woken += 1;
        }
        Readiness::Later
    }

    fn give_back(&mut self, loan: Name, thunk: Address, to: Node) -> Option<Link> {
        let (name, header) = (self.table.new_name(), thunk.read(0));
        let backup = (!self.worker.runtime.program.is_blackhole(header)).then(|| self.seize(thunk, header, name))??;
        self.table.insert(name, thunk.tagged(0), Role::Lent { to, backup, is_task: false });
        Some(Link { name, kind: LinkKind::Returns { loan } })
    }
}

impl Reducer for Visit<'_> {
    fn next_event(&mut self) -> Option<Event> {
        self.table.events.pop_front()
    }

    fn load(&self) -> Load {
        let runtime = self.worker.runtime;
        let coming: usize = runtime.workers.iter().map(|it| it.shared.runnable() + it.shared.offered()).sum();
        Load {
            workers: runtime.workers.len(),
            idle: runtime.scheduler.sleepers.idle().saturating_sub(coming + self.woken),
        }
    }

    fn next_task(&mut self, worth: &dyn Fn(TaskKind) -> bool) -> Option<TaskKind> {
        let Worker { runtime, station, index, .. } = self.worker;
        if let Some(spark) = self.chosen.take() {
            station.queues().offered.push_front(spark);
        }
        for _ in 0..SPARKS_TRIED {
            let offered = |station: &crate::worker::Station| {
                station.shared.take_offered(|&it| is_untouched(&runtime.program, it))
            };
            let take = || runtime.workers.iter().find_map(offered).or_else(|| self.worker.take_own_spark());
            let Some(spark) = take().or_else(|| {
                self.worker.offer_latent_sparks(self.thread.take()?, 2);
                take()
            }) else {
                break;
            };
            let kind = self.kind_of(spark);
            if worth(kind) && !runtime.program.data.contains(spark.0) {
                self.chosen = Some(spark);
                return Some(kind);
            }
            // So that those behind it get their turn.
            let next = self.worker.take_own_spark();
            station.queues().offered.extend(next.into_iter().chain([spark]));
        }
        if runtime.scheduler.sleepers.idle() + 1 < runtime.workers.len() {
            runtime.remote.iter().for_each(|remote| remote.wants_sparks.store(true, Relaxed));
            runtime.interrupt_others(*index, Attention::Poll);
        }
        None
    }

    fn lend_task(&mut self, to: Node) -> Option<Task> {
        let spark = self.chosen.take()?;
        let parcel = self.pack(&[spark], to, Extent::Task).ok();
        let name = parcel.as_ref().and_then(|parcel| parcel.links.first()).map(|link| link.name);
        self.worker.station.queues().offered.extend(parcel.is_none().then_some(spark));
        Some(Task { name: name?, parcel: parcel? })
    }

    fn accept(&mut self, from: Node, purpose: Purpose, parcel: &Parcel) -> Result<(), Malformed> {
        let (roots, runtime) = (self.unpack(from, parcel)?, self.worker.runtime);
        match (purpose, &roots[..]) {
            (Purpose::Answer(names), _) if names.len() == roots.len() => {
                self.pass_need_on(names, parcel);
                for (&name, &root) in names.iter().zip(&roots) {
                    if self.table.entries.get(&name).is_some_and(|it| it.is_proxy() && it.object == root.settled()) {
                        return Err(Malformed("a name is said to stand for itself"));
                    }
                    self.settle(name, Progress::Result(root));
                }
            }
            (Purpose::Task(name), &[thunk]) => {
                runtime.remote.iter().for_each(|remote| _ = remote.tasks.fetch_add(1, Relaxed));
                self.evaluate(thunk, Origin::Task(name));
            }
            (Purpose::Call(name), &[action]) => {
                let perform = Next::Call(runtime.program.builtins.perform);
                self.start(thread::Role::Forked, Origin::Call(name), perform, [action, UNUSED]);
                self.woken += 1;
            }
            (Purpose::Cancel(name), &[exception]) => self.throw_at(name, exception),
            (Purpose::Return(name), &[outcome]) => self.end_call(name, outcome),
            _ => return Err(Malformed("a parcel has too many roots or too few")),
        }
        Ok(())
    }

    fn answer(&mut self, fetch: &Fetch) -> Reply {
        let first = match self.readiness(fetch.name, fetch.asker, fetch.demanded) {
            Readiness::Later => return Reply::Later,
            Readiness::Returnable(_) if !fetch.demanded => return Reply::Later,
            Readiness::Never => return Reply::Never,
            ready => ready,
        };
        let is_borrowed = |table: &Table, name| table.entries.get(name).is_some_and(|it| it.role == Role::Borrowed);
        let borrowed = is_borrowed(self.table, &fetch.name);
        let also: Vec<_> = fetch.also.iter().filter(|name| is_borrowed(self.table, name) == borrowed).collect();
        let also: Vec<_> = also.into_iter().map(|&name| (name, self.readiness(name, fetch.asker, false))).collect();
        let first_is_sent = matches!(first, Readiness::Sendable(_));
        let (mut names, mut roots, mut returnable) = (Vec::new(), Vec::new(), Vec::new());
        for (name, readiness) in [(fetch.name, first)].into_iter().chain(also) {
            match readiness {
                Readiness::Sendable(object) => (names.push(name), roots.push(object)).0,
                Readiness::Returnable(thunk) => returnable.push((name, thunk)),
                Readiness::Later | Readiness::Never => {}
            }
        }
        let extent = if borrowed { Extent::Whole } else { Extent::Neighbourhood { reach: fetch.reach } };
        let packed = self.pack(&roots, fetch.asker, extent).or_else(|obstacle| {
            let needed = usize::from(first_is_sent);
            names.truncate(needed);
            if roots.len() > needed { self.pack(&roots[..needed], fetch.asker, extent) } else { Err(obstacle) }
        });
        let mut parcel = match packed {
            Ok(parcel) => parcel,
            Err(Obstacle::Unmovable) => return Reply::Never,
            Err(Obstacle::Busy) => return if borrowed { Reply::Obstructed } else { Reply::Later },
        };
        let returned = returnable.into_iter().filter_map(|(loan, thunk)| self.give_back(loan, thunk, fetch.asker));
        parcel.links.extend(returned);
        Reply::Ready(names, parcel)
    }

    fn give_up(&mut self, name: Name) {
        match self.table.entries.get(&name).map(|entry| entry.role) {
            Some(Role::Lent { .. }) => _ = self.take_back(name),
            Some(Role::Call) => self.end_call(name, NO_OUTCOME),
            _ => self.settle(name, Progress::Lost),
        }
    }

    fn release(&mut self, name: Name) {
        self.table.remove(name);
        self.worker.runtime.remote.iter().for_each(|remote| _ = remote.releases.fetch_add(1, Relaxed));
    }

    fn abandon(&mut self, name: Name) {
        let program = &self.worker.runtime.program;
        self.throw_at(name, program.value_at(program.builtins.node_lost));
    }

    fn retire(&mut self, name: Name) {
        self.table.hide(name);
    }

    fn begin_mark(&mut self) {
        self.table.marks.begun += 1;
    }

    fn take_snapshot(&mut self, round: u64) {
        if self.table.is_entangled() {
            self.table.marks.snapshot = Some(round);
            self.worker.runtime.leave_errand(Errand::Collect);
        } else {
            self.table.events.push_back(Event::Snapshot { round, graph: Graph::default() });
        }
    }

    fn end_mark(&mut self) {
        self.table.marks.end();
        self.worker.runtime.leave_errand(Errand::Collect);
    }
}
