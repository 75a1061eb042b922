//! Files in memory, over the real ones. Each call is answered as its function in `idler-host` would.

use super::{MOST_BYTES, Refusal};
use idler_runtime::Call;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

/// The `FileKind` of a pipe.
pub const STREAM: i64 = 3;

const FIRST_DESCRIPTOR: i64 = 3;
/// In one path, as on Linux.
const MOST_LINKS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Missing,
    Folder,
    /// Its index among the contents.
    File(usize),
    /// A symbolic link, whose contents are its target.
    Link(usize),
}

struct Open {
    file: usize,
    position: usize,
    appends: bool,
}

#[derive(Default)]
pub struct Files {
    /// By the paths that `resolve` gives, so that a file has one entry however it is named.
    entries: FxHashMap<PathBuf, Entry>,
    /// The folders that are only in memory.
    new_folders: FxHashSet<PathBuf>,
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

/// The last comes first.
fn parts_of(name: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    name.rsplit(|&byte| byte == b'/').map(<[u8]>::to_vec)
}

impl Files {
    pub fn answer(&mut self, call: &Call) -> Result<i64, Refusal> {
        match self.by_name(call) {
            Ok(result) | Err(Fault::Error(result)) => Ok(result),
            Err(Fault::Refused(refusal)) => Err(refusal),
        }
    }

    fn add(&mut self, contents: Vec<u8>) -> usize {
        self.contents.push(contents);
        self.contents.len() - 1
    }

    /// Reads a real file when it is first named.
    fn entry(&mut self, path: &Path) -> Result<Entry, Fault> {
        if let Some(&entry) = self.entries.get(path) {
            return Ok(entry);
        }
        // A link under `/proc` can lead to a pipe, which its target does not name.
        let is_special = || std::fs::metadata(path).is_ok_and(|status| !status.is_file() && !status.is_dir());
        let entry = match std::fs::symlink_metadata(path) {
            _ if path.parent().is_some_and(|parent| self.new_folders.contains(parent)) => Entry::Missing,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Entry::Missing,
            Err(error) => return Err(error.into()),
            Ok(status) if status.is_dir() => Entry::Folder,
            Ok(status) if status.is_symlink() && !is_special() => {
                Entry::Link(self.add(std::fs::read_link(path)?.into_os_string().into_vec()))
            }
            Ok(status) if !status.is_file() => return Err(Fault::Refused(Refusal::CannotReplay)),
            Ok(status) if status.len() > MOST_BYTES as u64 => return Err(Fault::Refused(Refusal::TooLarge)),
            Ok(_) => Entry::File(self.add(std::fs::read(path)?)),
        };
        self.entries.insert(path.into(), entry);
        Ok(entry)
    }

    /// The absolute path without dots or links, but for a last link that is not followed. Its parent is a folder.
    fn resolve(&mut self, name: &[u8], follows_last: bool) -> Result<PathBuf, Fault> {
        let mut path = match name {
            [] => return error(libc::ENOENT),
            [b'/', ..] => PathBuf::from("/"),
            _ => std::env::current_dir()?,
        };
        let (mut parts, mut links): (Vec<_>, _) = (parts_of(name).collect(), 0);
        while let Some(part) = parts.pop() {
            match (self.entry(&path)?, &part[..]) {
                (Entry::File(_) | Entry::Link(_), _) => return error(libc::ENOTDIR),
                (_, b"") | (Entry::Folder, b".") => {}
                (Entry::Missing, _) => return error(libc::ENOENT),
                (Entry::Folder, b"..") => _ = path.pop(),
                (Entry::Folder, _) => path.push(OsStr::from_bytes(&part)),
            }
            if let Entry::Link(link) = self.entry(&path)?
                && (follows_last || !parts.is_empty())
            {
                links += 1;
                if links > MOST_LINKS {
                    return error(libc::ELOOP);
                }
                path.pop();
                if self.contents[link].starts_with(b"/") {
                    path = PathBuf::from("/");
                }
                parts.extend(parts_of(&self.contents[link]));
            }
        }
        Ok(path)
    }

    fn set(&mut self, path: PathBuf, entry: Entry) {
        self.renamed = true;
        self.new_folders.extend((entry == Entry::Folder).then(|| path.clone()));
        self.entries.insert(path, entry);
    }

    fn by_name(&mut self, call: &Call) -> Result<i64, Fault> {
        match call.symbol {
            "idler_open_folder" if !self.renamed => return Ok(call.perform()),
            "idler_next_entry" | "closedir" => return Ok(call.perform()),
            "idler_open" | "idler_create" | "idler_path_status" | "idler_access" | "idler_make_folder"
            | "idler_remove_link" | "idler_rename" => {}
            _ => return self.by_descriptor(call),
        }
        let follows = match call.symbol {
            "idler_path_status" => call.integer(1) != 0,
            symbol => matches!(symbol, "idler_open" | "idler_access"),
        };
        let path = self.resolve(&call.c_string(0), follows)?;
        match (call.symbol, self.entry(&path)?) {
            ("idler_make_folder", Entry::Missing) => self.set(path, Entry::Folder),
            ("idler_open" | "idler_create", Entry::Missing) if call.integer(1) != 0 => {
                let file = self.add(Vec::new());
                self.set(path, Entry::File(file));
                return Ok(self.open(file, call));
            }
            (_, Entry::Missing) => return error(libc::ENOENT),
            ("idler_make_folder" | "idler_create", _) => return error(libc::EEXIST),
            ("idler_open", Entry::File(file)) => return Ok(self.open(file, call)),
            ("idler_access", _) => {}
            ("idler_path_status", entry) => {
                let (kind, size) = match entry {
                    Entry::File(file) => (0, self.contents[file].len()),
                    Entry::Link(link) => (2, self.contents[link].len()),
                    _ => (1, 0),
                };
                call.store(2, &[size as i64, 0o700, 0, 0]);
                return Ok(kind);
            }
            ("idler_rename", Entry::Folder) => return Err(Fault::Refused(Refusal::CannotReplay)),
            (_, Entry::Folder) => return error(libc::EISDIR),
            ("idler_rename", entry) => {
                let target = self.resolve(&call.c_string(1), false)?;
                if self.entry(&target)? == Entry::Folder {
                    return error(libc::EISDIR);
                }
                self.set(path, Entry::Missing);
                self.set(target, entry);
            }
            _ => self.set(path, Entry::Missing),
        }
        Ok(0)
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
