//! Closures, which are pairs of code and a frame, and frames, which are all that is in the heap.
//!
//! Note [Sharing]
//!
//! A suspension is only ever in one place: on the stack, and then in a slot. Whoever copies from that slot gets
//! a reference to the slot instead. Entering it pushes a marker, and the value that comes back to the marker is
//! written to the slot. So each suspension is evaluated once.

use super::code::{Code, Label, Slot};
use crate::heap::{self, Address, Heap, Object};
use crate::language::ConstructorId;

pub type Value = heap::Value<Closure>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Closure {
    /// Unevaluated. See Note [Sharing].
    Suspension(Label, Address),
    /// The code `Enter (Arg n)`, with that frame.
    Reference(Slot, Address),
    /// Its fields are the frame.
    Constructor(ConstructorId, Address),
    /// A combinator, whose first arguments are the frame.
    Function(Label, Address),
    /// Raises the exception that is the frame.
    Failed(Address),
    /// In a slot whose suspension is under evaluation.
    Blackhole,
    /// In a slot that has not been written, or that the collector found to be dead.
    Empty,
}

pub struct Frame(pub Box<[Value]>);

/// The frame with no slots, and the one with a slot for each definition.
pub const NO_FRAME: Address = Address(0);
pub const GLOBALS: Address = Address(1);

impl Heap<Frame> {
    pub fn slots(&self, frame: Address) -> &[Value] {
        if let Object::Node(Frame(slots)) = &self[frame] { slots } else { &[] }
    }

    pub fn write(&mut self, frame: Address, slot: Slot, value: Value) {
        if let Object::Node(Frame(slots)) = &mut self[frame] {
            slots[slot as usize] = value;
        }
    }

    /// What a slot holds, fit to be copied. See Note [Sharing].
    pub fn share(&self, frame: Address, slot: Slot) -> Value {
        match self.slots(frame).get(slot as usize) {
            Some(Value::Closure(Closure::Suspension(..) | Closure::Blackhole | Closure::Empty)) => {
                Value::Closure(Closure::Reference(slot, frame))
            }
            other => other.copied().unwrap_or(Value::Void),
        }
    }

    pub fn new_frame(&mut self, slots: Box<[Value]>) -> Address {
        if slots.is_empty() { NO_FRAME } else { self.allocate(Object::Node(Frame(slots))) }
    }

    /// A frame is shared by all its combinator's labels, so keeping it whole would keep much that is dead.
    /// Only the slots that some live code can read are kept.
    pub fn collect_frames(&mut self, code: &Code, roots: Vec<Value>) {
        let (mut starts, mut total) = (Vec::new(), 0);
        for object in self.objects_mut() {
            starts.push(total);
            total += if let Object::Node(Frame(slots)) = object { slots.len() } else { 0 };
        }
        let mut live = vec![false; total];
        self.collect(roots, |heap, closure, marks| {
            let (frame, some) = match &closure {
                Closure::Suspension(label, frame) => (*frame, Some(&code.block(*label).uses[..])),
                Closure::Reference(slot, frame) => (*frame, Some(std::slice::from_ref(slot))),
                Closure::Constructor(_, frame) | Closure::Function(_, frame) | Closure::Failed(frame) => (*frame, None),
                Closure::Blackhole | Closure::Empty => return,
            };
            marks.reach(frame);
            let (slots, start) = (heap.slots(frame), starts[frame.0 as usize]);
            let keep = |slot: usize| {
                if !std::mem::replace(&mut live[start + slot], true) {
                    marks.pending.push(slots[slot]);
                }
            };
            match some {
                Some(some) => some.iter().map(|&slot| slot as usize).for_each(keep),
                None => (0..slots.len()).for_each(keep),
            }
        });
        for (object, start) in self.objects_mut().iter_mut().zip(starts) {
            if let Object::Node(Frame(slots)) = object {
                let dead = slots.iter_mut().zip(&live[start..]).filter(|(_, live)| !**live);
                dead.for_each(|(slot, _)| *slot = Value::Closure(Closure::Empty));
            }
        }
    }
}

impl heap::Node for Frame {
    type Closure = Closure;

    const POINTER_WORDS: usize = 2;

    fn words(&self) -> usize {
        self.0.len() * Self::POINTER_WORDS
    }

    fn settle(heap: &Heap<Self>, mut closure: Closure) -> (Value, bool) {
        while let Closure::Reference(slot, frame) = closure {
            match heap.share(frame, slot) {
                Value::Closure(next) if next == closure => break,
                Value::Closure(next) => closure = next,
                value => return (value, true),
            }
        }
        (Value::Closure(closure), matches!(closure, Closure::Constructor(..) | Closure::Function(..)))
    }

    fn constructor(_: &Heap<Self>, closure: Closure) -> Option<ConstructorId> {
        if let Closure::Constructor(id, _) = closure { Some(id) } else { None }
    }
}
