//! Dictionaries that describe the program: call stacks, `Typeable`, fields, and type-level literals.

use crate::check::Checker;
use crate::check::build::{apply, library, string};
use crate::check::constraint::{Cause, Origin, Wanted};
use crate::check::declare::variants::type_without_variants;
use crate::check::known::HAS_CALL_STACK;
use crate::elaborated::{Constructor, Expr, Literal};
use crate::interface::ConstructorForm;
use crate::resolved::{CALL_STACK, Global, STACK_MODULE};
use crate::types::{Name, Type};
use std::sync::Arc;

const TYPEABLE_MODULE: &str = "Data.Typeable.Internal";

impl Checker<'_> {
    /// The enclosing function's stack, if it has one, with this call pushed.
    pub(in crate::check) fn call_stack(&mut self, origin: &Origin) -> Expr {
        let mut givens = self.assumptions.givens.iter().rev();
        let given = givens.find(|given| given.predicate.arguments_of(HAS_CALL_STACK).is_some()).map(|it| it.evidence);
        let mut stack = match given {
            Some(given) => apply(library(STACK_MODULE, CALL_STACK), [Expr::Hole(given)]),
            None => self.library_constructor(STACK_MODULE, "EmptyCallStack", origin),
        };
        if let Cause::Use(callee) = &origin.cause
            && &**callee != CALL_STACK
        {
            let (start, end) = (self.file.start(origin.span), self.file.end(origin.span));
            let package = if self.library { "base" } else { "main" };
            let module = self.module.rsplit(':').next().unwrap_or_default();
            let places =
                [start.line, start.column, end.line, end.column].map(|it| Expr::Literal(Literal::Int(it.into())));
            let fields = [package, module, start.path].map(string).into_iter().chain(places);
            let location = apply(self.library_constructor(STACK_MODULE, "SrcLoc", origin), fields);
            let call = apply(Expr::Constructor(Constructor::tuple(2)), [string(callee), location]);
            stack = apply(library(STACK_MODULE, "pushCallStack"), [call, stack]);
        }
        self.dictionary_of(&Global::new(STACK_MODULE, "HasCallStack"), stack).unwrap_or(Expr::Identity)
    }

    pub(in crate::check) fn library_constructor(&mut self, module: &str, name: &str, origin: &Origin) -> Expr {
        match self.find_constructor(&Global::new(module, name), origin.span).as_ref().map(|it| &it.form) {
            Some(ConstructorForm::Data(layout)) => Expr::Constructor(Arc::clone(layout)),
            _ => Expr::Identity,
        }
    }

    /// For a class with one method and no superclass.
    pub(super) fn dictionary_of(&mut self, class: &Global, method: Expr) -> Option<Expr> {
        let constructor = self.environment.type_constructor(class)?.class()?.dictionary.clone();
        Some(apply(Expr::Constructor(constructor), [method]))
    }

    pub(super) fn solve_typeable(&mut self, class: &Name, ty: &Type, wanted: &Wanted) -> Option<Expr> {
        let constructor =
            if let Type::Constructor(name, _) = ty { Some(self.type_constructor_rep(name)) } else { None };
        let mut representation_of = |ty: &Type| {
            let dictionary = self.solve_part(Type::constructor(class, [ty.clone()]), wanted);
            apply(library(TYPEABLE_MODULE, "typeRep#"), [dictionary])
        };
        let (function, arguments) = match ty {
            Type::Constructor(_, arguments) => (constructor?, &arguments[..]),
            Type::Apply(pair) => (representation_of(&pair[0]), &pair[1..]),
            Type::Natural(digits) => (type_without_variants("GHC.TypeLits", digits), &[][..]),
            Type::Symbol(text) => (type_without_variants("GHC.TypeLits", &format!("{text:?}")), &[][..]),
            _ => return None,
        };
        let applied =
            |function, argument| apply(library(TYPEABLE_MODULE, "mkAppRep"), [function, representation_of(argument)]);
        let representation = arguments.iter().fold(function, applied);
        self.dictionary_of(class, representation)
    }

    /// `getter` is the type that the field's selector is wanted at.
    pub(super) fn solve_has_field(
        &mut self,
        class: &Name,
        field: &Global,
        getter: Type,
        wanted: &Wanted,
    ) -> Option<Expr> {
        let (selector, ty) =
            self.infer_variable(wanted.origin.span, &crate::resolved::Variable::Global(field.clone()))?;
        let selector = self.subsume(selector, &ty, &getter, &wanted.origin);
        self.dictionary_of(class, selector)
    }

    /// The one method of `KnownNat` is a newtype of `Integer`, and that of `KnownSymbol` of `String`.
    pub(super) fn solve_known_literal(&mut self, class: &Name, ty: &Type) -> Option<Expr> {
        match ty {
            Type::Natural(digits) => self.dictionary_of(class, Expr::Literal(Literal::Integer(digits.clone()))),
            Type::Symbol(text) => self.dictionary_of(class, string(text)),
            _ => None,
        }
    }
}
