//! Blocks, switches, join points and loops.

use super::*;
use cranelift_codegen::ir::types::I32;
use idler_abi::object::{LAST_TAG, TAG_MASK, constructor_tag};
use stg::{Action, Block, End, JoinPoint, Test};

/// Up to this many cases are tested one by one.
const LONGEST_CHAIN: usize = 4;

pub(super) enum Destination {
    /// A join point whose code is emitted after all the jumps to it.
    Ahead(Vec<Edge>),
    /// The block takes the point's parameters, the heap pointer, and these pointers, which have no slot.
    Loop(ir::Block, Vec<Var>),
}

/// The argument and results of a `Peek`, if the block ends by telling its failure from its success.
fn tested_peek(block: &Block) -> Option<(Atom, &[Var])> {
    let stg::Statement { results, action, .. } = block.statements.last()?;
    let Action::Operate(stg::Operation::Primitive(idler_core::Primitive::Peek), atoms) = action else { return None };
    let End::Switch { test: Test::Word, on, cases, default: Some(_) } = &block.end else { return None };
    (*on == Atom::Var(results[0]) && matches!(cases[..], [(0, _)])).then_some((atoms[0], results))
}

impl<'a> Builder<'a> {
    pub(super) fn block(&mut self, block: &'a Block) {
        let peek = tested_peek(block);
        let statements = &block.statements[..block.statements.len() - usize::from(peek.is_some())];
        for stg::Statement { results, action, safepoint } in statements {
            let values = match action {
                Action::Allocate(objects) => {
                    self.allocate(results, objects, safepoint);
                    continue;
                }
                Action::Field { object, shape, index } => {
                    self.load_field(results[0], *object, *shape, *index);
                    continue;
                }
                Action::Latent(thunk) => vec![self.latent_spark(results[0], thunk)],
                Action::Operate(stg::Operation::IsTaken, atoms) => {
                    self.operate(&stg::Operation::IsTaken, &atoms[..1], safepoint)
                }
                Action::Evaluate(source) => self.evaluate(*source, safepoint),
                Action::Call(call) => self.call(call, results, safepoint),
                Action::Operate(stg::Operation::Primitive(primitive), arguments)
                    if let Some(values) = self.sharing(*primitive, arguments, safepoint) =>
                {
                    values
                }
                Action::Operate(operation, arguments) => self.operate(operation, arguments, safepoint),
            };
            self.bind(results, &values);
        }
        match &block.end {
            End::Switch { cases, default: Some(found), .. } if let Some((source, results)) = peek => {
                self.peek_and_branch(source, results, found, &cases[0].1)
            }
            End::Return(atoms) => {
                let values = self.atoms(atoms);
                self.leave(&values);
            }
            End::Update(value) => {
                let thunk = self.pinned().0.expect("only a thunk updates");
                let (value, thunk) = (self.atom(*value), self.pointer(thunk));
                self.update(thunk, value);
                self.leave(&[value]);
            }
            End::Enter(source) => self.enter(*source),
            End::TailCall(call) => self.tail_call(call),
            End::Unreachable => self.unreachable(),
            End::Switch { test, on, cases, default } => {
                let last = block.statements.last().map(|statement| &statement.action);
                let spark_test = matches!(last, Some(Action::Operate(stg::Operation::IsTaken, _)));
                self.switch(*test, *on, cases, default.as_deref(), spark_test)
            }
            End::Join { points, recursive: true, body } => self.loops(points, body),
            End::Join { points, recursive: false, body } => self.joins(points, body),
            End::Jump(label, atoms) => self.jump_to_label(*label, atoms),
        }
    }

    fn jump_to_label(&mut self, label: stg::Label, atoms: &[Atom]) {
        let mut values = self.atoms(atoms);
        if let Destination::Loop(block, pointers) = &self.labels[&label] {
            let (block, pointers) = (*block, pointers.clone());
            values.push(self.heap_pointer());
            return self.jump(block, values, &pointers);
        }
        let edge = self.edge(&values);
        if let Some(Destination::Ahead(edges)) = self.labels.get_mut(&label) {
            edges.push(edge);
        }
    }

