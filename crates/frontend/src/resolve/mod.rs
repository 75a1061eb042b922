//! Name resolution: from the syntax tree to the resolved tree and the module's exports.
//!
//! After an error the resolver puts a placeholder in the tree and goes on, so that one run reports many.

mod applicative;
mod binding;
mod class;
mod data;
mod dependency;
mod entity;
mod exports;
mod expression;
mod fixity;
mod imports;
mod lookup;
mod overloading;
mod pattern;
mod scope;
mod statement;
mod suggest;
mod synonym;
mod top_level;
mod types;

pub use entity::{Entity, Exports, Namespace, Sort};
pub(crate) use lookup::built_in;

use crate::Interfaces;
use crate::resolved::{Global, Local, Module, Supply, Text};
use dependency::{Dependencies, Site};
use idler_diagnostics::{Diagnostic, Span};
use idler_syntax::{Extension, Extensions, ast};
use imports::Environment;
use rustc_hash::FxHashMap;
use scope::{LocalValue, Scope};
use std::sync::Arc;

/// Finds a module by the name in an `import`.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Option<&'a Exports>;

/// `name` identifies the module in the globals that it defines.
pub fn resolve<'a>(
    source: &ast::Module,
    extensions: Extensions,
    name: &str,
    lookup: Lookup<'a>,
    interfaces: Interfaces<'a>,
) -> Result<(Module, Exports), Vec<Diagnostic>> {
    let mut resolver = Resolver::new(source, extensions, name, lookup, interfaces);
    resolver.import_all(source);
    if !resolver.errors.is_empty() {
        return Err(resolver.errors);
    }
    resolver.declare_top_level(&source.declarations);
    let mut module = resolver.top_level(&source.declarations);
    let exports = resolver.exports(source.exports.as_deref());
    if !resolver.errors.is_empty() {
        resolver.errors.sort_by_key(|error| error.span);
        resolver.errors.dedup();
        return Err(resolver.errors);
    }
    module.supply = resolver.supply;
    Ok((module, exports))
}

/// What the module's imports bring into scope, each with a way to write it.
pub fn visible<'a>(source: &ast::Module, lookup: Lookup<'a>, interfaces: Interfaces<'a>) -> Vec<(String, Arc<Entity>)> {
    let mut resolver = Resolver::new(source, source.extensions, &source.name.text, lookup, interfaces);
    resolver.import_all(source);
    resolver.environment.spellings()
}

struct Resolver<'a> {
    module: Text,
    extensions: Extensions,
    find_module: Lookup<'a>,
    /// For suggesting what is not imported.
    interfaces: Interfaces<'a>,
    environment: Environment,
    values: Scope<LocalValue>,
    type_variables: Scope<Local>,
    /// The binding that defines each of the module's own variables and pattern synonyms.
    top_level_sites: FxHashMap<Global, Site>,
    dependencies: Dependencies,
    /// The types and promoted constructors met since the current type declaration began.
    mentioned_types: Vec<(Namespace, Global)>,
    supply: Supply,
    errors: Vec<Diagnostic>,
}

impl<'a> Resolver<'a> {
    fn new(
        source: &ast::Module,
        extensions: Extensions,
        name: &str,
        lookup: Lookup<'a>,
        interfaces: Interfaces<'a>,
    ) -> Self {
        Resolver {
            module: name.into(),
            extensions,
            find_module: lookup,
            interfaces,
            environment: Environment::new(source.name.text.clone()),
            values: Scope::default(),
            type_variables: Scope::default(),
            top_level_sites: FxHashMap::default(),
            dependencies: Dependencies::default(),
            mentioned_types: Vec::new(),
            supply: Supply::default(),
            errors: Vec::new(),
        }
    }

    fn has(&self, extension: Extension) -> bool {
        self.extensions.has(extension)
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.errors.push(Diagnostic::error(span, message));
    }

    /// The global that a top-level binder of this module defines.
    fn own(&self, text: &Text) -> Global {
        Global::new(self.module.clone(), text.clone())
    }

    /// Reports each name that repeats an earlier one. `complaint` follows the name in the message.
    fn require_distinct<'n>(&mut self, names: impl IntoIterator<Item = &'n ast::Name>, complaint: &str) {
        let mut seen: FxHashMap<&str, Span> = FxHashMap::default();
        for name in names {
            if let Some(first) = seen.insert(&name.text, name.span) {
                self.report_repeat(&name.text, first, name.span, complaint);
            }
        }
    }

    fn report_repeat(&mut self, text: &str, one: Span, other: Span, complaint: &str) {
        let error = Diagnostic::error(one.max(other), format!("`{text}` {complaint}"));
        self.errors.push(error.with_label(one.min(other), "the first is here"));
    }
}
