//! Follows imports from file to file, and puts the modules in an order in which they can be compiled.

use crate::source::{Parser, Source};
use idler_diagnostics::{Diagnostic, SourceFile, Span};
use idler_syntax::ast::{self, Import, ModuleName, Text};
use idler_syntax::{BOOT_SUFFIX, Extension, Options, Parsed};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Where a module's source is.
#[derive(Clone)]
pub struct Location {
    /// The finder's number for the group of modules that it belongs to, which decides what it can import.
    pub unit: usize,
    /// The name in its header.
    pub name: Text,
    /// Note [Identities]
    ///
    /// Core names a definition by its module, yet two packages may each have a `Utils`, and the library goes on
    /// using its own `Data.Map` when a user has written another. So such a module is compiled as `package:Utils`,
    /// which no import can spell, and its imports are rewritten to `import package:Utils as Utils`.
    pub identity: Text,
    pub path: PathBuf,
    /// Present if it is not the user's own: a note for its errors that says why it was compiled.
    pub origin: Option<String>,
}

pub enum Found {
    Source(Location),
    /// The module of the library that has this name.
    Library(Text),
    /// With notes on where it was sought.
    Missing(Vec<String>),
}

pub trait Finder {
    /// What an import means in a module of `unit`.
    fn find(&mut self, unit: usize, import: &Import) -> Found;
    fn read(&mut self, location: &Location) -> Result<Source, String>;
}

pub struct Node {
    /// The name under which it is compiled.
    pub identity: Text,
    pub file: SourceFile,
    /// Those given for it, with those of its pragmas.
    pub options: Options,
    /// See [`Location::origin`].
    pub origin: Option<String>,
    pub(crate) module: Result<ast::Module, Vec<Diagnostic>>,
    /// The imports that are in the graph, all of them earlier nodes.
    pub(crate) imports: Vec<usize>,
    digest: blake3::Hash,
    /// Present if it is only an outline.
    rest: Option<Parser>,
}

impl Node {
    /// Whether it is the `hs-boot` file of the module with its identity.
    pub(crate) fn is_boot(&self) -> bool {
        self.file.path().ends_with(BOOT_SUFFIX)
    }

    /// Whether it was parsed, and all its imports were found.
    pub fn is_whole(&self) -> bool {
        self.module.is_ok()
    }

    /// Covers all of the node that the front end reads.
    pub fn fingerprint(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        let imports = self.module.iter().flat_map(|module| &module.imports).map(|import| &import.module.text);
        let imports: Vec<_> = imports.collect();
        let header = (&self.identity, self.file.path(), imports, self.module.as_ref().err());
        hasher.update(format!("{header:?}\n").as_bytes()).update(self.digest.as_bytes()).finalize()
    }

    /// The whole of a node that is only an outline. See Note [Outlines].
    pub(crate) fn completed(&self) -> Option<Node> {
        let Parsed { file, module, options } = self.rest.as_ref()?();
        let module = self.module.clone().and_then(|outline| {
            let mut module = ast::Module { extensions: outline.extensions, ..module? };
            // The outline's imports have been rewritten, and that of Prelude may have been put before them.
            let (added, written) = outline.imports.split_at(outline.imports.len().saturating_sub(module.imports.len()));
            for (import, rewritten) in module.imports.iter_mut().zip(written) {
                import.module = rewritten.module.clone();
                import.alias = import.alias.take().or_else(|| rewritten.alias.clone());
            }
            module.imports.splice(..0, added.iter().cloned());
            Ok(module)
        });
        let (identity, origin, imports) = (self.identity.clone(), self.origin.clone(), self.imports.clone());
        Some(Node { identity, file, options, origin, module, imports, digest: self.digest, rest: None })
    }
}

/// An identity, and whether its boot file is meant.
type Key = (Text, bool);

/// Modules in source form, each after those that it imports.
#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    /// A module whose imports are being followed has no position yet.
    positions: FxHashMap<Key, Option<usize>>,
    open: Vec<(Key, Text)>,
    library_imports: BTreeSet<Text>,
    /// Imports of boot files, with their units. The modules' own code is needed too.
    booted: Vec<(usize, Import)>,
}

impl Graph {
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Makes a module export all that it defines. Gives it, with its imports as they are compiled.
    pub fn lay_open(&mut self, position: usize) -> Option<&ast::Module> {
        let module = self.nodes[position].module.as_mut().ok()?;
        module.exports = None;
        Some(module)
    }

    /// The modules that are imported but are not in the graph.
    pub fn library_imports(&self) -> Vec<&str> {
        self.library_imports.iter().map(|name| &**name).collect()
    }

