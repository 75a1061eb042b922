//! The tree that the type checker hands to `lower`.
//!
//! Types are gone, but for a [`RepId`] wherever a value is bound or passed. Dictionaries are ordinary
//! arguments, newtypes are erased, and records, classes and `do` are already desugared. What the checker
//! learns only after it has built a node stands in the tables of [`Module`].

use crate::resolved::Global;
use idler_core::{ConId, ForeignCall, GlobalId, Inline, Primitive, Rep};
use idler_diagnostics::Span;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Debug, Default)]
pub struct Module {
    pub name: Arc<str>,
    /// Those that this module declares, dictionary constructors among them.
    pub constructors: Vec<Arc<Constructor>>,
    /// All in scope in each other. The variables that they bind are global.
    pub bindings: Vec<Binding>,
    pub reps: Vec<Rep>,
    pub holes: Vec<Expr>,
    pub pattern_holes: Vec<Pattern>,
}

impl Module {
    /// `Lazy` for every lifted type.
    pub fn rep(&self, id: RepId) -> &Rep {
        &self.reps[id.0 as usize]
    }

    /// The expression itself, or what fills it if it is a hole.
    pub fn filled<'a>(&'a self, mut expr: &'a Expr) -> &'a Expr {
        while let Expr::Hole(id) = expr {
            expr = &self.holes[id.0 as usize];
        }
        expr
    }

