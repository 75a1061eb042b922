//! `Generic` and `Generic1`: conversions to and from balanced sums of products.

use super::{Derived, Deriver, Occurrence, Variant};
use crate::resolved::*;

pub const GENERICS: &str = "GHC.Generics";

/// Joins the parts into a balanced tree whose left half is never the larger. There is none of no parts.
pub fn balanced<T>(mut parts: Vec<T>, join: &impl Fn(T, T) -> T) -> Option<T> {
    if parts.len() < 2 {
        return parts.pop();
    }
    let right = parts.split_off(parts.len() / 2);
    Some(join(balanced(parts, join)?, balanced(right, join)?))
}

/// The injections that lead to one part of a balanced sum, the outermost first.
fn path(position: usize, size: usize) -> Vec<&'static str> {
    match size / 2 {
        0 => Vec::new(),
        half if position < half => [vec!["L1"], path(position, half)].concat(),
        half => [vec!["R1"], path(position - half, size - half)].concat(),
    }
}

/// The representation of a value of one constructor, as an expression or as a pattern.
fn represent<T>(position: usize, size: usize, fields: Vec<T>, node: impl Fn(Global, Vec<T>) -> T) -> T {
    let node = |name: &str, parts| node(Global::new(GENERICS, name), parts);
    let selected = fields.into_iter().map(|field| node("M1", vec![field])).collect();
    let product = balanced(selected, &|left, right| node(":*:", vec![left, right]));
    let constructor = node("M1", vec![product.unwrap_or_else(|| node("U1", Vec::new()))]);
    node("M1", vec![path(position, size).into_iter().rfold(constructor, |inner, side| node(side, vec![inner]))])
}

fn is_representable(occurrence: &Occurrence) -> bool {
    match occurrence {
        Occurrence::Absent | Occurrence::Parameter => true,
        Occurrence::Applied(inner) => is_representable(inner),
        Occurrence::Tuple(_) | Occurrence::Function(..) | Occurrence::Misplaced => false,
    }
}

/// The newtype that holds a field, and where the parameter stands in its elements if they need one too.
fn wrapper(occurrence: &Occurrence) -> (&'static str, Option<&Occurrence>) {
    match occurrence {
        Occurrence::Parameter => ("Par1", None),
        Occurrence::Applied(inner) if **inner == Occurrence::Parameter => ("Rec1", None),
        Occurrence::Applied(inner) => ("Comp1", Some(inner)),
        _ => ("K1", None),
    }
}

impl Deriver<'_> {
    pub(super) fn generic(&mut self, from: &str, to: &str) -> Derived {
        let is_plain = |it: &Variant| it.fields.iter().all(|it| it.boxer.is_none() && is_representable(&it.occurrence));
        if let Some(variant) = self.variants().iter().find(|variant| !is_plain(variant)) {
            return Err(format!("the constructor `{}` has a field that has no generic representation", variant.name));
        }
        let (at, size) = (self.at, self.variants().len());
        let forwards = self.simple_method(from, |this, [value]| {
            let alternatives = this.variants().iter().enumerate().map(|(position, variant)| {
                let (pattern, fields) = this.take_apart(variant);
                let wrapped =
                    fields.iter().zip(&variant.fields).map(|(local, it)| this.wrap(&it.occurrence, at.local(local)));
                (pattern, represent(position, size, wrapped.collect(), |name, parts| at.construct(name, parts)))
            });
            at.case(at.local(value), alternatives)
        });
        let backwards = self.simple_method(to, |this, [value]| {
            let alternatives = this.variants().iter().enumerate().map(|(position, variant)| {
                let (_, fields) = this.take_apart(variant);
                let binders = fields.iter().map(|local| at.bind(local)).collect();
                let unwrapped =
                    fields.iter().zip(&variant.fields).map(|(local, it)| this.unwrap(&it.occurrence, at.local(local)));
                let body = at.construct(variant.name.clone(), unwrapped);
                (represent(position, size, binders, |name, parts| at.destruct(name, parts)), body)
            });
            at.case(at.local(value), alternatives)
        });
        Ok(vec![forwards, backwards])
    }

    fn wrap(&mut self, occurrence: &Occurrence, value: Expr) -> Expr {
        let (name, elements) = wrapper(occurrence);
        let contents = self.map_elements(elements, value, Self::wrap);
        self.at.construct(Global::new(GENERICS, name), [contents])
    }

    fn unwrap(&mut self, occurrence: &Occurrence, value: Expr) -> Expr {
        let (name, elements) = wrapper(occurrence);
        self.map_elements(elements, self.at.call(GENERICS, &format!("un{name}"), [value]), Self::unwrap)
    }

    fn map_elements(
        &mut self,
        elements: Option<&Occurrence>,
        value: Expr,
        each: fn(&mut Self, &Occurrence, Expr) -> Expr,
    ) -> Expr {
        let Some(elements) = elements else { return value };
        let (at, element) = (self.at, self.supply.fresh("element"));
        at.call(
            "GHC.Base",
            "fmap",
            [at.lambda(vec![at.bind(&element)], each(self, elements, at.local(&element))), value],
        )
    }
}
