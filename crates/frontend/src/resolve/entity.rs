//! What a top-level name stands for, as far as the resolver needs to know.

use crate::resolved::{Fixity, Global};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Variables and data constructors share a namespace, since their spelling tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Namespace {
    Value,
    Type,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sort {
    /// A variable, a method, a type or a class.
    Plain,
    Field,
    /// A field that has no selector, under `NoFieldSelectors`.
    Label,
    /// A data constructor or a pattern synonym, with its fields if it is a record.
    Constructor(Vec<Global>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entity {
    pub namespace: Namespace,
    pub name: Global,
    pub sort: Sort,
    /// The type or class whose `(..)` includes it.
    pub parent: Option<Global>,
    pub fixity: Fixity,
}

impl Entity {
    pub(super) fn plain(namespace: Namespace, name: Global, fixity: Fixity) -> Self {
        Entity { namespace, name, sort: Sort::Plain, parent: None, fixity }
    }

    /// Note [Later names]
    ///
    /// Programs for newer versions of GHC use names that `base` has gained since, and older programs define the same names
    /// themselves. So what the modules `GHC.Later.*` define gives way to anything else that is spelt alike.
    pub(super) fn is_later(&self) -> bool {
        self.name.module.starts_with("GHC.Later.")
    }

    pub(super) fn fields(&self) -> &[Global] {
        match &self.sort {
            Sort::Constructor(fields) => fields,
            Sort::Plain | Sort::Field | Sort::Label => &[],
        }
    }

    pub(super) fn is_field(&self) -> bool {
        matches!(self.sort, Sort::Field | Sort::Label)
    }

    pub(super) fn key(&self) -> (&str, Namespace) {
        (self.name.spelling(), self.namespace)
    }
}

/// What a module offers to those that import it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Exports {
    /// Sorted by their keys. Only fields under `DuplicateRecordFields` share one.
    entities: Vec<Arc<Entity>>,
}

impl Exports {
    pub(super) fn new(mut entities: Vec<Arc<Entity>>) -> Self {
        entities.sort_by(|left, right| (left.key(), left.name.hash).cmp(&(right.key(), right.name.hash)));
        Exports { entities }
    }

    pub fn entities(&self) -> &[Arc<Entity>] {
        &self.entities
    }

    pub fn find(&self, namespace: Namespace, text: &str) -> Option<&Arc<Entity>> {
        let position = self.entities.binary_search_by(|entity| entity.key().cmp(&(text, namespace)));
        position.ok().map(|position| &self.entities[position])
    }

    pub(super) fn children<'a>(&'a self, parent: &'a Global) -> impl Iterator<Item = &'a Arc<Entity>> {
        self.entities.iter().filter(move |entity| entity.parent.as_ref() == Some(parent))
    }
}
