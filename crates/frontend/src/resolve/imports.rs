//! The top-level names in scope, and the imports that bring them there.

use super::{Entity, Exports, Namespace, Resolver, Sort, suggest};
use crate::interactive::line_number;
use crate::resolved::{Global, Text};
use idler_diagnostics::{Diagnostic, Span};
use idler_syntax::{Extension, ast};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// An import, or the module's own declarations.
pub(super) struct Source {
    pub module: Text,
    pub qualifier: Text,
    pub qualified_only: bool,
}

impl Source {
    pub fn serves(&self, qualifier: Option<&str>) -> bool {
        qualifier.map_or(!self.qualified_only, |qualifier| qualifier == &*self.qualifier)
    }
}

pub(super) struct Environment {
    /// The module itself, then its imports.
    pub sources: Vec<Source>,
    /// Each entity with the position of a source that brings it.
    by_text: FxHashMap<Text, Vec<(Arc<Entity>, usize)>>,
    pub own: Vec<Arc<Entity>>,
    pub definition_spans: FxHashMap<(Namespace, Text), Span>,
}

impl Environment {
    pub fn new(module: Text) -> Self {
        let sources = vec![Source { module: module.clone(), qualifier: module, qualified_only: false }];
        Environment { sources, by_text: FxHashMap::default(), own: Vec::new(), definition_spans: FxHashMap::default() }
    }

    fn add(&mut self, entity: Arc<Entity>, source: usize) {
        self.by_text.entry(entity.name.spelling().into()).or_default().push((entity, source));
    }

    /// Adds one of the module's own entities, or gives the place where it is already defined.
    pub fn define(&mut self, entity: Entity, span: Span) -> Result<(), Span> {
        let key = (entity.namespace, entity.name.text.clone());
        if let Some(&earlier) = self.definition_spans.get(&key) {
            return Err(earlier);
        }
        self.definition_spans.insert(key, span);
        let entity = Arc::new(entity);
        self.own.push(entity.clone());
        self.add(entity, 0);
        Ok(())
    }

    /// All that are spelt so, under any qualifier.
    pub fn spelt(&self, namespace: Namespace, text: &str) -> impl Iterator<Item = (&Arc<Entity>, &Source)> {
        let all = self.by_text.get(text).into_iter().flatten();
        all.filter(move |(entity, _)| entity.namespace == namespace)
            .map(|(entity, source)| (entity, &self.sources[*source]))
    }

    /// What the name may mean. One entity may come from several sources.
    pub fn candidates(&self, namespace: Namespace, name: &ast::Name) -> impl Iterator<Item = (&Arc<Entity>, &Source)> {
        let served = move || {
            let spelt = self.unshadowed(namespace, &name.text, name.qualifier.is_some());
            spelt.filter(|(entity, source)| entity.sort != Sort::Label && source.serves(name.qualifier.as_deref()))
        };
        served().filter(move |(entity, _)| !entity.is_later() || served().all(|(other, _)| other.is_later()))
    }

    /// See Note [Lines].
    fn unshadowed(
        &self,
        namespace: Namespace,
        text: &str,
        qualified: bool,
    ) -> impl Iterator<Item = (&Arc<Entity>, &Source)> {
        let line = |(_, source): &(&Arc<Entity>, &Source)| line_number(&source.module);
        let shadows = !qualified && line_number(&self.sources[0].module).is_some();
        let latest = shadows.then(|| self.spelt(namespace, text).filter_map(|it| line(&it)).max()).flatten();
        self.spelt(namespace, text).filter(move |it| latest.is_none() || line(it) == latest)
    }

    /// Every name that means something, qualified or not, with its meaning.
    pub fn spellings(&self) -> Vec<(String, Arc<Entity>)> {
        let mut spellings = Vec::new();
        for (text, namespace) in self.by_text.keys().flat_map(|it| [(it, Namespace::Value), (it, Namespace::Type)]) {
            let plain = self.unshadowed(namespace, text, false).filter(|it| !it.1.qualified_only);
            spellings.extend(plain.map(|(entity, _)| (text.to_string(), entity.clone())));
            let qualified = self.spelt(namespace, text).filter(|it| line_number(&it.1.module).is_none());
            spellings
                .extend(qualified.map(|(entity, source)| (format!("{}.{text}", source.qualifier), entity.clone())));
        }
        spellings
    }

    /// The fields that the name may mean, each once.
    pub fn fields(&self, name: &ast::Name) -> Vec<&Arc<Entity>> {
        let spelt = self.unshadowed(Namespace::Value, &name.text, name.qualifier.is_some());
        let served = spelt.filter(|(entity, source)| entity.is_field() && source.serves(name.qualifier.as_deref()));
        let mut fields: Vec<_> = served.map(|(entity, _)| entity).collect();
        fields.sort_by_key(|field| field.name.hash);
        fields.dedup_by_key(|field| field.name.hash);
        fields
    }

