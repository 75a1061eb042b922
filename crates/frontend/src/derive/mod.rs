//! The methods of derived instances, as resolved bindings that the checker treats like written ones.

mod compare;
mod data;
mod enumerate;
mod fields;
mod generic;
mod text;
mod traverse;

pub use generic::{GENERICS, balanced};

use crate::resolved::*;
use idler_core::Inline;
use idler_diagnostics::Span;

/// The data type for which an instance is derived.
pub struct Subject {
    pub name: Global,
    pub constructors: Vec<Variant>,
}

pub struct Variant {
    pub name: Global,
    pub shape: Shape,
    pub precedence: u8,
    pub fields: Vec<Component>,
}

pub struct Component {
    pub label: Option<Text>,
    /// `I#`, `W#`, `C#`, `D#` or `F#`, if the field is unlifted.
    pub boxer: Option<Global>,
    pub occurrence: Occurrence,
}

/// Where the data type's last parameter stands in a type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Occurrence {
    Absent,
    Parameter,
    /// In the last argument of something that does not mention it.
    Applied(Box<Occurrence>),
    Tuple(Vec<Occurrence>),
    Function(Box<Occurrence>, Box<Occurrence>),
    Misplaced,
}

/// The methods, or why there can be none.
type Derived = Result<Vec<Function>, String>;

fn recipe(class: &Global) -> Option<fn(&mut Deriver<'_>) -> Derived> {
    Some(match (&*class.module, &*class.text) {
        ("GHC.Classes", "Eq") => |it| Ok(it.eq()),
        ("GHC.Classes", "Ord") => |it| Ok(it.ord()),
        ("GHC.Enum", "Enum") => |it| it.enumeration(),
        ("GHC.Enum", "Bounded") => |it| it.bounded(),
        ("GHC.Ix", "Ix") => |it| it.ix(),
        ("GHC.Show", "Show") => |it| Ok(it.show()),
        ("GHC.Read", "Read") => |it| Ok(it.read()),
        ("GHC.Base", "Functor") => |it| it.functor(),
        ("Data.Foldable", "Foldable") => |it| it.foldable(),
        ("Data.Traversable", "Traversable") => |it| it.traversable(),
        (GENERICS, "Generic") => |it| it.generic("from", "to"),
        (GENERICS, "Generic1") => |it| it.generic("from1", "to1"),
        ("Language.Haskell.TH.Syntax", "Lift") => |_| Ok(Vec::new()),
        (data::DATA, "Data") => |it| Ok(it.data()),
        _ => return None,
    })
}

pub fn is_stock(class: &Global) -> bool {
    recipe(class).is_some()
}

pub fn methods(class: &Global, subject: &Subject, span: Span, supply: &mut Supply) -> Derived {
    let recipe = recipe(class).ok_or_else(|| {
        format!("`{class}` is not a class that the compiler can derive, and an empty instance needs DeriveAnyClass")
    })?;
    recipe(&mut Deriver { class, subject, at: At(span), supply })
}

struct Deriver<'a> {
    class: &'a Global,
    subject: &'a Subject,
    at: At,
    supply: &'a mut Supply,
}

impl<'a> Deriver<'a> {
    fn variants(&self) -> &'a [Variant] {
        &self.subject.constructors
    }

    fn is_enumeration(&self) -> bool {
        !self.variants().is_empty() && self.variants().iter().all(|variant| variant.fields.is_empty())
    }

    fn method(&self, name: &str, clauses: Vec<Clause>) -> Function {
        let name = Variable::Global(Global::new(self.class.module.clone(), name));
        Function {
            name,
            name_span: self.at.0,
            signature: None,
            inline: Inline::Default,
            body: self.at.clauses(clauses),
        }
    }

    /// A method of one clause, whose parameters are variables.
    fn simple_method<const N: usize>(
        &mut self,
        name: &str,
        body: impl FnOnce(&mut Self, &[Local; N]) -> Expr,
    ) -> Function {
        let params = std::array::from_fn(|_| self.supply.fresh("argument"));
        let body = body(self, &params);
        self.method(name, vec![self.at.clause(params.iter().map(|it| self.at.bind(it)).collect(), body)])
    }

    /// A pattern for the constructor, and the variables that it binds.
    fn take_apart(&mut self, variant: &Variant) -> (Pattern, Vec<Local>) {
        let fields: Vec<_> = variant.fields.iter().map(|_| self.supply.fresh("field")).collect();
        (self.at.destruct(variant.name.clone(), fields.iter().map(|it| self.at.bind(it))), fields)
    }

    fn primitive<const N: usize>(&self, name: &str, operands: [Expr; N]) -> Expr {
        self.at.call("GHC.Prim", name, operands)
    }

    /// A comparison of two `Int#`s, as a `Bool`.
    fn holds(&self, comparison: &str, left: Expr, right: Expr) -> Expr {
        self.at.call("GHC.Types", "isTrue#", [self.primitive(comparison, [left, right])])
    }

    fn tag(&self, value: &Local) -> Expr {
        self.primitive("dataToTag#", [self.at.local(value)])
    }

    fn conjunction(&self, tests: impl DoubleEndedIterator<Item = Expr>) -> Expr {
        let both = |later, test| self.at.branch(test, later, self.at.bool(false));
        tests.rev().reduce(both).unwrap_or_else(|| self.at.bool(true))
    }
}
