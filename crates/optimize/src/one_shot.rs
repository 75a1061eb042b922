//! Finds the lambdas that a function returns and that every caller applies at once.
//!
//! They are marked one-shot, so eta-expansion may pass the work in front of them. This gives a recursive
//! function in a state or reader monad all its parameters. The whole program is solved together, from the
//! roots down, assuming that each function gets as many arguments as its uses so far have given it.

use crate::occurrence::{self, Occurrence};
use crate::schedule;
use idler_core::{Atom, Binder, Expr, GlobalId, Program, Var};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// Says whether it marked any.
pub fn mark_one_shot_lambdas(program: &mut Program) -> bool {
    schedule::prune(program);
    let occurrences = occurrence::analyse_program(program);
    let mut arguments: FxHashMap<GlobalId, usize> = program.roots.iter().map(|root| (*root, 0)).collect();
    let mut pending: VecDeque<GlobalId> = program.roots.iter().copied().collect();
    let mut found: FxHashMap<GlobalId, (usize, Vec<Var>)> = FxHashMap::default();
    while let Some(id) = pending.pop_front() {
        let given = arguments[&id];
        if found.get(&id).is_some_and(|(earlier, _)| *earlier == given) {
            continue;
        }
        let uses = vec![Use::default(); occurrences[&id].len()];
        let mut survey = Survey { occurrences: &occurrences[&id], uses, repeats: 0, calls: Vec::new() };
        survey.value(&program.definitions[&id].body, given, false);
        for (callee, count) in survey.calls {
            if arguments.get(&callee).is_none_or(|earlier| count < *earlier) {
                arguments.insert(callee, count);
                pending.push_back(callee);
            }
        }
        let marked = (0..).zip(&survey.uses).filter(|(_, it)| it.starts_one_shot_lambda).map(|(var, _)| Var(var));
        found.insert(id, (given, marked.collect()));
    }
    found.retain(|_, (_, marked)| !marked.is_empty());
    for (id, definition) in &mut program.definitions {
        let Some((_, marked)) = found.get(id) else { continue };
        definition.body.walk_mut(&mut |node| {
            if let Expr::Lambda(params, _) = node {
                params[0].one_shot |= marked.binary_search(&params[0].var).is_ok();
            }
        });
    }
    !found.is_empty()
}

#[derive(Clone, Copy, Default)]
struct Use {
    /// The fewest that it has been applied to.
    arguments: usize,
    /// How many constructs that repeat are around its binding.
    repeats: u32,
    repeated: bool,
    starts_one_shot_lambda: bool,
}

struct Survey<'a> {
    occurrences: &'a [Occurrence],
    uses: Vec<Use>,
    repeats: u32,
    calls: Vec<(GlobalId, usize)>,
}

impl Survey<'_> {
    fn declare(&mut self, binder: &Binder) {
        self.uses[binder.var.0 as usize] = Use { arguments: usize::MAX, repeats: self.repeats, ..Use::default() };
    }

    fn note(&mut self, atom: &Atom, arguments: usize) {
        match atom {
            Atom::Var(var) => {
                let known = &mut self.uses[var.0 as usize];
                known.arguments = known.arguments.min(arguments);
                known.repeated |= self.repeats > known.repeats;
            }
            Atom::Global(id) => self.calls.push((*id, arguments)),
            Atom::Literal(_) => {}
        }
    }

    /// Visits what a variable is bound to. Each of its uses, of which there may be just one, has the arguments.
    fn value(&mut self, value: &Expr, arguments: usize, once: bool) {
        let Expr::Lambda(params, body) = value else { return self.visit(value, if once { arguments } else { 0 }) };
        let repeats = u32::from(!(once && arguments >= params.len()));
        self.repeats += repeats;
        self.visit(body, arguments.saturating_sub(params.len()));
        self.repeats -= repeats;
    }

    /// Visits an expression whose value is applied once, to that many arguments.
    fn visit(&mut self, expr: &Expr, arguments: usize) {
        match expr {
            Expr::Atom(atom) => self.note(atom, arguments),
            Expr::Apply(function, atoms) => {
                self.note(function, atoms.len().saturating_add(arguments));
                atoms.iter().for_each(|atom| self.note(atom, 0));
            }
            Expr::Lambda(params, _) => {
                self.uses[params[0].var.0 as usize].starts_one_shot_lambda = arguments > 0 && !params[0].one_shot;
                self.value(expr, arguments, true);
            }
            Expr::Let(binder, value, body) => {
                self.declare(binder);
                self.visit(body, arguments);
                let index = binder.var.0 as usize;
                self.value(
                    value,
                    self.uses[index].arguments,
                    self.occurrences[index].count == 1 && !self.uses[index].repeated,
                );
            }
            Expr::LetRec(bindings, body) => {
                bindings.iter().for_each(|(binder, _)| self.declare(binder));
                self.visit(body, arguments);
                self.recursive(bindings);
            }
            Expr::Join(..) => expr.for_each_child(|child| self.visit(child, arguments)),
            Expr::JoinRec(points, body) => {
                self.repeats += 1;
                points.iter().for_each(|point| self.visit(&point.body, arguments));
                self.repeats -= 1;
                self.visit(body, arguments);
            }
            Expr::Case(scrutinee, _, alternatives) => {
                self.visit(scrutinee, 0);
                alternatives.iter().for_each(|alternative| self.visit(&alternative.body, arguments));
            }
            _ => expr.for_each_atom(|atom| self.note(atom, 0)),
        }
    }

    fn recursive(&mut self, bindings: &[(Binder, Expr)]) {
        let mut assumed = vec![usize::MAX; bindings.len()];
        let mut stable = false;
        while !std::mem::replace(&mut stable, true) {
            for ((binder, value), assumed) in bindings.iter().zip(&mut assumed) {
                let arguments = self.uses[binder.var.0 as usize].arguments;
                if std::mem::replace(assumed, arguments) != arguments {
                    stable = false;
                    self.value(value, arguments, false);
                }
            }
        }
    }
}
