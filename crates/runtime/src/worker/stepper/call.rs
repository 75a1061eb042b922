//! A C call that the verifier answers in the function's place.

use crate::object::Address;
use crate::thread::{Held, Next, ThreadRef};
use idler_host::c;

/// Its methods trust, as the C function would, that an argument points to what the function expects.
pub struct Call<'a> {
    pub symbol: &'a str,
    pub(super) words: [u64; c::CALL_WORDS],
    pub(super) thread: ThreadRef,
}

impl Call<'_> {
    pub fn integer(&self, argument: usize) -> i64 {
        self.words[1 + argument] as i64
    }

    fn address(&self, argument: usize) -> Address {
        Address(self.words[1 + argument])
    }

    pub fn c_string(&self, argument: usize) -> Vec<u8> {
        self.address(argument).c_string()
    }

    pub fn bytes(&self, argument: usize, count: usize) -> Vec<u8> {
        self.address(argument).bytes(count)
    }

    pub fn store<T: Copy>(&self, argument: usize, contents: &[T]) {
        self.address(argument).copy_from_slice(contents);
    }

    /// Makes the real call.
    pub fn perform(&self) -> i64 {
        // SAFETY: generated code laid these out for the C function that the program imported.
        unsafe { c::call(&self.words)[0] as i64 }
    }

    pub fn answer(self, result: i64) {
        self.thread.go_on(Next::Return, Held::Word(result as u64), Held::NOTHING);
    }
}
