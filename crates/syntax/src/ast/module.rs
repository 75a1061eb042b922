//! A module's header, exports and imports.

use super::{Declaration, ModuleName, Name};
use crate::Extensions;
use idler_diagnostics::Span;

/// A file with no header is `module Main (main) where`, with empty spans.
#[derive(Clone, Debug)]
pub struct Module {
    pub name: ModuleName,
    pub extensions: Extensions,
    pub exports: Option<Vec<Export>>,
    /// As written: the implicit import of `Prelude` is not here.
    pub imports: Vec<Import>,
    pub declarations: Vec<Declaration>,
}

#[derive(Clone, Debug)]
pub enum Export {
    Item(Item),
    Module(ModuleName),
}

/// An entry of an import or export list.
#[derive(Clone, Debug)]
pub enum Item {
    Value(Name),
    /// `T`, `T(..)`, `T(A, b)`, `T(.., P)` or `type (+)`. `members` is `None` without parentheses.
    Type {
        name: Name,
        members: Option<Members>,
    },
    /// `pattern P`
    Pattern(Name),
}

#[derive(Clone, Debug)]
pub struct Members {
    pub all: bool,
    pub names: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Import {
    pub module: ModuleName,
    /// Marked `{-# SOURCE #-}`, so it may name only what the `hs-boot` file declares.
    pub boot: bool,
    /// From `import "package" Module`.
    pub package: Option<String>,
    pub qualified: bool,
    pub alias: Option<ModuleName>,
    pub list: Option<ImportList>,
    pub span: Span,
}

impl Import {
    /// `import Module`
    pub fn plain(module: ModuleName) -> Self {
        Import { span: module.span, module, boot: false, package: None, qualified: false, alias: None, list: None }
    }
}

#[derive(Clone, Debug)]
pub struct ImportList {
    pub hiding: bool,
    pub items: Vec<Item>,
}
