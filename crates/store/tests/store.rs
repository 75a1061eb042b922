//! The store against a model, and against damage.

use idler_store::{Error, Put, Schema, Store};
use std::collections::BTreeMap;
use std::fs;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Some are the start of others, and one is empty.
const KEYS: [&[u8]; 6] = [b"", b"a", b"a\0", b"ab", b"b", "é".as_bytes()];

const OLD_STORE: &[u8] = include_bytes!("../../../tests/store/format-1.store");

#[test]
fn every_version_agrees_with_a_map() -> Outcome {
    let (folder, mut random) = (tempfile::tempdir()?, fastrand::Rng::with_seed(1));
    let (path, mut versions) = (folder.path().join("store"), vec![BTreeMap::new()]);
    for _ in 0..3 {
        let store = Store::open(&path)?;
        for _ in 0..5 {
            let values: Vec<[u8; 2]> = (0..random.usize(1..4)).map(|_| [random.u8(..3), random.u8(..)]).collect();
            let mut key = || KEYS[random.usize(..KEYS.len())];
            let puts: Vec<Put> = values.iter().map(|value| Put { key: key(), schema: &value[..1], value }).collect();
            for put in &puts {
                let mut next = versions[versions.len() - 1].clone();
                next.insert(put.key.to_vec(), (put.schema.to_vec(), put.value.to_vec()));
                versions.push(next);
            }
            assert_eq!(store.append(&puts)?, versions.len() as u64 - 1);
        }
    }
    let store = Store::inspect(&path)?;
    for (version, model) in (0..).zip(&versions) {
        assert!(store.keys(version)?.iter().eq(model.keys()));
        for key in KEYS {
            assert_eq!(store.find(key, version)?.map(|it| (it.schema, it.value)).as_ref(), model.get(key));
        }
    }
    Ok(())
}

#[test]
fn an_empty_or_unfinished_file_becomes_a_store() -> Outcome {
    for contents in [&b""[..], b"idler store: new", &[b"idler store: new", &OLD_STORE[16..9000]].concat()] {
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, contents)?;
        assert!(matches!(Store::inspect(file.path()), Err(Error::NotAStore)));
        assert_eq!(Store::open(file.path())?.latest(), 0);
        assert_eq!(Store::inspect(file.path())?.latest(), 0);
    }
    Ok(())
}

#[test]
fn a_damaged_file_is_refused_and_kept_or_else_is_whole() -> Outcome {
    let (file, mut random, mut refused) = (tempfile::NamedTempFile::new()?, fastrand::Rng::with_seed(2), 0);
    let entries = |store: Store| (1..=26).map(|version| store.entry(version)).collect::<Result<Vec<_>, _>>();
    fs::write(&file, OLD_STORE)?;
    let whole = entries(Store::inspect(file.path())?)?;
    let used: Vec<usize> = (0..OLD_STORE.len()).filter(|&it| OLD_STORE[it] != 0 && OLD_STORE[it] != 0xff).collect();
    for round in 0u32..std::env::var("IDLER_MUTANTS").map_or(Ok(60), |it| it.parse())? {
        let (mut bytes, place) =
            (OLD_STORE.to_vec(), used[random.usize(..if matches!(round % 10, 1..4) { 100 } else { used.len() })]);
        if round.is_multiple_of(10) {
            bytes.truncate(place + 1)
        } else {
            bytes[place] ^= random.u8(1..)
        }
        fs::write(&file, &bytes)?;
        match Store::open(file.path()) {
            Ok(store) => assert_eq!(entries(store)?, whole, "with byte {place} changed"),
            Err(_) => {
                assert!(fs::read(&file)? == bytes);
                refused += 1;
            }
        }
    }
    assert!(refused > 10);
    Ok(())
}

#[test]
fn damaged_records_give_errors_and_no_panic() -> Outcome {
    let (file, mut random, mut errors) = (tempfile::NamedTempFile::new()?, fastrand::Rng::with_seed(3), 0);
    fs::write(&file, OLD_STORE)?;
    let store = Store::inspect(file.path())?;
    for _ in 0..2000 {
        let mut entry = store.entry(random.u64(1..=store.latest()))?;
        let bytes = if random.bool() { &mut entry.schema } else { &mut entry.value };
        let place = random.usize(..bytes.len());
        bytes[place] = random.u8(..);
        let shown =
            Schema::parse(&entry.schema).and_then(|schema| Ok((schema.to_string(), schema.show(&entry.value, 1000)?)));
        errors += usize::from(shown.is_err());
    }
    assert!((100..1900).contains(&errors));
    Ok(())
}
