//! Builds a kernel from the top down. It folds constants, and does nothing twice on one path.

use crate::language::{Operator::*, Sign::*, *};
use rustc_hash::FxHashMap;

const ENTRY: Label = Label(0);

/// A block's place in the tree of dominators.
#[derive(Clone, Copy)]
struct Ancestry {
    dominator: Label,
    depth: u32,
}

pub struct Builder {
    pub kernel: Kernel,
    pub current: Label,
    ancestry: Vec<Ancestry>,
    computed: FxHashMap<Operation, Vec<(Label, Value)>>,
    /// What is known of a truth from some block on.
    tested: FxHashMap<Value, Vec<(Label, bool)>>,
}

impl Builder {
    pub fn new() -> Self {
        Builder {
            kernel: Kernel { origins: Vec::new(), blocks: vec![Block::default()] },
            current: ENTRY,
            ancestry: vec![Ancestry { dominator: ENTRY, depth: 0 }],
            computed: FxHashMap::default(),
            tested: FxHashMap::default(),
        }
    }

    /// A block that is entered from these, and perhaps by loops. It stops unless it is given an end.
    pub fn block_after(&mut self, sources: impl IntoIterator<Item = Label>) -> Label {
        let dominator = sources.into_iter().reduce(|a, b| self.common_dominator(a, b)).unwrap_or(ENTRY);
        self.ancestry.push(Ancestry { dominator, depth: self.ancestry[dominator.0].depth + 1 });
        self.kernel.blocks.push(Block::default());
        Label(self.ancestry.len() - 1)
    }

    fn common_dominator(&self, mut a: Label, mut b: Label) -> Label {
        while a != b {
            let deeper = if self.ancestry[a.0].depth > self.ancestry[b.0].depth { &mut a } else { &mut b };
            *deeper = self.ancestry[deeper.0].dominator;
        }
        a
    }

    /// The latest of these things that was noted on every path to the current block.
    pub fn available<T: Clone>(&self, noted: &[(Label, T)]) -> Option<T> {
        let dominates = |label: Label| self.common_dominator(label, self.current) == label;
        noted.iter().rev().find(|(label, _)| dominates(*label)).map(|(_, thing)| thing.clone())
    }

    pub fn param(&mut self, block: Label, ty: Type) -> Value {
        let value = self.kernel.define(Origin::Param(ty));
        self.kernel.blocks[block.0].params.push(value);
        value
    }

    pub fn end(&mut self, end: End) {
        self.kernel.blocks[self.current.0].end = end;
    }

    pub fn word(&mut self, word: i64) -> Value {
        self.emit(Constant(word as u64), &[], Type::Word)
    }

    pub fn not(&mut self, truth: Value) -> Value {
        let one = self.word(1);
        self.apply(Xor, &[truth, one])
    }

    /// An operation whose result has the type of its last operand, unless it is a comparison.
    pub fn apply(&mut self, operator: Operator, operands: &[Value]) -> Value {
        let ty = if operator.compares() { Type::Word } else { self.kernel.type_of(operands[operands.len() - 1]) };
        self.emit(operator, operands, ty)
    }

    pub fn emit(&mut self, operator: Operator, operands: &[Value], ty: Type) -> Value {
        if let [x, y] = *operands
            && self.kernel.type_of(x) == Type::Word
            && let Some(simpler) = self.simplify(operator, x, y)
        {
            return simpler;
        }
        let operation = Operation { operator, operands: operands.to_vec(), ty };
        let earlier = self.computed.get(&operation).filter(|_| !operator.has_effect());
        if let Some(value) = earlier.and_then(|earlier| self.available(earlier)) {
            return value;
        }
        let block = if operands.is_empty() { ENTRY } else { self.current };
        let value = self.kernel.define(Origin::Operation(operation.clone()));
        self.kernel.blocks[block.0].steps.push(value);
        self.computed.entry(operation).or_default().push((block, value));
        value
    }

