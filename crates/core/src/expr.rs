//! Expressions.

use crate::{ConId, GlobalId, Primitive};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How a value is held.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Rep {
    /// A pointer that may be to a thunk.
    Lazy,
    /// A pointer to a value in weak head normal form, or to an unlifted object such as an array.
    ///
    /// Any pointer atom may be passed for a parameter or field of this kind: passing evaluates it.
    /// Write that evaluation as a `Case` wherever the optimiser should see it.
    Value,
    /// `Int#`, `Word#` or `Char#`.
    Word,
    Address,
    Float,
    Double,
    /// The state token, which takes no space.
    State,
    /// An unboxed tuple.
    Tuple(Arc<[Rep]>),
}

impl Rep {
    pub fn is_pointer(&self) -> bool {
        matches!(self, Rep::Lazy | Rep::Value)
    }
}

/// A local variable or join point. No two binders of one definition share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Var(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binder {
    pub var: Var,
    pub rep: Rep,
    /// The name in the source, for dumps and profiles.
    pub name: Option<Arc<str>>,
    /// Holds a class dictionary.
    pub dictionary: bool,
    /// A parameter whose lambda is applied at most once each time that it is made.
    pub one_shot: bool,
    /// The pragma on a local function.
    pub inline: Inline,
    /// Absent in the library, and from what the optimiser makes up.
    pub origin: Option<Arc<Origin>>,
}

/// Where in a program's source something was written, for profiles.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    /// As in `Main.mean.go`.
    pub function: Arc<str>,
    pub path: Arc<str>,
    pub line: u32,
}

impl Binder {
    pub fn new(var: Var, rep: Rep) -> Self {
        Binder { var, rep, name: None, dictionary: false, one_shot: false, inline: Inline::Default, origin: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Inline {
    #[default]
    Default,
    Always,
    Never,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Literal {
    Word(i64),
    /// The bits of an `f32`.
    Float(u32),
    /// The bits of an `f64`.
    Double(u64),
    /// The address of these bytes and a closing zero. Strings are UTF-8, with NUL written `C0 80`.
    Bytes(Arc<[u8]>),
    /// A value that is passed on but never looked at. `Absent(Rep::State)` is a state token, and
    /// `Absent(Rep::Address)` the null address.
    Absent(Rep),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Atom {
    Var(Var),
    /// Always a pointer.
    Global(GlobalId),
    Literal(Literal),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Expr {
    /// Evaluates the atom.
    Atom(Atom),
    /// A call with one or more arguments; there may be fewer or more than the function's parameters.
    Apply(Atom, Vec<Atom>),
    Lambda(Vec<Binder>, Box<Expr>),
    /// One atom for each field.
    Construct(ConId, Vec<Atom>),
    /// An unboxed tuple. Its atoms are not evaluated.
    Tuple(Vec<Atom>),
    /// One atom for each parameter.
    Primitive(Primitive, Vec<Atom>),
    Foreign(Arc<ForeignCall>, Vec<Atom>),
    /// Binds a pointer lazily. Everything else is bound by `Case`.
    Let(Binder, Box<Expr>, Box<Expr>),
    LetRec(Vec<(Binder, Expr)>, Box<Expr>),
    /// A join point, in scope in the expression only.
    Join(Box<JoinPoint>, Box<Expr>),
    /// Join points that are in scope in each other too: loops.
    JoinRec(Vec<JoinPoint>, Box<Expr>),
    /// Stands only in tail position of the expression that binds the join point.
    Jump(Var, Vec<Atom>),
    /// Evaluates the scrutinee, names its value, and takes the alternative that matches.
    ///
    /// The binder is never `Lazy`. A `Default` stands last. Alternatives that cannot be reached may be
    /// left out, so a `Case` with none says that the scrutinee does not return.
    Case(Box<Expr>, Binder, Vec<Alternative>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JoinPoint {
    pub label: Var,
    pub params: Vec<Binder>,
    pub body: Expr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alternative {
    pub pattern: Pattern,
    pub body: Expr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pattern {
    Constructor(ConId, Vec<Binder>),
    Tuple(Vec<Binder>),
    /// Floating-point numbers are matched by comparison primitives instead.
    Word(i64),
    Default,
}

/// A call of a C function.
///
/// A pure call takes one atom for each of `params` and gives `result`. An effectful one takes a state
/// token last, and gives `(# State#, result #)`, or `(# State# #)` if there is no result.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ForeignCall {
    pub symbol: Arc<str>,
    pub params: Vec<CType>,
    pub result: Option<CType>,
    pub effectful: bool,
    /// Imported `safe`: it may block, and must hold up neither a collection nor other threads.
    pub may_block: bool,
}

/// The C type of an argument or result. Narrow integers are held as words, extended by their sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CType {
    Signed {
        bits: u8,
    },
    Unsigned {
        bits: u8,
    },
    Float,
    Double,
    Address,
    /// A byte array, passed as the address of its first byte.
    Bytes,
}

impl CType {
    pub fn rep(self) -> Rep {
        match self {
            CType::Signed { .. } | CType::Unsigned { .. } => Rep::Word,
            CType::Float => Rep::Float,
            CType::Double => Rep::Double,
            CType::Address => Rep::Address,
            CType::Bytes => Rep::Value,
        }
    }
}
