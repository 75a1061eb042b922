//! Types, kinds and constraints.

use super::{Integer, Name, TypeBinder};
use idler_diagnostics::Span;

#[derive(Clone, Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Variable(Name),
    Constructor(Name),
    /// `'Just`, `'[]` or `'(:)`
    Promoted(Name),
    /// `*` under `StarIsType`
    Star,
    Wildcard,
    Apply(Box<Type>, Box<Type>),
    /// `T @k`
    ApplyKind(Box<Type>, Box<Type>),
    Function(Box<Type>, Box<Type>),
    /// Each operator is a `Constructor`, a `Promoted` or a `Variable`.
    Infix {
        first: Box<Type>,
        rest: Vec<(Type, Type)>,
    },
    /// `[a]`
    List(Box<Type>),
    /// No components, or at least two.
    Tuple(Vec<Type>),
    UnboxedTuple(Vec<Type>),
    /// At least two alternatives.
    UnboxedSum(Vec<Type>),
    /// `'[a]` or `[a, b]`
    PromotedList(Vec<Type>),
    PromotedTuple(Vec<Type>),
    Forall(Vec<TypeBinder>, Box<Type>),
    /// `(C a, D b) => t`
    Qualified(Vec<Type>, Box<Type>),
    /// `(t :: k)`
    Kinded(Box<Type>, Box<Type>),
    /// `?x :: t`
    Implicit(Name, Box<Type>),
    Natural(Integer),
    Symbol(Vec<u32>),
    Parenthesized(Box<Type>),
}
