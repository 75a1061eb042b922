//! Weak pointers and stable names: tables whose keys keep nothing alive.

use crate::object::Pointer;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, VecDeque};

pub struct Weak {
    pub key: Pointer,
    pub value: Pointer,
    pub finalizer: Option<Pointer>,
    at_exit: bool,
}

/// The entries that a collection has to look at are kept apart: a minor one skips those that are all old.
#[derive(Default)]
pub struct Weaks {
    pub young: BTreeMap<u64, Weak>,
    pub old: BTreeMap<u64, Weak>,
    /// The finalizers of dead keys, which have yet to be run.
    pub due: VecDeque<Pointer>,
    pub young_names: FxHashMap<Pointer, u64>,
    pub old_names: FxHashMap<Pointer, u64>,
    /// See Note [Fingerprints]. The earliest come first.
    pub fingerprints: Vec<(Pointer, u128)>,
    numbers: u64,
}

impl Weaks {
    /// No two nodes give the same number, so one that is sent to another stands for nothing there.
    pub fn numbered_from(numbers: u64) -> Self {
        Weaks { numbers, ..Weaks::default() }
    }

    /// All that the weak pointers would keep alive.
    pub fn contents(&self) -> impl Iterator<Item = Pointer> {
        let weaks = self.young.values().chain(self.old.values());
        weaks.flat_map(|weak| [weak.value].into_iter().chain(weak.finalizer)).chain(self.due.iter().copied())
    }

    pub fn add(&mut self, key: Pointer, value: Pointer, finalizer: Option<Pointer>, at_exit: bool) -> u64 {
        self.numbers += 1;
        self.young.insert(self.numbers, Weak { key, value, finalizer, at_exit });
        self.numbers
    }

    pub fn value(&self, number: u64) -> Option<Pointer> {
        self.young.get(&number).or_else(|| self.old.get(&number)).map(|weak| weak.value)
    }

    /// Gives its finalizer.
    pub fn kill(&mut self, number: u64) -> Option<Pointer> {
        self.young.remove(&number).or_else(|| self.old.remove(&number))?.finalizer
    }

    /// The latest goes first.
    pub fn kill_at_exit(&mut self) {
        self.young.append(&mut self.old);
        let ended: Vec<_> = self.young.extract_if(.., |_, weak| weak.at_exit).collect();
        self.due.extend(ended.into_iter().rev().filter_map(|(_, weak)| weak.finalizer));
    }

    pub fn name(&mut self, object: Pointer) -> u64 {
        let object = object.settled();
        self.old_names.get(&object).copied().unwrap_or_else(|| {
            *self.young_names.entry(object).or_insert_with(|| {
                self.numbers += 1;
                self.numbers
            })
        })
    }

    pub fn concerns(&self, major: bool) -> bool {
        let young = self.young.len() + self.due.len() + self.young_names.len() + self.fingerprints.len();
        young > 0 || major && self.old.len() + self.old_names.len() > 0
    }
}
