//! Functions defined by clauses, and the alternatives of a `case`.

use crate::check::Checker;
use crate::check::known::EQUALITY;
use crate::check::unify::Fit;
use crate::coverage::{self, Sibling};
use crate::elaborated::{Clause, Expr, Guarded, Match, MatchKind, Pattern, RepId};
use crate::resolved;
use crate::types::{Substitution, Type};
use std::rc::Rc;

impl Checker<'_> {
    /// With no patterns, it is a guarded value.
    pub(in crate::check) fn check_function(&mut self, source: &resolved::Match, expected: &Type) -> Expr {
        let level = self.assumptions.level;
        let (mut result, mut parameters, mut dictionaries) = (expected.clone(), Vec::new(), Vec::new());
        for position in 0..=source.arity {
            // A quantifier to the right of an arrow puts its dictionaries among the parameters.
            while let Type::Forall(scheme) = self.head(&result) {
                let (binders, body) = self.assume_scheme(&scheme, false);
                dictionaries.extend(binders.into_iter().map(|binder| (position, binder)));
                result = body;
            }
            if position < source.arity {
                let (parameter, rest) = self.split_function(source.span, &result).unwrap_or_else(|| {
                    self.report_extra_parameter(source, expected, position);
                    (self.fresh(), self.fresh())
                });
                parameters.push(parameter);
                result = rest;
            }
        }
        let mut checked = self.check_match(source, &parameters, &result);
        self.leave_to(level);
        let mut reps: Vec<RepId> = parameters.iter().map(|parameter| self.rep(parameter)).collect();
        for (position, binder) in dictionaries.into_iter().rev() {
            reps.insert(position, RepId::LAZY);
            for clause in &mut checked.clauses {
                clause.patterns.insert(position, Pattern::Variable(binder.clone()));
            }
        }
        if reps.is_empty() { guarded_value(checked) } else { Expr::Function(reps, Box::new(checked)) }
    }

    fn report_extra_parameter(&mut self, source: &resolved::Match, expected: &Type, takes: usize) {
        let (expected, has) = (self.show(expected), source.arity);
        let parameters = if has == 1 { "parameter" } else { "parameters" };
        let message = match &source.kind {
            resolved::MatchKind::Function(name) => {
                format!("`{name}` is defined with {has} {parameters}, but its type `{expected}` has {takes}")
            }
            _ => format!("expected `{expected}`, but found a function of {has} {parameters}"),
        };
        self.error(source.span, message);
    }

    pub(super) fn check_match(&mut self, source: &resolved::Match, parameters: &[Type], result: &Type) -> Match {
        let kind = match &source.kind {
            resolved::MatchKind::Function(name) => MatchKind::Function(name.clone()),
            resolved::MatchKind::Lambda => MatchKind::Lambda,
            resolved::MatchKind::Case => MatchKind::Case,
            resolved::MatchKind::MultiWayIf => MatchKind::MultiWayIf,
            resolved::MatchKind::Generated | resolved::MatchKind::Continuation => MatchKind::Generated,
        };
        let is_total =
            matches!(source.kind, resolved::MatchKind::Continuation) && !self.can_fail(&source.clauses[0].patterns[0]);
        let clauses = if is_total { &source.clauses[..1] } else { &source.clauses };
        let clauses = clauses.iter().map(|clause| self.check_clause(clause, parameters, result)).collect();
        if !self.library && !matches!(kind, MatchKind::Generated | MatchKind::Lambda) {
            let possible: Vec<_> = parameters.iter().map(|ty| self.possible_refinements(ty)).collect();
            let warnings = coverage::warnings(source, &possible, &mut |constructor| self.siblings(constructor));
            self.warnings.extend(warnings);
        }
        Match { kind, span: source.span, clauses }
    }

    /// The constructors that refine the type, and that a value of it may have for certain.
    fn possible_refinements(&mut self, ty: &Type) -> Vec<resolved::Global> {
        let head = self.head(ty);
        let Type::Constructor(_, arguments) = &head else { return Vec::new() };
        let mut constructors =
            if arguments.is_empty() { None } else { self.constructors_of(&head) }.unwrap_or_default();
        constructors.retain(|constructor| {
            let mut found = Substitution::new();
            !constructor.equalities.is_empty()
                && self.fit(&constructor.head, &head, &mut found) == Fit::Exact
                && constructor.equalities.iter().all(|(variable, ty)| {
                    matches!(self.fit(ty, &variable.substitute(&found), &mut found), Fit::Exact | Fit::Rigid)
                })
        });
        constructors.iter().map(|constructor| constructor.name.clone()).collect()
    }

    fn siblings(&mut self, name: &resolved::Global) -> Option<Rc<[Sibling]>> {
        let constructor = self.environment.constructor(name)?;
        let family = self.constructors_of(&constructor.head)?.into_iter().map(|it| Sibling {
            name: it.name.clone(),
            arity: it.fields.len(),
            labels: it.labels.clone(),
            is_refined: !it.equalities.is_empty() || it.context.iter().any(|it| it.arguments_of(EQUALITY).is_some()),
        });
        Some(family.collect())
    }

    fn check_clause(&mut self, clause: &resolved::Clause, parameters: &[Type], result: &Type) -> Clause {
        let level = self.assumptions.level;
        let patterns = clause.patterns.iter().zip(parameters).map(|(it, ty)| self.check_pattern(it, ty)).collect();
        let groups = self.check_groups(&clause.groups);
        let bodies = clause.bodies.iter().map(|guarded| self.check_guarded(guarded, result)).collect();
        self.leave_to(level);
        Clause { patterns, groups, bodies }
    }

    fn check_guarded(&mut self, guarded: &resolved::Guarded, result: &Type) -> Guarded {
        let level = self.assumptions.level;
        let guards = guarded.guards.iter().map(|guard| self.check_qualifier(guard, false)).collect();
        let body = self.check(&guarded.body, result);
        self.leave_to(level);
        Guarded { guards, body }
    }
}

/// A match with no patterns, as a plain expression if it has no guards either.
fn guarded_value(mut checked: Match) -> Expr {
    if let [clause] = &mut checked.clauses[..]
        && matches!(&clause.bodies[..], [only] if only.guards.is_empty())
    {
        let (body, groups) = (clause.bodies.remove(0).body, std::mem::take(&mut clause.groups));
        return if groups.is_empty() { body } else { Expr::Let(groups, Box::new(body)) };
    }
    Expr::Case(Vec::new(), Box::new(checked))
}
