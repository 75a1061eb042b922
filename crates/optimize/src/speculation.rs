//! Cheap eagerness: work that is small and cannot fail costs less to do than to put in a thunk.

use crate::occurrence::{self, Occurrence};
use crate::schedule;
use idler_core::{Atom, Binder, Expr, GlobalId, Literal, Primitive, Program, Purity, Rep, Var};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// How many operations may be done in place of one thunk.
pub const BUDGET: i32 = 20;

/// Whether simplified code soon gives a value, with no effect. It asks after each atom that it evaluates.
pub fn can_speculate(expr: &Expr, budget: &mut i32, is_evaluated: &mut impl FnMut(&Atom) -> bool) -> bool {
    *budget -= i32::from(!matches!(expr, Expr::Case(..) | Expr::Join(..) | Expr::Jump(..)));
    if *budget < 0 {
        return false;
    }
    let mut check = |expr| can_speculate(expr, budget, is_evaluated);
    match expr {
        Expr::Atom(Atom::Literal(Literal::Absent(_))) => false,
        Expr::Atom(atom) => is_evaluated(atom),
        Expr::Construct(..) | Expr::Tuple(_) | Expr::Jump(..) => true,
        Expr::Primitive(primitive, atoms) => cannot_fail(*primitive, atoms),
        Expr::Let(_, value, body) => matches!(**value, Expr::Construct(..)) && check(body),
        Expr::Join(point, body) => check(&point.body) && check(body),
        Expr::Case(scrutinee, _, alternatives) => {
            !alternatives.is_empty() && check(scrutinee) && alternatives.iter().all(|it| check(&it.body))
        }
        _ => false,
    }
}

pub fn cannot_fail(primitive: Primitive, atoms: &[Atom]) -> bool {
    use Primitive::*;
    match (primitive, atoms) {
        (IntQuot | IntRem | WordQuot | WordRem, [_, Atom::Literal(Literal::Word(divisor))]) => *divisor > 0,
        // Its argument was evaluated ahead of it.
        (DataToTag, _) => true,
        _ => primitive.info().purity == Purity::Pure,
    }
}

/// A variable of a definition.
type Node = (GlobalId, Var);

/// Makes a parameter a `Value` if every call passes one, or a thunk that can be speculated.
///
/// A counter that is only sometimes looked at is then unboxed all the same. All variables are first taken
/// to be ready, so that `go (n + 1)` does not stand in the way of `n`.
pub fn pass_ready_arguments(program: &mut Program) {
    let census = schedule::prune(program);
    let occurrences = occurrence::analyse_program(program);
    let mut readiness = Readiness::default();
    for (id, definition) in &program.definitions {
        let mut survey = Survey {
            program,
            owner: *id,
            occurrences: &occurrences[id],
            local: FxHashMap::default(),
            readiness: &mut readiness,
        };
        survey.function(&definition.body, census.of(*id).least_arguments);
    }
    let unready = readiness.solve();
    program.definitions.par_iter_mut().for_each(|(id, definition)| {
        definition.body.walk_mut(&mut |node| {
            if matches!(node, Expr::Lambda(..) | Expr::Join(..) | Expr::JoinRec(..)) {
                node.for_each_binder_mut(|param| {
                    if param.rep == Rep::Lazy && !unready.contains(&(*id, param.var)) {
                        param.rep = Rep::Value;
                    }
                });
            }
        })
    });
}

#[derive(Default)]
struct Readiness {
    unready: Vec<Node>,
    /// For each variable, those that are ready only if it is.
    dependents: FxHashMap<Node, Vec<Node>>,
}

impl Readiness {
    fn solve(mut self) -> FxHashSet<Node> {
        let mut unready = FxHashSet::default();
        while let Some(node) = self.unready.pop() {
            if unready.insert(node) {
                self.unready.extend(self.dependents.remove(&node).into_iter().flatten());
            }
        }
        unready
    }
}

struct Survey<'a, 'r> {
    program: &'a Program,
    owner: GlobalId,
    occurrences: &'a [Occurrence],
    /// The parameters of local functions and join points.
    local: FxHashMap<Var, &'a [Binder]>,
    readiness: &'r mut Readiness,
}

impl<'a> Survey<'a, '_> {
    fn reject<'b>(&mut self, binders: impl IntoIterator<Item = &'b Binder>) {
        let lazy = binders.into_iter().filter(|binder| binder.rep == Rep::Lazy);
        self.readiness.unready.extend(lazy.map(|binder| (self.owner, binder.var)));
    }

    fn depend(&mut self, node: Node, atom: &Atom) {
        let is_value = |expr: &Expr| match expr {
            Expr::Construct(_, atoms) => atoms.iter().all(|atom| matches!(atom, Atom::Literal(_))),
            _ => !expr.params().is_empty(),
        };
        match atom {
            Atom::Var(var) => self.readiness.dependents.entry((self.owner, *var)).or_default().push(node),
            Atom::Global(id) if is_value(&self.program.definitions[id].body) => {}
            Atom::Literal(literal) if !literal.rep().is_pointer() => {}
            _ => self.readiness.unready.push(node),
        }
    }

    fn function(&mut self, value: &'a Expr, least_arguments: usize) {
        match value {
            Expr::Lambda(params, body) if params.len() <= least_arguments => self.visit(body),
            _ => self.visit(value),
        }
    }

    fn binding(&mut self, binder: &Binder, value: &'a Expr) {
        self.function(value, self.occurrences[binder.var.0 as usize].least_arguments.into());
    }

    fn call(&mut self, owner: GlobalId, params: &[Binder], atoms: &[Atom]) {
        for (param, atom) in params.iter().zip(atoms).filter(|(param, _)| param.rep == Rep::Lazy) {
            self.depend((owner, param.var), atom);
        }
    }

    fn visit(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Apply(Atom::Global(id), atoms) => self.call(*id, self.program.definitions[id].body.params(), atoms),
            Expr::Apply(Atom::Var(name), atoms) | Expr::Jump(name, atoms) => {
                self.call(self.owner, self.local.get(name).copied().unwrap_or_default(), atoms)
            }
            Expr::Let(binder, value, body) => {
                let node = (self.owner, binder.var);
                let mut depend = |atom: &Atom| {
                    self.depend(node, atom);
                    true
                };
                if value.params().is_empty() && !can_speculate(value, &mut { BUDGET }, &mut depend) {
                    self.reject([binder]);
                }
                self.local.insert(binder.var, value.params());
                self.binding(binder, value);
                return self.visit(body);
            }
            Expr::LetRec(bindings, body) => {
                self.reject(bindings.iter().filter(|(_, value)| value.params().is_empty()).map(|(binder, _)| binder));
                self.local.extend(bindings.iter().map(|(binder, value)| (binder.var, value.params())));
                bindings.iter().for_each(|(binder, value)| self.binding(binder, value));
                return self.visit(body);
            }
            Expr::Join(point, _) => _ = self.local.insert(point.label, &point.params),
            Expr::JoinRec(points, _) => self.local.extend(points.iter().map(|it| (it.label, &it.params[..]))),
            _ => expr.for_each_binder(|binder| self.reject([binder])),
        }
        expr.for_each_child(|child| self.visit(child));
    }
}
