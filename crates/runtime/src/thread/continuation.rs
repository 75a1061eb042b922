//! Frames that were taken off a stack, so that any thread can finish their thunk.
//!
//! A continuation holds its size, its `Top`, the callee-saved registers, and the words from its top link
//! down to its update frame's frame pointer.

use super::stack::{self, Frame, Stack};
use super::{Held, Next, Thread};
use crate::loader::Program;
use crate::object::Address;
use crate::x86_64::{self, SAVED_WORDS};
use idler_abi::object::{ARRAY_LENGTH, Fixed, WORD};

const NEXT: usize = 2;
const VALUES: usize = 3;
/// A bit for each value that is a pointer.
const POINTERS: usize = 5;
const HEAP_WANTED: usize = 6;
const REGISTERS: usize = 7;
const FRAMES: usize = 11;

/// Besides calls, what a thread can be about to do when it is interrupted.
const STEPS: [Next; 10] = [
    Next::Return,
    Next::Claim,
    Next::Effect,
    Next::Await,
    Next::Take,
    Next::Read,
    Next::Put,
    Next::Retry,
    Next::Sleep,
    Next::Throw,
];

/// What is to be done for the top frame, as a thread holds it.
#[derive(Clone, Copy)]
pub struct Top {
    pub next: Next,
    pub values: [Held; 2],
    pub heap_wanted: usize,
}

impl Top {
    pub fn of(thread: &Thread) -> Self {
        let values = thread.values.each_ref().map(|value| value.get());
        Top { next: thread.next.get(), values, heap_wanted: thread.heap_wanted.get() }
    }

    fn write(self, object: Address) {
        let next = match self.next {
            Next::Call(code) => STEPS.len() + code as usize,
            next => STEPS.iter().position(|&step| step == next).expect("a thread that raises is not interrupted"),
        };
        let [first, second] = self.values;
        let pointers =
            u64::from(matches!(first, Held::Pointer(_))) | u64::from(matches!(second, Held::Pointer(_))) << 1;
        object.plus(NEXT).copy_from_slice(&[
            next as u64,
            first.bits(),
            second.bits(),
            pointers,
            self.heap_wanted as u64,
        ]);
    }
}

/// The frames from one link down to and including an update frame.
#[derive(Clone, Copy)]
pub struct Segment {
    pub link: Address,
    pub end: Address,
    pub registers: [u64; 4],
    pub top: Top,
}

impl Segment {
    pub fn words(self) -> usize {
        FRAMES + self.link.words_to(self.end)
    }

    pub fn freeze_into(self, object: Address) {
        object.write(0, Fixed::Continuation.header());
        object.write(ARRAY_LENGTH, self.words() as u64);
        self.top.write(object);
        object.plus(REGISTERS).copy_from_slice(&self.registers);
        self.link.copy_to(object.plus(FRAMES), self.words() - FRAMES);
    }
}

fn is_pointer(object: Address, value: usize) -> bool {
    object.read(POINTERS) >> value & 1 == 1
}

/// Where the pointers outside its frames are.
pub fn pointers(object: Address) -> impl Iterator<Item = Address> {
    (0..2).filter(move |&value| is_pointer(object, value)).map(move |value| object.plus(VALUES + value))
}

pub fn frames(program: &Program, object: Address) -> impl Iterator<Item = Frame<'_>> {
    stack::frames(program, object.plus(FRAMES), object.plus(object.length()))
}

pub fn stack_bytes(object: Address) -> usize {
    (object.length() + SAVED_WORDS) * WORD
}

/// Makes a thread whose stack has room go on with the frames. When they return, they answer its request.
pub fn thaw(program: &Program, object: Address, thread: &Thread) {
    let stack: &mut Stack = &mut thread.stack.borrow_mut();
    let (words, end) = (object.length() - FRAMES, stack.top.minus(1));
    let link = end.minus(words);
    end.write(0, x86_64::thawed());
    object.plus(FRAMES).copy_to(link, words);
    stack::relink(program, link, end.plus(1));
    stack.cut(link, std::array::from_fn(|index| object.read(REGISTERS + index)));

    let step = object.read(NEXT) as usize;
    let next = STEPS.get(step).copied().unwrap_or_else(|| Next::Call((step - STEPS.len()) as u32));
    let value = |index| match is_pointer(object, index) {
        true => Held::Pointer(object.pointer(VALUES + index)),
        false => Held::Word(object.read(VALUES + index)),
    };
    thread.go_on(next, value(0), value(1));
    thread.heap_wanted.set(object.read(HEAP_WANTED) as usize);
}
