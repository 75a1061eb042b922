//! The versioned store on disk. docs/store-format.md gives its format.
//!
//! Nothing is ever overwritten: each put is a row of its own, and a version sees the rows up to its number.
//! Keys, types and values are bytes here. The library's codecs make them, and `schema` and `show` read them.

#![forbid(unsafe_code)]

pub mod encoding;
mod error;
mod file;
mod schema;
mod show;
mod tables;

pub use error::{Error, Result};
pub use schema::Schema;
pub use show::quoted;
pub use tables::{Entry, Put};

use file::{Pages, Untouched};
use redb::{Database, ReadTransaction, ReadableDatabase};
use std::fs::{File, TryLockError};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

/// The newest format that can be read, and the one that is written.
pub const FORMAT: u32 = 1;

const CACHE_BYTES: usize = 256 << 20;

pub struct Store {
    /// It is replaced only after a failed write, so readers share this lock and never wait for a writer.
    database: RwLock<Option<Database>>,
    /// Whether the database writes to the file. If not, the next write opens it again.
    writer: Mutex<bool>,
    file: Arc<File>,
    identity: u64,
    latest: AtomicU64,
}

fn check_lock(outcome: std::result::Result<(), TryLockError>) -> Result<()> {
    outcome.map_err(|error| if let TryLockError::Error(error) = error { Error::Io(error) } else { Error::InUse })
}

fn open_for_writing(file: &Arc<File>) -> Result<Database> {
    Ok(Database::builder().set_cache_size(CACHE_BYTES).create_with_backend(Pages(file.clone()))?)
}

/// Checks every page, and changes none.
fn open_untouched(file: &Arc<File>) -> Result<Database> {
    let mut builder = Database::builder();
    Ok(builder
        .set_cache_size(CACHE_BYTES)
        .set_check_integrity_on_open(true)
        .create_with_backend(Untouched::new(file)?)?)
}

impl Store {
    /// Makes the store if the file is missing or empty. A file that is refused is left as it was.
    pub fn open(path: &Path) -> Result<Self> {
        let file = Arc::new(File::options().read(true).write(true).create(true).truncate(false).open(path)?);
        check_lock(file.try_lock())?;
        if let Some(identity) = file::read_header(&file)? {
            tables::latest(&open_untouched(&file)?.begin_read()?)?;
            return Store::new(open_for_writing(&file)?, true, file, identity);
        }
        file::begin_header(&file)?;
        let database = open_for_writing(&file)?;
        tables::append(&database, &[])?;
        let identity = file::finish_header(&file)?;
        if let Some(Ok(folder)) = path.canonicalize()?.parent().map(File::open) {
            folder.sync_all()?;
        }
        Store::new(database, true, file, identity)
    }

    /// For reading only. It changes nothing, even in a store whose writer was killed.
    pub fn inspect(path: &Path) -> Result<Self> {
        // Opening a named pipe would otherwise wait for a writer.
        let file = Arc::new(File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?);
        check_lock(file.try_lock_shared())?;
        let identity = file::read_header(&file)?.ok_or(Error::NotAStore)?;
        Store::new(open_untouched(&file)?, false, file, identity)
    }

    fn new(database: Database, writes: bool, file: Arc<File>, identity: u64) -> Result<Self> {
        let latest = tables::latest(&database.begin_read()?)?.into();
        Ok(Store { database: Some(database).into(), writer: writes.into(), file, identity, latest })
    }

    pub fn is_at(&self, path: &Path) -> bool {
        matches!((self.file.metadata(), path.metadata()), (Ok(a), Ok(b)) if (a.dev(), a.ino()) == (b.dev(), b.ino()))
    }

    /// A random number, drawn when the store was made.
    pub fn identity(&self) -> u64 {
        self.identity
    }

    pub fn latest(&self) -> u64 {
        self.latest.load(Ordering::Acquire)
    }

    /// Makes a version for each put, all or none of them. Gives the last, once they are durable.
    pub fn append(&self, puts: &[Put]) -> Result<u64> {
        let mut writes = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        if !*writes {
            self.reopen(&mut writes)?;
        }
        let outcome = self.with_database(|database| tables::append(database, puts));
        match outcome {
            Ok(latest) => self.latest.store(latest, Ordering::Release),
            // redb refuses even reads after a failed write. The first error is the one to report.
            Err(_) => drop(self.reopen(&mut writes)),
        }
        outcome
    }

    /// If the file cannot be written, it can at least be read afterwards.
    fn reopen(&self, writes: &mut bool) -> Result<()> {
        let mut database = self.database.write().unwrap_or_else(PoisonError::into_inner);
        *database = None;
        let outcome = open_for_writing(&self.file).map(|opened| *database = Some(opened));
        *writes = outcome.is_ok();
        if !*writes {
            *database = open_untouched(&self.file).ok();
        }
        outcome
    }

    fn with_database<T>(&self, work: impl FnOnce(&Database) -> Result<T>) -> Result<T> {
        let database = self.database.read().unwrap_or_else(PoisonError::into_inner);
        work(database.as_ref().ok_or_else(|| Error::damaged("it could not be opened again after a failed write"))?)
    }

    fn read<T>(&self, query: impl Fn(&ReadTransaction) -> Result<T>) -> Result<T> {
        let attempt = || self.with_database(|database| query(&database.begin_read()?));
        attempt().or_else(|_| {
            // A write may have failed just now. Its writer repairs that before letting go.
            let _writer = self.writer.lock();
            attempt()
        })
    }

    /// The put that made this version.
    pub fn entry(&self, version: u64) -> Result<Entry> {
        self.read(|transaction| tables::entry(transaction, version))
    }

    /// The last put of the key, up to that version.
    pub fn find(&self, key: &[u8], version: u64) -> Result<Option<Entry>> {
        self.read(|transaction| tables::find(transaction, key, version))
    }

    /// The keys that a version has, in order.
    pub fn keys(&self, version: u64) -> Result<Vec<Vec<u8>>> {
        self.read(|transaction| tables::keys(transaction, version))
    }
}
