//! STG to the code of the Three Instruction Machine.
//!
//! - *Lambda lifting* makes a combinator of each local function and join point, with its free variables as its
//!   first parameters.
//! - *Flattening* gives each argument that is not a variable a label, so that every call has only atoms.
//! - *Tupling* makes one frame of a combinator's parameters, which all its labels share.

use super::code::{Block, Code, Instruction, Key, Label, Mode, Slot};
use crate::language::{Atom, Case, Expr, Form, Global, JoinId, Pattern, Printer, Program, Var};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

pub fn compile(program: &Program) -> Code<'_> {
    let empty = |(owner, it): (Global, &crate::language::Definition)| Block {
        owner,
        name: it.name.to_string(),
        instructions: Vec::new(),
        uses: Vec::new(),
    };
    let mut blocks: Vec<Block> = program.definitions.iter().enumerate().map(empty).collect();
    for (owner, definition) in program.definitions.iter().enumerate() {
        let mut compiler = Compiler {
            program,
            owner,
            printer: Printer::new(program, owner),
            blocks: &mut blocks,
            label_count: 0,
            demands: demands(program, owner),
            joins: FxHashMap::default(),
            frame: Frame::default(),
        };
        compiler.combinator(owner as Label, &definition.form.params, &definition.form.body);
    }
    Code { program, blocks }
}

/// How often each variable is needed. A use that needs a slot, as any but an argument or a field does, counts twice.
fn demands(program: &Program, owner: Global) -> Vec<usize> {
    let definition = &program.definitions[owner];
    let (mut demands, mut pending) = (vec![0; definition.variables.len()], vec![&definition.form.body]);
    let mut add = |vars: &mut dyn Iterator<Item = Var>, count| vars.for_each(|var| demands[var] += count);
    while let Some(expr) = pending.pop() {
        expr.walk(&mut |expr| match expr {
            Expr::Apply(function, atoms) => {
                add(&mut function.as_var().into_iter(), 2);
                add(&mut atoms.iter().filter_map(Atom::as_var), 1);
            }
            Expr::Construct(_, atoms) | Expr::Jump(_, atoms) => add(&mut atoms.iter().filter_map(Atom::as_var), 1),
            Expr::Return(atoms) | Expr::Operate(_, atoms) => add(&mut atoms.iter().filter_map(Atom::as_var), 2),
            Expr::Let { bindings, .. } => {
                let functions = bindings.iter().filter(|(_, form)| !form.params.is_empty());
                add(&mut functions.flat_map(|(_, form)| form.free.iter().copied()), 2);
            }
            Expr::Join(joins, _) => {
                for join in joins.iter().map(|&join| &program.joins[join]) {
                    add(&mut join.live.iter().copied(), 2);
                    pending.push(&join.body);
                }
            }
            Expr::Case(_) => {}
        });
    }
    demands
}

struct Compiler<'a, 'p> {
    program: &'p Program,
    owner: Global,
    printer: Printer<'p>,
    blocks: &'a mut Vec<Block>,
    label_count: usize,
    demands: Vec<usize>,
    joins: FxHashMap<JoinId, Label>,
    frame: Frame<'p>,
}

/// The frame of the combinator being compiled.
#[derive(Default)]
struct Frame<'p> {
    places: FxHashMap<Var, Place<'p>>,
    size: Slot,
    /// The slots read since the innermost block began.
    used: BTreeSet<Slot>,
}

#[derive(Clone, Copy)]
enum Place<'p> {
    Slot(Slot),
    /// A thunk that is passed once. It needs no slot, since whoever takes it will give it one.
    Passed(&'p Expr),
}

type Instructions = Vec<Instruction>;

