//! `.cabal` files.

use crate::catalog::built_in_version;
use crate::condition::{self, Flags};
use crate::dependency::Dependency;
use crate::outline::{self, Entry, words};
use crate::version::Version;
use idler_diagnostics::{Diagnostic, Span};

/// Past this many flags, none is turned over: each trial reads the whole file.
const MOST_FLAGS: usize = 64;

/// Packages that a flag had better do without.
const AWKWARD_PACKAGES: [&str; 2] = ["template-haskell", "unix"];

#[derive(Debug)]
pub struct Package {
    pub name: String,
    pub version: Version,
    pub data_folder: String,
    pub components: Vec<Component>,
    /// Its build runs a program of its own, for more than its tests.
    pub has_custom_setup: bool,
}

/// A module of a dependency that a library offers as its own.
#[derive(Clone, Debug)]
pub struct Reexport {
    pub name: String,
    pub original: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Library,
    Executable,
    Test,
    Benchmark,
}

/// A stanza, with its imports and conditionals worked in. Paths are relative to the package.
#[derive(Debug, Default)]
pub struct Component {
    pub kind: Kind,
    /// Empty for the main library.
    pub name: String,
    pub span: Span,
    pub buildable: bool,
    pub main_file: Option<String>,
    pub exposed_modules: Vec<String>,
    pub source_folders: Vec<String>,
    pub include_folders: Vec<String>,
    pub reexports: Vec<Reexport>,
    pub dependencies: Vec<Dependency>,
    pub has_c_sources: bool,
    /// Its language, extensions and options, as lines of GHC's flags.
    pub flags: Vec<String>,
    /// The last that is named. It becomes the first of `flags`.
    language: Option<String>,
}

impl Package {
    /// `chosen` gives, for the package's name, the flags that the user has set.
    pub fn parse(text: &str, chosen: &dyn Fn(&str) -> Flags) -> Result<Self, Diagnostic> {
        let entries = outline::read(text)?;
        let field = |name| outline::field(&entries, name).unwrap_or_default().to_string();
        let name = field("name");
        if name.is_empty() {
            return Err(Diagnostic::error(Span::default(), "this package has no `name`"));
        }
        let mut setup_needs = entries.iter().filter(|it| it.name == "custom-setup").flat_map(|it| &it.children);
        Ok(Package {
            components: configure(&entries, &chosen(&name))?,
            has_custom_setup: field("build-type").eq_ignore_ascii_case("custom")
                && !setup_needs.any(|it| it.value.contains("cabal-doctest")),
            version: Version::parse(&field("version")).unwrap_or_default(),
            data_folder: field("data-dir"),
            name,
        })
    }

    pub fn libraries(&self) -> impl Iterator<Item = &Component> {
        self.components.iter().filter(|component| component.kind == Kind::Library && component.buildable)
    }

    /// The name of the module that Cabal generates for this package.
    pub fn paths_module_name(&self) -> String {
        format!("Paths_{}", self.name.replace('-', "_"))
    }

    /// The text of that module, for a package that lies in the folder `root`.
    pub fn paths_module(&self, root: &str) -> String {
        let version = self.version.parts();
        let data = format!("{root}/{}", self.data_folder);
        let data: String = data.trim_end_matches('/').chars().map(|it| format!("\\{}", it as u32)).collect();
        format!(
            "module {} where
import Data.Version (Version, makeVersion)
version :: Version
version = makeVersion {version:?}
getBinDir, getLibDir, getDynLibDir, getDataDir, getLibexecDir, getSysconfDir :: IO FilePath
getDataDir = return \"{data}\"
getBinDir = getDataDir
getLibDir = getDataDir
getDynLibDir = getDataDir
getLibexecDir = getDataDir
getSysconfDir = getDataDir
getDataFileName :: FilePath -> IO FilePath
getDataFileName name = fmap (++ '/' : name) getDataDir
",
            self.paths_module_name()
        )
    }
}

