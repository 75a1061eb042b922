//! Runs the front end on each module of a graph, as soon as its imports are done.

use crate::{Archive, Graph, Library, Node, Report};
use idler_core::GlobalId;
use idler_diagnostics::{Diagnostic, Span};
use idler_frontend::Interface;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

const TEMPLATE_HASKELL: &str = "Language.Haskell.TH";

/// The user cannot mend them, and only needs to see why the package does not build.
const MOST_ERRORS_IN_DEPENDENCY: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Diagnostics only. A module with type errors still lets its importers be checked.
    Check,
    Core,
    /// Core that notes the source line of each step, for the verifier.
    TracedCore,
}

/// Keeps outcomes between runs. A key covers a module and the interfaces of the graph that it can
/// see, but not the [`Library`] that the graph is compiled against.
pub trait ModuleCache: Sync {
    fn load(&self, key: blake3::Hash) -> Option<Outcome>;
    fn store(&self, key: blake3::Hash, outcome: &Outcome);
}

pub struct Plan<'a> {
    pub goal: Goal,
    /// Whether the graph is part of the library, which alone may use `foreign import prim`.
    pub is_library: bool,
    /// The position of the module that must define `main`.
    pub entry: Option<usize>,
    /// For the modules of the library and of dependencies.
    pub cache: Option<&'a dyn ModuleCache>,
}

/// A module that was skipped because an import failed has neither an archive nor reports.
#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    pub archive: Option<Archive>,
    pub main: Option<GlobalId>,
    pub reports: Vec<Report>,
}

/// Gives an outcome for each node of the graph, in order.
pub fn compile(graph: &Graph, library: &Library, plan: &Plan) -> Vec<Outcome> {
    let nodes = graph.nodes();
    let mut tasks: Vec<Task> = Vec::new();
    for (position, node) in nodes.iter().enumerate() {
        let mut visible = vec![false; position];
        for &import in &node.imports {
            visible.iter_mut().zip(&tasks[import].visible).for_each(|(mine, theirs)| *mine |= theirs);
            visible[import] = true;
            tasks[import].importers.push(position);
        }
        tasks.push(Task { visible, waiting_for: node.imports.len().into(), ..Task::default() });
    }
    let positions =
        nodes.iter().enumerate().map(|(position, node)| ((&*node.identity, node.is_boot()), position)).collect();
    let schedule = Schedule { graph, library, plan, tasks, positions };
    rayon::scope(|scope| {
        let leaves = (0..nodes.len()).filter(|&position| nodes[position].imports.is_empty());
        leaves.for_each(|position| schedule.start(scope, position));
    });
    let outcomes = schedule.tasks.into_iter().map(|task| task.outcome.into_inner().unwrap_or_default());
    outcomes
        .zip(nodes)
        .map(|(outcome, node)| Outcome { archive: outcome.archive.filter(|_| !node.is_boot()), ..outcome })
        .collect()
}

#[derive(Default)]
struct Task {
    /// For each earlier node, whether this one imports it, directly or not. Others may not be done,
    /// so showing them to the front end would make its result depend on timing.
    visible: Vec<bool>,
    importers: Vec<usize>,
    waiting_for: AtomicUsize,
    outcome: OnceLock<Outcome>,
    interface: OnceLock<Option<Arc<Interface>>>,
    interface_hash: OnceLock<blake3::Hash>,
}

struct Schedule<'a> {
    graph: &'a Graph,
    library: &'a Library,
    plan: &'a Plan<'a>,
    tasks: Vec<Task>,
    /// By identity, and whether the node is a boot file.
    positions: FxHashMap<(&'a str, bool), usize>,
}

