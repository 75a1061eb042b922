//! Expressions.

use super::application::Argument;
use crate::check::Checker;
use crate::check::build::{self, apply, lambda, library};
use crate::check::constraint::{Cause, Origin};
use crate::check::known::LIST;
use crate::check::report::Hole;
use crate::elaborated::{Constructor, Expr, Group, Pattern, Qualifier, RepId};
use crate::resolved::{self, ExprKind, Statement};
use crate::types::{Type, is_unboxed_tuple, tuple_size};
use idler_diagnostics::Span;

/// A statement of a `do` block, waiting for the statements that follow it.
enum Step {
    Then(Expr),
    /// With what to do if the pattern fails, if it can.
    Bind(Expr, Pattern, Option<Expr>),
    Let(Vec<Group>),
}

impl Checker<'_> {
    pub(in crate::check) fn check(&mut self, expr: &resolved::Expr, expected: &Type) -> Expr {
        self.under(expected, false, |checker, expected| checker.check_instantiated(expr, expected))
    }

    /// Runs `body` in the scope of the quantifiers and the context of `ty`, on what is left of it.
    pub(in crate::check) fn under(
        &mut self,
        ty: &Type,
        mut signature: bool,
        body: impl FnOnce(&mut Self, &Type) -> Expr,
    ) -> Expr {
        let level = self.assumptions.level;
        let (mut ty, mut dictionaries) = (ty.clone(), Vec::new());
        while let Type::Forall(scheme) = self.head(&ty) {
            let (binders, inner) = self.assume_scheme(&scheme, std::mem::take(&mut signature));
            dictionaries.extend(binders);
            ty = inner;
        }
        let expr = body(self, &ty);
        self.leave_to(level);
        lambda(dictionaries, expr)
    }

    /// `expected` does not start with a quantifier.
    pub(super) fn check_instantiated(&mut self, expr: &resolved::Expr, expected: &Type) -> Expr {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Variable(_) | ExprKind::Constructor(_) | ExprKind::Typed(..) | ExprKind::SharedField(_) => {
                self.check_application(span, expr, &[], expected)
            }
            ExprKind::Apply(function, arguments) => {
                let arguments: Vec<Argument> = arguments.iter().map(Argument::from).collect();
                self.check_application(span, function, &arguments, expected)
            }
            ExprKind::Literal(literal) => self.check_literal(span, literal, expected),
            ExprKind::Absent => Expr::Absent(self.rep(expected)),
            ExprKind::Hole => {
                self.holes.push(Hole::Value(span, expected.clone()));
                Expr::Identity
            }
            ExprKind::Function(clauses) => self.check_function(clauses, expected),
            ExprKind::Case(scrutinee, clauses) => {
                let ty = self.fresh();
                let scrutinee = self.check(scrutinee, &ty);
                let clauses = self.check_match(clauses, std::slice::from_ref(&ty), expected);
                Expr::Case(vec![self.operand(scrutinee, &ty)], Box::new(clauses))
            }
            ExprKind::If(condition, yes, no) => {
                let condition = self.check_condition(condition);
                Expr::If(Box::new(condition), Box::new(self.check(yes, expected)), Box::new(self.check(no, expected)))
            }
            ExprKind::Let(groups, body) => {
                let level = self.assumptions.level;
                let checked = Expr::Let(self.check_groups(groups), Box::new(self.check(body, expected)));
                self.leave_to(level);
                checked
            }
            ExprKind::Do(statements, last) => self.check_do(span, statements, last, expected),
            ExprKind::Comprehension(body, statements) => {
                let (element, level) = (self.expect_list(span, expected), self.assumptions.level);
                let qualifiers = statements.iter().map(|it| self.check_qualifier(it, true)).collect();
                let body = self.check(body, &element);
                self.leave_to(level);
                Expr::Comprehension(Box::new(body), qualifiers)
            }
            ExprKind::Tuple(parts) => {
                let types = self.expect_tuple(span, expected, parts.len(), false);
                let constructor = Expr::Constructor(Constructor::tuple(parts.len()));
                apply(constructor, parts.iter().zip(&types).map(|(part, ty)| self.check(part, ty)))
            }
            ExprKind::UnboxedTuple(parts) => {
                let types = self.expect_tuple(span, expected, parts.len(), true);
                let operands = parts.iter().zip(&types).map(|(part, ty)| {
                    let part = self.check(part, ty);
                    self.operand(part, ty)
                });
                Expr::UnboxedTuple(operands.collect())
            }
            ExprKind::List(elements) => {
                let element = self.expect_list(span, expected);
                Expr::List(elements.iter().map(|it| self.check(it, &element)).collect())
            }
            ExprKind::Construct(constructor, fields) => self.check_construction(span, constructor, fields, expected),
            ExprKind::Update(record, fields) => self.check_update(span, record, fields, expected),
            ExprKind::SharedUpdate(record, fields) => self.check_shared_update(span, record, fields, expected),
        }
    }

    fn check_condition(&mut self, condition: &resolved::Expr) -> Expr {
        self.check_instantiated(condition, &self.known.bool.clone())
    }

    /// The type of the elements.
    pub(super) fn expect_list(&mut self, span: Span, expected: &Type) -> Type {
        if let Some([element]) = self.head(expected).arguments_of(LIST) {
            return element.clone();
        }
        let element = self.fresh();
        self.unify(span, expected, &self.known.list(element.clone()));
        element
    }

    /// The types of the components.
    pub(super) fn expect_tuple(&mut self, span: Span, expected: &Type, size: usize, unboxed: bool) -> Vec<Type> {
        if let Type::Constructor(name, parts) = self.head(expected)
            && parts.len() == size
            && if unboxed { is_unboxed_tuple(&name) } else { tuple_size(&name) == Some(size) }
        {
            return parts.to_vec();
        }

        let parts: Vec<Type> = (0..size).map(|_| self.fresh()).collect();
        self.unify(
            span,
            expected,
            &if unboxed { Type::unboxed_tuple(parts.clone()) } else { Type::tuple(parts.clone()) },
        );
        parts
    }

    /// A guard, or a part of a list comprehension. The caller leaves the scopes that its pattern enters.
    pub(super) fn check_qualifier(&mut self, statement: &Statement, generator: bool) -> Qualifier {
        match statement {
            Statement::Expr(condition) => Qualifier::Condition(self.check_condition(condition)),
            Statement::Let(groups) => Qualifier::Let(self.check_groups(groups)),
            Statement::Bind(pattern, source) => {
                let element = self.fresh();
                let whole = if generator { self.known.list(element.clone()) } else { element.clone() };
                let source = self.check(source, &whole);
                Qualifier::Pattern(self.check_pattern(pattern, &element), self.operand(source, &whole))
            }
        }
    }

    fn check_do(&mut self, span: Span, statements: &[Statement], last: &resolved::Expr, expected: &Type) -> Expr {
        let level = self.assumptions.level;
        let (mut monad, mut dictionary) = (expected.clone(), Expr::Identity);
        if !statements.iter().all(|statement| matches!(statement, Statement::Let(_))) {
            monad = self.expect_monad(span, expected);
            let predicate = Type::constructor(&self.known.monad, [monad.clone()]);
            dictionary = self.want(predicate, &Origin { span, cause: Cause::Do });
        }
        let steps: Vec<Step> = statements.iter().map(|statement| self.check_step(statement, &monad)).collect();
        let last = self.check(last, expected);
        self.leave_to(level);
        steps.into_iter().rfold(last, |rest, step| match step {
            Step::Let(groups) => Expr::Let(groups, Box::new(rest)),
            Step::Then(action) => apply(library("GHC.Base", ">>"), [dictionary.clone(), action, rest]),
            Step::Bind(action, pattern, failure) => {
                let otherwise = failure.map(|failure| build::clause(vec![Pattern::Wildcard], failure));
                let clauses = std::iter::once(build::clause(vec![pattern], rest)).chain(otherwise).collect();
                let continuation = Expr::Function(vec![RepId::LAZY], build::exhaustive(clauses));
                apply(library("GHC.Base", ">>="), [dictionary.clone(), action, continuation])
            }
        })
    }

    fn expect_monad(&mut self, span: Span, expected: &Type) -> Type {
        if let Some((monad, _)) = self.head(expected).unapply() {
            return monad;
        }
        let (monad, result) = (self.fresh(), self.fresh());
        self.unify(span, expected, &monad.clone().apply(result));
        monad
    }

    fn check_step(&mut self, statement: &Statement, monad: &Type) -> Step {
        let (pattern, action) = match statement {
            Statement::Let(groups) => return Step::Let(self.check_groups(groups)),
            Statement::Expr(action) => (None, action),
            Statement::Bind(pattern, action) => (Some(pattern), action),
        };
        let result = self.fresh();
        let action = self.check_instantiated(action, &self.follow(monad).clone().apply(result.clone()));
        let Some(source) = pattern else { return Step::Then(action) };
        let failure = self.can_fail(source).then(|| {
            let origin = Origin { span: source.span, cause: Cause::FailablePattern };
            let dictionary = self.want(Type::named("GHC.Base", "MonadFail", [monad.clone()]), &origin);
            let message = format!("Pattern match failure in do expression at {}", self.file.describe(source.span));
            apply(library("GHC.Base", "fail"), [dictionary, build::string(&message)])
        });
        Step::Bind(action, self.check_pattern(source, &result), failure)
    }
}
