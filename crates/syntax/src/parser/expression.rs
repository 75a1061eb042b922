//! Expressions and statements.

use super::name::check_tuple_size;
use super::{Attempt, Parse, Parser, fail};
use crate::Extension;
use crate::ast::{Alternative, Expr, ExprKind, InfixItem, Name, Pattern, Statement, StatementKind};
use crate::lexer::Kind;
use idler_diagnostics::{Diagnostic, Span};

impl Parser<'_> {
    fn expression_since(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    fn at_atom(&self) -> bool {
        matches!(
            self.peek(),
            Kind::Variable
                | Kind::Constructor
                | Kind::Underscore
                | Kind::Literal(_)
                | Kind::OpenParen
                | Kind::OpenBracket
                | Kind::OpenUnboxed
                | Kind::ImplicitParameter
                | Kind::Label
                | Kind::Quotation
        ) || self.at_lexical_negation()
            || self.at_quoted_name()
    }

    fn at_quoted_name(&self) -> bool {
        self.has(Extension::TemplateHaskellQuotes) && self.at(Kind::Tick)
    }

    /// Under `LexicalNegation`, a `-` that touches only what follows it binds tighter than anything.
    fn at_lexical_negation(&self) -> bool {
        self.has(Extension::LexicalNegation) && self.at_word("-") && self.token().is_prefix
    }

    /// An expression that starts with a keyword or a backslash.
    fn at_keyword_expression(&self) -> bool {
        matches!(self.peek(), Kind::Backslash | Kind::Let | Kind::If | Kind::Case | Kind::Do | Kind::Mdo)
    }

    pub(super) fn expression(&mut self) -> Parse<Expr> {
        let expression = self.nested(Self::infix_expression)?;
        Ok(match self.after(Kind::DoubleColon, Self::ty)? {
            Some(ty) => self.expression_since(expression.span, ExprKind::Typed(expression.into(), ty)),
            None => expression,
        })
    }

    /// Stops before the operator of a left section.
    fn infix_expression(&mut self) -> Parse<Expr> {
        let start = self.here();
        let mut items = Vec::new();
        loop {
            while self.eat(Kind::CostCentrePragma) {}
            if self.at_word("-") && !self.at_lexical_negation() {
                items.push(InfixItem::Negate(self.advance()));
            }
            let operand = self.application()?;
            let after_operator = self.ahead(if self.at(Kind::Backquote) { 3 } else { 1 }).kind;
            let is_last = !self.at_operator() || after_operator == Kind::CloseParen;
            if is_last && items.is_empty() {
                return Ok(operand);
            }
            items.push(InfixItem::Operand(operand));
            if is_last {
                return Ok(self.expression_since(start, ExprKind::Infix(items)));
            }
            items.push(InfixItem::Operator(self.operator()?));
        }
    }

    fn application(&mut self) -> Parse<Expr> {
        let has_block_arguments = self.has(Extension::BlockArguments);
        let mut function = match self.at_keyword_expression() {
            true if !has_block_arguments => return self.keyword_expression(),
            true => self.keyword_expression()?,
            false => self.atom()?,
        };
        let start = function.span;
        loop {
            let kind = if self.at_atom() {
                ExprKind::Apply(function.into(), self.atom()?.into())
            } else if self.at(Kind::At) && self.token().is_prefix {
                self.advance();
                ExprKind::ApplyType(function.into(), self.atomic_type()?)
            } else if self.at_keyword_expression() {
                self.check_block_argument()?;
                ExprKind::Apply(function.into(), self.keyword_expression()?.into())
            } else {
                return Ok(function);
            };
            function = self.expression_since(start, kind);
        }
    }

    fn check_block_argument(&self) -> Parse<()> {
        let what = format!("an argument that starts with `{}`", self.spelling(self.token()));
        self.require(Extension::BlockArguments, self.here(), &what).map_err(|error| {
            let advice = match self.token().starts_line {
                true => "this line is indented further than the item before it, so it continues that item",
                false => "or put `$` before it, or parentheses around it",
            };
            error.with_note(advice).into()
        })
    }

    fn keyword_expression(&mut self) -> Parse<Expr> {
        let keyword = self.peek();
        let Name { qualifier, span: start, .. } = self.name();
        let kind = match keyword {
            Kind::Backslash => self.lambda(start)?,
            Kind::Let => {
                let declarations = self.local_declarations()?;
                self.close(Kind::In, start)?;
                ExprKind::Let(declarations, self.expression()?.into())
            }
            Kind::If => self.conditional(start)?,
            Kind::Case => {
                let scrutinee = self.expression()?;
                self.close(Kind::Of, start)?;
                ExprKind::Case(scrutinee.into(), self.alternatives()?)
            }
            Kind::Mdo => ExprKind::RecursiveDo(self.do_block(start)?),
            _ => ExprKind::Do(qualifier, self.do_block(start)?),
        };
        Ok(self.expression_since(start, kind))
    }

    fn lambda(&mut self, start: Span) -> Parse<ExprKind> {
        if self.eat(Kind::Case) {
            self.require(Extension::LambdaCase, self.since(start), "`\\case`")?;
            return self.alternatives().map(ExprKind::LambdaCase);
        }
        let mut patterns = vec![self.atomic_pattern()?];
        patterns.extend(self.atomic_patterns()?);
        self.expect(Kind::RightArrow)?;
        Ok(ExprKind::Lambda(patterns, self.expression()?.into()))
    }

    fn conditional(&mut self, start: Span) -> Parse<ExprKind> {
        if self.at(Kind::Bar) || self.at(Kind::OpenBrace) && self.ahead(1).kind == Kind::Bar {
            self.require(Extension::MultiWayIf, start, "`if` with guards")?;
            let branches = |parser: &mut Self| parser.guarded_branches(Kind::RightArrow);
            let branches = if self.at(Kind::Bar) { self.indented(false, branches) } else { self.braced(branches) };
            return branches.map(ExprKind::MultiWayIf);
        }
        let condition = self.expression()?;
        let mut branch = |keyword| {
            self.skip_separator_before(keyword);
            self.close(keyword, start)?;
            self.expression().map(Box::new)
        };
        Ok(ExprKind::If(condition.into(), branch(Kind::Then)?, branch(Kind::Else)?))
    }

    fn alternatives(&mut self) -> Parse<Vec<Alternative>> {
        self.block(Self::at_pattern, |parser| {
            let pattern = parser.untyped_pattern()?;
            let body = parser.body(Kind::RightArrow)?;
            Ok(Alternative { span: parser.since(pattern.span), pattern, body })
        })
    }

    fn do_block(&mut self, keyword: Span) -> Parse<Vec<Statement>> {
        let statements = self.block(Self::at_statement, Self::statement)?;
        let error = match statements.last() {
            Some(Statement { kind: StatementKind::Expr(_), .. }) => return Ok(statements),
            Some(last) => Diagnostic::error(last.span, "the last statement of a `do` block must be an expression"),
            None => Diagnostic::error(keyword, "this `do` block has no statements"),
        };
        if self.token().starts_line && (self.at(Kind::Where) || !self.ended_a_block_early())
            || self.at(Kind::End)
            || self.at(Kind::CloseParen)
            || self.follows_brace()
        {
            return Err(error.into());
        }
        self.expected("the end of the statement")
    }

    fn follows_brace(&self) -> bool {
        self.tokens[self.position - 1].kind == Kind::CloseBrace
    }

    fn at_statement(&self) -> bool {
        self.at_pattern()
            || self.at_atom()
            || self.at_keyword_expression()
            || matches!(self.peek(), Kind::Rec | Kind::CostCentrePragma)
    }

    /// A statement of a `do` block, a qualifier of a comprehension, or a guard.
    pub(super) fn statement(&mut self) -> Parse<Statement> {
        let start = self.here();
        let kind = if self.eat(Kind::Let) {
            let declarations = self.local_declarations()?;
            match self.after(Kind::In, Self::expression)? {
                Some(body) => {
                    StatementKind::Expr(self.expression_since(start, ExprKind::Let(declarations, body.into())))
                }
                None => StatementKind::Let(declarations),
            }
        } else if self.eat(Kind::Rec) {
            StatementKind::Rec(self.nested(|parser| parser.block(Self::at_statement, Self::statement))?)
        } else if let Some(pattern) = self.attempt(Attempt::Generator, Self::generator_pattern) {
            StatementKind::Bind(pattern, self.expression()?)
        } else {
            StatementKind::Expr(self.statement_expression()?)
        };
        Ok(Statement { kind, span: self.since(start) })
    }

    fn generator_pattern(&mut self) -> Parse<Pattern> {
        let pattern = self.pattern()?;
        self.expect(Kind::LeftArrow)?;
        Ok(pattern)
    }

    /// If `<-` follows on the same line, a pattern was meant, and its error is the one to report.
    fn statement_expression(&mut self) -> Parse<Expr> {
        let position = self.position;
        let expression = self.expression()?;
        if self.at(Kind::LeftArrow) && !self.tokens[position + 1..self.position].iter().any(|token| token.starts_line) {
            self.position = position;
            self.generator_pattern()?;
        }
        Ok(expression)
    }

    fn selections(&mut self) -> Parse<Vec<Name>> {
        self.many(|parser| parser.at(Kind::Selection), |parser| Ok(parser.marked_name()))
    }

    /// An atom, with the record braces and selections that follow it.
    fn atom(&mut self) -> Parse<Expr> {
        let start = self.here();
        let mut kind = self.simple_atom()?;
        while self.at(Kind::OpenBrace) || self.at(Kind::Selection) {
            let record = self.expression_since(start, kind);
            if self.at(Kind::Selection) {
                kind = ExprKind::Selection(Some(record.into()), self.selections()?);
                continue;
            }
            let pun = |name: Name| Expr { span: name.span, kind: ExprKind::Variable(name) };
            let fields = self.fields(Self::expression, pun)?;
            kind = match (record.kind, fields.wildcard) {
                (ExprKind::Constructor(name), _) => ExprKind::Construct(name, fields),
                (_, Some(wildcard)) => return fail(wildcard, "`..` cannot stand in a record update"),
                _ if fields.bindings.is_empty() => return fail(self.since(start), "this record update sets no field"),
                (kind, None) => ExprKind::Update(Expr { kind, span: record.span }.into(), fields.bindings),
            };
        }
        Ok(self.expression_since(start, kind))
    }

    fn simple_atom(&mut self) -> Parse<ExprKind> {
        let start = self.here();
        if self.at_variable() {
            return self.prefix_name().map(ExprKind::Variable);
        }
        if self.at_constructor() {
            return self.prefix_name().map(ExprKind::Constructor);
        }
        if let Some(literal) = self.literal() {
            return Ok(ExprKind::Literal(literal));
        }
        if let Some(name) = self.built_in_constructor()? {
            return Ok(ExprKind::Constructor(name));
        }
        match self.peek() {
            Kind::OpenParen => self.parenthesized(),
            Kind::OpenBracket => self.list(),
            Kind::ImplicitParameter => Ok(ExprKind::Implicit(self.marked_name())),
            Kind::Label => Ok(ExprKind::Label(self.marked_name())),
            _ if self.at_lexical_negation() => {
                let sign = InfixItem::Negate(self.advance());
                let negated = ExprKind::Infix(vec![sign, InfixItem::Operand(self.atom()?)]);
                Ok(ExprKind::Parenthesized(Expr { kind: negated, span: self.since(start) }.into()))
            }
            Kind::OpenUnboxed => self.unboxed(Self::expression, ExprKind::UnboxedTuple, ExprKind::UnboxedSum),
            _ if self.eat(Kind::Quotation) => Ok(ExprKind::Quotation),
            _ if self.at_quoted_name() => {
                while self.eat(Kind::Tick) {}
                if self.built_in_constructor()?.is_none() {
                    self.prefix_name()?;
                }
                Ok(ExprKind::Quotation)
            }
            _ if self.eat(Kind::Underscore) => Ok(ExprKind::Hole),
            _ => self.expected("an expression"),
        }
    }

    fn parenthesized(&mut self) -> Parse<ExprKind> {
        let opening = self.advance();
        let negates = self.at_word("-") && (self.token().is_prefix || !self.has(Extension::LexicalNegation));
        let kind = if self.at(Kind::Selection) {
            ExprKind::Selection(None, self.selections()?)
        } else if self.at_operator() && !negates {
            ExprKind::RightSection(self.operator()?, self.nested(Self::infix_expression)?.into())
        } else {
            let mut components = self.separated(Kind::Comma, |parser| {
                (!matches!(parser.peek(), Kind::Comma | Kind::CloseParen)).then(|| parser.expression()).transpose()
            })?;
            check_tuple_size(components.len(), self.since(opening))?;
            match components.as_mut_slice() {
                [only] => match only.take() {
                    Some(left) if self.at_operator() => ExprKind::LeftSection(left.into(), self.operator()?),
                    Some(inner) => ExprKind::Parenthesized(inner.into()),
                    None => return self.expected("an expression"),
                },
                _ => ExprKind::Tuple(components),
            }
        };
        self.close(Kind::CloseParen, opening)?;
        Ok(kind)
    }

    fn list(&mut self) -> Parse<ExprKind> {
        let opening = self.advance();
        let mut elements = self.separated(Kind::Comma, Self::expression)?;
        let kind = if elements.len() <= 2 && self.eat(Kind::DotDot) {
            let from = elements.remove(0).into();
            let to = (!self.at(Kind::CloseBracket)).then(|| self.expression()).transpose()?;
            ExprKind::Range { from, then: elements.pop().map(Box::new), to: to.map(Box::new) }
        } else if elements.len() == 1 && self.eat(Kind::Bar) {
            let branches = self.separated(Kind::Bar, |parser| parser.separated(Kind::Comma, Self::statement))?;
            if let Some(second) = branches.get(1) {
                self.require(Extension::ParallelListComp, second[0].span, "a second list of qualifiers")?;
            }
            ExprKind::Comprehension(elements.remove(0).into(), branches)
        } else {
            ExprKind::List(elements)
        };
        self.close(Kind::CloseBracket, opening)?;
        Ok(kind)
    }
}
