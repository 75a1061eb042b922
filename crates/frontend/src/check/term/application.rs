//! Names, and what they are applied to: types, dictionaries and values.

use crate::check::Checker;
use crate::check::build::{self, apply, call, lazy};
use crate::check::constraint::{Cause, Origin};
use crate::check::known::ARROW;
use crate::elaborated::{Expr, Literal, Variable};
use crate::interface::{ConstructorForm, DataConstructor, ValueForm};
use crate::resolved::{self, ExprKind, Global};
use crate::types::{Scheme, Type};
use idler_core::Rep;
use idler_diagnostics::{Diagnostic, Span};
use idler_syntax::Extension;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub enum Argument<'e> {
    Value(&'e resolved::Expr),
    Type(&'e resolved::Type),
}

impl<'e> From<&'e resolved::Argument> for Argument<'e> {
    fn from(argument: &'e resolved::Argument) -> Self {
        match argument {
            resolved::Argument::Value(expr) => Argument::Value(expr),
            resolved::Argument::Type(ty) => Argument::Type(ty),
        }
    }
}

enum Slot<'e> {
    Dictionary(Expr),
    Value(&'e resolved::Expr, Type),
}

impl Checker<'_> {
    /// The result is unified with what is expected before the arguments are checked, so that they learn from it.
    pub(super) fn check_application(
        &mut self,
        span: Span,
        function: &resolved::Expr,
        mut arguments: &[Argument],
        expected: &Type,
    ) -> Expr {
        if let ExprKind::SharedField(label) = &function.kind {
            let Some(selector) = self.choose_selector(function.span, label, arguments, expected) else {
                return Expr::Identity;
            };
            return self.check_application(span, &selector, arguments, expected);
        }
        let is = |module, text| match &function.kind {
            ExprKind::Variable(resolved::Variable::Global(name)) => name.is(module, text),
            _ => false,
        };
        let (mut head, function_type, cause) = self.infer_function(function);
        let origin = Origin { span: function.span, cause };
        let (mut ty, mut slots) = (function_type.clone(), Vec::new());
        loop {
            while let Type::Forall(scheme) = self.head(&ty) {
                let (dictionaries, body) = self.instantiate_scheme(&scheme, &mut arguments, &origin, &head);
                slots.extend(dictionaries.into_iter().map(Slot::Dictionary));
                ty = body;
            }
            if slots.is_empty() && is("Unsafe.Coerce", "unsafeCoerce") {
                head = self.defer_unsafe_coercion(head, &ty);
            }
            let Some((argument, rest)) = arguments.split_first() else { break };
            arguments = rest;
            match argument {
                Argument::Type(argument) => {
                    let message =
                        format!("a type is applied to a value of type `{}`, which takes none", self.show(&ty));
                    self.error(argument.span, message);
                }
                Argument::Value(argument) => {
                    let (parameter, result) = self.split_function(function.span, &ty).unwrap_or_else(|| {
                        self.report_extra_argument(&origin, argument.span, &function_type, &slots);
                        (self.fresh(), self.fresh())
                    });
                    slots.push(Slot::Value(argument, parameter));
                    ty = result;
                }
            }
        }
        self.unify(span, expected, &ty);
        if is("GHC.Prim", "coerce") {
            slots.retain(|slot| matches!(slot, Slot::Value(..)));
        }
        let operands = slots.into_iter().map(|slot| match slot {
            Slot::Dictionary(dictionary) => lazy(dictionary),
            Slot::Value(argument, ty) => {
                let (errors, checked) = (self.diagnostics.len(), self.check(argument, &ty));
                if let Cause::Use(name) = &origin.cause
                    && self.diagnostics[errors..].last().is_some_and(|last| last.span == argument.span)
                {
                    let note = format!(
                        "it is an argument of `{name}`, whose type is `{}`",
                        self.show_signature(&function_type)
                    );
                    self.diagnostics.last_mut().into_iter().for_each(|last| last.notes.push(note.clone()));
                }
                crate::elaborated::Operand { span: Some(argument.span), ..self.operand(checked, &ty) }
            }
        });
        let applied = call(head, operands.collect());
        self.with_place(function, applied, &ty)
    }

    fn report_extra_argument(&mut self, origin: &Origin, extra: Span, ty: &Type, slots: &[Slot]) {
        let takes = slots.iter().filter(|slot| matches!(slot, Slot::Value(..))).count();
        let subject = if let Cause::Use(name) = &origin.cause { format!("`{name}`") } else { "this".to_owned() };
        let message = match takes {
            0 => format!("{subject} is applied to an argument, but it is not a function"),
            _ => format!("{subject} is applied to too many arguments: it takes {takes}"),
        };
        let diagnostic = Diagnostic::error(origin.span, message).with_label(extra, "this argument is one too many");
        self.diagnostics.push(diagnostic.with_note(format!("its type is `{}`", self.show_signature(ty))));
    }

    /// Takes the leading type arguments that it can use. Gives the dictionaries to pass, and the body.
    fn instantiate_scheme(
        &mut self,
        scheme: &Scheme,
        arguments: &mut &[Argument],
        origin: &Origin,
        function: &Expr,
    ) -> (Vec<Expr>, Type) {
        let mut substitution = self.fresh_for(&scheme.variables);
        for (variable, entry) in scheme.variables.iter().zip(&mut substitution) {
            if let [Argument::Type(argument), rest @ ..] = *arguments
                && !variable.inferred
            {
                entry.1 = self.type_of_any_kind(argument);
                *arguments = rest;
            }
        }
        let may_be_unlifted =
            self.extensions.has(Extension::MagicHash) || self.extensions.has(Extension::UnboxedTuples);
        if may_be_unlifted && matches!(function, Expr::Variable(_) | Expr::Constructor(_)) {
            // A variable that the type does not mention is a kind's, such as `rep` in `r :: TYPE rep`.
            let has_levity = scheme.variables.iter().any(|it| !scheme.body.mentions(it.number));
            let lifted = substitution.iter().filter(|entry| !is_only_result(&scheme.body, entry.0, has_levity));
            self.lifted_instantiations.extend(lifted.map(|entry| (origin.span, entry.1.clone())));
        }
        let dictionaries = scheme.context.iter().map(|it| self.want(it.substitute(&substitution), origin)).collect();
        (dictionaries, scheme.body.substitute(&substitution))
    }

    pub(in crate::check) fn instantiate(&mut self, mut expr: Expr, ty: &Type, origin: &Origin) -> (Expr, Type) {
        let mut ty = ty.clone();
        while let Type::Forall(scheme) = self.head(&ty) {
            let (dictionaries, body) = self.instantiate_scheme(&scheme, &mut &[][..], origin, &Expr::Identity);
            (expr, ty) = (apply(expr, dictionaries), body);
        }
        (expr, ty)
    }

    /// Uses a value of type `found` at the type `expected`, which may be less general.
    pub(in crate::check) fn subsume(&mut self, expr: Expr, found: &Type, expected: &Type, origin: &Origin) -> Expr {
        self.under(expected, false, |checker, expected| {
            let (expr, found) = checker.instantiate(expr, found, origin);
            checker.unify(origin.span, expected, &found);
            expr
        })
    }

    fn infer_function(&mut self, function: &resolved::Expr) -> (Expr, Type, Cause) {
        let span = function.span;
        let (found, cause) = match &function.kind {
            ExprKind::Variable(variable) => (self.infer_variable(span, variable), Cause::Use(variable.text().clone())),
            ExprKind::Constructor(name) => (self.infer_constructor(span, name), Cause::Use(name.text.clone())),
            ExprKind::Typed(inner, signature) => {
                let ty = self.signature_type(signature);
                let inner = self.under(&ty, true, |checker, expected| checker.check_instantiated(inner, expected));
                (Some((inner, ty)), Cause::Expression)
            }
            _ => {
                let ty = self.fresh();
                (Some((self.check_instantiated(function, &ty), ty)), Cause::Expression)
            }
        };
        let (expr, ty) = found.unwrap_or_else(|| (Expr::Identity, self.fresh()));
        (expr, ty, cause)
    }

    pub(in crate::check) fn infer_variable(
        &mut self,
        span: Span,
        variable: &resolved::Variable,
    ) -> Option<(Expr, Type)> {
        let target = build::variable_of(variable);
        if let Some(entry) = self.variables.get(&target) {
            return Some((entry.recursive_use.map_or(Expr::Variable(target), Expr::Hole), entry.ty.clone()));
        }
        let global = if let resolved::Variable::Global(name) = variable { self.environment.value(name) } else { None };
        let Some(value) = global else {
            self.report_missing(span, variable.text());
            return None;
        };
        let expr = match &value.form {
            ValueForm::Defined | ValueForm::Field { selectable: true, .. } => Expr::Variable(target),
            ValueForm::Field { .. } => {
                let name = variable.text();
                self.error(
                    span,
                    format!("the field `{name}` has an existential type, so only a pattern can take it out"),
                );
                return None;
            }
            ValueForm::Primitive(primitive) => Expr::Primitive(*primitive),
            ValueForm::Seq => Expr::Seq,
            ValueForm::UnsafeCoerce if !self.library => {
                let (from, to) = (self.fresh(), self.fresh());
                let ty = self.known.function(from, to);
                return Some((self.defer_unsafe_coercion(Expr::Identity, &ty), ty));
            }
            ValueForm::Coerce | ValueForm::UnsafeCoerce => Expr::Identity,
            ValueForm::NullAddress => Expr::Literal(Literal::Unboxed(idler_core::Literal::Absent(Rep::Address))),
            ValueForm::TagToEnum => {
                let (hole, result) = (self.hole(), self.fresh());
                self.enumerations.push((span, hole, result.clone()));
                return Some((Expr::Hole(hole), self.known.function(Type::named("GHC.Prim", "Int#", []), result)));
            }
        };
        Some((expr, value.ty.clone()))
    }

    pub(in crate::check) fn find_constructor(&mut self, name: &Global, span: Span) -> Option<Rc<DataConstructor>> {
        let found = self.environment.constructor(name);
        if found.is_none() {
            self.report_missing(span, &name.text);
        }
        found
    }

    fn infer_constructor(&mut self, span: Span, name: &Global) -> Option<(Expr, Type)> {
        let constructor = self.find_constructor(name, span)?;
        let expr = match &constructor.form {
            ConstructorForm::Data(layout) => Expr::Constructor(layout.clone()),
            ConstructorForm::Newtype => Expr::Identity,
            ConstructorForm::Synonym { builder: Some(builder), .. } => Expr::Variable(Variable::Global(*builder)),
            ConstructorForm::Synonym { builder: None, .. } => {
                self.error(span, format!("the pattern synonym `{name}` is one-way, so it cannot make a value"));
                return None;
            }
        };
        let is_synonym = matches!(constructor.form, ConstructorForm::Synonym { .. });
        // A datatype context is asked for and then dropped.
        let unused = constructor.required.iter().filter(|_| !is_synonym).map(|it| self.dictionary_binder(it)).collect();
        Some((build::lambda(unused, expr), constructor.signature.clone()))
    }

    /// Gives each `tagToEnum#` the constructors of its result.
    pub(in crate::check) fn settle_enumerations(&mut self) {
        for (span, hole, ty) in std::mem::take(&mut self.enumerations) {
            let head = self.head(&ty);
            let nullary = |constructor: &Rc<DataConstructor>| match &constructor.form {
                ConstructorForm::Data(layout) if layout.fields.is_empty() => Some(layout.id),
                _ => None,
            };
            match self.constructors_of(&head).and_then(|all| all.iter().map(nullary).collect()) {
                Some(constructors) => self.fill(hole, Expr::TagToEnum(constructors)),
                None => self.error(span, format!("`tagToEnum#` must give an enumeration, not `{}`", self.show(&ty))),
            }
        }
    }

    /// Polymorphic code passes pointers, so a type variable cannot stand for anything else.
    pub(in crate::check) fn check_lifted_instantiations(&mut self) {
        for (span, ty) in std::mem::take(&mut self.lifted_instantiations) {
            if !self.rep_so_far(&ty).is_pointer() {
                self.error(
                    span,
                    format!("this is polymorphic, so it cannot be used at the unboxed type `{}`", self.show(&ty)),
                );
            }
        }
    }
}

/// Whether the variable is the final result and nothing else, as in the type of `error`. With `continuations` it may be
/// the result of parameters too: a function that is polymorphic in its representation can only pass such a value on.
fn is_only_result(ty: &Type, variable: u32, continuations: bool) -> bool {
    let is_continuation =
        |ty: &Type| continuations && ty.arguments_of(ARROW).is_some() && is_only_result(ty, variable, true);
    match (ty, ty.arguments_of(ARROW)) {
        (_, Some([parameter, result])) => {
            (!parameter.mentions(variable) || is_continuation(parameter))
                && is_only_result(result, variable, continuations)
        }
        (Type::Forall(scheme), _) => continuations && is_only_result(&scheme.body, variable, true),
        (Type::Bound(number), _) => *number == variable,
        _ => false,
    }
}