/// Each flag has its default, unless the user has chosen or the other value asks for less that idler lacks.
fn configure(file: &[Entry], chosen: &Flags) -> Result<Vec<Component>, Diagnostic> {
    let says = |flag: &Entry, name, value| {
        outline::field(&flag.children, name).is_some_and(|it| it.eq_ignore_ascii_case(value))
    };
    let declared: Vec<&Entry> = file.iter().filter(|entry| entry.name == "flag").collect();
    let mut flags: Flags = declared.iter().map(|it| (it.value.to_lowercase(), !says(it, "default", "false"))).collect();
    flags.extend(chosen.clone());
    let mut best = components(file, &flags)?;
    for flag in declared.iter().filter(|_| declared.len() <= MOST_FLAGS) {
        let (name, is_automatic) = (flag.value.to_lowercase(), !says(flag, "manual", "true"));
        let mut turned = flags.clone();
        turned.entry(name.clone()).and_modify(|value| *value = !*value);
        let Some(other) = components(file, &turned).ok().filter(|_| !chosen.contains_key(&name)) else { continue };
        let counted = || {
            best.iter()
                .zip(&other)
                .filter(|(it, _)| it.buildable && matches!(it.kind, Kind::Library | Kind::Executable))
        };
        let before: usize = counted().map(|(it, _)| it.obstacles(is_automatic)).sum();
        if counted().all(|(_, it)| it.buildable)
            && counted().map(|(_, it)| it.obstacles(is_automatic)).sum::<usize>() < before
        {
            (best, flags) = (other, turned);
        }
    }
    Ok(best)
}

fn components(file: &[Entry], flags: &Flags) -> Result<Vec<Component>, Diagnostic> {
    let mut components = Vec::new();
    for (position, stanza) in file.iter().enumerate() {
        let kind = match (stanza.is_field, stanza.name.as_str()) {
            // The oldest files have no sections.
            (false, "library") | (true, "exposed-modules") => Kind::Library,
            (false, "executable") => Kind::Executable,
            (false, "test-suite") => Kind::Test,
            (false, "benchmark") => Kind::Benchmark,
            _ => continue,
        };
        let name = if stanza.is_field { "" } else { stanza.value.trim_matches('"') };
        let mut component =
            Component { kind, name: name.to_string(), span: stanza.span, buildable: true, ..Component::default() };
        file.iter()
            .filter(|it| it.is_field && (stanza.is_field || it.name == "build-depends"))
            .for_each(|it| component.set(it));
        component.read(&stanza.children, &file[..position], flags, &mut Vec::new())?;
        if component.source_folders.is_empty() {
            component.source_folders.push(".".to_string());
        }
        component.flags.splice(..0, component.language.take());
        components.push(component);
    }
    Ok(components)
}

impl Component {
    pub fn asks_for_template_haskell(&self) -> bool {
        self.flags
            .iter()
            .flat_map(|line| line.split(' '))
            .any(|flag| matches!(flag, "-XTemplateHaskell" | "-XQuasiQuotes"))
    }

    /// How many things it asks for that idler lacks. Bounds count only for a flag that Cabal's solver may set.
    fn obstacles(&self, counts_bounds: bool) -> usize {
        let is_obstacle = |it: &&Dependency| {
            AWKWARD_PACKAGES.contains(&it.name.as_str())
                || counts_bounds && built_in_version(&it.name).is_some_and(|version| !it.range.allows(&version))
        };
        let needs = usize::from(self.has_c_sources) + usize::from(self.asks_for_template_haskell());
        needs + self.dependencies.iter().filter(is_obstacle).count()
    }

