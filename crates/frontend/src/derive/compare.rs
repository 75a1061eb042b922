//! `Eq` and `Ord`. Only pairs of equal constructors get a clause; tags decide the rest.

use super::Deriver;
use crate::resolved::*;

/// For a type with at most this many constructors GHC defines `<` by itself, and not through `compare`.
/// The difference shows when a field is a NaN.
const FEW_CONSTRUCTORS: usize = 6;

/// The corresponding fields of two values.
type Pairs = Vec<[Expr; 2]>;

impl Deriver<'_> {
    pub(super) fn eq(&mut self) -> Vec<Function> {
        let clauses = self.pairwise(
            |this, pairs| this.conjunction(pairs.into_iter().map(|pair| this.comparison("==", pair))),
            |this, left, right| this.holds("==#", this.tag(left), this.tag(right)),
        );
        vec![self.method("==", clauses)]
    }

    pub(super) fn ord(&mut self) -> Vec<Function> {
        let mut methods = vec![self.compare()];
        if self.is_enumeration() || self.variants().len() <= FEW_CONSTRUCTORS {
            let at = self.at;
            let less = |left: &Local, right: &Local| at.call("GHC.Classes", "<", [at.local(left), at.local(right)]);
            let not = |test| at.branch(test, at.bool(false), at.bool(true));
            methods.extend([
                self.less(),
                self.simple_method(">", |_, [a, b]| less(b, a)),
                self.simple_method("<=", |_, [a, b]| not(less(b, a))),
                self.simple_method(">=", |_, [a, b]| not(less(a, b))),
            ]);
        }
        methods
    }

    fn compare(&mut self) -> Function {
        let at = self.at;
        let ordering = |name| at.construct(Global::built_in(name), []);
        let clauses = self.pairwise(
            |this, pairs| this.lexicographic("compare", pairs, ["LT", "EQ", "GT"].map(ordering)),
            |this, left, right| {
                let tags_are = |comparison| this.holds(comparison, this.tag(left), this.tag(right));
                at.branch(tags_are("<#"), ordering("LT"), at.branch(tags_are("==#"), ordering("EQ"), ordering("GT")))
            },
        );
        self.method("compare", clauses)
    }

    fn less(&mut self) -> Function {
        let clauses = self.pairwise(
            |this, pairs| this.lexicographic("<", pairs, [true, false, false].map(|it| this.at.bool(it))),
            |this, left, right| this.holds("<#", this.tag(left), this.tag(right)),
        );
        self.method("<", clauses)
    }

    fn comparison(&self, method: &str, pair: [Expr; 2]) -> Expr {
        self.at.call("GHC.Classes", method, pair)
    }

    fn pairwise(
        &mut self,
        by_fields: impl Fn(&Self, Pairs) -> Expr,
        by_tags: impl Fn(&Self, &Local, &Local) -> Expr,
    ) -> Vec<Clause> {
        let at = self.at;
        let mut clauses = Vec::new();
        for variant in self.variants().iter().filter(|variant| !variant.fields.is_empty()) {
            let ((left, lefts), (right, rights)) = (self.take_apart_boxed(variant), self.take_apart_boxed(variant));
            let pairs = lefts.into_iter().zip(rights).map(<[Expr; 2]>::from).collect();
            clauses.push(at.clause(vec![left, right], by_fields(self, pairs)));
        }
        if self.variants().is_empty() {
            clauses.push(at.clause(vec![at.wildcard(), at.wildcard()], by_fields(self, Vec::new())));
        } else if self.variants().len() > 1 || clauses.is_empty() {
            let (left, right) = (self.supply.fresh("left"), self.supply.fresh("right"));
            clauses.push(at.clause(vec![at.bind(&left), at.bind(&right)], by_tags(self, &left, &right)));
        }
        clauses
    }

    /// The first pair that differs decides the result. The last is left to `method`.
    fn lexicographic(&self, method: &str, mut pairs: Pairs, [less, equal, greater]: [Expr; 3]) -> Expr {
        let last = pairs.pop().map_or(equal, |pair| self.comparison(method, pair));
        pairs.into_iter().rfold(last, |later, pair| {
            let orderings = ["LT", "EQ", "GT"].map(|name| self.at.destruct(Global::built_in(name), []));
            self.at.case(
                self.comparison("compare", pair),
                orderings.into_iter().zip([less.clone(), later, greater.clone()]),
            )
        })
    }
}
