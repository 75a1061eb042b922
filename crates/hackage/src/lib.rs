//! Packages from Hackage: choosing their versions, downloading them into the cache, and recording them.
//!
//! Nothing that is downloaded is ever run at compile time. An error is a sentence for the user.

#![forbid(unsafe_code)]

mod choice;
mod download;
mod files;
mod lock;

use download::Downloader;
use idler_packages::{Release, Version};
use lock::{Lock, Locked};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const HACKAGE: &str = "https://hackage.haskell.org";

/// Beside a project, it holds packages that are used in place of those in the cache.
const VENDOR_FOLDER: &str = "vendor";

/// In an unpacked package, it holds the hash of the archive.
const HASH_FILE: &str = "archive.sha256";

pub struct Hackage {
    mirror: String,
    downloader: Downloader,
    cache: PathBuf,
    vendor: PathBuf,
    lock: Lock,
    /// Pins, and the choices of this run. A program has one version of each package.
    chosen: BTreeMap<String, Version>,
    snapshot: Option<BTreeMap<String, Version>>,
    /// The folders of the packages whose sources were asked for.
    used: Vec<PathBuf>,
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn sha256(bytes: &[u8]) -> String {
    ring::digest::digest(&ring::digest::SHA256, bytes).as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

fn read_text(path: &Path) -> Option<String> {
    fs::read(path).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

impl Hackage {
    /// `project` is the folder of the lock file.
    pub fn new(project: &Path, cache: PathBuf, pins: &[Release], offline: bool) -> Result<Self, String> {
        Ok(Hackage {
            mirror: variable("IDLER_HACKAGE").as_deref().unwrap_or(HACKAGE).trim_end_matches('/').to_string(),
            downloader: Downloader::new(offline),
            cache,
            vendor: project.join(VENDOR_FOLDER),
            lock: Lock::read(project)?,
            chosen: pins.iter().map(|pin| (pin.name.clone(), pin.version.clone())).collect(),
            snapshot: None,
            used: Vec::new(),
        })
    }

    /// Whether an earlier run imported from the package.
    pub fn was_used(&self, name: &str) -> bool {
        self.lock.get(name).is_some_and(|locked| locked.hash.is_some())
    }

    /// The text of its `.cabal` file, in the latest revision. The archive holds only the first.
    pub fn description(&mut self, release: &Release) -> Result<String, String> {
        let (file_name, loose) = (format!("{}.cabal", release.name), self.cache.join(format!("{release}.cabal")));
        let unpacked = self.unpacked(release).and_then(|folder| read_text(&folder.join(&file_name)));
        if let Some(text) = unpacked.or_else(|| read_text(&loose)) {
            return Ok(text);
        }
        let address = format!("{}/package/{release}/{file_name}", self.mirror);
        if let Some(bytes) = self.downloader.get(&address, &format!("the description of {release}"))? {
            _ = files::write_file(&loose, &bytes);
            return Ok(String::from_utf8_lossy(&bytes).into_owned());
        }
        // A mirror may hold only archives.
        read_text(&self.download(release)?.join(&file_name))
            .ok_or_else(|| format!("the archive of {release} has no {file_name}"))
    }

    /// The folder of its sources.
    pub fn sources(&mut self, release: &Release) -> Result<PathBuf, String> {
        let folder = self.unpacked(release).map_or_else(|| self.download(release), Ok)?;
        let hash = read_text(&folder.join(HASH_FILE)).unwrap_or_default();
        self.check_hash(release, &hash, &folder.display().to_string())?;
        self.lock.set(&release.name, Locked { version: release.version.clone(), hash: Some(hash) });
        self.used.push(folder.clone());
        Ok(folder)
    }

    /// Writes the lock file, if anything has changed.
    pub fn save(&self) -> Result<(), String> {
        self.lock.save()
    }

    /// Copies beside the project each package whose sources were asked for. Gives the new folders.
    pub fn vendor(&self) -> Result<Vec<PathBuf>, String> {
        let missing = self.used.iter().filter(|folder| !folder.starts_with(&self.vendor));
        let copies = missing.map(|folder| {
            let copy = self.vendor.join(folder.file_name().unwrap_or_default());
            let written = files::write_folder(&copy, HASH_FILE, |draft| files::copy_folder(folder, draft));
            written.map_err(|error| format!("cannot write {}: {error}", copy.display())).map(|()| copy)
        });
        copies.collect()
    }

    fn unpacked(&self, release: &Release) -> Option<PathBuf> {
        [&self.vendor, &self.cache]
            .map(|it| it.join(release.to_string()))
            .into_iter()
            .find(|it| it.join(HASH_FILE).is_file())
    }

    fn check_hash(&self, release: &Release, hash: &str, source: &str) -> Result<(), String> {
        match self.lock.get(&release.name) {
            Some(Locked { version, hash: Some(locked) }) if *version == release.version && locked != hash => {
                Err(format!("{source} has the hash {hash}, but {} asks for {locked}", lock::FILE_NAME))
            }
            _ => Ok(()),
        }
    }

    fn download(&mut self, release: &Release) -> Result<PathBuf, String> {
        let (name, address) = (release.to_string(), format!("{}/package/{release}/{release}.tar.gz", self.mirror));
        let archive = match self.downloader.get(&address, &name)? {
            Some(archive) => Some(archive),
            // This is where mirrors in the layout of hackage-security keep it.
            None => self.downloader.get(&format!("{}/package/{release}.tar.gz", self.mirror), &name)?,
        };
        let archive = archive.ok_or_else(|| format!("cannot download {address}: there is no such file"))?;
        let (hash, folder) = (sha256(&archive), self.cache.join(&name));
        self.check_hash(release, &hash, &address)?;
        let written = files::write_folder(&folder, HASH_FILE, |draft| {
            files::unpack(&archive, &name, draft)?;
            if let Ok(revised) = fs::read(self.cache.join(format!("{release}.cabal"))) {
                fs::write(draft.join(format!("{}.cabal", release.name)), revised)?;
            }
            fs::write(draft.join(HASH_FILE), &hash)
        });
        written.map_err(|error| format!("cannot unpack {address}: {error}")).map(|()| folder)
    }
}
