//! Straightens a kernel: joins blocks, turns small branches into selections, and drops what is not used.

use crate::language::{Operator::*, *};
use rustc_hash::FxHashMap;

/// The most steps that are done whether or not their branch is taken.
const LONGEST_ARM: usize = 12;

/// Gives the slots that are still used. The kernel now knows each by its position among them.
pub fn tidy(kernel: &mut Kernel) -> Vec<Slot> {
    loop {
        sort_blocks(kernel);
        drop_unused(kernel);
        let mut tidier = Tidier { entries: entry_counts(kernel), kernel, replaced: FxHashMap::default() };
        let mut changed = false;
        for block in 0..tidier.kernel.blocks.len() {
            while tidier.entries[block] > 0 && tidier.improve(block) {
                changed = true;
            }
        }
        tidier.share_and_replace();
        if !changed {
            drop_unused(kernel);
            return renumber_slots(kernel);
        }
    }
}

/// Puts the blocks that can be reached in reverse postorder.
fn sort_blocks(kernel: &mut Kernel) {
    fn visit(kernel: &Kernel, label: Label, seen: &mut [bool], order: &mut Vec<Label>) {
        if !std::mem::replace(&mut seen[label.0], true) {
            kernel.blocks[label.0].end.edges().iter().for_each(|edge| visit(kernel, edge.target, seen, order));
            order.push(label);
        }
    }
    let mut order = Vec::new();
    visit(kernel, Label(0), &mut vec![false; kernel.blocks.len()], &mut order);
    order.reverse();
    let renamed: FxHashMap<Label, Label> = order.iter().copied().zip((0..).map(Label)).collect();
    kernel.blocks = order.iter().map(|label| std::mem::take(&mut kernel.blocks[label.0])).collect();
    for edge in kernel.blocks.iter_mut().flat_map(|block| block.end.edges_mut()) {
        edge.target = renamed[&edge.target];
    }
}

fn entry_counts(kernel: &Kernel) -> Vec<usize> {
    let mut counts = vec![0; kernel.blocks.len()];
    counts[0] = 1;
    kernel.blocks.iter().flat_map(|block| block.end.edges()).for_each(|edge| counts[edge.target.0] += 1);
    counts
}

fn drop_unused(kernel: &mut Kernel) {
    let (mut pending, mut passed) = (Vec::new(), FxHashMap::<Value, Vec<Value>>::default());
    for block in &kernel.blocks {
        pending.extend(kernel.steps(block).filter(|(_, it)| it.operator.has_effect()).map(|(value, _)| value));
        if let End::Branch(truth, _) = block.end {
            pending.push(truth);
        }
        for edge in block.end.edges() {
            for (&param, &argument) in kernel.blocks[edge.target.0].params.iter().zip(&edge.arguments) {
                passed.entry(param).or_default().push(argument);
            }
        }
    }
    let mut used = vec![false; kernel.origins.len()];
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut used[value.0], true) {
            pending.extend(kernel.operation(value).map(|it| &it.operands).or(passed.get(&value)).into_iter().flatten());
        }
    }
    let params: Vec<_> = kernel.blocks.iter().map(|block| block.params.clone()).collect();
    for block in &mut kernel.blocks {
        block.params.retain(|param| used[param.0]);
        block.steps.retain(|step| used[step.0]);
        for edge in block.end.edges_mut() {
            let mut params = params[edge.target.0].iter();
            edge.arguments.retain(|_| params.next().is_some_and(|param| used[param.0]));
        }
    }
}

fn renumber_slots(kernel: &mut Kernel) -> Vec<Slot> {
    let mut slots = Vec::new();
    for step in kernel.blocks.iter().flat_map(|block| &block.steps) {
        if let Origin::Operation(operation) = &mut kernel.origins[step.0]
            && let Some(slot) = operation.operator.slot_mut()
        {
            if !slots.contains(slot) {
                slots.push(*slot);
            }
            *slot = Slot(slots.iter().take_while(|it| *it != slot).count());
        }
    }
    slots
}

