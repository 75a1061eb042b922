//! Optimistic evaluation: a small thunk is not made if all that it needs turns out to be evaluated.
//!
//! `let y = x + 1` becomes a test of `x`. If that is a value the sum is made at once, and otherwise the
//! thunk is. So counters and accumulators that are not strict do not grow into chains. The attempt takes a
//! bounded number of steps, none of which can fail, and falls back on the thunk for anything else.

use crate::build::{self, Statement};
use crate::schedule;
use crate::size::fits;
use crate::speculation::cannot_fail;
use crate::variables::{self, Supply};
use idler_core::{Alternative, Atom, Binder, Expr, JoinPoint, Pattern, Primitive, Program, Rep, Var};
use rustc_hash::{FxHashMap, FxHashSet};

const LARGEST_THUNK: u32 = 40;
/// The most operations in an attempt, over all its branches.
const BUDGET: i32 = 20;
/// What looking at one variable counts as.
const PEEK: i32 = 3;

pub fn attempt_thunks(program: &mut Program) {
    schedule::each_definition(program, |definition, _| {
        let supply = Supply::after(&definition.body);
        let mut sparked = FxHashSet::default();
        definition.body.walk(&mut |node| {
            if let Expr::Primitive(Primitive::Par, atoms) = node {
                sparked.extend(atoms[0].as_var());
            }
        });
        let mut optimist =
            Optimist { supply, sparked, values: FxHashSet::default(), thunks: FxHashMap::default(), depth: 0 };
        optimist.visit(&mut definition.body);
        Vec::new()
    });
}

struct Optimist {
    supply: Supply,
    /// These are left for another worker, however small they are.
    sparked: FxHashSet<Var>,
    /// The variables that are known to be evaluated.
    values: FxHashSet<Var>,
    /// For each thunk, the depth at which it is made. Looking at it there would be in vain.
    thunks: FxHashMap<Var, u32>,
    /// How many closures are around this place.
    depth: u32,
}

/// One try at a thunk's code.
struct Attempt {
    /// Takes the value.
    done: Var,
    /// Makes the thunk.
    give_up: Var,
    /// The join points from which it can succeed.
    hopeful_labels: Vec<Var>,
    budget: i32,
}

impl Optimist {
    fn closure(&mut self, code: &mut Expr) {
        self.depth += 1;
        self.visit(code);
        self.depth -= 1;
    }

    fn declare(&mut self, node: &Expr) {
        node.for_each_binder(|binder| self.values.extend((binder.rep != Rep::Lazy).then_some(binder.var)));
    }

    fn declare_lazy(&mut self, binder: &Binder, value: &Expr) {
        if matches!(value, Expr::Construct(..) | Expr::Lambda(..)) {
            self.values.insert(binder.var);
        } else {
            self.thunks.insert(binder.var, self.depth);
        }
    }

    fn visit(&mut self, expr: &mut Expr) {
        self.declare(expr);
        match expr {
            Expr::Lambda(_, body) => self.closure(body),
            Expr::Let(binder, value, body) => {
                let attempt = if self.sparked.contains(&binder.var) { None } else { self.attempt(value) };
                if attempt.is_none() {
                    self.declare_lazy(binder, value);
                }
                self.closure(value);
                self.visit(body);
                if let Some((Attempt { done, give_up, .. }, code)) = attempt {
                    let thunk = self.supply.like(binder);
                    let pass_thunk = Expr::Jump(done, vec![Atom::Var(thunk.var)]);
                    let fallback = Statement::Let(thunk, build::take(value)).before(pass_thunk);
                    let points = vec![
                        Statement::Join(JoinPoint {
                            label: done,
                            params: vec![binder.clone()],
                            body: build::take(body),
                        }),
                        Statement::Join(JoinPoint { label: give_up, params: Vec::new(), body: fallback }),
                    ];
                    *expr = build::sequence(points, code);
                }
            }
            Expr::LetRec(bindings, body) => {
                bindings.iter().for_each(|(binder, value)| self.declare_lazy(binder, value));
                bindings.iter_mut().for_each(|(_, value)| self.closure(value));
                self.visit(body);
            }
            _ => expr.for_each_child_mut(|child| self.visit(child)),
        }
    }

