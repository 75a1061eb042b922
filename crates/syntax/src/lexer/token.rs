//! Tokens, and the spelling of the reserved ones.

use crate::ast::{InlinePragma, Literal, Overlap};
use idler_diagnostics::Span;

pub struct Tokens {
    /// The last is `End`.
    pub tokens: Vec<Token>,
    pub literals: Vec<Literal>,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
    pub column: u32,
    pub starts_line: bool,
    /// It follows a space or an opening bracket and touches what comes next, as `!` does in `f !x`.
    pub is_prefix: bool,
    /// The bytes of a name's qualifier, with its final dot.
    pub qualifier_length: u32,
}

macro_rules! kinds {
    ($($reserved:ident $spelling:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Kind {
            Variable,
            Constructor,
            Operator,
            ConstructorOperator,
            /// `?x`
            ImplicitParameter,
            /// `#x`
            Label,
            /// `.x`, which touches an expression or an opening parenthesis.
            Selection,
            /// All of `[| … |]`, whose contents nothing can ever look at.
Quotation,
/// An index into [`Tokens::literals`].
            Literal(u32),
            /// `{-# INLINE` or `{-# NOINLINE`, up to a `ClosePragma`.
            InlinePragma(InlinePragma),
            /// `{-# SOURCE #-}`
SourcePragma,
            OverlapPragma(Overlap),
            /// `{-# SCC name #-}`, which means nothing here but counts for layout.
            CostCentrePragma,
            /// A line that starts at the indentation of the innermost block. Made by layout.
            NextItem,
            /// A line that starts to the left of the innermost block. Made by layout.
            EndOfBlock,
            End,
            $($reserved),*
        }

        impl Kind {
            pub fn reserved(text: &str) -> Option<Kind> {
                match text {
                    $($spelling => Some(Kind::$reserved),)*
                    _ => None,
                }
            }

            pub fn spelling(self) -> Option<&'static str> {
                match self {
                    $(Kind::$reserved => Some($spelling),)*
                    _ => None,
                }
            }
        }
    };
}

kinds! {
    Case "case" Class "class" Data "data" Default "default" Deriving "deriving" Do "do" Else "else" If "if"
    Import "import" In "in" Infix "infix" Infixl "infixl" Infixr "infixr" Instance "instance" Let "let"
    Module "module" Newtype "newtype" Of "of" Then "then" Type "type" Where "where" Underscore "_"
    Mdo "mdo" Rec "rec"
    DotDot ".." DoubleColon "::" Equals "=" Backslash "\\" Bar "|" LeftArrow "<-" RightArrow "->" At "@"
    DoubleArrow "=>"
    OpenParen "(" CloseParen ")" OpenBracket "[" CloseBracket "]" OpenBrace "{" CloseBrace "}" Comma ","
    Semicolon ";" Backquote "`" Tick "'" OpenUnboxed "(#" CloseUnboxed "#)" ClosePragma "#-}"
}
