//! Names, in all the ways that they can be written.

use super::{Parse, Parser, fail};
use crate::ast::{LARGEST_TUPLE, ModuleName, Name, Text};
use crate::lexer::Kind;
use idler_diagnostics::Span;

pub fn built_in(text: &str, span: Span) -> Name {
    Name { qualifier: None, text: text.into(), span }
}

pub fn check_tuple_size(size: usize, span: Span) -> Parse<()> {
    if size <= LARGEST_TUPLE {
        return Ok(());
    }
    fail(span, format!("this tuple has {size} components, and the most is {LARGEST_TUPLE}"))
}

/// A name that a declaration or a pattern introduces.
pub fn unqualified(name: Name) -> Parse<Name> {
    match name.qualifier {
        Some(_) => fail(name.span, format!("cannot define the qualified name `{name}`")),
        None => Ok(name),
    }
}

impl<'a> Parser<'a> {
    fn intern(&mut self, text: &'a str) -> Text {
        self.texts.entry(text).or_insert_with(|| text.into()).clone()
    }

    /// Takes the next token as a name.
    pub(super) fn name(&mut self) -> Name {
        let (qualifier, text) = self.spelling(self.token()).split_at(self.token().qualifier_length as usize);
        let qualifier = qualifier.strip_suffix('.').map(|module| self.intern(module));
        Name { qualifier, text: self.intern(text), span: self.advance() }
    }

    /// Takes `?x`, `#x` or `.x`, and gives the name without its mark.
    pub(super) fn marked_name(&mut self) -> Name {
        Name { qualifier: None, text: self.intern(&self.spelling(self.token())[1..]), span: self.advance() }
    }

    /// Takes a name with a parenthesis or a backquote on each side.
    fn enclosed_name(&mut self) -> Name {
        let opening = self.advance();
        let name = self.name();
        Name { span: opening.to(self.advance()), ..name }
    }

    fn at_enclosed(&self, opening: Kind, kind: Kind, closing: Kind) -> bool {
        self.at(opening) && self.ahead(1).kind == kind && self.ahead(2).kind == closing
    }

    pub(super) fn module_name(&mut self) -> Parse<ModuleName> {
        if !self.at(Kind::Constructor) {
            return self.expected("a module name");
        }
        Ok(ModuleName { text: self.intern(self.spelling(self.token())), span: self.advance() })
    }

    /// `x` or `(+)`
    pub(super) fn at_variable(&self) -> bool {
        self.at(Kind::Variable) || self.at_enclosed(Kind::OpenParen, Kind::Operator, Kind::CloseParen)
    }

    /// `C` or `(:+)`
    pub(super) fn at_constructor(&self) -> bool {
        self.at(Kind::Constructor) || self.at_enclosed(Kind::OpenParen, Kind::ConstructorOperator, Kind::CloseParen)
    }

    /// The kind of the token after the variable or constructor that is next.
    pub(super) fn kind_after_name(&self) -> Kind {
        self.ahead(if self.at(Kind::OpenParen) { 3 } else { 1 }).kind
    }

    /// A variable or a constructor.
    pub(super) fn prefix_name(&mut self) -> Parse<Name> {
        if !self.at_variable() && !self.at_constructor() {
            return self.expected("a name");
        }
        Ok(if self.at(Kind::OpenParen) { self.enclosed_name() } else { self.name() })
    }

    pub(super) fn variable(&mut self) -> Parse<Name> {
        if self.at_variable() { self.prefix_name() } else { self.expected("a variable") }
    }

    pub(super) fn variable_binder(&mut self) -> Parse<Name> {
        unqualified(self.variable()?)
    }

    pub(super) fn constructor_binder(&mut self) -> Parse<Name> {
        if self.at_constructor() { unqualified(self.prefix_name()?) } else { self.expected("a constructor") }
    }

    /// `+` or `` `f` ``
    pub(super) fn at_variable_operator(&self) -> bool {
        self.at(Kind::Operator) || self.at_enclosed(Kind::Backquote, Kind::Variable, Kind::Backquote)
    }

    /// `:+` or `` `C` ``
    pub(super) fn at_constructor_operator(&self) -> bool {
        self.at(Kind::ConstructorOperator) || self.at_enclosed(Kind::Backquote, Kind::Constructor, Kind::Backquote)
    }

    pub(super) fn at_operator(&self) -> bool {
        self.at_variable_operator() || self.at_constructor_operator()
    }

    pub(super) fn operator(&mut self) -> Parse<Name> {
        if !self.at_operator() {
            return self.expected("an operator");
        }
        Ok(if self.at(Kind::Backquote) { self.enclosed_name() } else { self.name() })
    }

    /// Takes `()`, `[]`, `(,,)` or `(#,#)`, if one is next.
    pub(super) fn built_in_constructor(&mut self) -> Parse<Option<Name>> {
        let commas = (1..).take_while(|&distance| self.ahead(distance).kind == Kind::Comma).count();
        let (opening, closing) = match (self.peek(), self.ahead(commas + 1).kind) {
            (Kind::OpenParen, Kind::CloseParen) => ("(", ")"),
            (Kind::OpenBracket, Kind::CloseBracket) if commas == 0 => ("[", "]"),
            (Kind::OpenUnboxed, Kind::CloseUnboxed) if commas > 0 => ("(#", "#)"),
            _ => return Ok(None),
        };
        let span = self.here().to(self.ahead(commas + 1).span);
        check_tuple_size(commas + 1, span)?;
        self.position += commas + 2;
        Ok(Some(built_in(&format!("{opening}{}{closing}", ",".repeat(commas)), span)))
    }
}
