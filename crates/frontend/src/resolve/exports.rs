//! Export lists.

use super::imports::item_parts;
use super::{Entity, Exports, Namespace, Resolver, Sort};
use crate::resolved::{Global, Text};
use idler_diagnostics::{Diagnostic, Span};
use idler_syntax::ast;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The constructors, fields, methods and associated types in scope, by their parents.
type Children = FxHashMap<Global, Vec<Arc<Entity>>>;

impl Resolver<'_> {
    pub(super) fn exports(&mut self, list: Option<&[ast::Export]>) -> Exports {
        let Some(list) = list else { return Exports::new(self.own_exports()) };
        let children = self.children();
        let mut exported: FxHashMap<(Namespace, Text), (Arc<Entity>, Span)> = FxHashMap::default();
        for export in list {
            let (entities, span) = match export {
                ast::Export::Item(item) => (self.export_item(item, &children), item_parts(item).1.span),
                ast::Export::Module(module) => (self.export_module(module), module.span),
            };
            for entity in entities {
                let key = (entity.namespace, entity.name.text.clone());
                let (earlier, earlier_span) = exported.entry(key).or_insert_with(|| (entity.clone(), span));
                if earlier.is_later() {
                    *earlier = entity;
                } else if entity.is_later() {
                    continue;
                } else if earlier.name != entity.name {
                    let (one, other) = (&earlier.name, &entity.name);
                    let message = format!("two different things are exported as `{one}`: {one:?} and {other:?}");
                    self.errors.push(Diagnostic::error(span, message).with_label(*earlier_span, "the first is here"));
                } else if entity.parent.is_some() {
                    *earlier = entity;
                }
            }
        }
        Exports::new(exported.into_values().map(|(entity, _)| entity).collect())
    }

    /// All that the module defines, and the imported data families to which it adds constructors.
    fn own_exports(&self) -> Vec<Arc<Entity>> {
        let mut entities = self.environment.own.clone();
        let parents = self.environment.own.iter().filter_map(|entity| entity.parent.as_ref());
        for family in parents.filter(|parent| parent.module != self.module) {
            if entities.iter().all(|entity| entity.key() != (&family.text, Namespace::Type)) {
                let mut spelt = self.environment.spelt(Namespace::Type, &family.text).map(|(entity, _)| entity);
                entities.extend(spelt.find(|entity| entity.name == *family).cloned());
            }
        }
        entities
    }

    fn children(&self) -> Children {
        let mut children = Children::default();
        for (entity, _) in self.environment.all() {
            if let Some(parent) = &entity.parent {
                children.entry(parent.clone()).or_default().push(entity.clone());
            }
        }
        children
    }

    fn export_item(&mut self, item: &ast::Item, children: &Children) -> Vec<Arc<Entity>> {
        let (namespace, name, members) = item_parts(item);
        if &*name.text == "main" && self.environment.candidates(namespace, name).next().is_none() {
            self.error(name.span, "the module does not define `main`");
            return Vec::new();
        }
        let Some(parent) = self.global(namespace, name) else { return Vec::new() };
        let mut entities = vec![parent.clone()];
        let Some(members) = members else { return entities };
        let children = children.get(&parent.name).map_or(&[][..], Vec::as_slice);
        if members.all {
            entities.extend(children.iter().cloned());
        }
        for member in &members.names {
            let child = children.iter().find(|child| child.name.spelling() == &*member.text).cloned();
            match child.or_else(|| self.bundled_synonym(member, &parent.name)) {
                Some(child) => entities.push(child),
                None => self.error(member.span, format!("`{member}` is not a part of `{name}` that is in scope")),
            }
        }
        entities
    }

    /// A pattern synonym, or a field of one, exported as if it belonged to `parent`.
    fn bundled_synonym(&self, member: &ast::Name, parent: &Global) -> Option<Arc<Entity>> {
        let mut spelt = self.environment.spelt(Namespace::Value, &member.text);
        let (entity, _) = spelt.find(|(entity, _)| entity.parent.is_none() && entity.sort != Sort::Plain)?;
        Some(Arc::new(Entity { parent: Some(parent.clone()), ..Entity::clone(entity) }))
    }

    /// Whatever is in scope both as `x` and as `M.x`.
    fn export_module(&mut self, module: &ast::ModuleName) -> Vec<Arc<Entity>> {
        if self.environment.sources.iter().all(|source| source.qualifier != module.text) {
            self.error(module.span, format!("`{}` is exported but not imported", module.text));
        }
        let environment = &self.environment;
        let is_unqualified = |entity: &Entity| {
            let mut spelt = environment.spelt(entity.namespace, entity.name.spelling());
            spelt.any(|(other, source)| other.name == entity.name && !source.qualified_only)
        };
        let chosen =
            environment.all().filter(|(entity, source)| source.qualifier == module.text && is_unqualified(entity));
        chosen.map(|(entity, _)| entity.clone()).collect()
    }
}
