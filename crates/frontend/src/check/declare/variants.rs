//! What `Typeable` knows of a data type: its constructors, with the code to take them apart and to make them.
//!
//! Note [Variants]
//!
//! Core has no types, so the store makes its codecs from these descriptions. Each data type gets a list of
//! `Variant`s, which its `TyCon` points to. Field types are `TypeRep`s in which parameters stand as numbers.
//! The driver empties the lists of a program that never looks at one, so others pay nothing for them.

use crate::check::build::{apply, clause, exhaustive, lambda, lazy, library, string, uses, variable};
use crate::check::{Checker, built_in, primitives};
use crate::elaborated::{Constructor, Expr, Field, Literal, Pattern};
use crate::interface::{ConstructorForm, DataConstructor, TypeForm};
use crate::resolved::{Global, LARGEST_TUPLE, Module, TypeDeclarationKind};
use crate::types::{Type, TypeVariable, tuple_size};
use idler_core::{Inline, known};

const MODULE: &str = "Data.Typeable.Internal";

fn variants_name(ty: &Global) -> Global {
    Global::new(ty.module.clone(), format!("{}{}", known::VARIANTS_PREFIX, ty.text))
}

pub(in crate::check) fn type_without_variants(module: &str, name: &str) -> Expr {
    apply(library(MODULE, "mkTyConRep"), [string(module), string(name), Expr::List(Vec::new())])
}

impl Checker<'_> {
    pub(in crate::check) fn type_constructor_rep(&mut self, name: &Global) -> Expr {
        let is_declared = match built_in::type_constructor(name) {
            Some(_) => tuple_size(name).is_some_and(|size| size > 1),
            None => &*name.module != primitives::MODULE,
        };
        match self.environment.type_constructor(name).as_ref().map(|it| &it.form) {
            Some(TypeForm::Data(_)) if is_declared => {
                let variants = variable(&variants_name(name));
                apply(library(MODULE, "mkTyConRep"), [string(&name.module), string(&name.text), variants])
            }
            _ => type_without_variants(&name.module, &name.text),
        }
    }

    pub(in crate::check) fn define_variants(&mut self, module: &Module) {
        if &*self.module == built_in::MODULE {
            (2..=LARGEST_TUPLE).map(Global::tuple).for_each(|tuple| self.define_list(&tuple, [&tuple]));
        }
        for declaration in module.types.iter().flatten() {
            if let TypeDeclarationKind::Data(data) = &declaration.kind {
                self.define_list(&declaration.head.name, data.constructors.iter().map(|it| &it.name));
            }
        }
    }

    fn define_list<'g>(&mut self, ty: &Global, constructors: impl IntoIterator<Item = &'g Global>) {
        let found: Vec<_> = constructors.into_iter().filter_map(|name| self.environment.constructor(name)).collect();
        let variants = found.iter().map(|it| self.describe_constructor(it)).collect();
        self.define(&variants_name(ty), Inline::Never, Expr::List(variants));
    }

    fn describe_constructor(&mut self, constructor: &DataConstructor) -> Expr {
        let name = string(&constructor.name.text);
        let (whole, parts) =
            (self.temporary(), constructor.fields.iter().map(|_| self.temporary()).collect::<Vec<_>>());
        let subject = Expr::Variable(whole.variable);
        let is_unlifted = |field: &Field| matches!(field, Field::Unlifted(_));
        let (make, fields) = match &constructor.form {
            ConstructorForm::Newtype => (Expr::Identity, Expr::List(vec![subject])),
            ConstructorForm::Data(layout) if layout.fields.is_empty() => {
                return apply(library(MODULE, "constantVariant"), [name, Expr::Constructor(layout.clone())]);
            }
            ConstructorForm::Data(layout)
                if constructor.context.is_empty() && !layout.fields.iter().any(is_unlifted) =>
            {
                let pattern =
                    Pattern::Constructor(layout.clone(), parts.iter().cloned().map(Pattern::Variable).collect());
                let mut clauses = vec![clause(vec![pattern], Expr::List(uses(&parts).collect()))];
                if layout.family_size > 1 {
                    clauses.push(clause(vec![Pattern::Wildcard], Expr::List(Vec::new())));
                }
                (Expr::Constructor(layout.clone()), Expr::Case(vec![lazy(subject)], exhaustive(clauses)))
            }
            _ => return apply(library(MODULE, "hiddenVariant"), [name]),
        };
        let describe = |(position, ty): (usize, &Type)| {
            let label = constructor.labels.get(position).map_or("", |label| label.spelling());
            let ty = self.field_type_rep(ty, &constructor.universals);
            apply(Expr::Constructor(Constructor::tuple(2)), [string(label), ty])
        };
        let described = Expr::List(constructor.fields.iter().enumerate().map(describe).collect());
        apply(library(MODULE, "mkVariant"), [name, described, lambda(vec![whole], fields), make])
    }

    fn field_type_rep(&mut self, ty: &Type, parameters: &[TypeVariable]) -> Expr {
        let (function, arguments) = match self.head(ty) {
            Type::Constructor(name, arguments) => (self.type_constructor_rep(&name), arguments.to_vec()),
            Type::Apply(pair) => (self.field_type_rep(&pair[0], parameters), vec![pair[1].clone()]),
            Type::Bound(number) if let Some(position) = parameters.iter().position(|it| it.number == number) => {
                return apply(library(MODULE, "mkParameterRep"), [Expr::Literal(Literal::Int(position as i64))]);
            }
            Type::Natural(digits) => return type_without_variants("GHC.TypeLits", &digits),
            Type::Symbol(text) => return type_without_variants("GHC.TypeLits", &format!("{text:?}")),
            _ => return library(MODULE, "unknownRep"),
        };
        arguments.iter().fold(function, |function, argument| {
            apply(library(MODULE, "mkAppRep"), [function, self.field_type_rep(argument, parameters)])
        })
    }
}
