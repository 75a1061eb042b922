//! The tables. They use only redb's types for bytes and `u64`, so that the encoding of rows is idler's own.

use crate::encoding::{Reader, write_bytes, write_number};
use crate::{Error, Result};
use redb::{Database, ReadTransaction, ReadableTable, TableDefinition};

/// By version: the number of the type, the key and the value.
const PUTS: TableDefinition<u64, &[u8]> = TableDefinition::new("puts");
/// A row for each put, which is all in its key: see `index_key`.
const INDEX: TableDefinition<&[u8], ()> = TableDefinition::new("index");
/// Each schema by its number, which is the first version that used it, and the other way round.
const TYPES: TableDefinition<u64, &[u8]> = TableDefinition::new("types");
const TYPE_NUMBERS: TableDefinition<&[u8], u64> = TableDefinition::new("type numbers");

/// No key holds this byte, as UTF-8 has no use for it.
const SEPARATOR: u8 = 0xff;

#[derive(Clone, Copy)]
pub struct Put<'a> {
    pub key: &'a [u8],
    pub schema: &'a [u8],
    pub value: &'a [u8],
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub version: u64,
    pub key: Vec<u8>,
    pub schema: Vec<u8>,
    pub value: Vec<u8>,
}

fn index_key(key: &[u8], version: u64) -> Vec<u8> {
    [key, &[SEPARATOR], &version.to_be_bytes()].concat()
}

fn split_index_key(row: &[u8]) -> Result<(&[u8], u64)> {
    match row.split_last_chunk() {
        Some(([key @ .., SEPARATOR], version)) => Ok((key, u64::from_be_bytes(*version))),
        _ => Err(Error::damaged("a row of the index has no version")),
    }
}

pub fn append(database: &Database, new: &[Put]) -> Result<u64> {
    let transaction = database.begin_write()?;
    let (mut puts, mut index) = (transaction.open_table(PUTS)?, transaction.open_table(INDEX)?);
    let (mut types, mut numbers) = (transaction.open_table(TYPES)?, transaction.open_table(TYPE_NUMBERS)?);
    let mut version = puts.last()?.map_or(0, |row| row.0.value());
    for put in new {
        version += 1;
        let known = numbers.get(put.schema)?.map(|number| number.value());
        if known.is_none() {
            numbers.insert(put.schema, version)?;
            types.insert(version, put.schema)?;
        }
        let mut row = Vec::new();
        write_number(&mut row, known.unwrap_or(version));
        write_bytes(&mut row, put.key);
        row.extend(put.value);
        puts.insert(version, &*row)?;
        index.insert(&*index_key(put.key, version), ())?;
    }
    drop((puts, index, types, numbers));
    transaction.commit()?;
    Ok(version)
}

pub fn latest(transaction: &ReadTransaction) -> Result<u64> {
    Ok(transaction.open_table(PUTS)?.last()?.map_or(0, |row| row.0.value()))
}

pub fn entry(transaction: &ReadTransaction, version: u64) -> Result<Entry> {
    let (puts, types) = (transaction.open_table(PUTS)?, transaction.open_table(TYPES)?);
    let row = puts.get(version)?.ok_or_else(|| Error::damaged("a version is missing"))?;
    let mut row = Reader(row.value());
    let schema = types.get(row.number()?)?.ok_or_else(|| Error::damaged("a type is missing"))?.value().to_vec();
    Ok(Entry { version, schema, key: row.bytes()?.to_vec(), value: row.0.to_vec() })
}

pub fn find(transaction: &ReadTransaction, key: &[u8], version: u64) -> Result<Option<Entry>> {
    let (index, first, last) = (transaction.open_table(INDEX)?, index_key(key, 0), index_key(key, version));
    let Some(row) = index.range(&*first..=&*last)?.next_back() else { return Ok(None) };
    entry(transaction, split_index_key(row?.0.value())?.1).map(Some)
}

pub fn keys(transaction: &ReadTransaction, version: u64) -> Result<Vec<Vec<u8>>> {
    let (index, mut keys) = (transaction.open_table(INDEX)?, Vec::<Vec<u8>>::new());
    for row in index.iter()? {
        let row = row?.0;
        let (key, since) = split_index_key(row.value())?;
        if since <= version && keys.last().is_none_or(|last| last != key) {
            keys.push(key.to_vec());
        }
    }
    // The separator puts a key after those that it is the start of.
    keys.sort();
    Ok(keys)
}