struct Tidier<'a> {
    kernel: &'a mut Kernel,
    /// How many edges lead to each block. It may count too many.
    entries: Vec<usize>,
    replaced: FxHashMap<Value, Value>,
}

/// One way out of a branch: steps that can be done on the other way too, its stores, and how it goes on.
struct Arm {
    block: Option<Label>,
    steps: Vec<Value>,
    stores: Vec<Operation>,
    end: End,
}

impl Tidier<'_> {
    fn add(&mut self, block: usize, operator: Operator, operands: &[Value], ty: Type) -> Value {
        let value = self.kernel.define(Origin::Operation(Operation { operator, operands: operands.to_vec(), ty }));
        self.kernel.blocks[block].steps.push(value);
        value
    }

    /// A truth that holds where the given one has that value.
    fn is(&mut self, block: usize, truth: Value, holds: bool) -> Value {
        if holds {
            return truth;
        }
        let one = self.add(block, Constant(1), &[], Type::Word);
        self.add(block, Xor, &[truth, one], Type::Word)
    }

    fn select(&mut self, block: usize, truth: Value, yes: &[Value], no: &[Value]) -> Vec<Value> {
        let choose = |(&yes, &no)| self.add(block, Select, &[truth, yes, no], self.kernel.type_of(yes));
        yes.iter().zip(no).map(choose).collect()
    }

    /// Says whether it changed the end of the block.
    fn improve(&mut self, block: usize) -> bool {
        let end = match self.kernel.blocks[block].end.clone() {
            End::Jump(edge) if self.entries[edge.target.0] == 1 => Some(self.absorb(block, edge)),
            End::Branch(truth, edges) => self
                .guard(block, truth, &edges)
                .or_else(|| self.flatten(block, truth, &edges))
                .or_else(|| self.combine_tests(block, truth, &edges)),
            _ => None,
        };
        end.map(|end| self.kernel.blocks[block].end = end).is_some()
    }

    fn absorb(&mut self, block: usize, edge: Edge) -> End {
        let next = std::mem::take(&mut self.kernel.blocks[edge.target.0]);
        self.entries[edge.target.0] = 0;
        self.replaced.extend(next.params.into_iter().zip(edge.arguments));
        self.kernel.blocks[block].steps.extend(next.steps);
        next.end
    }

    /// A branch on which one way can only stop.
    fn guard(&mut self, block: usize, truth: Value, edges: &[Edge; 2]) -> Option<End> {
        let stops = edges.iter().position(|edge| matches!(self.kernel.blocks[edge.target.0].end, End::Stop))?;
        self.add(block, Require(stops == 1), &[truth], Type::Word);
        Some(End::Jump(edges[1 - stops].clone()))
    }

    fn arm(&self, edge: &Edge) -> Arm {
        let next = &self.kernel.blocks[edge.target.0];
        let is_harmless = |operation: &Operation| match operation.operator {
            Quot(_) | Rem(_) => self.kernel.word(operation.operands[1]).is_some_and(|divisor| divisor > 0),
            Load(..) | Math(_) => false,
            _ => true,
        };
        if self.entries[edge.target.0] > 1
            || !next.params.is_empty()
            || next.steps.len() > LONGEST_ARM
            || !self.kernel.steps(next).all(|(_, operation)| is_harmless(operation))
        {
            return Arm { block: None, steps: Vec::new(), stores: Vec::new(), end: End::Jump(edge.clone()) };
        }
        let (stores, steps): (Vec<_>, Vec<_>) =
            self.kernel.steps(next).partition(|it| matches!(it.1.operator, Store(..)));
        Arm {
            block: Some(edge.target),
            steps: steps.into_iter().map(|(value, _)| value).collect(),
            stores: stores.into_iter().map(|(_, store)| store.clone()).collect(),
            end: next.end.clone(),
        }
    }

    /// Moves the steps of an arm ahead of the branch that takes it where the truth has that value.
    fn hoist(&mut self, block: usize, arm: &Arm, truth: Value, taken: bool) {
        for &step in &arm.steps {
            match self.kernel.operation(step).map(|it| (it.operator, it.operands.first().copied())) {
                Some((Require(wanted), Some(tested))) => {
                    let either = [self.is(block, truth, !taken), self.is(block, tested, wanted)];
                    let either = self.add(block, Or, &either, Type::Word);
                    self.add(block, Require(true), &[either], Type::Word);
                }
                _ => self.kernel.blocks[block].steps.push(step),
            }
        }
        if let Some(label) = arm.block {
            (self.entries[label.0], self.kernel.blocks[label.0]) = (0, Block::default());
        }
    }

    /// A branch whose two ways meet again at once.
    fn flatten(&mut self, block: usize, truth: Value, edges: &[Edge; 2]) -> Option<End> {
        let [yes, no] = edges.each_ref().map(|edge| self.arm(edge));
        let (End::Jump(first), End::Jump(second)) = (&yes.end, &no.end) else { return None };
        let places = |arm: &Arm| arm.stores.iter().map(|store| store.operator).collect::<Vec<_>>();
        if first.target != second.target || places(&yes) != places(&no) {
            return None;
        }
        self.hoist(block, &yes, truth, true);
        self.hoist(block, &no, truth, false);
        for (one, other) in yes.stores.iter().zip(&no.stores) {
            let operands = self.select(block, truth, &one.operands, &other.operands);
            self.add(block, one.operator, &operands, one.ty);
        }
        self.entries[first.target.0] -= 1;
        let arguments = self.select(block, truth, &first.arguments, &second.arguments);
        Some(End::Jump(Edge { target: first.target, arguments }))
    }

    /// Two tests in a row that share a way out, as `&&` and `||` make them.
    fn combine_tests(&mut self, block: usize, truth: Value, edges: &[Edge; 2]) -> Option<End> {
        let onward = |this: &Self, edge: &Edge| match this.arm(edge) {
            Arm { steps, stores, end: End::Jump(next), .. } if steps.is_empty() && stores.is_empty() => next,
            _ => edge.clone(),
        };
        for (direct, indirect) in [(0, 1), (1, 0)] {
            let (exit, arm) = (onward(self, &edges[direct]), self.arm(&edges[indirect]));
            let End::Branch(second, later) = &arm.end else { continue };
            let Some(shared) = later.iter().position(|edge| onward(self, edge).target == exit.target) else { continue };
            if !arm.stores.is_empty() {
                continue;
            }
            self.hoist(block, &arm, truth, indirect == 0);
            let leaves = [self.is(block, truth, direct == 0), self.is(block, *second, shared == 0)];
            let either = self.add(block, Or, &leaves, Type::Word);
            let arguments = self.select(block, leaves[0], &exit.arguments, &onward(self, &later[shared]).arguments);
            return Some(End::Branch(either, [Edge { target: exit.target, arguments }, later[1 - shared].clone()]));
        }
        None
    }

    /// Applies the replacements, and drops the steps that repeat one of their block or select between equals.
    fn share_and_replace(self) {
        let Tidier { kernel: Kernel { origins, blocks }, mut replaced, .. } = self;
        let resolve = |replaced: &FxHashMap<Value, Value>, value: &mut Value| {
            while let Some(&other) = replaced.get(value) {
                *value = other;
            }
        };
        for block in blocks.iter_mut() {
            let mut seen = FxHashMap::default();
            block.steps.retain(|&step| {
                let Origin::Operation(operation) = &mut origins[step.0] else { return true };
                operation.operands.iter_mut().for_each(|operand| resolve(&replaced, operand));
                let same = match (operation.operator, &operation.operands[..]) {
                    (Store(..), _) => step,
                    (Select, &[_, yes, no]) if yes == no => yes,
                    _ => *seen.entry(operation.clone()).or_insert(step),
                };
                replaced.extend((same != step).then_some((step, same)));
                same == step
            });
            if let End::Branch(truth, _) = &mut block.end {
                resolve(&replaced, truth);
            }
            let arguments = block.end.edges_mut().iter_mut().flat_map(|edge| &mut edge.arguments);
            arguments.for_each(|argument| resolve(&replaced, argument));
        }
    }
}
