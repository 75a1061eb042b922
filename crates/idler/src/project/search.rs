//! What an import means.
//!
//! A module is sought in the importer's own folders, then in the packages on disk that it depends on, then in
//! idler's library, and only then in its other dependencies, which are downloaded as they are reached.

use super::unit::{Home, Unit, dependency_options};
use super::{Project, discover};
use idler_modules::{Finder, Found, Location, Source};
use idler_packages::{Dependency, Package, Release, built_in_version, built_in_versions, home_of, version_macros};
use idler_syntax::Options;
use idler_syntax::ast::{Import, ModuleName};
use std::path::PathBuf;
use std::rc::Rc;

/// Files that Cabal would hand to a tool, which idler does not run.
const NEEDS_TOOL: [(&str, &str); 3] = [("x", "alex"), ("y", "happy"), ("hsc", "hsc2hs")];

/// Only a cycle of re-exports is longer.
const MOST_REEXPORTS: usize = 20;

/// A dependency whose description has been read. Its sources may not be there yet.
pub struct Described {
    release: Release,
    package: Rc<Package>,
}

impl Finder for Project<'_> {
    fn find(&mut self, unit: usize, import: &Import) -> Found {
        self.search(unit, import, 0)
    }

    fn read(&mut self, Location { unit, path, .. }: &Location) -> Result<Source, String> {
        let (shown, package) = (path.display().to_string(), self.units[*unit].package.clone());
        if let Some((package, root)) = package.filter(|(package, _)| shown == package.paths_module_name()) {
            let root = std::path::absolute(root.join("."))
                .map_err(|error| format!("cannot find {}: {error}", root.display()))?;
            let text = package.paths_module(&root.to_string_lossy());
            return Ok(Source::parse(text.as_bytes(), path, &shown, &Options::default(), &[]));
        }
        let bytes = idler_modules::read_source(path).map_err(|error| format!("cannot read {shown}: {error}"))?;
        let text = String::from_utf8_lossy(&bytes);
        if let Some(text) = discover::main_module(&text, path) {
            return Ok(Source::parse(text.as_bytes(), path, &shown, &Options::default(), &[]));
        }
        let options = self.options_for(*unit, &text);
        let (unit, key) = (&self.units[*unit], format!("outline of {shown:?} with {options:?}"));
        let parse = || Source::parse(&bytes, path, &shown, &options, &unit.includes);
        let Some(cache) = self.cache.as_ref().filter(|_| unit.home != Home::Project) else { return Ok(parse()) };
        let key = blake3::Hasher::new().update(key.as_bytes()).update(&bytes).finalize();
        if let Some(outline) = cache.get(key) {
            return Ok(Source::outlined(outline, bytes, shown, options));
        }
        let source = parse();
        source.outline().inspect(|outline| cache.put(key, outline));
        Ok(source)
    }
}

