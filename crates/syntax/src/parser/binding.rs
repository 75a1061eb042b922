//! Declarations that may stand in any block: bindings, signatures, fixities and pragmas.

use super::name::unqualified;
use super::{Attempt, Parse, Parser, fail};
use crate::ast::{
    Associativity, Body, Clause, Declaration, DeclarationKind, Fixity, Guarded, InlinePragma, Literal, Name, Pattern,
    PatternKind,
};
use crate::lexer::Kind;
use idler_diagnostics::Diagnostic;

enum LeftSide {
    Function(Name, Vec<Pattern>),
    Pattern(Pattern),
}

/// Joins adjacent clauses of one function.
pub fn group_clauses(declarations: impl IntoIterator<Item = Declaration>) -> Parse<Vec<Declaration>> {
    let mut grouped: Vec<Declaration> = Vec::new();
    for mut next in declarations {
        if let Some(Declaration { kind: DeclarationKind::Function { name, clauses }, span }) = grouped.last_mut()
            && let DeclarationKind::Function { name: next_name, clauses: next_clauses } = &mut next.kind
            && name.text == next_name.text
            && !(clauses[0].patterns.is_empty() && next_clauses[0].patterns.is_empty())
        {
            check_arity(name, &clauses[0], &next_clauses[0])?;
            clauses.append(next_clauses);
            *span = span.to(next.span);
        } else {
            grouped.push(next);
        }
    }
    Ok(grouped)
}

pub fn check_arity(name: &Name, first: &Clause, other: &Clause) -> Parse<()> {
    let (expected, found) = (first.patterns.len(), other.patterns.len());
    if expected == found {
        return Ok(());
    }
    let message = format!("the clauses of `{name}` have different numbers of arguments: this one has {found}");
    Err(Diagnostic::error(other.span, message).with_label(first.span, format!("the first has {expected}")).into())
}

