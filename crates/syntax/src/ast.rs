//! The syntax tree. Names are not resolved, and operators stand in flat chains until fixities are known.

use crate::Extensions;
use idler_diagnostics::Span;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub type Text = Arc<str>;

/// An identifier or an operator, without parentheses or backquotes.
///
/// Built-in syntax has unqualified names: `()`, `[]`, `:`, `(,)`, `(,,)`, `(#,#)`, `->` and `~`.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub qualifier: Option<Text>,
    pub text: Text,
    pub span: Span,
}

impl Name {
    /// Whether it is spelt as a data constructor.
    pub fn is_constructor(&self) -> bool {
        self.text.starts_with(|first: char| matches!(first, ':' | '(' | '[') || crate::lexer::is_upper(first))
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.qualifier {
            Some(qualifier) => write!(formatter, "{qualifier}.{}", self.text),
            None => formatter.write_str(&self.text),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ModuleName {
    pub text: Text,
    pub span: Span,
}

/// A file with no header is `module Main (main) where`, with empty spans.
#[derive(Clone, Debug)]
pub struct Module {
    pub name: ModuleName,
    pub extensions: Extensions,
    pub exports: Option<Vec<Export>>,
    /// As written: the implicit import of `Prelude` is not here.
    pub imports: Vec<Import>,
    pub declarations: Vec<Declaration>,
}

#[derive(Clone, Debug)]
pub enum Export {
    Item(Item),
    Module(ModuleName),
}

/// An entry of an import or export list.
#[derive(Clone, Debug)]
pub enum Item {
    Value(Name),
    /// `T`, `T(..)`, `T(A, b)`, `T(.., P)` or `type (+)`. `members` is `None` without parentheses.
    Type {
        name: Name,
        members: Option<Members>,
    },
    /// `pattern P`
    Pattern(Name),
}

#[derive(Clone, Debug)]
pub struct Members {
    pub all: bool,
    pub names: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Import {
    pub module: ModuleName,
    /// Marked `{-# SOURCE #-}`, so it may name only what the `hs-boot` file declares.
    pub boot: bool,
    /// From `import "package" Module`.
    pub package: Option<String>,
    pub qualified: bool,
    pub alias: Option<ModuleName>,
    pub list: Option<ImportList>,
    pub span: Span,
}

impl Import {
    /// `import Module`
    pub fn plain(module: ModuleName) -> Self {
        Import { span: module.span, module, boot: false, package: None, qualified: false, alias: None, list: None }
    }
}

#[derive(Clone, Debug)]
pub struct ImportList {
    pub hiding: bool,
    pub items: Vec<Item>,
}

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
    /// `ccall`, `capi`, `stdcall`, `prim` or `idler`.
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

/// An integer of any size: decimal digits with no leading zeros, after a `-` if it is negative.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Integer(pub Text);

impl Integer {
    /// Its low 64 bits, in two's complement.
    pub fn wrapping(&self) -> i64 {
        let digits = self.0.bytes().filter(u8::is_ascii_digit);
        let magnitude = digits.fold(0i64, |total, digit| total.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')));
        if self.0.starts_with('-') { magnitude.wrapping_neg() } else { magnitude }
    }

    pub fn negated(&self) -> Integer {
        match self.0.strip_prefix('-') {
            Some(magnitude) => Integer(magnitude.into()),
            None if &*self.0 == "0" => self.clone(),
            None => Integer(format!("-{}", self.0).into()),
        }
    }
}

/// `mantissa * 10 ^ exponent`, exactly.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Decimal {
    pub mantissa: Integer,
    pub exponent: i32,
}

impl Decimal {
    /// The nearest `Double`.
    pub fn to_f64(&self) -> f64 {
        self.scientific().parse().unwrap_or(f64::NAN)
    }

    /// The nearest `Float`.
    pub fn to_f32(&self) -> f32 {
        self.scientific().parse().unwrap_or(f32::NAN)
    }

    pub fn negated(&self) -> Decimal {
        Decimal { mantissa: self.mantissa.negated(), exponent: self.exponent }
    }

    fn scientific(&self) -> String {
        format!("{}e{}", self.mantissa.0, self.exponent)
    }
}

/// Characters are code points, since Haskell's include the surrogates.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Integer(Integer),
    Fractional(Decimal),
    Char(u32),
    String(Vec<u32>),
    /// `1#`
    UnboxedInt(i64),
    /// `1##`
    UnboxedWord(u64),
    /// `1.0#`
    UnboxedFloat(f32),
    /// `1.0##`
    UnboxedDouble(f64),
    /// `'a'#`
    UnboxedChar(u32),
    /// `"a"#`
    UnboxedString(Vec<u8>),
}

impl Literal {
    /// `None` unless it is a signed number.
    pub fn negated(&self) -> Option<Literal> {
        Some(match self {
            Literal::Integer(value) => Literal::Integer(value.negated()),
            Literal::Fractional(value) => Literal::Fractional(value.negated()),
            Literal::UnboxedInt(value) => Literal::UnboxedInt(value.wrapping_neg()),
            Literal::UnboxedFloat(value) => Literal::UnboxedFloat(-value),
            Literal::UnboxedDouble(value) => Literal::UnboxedDouble(-value),
            _ => return None,
        })
    }
}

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
