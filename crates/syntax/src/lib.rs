//! From source text to a syntax tree: literate text, CPP, lexer, layout and parser.

#![forbid(unsafe_code)]

pub mod ast;
mod extension;

pub use extension::{Extension, Extensions};
