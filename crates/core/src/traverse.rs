//! Traversals of expressions.

use crate::{Atom, Binder, ConId, Expr, GlobalId, Literal, Pattern, Rep, Var};
use rustc_hash::FxHashSet;

impl Literal {
    pub fn rep(&self) -> Rep {
        match self {
            Literal::Word(_) => Rep::Word,
            Literal::Float(_) => Rep::Float,
            Literal::Double(_) => Rep::Double,
            Literal::Bytes(_) => Rep::Address,
            Literal::Absent(rep) => rep.clone(),
        }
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

impl Pattern {
    pub fn binders(&self) -> &[Binder] {
        match self {
            Pattern::Constructor(_, binders) | Pattern::Tuple(binders) => binders,
            Pattern::Word(_) | Pattern::Default => &[],
        }
    }

    pub fn binders_mut(&mut self) -> &mut [Binder] {
        match self {
            Pattern::Constructor(_, binders) | Pattern::Tuple(binders) => binders,
            Pattern::Word(_) | Pattern::Default => &mut [],
        }
    }
}

/// Defines the traversals of one node, for shared or for mutable references.
macro_rules! node_traversals {
    ($atoms:ident, $binders:ident, $children:ident, $pattern_binders:ident $(, $mutable:tt)?) => {
        /// Visits the atoms of this node, but not those of its children.
        pub fn $atoms<'a>(&'a $($mutable)? self, mut visit: impl FnMut(&'a $($mutable)? Atom)) {
            let atoms = match self {
                Expr::Atom(atom) => return visit(atom),
                Expr::Apply(function, atoms) => {
                    visit(function);
                    atoms
                }
                Expr::Construct(_, atoms)
                | Expr::Tuple(atoms)
                | Expr::Primitive(_, atoms)
                | Expr::Foreign(_, atoms)
                | Expr::Jump(_, atoms) => atoms,
                _ => return,
            };
            for atom in atoms {
                visit(atom);
            }
        }

        /// Visits the binders of this node, but not those of its children. Labels have no binders.
        pub fn $binders<'a>(&'a $($mutable)? self, mut visit: impl FnMut(&'a $($mutable)? Binder)) {
            match self {
                Expr::Lambda(params, _) => for param in params { visit(param) },
                Expr::Let(binder, ..) => visit(binder),
                Expr::LetRec(bindings, _) => for (binder, _) in bindings { visit(binder) },
                Expr::Join(point, _) => for param in &$($mutable)? point.params { visit(param) },
                Expr::JoinRec(points, _) => for point in points {
                    for param in &$($mutable)? point.params { visit(param) }
                },
                Expr::Case(_, binder, alternatives) => {
                    visit(binder);
                    for alternative in alternatives {
                        for field in alternative.pattern.$pattern_binders() { visit(field) }
                    }
                }
                _ => {}
            }
        }

        /// Visits the expressions directly inside this one, in the order in which they are written.
        pub fn $children<'a>(&'a $($mutable)? self, mut visit: impl FnMut(&'a $($mutable)? Expr)) {
            match self {
                Expr::Lambda(_, body) => visit(body),
                Expr::Let(_, value, body) => {
                    visit(value);
                    visit(body);
                }
                Expr::LetRec(bindings, body) => {
                    for (_, value) in bindings { visit(value) }
                    visit(body);
                }
                Expr::Join(point, body) => {
                    visit(&$($mutable)? point.body);
                    visit(body);
                }
                Expr::JoinRec(points, body) => {
                    for point in points { visit(&$($mutable)? point.body) }
                    visit(body);
                }
                Expr::Case(scrutinee, _, alternatives) => {
                    visit(scrutinee);
                    for alternative in alternatives { visit(&$($mutable)? alternative.body) }
                }
                _ => {}
            }
        }
    };
}

impl Expr {
    node_traversals!(for_each_atom, for_each_binder, for_each_child, binders);
    node_traversals!(for_each_atom_mut, for_each_binder_mut, for_each_child_mut, binders_mut, mut);

    /// Visits every node, parents before their children.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.for_each_child(|child| child.walk(visit));
    }

    /// Visits every node, and then the children that it has after the visit.
    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Expr)) {
        visit(self);
        self.for_each_child_mut(|child| child.walk_mut(visit));
    }

    /// Visits each mention of a global, at any depth.
    pub fn for_each_global(&self, mut visit: impl FnMut(GlobalId)) {
        self.walk(&mut |node| {
            node.for_each_atom(|atom| {
                if let Atom::Global(id) = atom {
                    visit(*id);
                }
            })
        });
    }

    /// Visits each constructor that is built or matched, at any depth.
    pub fn for_each_constructor(&self, mut visit: impl FnMut(ConId)) {
        self.walk(&mut |node| match node {
            Expr::Construct(id, _) => visit(*id),
            Expr::Case(_, _, alternatives) => {
                for alternative in alternatives {
                    if let Pattern::Constructor(id, _) = alternative.pattern {
                        visit(id);
                    }
                }
            }
            _ => {}
        });
    }

    /// The free variables, in order of first use. Labels are not among them.
    pub fn free_vars(&self) -> Vec<Var> {
        // Binders are unique, so a variable that is bound anywhere inside is not free.
        let (mut seen, mut free) = (FxHashSet::default(), Vec::new());
        self.walk(&mut |node| {
            node.for_each_binder(|binder| {
                seen.insert(binder.var);
            });
            node.for_each_atom(|atom| free.extend(atom.as_var().filter(|var| seen.insert(*var))));
        });
        free
    }

    /// A number above that of every variable and label bound inside.
    pub fn var_limit(&self) -> u32 {
        let mut limit = 0;
        let mut note = |var: Var| limit = limit.max(var.0 + 1);
        self.walk(&mut |node| {
            node.for_each_binder(|binder| note(binder.var));
            match node {
                Expr::Join(point, _) => note(point.label),
                Expr::JoinRec(points, _) => points.iter().for_each(|point| note(point.label)),
                _ => {}
            }
        });
        limit
    }

    /// The parameters, if this is a lambda.
    pub fn params(&self) -> &[Binder] {
        match self {
            Expr::Lambda(params, _) => params,
            _ => &[],
        }
    }
}
