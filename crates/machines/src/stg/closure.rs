//! What the STG machine keeps in the heap.

use crate::heap::{self, Address, Heap, Marks, Object};
use crate::language::{ConstructorId, Form};

pub type Value = heap::Value<Address>;

/// A code pointer and the values of its free variables. All but the first have a standard code.
pub enum Closure<'p> {
    /// A function or a thunk.
    Form(&'p Form, Box<[Value]>),
    Constructor(ConstructorId, Box<[Value]>),
    /// A function, and fewer arguments than it takes.
    Partial(Address, Box<[Value]>),
    /// A thunk under evaluation. It has let go of its free variables.
    Blackhole(&'p Form),
    /// A thunk whose value was in the heap already.
    Indirection(Value),
    /// A thunk whose evaluation raised this exception.
    Failed(Value),
}

impl heap::Node for Closure<'_> {
    type Closure = Address;

    const POINTER_WORDS: usize = 1;

    fn words(&self) -> usize {
        match self {
            // A thunk has room for an indirection.
            Closure::Form(form, values) => 1 + values.len().max(form.updatable.into()),
            Closure::Constructor(_, values) => 1 + values.len(),
            Closure::Partial(_, values) => 2 + values.len(),
            Closure::Blackhole(_) | Closure::Indirection(_) | Closure::Failed(_) => 2,
        }
    }

    fn settle(heap: &Heap<Self>, address: Address) -> (Value, bool) {
        match &heap[address] {
            Object::Node(Closure::Indirection(value)) => (*value, true),
            Object::Node(Closure::Form(form, _)) => (Value::Closure(address), !form.updatable),
            Object::Node(Closure::Blackhole(_) | Closure::Failed(_)) => (Value::Closure(address), false),
            _ => (Value::Closure(address), true),
        }
    }

    fn constructor(heap: &Heap<Self>, address: Address) -> Option<ConstructorId> {
        if let Object::Node(Closure::Constructor(id, _)) = heap[address] { Some(id) } else { None }
    }
}

/// Marks a closure for the collector.
pub fn follow(heap: &Heap<Closure>, address: Address, marks: &mut Marks<Address>) {
    let (true, Object::Node(closure)) = (marks.reach(address), &heap[address]) else { return };
    match closure {
        Closure::Form(_, values) | Closure::Constructor(_, values) => marks.pending.extend(values),
        Closure::Partial(function, values) => marks.pending.extend(values.iter().chain(&[Value::Closure(*function)])),
        Closure::Indirection(value) | Closure::Failed(value) => marks.pending.push(*value),
        Closure::Blackhole(_) => {}
    }
}
