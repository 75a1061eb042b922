//! What may have been meant by text that does not parse.

use super::{Parser, missing_extension};
use crate::Extension;
use crate::lexer::Kind;
use idler_diagnostics::Diagnostic;

impl Parser<'_> {
    /// The error to give instead, if the next token is part of the syntax of an extension that is off.
    pub(super) fn unavailable_syntax(&self) -> Option<Box<Diagnostic>> {
        let (next, previous) = (self.token(), &self.tokens[self.position.saturating_sub(1)]);
        let (spelling, touches) = (self.spelling(next), previous.span.end == next.span.start);
        let (extension, span, what) = match (previous.kind, spelling) {
            (_, "#") if next.column == 1 => (Extension::CPP, next.span, "a line that starts with `#`"),
            (Kind::OpenParen, "#") if touches => (Extension::UnboxedTuples, next.span, "`(#`"),
            (Kind::Variable | Kind::Constructor, "#") if touches => {
                (Extension::MagicHash, next.span, "a name that ends in `#`")
            }
            (Kind::Operator, _)
                if self.spelling(previous) == "#" && !self.text[..previous.span.start as usize].ends_with(' ') =>
            {
                (Extension::MagicHash, previous.span, "a name or literal that ends in `#`")
            }
            (_, "?") if next.is_prefix => (Extension::ImplicitParams, next.span, "an implicit parameter"),
            (_, "#") if next.is_prefix => (Extension::OverloadedLabels, next.span, "a label"),
            (Kind::OpenBracket, "|") | (_, "$") if touches && spelling == "|" || next.is_prefix && spelling == "$" => {
                return Some(
                    Diagnostic::error(next.span, "this is the syntax of TemplateHaskell, which is not supported")
                        .into(),
                );
            }
            _ => return None,
        };
        (!self.has(extension)).then(|| missing_extension(extension, span, what))
    }

    /// `wanted` is what was expected in place of the next token.
    pub(super) fn advice(&self, wanted: &str) -> Option<&'static str> {
        let start = self.tokens[..=self.position].iter().rposition(|token| token.starts_line)?;
        let line = &self.tokens[start..self.position];
        Some(match self.peek() {
            Kind::ConstructorOperator if wanted == "`=`" => {
                "a pattern such as `x:xs` needs parentheses when it is a parameter"
            }
            Kind::Equals if wanted == "`->`" => "the alternatives of a `case`, and lambdas, use `->`",
            Kind::RightArrow if wanted == "`=`" => "a definition and its guards use `=`",
            Kind::Equals if matches!(wanted, "`then`" | "`)`" | "`]`") => "`==` compares",
            Kind::Equals if line.first().is_some_and(|first| first.column > 1 && first.kind == Kind::Variable) => {
                "in a `do` block, a definition starts with `let`"
            }
            Kind::RightArrow if line.iter().any(|token| self.spelling(token) == "proc") => {
                "`proc` is the syntax of Arrows, which is not supported"
            }
            _ => return None,
        })
    }
}
