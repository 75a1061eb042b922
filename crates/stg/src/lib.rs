//! The STG language, and Core to STG.
//!
//! STG makes the cost of Core explicit: every closure has a shape and a code of its own, every
//! evaluation and allocation is a statement, and tuples and state tokens are gone.

#![forbid(unsafe_code)]

mod chunks;
mod free_variables;
mod language;
pub mod likeness;
mod liveness;
mod lower;
mod print;
mod unroll;

pub use language::*;
pub use lower::lower;
