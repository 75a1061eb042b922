//! Modules that share their options and their dependencies: a loose program, or one component of a package.

use idler_packages::{Component, Dependency, Kind, Package, Reexport, Version, version_macros};
use idler_syntax::{BOOT_SUFFIX, Options};
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Home {
    #[default]
    Project,
    /// Given by `--package`. Every unit that is not downloaded depends on it.
    Added,
    Hackage,
}

#[derive(Default)]
pub struct Unit {
    pub home: Home,
    /// With the folder that it is in. A loose program has none.
    pub package: Option<(Rc<Package>, PathBuf)>,
    /// Empty for a main library.
    pub name: String,
    pub is_library: bool,
    /// The names of the units that led to it, and its own.
    pub chain: Vec<String>,
    pub folders: Vec<PathBuf>,
    pub includes: Vec<PathBuf>,
    pub options: Options,
    pub dependencies: Vec<Dependency>,
    pub exposed_modules: Vec<String>,
    pub reexports: Vec<Reexport>,
    pub asks_for_template_haskell: bool,
}

/// Packages test for a version macro to learn whether a flag gave them a dependency, so they get only those of their own.
pub fn dependency_options(component: &Component, versions: &[(&str, Version)]) -> Options {
    let mut options = Options::default();
    let is_used = |name: &str| name == "base" || component.dependencies.iter().any(|it| it.name == name);
    for (name, version) in versions.iter().filter(|(name, _)| is_used(name)) {
        // They ask for the version of text to learn how it is stored, and idler's is UTF-8, as that of text 2 is.
        let stated = Version::parse("2.0").filter(|_| *name == "text");
        options.definitions.extend(version_macros(name, stated.as_ref().unwrap_or(version)));
    }
    options
}

impl Unit {
    /// `options` are what its own start from.
    pub fn of(package: &Rc<Package>, root: &Path, component: &Component, mut options: Options) -> Self {
        // An extension that idler lacks matters only if a module uses its syntax.
        component.flags.iter().for_each(|line| options.apply_known_flags(line));
        let paths =
            |folders: &[String]| folders.iter().map(|it| root.join(it).components().collect()).collect::<Vec<_>>();
        Unit {
            home: Home::Project,
            package: Some((package.clone(), root.to_path_buf())),
            name: component.name.clone(),
            is_library: component.kind == Kind::Library,
            chain: vec![package.name.clone()],
            folders: paths(&component.source_folders),
            includes: [paths(&component.include_folders), vec![root.to_path_buf()]].concat(),
            options,
            dependencies: component.dependencies.clone(),
            exposed_modules: component.exposed_modules.clone(),
            reexports: component.reexports.clone(),
            asks_for_template_haskell: component.asks_for_template_haskell(),
        }
    }

    pub fn package_name(&self) -> &str {
        self.package.as_ref().map_or("", |(package, _)| &package.name)
    }

    /// Whether `importer` means this library by the name of a dependency.
    pub fn is_named(&self, name: &str, importer: &Unit) -> bool {
        self.is_library
            && (name == self.package_name() || name == self.name && self.package_name() == importer.package_name())
    }

    pub fn depends_on(&self, other: &Unit) -> bool {
        other.home == Home::Added && self.home != Home::Hackage
            || self.dependencies.iter().any(|it| other.is_named(&it.name, self))
    }

    /// A library that lists no modules, as one from `package.yaml` need not, hides none.
    pub fn exposes(&self, module: &str) -> bool {
        self.exposed_modules.is_empty() && self.home != Home::Hackage
            || self.exposed_modules.iter().chain(self.reexports.iter().map(|it| &it.name)).any(|it| it == module)
    }

    /// The paths at which `module` may be, without an extension.
    pub fn stems(&self, module: &str) -> impl Iterator<Item = PathBuf> {
        self.folders.iter().map(move |folder| folder.join(module.replace('.', "/")))
    }

    pub fn file_of(&self, module: &str, boot: bool) -> Option<PathBuf> {
        let extensions = ["hs", "lhs"].map(|it| format!("{it}{}", if boot { BOOT_SUFFIX } else { "" }));
        self.stems(module)
            .flat_map(|stem| extensions.each_ref().map(|it| stem.with_extension(it)))
            .find(|path| path.is_file())
    }

    /// See `Location::origin`.
    pub fn origin(&self) -> Option<String> {
        let needs = if self.asks_for_template_haskell { ", which asks for Template Haskell" } else { "" };
        let chain = self.chain.join(" needs ");
        match self.home {
            Home::Project => None,
            Home::Added => Some(format!("this is in the package {}{needs}", self.package_name())),
            Home::Hackage => Some(format!("idler cannot build the package {}{needs}: {chain}", self.package_name())),
        }
    }
}