    fn attempt(&mut self, thunk: &Expr) -> Option<(Attempt, Expr)> {
        // The thunks of a top-level constant are static, and must stay so.
        if self.depth == 0 || !matches!(thunk, Expr::Case(..) | Expr::Join(..)) || !fits(thunk, LARGEST_THUNK) {
            return None;
        }
        let mut attempt =
            Attempt { done: self.supply.var(), give_up: self.supply.var(), hopeful_labels: Vec::new(), budget: BUDGET };
        let mut code = thunk.clone();
        variables::renumber(&mut code, &mut self.supply);
        (self.hasten(&mut code, &mut attempt) && attempt.budget >= 0).then_some((attempt, code))
    }

    /// Turns a thunk's code into an attempt at it, and says whether that can succeed.
    fn hasten(&mut self, expr: &mut Expr, attempt: &mut Attempt) -> bool {
        self.declare(expr);
        let budget = attempt.budget;
        attempt.budget -= 1;
        let hopeful = match expr {
            Expr::Atom(atom) => {
                *expr = Expr::Jump(attempt.done, vec![atom.clone()]);
                true
            }
            Expr::Construct(..) => {
                let value = self.supply.binder(Rep::Lazy);
                let pass_value = Expr::Jump(attempt.done, vec![Atom::Var(value.var)]);
                *expr = Statement::Let(value, build::take(expr)).before(pass_value);
                true
            }
            Expr::Let(binder, value, body) if matches!(**value, Expr::Construct(..)) => {
                self.values.insert(binder.var);
                self.hasten(body, attempt)
            }
            Expr::Join(point, body) => {
                if self.hasten(&mut point.body, attempt) {
                    attempt.hopeful_labels.push(point.label);
                }
                self.hasten(body, attempt)
            }
            Expr::Jump(label, _) => attempt.hopeful_labels.contains(label),
            Expr::Case(scrutinee, _, alternatives) if self.is_within_reach(scrutinee) => {
                let hopeful = alternatives.iter_mut().fold(false, |any, it| any | self.hasten(&mut it.body, attempt));
                self.peek(expr, attempt);
                hopeful
            }
            _ => false,
        };
        if !hopeful {
            (*expr, attempt.budget) = (Expr::Jump(attempt.give_up, Vec::new()), budget);
        }
        hopeful
    }

    fn is_within_reach(&self, scrutinee: &Expr) -> bool {
        match scrutinee {
            Expr::Atom(Atom::Var(var)) => self.thunks.get(var) != Some(&self.depth),
            Expr::Atom(Atom::Global(_)) => true,
            Expr::Primitive(primitive, atoms) => cannot_fail(*primitive, atoms),
            _ => false,
        }
    }

    /// Makes a `Case` give up where it would have entered a thunk.
    fn peek(&mut self, case: &mut Expr, attempt: &mut Attempt) {
        let Expr::Case(scrutinee, ..) = case else { return };
        let Expr::Atom(atom) = &mut **scrutinee else { return };
        if atom.as_var().is_some_and(|var| self.values.contains(&var)) {
            return;
        }
        attempt.budget -= PEEK - 1;
        let (found, value) = (self.supply.binder(Rep::Word), self.supply.binder(Rep::Value));
        let look = Expr::Primitive(Primitive::Peek, vec![std::mem::replace(atom, Atom::Var(value.var))]);
        let alternatives = vec![
            Alternative { pattern: Pattern::Word(0), body: Expr::Jump(attempt.give_up, Vec::new()) },
            Alternative { pattern: Pattern::Default, body: build::take(case) },
        ];
        let test = Expr::Case(Box::new(Expr::Atom(Atom::Var(found.var))), self.supply.binder(Rep::Word), alternatives);
        let both = self.supply.binder(Primitive::Peek.info().result.clone());
        *case = Statement::Case(look, both, Pattern::Tuple(vec![found, value])).before(test);
    }
}
