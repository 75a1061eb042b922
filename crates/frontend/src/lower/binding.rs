//! Bindings, local and top-level.
//!
//! Note [Lazy patterns]
//!
//! The variables of a lazily matched pattern are thunks. The pattern is matched once, into a tuple of its
//! variables, and each selects its component: the collector evaluates such selections, so that a variable
//! keeps no other alive. A pattern with one variable, or one that is already a tuple of variables, needs
//! no further tuple.

use super::block::{Block, Step};
use super::pattern::{Shape, Test};
use super::{Lowering, atoms};
use crate::elaborated::{self as source, Binding, Constructor, Group, Operand, Variable};
use crate::resolved::LARGEST_TUPLE;
use idler_core::{Atom, Binder, Expr, GlobalId, Inline, Pattern, Rep};
use idler_diagnostics::Span;

/// See Note [Lazy patterns].
fn needs_tuple(shape: &Shape<'_>, variables: usize) -> bool {
    let is_flat = matches!(&shape.test, Test::Constructor(constructor, _) if constructor.family_size == 1)
        && shape.parts().iter().all(|part| matches!(part.test, Test::Any));
    !is_flat && (2..=LARGEST_TUPLE).contains(&variables)
}

impl<'m> Lowering<'m> {
    pub(super) fn top_level(&mut self, binding: &'m Binding) {
        match binding {
            Binding::Value { binder, inline, body } => self.define_variable(binder, *inline, |this| this.expr(body)),
            Binding::Pattern { pattern, body, span, .. } => {
                let shape = Shape::of(self.module, pattern);
                let variables = shape.variables();
                let value = self.define_hidden(|this| this.expr(&body.expr));
                let tuple = needs_tuple(&shape, variables.len())
                    .then(|| self.define_hidden(|this| this.gather(&shape, value.clone(), &variables, *span)));
                for (position, variable) in variables.iter().enumerate() {
                    self.define_variable(variable, Inline::Default, |this| match &tuple {
                        Some(tuple) => this.component(tuple.clone(), variables.len(), position),
                        None => this.gather(&shape, value.clone(), &[variable], *span),
                    });
                }
            }
        }
    }

    fn define_variable(&mut self, binder: &source::Binder, inline: Inline, body: impl FnOnce(&mut Self) -> Expr) {
        let Variable::Global(id) = binder.variable else { unreachable!("a top-level binder is global") };
        let definition = self.define(id, binder.name.clone().unwrap_or_default(), body);
        definition.inline = inline;
        definition.dictionary = binder.dictionary;
    }

    fn define_hidden(&mut self, body: impl FnOnce(&mut Self) -> Expr) -> Atom {
        let name = format!("$matched{}", self.definitions.len());
        Atom::Global(self.define(GlobalId::of(&self.module.name, &name), name.into(), body).id)
    }

    /// What they bind stays in scope.
    pub(super) fn groups(&mut self, groups: &'m [Group], block: &mut Block) {
        for group in groups {
            if group.recursive {
                self.recursive_group(&group.bindings, block);
            } else {
                group.bindings.iter().for_each(|binding| self.binding(binding, block));
            }
        }
    }

    fn binding(&mut self, binding: &'m Binding, block: &mut Block) {
        match binding {
            Binding::Value { binder, inline, body } => {
                let rep = self.module.rep(binder.rep);
                let atom = match self.expr(body) {
                    alias @ Expr::Atom(_) => self.name(alias, rep, block),
                    value => {
                        let named = self.at(None, body, |this| this.fresh_like(rep.clone(), Some(binder)));
                        let named = Binder { inline: *inline, ..named };
                        self.name_as(named, value, block)
                    }
                };
                self.bind(binder.variable, atom);
            }
            Binding::Pattern { pattern, banged, body, span } => {
                let shape = Shape::of(self.module, pattern);
                if *banged || self.is_unlifted(&shape, body) {
                    let subject = self.subject(body, shape.is_strict(), block);
                    self.match_or_throw(&shape, subject, *span, block);
                } else {
                    let subject = self.operand(body, block);
                    let bindings = self.lazy_bindings(&shape, subject, *span, Self::declare);
                    block.extend(bindings.into_iter().map(|(binder, value)| Step::Let(binder, value)));
                }
            }
        }
    }

