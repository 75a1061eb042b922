//! Expressions other than applications.

use super::block::{Block, Step};
use super::pattern::Shape;
use super::{Lowering, atoms, lambda, literal};
use crate::elaborated::{self as source, Operand, Qualifier, Variable};
use idler_core::{Alternative, Atom, Expr, GlobalId, Pattern, Rep, Var, known};

const OTHERWISE: Variable = Variable::Global(GlobalId::of("GHC.Base", "otherwise"));

impl<'m> Lowering<'m> {
    pub(super) fn expr(&mut self, expr: &'m source::Expr) -> Expr {
        self.at(None, expr, |this| this.block(|this, block| this.tail(expr, block)))
    }

    /// The expression that ends `block`.
    pub(super) fn tail(&mut self, expr: &'m source::Expr, block: &mut Block) -> Expr {
        use source::Expr::*;
        match expr {
            Variable(variable) => Expr::Atom(self.variable(*variable)),
            Literal(value) => literal::literal(value),
            Absent(rep) => Expr::Atom(Atom::Literal(idler_core::Literal::Absent(self.module.rep(*rep).clone()))),
            Hole(_) => self.tail(self.module.filled(expr), block),
            Constructor(_) | Primitive(_) | Seq | Identity | TagToEnum(_) | Apply(..) => {
                self.application(expr, &[], block)
            }
            Foreign(foreign) => self.foreign(foreign),
            Lambda(binders, body) => self.scoped(|this| {
                let params = binders.iter().map(|binder| this.declare(binder)).collect();
                lambda(params, this.expr(body))
            }),
            Function(reps, clauses) => self.function(reps, clauses),
            Case(operands, clauses) => self.case(operands, clauses, block),
            If(condition, yes, no) => {
                let condition = Box::new(self.expr(condition));
                let alternatives = [(known::FALSE, no), (known::TRUE, yes)].map(|(constructor, body)| Alternative {
                    pattern: Pattern::Constructor(constructor, Vec::new()),
                    body: self.expr(body),
                });
                Expr::Case(condition, self.fresh(Rep::Value), alternatives.into())
            }
            Let(groups, body) => {
                self.groups(groups, block);
                self.tail(body, block)
            }
            List(elements) => elements.iter().rfold(Expr::Construct(known::NIL, Vec::new()), |rest, element| {
                let rest = self.name(rest, &Rep::Lazy, block);
                Expr::Construct(known::CONS, vec![self.atom(element, &Rep::Lazy, block), rest])
            }),
            UnboxedTuple(parts) => Expr::Tuple(parts.iter().map(|part| self.operand(part, block)).collect()),
            Comprehension(element, qualifiers) => {
                let params = vec![self.fresh(Rep::Lazy), self.fresh(Rep::Lazy)];
                let (cons, nil) = (params[0].var, params[1].var);
                let body = self.block(|this, block| this.comprehension(element, qualifiers, cons, nil, block));
                Expr::Apply(Atom::Global(known::BUILD), vec![self.name(lambda(params, body), &Rep::Lazy, block)])
            }
        }
    }

    pub(super) fn atom(&mut self, expr: &'m source::Expr, rep: &Rep, block: &mut Block) -> Atom {
        let value = self.expr(expr);
        self.name(value, rep, block)
    }

    pub(super) fn operand(&mut self, operand: &'m Operand, block: &mut Block) -> Atom {
        self.at(operand.span, &operand.expr, |this| this.atom(&operand.expr, this.module.rep(operand.rep), block))
    }

    /// Adds the steps of a guard, which jump to `failure` if it does not hold.
    pub(super) fn guard(&mut self, guard: &'m Qualifier, failure: Var, block: &mut Block) {
        match guard {
            Qualifier::Condition(condition) if always_holds(self.module, condition) => {}
            Qualifier::Condition(condition) => {
                let condition = self.expr(condition);
                self.test(condition, Rep::Value, Pattern::Constructor(known::TRUE, Vec::new()), Some(failure), block);
            }
            Qualifier::Pattern(pattern, value) => {
                let shape = Shape::of(self.module, pattern);
                let subject = self.subject(value, shape.is_strict(), block);
                self.match_one(&shape, subject, failure, block);
            }
            Qualifier::Let(groups) => self.groups(groups, block),
        }
    }

    /// Names what is about to be matched. If the match will evaluate it at once, it needs no thunk.
    pub(super) fn subject(&mut self, operand: &'m Operand, is_forced: bool, block: &mut Block) -> Atom {
        match (self.expr(&operand.expr), self.module.rep(operand.rep)) {
            (Expr::Atom(atom), Rep::Lazy) => atom,
            (value, Rep::Lazy) if is_forced => self.name(value, &Rep::Value, block),
            (value, rep) => self.name(value, rep, block),
        }
    }

    /// The elements of a comprehension, put together with `cons` in front of `rest`.
    fn comprehension(
        &mut self,
        element: &'m source::Expr,
        qualifiers: &'m [Qualifier],
        cons: Var,
        rest: Var,
        block: &mut Block,
    ) -> Expr {
        match qualifiers.split_first() {
            None => Expr::Apply(Atom::Var(cons), vec![self.atom(element, &Rep::Lazy, block), Atom::Var(rest)]),
            Some((Qualifier::Pattern(pattern, list), later)) => {
                let list = self.operand(list, block);
                let shape = Shape::of(self.module, pattern);
                let params = vec![self.fresh_like(Rep::Lazy, shape.binder()), self.fresh(Rep::Lazy)];
                let (item, others) = (atoms(&params).remove(0), params[1].var);
                let body = self.block(|this, block| {
                    let skip = this.skip_to(others, block);
                    this.match_one(&shape, item, skip, block);
                    this.comprehension(element, later, cons, others, block)
                });
                let step = self.name(lambda(params, body), &Rep::Lazy, block);
                Expr::Apply(Atom::Global(known::FOLDR), vec![step, Atom::Var(rest), list])
            }
            Some((guard, later)) => {
                let skip = self.skip_to(rest, block);
                self.guard(guard, skip, block);
                self.comprehension(element, later, cons, rest, block)
            }
        }
    }

    fn skip_to(&mut self, rest: Var, block: &mut Block) -> Var {
        let label = self.label();
        block.push(Step::Failure(label, Expr::Atom(Atom::Var(rest))));
        label
    }
}

/// Whether a guard is `otherwise` or `True`.
pub(super) fn always_holds(module: &source::Module, condition: &source::Expr) -> bool {
    match module.filled(condition) {
        source::Expr::Variable(variable) => *variable == OTHERWISE,
        source::Expr::Constructor(constructor) => constructor.id == known::TRUE,
        _ => false,
    }
}
