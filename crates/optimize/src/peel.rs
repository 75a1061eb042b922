//! Moves the base case of a branching recursive function to its callers.
//!
//! In such a function half of all calls, or more, end at once. The function keeps its first test and the
//! cheap alternatives, and is inlined. The one costly alternative becomes a function of its own.

use crate::build;
use crate::schedule::{self, Offshoots};
use crate::size::fits;
use idler_core::{Atom, Binder, Definition, Expr, Inline, Program, Purity, Rep};

const LARGEST_BASE_CASE: u32 = 6;
const MOST_PARAMS: usize = 5;

pub fn peel_base_cases(program: &mut Program, pass: usize) {
    schedule::each_definition(program, |definition, _| Vec::from_iter(peel(definition, pass)));
}

fn peel(definition: &mut Definition, pass: usize) -> Option<Definition> {
    let name = Atom::Global(definition.id);
    let is_recursion = |expr: &Expr| matches!(expr, Expr::Apply(function, _) if *function == name);
    let (mut calls, mut awaited) = (0, false);
    definition.body.walk(&mut |node| {
        calls += usize::from(is_recursion(node));
        awaited |= matches!(node, Expr::Case(scrutinee, ..) if is_recursion(scrutinee));
    });
    if calls < 2 || !awaited || definition.inline != Inline::Default {
        return None;
    }
    let mut rest = Offshoots::new(pass).of(definition, "step");
    let Expr::Lambda(params, body) = &mut definition.body else { return None };
    let mut scope = params.clone();
    let step = recursive_case(body, &mut scope)?;
    let free = step.free_vars();
    scope.retain(|binder| free.contains(&binder.var));
    if scope.is_empty() || scope.iter().filter(|binder| binder.rep != Rep::State).count() > MOST_PARAMS {
        return None;
    }
    let call = Expr::Apply(Atom::Global(rest.id), build::atoms_of(&scope));
    scope.iter_mut().for_each(|param| param.one_shot = false);
    rest.body = Expr::Lambda(scope, Box::new(std::mem::replace(step, call)));
    definition.inline = Inline::Always;
    Some(rest)
}

/// The only costly alternative of the first test. Adds the variables around it to `scope`.
fn recursive_case<'a>(body: &'a mut Expr, scope: &mut Vec<Binder>) -> Option<&'a mut Expr> {
    let Expr::Case(scrutinee, binder, alternatives) = body else { return None };
    let is_quick = match &**scrutinee {
        Expr::Primitive(primitive, _) => primitive.info().purity == Purity::Pure,
        Expr::Atom(Atom::Var(var)) => scope.iter().any(|it| it.var == *var && it.rep != Rep::Lazy),
        _ => false,
    };
    let branches = alternatives.len() > 1;
    let mut costly = alternatives.iter_mut().filter(|it| !fits(&it.body, LARGEST_BASE_CASE));
    let only = costly.next().filter(|_| is_quick && costly.next().is_none())?;
    scope.extend([&*binder].into_iter().chain(only.pattern.binders()).cloned());
    if branches { Some(&mut only.body) } else { recursive_case(&mut only.body, scope) }
}
