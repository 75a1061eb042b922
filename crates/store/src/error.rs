//! Why a store could not be opened, read or written.

use std::{fmt, io};

#[derive(Debug)]
pub enum Error {
    NotAStore,
    NewerFormat(u32),
    InUse,
    Damaged(String),
    TooLarge,
    Io(io::Error),
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn damaged(what: &str) -> Self {
        Error::Damaged(what.to_owned())
    }

    /// The `errno` that is closest in meaning.
    pub fn number(&self) -> i32 {
        match self {
            Error::NotAStore | Error::Damaged(_) => libc::EBADMSG,
            Error::NewerFormat(_) => libc::ENOTSUP,
            Error::InUse => libc::EBUSY,
            Error::TooLarge => libc::EMSGSIZE,
            Error::Io(error) => error.raw_os_error().unwrap_or(libc::EIO),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::NotAStore => write!(out, "it is not an idler store"),
            Error::NewerFormat(format) => {
                write!(out, "it has format {format}, and this idler reads up to format {}", crate::FORMAT)
            }
            Error::InUse => write!(out, "it is open in another process"),
            Error::Damaged(what) => write!(out, "the store is damaged: {what}"),
            Error::TooLarge => write!(out, "a value may take at most 3 GB"),
            Error::Io(error) => write!(out, "{}", error.to_string().split(" (os error").next().unwrap_or_default()),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Error::Io(error)
    }
}

macro_rules! from_redb {
    ($($error:ident),*) => {$(
        impl From<redb::$error> for Error {
            fn from(error: redb::$error) -> Self {
                match redb::Error::from(error) {
                    redb::Error::Io(error) if error.raw_os_error().is_some() => Error::Io(error),
                    redb::Error::PreviousIo => Error::Io(io::Error::from_raw_os_error(libc::EIO)),
                    redb::Error::ValueTooLarge(_) => Error::TooLarge,
                    other => Error::Damaged(other.to_string()),
                }
            }
        }
    )*};
}

from_redb!(CommitError, DatabaseError, StorageError, TableError, TransactionError);
