//! Modules that have been compiled.

use crate::Archive;
use idler_core::{ConId, Constructor, Definition, GlobalId};
use idler_frontend::Interface;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The one module that has no source.
pub(crate) const PRIMITIVE_MODULE: &str = "GHC.Prim";

pub struct Library {
    archives: Vec<Archive>,
    decoded: Mutex<FxHashMap<String, Arc<Interface>>>,
}

impl Library {
    pub fn new(archives: Vec<Archive>) -> Self {
        Library { archives, decoded: Mutex::default() }
    }

    /// What the rest of the library is compiled against.
    pub fn primitive() -> Self {
        let core = idler_core::Module::default();
        Self::new(vec![Archive::of_module(PRIMITIVE_MODULE, &idler_frontend::primitive_interface(), &core)])
    }

    pub fn add(&mut self, archives: impl IntoIterator<Item = Archive>) {
        self.archives.extend(archives);
    }

    pub fn archives(&self) -> &[Archive] {
        &self.archives
    }

    pub fn has_module(&self, name: &str) -> bool {
        self.archives.iter().any(|archive| archive.encoded_interface(name).is_some())
    }

    pub fn definition(&self, id: GlobalId) -> Option<Definition> {
        self.archives.iter().find_map(|archive| archive.definition(id))
    }

    pub fn constructor(&self, id: ConId) -> Option<Constructor> {
        self.archives.iter().find_map(|archive| archive.constructor(id))
    }

    pub fn interface(&self, name: &str) -> Option<Arc<Interface>> {
        let mut decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        if !decoded.contains_key(name) {
            decoded.insert(name.to_string(), self.archives.iter().find_map(|archive| archive.interface(name))?.into());
        }
        decoded.get(name).cloned()
    }
}
