//! Instances: first their heads, which every binding may use, and in the end their methods.

use crate::check::build::{self, apply, lambda};
use crate::check::constraint::{Cause, Origin};
use crate::check::known::{COERCIBLE, TYPEABLE};
use crate::check::{Checker, bind_parameters};
use crate::elaborated::Expr;
use crate::interface::{Class, Instance, Method};
use crate::resolved::{self, FamilyInstance, Function, Global, InstanceHead, Overlap, Variable};
use crate::types::{Name, Substitution, Type, TypeVariable};
use idler_core::{GlobalId, Inline};
use idler_diagnostics::{Diagnostic, Span};
use idler_syntax::Extension;
use std::borrow::Cow;
use std::rc::Rc;

/// An instance whose head is declared, and whose methods are still to be checked.
pub struct Pending<'m> {
    pub class: Name,
    /// Among this module's instances of the class.
    pub position: usize,
    pub dictionary: Global,
    pub methods: Methods<'m>,
    pub derived: bool,
    pub span: Span,
}

pub enum Methods<'m> {
    Defined(Cow<'m, [Function]>),
    /// Those of the instance for this type, which is represented alike.
    Borrowed(Type),
}

/// An instance head in the checker's types.
pub struct Declared {
    pub class: Name,
    pub variables: Vec<TypeVariable>,
    pub context: Vec<Type>,
    pub arguments: Vec<Type>,
    pub overlap: Option<Overlap>,
    pub span: Span,
}

