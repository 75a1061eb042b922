//! The Core language and the table of primitives.
//!
//! Core is a lazy functional language in administrative normal form. It has no types: each binder has
//! a [`Rep`], which says how its value is held. Newtypes are erased, classes are dictionaries, and
//! effects are ordered by passing a state token.

#![forbid(unsafe_code)]

mod expr;
pub mod known;
mod link;
mod lint;
mod primitive;
mod print;
mod program;
mod traverse;

pub use expr::*;
pub use link::{LinkError, link};
pub use lint::{lint, lint_definition};
pub use primitive::*;
pub use program::*;
