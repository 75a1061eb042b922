//! `Functor`, `Foldable` and `Traversable`, which follow the last type parameter through each field.

use super::{Derived, Deriver, Occurrence, Variant};
use crate::resolved::*;

/// The fields of a constructor or the components of a tuple, each with where the parameter stands in it.
type Parts<'o> = Vec<(Local, &'o Occurrence)>;

/// Whether a method can reach every occurrence. `is_produced` is false left of an odd number of arrows.
fn check_reachable(occurrence: &Occurrence, allows_functions: bool, is_produced: bool) -> Result<(), &'static str> {
    match occurrence {
        Occurrence::Absent => Ok(()),
        Occurrence::Parameter if is_produced => Ok(()),
        Occurrence::Parameter => Err("in the argument of a function"),
        Occurrence::Misplaced => Err("other than as the last argument of a type"),
        Occurrence::Applied(inner) => check_reachable(inner, allows_functions, is_produced),
        Occurrence::Tuple(parts) => parts.iter().try_for_each(|it| check_reachable(it, allows_functions, is_produced)),
        Occurrence::Function(..) if !allows_functions => Err("in a function type"),
        Occurrence::Function(from, to) => {
            check_reachable(from, true, !is_produced).and(check_reachable(to, true, is_produced))
        }
    }
}

impl<'a> Deriver<'a> {
    fn require_reachable(&self, allows_functions: bool) -> Result<(), String> {
        self.variants().iter().try_for_each(|variant| {
            let checked =
                variant.fields.iter().try_for_each(|it| check_reachable(&it.occurrence, allows_functions, true));
            checked.map_err(|place| format!("the constructor `{}` uses the last type parameter {place}", variant.name))
        })
    }

