//! Finds the functions that always build their result, and so can return its fields instead.

use super::analysis::Demands;
use super::passing::{self, Passing};
use crate::schedule::{Constructors, refines_types};
use idler_core::{Atom, Binder, ConId, Expr, GlobalId, Pattern, Rep, Var};
use rustc_hash::FxHashMap;

const DEEPEST: u32 = 3;
const MOST_PIECES: usize = 8;

/// How a value is made.
#[derive(Clone, PartialEq)]
pub enum Shape {
    /// It is never returned.
    Never,
    /// By evaluating a variable. Beside branches that build a small box, it is taken to be such a box:
    /// see Note [Types are not known].
    Variable,
    Built(ConId, Vec<Shape>),
    Tuple(Vec<(Rep, Shape)>),
    Unknown,
}

impl Shape {
    pub fn or(self, other: Shape, constructors: &Constructors) -> Shape {
        match (self, other) {
            (Shape::Never, shape) | (shape, Shape::Never) => shape,
            (Shape::Variable, Shape::Variable) => Shape::Variable,
            (Shape::Variable, Shape::Built(id, fields)) | (Shape::Built(id, fields), Shape::Variable)
                if constructors[&id].fields.len() <= 2 && is_flat(&constructors[&id].fields) =>
            {
                Shape::Built(id, fields)
            }
            (Shape::Built(id, left), Shape::Built(other, right)) if id == other => {
                Shape::Built(id, left.into_iter().zip(right).map(|(a, b)| a.or(b, constructors)).collect())
            }
            (Shape::Tuple(left), Shape::Tuple(right)) if left.len() == right.len() => Shape::Tuple(
                left.into_iter().zip(right).map(|((rep, a), (_, b))| (rep, a.or(b, constructors))).collect(),
            ),
            _ => Shape::Unknown,
        }
    }

    /// As much of it as can be returned in registers.
    pub fn trimmed(self) -> Shape {
        (1..=DEEPEST).rev().map(|depth| self.cut(depth)).find(|it| it.pieces() <= MOST_PIECES).unwrap_or(Shape::Unknown)
    }

    fn cut(&self, depth: u32) -> Shape {
        match self {
            Shape::Built(..) if depth == 0 => Shape::Unknown,
            Shape::Built(id, fields) => Shape::Built(*id, fields.iter().map(|it| it.cut(depth - 1)).collect()),
            Shape::Tuple(parts) => {
                Shape::Tuple(parts.iter().map(|(rep, it)| (rep.clone(), it.cut(depth - 1))).collect())
            }
            _ => self.clone(),
        }
    }

    fn pieces(&self) -> usize {
        match self {
            Shape::Built(_, fields) => fields.iter().map(Shape::pieces).sum(),
            Shape::Tuple(parts) => parts.iter().map(|(_, part)| part.pieces()).sum(),
            _ => 1,
        }
    }

    /// How a worker returns it, or `None` for as it is.
    pub fn passing(&self, constructors: &Constructors) -> Option<Passing> {
        // Returned pointers are not promised to be evaluated.
        let part = |rep: &Rep, shape: &Shape| match shape {
            Shape::Built(..) => shape.passing(constructors),
            _ => Some(Passing::Whole(if rep.is_pointer() { Rep::Lazy } else { rep.clone() })),
        };
        match self {
            Shape::Built(id, fields) => {
                let parts = constructors[id].fields.iter().zip(fields).map(|(rep, shape)| part(rep, shape));
                Some(Passing::Fields(*id, parts.collect::<Option<_>>()?))
            }
            Shape::Tuple(parts) if parts.iter().any(|(_, shape)| matches!(shape, Shape::Built(..))) => {
                Some(Passing::Components(parts.iter().map(|(rep, shape)| part(rep, shape)).collect::<Option<_>>()?))
            }
            _ => None,
        }
    }

    fn of_passing(passing: &Passing) -> Shape {
        match passing {
            Passing::Fields(id, parts) if !parts.is_empty() => {
                Shape::Built(*id, parts.iter().map(Shape::of_passing).collect())
            }
            _ => Shape::Unknown,
        }
    }
}

fn is_flat(fields: &[Rep]) -> bool {
    fields.iter().all(|rep| !rep.is_pointer())
}

/// The shape of a function's result, or of a value if it has no parameters.
#[derive(Clone, PartialEq)]
pub struct Outcome {
    pub arity: usize,
    pub shape: Shape,
}

pub struct ResultAnalyser<'a, 'g> {
    pub constructors: &'a Constructors,
    pub globals: &'a dyn Fn(GlobalId) -> Option<&'g Outcome>,
    pub reps: &'a [Rep],
    pub demands: &'a Demands,
    pub found: &'a mut FxHashMap<Var, Outcome>,
}

impl ResultAnalyser<'_, '_> {
    pub fn function(&mut self, params: &[Binder], passing: &[Passing], body: &Expr) -> Shape {
        for (param, passing) in params.iter().zip(passing) {
            self.record(param.var, Shape::of_passing(passing));
        }
        self.visit(body)
    }

    fn local_function(&mut self, name: Var, params: &[Binder], body: &Expr) -> Shape {
        let demands = self.demands.signatures.get(&name).map_or(&[][..], |signature| &signature.params);
        self.function(params, &Passing::for_params(params, demands, self.constructors), body)
    }

    fn record(&mut self, var: Var, shape: Shape) {
        match shape {
            Shape::Unknown | Shape::Variable => self.found.remove(&var),
            _ => self.found.insert(var, Outcome { arity: 0, shape }),
        };
    }