impl Checker<'_> {
    pub(in crate::check) fn declare_written_instance<'m>(
        &mut self,
        instance: &'m resolved::Instance,
    ) -> Option<Pending<'m>> {
        let head = self.convert_instance_head(&instance.head)?;
        if [COERCIBLE, TYPEABLE].contains(&head.class.hash) {
            self.error(head.span, format!("only the compiler makes instances of `{}`", head.class));
        }
        self.complete_families(&head, &instance.families, None);
        self.declare_instance(head, Methods::Defined(Cow::Borrowed(&instance.methods)), false)
    }

    pub(in crate::check) fn check_head_kinds(&mut self, head: &InstanceHead) {
        self.binder_kinds(&head.variables);
        self.check_context_kinds(&head.context);
        let kind = self.kind_of_application(head.span, &head.class, &head.arguments);
        self.unify_kinds(head.span, &self.known.constraint.clone(), &kind);
    }

    pub(super) fn convert_instance_head(&mut self, head: &InstanceHead) -> Option<Declared> {
        let errors = self.diagnostics.len();
        self.check_head_kinds(head);
        let declared = Declared {
            class: Rc::new(head.class.clone()),
            variables: self.type_variables(&head.variables),
            context: self.convert_context(&head.context),
            arguments: self.convert_patterns(&head.arguments),
            overlap: head.overlap,
            span: head.span,
        };
        if declared.arguments.iter().any(|argument| self.has_family(argument)) {
            self.error(head.span, "the head of an instance cannot apply a type family");
        }
        (self.diagnostics.len() == errors).then_some(declared)
    }

    /// Gives equations to the associated families that have none written: their defaults or, in an instance
    /// that borrows its methods, whatever they are for the lender.
    pub(super) fn complete_families(&mut self, head: &Declared, written: &[FamilyInstance], lender: Option<&Type>) {
        let entity = self.environment.type_constructor(&head.class);
        let Some(class) = entity.as_ref().and_then(|it| it.class()) else { return };
        for family in &class.families {
            if written.iter().any(|it| matches!(it, FamilyInstance::Type(equation) if equation.family == family.name)) {
                continue;
            }
            // The first entry for a variable counts, so only the family's own parameters are renamed.
            let mut substitution = bind_parameters(&class.parameters, &head.arguments);
            substitution.extend(family.parameters.iter().map(|it| (it.number, self.fresh_variable(&it.name).ty())));
            let applied = |substitution: &Substitution| -> Vec<Type> {
                family.parameters.iter().map(|it| it.ty().substitute(substitution)).collect()
            };
            let arguments = applied(&substitution);
            let right = match (lender, class.parameters.last(), &family.default) {
                (Some(lender), Some(last), _) => {
                    substitution.insert(0, (last.number, lender.clone()));
                    Type::Family(Rc::new(family.name.clone()), applied(&substitution).into())
                }
                (.., Some(default)) => default.substitute(&substitution),
                _ => continue,
            };
            self.declare_equation(head.span, &family.name, arguments, right);
        }
    }

    pub(super) fn declare_instance<'m>(
        &mut self,
        head: Declared,
        methods: Methods<'m>,
        derived: bool,
    ) -> Option<Pending<'m>> {
        let Declared { class, variables, context, arguments, overlap, span } = head;
        let entity = self.environment.type_constructor(&class);
        let Some(declaration) = entity.as_ref().and_then(|it| it.class()) else {
            self.error(span, format!("`{class}` is not a class"));
            return None;
        };
        let arguments = self.heads(&arguments);
        let dictionary = self.dictionary_name(&class, &arguments);
        let overlap = overlap.or_else(|| {
            let incoherent = self.extensions.has(Extension::IncoherentInstances).then_some(Overlap::Incoherent);
            incoherent.or(self.extensions.has(Extension::OverlappingInstances).then_some(Overlap::Overlaps))
        });
        let kinds = self.kind_conditions(&class, &arguments);
        let instance = Instance { variables, context, arguments, kinds, overlap, dictionary: dictionary.id() };
        let earlier = self.environment.instances_of(&class, &instance.arguments);
        let alike =
            |other: &Instance| constructor_at_head(&other.arguments) == constructor_at_head(&instance.arguments);
        let mut rivals = earlier.iter().flat_map(|it| it.iter()).filter(|other| alike(other));
        if rivals.any(|other| self.covers(other, &instance) && self.covers(&instance, other)) {
            let skolems = self.skolems_for(&instance.variables);
            let shown = self.show(&Type::constructor(&class, instance.arguments.clone()).substitute(&skolems));
            self.error(span, format!("there is already an instance for `{shown}`"));
            return None;
        }
        if !earlier
            .iter()
            .flat_map(|it| it.iter())
            .all(|other| self.respect_dependencies(declaration, other, &instance))
        {
            self.error(
                span,
                format!("this instance and another of `{class}` disagree on what a dependency determines"),
            );
        }
        let orphan = class.module != self.module && !self.is_anchored(declaration, &instance.arguments);
        let position = self.environment.instances.declare(&class, instance, orphan);
        Some(Pending { class, position, dictionary, methods, derived, span })
    }

    /// Whether every search that could choose it looks in this module. See Note [Orphans].
    fn is_anchored(&self, class: &Class, arguments: &[Type]) -> bool {
        let is_local = |&position: &usize| arguments.get(position).is_some_and(|it| self.is_local(it));
        arguments.iter().any(|it| self.is_local(it)) && class.dependencies.iter().all(|it| it.0.iter().any(is_local))
    }

    fn dictionary_name(&mut self, class: &Global, arguments: &[Type]) -> Global {
        let mut text = format!("${class}");
        for argument in arguments {
            if let Type::Constructor(name, _) = argument {
                text = format!("{text}_{name}");
            }
        }
        self.unused_name(text)
    }

    /// Types and methods may have `_` in their names, so those that are joined by it can coincide.
    fn unused_name(&mut self, mut text: String) -> Global {
        while !self.instance_names.insert(GlobalId::of(&self.module, &text)) {
            text.push('\'');
        }
        Global::new(self.module.clone(), text)
    }

    /// Defines the dictionary, and each method apart, over the dictionaries of the context.
    pub(in crate::check) fn check_instance(&mut self, pending: &Pending) {
        let instance = self.environment.instances.declared_mut(&pending.class, pending.position).clone();
        let entity = self.environment.type_constructor(&pending.class);
        let Some(class) = entity.as_ref().and_then(|it| it.class()) else { return };
        let skolems = self.skolems_for(&instance.variables);
        let at_skolems = |types: &[Type]| types.iter().map(|it| it.substitute(&skolems)).collect::<Vec<_>>();
        let (context, mut arguments) = (at_skolems(&instance.context), at_skolems(&instance.arguments));
        self.bring_into_scope(&skolems);
        let dictionaries = self.assume(&context, &[]);
        let over_context = |name: &Global| apply(build::variable(name), build::uses(&dictionaries));
        let parameters = bind_parameters(&class.parameters, &arguments);
        let origin = Origin { span: pending.span, cause: Cause::Superclass(pending.class.clone()) };
        let mut fields: Vec<Expr> =
            class.superclasses.iter().map(|it| self.want(it.substitute(&parameters), &origin)).collect();
        let source = match &pending.methods {
            Methods::Defined(_) => over_context(&pending.dictionary),
            Methods::Borrowed(lender) => {
                arguments.pop();
                let predicate =
                    Type::constructor(&pending.class, arguments.into_iter().chain([lender.substitute(&skolems)]));
                self.want(predicate, &Origin { span: pending.span, cause: Cause::Deriving(pending.class.clone()) })
            }
        };
        for method in &class.methods {
            let name = self.unused_name(format!("{}_{}", pending.dictionary, method.name));
            let (inline, body) = self.check_method(pending, method, &parameters, source.clone());
            self.define(&name, inline, lambda(dictionaries.clone(), body));
            fields.push(over_context(&name));
        }
        self.leave();
        if pending.derived {
            self.blame_deriving(&pending.class);
        }
        let body = lambda(dictionaries.clone(), apply(Expr::Constructor(class.dictionary.clone()), fields));
        self.define_as(&pending.dictionary, Inline::Default, true, body);
        self.solve_definition();
    }

    /// `dictionary` is the instance's own, or the one that it borrows from.
    fn check_method(
        &mut self,
        pending: &Pending,
        method: &Method,
        parameters: &Substitution,
        dictionary: Expr,
    ) -> (Inline, Expr) {
        let Methods::Defined(functions) = &pending.methods else {
            return (Inline::Default, apply(build::variable(&method.name), [dictionary]));
        };
        let expected = method.ty.substitute(parameters);
        let origin = Origin { span: pending.span, cause: Cause::Use(method.name.text.clone()) };
        if let Some(function) =
            functions.iter().find(|it| matches!(&it.name, Variable::Global(name) if *name == method.name))
        {
            let signature = function.signature.as_ref().map(|written| self.signature_type(written));
            let check = |checker: &mut Self, ty: &Type| checker.check_function(&function.body, ty);
            let mut body = self.under(signature.as_ref().unwrap_or(&expected), signature.is_some(), check);
            if let Some(signature) = signature {
                body = self.subsume(
                    body,
                    &signature,
                    &expected,
                    &Origin { span: function.name_span, cause: Cause::Expression },
                );
            }
            return (function.inline, body);
        }
        let body = match &method.default {
            Some(ty) => {
                let default = apply(build::variable(&build::default_method(&method.name)), [dictionary]);
                self.subsume(default, &ty.substitute(parameters), &expected, &origin)
            }
            None => {
                if !method.name.text.starts_with('_') {
                    self.warnings.push(Diagnostic::warning(
                        pending.span,
                        format!("this instance does not define `{}`, which has no default", method.name),
                    ));
                }
                let place = self.file.describe(pending.span);
                build::failure(
                    "noMethodError",
                    &format!("{place}: No instance nor default method for class operation {}\n", method.name),
                )
            }
        };
        (Inline::Default, body)
    }
}

fn constructor_at_head(arguments: &[Type]) -> Option<u64> {
    if let Some(Type::Constructor(name, _)) = arguments.last() { Some(name.hash) } else { None }
}
