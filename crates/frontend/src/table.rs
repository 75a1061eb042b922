//! A map that is kept encoded, so that loading it costs one copy and a look-up decodes one entry.

use serde::de::{DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::marker::PhantomData;

/// A key, then the offset of its entry.
const ROW: usize = 12;

#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Table<T> {
    /// Rows in the order of their keys.
    index: Bytes,
    entries: Bytes,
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
        Table { index: Bytes(index), entries: Bytes(entries), entry: PhantomData }
    }

    pub fn get(&self, key: u64) -> Option<T> {
        let (rows, _) = self.index.0.as_chunks::<ROW>();
        let key = key.to_be_bytes();
        let row = &rows[rows.binary_search_by(|row| row[..key.len()].cmp(&key)).ok()?];
        let offset = u32::from_be_bytes(*row.last_chunk()?);
        postcard::from_bytes(self.entries.0.get(offset as usize..)?).ok()
    }
}

/// Serde would visit a `Vec<u8>` byte by byte.
#[derive(Debug)]
struct Bytes(Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(BytesVisitor)
    }
}

struct BytesVisitor;

impl Visitor<'_> for BytesVisitor {
    type Value = Bytes;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("bytes")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Bytes, E> {
        Ok(Bytes(bytes.to_vec()))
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
