//! Finds, orders and compiles modules, and packs them for lazy decoding.
//!
//! The build script that embeds the library and the driver that compiles a user's program both go
//! from a [`Graph`] of sources, through [`compile`], to [`Archive`]s.

#![forbid(unsafe_code)]

mod archive;
mod folder;
mod graph;
mod library;
mod report;
mod schedule;
mod source;

pub use archive::Archive;
pub use folder::LibraryFolder;
pub use graph::{Finder, Found, Graph, Location, Node};
pub use library::Library;
pub use report::Report;
pub use schedule::{Goal, ModuleCache, Outcome, Plan, compile};
pub use source::{Outline, Source, read_source};

/// The passes recurse on syntax trees. Only the pages that are touched take memory.
const COMPILER_STACK_BYTES: usize = 1 << 30;

/// Runs `work` in a pool of threads with stacks large enough for the compiler.
pub fn on_compiler_threads<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, String> {
    let builder = rayon::ThreadPoolBuilder::new().stack_size(COMPILER_STACK_BYTES);
    builder
        .build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(work))
        .map_err(|error| format!("cannot start the compiler's threads: {error}"))
}
