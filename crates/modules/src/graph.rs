//! Follows imports from file to file, and puts the modules in an order in which they can be compiled.

use idler_diagnostics::{Diagnostic, SourceFile, Span};
use idler_syntax::ast::{self, ModuleName, Text};
use idler_syntax::{BOOT_SUFFIX, Extension, Included, Options, Parsed};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A parsed file.
pub struct Source(Parsed);

impl Source {
    /// `shown` is the path as messages give it. An `#include` is sought beside its file, then in `includes`.
    pub fn read(path: &Path, shown: &str, options: &Options, includes: &[PathBuf]) -> io::Result<Self> {
        let mut include = |from: &str, name: &str| {
            let beside = if from == shown { path } else { Path::new(from) }.parent();
            beside.into_iter().chain(includes.iter().map(PathBuf::as_path)).find_map(|folder| {
                let path = folder.join(name);
                Some(Included { text: fs::read_to_string(&path).ok()?, path: path.display().to_string() })
            })
        };
        Ok(Source(idler_syntax::parse(shown, &fs::read(path)?, options, &mut include)))
    }

    pub fn generated(shown: &str, text: &str) -> Self {
        Source(idler_syntax::parse(shown, text.as_bytes(), &Options::default(), &mut |_, _| None))
    }

    /// The name in its header, if it parsed.
    pub fn module_name(&self) -> Option<&str> {
        self.0.module.as_ref().ok().map(|module| &*module.name.text)
    }
}

/// Where an imported module is.
pub enum Found {
    Source(Box<Source>),
    /// A source with the name of a library module, which it hides. See Note [Shadowing].
    Shadowing(Box<Source>),
    Library,
    /// With notes on where it was sought.
    Missing(Vec<String>),
}

/// Note [Shadowing]
///
/// Core names a definition by its module, and the library goes on using its own `Data.Map` when a
/// user has written another. So the user's is compiled as `main:Data.Map`, which no import can
/// spell, and the user's imports are rewritten to `import main:Data.Map as Data.Map`.
fn shadowing_identity(name: &str) -> Text {
    format!("main:{name}").into()
}

pub struct Node {
    /// The name under which it is compiled.
    pub identity: Text,
    pub file: SourceFile,
    /// Those given for it, with those of its pragmas.
    pub options: Options,
    pub(crate) module: Result<ast::Module, Vec<Diagnostic>>,
    /// The imports that are in the graph, all of them earlier nodes.
    pub(crate) imports: Vec<usize>,
}

impl Node {
    /// Whether it is the `hs-boot` file of the module with its identity.
    pub(crate) fn is_boot(&self) -> bool {
        self.file.path().ends_with(BOOT_SUFFIX)
    }

    /// Covers all of the node that the front end reads.
    pub fn fingerprint(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        let imports = self.module.iter().flat_map(|module| &module.imports).map(|import| &import.module.text);
        let imports: Vec<_> = imports.collect();
        let header = (&self.identity, self.file.path(), &self.options, imports, self.module.as_ref().err());
        hasher.update(format!("{header:?}\n").as_bytes()).update(self.file.text().as_bytes()).finalize()
    }
}

enum Visit {
    /// Its imports are being followed.
    Open,
    Node(usize),
    Library,
}

/// Modules in source form, each after those that it imports.
#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    visits: FxHashMap<Text, Visit>,
    open: Vec<Text>,
    /// Modules whose boot files are imported. Their own code is needed too.
    booted: Vec<ModuleName>,
}

impl Graph {
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The modules that are imported but are not in the graph.
    pub fn library_imports(&self) -> Vec<&str> {
        let outside = self.visits.iter().filter(|(_, visit)| matches!(visit, Visit::Library));
        let mut names: Vec<&str> = outside.map(|(name, _)| &**name).collect();
        names.sort_unstable();
        names
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        match self.visits.get(name)? {
            Visit::Node(position) => Some(*position),
            Visit::Open | Visit::Library => None,
        }
    }

