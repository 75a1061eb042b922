//! What a REPL needs of the front end.
//!
//! Note [Lines]
//!
//! Each input is compiled as a module that imports those before it. Such a module is known by its name, and differs
//! from others in two ways. What a later line defines shadows what an earlier one or a library does. And a binding
//! under the monomorphism restriction is not generalised at all, since it may hold the result of an action.

use crate::resolve::{self, Entity, Namespace};
use crate::{Interface, Interfaces, check};
use idler_syntax::ast;
use std::sync::Arc;

const LINE_PREFIX: &str = "line:";

/// No import can spell it.
pub fn line_module(number: usize) -> String {
    format!("{LINE_PREFIX}{number}")
}

pub(crate) fn line_number(module: &str) -> Option<usize> {
    module.strip_prefix(LINE_PREFIX)?.parse().ok()
}

/// What the imports of a module bring into scope.
pub struct Scope<'a> {
    /// Each with a way to write it, in order of those.
    entities: Vec<(String, Arc<Entity>)>,
    module: &'a ast::Module,
    imports: Vec<Arc<Interface>>,
    interfaces: Interfaces<'a>,
}

impl<'a> Scope<'a> {
    pub fn of(module: &'a ast::Module, interfaces: Interfaces<'a>) -> Self {
        let imports: Vec<Arc<Interface>> = module.imports.iter().filter_map(|it| interfaces(&it.module.text)).collect();
        let exports_of = |name: &str| imports.iter().find(|import| import.name() == name).map(|it| it.exports());
        let mut entities = resolve::visible(module, &exports_of, interfaces);
        entities.sort_by(|one, other| {
            (&one.0, one.1.namespace, one.1.name.hash).cmp(&(&other.0, other.1.namespace, other.1.name.hash))
        });
        entities.dedup_by(|one, other| {
            one.0 == other.0 && one.1.namespace == other.1.namespace && one.1.name == other.1.name
        });
        Scope { entities, module, imports, interfaces }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entities.iter().map(|(name, _)| name.as_str())
    }

    fn meanings(&self, name: &str) -> impl Iterator<Item = &Entity> {
        self.entities.iter().filter(move |(written, _)| written == name).map(|(_, entity)| &**entity)
    }

    fn describer(&self) -> check::Describer<'a> {
        check::Describer::new(self.module.extensions, &self.imports, self.interfaces)
    }

    /// The type of the one variable or constructor of that name.
    pub fn type_of(&self, name: &str) -> Option<String> {
        match self.meanings(name).filter(|it| it.namespace == Namespace::Value).collect::<Vec<_>>()[..] {
            [only] => self.describer().type_of(&only.name),
            _ => None,
        }
    }

    /// For each meaning of the name: its declaration, its fixity, and its instances among the types in scope.
    pub fn describe(&self, name: &str) -> Vec<String> {
        let types = self.entities.iter().map(|it| &it.1).filter(|it| it.namespace == Namespace::Type);
        let (types, mut describer) = (types.map(|it| &it.name).collect::<Vec<_>>(), self.describer());
        let syntax = match name.replace(',', "").as_str() {
            "()" | "[]" => resolve::built_in(Namespace::Type, name),
            ":" => resolve::built_in(Namespace::Value, name),
            _ => None,
        };
        self.meanings(name).chain(syntax.as_deref()).map(|entity| describer.describe(entity, &types)).collect()
    }
}
