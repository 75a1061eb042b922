//! Which version of a package to use. One is taken for each package in turn, with no solver.

use crate::Hackage;
use crate::files::write_file;
use crate::lock::Locked;
use idler_packages::{Dependency, Flags, Package, Release, Version, built_in_version, version_with_ghc};
use std::collections::BTreeMap;
use std::fs;

/// Stackage's last snapshot for GHC 9.0.2.
const SNAPSHOT: &str = "https://raw.githubusercontent.com/commercialhaskell/stackage-snapshots/master/lts/19/33.yaml";

/// How many of the newest versions are looked at for one that does not need a newer `base`.
const MOST_TRIED: usize = 20;

impl Hackage {
    /// A pinned version, or else the locked one, the snapshot's, or the newest that fits.
    /// An upper bound does not rule out the first three: old code has a better chance with them than old packages have with `base`.
    pub fn choose(&mut self, dependency: &Dependency) -> Result<Release, String> {
        let name = &dependency.name;
        let is_new_enough = |version: &Version| !dependency.range.is_above(version);
        let locked = self.lock.get(name).map(|it| it.version.clone());
        let version = match self.chosen.get(name).cloned().or_else(|| locked.clone().filter(is_new_enough)) {
            Some(version) => version,
            None => match self.standard_version(name)? {
                Some(version) if is_new_enough(&version) => version,
                Some(version) => self.newest(dependency).unwrap_or(version),
                None => self.newest(dependency)?,
            },
        };
        if locked.as_ref() != Some(&version) {
            self.lock.set(name, Locked { version: version.clone(), hash: None });
        }
        self.chosen.insert(name.clone(), version.clone());
        Ok(Release { name: name.clone(), version })
    }

    fn standard_version(&mut self, name: &str) -> Result<Option<Version>, String> {
        if let Some(version) = version_with_ghc(name) {
            return Ok(Some(version));
        }
        if self.snapshot.is_none() {
            self.snapshot = Some(self.read_snapshot()?);
        }
        Ok(self.snapshot.as_ref().and_then(|versions| versions.get(name)).cloned())
    }

    fn read_snapshot(&mut self) -> Result<BTreeMap<String, Version>, String> {
        let address = crate::variable("IDLER_SNAPSHOT").unwrap_or_else(|| SNAPSHOT.to_string());
        let path = self.cache.join(format!("snapshot-{}.yaml", &crate::sha256(address.as_bytes())[..16]));
        if let Ok(bytes) = fs::read(&path) {
            return Ok(snapshot_versions(&bytes));
        }
        let bytes = self.downloader.require(&address, "the snapshot of package versions")?;
        if !String::from_utf8_lossy(&bytes).lines().any(|line| line.starts_with("packages:")) {
            return Err(format!("{address} is not a snapshot: it has no `packages`"));
        }
        _ = write_file(&path, &bytes);
        Ok(snapshot_versions(&bytes))
    }

    fn newest(&mut self, dependency: &Dependency) -> Result<Version, String> {
        let name = &dependency.name;
        let address = format!("{}/package/{name}/preferred.json", self.mirror);
        let list = self.downloader.get(&address, &format!("the versions of {name}"))?;
        let list = list.ok_or_else(|| format!("there is no package named {name}: {address} was not found"))?;
        let list: serde_json::Value =
            serde_json::from_slice(&list).map_err(|error| format!("cannot read {address}: {error}"))?;
        let listed = list["normal-version"].as_array().into_iter().flatten();
        let mut versions: Vec<Version> = listed.filter_map(|it| Version::parse(it.as_str()?)).collect();
        versions.retain(|version| dependency.range.allows(version));
        versions.sort_by(|a, b| b.cmp(a));
        for version in versions.iter().take(MOST_TRIED) {
            let description = self.description(&Release { name: name.clone(), version: version.clone() })?;
            if Package::parse(&description, &|_| Flags::new()).is_ok_and(|package| !needs_newer_base(&package)) {
                return Ok(version.clone());
            }
        }
        versions
            .into_iter()
            .next()
            .ok_or_else(|| format!("no version of {name} is within the bounds that are asked for"))
    }
}

fn needs_newer_base(package: &Package) -> bool {
    let mut bounds = package.libraries().flat_map(|library| &library.dependencies).filter(|it| it.name == "base");
    built_in_version("base").is_some_and(|base| bounds.any(|it| it.range.is_above(&base)))
}

fn snapshot_versions(bytes: &[u8]) -> BTreeMap<String, Version> {
    let text = String::from_utf8_lossy(bytes);
    let entries = text.lines().map(|line| line.trim().trim_start_matches("- ").trim_start_matches("hackage: "));
    entries.filter_map(Release::parse).map(|release| (release.name, release.version)).collect()
}
