//! A program's modules as the REPL sees them: compiled with no `main`, and with nothing hidden.

use super::{CORE_PACKAGE, Sources, compile_library, embedded_library, library_folder, reject_errors};
use crate::cache::Cache;
use crate::failure::Failure;
use idler_modules::{Archive, Goal, Graph, Library};
use idler_syntax::Extensions;
use idler_syntax::ast::{Import, ModuleName};
use std::path::Path;

#[derive(Default)]
pub struct Opened {
    pub archives: Vec<Archive>,
    /// Those that give the scope of the module that was named, or all the modules of a library.
    pub imports: Vec<Import>,
    pub extensions: Extensions,
    /// The identity of each module, and whether it is the user's own.
    pub modules: Vec<(String, bool)>,
    pub library_imports: Vec<String>,
}

/// An import of a module by its identity. See Note [Identities].
fn import_of(identity: &str) -> Import {
    let name = |text: &str| ModuleName { text: text.into(), span: Default::default() };
    Import { alias: identity.rsplit_once(':').map(|(_, written)| name(written)), ..Import::plain(name(identity)) }
}

impl Sources {
    pub fn open(mut self, cache: Option<&Cache>) -> Result<Opened, Failure> {
        let root = self.root.and_then(|root| self.graph.lay_open(root)).map(|it| (it.imports.clone(), it.extensions));
        let outcomes = self.outcomes(Goal::Core, None, &self.library(Goal::Core, cache)?.0, cache);
        reject_errors(&outcomes)?;
        let nodes = self.graph.nodes();
        let (mut imports, extensions) = root.unwrap_or_default();
        match self.root {
            Some(root) => imports.push(import_of(&nodes[root].identity)),
            None => imports.extend(nodes.iter().filter(|it| it.origin.is_none()).map(|it| import_of(&it.identity))),
        }
        Ok(Opened {
            archives: outcomes.into_iter().filter_map(|outcome| outcome.archive).collect(),
            imports,
            extensions,
            modules: nodes.iter().map(|node| (node.identity.to_string(), node.origin.is_none())).collect(),
            library_imports: self.graph.library_imports().into_iter().map(String::from).collect(),
        })
    }
}

/// The library with at least those of these modules that it has, and a hash of what it was made from.
pub fn library_with(modules: &[String], cache: Option<&Cache>) -> Result<(Library, blake3::Hasher), Failure> {
    let mut hasher = blake3::Hasher::new();
    let Some(folder) = library_folder()? else { return Ok((embedded_library(), hasher)) };
    let mut graph = Graph::default();
    let present = modules.iter().map(String::as_str).filter(|name| folder.has_module(name));
    folder
        .extend(&mut graph, &present.chain(folder.modules_under(Path::new(CORE_PACKAGE))).collect::<Vec<_>>())
        .map_err(Failure::Other)?;
    graph.nodes().iter().for_each(|node| _ = hasher.update(node.fingerprint().as_bytes()));
    let outcomes = compile_library(&graph, Goal::Core, cache);
    reject_errors(&outcomes)?;
    let mut library = Library::primitive();
    library.add(outcomes.into_iter().filter_map(|outcome| outcome.archive));
    Ok((library, hasher))
}
