//! `idler.lock`: the version of each package, and the hash of its archive once that has been used.

use crate::files::write_file;
use idler_packages::{Release, Version};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub const FILE_NAME: &str = "idler.lock";
const HEADER: &str =
    "# Written by idler: each package's version, and the SHA-256 of its archive if a program imports it.\n";

#[derive(Clone, PartialEq)]
pub struct Locked {
    pub version: Version,
    pub hash: Option<String>,
}

pub struct Lock {
    path: PathBuf,
    entries: BTreeMap<String, Locked>,
    changes: BTreeMap<String, Locked>,
}

impl Lock {
    pub fn read(folder: &Path) -> Result<Self, String> {
        let path = folder.join(FILE_NAME);
        Ok(Lock { entries: read_entries(&path)?, path, changes: BTreeMap::new() })
    }

    pub fn get(&self, name: &str) -> Option<&Locked> {
        self.changes.get(name).or_else(|| self.entries.get(name))
    }

    pub fn set(&mut self, name: &str, locked: Locked) {
        if self.get(name) != Some(&locked) {
            self.changes.insert(name.to_string(), locked);
        }
    }

    /// Keeps what another run has written in the meantime.
    pub fn save(&self) -> Result<(), String> {
        if self.changes.is_empty() {
            return Ok(());
        }
        let mut entries = read_entries(&self.path)?;
        entries.extend(self.changes.clone());
        let line = |(name, Locked { version, hash }): (&String, &Locked)| {
            format!("{name}-{version}{}\n", hash.as_ref().map(|hash| format!(" sha256:{hash}")).unwrap_or_default())
        };
        let text = HEADER.to_string() + &entries.iter().map(line).collect::<String>();
        write_file(&self.path, text.as_bytes())
            .map_err(|error| format!("cannot write {}: {error}", self.path.display()))
    }
}

fn read_entries(path: &Path) -> Result<BTreeMap<String, Locked>, String> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        other => other.map_err(|error| format!("cannot read {}: {error}", path.display()))?,
    };
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    let entries = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')).map(|(line, number)| {
        let (release, hash) =
            line.split_once("sha256:").map_or((line, None), |(release, hash)| (release, Some(hash.to_string())));
        let damaged =
            || format!("{}:{number}: expected `name-version`, and perhaps `sha256:` and a hash", path.display());
        let Release { name, version } = Release::parse(release.trim_end()).ok_or_else(damaged)?;
        Ok((name, Locked { version, hash }))
    });
    entries.collect()
}
