//! A group of declarations of types and classes that mention each other.

use crate::check::Checker;
use crate::interface::{TypeConstructor, TypeForm};
use crate::resolved::{self, Family, Global, Head, TypeDeclaration, TypeDeclarationKind, TypeKind};
use crate::types::Type;

impl Checker<'_> {
    pub(in crate::check) fn declare_types(&mut self, group: &[TypeDeclaration]) {
        let associated = group.iter().flat_map(|declaration| match &declaration.kind {
            TypeDeclarationKind::Class(class) => &class.families[..],
            _ => &[],
        });
        let all: Vec<&TypeDeclaration> = group.iter().chain(associated).collect();
        let kinds: Vec<(Type, Type)> = all.iter().map(|it| self.declare_head(it)).collect();
        for (declaration, (_, result)) in all.iter().zip(&kinds) {
            self.check_body_kinds(declaration, result);
        }
        for (declaration, (kind, _)) in all.iter().zip(&kinds) {
            let kind = self.generalise_kind(kind);
            self.environment.types.declare(&declaration.head.name, initial_entity(declaration, kind));
        }
        self.declare_synonyms(group);
        for declaration in &all {
            let head = &declaration.head;
            match &declaration.kind {
                TypeDeclarationKind::Data(data) => self.declare_data(head, data),
                TypeDeclarationKind::Class(class) => self.declare_class(head, class),
                TypeDeclarationKind::Family(Family::Closed(equations)) => self.declare_closed_family(head, equations),
                TypeDeclarationKind::Family(_) | TypeDeclarationKind::Synonym(_) => {}
            }
        }
        for declaration in group {
            if let TypeDeclarationKind::Data(data) = &declaration.kind {
                self.finish_constructors(data);
                self.check_roles(&declaration.head);
            }
        }
    }

    pub(super) fn set_form(&mut self, name: &Global, form: TypeForm) {
        if let Some(entity) = self.environment.type_constructor(name) {
            self.environment.types.declare(name, TypeConstructor { form, ..TypeConstructor::clone(&entity) });
        }
    }

    /// Gives the whole kind, and that of the head applied to its parameters.
    fn declare_head(&mut self, declaration: &TypeDeclaration) -> (Type, Type) {
        let head = &declaration.head;
        let parameters = self.binder_kinds(&head.parameters);
        let is_open = matches!(declaration.kind, TypeDeclarationKind::Family(Family::Open | Family::Data));
        let result = match (&head.result_kind, &declaration.kind) {
            (Some(written), _) => self.convert_kind(written),
            (None, TypeDeclarationKind::Class(_)) => self.known.constraint.clone(),
            (None, TypeDeclarationKind::Data(_)) if head.signature.is_none() => self.known.star.clone(),
            _ if is_open && head.signature.is_none() => self.known.star.clone(),
            _ => self.fresh_kind(),
        };
        let kind = self.known.curried(&parameters, result.clone());
        let mut assumed = kind.clone();
        if let Some(signature) = &head.signature {
            let written = self.convert_kind(signature);
            self.unify_kinds(head.span, &written, &kind);
        }
        if head.signature.is_some() || has_complete_kind(head) {
            assumed = self.generalise_kind(&kind);
        }
        self.environment.types.declare(&head.name, initial_entity(declaration, assumed));
        (kind, result)
    }

    fn check_body_kinds(&mut self, declaration: &TypeDeclaration, result: &Type) {
        match &declaration.kind {
            TypeDeclarationKind::Data(data) => {
                self.check_context_kinds(&data.context);
                self.check_constructor_kinds(data);
            }
            TypeDeclarationKind::Synonym(expansion) => self.check_kind(expansion, result),
            TypeDeclarationKind::Class(class) => {
                self.check_context_kinds(&class.context);
                let types = class.methods.iter().flat_map(|it| std::iter::once(&it.ty).chain(&it.default_signature));
                types.for_each(|ty| self.check_signature_kind(ty));
                class.family_defaults.iter().for_each(|equation| self.check_equation_kinds(equation));
            }
            TypeDeclarationKind::Family(Family::Closed(equations)) => {
                equations.iter().for_each(|equation| self.check_equation_kinds(equation));
            }
            TypeDeclarationKind::Family(_) => {}
        }
    }

    /// Each after those that it mentions.
    fn declare_synonyms(&mut self, group: &[TypeDeclaration]) {
        let mut waiting: Vec<(&Head, &resolved::Type)> = Vec::new();
        for declaration in group {
            if let TypeDeclarationKind::Synonym(expansion) = &declaration.kind {
                waiting.push((&declaration.head, expansion));
            }
        }
        while !waiting.is_empty() {
            let is_waiting = |name: &Global| waiting.iter().any(|it| it.0.name == *name);
            let Some(ready) = waiting.iter().position(|it| !mentions(it.1, &is_waiting)) else {
                let head = waiting[0].0;
                return self
                    .error(head.span, format!("the type synonym `{}` is defined in terms of itself", head.name));
            };
            let (head, expansion) = waiting.remove(ready);
            let parameters = head.parameters.iter().map(|it| it.variable.number).collect();
            self.provenance.current = expansion.span;
            let expansion = self.convert(expansion);
            self.set_form(&head.name, TypeForm::Synonym { parameters, expansion: self.exportable(&expansion) });
        }
    }
}

/// Enough for the other declarations of the group to mention it.
fn initial_entity(declaration: &TypeDeclaration, kind: Type) -> TypeConstructor {
    let head = &declaration.head;
    let form = match &declaration.kind {
        TypeDeclarationKind::Data(data) => TypeForm::Data(data.constructors.iter().map(|it| it.name.clone()).collect()),
        TypeDeclarationKind::Family(Family::Data) => TypeForm::DataFamily,
        TypeDeclarationKind::Family(_) => {
            TypeForm::Family { arity: head.parameters.len(), injective: head.injective.clone(), closed: None }
        }
        TypeDeclarationKind::Synonym(_) | TypeDeclarationKind::Class(_) => TypeForm::Data(Vec::new()),
    };
    TypeConstructor { kind, roles: head.roles.clone(), form }
}

/// Such a declaration may use itself at other kinds.
fn has_complete_kind(head: &Head) -> bool {
    head.result_kind.is_some() && head.parameters.iter().all(|parameter| parameter.kind.is_some())
}

fn mentions(ty: &resolved::Type, wanted: &impl Fn(&Global) -> bool) -> bool {
    ty.find(&|part| matches!(&part.kind, TypeKind::Constructor(name) if wanted(name)).then_some(())).is_some()
}