impl<'p> Compiler<'_, 'p> {
    fn new_block(&mut self, name: String) -> Label {
        self.blocks.push(Block { owner: self.owner, name, instructions: Vec::new(), uses: Vec::new() });
        self.blocks.len() as Label - 1
    }

    fn new_slot(&mut self, var: Var) -> Slot {
        self.frame.places.insert(var, Place::Slot(self.frame.size));
        self.frame.size += 1;
        self.frame.size - 1
    }

    fn new_slots(&mut self, vars: &[Var]) -> Vec<Slot> {
        vars.iter().map(|&var| self.new_slot(var)).collect()
    }

    fn combinator(&mut self, label: Label, params: &[Var], body: &'p Expr) {
        let outer = std::mem::take(&mut self.frame);
        let (arguments, mut instructions) = (self.new_slots(params).len() as u32, Vec::new());
        self.expr(body, &mut instructions);
        let slots = std::mem::replace(&mut self.frame, outer).size;
        instructions.insert(0, Instruction::Take { arguments, slots });
        self.blocks[label as usize].instructions = instructions;
    }

    /// A block that shares the current frame.
    fn label(&mut self, build: impl FnOnce(&mut Self, &mut Instructions)) -> Label {
        self.label_count += 1;
        let label = self.new_block(format!("c{}", self.label_count));
        let (outer, first_own, mut instructions) = (std::mem::take(&mut self.frame.used), self.frame.size, Vec::new());
        build(self, &mut instructions);
        let uses: Vec<Slot> = std::mem::replace(&mut self.frame.used, outer).range(..first_own).copied().collect();
        self.frame.used.extend(&uses);
        let block = &mut self.blocks[label as usize];
        (block.instructions, block.uses) = (instructions, uses);
        label
    }

    fn suspend(&mut self, expr: &'p Expr) -> Mode {
        Mode::Label(self.label(|this, out| this.expr(expr, out)))
    }

    fn var(&mut self, var: Var) -> Mode {
        match self.frame.places[&var] {
            Place::Slot(slot) => {
                self.frame.used.insert(slot);
                Mode::Arg(slot)
            }
            Place::Passed(expr) => self.suspend(expr),
        }
    }

    fn mode(&mut self, atom: &Atom) -> Mode {
        match atom {
            Atom::Var(var) => self.var(*var),
            Atom::Global(global) if self.program.definitions[*global].form.params.is_empty() => Mode::Constant(*global),
            Atom::Global(global) => Mode::Combinator(*global as Label),
            Atom::Literal(literal) => Mode::Literal(literal.clone()),
        }
    }

    fn modes(&mut self, atoms: &[Atom]) -> Vec<Mode> {
        atoms.iter().map(|atom| self.mode(atom)).collect()
    }

    fn expr(&mut self, expr: &'p Expr, out: &mut Instructions) {
        match expr {
            Expr::Apply(function, arguments) => {
                out.extend(self.modes(arguments).into_iter().rev().map(Instruction::Push));
                out.push(Instruction::Enter(self.mode(function)));
            }
            Expr::Let { recursive: false, bindings, body }
                if let [(var, form)] = &bindings[..]
                    && form.updatable
                    && self.demands[*var] <= 1 =>
            {
                self.frame.places.insert(*var, Place::Passed(&form.body));
                self.expr(body, out);
            }
            Expr::Let { bindings, body, .. } => {
                let slots: Vec<Slot> = bindings.iter().map(|(var, _)| self.new_slot(*var)).collect();
                bindings.iter().zip(slots).for_each(|((var, form), slot)| self.binding(*var, form, slot, out));
                self.expr(body, out);
            }
            Expr::Case(case) => match case.operation() {
                Some((operation, operands)) => {
                    out.push(Instruction::Operate(operation.clone(), self.modes(operands)));
                    self.alternatives(case, out);
                }
                None => {
                    out.push(Instruction::Await(self.label(|this, out| this.alternatives(case, out))));
                    self.expr(&case.scrutinee, out);
                }
            },
            Expr::Construct(id, fields) => {
                out.extend([Instruction::Construct(*id, self.modes(fields)), Instruction::Return])
            }
            Expr::Return(values) => out.extend([Instruction::Load(self.modes(values)), Instruction::Return]),
            Expr::Operate(operation, operands) => {
                out.extend([Instruction::Operate(operation.clone(), self.modes(operands)), Instruction::Return]);
            }
            Expr::Join(joins, body) => {
                for &join in joins {
                    let label = self.new_block(self.printer.join_name(join));
                    self.joins.insert(join, label);
                }
                for id in joins {
                    let join = &self.program.joins[*id];
                    self.combinator(self.joins[id], &[&join.live[..], &join.params].concat(), &join.body);
                }
                self.expr(body, out);
            }
            Expr::Jump(join, arguments) => {
                let live: Vec<Atom> = self.program.joins[*join].live.iter().copied().map(Atom::Var).collect();
                out.extend(self.modes(&[&live[..], arguments].concat()).into_iter().rev().map(Instruction::Push));
                out.push(Instruction::Enter(Mode::Combinator(self.joins[join])));
            }
        }
    }

    fn binding(&mut self, var: Var, form: &'p Form, slot: Slot, out: &mut Instructions) {
        if let Some((id, fields)) = form.as_constructor() {
            out.extend([Instruction::Construct(id, self.modes(fields)), Instruction::Bind(vec![slot])]);
        } else if form.updatable {
            out.push(Instruction::Move(slot, self.suspend(&form.body)));
        } else {
            let label = self.new_block(self.printer.var(var).to_owned());
            self.combinator(label, &[&form.free[..], &form.params].concat(), &form.body);
            match form.free.iter().map(|&var| self.var(var)).collect::<Vec<_>>() {
                free if free.is_empty() => out.push(Instruction::Move(slot, Mode::Combinator(label))),
                free => out.extend([Instruction::Close(label, free), Instruction::Bind(vec![slot])]),
            }
        }
    }

    /// What follows once the scrutinee's value is in the registers.
    fn alternatives(&mut self, case: &'p Case, out: &mut Instructions) {
        if !case.results.is_empty() {
            out.push(Instruction::Bind(self.new_slots(&case.results)));
        }
        if let [(pattern, body)] = &case.alternatives[..] {
            return self.alternative(pattern, body, out);
        }
        // Only one of them runs, so they can use the same slots.
        let (first, mut largest, mut targets) = (self.frame.size, self.frame.size, Vec::new());
        for (pattern, body) in &case.alternatives {
            let key = match pattern {
                Pattern::Constructor(id, _) => Key::Constructor(*id),
                Pattern::Word(word) => Key::Word(*word),
                Pattern::Default => Key::Default,
            };
            targets.push((key, self.label(|this, out| this.alternative(pattern, body, out))));
            largest = largest.max(std::mem::replace(&mut self.frame.size, first));
        }
        self.frame.size = largest;
        out.push(Instruction::Switch(targets));
    }

    fn alternative(&mut self, pattern: &Pattern, body: &'p Expr, out: &mut Instructions) {
        if let Pattern::Constructor(_, fields) = pattern
            && !fields.is_empty()
        {
            out.push(Instruction::Unpack(self.new_slots(fields)));
        }
        self.expr(body, out);
    }
}
