//! `Eq` and `Ord`. Only pairs of equal constructors get a clause; tags decide the rest.

use super::Deriver;
use crate::resolved::*;

impl Deriver<'_> {
    pub(super) fn eq(&mut self) -> Vec<Function> {
        let clauses = self.pairwise(
            "==",
            |this, tests| this.conjunction(tests.into_iter()),
            |this, left, right| this.holds("==#", this.tag(left), this.tag(right)),
        );
        vec![self.method("==", clauses)]
    }

    pub(super) fn ord(&mut self) -> Vec<Function> {
        let clauses = self.pairwise("compare", Self::lexicographic, |this, left, right| {
            let [less, equal, greater] = ["LT", "EQ", "GT"].map(|name| this.at.construct(Global::built_in(name), []));
            let tags_are = |comparison| this.holds(comparison, this.tag(left), this.tag(right));
            this.at.branch(tags_are("<#"), less, this.at.branch(tags_are("==#"), equal, greater))
        });
        let mut methods = vec![self.method("compare", clauses)];
        if self.is_enumeration() {
            methods.extend(["<", "<=", ">", ">="].map(|name| {
                self.simple_method(name, |this, [left, right]| {
                    this.holds(&format!("{name}#"), this.tag(left), this.tag(right))
                })
            }));
        }
        methods
    }

    /// `combine` gets `method` applied to each pair of fields.
    fn pairwise(
        &mut self,
        method: &str,
        combine: impl Fn(&mut Self, Vec<Expr>) -> Expr,
        by_tags: impl Fn(&Self, &Local, &Local) -> Expr,
    ) -> Vec<Clause> {
        let at = self.at;
        let mut clauses = Vec::new();
        for variant in self.variants().iter().filter(|variant| !variant.fields.is_empty()) {
            let ((left, left_fields), (right, right_fields)) =
                (self.take_apart_boxed(variant), self.take_apart_boxed(variant));
            let results =
                left_fields.into_iter().zip(right_fields).map(|(a, b)| at.call("GHC.Classes", method, [a, b]));
            clauses.push(at.clause(vec![left, right], combine(self, results.collect())));
        }
        if self.variants().is_empty() {
            clauses.push(at.clause(vec![at.wildcard(), at.wildcard()], combine(self, Vec::new())));
        } else if self.variants().len() > 1 || clauses.is_empty() {
            let (left, right) = (self.supply.fresh("left"), self.supply.fresh("right"));
            clauses.push(at.clause(vec![at.bind(&left), at.bind(&right)], by_tags(self, &left, &right)));
        }
        clauses
    }

    /// The first of the orderings that is not `EQ`.
    fn lexicographic(&mut self, orderings: Vec<Expr>) -> Expr {
        let at = self.at;
        let is = |name| at.destruct(Global::built_in(name), []);
        let give = |name| at.construct(Global::built_in(name), []);
        let then = |later, first| at.case(first, [(is("LT"), give("LT")), (is("EQ"), later), (is("GT"), give("GT"))]);
        orderings.into_iter().rev().reduce(then).unwrap_or_else(|| give("EQ"))
    }
}
