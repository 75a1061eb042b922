//! The constraint solver.

mod coercible;
mod defaulting;
mod dependencies;
mod families;
mod generalise;
mod implicit;
mod improvement;
mod instances;
mod kinds;
mod reflection;
mod roles;

pub use generalise::Generalisation;
pub use instances::Goal;

use super::Checker;
use super::build::{self, apply};
use super::constraint::{Cause, Constraint, Origin, Wanted};
use super::known::{
    COERCIBLE, EQUALITY, HAS_CALL_STACK, HAS_FIELD, IMPLICIT_PARAMETER, KNOWN_NAT, KNOWN_SYMBOL, TYPEABLE,
};
use super::unify::{Fit, Stuck};
use crate::elaborated::{Constructor, Expr};
use crate::types::{Name, Substitution, Type, tuple_size};

/// How many instances may be chained to solve one constraint.
pub(super) const DEPTH_LIMIT: u32 = 200;

impl Checker<'_> {
    /// Solves what it can of the wanted constraints, and leaves the rest wanted.
    pub(super) fn solve(&mut self) {
        while !self.wanted.is_empty() {
            // Matching makes new unknowns, and solving only those is not progress.
            let first_new = self.unknowns.len() as u32;
            self.oldest_solved = first_new;
            self.solve_once();
            if self.oldest_solved >= first_new {
                break;
            }
        }
    }

    fn solve_once(&mut self) {
        for constraint in std::mem::take(&mut self.wanted) {
            match constraint {
                Constraint::Predicate(wanted) => self.solve_predicate(wanted),
                Constraint::Equality(equality) => {
                    let mut stuck = Stuck::new();
                    self.provenance.current = equality.origin.span;
                    let outcome = self.try_unify(&equality.left, &equality.right, &mut stuck);
                    stuck.iter().for_each(|(left, right)| self.improve_equality(left, right));
                    self.conclude_unification(outcome, stuck, &equality.origin);
                }
                Constraint::Implication(implication) => {
                    self.enter(implication.givens);
                    self.wanted = implication.wanted;
                    self.solve_once();
                    self.leave();
                }
            }
        }
        self.improve_among_wanted();
    }

    fn solve_predicate(&mut self, wanted: Wanted) {
        // A search that branches would take for ever to reach the limit on each branch.
        if self.endless_search == Some(wanted.origin.span) {
            return;
        }
        if wanted.depth > DEPTH_LIMIT {
            self.endless_search = Some(wanted.origin.span);
            return self.report_endless(&wanted);
        }
        self.provenance.current = wanted.origin.span;
        match self.evidence(&wanted) {
            Some(evidence) => self.fill(wanted.hole, evidence),
            None => self.wanted.push(Constraint::Predicate(wanted)),
        }
    }

    /// The dictionary for a constraint that `parent` rests on.
    fn solve_part(&mut self, predicate: Type, parent: &Wanted) -> Expr {
        let hole = self.hole();
        self.solve_predicate(Wanted { predicate, hole, origin: parent.origin.clone(), depth: parent.depth + 1 });
        Expr::Hole(hole)
    }

    fn evidence(&mut self, wanted: &Wanted) -> Option<Expr> {
        let predicate = self.head(&wanted.predicate);
        let (class, arguments) = match &predicate {
            Type::Constructor(class, arguments) => (class, self.heads(arguments)),
            Type::Forall(scheme) => {
                let (binders, body) = self.assume_scheme(scheme, false);
                let evidence = self.solve_part(body, wanted);
                self.leave();
                return Some(build::lambda(binders, evidence));
            }
            _ => return self.given_evidence(&predicate, wanted).ok(),
        };
        match (class.hash, &arguments[..]) {
            (EQUALITY, [left, right]) => {
                self.unify(wanted.origin.span, left, right);
                return Some(build::unit());
            }
            (COERCIBLE, [from, to]) => return self.solve_coercible(class, from, to, wanted).then(build::unit),
            (HAS_CALL_STACK, _) => return Some(self.call_stack(&Origin { cause: Cause::Expression, ..wanted.origin })),
            (IMPLICIT_PARAMETER, [name, ty]) => return self.solve_implicit_parameter(name, ty, wanted),
            (_, [ty]) if wanted.depth == 0 && self.settle_number(&wanted.origin.cause, ty) => {
                return Some(Expr::Identity);
            }
            _ => {}
        }
        if let Some(size) = tuple_size(class) {
            let parts: Vec<Expr> = arguments.into_iter().map(|part| self.solve_part(part, wanted)).collect();
            return Some(apply(Expr::Constructor(Constructor::tuple(size)), parts));
        }
        let arguments = if self.improve(&predicate) { self.heads(&arguments) } else { arguments };
        match self.given_evidence(&predicate, wanted) {
            Ok(evidence) => Some(evidence),
            // A given may yet turn out to be the one that is meant.
            Err(Fit::Possible) if !self.committing => None,
            Err(_) => self.instance_evidence(class, &arguments, wanted),
        }
    }

    /// Fails with the best fit of any given.
    fn given_evidence(&mut self, predicate: &Type, wanted: &Wanted) -> Result<Expr, Fit> {
        let mut best = Fit::Apart;
        for position in (0..self.assumptions.givens.len()).rev() {
            let given = self.assumptions.givens[position].clone();
            let mut found = Substitution::new();
            let (head, scheme) = match &given.predicate {
                Type::Forall(scheme) => (&scheme.body, Some(scheme)),
                plain => (plain, None),
            };
            let fit = self.fit(head, predicate, &mut found);
            if fit == Fit::Exact {
                let context = scheme.map_or(&[][..], |scheme| &scheme.context);
                let parts: Vec<_> = context.iter().map(|it| self.solve_part(it.substitute(&found), wanted)).collect();
                return Ok(apply(Expr::Hole(given.evidence), parts));
            }
            // A family that is stuck on rigid variables will never be anything else.
            if fit == Fit::Possible && !(self.unknowns_in(head).is_empty() && self.unknowns_in(predicate).is_empty()) {
                best = fit;
            }
        }
        Err(best)
    }

    fn instance_evidence(&mut self, class: &Name, arguments: &[Type], wanted: &Wanted) -> Option<Expr> {
        match (class.hash, arguments) {
            (TYPEABLE, [ty]) => self.solve_typeable(class, ty, wanted),
            (KNOWN_NAT | KNOWN_SYMBOL, [ty]) => self.solve_known_literal(class, ty),
            (HAS_FIELD, [Type::Symbol(label), record, ty]) if let Some(field) = self.field_named(record, label) => {
                self.solve_has_field(class, &field, self.known.function(record.clone(), ty.clone()), wanted)
            }
            _ => self.solve_by_instance(class, arguments, wanted),
        }
    }
}
