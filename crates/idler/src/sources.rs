//! A program's parsed modules and the library that they use, and the front end's run over them.

mod opened;

pub use opened::{Opened, library_with};

use crate::cache::Cache;
use crate::cli::SourceOptions;
use crate::failure::Failure;
use crate::project::{self, Loaded};
use idler_core::GlobalId;
use idler_hackage::Hackage;
use idler_modules::{Archive, Goal, Graph, Library, LibraryFolder, ModuleCache, Node, Outcome, Plan, Report};

use std::path::{Path, PathBuf};

/// Defines the roots of every program.
const TOP_HANDLER: &str = "GHC.TopHandler";

/// Generated code names definitions of this package whether or not the program imports them.
const CORE_PACKAGE: &str = "base";

pub struct Sources {
    /// What the program calls itself.
    pub name: String,
    graph: Graph,
    /// The position of the file that was named. A package that is only a library has none.
    root: Option<usize>,
    /// `None` if the embedded library is used.
    library: Option<LibrarySources>,
    hackage: Hackage,
    caches_dependencies: bool,
}

/// The part of `IDLER_LIBRARY` that a program may need.
struct LibrarySources {
    graph: Graph,
    /// The program imports the first so many nodes. An error in a later one need not matter.
    imported: usize,
}

/// The Core of a program and of its library.
pub struct Compiled {
    pub library: Library,
    pub main: GlobalId,
    /// Errors in library modules that the program does not import.
    pub spared: Vec<Report>,
}

/// The folder that `IDLER_LIBRARY` names, if it is set.
fn library_folder() -> Result<Option<LibraryFolder>, Failure> {
    match std::env::var_os("IDLER_LIBRARY").filter(|path| !path.is_empty()) {
        Some(path) => LibraryFolder::open(path.as_ref()).map(Some).map_err(Failure::cannot("read", path.as_ref())),
        None if !idler_prebuilt::LIBRARY.is_empty() => Ok(None),
        None => Err(Failure::Other("this idler was built without its library, so IDLER_LIBRARY must name one".into())),
    }
}

fn embedded_library() -> Library {
    Library::new(vec![Archive::from_static(idler_prebuilt::LIBRARY)])
}

fn reports(outcomes: &[Outcome]) -> Vec<Report> {
    outcomes.iter().flat_map(|outcome| &outcome.reports).cloned().collect()
}

fn errors(outcomes: &[Outcome]) -> Vec<Report> {
    reports(outcomes).into_iter().filter(Report::is_error).collect()
}

fn reject_errors(outcomes: &[Outcome]) -> Result<(), Failure> {
    let errors = errors(outcomes);
    if errors.is_empty() { Ok(()) } else { Err(Failure::Rejected(errors)) }
}

fn compile_library(graph: &Graph, goal: Goal, cache: Option<&Cache>) -> Vec<Outcome> {
    let cache = cache.map(|cache| cache as &dyn ModuleCache);
    idler_modules::compile(graph, &Library::primitive(), &Plan { goal, is_library: true, entry: None, cache })
}

/// The errors and warnings of a program, or of a file or folder of `IDLER_LIBRARY`.
pub fn check(program: &Path, options: &SourceOptions, cache: Option<&Cache>) -> Result<Vec<Report>, Failure> {
    let folder = library_folder()?;
    if let Some(folder) = &folder
        && let modules @ [_, ..] = folder.modules_at(program).as_slice()
    {
        let mut graph = Graph::default();
        folder.extend(&mut graph, modules).map_err(Failure::Other)?;
        return Ok(reports(&compile_library(&graph, Goal::Check, cache)));
    }
    let sources = Sources::load_against(folder, program, options)?;
    let entry = sources.root.filter(|&root| &*sources.graph.nodes()[root].identity == "Main");

    let (library, _) = sources.library(Goal::Check, cache)?;
    Ok(reports(&sources.outcomes(Goal::Check, entry, &library, cache)))
}

impl Sources {
    pub fn load(program: &Path, options: &SourceOptions) -> Result<Self, Failure> {
        Self::load_against(library_folder()?, program, options)
    }

