//! `Enum`, `Bounded` and `Ix`.

use super::{Derived, Deriver, Variant};
use crate::resolved::*;

const NEITHER_ENUMERATION_NOR_PRODUCT: &str = "the type must have one constructor, or only constructors without fields";

impl Deriver<'_> {
    pub(super) fn enumeration(&mut self) -> Derived {
        if !self.is_enumeration() {
            return Err("the type must have constructors, and none of them may have fields".to_owned());
        }
        let (at, last) = (self.at, self.variants().len() - 1);
        let end = |position: usize| at.construct(self.subject.constructors[position].name.clone(), []);
        let (first_value, last_value) = (end(0), end(last));
        Ok(vec![
            self.neighbour("succ", "+#", last, "last"),
            self.neighbour("pred", "-#", 0, "first"),
            self.checked_to_enum(last),
            self.simple_method("fromEnum", |this, [value]| this.boxed_tag(value)),
            self.simple_method("enumFrom", |_, [from]| {
                at.call("GHC.Enum", "enumFromTo", [at.local(from), last_value.clone()])
            }),
            self.simple_method("enumFromThen", |this, [from, then]| {
                let limit = at.branch(this.holds(">#", this.tag(from), this.tag(then)), first_value, last_value);
                at.call("GHC.Enum", "enumFromThenTo", [at.local(from), at.local(then), limit])
            }),
            self.simple_method("enumFromTo", |this, [from, to]| this.between(from, to)),
        ])
    }

    fn boxed_tag(&self, value: &Local) -> Expr {
        self.at.construct(Global::built_in("I#"), [self.tag(value)])
    }

    fn fail(&self, method: &str, problem: &str, detail: Option<Expr>) -> Expr {
        let start = self.at.string(&format!("{method}{{{}}}: {problem}", self.subject.name));
        let message = detail.into_iter().fold(start, |start, detail| self.at.call("GHC.Base", "++", [start, detail]));
        self.at.call("GHC.Err", "error", [message])
    }

    fn neighbour(&mut self, name: &str, step: &str, end_tag: usize, end: &str) -> Function {
        self.simple_method(name, |this, [value]| {
            let is_at_end = this.holds("==#", this.tag(value), this.at.unboxed_int(end_tag));
            let failure = this.fail(name, &format!("tried to take `{name}' of {end} tag in enumeration"), None);
            let next = this.primitive(step, [this.tag(value), this.at.unboxed_int(1)]);
            this.at.branch(is_at_end, failure, this.primitive("tagToEnum#", [next]))
        })
    }

    fn checked_to_enum(&mut self, last: usize) -> Function {
        let (at, tag) = (self.at, self.supply.fresh("tag"));
        let bounds =
            [(">=#", 0), ("<=#", last)].map(|(test, bound)| self.holds(test, at.local(&tag), at.unboxed_int(bound)));
        let number = at.construct(Global::built_in("I#"), [at.local(&tag)]);
        let range = at.string(&format!(") is outside of enumeration's range (0,{last})"));
        let failure = self.fail("toEnum", "tag (", Some(at.call("GHC.Show", "shows", [number, range])));
        let body =
            at.branch(self.conjunction(bounds.into_iter()), self.primitive("tagToEnum#", [at.local(&tag)]), failure);
        self.method("toEnum", vec![at.clause(vec![at.destruct(Global::built_in("I#"), [at.bind(&tag)])], body)])
    }

    /// The values of an enumeration from one to another.
    fn between(&mut self, from: &Local, to: &Local) -> Expr {
        let (at, tag) = (self.at, self.supply.fresh("tag"));
        let tags = at.call("GHC.Enum", "enumFromTo", [self.boxed_tag(from), self.boxed_tag(to)]);
        let generator = Statement::Bind(at.destruct(Global::built_in("I#"), [at.bind(&tag)]), tags);
        at.expr(ExprKind::Comprehension(Box::new(self.primitive("tagToEnum#", [at.local(&tag)])), vec![generator]))
    }

    pub(super) fn bounded(&mut self) -> Derived {
        let (first, last) = match self.variants() {
            [only] => (only, only),
            [first, .., last] if self.is_enumeration() => (first, last),
            _ => return Err(NEITHER_ENUMERATION_NOR_PRODUCT.to_owned()),
        };
        let at = self.at;
        let bound = |(name, variant): (&str, &Variant)| {
            let value = at.construct(variant.name.clone(), variant.fields.iter().map(|_| at.global("GHC.Enum", name)));
            self.method(name, vec![at.clause(Vec::new(), value)])
        };
        Ok([("minBound", first), ("maxBound", last)].map(bound).into())
    }

    pub(super) fn ix(&mut self) -> Derived {
        match self.variants() {
            _ if self.is_enumeration() => Ok(self.enumeration_ix()),
            [only] => Ok(self.product_ix(only)),
            _ => Err(NEITHER_ENUMERATION_NOR_PRODUCT.to_owned()),
        }
    }

    fn enumeration_ix(&mut self) -> Vec<Function> {
        let at = self.at;
        let mut method = |name, takes_value: bool, body: fn(&mut Self, &Local, &Local, &Local) -> Expr| {
            let [low, high, value] = ["low", "high", "value"].map(|text| self.supply.fresh(text));
            let mut patterns = vec![at.tuple_pattern(vec![at.bind(&low), at.bind(&high)])];
            patterns.extend(takes_value.then(|| at.bind(&value)));
            let body = body(self, &low, &high, &value);
            self.method(name, vec![at.clause(patterns, body)])
        };
        vec![
            method("range", false, |this, low, high, _| this.between(low, high)),
            method("unsafeIndex", true, |this, low, _, value| {
                this.at.construct(Global::built_in("I#"), [this.primitive("-#", [this.tag(value), this.tag(low)])])
            }),
            method("inRange", true, |this, low, high, value| {
                let tests =
                    [(">=#", low), ("<=#", high)].map(|(test, end)| this.holds(test, this.tag(value), this.tag(end)));
                this.conjunction(tests.into_iter())
            }),
        ]
    }

    /// The pattern of a pair of bounds, and the pair of bounds of each field.
    fn product_bounds(&mut self, variant: &Variant) -> (Pattern, Vec<Expr>) {
        let at = self.at;
        let ((low, lows), (high, highs)) = (self.take_apart(variant), self.take_apart(variant));
        let pairs = lows.iter().zip(&highs).map(|(low, high)| at.tuple(vec![at.local(low), at.local(high)]));
        (at.tuple_pattern(vec![low, high]), pairs.collect())
    }

    fn product_ix(&mut self, variant: &Variant) -> Vec<Function> {
        let at = self.at;

        let ((bounds, pairs), (_, fields)) = (self.product_bounds(variant), self.take_apart(variant));
        let generator = |(field, pair)| Statement::Bind(at.bind(field), at.call("GHC.Ix", "range", [pair]));
        let element = Box::new(at.construct(variant.name.clone(), fields.iter().map(|it| at.local(it))));
        let all = at.expr(ExprKind::Comprehension(element, fields.iter().zip(pairs).map(generator).collect()));
        let range = at.clause(vec![bounds], all);

        let ((bounds, pairs), (value, fields)) = (self.product_bounds(variant), self.take_apart(variant));
        let offset = fields.iter().zip(pairs).fold(at.int(0), |major, (field, pair)| {
            let scaled = at.call("GHC.Num", "*", [major, at.call("GHC.Ix", "unsafeRangeSize", [pair.clone()])]);
            at.call("GHC.Num", "+", [scaled, at.call("GHC.Ix", "unsafeIndex", [pair, at.local(field)])])
        });
        let index = at.clause(vec![bounds, value], offset);

        let ((bounds, pairs), (value, fields)) = (self.product_bounds(variant), self.take_apart(variant));
        let tests = fields.iter().zip(pairs).map(|(field, pair)| at.call("GHC.Ix", "inRange", [pair, at.local(field)]));
        let in_range = at.clause(vec![bounds, value], self.conjunction(tests));

        let methods = [("range", range), ("unsafeIndex", index), ("inRange", in_range)];
        methods.map(|(name, clause)| self.method(name, vec![clause])).into()
    }
}
