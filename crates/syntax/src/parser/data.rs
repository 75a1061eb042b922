//! `data` and `newtype` declarations.

use super::name::unqualified;
use super::types::apply;
use super::{Parse, Parser, fail};
use crate::Extension;
use crate::ast::{
    Constructor, Data, DataDefinition, DeclarationKind, Deriving, Field, Shape, Strategy, Type, TypeKind,
};
use crate::lexer::Kind;
use idler_diagnostics::Span;

/// A field's type, with `Some(true)` for `!` and `Some(false)` for `~`.
struct Marked {
    strict: Option<bool>,
    ty: Type,
}

impl Parser<'_> {
    pub(super) fn data_declaration(&mut self) -> Parse<DeclarationKind> {
        let newtype = self.at(Kind::Newtype);
        self.advance();
        if !newtype && self.eat_word("family") {
            return self.family(true);
        }
        if self.eat(Kind::Instance) {
            return self.data_instance(newtype);
        }
        let context = self.context();
        let head = self.head()?;
        let definition = self.data_definition(newtype, head.name.span)?;
        Ok(DeclarationKind::Data(Data { context, head, definition }))
    }

    pub(super) fn data_instance(&mut self, newtype: bool) -> Parse<DeclarationKind> {
        self.require(Extension::TypeFamilies, self.here(), "an instance of a family")?;
        let variables = self.quantifier()?;
        let left = self.infix_type()?;
        let definition = self.data_definition(newtype, left.span)?;
        Ok(DeclarationKind::DataInstance { variables, left, definition })
    }

    fn data_definition(&mut self, newtype: bool, head: Span) -> Parse<DataDefinition> {
        let kind = self.after(Kind::DoubleColon, Self::ty)?;
        let strict = !newtype && self.has(Extension::StrictData);
        let constructors = if self.eat(Kind::Equals) {
            self.separated(Kind::Bar, |parser| parser.constructor(strict))?
        } else if self.eat(Kind::Where) {
            self.block(Self::at_constructor, |parser| parser.gadt_constructors(strict))?.concat()
        } else {
            Vec::new()
        };
        match constructors.as_slice() {
            _ if !newtype => {}
            [only] if only.fields.iter().any(|field| field.strict) => {
                return fail(only.span, "the field of a newtype cannot be marked strict");
            }
            [only] if only.fields.len() == 1 => {}
            _ => return fail(head, "a newtype has exactly one constructor, with exactly one field"),
        }
        let deriving = self.many(|parser| parser.at(Kind::Deriving), Self::deriving_clause)?.concat();
        Ok(DataDefinition { newtype, kind, constructors, deriving })
    }

    /// `strict` says how an unmarked field is taken.
    fn constructor(&mut self, strict: bool) -> Parse<Constructor> {
        let start = self.here();
        let variables = self.quantifier()?;
        let context = self.context();
        let mut parts = self.many(Self::at_marked_type, Self::marked_atom)?;
        let (name, shape, fields) = if self.at_constructor_operator() {
            let left = self.operand_field(parts)?;
            let name = self.operator()?;
            let right = self.many(Self::at_marked_type, Self::marked_atom)?;
            (name, Shape::Infix, positional(vec![left, self.operand_field(right)?], strict))
        } else if parts.is_empty() {
            return self.expected("a constructor");
        } else {
            let name = match parts.remove(0) {
                Marked { strict: None, ty: Type { kind: TypeKind::Constructor(name), .. } }
                    if name.is_constructor() && !name.text.starts_with(['(', '[']) =>
                {
                    name
                }
                other => return fail(other.ty.span, "expected a constructor, whose name starts with a capital letter"),
            };
            match parts.is_empty() && self.at(Kind::OpenBrace) {
                true => (name, Shape::Record, self.record_fields(strict)?),
                false => (name, Shape::Prefix, positional(parts, strict)),
            }
        };
        let name = unqualified(name)?;
        Ok(Constructor { name, variables, context, shape, fields, result: None, span: self.since(start) })
    }

    /// One side of an infix constructor: a marked atom, or an application.
    fn operand_field(&self, parts: Vec<Marked>) -> Parse<Marked> {
        let mut parts = parts.into_iter();
        let Some(first) = parts.next() else { return self.expected("the type of a field") };
        parts.try_fold(first, |function, argument| match argument.strict {
            None => Ok(Marked { strict: function.strict, ty: apply(function.ty, argument.ty) }),
            Some(_) => fail(argument.ty.span, "only a whole field can be marked strict or lazy"),
        })
    }

    fn gadt_constructors(&mut self, strict: bool) -> Parse<Vec<Constructor>> {
        let start = self.here();
        let names = self.separated(Kind::Comma, Self::constructor_binder)?;
        self.expect(Kind::DoubleColon)?;
        let variables = self.quantifier()?;
        let context = self.context();
        let (shape, fields, result) = if self.at(Kind::OpenBrace) {
            let fields = self.record_fields(strict)?;
            self.expect(Kind::RightArrow)?;
            (Shape::Record, fields, self.ty()?)
        } else {
            let mut parts = vec![self.marked(Self::infix_type)?];
            while self.eat_arrow() {
                parts.push(self.marked(Self::infix_type)?);
            }
            let mut result = parts.remove(parts.len() - 1).ty;
            loop {
                result = match result.kind {
                    TypeKind::Parenthesized(inner) => *inner,
                    TypeKind::Function(field, rest) => {
                        parts.push(Marked { strict: None, ty: *field });
                        *rest
                    }
                    _ => break,
                };
            }
            (Shape::Prefix, positional(parts, strict), result)
        };
        let (result, span) = (Some(result), self.since(start));
        let first = Constructor { name: names[0].clone(), variables, context, shape, fields, result, span };
        Ok(names.into_iter().map(|name| Constructor { name, ..first.clone() }).collect())
    }

    fn record_fields(&mut self, strict: bool) -> Parse<Vec<Field>> {
        let group = |parser: &mut Self| {
            let names = parser.separated(Kind::Comma, Self::variable_binder)?;
            parser.expect(Kind::DoubleColon)?;
            let marked = parser.marked(Self::ty)?;
            let strict = marked.strict.unwrap_or(strict);
            Ok(names.into_iter().map(|name| Field { name: Some(name), strict, ty: marked.ty.clone() }).collect())
        };
        self.braced(|parser| match parser.at(Kind::CloseBrace) {
            true => Ok(Vec::new()),
            false => parser.separated::<Vec<Field>>(Kind::Comma, group).map(|groups| groups.concat()),
        })
    }

    fn at_marked_type(&self) -> bool {
        self.at_atomic_type() || self.at_word("!") || self.at_word("~")
    }

    fn marked_atom(&mut self) -> Parse<Marked> {
        self.marked(Self::atomic_type)
    }

    fn marked(&mut self, ty: fn(&mut Self) -> Parse<Type>) -> Parse<Marked> {
        let strict = if self.eat_word("!") { Some(true) } else { self.eat_word("~").then_some(false) };
        Ok(Marked { strict, ty: ty(self)? })
    }

    fn deriving_clause(&mut self) -> Parse<Vec<Deriving>> {
        self.advance();
        let named = self.strategy()?;
        let classes = match self.peek() {
            Kind::OpenParen => self.bracketed(Kind::CloseParen, Self::ty)?,
            Kind::Constructor => vec![self.atomic_type()?],
            _ => return self.expected("a class, or classes in parentheses"),
        };
        let strategy = self.via()?.or(named);
        Ok(classes.into_iter().map(|class| Deriving { strategy: strategy.clone(), class }).collect())
    }

    pub(super) fn strategy(&mut self) -> Parse<Option<Strategy>> {
        let strategy = match self.peek() {
            Kind::Newtype => Strategy::Newtype,
            _ if self.at_word("stock") => Strategy::Stock,
            _ if self.at_word("anyclass") => Strategy::AnyClass,
            _ => return Ok(None),
        };
        self.require(Extension::DerivingStrategies, self.here(), "naming a way to derive")?;
        self.advance();
        Ok(Some(strategy))
    }

    pub(super) fn via(&mut self) -> Parse<Option<Strategy>> {
        let span = self.here();
        if !self.eat_word("via") {
            return Ok(None);
        }
        self.require(Extension::DerivingVia, span, "`via`")?;
        Ok(Some(Strategy::Via(self.kinded_type()?)))
    }
}

fn positional(parts: Vec<Marked>, strict: bool) -> Vec<Field> {
    parts.into_iter().map(|part| Field { name: None, strict: part.strict.unwrap_or(strict), ty: part.ty }).collect()
}
