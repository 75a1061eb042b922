//! Types, kinds and contexts.

use super::name::{built_in, check_tuple_size, unqualified};
use super::{Attempt, Parse, Parser, fail};
use crate::Extension;
use crate::ast::{Head, Literal, Name, Type, TypeBinder, TypeKind};
use crate::lexer::Kind;
use idler_diagnostics::Span;

pub fn apply(function: Type, argument: Type) -> Type {
    Type { span: function.span.to(argument.span), kind: TypeKind::Apply(function.into(), argument.into()) }
}

/// The constraints of what stood before `=>`.
fn constraints(ty: Type) -> Vec<Type> {
    match ty.kind {
        TypeKind::Tuple(components) => components.into_iter().flat_map(constraints).collect(),
        TypeKind::Parenthesized(inner) => constraints(*inner),
        _ => vec![ty],
    }
}

impl Parser<'_> {
    fn type_since(&self, start: Span, kind: TypeKind) -> Type {
        Type { kind, span: self.since(start) }
    }

    pub(super) fn ty(&mut self) -> Parse<Type> {
        self.nested(|parser| {
            let start = parser.here();
            let kind = if let Some(variables) = parser.quantifier()? {
                TypeKind::Forall(variables, parser.ty()?.into())
            } else if parser.at(Kind::ImplicitParameter) {
                let name = parser.marked_name();
                parser.expect(Kind::DoubleColon)?;
                TypeKind::Implicit(name, parser.ty()?.into())
            } else {
                let left = parser.infix_type()?;
                if parser.eat_arrow() {
                    TypeKind::Function(left.into(), parser.ty()?.into())
                } else if parser.eat(Kind::DoubleArrow) {
                    TypeKind::Qualified(constraints(left), parser.ty()?.into())
                } else {
                    return Ok(left);
                }
            };
            Ok(parser.type_since(start, kind))
        })
    }

    /// A type that may be followed by `:: kind`.
    pub(super) fn kinded_type(&mut self) -> Parse<Type> {
        let ty = self.ty()?;
        Ok(match self.after(Kind::DoubleColon, Self::ty)? {
            Some(kind) => self.type_since(ty.span, TypeKind::Kinded(ty.into(), kind.into())),
            None => ty,
        })
    }

    /// Takes `forall a b.` if it is next.
    pub(super) fn quantifier(&mut self) -> Parse<Option<Vec<TypeBinder>>> {
        if !(self.eat_word("forall") || self.has(Extension::UnicodeSyntax) && self.eat_word("∀")) {
            return Ok(None);
        }
        let variables = self.many(Self::at_type_binder, Self::type_binder)?;
        if self.eat_word(".") { Ok(Some(variables)) } else { self.expected("`.` after the variables of `forall`") }
    }

    /// Takes a context and its `=>` if they are next.
    pub(super) fn context(&mut self) -> Vec<Type> {
        let context = self.attempt(Attempt::Context, |parser| {
            let context = parser.infix_type()?;
            parser.expect(Kind::DoubleArrow)?;
            Ok(context)
        });
        context.map(constraints).unwrap_or_default()
    }

    fn at_type_binder(&self) -> bool {
        matches!(self.peek(), Kind::Variable | Kind::OpenParen | Kind::OpenBrace)
    }

    pub(super) fn type_binder(&mut self) -> Parse<TypeBinder> {
        let closing = match self.peek() {
            Kind::OpenParen => Kind::CloseParen,
            Kind::OpenBrace => Kind::CloseBrace,
            _ => return Ok(TypeBinder { name: self.type_variable()?, kind: None, inferred: false }),
        };
        let opening = self.advance();
        let name = self.type_variable()?;
        let kind = self.after(Kind::DoubleColon, Self::ty)?;
        self.close(closing, opening)?;
        Ok(TypeBinder { name, kind, inferred: closing == Kind::CloseBrace })
    }

    fn type_variable(&mut self) -> Parse<Name> {
        if self.at(Kind::Variable) { unqualified(self.name()) } else { self.expected("a type variable") }
    }

    /// `T a b`, `a :+: b` or `(f :+: g) a`
    pub(super) fn head(&mut self) -> Parse<Head> {
        head_of(self.infix_type()?)
    }

    pub(super) fn infix_type(&mut self) -> Parse<Type> {
        let first = self.applied_type()?;
        let rest = self.many(Self::at_type_operator, |parser| Ok((parser.type_operator()?, parser.applied_type()?)))?;
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.type_since(first.span, TypeKind::Infix { first: first.into(), rest }))
    }

    fn at_type_operator(&self) -> bool {
        let is_mark = self.at_multiplicity() || self.at_word("!") || self.at_word("~") && self.token().is_prefix;
        self.at_operator() && !is_mark || self.at_promoted_operator()
    }

    fn at_promoted_operator(&self) -> bool {
        self.at(Kind::Tick) && matches!(self.ahead(1).kind, Kind::ConstructorOperator | Kind::Backquote)
    }

    fn type_operator(&mut self) -> Parse<Type> {
        let start = self.here();
        let promoted = self.eat(Kind::Tick) || self.at_word(":");
        let is_variable = self.at(Kind::Backquote) && self.at_variable_operator();
        let name = self.operator()?;
        let kind = match (promoted, is_variable) {
            (true, _) => TypeKind::Promoted(name),
            (false, true) => TypeKind::Variable(name),
            (false, false) => TypeKind::Constructor(name),
        };
        Ok(self.type_since(start, kind))
    }

    fn applied_type(&mut self) -> Parse<Type> {
        let mut ty = self.atomic_type()?;
        loop {
            if self.at_atomic_type() {
                ty = apply(ty, self.atomic_type()?);
            } else if let Some(kind) = self.after(Kind::At, Self::atomic_type)? {
                ty = self.type_since(ty.span, TypeKind::ApplyKind(ty.into(), kind.into()));
            } else {
                return Ok(ty);
            }
        }
    }

    fn at_star(&self) -> bool {
        (self.at_word("*") || self.at_word("★")) && self.has(Extension::StarIsType)
    }

    pub(super) fn at_atomic_type(&self) -> bool {
        match self.peek() {
            Kind::Variable | Kind::Constructor | Kind::Underscore | Kind::Literal(_) => true,
            Kind::OpenParen | Kind::OpenBracket | Kind::OpenUnboxed => true,
            Kind::Tick => !self.at_promoted_operator(),
            _ => self.at_star(),
        }
    }

    pub(super) fn atomic_type(&mut self) -> Parse<Type> {
        let start = self.here();
        let kind = match self.peek() {
            Kind::Variable if self.at_word("forall") => {
                return fail(start, "this `forall` needs parentheses around it");
            }
            Kind::Variable => TypeKind::Variable(self.type_variable()?),
            Kind::Constructor => TypeKind::Constructor(self.name()),
            Kind::Literal(_) => self.literal_type()?,
            Kind::OpenParen | Kind::OpenBracket | Kind::OpenUnboxed => self.bracketed_type()?,
            _ if self.eat(Kind::Underscore) => TypeKind::Wildcard,
            _ if self.eat(Kind::Tick) => self.promoted_type()?,
            _ if self.at_star() => {
                self.advance();
                TypeKind::Star
            }
            _ => return self.expected("a type"),
        };
        Ok(self.type_since(start, kind))
    }

    fn literal_type(&mut self) -> Parse<TypeKind> {
        let span = self.here();
        self.require(Extension::DataKinds, span, "a literal in a type")?;
        match self.literal() {
            Some(Literal::Integer(value)) if !value.0.starts_with('-') => Ok(TypeKind::Natural(value)),
            Some(Literal::String(codes)) => Ok(TypeKind::Symbol(codes)),
            _ => fail(span, "only natural numbers and strings can be types"),
        }
    }

    fn bracketed_type(&mut self) -> Parse<TypeKind> {
        let start = self.here();
        if let Some(name) = self.built_in_constructor()? {
            return Ok(if &*name.text == "()" { TypeKind::Tuple(Vec::new()) } else { TypeKind::Constructor(name) });
        }
        if self.at(Kind::OpenUnboxed) {
            return self.unboxed_type();
        }
        if self.at(Kind::OpenBracket) {
            let mut elements = self.bracketed(Kind::CloseBracket, Self::kinded_type)?;
            if elements.len() == 1 {
                return Ok(TypeKind::List(elements.remove(0).into()));
            }
            self.require(Extension::DataKinds, self.since(start), "a list of types")?;
            return Ok(TypeKind::PromotedList(elements));
        }
        if self.ahead(1).kind == Kind::RightArrow && self.ahead(2).kind == Kind::CloseParen {
            self.position += 3;
            return Ok(TypeKind::Constructor(built_in("->", self.since(start))));
        }
        let is_star = self.spelling(self.ahead(1)) == "*" && self.has(Extension::StarIsType);
        if !is_star && (self.at_variable() || self.at_constructor()) {
            return self.prefix_name().map(TypeKind::Constructor);
        }
        let mut components = self.bracketed(Kind::CloseParen, Self::kinded_type)?;
        check_tuple_size(components.len(), self.since(start))?;
        Ok(match components.len() {
            1 => TypeKind::Parenthesized(components.remove(0).into()),
            _ => TypeKind::Tuple(components),
        })
    }

    fn unboxed_type(&mut self) -> Parse<TypeKind> {
        let opening = self.advance();
        let mut parts =
            if self.at(Kind::CloseUnboxed) { Vec::new() } else { self.separated(Kind::Comma, Self::kinded_type)? };
        let is_sum = parts.len() == 1 && self.eat(Kind::Bar);
        if is_sum {
            parts.extend(self.separated(Kind::Bar, Self::kinded_type)?);
        }
        self.close(Kind::CloseUnboxed, opening)?;
        Ok(if is_sum { TypeKind::UnboxedSum(parts) } else { TypeKind::UnboxedTuple(parts) })
    }

    fn at_multiplicity(&self) -> bool {
        self.has(Extension::LinearTypes) && self.at_word("%") && self.token().is_prefix
    }

    /// Takes `->`, or a linear arrow, whose multiplicity is not checked.
    pub(super) fn eat_arrow(&mut self) -> bool {
        if self.at_multiplicity() && self.ahead(2).kind == Kind::RightArrow {
            self.position += 2;
        }
        self.eat(Kind::RightArrow)
    }

    /// What follows a tick.
    fn promoted_type(&mut self) -> Parse<TypeKind> {
        if let Some(name) = self.built_in_constructor()? {
            return Ok(TypeKind::Promoted(name));
        }
        match self.peek() {
            _ if self.at_constructor() => self.prefix_name().map(TypeKind::Promoted),
            Kind::OpenBracket => self.bracketed(Kind::CloseBracket, Self::kinded_type).map(TypeKind::PromotedList),
            Kind::OpenParen => self.bracketed(Kind::CloseParen, Self::kinded_type).map(TypeKind::PromotedTuple),
            _ => self.expected("a constructor after the tick"),
        }
    }
}

fn head_of(ty: Type) -> Parse<Head> {
    match ty.kind {
        TypeKind::Constructor(name) => Ok(Head { name: unqualified(name)?, parameters: Vec::new() }),
        TypeKind::Parenthesized(inner) => head_of(*inner),
        TypeKind::Apply(function, argument) => {
            let mut head = head_of(*function)?;
            head.parameters.push(parameter_of(*argument)?);
            Ok(head)
        }
        TypeKind::Infix { first, mut rest } if rest.len() == 1 => {
            let (operator, second) = rest.remove(0);
            Ok(Head { parameters: vec![parameter_of(*first)?, parameter_of(second)?], ..head_of(operator)? })
        }
        _ => fail(ty.span, "expected the name being declared, which starts with a capital letter"),
    }
}

fn parameter_of(ty: Type) -> Parse<TypeBinder> {
    match ty.kind {
        TypeKind::Variable(name) => Ok(TypeBinder { name, kind: None, inferred: false }),
        TypeKind::Parenthesized(inner) => parameter_of(*inner),
        TypeKind::Kinded(variable, kind) => Ok(TypeBinder { kind: Some(*kind), ..parameter_of(*variable)? }),
        _ => fail(ty.span, "a parameter of a declaration must be a type variable"),
    }
}
