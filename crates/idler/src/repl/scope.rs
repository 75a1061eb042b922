//! What is in scope at the prompt, and compiling an input against it. See Note [Lines].

use super::input::{Draft, Parsed};
use crate::cache::Cache;
use crate::failure::Failure;
use crate::sources::{Opened, library_with};
use idler_core::{ConId, Constructor, Definition, GlobalId};
use idler_diagnostics::Span;
use idler_frontend::interactive::{self, line_module};
use idler_modules::{Archive, Library};
use idler_syntax::ast::{Import, Module, ModuleName};
use idler_syntax::{Extension, Options};

/// What the code around an input calls `GHC.Interactive`.
pub const HELPERS: &str = "Repl'";

pub struct Scope<'a> {
    cache: Option<&'a Cache>,
    library: (Library, blake3::Hasher),
    library_imports: Vec<String>,
    /// The loaded modules, and the lines so far.
    own: Library,
    loaded: Vec<(String, bool)>,
    /// Those of the loaded module, those made at the prompt, and one for each line that is in scope.
    loaded_imports: Vec<Import>,
    pub imports: Vec<Import>,
    lines: Vec<Import>,
    line_count: usize,
    pub options: Options,
}

/// A compiled input, which is not in scope yet.
pub struct Line {
    pub name: String,
    archive: Archive,
}

fn module_name(text: &str) -> ModuleName {
    ModuleName { text: text.into(), span: Span::default() }
}

impl<'a> Scope<'a> {
    pub fn new(opened: Opened, cache: Option<&'a Cache>) -> Result<Self, Failure> {
        let Opened { archives, imports, mut extensions, modules, library_imports } = opened;
        extensions.switch(Extension::ExtendedDefaultRules, true);
        extensions.switch(Extension::MonomorphismRestriction, false);
        extensions.switch(Extension::CPP, false);
        extensions.switch(Extension::ImplicitPrelude, false);
        Ok(Scope {
            cache,
            library: library_with(&library_imports, cache)?,
            library_imports,
            own: Library::new(archives),
            loaded: modules,
            loaded_imports: imports,
            imports: Vec::new(),
            lines: Vec::new(),
            line_count: 0,
            options: Options { extensions, ..Options::default() },
        })
    }

    pub fn library_fingerprint(&self) -> blake3::Hasher {
        self.library.1.clone()
    }

    pub fn definition(&self, id: GlobalId) -> Option<Definition> {
        self.library.0.definition(id).or_else(|| self.own.definition(id))
    }

    pub fn constructor(&self, id: ConId) -> Option<Constructor> {
        self.library.0.constructor(id).or_else(|| self.own.constructor(id))
    }

    fn interface(&self, module: &str) -> Option<std::sync::Arc<idler_frontend::Interface>> {
        self.library.0.interface(module).or_else(|| self.own.interface(module))
    }

    pub fn is_own(&self, module: &str) -> bool {
        !self.library.0.has_module(module)
    }

    /// The names of the user's modules that are loaded.
    pub fn loaded_modules(&self) -> impl Iterator<Item = &str> {
        self.loaded.iter().filter(|it| it.1).filter_map(|(identity, _)| identity.rsplit(':').next())
    }

    /// Points an import at the loaded module or the library's module that it names.
    pub fn locate(&mut self, import: &mut Import) -> Result<(), Failure> {
        let written = import.module.clone();
        let is_named = |identity: &&String| identity.rsplit(':').next() == Some(&written.text);
        let identity = match self.loaded.iter().map(|it| &it.0).rfind(is_named) {
            Some(identity) => identity.clone(),
            None => {
                // Some of the library's own layers have the names of public modules.
                let public = format!("{}.Public", written.text);
                if !self.library.0.has_module(&written.text) {
                    self.library_imports.extend([written.text.to_string(), public.clone()]);
                    self.library = library_with(&self.library_imports, self.cache)?;
                }
                if self.library.0.has_module(&public) { public } else { written.text.to_string() }
            }
        };
        import.module.text = identity.into();
        import.alias.get_or_insert(written);
        Ok(())
    }

    /// Whether `import` would be found. One that was made before a `:load` may no longer be.
    pub fn can_import(&self, import: &Import) -> bool {
        self.interface(&import.module.text).is_some()
    }

    fn all_imports(&self, further: &[Import]) -> Vec<Import> {
        let written = self.loaded_imports.iter().chain(&self.imports).chain(further);
        let prelude =
            written.clone().all(|it| &*it.module.text != "Prelude").then(|| Import::plain(module_name("Prelude")));
        let helpers = Import {
            qualified: true,
            alias: Some(module_name(HELPERS)),
            ..Import::plain(module_name("GHC.Interactive"))
        };
        prelude.into_iter().chain([helpers]).chain(written.chain(&self.lines).cloned()).collect()
    }

    /// `unlisted` is a line that the input can see, though it is not in scope.
    pub fn compile(&mut self, parsed: &Parsed, unlisted: Option<&Line>) -> Result<Line, Failure> {
        self.line_count += 1;
        let name = line_module(self.line_count);
        let mut imports = self.all_imports(&parsed.module.imports);
        imports.extend(unlisted.map(|line| Import::plain(module_name(&line.name))));
        let module = Module { name: module_name(&name), exports: None, imports, ..parsed.module.clone() };
        let options = idler_frontend::Options { identity: &name, library: false, entry: false, traced: false };
        let compiled = idler_frontend::compile(&module, &parsed.file, options, &|name| self.interface(name));
        let compiled = compiled.map_err(|errors| parsed.rejection(errors))?;
        Ok(Line { archive: Archive::of_module(&name, &compiled.interface, &compiled.core), name })
    }

    /// Lets later code link to the line.
    pub fn keep(&mut self, line: &Line) {
        self.own.add([line.archive.clone()]);
    }

    /// Brings a line that is kept into scope.
    pub fn list(&mut self, line: &Line) {
        self.lines.push(Import::plain(module_name(&line.name)));
    }

    pub fn inspect<T>(
        &self,
        unlisted: Option<&Line>,
        look: impl FnOnce(&interactive::Scope) -> T,
    ) -> Result<T, Failure> {
        let mut module = Draft::new("").parse(&self.options)?.module;
        module.name = module_name(&line_module(self.line_count + 1));
        module.imports = self.all_imports(&[]);
        module.imports.extend(unlisted.map(|line| Import::plain(module_name(&line.name))));
        Ok(look(&interactive::Scope::of(&module, &|name| self.interface(name))))
    }
}
