//! The kernel language: a graph of blocks in single-assignment form, which does the work of one index.
//!
//! It has numbers and arrays of numbers, and no heap. No array is both read and written.

use idler_core::Element;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// 64 bits. A truth is 0 or 1.
    Word,
    Float,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub usize);

/// The position of one of a kernel's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Signed,
    Unsigned,
}

/// Arithmetic is that of its operands' type, and means what the Core primitive does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Index,
    Argument(Slot),
    /// Its bits.
    Constant(u64),
    Add,
    Subtract,
    Multiply,
    Negate,
    MultiplyHigh(Sign),
    Quot(Sign),
    Rem(Sign),
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight(Sign),
    PopCount,
    LeadingZeros,
    TrailingZeros,
    ByteSwap,
    Divide,
    Abs,
    Sqrt,
    Floor,
    Ceiling,
    Truncate,
    Round,
    /// A function of the C library, by the name of its form for doubles.
    Math(&'static str),
    /// To the result's type. The sign is that of a word that is converted.
    Convert(Sign),
    Reinterpret,
    Equal,
    Less(Sign),
    /// For floating-point numbers only.
    LessEqual,
    /// A truth, then the result if it holds and if it does not.
    Select,
    /// Takes an index.
    Load(Element, Slot),
    /// Takes an index and a value.
    Store(Element, Slot),
    /// Stops unless its operand is this truth.
    Require(bool),
}

impl Operator {
    pub fn has_effect(self) -> bool {
        matches!(self, Operator::Store(..) | Operator::Require(_))
    }

    /// Whether it must stay behind the tests that guard it.
    pub fn can_fail(self) -> bool {
        matches!(self, Operator::Load(..) | Operator::Quot(_) | Operator::Rem(_))
    }

    pub fn compares(self) -> bool {
        matches!(self, Operator::Equal | Operator::Less(_) | Operator::LessEqual)
    }

    pub fn slot_mut(&mut self) -> Option<&mut Slot> {
        match self {
            Operator::Argument(slot) | Operator::Load(_, slot) | Operator::Store(_, slot) => Some(slot),
            _ => None,
        }
    }
}

pub fn element_type(element: Element) -> Type {
    match element {
        Element::Float => Type::Float,
        Element::Double => Type::Double,
        _ => Type::Word,
    }
}

pub fn element_sign(element: Element) -> Sign {
    if matches!(element, Element::Int8 | Element::Int16 | Element::Int32) { Sign::Signed } else { Sign::Unsigned }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operation {
    pub operator: Operator,
    pub operands: Vec<Value>,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub target: Label,
    pub arguments: Vec<Value>,
}

#[derive(Clone, Debug, Default)]
pub enum End {
    /// See Note [Stopping] in the library.
    #[default]
    Stop,
    Finish,
    Jump(Edge),
    /// A truth, then the edge taken if it holds and if it does not.
    Branch(Value, [Edge; 2]),
}

impl End {
    pub fn edges(&self) -> &[Edge] {
        match self {
            End::Stop | End::Finish => &[],
            End::Jump(edge) => std::slice::from_ref(edge),
            End::Branch(_, edges) => edges,
        }
    }

    pub fn edges_mut(&mut self) -> &mut [Edge] {
        match self {
            End::Stop | End::Finish => &mut [],
            End::Jump(edge) => std::slice::from_mut(edge),
            End::Branch(_, edges) => edges,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub params: Vec<Value>,
    /// The values that it computes, in order.
    pub steps: Vec<Value>,
    pub end: End,
}

#[derive(Clone, Debug)]
pub enum Origin {
    Param(Type),
    Operation(Operation),
}

/// Once it is tidied, each block comes after those that lead to it, except by the edge that closes a loop.
#[derive(Clone, Debug, Default)]
pub struct Kernel {
    pub origins: Vec<Origin>,
    /// The first is the entry.
    pub blocks: Vec<Block>,
}

impl Kernel {
    pub fn define(&mut self, origin: Origin) -> Value {
        self.origins.push(origin);
        Value(self.origins.len() - 1)
    }

    pub fn operation(&self, value: Value) -> Option<&Operation> {
        if let Origin::Operation(operation) = &self.origins[value.0] { Some(operation) } else { None }
    }

    pub fn steps<'a>(&'a self, block: &'a Block) -> impl Iterator<Item = (Value, &'a Operation)> {
        block.steps.iter().filter_map(|&value| Some((value, self.operation(value)?)))
    }

    pub fn operations(&self) -> impl Iterator<Item = &Operation> {
        self.blocks.iter().flat_map(|block| self.steps(block)).map(|(_, operation)| operation)
    }

    pub fn type_of(&self, value: Value) -> Type {
        match self.origins[value.0] {
            Origin::Param(ty) | Origin::Operation(Operation { ty, .. }) => ty,
        }
    }

    /// The value of a constant word.
    pub fn word(&self, value: Value) -> Option<i64> {
        match self.operation(value)? {
            Operation { operator: Operator::Constant(bits), ty: Type::Word, .. } => Some(*bits as i64),
            _ => None,
        }
    }

    /// A word as another plus a constant.
    pub fn displaced(&self, value: Value) -> (Value, i64) {
        match self.operation(value) {
            Some(Operation { operator: Operator::Add, operands, .. })
                if let Some(constant) = self.word(operands[1]) =>
            {
                (operands[0], constant)
            }
            _ => (value, 0),
        }
    }

    /// Whether the value is seen to be 0 or 1.
    pub fn is_truth(&self, value: Value) -> bool {
        self.is_truth_within(value, 6)
    }

    fn is_truth_within(&self, value: Value, depth: u32) -> bool {
        self.operation(value).is_some_and(|Operation { operator, operands, .. }| match operator {
            Operator::And | Operator::Or | Operator::Xor => {
                depth > 0 && operands.iter().all(|&operand| self.is_truth_within(operand, depth - 1))
            }
            _ => operator.compares() || matches!(self.word(value), Some(0 | 1)),
        })
    }

    /// How many loops each block of a tidied kernel is in.
    pub fn loop_depths(&self) -> Vec<u32> {
        let mut sources = vec![Vec::new(); self.blocks.len()];
        for (source, block) in self.blocks.iter().enumerate() {
            block.end.edges().iter().for_each(|edge| sources[edge.target.0].push(source));
        }
        let mut depths = vec![0; self.blocks.len()];
        for head in (0..self.blocks.len()).filter(|&head| sources[head].iter().any(|&source| source >= head)) {
            let mut pending: Vec<_> = sources[head].iter().copied().filter(|&source| source >= head).collect();
            let mut inside = rustc_hash::FxHashSet::from_iter([head]);
            while let Some(block) = pending.pop() {
                if inside.insert(block) {
                    pending.extend(&sources[block]);
                }
            }
            inside.into_iter().for_each(|block| depths[block] += 1);
        }
        depths
    }

    pub fn has_loops(&self) -> bool {
        self.loop_depths().iter().any(|&depth| depth > 0)
    }
}
