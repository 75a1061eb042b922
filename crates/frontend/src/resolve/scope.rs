//! Nested scopes of local variables and type variables.

use super::Resolver;
use super::dependency::Site;
use crate::resolved::{Fixity, Local, Text};
use rustc_hash::FxHashMap;

pub(super) struct Scope<T> {
    visible: FxHashMap<Text, T>,
    /// Each name that was bound, with what it shadowed.
    trail: Vec<(Text, Option<T>)>,
}

impl<T> Default for Scope<T> {
    fn default() -> Self {
        Scope { visible: FxHashMap::default(), trail: Vec::new() }
    }
}

impl<T> Scope<T> {
    pub fn get(&self, text: &str) -> Option<&T> {
        self.visible.get(text)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.visible.keys().map(|text| &**text)
    }

    pub fn bind(&mut self, text: Text, value: T) {
        let shadowed = self.visible.insert(text.clone(), value);
        self.trail.push((text, shadowed));
    }

    pub fn depth(&self) -> usize {
        self.trail.len()
    }

    pub fn unwind(&mut self, depth: usize) {
        for (text, shadowed) in self.trail.drain(depth..).rev() {
            match shadowed {
                Some(value) => self.visible.insert(text, value),
                None => self.visible.remove(&text),
            };
        }
    }
}

#[derive(Clone)]
pub(super) struct LocalValue {
    pub local: Local,
    pub fixity: Fixity,
    /// Present if its uses count as dependencies.
    pub site: Option<Site>,
}

impl Resolver<'_> {
    /// Whatever `body` binds goes out of scope after it.
    pub(super) fn scoped<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let depths = (self.values.depth(), self.type_variables.depth());
        let result = body(self);
        self.values.unwind(depths.0);
        self.type_variables.unwind(depths.1);
        result
    }

    pub(super) fn bind_value(&mut self, text: &Text, fixity: Fixity, site: Option<Site>) -> Local {
        let local = self.supply.fresh(text.clone());
        self.values.bind(text.clone(), LocalValue { local: local.clone(), fixity, site });
        local
    }

    /// Gives the locals bound since the scope had that depth, and makes their uses count as uses of `site`.
    pub(super) fn attribute_since(&mut self, depth: usize, site: Site) -> Vec<Local> {
        let Scope { visible, trail } = &mut self.values;
        let locals = trail[depth..].iter().filter_map(|(text, _)| {
            let value = visible.get_mut(text)?;
            value.site = Some(site);
            Some(value.local.clone())
        });
        let mut locals: Vec<Local> = locals.collect();
        locals.sort_by_key(|local| local.number);
        locals.dedup();
        locals
    }

    pub(super) fn bind_type_variable(&mut self, text: &Text) -> Local {
        let local = self.supply.fresh(text.clone());
        self.type_variables.bind(text.clone(), local.clone());
        local
    }
}