    pub fn all(&self) -> impl Iterator<Item = (&Arc<Entity>, &Source)> {
        self.by_text.values().flatten().map(|(entity, source)| (entity, &self.sources[*source]))
    }

    pub fn is_visible(&self, namespace: Namespace, name: &Global) -> bool {
        self.spelt(namespace, name.spelling()).any(|(entity, _)| entity.name == *name)
    }
}

impl Resolver<'_> {
    pub(super) fn import_all(&mut self, module: &ast::Module) {
        let imports_prelude = module.imports.iter().any(|import| &*import.module.text == "Prelude");
        if self.has(Extension::ImplicitPrelude) && !imports_prelude {
            self.import(&ast::Import::plain(ast::ModuleName { text: "Prelude".into(), span: module.name.span }));
        }
        module.imports.iter().for_each(|import| self.import(import));
    }

    fn import(&mut self, import: &ast::Import) {
        let module = &import.module.text;
        let Some(exports) = (self.find_module)(module) else {
            return self.error(import.module.span, format!("cannot find the module `{module}`"));
        };
        let entities = match &import.list {
            None => exports.entities().to_vec(),
            Some(list) if list.hiding => without_hidden(exports, &list.items),
            Some(list) => list.items.iter().flat_map(|item| self.import_item(module, exports, item)).collect(),
        };
        let source = self.environment.sources.len();
        let qualifier = import.alias.as_ref().unwrap_or(&import.module).text.clone();
        self.environment.sources.push(Source { module: module.clone(), qualifier, qualified_only: import.qualified });
        entities.into_iter().for_each(|entity| self.environment.add(entity, source));
    }

    fn import_item(&mut self, module: &str, exports: &Exports, item: &ast::Item) -> Vec<Arc<Entity>> {
        let (namespace, name, members) = item_parts(item);
        let Some(entity) = exports.find(namespace, &name.text) else {
            self.errors.push(not_exported(module, exports, namespace, name));
            return Vec::new();
        };
        let mut entities = vec![entity.clone()];
        let Some(members) = members else { return entities };
        if members.all {
            entities.extend(exports.children(&entity.name).cloned());
        }
        for member in &members.names {
            match exports.children(&entity.name).find(|child| child.name.spelling() == &*member.text) {
                Some(child) => entities.push(child.clone()),
                None => self.error(member.span, format!("`{module}` does not export `{member}` as part of `{name}`")),
            }
        }
        entities
    }
}

pub(super) fn item_parts(item: &ast::Item) -> (Namespace, &ast::Name, Option<&ast::Members>) {
    match item {
        ast::Item::Value(name) | ast::Item::Pattern(name) => (Namespace::Value, name, None),
        ast::Item::Type { name, members } => (Namespace::Type, name, members.as_ref()),
    }
}

/// Hiding what a module does not export is no error.
fn without_hidden(exports: &Exports, items: &[ast::Item]) -> Vec<Arc<Entity>> {
    let mut hidden: FxHashSet<(&str, Namespace)> = FxHashSet::default();
    for item in items {
        let (namespace, name, members) = item_parts(item);
        hidden.insert((&name.text, namespace));
        match (members, exports.find(namespace, &name.text)) {
            // A bare `C` hides a data constructor too.
            (None, _) if name.is_constructor() => hidden.extend([(&*name.text, Namespace::Value)]),
            (Some(members), Some(parent)) => {
                let listed = |child: &Entity| members.names.iter().any(|member| &*member.text == child.name.spelling());
                let children = exports.children(&parent.name).filter(|child| members.all || listed(child));
                hidden.extend(children.map(|child| child.key()));
            }
            _ => {}
        }
    }
    exports.entities().iter().filter(|entity| !hidden.contains(&entity.key())).cloned().collect()
}

fn not_exported(module: &str, exports: &Exports, namespace: Namespace, name: &ast::Name) -> Diagnostic {
    let module = module.rsplit(':').next().unwrap_or(module).trim_end_matches(".Public");
    let error = Diagnostic::error(name.span, format!("`{module}` does not export `{name}`"));
    if let Some(parent) = exports.find(Namespace::Value, &name.text).and_then(|entity| entity.parent.as_ref()) {
        return error.with_note(format!("it is a constructor of `{parent}`: import it as `{parent}({name})`"));
    }
    let offered = exports.entities().iter().filter(|entity| entity.namespace == namespace);
    match suggest::similar(&name.text, offered.map(|entity| entity.name.spelling())) {
        Some(note) => error.with_note(note),
        None => error,
    }
}
