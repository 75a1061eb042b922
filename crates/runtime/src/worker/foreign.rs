//! C calls that may block.
//!
//! Note [Relief]
//!
//! Such a call is made on the worker's own system thread, and most return at once. If the clock finds
//! a worker in the same call twice, it starts a new system thread to be that worker. The old one then
//! only queues its Haskell thread when the call returns, and ends.

use super::{Successor, Worker};
use crate::thread::{Held, Next, ThreadRef};
use idler_abi::{C_FLOAT_REGISTERS, C_STACK_WORDS, C_WORD_REGISTERS};
use idler_host::c;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release, SeqCst};

// Generated code lays out the words that `c::call` reads.
const _: () = assert!(c::CALL_WORDS == 1 + C_WORD_REGISTERS + C_FLOAT_REGISTERS + C_STACK_WORDS);

impl Worker<'_> {
    pub(super) fn call_blocking(&mut self, thread: ThreadRef) -> Successor {
        let (runtime, words) = (self.runtime, std::array::from_fn(|index| self.context.arguments[index].get()));
        if !runtime.is_alone() {
            self.offer_sparks(usize::MAX);
        }
        let ticket = self.station.local.borrow_mut().new_ticket();
        runtime.scheduler.calls.fetch_add(1, SeqCst);
        runtime.deactivate(self.index);
        self.station.call.store(ticket, Release);
        self.errno.set(thread.errno.get());
        // SAFETY: generated code laid these out for the C function that the program imported.
        let [word, float] = unsafe { c::call(&words) };
        thread.errno.set(self.errno.get());
        let answer = || thread.go_on(Next::Return, Held::Word(word), Held::Word(float));
        self.relieved = self.station.call.compare_exchange(ticket, 0, AcqRel, Acquire).is_err();
        if self.relieved {
            runtime.world.between_collections(answer);
            runtime.make_runnable(self.index, thread);
        } else {
            runtime.world.activate();
            answer();
        }
        runtime.scheduler.calls.fetch_sub(1, SeqCst);
        if self.relieved {
            // A worker that has run the thread already may have seen this call as a reason to wait.
            runtime.scheduler.sleepers.rouse(1);
        }
        (!self.relieved).then_some(thread)
    }
}

/// The `errno` of the system thread that asks.
pub fn errno<'a>() -> &'a std::cell::Cell<i32> {
    // SAFETY: the C library keeps it for as long as the system thread lives, which a `Cell` cannot leave.
    unsafe { &*libc::__errno_location().cast() }
}
