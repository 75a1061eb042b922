//! Declarations of classes, instances, synonyms, families, foreign imports and pattern synonyms.

use super::binding::check_arity;
use super::name::unqualified;
use super::{Parse, Parser, fail};
use crate::Extension;
use crate::ast::{
    Class, Clause, Declaration, DeclarationKind, Dependency, Direction, Equation, Family, ForeignImport, Instance,
    Name, Overlap, Pattern, PatternKind, PatternSynonym, Role, Shape,
};
use crate::lexer::Kind;

impl Parser<'_> {
    pub(super) fn top_level_declaration(&mut self) -> Parse<Option<Declaration>> {
        self.declaration(|parser| {
            Ok(Some(match parser.peek() {
                Kind::Data | Kind::Newtype => parser.data_declaration()?,
                Kind::Type => return parser.type_declaration(),
                Kind::Class => parser.class()?,
                Kind::Instance => parser.instance()?,
                Kind::Deriving => parser.standalone_deriving()?,
                Kind::Default => parser.default_types()?,

                _ if parser.at_foreign() => parser.foreign_import()?,
                _ if parser.at_pattern_synonym() => parser.pattern_synonym()?,
                _ => return parser.value_declaration(),
            }))
        })
    }

    fn type_declaration(&mut self) -> Parse<Option<DeclarationKind>> {
        self.advance();
        if self.eat_word("family") {
            return self.family(false).map(Some);
        }
        if self.eat(Kind::Instance) {
            return Ok(Some(DeclarationKind::TypeInstance(self.equation()?)));
        }
        if self.at_word("role") && matches!(self.ahead(1).kind, Kind::Constructor | Kind::OpenParen) {
            self.advance();
            let name = self.prefix_name()?;
            let roles = self.many(|parser| matches!(parser.peek(), Kind::Variable | Kind::Underscore), Self::role)?;
            return Ok(Some(DeclarationKind::Roles { name, roles }));
        }
        let head = self.head()?;
        if head.parameters.is_empty() && self.eat(Kind::DoubleColon) {
            return Ok(Some(DeclarationKind::KindSignature { name: head.name, kind: self.ty()? }));
        }
        self.expect(Kind::Equals)?;
        Ok(Some(DeclarationKind::Synonym { head, ty: self.kinded_type()? }))
    }

    fn role(&mut self) -> Parse<Option<Role>> {
        let role = match self.spelling(self.token()) {
            "_" => None,
            "phantom" => Some(Role::Phantom),
            "representational" => Some(Role::Representational),
            "nominal" => Some(Role::Nominal),
            _ => return self.expected("`nominal`, `representational`, `phantom` or `_`"),
        };
        self.advance();
        Ok(role)
    }

    /// What follows `type family` or `data family`.
    pub(super) fn family(&mut self, data: bool) -> Parse<DeclarationKind> {
        self.require(Extension::TypeFamilies, self.here(), "a family")?;
        let head = self.head()?;
        let mut kind = self.after(Kind::DoubleColon, Self::ty)?;
        let mut injective = Vec::new();
        if self.eat(Kind::Equals) {
            kind = self.type_binder()?.kind;
            injective = self.after(Kind::Bar, Self::dependency)?.map(|dependency| dependency.to).unwrap_or_default();
        }
        let equations = self.after(Kind::Where, |parser| parser.block(Self::at_atomic_type, Self::equation))?;
        Ok(DeclarationKind::Family(Family { data, head, kind, injective, equations }))
    }

    fn equation(&mut self) -> Parse<Equation> {
        self.require(Extension::TypeFamilies, self.here(), "an instance of a family")?;
        let variables = self.quantifier()?;
        let left = self.infix_type()?;
        self.expect(Kind::Equals)?;
        Ok(Equation { variables, left, right: self.kinded_type()? })
    }

    fn class(&mut self) -> Parse<DeclarationKind> {
        self.advance();
        let context = self.context();
        let head = self.head()?;
        if self.at(Kind::Bar) {
            self.require(Extension::FunctionalDependencies, self.here(), "a functional dependency")?;
        }
        let dependencies = self.after(Kind::Bar, |parser| parser.separated(Kind::Comma, Self::dependency))?;
        let declarations = self.members(Self::class_member)?;
        Ok(DeclarationKind::Class(Class {
            context,
            head,
            dependencies: dependencies.unwrap_or_default(),
            declarations,
        }))
    }

    fn dependency(&mut self) -> Parse<Dependency> {
        let from = self.many(Self::at_variable, Self::variable_binder)?;
        self.expect(Kind::RightArrow)?;
        Ok(Dependency { from, to: self.many(Self::at_variable, Self::variable_binder)? })
    }

    fn members(&mut self, member: fn(&mut Self) -> Parse<Option<DeclarationKind>>) -> Parse<Vec<Declaration>> {
        let starts = |parser: &Self| {
            parser.at_value_declaration()
                || matches!(parser.peek(), Kind::Type | Kind::Data | Kind::Newtype | Kind::Default)
        };
        let members = self.after(Kind::Where, |parser| parser.declarations(starts, member))?.unwrap_or_default();
        match members.iter().find(|member| matches!(member.kind, DeclarationKind::Pattern { .. })) {
            Some(binding) => fail(binding.span, "a method cannot be defined by a pattern binding"),
            None => Ok(members),
        }
    }

    fn class_member(&mut self) -> Parse<Option<DeclarationKind>> {
        let start = self.here();
        if self.eat(Kind::Default) {
            self.require(Extension::DefaultSignatures, start, "a default signature")?;
            let names = self.separated(Kind::Comma, Self::variable_binder)?;
            self.expect(Kind::DoubleColon)?;
            return Ok(Some(DeclarationKind::DefaultSignature { names, ty: self.ty()? }));
        }
        let data = self.eat(Kind::Data);
        if !data && !self.eat(Kind::Type) {
            return self.value_declaration();
        }
        if data | self.eat_word("family") || !self.eat(Kind::Instance) && !self.at_default_equation() {
            return self.family(data).map(Some);
        }
        Ok(Some(DeclarationKind::TypeInstance(self.equation()?)))
    }

    /// Tells `type F a = t` from `type F a` and `type F a = r | r -> a`.
    fn at_default_equation(&mut self) -> bool {
        let (position, mark) = (self.position, self.layout.mark());
        let is_equation = self.equation().is_ok() && !self.at(Kind::Bar);
        self.position = position;
        self.layout.restore(mark);
        is_equation
    }

    fn instance(&mut self) -> Parse<DeclarationKind> {
        self.advance();
        let overlap = self.overlap();
        let ty = self.ty()?;
        Ok(DeclarationKind::Instance(Instance { overlap, ty, declarations: self.members(Self::instance_member)? }))
    }

    fn overlap(&mut self) -> Option<Overlap> {
        let Kind::OverlapPragma(overlap) = self.peek() else { return None };
        self.advance();
        Some(overlap)
    }

    fn instance_member(&mut self) -> Parse<Option<DeclarationKind>> {
        let keyword = self.peek();
        match keyword {
            Kind::Type | Kind::Data | Kind::Newtype => self.advance(),
            Kind::Infix | Kind::Infixl | Kind::Infixr => {
                return fail(self.here(), "a fixity declaration cannot stand in an instance");
            }
            _ => return self.value_declaration(),
        };
        self.eat(Kind::Instance);
        match keyword {
            Kind::Type => Ok(Some(DeclarationKind::TypeInstance(self.equation()?))),
            _ => self.data_instance(keyword == Kind::Newtype).map(Some),
        }
    }

    fn standalone_deriving(&mut self) -> Parse<DeclarationKind> {
        self.advance();
        let strategy = match self.strategy()? {
            None => self.via()?,
            named => named,
        };
        self.expect(Kind::Instance)?;
        Ok(DeclarationKind::Deriving { strategy, overlap: self.overlap(), ty: self.ty()? })
    }

    fn default_types(&mut self) -> Parse<DeclarationKind> {
        self.advance();
        if !self.at(Kind::OpenParen) {
            return self.expected("a list of types in parentheses");
        }
        self.bracketed(Kind::CloseParen, Self::ty).map(DeclarationKind::Default)
    }

    fn at_foreign(&self) -> bool {
        self.at_word("foreign") && matches!(self.spelling(self.ahead(1)), "import" | "export")
    }

    fn foreign_import(&mut self) -> Parse<DeclarationKind> {
        let start = self.advance();
        if !self.eat(Kind::Import) {
            return fail(start.to(self.here()), "`foreign export` is not supported");
        }
        if !["ccall", "capi", "stdcall", "prim"].iter().any(|convention| self.at_word(convention)) {
            return self.expected("a calling convention such as `ccall`");
        }
        let convention = self.name();
        let has_safety = ["safe", "unsafe", "interruptible"].iter().any(|safety| self.at_word(safety))
            && self.ahead(1).kind != Kind::DoubleColon;
        let safe = !has_safety || &*self.name().text != "unsafe";
        let entity = self.string();
        let name = self.variable_binder()?;
        self.expect(Kind::DoubleColon)?;
        Ok(DeclarationKind::ForeignImport(ForeignImport { convention, safe, entity, name, ty: self.ty()? }))
    }

    /// Without the extension `pattern` is a name like any other, but no binding starts `pattern P ::`.
    fn at_pattern_synonym(&self) -> bool {
        self.at_word("pattern")
            && (self.has(Extension::PatternSynonyms)
                || self.ahead(1).kind == Kind::Constructor && self.ahead(2).kind == Kind::DoubleColon)
    }

    fn pattern_synonym(&mut self) -> Parse<DeclarationKind> {
        self.require(Extension::PatternSynonyms, self.here(), "a pattern synonym")?;
        self.advance();
        if self.at_constructor() && matches!(self.kind_after_name(), Kind::Comma | Kind::DoubleColon) {
            let names = self.separated(Kind::Comma, Self::constructor_binder)?;
            self.expect(Kind::DoubleColon)?;
            return Ok(DeclarationKind::PatternSignature { names, ty: self.ty()? });
        }
        let (name, shape, parameters) = self.synonym_head()?;
        let bidirectional = self.eat(Kind::Equals);
        if !bidirectional && !self.eat(Kind::LeftArrow) {
            return self.expected("`=` or `<-`");
        }
        let pattern = self.pattern()?;
        let direction = if bidirectional {
            Direction::Bidirectional
        } else {
            let builder = self.after(Kind::Where, |parser| parser.builder(&name))?;
            builder.map_or(Direction::Unidirectional, Direction::Explicit)
        };
        Ok(DeclarationKind::PatternSynonym(PatternSynonym { name, shape, parameters, pattern, direction }))
    }

    fn synonym_head(&mut self) -> Parse<(Name, Shape, Vec<Name>)> {
        if self.at(Kind::Variable) {
            let left = self.variable_binder()?;
            if !self.at_constructor_operator() {
                return self.expected("a constructor operator");
            }
            return Ok((unqualified(self.operator()?)?, Shape::Infix, vec![left, self.variable_binder()?]));
        }
        let name = self.constructor_binder()?;
        if self.at(Kind::OpenBrace) {
            let fields = self.braced(|parser| parser.separated(Kind::Comma, Self::variable_binder))?;
            return Ok((name, Shape::Record, fields));
        }
        Ok((name, Shape::Prefix, self.many(Self::at_variable, Self::variable_binder)?))
    }

    /// The clauses that make a pattern synonym an expression.
    fn builder(&mut self, synonym: &Name) -> Parse<Vec<Clause>> {
        let clauses = self.block(Self::at_pattern, |parser| {
            let Pattern { kind, span } = parser.infix_pattern()?;
            let patterns = match kind {
                PatternKind::Constructor(name, patterns) if name.text == synonym.text => patterns,
                PatternKind::Infix { first, mut rest } if rest.len() == 1 && rest[0].0.text == synonym.text => {
                    vec![*first, rest.remove(0).1]
                }
                _ => return fail(span, format!("expected a clause of `{synonym}`")),
            };
            Ok(Clause { patterns, body: parser.body(Kind::Equals)?, span: parser.since(span) })
        })?;
        let Some(first) = clauses.first() else { return self.expected(&format!("a clause of `{synonym}`")) };
        clauses.iter().try_for_each(|clause| check_arity(synonym, first, clause))?;
        Ok(clauses)
    }
}
