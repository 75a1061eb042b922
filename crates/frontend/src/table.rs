//! A map that is kept encoded, so that loading it costs one copy and a look-up decodes one entry.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;

/// A key, then the offset of its entry.
const ROW: usize = 12;

#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Table<T> {
    /// Rows in the order of their keys.
    #[serde(with = "serde_bytes")]
    index: Vec<u8>,
    #[serde(with = "serde_bytes")]
    entries: Vec<u8>,
    entry: PhantomData<fn() -> T>,
}

impl<T: Serialize + DeserializeOwned> Table<T> {
    pub fn new<'a>(entries: impl IntoIterator<Item = (u64, &'a T)>) -> Self
    where
        T: 'a,
    {
        let mut sorted: Vec<_> = entries.into_iter().collect();
        sorted.sort_by_key(|entry| entry.0);
        let (mut index, mut entries) = (Vec::new(), Vec::new());
        for (key, entry) in sorted {
            index.extend(key.to_be_bytes());
            index.extend((entries.len() as u32).to_be_bytes());
            entries = postcard::to_extend(entry, entries).expect("a vector has room for any entry");
        }
        Table { index, entries, entry: PhantomData }
    }

    pub fn get(&self, key: u64) -> Option<T> {
        let (rows, _) = self.index.as_chunks::<ROW>();
        let key = key.to_be_bytes();
        let row = &rows[rows.binary_search_by(|row| row[..key.len()].cmp(&key)).ok()?];
        let offset = u32::from_be_bytes(*row.last_chunk()?);
        postcard::from_bytes(self.entries.get(offset as usize..)?).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::Table;

    #[test]
    fn finds_entries_after_a_round_trip() {
        let (small, large) = ("small".to_owned(), "large".to_owned());
        let encoded = postcard::to_stdvec(&Table::new([(u64::MAX, &large), (7, &small)])).unwrap();
        let table: Table<String> = postcard::from_bytes(&encoded).unwrap();
        assert_eq!([table.get(7), table.get(8), table.get(u64::MAX)], [Some(small), None, Some(large)]);
    }
}