    fn load_against(folder: Option<LibraryFolder>, program: &Path, options: &SourceOptions) -> Result<Self, Failure> {
        let embedded = embedded_library();
        let in_library =
            |name: &str| folder.as_ref().map_or_else(|| embedded.has_module(name), |it| it.has_module(name));
        let Loaded { name, graph, root, hackage } = project::load(program, options, &in_library)?;
        let library = folder.map(|folder| LibrarySources::load(&folder, &graph)).transpose().map_err(Failure::Other)?;
        Ok(Sources { name, graph, root, library, hackage, caches_dependencies: !options.no_cache })
    }

    /// Runs the front end on the program's modules. Those of its dependencies come from the cache if they can.
    fn outcomes(&self, goal: Goal, entry: Option<usize>, library: &Library, cache: Option<&Cache>) -> Vec<Outcome> {
        let mut hasher = blake3::Hasher::new();
        self.library
            .iter()
            .flat_map(|it| it.graph.nodes())
            .for_each(|node| _ = hasher.update(node.fingerprint().as_bytes()));
        let cache = cache.filter(|_| self.caches_dependencies).map(|cache| cache.under(hasher.finalize()));
        let plan = Plan { goal, is_library: false, entry, cache: cache.as_ref().map(|it| it as &dyn ModuleCache) };
        idler_modules::compile(&self.graph, library, &plan)
    }

    /// Copies the packages that the program imports beside its project, and gives the new folders.
    pub fn vendor(&self, cache: Option<&Cache>) -> Result<Vec<PathBuf>, Failure> {
        if !self.graph.nodes().iter().all(Node::is_whole) {
            reject_errors(&self.outcomes(Goal::Check, None, &self.library(Goal::Check, cache)?.0, cache))?;
        }
        self.hackage.vendor().map_err(Failure::Other)
    }

    /// Covers every source that compilation would read.
    pub fn fingerprint(&self) -> blake3::Hasher {
        let library = self.library.iter().flat_map(|library| library.graph.nodes());
        let mut hasher = blake3::Hasher::new();
        for node in self.graph.nodes().iter().chain(library) {
            hasher.update(node.fingerprint().as_bytes());
        }
        hasher
    }

    /// The path and the text of each of the program's own modules.
    pub fn texts(&self) -> Vec<(String, String)> {
        self.graph
            .nodes()
            .iter()
            .filter(|node| node.origin.is_none())
            .map(|node| (node.file.path().into(), node.file.text().into()))
            .collect()
    }

    /// Whether the module of that name in Core is one of the program's own.
    pub fn defines(&self, module: &str) -> bool {
        self.graph.nodes().iter().any(|node| &*node.identity == module && node.origin.is_none())
    }

    pub fn runtime_flags(&self) -> Vec<String> {
        self.root.map(|root| self.graph.nodes()[root].options.runtime_flags.clone()).unwrap_or_default()
    }

    pub fn compile(&self, goal: Goal, cache: Option<&Cache>) -> Result<Compiled, Failure> {
        let no_program = || Failure::Usage("this package is only a library; pick a test with --target".to_string());
        let root = self.root.ok_or_else(no_program)?;
        let (mut library, spared) = self.library(Goal::Core, cache)?;
        let outcomes = self.outcomes(goal, Some(root), &library, cache);
        reject_errors(&outcomes)?;
        let main = outcomes[root].main.ok_or("the front end gave no `main`").map_err(Failure::bug("checking"))?;
        library.add([Archive::merge(&outcomes.into_iter().filter_map(|outcome| outcome.archive).collect::<Vec<_>>())]);
        Ok(Compiled { library, main, spared })
    }

    /// The library, and the errors in those of its modules that the program does not import.
    fn library(&self, goal: Goal, cache: Option<&Cache>) -> Result<(Library, Vec<Report>), Failure> {
        let Some(sources) = &self.library else { return Ok((embedded_library(), Vec::new())) };
        let outcomes = compile_library(&sources.graph, goal, cache);
        reject_errors(&outcomes[..sources.imported])?;
        let spared = errors(&outcomes);
        let mut library = Library::primitive();
        library.add(outcomes.into_iter().filter_map(|outcome| outcome.archive));
        Ok((library, spared))
    }
}

impl LibrarySources {
    fn load(folder: &LibraryFolder, program: &Graph) -> Result<Self, String> {
        let mut graph = Graph::default();
        folder.extend(&mut graph, &[program.library_imports(), vec![TOP_HANDLER]].concat())?;
        let imported = graph.nodes().len();
        folder.extend(&mut graph, &folder.modules_under(Path::new(CORE_PACKAGE)))?;
        Ok(LibrarySources { graph, imported })
    }
}
