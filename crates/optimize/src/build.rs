//! Takes expressions apart and puts them together.

use idler_core::{Alternative, Atom, Binder, Expr, JoinPoint, Literal, Pattern, Rep, Var};
use rustc_hash::FxHashMap;

/// Fills the place of an expression that is being rebuilt.
pub fn placeholder() -> Expr {
    Expr::Atom(absent(Rep::Lazy))
}

pub fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, placeholder())
}

pub fn absent(rep: Rep) -> Atom {
    Atom::Literal(Literal::Absent(rep))
}

pub fn word(value: i64) -> Atom {
    Atom::Literal(Literal::Word(value))
}

pub fn atoms_of(binders: &[Binder]) -> Vec<Atom> {
    binders.iter().map(|binder| Atom::Var(binder.var)).collect()
}

pub fn apply(function: Atom, arguments: Vec<Atom>) -> Expr {
    if arguments.is_empty() { Expr::Atom(function) } else { Expr::Apply(function, arguments) }
}

/// A lambda, merged with one directly inside it.
pub fn lambda(mut params: Vec<Binder>, body: Expr) -> Expr {
    match body {
        _ if params.is_empty() => body,
        Expr::Lambda(more, body) => {
            params.extend(more);
            Expr::Lambda(params, body)
        }
        _ => Expr::Lambda(params, Box::new(body)),
    }
}

/// The parameters and body of a function. Any other expression has no parameters.
pub fn split_lambda(expr: Expr) -> (Vec<Binder>, Expr) {
    match expr {
        Expr::Lambda(params, body) => (params, *body),
        _ => (Vec::new(), expr),
    }
}

/// The representation that a value has once it is evaluated.
pub fn evaluated(rep: &Rep) -> Rep {
    if *rep == Rep::Lazy { Rep::Value } else { rep.clone() }
}

/// One step of straight-line code.
pub enum Statement {
    Let(Binder, Expr),
    LetRec(Vec<(Binder, Expr)>),
    Join(JoinPoint),
    Case(Expr, Binder, Pattern),
}

impl Statement {
    /// Gives the binder the value of an atom, as a call would.
    pub fn alias(binder: Binder, atom: Atom) -> Self {
        match binder.rep {
            Rep::Lazy => Statement::Let(binder, Expr::Atom(atom)),
            _ => Statement::Case(Expr::Atom(atom), binder, Pattern::Default),
        }
    }

    pub fn before(self, body: Expr) -> Expr {
        match self {
            Statement::Let(binder, value) => Expr::Let(binder, Box::new(value), Box::new(body)),
            Statement::LetRec(bindings) => Expr::LetRec(bindings, Box::new(body)),
            Statement::Join(point) => Expr::Join(Box::new(point), Box::new(body)),
            Statement::Case(scrutinee, binder, pattern) => {
                Expr::Case(Box::new(scrutinee), binder, vec![Alternative { pattern, body }])
            }
        }
    }
}

pub fn sequence(statements: Vec<Statement>, last: Expr) -> Expr {
    statements.into_iter().rfold(last, |body, statement| statement.before(body))
}

/// Visits the expressions that give the result, other than jumps.
pub fn for_each_tail(expr: &mut Expr, visit: &mut impl FnMut(&mut Expr)) {
    match expr {
        Expr::Let(_, _, body) | Expr::LetRec(_, body) => for_each_tail(body, visit),
        Expr::Join(..) | Expr::JoinRec(..) => expr.for_each_child_mut(|child| for_each_tail(child, visit)),
        Expr::Case(_, _, alternatives) => alternatives.iter_mut().for_each(|it| for_each_tail(&mut it.body, visit)),
        Expr::Jump(..) => {}
        _ => visit(expr),
    }
}

/// Whether this is `case x of C .. y .. -> y`. See Note [Selector thunks].
pub fn is_selector(expr: &Expr) -> bool {
    let Expr::Case(scrutinee, _, alternatives) = expr else { return false };
    match (&**scrutinee, &alternatives[..]) {
        (
            Expr::Atom(_),
            [Alternative { pattern: Pattern::Constructor(_, fields), body: Expr::Atom(Atom::Var(var)) }],
        ) => fields.iter().any(|field| field.var == *var),
        _ => false,
    }
}

/// Whether this is a constructor that holds no variable, and so is static data.
pub fn is_constant(expr: &Expr) -> bool {
    matches!(expr, Expr::Construct(_, atoms) if atoms.iter().all(|atom| atom.as_var().is_none()))
}

/// Replaces free variables by atoms.
pub fn substitute(expr: &mut Expr, replacements: &FxHashMap<Var, Atom>) {
    expr.walk_mut(&mut |node| {
        node.for_each_atom_mut(|atom| {
            if let Some(replacement) = atom.as_var().and_then(|var| replacements.get(&var)) {
                *atom = replacement.clone();
            }
        })
    });
}