    /// Adds the module `name`, and all that it imports. If that cannot be done, says why.
    /// A boot file is sought and added under its module's name followed by [`BOOT_SUFFIX`].
    pub fn add(&mut self, name: &ModuleName, found: Found, find: &dyn Fn(&str) -> Found) -> Result<(), Diagnostic> {
        let plain = name.text.trim_end_matches(BOOT_SUFFIX);
        let (source, identity) = match found {
            Found::Source(source) => (source, plain.into()),
            Found::Shadowing(source) => (source, shadowing_identity(plain)),
            Found::Library => {
                self.visits.insert(name.text.clone(), Visit::Library);
                return Ok(());
            }
            Found::Missing(notes) => {
                let error = Diagnostic::error(name.span, format!("cannot find the module `{}`", name.text));
                return Err(notes.into_iter().fold(error, Diagnostic::with_note));
            }
        };
        let Parsed { file, module, options } = source.0;
        let mut node = Node { identity, file, options, module, imports: Vec::new() };
        self.visits.insert(name.text.clone(), Visit::Open);
        self.open.push(name.text.clone());
        if let Ok(module) = &mut node.module {
            let mut errors = Vec::from_iter(check_name(module, plain));
            errors.extend(self.follow_imports(module, &mut node.imports, find));
            if !errors.is_empty() {
                node.module = Err(errors);
            }
        }
        self.open.pop();
        self.visits.insert(name.text.clone(), Visit::Node(self.nodes.len()));
        self.nodes.push(node);
        while let Some(booted) = self.booted.pop_if(|_| self.open.is_empty()) {
            self.import(&booted, find)?;
        }
        Ok(())
    }

    /// Adds the module `name` unless it is there, and gives its position if it is not the library's.
    pub fn import(&mut self, name: &ModuleName, find: &dyn Fn(&str) -> Found) -> Result<Option<usize>, Diagnostic> {
        match self.visits.get(&name.text) {
            None => self.add(name, find(&name.text), find)?,
            Some(Visit::Open) => return Err(self.cycle(name)),
            Some(_) => {}
        }
        Ok(self.position(&name.text))
    }

    fn follow_imports(
        &mut self,
        module: &mut ast::Module,
        positions: &mut Vec<usize>,
        find: &dyn Fn(&str) -> Found,
    ) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for import in &mut module.imports {
            let mut sought = import.module.clone();
            if import.boot {
                self.booted.push(sought.clone());
                sought.text = format!("{}{BOOT_SUFFIX}", sought.text).into();
            }
            match self.import(&sought, find) {
                Ok(Some(position)) => {
                    let identity = &self.nodes[position].identity;
                    if *identity != import.module.text {
                        import.alias.get_or_insert_with(|| import.module.clone());
                        import.module.text = identity.clone();
                    }
                    positions.push(position);
                }
                Ok(None) => {}
                Err(error) => errors.push(error),
            }
        }
        if module.extensions.has(Extension::ImplicitPrelude) && &*module.name.text != "Prelude" {
            match self.import(&ModuleName { text: "Prelude".into(), span: Span::default() }, find) {
                Ok(position) => positions.extend(position),
                Err(error) => errors.push(error.with_note("every module imports Prelude unless told not to")),
            }
        }
        errors
    }

    fn cycle(&self, name: &ModuleName) -> Diagnostic {
        let members = self.open.iter().skip_while(|open| **open != name.text).skip(1).chain([&name.text]);
        let chain = members.map(|member| format!("`{member}`")).collect::<Vec<_>>().join(", which imports ");
        Diagnostic::error(name.span, format!("these imports form a cycle: `{}` imports {chain}", name.text))
            .with_note("move what the modules share into a module of its own, or break the cycle with an hs-boot file")
    }
}

fn check_name(module: &ast::Module, expected: &str) -> Option<Diagnostic> {
    let ModuleName { text, span } = &module.name;
    (**text != *expected).then(|| {
        Diagnostic::error(*span, format!("this file was found for the module `{expected}`, but it holds `{text}`"))
    })
}
