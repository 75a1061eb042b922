//! Writing files and folders so that they appear whole or not at all, whatever else runs at the time.

use std::fs::{self, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

const MAX_UNPACKED_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 50_000;

fn parent_of(path: &Path) -> io::Result<&Path> {
    let parent = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(parent).map(|()| parent)
}

pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(parent_of(path)?)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

/// If another run gets there first, its folder stays. It is known by the file `mark`, which `fill` must write.
pub fn write_folder(path: &Path, mark: &str, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let scratch = tempfile::tempdir_in(parent_of(path)?)?;
    let draft = scratch.path().join("draft");
    fs::create_dir(&draft)?;
    fill(&draft)?;
    fs::rename(draft, path).or_else(|error| match (path.join(mark).is_file(), path.is_dir()) {
        (true, _) => Ok(()),
        (_, true) => Err(io::Error::other(format!("{} is in the way, and has no {mark}: remove it", path.display()))),
        _ => Err(error),
    })
}

pub fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &target)
        } else {
            fs::copy(entry.path(), target).map(drop)
        }
    })
}

/// Unpacks the plain files of a `.tar.gz`, which must all be under `top`.
pub fn unpack(archive: &[u8], top: &str, folder: &Path) -> io::Result<()> {
    let refuse = |reason: String| Err(io::Error::other(reason));
    let too_large = || refuse(format!("it holds more than {} MB or {MAX_FILES} files", MAX_UNPACKED_BYTES >> 20));
    // The reader's own limit covers the headers, which may hold names of any length.
    let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(archive).take(2 * MAX_UNPACKED_BYTES));
    let mut total = 0u64;
    for (count, entry) in archive.entries()?.enumerate() {
        let mut entry = entry?;
        total = total.saturating_add(entry.size());
        if total > MAX_UNPACKED_BYTES || count >= MAX_FILES {
            return too_large();
        }
        let kind = entry.header().entry_type();
        if kind.is_dir() || kind.is_pax_global_extensions() {
            continue;
        }
        let path: PathBuf = entry.path()?.components().filter(|it| *it != Component::CurDir).collect();
        let is_inside = |inner: &&Path| inner.components().all(|it| matches!(it, Component::Normal(_)));
        let Some(inner) = path.strip_prefix(top).ok().filter(is_inside) else {
            return refuse(format!("the path {} leaves its folder", path.display()));
        };
        if !kind.is_file() {
            return refuse(format!("{} is a link or a device, which could lead out of its folder", path.display()));
        }
        let target = folder.join(inner);
        parent_of(&target)?;
        io::copy(&mut entry, &mut fs::File::create(target)?)?;
    }
    // The checksum stands after the last file.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop)
}
