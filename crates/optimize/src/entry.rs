//! Makes `main` a function of the state token.
//!
//! It runs once, so nothing is gained by sharing the action, and as a constant it would hold on to all
//! that it computes.

use crate::arity::pass_arguments;
use crate::build;
use crate::schedule;
use crate::variables::Supply;
use idler_core::{Atom, Expr, Program, Rep, known};

pub fn expand_main(program: &mut Program) {
    let census = schedule::prune(program);
    let mut actions = vec![known::ENTRY];
    if let Some(Expr::Apply(_, arguments)) = program.definitions.get(&known::ENTRY).map(|entry| &entry.body)
        && let [Atom::Global(main)] = arguments[..]
        && census.of(main).count == 1
    {
        actions.push(main);
    }
    for id in actions {
        if let Some(action) = program.definitions.get_mut(&id).filter(|it| it.body.params().is_empty()) {
            let state = Supply::after(&action.body).binder(Rep::State);
            pass_arguments(&mut action.body, &[Atom::Var(state.var)]);
            action.body = Expr::Lambda(vec![state], Box::new(build::take(&mut action.body)));
        }
    }
}
