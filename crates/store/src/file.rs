//! The file: a header of idler's own, and after it the pages of redb.

use crate::{Error, FORMAT, Result};
use redb::{BackendError, StorageBackend};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::unix::fs::FileExt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const HEADER_SIZE: u64 = 4096;
const MAGIC: [u8; 16] = *b"idler store\0\r\n\x1a\n";
/// In place of `MAGIC` until the empty store is durable.
const UNFINISHED: [u8; 16] = *b"idler store: new";
const FORMAT_AT: usize = 16;
const IDENTITY_AT: usize = 24;

/// The store's identity, or `None` if the file is empty or its making was cut short.
pub fn read_header(file: &File) -> Result<Option<u64>> {
    let metadata = file.metadata()?;
    let mut header = [0; IDENTITY_AT + 8];
    match metadata.len() {
        _ if !metadata.is_file() => return Err(Error::NotAStore),
        0 => return Ok(None),
        length => file.read_exact_at(&mut header[..length.min(IDENTITY_AT as u64 + 8) as usize], 0)?,
    }
    match (header.as_chunks().0[0], u32::from_le_bytes(header[FORMAT_AT..].as_chunks().0[0])) {
        (UNFINISHED, _) => Ok(None),
        (MAGIC, format) if format > FORMAT => Err(Error::NewerFormat(format)),
        (MAGIC, format) if format == 0 || metadata.len() <= HEADER_SIZE => Err(Error::damaged("it is cut short")),
        (MAGIC, _) => Ok(Some(u64::from_le_bytes(header[IDENTITY_AT..].as_chunks().0[0]))),
        _ => Err(Error::NotAStore),
    }
}

pub fn begin_header(file: &File) -> io::Result<()> {
    file.set_len(0)?;
    file.write_all_at(&UNFINISHED, 0)?;
    file.sync_data()?;
    file.set_len(HEADER_SIZE)
}

/// Gives the new store's identity.
pub fn finish_header(file: &File) -> io::Result<u64> {
    let identity = RandomState::new().hash_one(std::time::SystemTime::now());
    file.write_all_at(&[&MAGIC[..], &FORMAT.to_le_bytes(), &[0; 4], &identity.to_le_bytes()].concat(), 0)?;
    file.sync_data().map(|()| identity)
}

type Outcome<T> = std::result::Result<T, BackendError>;

/// What follows the header.
#[derive(Debug)]
pub struct Pages(pub Arc<File>);

impl StorageBackend for Pages {
    fn len(&self) -> Outcome<u64> {
        Ok(self.0.metadata()?.len().saturating_sub(HEADER_SIZE))
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Outcome<()> {
        Ok(self.0.read_exact_at(out, offset.saturating_add(HEADER_SIZE))?)
    }

    fn set_len(&self, length: u64) -> Outcome<()> {
        Ok(self.0.set_len(length.saturating_add(HEADER_SIZE))?)
    }

    fn sync_data(&self) -> Outcome<()> {
        Ok(self.0.sync_data()?)
    }

    fn write(&self, offset: u64, data: &[u8]) -> Outcome<()> {
        Ok(self.0.write_all_at(data, offset.saturating_add(HEADER_SIZE))?)
    }
}

/// Pages whose changes stay in memory. redb writes even to open a database, and more after a crash.
#[derive(Debug)]
pub struct Untouched {
    pages: Pages,
    changes: Mutex<Changes>,
}

#[derive(Debug)]
struct Changes {
    length: u64,
    /// How much of the file has never been cut off.
    kept: u64,
    writes: Vec<(u64, Vec<u8>)>,
}

impl Untouched {
    pub fn new(file: &Arc<File>) -> io::Result<Self> {
        let length = file.metadata()?.len().saturating_sub(HEADER_SIZE);
        Ok(Untouched {
            pages: Pages(file.clone()),
            changes: Changes { length, kept: length, writes: Vec::new() }.into(),
        })
    }

    fn changes(&self) -> MutexGuard<'_, Changes> {
        self.changes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StorageBackend for Untouched {
    fn len(&self) -> Outcome<u64> {
        Ok(self.changes().length)
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Outcome<()> {
        let (changes, end) = (self.changes(), offset.saturating_add(out.len() as u64));
        if end > changes.length {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        let (kept, cleared) = out.split_at_mut((changes.kept.clamp(offset, end) - offset) as usize);
        self.pages.read(offset, kept)?;
        cleared.fill(0);
        for (start, data) in &changes.writes {
            let (from, to) = (offset.max(*start), end.min(start + data.len() as u64));
            if from < to {
                out[(from - offset) as usize..(to - offset) as usize]
                    .copy_from_slice(&data[(from - start) as usize..(to - start) as usize]);
            }
        }
        Ok(())
    }

    fn set_len(&self, length: u64) -> Outcome<()> {
        let mut changes = self.changes();
        (changes.length, changes.kept) = (length, changes.kept.min(length));
        changes.writes.iter_mut().for_each(|(start, data)| data.truncate(length.saturating_sub(*start) as usize));
        Ok(())
    }

    fn sync_data(&self) -> Outcome<()> {
        Ok(())
    }

    fn write(&self, offset: u64, data: &[u8]) -> Outcome<()> {
        self.changes().writes.push((offset, data.to_vec()));
        Ok(())
    }
}
