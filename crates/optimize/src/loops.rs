//! Moves the recursion of a function into a local one, which takes only the arguments that vary.
//!
//! The outer function can then be inlined. If every recursive call is a tail call, the inner one becomes
//! a join point. If an argument that never varies is a function, inlining specialises the loop to it.

use crate::build::{self, Statement};
use crate::variables::Supply;
use idler_core::{Atom, Binder, Expr, Rep, Var};
use rustc_hash::FxHashMap;

/// Treats each local function that is recursive by itself. Says whether anything changed.
pub fn separate_local_loops(expr: &mut Expr, supply: &mut Supply) -> bool {
    let mut changed = false;
    expr.for_each_child_mut(|child| changed |= separate_local_loops(child, supply));
    if let Expr::LetRec(bindings, _) = expr {
        for (binder, value) in bindings {
            changed |= separate_loop(&Atom::Var(binder.var), value, supply);
        }
    }
    changed
}

/// Treats the function that `name` is bound to. Says whether it changed.
pub fn separate_loop(name: &Atom, function: &mut Expr, supply: &mut Supply) -> bool {
    let Expr::Lambda(params, body) = function else { return false };
    let Some(Recursion { calls, invariant, higher_order }) = recursion(name, params, body) else { return false };
    let mut tail_calls = 0;
    build::for_each_tail(body, &mut |tail| {
        tail_calls +=
            usize::from(matches!(tail, Expr::Apply(head, atoms) if head == name && atoms.len() == params.len()));
    });
    if (tail_calls < calls && !higher_order) || invariant.iter().all(|it| *it) {
        return false;
    }
    let inner = Binder { name: Some("loop".into()), ..supply.binder(Rep::Lazy) };
    body.walk_mut(&mut |node| match node {
        Expr::Apply(head, atoms) if head == name => {
            let mut invariant = invariant.iter();
            atoms.retain(|_| invariant.next() != Some(&true));
            *head = Atom::Var(inner.var);
        }
        _ => {}
    });
    let (mut varying, mut initial) = (Vec::new(), Vec::new());
    for (param, _) in params.iter_mut().zip(&invariant).filter(|(_, invariant)| !**invariant) {
        let outer = Binder { one_shot: param.one_shot, ..supply.like(param) };
        initial.push(Atom::Var(outer.var));
        varying.push(std::mem::replace(param, outer));
    }
    varying[0].one_shot = false;
    let entry = Expr::Apply(Atom::Var(inner.var), initial);
    **body = Statement::LetRec(vec![(inner, build::lambda(varying, build::take(body)))]).before(entry);
    true
}

struct Recursion {
    calls: usize,
    /// For each parameter, whether every call passes it on as it is.
    invariant: Vec<bool>,
    /// An invariant parameter is called.
    higher_order: bool,
}

/// `None` unless the function mentions itself, and only in saturated calls.
fn recursion(name: &Atom, params: &[Binder], body: &Expr) -> Option<Recursion> {
    let mut positions: FxHashMap<Var, usize> = params.iter().enumerate().map(|(at, it)| (it.var, at)).collect();
    let mut invariant: Vec<bool> = params.iter().map(|param| param.rep != Rep::State).collect();
    let mut called = vec![false; params.len()];
    let (mut calls, mut mentions) = (0, 0);
    body.walk(&mut |node| {
        node.for_each_atom(|atom| mentions += usize::from(atom == name));
        let position = |atom: &Atom| positions.get(&atom.as_var()?).copied();
        match node {
            Expr::Apply(head, atoms) if head == name && atoms.len() >= params.len() => {
                calls += 1;
                invariant.iter_mut().enumerate().for_each(|(at, same)| *same &= position(&atoms[at]) == Some(at));
            }
            Expr::Apply(head, _) => position(head).into_iter().for_each(|at| called[at] = true),
            Expr::Case(scrutinee, binder, _) => {
                if let Expr::Atom(atom) = &**scrutinee {
                    positions.extend(position(atom).map(|at| (binder.var, at)));
                }
            }
            _ => {}
        }
    });
    let higher_order = invariant.iter().zip(called).any(|(invariant, called)| *invariant && called);
    (calls > 0 && calls == mentions).then_some(Recursion { calls, invariant, higher_order })
}