    /// Adds a module that no other imports, and all that it imports. If that cannot be done, says why.
    pub fn add_named(&mut self, unit: usize, name: &str, finder: &mut dyn Finder) -> Result<(), String> {
        let import = Import::plain(ModuleName { text: name.into(), span: Span::default() });
        self.import(unit, &import, finder).map(drop).map_err(explain)
    }

    /// Like [`Self::add_named`], for a file that has been read. Gives its position.
    pub fn add_root(&mut self, location: Location, source: Source, finder: &mut dyn Finder) -> Result<usize, String> {
        self.add(location, false, source, finder).map_err(explain)
    }

    fn add(
        &mut self,
        location: Location,
        boot: bool,
        source: Source,
        finder: &mut dyn Finder,
    ) -> Result<usize, Diagnostic> {
        let Source { parsed: Parsed { file, module, options }, digest, rest, .. } = source;
        let Location { unit, name, identity, origin, .. } = location;
        let key = (identity.clone(), boot);
        let mut node = Node { identity, file, options, origin, module, imports: Vec::new(), digest, rest };
        self.positions.insert(key.clone(), None);
        self.open.push((key.clone(), name.clone()));
        if let Ok(module) = &mut node.module {
            let mut errors = Vec::from_iter(check_name(module, &name));
            errors.extend(self.follow_imports(unit, module, &mut node.imports, finder));
            if !errors.is_empty() {
                node.module = Err(errors);
            }
        }
        self.open.pop();
        let position = self.nodes.len();
        self.positions.insert(key, Some(position));
        self.nodes.push(node);
        while let Some((unit, import)) = self.booted.pop_if(|_| self.open.is_empty()) {
            self.import(unit, &Import { boot: false, ..import }, finder)?;
        }
        Ok(position)
    }

    /// Adds the imported module unless it is there. Gives its identity, and its position if it is not the library's.
    fn import(
        &mut self,
        unit: usize,
        import: &Import,
        finder: &mut dyn Finder,
    ) -> Result<(Text, Option<usize>), Diagnostic> {
        let ModuleName { text, span } = &import.module;
        let location = match finder.find(unit, import) {
            Found::Source(location) => location,
            Found::Library(name) => {
                self.library_imports.insert(name.clone());
                return Ok((name, None));
            }
            Found::Missing(notes) => {
                return Err(Diagnostic {
                    notes,
                    ..Diagnostic::error(*span, format!("cannot find the module `{text}`"))
                });
            }
        };
        let key = (location.identity.clone(), import.boot);
        match self.positions.get(&key) {
            Some(None) => Err(self.cycle(&key, &import.module)),
            Some(&position) => Ok((key.0, position)),
            None => {
                let source = finder.read(&location).map_err(|cause| Diagnostic::error(*span, cause))?;
                Ok((key.0, Some(self.add(location, import.boot, source, finder)?)))
            }
        }
    }

    fn follow_imports(
        &mut self,
        unit: usize,
        module: &mut ast::Module,
        positions: &mut Vec<usize>,
        finder: &mut dyn Finder,
    ) -> Vec<Diagnostic> {
        // Made explicit, the import of Prelude can be rewritten like any other.
        if module.extensions.has(Extension::ImplicitPrelude) && &*module.name.text != "Prelude" {
            module.extensions.switch(Extension::ImplicitPrelude, false);
            if module.imports.iter().all(|import| &*import.module.text != "Prelude") {
                module.imports.insert(0, Import::plain(ModuleName { text: "Prelude".into(), span: module.name.span }));
            }
        }
        let mut errors = Vec::new();
        for import in &mut module.imports {
            if import.boot {
                self.booted.push((unit, import.clone()));
            }
            match self.import(unit, import, finder) {
                Ok((identity, position)) => {
                    if identity != import.module.text {
                        import.alias.get_or_insert_with(|| import.module.clone());
                        import.module.text = identity;
                    }
                    positions.extend(position);
                }
                Err(error) => errors.push(error),
            }
        }
        errors
    }

    fn cycle(&self, key: &Key, name: &ModuleName) -> Diagnostic {
        let members =
            self.open.iter().skip_while(|open| open.0 != *key).skip(1).map(|open| &open.1).chain([&name.text]);
        let chain = members.map(|member| format!("`{member}`")).collect::<Vec<_>>().join(", which imports ");
        Diagnostic::error(name.span, format!("these imports form a cycle: `{}` imports {chain}", name.text))
            .with_note("move what the modules share into a module of its own, or break the cycle with an hs-boot file")
    }
}

fn explain(error: Diagnostic) -> String {
    [vec![error.message], error.notes].concat().join("\n")
}

fn check_name(module: &ast::Module, expected: &str) -> Option<Diagnostic> {
    let ModuleName { text, span } = &module.name;
    (**text != *expected).then(|| {
        Diagnostic::error(*span, format!("this file was found for the module `{expected}`, but it holds `{text}`"))
    })
}
