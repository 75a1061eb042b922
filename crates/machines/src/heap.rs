//! Values, and a heap that marks and sweeps. Objects never move, so an address is also a name to show.

use crate::language::Literal;
use std::hash::Hash;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(pub u32);

/// `C` is a machine's way of referring to a lazy value.
#[derive(Clone, Copy, PartialEq)]
pub enum Value<C> {
    Void,
    /// An `Int#`, `Word#`, `Char#` or `Addr#`.
    Word(i64),
    Float(f32),
    Double(f64),
    /// A variable, an `MVar#` or an array.
    Unlifted(Address),
    Closure(C),
}

impl<C> From<&Literal> for Value<C> {
    fn from(literal: &Literal) -> Self {
        match literal {
            Literal::Void => Value::Void,
            Literal::Word(word) => Value::Word(*word),
            Literal::Float(number) => Value::Float(*number),
            Literal::Double(number) => Value::Double(*number),
            Literal::Bytes(bytes) => Value::Word(bytes.as_ptr().expose_provenance() as i64),
        }
    }
}

/// What a machine keeps in the heap itself.
pub trait Node: Sized {
    type Closure: Copy + Eq + Hash;

    /// How many words a pointer to a lazy value takes.
    const POINTER_WORDS: usize;

    fn words(&self) -> usize;

    /// Follows indirections as far as they go, and says whether what it comes to is evaluated.
    fn settle(heap: &Heap<Self>, closure: Self::Closure) -> (Value<Self::Closure>, bool);

    /// The constructor of a settled closure.
    fn constructor(heap: &Heap<Self>, closure: Self::Closure) -> Option<crate::language::ConstructorId>;
}

pub enum Object<N: Node> {
    Free,
    Node(N),
    /// A variable or an array. An `MVar#` has one element or none.
    Cells(Vec<Value<N::Closure>>),
    /// In units that give it the alignment of `malloc`.
    Bytes {
        units: Box<[u128]>,
        length: usize,
    },
}

impl<N: Node> Object<N> {
    fn words(&self) -> usize {
        match self {
            Object::Free => 0,
            Object::Node(node) => node.words(),
            Object::Cells(cells) => 1 + cells.len().max(1) * N::POINTER_WORDS,
            Object::Bytes { length, .. } => 2 + length.div_ceil(8),
        }
    }
}

/// The least that is allocated between two collections, unless the objects are large.
const FEWEST_OBJECTS: usize = 1 << 15;
const FEWEST_WORDS: usize = 1 << 20;

pub struct Heap<N: Node> {
    objects: Vec<Object<N>>,
    free: Vec<Address>,
    pub allocated_words: usize,
    /// As the last collection found it.
    pub live_words: usize,
    pub peak_words: usize,
    pub collections: usize,
    /// The next collection is due at this many objects in use, or at this many words allocated.
    collect_at: (usize, usize),
}

/// The state of marking, to which a machine adds what its closures lead to.
pub struct Marks<C> {
    reached: Vec<bool>,
    pub pending: Vec<Value<C>>,
}

impl<C> Marks<C> {
    /// Gives whether the object had not been reached before.
    pub fn reach(&mut self, address: Address) -> bool {
        !std::mem::replace(&mut self.reached[address.0 as usize], true)
    }
}

impl<N: Node> Heap<N> {
    pub fn new() -> Self {
        let (objects, free) = (Vec::new(), Vec::new());
        Heap {
            objects,
            free,
            allocated_words: 0,
            live_words: 0,
            peak_words: 0,
            collections: 0,
            collect_at: (FEWEST_OBJECTS, FEWEST_WORDS),
        }
    }

    pub fn allocate(&mut self, object: Object<N>) -> Address {
        let address = self.free.pop().unwrap_or_else(|| {
            self.objects.push(Object::Free);
            Address(self.objects.len() as u32 - 1)
        });
        self.fill(address, object);
        address
    }

    /// For a place that was allocated as `Free`, so that objects can point to each other.
    pub fn fill(&mut self, address: Address, object: Object<N>) {
        self.allocated_words += object.words();
        self[address] = object;
    }

    pub fn objects_mut(&mut self) -> &mut [Object<N>] {
        &mut self.objects
    }

    pub fn wants_collection(&self) -> bool {
        self.objects.len() - self.free.len() >= self.collect_at.0 || self.allocated_words >= self.collect_at.1
    }

    pub fn demand_collection(&mut self) {
        self.collect_at = (0, 0);
    }

    /// Frees what the roots do not lead to. `follow` marks what one closure points to.
    pub fn collect(
        &mut self,
        roots: Vec<Value<N::Closure>>,
        mut follow: impl FnMut(&Self, N::Closure, &mut Marks<N::Closure>),
    ) {
        let (root_count, mut marks) = (roots.len(), Marks { reached: vec![false; self.objects.len()], pending: roots });
        while let Some(value) = marks.pending.pop() {
            match value {
                Value::Closure(closure) => follow(self, closure, &mut marks),
                Value::Unlifted(address) if marks.reach(address) => {
                    if let Object::Cells(cells) = &self[address] {
                        marks.pending.extend(cells);
                    }
                }
                _ => {}
            }
        }
        self.free.clear();
        self.live_words = 0;
        for (index, (object, reached)) in self.objects.iter_mut().zip(marks.reached).enumerate().rev() {
            if reached {
                self.live_words += object.words();
            } else {
                *object = Object::Free;
                self.free.push(Address(index as u32));
            }
        }
        self.collections += 1;
        self.peak_words = self.peak_words.max(self.live_words);
        // Each collection sweeps every place, so it waits until they are all in use.
        let (places, live) = (self.objects.len(), self.objects.len() - self.free.len());
        let objects = places.max(2 * live + root_count / 2).max(live + FEWEST_OBJECTS);
        self.collect_at = (objects, self.allocated_words + self.live_words.max(16 * places).max(FEWEST_WORDS));
    }
}

impl<N: Node> std::ops::Index<Address> for Heap<N> {
    type Output = Object<N>;

    fn index(&self, address: Address) -> &Object<N> {
        &self.objects[address.0 as usize]
    }
}

impl<N: Node> std::ops::IndexMut<Address> for Heap<N> {
    fn index_mut(&mut self, address: Address) -> &mut Object<N> {
        &mut self.objects[address.0 as usize]
    }
}