    /// Only the `earlier` stanzas can be imported, so imports cannot form a cycle. None is `imported` twice.
    fn read(
        &mut self,
        entries: &[Entry],
        earlier: &[Entry],
        flags: &Flags,
        imported: &mut Vec<usize>,
    ) -> Result<(), Diagnostic> {
        let mut chosen = true;
        // What a conditional adds comes after the fields beside it, wherever it stands.
        let (fields, sections): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| entry.is_field);
        for entry in fields.into_iter().chain(sections) {
            match entry.name.as_str() {
                "import" => {
                    for name in words(&entry.value) {
                        let position =
                            earlier.iter().position(|stanza| stanza.name == "common" && stanza.value == name);
                        let missing =
                            || Diagnostic::error(entry.span, format!("no `common {name}` stands before this"));
                        let position = position.ok_or_else(missing)?;
                        if !imported.contains(&position) {
                            imported.push(position);
                            self.read(&earlier[position].children, &earlier[..position], flags, imported)?;
                        }
                    }
                }
                _ if entry.is_field => self.set(entry),
                "elif" | "else" if chosen => {}
                "if" | "elif" | "else" => {
                    chosen = entry.name == "else" || condition::holds(entry, flags)?;
                    if chosen {
                        self.read(&entry.children, earlier, flags, imported)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn set(&mut self, Entry { name, value, .. }: &Entry) {
        let extensions = || words(value).iter().map(|name| format!("-X{name} ")).collect();
        match name.as_str() {
            "buildable" => self.buildable &= !value.eq_ignore_ascii_case("false"),
            "main-is" => self.main_file = words(value).pop(),
            "hs-source-dirs" | "hs-source-dir" => self.source_folders.extend(words(value)),
            "exposed-modules" => self.exposed_modules.extend(words(value)),
            "include-dirs" => self.include_folders.extend(words(value)),
            "build-depends" => self.dependencies.extend(Dependency::list(value)),
            "reexported-modules" => self.reexports.extend(value.split(',').filter_map(Reexport::parse)),
            "c-sources" | "cxx-sources" | "cmm-sources" => self.has_c_sources |= !value.is_empty(),
            "default-language" => self.language = Some(extensions()),
            "default-extensions" | "extensions" => self.flags.push(extensions()),
            "ghc-options" | "cpp-options" => self.flags.push(value.clone()),
            _ => {}
        }
    }
}

impl Reexport {
    /// Reads `Module`, `Original as Module`, or either after `package:`.
    fn parse(text: &str) -> Option<Self> {
        let mut words = text.rsplit(':').next()?.split_whitespace();
        let original = words.next()?;
        Some(Reexport { name: words.last().unwrap_or(original).to_string(), original: original.to_string() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXAMPLE: &str = "\
Name: tiny-tool
version: 1.2
flag fast
  default: False
common shared
  default-extensions: LambdaCase,
                      GADTs
  -- a comment
library {
  hs-source-dirs: src, \"more src\"
  if flag(fast) || !impl(ghc >= 8.0 && < 9.2) {
    cpp-options: -DFAST
  } else {
    cpp-options: -DSLOW
  }
}
executable tiny
  import: shared
  main-is:
    Main.hs
  build-depends:
  { base >=4 && <5
  , tiny-tool
  }
  if os(windows)
    buildable: False
  elif impl(ghc ==9.0.*)
    ghc-options: -O2
";

    fn flags(component: &Component) -> Vec<&str> {
        component.flags.iter().map(|line| line.trim()).collect()
    }

    #[test]
    fn works_in_imports_and_conditionals() {
        let package = Package::parse(EXAMPLE, &|_| Flags::new()).unwrap();
        let [library, executable] = package.components.as_slice() else { panic!("expected two components") };
        assert_eq!(package.paths_module_name(), "Paths_tiny_tool");
        assert_eq!(library.source_folders, ["src", "more src"]);
        assert_eq!(flags(library), ["-DSLOW"]);
        assert_eq!(flags(executable), ["-XLambdaCase -XGADTs", "-O2"]);
        assert_eq!(executable.main_file.as_deref(), Some("Main.hs"));
        assert_eq!(executable.dependencies.iter().map(|it| &it.name).collect::<Vec<_>>(), ["base", "tiny-tool"]);
        assert!(executable.buildable);
    }

    fn parse(stanzas: &str) -> Result<Vec<Component>, String> {
        let package = Package::parse(&format!("name: a\nversion: 1\n{stanzas}"), &|_| Flags::new());
        package.map(|it| it.components).map_err(|error| error.message)
    }

    #[test]
    fn braces_need_no_indentation() {
        for library in [
            "library\n{\n  hs-source-dirs: a\n  if os(linux)\n  {\n    hs-source-dirs: b\n  }\n}\n",
            "library { -- why {\nhs-source-dirs: a\nif os(linux)\n  hs-source-dirs: b\n}\n",
            "library\n  hs-source-dirs: a\n  if os(windows) { hs-source-dirs: c } else { hs-source-dirs: b }\n",
            "library -- }\n  hs-source-dirs: {\na\n-- c\nb }\n",
            "library\n  synopsis: a { or\n    } is text\n  hs-source-dirs: a\n-- c\n\n    b\n",
        ] {
            let components = parse(&format!("{library}executable e\n  main-is: E.hs")).unwrap();
            assert_eq!(components[0].source_folders, ["a", "b"], "{library}");
            assert_eq!(components[1].main_file.as_deref(), Some("E.hs"), "{library}");
        }
    }

    #[test]
    fn the_last_language_counts_and_conditionals_come_last() {
        let text = "common c\n  default-language: Haskell2010\nlibrary\n  import: c\n  if impl(ghc)\n    \
                    default-extensions: NoGADTs\n  default-extensions: GADTs\n  default-language: Haskell98\n";
        assert_eq!(flags(&parse(text).unwrap()[0]), ["-XHaskell98", "-XGADTs", "-XNoGADTs"]);
    }

    #[test]
    fn refuses_endless_nesting() {
        for opening in ["(", "!", "if true {"] {
            assert!(parse(&format!("library\n  if {}", opening.repeat(1_000_000))).is_err());
        }
    }

    #[test]
    fn refuses_a_stanza_that_imports_itself() {
        let error =
            Package::parse("name: a\ncommon c\n  import: c\nlibrary\n  import: c\n", &|_| Flags::new()).unwrap_err();
        assert_eq!(error.message, "no `common c` stands before this");
    }
}
