//! Classes. A dictionary is a constructor whose fields are the superclasses and then the methods.

use crate::check::Checker;
use crate::check::build::{companion, default_method, superclass_selector};
use crate::elaborated::{Constructor, Field};
use crate::interface::{AssociatedFamily, Class, Method, TypeForm, Value, ValueForm};
use crate::resolved::{self, Family, Global, Head, TypeDeclarationKind};
use crate::types::{Substitution, Type, TypeVariable};
use idler_core::Inline;
use std::rc::Rc;
use std::sync::Arc;

impl Checker<'_> {
    pub(super) fn declare_class(&mut self, head: &Head, source: &resolved::Class) {
        let superclasses = self.convert_context(&source.context);
        let methods: Vec<Method> = source.methods.iter().map(|method| self.convert_method(method)).collect();
        let name = companion("Dictionary", &head.name);
        let dictionary = Arc::new(Constructor {
            id: name.constructor_id(),
            name: name.text,
            tag: 0,
            family_size: 1,
            refines_types: false,
            fields: vec![Field::Lazy; superclasses.len() + methods.len()],
            dictionary: true,
        });
        let informative = !source.dependencies.is_empty() || superclasses.iter().any(|it| self.is_informative(it));
        let class = Class {
            informative,
            parameters: self.type_variables(&head.parameters),
            superclasses,
            dependencies: source.dependencies.clone(),
            methods,
            families: self.associated_families(source),
            dictionary: dictionary.clone(),
        };
        self.set_form(&head.name, TypeForm::Class(class.clone()));
        for position in 0..class.superclasses.len() {
            let selector = self.selector(&dictionary, position, true);
            self.define(&superclass_selector(&head.name, position), Inline::Default, selector);
        }
        for (position, method) in class.methods.iter().enumerate() {
            let selector = self.selector(&dictionary, class.superclasses.len() + position, false);
            self.define(&method.name, Inline::Default, selector);
            let ty = overloaded(&head.name, &class, &method.ty);
            self.check_unambiguous(source.methods[position].ty.span, &ty);
            let ty = Type::forall(self.type_variables(&head.kind_variables), Vec::new(), ty);
            self.environment.values.declare(&method.name, Value { ty, form: ValueForm::Defined });
        }
        self.output.constructors.push(dictionary);
        self.check_not_own_superclass(head.span, &head.name);
    }

    fn convert_method(&mut self, method: &resolved::Method) -> Method {
        let ty = self.convert(&method.ty);
        let ty = self.exportable(&ty);
        let default = method.default.as_ref().map(|_| match &method.default_signature {
            Some(signature) => self.convert(signature),
            None => ty.clone(),
        });
        Method { name: method.name.clone(), ty, default }
    }

    fn associated_families(&mut self, class: &resolved::Class) -> Vec<AssociatedFamily> {
        let of_types = class.families.iter().filter(|it| matches!(it.kind, TypeDeclarationKind::Family(Family::Open)));
        let families = of_types.map(|family| {
            let parameters = self.type_variables(&family.head.parameters);
            let written = class.family_defaults.iter().find(|it| it.family == family.head.name);
            let default = written.map(|written| self.family_default(&parameters, written));
            AssociatedFamily { name: family.head.name.clone(), parameters, default }
        });
        families.collect()
    }

    fn family_default(&mut self, parameters: &[TypeVariable], written: &resolved::Equation) -> Type {
        let equation = self.convert_equation(written);
        let mut renaming = Substitution::new();
        for (pattern, parameter) in equation.arguments.iter().zip(parameters) {
            match pattern {
                Type::Bound(number) => renaming.push((*number, parameter.ty())),
                _ => self.error(written.span, "the arguments in the default of a family must be variables"),
            }
        }
        equation.right.substitute(&renaming)
    }

    pub(in crate::check) fn check_default_methods(&mut self, head: &Head, source: &resolved::Class) {
        let entity = self.environment.type_constructor(&head.name);
        let Some(class) = entity.as_ref().and_then(|it| it.class()) else { return };
        for (method, written) in class.methods.iter().zip(&source.methods) {
            let (Some(ty), Some(function)) = (&method.default, &written.default) else { continue };
            let ty = merge_quantifiers(overloaded(&head.name, class, ty));
            let body = self.under(&ty, true, |checker, expected| checker.check_function(&function.body, expected));
            self.define(&default_method(&method.name), function.inline, body);
            self.solve_definition();
        }
    }
}

/// `forall parameters. Class parameters => ty`
fn overloaded(name: &Global, class: &Class, ty: &Type) -> Type {
    let predicate = Type::constructor(&Rc::new(name.clone()), class.parameters.iter().map(TypeVariable::ty));
    Type::forall(class.parameters.clone(), vec![predicate], ty.clone())
}

/// Only the outermost quantifier scopes over a definition, and a method's own must do so as well as its class's.
fn merge_quantifiers(ty: Type) -> Type {
    let Type::Forall(outer) = &ty else { return ty };
    let Type::Forall(inner) = &outer.body else { return ty };
    let variables = [&outer.variables[..], &inner.variables].concat();
    Type::forall(variables, [&outer.context[..], &inner.context].concat(), inner.body.clone())
}
