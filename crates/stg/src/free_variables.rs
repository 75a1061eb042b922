//! The free variables of every closure in a Core definition, found in one pass.

use idler_core::{Atom, Binder, Expr, JoinPoint, Pattern, Var};
use rustc_hash::FxHashMap;

/// Expressions are told apart by their address, which is fixed while the program is borrowed.
#[derive(Default)]
pub struct FreeVariables {
    by_closure: FxHashMap<*const Expr, Vec<Var>>,
    /// How many closures enclose the binder of each variable.
    depths: FxHashMap<Var, usize>,
    open: Vec<Vec<Var>>,
}

impl FreeVariables {
    pub fn of(definition: &Expr) -> Self {
        let mut found = FreeVariables::default();
        found.closure(definition);
        found
    }

    /// For a lambda, or the right-hand side of a `Let`.
    pub fn in_closure(&self, expr: &Expr) -> &[Var] {
        &self.by_closure[&std::ptr::from_ref(expr)]
    }

    fn closure(&mut self, expr: &Expr) {
        self.open.push(Vec::new());
        match expr {
            Expr::Lambda(params, body) => {
                self.bind(params);
                self.expr(body);
            }
            _ => self.expr(expr),
        }
        let mut free = self.open.pop().unwrap_or_default();
        free.sort_unstable();
        free.dedup();
        free.iter().for_each(|&var| self.mention(var));
        self.by_closure.insert(expr, free);
    }

    fn bind<'a>(&mut self, binders: impl IntoIterator<Item = &'a Binder>) {
        self.depths.extend(binders.into_iter().map(|binder| (binder.var, self.open.len())));
    }

    fn mention(&mut self, var: Var) {
        if self.depths.get(&var) != Some(&self.open.len())
            && let Some(free) = self.open.last_mut()
        {
            free.push(var);
        }
    }

    fn atoms<'a>(&mut self, atoms: impl IntoIterator<Item = &'a Atom>) {
        for atom in atoms {
            if let Atom::Var(var) = atom {
                self.mention(*var);
            }
        }
    }

    fn join_point(&mut self, point: &JoinPoint) {
        self.bind(&point.params);
        self.expr(&point.body);
    }

    fn expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Atom(atom) => self.atoms([atom]),
            Expr::Apply(function, arguments) => self.atoms(arguments.iter().chain([function])),
            Expr::Lambda(..) => self.closure(expr),
            Expr::Construct(_, atoms)
            | Expr::Tuple(atoms)
            | Expr::Primitive(_, atoms)
            | Expr::Foreign(_, atoms)
            | Expr::Jump(_, atoms) => self.atoms(atoms),
            Expr::Let(binder, value, body) => {
                self.bind([binder]);
                self.closure(value);
                self.expr(body);
            }
            Expr::LetRec(bindings, body) => {
                self.bind(bindings.iter().map(|binding| &binding.0));
                bindings.iter().for_each(|binding| self.closure(&binding.1));
                self.expr(body);
            }
            Expr::Join(point, body) => {
                self.join_point(point);
                self.expr(body);
            }
            Expr::JoinRec(points, body) => {
                points.iter().for_each(|point| self.join_point(point));
                self.expr(body);
            }
            Expr::Case(scrutinee, binder, alternatives) => {
                self.expr(scrutinee);
                self.bind([binder]);
                for alternative in alternatives {
                    if let Pattern::Constructor(_, binders) | Pattern::Tuple(binders) = &alternative.pattern {
                        self.bind(binders);
                    }
                    self.expr(&alternative.body);
                }
            }
        }
    }
}
