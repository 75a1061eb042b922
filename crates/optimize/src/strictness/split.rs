//! Splits functions into workers and wrappers, and evaluates strict bindings at once.
//!
//! Each saturated call is rewritten on the spot to a call of the worker. The wrapper remains for other uses.

use super::analysis::Demands;
use super::demand::{Demand, Signature};
use super::passing::{Converter, Passing};
use super::results::{Outcome, Shape};
use crate::arity::pass_arguments;
use crate::build::{self, Statement};
use crate::occurrence::Occurrence;
use crate::schedule::Constructors;
use crate::variables::Supply;
use idler_core::{Atom, Binder, Expr, GlobalId, Inline, JoinPoint, Pattern, Rep, Var};
use rustc_hash::FxHashMap;

/// How to call a worker.
#[derive(Clone)]
pub struct Plan {
    pub worker: Atom,
    params: Vec<Passing>,
    result: Option<Passing>,
}

impl Plan {
    /// `None` if the worker would be the same as the function.
    pub fn new(
        worker: Atom,
        params: &[Binder],
        signature: &Signature,
        result: &Shape,
        constructors: &Constructors,
    ) -> Option<Plan> {
        let plan = Plan {
            worker,
            params: Passing::for_params(params, &signature.params, constructors),
            result: result.passing(constructors),
        };
        let same = |(passing, param): (&Passing, &Binder)| matches!(passing, Passing::Whole(rep) if *rep == param.rep);
        (!signature.effect.diverges && (plan.result.is_some() || !plan.params.iter().zip(params).all(same)))
            .then_some(plan)
    }
}

pub struct Splitter<'a, 'g> {
    pub constructors: &'a Constructors,
    pub globals: &'a dyn Fn(GlobalId) -> Option<&'g Plan>,
    pub demands: &'a Demands,
    pub outcomes: &'a FxHashMap<Var, Outcome>,
    pub occurrences: &'a [Occurrence],
    pub reps: &'a [Rep],
    pub plans: FxHashMap<Var, Plan>,
    pub supply: Supply,
}

