//! A recursive-descent parser. This file holds its cursor, and how it says what it expected.
//!
//! Note [Speculation]
//!
//! A statement, a binding or a view pattern does not show at its start whether a pattern comes first.
//! The parser tries a pattern, and goes back if that fails. Only a view pattern holds an expression
//! and so further attempts, and a failed attempt is remembered, so nesting never doubles the work.

mod advice;
mod binding;
mod data;
mod declaration;
mod expression;
mod layout;
mod module;
mod name;
mod pattern;
mod types;

use crate::ast::{self, Literal, Text};
use crate::lexer::{Kind, Token, Tokens};
use crate::{Extension, Extensions};
use idler_diagnostics::{Diagnostic, Span};
use layout::Layout;
use rustc_hash::{FxHashMap, FxHashSet};

/// Later passes recurse on the tree, so its depth is bounded here.
const MAX_NESTING: usize = 10_000;

type Parse<T> = Result<T, Box<Diagnostic>>;

pub fn parse_module(text: &str, tokens: Tokens, extensions: Extensions) -> Result<ast::Module, Vec<Diagnostic>> {
    let mut parser = Parser {
        text,
        tokens: tokens.tokens,
        literals: tokens.literals,
        extensions,
        position: 0,
        layout: Layout::default(),
        nesting: 0,
        texts: FxHashMap::default(),
        failed_attempts: FxHashSet::default(),
        errors: Vec::new(),
    };
    match parser.module() {
        Ok(module) if parser.errors.is_empty() => return Ok(module),
        // Skipping a faulty declaration can skip a closing brace too, so only a first error counts here.
        Err(error) if parser.errors.is_empty() => parser.errors.push(*error),
        _ => {}
    }
    Err(parser.errors)
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    literals: Vec<Literal>,
    extensions: Extensions,
    position: usize,
    layout: Layout,
    nesting: usize,
    /// One allocation for each distinct name.
    texts: FxHashMap<&'a str, Text>,
    /// See Note [Speculation].
    failed_attempts: FxHashSet<(usize, Attempt)>,
    /// Errors in earlier top-level declarations.
    errors: Vec<Diagnostic>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Attempt {
    Binding,
    Context,
    Generator,
    PlainPattern,
    ViewFunction,
}

fn fail<T>(span: Span, message: impl Into<String>) -> Parse<T> {
    Err(Diagnostic::error(span, message).into())
}

fn missing_extension(extension: Extension, span: Span, what: &str) -> Box<Diagnostic> {
    let name = extension.name();
    let error = Diagnostic::error(span, format!("{what} needs the extension {name}"));
    error.with_note(format!("add {{-# LANGUAGE {name} #-}} at the top of the file")).into()
}

impl<'a> Parser<'a> {
    fn token(&self) -> &Token {
        &self.tokens[self.position]
    }

    /// A later token, whatever layout makes of it.
    fn ahead(&self, distance: usize) -> &Token {
        &self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    fn spelling(&self, token: &Token) -> &'a str {
        &self.text[token.span.range()]
    }

    fn peek(&self) -> Kind {
        self.layout_token().unwrap_or(self.token().kind)
    }

    fn at(&self, kind: Kind) -> bool {
        self.peek() == kind
    }

    /// Whether the next token is a name that is special only in some places, such as `forall` or `-`.
    fn at_word(&self, word: &str) -> bool {
        self.spelling(self.token()) == word && self.layout_token().is_none()
    }

    fn advance(&mut self) -> Span {
        let span = self.token().span;
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        span
    }

    fn eat(&mut self, kind: Kind) -> bool {
        self.at(kind).then(|| self.advance()).is_some()
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.at_word(word).then(|| self.advance()).is_some()
    }

    fn expect(&mut self, kind: Kind) -> Parse<Span> {
        if self.at(kind) { Ok(self.advance()) } else { self.expected(&format!("`{}`", kind.spelling().unwrap_or(""))) }
    }

    /// Expects the partner of the token at `opening`.
    fn close(&mut self, kind: Kind, opening: Span) -> Parse<Span> {
        let label = format_args!("to go with this `{}`", &self.text[opening.range()]);
        self.expect(kind).map_err(|error| error.with_label(opening, label.to_string()).into())
    }

    /// Where the next token starts.
    fn here(&self) -> Span {
        self.token().span
    }

    /// From `start` to the last token taken.
    fn since(&self, start: Span) -> Span {
        Span { start: start.start, end: self.tokens[self.position.saturating_sub(1)].span.end.max(start.start) }
    }

    fn expected<T>(&self, what: &str) -> Parse<T> {
        let spelling = self.spelling(self.token());
        if let Some(error) = self.unavailable_syntax() {
            return Err(error);
        }
        let error = match self.peek() {
            Kind::End => {
                let last = self.tokens[self.position.saturating_sub(1)].span;
                Diagnostic::error(last, format!("expected {what} after this, but the file ends"))
            }
            Kind::NextItem | Kind::EndOfBlock => {
                Diagnostic::error(self.here(), format!("expected {what} before this line"))
            }
            Kind::Literal(_) => Diagnostic::error(self.here(), format!("expected {what}, but found a literal")),
            _ => Diagnostic::error(self.here(), format!("expected {what}, but found `{spelling}`")),
        };
        let mut error = self.explain_layout(error);
        if error.notes.is_empty() {
            error.notes.extend(self.advice(what).map(String::from));
        }
        Err(error.into())
    }

    fn has(&self, extension: Extension) -> bool {
        self.extensions.has(extension)
    }

    fn require(&self, extension: Extension, span: Span, what: &str) -> Parse<()> {
        if self.has(extension) { Ok(()) } else { Err(missing_extension(extension, span, what)) }
    }

    /// Runs `parse`, and takes nothing if it fails. See Note [Speculation].
    fn attempt<T>(&mut self, attempt: Attempt, parse: impl FnOnce(&mut Self) -> Parse<T>) -> Option<T> {
        let (position, layout, nesting) = (self.position, self.layout.mark(), self.nesting);
        if self.failed_attempts.contains(&(position, attempt)) {
            return None;
        }
        let result = parse(self).ok();
        if result.is_none() {
            self.failed_attempts.insert((position, attempt));
            (self.position, self.nesting) = (position, nesting);
            self.layout.restore(layout);
        }
        result
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        if self.nesting == MAX_NESTING {
            return fail(self.here(), format!("this is nested more than {MAX_NESTING} deep"));
        }
        self.nesting += 1;
        let result = parse(self);
        self.nesting -= 1;
        result
    }

    /// One or more items with `separator` between them.
    fn separated<T>(&mut self, separator: Kind, mut item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items with commas between them, from the next token up to `closing`.
    fn bracketed<T>(&mut self, closing: Kind, item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let opening = self.advance();
        let items = if self.at(closing) { Vec::new() } else { self.separated(Kind::Comma, item)? };
        self.close(closing, opening)?;
        Ok(items)
    }

    /// Items for as long as `starts` sees one.
    fn many<T>(&mut self, starts: fn(&Self) -> bool, mut item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let mut items = Vec::new();
        while starts(self) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// An item if `kind` comes first.
    fn after<T>(&mut self, kind: Kind, item: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<Option<T>> {
        self.eat(kind).then(|| item(self)).transpose()
    }

    fn peek_literal(&self) -> Option<&Literal> {
        match self.peek() {
            Kind::Literal(index) => Some(&self.literals[index as usize]),
            _ => None,
        }
    }

    fn literal(&mut self) -> Option<Literal> {
        self.peek_literal().cloned().inspect(|_| _ = self.advance())
    }

    /// Takes a string literal, if one is next.
    fn string(&mut self) -> Option<String> {
        let Literal::String(codes) = self.peek_literal()? else { return None };
        let string = codes.iter().filter_map(|&code| char::from_u32(code)).collect();
        self.advance();
        Some(string)
    }
}
