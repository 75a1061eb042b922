//! `MVar`s. Waiting threads are served in order, and are handed what they wait for.

use super::{Successor, Worker};
use crate::object::{Address, Pointer};
use crate::thread::{Held, Next, ThreadRef};
use idler_abi::object::{Fixed, UNLIFTED_TAG};
use std::sync::atomic::Ordering::Release;

const CONTENTS: usize = 1;
const LOCK: usize = 2;
const FIRST: usize = 3;
const LAST: usize = 4;
const WORDS: usize = 5;

/// No value is untagged and immediate.
const EMPTY: Pointer = Pointer(0);

/// An `MVar` whose lock is held. Its queue has takers if it is empty, and putters if it is full.
struct Locked(Address);

impl Locked {
    fn new(mvar: Pointer) -> Self {
        while !mvar.address().swap_if(LOCK, 0, 1) {
            std::thread::yield_now();
        }
        Locked(mvar.address())
    }

    fn contents(&self) -> Pointer {
        self.0.pointer(CONTENTS)
    }

    fn pop(&self) -> Option<ThreadRef> {
        let first = ThreadRef::decode(self.0.read(FIRST))?;
        self.0.write(FIRST, ThreadRef::encode(first.behind.take()));
        Some(first)
    }

    /// A reader goes to the front, since it is owed the very next value.
    fn push(&self, thread: ThreadRef) {
        let (first, encoded) = (ThreadRef::decode(self.0.read(FIRST)), ThreadRef::encode(Some(thread)));
        thread.behind.set(None);
        match (first, ThreadRef::decode(self.0.read(LAST))) {
            (Some(_), _) if thread.next.get() == Next::Read => {
                thread.behind.set(first);
                return self.0.write(FIRST, encoded);
            }
            (Some(_), Some(last)) => last.behind.set(Some(thread)),
            _ => self.0.write(FIRST, encoded),
        }
        self.0.write(LAST, encoded);
    }
}

impl Drop for Locked {
    fn drop(&mut self) {
        self.0.word(LOCK).store(0, Release);
    }
}

/// For a deadlock, in which every thread of the queue gets an exception.
pub fn abandon_queue(mvar: Address) {
    mvar.write(FIRST, ThreadRef::encode(None));
}

impl Worker<'_> {
    pub(super) fn new_mvar(&self, thread: ThreadRef) -> Successor {
        let Some(mvar) = self.allocate(thread, WORDS, false) else { return Some(thread) };
        mvar.fill(WORDS, 0);
        mvar.write(0, Fixed::MVar.header());
        self.give(thread, mvar.tagged(UNLIFTED_TAG))
    }

    fn store(&self, mvar: &Locked, contents: Pointer) {
        mvar.0.write(CONTENTS, contents.0);
        self.station.note_write(mvar.0);
    }

    fn release(&self, thread: ThreadRef, result: Held) {
        thread.go_on(Next::Return, result, Held::NOTHING);
        self.station.note_dirty(thread);
        self.runtime.make_runnable(self.index, thread);
    }

    /// `how` is `Take` or `Read`.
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

    pub(super) fn take_mvar(&self, thread: ThreadRef, mvar: Pointer, how: Next) -> Successor {
        let locked = Locked::new(mvar);
        if let Some(contents) = self.obtain(&locked, how) {
            return self.give(thread, contents);
        }
        thread.go_on(how, Held::Pointer(mvar), Held::NOTHING);
        locked.push(thread);
        None
    }

    pub(super) fn try_take_mvar(&self, thread: ThreadRef, mvar: Pointer, how: Next) {
        let contents = self.obtain(&Locked::new(mvar), how);
        let result = contents.map_or(Held::Word(UNLIFTED_TAG), Held::Pointer);
        thread.go_on(Next::Return, Held::Word(contents.is_some().into()), result);
    }

    pub(super) fn put_mvar(&self, thread: ThreadRef, mvar: Pointer, contents: Pointer) -> Successor {
        let locked = Locked::new(mvar);
        if self.fill(&locked, contents) {
            return Some(thread);
        }
        thread.go_on(Next::Put, Held::Pointer(mvar), Held::Pointer(contents));
        locked.push(thread);
        None
    }

    pub(super) fn try_put_mvar(&self, thread: ThreadRef, mvar: Pointer, contents: Pointer) -> Successor {
        self.give_word(thread, self.fill(&Locked::new(mvar), contents).into())
    }
}
