//! Making pieces of the elaborated tree.

use super::Checker;
use crate::elaborated::{
    Binder, Binding, Clause, Constructor, Expr, Guarded, HoleId, Literal, Match, MatchKind, Operand, Pattern, RepId,
    Variable,
};
use crate::resolved::{self, Global};
use crate::types::{Type, is_unboxed_tuple};
use idler_core::{GlobalId, Inline, Rep, primitive_type_rep};
use idler_diagnostics::Span;
use std::sync::Arc;

pub fn lazy(expr: Expr) -> Operand {
    Operand { expr, rep: RepId::LAZY, span: None }
}

pub fn apply(function: Expr, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    call(function, arguments.into_iter().map(lazy).collect())
}

pub fn call(function: Expr, operands: Vec<Operand>) -> Expr {
    if operands.is_empty() { function } else { Expr::Apply(Box::new(function), operands) }
}

pub fn lambda(binders: Vec<Binder>, body: Expr) -> Expr {
    if binders.is_empty() { body } else { Expr::Lambda(binders, Box::new(body)) }
}

pub fn variable(name: &Global) -> Expr {
    Expr::Variable(Variable::Global(name.id()))
}

pub fn library(module: &str, name: &str) -> Expr {
    Expr::Variable(Variable::Global(GlobalId::of(module, name)))
}

pub fn uses(binders: &[Binder]) -> impl Iterator<Item = Expr> {
    binders.iter().map(|binder| Expr::Variable(binder.variable))
}

pub fn unit() -> Expr {
    Expr::Constructor(Constructor::tuple(0))
}

pub fn string(text: &str) -> Expr {
    Expr::Literal(Literal::String(text.chars().map(u32::from).collect()))
}

/// A call of one of the functions of `GHC.Err` that throw their message.
pub fn failure(function: &str, message: &str) -> Expr {
    apply(library("GHC.Err", function), [string(message)])
}

pub fn clause(patterns: Vec<Pattern>, body: Expr) -> Clause {
    Clause { patterns, groups: Vec::new(), bodies: vec![Guarded { guards: Vec::new(), body }] }
}

pub fn exhaustive(clauses: Vec<Clause>) -> Box<Match> {
    Box::new(Match { kind: MatchKind::Generated, span: Span::default(), clauses })
}

pub fn variable_of(variable: &resolved::Variable) -> Variable {
    match variable {
        resolved::Variable::Local(local) => Variable::Local(local.number),
        resolved::Variable::Global(global) => Variable::Global(global.id()),
    }
}

/// A name beside `owner` that no program can write.
pub fn companion(prefix: &str, owner: &Global) -> Global {
    Global::new(owner.module.clone(), format!("${prefix}{owner}"))
}

pub fn superclass_selector(class: &Global, position: usize) -> Global {
    companion(&format!("super{position}"), class)
}

pub fn default_method(method: &Global) -> Global {
    companion("default_", method)
}

impl Checker<'_> {
    pub(super) fn hole(&mut self) -> HoleId {
        self.output.holes.push(Expr::Identity);
        HoleId(self.output.holes.len() as u32 - 1)
    }

    pub(super) fn fill(&mut self, hole: HoleId, expr: Expr) {
        self.output.holes[hole.0 as usize] = expr;
    }

    pub(super) fn temporary(&mut self) -> Binder {
        Binder { variable: Variable::Local(self.supply.number()), name: None, rep: RepId::LAZY, dictionary: false }
    }

    pub(super) fn binder(&mut self, variable: &resolved::Variable, ty: &Type) -> Binder {
        let name = Some(variable.text().clone());
        Binder { variable: variable_of(variable), name, rep: self.rep(ty), dictionary: false }
    }

    pub(super) fn operand(&mut self, expr: Expr, ty: &Type) -> Operand {
        Operand { expr, rep: self.rep(ty), span: None }
    }

    pub(super) fn define(&mut self, name: &Global, inline: Inline, body: Expr) {
        self.define_as(name, inline, false, body);
    }

    pub(super) fn define_as(&mut self, name: &Global, inline: Inline, dictionary: bool, body: Expr) {
        let variable = Variable::Global(name.id());
        let binder = Binder { variable, name: Some(name.text.clone()), rep: RepId::LAZY, dictionary };
        self.output.bindings.push(Binding::Value { binder, inline, body });
    }

    /// The function that takes one lazy field out of a product, which may be a class's dictionary.
    pub(super) fn selector(&mut self, constructor: &Arc<Constructor>, position: usize, superclass: bool) -> Expr {
        let whole = Binder { dictionary: constructor.dictionary, ..self.temporary() };
        let field = Binder { dictionary: superclass, ..self.temporary() };
        let mut patterns = vec![Pattern::Wildcard; constructor.fields.len()];
        let body = Expr::Variable(field.variable);
        patterns[position] = Pattern::Variable(field);
        let clauses = vec![clause(vec![Pattern::Constructor(constructor.clone(), patterns)], body)];
        let case = Expr::Case(vec![lazy(Expr::Variable(whole.variable))], exhaustive(clauses));
        lambda(vec![whole], case)
    }

    /// The representation that the type will turn out to have.
    pub(super) fn rep(&mut self, ty: &Type) -> RepId {
        if matches!(self.follow(ty), Type::Constructor(name, _) if !is_unlifted(name)) {
            return RepId::LAZY;
        }
        self.represented.push(ty.clone());
        RepId(self.represented.len() as u32)
    }

    pub(super) fn rep_so_far(&mut self, ty: &Type) -> Rep {
        match self.head(ty) {
            Type::Constructor(name, parts) if is_unboxed_tuple(&name) => {
                Rep::Tuple(parts.iter().map(|part| self.rep_so_far(part)).collect())
            }
            Type::Constructor(name, _) if is_unlifted(&name) => primitive_type_rep(&name.text).unwrap_or(Rep::Lazy),
            Type::Forall(scheme) if scheme.context.is_empty() => self.rep_so_far(&scheme.body),
            _ => Rep::Lazy,
        }
    }

    pub(super) fn settle_reps(&mut self) {
        let types = std::mem::take(&mut self.represented);
        self.output.reps = std::iter::once(Rep::Lazy).chain(types.iter().map(|ty| self.rep_so_far(ty))).collect();
    }
}

fn is_unlifted(name: &Global) -> bool {
    is_unboxed_tuple(name) || &*name.module == super::primitives::MODULE
}
