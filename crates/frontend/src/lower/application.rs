//! Applications. Constructors and primitives are saturated here, inside a lambda if need be.

use super::block::Block;
use super::{Lowering, atoms, lambda};
use crate::elaborated::{self as source, Field, Operand};
use idler_core::{Alternative, Atom, ConId, Expr, Origin, Pattern, Rep};
use std::sync::Arc;

/// An argument that is lowered but not yet named, so that a strict callee can spare it a thunk.
struct Argument {
    value: Expr,
    rep: Rep,
    origin: Option<Arc<Origin>>,
}

impl<'m> Lowering<'m> {
    /// `function` applied to `later` after any operands of its own.
    pub(super) fn application(&mut self, function: &'m source::Expr, later: &[&'m Operand], block: &mut Block) -> Expr {
        let function = self.module.filled(function);
        match (function, later) {
            (source::Expr::Apply(inner, operands), _) => {
                let all: Vec<_> = operands.iter().chain(later.iter().copied()).collect();
                return self.application(inner, &all, block);
            }
            (source::Expr::Identity, [value, rest @ ..]) => return self.application(&value.expr, rest, block),
            (source::Expr::Seq, [first, second, rest @ ..]) => {
                self.atom(&first.expr, &Rep::Value, block);
                return self.application(&second.expr, rest, block);
            }
            _ => {}
        }
        let Some(params) = built_in_params(function) else {
            if later.is_empty() {
                return self.tail(function, block);
            }
            let function = self.atom(function, &Rep::Lazy, block);
            return self.call(function, later, block);
        };
        let (own, rest) = later.split_at(later.len().min(params.len()));
        let argument = |it: &&'m Operand| Argument {
            value: self.expr(&it.expr),
            rep: self.module.rep(it.rep).clone(),
            origin: self.at(it.span, &it.expr, |this| this.origin.clone()),
        };
        let arguments: Vec<_> = own.iter().map(argument).collect();
        if arguments.len() < params.len() {
            return self.partial_application(function, arguments, params, block);
        }
        let result = self.saturated(function, arguments, block);
        if rest.is_empty() {
            return result;
        }
        let function = self.name(result, &Rep::Value, block);
        self.call(function, rest, block)
    }

    fn call(&mut self, function: Atom, operands: &[&'m Operand], block: &mut Block) -> Expr {
        Expr::Apply(function, operands.iter().map(|operand| self.operand(operand, block)).collect())
    }

    fn partial_application(
        &mut self,
        function: &source::Expr,
        given: Vec<Argument>,
        params: Vec<Rep>,
        block: &mut Block,
    ) -> Expr {
        let mut all = self.name_all(given, block);
        let missing: Vec<_> = params[all.len()..].iter().map(|rep| self.fresh(rep.clone())).collect();
        all.extend(atoms(&missing));
        let arguments =
            all.into_iter().zip(params).map(|(atom, rep)| Argument { value: Expr::Atom(atom), rep, origin: None });
        lambda(missing, self.block(|this, block| this.saturated(function, arguments.collect(), block)))
    }

    fn name_all(&mut self, arguments: Vec<Argument>, block: &mut Block) -> Vec<Atom> {
        arguments.into_iter().map(|argument| self.name(argument.value, &argument.rep, block)).collect()
    }

    fn saturated(&mut self, function: &source::Expr, mut arguments: Vec<Argument>, block: &mut Block) -> Expr {
        match function {
            source::Expr::Constructor(constructor) => {
                let field = |(field, Argument { value, rep, origin }): (&Field, Argument)| match field {
                    Field::Lazy | Field::Unlifted(_) => self.with_origin(origin, |this| this.name(value, &rep, block)),
                    Field::Strict => self.name(value, &Rep::Value, block),
                    Field::Unpacked(boxer, contents) => self.unbox(value, *boxer, contents.clone(), block),
                };
                Expr::Construct(constructor.id, constructor.fields.iter().zip(arguments).map(field).collect())
            }
            source::Expr::Primitive(primitive) => Expr::Primitive(*primitive, self.name_all(arguments, block)),
            source::Expr::TagToEnum(constructors) => self.tag_to_enum(arguments.remove(0).value, constructors),
            source::Expr::Seq => {
                self.name(arguments.remove(0).value, &Rep::Value, block);
                arguments.remove(0).value
            }
            _ => arguments.remove(0).value,
        }
    }

    /// The last constructor is the default, so any tag but 0 gives `True`.
    pub(super) fn tag_to_enum(&mut self, tag: Expr, constructors: &[ConId]) -> Expr {
        let alternative = |(position, &constructor): (usize, &ConId)| Alternative {
            pattern: if position + 1 == constructors.len() { Pattern::Default } else { Pattern::Word(position as i64) },
            body: Expr::Construct(constructor, Vec::new()),
        };
        Expr::Case(Box::new(tag), self.fresh(Rep::Word), constructors.iter().enumerate().map(alternative).collect())
    }
}

/// The parameters of a function that Core has only in saturated form.
fn built_in_params(function: &source::Expr) -> Option<Vec<Rep>> {
    let passed = |field: &Field| if let Field::Unlifted(rep) = field { rep.clone() } else { Rep::Lazy };
    Some(match function {
        source::Expr::Constructor(constructor) => constructor.fields.iter().map(passed).collect(),
        source::Expr::Primitive(primitive) => primitive.info().params.clone(),
        source::Expr::TagToEnum(_) => vec![Rep::Word],
        source::Expr::Seq => vec![Rep::Lazy; 2],
        source::Expr::Identity => vec![Rep::Lazy],
        _ => return None,
    })
}
