//! Compiled programs and library modules, kept between runs.
//!
//! An entry is named by a hash of all that went into it, is renamed into place once it is whole, and
//! carries a checksum. The cache only saves time, so any failure to use it counts as a miss.

use crate::failure::Failure;
use crate::seal;
use idler_modules::{ModuleCache, Outcome};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

/// Past this size the oldest entries go.
const MAX_BYTES: u64 = 1 << 30;

const PACKAGES: &str = "hackage-packages";

fn named_folder() -> Option<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let shared = || variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")));
    variable("IDLER_CACHE").or_else(|| Some(shared()?.join("idler")))
}

/// Entries are machine code that will be run, so a folder that is another user's, or open to all, is not used.
pub fn folder() -> Option<PathBuf> {
    let folder = named_folder()?;
    DirBuilder::new().recursive(true).mode(0o700).create(&folder).ok()?;
    let metadata = fs::metadata(&folder).ok()?;
    (metadata.uid() == rustix::process::geteuid().as_raw() && metadata.mode() & 0o002 == 0).then_some(folder)
}

/// The folder may be one that holds other files too, and those are left alone.
pub fn clean() -> Result<(), Failure> {
    let Some(folder) = named_folder() else { return Ok(()) };
    let removed = |outcome: io::Result<()>, path: &Path| match outcome {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Failure::cannot("remove", path)(error)),
        _ => Ok(()),
    };
    entries(&folder).try_for_each(|entry| removed(fs::remove_file(entry.path()), &entry.path()))?;
    removed(fs::remove_dir_all(folder.join(PACKAGES)), &folder.join(PACKAGES))
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files.filter(|file| blake3::Hash::from_hex(file.file_name().as_encoded_bytes()).is_ok())
}

/// Where downloaded packages go. With no cache they go under the current folder.
pub fn packages_folder() -> PathBuf {
    folder().unwrap_or_else(|| ".idler".into()).join(PACKAGES)
}

#[derive(Clone)]
pub struct Cache {
    folder: PathBuf,
    /// Stands for this build of idler and the processor that it generates code for.
    compiler: blake3::Hash,
}

impl Cache {
    pub fn open() -> Option<Self> {
        let folder = folder()?;
        // Hashing the executable would take longer than the rest of a cached start.
        let file = fs::metadata(crate::executable::OWN_PATH).ok()?;
        let identity = (env!("CARGO_PKG_VERSION"), file.ino(), file.len(), file.modified().ok()?, cpu_features());
        Some(Cache { folder, compiler: blake3::hash(format!("{identity:?}").as_bytes()) })
    }

    /// A cache whose entries hold only under these further circumstances.
    pub fn under(&self, circumstances: blake3::Hash) -> Self {
        Cache { compiler: self.entry_name(circumstances), ..self.clone() }
    }

    pub fn get<T: DeserializeOwned>(&self, key: blake3::Hash) -> Option<T> {
        let name = self.entry_name(key);
        seal::open(&name, &fs::read(self.folder.join(name.to_string())).ok()?)
    }

    pub fn put(&self, key: blake3::Hash, value: &impl Serialize) {
        let name = self.entry_name(key);
        _ = self.write(&name, &seal::seal(&name, value));
    }

    /// Removes the oldest entries that do not fit. Files that are not entries are left alone.
    pub fn trim(&self) {
        let mut entries: Vec<_> =
            entries(&self.folder).filter_map(|file| Some((file.metadata().ok()?, file.path()))).collect();
        entries.sort_by_key(|(metadata, _)| std::cmp::Reverse(metadata.mtime()));
        let mut total = 0;
        for (metadata, path) in entries {
            total += metadata.len();
            if total > MAX_BYTES {
                _ = fs::remove_file(path);
            }
        }
    }

    fn entry_name(&self, key: blake3::Hash) -> blake3::Hash {
        blake3::keyed_hash(self.compiler.as_bytes(), key.as_bytes())
    }

    fn write(&self, name: &blake3::Hash, bytes: &[u8]) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(bytes)?;
        file.persist(self.folder.join(name.to_string()))?;
        Ok(())
    }
}

impl ModuleCache for Cache {
    fn load(&self, key: blake3::Hash) -> Option<Outcome> {
        self.get(key)
    }

    fn store(&self, key: blake3::Hash, outcome: &Outcome) {
        self.put(key, outcome);
    }
}

/// The features that Cranelift asks about. A home folder can be shared by unlike machines.
pub fn cpu_features() -> Vec<bool> {
    macro_rules! detect {
        ($($feature:tt)*) => { vec![$(std::arch::is_x86_feature_detected!($feature)),*] };
    }
    detect!(
        "cmpxchg16b" "sse3" "ssse3" "sse4.1" "sse4.2" "popcnt" "avx" "avx2" "fma" "bmi1" "bmi2" "lzcnt"
        "avx512bitalg" "avx512dq" "avx512f" "avx512vl" "avx512vbmi"
    )
}
