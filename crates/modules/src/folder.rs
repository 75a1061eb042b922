//! The library in source form: `PACKAGE/Module/Name.hs`, with one namespace for all packages.

use crate::Source;
use crate::graph::{Finder, Found, Graph, Location};
use crate::library::PRIMITIVE_MODULE;
use idler_syntax::Options;
use idler_syntax::ast::Import;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct LibraryFolder {
    root: PathBuf,
    /// The file of each module, relative to `root`.
    files: BTreeMap<String, PathBuf>,
}

impl LibraryFolder {
    pub fn open(root: &Path) -> io::Result<Self> {
        let mut folder = LibraryFolder { root: root.canonicalize()?, files: BTreeMap::new() };
        folder.scan(Path::new(""))?;
        Ok(folder)
    }

    fn scan(&mut self, relative: &Path) -> io::Result<()> {
        for entry in fs::read_dir(self.root.join(relative))? {
            let entry = entry?;
            let path = relative.join(entry.file_name());
            if entry.file_type()?.is_dir() {
                self.scan(&path)?;
            } else if path.extension().is_some_and(|extension| extension == "hs") {
                let name = path.with_extension("").iter().skip(1).collect::<PathBuf>();
                if let Some(other) = self.files.insert(name.to_string_lossy().replace('/', "."), path.clone()) {
                    let message = format!("{} and {} are the same module", other.display(), path.display());
                    return Err(io::Error::other(message));
                }
            }
        }
        Ok(())
    }

    pub fn has_module(&self, name: &str) -> bool {
        name == PRIMITIVE_MODULE || self.files.contains_key(name)
    }

    /// The modules in or under `path`, a file or a folder. There are none if it is outside the library.
    pub fn modules_at(&self, path: &Path) -> Vec<&str> {
        let Ok(path) = path.canonicalize() else { return Vec::new() };
        path.strip_prefix(&self.root).map(|relative| self.modules_under(relative)).unwrap_or_default()
    }

    /// The modules of one package, or all of them for the empty path.
    pub fn modules_under(&self, relative: &Path) -> Vec<&str> {
        self.files.iter().filter(|(_, file)| file.starts_with(relative)).map(|(name, _)| name.as_str()).collect()
    }

    /// Adds `modules` and what they import to a graph of the library.
    pub fn extend(&self, graph: &mut Graph, modules: &[&str]) -> Result<(), String> {
        modules.iter().try_for_each(|name| graph.add_named(0, name, &mut &*self))
    }
}

impl Finder for &LibraryFolder {
    fn find(&mut self, unit: usize, import: &Import) -> Found {
        let name = &import.module.text;
        match self.files.get(&**name) {
            Some(file) => Found::Source(Location {
                unit,
                name: name.clone(),
                identity: name.clone(),
                path: file.clone(),
                origin: None,
            }),
            None if &**name == PRIMITIVE_MODULE => Found::Library(name.clone()),
            None => Found::Missing(Vec::new()),
        }
    }

    fn read(&mut self, location: &Location) -> Result<Source, String> {
        // Run-time messages hold this path, so it must not depend on where idler was built.
        let (path, shown) = (self.root.join(&location.path), format!("library/{}", location.path.display()));
        let bytes = fs::read(&path).map_err(|error| format!("cannot read {shown}: {error}"))?;
        Ok(Source::parse(&bytes, &path, &shown, &Options::default(), &[]))
    }
}