impl Parser<'_> {
    /// The block after `let` or `where`.
    pub(super) fn local_declarations(&mut self) -> Parse<Vec<Declaration>> {
        let starts = |parser: &Self| parser.at_value_declaration() || parser.at(Kind::ImplicitParameter);
        self.nested(|parser| parser.declarations(starts, Self::local_declaration))
    }

    fn local_declaration(&mut self) -> Parse<Option<DeclarationKind>> {
        if !self.at(Kind::ImplicitParameter) {
            return self.value_declaration();
        }
        let name = self.marked_name();
        self.expect(Kind::Equals)?;
        Ok(Some(DeclarationKind::Implicit { name, value: self.expression()? }))
    }

    /// A block of declarations. `kind` gives `None` for one that means nothing to later passes.
    pub(super) fn declarations(
        &mut self,
        starts: fn(&Self) -> bool,
        kind: fn(&mut Self) -> Parse<Option<DeclarationKind>>,
    ) -> Parse<Vec<Declaration>> {
        group_clauses(self.block(starts, |parser| parser.declaration(kind))?.into_iter().flatten())
    }

    pub(super) fn declaration(
        &mut self,
        kind: fn(&mut Self) -> Parse<Option<DeclarationKind>>,
    ) -> Parse<Option<Declaration>> {
        let start = self.here();
        Ok(kind(self)?.map(|kind| Declaration { kind, span: self.since(start) }))
    }

    pub(super) fn at_value_declaration(&self) -> bool {
        self.at_pattern()
            || matches!(
                self.peek(),
                Kind::Infix | Kind::Infixl | Kind::Infixr | Kind::InlinePragma(_) | Kind::CostCentrePragma
            )
    }

    pub(super) fn value_declaration(&mut self) -> Parse<Option<DeclarationKind>> {
        Ok(Some(match self.peek() {
            Kind::Infix => self.fixity(Associativity::None)?,
            Kind::Infixl => self.fixity(Associativity::Left)?,
            Kind::Infixr => self.fixity(Associativity::Right)?,
            Kind::InlinePragma(pragma) => return self.inline_pragma(pragma),
            _ if self.eat(Kind::CostCentrePragma) => return Ok(None),
            _ if !self.at_pattern() => return self.expected("a declaration"),
            _ if self.at_variable() && matches!(self.kind_after_name(), Kind::Comma | Kind::DoubleColon) => {
                self.signature()?
            }
            _ => self.binding()?,
        }))
    }

    fn fixity(&mut self, associativity: Associativity) -> Parse<DeclarationKind> {
        self.advance();
        let span = self.here();
        let precedence = match self.literal() {
            None => Some(9),
            Some(Literal::Integer(level)) => level.0.parse().ok().filter(|&level| level <= 9),
            Some(_) => None,
        };
        let Some(precedence) = precedence else { return fail(span, "a precedence is a number from 0 to 9") };
        let operators = self.separated(Kind::Comma, |parser| unqualified(parser.operator()?))?;
        Ok(DeclarationKind::Fixity { fixity: Fixity { associativity, precedence }, operators })
    }

    fn inline_pragma(&mut self, pragma: InlinePragma) -> Parse<Option<DeclarationKind>> {
        let opening = self.advance();
        self.eat_word("CONLIKE");
        let has_phase = self.eat(Kind::OpenBracket);
        if has_phase {
            self.eat_word("~");
            self.literal();
            self.expect(Kind::CloseBracket)?;
        }
        let names_pattern = self.ahead(1).kind != Kind::ClosePragma && self.eat_word("pattern");
        let name = self.prefix_name()?;
        self.close(Kind::ClosePragma, opening)?;
        // `NOINLINE [1]` only delays inlining until GHC's rewrite rules have had their turn.
        let is_delay = has_phase && pragma == InlinePragma::NoInline;
        Ok((!names_pattern && !is_delay).then_some(DeclarationKind::Inline { name, pragma }))
    }

    /// Also `x :: T = e`, which starts like a signature.
    fn signature(&mut self) -> Parse<DeclarationKind> {
        let names = self.separated(Kind::Comma, Self::variable_binder)?;
        self.expect(Kind::DoubleColon)?;
        let ty = self.ty()?;
        match names.as_slice() {
            [name] if self.at(Kind::Equals) && !self.continues_on_new_line(name) => {
                let variable = Pattern { kind: PatternKind::Variable(name.clone()), span: name.span };
                let pattern = Pattern { span: name.span.to(ty.span), kind: PatternKind::Typed(variable.into(), ty) };
                Ok(DeclarationKind::Pattern { pattern, body: self.body(Kind::Equals)? })
            }
            _ => Ok(DeclarationKind::Signature { names, ty }),
        }
    }

    /// Whether a line of the signature of `name` starts with that name: a clause indented by mistake.
    fn continues_on_new_line(&self, name: &Name) -> bool {
        let mut signature = self.tokens[..self.position].iter().rev().take_while(|token| token.span > name.span);
        signature.any(|token| token.starts_line && self.spelling(token) == &*name.text)
    }

    fn binding(&mut self) -> Parse<DeclarationKind> {
        let start = self.here();
        let left = self.left_side()?;
        let body = self.body(Kind::Equals)?;
        Ok(match left {
            LeftSide::Pattern(pattern) => DeclarationKind::Pattern { pattern, body },
            LeftSide::Function(name, patterns) => {
                DeclarationKind::Function { name, clauses: vec![Clause { patterns, body, span: self.since(start) }] }
            }
        })
    }

    fn left_side(&mut self) -> Parse<LeftSide> {
        let left = if self.at_variable() && self.kind_after_name() != Kind::At {
            let position = self.position;
            let name = self.variable_binder()?;
            if self.at_atomic_pattern() || matches!(self.peek(), Kind::Equals | Kind::Bar) {
                return Ok(LeftSide::Function(name, self.atomic_patterns()?));
            }
            self.position = position;
            self.infix_pattern()?
        } else if let Some(function) = self.attempt(Attempt::Binding, Self::parenthesized_function) {
            return Ok(function);
        } else {
            self.infix_pattern()?
        };
        if self.at_variable_operator() {
            let operator = unqualified(self.operator()?)?;
            return Ok(LeftSide::Function(operator, vec![left, self.infix_pattern()?]));
        }
        self.with_signature(left).map(LeftSide::Pattern)
    }

    /// `(f . g) x`
    fn parenthesized_function(&mut self) -> Parse<LeftSide> {
        self.expect(Kind::OpenParen)?;
        let LeftSide::Function(name, mut patterns) = self.nested(Self::left_side)? else {
            return self.expected("a function");
        };
        self.expect(Kind::CloseParen)?;
        patterns.push(self.atomic_pattern()?);
        patterns.extend(self.atomic_patterns()?);
        Ok(LeftSide::Function(name, patterns))
    }

    /// A right-hand side, whose results follow `separator`.
    pub(super) fn body(&mut self, separator: Kind) -> Parse<Body> {
        let branches = if self.at(Kind::Bar) {
            self.guarded_branches(separator)?
        } else {
            let start = self.expect(separator)?;
            vec![Guarded { guards: Vec::new(), result: self.expression()?, span: self.since(start) }]
        };
        Ok(Body { branches, bindings: self.after(Kind::Where, Self::local_declarations)?.unwrap_or_default() })
    }

    pub(super) fn guarded_branches(&mut self, separator: Kind) -> Parse<Vec<Guarded>> {
        let branch = |parser: &mut Self| {
            let start = parser.advance();
            let guards = parser.separated(Kind::Comma, Self::statement)?;
            parser.expect(separator)?;
            Ok(Guarded { guards, result: parser.expression()?, span: parser.since(start) })
        };
        self.many(|parser| parser.at(Kind::Bar), branch)
    }
}
