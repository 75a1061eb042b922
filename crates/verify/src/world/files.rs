//! Files in memory, over the real ones. Each call is answered as its function in `idler-host` would.

use super::{MOST_BYTES, Refusal};
use idler_runtime::Call;
use rustc_hash::FxHashMap;
use std::ffi::OsString;
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

/// The `FileKind` of a pipe.
pub const STREAM: i64 = 3;

const FIRST_DESCRIPTOR: i64 = 3;

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Missing,
    Folder,
    /// Its index among the contents.
    File(usize),
}

struct Open {
    file: usize,
    position: usize,
    appends: bool,
}

#[derive(Default)]
pub struct Files {
    entries: FxHashMap<PathBuf, Entry>,
    contents: Vec<Vec<u8>>,
    open: Vec<Option<Open>>,
    /// A name has been made or removed, so a real folder's listing would be wrong.
    renamed: bool,
}

/// Why a call fails: for the program, with an `errno`, or for the verifier.
enum Fault {
    Error(i64),
    Refused(Refusal),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Fault::Error(failure(&error))
    }
}

fn error<T>(errno: i32) -> Result<T, Fault> {
    Err(Fault::Error(-i64::from(errno)))
}

pub fn failure(error: &io::Error) -> i64 {
    -i64::from(error.raw_os_error().unwrap_or(libc::EIO))
}

/// Answers `idler_read`.
pub fn read(call: &Call, contents: &[u8], position: &mut usize) -> i64 {
    let rest = contents.get(*position..).unwrap_or_default();
    let part = &rest[..rest.len().min(call.integer(2) as usize)];
    call.store(1, part);
    *position += part.len();
    part.len() as i64
}

fn path(call: &Call, argument: usize) -> Result<PathBuf, Fault> {
    match call.c_string(argument) {
        name if name.is_empty() => error(libc::ENOENT),
        name => Ok(std::path::absolute(OsString::from_vec(name))?),
    }
}

impl Files {
    pub fn answer(&mut self, call: &Call) -> Result<i64, Refusal> {
        match self.by_name(call) {
            Ok(result) | Err(Fault::Error(result)) => Ok(result),
            Err(Fault::Refused(refusal)) => Err(refusal),
        }
    }

    fn add(&mut self, contents: Vec<u8>) -> Entry {
        self.contents.push(contents);
        Entry::File(self.contents.len() - 1)
    }

    /// Reads a real file when it is first named.
    fn entry(&mut self, path: &Path) -> Result<Entry, Fault> {
        if let Some(&entry) = self.entries.get(path) {
            return Ok(entry);
        }
        let entry = match std::fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Entry::Missing,
            Err(error) => return Err(error.into()),
            Ok(status) if status.is_dir() => Entry::Folder,
            Ok(status) if !status.is_file() => return Err(Fault::Refused(Refusal::CannotReplay)),
            Ok(status) if status.len() > MOST_BYTES as u64 => return Err(Fault::Refused(Refusal::TooLarge)),
            Ok(_) => self.add(std::fs::read(path)?),
        };
        self.entries.insert(path.into(), entry);
        Ok(entry)
    }

    fn set(&mut self, path: PathBuf, entry: Entry) -> Result<i64, Fault> {
        if self.entry(path.parent().unwrap_or(&path))? != Entry::Folder {
            return error(libc::ENOENT);
        }
        self.renamed = true;
        self.entries.insert(path, entry);
        Ok(0)
    }

    fn by_name(&mut self, call: &Call) -> Result<i64, Fault> {
        match call.symbol {
            "idler_open_folder" if !self.renamed => return Ok(call.perform()),
            "idler_next_entry" | "closedir" => return Ok(call.perform()),
            "idler_open" | "idler_create" | "idler_path_status" | "idler_access" | "idler_make_folder"
            | "idler_remove_link" | "idler_rename" => {}
            _ => return self.by_descriptor(call),
        }
        let path = path(call, 0)?;
        match (call.symbol, self.entry(&path)?) {
            ("idler_make_folder", Entry::Missing) => self.set(path, Entry::Folder),
            ("idler_make_folder" | "idler_create", Entry::Folder | Entry::File(_)) => error(libc::EEXIST),
            ("idler_open" | "idler_create", Entry::Missing) if call.integer(1) != 0 => {
                let entry = self.add(Vec::new());
                self.set(path, entry)?;
                Ok(self.open(self.contents.len() - 1, call))
            }
            (_, Entry::Missing) => error(libc::ENOENT),
            ("idler_open", Entry::File(file)) => Ok(self.open(file, call)),
            ("idler_access", _) => Ok(0),
            ("idler_path_status", entry) => {
                let size = if let Entry::File(file) = entry { self.contents[file].len() } else { 0 };
                call.store(2, &[size as i64, 0o700, 0, 0]);
                Ok((entry == Entry::Folder).into())
            }
            ("idler_rename", Entry::Folder) => Err(Fault::Refused(Refusal::CannotReplay)),
            (_, Entry::Folder) => error(libc::EISDIR),
            ("idler_rename", entry) => {
                self.set(self::path(call, 1)?, entry)?;
                if path == self::path(call, 1)? { Ok(0) } else { self.set(path, Entry::Missing) }
            }
            _ => self.set(path, Entry::Missing),
        }
    }

    fn open(&mut self, file: usize, call: &Call) -> i64 {
        let appends = call.symbol == "idler_open" && call.integer(1) == 2;
        self.open.push(Some(Open { file, position: 0, appends }));
        FIRST_DESCRIPTOR + self.open.len() as i64 - 1
    }

    fn by_descriptor(&mut self, call: &Call) -> Result<i64, Fault> {
        let known = ["idler_read", "idler_write_all", "idler_seek", "idler_resize", "idler_file_status", "idler_close"];
        if !known.contains(&call.symbol) {
            return Err(Fault::Refused(Refusal::CannotReplay));
        }
        let Some(slot) = self.open.get_mut((call.integer(0) - FIRST_DESCRIPTOR) as usize) else {
            return error(libc::EBADF);
        };
        let Some(open) = slot else { return error(libc::EBADF) };
        let contents = &mut self.contents[open.file];
        let resize = |contents: &mut Vec<u8>, size: usize| match size {
            0..=MOST_BYTES => {
                contents.resize(size, 0);
                Ok(())
            }
            _ => Err(Fault::Refused(Refusal::TooLarge)),
        };
        match call.symbol {
            "idler_read" => return Ok(read(call, contents, &mut open.position)),
            "idler_write_all" => {
                let bytes = call.bytes(1, call.integer(2) as usize);
                let start = if open.appends { contents.len() } else { open.position };
                open.position = start + bytes.len();
                resize(contents, open.position.max(contents.len()))?;
                contents[start..open.position].copy_from_slice(&bytes);
            }
            "idler_seek" => {
                let origin = [0, open.position].get(call.integer(2) as usize).copied().unwrap_or(contents.len());
                let Ok(position) = usize::try_from(call.integer(1).saturating_add(origin as i64)) else {
                    return error(libc::EINVAL);
                };
                open.position = position;
                return Ok(position as i64);
            }
            "idler_resize" => resize(contents, call.integer(1) as usize)?,
            "idler_file_status" => call.store(1, &[contents.len(), 1, open.file]),
            _ => *slot = None,
        }
        Ok(0)
    }
}
