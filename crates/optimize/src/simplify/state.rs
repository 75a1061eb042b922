//! What the simplifier knows as it goes down an expression, and its main loop.
//!
//! Note [One pass, no environments]
//!
//! The simplifier consumes an expression and is handed the rest of the computation as a stack of frames.
//! Binders are unique and each piece of input is visited at most once, so one table serves as both
//! substitution and knowledge, and frames need no environment. Whatever is inlined is a fresh copy.
//! Straight-line output waits on a stack of statements until its block is closed, so floating a binding
//! out of a block is just leaving it there.

use super::Globals;
use super::cases::{self, SharedSelect};
use super::statements::Statements;
use super::unfolding::Unfolding;
use crate::build::{self, Statement};
use crate::occurrence::Occurrence;
use idler_core::{Alternative, Atom, Binder, ConId, Constructor, Expr, GlobalId, Inline, Primitive, Rep, Var};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use std::sync::Arc;

/// How many variables inlining may add to a definition in one round: a constant, and a multiple of its own.
const GROWTH: (usize, usize) = (6000, 30);

/// A function or join point.
pub struct Function {
    pub params: Vec<Rep>,
    pub diverges: bool,
    pub unfolding: Option<Unfolding>,
}

impl Function {
    pub fn new(params: &[Binder], diverges: bool, unfolding: Option<Unfolding>) -> Self {
        Function { params: params.iter().map(|param| param.rep.clone()).collect(), diverges, unfolding }
    }
}

/// What a pattern tests for.
#[derive(Clone, Copy, PartialEq)]
pub enum Tag {
    Constructor(ConId),
    Word(i64),
}

#[derive(Clone, Default)]
pub enum Known {
    #[default]
    Nothing,
    Alias(Atom),
    Diverges,
    /// A function with too few arguments.
    Partial(Atom, Arc<[Atom]>),
    Evaluated,
    /// Evaluated, and none of these.
    Excluding(Arc<[Tag]>),
    Construct(ConId, Arc<[Atom]>),
    Tuple(Arc<[Atom]>),
    Function(Arc<Function>),
}

impl Known {
    pub fn arity(&self) -> Option<usize> {
        match self {
            Known::Function(function) => Some(function.params.len()),
            _ => None,
        }
    }
}

/// What is to be done with a value.
pub enum Frame {
    /// The arguments may be suspended.
    Apply(Vec<Atom>),
    Select(Binder, Vec<Alternative>),
    /// A selection that may be copied. It includes all frames that were below it.
    Shared(Rc<SharedSelect>),
    /// `foldr step seed`.
    Fold {
        step: Atom,
        seed: Atom,
    },
    /// `consume walk`, with one of the functions of that name.
    Consume(GlobalId, Atom),
}

/// The innermost frame is last.
pub type Continuation = Vec<Frame>;

pub enum Step {
    /// Go on with this input.
    Next(Expr),
    /// The block ends with this output.
    Done(Expr),
}

/// A value that need not be made twice.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Computation {
    Construct(ConId, Vec<Atom>),
    Primitive(Primitive, Vec<Atom>),
}

struct Variable {
    occurrence: Occurrence,
    known: Known,
    /// The input that it is bound to, which is simplified at its one use.
    suspended: Option<Box<(Binder, Expr)>>,
}

enum Undo {
    Known(Var, Known),
    Available(Computation),
}

/// The start of a block.
#[derive(Clone, Copy)]
pub struct Mark {
    pub statements: usize,
    trail: usize,
}

/// See Note [One pass, no environments].
pub struct Simplifier<'a> {
    pub(super) globals: &'a Globals<'a>,
    /// The pragma of the definition.
    pub inline: Inline,
    pub statements: Statements,
    /// Something was done that may let another round do more.
    pub progressed: bool,
    variables: Vec<Variable>,
    variable_limit: usize,
    available: FxHashMap<Computation, Var>,
    trail: Vec<Undo>,
}