    /// The pattern itself, or what fills it if it is a hole.
    pub fn filled_pattern<'a>(&'a self, pattern: &'a Pattern) -> &'a Pattern {
        match pattern {
            Pattern::Hole(id) => &self.pattern_holes[id.0 as usize],
            _ => pattern,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RepId(pub u32);

impl RepId {
    pub const LAZY: RepId = RepId(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HoleId(pub u32);

/// A local may be bound in several places, as the dictionaries of a recursive group are. A use means
/// the nearest binder around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Local(u32),
    Global(GlobalId),
}

#[derive(Clone, Debug)]
pub struct Binder {
    pub variable: Variable,
    /// A global always has one.
    pub name: Option<Arc<str>>,
    pub rep: RepId,
    /// A parameter or field that holds a dictionary, or a global that is an instance.
    pub dictionary: bool,
}

/// A data constructor, never that of a newtype.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constructor {
    pub id: ConId,
    pub name: Arc<str>,
    pub tag: u32,
    pub family_size: u32,
    /// The dictionaries of its context, then its declared fields.
    pub fields: Vec<Field>,
    /// It makes the dictionaries of a class.
    pub dictionary: bool,
    /// Matching on it may show that a type variable is some type, as with a GADT.
    pub refines_types: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Field {
    Lazy,
    Strict,
    Unlifted(Rep),
    /// A strict field that holds the one field of that constructor in its place.
    Unpacked(ConId, Rep),
}

impl Constructor {
    pub fn nil() -> Arc<Self> {
        Self::built_in("[]", 0, 2, 0)
    }

    pub fn cons() -> Arc<Self> {
        Self::built_in(":", 1, 2, 2)
    }

    /// Of size 0 it is the unit.
    pub fn tuple(size: usize) -> Arc<Self> {
        Self::built_in(&Global::tuple(size).text, 0, 1, size)
    }

    pub fn bool(value: bool) -> Arc<Self> {
        Self::built_in(if value { "True" } else { "False" }, value.into(), 2, 0)
    }

    fn built_in(name: &str, tag: u32, family_size: u32, arity: usize) -> Arc<Self> {
        let (id, fields) = (ConId::of("GHC.Types", name), vec![Field::Lazy; arity]);
        Arc::new(Constructor {
            id,
            name: name.into(),
            tag,
            family_size,
            fields,
            dictionary: false,
            refines_types: false,
        })
    }
}

/// A literal whose type is known.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Int(i64),
    Word(u64),
    /// In decimal, with a minus sign if it is negative.
    Integer(Arc<str>),
    Float(f32),
    Double(f64),
    Char(u32),
    /// Code points.
    String(Arc<[u32]>),
    Unboxed(idler_core::Literal),
}

#[derive(Clone, Debug)]
pub enum Expr {
    Variable(Variable),
    /// A function of its fields.
    Constructor(Arc<Constructor>),
    Primitive(Primitive),
    Foreign(Arc<Foreign>),
    /// `\a b -> a `seq` b`, where `b` may be unlifted if it is given.
    Seq,
    /// `\x -> x`, where `x` may be unlifted if it is given: a newtype's constructor, or a coercion.
    Identity,
    /// A function from an `Int#` to the one of these nullary constructors that has that tag.
    TagToEnum(Arc<[ConId]>),
    Literal(Literal),
    /// A value that nothing looks at.
    Absent(RepId),
    /// See [`Module::filled`]. One hole may be used in many places.
    Hole(HoleId),
    /// The function may itself be an application, or a hole that holds one.
    Apply(Box<Expr>, Vec<Operand>),
    /// With one or more binders.
    Lambda(Vec<Binder>, Box<Expr>),
    /// A function of one or more parameters, defined by clauses.
    Function(Vec<RepId>, Box<Match>),
    /// With no operands, a multi-way `if` or a guarded value.
    Case(Vec<Operand>, Box<Match>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// Each group is in scope in those that follow it.
    Let(Vec<Group>, Box<Expr>),
    List(Vec<Expr>),
    UnboxedTuple(Vec<Operand>),
    /// A `Qualifier::Pattern` here is a generator.
    Comprehension(Box<Expr>, Vec<Qualifier>),
}

#[derive(Clone, Debug)]
pub struct Operand {
    pub expr: Expr,
    pub rep: RepId,
    /// Of an argument that the program wrote.
    pub span: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Match {
    pub kind: MatchKind,
    pub span: Span,
    pub clauses: Vec<Clause>,
}

/// What to call a match when it fails.
#[derive(Clone, Debug)]
pub enum MatchKind {
    Function(Arc<str>),
    Lambda,
    Case,
    MultiWayIf,
    /// Made by the checker, and exhaustive.
    Generated,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub patterns: Vec<Pattern>,
    /// The `where` bindings.
    pub groups: Vec<Group>,
    /// Tried in order. If none applies, the next clause is tried.
    pub bodies: Vec<Guarded>,
}

#[derive(Clone, Debug)]
pub struct Guarded {
    pub guards: Vec<Qualifier>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub enum Qualifier {
    Condition(Expr),
    Pattern(Pattern, Operand),
    Let(Vec<Group>),
}

/// Bindings that depend on each other.
#[derive(Clone, Debug)]
pub struct Group {
    pub recursive: bool,
    pub bindings: Vec<Binding>,
}

#[derive(Clone, Debug)]
pub enum Binding {
    /// Strict if the binder is unlifted.
    Value { binder: Binder, inline: Inline, body: Expr },
    /// Strict if it is `banged`, or if it or any variable in it is unlifted. The pattern cannot tell the first, since
    /// with newtypes erased `N !x` is `!x`.
    Pattern { pattern: Pattern, banged: bool, body: Operand, span: Span },
}

#[derive(Clone, Debug)]
pub enum Pattern {
    Wildcard,
    Variable(Binder),
    As(Binder, Box<Pattern>),
    Lazy(Box<Pattern>),
    Bang(Box<Pattern>),
    /// One pattern for each field.
    Constructor(Arc<Constructor>, Vec<Pattern>),
    UnboxedTuple(Vec<(Pattern, RepId)>),
    Literal(Literal),
    /// Applies the function, and matches its result, which has that representation.
    View(Box<Expr>, RepId, Box<Pattern>),
    /// See [`Module::filled_pattern`]. It binds nothing.
    Hole(HoleId),
}

/// An imported C function, as a Haskell function. If the call is effectful, the function takes a state
/// token last and gives `(# State#, result #)`.
#[derive(Clone, Debug)]
pub struct Foreign {
    pub call: Arc<ForeignCall>,
    pub params: Vec<Marshal>,
    pub result: Marshal,
}

/// How a Haskell value holds a C value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marshal {
    Unlifted,
    /// As the one field of this constructor.
    Boxed(ConId),
    Bool,
    /// `()`, for no result.
    Unit,
}
