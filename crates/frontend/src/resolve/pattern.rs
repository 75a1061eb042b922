//! Patterns.

use super::Resolver;
use super::fixity::{Operator, Token};
use crate::resolved::*;
use idler_syntax::{Extension, ast};

/// What the variables of a pattern are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binders {
    /// New locals, each in scope from where it stands.
    Fresh,
    /// Locals that their block has already brought into scope.
    Declared,
    TopLevel,
}

impl Resolver<'_> {
    /// The patterns of a clause, a lambda or a statement. What they bind stays in scope.
    pub(super) fn parameters(&mut self, sources: &[ast::Pattern]) -> Vec<Pattern> {
        let names: Vec<_> = sources.iter().flat_map(|source| self.pattern_binders(source)).collect();
        self.require_distinct(&names, "is bound twice in one match");
        sources.iter().map(|source| self.outermost_pattern(source, Binders::Fresh)).collect()
    }

    /// Applies `Strict`, under which `~` asks for an ordinary pattern.
    pub(super) fn outermost_pattern(&mut self, source: &ast::Pattern, binders: Binders) -> Pattern {
        let pattern = self.pattern(source, binders);
        if binders == Binders::TopLevel || !self.has(Extension::Strict) {
            return pattern;
        }
        match pattern.kind {
            PatternKind::Lazy(inner) => *inner,
            _ => At(source.span).pattern(PatternKind::Bang(Box::new(pattern))),
        }
    }

    pub(super) fn pattern(&mut self, source: &ast::Pattern, binders: Binders) -> Pattern {
        use ast::PatternKind as Source;
        let at = At(source.span);
        let kind = match &source.kind {
            Source::Wildcard => PatternKind::Wildcard,
            Source::Variable(name) => PatternKind::Variable(self.binder(&name.text, binders)),
            Source::Literal(Literal::UnboxedString(_)) => {
                self.error(source.span, "an unboxed string is an address, so it cannot be a pattern");
                PatternKind::Wildcard
            }
            Source::Literal(literal) if self.is_converted(literal) => return self.converted_pattern(literal, at),
            Source::Literal(literal) => PatternKind::Literal(literal.clone()),
            Source::Constructor(name, parts) if &*name.text == "[]" && parts.is_empty() => {
                return self.list_pattern(at.destruct(Global::built_in("[]"), []));
            }
            Source::Constructor(name, parts)
                if name.text.starts_with("(#") && name.text.split(',').count() == parts.len() =>
            {
                PatternKind::UnboxedTuple(self.patterns(parts, binders))
            }
            Source::Constructor(name, parts) => {
                PatternKind::Constructor(self.global_value(name).name.clone(), self.patterns(parts, binders))
            }
            Source::Infix { first, rest } => return self.pattern_chain(first, rest, binders),
            Source::Record(name, fields) => self.record_pattern(name, fields, binders),
            Source::Tuple(parts) => PatternKind::Tuple(self.patterns(parts, binders)),
            Source::UnboxedTuple(parts) => PatternKind::UnboxedTuple(self.patterns(parts, binders)),
            Source::UnboxedSum(ast::Injection { before, value, after }) => {
                let tag = at.pattern(PatternKind::Literal(Literal::UnboxedInt(*before as i64)));
                let unused = |count: &usize| vec![at.wildcard(); *count];
                PatternKind::UnboxedTuple(
                    [vec![tag], unused(before), vec![self.pattern(value, binders)], unused(after)].concat(),
                )
            }
            Source::List(elements) => {
                let elements = self.patterns(elements, binders);
                return self.list_pattern(at.pattern(PatternKind::List(elements)));
            }
            Source::As(name, inner) => {
                PatternKind::As(self.binder(&name.text, binders), Box::new(self.pattern(inner, binders)))
            }
            Source::Lazy(inner) => PatternKind::Lazy(Box::new(self.pattern(inner, binders))),
            Source::Bang(inner) => PatternKind::Bang(Box::new(self.pattern(inner, binders))),
            Source::View(function, inner) => return at.view(self.expr(function), self.pattern(inner, binders)),
            Source::Typed(inner, ty) => {
                let variables = self.bind_implicitly([ty]).into_iter().map(|binder| binder.variable).collect();
                PatternKind::Typed(Box::new(self.pattern(inner, binders)), variables, Box::new(self.ty(ty)))
            }
            Source::NPlusK(name, offset) => {
                let variable = at.pattern(PatternKind::Variable(self.binder(&name.text, binders)));
                return at.view(self.subtraction(offset, at), at.destruct(Global::new("GHC.Base", "Just"), [variable]));
            }
            Source::Parenthesized(inner) => return self.pattern(inner, binders),
        };
        at.pattern(kind)
    }

    fn patterns(&mut self, sources: &[ast::Pattern], binders: Binders) -> Vec<Pattern> {
        sources.iter().map(|source| self.pattern(source, binders)).collect()
    }

    pub(super) fn binder(&mut self, text: &Text, binders: Binders) -> Variable {
        match (binders, self.values.get(text)) {
            (Binders::TopLevel, _) => Variable::Global(self.own(text)),
            (Binders::Declared, Some(value)) => Variable::Local(value.local.clone()),
            _ => Variable::Local(self.bind_value(text, Fixity::default(), None)),
        }
    }

    /// `\n -> if n >= k then Just (n - k) else Nothing`
    fn subtraction(&mut self, offset: &Integer, at: At) -> Expr {
        let number = self.supply.fresh("number");
        let operands = || [at.local(&number), at.expr(ExprKind::Literal(Literal::Integer(offset.clone())))];
        let difference = at.construct(Global::new("GHC.Base", "Just"), [at.call("GHC.Num", "-", operands())]);
        let nothing = at.construct(Global::new("GHC.Base", "Nothing"), []);
        at.lambda(vec![at.bind(&number)], at.branch(at.call("GHC.Classes", ">=", operands()), difference, nothing))
    }

    fn pattern_chain(&mut self, first: &ast::Pattern, rest: &[(ast::Name, ast::Pattern)], binders: Binders) -> Pattern {
        let mut tokens = vec![Token::Operand(self.pattern(first, binders))];
        for (name, operand) in rest {
            let entity = self.global_value(name);
            let operator = Operator { text: name.text.clone(), fixity: entity.fixity, span: name.span };
            tokens.push(Token::Infix(operator, entity.name.clone()));
            tokens.push(Token::Operand(self.pattern(operand, binders)));
        }
        let combine = |left: Option<Pattern>, constructor, right: Pattern| {
            let span = left.as_ref().map_or(right.span, |left| left.span.to(right.span));
            At(span).destruct(constructor, left.into_iter().chain([right]))
        };
        self.associate(tokens, combine).0
    }

    fn record_pattern(
        &mut self,
        name: &ast::Name,
        fields: &ast::Fields<ast::Pattern>,
        binders: Binders,
    ) -> PatternKind {
        let constructor = self.global_value(name);
        self.require_distinct(fields.bindings.iter().map(|binding| &binding.field), "is matched twice");
        let mut bindings = Vec::new();
        for ast::FieldBinding { field, value } in &fields.bindings {
            let (span, value) = (field.span, self.pattern(value, binders));
            bindings.extend(self.field_of(&constructor, field).map(|field| FieldBinding { field, value, span }));
        }
        if let Some(span) = fields.wildcard {
            for field in self.omitted_fields(&constructor, &fields.bindings) {
                let value = At(span).pattern(PatternKind::Variable(self.binder(&field.spelling().into(), binders)));
                bindings.push(FieldBinding { field, value, span });
            }
        }
        PatternKind::Record(constructor.name.clone(), bindings)
    }

    /// The variables that a pattern will bind, found before it is resolved.
    pub(super) fn pattern_binders(&self, source: &ast::Pattern) -> Vec<ast::Name> {
        let mut names = Vec::new();
        self.collect_binders(source, &mut names);
        names
    }

    fn collect_binders(&self, source: &ast::Pattern, names: &mut Vec<ast::Name>) {
        use ast::PatternKind::*;
        match &source.kind {
            Wildcard | Literal(_) => {}
            Variable(name) | NPlusK(name, _) => names.push(name.clone()),
            As(name, inner) => {
                names.push(name.clone());
                self.collect_binders(inner, names);
            }
            Lazy(inner) | Bang(inner) | View(_, inner) | Typed(inner, _) | Parenthesized(inner) => {
                self.collect_binders(inner, names);
            }
            Constructor(_, parts) | Tuple(parts) | UnboxedTuple(parts) | List(parts) => {
                parts.iter().for_each(|part| self.collect_binders(part, names));
            }
            UnboxedSum(injection) => self.collect_binders(&injection.value, names),
            Infix { first, rest } => {
                self.collect_binders(first, names);
                rest.iter().for_each(|(_, part)| self.collect_binders(part, names));
            }
            Record(name, fields) => {
                fields.bindings.iter().for_each(|binding| self.collect_binders(&binding.value, names));
                if let Some(span) = fields.wildcard
                    && let Some(constructor) = self.peek_global(super::Namespace::Value, name)
                {
                    let omitted = self.omitted_fields(&constructor, &fields.bindings).into_iter();
                    names.extend(omitted.map(|field| ast::Name {
                        qualifier: None,
                        text: field.spelling().into(),
                        span,
                    }));
                }
            }
        }
    }
}
