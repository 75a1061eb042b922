//! Reducing applications of type families.

use crate::check::Checker;
use crate::check::effort::STEPS_TO_BUILD;
use crate::check::unify::Fit;
use crate::interface::{Equation, TypeForm};
use crate::resolved::Global;
use crate::types::{Name, Substitution, Type};
use std::cmp::Ordering;

/// How many reductions may be under way at once.
const DEPTH_LIMIT: u32 = 2000;

impl Checker<'_> {
    /// The head normal form of a family application, unless it is stuck.
    pub(in crate::check) fn reduce(&mut self, family: &Name, arguments: &[Type]) -> Option<Type> {
        if self.reductions >= DEPTH_LIMIT {
            self.give_up(format!("the reduction of the type family `{family}` does not end in {DEPTH_LIMIT} steps"));
        }
        self.spend(STEPS_TO_BUILD);
        self.reductions += 1;
        let arguments = self.heads(arguments);
        let reduced = self.reduce_once(family, &arguments).map(|ty| self.head(&ty));
        self.reductions -= 1;
        reduced
    }

    fn reduce_once(&mut self, family: &Name, arguments: &[Type]) -> Option<Type> {
        for position in 0..self.assumptions.equations.len() {
            let (name, given, right) = self.assumptions.equations[position].clone();
            if name != *family || self.assumptions.equations_in_use.contains(&position) {
                continue;
            }
            self.assumptions.equations_in_use.push(position);
            let fit = self.fit_all(&given, arguments, &mut Substitution::new());
            self.assumptions.equations_in_use.pop();
            if fit == Fit::Exact {
                return Some(right);
            }
        }
        self.reduce_by_equations(family, arguments)
    }

    /// One step, with no help from given equalities. The arguments are in head normal form.
    pub(in crate::check) fn reduce_by_equations(&mut self, family: &Name, arguments: &[Type]) -> Option<Type> {
        if let Some(result) = compute(family, arguments) {
            return Some(result);
        }
        if let ("GHC.TypeNats" | "GHC.TypeLits", "<=?" | "CmpNat" | "CmpSymbol", [left, right]) =
            (&*family.module, &*family.text, arguments)
            && self.same(left, right)
        {
            return Some(Type::named("GHC.Types", if &*family.text == "<=?" { "'True" } else { "'EQ" }, []));
        }
        match &self.environment.type_constructor(family)?.form {
            TypeForm::Family { closed: Some(equations), .. } => self.reduce_closed(equations, arguments),
            _ => self.reduce_open(family, arguments),
        }
    }

    pub(in crate::check) fn reduce_open(&mut self, family: &Name, arguments: &[Type]) -> Option<Type> {
        let candidates = self.environment.equations_of(family, arguments);
        candidates.iter().flat_map(|equations| equations.iter()).find_map(|equation| {
            let mut found = Substitution::new();
            let fit = self.fit_all(&equation.arguments, arguments, &mut found);
            (fit == Fit::Exact && self.meets(&equation.kinds, &found)).then(|| equation.right.substitute(&found))
        })
    }

    /// An equation applies only if none before it could, or if those that could would agree with it.
    fn reduce_closed(&mut self, equations: &[Equation], arguments: &[Type]) -> Option<Type> {
        let mut undecided = Vec::new();
        for equation in equations {
            let mut found = Substitution::new();
            match self.fit_all(&equation.arguments, arguments, &mut found) {
                _ if !self.meets(&equation.kinds, &found) => {}
                Fit::Exact
                    if !equation.kinds.is_empty() && arguments.iter().any(|it| matches!(it, Type::Unknown(_))) =>
                {
                    undecided.push(equation);
                }
                Fit::Exact => {
                    let agreed = undecided.into_iter().all(|earlier| self.agree(earlier, equation));
                    return agreed.then(|| equation.right.substitute(&found));
                }
                Fit::Apart => {}
                Fit::Possible | Fit::Rigid => undecided.push(equation),
            }
        }
        None
    }

    /// Whether two equations have the same result wherever both apply.
    pub(in crate::check) fn agree(&mut self, first: &Equation, second: &Equation) -> bool {
        let oldest_solved = self.oldest_solved;
        let ((first, mut conditions), (second, more)) = (self.with_unknowns(first), self.with_unknowns(second));
        conditions.extend(more);
        let mut pairs = first.arguments.iter().zip(&second.arguments);
        let overlap = pairs.all(|(left, right)| self.try_unify(left, right, &mut Vec::new()).is_ok());
        self.oldest_solved = oldest_solved;
        let overlap = overlap
            && conditions.iter().all(|(ty, kind)| {
                self.kind_of(ty).is_none_or(|actual| self.may_be_kind(kind, &actual))
                    && conditions.iter().all(|(other, asked)| !self.same(ty, other) || self.may_be_kind(kind, asked))
            });
        // Comparing the results as types would reduce them, and a recursive family would never end.
        !overlap || written_alike(&self.resolved(&first.right), &self.resolved(&second.right))
    }

    /// Also gives the unknowns that must have some kind, each with that kind.
    pub(super) fn with_unknowns(&mut self, equation: &Equation) -> (Equation, Vec<(Type, Type)>) {
        let mut unknowns = rustc_hash::FxHashMap::default();
        let mut open = |ty: &Type| {
            ty.rewrite(&mut |part| match part {
                Type::Bound(number) => Some(unknowns.entry(*number).or_insert_with(|| self.fresh()).clone()),
                _ => None,
            })
        };
        let conditions =
            equation.kinds.iter().map(|(number, kind)| (open(&Type::Bound(*number)), kind.clone())).collect();
        let arguments = equation.arguments.iter().map(&mut open).collect();
        (Equation { arguments, kinds: Vec::new(), right: open(&equation.right) }, conditions)
    }
}

