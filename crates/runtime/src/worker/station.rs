//! What a worker owns, kept where other workers and the collector can reach it.

use crate::Runtime;
use crate::collector::Chunk;
use crate::heap::Heap;
use crate::heap::large::Large;
use crate::loader::Program;
use crate::mapping::Mapping;
use crate::object::{Address, Pointer};
use crate::scheduler::queues::{QueuesGuard, SharedQueues};
use crate::scheduler::sparks::Sparks;
use crate::sync::lock;
use crate::thread::stack::Stack;
use crate::thread::{Origin, Role, ThreadRef, UNMASKED};
use crate::x86_64;
use idler_abi::Context;
use idler_abi::object::{CLEAN, WORD};
use std::cell::RefCell;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicU64};

/// Why a worker is interrupted, as a bit.
#[derive(Clone, Copy)]
pub enum Attention {
    /// Something has changed that a poll looks at by itself.
    Poll = 1,
    Preempt = 2,
}

#[repr(align(64))]
pub struct Station {
    /// The context, and the table of entries after it.
    memory: Mapping,
    remembered: Mapping,
    nursery: Address,
    pub attention: AtomicU8,
    /// The ticket of the C call that the worker is in, or zero. See Note [Relief].
    pub call: AtomicU64,
    pub shared: SharedQueues<ThreadRef, Pointer>,
    pub local: RefCell<Local>,
}

pub struct Local {
    pub sparks: Sparks,
    /// See `Thread::dirty`.
    pub dirty: Vec<ThreadRef>,
    free_threads: Vec<ThreadRef>,
    pub young_large: Vec<Large>,
    pub large_bytes: usize,
    /// What is left of the chunk that it last promoted into.
    pub old_chunk: Chunk,
    tickets: u64,
}

impl Local {
    pub fn new_ticket(&mut self) -> u64 {
        self.tickets += 1;
        self.tickets
    }
}

/// Free threads pass between workers in batches of this many, since one may fork what another finishes.
const THREAD_BATCH: usize = 128;

fn context_in(memory: &Mapping) -> &Context {
    // SAFETY: the mapping starts with a context, all of whose fields are cells for which zero is valid.
    unsafe { &*(memory.start().0 as *const Context) }
}

impl Station {
    pub fn new(index: usize, heap: &Heap, program: &Program) -> Result<Self, String> {
        let memory =
            Mapping::reserve(size_of::<Context>() + (program.entries.len() + crate::session::SPARE_LAYOUTS) * WORD)?;
        memory.start().plus(size_of::<Context>() / WORD).copy_from_slice(&program.entries);
        // A word for every old object that can be written, each of which has at least two.
        let remembered = Mapping::reserve(heap.old[0].region.bytes as usize / 2)?;
        let context = context_in(&memory);
        context.young_end.set(heap.young.end());
        context.remembered_top.set(remembered.start().0);
        context.heap_pointer.set(heap.nursery(index).0);
        context.poll_stub.set(x86_64::poll_stub());
        context.request_stub.set(x86_64::request_stub());
        context.foreign_stub.set(x86_64::foreign_stub());
        let local = Local {
            sparks: Sparks::new(context)?,
            dirty: Vec::new(),
            free_threads: Vec::new(),
            young_large: Vec::new(),
            large_bytes: 0,
            old_chunk: Chunk::default(),
            tickets: 0,
        };
        let (nursery, attention, shared) = (heap.nursery(index), AtomicU8::new(0), SharedQueues::default());
        Ok(Station {
            memory,
            remembered,
            nursery,
            attention,
            call: AtomicU64::new(0),
            shared,
            local: RefCell::new(local),
        })
    }

    pub fn add_entries(&self, first: usize, entries: &[u64]) {
        self.memory.start().plus(size_of::<Context>() / WORD + first).copy_from_slice(entries);
    }

    pub fn context(&self) -> &Context {
        context_in(&self.memory)
    }

