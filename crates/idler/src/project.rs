//! Where a program's modules are, and with which options each is read.

use crate::cli::SourceOptions;
use crate::failure::Failure;
use idler_diagnostics::{Diagnostic, SourceFile};
use idler_modules::{Found, Source};
use idler_packages::{Component, Kind, Package};
use idler_syntax::{BOOT_SUFFIX, Options};
use std::fs;
use std::path::{Path, PathBuf};

const EXTENSIONS: [&str; 2] = ["hs", "lhs"];

/// Files that Cabal would hand to a tool, which idler does not run.
const NEEDS_TOOL: [(&str, &str); 3] = [("x", "alex"), ("y", "happy"), ("hsc", "hsc2hs")];

/// Folders whose modules share their options: a loose program, or one component of a package.
struct Unit {
    folders: Vec<PathBuf>,
    includes: Vec<PathBuf>,
    options: Options,
}

impl Unit {
    fn read(&self, path: &Path) -> std::io::Result<Source> {
        Source::read(path, &path.display().to_string(), &self.options, &self.includes)
    }
}

#[derive(Default)]
pub struct Project {
    /// What the program calls itself.
    pub name: String,
    /// Searched in order. The first holds the roots.
    units: Vec<Unit>,
    /// The name and text of each `Paths_` module.
    generated: Vec<(String, String)>,
    /// What the options of every unit start from.
    options: Options,
    /// The packages that are built in or have been opened.
    packages: Vec<String>,
    /// Packages that are depended on, but that neither the library nor `--package` provides.
    absent_packages: Vec<String>,
}

/// Where compilation starts.
pub enum Root {
    File(Box<Source>),
    /// The exposed modules of a package that has no executable.
    Modules(Vec<String>),
}

/// A `.cabal` file and the folder that it is in.
struct PackageFolder {
    root: PathBuf,
    file: SourceFile,
    package: Package,
}

impl Project {
    pub fn open(program: &Path, given: &SourceOptions) -> Result<(Self, Root), Failure> {
        let mut project = Project::default();
        let is_package = program.is_dir() || program.extension().is_some_and(|extension| extension == "cabal");
        let own = is_package.then(|| PackageFolder::open(program)).transpose()?;
        let added: Vec<_> = given.packages.iter().map(|path| PackageFolder::open(path)).collect::<Result<_, _>>()?;
        let opened = own.iter().chain(&added).map(|it| (it.package.name.as_str(), it.package.version.as_str()));
        for (name, version) in idler_packages::BUILT_IN.iter().copied().chain(opened) {
            project.packages.push(name.to_string());
            project.options.definitions.extend(idler_packages::version_macros(name, version));
        }
        let root = match &own {
            Some(folder) => project.add_package(folder, given)?,
            None => project.add_file(program, given)?,
        };
        project.units[0].folders.extend_from_slice(&given.import_folders);
        added.iter().try_for_each(|folder| project.add_libraries(folder, given))?;
        Ok((project, root))
    }

    fn add_file(&mut self, path: &Path, given: &SourceOptions) -> Result<Root, Failure> {
        if given.target.is_some() {
            return Err(Failure::Usage("--target needs a folder with a .cabal file".to_string()));
        }
        let beside = path.parent().unwrap_or(path);
        let includes = [&given.include_folders[..], &[beside.to_path_buf()], &given.import_folders].concat();
        let mut unit = Unit { folders: vec![beside.to_path_buf()], includes, options: self.options.clone() };
        apply_command_line(&mut unit.options, given)?;
        let source = unit.read(path).map_err(Failure::cannot("read", path))?;
        // The imports of `src/Data/Tree.hs` are under `src`.
        let parents = source.module_name().and_then(|name| name.rsplit_once('.')).map(|(parents, _)| parents);
        if let Some(parents) = parents.filter(|parents| beside.ends_with(parents.replace('.', "/"))) {
            unit.folders.splice(..0, beside.ancestors().nth(parents.split('.').count()).map(Path::to_path_buf));
        }
        self.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        self.units.push(unit);
        Ok(Root::File(source.into()))
    }

