//! Where a program's modules are, and with which options each is read.

mod discover;
mod layout;
mod search;
mod unit;

pub use layout::{Layout, is_project};

use crate::cache::{self, Cache};
use crate::cli::SourceOptions;
use crate::failure::Failure;
use idler_diagnostics::Diagnostic;
use idler_hackage::Hackage;
use idler_modules::{Finder, Graph};
use idler_packages::{Flags, Kind, Workspace, built_in_versions, version_macros};
use idler_syntax::Options;
use layout::PackageFolder;
use search::Described;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use unit::{Home, Unit, dependency_options};

struct Project<'a> {
    /// The first holds the program.
    units: Vec<Unit>,

    in_library: &'a dyn Fn(&str) -> bool,
    hackage: Hackage,
    /// For the outlines of dependencies' modules.
    cache: Option<Cache>,
    /// The flags that the user has set, by package.
    flags: BTreeMap<String, Flags>,
    described: BTreeMap<String, Result<Rc<Described>, String>>,
}

/// All the modules that a program reaches.
pub struct Loaded {
    /// What the program calls itself.
    pub name: String,
    pub graph: Graph,
    /// The position of the file that holds `main`. A package that is only a library has none.
    pub root: Option<usize>,
    pub hackage: Hackage,
}

pub fn load(program: &Path, given: &SourceOptions, in_library: &dyn Fn(&str) -> bool) -> Result<Loaded, Failure> {
    let is_loose = !is_project(program);
    let mut layout = if is_loose { Layout::default() } else { Layout::open(program)? };
    let target = if is_loose { None } else { Some(layout.target(given.target.as_deref())?) };
    let (mut units, mut local_options) = (Vec::new(), Options::default());
    let added = given.packages.iter().map(|path| PackageFolder::open(path, &layout.workspace));
    let added: Vec<PackageFolder> = added.collect::<Result<_, _>>()?;
    let on_disk = layout.packages.iter().chain(&added).map(|it| (it.package.name.as_str(), it.package.version.clone()));
    let versions: Vec<_> = built_in_versions().map(|(name, version)| (name as &str, version)).chain(on_disk).collect();
    local_options.definitions.extend(versions.iter().flat_map(|(name, version)| version_macros(name, version)));

    let (name, main) = match target {
        Some((position, component)) => {
            let PackageFolder { root, file, package } = &layout.packages[position];
            let unit = units.push_mut(Unit::of(package, root, component, local_options.clone()));
            let error = |message: String| Failure::at(&Diagnostic::error(component.span, message), file);
            let main = match &component.main_file {
                _ if component.kind == Kind::Library => None,
                Some(main) => {
                    let path = unit.folders.iter().map(|folder| folder.join(main)).find(|path| path.is_file());
                    Some(path.ok_or_else(|| {
                        error(format!("cannot find {main} in {}", component.source_folders.join(", ")))
                    })?)
                }
                None => return Err(error("this stanza has no `main-is`".to_string())),
            };
            (component.name.clone(), main)
        }
        None => {
            let unit = units.push_mut(loose_unit(program, given, local_options.clone())?);
            layout.root.clone_from(&unit.folders[0]);
            (program.file_stem().unwrap_or_default().to_string_lossy().into_owned(), Some(program.to_path_buf()))
        }
    };
    let homes = layout.packages.iter().map(|it| (it, Home::Project)).chain(added.iter().map(|it| (it, Home::Added)));
    for (PackageFolder { root, package, .. }, home) in homes {
        let is_target = |name: &str| main.is_none() && units[0].package_name() == package.name && units[0].name == name;
        let libraries = package.libraries().filter(|library| !is_target(&library.name));
        let options = |it| if home == Home::Added { dependency_options(it, &versions) } else { local_options.clone() };
        let libraries: Vec<_> = libraries.map(|it| Unit { home, ..Unit::of(package, root, it, options(it)) }).collect();
        units.extend(libraries);
    }
    units[0].folders.extend_from_slice(&given.import_folders);
    for unit in &mut units {
        unit.includes.splice(..0, given.include_folders.iter().cloned());
        unit.options.definitions.extend_from_slice(&given.definitions);
        given.extensions.iter().try_for_each(|name| unit.options.extensions.apply(name)).map_err(Failure::Usage)?;
    }

    let hackage = Hackage::new(&layout.root, cache::packages_folder(), &layout.workspace.pins, given.offline)
        .map_err(Failure::Other)?;
    let cache = Cache::open().filter(|_| !given.no_cache);
    let mut project =
        Project { units, in_library, hackage, cache, flags: layout.workspace.flags, described: BTreeMap::new() };
    let mut graph = Graph::default();
    let root = project.add_roots(&mut graph, main).map_err(Failure::Other)?;
    if let Err(cause) = project.hackage.save() {
        eprintln!("idler: warning: {cause}");
    }
    Ok(Loaded { name, graph, root, hackage: project.hackage })
}

fn loose_unit(path: &Path, given: &SourceOptions, options: Options) -> Result<Unit, Failure> {
    if given.target.is_some() {
        return Err(Failure::Usage("--target needs a folder with a .cabal file".to_string()));
    }
    let (beside, bytes) = (
        path.parent().unwrap_or(path).to_path_buf(),
        idler_modules::read_source(path).map_err(Failure::cannot("read", path))?,
    );
    Ok(Unit {
        chain: vec![path.file_name().unwrap_or_default().to_string_lossy().into_owned()],
        includes: [std::slice::from_ref(&beside), &given.import_folders].concat(),
        folders: vec![beside],
        dependencies: Workspace::script_dependencies(&String::from_utf8_lossy(&bytes))
            .map_err(Failure::cannot("read", path))?,
        options,
        ..Unit::default()
    })
}

impl Project<'_> {
    /// Adds the file that holds `main`, and gives its position, or else the modules that the library exposes.
    fn add_roots(&mut self, graph: &mut Graph, main: Option<PathBuf>) -> Result<Option<usize>, String> {
        let Some(path) = main else {
            return self.units[0]
                .exposed_modules
                .clone()
                .iter()
                .try_for_each(|name| graph.add_named(0, name, self))
                .map(|()| None);
        };
        let source = self.read(&self.location(0, "Main", path.clone()))?;
        let name = source.module_name().unwrap_or("Main");
        // The imports of `src/Data/Tree.hs` are under `src`.
        let beside = path.parent().unwrap_or(&path);
        if let Some((parents, _)) =
            name.rsplit_once('.').filter(|(parents, _)| beside.ends_with(parents.replace('.', "/")))
        {
            self.units[0]
                .folders
                .splice(..0, beside.ancestors().nth(parents.split('.').count()).map(Path::to_path_buf));
        }
        graph.add_root(self.location(0, name, path), source, self).map(Some)
    }
}
