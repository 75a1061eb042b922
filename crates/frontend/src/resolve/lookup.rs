//! From a name as written to what it means.

use super::{Entity, Namespace, Resolver, Sort};
use crate::resolved::{Associativity, CONS_FIXITY, Fixity, Global, Variable};
use idler_diagnostics::Diagnostic;
use idler_syntax::{Extension, ast};
use std::sync::Arc;

impl Resolver<'_> {
    /// The first meaning of a top-level name. Reports nothing.
    pub(super) fn peek_global(&self, namespace: Namespace, name: &ast::Name) -> Option<Arc<Entity>> {
        built_in(namespace, &name.text)
            .or_else(|| self.environment.candidates(namespace, name).next().map(|it| it.0.clone()))
    }

    /// The meaning of a top-level name. Reports one that has none, or several.
    pub(super) fn global(&mut self, namespace: Namespace, name: &ast::Name) -> Option<Arc<Entity>> {
        let Some(entity) = self.peek_global(namespace, name) else {
            self.errors.push(self.not_in_scope(namespace, name));
            return None;
        };
        if self.environment.candidates(namespace, name).any(|(other, _)| other.name != entity.name) {
            self.errors.push(self.ambiguous(namespace, name));
        }
        Some(entity)
    }

    /// A top-level variable or constructor that the current binding depends on.
    pub(super) fn global_value(&mut self, name: &ast::Name) -> Arc<Entity> {
        let placeholder = || Entity::plain(Namespace::Value, Global::built_in(&name.text), Fixity::default());
        let entity = self.global(Namespace::Value, name).unwrap_or_else(|| Arc::new(placeholder()));
        self.mention_global(&entity.name);
        entity
    }

    pub(super) fn mention_global(&mut self, name: &Global) {
        if let Some(&site) = self.top_level_sites.get(name) {
            self.dependencies.mention(site);
        }
    }

    pub(super) fn variable(&mut self, name: &ast::Name) -> (Variable, Fixity) {
        match self.values.get(&name.text) {
            Some(value) if name.qualifier.is_none() => {
                if let Some(site) = value.site {
                    self.dependencies.mention(site);
                }
                (Variable::Local(value.local.clone()), value.fixity)
            }
            _ => {
                let entity = self.global_value(name);
                (Variable::Global(entity.name.clone()), entity.fixity)
            }
        }
    }

    /// The field of `constructor` that is spelt so. It may be in scope under any qualifier.
    pub(super) fn field_of(&mut self, constructor: &Entity, name: &ast::Name) -> Option<Global> {
        let field = constructor.fields().iter().find(|field| field.spelling() == &*name.text);
        match field {
            Some(field) if self.environment.is_visible(Namespace::Value, field) => return Some(field.clone()),
            Some(_) => self.error(name.span, format!("the field `{name}` is not in scope")),
            // The constructor is not in scope, and that has been reported.
            None if constructor.sort == Sort::Plain => {}
            None => {
                let error = Diagnostic::error(name.span, format!("`{}` has no field `{name}`", constructor.name));
                let notes = super::suggest::similar(&name.text, constructor.fields().iter().map(Global::spelling));
                self.errors.push(Diagnostic { notes: notes.into_iter().collect(), ..error });
            }
        }
        None
    }

    /// What a field of an update may be: of several that are spelt so, those whose types have all the fields.
    pub(super) fn updated_field<T>(&mut self, name: &ast::Name, all: &[ast::FieldBinding<T>]) -> Vec<Arc<Entity>> {
        let mut fields: Vec<_> = self.environment.fields(name).into_iter().cloned().collect();
        if fields.len() > 1 && self.has(Extension::DuplicateRecordFields) {
            let has =
                |parent: &Option<Global>, name| self.environment.fields(name).iter().any(|it| it.parent == *parent);
            let fits = |field: &&Arc<Entity>| all.iter().all(|it| has(&field.parent, &it.field));
            let fitting: Vec<_> = fields.iter().filter(fits).cloned().collect();
            if !fitting.is_empty() {
                return fitting;
            }
            self.error(name.span, "no type has all the fields of this update");
        } else if fields.len() != 1 && self.global(Namespace::Value, name).is_some_and(|it| !it.is_field()) {
            self.error(name.span, format!("`{name}` is not a record field"));
        }
        fields.truncate(1);
        fields
    }

    /// Whether the name is that of fields of several types, and of nothing else.
    pub(super) fn is_shared_field(&self, name: &ast::Name) -> bool {
        let meanings = || self.environment.candidates(Namespace::Value, name).map(|(entity, _)| entity);
        self.has(Extension::DuplicateRecordFields)
            && (name.qualifier.is_some() || self.values.get(&name.text).is_none())
            && meanings().all(|entity| entity.is_field())
            && meanings().zip(meanings().skip(1)).any(|(one, other)| one.name != other.name)
    }

    /// The fields that `..` stands for after those that are `given`.
    pub(super) fn omitted_fields<T>(&self, constructor: &Entity, given: &[ast::FieldBinding<T>]) -> Vec<Global> {
        let is_omitted = |field: &Global| given.iter().all(|binding| &*binding.field.text != field.spelling());
        let fields = constructor.fields().iter();
        fields
            .filter(|field| is_omitted(field) && self.environment.is_visible(Namespace::Value, field))
            .cloned()
            .collect()
    }

    /// A method or associated type of `class`. It may be in scope under any qualifier.
    pub(super) fn member_of(&mut self, class: &Global, namespace: Namespace, name: &ast::Name) -> Option<Global> {
        let is_member = |entity: &Entity| entity.parent.as_ref() == Some(class);
        if let Some((entity, _)) = self.environment.spelt(namespace, &name.text).find(|it| is_member(it.0)) {
            return Some(entity.name.clone());
        }
        let what = if namespace == Namespace::Type { "an associated type" } else { "a method" };
        let error = Diagnostic::error(name.span, format!("`{name}` is not {what} of `{class}` that is in scope"));
        let members = self.environment.all().filter(|it| is_member(it.0)).map(|(entity, _)| &*entity.name.text);
        let notes = super::suggest::similar(&name.text, members).into_iter().collect();
        self.errors.push(Diagnostic { notes, ..error });
        None
    }

    fn ambiguous(&self, namespace: Namespace, name: &ast::Name) -> Diagnostic {
        let mut error = Diagnostic::error(name.span, format!("`{name}` is ambiguous"));
        let mut seen = Vec::new();
        for (entity, source) in self.environment.candidates(namespace, name) {
            if seen.contains(&&entity.name) {
                continue;
            }
            seen.push(&entity.name);
            let meaning = format!("it could be `{}.{}`", source.qualifier, name.text);
            error = match self.environment.definition_spans.get(&(namespace, entity.name.text.clone())) {
                Some(&span) if entity.name.module == self.module => {
                    error.with_label(span, format!("{meaning}, defined here"))
                }
                _ => error.with_note(format!("{meaning}, imported from `{}`", source.module)),
            };
        }
        error.with_note("qualify the name, or hide one of them in its import")
    }
}

/// Lists, tuples, arrows and equality are in scope everywhere.
pub(crate) fn built_in(namespace: Namespace, name: &str) -> Option<Arc<Entity>> {
    let fixity = match name {
        ":" => CONS_FIXITY,
        "->" => Fixity { associativity: Associativity::Right, precedence: 0 },
        "~" if namespace == Namespace::Type => Fixity { associativity: Associativity::None, precedence: 4 },
        text if text.starts_with(['(', '[']) => Fixity::default(),
        _ => return None,
    };
    let sort = if namespace == Namespace::Value { Sort::Constructor(Vec::new()) } else { Sort::Plain };
    Some(Arc::new(Entity { namespace, name: Global::built_in(name), sort, parent: None, fixity }))
}
