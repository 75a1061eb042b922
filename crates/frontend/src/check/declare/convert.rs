//! From types as they are written to types as the checker holds them.

use crate::check::Checker;
use crate::interface::TypeForm;
use crate::resolved::{self, Global, TypeBinder, TypeKind};
use crate::types::{Alias, Substitution, Type, TypeVariable, tuple_size};
use idler_diagnostics::Span;
use std::rc::Rc;

/// An alias holds its arguments twice, so a type would double with each one that is nested in an expansion.
const ALIAS_DEPTH: u32 = 2;

impl Checker<'_> {
    /// The type of a value.
    pub(in crate::check) fn signature_type(&mut self, written: &resolved::Type) -> Type {
        self.check_signature_kind(written);
        self.convert(written)
    }

    pub(in crate::check) fn type_of_any_kind(&mut self, written: &resolved::Type) -> Type {
        self.infer_kind(written);
        self.convert(written)
    }

    /// A variable that is not in `scoped_variables` is taken to be bound, and a wildcard is an unknown.
    pub(in crate::check) fn convert(&mut self, written: &resolved::Type) -> Type {
        match &written.kind {
            TypeKind::Variable(local) => {
                self.scoped_variables.get(&local.number).cloned().unwrap_or(Type::Bound(local.number))
            }
            TypeKind::Constructor(_) | TypeKind::Apply(..) => self.convert_application(written),
            TypeKind::Promoted(name) => Type::named(&name.module, &format!("'{name}"), []),
            TypeKind::Wildcard => self.fresh(),
            TypeKind::Function(parameter, result) => {
                let (parameter, result) = (self.convert(parameter), self.convert(result));
                self.known.function(parameter, result)
            }
            TypeKind::Tuple(parts) => Type::tuple(self.convert_all(parts)),
            TypeKind::UnboxedTuple(parts) => Type::unboxed_tuple(self.convert_all(parts)),
            TypeKind::Forall(binders, body) => {
                let (context, body) = match &body.kind {
                    TypeKind::Qualified(context, body) => (&context[..], body),
                    _ => (&[][..], body),
                };
                Type::forall(self.type_variables(binders), self.convert_context(context), self.convert(body))
            }
            TypeKind::Qualified(context, body) => {
                Type::forall(Vec::new(), self.convert_context(context), self.convert(body))
            }
            TypeKind::Kinded(inner, _) => self.convert(inner),
            TypeKind::Natural(value) => Type::Natural(value.0.clone()),
            TypeKind::Symbol(text) => Type::Symbol(text.clone()),
        }
    }

    pub(in crate::check) fn convert_all(&mut self, written: &[resolved::Type]) -> Vec<Type> {
        written.iter().map(|it| self.convert(it)).collect()
    }

    /// Tuples of constraints are flattened.
    pub(in crate::check) fn convert_context(&mut self, written: &[resolved::Type]) -> Vec<Type> {
        let mut context = Vec::new();
        written.iter().for_each(|it| flatten(&self.convert(it), &mut context));
        context
    }

    pub(in crate::check) fn type_variables(&self, binders: &[TypeBinder]) -> Vec<TypeVariable> {
        let variable = |it: &TypeBinder| TypeVariable {
            number: it.variable.number,
            name: it.variable.text.clone(),
            inferred: it.inferred,
        };
        binders.iter().map(variable).collect()
    }

    fn convert_application(&mut self, written: &resolved::Type) -> Type {
        let (mut function, mut arguments) = (written, Vec::new());
        while let TypeKind::Apply(inner, argument) = &function.kind {
            arguments.push(self.convert(argument));
            function = inner;
        }
        arguments.reverse();
        match &function.kind {
            TypeKind::Constructor(name) => self.apply_named(written.span, name, arguments),
            _ => arguments.into_iter().fold(self.convert(function), Type::apply),
        }
    }

    fn apply_named(&mut self, span: Span, name: &Global, mut arguments: Vec<Type>) -> Type {
        let (entity, name) = (self.environment.type_constructor(name), Rc::new(name.clone()));
        self.provenance.mentions.push((name.clone(), span));
        let form = entity.as_ref().map(|entity| &entity.form);
        let arity = match form {
            Some(TypeForm::Synonym { parameters, .. }) => parameters.len(),
            Some(TypeForm::Family { arity, .. }) => *arity,
            _ => return Type::constructor(&name, arguments),
        };
        if arguments.len() < arity {
            let noun = if arity == 1 { "argument" } else { "arguments" };
            self.error(span, format!("`{name}` needs {arity} {noun} wherever it is used, but has {}", arguments.len()));
            arguments.resize_with(arity, || self.fresh());
        }
        let extra = arguments.split_off(arity);
        let saturated = match form {
            Some(TypeForm::Synonym { parameters, expansion: body }) => {
                let substitution: Substitution = parameters.iter().copied().zip(arguments.iter().cloned()).collect();
                let expansion = self.substitute_renaming(body, &substitution);
                self.spend_on_expansion(&expansion);
                let keeps_arguments = parameters.iter().all(|&parameter| body.mentions(parameter));
                if keeps_arguments {
                    let expansion = if has_aliases_within(&expansion, ALIAS_DEPTH) {
                        without_aliases(&expansion)
                    } else {
                        expansion
                    };
                    Type::Alias(Rc::new(Alias { name, arguments, expansion }))
                } else {
                    expansion
                }
            }
            _ => Type::Family(name, arguments.into()),
        };
        extra.into_iter().fold(saturated, Type::apply)
    }
}

fn flatten(constraint: &Type, context: &mut Vec<Type>) {
    match constraint {
        Type::Alias(alias) => flatten(&alias.expansion, context),
        Type::Constructor(name, parts) if tuple_size(name).is_some() => {
            parts.iter().for_each(|it| flatten(it, context))
        }
        _ => context.push(constraint.clone()),
    }
}

/// Whether aliases with arguments are nested in it deeper than `depth`.
fn has_aliases_within(ty: &Type, depth: u32) -> bool {
    match ty {
        Type::Alias(alias) if !alias.arguments.is_empty() => {
            depth == 0 || alias.arguments.iter().chain([&alias.expansion]).any(|it| has_aliases_within(it, depth - 1))
        }
        _ => ty.any_child(|child| has_aliases_within(child, depth)),
    }
}

fn without_aliases(ty: &Type) -> Type {
    ty.rewrite(&mut |part| match part {
        Type::Alias(alias) if !alias.arguments.is_empty() => Some(without_aliases(&alias.expansion)),
        _ => None,
    })
}