    fn add_package(&mut self, folder: &PackageFolder, given: &SourceOptions) -> Result<Root, Failure> {
        let target = folder.target(given.target.as_deref())?;
        self.name.clone_from(&target.name);
        self.add_component(folder, target, given)?;
        self.add_libraries(folder, given)?;
        if target.kind == Kind::Library {
            return Ok(Root::Modules(target.exposed_modules.clone()));
        }
        let error = |message: String| Failure::at(&Diagnostic::error(target.span, message), &folder.file);
        let main = target.main_file.as_ref().ok_or_else(|| error("this stanza has no `main-is`".to_string()))?;
        let unit = &self.units[0];
        let path = unit.folders.iter().map(|folder| folder.join(main)).find(|path| path.is_file());
        let path = path.ok_or_else(|| error(format!("cannot find {main} in {}", target.source_folders.join(", "))))?;
        Ok(Root::File(unit.read(&path).map_err(Failure::cannot("read", &path))?.into()))
    }

    fn add_libraries(&mut self, folder: &PackageFolder, given: &SourceOptions) -> Result<(), Failure> {
        let PackageFolder { root, package, .. } = folder;
        let mut libraries = package.components.iter().filter(|component| component.kind == Kind::Library);
        libraries.try_for_each(|library| self.add_component(folder, library, given))?;
        let absolute = std::path::absolute(root.join(".")).map_err(Failure::cannot("find", root))?;
        self.generated.push((package.paths_module_name(), package.paths_module(&absolute.to_string_lossy())));
        Ok(())
    }

    fn add_component(&mut self, folder: &PackageFolder, it: &Component, given: &SourceOptions) -> Result<(), Failure> {
        let mut options = self.options.clone();
        for (span, flags) in &it.flags {
            options.apply_flags(flags).map_err(|cause| Failure::at(&Diagnostic::error(*span, cause), &folder.file))?;
        }
        apply_command_line(&mut options, given)?;
        let paths = |folders: &[String]| folders.iter().map(|relative| folder.path(relative)).collect::<Vec<_>>();
        let includes = [paths(&it.include_folders), vec![folder.root.clone()], given.include_folders.clone()].concat();
        self.units.push(Unit { folders: paths(&it.source_folders), includes, options });
        let is_internal = |name: &str| folder.package.components.iter().any(|other| other.name == name);
        for name in &it.dependencies {
            if !is_internal(name) && !self.packages.contains(name) && !self.absent_packages.contains(name) {
                self.absent_packages.push(name.clone());
            }
        }
        Ok(())
    }

    pub fn find(&self, module: &str, library_has: &dyn Fn(&str) -> bool) -> Found {
        let (module, suffix) = module.split_at(module.trim_end_matches(BOOT_SUFFIX).len());
        let in_library = library_has(module);
        let found = |source: Source| if in_library { Found::Shadowing } else { Found::Source }(source.into());
        for (unit, stem) in self.candidates(module) {
            if let Some(path) =
                EXTENSIONS.iter().map(|it| stem.with_extension(format!("{it}{suffix}"))).find(|path| path.is_file())
            {
                let unreadable = |error| Found::Missing(vec![format!("cannot read {}: {error}", path.display())]);
                return unit.read(&path).map_or_else(unreadable, found);
            }
        }
        match self.generated.iter().find(|(name, _)| name == module) {
            Some((name, text)) => found(Source::generated(&format!("{name}.hs"), text)),
            None if in_library => Found::Library,
            None if !suffix.is_empty() => {
                Found::Missing(vec!["a SOURCE import needs an hs-boot file beside the module".to_string()])
            }
            None => {
                let meant =
                    respellings(module).find(|name| library_has(name)).map(|name| format!("did you mean `{name}`?"));
                Found::Missing(meant.into_iter().chain(self.explain_missing(module)).collect())
            }
        }
    }

    /// The paths at which `module` may be, without an extension.
    fn candidates(&self, module: &str) -> Vec<(&Unit, PathBuf)> {
        let relative = module.replace('.', "/");
        let folders = self.units.iter().flat_map(|unit| unit.folders.iter().map(move |folder| (unit, folder)));
        folders.map(|(unit, folder)| (unit, folder.join(&relative))).collect()
    }

