//! Serving what a thread has asked for.

use super::{Successor, Worker};
use crate::object::Pointer;
use crate::thread::{Held, Next, Role, ThreadRef};
use crate::x86_64;
use idler_abi::Request;
use idler_abi::object::{Fixed, UNLIFTED_TAG, VALUE_FIELDS};
use std::time::Duration;

impl Worker<'_> {
    pub(super) fn serve(&mut self, thread: ThreadRef) -> Successor {
        let (runtime, context) = (self.runtime, self.context);
        let word = |index: usize| context.arguments[index].get();
        let (size, pointer) = (|index| word(index) as usize, |index| Pointer(word(index)));
        match context.request.get() {
            Request::Poll => return self.poll(thread),
            Request::Finish => return self.finish(thread),
            Request::AwaitThunk => thread.go_on(Next::Await, Held::Pointer(pointer(0)), Held::NOTHING),
            Request::Raise => thread.go_on(Next::Raise, Held::Pointer(pointer(0)), Held::NOTHING),
            Request::NoDuplicate => self.claim_thunks(thread),
            Request::NewBytes => return self.new_bytes(thread, size(0), false),
            Request::NewPinnedBytes => return self.new_bytes(thread, size(0), true),
            Request::NewArray => return self.new_array(thread, size(0), pointer(1)),
            Request::CopyArray => {
                self.copy_array(pointer(0).address(), size(1), pointer(2).address(), size(3), size(4))
            }
            Request::Foreign => self.call_blocking(thread),
            Request::Fork => return self.fork(thread, pointer(0)),
            Request::Yield => return Some(self.rotate(thread)),
            Request::Delay => {
                self.number(thread);
                runtime.sleep(self.index, thread, Duration::from_micros((word(0) as i64).max(0) as u64));
                return None;
            }
            Request::MyThread => return self.give_thread_id(thread, self.number(thread)),
            Request::NewMVar => return self.new_mvar(thread),
            Request::TakeMVar => return self.take_mvar(thread, pointer(0), Next::Take),
            Request::ReadMVar => return self.take_mvar(thread, pointer(0), Next::Read),
            Request::PutMVar => return self.put_mvar(thread, pointer(0), pointer(1)),
            Request::TryTakeMVar => self.try_take_mvar(thread, pointer(0), Next::Take),
            Request::TryReadMVar => self.try_take_mvar(thread, pointer(0), Next::Read),
            Request::TryPutMVar => return self.try_put_mvar(thread, pointer(0), pointer(1)),
            Request::WorkerCount => return self.give_word(thread, runtime.workers.len() as u64),
            Request::Collect => self.collect(thread, true),
            Request::ArgumentCount => return self.give_word(thread, runtime.arguments.len() as u64),
            Request::Argument => {
                return self.give_word(thread, runtime.arguments.get(size(0)).map_or(c"", |it| it).as_ptr() as u64);
            }
            Request::Exit => return self.exit(word(0) as i32),
        }
        Some(thread)
    }

    pub(super) fn exit(&self, status: i32) -> Successor {
        self.runtime.counters.allocated.add(self.station.nursery_used() + self.station.local.borrow().large_bytes);
        self.runtime.exit(status);
        None
    }

    pub(super) fn finish(&self, thread: ThreadRef) -> Successor {
        if thread.role.get() == Role::Main {
            return self.exit(0);
        }
        self.station.free_thread(self.runtime, thread);
        None
    }

    /// A spark's thread gets a number only if it asks.
    fn number(&self, thread: ThreadRef) -> u64 {
        if thread.number.get() == 0 {
            thread.number.set(self.runtime.threads.next_number());
        }
        thread.number.get()
    }

    fn give_thread_id(&self, thread: ThreadRef, number: u64) -> Successor {
        let Some(id) = self.allocate(thread, 2, false) else { return Some(thread) };
        id.write(0, Fixed::ThreadId.header());
        id.write(VALUE_FIELDS, number);
        self.give(thread, id.tagged(UNLIFTED_TAG))
    }

    fn fork(&self, parent: ThreadRef, action: Pointer) -> Successor {
        let program = &self.runtime.program;
        let Some(child) = self.station.new_thread(self.runtime, Role::Forked) else {
            return self.throw(parent, program.builtins.heap_overflow);
        };
        child.mask.set(parent.mask.get());
        child.go_on(Next::Call(program.code_at(program.builtins.perform)), Held::Pointer(action), Held::NOTHING);
        let number = self.number(child);
        self.runtime.make_runnable(self.index, child);
        self.give_thread_id(parent, number)
    }

    /// The other workers can collect, and take this one's work, for as long as the call lasts.
    fn call_blocking(&self, thread: ThreadRef) {
        let words = std::array::from_fn(|index| self.context.arguments[index].get());
        if self.runtime.workers.len() > 1 {
            self.offer_sparks(usize::MAX);
        }
        self.runtime.deactivate(self.index);
        // SAFETY: generated code laid these out for the C function that the program imported.
        let [word, float] = unsafe { x86_64::call_c(&words) };
        let error = std::io::Error::last_os_error().raw_os_error().unwrap_or(0);
        self.runtime.world.activate();
        // SAFETY: this is the thread's own `errno`, which waiting for a collection may have changed.
        unsafe { *libc::__errno_location() = error };
        thread.go_on(Next::Return, Held::Word(word), Held::Word(float));
    }
}
