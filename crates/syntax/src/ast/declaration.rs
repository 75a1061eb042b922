//! Declarations, at the top level and in blocks.

use super::{Expr, Name, Pattern, Statement, Type};
use idler_diagnostics::Span;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub struct Declaration {
    pub kind: DeclarationKind,
    pub span: Span,
}

/// The parser lets each kind stand only where it may. Pragmas that have no kind here are dropped.
#[derive(Clone, Debug)]
pub enum DeclarationKind {
    /// Adjacent clauses of one name, all with the same number of patterns. `x = e` is one clause with none.
    Function {
        name: Name,
        clauses: Vec<Clause>,
    },
    /// Any other binding, such as `(a, b) = e`, `!x = e` or `x :: Int = e`.
    Pattern {
        pattern: Pattern,
        body: Body,
    },
    Signature {
        names: Vec<Name>,
        ty: Type,
    },
    /// `default f :: T`, in a class.
    DefaultSignature {
        names: Vec<Name>,
        ty: Type,
    },
    Fixity {
        fixity: Fixity,
        operators: Vec<Name>,
    },
    Inline {
        name: Name,
        pragma: InlinePragma,
    },
    Data(Data),
    Synonym {
        head: Head,
        ty: Type,
    },
    /// `type T :: k`
    KindSignature {
        name: Name,
        kind: Type,
    },
    Class(Class),
    Instance(Instance),
    /// `deriving instance C T`. The type holds any `forall` and context.
    Deriving {
        strategy: Option<Strategy>,
        overlap: Option<Overlap>,
        ty: Type,
    },
    Default(Vec<Type>),
    ForeignImport(ForeignImport),
    /// A type or data family, at the top level or in a class.
    Family(Family),
    /// `type instance`; in an instance, an associated type; in a class, its default.
    TypeInstance(Equation),
    /// `data instance` or `newtype instance`, at the top level or in an instance.
    DataInstance {
        variables: Option<Vec<TypeBinder>>,
        left: Type,
        definition: DataDefinition,
    },
    PatternSynonym(PatternSynonym),
    PatternSignature {
        names: Vec<Name>,
        ty: Type,
    },
    /// `type role T nominal _`
    Roles {
        name: Name,
        roles: Vec<Option<Role>>,
    },
    /// `?x = e`, in a local block. The name is without its `?`.
    Implicit {
        name: Name,
        value: Expr,
    },
}

/// How two arguments of a type must be related for `coerce` to pass between them, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    Phantom,
    Representational,
    Nominal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixity {
    pub associativity: Associativity,
    pub precedence: u8,
}

impl Default for Fixity {
    fn default() -> Self {
        Fixity { associativity: Associativity::Left, precedence: 9 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Associativity {
    Left,
    Right,
    None,
}

impl Associativity {
    pub fn keyword(self) -> &'static str {
        match self {
            Associativity::Left => "infixl",
            Associativity::Right => "infixr",
            Associativity::None => "infix",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InlinePragma {
    Inline,
    NoInline,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub patterns: Vec<Pattern>,
    pub body: Body,
    pub span: Span,
}

/// A right-hand side with its `where`. Without guards it has one branch, whose `guards` are empty.
#[derive(Clone, Debug)]
pub struct Body {
    pub branches: Vec<Guarded>,
    pub bindings: Vec<Declaration>,
}

#[derive(Clone, Debug)]
pub struct Guarded {
    pub guards: Vec<Statement>,
    pub result: Expr,
    pub span: Span,
}

/// The name that a declaration introduces, with its parameters, whether written prefix or infix.
#[derive(Clone, Debug)]
pub struct Head {
    pub name: Name,
    pub parameters: Vec<TypeBinder>,
}

#[derive(Clone, Debug)]
pub struct TypeBinder {
    pub name: Name,
    pub kind: Option<Type>,
    /// Written in braces, so type application skips it.
    pub inferred: bool,
}

#[derive(Clone, Debug)]
pub struct Data {
    /// Haskell 98's datatype context.
    pub context: Vec<Type>,
    pub head: Head,
    pub definition: DataDefinition,
}

#[derive(Clone, Debug)]
pub struct DataDefinition {
    pub newtype: bool,
    pub kind: Option<Type>,
    pub constructors: Vec<Constructor>,
    pub deriving: Vec<Deriving>,
}

/// `A, B :: T` gives two constructors.
#[derive(Clone, Debug)]
pub struct Constructor {
    pub name: Name,
    /// An explicit `forall`.
    pub variables: Option<Vec<TypeBinder>>,
    pub context: Vec<Type>,
    pub shape: Shape,
    pub fields: Vec<Field>,
    /// The result type, in GADT syntax only.
    pub result: Option<Type>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Prefix,
    Infix,
    Record,
}

/// `a, b :: T` gives two fields.
#[derive(Clone, Debug)]
pub struct Field {
    /// Present exactly in records.
    pub name: Option<Name>,
    /// Marked `!`, or unmarked under `StrictData` (in a `data` declaration).
    pub strict: bool,
    pub ty: Type,
}

/// One class of a `deriving` clause.
#[derive(Clone, Debug)]
pub struct Deriving {
    pub strategy: Option<Strategy>,
    pub class: Type,
}

#[derive(Clone, Debug)]
pub enum Strategy {
    Stock,
    Newtype,
    AnyClass,
    Via(Type),
}

#[derive(Clone, Debug)]
pub struct Class {
    pub context: Vec<Type>,
    pub head: Head,
    pub dependencies: Vec<Dependency>,
    pub declarations: Vec<Declaration>,
}

/// `a b -> c`
#[derive(Clone, Debug)]
pub struct Dependency {
    pub from: Vec<Name>,
    pub to: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Instance {
    pub overlap: Option<Overlap>,
    /// All between `instance` and `where`, with any `forall` and context.
    pub ty: Type,
    pub declarations: Vec<Declaration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Overlap {
    Overlappable,
    Overlapping,
    Overlaps,
    Incoherent,
}

#[derive(Clone, Debug)]
pub struct ForeignImport {
    /// `ccall`, `capi`, `stdcall` or `prim`.
    pub convention: Name,
    /// Not marked `unsafe`.
    pub safe: bool,
    /// The string as written, such as `math.h sin`.
    pub entity: Option<String>,
    pub name: Name,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub struct Family {
    pub data: bool,
    pub head: Head,
    pub kind: Option<Type>,
    /// The parameters that an injectivity annotation says the result determines.
    pub injective: Vec<Name>,
    /// Present if the family is closed.
    pub equations: Option<Vec<Equation>>,
}

#[derive(Clone, Debug)]
pub struct Equation {
    pub variables: Option<Vec<TypeBinder>>,
    pub left: Type,
    pub right: Type,
}

#[derive(Clone, Debug)]
pub struct PatternSynonym {
    pub name: Name,
    pub shape: Shape,
    pub parameters: Vec<Name>,
    pub pattern: Pattern,
    pub direction: Direction,
}

#[derive(Clone, Debug)]
pub enum Direction {
    /// `<-`
    Unidirectional,
    /// `=`
    Bidirectional,
    /// `<-` with `where`
    Explicit(Vec<Clause>),
}
