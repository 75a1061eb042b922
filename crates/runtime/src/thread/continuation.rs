//! Frames that were taken off a stack, so that any thread can finish their thunk.
//!
//! A continuation holds its size, the thunk whose value its top frame waits for (or zero), the
//! callee-saved registers, and the words from its top link down to its update frame's frame pointer.

use super::stack::{self, Frame, Stack};
use crate::loader::Program;
use crate::object::{Address, Pointer};
use crate::x86_64::{self, SAVED_WORDS};
use idler_abi::object::{ARRAY_LENGTH, Fixed, WORD};

pub const AWAITED: usize = 2;
const REGISTERS: usize = 3;
const FRAMES: usize = 7;

/// The frames from one link down to and including an update frame.
#[derive(Clone, Copy)]
pub struct Segment {
    pub link: Address,
    pub end: Address,
    pub registers: [u64; 4],
    pub awaited: Pointer,
}

impl Segment {
    pub fn words(self) -> usize {
        FRAMES + self.link.words_to(self.end)
    }

    pub fn freeze_into(self, object: Address) {
        object.write(0, Fixed::Continuation.header());
        object.write(ARRAY_LENGTH, self.words() as u64);
        object.write(AWAITED, self.awaited.0);
        object.plus(REGISTERS).copy_from_slice(&self.registers);
        self.link.copy_to(object.plus(FRAMES), self.words() - FRAMES);
    }
}

pub fn frames(program: &Program, object: Address) -> impl Iterator<Item = Frame<'_>> {
    stack::frames(program, object.plus(FRAMES), object.plus(object.length()))
}

pub fn stack_bytes(object: Address) -> usize {
    (object.length() + SAVED_WORDS) * WORD
}

/// Pushes the frames on a stack that has room. When they return, they answer its pending request.
pub fn thaw(program: &Program, object: Address, stack: &mut Stack) {
    let (words, end) = (object.length() - FRAMES, stack.top.minus(1));
    let link = end.minus(words);
    end.write(0, x86_64::thawed());
    object.plus(FRAMES).copy_to(link, words);
    stack::relink(program, link, end.plus(1));
    stack.cut(link, std::array::from_fn(|index| object.read(REGISTERS + index)));
}
