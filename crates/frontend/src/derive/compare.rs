//! `Eq` and `Ord`. Only pairs of equal constructors get a clause; tags decide the rest.

use super::Deriver;
use crate::resolved::*;

/// For a type with at most this many constructors GHC defines `<` by itself, and not through `compare`.
/// The difference shows when a field is a NaN.
const FEW_CONSTRUCTORS: usize = 6;

impl Deriver<'_> {
    pub(super) fn eq(&mut self) -> Vec<Function> {
        let clauses = self.pairwise(
            self.at.bool(true),
            |this, pair, later| this.conjunction([this.comparison("==", pair)].into_iter().chain(later)),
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
            ordering("EQ"),
            |this, pair, later| this.lexicographic("compare", pair, later, ["LT", "GT"].map(ordering)),
            |this, left, right| {
                let tags_are = |comparison| this.holds(comparison, this.tag(left), this.tag(right));
                at.branch(tags_are("<#"), ordering("LT"), at.branch(tags_are("==#"), ordering("EQ"), ordering("GT")))
            },
        );
        self.method("compare", clauses)
    }

    fn less(&mut self) -> Function {
        let clauses = self.pairwise(
            self.at.bool(false),
            |this, pair, later| this.lexicographic("<", pair, later, [true, false].map(|it| this.at.bool(it))),
            |this, left, right| this.holds("<#", this.tag(left), this.tag(right)),
        );
        self.method("<", clauses)
    }

    fn comparison(&self, method: &str, pair: [Expr; 2]) -> Expr {
        self.at.call("GHC.Classes", method, pair)
    }

    fn pairwise(
        &mut self,
        if_no_constructors: Expr,
        by_field: impl Fn(&Self, [Expr; 2], Option<Expr>) -> Expr,
        by_tags: impl Fn(&Self, &Local, &Local) -> Expr,
    ) -> Vec<Clause> {
        let at = self.at;
        let mut clauses = Vec::new();
        for variant in self.variants() {
            let folded = self.fold_fields(variant, |this, _, pair, later| by_field(this, pair, later));
            clauses.extend(folded.map(|(patterns, body)| at.clause(patterns.into(), body)));
        }
        if self.variants().is_empty() {
            clauses.push(at.clause(vec![at.wildcard(), at.wildcard()], if_no_constructors));
        } else if self.variants().len() > 1 || clauses.is_empty() {
            let (left, right) = (self.supply.fresh("left"), self.supply.fresh("right"));
            clauses.push(at.clause(vec![at.bind(&left), at.bind(&right)], by_tags(self, &left, &right)));
        }
        clauses
    }

    /// The first pair that differs decides the result. The last is left to `method`.
    fn lexicographic(&self, method: &str, pair: [Expr; 2], later: Option<Expr>, [less, greater]: [Expr; 2]) -> Expr {
        let Some(later) = later else { return self.comparison(method, pair) };
        let orderings = ["LT", "EQ", "GT"].map(|name| self.at.destruct(Global::built_in(name), []));
        self.at.case(self.comparison("compare", pair), orderings.into_iter().zip([less, later, greater]))
    }
}