    fn applied(&self, atom: &Atom, arguments: usize) -> Option<Shape> {
        let outcome = match atom {
            Atom::Var(var) => self.found.get(var),
            Atom::Global(id) => (self.globals)(*id),
            Atom::Literal(_) => None,
        };
        Some(outcome.filter(|it| it.arity == arguments)?.shape.clone())
    }

    fn component(&self, atom: &Atom) -> Shape {
        self.applied(atom, 0).filter(|shape| matches!(shape, Shape::Built(..) | Shape::Never)).unwrap_or(Shape::Unknown)
    }

    fn rep(&self, atom: &Atom) -> Rep {
        match atom {
            Atom::Var(var) => self.reps[var.0 as usize].clone(),
            Atom::Global(_) => Rep::Lazy,
            Atom::Literal(literal) => literal.rep(),
        }
    }

    pub fn visit(&mut self, expr: &Expr) -> Shape {
        match expr {
            Expr::Atom(atom) if self.rep(atom).is_pointer() => match self.applied(atom, 0) {
                None | Some(Shape::Unknown) => Shape::Variable,
                Some(shape) => shape,
            },
            Expr::Apply(function, atoms) => {
                self.applied(function, atoms.len()).filter(|shape| *shape != Shape::Variable).unwrap_or(Shape::Unknown)
            }
            Expr::Construct(id, atoms) if self.constructors[id].family_size == 1 && !atoms.is_empty() => {
                Shape::Built(*id, atoms.iter().map(|atom| self.component(atom)).collect())
            }
            Expr::Tuple(atoms) => {
                Shape::Tuple(atoms.iter().map(|atom| (self.rep(atom), self.component(atom))).collect())
            }
            Expr::Primitive(primitive, _) if primitive.info().purity.never_returns() => Shape::Never,
            Expr::Jump(..) => Shape::Never,
            Expr::Lambda(_, body) => {
                self.visit(body);
                Shape::Unknown
            }
            Expr::Let(binder, value, body) => {
                if let Expr::Lambda(params, inner) = &**value {
                    let shape = self.local_function(binder.var, params, inner).trimmed();
                    self.found.insert(binder.var, Outcome { arity: params.len(), shape });
                } else {
                    let shape = self.visit(value);
                    let strict = self.demands.bindings.get(&binder.var).is_some_and(|demand| demand.strict);
                    self.record(
                        binder.var,
                        if strict || matches!(**value, Expr::Construct(..)) { shape } else { Shape::Unknown },
                    );
                }
                self.visit(body)
            }
            Expr::LetRec(bindings, body) => {
                self.recursive(bindings);
                self.visit(body)
            }
            Expr::Join(point, body) => {
                self.local_function(point.label, &point.params, &point.body).or(self.visit(body), self.constructors)
            }
            Expr::JoinRec(points, body) => points.iter().fold(self.visit(body), |shape, point| {
                shape.or(self.local_function(point.label, &point.params, &point.body), self.constructors)
            }),
            Expr::Case(scrutinee, binder, alternatives) => {
                let matched = self.visit(scrutinee);
                alternatives.iter().fold(Shape::Never, |shape, alternative| {
                    self.assume(scrutinee, binder, &matched, &alternative.pattern);
                    let own = self.visit(&alternative.body);
                    let refined = refines_types(&alternative.pattern, self.constructors);
                    if refined { Shape::Unknown } else { shape.or(own, self.constructors) }
                })
            }
            _ => Shape::Unknown,
        }
    }

    fn assume(&mut self, scrutinee: &Expr, binder: &Binder, matched: &Shape, pattern: &Pattern) {
        for (index, field) in pattern.binders().iter().enumerate() {
            let shape = match matched {
                Shape::Built(_, fields) => fields.get(index),
                Shape::Tuple(parts) => parts.get(index).map(|(_, shape)| shape),
                Shape::Never if matches!(scrutinee, Expr::Apply(..)) => Some(&Shape::Never),
                _ => None,
            };
            self.record(field.var, shape.cloned().unwrap_or(Shape::Unknown));
        }
        let shape = match (matched, pattern) {
            (Shape::Unknown | Shape::Variable, Pattern::Constructor(id, fields)) => {
                let constructor = &self.constructors[id];
                let small = is_flat(&constructor.fields) && passing::is_cheap_to_rebuild(&constructor.fields);
                let built = small && constructor.family_size == 1 && !fields.is_empty();
                if built { Shape::Built(*id, vec![Shape::Unknown; fields.len()]) } else { Shape::Unknown }
            }
            _ => matched.clone(),
        };
        self.record(binder.var, shape);
    }

    fn recursive(&mut self, bindings: &[(Binder, Expr)]) {
        for (binder, value) in bindings.iter().filter(|(_, value)| !value.params().is_empty()) {
            self.found.entry(binder.var).or_insert(Outcome { arity: value.params().len(), shape: Shape::Never });
        }
        let mut stable = false;
        while !std::mem::replace(&mut stable, true) {
            for (binder, value) in bindings {
                let Expr::Lambda(params, body) = value else {
                    self.visit(value);
                    continue;
                };
                let earlier = self.found[&binder.var].shape.clone();
                let shape =
                    self.local_function(binder.var, params, body).or(earlier.clone(), self.constructors).trimmed();
                stable &= shape == earlier;
                self.found.insert(binder.var, Outcome { arity: params.len(), shape });
            }
        }
    }
}
