//! The STG language as it was published, which both machines start from.
//!
//! It adds join points and unboxed tuples. A tuple is a list of values that is only ever returned, and the
//! state token is left only as the argument `void`.

mod print;
mod translate;

pub use print::Printer;
pub use translate::translate;

use idler_core::{ForeignCall, Primitive};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Numbered from 0 in each definition, in the order of binding.
pub type Var = usize;
/// These index the tables of a [`Program`].
pub type Global = usize;
pub type ConstructorId = u32;
pub type JoinId = usize;

pub struct Program {
    pub definitions: Vec<Definition>,
    pub constructors: Vec<idler_core::Constructor>,
    pub joins: Vec<Join>,
    /// The roots of the Core program, in order.
    pub roots: Vec<Global>,
}

pub struct Definition {
    pub name: Arc<str>,
    /// It is the user's, and not the library's.
    pub own: bool,
    pub form: Form,
    /// What the source calls each variable, if anything.
    pub variables: Vec<Option<Arc<str>>>,
}

/// A lambda form: `{free} \u {params} -> body`, or `\n` if it is not updatable.
pub struct Form {
    pub owner: Global,
    /// The variable that it is bound to, unless it is a definition's.
    pub bound_to: Option<Var>,
    pub free: Vec<Var>,
    pub params: Vec<Var>,
    pub updatable: bool,
    pub body: Expr,
}

#[derive(Clone)]
pub enum Atom {
    Var(Var),
    Global(Global),
    Literal(Literal),
}

#[derive(Clone)]
pub enum Literal {
    /// A state token, or a value that nothing looks at.
    Void,
    Word(i64),
    Float(f32),
    Double(f64),
    /// With a closing zero.
    Bytes(Arc<[u8]>),
}

pub enum Expr {
    Let {
        recursive: bool,
        bindings: Vec<(Var, Form)>,
        body: Box<Expr>,
    },
    Case(Box<Case>),
    /// With no arguments it evaluates the atom.
    Apply(Atom, Vec<Atom>),
    Construct(ConstructorId, Vec<Atom>),
    /// An unboxed value or tuple.
    Return(Vec<Atom>),
    Operate(Operation, Vec<Atom>),
    Join(Vec<JoinId>, Box<Expr>),
    Jump(JoinId, Vec<Atom>),
}

#[derive(Clone)]
pub enum Operation {
    Primitive(Primitive),
    Foreign(Arc<ForeignCall>),
}

pub struct Case {
    pub owner: Global,
    pub scrutinee: Expr,
    /// Names for what the scrutinee returns. Empty if none is used.
    pub results: Vec<Var>,
    /// What the alternatives need from outside.
    pub live: Vec<Var>,
    pub alternatives: Vec<(Pattern, Expr)>,
}

pub enum Pattern {
    Constructor(ConstructorId, Vec<Var>),
    Word(i64),
    Default,
}

pub struct Join {
    pub owner: Global,
    pub params: Vec<Var>,
    /// What the body needs besides. The points of one loop agree on it.
    pub live: Vec<Var>,
    pub body: Expr,
}

impl Program {
    pub fn constructor(&self, id: ConstructorId) -> &idler_core::Constructor {
        &self.constructors[id as usize]
    }
}

impl Atom {
    pub fn as_var(&self) -> Option<Var> {
        match self {
            Atom::Var(var) => Some(*var),
            _ => None,
        }
    }
}

impl Form {
    /// The constructor and its fields, if the form is nothing more.
    pub fn as_constructor(&self) -> Option<(ConstructorId, &[Atom])> {
        match &self.body {
            Expr::Construct(constructor, fields) if self.params.is_empty() => Some((*constructor, fields)),
            _ => None,
        }
    }
}

impl Pattern {
    /// `key` is a constructor's tag, or a word.
    pub fn matches(&self, program: &Program, key: i64) -> bool {
        match self {
            Pattern::Constructor(id, _) => i64::from(program.constructor(*id).tag) == key,
            Pattern::Word(word) => *word == key,
            Pattern::Default => true,
        }
    }
}

impl Expr {
    /// Visits this expression and those inside it, but for the bodies of join points.
    pub fn walk<'e>(&'e self, visit: &mut impl FnMut(&'e Expr)) {
        visit(self);
        match self {
            Expr::Let { bindings, body, .. } => {
                bindings.iter().for_each(|(_, form)| form.body.walk(visit));
                body.walk(visit);
            }
            Expr::Case(case) => {
                case.scrutinee.walk(visit);
                case.alternatives.iter().for_each(|(_, body)| body.walk(visit));
            }
            Expr::Join(_, body) => body.walk(visit),
            _ => {}
        }
    }

    pub fn free_vars(&self, program: &Program) -> BTreeSet<Var> {
        let vars = |atoms: &[Atom]| atoms.iter().filter_map(Atom::as_var).collect::<BTreeSet<_>>();
        match self {
            Expr::Let { bindings, body, .. } => {
                let mut free = body.free_vars(program);
                free.extend(bindings.iter().flat_map(|(_, form)| &form.free));
                free.retain(|var| bindings.iter().all(|binding| binding.0 != *var));
                free
            }
            Expr::Case(case) => case.scrutinee.free_vars(program).into_iter().chain(case.live.clone()).collect(),
            Expr::Apply(function, atoms) => vars(atoms).into_iter().chain(function.as_var()).collect(),
            Expr::Construct(_, atoms) | Expr::Return(atoms) | Expr::Operate(_, atoms) => vars(atoms),
            Expr::Join(_, body) => body.free_vars(program),
            Expr::Jump(join, atoms) => vars(atoms).into_iter().chain(program.joins[*join].live.clone()).collect(),
        }
    }
}

impl Case {
    /// With nothing else to choose, the last needs no test.
    pub fn alternative(&self, program: &Program, key: i64) -> Option<&(Pattern, Expr)> {
        let (last, others) = self.alternatives.split_last()?;
        Some(others.iter().find(|(pattern, _)| pattern.matches(program, key)).unwrap_or(last))
    }

    /// The scrutinee, if it gives its results at once and so needs no continuation.
    pub fn operation(&self) -> Option<(&Operation, &[Atom])> {
        match &self.scrutinee {
            Expr::Operate(Operation::Primitive(Primitive::Catch), _) => None,
            Expr::Operate(operation, operands) => Some((operation, operands)),
            _ => None,
        }
    }
}
