//! Straight-line Core: the bindings and tests that lead up to an expression.

use super::Lowering;
use idler_core::{Alternative, Atom, Binder, ConId, Expr, JoinPoint, Pattern, Rep, Var};

pub(super) type Block = Vec<Step>;

pub(super) enum Step {
    Let(Binder, Expr),
    LetRec(Vec<(Binder, Expr)>),
    /// Goes on if the value matches, and otherwise jumps to the label.
    Case {
        scrutinee: Expr,
        binder: Binder,
        pattern: Pattern,
        otherwise: Option<Var>,
    },
    /// Where the steps after it jump if they fail. Dropped if none does.
    Failure(Var, Expr),
}

impl Lowering<'_> {
    /// The expression that `body` gives, inside the steps that it adds. What it binds goes out of scope.
    pub(super) fn block(&mut self, body: impl FnOnce(&mut Self, &mut Block) -> Expr) -> Expr {
        let mut block = Block::new();
        let tail = self.scoped(|this| body(this, &mut block));
        block.into_iter().rfold(tail, |rest, step| match step {
            Step::Let(binder, value) => Expr::Let(binder, Box::new(value), Box::new(rest)),
            Step::LetRec(bindings) => Expr::LetRec(bindings, Box::new(rest)),
            Step::Case { scrutinee, binder, pattern, otherwise } => {
                let mut alternatives = vec![Alternative { pattern, body: rest }];
                alternatives.extend(otherwise.map(|label| self.otherwise(label)));
                Expr::Case(Box::new(scrutinee), binder, alternatives)
            }
            Step::Failure(label, body) => self.join_if_used(label, |_| body, rest),
        })
    }

    pub(super) fn label(&mut self) -> Var {
        self.fresh(Rep::Lazy).var
    }

    pub(super) fn jump(&mut self, label: Var) -> Expr {
        self.used_labels.insert(label);
        Expr::Jump(label, Vec::new())
    }

    pub(super) fn otherwise(&mut self, label: Var) -> Alternative {
        Alternative { pattern: Pattern::Default, body: self.jump(label) }
    }

    pub(super) fn join_if_used(&mut self, label: Var, body: impl FnOnce(&mut Self) -> Expr, scope: Expr) -> Expr {
        if !self.used_labels.contains(&label) {
            return scope;
        }
        Expr::Join(Box::new(JoinPoint { label, params: Vec::new(), body: body(self) }), Box::new(scope))
    }

    /// Names a value: lazily if it is `Lazy`, and otherwise by evaluating it.
    pub(super) fn name(&mut self, value: Expr, rep: &Rep, block: &mut Block) -> Atom {
        match value {
            Expr::Atom(atom) if *rep == Rep::Lazy || self.rep_of(&atom) != Rep::Lazy => atom,
            value => {
                let binder = self.fresh(rep.clone());
                self.name_as(binder, value, block)
            }
        }
    }

    pub(super) fn name_as(&mut self, binder: Binder, value: Expr, block: &mut Block) -> Atom {
        let atom = Atom::Var(binder.var);
        block.push(match binder.rep {
            Rep::Lazy => Step::Let(binder, value),
            _ => Step::Case { scrutinee: value, binder, pattern: Pattern::Default, otherwise: None },
        });
        atom
    }

    pub(super) fn test(
        &mut self,
        scrutinee: Expr,
        rep: Rep,
        pattern: Pattern,
        otherwise: Option<Var>,
        block: &mut Block,
    ) {
        block.push(Step::Case { scrutinee, binder: self.fresh(rep), pattern, otherwise });
    }

    /// The one field of a value whose type has one constructor.
    pub(super) fn unbox(&mut self, value: Expr, constructor: ConId, rep: Rep, block: &mut Block) -> Atom {
        let contents = self.fresh(rep);
        let atom = Atom::Var(contents.var);
        self.test(value, Rep::Value, Pattern::Constructor(constructor, vec![contents]), None, block);
        atom
    }
}
