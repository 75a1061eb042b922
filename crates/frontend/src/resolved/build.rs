//! Making trees that no source spells out.

use super::*;
use idler_diagnostics::Span;

/// Makes nodes that all have this span.
#[derive(Clone, Copy)]
pub struct At(pub Span);

impl At {
    pub fn expr(self, kind: ExprKind) -> Expr {
        Expr { kind, span: self.0 }
    }

    pub fn local(self, local: &Local) -> Expr {
        self.expr(ExprKind::Variable(Variable::Local(local.clone())))
    }

    pub fn global(self, module: &str, name: &str) -> Expr {
        self.expr(ExprKind::Variable(Variable::Global(Global::new(module, name))))
    }

    /// Keeps the spine of an application flat.
    pub fn apply_arguments(self, function: Expr, arguments: impl IntoIterator<Item = Argument>) -> Expr {
        let (function, mut all) = match function.kind {
            ExprKind::Apply(head, earlier) => (head, earlier),
            _ => (Box::new(function), Vec::new()),
        };
        all.extend(arguments);
        if all.is_empty() { *function } else { self.expr(ExprKind::Apply(function, all)) }
    }

    pub fn apply(self, function: Expr, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        self.apply_arguments(function, arguments.into_iter().map(Argument::Value))
    }

    pub fn call(self, module: &str, name: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        self.apply(self.global(module, name), arguments)
    }

    /// `function @"label"`
    pub fn labelled(self, function: Expr, label: &Text) -> Expr {
        self.apply_arguments(function, [Argument::Type(self.ty(TypeKind::Symbol(label.clone())))])
    }

    pub fn construct(self, constructor: Global, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        self.apply(self.expr(ExprKind::Constructor(constructor)), arguments)
    }

    pub fn bool(self, value: bool) -> Expr {
        self.construct(Global::built_in(if value { "True" } else { "False" }), [])
    }

    pub fn string(self, text: &str) -> Expr {
        self.expr(ExprKind::Literal(Literal::String(text.chars().map(u32::from).collect())))
    }

    pub fn unboxed_int(self, value: usize) -> Expr {
        self.expr(ExprKind::Literal(Literal::UnboxedInt(value as i64)))
    }

    /// An `Int` that needs no `fromInteger`.
    pub fn int(self, value: usize) -> Expr {
        self.construct(Global::built_in("I#"), [self.unboxed_int(value)])
    }

    /// Of one component it is that component, and of very many it is nested.
    pub fn tuple(self, mut parts: Vec<Expr>) -> Expr {
        match parts.len() {
            0 => self.construct(Global::tuple(0), []),
            1 => parts.remove(0),
            _ => self.expr(ExprKind::Tuple(nested(parts, |rest| self.tuple(rest)))),
        }
    }

    pub fn branch(self, condition: Expr, yes: Expr, no: Expr) -> Expr {
        self.expr(ExprKind::If(Box::new(condition), Box::new(yes), Box::new(no)))
    }

    pub fn clause(self, patterns: Vec<Pattern>, body: Expr) -> Clause {
        Clause { patterns, groups: Vec::new(), bodies: vec![Guarded { guards: Vec::new(), body }], span: self.0 }
    }

    /// An exhaustive match.
    pub fn clauses(self, clauses: Vec<Clause>) -> Match {
        let arity = clauses.first().map_or(1, |clause| clause.patterns.len());
        Match { kind: MatchKind::Generated, arity, clauses, span: self.0 }
    }

    pub fn lambda(self, patterns: Vec<Pattern>, body: Expr) -> Expr {
        if patterns.is_empty() {
            return body;
        }
        self.expr(ExprKind::Function(Box::new(self.clauses(vec![self.clause(patterns, body)]))))
    }

    pub fn case(self, scrutinee: Expr, alternatives: impl IntoIterator<Item = (Pattern, Expr)>) -> Expr {
        let clauses = alternatives.into_iter().map(|(pattern, body)| self.clause(vec![pattern], body)).collect();
        self.expr(ExprKind::Case(Box::new(scrutinee), Box::new(self.clauses(clauses))))
    }

    pub fn pattern(self, kind: PatternKind) -> Pattern {
        Pattern { kind, span: self.0 }
    }

    pub fn wildcard(self) -> Pattern {
        self.pattern(PatternKind::Wildcard)
    }

    pub fn bind(self, local: &Local) -> Pattern {
        self.pattern(PatternKind::Variable(Variable::Local(local.clone())))
    }

    pub fn destruct(self, constructor: Global, parts: impl IntoIterator<Item = Pattern>) -> Pattern {
        self.pattern(PatternKind::Constructor(constructor, parts.into_iter().collect()))
    }

    /// Matches what [`Self::tuple`] makes.
    pub fn tuple_pattern(self, mut parts: Vec<Pattern>) -> Pattern {
        match parts.len() {
            0 => self.destruct(Global::tuple(0), []),
            1 => parts.remove(0),
            _ => self.pattern(PatternKind::Tuple(nested(parts, |rest| self.tuple_pattern(rest)))),
        }
    }

    pub fn view(self, function: Expr, result: Pattern) -> Pattern {
        self.pattern(PatternKind::View(Box::new(function), Box::new(result), None))
    }

    pub fn ty(self, kind: TypeKind) -> Type {
        Type { kind, span: self.0 }
    }

    pub fn apply_type(self, function: Type, arguments: impl IntoIterator<Item = Type>) -> Type {
        let apply = |function, argument| self.ty(TypeKind::Apply(Box::new(function), Box::new(argument)));
        arguments.into_iter().fold(function, apply)
    }
}

/// Puts the parts that do not fit in one tuple together as its last.
fn nested<T>(mut parts: Vec<T>, gather: impl FnOnce(Vec<T>) -> T) -> Vec<T> {
    if parts.len() > LARGEST_TUPLE {
        let rest = parts.split_off(LARGEST_TUPLE - 1);
        parts.push(gather(rest));
    }
    parts
}
