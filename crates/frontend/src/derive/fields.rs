//! Going through the fields of a constructor.
//!
//! Every variable that is live across a call costs code there, so a method that named all fields at once would grow
//! with the square of their number. A wide constructor is taken a run of fields at a time.

use super::{Deriver, Variant};
use crate::resolved::*;
use std::ops::Range;

const FIELDS_IN_A_RUN: usize = 32;

pub(super) fn runs(variant: &Variant) -> Vec<Range<usize>> {
    let count = variant.fields.len();
    (0..count).step_by(FIELDS_IN_A_RUN).map(|first| first..count.min(first + FIELDS_IN_A_RUN)).collect()
}

impl Deriver<'_> {
    /// Patterns for `N` values of a constructor that has fields, and a fold from the right over those. `step` gets
    /// a position, the fields there, and what the later ones gave. Unlifted fields are boxed so that methods apply.
    pub(super) fn fold_fields<const N: usize>(
        &mut self,
        variant: &Variant,
        step: impl Fn(&Self, usize, [Expr; N], Option<Expr>) -> Expr,
    ) -> Option<([Pattern; N], Expr)> {
        let (at, runs) = (self.at, runs(variant));
        let wholes: [Local; N] = std::array::from_fn(|_| self.supply.fresh("whole"));
        let is_wide = runs.len() > 1;
        runs.into_iter().rfold(None, |later: Option<([Pattern; N], Expr)>, run| {
            let matched_again = later.map(|(patterns, body)| {
                wholes.iter().zip(patterns).rfold(body, |body, (whole, pattern)| {
                    at.case(at.call("GHC.Base", "noinline", [at.local(whole)]), [(pattern, body)])
                })
            });
            let fields: [Vec<Local>; N] =
                std::array::from_fn(|_| run.clone().map(|_| self.supply.fresh("field")).collect());
            let body = run.clone().rfold(matched_again, |later, position| {
                let boxed = fields.each_ref().map(|locals| {
                    let field = at.local(&locals[position - run.start]);
                    variant.fields[position]
                        .boxer
                        .iter()
                        .fold(field, |field, boxer| at.construct(boxer.clone(), [field]))
                });
                Some(step(self, position, boxed, later))
            })?;
            let patterns = std::array::from_fn(|value| {
                let mut parts = vec![at.wildcard(); variant.fields.len()];
                parts.splice(run.clone(), fields[value].iter().map(|local| at.bind(local)));
                let pattern = at.destruct(variant.name.clone(), parts);
                match is_wide && run.start == 0 {
                    true => at.pattern(PatternKind::As(Variable::Local(wholes[value].clone()), Box::new(pattern))),
                    false => pattern,
                }
            });
            Some((patterns, body))
        })
    }
}
