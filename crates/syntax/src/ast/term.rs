//! Expressions, statements and patterns.

use super::{Body, Declaration, Guarded, Integer, Literal, Name, Text, Type};
use idler_diagnostics::Span;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Variable(Name),
    /// Also `()`, `[]` and `(,)`.
    Constructor(Name),
    Literal(Literal),
    /// `_`
    Hole,
    Apply(Box<Expr>, Box<Expr>),
    /// `f @t`
    ApplyType(Box<Expr>, Type),
    /// Operands with an operator between each two. A `Negate` may stand before any operand.
    Infix(Vec<InfixItem>),
    /// `(e +)`. If `e` is an `Infix`, it was written without parentheses.
    LeftSection(Box<Expr>, Name),
    /// `(+ e)`
    RightSection(Name, Box<Expr>),
    Parenthesized(Box<Expr>),
    Lambda(Vec<Pattern>, Box<Expr>),
    LambdaCase(Vec<Alternative>),
    Let(Vec<Declaration>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    MultiWayIf(Vec<Guarded>),
    Case(Box<Expr>, Vec<Alternative>),
    /// With the module of a qualified `do`. The last statement is an `Expr`.
    Do(Option<Text>, Vec<Statement>),
    /// `mdo`
    RecursiveDo(Vec<Statement>),
    /// At least two components. A missing one makes it a section.
    Tuple(Vec<Option<Expr>>),
    UnboxedTuple(Vec<Expr>),
    UnboxedSum(Injection<Expr>),
    /// `[| e |]` or `'name`
    Quotation,
    /// At least one element.
    List(Vec<Expr>),
    Range {
        from: Box<Expr>,
        then: Option<Box<Expr>>,
        to: Option<Box<Expr>>,
    },
    /// One list of qualifiers, or several under `ParallelListComp`.
    Comprehension(Box<Expr>, Vec<Vec<Statement>>),
    Construct(Name, Fields<Expr>),
    Update(Box<Expr>, Vec<FieldBinding<Expr>>),
    Typed(Box<Expr>, Type),
    /// `?x`
    Implicit(Name),
    /// `#x`
    Label(Name),
    /// `e.x.y`, or with no record the section `(.x.y)`.
    Selection(Option<Box<Expr>>, Vec<Name>),
}

/// `(# | x | #)`, by the bars before and after its value.
#[derive(Clone, Debug)]
pub struct Injection<T> {
    pub before: usize,
    pub value: Box<T>,
    pub after: usize,
}

#[derive(Clone, Debug)]
pub enum InfixItem {
    Operand(Expr),
    Operator(Name),
    Negate(Span),
}

#[derive(Clone, Debug)]
pub struct Fields<T> {
    pub bindings: Vec<FieldBinding<T>>,
    /// The place of `..`
    pub wildcard: Option<Span>,
}

/// A pun is written out: `C {M.x}` is `C {M.x = x}`.
#[derive(Clone, Debug)]
pub struct FieldBinding<T> {
    pub field: Name,
    pub value: T,
}

#[derive(Clone, Debug)]
pub struct Alternative {
    pub pattern: Pattern,
    pub body: Body,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Bind(Pattern, Expr),
    Let(Vec<Declaration>),
    Expr(Expr),
    Rec(Vec<Statement>),
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

/// The parser does not apply `Strict`: patterns are as written.
#[derive(Clone, Debug)]
pub enum PatternKind {
    Wildcard,
    Variable(Name),
    /// A number may be negative.
    Literal(Literal),
    /// Also `()`, `[]` and `(,) a b`.
    Constructor(Name, Vec<Pattern>),
    Infix {
        first: Box<Pattern>,
        rest: Vec<(Name, Pattern)>,
    },
    Record(Name, Fields<Pattern>),
    /// At least two components.
    Tuple(Vec<Pattern>),
    UnboxedTuple(Vec<Pattern>),
    UnboxedSum(Injection<Pattern>),
    /// At least one element.
    List(Vec<Pattern>),
    As(Name, Box<Pattern>),
    Lazy(Box<Pattern>),
    Bang(Box<Pattern>),
    View(Box<Expr>, Box<Pattern>),
    Typed(Box<Pattern>, Type),
    NPlusK(Name, Integer),
    Parenthesized(Box<Pattern>),
}
