//! Makes `main` a function of the state token.
//!
//! It runs once, so nothing is gained by sharing the action, and as a constant it would hold on to all
//! that it computes.

use crate::arity::pass_arguments;
use crate::build;
use crate::schedule;
use crate::variables::Supply;
use idler_core::{Atom, Expr, GlobalId, Program, Rep, known};

pub fn expand_main(program: &mut Program) {
    let census = schedule::prune(program);
    // The entry passes the action on, perhaps under other names.
    let passed_on = |id: &GlobalId| match &program.definitions.get(id)?.body {
        Expr::Atom(Atom::Global(action)) => Some(*action),
        Expr::Apply(_, arguments) if *id == known::ENTRY => match arguments[..] {
            [Atom::Global(action)] => Some(action),
            _ => None,
        },
        _ => None,
    };
    let used_once = |id: &GlobalId| passed_on(id).filter(|action| census.of(*action).count == 1);
    let actions: Vec<_> = std::iter::successors(Some(known::ENTRY), used_once).collect();
    for id in actions {
        if let Some(action) = program.definitions.get_mut(&id).filter(|it| it.body.params().is_empty()) {
            let state = Supply::after(&action.body).binder(Rep::State);
            pass_arguments(&mut action.body, &[Atom::Var(state.var)]);
            action.body = Expr::Lambda(vec![state], Box::new(build::take(&mut action.body)));
        }
    }
}