    pub fn queues(&self) -> QueuesGuard<'_, ThreadRef, Pointer> {
        self.shared.lock()
    }

    /// See Note [Polling]. The reason goes first: whoever restores the limits looks at it afterwards.
    pub fn interrupt(&self, reason: Attention) {
        self.attention.fetch_or(reason as u8, SeqCst);
        self.context().heap_limit.store(0, SeqCst);
        self.context().stack_limit.store(u64::MAX, SeqCst);
    }

    pub fn nursery_used(&self) -> usize {
        (self.context().heap_pointer.get() - self.nursery.0) as usize
    }

    /// Gives how many bytes it held.
    pub fn empty_nursery(&self, heap: &Heap) -> usize {
        let used = self.nursery_used();
        if heap.policy.stress {
            self.nursery.fill(used / WORD, u64::MAX - 7);
        }
        self.context().heap_pointer.set(self.nursery.0);
        used
    }

    /// Forgets every object, when the heap is cleared.
    pub fn restart(&self, heap: &Heap) {
        self.empty_nursery(heap);
        self.forget_remembered();
        let mut local = self.local.borrow_mut();
        local.sparks.clear(self.context());
        local.dirty.drain(..).for_each(|thread| thread.dirty.store(false, Relaxed));
        local.young_large.clear();
        (local.large_bytes, local.old_chunk) = (0, Chunk::default());
        self.queues().runnable.clear();
    }

    pub fn remember(&self, object: Address) {
        let top = Address(self.context().remembered_top.get());
        top.write(0, object.0);
        self.context().remembered_top.set(top.plus(1).0);
    }

    /// The write barrier of a mutable object.
    pub fn note_write(&self, object: Address) {
        let header = object.read(0);
        if header & CLEAN != 0 {
            object.write(0, header & !CLEAN);
            self.remember(object);
        }
    }

    pub fn remembered(&self) -> impl Iterator<Item = Address> + use<> {
        let start = self.remembered.start();
        let count = start.words_to(Address(self.context().remembered_top.get()));
        (0..count).map(move |index| Pointer(start.read(index)).address())
    }

    pub fn forget_remembered(&self) {
        self.context().remembered_top.set(self.remembered.start().0);
    }

    /// For a thread that the caller owns, and that is about to run or be given a pointer.
    #[inline]
    pub fn note_dirty(&self, thread: ThreadRef) {
        if !thread.dirty.load(Relaxed) {
            thread.dirty.store(true, Relaxed);
            self.local.borrow_mut().dirty.push(thread);
        }
    }

    /// `None` if there is no memory for its stack.
    pub fn new_thread(&self, runtime: &Runtime, role: Role) -> Option<ThreadRef> {
        let used = {
            let free = &mut self.local.borrow_mut().free_threads;
            if free.is_empty() {
                let mut spare = lock(&runtime.threads.spare);
                let kept = spare.len().saturating_sub(THREAD_BATCH);
                free.extend(spare.drain(kept..));
            }
            free.pop()
        };
        let thread = used.or_else(|| Some(runtime.threads.add(Stack::new(runtime.program.stack_slack)?)))?;
        thread.role.set(role);
        thread.origin.set(Origin::Own);
        thread.id.take();
        thread.place.set(0);
        thread.mask.set(UNMASKED);
        thread.stack.borrow_mut().clear();
        self.note_dirty(thread);
        Some(thread)
    }

    pub fn free_thread(&self, runtime: &Runtime, thread: ThreadRef) {
        thread.role.set(Role::Free);
        let mut stack = thread.stack.borrow_mut();
        if stack.is_mapped()
            && let Some(small) = Stack::new(runtime.program.stack_slack)
        {
            *stack = small;
        }
        drop(stack);
        let free = &mut self.local.borrow_mut().free_threads;
        free.push(thread);
        if free.len() == 2 * THREAD_BATCH {
            lock(&runtime.threads.spare).extend(free.drain(..THREAD_BATCH));
        }
    }
}
