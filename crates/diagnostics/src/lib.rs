//! Source files, spans and the one diagnostic type.
//!
//! A module is compiled from one [`SourceFile`]. A [`Span`] is a range of its bytes, so a
//! [`Diagnostic`] is rendered against the file of the module that raised it.

#![forbid(unsafe_code)]

mod diagnostic;
mod source;

pub use diagnostic::{Diagnostic, Label, Severity};
pub use source::{LineOrigin, Location, SourceFile, Span, next_column};
