//! Which shapes differ only in name, as the copies that inlining makes do.

use crate::language::*;
use rustc_hash::FxHashMap;
use std::fmt::{Debug, Write};

/// A shape, a code or a static object: what it says itself, and the others that it names, in order.
#[derive(Debug, Default)]
pub struct Outline {
    pub text: String,
    pub named: Vec<usize>,
}

impl Program {
    /// Those of the shapes, the codes and the static objects, in that order.
    pub fn outlines(&self) -> Vec<Outline> {
        let outline = |write: &dyn Fn(&mut Outliner)| {
            let mut outliner = Outliner { program: self, outline: Outline::default(), locals: FxHashMap::default() };
            write(&mut outliner);
            outliner.outline
        };
        let shapes = self.shapes.iter().map(|shape| outline(&|it| it.shape(shape)));
        let codes = self.codes.iter().map(|code| outline(&|it| it.code(code)));
        shapes.chain(codes).chain(self.statics.iter().map(|object| outline(&|it| it.object(object)))).collect()
    }
}

/// Gives two outlines the same number if no path through what they name tells them apart.
pub fn classes(outlines: &[Outline]) -> Vec<u32> {
    let (mut classes, mut count) = number(outlines.iter().map(|it| &it.text));
    loop {
        let with_named = |(it, &class): (&Outline, &u32)| (class, it.named.iter().map(|&it| classes[it]).collect());
        let (finer, finer_count) = number::<(u32, Vec<u32>)>(outlines.iter().zip(&classes).map(with_named));
        if finer_count == count {
            return classes;
        }
        (classes, count) = (finer, finer_count);
    }
}

fn number<T: std::hash::Hash + Eq>(items: impl Iterator<Item = T>) -> (Vec<u32>, usize) {
    let mut numbers = FxHashMap::default();
    let number_of = |item| {
        let next = numbers.len() as u32;
        *numbers.entry(item).or_insert(next)
    };
    (items.map(number_of).collect(), numbers.len())
}

#[derive(PartialEq, Eq, Hash)]
enum Local {
    Var(Var),
    Label(Label),
}

struct Outliner<'a> {
    program: &'a Program,
    outline: Outline,
    /// Numbered as they first occur.
    locals: FxHashMap<Local, usize>,
}

impl Outliner<'_> {
    fn say(&mut self, fact: impl Debug) {
        write!(self.outline.text, "{fact:?} ").expect("a string takes any text");
    }

    fn name(&mut self, kind: char, position: usize) {
        self.say(kind);
        self.outline.named.push(position);
    }

    fn name_shape(&mut self, shape: ShapeId) {
        self.name('s', shape.index());
    }

    fn name_code(&mut self, code: CodeId) {
        self.name('c', self.program.shapes.len() + code.index());
    }

    fn local(&mut self, local: Local) {
        let next = self.locals.len();
        let number = *self.locals.entry(local).or_insert(next);
        self.say(number);
    }

    fn binders(&mut self, vars: &[Var]) {
        self.say(vars.len());
        for &var in vars {
            self.say(self.program.rep(Atom::Var(var)));
            self.local(Local::Var(var));
        }
    }

    fn atoms(&mut self, atoms: &[Atom]) {
        self.say(atoms.len());
        let program = self.program;
        for &atom in atoms {
            match atom {
                Atom::Var(var) => self.local(Local::Var(var)),
                Atom::Bytes(id) => self.say(&program.bytes[id.index()]),
                Atom::Static(id) => self.name('o', program.shapes.len() + program.codes.len() + id.index()),
                Atom::Caf(id) => self.name_shape(program.cafs[id.index()]),
                Atom::Word(_) | Atom::Float(_) | Atom::Double(_) | Atom::Nullary(_) => self.say(atom),
            }
        }
    }

    fn shape(&mut self, Shape { name: _, kind, pointers, fields, .. }: &Shape) {
        self.say((pointers, fields));
        match *kind {
            ShapeKind::Constructor { index } => self.say(("constructor", index)),
            ShapeKind::Function { arity, entry } => {
                self.say(("function", arity));
                entry.into_iter().for_each(|code| self.name_code(code));
            }
            ShapeKind::Thunk { code, .. } => self.name_code(code),
        }
    }

    fn object(&mut self, Object { shape, fields }: &Object) {
        self.name_shape(*shape);
        self.atoms(fields);
    }

    fn code(&mut self, Code { params, closure, frame, body, .. }: &Code) {
        self.binders(params);
        if let Some(Closure { var, shape, captured }) = closure {
            self.name_shape(*shape);
            self.binders(&[*var]);
            self.binders(captured);
        }
        self.say(std::mem::discriminant(frame));
        self.block(body);
    }

    fn call(&mut self, Call { callee, arguments }: &Call) {
        self.say(std::mem::discriminant(callee));
        if let Callee::Direct(code) | Callee::Unknown(code) = *callee {
            self.name_code(code);
        }
        self.atoms(arguments);
    }

    fn action(&mut self, action: &Action) {
        self.say(std::mem::discriminant(action));
        match action {
            Action::Allocate(objects) => objects.iter().for_each(|object| self.object(object)),
            Action::Latent(object) => self.object(object),
            Action::Field { object, shape, index } => {
                self.say(index);
                self.name_shape(*shape);
                self.atoms(&[*object]);
            }
            Action::Evaluate(atom) => self.atoms(&[*atom]),
            Action::Call(call) => self.call(call),
            Action::Operate(Operation::Hole { shape, index }, atoms) => {
                self.say(("hole", index));
                self.name_shape(*shape);
                self.atoms(atoms);
            }
            Action::Operate(operation, atoms) => {
                self.say(operation);
                self.atoms(atoms);
            }
        }
    }

    fn block(&mut self, Block { statements, end }: &Block) {
        self.say(statements.len());
        for statement in statements {
            self.binders(&statement.results);
            self.action(&statement.action);
        }
        self.say(std::mem::discriminant(end));
        self.atoms(end.atoms());
        match end {
            End::TailCall(call) => self.call(call),
            End::Switch { test, cases, default, .. } => {
                self.say((test, cases.iter().map(|case| case.0).collect::<Vec<_>>(), default.is_some()));
                cases.iter().map(|case| &case.1).chain(default.as_deref()).for_each(|block| self.block(block));
            }
            End::Join { points, body, .. } => {
                self.say(points.len());
                for point in points {
                    self.local(Local::Label(point.label));
                    self.binders(&point.params);
                    self.block(&point.body);
                }
                self.block(body);
            }
            End::Jump(label, _) => self.local(Local::Label(*label)),
            End::Return(_) | End::Update(_) | End::Enter(_) | End::Unreachable => {}
        }
    }
}