    fn explain_missing(&self, module: &str) -> Vec<String> {
        let mut stems: Vec<PathBuf> = self.candidates(module).into_iter().map(|(_, stem)| stem).collect();
        stems.dedup();
        let places: String = stems.iter().map(|stem| format!("\n  {0}.hs and {0}.lhs", stem.display())).collect();
        let mut notes = vec![format!("looked in idler's library, and for{places}")];
        for (extension, tool) in NEEDS_TOOL {
            let input = stems.iter().map(|stem| stem.with_extension(extension)).find(|path| path.is_file());
            notes.extend(input.map(|path| format!("idler does not run {tool}: run it on {} first", path.display())));
        }
        let advice = "add a package in source form with `--package DIR`";
        if let Some(package) = idler_packages::home_of(module) {
            notes.push(format!("it belongs to the package {package}, which idler does not have; {advice}"));
        } else if !self.absent_packages.is_empty() {
            notes.push(format!("these packages are missing: {}; {advice}", self.absent_packages.join(", ")));
        }
        notes
    }
}

/// The names that one slip of the hand turns into this one. The library can be asked for a name, but has no list.
fn respellings(name: &str) -> impl Iterator<Item = String> {
    name.char_indices().map(|(at, _)| at).chain([name.len()]).flat_map(move |at| {
        let (before, after) = name.split_at(at);
        let mut rest = after.chars();
        let (first, later) = (rest.next(), rest.as_str());
        let swapped = rest.next().zip(first).map(|(second, first)| format!("{before}{second}{first}{}", rest.as_str()));
        let letters = ('a'..='z').chain('A'..='Z');
        let changed = letters.flat_map(move |letter| [later, after].map(|rest| format!("{before}{letter}{rest}")));
        swapped.into_iter().chain([format!("{before}{later}")]).chain(changed)
    })
}

fn apply_command_line(options: &mut Options, given: &SourceOptions) -> Result<(), Failure> {
    options.definitions.extend_from_slice(&given.definitions);
    given.extensions.iter().try_for_each(|name| options.extensions.apply(name)).map_err(Failure::Usage)
}

impl PackageFolder {
    /// Takes a `.cabal` file, or a folder that holds just one.
    fn open(path: &Path) -> Result<Self, Failure> {
        let path = if path.is_dir() { only_cabal_file(path)? } else { path.to_path_buf() };
        let bytes = fs::read(&path).map_err(Failure::cannot("read", &path))?;
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_string();
        let file = SourceFile::new(&path.display().to_string(), text);
        let package = Package::parse(file.text()).map_err(|error| Failure::at(&error, &file))?;
        Ok(PackageFolder { root: path.parent().unwrap_or(&path).to_path_buf(), file, package })
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.root.join(relative).components().collect()
    }

    /// Without a name: the only executable, or the one named as the package, or else the library.
    fn target(&self, name: Option<&str>) -> Result<&Component, Failure> {
        let all = || self.package.components.iter().filter(|component| component.buildable);
        let programs = || all().filter(|component| component.kind != Kind::Library);
        let executables: Vec<_> = all().filter(|component| component.kind == Kind::Executable).collect();
        let chosen = match (name, executables.as_slice()) {
            (Some(name), _) => programs().find(|component| component.name == name),
            (None, []) => all().find(|component| component.kind == Kind::Library),
            (None, [only]) => Some(*only),
            (None, several) => several.iter().copied().find(|component| component.name == self.package.name),
        };
        chosen.ok_or_else(|| {
            let names: Vec<&str> = programs().map(|component| component.name.as_str()).collect();
            Failure::Usage(match names.as_slice() {
                [] => format!("{} has no executable, test suite or benchmark", self.file.path()),
                _ => format!("pick a program of {} with --target: {}", self.file.path(), names.join(", ")),
            })
        })
    }
}

fn only_cabal_file(folder: &Path) -> Result<PathBuf, Failure> {
    let paths = fs::read_dir(folder).map_err(Failure::cannot("read", folder))?.flatten().map(|entry| entry.path());
    let mut files = paths.filter(|path| path.extension().is_some_and(|it| it == "cabal") && path.is_file());
    let folder = folder.display();
    match (files.next(), files.next()) {
        (Some(only), None) => Ok(only),
        (None, _) => Err(Failure::Usage(format!("{folder} has no .cabal file; to run a loose program, name its file"))),
        _ => Err(Failure::Usage(format!("{folder} has several .cabal files; name one of them"))),
    }
}
