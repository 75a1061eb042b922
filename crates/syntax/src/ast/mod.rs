//! The syntax tree. Names are not resolved, and operators stand in flat chains until fixities are known.

mod declaration;
mod literal;
mod module;
mod term;
mod types;

pub use declaration::*;
pub use literal::*;
pub use module::*;
pub use term::*;
pub use types::*;

use idler_diagnostics::Span;
use std::sync::Arc;

pub type Text = Arc<str>;

pub const LARGEST_TUPLE: usize = 62;

/// An identifier or an operator, without parentheses or backquotes.
///
/// Built-in syntax has unqualified names: `()`, `[]`, `:`, `(,)`, `(,,)`, `(#,#)`, `->` and `~`.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub qualifier: Option<Text>,
    pub text: Text,
    pub span: Span,
}

impl Name {
    /// Whether it is spelt as a data constructor.
    pub fn is_constructor(&self) -> bool {
        self.text.starts_with(|first: char| matches!(first, ':' | '(' | '[') || crate::lexer::is_upper(first))
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.qualifier {
            Some(qualifier) => write!(formatter, "{qualifier}.{}", self.text),
            None => formatter.write_str(&self.text),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ModuleName {
    pub text: Text,
    pub span: Span,
}