    /// A `case` with an alternative for each constructor.
    fn each_variant(&mut self, value: &Local, body: impl Fn(&mut Self, &Variant, Parts<'a>) -> Expr) -> Expr {
        let at = self.at;
        let alternatives = self.variants().iter().map(|variant| {
            let (pattern, fields) = self.take_apart(variant);
            let parts = fields.into_iter().zip(variant.fields.iter().map(|field| &field.occurrence)).collect();
            (pattern, body(self, variant, parts))
        });
        at.case(at.local(value), alternatives)
    }

    fn open_tuple<'o>(
        &mut self,
        value: Expr,
        parts: &'o [Occurrence],
        body: impl FnOnce(&mut Self, Parts<'o>) -> Expr,
    ) -> Expr {
        let at = self.at;
        let parts: Parts<'o> = parts.iter().map(|part| (self.supply.fresh("component"), part)).collect();
        let pattern = at.tuple_pattern(parts.iter().map(|(local, _)| at.bind(local)).collect());
        at.case(value, [(pattern, body(self, parts))])
    }

    /// What to do with each element of a container: `function` itself if the elements are the parameter.
    fn for_elements(
        &mut self,
        function: &Local,
        inner: &Occurrence,
        body: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        let at = self.at;
        if *inner == Occurrence::Parameter {
            return at.local(function);
        }
        let element = self.supply.fresh("element");
        at.lambda(vec![at.bind(&element)], body(self, at.local(&element)))
    }

    pub(super) fn functor(&mut self) -> Derived {
        self.require_reachable(true)?;
        Ok(vec![self.simple_method("fmap", |this, [function, value]| {
            this.each_variant(value, |this, variant, parts| {
                let fields = this.map_parts(function, parts);
                this.at.construct(variant.name.clone(), fields)
            })
        })])
    }

    fn map_parts(&mut self, function: &Local, parts: Parts<'_>) -> Vec<Expr> {
        parts.iter().map(|(local, occurrence)| self.map(function, occurrence, self.at.local(local))).collect()
    }

    fn map(&mut self, function: &Local, occurrence: &Occurrence, value: Expr) -> Expr {
        let at = self.at;
        match occurrence {
            Occurrence::Absent | Occurrence::Misplaced => value,
            Occurrence::Parameter => at.apply(at.local(function), [value]),
            Occurrence::Applied(inner) => {
                let each = self.for_elements(function, inner, |this, element| this.map(function, inner, element));
                at.call("GHC.Base", "fmap", [each, value])
            }
            Occurrence::Tuple(parts) => {
                self.open_tuple(value, parts, |this, parts| at.tuple(this.map_parts(function, parts)))
            }
            Occurrence::Function(from, to) => {
                let argument = self.supply.fresh("argument");
                let result = at.apply(value, [self.map(function, from, at.local(&argument))]);
                at.lambda(vec![at.bind(&argument)], self.map(function, to, result))
            }
        }
    }

    pub(super) fn foldable(&mut self) -> Derived {
        self.require_reachable(false)?;
        let at = self.at;
        let fold_right = self.simple_method("foldr", |this, [function, end, value]| {
            this.each_variant(value, |this, _, parts| this.fold_parts(function, parts, at.local(end)))
        });
        let fold_map = self.simple_method("foldMap", |this, [function, value]| {
            if this.variants().is_empty() {
                return at.global("GHC.Monoid", "mempty");
            }
            this.each_variant(value, |this, _, parts| this.combine_parts(function, parts))
        });
        Ok(if self.variants().is_empty() { vec![fold_map] } else { vec![fold_right, fold_map] })
    }

    fn fold_parts(&mut self, function: &Local, parts: Parts<'_>, end: Expr) -> Expr {
        parts
            .iter()
            .rfold(end, |later, (local, occurrence)| self.fold(function, occurrence, self.at.local(local), later))
    }

    fn fold(&mut self, function: &Local, occurrence: &Occurrence, value: Expr, later: Expr) -> Expr {
        let at = self.at;
        match occurrence {
            Occurrence::Parameter => at.apply(at.local(function), [value, later]),
            Occurrence::Applied(inner) => {
                let step = self.for_elements(function, inner, |this, element| {
                    let rest = this.supply.fresh("rest");
                    at.lambda(vec![at.bind(&rest)], this.fold(function, inner, element, at.local(&rest)))
                });
                at.call("Data.Foldable", "foldr", [step, later, value])
            }
            Occurrence::Tuple(parts) => {
                self.open_tuple(value, parts, |this, parts| this.fold_parts(function, parts, later))
            }
            Occurrence::Absent | Occurrence::Function(..) | Occurrence::Misplaced => later,
        }
    }

    fn combine_parts(&mut self, function: &Local, parts: Parts<'_>) -> Expr {
        let at = self.at;
        let present = parts.iter().rev().filter(|(_, occurrence)| **occurrence != Occurrence::Absent);
        let summaries = present.map(|(local, occurrence)| self.summarize(function, occurrence, at.local(local)));
        let combined = summaries.reduce(|later, first| at.call("GHC.Monoid", "<>", [first, later]));
        combined.unwrap_or_else(|| at.global("GHC.Monoid", "mempty"))
    }

    fn summarize(&mut self, function: &Local, occurrence: &Occurrence, value: Expr) -> Expr {
        let at = self.at;
        match occurrence {
            Occurrence::Applied(inner) => {
                let each = self.for_elements(function, inner, |this, element| this.summarize(function, inner, element));
                at.call("Data.Foldable", "foldMap", [each, value])
            }
            Occurrence::Tuple(parts) => {
                self.open_tuple(value, parts, |this, parts| this.combine_parts(function, parts))
            }
            _ => at.apply(at.local(function), [value]),
        }
    }

    pub(super) fn traversable(&mut self) -> Derived {
        self.require_reachable(false)?;
        let at = self.at;
        Ok(vec![self.simple_method("traverse", |this, [function, value]| {
            let visit =
                this.each_variant(value, |this, variant, parts| this.visit_parts(function, &variant.name, parts));
            if this.variants().is_empty() { at.call("GHC.Base", "pure", [visit]) } else { visit }
        })])
    }

    /// Runs the action of each part that has one, and puts the results together with `constructor`.
    fn visit_parts(&mut self, function: &Local, constructor: &Global, parts: Parts<'_>) -> Expr {
        let at = self.at;
        let (mut params, mut actions, mut fields) = (Vec::new(), Vec::new(), Vec::new());
        for (local, occurrence) in &parts {
            if **occurrence == Occurrence::Absent {
                fields.push(at.local(local));
                continue;
            }
            let result = self.supply.fresh("result");
            params.push(at.bind(&result));
            fields.push(at.local(&result));
            actions.push(self.visit(function, occurrence, at.local(local)));
        }
        let rebuild = at.lambda(params, at.construct(constructor.clone(), fields));
        let later = actions.split_off(actions.len().min(2));
        let start =
            at.call("GHC.Base", ["pure", "fmap", "liftA2"][actions.len()], std::iter::once(rebuild).chain(actions));
        later.into_iter().fold(start, |earlier, action| at.call("GHC.Base", "<*>", [earlier, action]))
    }

    fn visit(&mut self, function: &Local, occurrence: &Occurrence, value: Expr) -> Expr {
        let at = self.at;
        match occurrence {
            Occurrence::Applied(inner) => {
                let each = self.for_elements(function, inner, |this, element| this.visit(function, inner, element));
                at.call("Data.Traversable", "traverse", [each, value])
            }
            Occurrence::Tuple(parts) => self
                .open_tuple(value, parts, |this, parts| this.visit_parts(function, &Global::tuple(parts.len()), parts)),
            _ => at.apply(at.local(function), [value]),
        }
    }
}
