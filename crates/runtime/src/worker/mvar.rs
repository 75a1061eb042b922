//! `MVar`s. Waiting threads are served in order, and are handed what they wait for.

use super::{Successor, Worker};
use crate::object::{Address, Pointer};
use crate::thread::parking::Whereabouts;
use crate::thread::{Held, Next, ThreadRef};
use idler_abi::object::{
    Fixed, MVAR_CONTENTS as CONTENTS, MVAR_EMPTY, MVAR_FIRST_WAITER as FIRST, MVAR_LOCK as LOCK, UNLIFTED_TAG,
};
use std::sync::atomic::Ordering::Release;

const MADE_AT: usize = 4;
const WORDS: usize = 5;

const EMPTY: Pointer = Pointer(MVAR_EMPTY);
const UNIT: Pointer = Pointer(1);

/// An `MVar` whose lock is held. Its queue has takers if it is empty, and putters if it is full.
pub struct Locked(Address);

impl Locked {
    #[inline]
    pub fn new(mvar: Pointer) -> Self {
        if !mvar.address().swap_if(LOCK, 0, 1) {
            crate::collector::wait_until(|| mvar.address().read(LOCK) == 0 && mvar.address().swap_if(LOCK, 0, 1));
        }
        Locked(mvar.address())
    }

    fn contents(&self) -> Pointer {
        self.0.pointer(CONTENTS)
    }

    fn pop(&self) -> Option<ThreadRef> {
        first_waiter(self.0).inspect(|&first| self.remove(first))
    }

    pub fn remove(&self, thread: ThreadRef) {
        let (ahead, behind) = (thread.ahead.take(), thread.behind.take());
        if first_waiter(self.0) == Some(thread) {
            self.0.write(FIRST, ThreadRef::encode(behind.filter(|&behind| behind != thread)));
        }
        ahead.inspect(|ahead| ahead.behind.set(behind));
        behind.inspect(|behind| behind.ahead.set(ahead));
        thread.parking.move_to(Whereabouts::Running);
    }

    /// A reader goes to the front, since it is owed the very next value.
    fn push(&self, thread: ThreadRef) {
        let first = first_waiter(self.0).unwrap_or(thread);
        let last = first.ahead.replace(Some(thread)).filter(|_| first != thread).unwrap_or(thread);
        last.behind.set(Some(thread));
        thread.ahead.set(Some(last));
        thread.behind.set(Some(first));
        if first == thread || thread.next.get() == Next::Read {
            self.0.write(FIRST, ThreadRef::encode(Some(thread)));
        }
    }
}

impl Drop for Locked {
    fn drop(&mut self) {
        self.0.word(LOCK).store(0, Release);
    }
}

fn first_waiter(mvar: Address) -> Option<ThreadRef> {
    ThreadRef::decode(mvar.read(FIRST))
}

/// Only while no thread runs.
pub fn waiters(mvar: Address) -> impl Iterator<Item = ThreadRef> {
    let first = first_waiter(mvar);
    std::iter::successors(first, move |thread| thread.behind.get().filter(|&next| Some(next) != first))
}

/// Only while no thread runs.
pub fn is_full(mvar: Pointer) -> bool {
    mvar.address().pointer(CONTENTS) != EMPTY
}

/// See `Context::place`.
pub fn made_at(mvar: Pointer) -> u64 {
    mvar.address().read(MADE_AT)
}

impl Worker<'_> {
    pub(super) fn new_mvar(&self, thread: ThreadRef) -> Successor {
        let Some(mvar) = self.allocate(thread, WORDS, false) else { return Some(thread) };
        mvar.copy_from_slice(&[Fixed::MVar.header(), EMPTY.0, 0, ThreadRef::encode(None), thread.place.get()]);
        self.give(thread, mvar.tagged(UNLIFTED_TAG))
    }

    fn store(&self, mvar: &Locked, contents: Pointer) {
        mvar.0.write(CONTENTS, contents.0);
        self.station.note_write(mvar.0);
    }

    pub(super) fn release(&self, thread: ThreadRef, result: Held) {
        thread.go_on(Next::Return, result, Held::NOTHING);
        self.station.note_dirty(thread);
        self.runtime.make_runnable(self.index, thread);
    }

    fn obtain(&self, mvar: &Locked, how: Next) -> Option<Pointer> {
        let contents = Some(mvar.contents()).filter(|&contents| contents != EMPTY)?;
        if how == Next::Take {
            let putter = mvar.pop();
            self.store(mvar, putter.map_or(EMPTY, |putter| putter.pointer(1)));
            putter.into_iter().for_each(|putter| self.release(putter, Held::NOTHING));
        }
        Some(contents)
    }

    fn fill(&self, mvar: &Locked, contents: Pointer) -> bool {
        if mvar.contents() != EMPTY {
            return false;
        }
        while let Some(waiter) = mvar.pop() {
            let taken = waiter.next.get() == Next::Take;
            self.release(waiter, Held::Pointer(contents));
            if taken {
                return true;
            }
        }
        self.store(mvar, contents);
        true
    }

    /// Takes, reads or puts, as the thread's `next` says, or else blocks it.
    #[inline]
    pub(super) fn use_mvar(&self, thread: ThreadRef) -> Successor {
        let (how, mvar) = (thread.next.get(), thread.pointer(0));
        if thread.stuck.take() {
            let (program, builtins) = (&self.runtime.program, self.runtime.program.builtins);
            let exception = if how == Next::Retry { builtins.blocked_on_stm } else { builtins.blocked_on_mvar };
            self.interrupt(thread, program.value_at(exception));
            return Some(thread);
        }
        let locked = Locked::new(mvar);
        let done = if how == Next::Put {
            self.fill(&locked, thread.pointer(1)).then_some(UNIT)
        } else {
            self.obtain(&locked, how)
        };
        if let Some(result) = done {
            return self.give(thread, result);
        }
        if self.block_at(thread, Whereabouts::MVar(mvar.0)) {
            locked.push(thread);
            return None;
        }
        drop(locked);
        self.accept_exception(thread)
    }

    /// Takes a thread out of the queue, for an exception. A transaction's `MVar` is filled, so that the
    /// variables that hold it can tell that it is of no more use.
    pub(super) fn withdraw(&self, mvar: &Locked, thread: ThreadRef) {
        mvar.remove(thread);
        if thread.next.get() == Next::Retry {
            self.fill(mvar, UNIT);
        }
    }

    pub(super) fn try_take_mvar(&self, thread: ThreadRef, mvar: Pointer, how: Next) -> Successor {
        self.give_maybe(thread, self.obtain(&Locked::new(mvar), how))
    }

    pub(crate) fn offer_to_mvar(&self, mvar: Pointer, contents: Pointer) -> bool {
        self.fill(&Locked::new(mvar), contents)
    }

    pub(super) fn try_put_mvar(&self, thread: ThreadRef, mvar: Pointer, contents: Pointer) -> Successor {
        self.give_word(thread, self.offer_to_mvar(mvar, contents).into())
    }
}
