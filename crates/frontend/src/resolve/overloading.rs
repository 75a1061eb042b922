//! Syntax that stands for calls of functions: those of the library or, if it is rebound, whichever are in scope.

use super::{Namespace, Resolver};
use crate::resolved::*;
use idler_syntax::{Extension, ast};

impl Resolver<'_> {
    /// A function that syntax stands for.
    pub(super) fn standard(&mut self, module: &str, text: &str, at: At) -> Expr {
        if self.has(Extension::RebindableSyntax) { self.in_scope(None, text, at) } else { at.global(module, text) }
    }

    pub(super) fn in_scope(&mut self, qualifier: Option<&Text>, text: &str, at: At) -> Expr {
        let name = ast::Name { qualifier: qualifier.cloned(), text: text.into(), span: at.0 };
        at.expr(ExprKind::Variable(self.variable(&name).0))
    }

    pub(super) fn is_in_scope(&self, qualifier: Option<&Text>, text: &str, at: At) -> bool {
        let name = ast::Name { qualifier: qualifier.cloned(), text: text.into(), span: at.0 };
        qualifier.is_none() && self.values.get(text).is_some() || self.peek_global(Namespace::Value, &name).is_some()
    }

    /// Whether the literal stands for a call that the checker would not make by itself.
    pub(super) fn is_converted(&self, literal: &Literal) -> bool {
        match literal {
            Literal::String(_) => self.has(Extension::OverloadedStrings),
            Literal::Integer(_) | Literal::Fractional(_) => self.has(Extension::RebindableSyntax),
            _ => false,
        }
    }

    pub(super) fn literal(&mut self, literal: &Literal, at: At) -> Expr {
        if let Some(zero) = literal.is_negative_zero().then(|| literal.negated()).flatten() {
            return at.apply(self.standard("GHC.Num", "negate", at), [self.literal(&zero, at)]);
        }
        let plain = at.expr(ExprKind::Literal(literal.clone()));
        let (conversion, source) = match literal {
            _ if !self.is_converted(literal) => return plain,
            Literal::String(_) => return at.apply(self.standard("GHC.Base", "fromString", at), [plain]),
            Literal::Integer(_) => ("fromInteger", Global::built_in("Integer")),
            _ => ("fromRational", Global::new("GHC.Real", "Rational")),
        };
        let typed = ExprKind::Typed(Box::new(plain), Box::new(at.ty(TypeKind::Constructor(source))));
        at.apply(self.in_scope(None, conversion, at), [at.expr(typed)])
    }

    /// A pattern that compares with a literal that [is converted](Self::is_converted).
    pub(super) fn converted_pattern(&mut self, literal: &Literal, at: At) -> Pattern {
        let value = self.supply.fresh("value");
        let is_negative = match literal {
            Literal::Integer(digits) | Literal::Fractional(Decimal { mantissa: digits, .. }) => {
                digits.0.starts_with('-')
            }
            _ => false,
        };
        let constant = match literal.negated().filter(|_| is_negative) {
            Some(magnitude) => at.apply(self.standard("GHC.Num", "negate", at), [self.literal(&magnitude, at)]),
            None => self.literal(literal, at),
        };
        let test = at.apply(self.standard("GHC.Classes", "==", at), [at.local(&value), constant.clone()]);
        let (function, holds) = (at.lambda(vec![at.bind(&value)], test), at.destruct(Global::built_in("True"), []));
        at.pattern(PatternKind::View(Box::new(function), Box::new(holds), Some(Box::new(constant))))
    }

    pub(super) fn list(&mut self, elements: Vec<Expr>, at: At) -> Expr {
        let length = elements.len();
        let plain =
            if length == 0 { at.construct(Global::built_in("[]"), []) } else { at.expr(ExprKind::List(elements)) };
        if !self.has(Extension::OverloadedLists) {
            return plain;
        }
        at.apply(self.standard("GHC.Exts", "fromListN", at), [at.int(length), plain])
    }

    pub(super) fn list_pattern(&mut self, plain: Pattern) -> Pattern {
        let at = At(plain.span);
        if self.has(Extension::OverloadedLists) {
            at.view(self.standard("GHC.Exts", "toList", at), plain)
        } else {
            plain
        }
    }

    pub(super) fn range(&mut self, from: &ast::Expr, then: Option<&ast::Expr>, to: Option<&ast::Expr>, at: At) -> Expr {
        let method = match (then, to) {
            (None, None) => "enumFrom",
            (None, Some(_)) => "enumFromTo",
            (Some(_), None) => "enumFromThen",
            (Some(_), Some(_)) => "enumFromThenTo",
        };
        let function = self.standard("GHC.Enum", method, at);
        let plain = at.apply(function, [Some(from), then, to].into_iter().flatten().map(|it| self.expr(it)));
        if self.has(Extension::OverloadedLists) {
            at.apply(self.standard("GHC.Exts", "fromList", at), [plain])
        } else {
            plain
        }
    }

    /// Statements and their last expression, joined by the `>>=` and `>>` that the block means.
    pub(super) fn sequenced(
        &mut self,
        qualifier: Option<&Text>,
        statements: Vec<Statement>,
        last: Expr,
        at: At,
    ) -> Expr {
        if qualifier.is_none() && !self.has(Extension::RebindableSyntax) {
            return at.expr(ExprKind::Do(statements, Box::new(last)));
        }
        statements.into_iter().rfold(last, |rest, statement| match statement {
            Statement::Let(groups) => at.expr(ExprKind::Let(groups, Box::new(rest))),
            Statement::Expr(action) => at.apply(self.in_scope(qualifier, ">>", At(action.span)), [action, rest]),
            Statement::Bind(pattern, action) => {
                let at = At(pattern.span);
                let is_total = matches!(pattern.kind, PatternKind::Variable(_) | PatternKind::Wildcard);
                let fail = match !is_total && self.is_in_scope(qualifier, "fail", at) {
                    true => self.in_scope(qualifier, "fail", at),
                    false => at.global("GHC.Base", "fail"),
                };
                let failure = at.apply(fail, [at.string("Pattern match failure in do expression")]);
                let clauses = vec![at.clause(vec![pattern], rest), at.clause(vec![at.wildcard()], failure)];
                let continuation = Match { kind: MatchKind::Continuation, ..at.clauses(clauses) };
                at.apply(
                    self.in_scope(qualifier, ">>=", at),
                    [action, at.expr(ExprKind::Function(Box::new(continuation)))],
                )
            }
        })
    }

    /// Under `MonadComprehensions` it is a `do` block.
    pub(super) fn comprehension(&mut self, element: Expr, qualifiers: Vec<Statement>, at: At) -> Expr {
        if !self.has(Extension::MonadComprehensions) {
            return at.expr(ExprKind::Comprehension(Box::new(element), qualifiers));
        }
        let statements = qualifiers.into_iter().map(|qualifier| match qualifier {
            Statement::Expr(test) => {
                let at = At(test.span);
                Statement::Expr(at.apply(self.standard("Control.Monad", "guard", at), [test]))
            }
            other => other,
        });
        let statements = statements.collect();
        let result = at.apply(self.standard("GHC.Base", "return", at), [element]);
        self.sequenced(None, statements, result, at)
    }
}
