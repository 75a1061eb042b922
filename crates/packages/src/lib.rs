//! Reads the files that describe packages and projects. The aim is to run them, so what has no bearing on that is ignored.

#![forbid(unsafe_code)]

mod catalog;
mod condition;
mod dependency;
mod description;
mod hpack;
mod outline;
mod scanner;
mod version;
mod workspace;
mod yaml;

pub use catalog::{built_in_version, built_in_versions, home_of, version_macros, version_with_ghc};
pub use condition::Flags;
pub use dependency::{Dependency, Release};
pub use description::{Component, Kind, Package, Reexport};
pub use hpack::cabal_from_hpack;
pub use version::{Range, Version};
pub use workspace::Workspace;

/// Sections, brackets and lists that are nested deeper are refused. It keeps recursion within the stack.
const DEEPEST_NESTING: usize = 200;
