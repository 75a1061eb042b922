//! Patterns, and the record syntax that they share with expressions.

use super::name::check_tuple_size;
use super::{Attempt, Parse, Parser, fail};
use crate::Extension;
use crate::ast::Injection;
use crate::ast::{FieldBinding, Fields, Literal, Name, Pattern, PatternKind};
use crate::lexer::Kind;
use idler_diagnostics::Span;

impl Parser<'_> {
    fn pattern_since(&self, start: Span, kind: PatternKind) -> Pattern {
        Pattern { kind, span: self.since(start) }
    }

    pub(super) fn at_pattern(&self) -> bool {
        self.at_atomic_pattern() || self.at_word("-")
    }

    pub(super) fn at_atomic_pattern(&self) -> bool {
        match self.peek() {
            Kind::Variable | Kind::Constructor | Kind::Underscore | Kind::Literal(_) => true,
            Kind::OpenParen | Kind::OpenBracket | Kind::OpenUnboxed => true,
            Kind::Operator => self.token().is_prefix && (self.at_word("!") || self.at_word("~")),
            _ => false,
        }
    }

    /// A pattern that may be followed by `:: type`.
    pub(super) fn pattern(&mut self) -> Parse<Pattern> {
        let pattern = self.untyped_pattern()?;
        self.with_signature(pattern)
    }

    pub(super) fn with_signature(&mut self, pattern: Pattern) -> Parse<Pattern> {
        Ok(match self.after(Kind::DoubleColon, Self::ty)? {
            Some(ty) => self.pattern_since(pattern.span, PatternKind::Typed(pattern.into(), ty)),
            None => pattern,
        })
    }

    pub(super) fn untyped_pattern(&mut self) -> Parse<Pattern> {
        let start = self.here();
        if self.at(Kind::Variable)
            && self.spelling(self.ahead(1)) == "+"
            && let Kind::Literal(index) = self.ahead(2).kind
            && let Literal::Integer(offset) = self.literals[index as usize].clone()
        {
            self.require(Extension::NPlusKPatterns, start.to(self.ahead(2).span), "an n+k pattern")?;
            let name = self.variable_binder()?;
            self.position += 2;
            return Ok(self.pattern_since(start, PatternKind::NPlusK(name, offset)));
        }
        self.infix_pattern()
    }

    pub(super) fn infix_pattern(&mut self) -> Parse<Pattern> {
        let first = self.applied_pattern()?;
        let rest =
            self.many(Self::at_constructor_operator, |parser| Ok((parser.operator()?, parser.applied_pattern()?)))?;
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.pattern_since(first.span, PatternKind::Infix { first: first.into(), rest }))
    }

    fn applied_pattern(&mut self) -> Parse<Pattern> {
        let start = self.here();
        if self.eat_word("-") {
            let Some(negated) = self.peek_literal().and_then(Literal::negated) else {
                return self.expected("a number");
            };
            self.advance();
            return Ok(self.pattern_since(start, PatternKind::Literal(negated)));
        }
        let mut pattern = self.atomic_pattern()?;
        if let PatternKind::Constructor(_, arguments) = &mut pattern.kind {
            *arguments = self.atomic_patterns()?;
            pattern.span = self.since(start);
        }
        Ok(pattern)
    }

    pub(super) fn atomic_patterns(&mut self) -> Parse<Vec<Pattern>> {
        self.many(Self::at_atomic_pattern, Self::atomic_pattern)
    }

    pub(super) fn atomic_pattern(&mut self) -> Parse<Pattern> {
        let start = self.here();
        let kind = self.nested(Self::atomic_pattern_kind)?;
        Ok(self.pattern_since(start, kind))
    }

    fn atomic_pattern_kind(&mut self) -> Parse<PatternKind> {
        let start = self.here();
        if self.at_variable() {
            let name = self.variable_binder()?;
            return Ok(match self.after(Kind::At, Self::atomic_pattern)? {
                Some(pattern) => PatternKind::As(name, pattern.into()),
                None => PatternKind::Variable(name),
            });
        }
        if self.at_constructor() {
            let name = self.prefix_name()?;
            if !self.at(Kind::OpenBrace) {
                return Ok(PatternKind::Constructor(name, Vec::new()));
            }
            let pun = |name: Name| Pattern { span: name.span, kind: PatternKind::Variable(name) };
            return Ok(PatternKind::Record(name, self.fields(Self::inner_pattern, pun)?));
        }
        if let Some(name) = self.built_in_constructor()? {
            return Ok(PatternKind::Constructor(name, Vec::new()));
        }
        if let Some(literal) = self.literal() {
            return Ok(PatternKind::Literal(literal));
        }
        Ok(match self.peek() {
            Kind::OpenBracket => PatternKind::List(self.bracketed(Kind::CloseBracket, Self::inner_pattern)?),
            Kind::OpenUnboxed => {
                self.unboxed(Self::inner_pattern, PatternKind::UnboxedTuple, PatternKind::UnboxedSum)?
            }
            Kind::OpenParen => {
                let mut components = self.bracketed(Kind::CloseParen, Self::inner_pattern)?;
                check_tuple_size(components.len(), self.since(start))?;
                match components.len() {
                    1 => PatternKind::Parenthesized(components.remove(0).into()),
                    _ => PatternKind::Tuple(components),
                }
            }
            _ if self.eat(Kind::Underscore) => PatternKind::Wildcard,
            _ if self.eat_word("!") => PatternKind::Bang(self.atomic_pattern()?.into()),
            _ if self.eat_word("~") => PatternKind::Lazy(self.atomic_pattern()?.into()),
            _ => return self.expected("a pattern"),
        })
    }

    /// A pattern in brackets of some kind, where it may be a view pattern. See Note [Speculation].
    fn inner_pattern(&mut self) -> Parse<Pattern> {
        let start = self.here();
        let plain = self.attempt(Attempt::PlainPattern, |parser| {
            let pattern = parser.pattern()?;
            match parser.peek() {
                Kind::Comma
                | Kind::CloseParen
                | Kind::CloseBracket
                | Kind::CloseBrace
                | Kind::CloseUnboxed
                | Kind::Bar => Ok(pattern),
                _ => parser.expected("the end of the pattern"),
            }
        });
        if let Some(pattern) = plain {
            return Ok(pattern);
        }
        let function = self.attempt(Attempt::ViewFunction, |parser| {
            let function = parser.expression()?;
            parser.expect(Kind::RightArrow)?;
            Ok(function)
        });
        // If it is neither, parsing a pattern again finds the error to report.
        let Some(function) = function else { return self.pattern() };
        self.require(Extension::ViewPatterns, self.since(start), "a view pattern")?;
        let pattern = self.nested(Self::inner_pattern)?;
        Ok(self.pattern_since(start, PatternKind::View(function.into(), pattern.into())))
    }

    /// An unboxed tuple, or one alternative of an unboxed sum.
    pub(super) fn unboxed<T, K>(
        &mut self,
        item: fn(&mut Self) -> Parse<T>,
        tuple: fn(Vec<T>) -> K,
        sum: fn(Injection<T>) -> K,
    ) -> Parse<K> {
        let opening = self.advance();
        let bars = |parser: &mut Self| std::iter::from_fn(|| parser.eat(Kind::Bar).then_some(())).count();
        let before = bars(self);
        let mut items = if self.at(Kind::CloseUnboxed) { Vec::new() } else { self.separated(Kind::Comma, item)? };
        let after = bars(self);
        self.close(Kind::CloseUnboxed, opening)?;
        match items.len() {
            _ if before + after == 0 => Ok(tuple(items)),
            1 => Ok(sum(Injection { before, value: items.remove(0).into(), after })),
            _ => fail(self.since(opening), "an unboxed sum holds exactly one value"),
        }
    }

    /// `{a = x, b, ..}`
    pub(super) fn fields<T>(&mut self, value: fn(&mut Self) -> Parse<T>, pun: fn(Name) -> T) -> Parse<Fields<T>> {
        let mut fields = Fields { bindings: Vec::new(), wildcard: None };
        let field = |parser: &mut Self| {
            if let Some(wildcard) = fields.wildcard {
                return fail(wildcard, "`..` must come last among the fields");
            }
            if parser.at(Kind::DotDot) {
                fields.wildcard = Some(parser.here());
                let span = parser.advance();
                return parser.require(Extension::RecordWildCards, span, "`..` among fields");
            }
            let field = parser.variable()?;
            let value = parser.after(Kind::Equals, value)?;
            let value = value.unwrap_or_else(|| pun(Name { qualifier: None, ..field.clone() }));
            fields.bindings.push(FieldBinding { field, value });
            Ok(())
        };
        self.braced(|parser| (!parser.at(Kind::CloseBrace)).then(|| parser.separated(Kind::Comma, field)).transpose())?;
        Ok(fields)
    }
}
