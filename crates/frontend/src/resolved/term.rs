//! Bindings, expressions and patterns.

use super::{Global, Literal, Local, Shape, Text, Type, Variable};
use idler_core::Inline;
use idler_diagnostics::Span;

/// A strongly connected component of bindings. It is in scope in the groups that follow it.
#[derive(Clone, Debug)]
pub struct Group {
    pub recursive: bool,
    pub bindings: Vec<Binding>,
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub kind: BindingKind,
    /// The positions in its group of the bindings that it mentions.
    pub mentions: Vec<usize>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum BindingKind {
    Function(Function),
    /// The match has no patterns. `!x = e` is one of these.
    Pattern {
        pattern: Pattern,
        body: Match,
        signatures: Vec<(Variable, Type)>,
    },
    /// At the top level only.
    PatternSynonym(Box<PatternSynonym>),
    /// `?x = e`. Its group holds no other kind of binding, and is not recursive.
    Implicit(Text, Expr),
}

/// A function, a variable or a method. A method's name is that of the class's method.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: Variable,
    pub name_span: Span,
    /// The body may mention the variables of its outermost `Forall`.
    pub signature: Option<Type>,
    pub inline: Inline,
    pub body: Match,
}

#[derive(Clone, Debug)]
pub struct PatternSynonym {
    pub name: Global,
    pub shape: Shape,
    pub signature: Option<Type>,
    /// Variables that the pattern binds.
    pub parameters: Vec<Local>,
    /// The selectors of a record synonym, one for each parameter.
    pub fields: Vec<Global>,
    pub pattern: Pattern,
    /// What it means as an expression. Like a method, it may mention any top-level binding.
    pub builder: Option<Match>,
}

/// Clauses that each have `arity` patterns. Only an empty `case` has no clauses.
#[derive(Clone, Debug)]
pub struct Match {
    pub kind: MatchKind,
    pub arity: usize,
    pub clauses: Vec<Clause>,
    pub span: Span,
}

/// What to call a match when it fails.
#[derive(Clone, Debug)]
pub enum MatchKind {
    Function(Text),
    Lambda,
    Case,
    MultiWayIf,
    /// What follows `pattern <- action`. The second clause calls `fail`, and counts only if the first can fail.
    Continuation,
    /// Made by the compiler, and exhaustive.
    Generated,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub patterns: Vec<Pattern>,
    /// The `where` bindings.
    pub groups: Vec<Group>,
    pub bodies: Vec<Guarded>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Guarded {
    pub guards: Vec<Statement>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Bind(Pattern, Expr),
    Let(Vec<Group>),
    Expr(Expr),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Variable(Variable),
    /// A data constructor or a pattern synonym.
    Constructor(Global),
    /// Numbers are overloaded, and strings are not.
    Literal(Literal),
    /// `_`
    Hole,
    /// A value of any type, even an unlifted one, that nothing looks at.
    Absent,
    /// The function is not itself an application.
    Apply(Box<Expr>, Vec<Argument>),
    /// A lambda or a `\case`. With no patterns, a multi-way `if`.
    Function(Box<Match>),
    Case(Box<Expr>, Box<Match>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    Let(Vec<Group>, Box<Expr>),
    /// The statements, then the last expression.
    Do(Vec<Statement>, Box<Expr>),
    Comprehension(Box<Expr>, Vec<Statement>),
    /// At least two components.
    Tuple(Vec<Expr>),
    UnboxedTuple(Vec<Expr>),
    List(Vec<Expr>),
    /// Each field belongs to the constructor, and stands at most once.
    Construct(Global, Vec<FieldBinding<Expr>>),
    /// Each is a field, and stands at most once.
    Update(Box<Expr>, Vec<FieldBinding<Expr>>),
    /// Several types in scope have a field that is spelt so, and a type must choose between them.
    SharedField(Text),
    /// Several types in scope have all of these fields. Only their spellings count.
    SharedUpdate(Box<Expr>, Vec<FieldBinding<Expr>>),
    Typed(Box<Expr>, Box<Type>),
}

#[derive(Clone, Debug)]
pub enum Argument {
    Value(Expr),
    Type(Type),
}

#[derive(Clone, Debug)]
pub struct FieldBinding<T> {
    pub field: Global,
    pub value: T,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    Wildcard,
    /// Global only in a top-level pattern binding.
    Variable(Variable),
    As(Variable, Box<Pattern>),
    Lazy(Box<Pattern>),
    Bang(Box<Pattern>),
    /// A number may be negative. Numbers are overloaded, and strings are not.
    Literal(Literal),
    /// The number of patterns is not checked yet.
    Constructor(Global, Vec<Pattern>),
    /// Each field belongs to the constructor, and stands at most once.
    Record(Global, Vec<FieldBinding<Pattern>>),
    /// At least two components.
    Tuple(Vec<Pattern>),
    UnboxedTuple(Vec<Pattern>),
    List(Vec<Pattern>),
    /// One that only compares with a constant also has that constant, which a pattern synonym can build.
    View(Box<Expr>, Box<Pattern>, Option<Box<Expr>>),
    /// With the type variables that the signature brings into scope.
    Typed(Box<Pattern>, Vec<Local>, Box<Type>),
}

impl Pattern {
    pub fn is_banged(&self) -> bool {
        match &self.kind {
            PatternKind::Typed(inner, ..) => inner.is_banged(),
            kind => matches!(kind, PatternKind::Bang(_)),
        }
    }

    /// Visits the variables that it binds, from left to right.
    pub fn for_each_variable<'a>(&'a self, visit: &mut impl FnMut(&'a Variable, Span)) {
        match &self.kind {
            PatternKind::Wildcard | PatternKind::Literal(_) => {}
            PatternKind::Variable(variable) => visit(variable, self.span),
            PatternKind::As(variable, inner) => {
                visit(variable, self.span);
                inner.for_each_variable(visit);
            }
            PatternKind::Lazy(inner)
            | PatternKind::Bang(inner)
            | PatternKind::View(_, inner, _)
            | PatternKind::Typed(inner, ..) => inner.for_each_variable(visit),
            PatternKind::Constructor(_, parts)
            | PatternKind::Tuple(parts)
            | PatternKind::UnboxedTuple(parts)
            | PatternKind::List(parts) => parts.iter().for_each(|part| part.for_each_variable(visit)),
            PatternKind::Record(_, fields) => fields.iter().for_each(|field| field.value.for_each_variable(visit)),
        }
    }
}