    fn joins(&mut self, points: &'a [JoinPoint], body: &'a Block) {
        self.labels.extend(points.iter().map(|point| (point.label, Destination::Ahead(Vec::new()))));
        self.block(body);
        for point in points {
            if let Some(Destination::Ahead(edges)) = self.labels.remove(&point.label)
                && !edges.is_empty()
            {
                let values = self.merge(edges, &point.entry.live);
                self.bind(&point.params, &values);
                self.block(&point.body);
            }
        }
    }

    fn loops(&mut self, points: &'a [JoinPoint], body: &'a Block) {
        let Some(around) = points.first().map(|point| self.kept(&point.entry.live)) else { return self.block(body) };
        let mut calls = false;
        for point in points {
            point.body.for_each_block(&mut |block| {
                calls |= block.statements.iter().any(|it| matches!(it.action, Action::Call(_) | Action::Evaluate(_)));
            });
        }
        if calls {
            self.save(&self.pointers_among(&around));
        }
        let slots: Vec<(Var, u32)> = around.iter().filter_map(|&var| Some((var, self.path.slot(var)?))).collect();
        let passed: Vec<Var> = around.into_iter().filter(|&var| self.path.slot(var).is_none()).collect();
        let heads: Vec<ir::Block> = points.iter().map(|_| self.new_block()).collect();
        self.labels
            .extend(points.iter().zip(&heads).map(|(it, &head)| (it.label, Destination::Loop(head, passed.clone()))));
        let reserved = self.path.reserved;
        self.block(body);
        for (point, head) in points.iter().zip(heads) {
            let types = [self.var_types(&point.params), vec![I64], self.var_types(&passed)].concat();
            let values: Vec<Value> =
                types.iter().map(|&it| self.cursor.func.dfg.append_block_param(head, it)).collect();
            let (params, rest) = values.split_at(point.params.len());
            self.resume(Edge { block: head, path: Path::new(rest[0], reserved), values: Vec::new() });
            self.bind(&point.params, params);
            self.bind(&passed, &rest[1..]);
            slots.iter().for_each(|&(var, slot)| self.path.define_in_slot(var, slot));

            // One check serves as the loop's poll and for what it allocates.
            let mut entry = point.entry.clone();
            entry.live.extend(&point.params);
            entry.live.sort_unstable();
            if !reserved {
                self.check_heap(0, &entry);
            }
            self.block(&point.body);
        }
    }

    /// `dataToTag#`.
    pub(super) fn constructor_index(&mut self, pointer: Value) -> Value {
        let (in_header, known) = (self.new_block(), self.new_block());
        let tag = self.ins().band_imm_s(pointer, TAG_MASK as i64);
        let from_tag = self.ins().iadd_imm_s(tag, -1);
        let last = self.ins().icmp_imm_s(IntCC::Equal, tag, LAST_TAG as i64);
        self.ins().brif(last, in_header, &[], known, &[from_tag.into()]);
        self.cursor.goto_bottom(in_header);
        let from_header = self.ins().uload32(TRUSTED, pointer, word_offset(0, LAST_TAG) + 4);
        self.jump(known, vec![from_header], &[]);
        self.cursor.goto_bottom(known);
        self.cursor.func.dfg.append_block_param(known, I64)
    }