impl<'a> Simplifier<'a> {
    pub(super) fn new(globals: &'a Globals<'a>, occurrences: &[Occurrence], inline: Inline) -> Self {
        let mut simplifier = Simplifier {
            globals,
            inline,
            statements: Statements::default(),
            progressed: false,
            variables: Vec::with_capacity(2 * occurrences.len()),
            variable_limit: GROWTH.0 + GROWTH.1 * occurrences.len(),
            available: FxHashMap::default(),
            trail: Vec::new(),
        };
        simplifier.add_variables(occurrences);
        simplifier
    }

    pub fn next_var(&self) -> u32 {
        self.variables.len() as u32
    }

    pub fn may_grow(&self) -> bool {
        self.variables.len() < self.variable_limit
    }

    pub fn add_variables(&mut self, occurrences: &[Occurrence]) {
        let variable = |&occurrence| Variable { occurrence, known: Known::Nothing, suspended: None };
        self.variables.extend(occurrences.iter().map(variable));
    }

    pub fn fresh(&mut self, rep: Rep, occurrence: Occurrence) -> Binder {
        let binder = Binder::new(Var(self.next_var()), rep);
        self.add_variables(&[occurrence]);
        binder
    }

    pub fn occurrence(&self, var: Var) -> Occurrence {
        self.variables[var.0 as usize].occurrence
    }

    pub fn occurrence_mut(&mut self, var: Var) -> &mut Occurrence {
        &mut self.variables[var.0 as usize].occurrence
    }

    pub fn is_dead(&self, binder: &Binder) -> bool {
        self.occurrence(binder.var).count == 0
    }

