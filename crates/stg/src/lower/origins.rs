//! Which place in the source each variable stands for.

use super::*;
use idler_core::{Binder, Expr, Origin};

/// How deep in a closure an origin is sought, if its binder has none.
const DEPTH: usize = 6;

fn own_origin(binder: &Binder) -> Option<&Arc<Origin>> {
    binder.origin.as_ref().filter(|origin| origin.line > 0)
}

fn origin_in(expr: &Expr, depth: usize) -> Option<&Arc<Origin>> {
    let mut found = None;
    expr.for_each_binder(|binder| found = found.or(own_origin(binder)));
    expr.for_each_child(|child| found = found.or_else(|| origin_in(child, depth.checked_sub(1)?)));
    found
}

impl Lowering<'_> {
    /// Makes the variables that follow stand for where this binder, or else its value, was written.
    pub(super) fn note_origin(&mut self, binder: &Binder, value: Option<&Expr>) {
        if let Some(origin) = own_origin(binder).or_else(|| origin_in(value?, DEPTH)) {
            self.scope.origin = Some(origin.clone());
        }
    }
}

impl Program {
    /// That of the newest variable that has one.
    pub fn origin_among(&self, vars: &[Var]) -> Option<&Arc<Origin>> {
        vars.iter().rev().find_map(|var| self.origins.get(var.index())?.as_ref())
    }
}
