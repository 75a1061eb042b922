//! The generational, parallel, copying collector. See Note [Spaces].

mod census;
mod copy;
mod remote;
mod scan;
mod sharing;
mod unreachable;
mod world;

pub use copy::Chunk;
pub use world::{World, wait_until};

use crate::Runtime;
use crate::mapping::Region;
use crate::object::Pointer;
use crate::scheduler::Errand;
use crate::scheduler::deadlock::is_on_mvar;
use crate::sync::lock;
use crate::thread::{Role, ThreadRef};
use crate::thunk::Progress;
use crate::worker::Station;
use copy::Copier;
use idler_abi::object::WORD;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

/// One collection, as its participants share it.
pub struct Collection {
    major: bool,
    empties_caches: bool,
    participants: usize,
    started: Instant,
    /// How long the first participant waited for the last.
    meeting: Duration,
    from_young: Region,
    from_old: Region,
    /// For each worker, whether somebody is seeing to its roots.
    claimed: Vec<AtomicBool>,
    /// For each node of the image's mentions, in a major collection.
    mentioned: Vec<AtomicBool>,
    /// In a major collection, the threads that are roots, and those that are blocked on `MVar`s.
    threads: Vec<ThreadRef>,
    blocked: Vec<ThreadRef>,
    /// The worker that sees to what is unreachable, and whether that is done.
    settler: usize,
    settled: AtomicBool,
    next_thread: AtomicUsize,
    pool: sharing::Pool,
    copied: AtomicUsize,
    stack_bytes: AtomicUsize,
    finished: AtomicUsize,
}

impl Collection {
    fn begin(runtime: &Runtime, participants: &[usize], demand_major: bool, started: Instant) -> Self {
        let heap = &runtime.heap;
        let is_census = runtime.recorder.counter.as_ref().is_some_and(|counter| counter.begin());
        let major = is_census || demand_major || heap.policy.wants_major(heap.old_bytes());
        let from_young = match heap.current_survivors.replace(1 - heap.current_survivors.get()) {
            0 => Region::between(heap.young.start, heap.nurseries.end()),
            _ => Region::between(heap.nurseries.start, heap.young.end()),
        };
        let mut collection = Collection {
            major,
            empties_caches: major && heap.policy.wants_caches_emptied(heap.old_bytes()),
            participants: participants.len(),
            started,
            meeting: if participants.len() > 1 { started.elapsed() } else { Duration::ZERO },
            from_young,
            from_old: Region::default(),
            claimed: (0..runtime.workers.len()).map(|index| AtomicBool::new(participants.contains(&index))).collect(),
            mentioned: Vec::new(),
            threads: Vec::new(),
            blocked: Vec::new(),
            settler: participants[0],
            settled: AtomicBool::new(false),
            next_thread: AtomicUsize::new(0),
            pool: sharing::Pool::default(),
            copied: AtomicUsize::new(0),
            stack_bytes: AtomicUsize::new(0),
            finished: AtomicUsize::new(0),
        };
        if major {
            collection.from_old = heap.old[heap.current_old.replace(1 - heap.current_old.get())].used();
            collection.mentioned.resize_with(runtime.program.mentions.len(), AtomicBool::default);
            (collection.blocked, collection.threads) = runtime.threads.alive().into_iter().partition(is_on_mvar);
            collection.blocked.iter().for_each(|thread| thread.unreached.store(true, Relaxed));
            heap.epoch.update(|epoch| epoch + 1);
            for station in &runtime.workers {
                let mut local = station.local.borrow_mut();
                local.old_chunk = Chunk::default();
                local.dirty.drain(..).for_each(|thread| thread.dirty.store(false, Relaxed));
                station.forget_remembered();
            }
        }
        collection.settled = AtomicBool::new(
            collection.blocked.is_empty() && !lock(&runtime.weaks).concerns(major) && runtime.remote.is_none(),
        );
        collection
    }