impl Project<'_> {
    pub(super) fn location(&self, unit: usize, name: &str, path: PathBuf) -> Location {
        let owner = &self.units[unit];
        let identity = match &owner.name {
            _ if unit == 0 && !(self.in_library)(name) => name.into(),
            _ if unit == 0 => format!("main:{name}").into(),
            library if library.is_empty() => format!("{}:{name}", owner.package_name()).into(),
            library => format!("{}/{library}:{name}", owner.package_name()).into(),
        };
        Location { unit, name: name.into(), identity, path, origin: owner.origin() }
    }

    /// `reexports` says how many were followed to get here.
    fn search(&mut self, unit: usize, import: &Import, reexports: usize) -> Found {
        let (module, wanted) = (&*import.module.text, import.package.as_deref().filter(|it| *it != "this"));
        let importer = &self.units[unit];
        let is_wanted = |other: &Unit| wanted.is_none_or(|name| other.is_named(name, importer));
        if let Some(own) =
            self.own_module(unit, import).filter(|_| wanted.is_none_or(|it| it == importer.package_name()))
        {
            return own;
        }
        let is_near = |other: &Unit| other.home != Home::Hackage || other.package_name() == importer.package_name();
        let others = (0..self.units.len()).filter(|&at| at != unit && self.units[at].is_library);
        let near: Vec<usize> = others.filter(|&at| is_near(&self.units[at]) && is_wanted(&self.units[at])).collect();
        let mut declared = near.clone();
        declared.retain(|&at| importer.depends_on(&self.units[at]) && self.units[at].exposes(module));
        if let Some(found) = declared.into_iter().find_map(|library| self.exposed_module(library, import, reexports)) {
            return found;
        }
        let in_library = (self.in_library)(module) && !import.boot;
        if in_library && wanted.is_none_or(|name| built_in_version(name).is_some()) {
            return self.library_module(module);
        }
        let mut notes = Vec::new();
        for dependency in
            self.remote_dependencies(unit, module).iter().filter(|it| wanted.is_none_or(|name| name == it.name))
        {
            match self.remote_library(unit, dependency, module) {
                Ok(library) if let Some(found) = library.and_then(|it| self.exposed_module(it, import, reexports)) => {
                    return found;
                }
                Err(note) if !notes.contains(&note) => notes.push(note),
                _ => {}
            }
        }
        // Cabal would refuse a module that is hidden, or in a package that is not depended on.
        match near.into_iter().find_map(|library| self.own_module(library, import)) {
            Some(found) => found,
            None if in_library => self.library_module(module),
            None => Found::Missing([notes, self.explain_missing(unit, import)].concat()),
        }
    }

    /// Some of the library's own layers have the names of public modules. Programs get `Name.Public` in their place.
    fn library_module(&self, module: &str) -> Found {
        let public = format!("{module}.Public");
        Found::Library(if (self.in_library)(&public) { public.into() } else { module.into() })
    }

    fn own_module(&self, unit: usize, import: &Import) -> Option<Found> {
        let (owner, module) = (&self.units[unit], &*import.module.text);
        let generated =
            || owner.package.as_ref().filter(|(it, _)| it.paths_module_name() == module).map(|_| module.into());
        Some(Found::Source(self.location(unit, module, owner.file_of(module, import.boot).or_else(generated)?)))
    }

    fn exposed_module(&mut self, library: usize, import: &Import, reexports: usize) -> Option<Found> {
        let Some(reexport) = self.units[library].reexports.iter().find(|it| *it.name == *import.module.text) else {
            return self.own_module(library, import);
        };
        let original = Import::plain(ModuleName { text: reexport.original.as_str().into(), ..import.module });
        (reexports < MOST_REEXPORTS).then(|| self.search(library, &original, reexports + 1))
    }

    /// Those that are neither built in nor on disk, the likeliest to hold `module` first.
    fn remote_dependencies(&self, unit: usize, module: &str) -> Vec<Dependency> {
        let importer = &self.units[unit];
        let is_near = |it: &&Unit| it.home != Home::Hackage || it.package_name() == importer.package_name();
        let is_at_hand = |name: &str| {
            built_in_version(name).is_some() || self.units.iter().filter(is_near).any(|it| it.is_named(name, importer))
        };
        let mut remote: Vec<Dependency> =
            importer.dependencies.iter().filter(|it| !is_at_hand(&it.name)).cloned().collect();
        remote.sort_by_key(|it| (!self.hackage.was_used(&it.name), home_of(module) != Some(&it.name)));
        remote
    }

    /// The library of `dependency` that exposes `module`, if there is one.
    fn remote_library(
        &mut self,
        importer: usize,
        dependency: &Dependency,
        module: &str,
    ) -> Result<Option<usize>, String> {
        let chain = [&self.units[importer].chain[..], std::slice::from_ref(&dependency.name)].concat();
        let failure =
            |cause: String| format!("the package {} is missing ({}): {cause}", dependency.name, chain.join(" needs "));
        let described = match self.described.get(&dependency.name) {
            Some(known) => known.clone(),
            None => self.describe(dependency).map(Rc::new),
        };
        self.described.insert(dependency.name.clone(), described.clone());
        let Described { release, package } = &*described.map_err(failure)?;
        let exposes = |it: &Unit| it.is_named(&dependency.name, &self.units[importer]) && it.exposes(module);
        if let Some(position) = self.units.iter().position(exposes) {
            return Ok(Some(position));
        }
        let names = |it: &idler_packages::Component| {
            it.exposed_modules.iter().chain(it.reexports.iter().map(|it| &it.name)).any(|it| it == module)
        };
        let Some(offset) = package.libraries().position(names) else { return Ok(None) };
        let needs = match package.libraries().any(|library| library.has_c_sources) {
            true => Some("has C sources"),
            false => package.has_custom_setup.then_some("has a custom Setup, which would run code at compile time"),
        };
        if let Some(needs) = needs {
            return Err(format!(
                "it is in {release}, which idler cannot build since it {needs}: {}",
                chain.join(" needs ")
            ));
        }
        let (root, first) = (self.hackage.sources(release).map_err(failure)?, self.units.len());
        for library in package.libraries() {
            let mut unit = Unit {
                home: Home::Hackage,
                chain: chain.clone(),
                ..Unit::of(package, &root, library, dependency_options(library, &Vec::from_iter(built_in_versions())))
            };
            // Archives hold there what alex and happy made.
            unit.folders.push(root.join("dist/build"));
            self.units.push(unit);
        }
        Ok(Some(first + offset))
    }

    fn describe(&mut self, dependency: &Dependency) -> Result<Described, String> {
        let release = self.hackage.choose(dependency)?;
        let flags = |name: &str| self.flags.get(name).cloned().unwrap_or_default();
        let package = Package::parse(&self.hackage.description(&release)?, &flags);
        let package =
            package.map_err(|error| format!("cannot read the description of {release}: {}", error.message))?;
        Ok(Described { package: Rc::new(Package { name: release.name.clone(), ..package }), release })
    }

    /// Finding a dependency's version may take a download, so its macros are defined only for `text` that could use them.
    fn options_for(&mut self, unit: usize, text: &str) -> Options {
        let mut options = self.units[unit].options.clone();
        let includes = text.contains("#include");
        if includes || text.contains("VERSION_") {
            let mut remote = self.remote_dependencies(unit, "");
            remote.retain(|it| includes || text.contains(&format!("VERSION_{}", it.name.replace('-', "_"))));
            remote.sort_by(|a, b| a.name.cmp(&b.name));
            for release in remote.iter().filter_map(|dependency| self.hackage.choose(dependency).ok()) {
                options.definitions.extend(version_macros(&release.name, &release.version));
            }
        }
        options
    }

    fn explain_missing(&self, unit: usize, import: &Import) -> Vec<String> {
        let module = &*import.module.text;
        if import.boot {
            return vec!["a SOURCE import needs an hs-boot file beside the module".to_string()];
        }
        let meant = respellings(module).find(|name| (self.in_library)(name));
        let mut notes = Vec::from_iter(meant.map(|name| format!("did you mean `{name}`?")));
        let importer = &self.units[unit];
        let libraries =
            self.units.iter().filter(|it| it.is_library && it.home != Home::Hackage && importer.home != Home::Hackage);
        let mut stems: Vec<PathBuf> = [importer].into_iter().chain(libraries).flat_map(|it| it.stems(module)).collect();
        stems.dedup();
        let places: String = stems.iter().map(|stem| format!("\n  {0}.hs and {0}.lhs", stem.display())).collect();
        notes.push(format!("looked in idler's library, and for{places}"));
        for (extension, tool) in NEEDS_TOOL {
            let input = stems.iter().map(|stem| stem.with_extension(extension)).find(|path| path.is_file());
            notes.extend(input.map(|path| format!("idler does not run {tool}: run it on {} first", path.display())));
        }
        if let Some(package) = home_of(module).filter(|home| importer.dependencies.iter().all(|it| it.name != *home)) {
            notes.push(match importer.package {
                Some(_) => format!("it belongs to the package {package}: add that to `build-depends`"),
                None => format!("it belongs to the package {package}: start the file with {{- cabal: build-depends: {package} -}}, or give its sources to --package"),
            });
        } else if module.starts_with("Language.Haskell.TH") {
            notes.push("Template Haskell is not supported".to_string());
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
