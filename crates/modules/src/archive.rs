//! Compiled modules as bytes, from which one interface or definition can be decoded without the rest.

use idler_core::{ConId, Constructor, Definition, GlobalId, hash_name};
use idler_frontend::Interface;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A kind of entry, then its id.
type Key = [u8; 9];

/// A key, then the offset at which its value ends.
const INDEX_ENTRY_BYTES: usize = size_of::<Key>() + size_of::<u32>();

fn key(kind: u8, id: u64) -> Key {
    let mut key = [kind; size_of::<Key>()];
    key[1..].copy_from_slice(&id.to_be_bytes());
    key
}

fn interface_key(module: &str) -> Key {
    key(0, hash_name(module, ""))
}

fn definition_key(id: GlobalId) -> Key {
    key(1, id.0)
}

fn constructor_key(id: ConId) -> Key {
    key(2, id.0)
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("interfaces and Core have no part that cannot be encoded")
}

/// The number of entries, an index sorted by key, and then the values in the same order.
#[derive(Clone, Serialize, Deserialize)]
pub struct Archive(Cow<'static, [u8]>);

impl Archive {
    pub fn of_module(name: &str, interface: &Interface, core: &idler_core::Module) -> Self {
        let definitions = core.definitions.iter().map(|it| (definition_key(it.id), encode(it)));
        let constructors = core.constructors.iter().map(|it| (constructor_key(it.id), encode(it)));
        Self::of_entries(definitions.chain(constructors).chain([(interface_key(name), encode(interface))]).collect())
    }

    pub fn merge(archives: &[Archive]) -> Self {
        Self::of_entries(archives.iter().flat_map(Archive::entries).collect())
    }

    /// Takes what [`Archive::as_bytes`] gave.
    pub fn from_static(bytes: &'static [u8]) -> Self {
        Archive(Cow::Borrowed(bytes))
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn definition_ids(&self) -> impl Iterator<Item = GlobalId> {
        let id = |[_, id @ ..]: Key| GlobalId(u64::from_be_bytes(id));
        self.entries()
            .map(move |(key, _)| (key, id(key)))
            .filter(|(key, id)| *key == definition_key(*id))
            .map(|it| it.1)
    }

    pub(crate) fn encoded_interface(&self, module: &str) -> Option<&[u8]> {
        self.find(interface_key(module))
    }

    pub(crate) fn interface(&self, module: &str) -> Option<Interface> {
        self.decode(interface_key(module))
    }

    pub(crate) fn definition(&self, id: GlobalId) -> Option<Definition> {
        self.decode(definition_key(id))
    }

    pub(crate) fn constructor(&self, id: ConId) -> Option<Constructor> {
        self.decode(constructor_key(id))
    }

    fn of_entries(mut entries: Vec<(Key, impl AsRef<[u8]>)>) -> Self {
        entries.sort_by_key(|(key, _)| *key);
        let mut bytes = (entries.len() as u32).to_le_bytes().to_vec();
        let mut end = 0;
        for (key, value) in &entries {
            end += value.as_ref().len() as u32;
            bytes.extend(key.iter().chain(&end.to_le_bytes()));
        }
        entries.iter().for_each(|(_, value)| bytes.extend(value.as_ref()));
        Archive(Cow::Owned(bytes))
    }

    fn index_and_values(&self) -> (&[[u8; INDEX_ENTRY_BYTES]], &[u8]) {
        let Some((count, rest)) = self.0.split_first_chunk() else { return (&[], &[]) };
        let (index, values) = rest.split_at(u32::from_le_bytes(*count) as usize * INDEX_ENTRY_BYTES);
        (index.as_chunks().0, values)
    }

    fn entry(&self, position: usize) -> (Key, &[u8]) {
        let (index, values) = self.index_and_values();
        let end_of = |position: usize| {
            let [.., a, b, c, d] = index[position];
            u32::from_le_bytes([a, b, c, d]) as usize
        };
        let [key @ .., _, _, _, _] = index[position];
        (key, &values[position.checked_sub(1).map_or(0, end_of)..end_of(position)])
    }

    fn entries(&self) -> impl Iterator<Item = (Key, &[u8])> {
        (0..self.index_and_values().0.len()).map(|position| self.entry(position))
    }

    fn find(&self, key: Key) -> Option<&[u8]> {
        let position = self.index_and_values().0.binary_search_by(|entry| entry[..key.len()].cmp(&key)).ok()?;
        Some(self.entry(position).1)
    }

    fn decode<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        postcard::from_bytes(self.find(key)?).ok()
    }
}
