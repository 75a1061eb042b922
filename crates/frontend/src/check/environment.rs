//! What is known of top-level names: those that this module declares, and those in interfaces.

use super::built_in;
use crate::Interfaces;
use crate::interface::{Class, DataConstructor, Equation, Instance, Interface, TypeConstructor, TypeForm, Value};
use crate::resolve::Exports;
use crate::resolved::{Global, Text};
use crate::table::Table;
use crate::types::Type;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

pub struct Environment<'a> {
    modules: Modules<'a>,
    pub values: Entities<Value>,
    pub constructors: Entities<DataConstructor>,
    pub types: Entities<TypeConstructor>,
    pub instances: Rules<Instance>,
    pub equations: Rules<Equation>,
}

struct Modules<'a> {
    current: Text,
    find: Interfaces<'a>,
    loaded: FxHashMap<Text, Option<Arc<Interface>>>,
    /// See Note [Orphans].
    orphans: BTreeMap<Text, Vec<u64>>,
}

impl Modules<'_> {
    fn interface(&mut self, module: &Text) -> Option<&Interface> {
        if *module == self.current {
            return None;
        }
        self.loaded.entry(module.clone()).or_insert_with(|| (self.find)(module)).as_deref()
    }
}

/// The entities of one namespace, by the hashes of their names.
pub struct Entities<T> {
    declared: FxHashMap<u64, Rc<T>>,
    imported: FxHashMap<u64, Rc<T>>,
}

impl<T: Serialize + DeserializeOwned> Entities<T> {
    fn new() -> Self {
        Entities { declared: FxHashMap::default(), imported: FxHashMap::default() }
    }

    pub fn declare(&mut self, name: &Global, entity: T) {
        self.declared.insert(name.hash, Rc::new(entity));
    }

    fn get(&mut self, name: &Global, load: impl FnOnce() -> Option<T>) -> Option<Rc<T>> {
        if let Some(entity) = self.imported.get(&name.hash).or_else(|| self.declared.get(&name.hash)) {
            return Some(entity.clone());
        }
        Some(self.imported.entry(name.hash).or_insert(Rc::new(load()?)).clone())
    }

    fn table(&self) -> Table<T> {
        Table::new(self.declared.iter().map(|(&hash, entity)| (hash, &**entity)))
    }
}

/// Instances of classes, or equations of open families.
pub struct Rules<T> {
    declared: FxHashMap<u64, Rc<Vec<T>>>,
    /// The classes or families of which this module declares orphans.
    orphaned: BTreeSet<u64>,
    imported: FxHashMap<(u64, Text), Rc<Vec<T>>>,
    /// The modules that are searched whatever the arguments are.
    homes: FxHashMap<u64, Vec<Text>>,
    table_of: fn(&Interface) -> &Table<Vec<T>>,
}

impl<T: Clone + Serialize + DeserializeOwned> Rules<T> {
    fn new(table_of: fn(&Interface) -> &Table<Vec<T>>) -> Self {
        let (declared, imported, homes) = Default::default();
        Rules { declared, orphaned: BTreeSet::new(), imported, homes, table_of }
    }

    /// Gives its position among those declared for `owner`.
    pub fn declare(&mut self, owner: &Global, rule: T, orphan: bool) -> usize {
        if orphan {
            self.orphaned.insert(owner.hash);
        }
        let rules = Rc::make_mut(self.declared.entry(owner.hash).or_default());
        rules.push(rule);
        rules.len() - 1
    }

    pub fn declared_mut(&mut self, owner: &Global, position: usize) -> &mut T {
        &mut Rc::make_mut(self.declared.entry(owner.hash).or_default())[position]
    }

    fn candidates(&mut self, modules: &mut Modules, owner: &Global, arguments: &[Type]) -> Vec<Rc<Vec<T>>> {
        let homes = self.homes.entry(owner.hash).or_insert_with(|| {
            let orphanages = modules.orphans.iter().filter(|(_, owners)| owners.contains(&owner.hash));
            let others = orphanages.map(|(module, _)| module.clone()).filter(|module| *module != owner.module);
            others.chain([owner.module.clone()]).collect()
        });
        let mut searched: Vec<&Text> = homes.iter().collect();
        for argument in arguments {
            if let Type::Constructor(name, _) = argument
                && !searched.contains(&&name.module)
            {
                searched.push(&name.module);
            }
        }
        let imported = searched.into_iter().map(|module| {
            let rules = self.imported.entry((owner.hash, module.clone())).or_insert_with(|| {
                let rules = modules.interface(module).and_then(|it| (self.table_of)(it).get(owner.hash));
                Rc::new(rules.unwrap_or_default())
            });
            rules.clone()
        });
        imported.chain(self.declared.get(&owner.hash).cloned()).collect()
    }

    fn table(&self) -> Table<Vec<T>> {
        Table::new(self.declared.iter().map(|(&hash, rules)| (hash, &**rules)))
    }
}

impl<'a> Environment<'a> {
    pub fn new(current: Text, imports: &[Arc<Interface>], find: Interfaces<'a>) -> Self {
        let orphans = imports.iter().flat_map(|import| import.orphans.iter().cloned()).collect();
        let loaded = imports.iter().map(|import| (import.name.clone(), Some(import.clone()))).collect();
        Environment {
            modules: Modules { current, find, loaded, orphans },
            values: Entities::new(),
            constructors: Entities::new(),
            types: Entities::new(),
            instances: Rules::new(|interface| &interface.instances),
            equations: Rules::new(|interface| &interface.equations),
        }
    }

    pub fn value(&mut self, name: &Global) -> Option<Rc<Value>> {
        self.values.get(name, || self.modules.interface(&name.module)?.values.get(name.hash))
    }

    pub fn constructor(&mut self, name: &Global) -> Option<Rc<DataConstructor>> {
        self.constructors.get(name, || {
            built_in::constructor(name).or_else(|| self.modules.interface(&name.module)?.constructors.get(name.hash))
        })
    }

    pub fn type_constructor(&mut self, name: &Global) -> Option<Rc<TypeConstructor>> {
        self.types.get(name, || {
            built_in::type_constructor(name).or_else(|| self.modules.interface(&name.module)?.types.get(name.hash))
        })
    }

    /// The instances that may apply to these arguments, whose heads must be in normal form.
    pub fn instances_of(&mut self, class: &Global, arguments: &[Type]) -> Vec<Rc<Vec<Instance>>> {
        self.instances.candidates(&mut self.modules, class, arguments)
    }

    /// Like [`Self::instances_of`].
    pub fn equations_of(&mut self, family: &Global, arguments: &[Type]) -> Vec<Rc<Vec<Equation>>> {
        self.equations.candidates(&mut self.modules, family, arguments)
    }

    pub fn into_interface(self, exports: Exports) -> Interface {
        let Modules { current, mut orphans, .. } = self.modules;
        let orphaned: Vec<u64> = self.instances.orphaned.union(&self.equations.orphaned).copied().collect();
        if !orphaned.is_empty() {
            orphans.insert(current.clone(), orphaned);
        }
        Interface {
            name: current,
            encoded_exports: Table::new([(0, &exports)]),
            exports: OnceLock::from(exports),
            values: self.values.table(),
            constructors: self.constructors.table(),
            types: self.types.table(),
            instances: self.instances.table(),
            equations: self.equations.table(),
            orphans: orphans.into_iter().collect(),
        }
    }
}

impl TypeConstructor {
    pub fn class(&self) -> Option<&Class> {
        match &self.form {
            TypeForm::Class(class) => Some(class),
            _ => None,
        }
    }
}