    /// Does one participant's share. Gives whether it was the last to finish, and so ended the collection.
    fn take_part(&self, runtime: &Runtime, worker: usize) -> bool {
        let own = &runtime.workers[worker];
        let mut copier = Copier::new(runtime, self, own.local.borrow().old_chunk);
        let others = runtime.workers.iter().zip(&self.claimed).filter(|(_, claimed)| !claimed.swap(true, AcqRel));
        let stations: Vec<&Station> = [own].into_iter().chain(others.map(|other| other.0)).collect();

        // What old objects point to is promoted, so they go before the stacks can claim it as young.
        for station in &stations {
            station.remembered().for_each(|object| copier.rescan(object));
            station.forget_remembered();
        }
        copier.drain();
        let minor_threads = stations.iter().flat_map(|station| std::mem::take(&mut station.local.borrow_mut().dirty));
        let major_threads = std::iter::from_fn(|| self.threads.get(self.next_thread.fetch_add(1, Relaxed)).copied());
        for thread in minor_threads.chain(major_threads) {
            match thread.role.get() {
                Role::Free => thread.dirty.store(false, Relaxed),
                _ => copier.scan_thread(thread),
            }
        }
        if self.major {
            for root in runtime.program.builtins.roots() {
                copier.evacuate(runtime.program.value_at(root), true);
            }
        }
        if self.major && worker == self.settler {
            runtime.program.further_cafs.iter().for_each(|&caf| copier.rescan(caf));
        }
        copier.work_until_done();
        if worker == self.settler && !self.settled.load(Acquire) {
            copier.settle_unreachable();
            self.settled.store(true, Release);
        }
        wait_until(|| self.settled.load(Acquire));

        for station in stations {
            let survivor = |spark| self.surviving_spark(runtime, spark);
            station.local.borrow_mut().sparks.after_collection(
                station.context(),
                runtime.heap.young,
                self.major,
                survivor,
            );
            station.queues().offered.retain_mut(|spark| survivor(*spark).map(|moved| *spark = moved).is_some());
        }
        copier.remembered.iter().for_each(|&object| own.remember(object));
        let mut local = own.local.borrow_mut();
        (local.old_chunk, local.dirty) = (copier.old_chunk(), std::mem::take(&mut copier.dirty));
        drop(local);
        self.copied.fetch_add(copier.copied_words() * WORD, Relaxed);
        let last = self.finished.fetch_add(1, AcqRel) + 1 == self.participants;
        if last {
            self.end(runtime);
        }
        last
    }

    /// A spark keeps nothing alive: if only the spark wants a value, nobody does.
    fn surviving_spark(&self, runtime: &Runtime, spark: Pointer) -> Option<Pointer> {
        let moved = if self.from_young.contains(spark.0) || self.from_old.contains(spark.0) {
            copy::forwarded(spark.address().read(0))?.tagged(spark.tag())
        } else if self.major && runtime.program.cafs.contains(spark.0) {
            self.mentioned[runtime.program.caf_node(spark.address())].load(Relaxed).then_some(spark)?
        } else {
            spark
        };
        crate::scheduler::sparks::is_untouched(&runtime.program, moved).then_some(moved)
    }

    fn end(&self, runtime: &Runtime) {
        let (heap, counters) = (&runtime.heap, &runtime.counters);
        let (epoch, mut old_large, mut allocated) = (heap.epoch.get(), heap.old_large.borrow_mut(), 0);
        if self.major {
            old_large.retain(|object| object.is_marked(epoch));
            heap.old_large_bytes.set(old_large.iter().map(|object| object.bytes()).sum());
        }
        for station in &runtime.workers {
            allocated += station.empty_nursery(heap);
            let mut local = station.local.borrow_mut();
            counters.allocated.add(std::mem::take(&mut local.large_bytes));
            for object in local.young_large.drain(..).filter(|object| object.is_marked(epoch)) {
                heap.old_large_bytes.update(|bytes| bytes + object.bytes());
                old_large.push(object);
            }
        }
        heap.survivors[1 - heap.current_survivors.get()].reset();
        let copied = self.copied.load(Relaxed);
        if self.major {
            self.end_major(runtime, copied);
        } else {
            heap.policy.after_minor(copied, allocated, self.meeting);
        }
        counters.allocated.add(allocated);
        counters.copied.add(copied);
        counters.collections.add(1);
        counters.collector_nanoseconds.add(self.started.elapsed().as_nanos() as usize);
    }

    fn end_major(&self, runtime: &Runtime, copied: usize) {
        let heap = &runtime.heap;
        let live = copied + heap.old_large_bytes.get();
        let kept = self.from_old.start + heap.policy.old_bytes_to_keep(copied) as u64;
        if kept < self.from_old.end() {
            heap.mapping.release(Region::between(kept, self.from_old.end()));
        }
        heap.old[1 - heap.current_old.get()].reset();
        // No code that can still run mentions these CAFs, so their values were not kept.
        for (index, &header) in runtime.program.caf_headers.iter().enumerate() {
            let caf = runtime.program.caf(index);
            if !self.mentioned[runtime.program.caf_node(caf)].load(Relaxed) {
                // Another node may yet send code that does.
                caf.copy_from_slice(&[header, Progress::Open.encode()]);
            }
        }
        *lock(&runtime.world.overflowed) =
            heap.policy.after_major(copied, heap.old_large_bytes.get(), self.stack_bytes.load(Relaxed));
        if let Some(remote) = &runtime.remote
            && lock(&remote.state).table.after_major_collection(live, remote.wants_mark.swap(false, Relaxed))
        {
            runtime.leave_errand(Errand::Cluster);
        }
        runtime.counters.peak_live.raise_to(live);
        runtime.counters.major_collections.add(1);
        runtime.recorder.counter.iter().for_each(|counter| counter.end(self.started, self.stack_bytes.load(Relaxed)));
    }
}