fn written_alike(left: &Type, right: &Type) -> bool {
    let all = |a: &[Type], b: &[Type]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| written_alike(a, b));
    match (left, right) {
        (Type::Alias(alias), other) | (other, Type::Alias(alias)) => written_alike(&alias.expansion, other),
        (Type::Constructor(a, lefts), Type::Constructor(b, rights))
        | (Type::Family(a, lefts), Type::Family(b, rights)) => a == b && all(lefts, rights),
        (Type::Apply(a), Type::Apply(b)) => all(&a[..], &b[..]),
        (Type::Unknown(a), Type::Unknown(b)) => a == b,
        (Type::Natural(a), Type::Natural(b)) | (Type::Symbol(a), Type::Symbol(b)) => a == b,
        _ => false,
    }
}

/// The families of `GHC.TypeNats` and `GHC.TypeLits`, which have no equations.
fn compute(family: &Global, arguments: &[Type]) -> Option<Type> {
    if !matches!(&*family.module, "GHC.TypeNats" | "GHC.TypeLits") {
        return None;
    }
    let promoted = |name: &str| Some(Type::named("GHC.Types", &format!("'{name}"), []));
    let ordering = |ordering: Ordering| promoted(["LT", "EQ", "GT"][(ordering as i8 + 1) as usize]);
    match (&*family.text, arguments) {
        ("CmpSymbol", [Type::Symbol(a), Type::Symbol(b)]) => ordering(a.cmp(b)),
        ("AppendSymbol", [Type::Symbol(a), Type::Symbol(b)]) => Some(Type::Symbol(format!("{a}{b}").into())),
        ("Log2", [Type::Natural(a)]) => {
            Some(Type::Natural(a.parse::<u128>().ok()?.checked_ilog2()?.to_string().into()))
        }
        (operator, [Type::Natural(a), Type::Natural(b)]) => {
            let (a, b): (u128, u128) = (a.parse().ok()?, b.parse().ok()?);
            let result = match operator {
                "CmpNat" => return ordering(a.cmp(&b)),
                "<=?" => return promoted(if a <= b { "True" } else { "False" }),
                "+" => a.checked_add(b),
                "-" => a.checked_sub(b),
                "*" => a.checked_mul(b),
                "^" => a.checked_pow(b.try_into().ok()?),
                "Div" => a.checked_div(b),
                "Mod" => a.checked_rem(b),
                _ => None,
            };
            Some(Type::Natural(result?.to_string().into()))
        }
        ("+", [Type::Natural(zero), other] | [other, Type::Natural(zero)]) if &**zero == "0" => Some(other.clone()),
        ("-", [other, Type::Natural(zero)]) if &**zero == "0" => Some(other.clone()),
        ("<=?", [Type::Natural(zero), _]) if &**zero == "0" => promoted("True"),
        ("*", [zero @ Type::Natural(digits), _] | [_, zero @ Type::Natural(digits)]) if &**digits == "0" => {
            Some(zero.clone())
        }
        ("^" | "Div", [other, Type::Natural(one)]) if &**one == "1" => Some(other.clone()),
        ("AppendSymbol", [Type::Symbol(empty), other] | [other, Type::Symbol(empty)]) if empty.is_empty() => {
            Some(other.clone())
        }
        ("*", [Type::Natural(one), other] | [other, Type::Natural(one)]) if &**one == "1" => Some(other.clone()),
        _ => None,
    }
}