    pub fn constructor(&self, id: ConId) -> &'a Constructor {
        &self.globals.surroundings.constructors[&id]
    }

    pub fn suspend(&mut self, binder: Binder, value: Expr) {
        let index = binder.var.0 as usize;
        self.variables[index].suspended = Some(Box::new((binder, value)));
    }

    pub fn suspended(&self, atom: &Atom) -> Option<&Expr> {
        self.variables[atom.as_var()?.0 as usize].suspended.as_deref().map(|(_, value)| value)
    }

    pub fn resume(&mut self, atom: &Atom) -> Option<(Binder, Expr)> {
        self.variables[atom.as_var()?.0 as usize].suspended.take().map(|it| *it)
    }

    /// Records what holds in the whole scope of a variable.
    pub fn define(&mut self, var: Var, known: Known) {
        self.variables[var.0 as usize].known = known;
    }

    /// Records what a binder that stays in the output shows by its representation.
    pub fn declare(&mut self, binder: &Binder) {
        self.define(binder.var, if binder.rep == Rep::Lazy { Known::Nothing } else { Known::Evaluated });
    }

    /// Records what holds until the block ends.
    pub fn learn(&mut self, var: Var, known: Known) {
        let before = std::mem::replace(&mut self.variables[var.0 as usize].known, known);
        self.trail.push(Undo::Known(var, before));
    }

    pub fn make_available(&mut self, computation: Computation, var: Var) {
        if let std::collections::hash_map::Entry::Vacant(slot) = self.available.entry(computation) {
            self.trail.push(Undo::Available(slot.key().clone()));
            slot.insert(var);
        }
    }

    pub fn find_available(&self, computation: &Computation) -> Option<Atom> {
        self.available.get(computation).map(|var| self.resolve(Atom::Var(*var)))
    }

    pub fn known(&self, atom: &Atom) -> &Known {
        match atom {
            Atom::Var(var) => &self.variables[var.0 as usize].known,
            Atom::Global(id) => self.globals.known(*id),
            Atom::Literal(_) => &Known::Evaluated,
        }
    }

    pub fn resolve(&self, mut atom: Atom) -> Atom {
        while let Known::Alias(other) = self.known(&atom) {
            atom = other.clone();
        }
        atom
    }

    /// Of a resolved atom.
    pub fn is_evaluated(&self, atom: &Atom) -> bool {
        !matches!(self.known(atom), Known::Nothing | Known::Alias(_) | Known::Diverges | Known::Partial(..))
    }

    pub fn mark(&self) -> Mark {
        Mark { statements: self.statements.end(), trail: self.trail.len() }
    }

    /// Ends a block: forgets what it learnt, and puts its statements in front of its last expression.
    pub fn close(&mut self, mark: Mark, last: Expr) -> Expr {
        for undo in self.trail.drain(mark.trail..).rev() {
            match undo {
                Undo::Known(var, known) => self.variables[var.0 as usize].known = known,
                Undo::Available(computation) => _ = self.available.remove(&computation),
            }
        }
        self.statements.take_from(mark.statements).rfold(last, |body, statement| match statement {
            Statement::Case(scrutinee, binder, pattern) => {
                cases::tidy_case(scrutinee, binder, vec![Alternative { pattern, body }])
            }
            _ => statement.before(body),
        })
    }

    pub fn block(&mut self, expr: Expr, continuation: Continuation) -> Expr {
        let mark = self.mark();
        let last = self.simplify(expr, continuation);
        self.close(mark, last)
    }

    /// Adds to the current block, and gives its last expression.
    pub fn simplify(&mut self, mut expr: Expr, mut continuation: Continuation) -> Expr {
        loop {
            match self.step(expr, &mut continuation) {
                Step::Next(next) => expr = next,
                Step::Done(last) => return last,
            }
        }
    }

    fn step(&mut self, expr: Expr, continuation: &mut Continuation) -> Step {
        match expr {
            Expr::Atom(atom) => self.enter(atom, continuation),
            Expr::Apply(function, atoms) => {
                continuation.push(Frame::Apply(atoms));
                self.enter(function, continuation)
            }
            Expr::Lambda(params, body) => self.lambda(params, *body, continuation),
            Expr::Construct(id, atoms) => self.construct(id, atoms, continuation),
            Expr::Tuple(atoms) => self.tuple(atoms, continuation),
            Expr::Primitive(primitive, atoms) => self.primitive(primitive, atoms, continuation),
            Expr::Foreign(call, mut atoms) => {
                let reps: Vec<Rep> = call.params.iter().map(|param| param.rep()).collect();
                self.arguments(&mut atoms, &reps);
                self.rebuild(Expr::Foreign(call, atoms), continuation)
            }
            Expr::Let(binder, value, body) => {
                self.bind(binder, *value);
                Step::Next(*body)
            }
            Expr::LetRec(bindings, body) => {
                self.bind_group(bindings);
                Step::Next(*body)
            }
            Expr::Join(point, body) => {
                self.bind_join_point(*point, continuation);
                Step::Next(*body)
            }
            Expr::JoinRec(points, body) => Step::Done(self.bind_loop(points, *body, continuation)),
            Expr::Jump(label, atoms) => self.jump(label, atoms, continuation),
            Expr::Case(scrutinee, binder, alternatives) => {
                continuation.push(Frame::Select(binder, alternatives));
                Step::Next(*scrutinee)
            }
        }
    }

    /// Hands output that cannot be reduced to the continuation.
    pub fn rebuild(&mut self, value: Expr, continuation: &mut Continuation) -> Step {
        match continuation.pop() {
            None => Step::Done(value),
            Some(Frame::Apply(atoms)) => {
                let function = self.evaluate(value);
                Step::Next(Expr::Apply(function, atoms))
            }
            Some(Frame::Select(binder, alternatives)) => self.keep_case(value, binder, alternatives, continuation),
            Some(Frame::Shared(shared)) => {
                let (binder, alternatives) = self.copy_select(&shared);
                self.keep_case(value, binder, alternatives, continuation)
            }
            Some(Frame::Fold { step, seed }) => self.keep_fold(step, seed, value, continuation),
            Some(Frame::Consume(id, walk)) => self.keep_consume(id, walk, value, continuation),
        }
    }

    /// Ends a block with output that never returns.
    pub fn diverge(&mut self, value: Expr, continuation: &mut Continuation) -> Step {
        if std::mem::take(continuation).is_empty() {
            return Step::Done(value);
        }
        let rep = match &value {
            Expr::Primitive(primitive, _) => build::evaluated(&primitive.info().result),
            _ => Rep::Value,
        };
        Step::Done(Expr::Case(Box::new(value), self.fresh(rep, Occurrence::NEVER), Vec::new()))
    }
}
