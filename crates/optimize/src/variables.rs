//! Makes and renames variables.

use idler_core::{Atom, Binder, Expr, Inline, Rep, Var};
use rustc_hash::FxHashMap;

/// Variables that a definition does not use yet.
pub struct Supply(pub u32);

impl Supply {
    pub fn after(expr: &Expr) -> Self {
        Supply(expr.var_limit())
    }

    pub fn var(&mut self) -> Var {
        self.0 += 1;
        Var(self.0 - 1)
    }

    pub fn binder(&mut self, rep: Rep) -> Binder {
        Binder::new(self.var(), rep)
    }

    /// A binder with the name and representation of another, but none of its promises.
    pub fn like(&mut self, binder: &Binder) -> Binder {
        Binder { var: self.var(), one_shot: false, inline: Inline::Default, ..binder.clone() }
    }
}

fn for_each_bound(node: &mut Expr, mut visit: impl FnMut(&mut Var)) {
    node.for_each_binder_mut(|binder| visit(&mut binder.var));
    match node {
        Expr::Join(point, _) => visit(&mut point.label),
        Expr::JoinRec(points, _) => points.iter_mut().for_each(|point| visit(&mut point.label)),
        _ => {}
    }
}

fn for_each_used(node: &mut Expr, mut visit: impl FnMut(&mut Var)) {
    node.for_each_atom_mut(|atom| {
        if let Atom::Var(var) = atom {
            visit(var);
        }
    });
    if let Expr::Jump(label, _) = node {
        visit(label);
    }
}

/// Gives each binder the next variable of the supply. Binders whose scopes are apart may have been equal.
pub fn renumber(expr: &mut Expr, supply: &mut Supply) {
    let mut renamed: FxHashMap<Var, Var> = FxHashMap::with_capacity_and_hasher(56, Default::default());
    expr.walk_mut(&mut |node| {
        for_each_bound(node, |var| {
            let fresh = supply.var();
            renamed.insert(std::mem::replace(var, fresh), fresh);
        });
        for_each_used(node, |var| *var = renamed.get(var).copied().unwrap_or(*var));
    });
}

/// A copy in which the variables from `old_first` on are numbered from `new_first`.
pub fn shifted(expr: &Expr, old_first: u32, new_first: u32) -> Expr {
    let shift = |var: &mut Var| {
        if var.0 >= old_first {
            var.0 = var.0 - old_first + new_first;
        }
    };
    let mut copy = expr.clone();
    copy.walk_mut(&mut |node| {
        for_each_bound(node, shift);
        for_each_used(node, shift);
    });
    copy
}
