//! Making types equal, and comparing them without changing them.

use super::Checker;
use super::constraint::{Constraint, Equality, Mismatch};
use super::known::ARROW;
use super::variables::Level;
use crate::types::{Scheme, Substitution, Type};
use idler_diagnostics::Span;
use std::rc::Rc;

/// Pairs of types that are not equal yet, but that a solution or a given equality may yet make so.
pub type Stuck = Vec<(Type, Type)>;

/// How well a type fits a pattern, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// It may fit when more unknowns are solved.
    Possible,
    /// It would fit only if a rigid variable were some particular type.
    Rigid,
    Apart,
}

impl Checker<'_> {
    /// Makes the types equal now if it can, and otherwise leaves that to the solver.
    pub(super) fn unify(&mut self, span: Span, expected: &Type, found: &Type) {
        let mut stuck = Stuck::new();
        self.provenance.current = span;
        let outcome = self.try_unify(expected, found, &mut stuck);
        if outcome.is_err() || !stuck.is_empty() {
            let origin = Rc::new(Mismatch { span, expected: expected.clone(), found: found.clone() });
            self.conclude_unification(outcome, stuck, &origin);
        }
    }

    pub(super) fn conclude_unification(
        &mut self,
        outcome: Result<(), (Type, Type)>,
        stuck: Stuck,
        origin: &Rc<Mismatch>,
    ) {
        let equality = |(left, right)| Equality { left, right, origin: origin.clone() };
        match outcome {
            Ok(()) => self.wanted.extend(stuck.into_iter().map(equality).map(Constraint::Equality)),
            Err(clash) => self.report_mismatch(&equality(clash)),
        }
    }

    /// Fails with the parts that can never be equal.
    pub(super) fn try_unify(&mut self, left: &Type, right: &Type, stuck: &mut Stuck) -> Result<(), (Type, Type)> {
        let (left_head, right_head) = (self.head(left), self.head(right));
        let equal = match (&left_head, &right_head) {
            (Type::Unknown(a), Type::Unknown(b)) if a == b => true,
            (&Type::Unknown(a), &Type::Unknown(b)) => {
                // Solving the deeper one loses no generality, and solving the newer keeps chains short.
                let rank = |unknown: u32| (self.unknowns[unknown as usize].level, unknown);
                if rank(a) > rank(b) { self.solve_unknown(a, &right_head) } else { self.solve_unknown(b, &left_head) }
            }
            (Type::Unknown(unknown), _) => self.solve_unknown(*unknown, right),
            (_, Type::Unknown(unknown)) => self.solve_unknown(*unknown, left),
            (Type::Constructor(a, lefts), Type::Constructor(b, rights)) if a == b && lefts.len() == rights.len() => {
                if Rc::ptr_eq(lefts, rights) {
                    return Ok(());
                }
                return lefts.iter().zip(rights.iter()).try_for_each(|(a, b)| self.try_unify(a, b, stuck));
            }
            (Type::Family(..) | Type::Skolem(_), _) | (_, Type::Family(..) | Type::Skolem(_)) => {
                self.same(&left_head, &right_head)
            }
            (Type::Forall(a), Type::Forall(b)) if same_shape(a, b) => {
                let pairs = self.align_schemes(a, b);
                return pairs.iter().try_for_each(|(a, b)| self.try_unify(a, b, stuck));
            }
            (Type::Natural(a), Type::Natural(b)) | (Type::Symbol(a), Type::Symbol(b)) if a == b => true,
            (Type::Apply(_), _) | (_, Type::Apply(_))
                if let (Some(a), Some(b)) = (left_head.unapply(), right_head.unapply()) =>
            {
                self.try_unify(&a.0, &b.0, stuck)?;
                return self.try_unify(&a.1, &b.1, stuck);
            }
            _ => return Err((left.clone(), right.clone())),
        };
        if !equal {
            stuck.push((left.clone(), right.clone()));
        }
        Ok(())
    }

    /// The corresponding parts of two schemes, with the same rigid variables for the bound ones.
    pub(super) fn align_schemes(&mut self, left: &Scheme, right: &Scheme) -> Vec<(Type, Type)> {
        let lefts = self.skolems_for(&left.variables);
        let rights: Substitution =
            right.variables.iter().zip(&lefts).map(|(it, to)| (it.number, to.1.clone())).collect();
        let pairs = left.context.iter().zip(&right.context).chain([(&left.body, &right.body)]);
        pairs.map(|(a, b)| (a.substitute(&lefts), b.substitute(&rights))).collect()
    }

    /// See Note [Levels] and Note [Untouchable unknowns].
    fn solve_unknown(&mut self, unknown: u32, ty: &Type) -> bool {
        let level = self.unknowns[unknown as usize].level;
        if level < self.assumptions.touchable_from.min(self.forced_from) {
            return false;
        }
        let mut solution = self.follow(ty).clone();
        let mut deeper = Vec::new();
        if !self.admits(unknown, level, &solution, &mut deeper) {
            solution = self.normal_form(&solution);
            deeper.clear();
            if !self.admits(unknown, level, &solution, &mut deeper) {
                return false;
            }
        }
        deeper.into_iter().for_each(|other| self.unknowns[other as usize].level = level);
        self.unknowns[unknown as usize].solution = Some(solution);
        self.unknowns[unknown as usize].solved_at = Some(self.provenance.current);
        self.oldest_solved = self.oldest_solved.min(unknown);
        true
    }

    fn admits(&self, unknown: u32, level: Level, solution: &Type, deeper: &mut Vec<u32>) -> bool {
        !self.any_part(solution, &mut |part| match *part {
            Type::Unknown(other) => {
                if self.unknowns[other as usize].level > level {
                    deeper.push(other);
                }
                other == unknown
            }
            Type::Skolem(skolem) => self.skolems[skolem as usize].level > level,
            _ => false,
        })
    }

    /// The parameter and result of what must be a function type, or nothing if it is known not to be one.
    pub(super) fn split_function(&mut self, span: Span, ty: &Type) -> Option<(Type, Type)> {
        let head = self.head(ty);
        if let Some([parameter, result]) = head.arguments_of(ARROW) {
            return Some((parameter.clone(), result.clone()));
        }
        if matches!(head, Type::Constructor(..)) {
            return None;
        }
        let (parameter, result) = (self.fresh(), self.fresh());
        self.unify(span, ty, &self.known.function(parameter.clone(), result.clone()));
        Some((parameter, result))
    }

    pub(super) fn same(&mut self, left: &Type, right: &Type) -> bool {
        self.fit(left, right, &mut Substitution::new()) == Fit::Exact
    }

    pub(super) fn fit_all(&mut self, patterns: &[Type], types: &[Type], found: &mut Substitution) -> Fit {
        let mut worst = if patterns.len() == types.len() { Fit::Exact } else { Fit::Apart };
        for (pattern, ty) in patterns.iter().zip(types) {
            if worst == Fit::Apart {
                break;
            }
            worst = worst.max(self.fit(pattern, ty, found));
        }
        worst
    }

    /// Matches `ty`, which has no free bound variables, and adds to `found` what those of `pattern` stand for.
    pub(super) fn fit(&mut self, pattern: &Type, ty: &Type, found: &mut Substitution) -> Fit {
        if let (Type::Constructor(a, _), Type::Constructor(b, _)) = (pattern, ty)
            && a != b
        {
            return Fit::Apart;
        }
        let pattern = self.head(pattern);
        if let Type::Bound(number) = pattern {
            return match found.iter().find(|entry| entry.0 == number) {
                Some((_, Type::Bound(_))) => Fit::Rigid,
                Some((_, earlier)) => self.fit(&earlier.clone(), ty, &mut Substitution::new()),
                None => {
                    found.push((number, ty.clone()));
                    Fit::Exact
                }
            };
        }
        let ty = self.head(ty);
        match (&pattern, &ty) {
            (Type::Constructor(a, patterns), Type::Constructor(b, types)) if a == b => {
                self.fit_all(patterns, types, found)
            }
            (Type::Unknown(a), Type::Unknown(b)) | (Type::Skolem(a), Type::Skolem(b)) if a == b => Fit::Exact,
            (Type::Family(a, patterns), Type::Family(b, types)) if a == b => {
                self.fit_all(patterns, types, found).min(Fit::Possible)
            }
            (Type::Unknown(_) | Type::Family(..), _) | (_, Type::Unknown(_) | Type::Family(..)) => Fit::Possible,
            (Type::Skolem(_), _) | (_, Type::Skolem(_)) => Fit::Rigid,
            (Type::Natural(a), Type::Natural(b)) | (Type::Symbol(a), Type::Symbol(b)) if a == b => Fit::Exact,
            (Type::Forall(a), Type::Forall(b)) if same_shape(a, b) => {
                let (patterns, types): (Vec<_>, Vec<_>) = self.align_schemes(a, b).into_iter().unzip();
                self.fit_all(&patterns, &types, found)
            }
            (Type::Apply(_), _) | (_, Type::Apply(_)) if let (Some(a), Some(b)) = (pattern.unapply(), ty.unapply()) => {
                self.fit_all(&[a.0, a.1], &[b.0, b.1], found)
            }
            _ => Fit::Apart,
        }
    }
}

pub fn same_shape(left: &Scheme, right: &Scheme) -> bool {
    left.variables.len() == right.variables.len() && left.context.len() == right.context.len()
}
