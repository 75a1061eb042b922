//! The blocks of a kernel, for one index or for several.

use super::lanes::{Lanes, Layout};
use super::{Layouts, new_block};
use crate::language::{Edge, End, Kernel, Operation, Operator, Slot, Value};
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self, BlockArg, InstBuilder, MemFlagsData, Opcode};
use rustc_hash::{FxHashMap, FxHashSet};

/// What a loop is taken to multiply the cost of its blocks by.
const LOOP_TURNS: f64 = 16.0;

pub struct Body<'a> {
    pub kernel: &'a Kernel,
    pub cursor: FuncCursor<'a>,
    pub frame: ir::Value,
    poll: ir::Value,
    pub table: ir::Value,
    pub functions: Vec<String>,
    pub arrays: FxHashMap<Slot, ir::Value>,
    /// The truths that some step requires to hold.
    pub required: FxHashSet<Value>,
    invariants: FxHashMap<Value, Lanes>,
    layouts: &'a mut Layouts,
    pub must_redo: bool,
    /// Whether lanes access an array so far apart that each has a line of the cache to itself.
    pub is_scattered: bool,

    // The rest is of the copy that is being made.
    pub lanes: usize,
    pub index: Lanes,
    pub values: FxHashMap<Value, Lanes>,
    /// Where it goes when it stops or gives up.
    escape: Option<ir::Block>,
    blocks: Vec<ir::Block>,
}

impl<'a> Body<'a> {
    pub fn new(kernel: &'a Kernel, cursor: FuncCursor<'a>, layouts: &'a mut Layouts, params: [ir::Value; 3]) -> Self {
        let [frame, poll, table] = params;
        let required = kernel.operations().filter(|it| it.operator == Operator::Require(true)).map(|it| it.operands[0]);
        Body {
            kernel,
            cursor,
            frame,
            poll,
            table,
            functions: Vec::new(),
            arrays: FxHashMap::default(),
            required: required.collect(),
            invariants: FxHashMap::default(),
            layouts,
            must_redo: false,
            is_scattered: false,
            lanes: 1,
            index: Lanes::Same(frame),
            values: FxHashMap::default(),
            escape: None,
            blocks: Vec::new(),
        }
    }