    fn simplify(&mut self, operator: Operator, x: Value, y: Value) -> Option<Value> {
        let ((x_base, x_constant), (y_base, y_constant)) = (self.kernel.displaced(x), self.kernel.displaced(y));
        let with_constant = |this: &mut Self, operator, value, constant| {
            let constant = this.word(constant);
            this.apply(operator, &[value, constant])
        };
        Some(match (operator, self.kernel.word(x), self.kernel.word(y)) {
            (_, Some(x), Some(y)) => self.word(fold(operator, x, y)?),
            (Add | Multiply | And | Or | Xor | Equal, Some(_), None) => self.apply(operator, &[y, x]),
            (Add | Or | Xor | ShiftLeft | ShiftRight(_), _, Some(0)) | (Multiply | Quot(_), _, Some(1)) => x,
            (Multiply | And, _, Some(0)) => y,
            (Subtract, _, Some(constant)) => with_constant(self, Add, x, constant.wrapping_neg()),
            (Add, _, Some(constant)) if x_constant != 0 => {
                with_constant(self, Add, x_base, constant.wrapping_add(x_constant))
            }
            // Constants move outwards, where an address can take them.
            (Add, None, None) if x_constant != 0 || y_constant != 0 => {
                let sum = self.apply(Add, &[x_base, y_base]);
                with_constant(self, Add, sum, x_constant.wrapping_add(y_constant))
            }
            (Equal, _, Some(1)) if self.kernel.is_truth(x) => x,
            (Equal, _, Some(0)) if self.kernel.is_truth(x) => self.not(x),
            (Xor, _, Some(1)) => self.negated(x)?,
            _ => return None,
        })
    }

    fn negated(&self, value: Value) -> Option<Value> {
        let Operation { operator: Xor, operands, .. } = self.kernel.operation(value)? else { return None };
        (self.kernel.word(operands[1]) == Some(1)).then_some(operands[0])
    }

    /// Whether a truth holds here, if that is known.
    pub fn known(&self, truth: Value) -> Option<bool> {
        if let Some(opposite) = self.negated(truth) {
            return self.known(opposite).map(|holds| !holds);
        }
        self.kernel.word(truth).map(|word| word != 0).or_else(|| self.available(self.tested.get(&truth)?))
    }

    /// Stops unless the truth holds.
    pub fn require(&mut self, truth: Value) {
        if self.known(truth) != Some(true) {
            self.emit(Require(true), &[truth], Type::Word);
            self.tested.entry(truth).or_default().push((self.current, true));
        }
    }

    /// The blocks in which a truth holds and does not, where they can be reached.
    pub fn fork(&mut self, truth: Value) -> [Option<Label>; 2] {
        if let Some(holds) = self.known(truth) {
            return [holds, !holds].map(|reached| reached.then_some(self.current));
        }
        if let Some(opposite) = self.negated(truth) {
            let [fails, holds] = self.fork(opposite);
            return [holds, fails];
        }
        let targets = [true, false].map(|holds| {
            let target = self.block_after([self.current]);
            self.tested.entry(truth).or_default().push((target, holds));
            target
        });
        self.end(End::Branch(truth, targets.map(|target| Edge { target, arguments: Vec::new() })));
        targets.map(Some)
    }
}

fn fold(operator: Operator, x: i64, y: i64) -> Option<i64> {
    Some(match operator {
        Add => x.wrapping_add(y),
        Subtract => x.wrapping_sub(y),
        Multiply => x.wrapping_mul(y),
        Quot(Signed) => x.checked_div(y)?,
        Rem(Signed) => x.checked_rem(y)?,
        And => x & y,
        Or => x | y,
        Xor => x ^ y,
        ShiftLeft => x.wrapping_shl(y as u32),
        ShiftRight(Signed) => x.wrapping_shr(y as u32),
        ShiftRight(Unsigned) => (x as u64).wrapping_shr(y as u32) as i64,
        Equal => (x == y).into(),
        Less(Signed) => (x < y).into(),
        Less(Unsigned) => ((x as u64) < y as u64).into(),
        _ => return None,
    })
}
