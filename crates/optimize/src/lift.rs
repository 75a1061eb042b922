//! Lambda lifting: a local function becomes a global, where that saves a closure.

use crate::build::{self, Statement};
use crate::occurrence::{self, Occurrence};
use crate::schedule::{self, Offshoots};
use crate::variables::{self, Supply};
use idler_core::{Atom, Binder, Definition, Expr, Program, Rep, Var};
use rustc_hash::FxHashMap;

/// How many arguments of each kind are passed in registers.
const WORD_REGISTERS: usize = 5;
const FLOAT_REGISTERS: usize = 8;

pub fn lift_functions(program: &mut Program, pass: usize) {
    schedule::each_definition(program, |definition, constructors| {
        let occurrences = occurrence::analyse(&mut definition.body, constructors);
        let mut body = build::take(&mut definition.body);
        let (mut binders, mut constants) = (FxHashMap::default(), FxHashMap::default());
        body.walk(&mut |node| {
            node.for_each_binder(|it| _ = binders.insert(it.var, it.clone()));
            if let Expr::Let(binder, value, _) = node
                && build::is_constant(value)
            {
                constants.insert(binder.var, (**value).clone());
            }
        });
        let mut lifter = Lifter {
            parent: definition,
            offshoots: Offshoots::new(pass),
            occurrences,
            binders,
            constants,
            lifted: Vec::new(),
        };
        lifter.visit(&mut body);
        let lifted = lifter.lifted;
        definition.body = body;
        lifted
    });
}

struct Lifter<'a> {
    parent: &'a Definition,
    offshoots: Offshoots,
    occurrences: Vec<Occurrence>,
    binders: FxHashMap<Var, Binder>,
    /// Constructors of literals, which are copied rather than passed.
    constants: FxHashMap<Var, Expr>,
    lifted: Vec<Definition>,
}

impl Lifter<'_> {
    fn visit(&mut self, expr: &mut Expr) {
        while let Some(free) = self.free_variables_if_worthwhile(expr) {
            self.lift(expr, &free);
        }
        expr.for_each_child_mut(|child| self.visit(child));
    }

    fn free_variables_if_worthwhile(&self, expr: &Expr) -> Option<Vec<Var>> {
        let group: Vec<(&Binder, &Expr)> = match expr {
            Expr::Let(binder, value, _) => vec![(binder, value)],
            Expr::LetRec(bindings, _) => bindings.iter().map(|(binder, value)| (binder, value)).collect(),
            _ => return None,
        };
        let only_called = |(binder, value): &(&Binder, &Expr)| {
            (1..=self.occurrences[binder.var.0 as usize].least_arguments.into()).contains(&value.params().len())
        };
        if group.iter().any(|(_, value)| value.params().is_empty()) {
            return None;
        }
        let names: Vec<Var> = group.iter().map(|(binder, _)| binder.var).collect();
        let mut free: Vec<Var> =
            group.iter().flat_map(|(_, value)| value.free_vars()).filter(|it| !names.contains(it)).collect();
        free.retain(|var| !self.constants.contains_key(var));
        free.sort_unstable();
        free.dedup();
        let fits = |(_, value): &(&Binder, &Expr)| {
            let params = || free.iter().map(|var| &self.binders[var]).chain(value.params()).map(|it| &it.rep);
            let floats = params().filter(|rep| matches!(rep, Rep::Float | Rep::Double)).count();
            floats <= FLOAT_REGISTERS && params().filter(|rep| **rep != Rep::State).count() - floats <= WORD_REGISTERS
        };
        let worthwhile = free.is_empty()
            || (group.iter().all(only_called) && group.iter().all(fits) && !grows_closures(expr, &names, &free));
        worthwhile.then_some(free)
    }

    fn lift(&mut self, expr: &mut Expr, free: &[Var]) {
        let (mut group, mut body) = match build::take(expr) {
            Expr::Let(binder, value, body) => (vec![(binder, *value)], *body),
            Expr::LetRec(bindings, body) => (bindings, *body),
            other => (Vec::new(), other),
        };
        let name =
            |(binder, _): &(Binder, Expr)| self.offshoots.of(self.parent, binder.name.as_deref().unwrap_or("local"));
        let definitions: Vec<Definition> = group.iter().map(name).collect();
        let ids: FxHashMap<_, _> =
            group.iter().zip(&definitions).map(|((binder, _), it)| (binder.var, Atom::Global(it.id))).collect();
        for user in group.iter_mut().map(|(_, value)| value).chain([&mut body]) {
            user.walk_mut(&mut |node| {
                if let Expr::Apply(function, atoms) = node
                    && function.as_var().is_some_and(|var| ids.contains_key(&var))
                {
                    atoms.splice(0..0, free.iter().copied().map(Atom::Var));
                }
            });
            build::substitute(user, &ids);
        }
        for ((binder, mut value), definition) in group.into_iter().zip(definitions) {
            value.for_each_child_mut(|child| {
                self.visit(child);
                for (var, constant) in child.free_vars().iter().filter_map(|var| self.constants.get_key_value(var)) {
                    *child = Statement::Let(Binder::new(*var, Rep::Lazy), constant.clone()).before(build::take(child));
                }
            });
            let mut body = build::lambda(
                free.iter().map(|it| Binder { one_shot: false, ..self.binders[it].clone() }).collect(),
                value,
            );
            variables::renumber(&mut body, &mut Supply(0));
            self.lifted.push(Definition { body, inline: binder.inline, ..definition });
        }
        *expr = body;
    }
}

/// Whether some closure would hold more variables in place of the functions.
fn grows_closures(binding: &Expr, names: &[Var], free: &[Var]) -> bool {
    let mut grows = false;
    let mut check = |closure: &Expr| {
        let captured = closure.free_vars();
        let saved = names.iter().filter(|name| captured.contains(name)).count();
        grows |= saved > 0 && free.iter().filter(|var| !captured.contains(var)).count() > saved;
    };
    if free.len() > 1 {
        binding.walk(&mut |node| match node {
            Expr::Let(binder, value, _) if !names.contains(&binder.var) => check(value),
            Expr::LetRec(group, _) if !names.contains(&group[0].0.var) => {
                group.iter().for_each(|(_, value)| check(value))
            }
            _ => {}
        });
    }
    grows
}
