//! Serving what a thread has asked for.

use super::{Successor, Worker};
use crate::object::{Address, Pointer};
use crate::remote::{Name, Node};
use crate::scheduler::clock::Alarm;
use crate::sync::lock;
use crate::thread::{Held, Next, ThreadRef};
use idler_abi::Request;
use std::sync::atomic::Ordering::Relaxed;

impl Worker<'_> {
    #[inline]
    pub(super) fn serve(&mut self, thread: ThreadRef) -> Successor {
        let (runtime, context) = (self.runtime, self.context);
        let word = |index: usize| context.arguments[index].get();
        let (size, pointer) = (|index| word(index) as usize, |index| Pointer(word(index)));
        let go_on = |next| thread.go_on(next, Held::Pointer(pointer(0)), Held::NOTHING);
        let go_on_with_both = |next| thread.go_on(next, Held::Pointer(pointer(0)), Held::Pointer(pointer(1)));
        let weaks = || lock(&runtime.weaks);
        match context.request.get() {
            Request::Poll => return self.poll(thread),
            Request::Finish => return self.finish(thread),
            Request::AwaitThunk => go_on(Next::Await),
            Request::Raise => go_on(Next::Raise),
            Request::NoDuplicate => thread.next.set(Next::Effect),
            Request::Claim => thread.next.set(Next::Claim),
            Request::NewBytes => return self.new_bytes(thread, size(0), false),
            Request::NewPinnedBytes => return self.new_bytes(thread, size(0), true),
            Request::NewArray => return self.new_array(thread, size(0), pointer(1)),
            Request::CopyArray => {
                self.copy_array(pointer(0).address(), size(1), pointer(2).address(), size(3), size(4))
            }
            Request::Foreign => return self.call_blocking(thread),
            Request::Fork => return self.fork(thread, pointer(0)),
            Request::Yield => return Some(self.rotate(thread)),
            Request::Delay if word(0) as i64 <= 0 && !thread.parking.is_wanted() => return Some(self.rotate(thread)),
            Request::Delay => Alarm::new(runtime, (word(0) as i64).max(0), None).give_to(&thread),
            Request::AwaitDescriptor => {
                Alarm::new(runtime, word(2) as i64, Some((word(0) as i32, word(1) as i16))).give_to(&thread)
            }
            Request::MyThread => return self.give(thread, self.id_of(thread)),
            Request::ThrowTo => go_on_with_both(Next::Throw),
            Request::ThreadStatus => return self.give_word(thread, self.status(pointer(0))),
            Request::LabelThread => self.label(pointer(0), Address(word(1)).text()),
            Request::NewMVar => return self.new_mvar(thread),
            Request::TakeMVar => go_on(Next::Take),
            Request::ReadMVar => go_on(Next::Read),
            Request::AwaitChange => go_on(Next::Retry),
            Request::PutMVar => go_on_with_both(Next::Put),
            Request::TryTakeMVar => return self.try_take_mvar(thread, pointer(0), Next::Take),
            Request::TryReadMVar => return self.try_take_mvar(thread, pointer(0), Next::Read),
            Request::TryPutMVar => return self.try_put_mvar(thread, pointer(0), pointer(1)),
            Request::ThisNode => return self.give_word(thread, runtime.node().into()),
            Request::NodeCount => {
                return self.give_word(thread, runtime.remote.as_ref().map_or(1, |it| it.nodes as u64));
            }
            Request::StartCall => return self.start_call(thread, word(0) as Node, pointer(1), pointer(2)),
            Request::CancelCall => self.cancel_call(Name(word(1)), word(0) as Node, pointer(2)),
            Request::AnswerCall => self.answer_call(thread, pointer(0)),
            Request::NewWeak => {
                let finalizer = (word(3) > 0).then_some(pointer(2));
                return self.give_word(thread, weaks().add(pointer(0), pointer(1), finalizer, word(3) == 2));
            }
            Request::ReadWeak => return self.give_maybe(thread, weaks().value(word(0))),
            Request::KillWeak => return self.give_maybe(thread, weaks().kill(word(0))),
            Request::KillWeaksAtExit => weaks().kill_at_exit(),
            Request::NextFinalizer => return self.give_maybe(thread, weaks().due.pop_front()),
            Request::StableName => return self.give_word(thread, weaks().name(pointer(0))),
            Request::Fingerprint => {
                return self
                    .give_word(thread, self.fingerprint(pointer(0), pointer(1).address(), pointer(2).address()));
            }
            Request::Uncaught => runtime.died_of_deadlock.store(word(0) == 1, Relaxed),
            Request::WorkerCount => return self.give_word(thread, runtime.workers.len() as u64),
            Request::Collect => self.collect(thread, true),
            Request::ArgumentCount => return self.give_word(thread, runtime.arguments.len() as u64),
            Request::Argument => {
                return self.give_word(thread, runtime.arguments.get(size(0)).map_or(c"", |it| it).as_ptr() as u64);
            }
            Request::Observe => {}
            Request::Exit => return self.exit(word(0) as i32),
        }
        Some(thread)
    }

    pub(super) fn exit(&self, status: i32) -> Successor {
        self.runtime.counters.allocated.add(self.station.nursery_used() + self.station.local.borrow().large_bytes);
        self.runtime.exit(status);
        None
    }
}
