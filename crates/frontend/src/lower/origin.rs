//! Giving each binder the function and the line that it comes from.

use super::Lowering;
use crate::elaborated::{Expr, MatchKind};
use idler_core::Origin;
use idler_diagnostics::Span;
use std::sync::Arc;

/// Where an expression starts, or the nearest part of it that knows.
fn span_of(expr: &Expr) -> Option<Span> {
    match expr {
        Expr::Function(_, clauses) | Expr::Case(_, clauses) => Some(clauses.span),
        Expr::Apply(function, operands) => operands.iter().find_map(|it| it.span).or_else(|| span_of(function)),
        Expr::Lambda(_, inner) | Expr::Let(_, inner) | Expr::If(inner, ..) => span_of(inner),
        _ => None,
    }
}

impl Lowering<'_> {
    /// The line is 0 until one is met.
    pub(super) fn begin_origins(&mut self, definition: &str) {
        self.origin = self.notes_origins.then(|| {
            let function = format!("{}.{definition}", self.module.name).into();
            Arc::new(Origin { function, path: self.file.path().into(), line: 0 })
        });
    }

    pub(super) fn with_origin<T>(&mut self, origin: Option<Arc<Origin>>, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.origin, origin);
        let lowered = lower(self);
        self.origin = outer;
        lowered
    }

    /// Lowers something that stands for `expr`. Where that was written is found from it, unless `span` says.
    pub(super) fn at<T>(&mut self, span: Option<Span>, expr: &Expr, lower: impl FnOnce(&mut Self) -> T) -> T {
        let Some(outer) = self.origin.clone() else { return lower(self) };
        if let Some(span) = span.or_else(|| span_of(expr)).filter(|span| *span != Span::default()) {
            let function = match expr {
                Expr::Function(_, clauses)
                    if let MatchKind::Function(name) = &clauses.kind
                        && !outer.function.ends_with(&format!(".{name}")) =>
                {
                    format!("{}.{name}", outer.function).into()
                }
                _ => outer.function.clone(),
            };
            let start = self.file.start(span);
            if (&function, start.line) != (&outer.function, outer.line) {
                self.origin = Some(Arc::new(Origin { function, path: start.path.into(), line: start.line }));
            }
        }
        let lowered = lower(self);
        self.origin = Some(outer);
        lowered
    }
}