    fn is_unlifted(&self, shape: &Shape<'m>, body: &Operand) -> bool {
        let mut reps = shape.variables().into_iter().map(|variable| variable.rep).chain([body.rep]);
        reps.any(|rep| *self.module.rep(rep) != Rep::Lazy)
    }

    fn recursive_group(&mut self, group: &'m [Binding], block: &mut Block) {
        let mut declared = rustc_hash::FxHashMap::default();
        for binding in group {
            let variables = match binding {
                Binding::Value { binder, .. } => vec![binder],
                Binding::Pattern { pattern, .. } => Shape::of(self.module, pattern).variables(),
            };
            declared.extend(variables.into_iter().map(|binder| (binder.variable, self.declare(binder))));
        }
        let (mut bindings, mut strict) = (Vec::new(), Vec::new());
        for binding in group {
            match binding {
                Binding::Value { binder, inline, body } => {
                    bindings.push((Binder { inline: *inline, ..declared[&binder.variable].clone() }, self.expr(body)));
                }
                Binding::Pattern { pattern, banged, body, span } => {
                    let (shape, value) = (Shape::of(self.module, pattern), self.fresh(Rep::Lazy));
                    let subject = Atom::Var(value.var);
                    bindings.push((value, self.expr(&body.expr)));
                    bindings.extend(
                        self.lazy_bindings(&shape, subject.clone(), *span, |_, it| declared[&it.variable].clone()),
                    );
                    if *banged {
                        strict.push((shape, subject, *span));
                    }
                }
            }
        }
        block.push(Step::LetRec(bindings));
        strict.into_iter().for_each(|(shape, subject, span)| self.match_or_throw(&shape, subject, span, block));
    }

    /// Each binding uses only those before it. See Note [Lazy patterns].
    pub(super) fn lazy_bindings(
        &mut self,
        shape: &Shape<'m>,
        subject: Atom,
        span: Span,
        binder_for: impl Fn(&mut Self, &source::Binder) -> Binder,
    ) -> Vec<(Binder, Expr)> {
        let variables = shape.variables();
        let mut bindings = Vec::new();
        let tuple = needs_tuple(shape, variables.len()).then(|| {
            let tuple = (self.fresh(Rep::Lazy), self.gather(shape, subject.clone(), &variables, span));
            Atom::Var(bindings.push_mut(tuple).0.var)
        });
        for (position, variable) in variables.iter().enumerate() {
            let value = match &tuple {
                Some(tuple) => self.component(tuple.clone(), variables.len(), position),
                None => self.gather(shape, subject.clone(), &[variable], span),
            };
            bindings.push((binder_for(self, variable), value));
        }
        bindings
    }

    fn match_or_throw(&mut self, shape: &Shape<'m>, subject: Atom, span: Span, block: &mut Block) {
        let label = self.label();
        block.push(Step::Failure(label, self.failure(span, &format!("patterns in {}", shape.describe(false)))));
        self.match_one(shape, subject, label, block);
    }

    /// Matches, and gives the one variable or the tuple of them.
    fn gather(&mut self, shape: &Shape<'m>, subject: Atom, variables: &[&source::Binder], span: Span) -> Expr {
        self.block(|this, block| {
            this.match_or_throw(shape, subject, span, block);
            match variables {
                [only] => Expr::Atom(this.variable(only.variable)),
                _ => {
                    let fields = variables.iter().map(|binder| this.variable(binder.variable)).collect();
                    Expr::Construct(Constructor::tuple(variables.len()).id, fields)
                }
            }
        })
    }

    fn component(&mut self, tuple: Atom, size: usize, position: usize) -> Expr {
        self.block(|this, block| {
            let fields: Vec<_> = (0..size).map(|_| this.fresh(Rep::Lazy)).collect();
            let chosen = atoms(&fields).swap_remove(position);
            let pattern = Pattern::Constructor(Constructor::tuple(size).id, fields);
            this.test(Expr::Atom(tuple), Rep::Value, pattern, None, block);
            Expr::Atom(chosen)
        })
    }
}