    /// A `spark_test` seldom takes its default.
    fn switch(
        &mut self,
        test: Test,
        on: Atom,
        cases: &'a [(i64, Block)],
        default: Option<&'a Block>,
        spark_test: bool,
    ) {
        let mut cases: Vec<(i64, &Block)> = cases.iter().map(|(key, block)| (*key, block)).collect();
        cases.sort_by_key(|case| case.0);
        cases.dedup_by_key(|case| case.0);
        let Some(default) = default.or_else(|| cases.pop().map(|case| case.1)) else { return self.unreachable() };
        let value = self.atom(on);
        if let Some(known) = self.constant(value).filter(|_| test == Test::Word) {
            return self.block(cases.iter().find(|case| case.0 == known).map_or(default, |case| case.1));
        }
        let highest = cases.last().map_or(0, |case| case.0);
        let (value, bias) = match test {
            Test::Word => (value, 0),
            Test::Constructor { nullary_first: true } if highest == 0 => (value, 1),
            Test::Constructor { .. } if constructor_tag(highest as u32) == LAST_TAG => {
                (self.constructor_index(value), 0)
            }
            Test::Constructor { .. } => (self.ins().band_imm_s(value, TAG_MASK as i64), 1),
            Test::Arity => (self.ins().band_imm_s(value, TAG_MASK as i64), 0),
        };
        let targets: Vec<(i64, ir::Block)> = cases.iter().map(|case| (case.0 + bias, self.new_block())).collect();
        let otherwise = self.new_block();
        self.dispatch(value, &targets, otherwise);
        let path = self.path.clone();
        let blocks = targets.iter().map(|target| target.1).chain([otherwise]);
        for (block, body) in blocks.zip(cases.iter().map(|case| case.1).chain([default])) {
            self.resume(Edge { block, path: path.clone(), values: Vec::new() });
            if matches!(body.end, End::Unreachable) || (spark_test && block == otherwise) {
                self.mark_cold();
            }
            self.block(body);
        }
    }

    /// The comparison that a word is the result of.
    fn condition(&self, value: Value) -> Option<Value> {
        let dfg = &self.cursor.func.dfg;
        let ir::InstructionData::Unary { opcode: ir::Opcode::Uextend, arg } = dfg.insts[dfg.value_def(value).inst()?]
        else {
            return None;
        };
        let source = dfg.insts[dfg.value_def(arg).inst()?].opcode();
        use ir::Opcode::*;
        matches!(source, Icmp | Fcmp | SaddOverflow | SsubOverflow | SmulOverflow).then_some(arg)
    }

    /// The targets are in order.
    fn dispatch(&mut self, value: Value, targets: &[(i64, ir::Block)], otherwise: ir::Block) {
        let (Some(&(low, first)), Some(&(high, _))) = (targets.first(), targets.last()) else {
            return self.jump(otherwise, Vec::new(), &[]);
        };
        if targets.len() <= LONGEST_CHAIN {
            let next = if targets.len() == 1 { otherwise } else { self.new_block() };
            match (self.condition(value), low) {
                (Some(condition), 0) => self.ins().brif(condition, next, &[], first, &[]),
                (Some(condition), 1) => self.ins().brif(condition, first, &[], next, &[]),
                _ => {
                    let equal = self.ins().icmp_imm_s(IntCC::Equal, value, low);
                    self.ins().brif(equal, first, &[], next, &[])
                }
            };
            if targets.len() > 1 {
                self.cursor.goto_bottom(next);
                self.dispatch(value, &targets[1..], otherwise);
            }
        } else if high.abs_diff(low) < 3 * targets.len() as u64 {
            let (index, inside) = (self.ins().iadd_imm_s(value, low.wrapping_neg()), self.new_block());
            let outside = self.ins().icmp_imm_u(IntCC::UnsignedGreaterThan, index, high - low);
            self.ins().brif(outside, otherwise, &[], inside, &[]);
            self.cursor.goto_bottom(inside);
            let dfg = &mut self.cursor.func.dfg;
            let target =
                |key| targets.binary_search_by_key(&key, |it| it.0).map_or(otherwise, |found| targets[found].1);
            let table: Vec<ir::BlockCall> = (low..=high).map(|key| dfg.block_call(target(key), &[])).collect();
            let table = ir::JumpTableData::new(dfg.block_call(otherwise, &[]), &table);
            let (table, index) = (self.cursor.func.create_jump_table(table), self.ins().ireduce(I32, index));
            self.ins().br_table(index, table);
        } else {
            let (lower, upper) = targets.split_at(targets.len() / 2);
            let (below, above) = (self.new_block(), self.new_block());
            let less = self.ins().icmp_imm_s(IntCC::SignedLessThan, value, upper[0].0);
            self.ins().brif(less, below, &[], above, &[]);
            for (block, half) in [(below, lower), (above, upper)] {
                self.cursor.goto_bottom(block);
                self.dispatch(value, half, otherwise);
            }
        }
    }
}