    pub fn ins(&mut self) -> impl InstBuilder<'_> {
        self.cursor.ins()
    }

    pub fn type_of(&self, value: ir::Value) -> ir::Type {
        self.cursor.func.dfg.value_type(value)
    }

    /// Escapes unless the condition is not zero, or if it is not wanted, unless it is.
    pub fn require(&mut self, condition: ir::Value, wanted: bool) {
        let (passed, escape) = (new_block::<0>(&mut self.cursor).0, self.escape.expect("a copy is being made"));
        let [yes, no] = if wanted { [passed, escape] } else { [escape, passed] };
        self.ins().brif(condition, yes, &[], no, &[]);
        self.cursor.goto_bottom(passed);
    }

    pub fn require_that(&mut self, x: ir::Value, relation: IntCC, y: ir::Value) {
        let holds = self.ins().icmp(relation, x, y);
        self.require(holds, true);
    }

    pub fn prologue(&mut self, invariants: &[Value], escape: ir::Block) {
        self.escape = Some(escape);
        for operation in self.kernel.operations() {
            if let Operator::Load(_, slot) | Operator::Store(_, slot) = operation.operator
                && !self.arrays.contains_key(&slot)
            {
                let address = self.argument(slot, I64);
                self.arrays.insert(slot, address);
            }
        }
        invariants.iter().for_each(|&value| self.step(value));
        self.invariants = std::mem::take(&mut self.values);
    }

    /// Makes one copy of the kernel, and gives its cost.
    pub fn emit(&mut self, lanes: usize, index: Lanes, entry: ir::Block, done: ir::Block, escape: ir::Block) -> f64 {
        (self.lanes, self.index, self.values, self.escape) = (lanes, index, self.invariants.clone(), Some(escape));
        let later: Vec<_> = self.kernel.blocks[1..].iter().map(|_| new_block::<0>(&mut self.cursor).0).collect();
        self.blocks = [vec![entry], later].concat();
        let (depths, mut cost) = (self.kernel.loop_depths(), 0.0);
        let mut reached = vec![false; depths.len()];
        for (position, block) in self.kernel.blocks.iter().enumerate() {
            let earlier = self.cursor.func.dfg.num_insts();
            self.cursor.goto_bottom(self.blocks[position]);
            if position > 0 && !reached[position] {
                self.ins().jump(escape, &[]);
                continue;
            }
            for &value in &block.steps {
                if !self.invariants.contains_key(&value) {
                    self.step(value);
                }
            }
            let end = if lanes > 1 { self.guess_usual_divisor(&block.end) } else { block.end.clone() };
            end.edges().iter().for_each(|edge| reached[edge.target.0] = true);
            match &end {
                End::Stop => _ = self.ins().jump(escape, &[]),
                End::Finish => _ = self.ins().jump(done, &[]),
                End::Jump(edge) => self.jump(position, edge),
                End::Branch(truth, edges) => {
                    let targets = [(); 2].map(|()| new_block::<0>(&mut self.cursor).0);
                    self.branch(*truth, targets, depths[edges[0].target.0] > depths[edges[1].target.0]);
                    for (edge, target) in edges.iter().zip(targets) {
                        self.cursor.goto_bottom(target);
                        self.jump(position, edge);
                    }
                }
            }
            cost += self.cost_since(earlier) * LOOP_TURNS.powi(depths[position] as i32);
        }
        cost
    }

    /// Guesses that a divisor is neither 0 nor -1. The results for those are laid out otherwise than the usual ones.
    fn guess_usual_divisor(&mut self, end: &End) -> End {
        let kernel = self.kernel;
        let divides =
            |it: &Operation, by| matches!(it.operator, Operator::Quot(_) | Operator::Rem(_)) && it.operands[1] == by;
        match end {
            End::Branch(truth, [_, usual])
                if let Some(Operation { operator: Operator::Equal, operands, .. }) = kernel.operation(*truth)
                    && matches!(kernel.word(operands[1]), Some(0 | -1))
                    && kernel.operations().any(|operation| divides(operation, operands[0]))
                    && let Lanes::Same(condition) = self.values[truth] =>
            {
                self.require(condition, false);
                End::Jump(usual.clone())
            }
            _ => end.clone(),
        }
    }

    fn cost_since(&self, earlier: usize) -> f64 {
        let dfg = &self.cursor.func.dfg;
        let cost = |number: usize| match dfg.insts[ir::Inst::from_u32(number as u32)].opcode() {
            Opcode::Iconst | Opcode::F32const | Opcode::F64const | Opcode::Splat | Opcode::Bitcast | Opcode::Jump => 0,
            Opcode::Ishl | Opcode::Iadd | Opcode::Icmp | Opcode::Uextend | Opcode::ScalarToVector => 1,
            Opcode::Sdiv | Opcode::Srem | Opcode::Udiv | Opcode::Urem | Opcode::Fdiv | Opcode::Sqrt => 8,
            Opcode::Extractlane => 4,
            Opcode::CallIndirect => 40,
            _ => 2,
        };
        (earlier..dfg.num_insts()).map(cost).sum::<u32>().into()
    }

    /// The likely way is tested first.
    fn branch(&mut self, truth: Value, [yes, no]: [ir::Block; 2], likely: bool) {
        let truth = self.values[&truth].clone();
        if let Lanes::Same(condition) = truth {
            self.ins().brif(condition, yes, &[], no, &[]);
            return;
        }
        let ([first, second], otherwise) =
            (if likely { [yes, no] } else { [no, yes] }, new_block::<0>(&mut self.cursor).0);
        let agree = self.all_lanes(&truth, likely);
        self.ins().brif(agree, first, &[], otherwise, &[]);
        self.cursor.goto_bottom(otherwise);
        let agree = self.all_lanes(&truth, !likely);
        self.require(agree, true);
        self.ins().jump(second, &[]);
    }

    /// Whether a truth has that value in every lane.
    pub fn all_lanes(&mut self, truth: &Lanes, wanted: bool) -> ir::Value {
        let parts = if let Lanes::Apart(parts) = truth { parts.clone() } else { self.mask(truth, None) };
        let join = |x, y| if wanted { self.ins().band(x, y) } else { self.ins().bor(x, y) };
        let joined = parts.into_iter().reduce(join).expect("there are lanes");
        let ty = self.type_of(joined);
        let bits = if ty.is_vector() { self.ins().vhigh_bits(I32, joined) } else { joined };
        self.ins().icmp_imm_s(IntCC::Equal, bits, if wanted { (1 << ty.lane_count()) - 1 } else { 0 })
    }

    fn jump(&mut self, source: usize, edge: &Edge) {
        if edge.target.0 <= source {
            // See Note [Polling] in the crate `abi`.
            let poll = self.poll;
            let limit = self.ins().load(I64, MemFlagsData::trusted(), poll, 0);
            self.require(limit, true);
        }
        let (target, mut arguments) = (self.blocks[edge.target.0], Vec::new());
        for (&param, argument) in self.kernel.blocks[edge.target.0].params.iter().zip(&edge.arguments) {
            let argument = self.values[argument].clone();
            let layout = if self.lanes == 1 { Layout::Same } else { self.layout_for(param, argument.layout()) };
            let parts = self.convert(&argument, layout);
            if !self.values.contains_key(&param) {
                let types: Vec<_> = parts.iter().map(|&part| self.type_of(part)).collect();
                let own = types.into_iter().map(|ty| self.cursor.func.dfg.append_block_param(target, ty)).collect();
                self.values.insert(param, Lanes::assemble(layout, own));
            }
            arguments.extend(parts.into_iter().map(BlockArg::from));
        }
        self.ins().jump(target, &arguments);
    }

    /// The first edge to a parameter chooses its layout, and a later one may find that too narrow.
    fn layout_for(&mut self, param: Value, given: Layout) -> Layout {
        let layout = self.layouts.entry(param).or_insert(given);
        if *layout != given && !matches!(layout, Layout::Packed | Layout::Apart) {
            *layout = if given == Layout::Apart { Layout::Apart } else { Layout::Packed };
            self.must_redo = true;
        }
        *layout
    }
}
