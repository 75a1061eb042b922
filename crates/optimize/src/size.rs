//! Estimates how much code an expression makes.

use idler_core::{Atom, Expr, known};

/// What a call of `foldr` adds when it becomes a loop.
const LOOP: u32 = 10;
/// The size of `div` or `mod` once it is inlined.
const DIVISION: u32 = 5;

/// The size of one node, without its children.
pub fn node_size(node: &Expr) -> u32 {
    let variables = |atoms: &[Atom]| atoms.iter().filter(|atom| atom.as_var().is_some()).count() as u32;
    match node {
        Expr::Atom(_) | Expr::Tuple(_) | Expr::Join(..) => 0,
        Expr::Apply(Atom::Global(known::FOLDR | known::PRODUCE), _) => LOOP,
        Expr::Apply(Atom::Global(known::DIV_INT | known::MOD_INT), _) => DIVISION,
        Expr::Apply(_, atoms) | Expr::Foreign(_, atoms) => 1 + atoms.len() as u32,
        Expr::Construct(_, atoms) => variables(atoms).div_ceil(2),
        Expr::Primitive(..) | Expr::Jump(..) | Expr::Lambda(..) => 1,
        Expr::Let(_, value, _) if matches!(**value, Expr::Construct(..)) => 0,
        Expr::Let(..) => 2,
        Expr::LetRec(..) | Expr::JoinRec(..) => LOOP,
        Expr::Case(scrutinee, _, alternatives) => {
            u32::from(matches!(**scrutinee, Expr::Atom(_))) + alternatives.len().saturating_sub(1) as u32
        }
    }
}

pub fn size(expr: &Expr) -> u32 {
    let mut total = 0;
    expr.walk(&mut |node| total += node_size(node));
    total
}

/// Takes time in proportion to the limit at most, but for nodes that have no size.
pub fn fits(expr: &Expr, limit: u32) -> bool {
    fn spend(expr: &Expr, left: &mut i64) {
        *left -= i64::from(node_size(expr));
        expr.for_each_child(|child| {
            if *left >= 0 {
                spend(child, left);
            }
        });
    }
    let mut left = i64::from(limit);
    spend(expr, &mut left);
    left >= 0
}