impl Schedule<'_> {
    fn start<'scope>(&'scope self, scope: &rayon::Scope<'scope>, position: usize) {
        scope.spawn(move |scope| {
            let task = &self.tasks[position];
            task.outcome.get_or_init(|| self.outcome(position));
            for &importer in &task.importers {
                if self.tasks[importer].waiting_for.fetch_sub(1, Ordering::AcqRel) == 1 {
                    self.start(scope, importer);
                }
            }
        });
    }

    fn archive(&self, position: usize) -> Option<&Archive> {
        self.tasks[position].outcome.get()?.archive.as_ref()
    }

    fn outcome(&self, position: usize) -> Outcome {
        let node = &self.graph.nodes()[position];
        if node.module.is_ok() && node.imports.iter().any(|&import| self.archive(import).is_none()) {
            return Outcome::default();
        }
        let cache = self.plan.cache.filter(|_| self.plan.is_library || node.origin.is_some());
        let Some(cache) = cache else { return self.run_front_end(position) };
        let key = self.key(position);
        cache.load(key).unwrap_or_else(|| {
            let outcome = self.run_front_end(position);
            if !outcome.reports.iter().any(Report::is_error) {
                cache.store(key, &outcome);
            }
            outcome
        })
    }

    fn key(&self, position: usize) -> blake3::Hash {
        let nodes = self.graph.nodes();
        let visible = (0..position).filter(|&other| self.tasks[position].visible[other]);
        let mut interfaces: Vec<_> = visible.map(|other| *self.interface_hash(other).as_bytes()).collect();
        interfaces.sort_unstable();
        let mut hasher = blake3::Hasher::new();
        hasher.update(&[self.plan.goal as u8, self.plan.is_library.into(), (self.plan.entry == Some(position)).into()]);
        hasher.update(nodes[position].fingerprint().as_bytes()).update(interfaces.as_flattened()).finalize()
    }

    fn interface_hash(&self, position: usize) -> &blake3::Hash {
        let name = &self.graph.nodes()[position].identity;
        let encoded = || self.archive(position)?.encoded_interface(name);
        self.tasks[position].interface_hash.get_or_init(|| blake3::hash(encoded().unwrap_or_default()))
    }

    fn interface(&self, importer: usize, name: &str) -> Option<Arc<Interface>> {
        let candidates = [false, true].map(|is_boot| self.positions.get(&(name, is_boot)).copied());
        if candidates == [None, None] {
            return self.library.interface(name);
        }
        let position =
            candidates.into_iter().flatten().find(|&it| self.tasks[importer].visible.get(it) == Some(&true))?;
        self.tasks[position].interface.get_or_init(|| self.archive(position)?.interface(name).map(Arc::new)).clone()
    }

    fn run_front_end(&self, position: usize) -> Outcome {
        let node = &self.graph.nodes()[position];
        let completed = node.completed();
        let node = completed.as_ref().unwrap_or(node);
        let mut outcome = Outcome::default();
        let mut diagnostics = catch_unwind(AssertUnwindSafe(|| self.translate(node, position, &mut outcome)))
            .unwrap_or_else(|_| vec![Diagnostic::error(Span::default(), "a bug in idler stopped it in this module")]);
        let mut imports = node.module.iter().flat_map(|module| &module.imports);
        if imports.any(|it| it.module.text.starts_with(TEMPLATE_HASKELL))
            && let Some(first) = diagnostics.iter_mut().find(|it| it.is_error())
        {
            first.notes.push("this module uses Template Haskell, of which idler has only `Lift` and `Q`".to_string());
        }
        if let Some(origin) = &node.origin {
            diagnostics.retain(Diagnostic::is_error);
            diagnostics.truncate(MOST_ERRORS_IN_DEPENDENCY);
            diagnostics.iter_mut().take(1).for_each(|first| first.notes.push(origin.clone()));
        }
        outcome.reports = diagnostics.iter().map(|diagnostic| Report::new(diagnostic, &node.file)).collect();
        outcome
    }

    fn translate(&self, node: &Node, position: usize, outcome: &mut Outcome) -> Vec<Diagnostic> {
        let module = match &node.module {
            Ok(module) => module,
            Err(errors) => return errors.clone(),
        };
        let (entry, traced) = (self.plan.entry == Some(position), self.plan.goal == Goal::TracedCore);
        let options =
            idler_frontend::Options { identity: &node.identity, library: self.plan.is_library, entry, traced };
        let interfaces = |name: &str| self.interface(position, name);
        let (interface, core, diagnostics) = match if node.is_boot() { Goal::Check } else { self.plan.goal } {
            Goal::Check => {
                let (interface, mut diagnostics) = idler_frontend::check(module, &node.file, options, &interfaces);
                diagnostics.retain(|it| it.is_error() || !node.is_boot());
                (interface, idler_core::Module::default(), diagnostics)
            }
            Goal::Core | Goal::TracedCore => match idler_frontend::compile(module, &node.file, options, &interfaces) {
                Ok(compiled) => {
                    outcome.main = compiled.main;
                    (Some(compiled.interface), compiled.core, compiled.diagnostics)
                }
                Err(errors) => return errors,
            },
        };
        outcome.archive = interface.map(|interface| Archive::of_module(&node.identity, &interface, &core));
        diagnostics
    }
}