impl Splitter<'_, '_> {
    fn converter(&mut self) -> Converter<'_> {
        Converter { supply: &mut self.supply, constructors: self.constructors, statements: Vec::new() }
    }

    /// Turns a function into its wrapper, and gives its worker.
    pub fn split(&mut self, function: &mut Expr, plan: &Plan) -> Expr {
        let (params, mut body) = build::split_lambda(build::take(function));
        let outer: Vec<_> =
            params.iter().map(|param| Binder { one_shot: param.one_shot, ..self.supply.like(param) }).collect();
        let call = self.call_worker(plan, build::atoms_of(&outer));
        *function = build::lambda(outer, call);
        if let Some(result) = &plan.result {
            build::for_each_tail(&mut body, &mut |tail| self.return_pieces(tail, result));
        }
        self.visit(&mut body);
        let (mut params, body) = self.receive(params, &plan.params, body);
        if params.is_empty() {
            params.push(self.supply.binder(Rep::State));
        }
        Expr::Lambda(params, Box::new(body))
    }

    /// The parameters of a worker, and its body.
    fn receive(&mut self, params: Vec<Binder>, passing: &[Passing], body: Expr) -> (Vec<Binder>, Expr) {
        let (mut converter, mut pieces) = (self.converter(), Vec::new());
        for (param, passing) in params.into_iter().zip(passing) {
            let atom = converter.put_in_atom(passing, &param, &mut pieces);
            converter.statements.push(Statement::alias(param, atom));
        }
        (pieces, converter.finish(body))
    }

    fn return_pieces(&mut self, tail: &mut Expr, result: &Passing) {
        let (mut converter, mut pieces) = (self.converter(), Vec::new());
        if let Expr::Primitive(primitive, _) = tail
            && primitive.info().purity.never_returns()
        {
            let binder = converter.supply.binder(build::evaluated(&primitive.info().result));
            return *tail = Expr::Case(Box::new(build::take(tail)), binder, Vec::new());
        }
        let binder = converter.supply.binder(result.rep());
        converter.match_on(build::take(tail), binder, result, &mut pieces);
        let last = if result.is_one_number() { Expr::Atom(pieces.remove(0)) } else { Expr::Tuple(pieces) };
        *tail = converter.finish(last);
    }

    fn send(&mut self, atoms: Vec<Atom>, passing: &[Passing]) -> (Converter<'_>, Vec<Atom>) {
        let (mut converter, mut pieces) = (self.converter(), Vec::new());
        atoms.into_iter().zip(passing).for_each(|(atom, passing)| converter.take_apart(atom, passing, &mut pieces));
        (converter, pieces)
    }

    fn call_worker(&mut self, plan: &Plan, atoms: Vec<Atom>) -> Expr {
        let (mut converter, mut pieces) = self.send(atoms, &plan.params);
        if pieces.is_empty() {
            pieces.push(build::absent(Rep::State));
        }
        let call = Expr::Apply(plan.worker.clone(), pieces);
        let Some(result) = &plan.result else { return converter.finish(call) };
        let (before, mut returned) = (converter.statements.len(), Vec::new());
        let value = converter.put_together(result, &Binder::new(Var(0), Rep::Lazy), &mut returned);
        let receive = if result.is_one_number() {
            Statement::Case(call, returned.remove(0), Pattern::Default)
        } else {
            let binder = converter.supply.binder(Rep::Tuple(returned.iter().map(|it| it.rep.clone()).collect()));
            Statement::Case(call, binder, Pattern::Tuple(returned))
        };
        converter.statements.insert(before, receive);
        converter.finish(value)
    }

    pub fn visit(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Apply(..) => self.call(expr),
            Expr::Jump(label, atoms) => {
                if let Some(plan) = self.plans.get(label).cloned() {
                    let label = *label;
                    let (converter, pieces) = self.send(std::mem::take(atoms), &plan.params);
                    *expr = converter.finish(Expr::Jump(label, pieces));
                }
            }
            Expr::Let(_, value, _) if value.params().is_empty() => self.thunk(expr),
            Expr::Let(..) | Expr::LetRec(..) => self.functions(expr),
            Expr::Join(point, body) => {
                self.join_points(std::slice::from_mut(point));
                self.visit(body);
            }
            Expr::JoinRec(points, body) => {
                let name = points[0].label;
                self.join_points(points);
                self.visit(body);
                self.evaluate_before_loop(name, expr);
            }
            _ => expr.for_each_child_mut(|child| self.visit(child)),
        }
    }

    fn call(&mut self, expr: &mut Expr) {
        let Expr::Apply(function, atoms) = expr else { return };
        let plan = match function {
            Atom::Var(var) => self.plans.get(var),
            Atom::Global(id) => (self.globals)(*id),
            Atom::Literal(_) => None,
        };
        let Some(plan) = plan.filter(|plan| plan.params.len() <= atoms.len()).cloned() else { return };
        let extra = atoms.split_off(plan.params.len());
        let atoms = std::mem::take(atoms);
        *expr = self.call_worker(&plan, atoms);
        if !extra.is_empty() {
            pass_arguments(expr, &extra);
        }
    }

    /// Evaluates a value, and all of it that the demand is sure to.
    fn force(&mut self, value: Expr, binder: Binder, demand: &Demand, body: Expr) -> Expr {
        let passing =
            Passing::for_demand(&Rep::Value, &demand.clone().unboxed(), self.constructors, &mut { usize::MAX });
        let mut converter = self.converter();
        converter.match_on(value, Binder { rep: Rep::Value, ..binder }, &passing, &mut Vec::new());
        converter.finish(body)
    }

    fn thunk(&mut self, expr: &mut Expr) {
        let Expr::Let(binder, value, body) = expr else { return };
        self.visit(body);
        match self.demands.bindings.get(&binder.var) {
            Some(demand) if demand.is_absent() => **value = build::placeholder(),
            Some(demand) if demand.strict && !matches!(**value, Expr::Construct(..)) => {
                self.visit(value);
                *expr = self.force(build::take(value), binder.clone(), demand, build::take(body));
            }
            _ => self.visit(value),
        }
    }

    /// A loop then finds its free variables evaluated and unboxed.
    fn evaluate_before_loop(&mut self, name: Var, expr: &mut Expr) {
        let Some(strict) = self.demands.before_loops.get(&name) else { return };
        for (var, demand) in strict.iter().rev().filter(|(var, _)| self.reps[var.0 as usize].is_pointer()) {
            let binder = self.supply.binder(Rep::Value);
            *expr = self.force(Expr::Atom(Atom::Var(*var)), binder, demand, build::take(expr));
        }
    }

    fn functions(&mut self, expr: &mut Expr) {
        let (bindings, mut body, recursive) = match build::take(expr) {
            Expr::Let(binder, value, body) => (vec![(binder, *value)], body, false),
            Expr::LetRec(bindings, body) => (bindings, body, true),
            other => return *expr = other,
        };
        let name = bindings[0].0.var;
        let workers: Vec<_> =
            bindings.iter().map(|(binder, value)| self.plan_function(binder, value.params())).collect();
        let mut group = Vec::new();
        for ((mut binder, mut value), worker) in bindings.into_iter().zip(workers) {
            match worker {
                Some(worker) => {
                    group.push((worker, self.split(&mut value, &self.plans[&binder.var].clone())));
                    binder.inline = Inline::Always;
                }
                None => self.visit(&mut value),
            }
            group.push((binder, value));
        }
        self.visit(&mut body);
        if recursive {
            *expr = Expr::LetRec(group, body);
            self.evaluate_before_loop(name, expr);
        } else {
            *expr = build::sequence(
                group.into_iter().map(|(binder, value)| Statement::Let(binder, value)).collect(),
                *body,
            );
        }
    }

    /// The binder of the worker, if the function gets one.
    fn plan_function(&mut self, binder: &Binder, params: &[Binder]) -> Option<Binder> {
        if params.is_empty() || usize::from(self.occurrences[binder.var.0 as usize].most_arguments) < params.len() {
            return None;
        }
        let worker = Binder { inline: binder.inline, ..self.supply.like(binder) };
        let (signature, outcome) = (self.demands.signatures.get(&binder.var)?, self.outcomes.get(&binder.var)?);
        self.plans.insert(
            binder.var,
            Plan::new(Atom::Var(worker.var), params, signature, &outcome.shape, self.constructors)?,
        );
        Some(worker)
    }

    fn join_points(&mut self, points: &mut [JoinPoint]) {
        for JoinPoint { label, params, .. } in &*points {
            let plan = |it| Plan::new(Atom::Var(*label), params, it, &Shape::Unknown, self.constructors);
            self.plans.extend(self.demands.signatures.get(label).and_then(plan).map(|plan| (*label, plan)));
        }
        for point in points {
            self.visit(&mut point.body);
            if let Some(plan) = self.plans.get(&point.label).cloned() {
                (point.params, point.body) =
                    self.receive(std::mem::take(&mut point.params), &plan.params, build::take(&mut point.body));
            }
        }
    }
}
