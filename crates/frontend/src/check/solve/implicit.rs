//! Implicit parameters. Each is a constraint of the class `IP`, and the innermost one with its name is meant.

use crate::check::Checker;
use crate::check::constraint::Wanted;
use crate::check::known::IMPLICIT_PARAMETER;
use crate::elaborated::{Binding, Expr};
use crate::resolved::{self, CALL_STACK, Global, IMPLICIT_PARAMETERS, STACK_MODULE, Text};
use crate::types::Type;
use idler_core::Inline;

impl Checker<'_> {
    /// Enters a scope in which they are given. The caller leaves it.
    pub(in crate::check) fn bind_implicit_parameters(&mut self, bindings: &[(&Text, &resolved::Expr)]) -> Vec<Binding> {
        let (mut context, mut dictionaries) = (Vec::new(), Vec::new());
        for &(name, value) in bindings {
            let (ty, module, class, arguments) = if &**name == CALL_STACK {
                (Type::named(STACK_MODULE, "CallStack", []), STACK_MODULE, "HasCallStack", Vec::new())
            } else {
                let ty = self.fresh();
                (ty.clone(), IMPLICIT_PARAMETERS, "IP", vec![Type::Symbol(name.clone()), ty])
            };
            let value = self.check(value, &ty);
            dictionaries.push(self.dictionary_of(&Global::new(module, class), value).unwrap_or(Expr::Identity));
            context.push(Type::named(module, class, arguments));
        }
        let binders = self.assume(&context, &[]).into_iter();
        binders
            .zip(dictionaries)
            .map(|(binder, body)| Binding::Value { binder, inline: Inline::Default, body })
            .collect()
    }

    pub(super) fn solve_implicit_parameter(&mut self, name: &Type, ty: &Type, wanted: &Wanted) -> Option<Expr> {
        let visible = self.assumptions.givens[self.assumptions.implicits_from..].to_vec();
        visible.iter().rev().find_map(|given| match given.predicate.arguments_of(IMPLICIT_PARAMETER)? {
            [own_name, own_type] if self.same(own_name, name) => {
                self.unify(wanted.origin.span, ty, own_type);
                Some(Expr::Hole(given.evidence))
            }
            _ => None,
        })
    }
}

pub fn is_implicit_parameter(constraint: &Type) -> bool {
    constraint.arguments_of(IMPLICIT_PARAMETER).is_some()
}
