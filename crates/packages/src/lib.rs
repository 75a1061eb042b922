//! Reads `.cabal` files. The aim is to run the package, so what has no bearing on that is ignored.

#![forbid(unsafe_code)]

mod catalog;
mod condition;
mod outline;

pub use catalog::{BUILT_IN, home_of, version_macros};

use idler_diagnostics::{Diagnostic, Span};
use outline::Entry;

#[derive(Debug)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub data_folder: String,
    pub components: Vec<Component>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Library,
    Executable,
    Test,
    Benchmark,
}

/// A stanza, with its imports and conditionals worked in. Paths are relative to the package.
#[derive(Debug)]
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
    /// Names of packages, without their version bounds.
    pub dependencies: Vec<String>,
    /// Its language, extensions and options, as lines of GHC's flags.
    pub flags: Vec<(Span, String)>,
}

impl Package {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let entries = outline::read(text);
        let field = |name| outline::field(&entries, name).map(String::from);
        let name = field("name").ok_or_else(|| Diagnostic::error(Span::default(), "this package has no `name`"))?;
        let mut components = Vec::new();
        for (position, stanza) in entries.iter().enumerate().filter(|(_, entry)| !entry.is_field) {
            let kind = match stanza.name.as_str() {
                "library" => Kind::Library,
                "executable" => Kind::Executable,
                "test-suite" => Kind::Test,
                "benchmark" => Kind::Benchmark,
                _ => continue,
            };
            let mut component = Component::new(kind, stanza);
            component.read(&stanza.children, &entries[..position], &entries)?;
            if component.source_folders.is_empty() {
                component.source_folders.push(".".to_string());
            }
            components.push(component);
        }
        let version = field("version").unwrap_or_default();
        Ok(Package { name, version, data_folder: field("data-dir").unwrap_or_default(), components })
    }

    /// The name of the module that Cabal generates for this package.
    pub fn paths_module_name(&self) -> String {
        format!("Paths_{}", self.name.replace('-', "_"))
    }

    /// The text of that module, for a package that lies in the folder `root`.
    pub fn paths_module(&self, root: &str) -> String {
        let version: Vec<u64> = self.version.split('.').filter_map(|part| part.parse().ok()).collect();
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

impl Component {
    fn new(kind: Kind, stanza: &Entry) -> Self {
        Component {
            kind,
            name: stanza.value.trim_matches('"').to_string(),
            span: stanza.span,
            buildable: true,
            main_file: None,
            exposed_modules: Vec::new(),
            source_folders: Vec::new(),
            include_folders: Vec::new(),
            dependencies: Vec::new(),
            flags: Vec::new(),
        }
    }

    /// Only the `earlier` stanzas can be imported, so imports cannot form a cycle.
    fn read(&mut self, entries: &[Entry], earlier: &[Entry], file: &[Entry]) -> Result<(), Diagnostic> {
        let mut chosen = true;
        for entry in entries {
            match entry.name.as_str() {
                "import" => self.import(entry, earlier, file)?,
                _ if entry.is_field => self.set(entry),
                "elif" | "else" if chosen => {}
                "if" | "elif" | "else" => {
                    chosen = entry.name == "else" || condition::holds(entry, file)?;
                    if chosen {
                        self.read(&entry.children, earlier, file)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn import(&mut self, import: &Entry, earlier: &[Entry], file: &[Entry]) -> Result<(), Diagnostic> {
        for name in words(&import.value) {
            let position = earlier.iter().position(|stanza| stanza.name == "common" && stanza.value == name);
            let missing = || Diagnostic::error(import.span, format!("no `common {name}` stands before this"));
            let position = position.ok_or_else(missing)?;
            self.read(&earlier[position].children, &earlier[..position], file)?;
        }
        Ok(())
    }

    fn set(&mut self, Entry { name, value, span, .. }: &Entry) {
        let extensions = || (*span, words(value).iter().map(|name| format!("-X{name} ")).collect());
        match name.as_str() {
            "buildable" => self.buildable &= !value.eq_ignore_ascii_case("false"),
            "main-is" => self.main_file = words(value).pop(),
            "hs-source-dirs" | "hs-source-dir" => self.source_folders.extend(words(value)),
            "exposed-modules" => self.exposed_modules.extend(words(value)),
            "include-dirs" => self.include_folders.extend(words(value)),
            "build-depends" => self.dependencies.extend(value.split(',').filter_map(package_name)),
            "default-language" => self.flags.insert(0, extensions()),
            "default-extensions" | "extensions" => self.flags.push(extensions()),
            "ghc-options" | "cpp-options" => self.flags.push((*span, value.clone())),
            _ => {}
        }
    }
}

/// The items of a list that is separated by commas or white space, outside double quotes.
fn words(list: &str) -> Vec<String> {
    let mut quoted = false;
    let separates = |character: char| {
        quoted ^= character == '"';
        !quoted && (character == ',' || character.is_whitespace())
    };
    list.split(separates).filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect()
}

fn package_name(dependency: &str) -> Option<String> {
    let name = dependency.trim().split(|character: char| !character.is_alphanumeric() && character != '-').next()?;
    name.contains(char::is_alphabetic).then(|| name.to_string())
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
  build-depends: base >=4 && <5, tiny-tool
  if os(windows)
    buildable: False
  elif impl(ghc ==9.0.*)
    ghc-options: -O2
";

    fn flags(component: &Component) -> Vec<&str> {
        component.flags.iter().map(|(_, line)| line.trim()).collect()
    }

    #[test]
    fn works_in_imports_and_conditionals() {
        let package = Package::parse(EXAMPLE).unwrap();
        let [library, executable] = package.components.as_slice() else { panic!("expected two components") };
        assert_eq!(package.paths_module_name(), "Paths_tiny_tool");
        assert_eq!(library.source_folders, ["src", "more src"]);
        assert_eq!(flags(library), ["-DSLOW"]);
        assert_eq!(flags(executable), ["-XLambdaCase -XGADTs", "-O2"]);
        assert_eq!(executable.main_file.as_deref(), Some("Main.hs"));
        assert_eq!(executable.dependencies, ["base", "tiny-tool"]);
        assert!(executable.buildable);
    }

    #[test]
    fn refuses_a_stanza_that_imports_itself() {
        let error = Package::parse("name: a\ncommon c\n  import: c\nlibrary\n  import: c\n").unwrap_err();
        assert_eq!(error.message, "no `common c` stands before this");
    }
}
