//! Simplifies the binding of variables and join points.
//!
//! Note [Selector thunks]
//!
//! The collector evaluates `case p of (a, _) -> a` once `p` is a value, which frees the rest of `p`. So a
//! selector is never moved into another thunk or past a call, where it would keep all of `p` alive.

use super::state::{Computation, Continuation, Frame, Function, Known, Simplifier, Step};
use super::unfolding::{Eagerness, Unfolding};
use crate::build::{self, Statement};
use crate::occurrence::Occurrence;
use crate::speculation;
use idler_core::{Atom, Binder, Expr, Inline, JoinPoint, Literal, Pattern, Rep, Var};
use std::sync::Arc;

impl Simplifier<'_> {
    /// Binds a variable lazily to input.
    pub fn bind(&mut self, binder: Binder, value: Expr) {
        if self.is_dead(&binder) {
            return;
        }
        match value {
            Expr::Atom(atom) => self.bind_atom(binder, atom),
            _ if self.can_move_to_use(&binder, &value) => self.suspend(binder, value),
            _ => self.keep_binding(binder, value),
        }
    }

    fn can_move_to_use(&self, binder: &Binder, value: &Expr) -> bool {
        let Occurrence { count, repeated, delayed, least_arguments, .. } = self.occurrence(binder.var);
        let in_place = match value {
            Expr::Lambda(params, _) => !repeated || usize::from(least_arguments) >= params.len(),
            // See Note [Selector thunks].
            _ => !(repeated || delayed && build::is_selector(value)),
        };
        count == 1 && in_place && binder.inline != Inline::Never
    }

    /// Binds a variable as a call does.
    pub fn bind_atom(&mut self, binder: Binder, atom: Atom) {
        if binder.rep == Rep::Value {
            let atom = self.evaluated_argument(atom);
            return self.define(binder.var, Known::Alias(atom));
        }
        match self.resume(&atom) {
            Some((outer, value)) => {
                let inline = if binder.inline == Inline::Default { outer.inline } else { binder.inline };
                let origin = outer.origin.or(binder.origin);
                self.bind(Binder { name: outer.name.or(binder.name), origin, inline, one_shot: false, ..binder }, value)
            }
            None => self.define(binder.var, Known::Alias(atom)),
        }
    }

    /// The output for an input atom. What was suspended in it is bound here.
    pub fn argument(&mut self, atom: Atom) -> Atom {
        if let Some((binder, value)) = self.resume(&atom) {
            self.keep_binding(binder, value);
        }
        self.resolve(atom)
    }

    pub fn evaluated_argument(&mut self, atom: Atom) -> Atom {
        self.progressed |= self.suspended(&atom).is_some();
        match self.argument(atom) {
            Atom::Literal(Literal::Absent(Rep::Lazy)) => build::absent(Rep::Value),
            atom if self.is_evaluated(&atom) => atom,
            atom => self.evaluate(Expr::Atom(atom)),
        }
    }

    /// Makes output of the atoms, and evaluates those that are passed as values.
    pub fn arguments(&mut self, atoms: &mut [Atom], reps: &[Rep]) {
        self.evaluate_strict_arguments(atoms, reps);
        atoms.iter_mut().for_each(|atom| *atom = self.argument(atom.clone()));
    }

    pub fn evaluate_strict_arguments(&mut self, atoms: &mut [Atom], reps: &[Rep]) {
        for (atom, _) in atoms.iter_mut().zip(reps).filter(|(_, rep)| **rep == Rep::Value) {
            *atom = self.evaluated_argument(atom.clone());
        }
    }

    /// Evaluates output that gives a pointer, and names the result.
    pub fn evaluate(&mut self, value: Expr) -> Atom {
        let binder = self.fresh(Rep::Value, Occurrence::MANY);
        let result = Atom::Var(binder.var);
        self.declare(&binder);
        if let Expr::Atom(Atom::Var(var)) = value {
            self.learn(var, Known::Alias(result.clone()));
        }
        self.statements.push(Statement::Case(value, binder, Pattern::Default));
        result
    }

    fn keep_binding(&mut self, binder: Binder, value: Expr) {
        self.keep_binding_with_budget(binder, value, speculation::BUDGET);
    }

    /// Simplifies the value where it is bound. Work that fits the budget may be done at once.
    fn keep_binding_with_budget(&mut self, binder: Binder, value: Expr, budget: i32) {
        let mark = self.mark();
        let last = self.simplify(value, Vec::new());
        if self.is_value(&last) && self.can_float(mark.statements, &mut { budget }) {
            return self.bind_output(binder, last);
        }
        let value = self.close(mark, last);
        if self.can_speculate(&value, &mut { budget }) {
            let binder = Binder { rep: Rep::Value, ..binder };
            self.declare(&binder);
            self.progressed = true;
            self.statements.push(Statement::Case(value, binder, Pattern::Default));
        } else {
            self.bind_output(binder, value);
        }
    }

    /// Whether binding this output does no more than allocate it.
    fn is_value(&self, output: &Expr) -> bool {
        match output {
            Expr::Atom(_) | Expr::Lambda(..) | Expr::Construct(..) => true,
            Expr::Apply(function, atoms) => self.known(function).arity().is_some_and(|arity| atoms.len() < arity),
            _ => false,
        }
    }

    fn can_float(&self, first_statement: usize, budget: &mut i32) -> bool {
        let mut active = self.statements.active_from(first_statement);
        active.all(
            |statement| matches!(statement, Statement::Case(scrutinee, ..) if self.can_speculate(scrutinee, budget)),
        )
    }

    fn can_speculate(&self, output: &Expr, budget: &mut i32) -> bool {
        speculation::can_speculate(output, budget, &mut |atom| self.is_evaluated(atom))
    }

    /// Binds a variable lazily to output, and records what that shows.
    pub fn bind_output(&mut self, binder: Binder, value: Expr) {
        let known = match &value {
            Expr::Atom(atom) => return self.define(binder.var, Known::Alias(atom.clone())),
            Expr::Construct(id, atoms) => {
                if atoms.iter().any(|atom| atom.as_var().is_some()) {
                    self.make_available(Computation::Construct(*id, atoms.clone()), binder.var);
                }
                Known::Construct(*id, atoms.as_slice().into())
            }
            Expr::Lambda(params, body) => {
                let eagerness = match binder.inline {
                    Inline::Always => Some(Eagerness::Always),
                    Inline::Default => Some(Eagerness::IfWorthwhile),
                    Inline::Never => None,
                };
                let unfolding = eagerness.and_then(|it| Unfolding::of_local(params, body, it, self));
                Known::Function(Arc::new(Function::new(params, false, unfolding)))
            }
            Expr::Apply(function, atoms) if self.is_value(&value) => {
                Known::Partial(function.clone(), atoms.as_slice().into())
            }
            _ => Known::Nothing,
        };
        self.define(binder.var, known);
        self.statements.push(Statement::Let(Binder { rep: Rep::Lazy, ..binder }, value));
    }

    /// The members come in the order of Note [Loop breakers].
    pub fn bind_group(&mut self, bindings: Vec<(Binder, Expr)>) {
        let first = self.statements.end();
        for (binder, value) in &bindings {
            if let Expr::Lambda(params, _) = value {
                self.define(binder.var, Known::Function(Arc::new(Function::new(params, false, None))));
            }
        }
        for (binder, value) in bindings {
            if self.occurrence(binder.var).breaks_loop {
                let mark = self.mark();
                let mut value = self.simplify(value, Vec::new());
                if !(self.is_value(&value) && self.can_float(mark.statements, &mut 0)) {
                    value = self.close(mark, value);
                }
                self.statements.push(Statement::Let(binder, value));
            } else if !value.params().is_empty() && self.can_move_to_use(&binder, &value) {
                self.suspend(binder, value);
            } else {
                self.keep_binding_with_budget(binder, value, 0);
            }
        }
        let mut group = Vec::new();
        for statement in self.statements.take_from(first) {
            match statement {
                Statement::Let(binder, value) => group.push((binder, value)),
                Statement::LetRec(bindings) => group.extend(bindings),
                _ => unreachable!("with no budget, only lazy bindings float"),
            }
        }
        self.statements.push(Statement::LetRec(group));
    }

    pub fn bind_join_point(&mut self, point: JoinPoint, continuation: &mut Continuation) {
        if self.occurrence(point.label).count <= 1 {
            return self.suspend_join_point(point);
        }
        self.make_copyable(continuation);
        let point = self.join_body(point, self.copy(continuation));
        self.keep_join_point(point);
    }

    fn suspend_join_point(&mut self, JoinPoint { label, params, body }: JoinPoint) {
        self.suspend(Binder::new(label, Rep::Lazy), Expr::Lambda(params, Box::new(body)));
    }

    fn join_body(&mut self, point: JoinPoint, continuation: Continuation) -> JoinPoint {
        point.params.iter().for_each(|param| self.declare(param));
        JoinPoint { body: self.block(point.body, continuation), ..point }
    }

    /// Binds a join point whose body is output.
    pub fn keep_join_point(&mut self, point: JoinPoint) {
        let unfolding = Unfolding::of_local(&point.params, &point.body, Eagerness::JoinPoint, self);
        self.define(point.label, Known::Function(Arc::new(Function::new(&point.params, false, unfolding))));
        self.statements.push(Statement::Join(point));
    }

    pub fn bind_loop(&mut self, points: Vec<JoinPoint>, body: Expr, continuation: &mut Continuation) -> Expr {
        self.make_copyable(continuation);
        let mut kept = Vec::new();
        for point in points {
            let occurrence = self.occurrence(point.label);
            if occurrence.count == 1 && !occurrence.breaks_loop {
                self.suspend_join_point(point);
            } else {
                self.define(point.label, Known::Function(Arc::new(Function::new(&point.params, false, None))));
                kept.push(point);
            }
        }
        let points = kept.into_iter().map(|point| self.join_body(point, self.copy(continuation))).collect();
        Expr::JoinRec(points, Box::new(self.block(body, std::mem::take(continuation))))
    }

    pub fn jump(&mut self, label: Var, mut atoms: Vec<Atom>, continuation: &mut Continuation) -> Step {
        let mut target = self.resume(&Atom::Var(label)).map(|(_, code)| code);
        if target.is_none() {
            // The continuation is a copy of the one that was pushed into the join point.
            continuation.clear();
            if let Known::Function(point) = self.known(&Atom::Var(label)).clone() {
                target = point.unfolding.as_ref().and_then(|it| self.try_unfolding(it, &atoms, continuation));
                if target.is_none() {
                    self.arguments(&mut atoms, &point.params);
                }
            }
        }
        let Some(code) = target else { return Step::Done(Expr::Jump(label, atoms)) };
        let (params, body) = build::split_lambda(code);
        self.progressed = true;
        params.into_iter().zip(atoms).for_each(|(param, atom)| self.bind_atom(param, atom));
        Step::Next(body)
    }

    /// Makes a continuation safe to use in many branches, by moving its code to join points.
    pub fn make_copyable(&mut self, continuation: &mut Continuation) {
        match continuation.pop() {
            None => {}
            Some(Frame::Apply(mut atoms)) => {
                self.arguments(&mut atoms, &[]);
                self.make_copyable(continuation);
                continuation.push(Frame::Apply(atoms));
            }
            Some(Frame::Select(binder, alternatives)) => {
                let shared = self.share_select(binder, alternatives, std::mem::take(continuation));
                continuation.push(Frame::Shared(shared));
            }
            Some(Frame::Fold { step, seed }) => {
                continuation.push(self.fold_as_select(step, seed));
                self.make_copyable(continuation);
            }
            Some(Frame::Consume(id, walk)) => {
                continuation.push(self.consume_as_select(id, walk));
                self.make_copyable(continuation);
            }
            Some(shared @ Frame::Shared(_)) => continuation.push(shared),
        }
    }

    pub fn copy(&self, copyable: &Continuation) -> Continuation {
        let copy = |frame: &Frame| match frame {
            Frame::Apply(atoms) => Frame::Apply(atoms.clone()),
            Frame::Shared(shared) => Frame::Shared(shared.clone()),
            Frame::Select(..) | Frame::Fold { .. } | Frame::Consume(..) => {
                unreachable!("the continuation was made copyable")
            }
        };
        copyable.iter().map(copy).collect()
    }
}
