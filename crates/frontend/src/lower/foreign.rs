//! Calls of C functions, between the unboxing of their arguments and the boxing of their result.

use super::block::Block;
use super::{Lowering, atoms, lambda};
use crate::elaborated::{Foreign, Marshal};
use idler_core::{Atom, Expr, Pattern, Primitive, Rep, known};

impl Lowering<'_> {
    pub(super) fn foreign(&mut self, foreign: &Foreign) -> Expr {
        let call = &foreign.call;
        let mut params = Vec::new();
        let body = self.block(|this, block| {
            let mut arguments = Vec::new();
            for (marshal, c_type) in foreign.params.iter().zip(&call.params) {
                let param = this.fresh(if *marshal == Marshal::Unlifted { c_type.rep() } else { Rep::Lazy });
                arguments.push(this.pass(*marshal, Atom::Var(param.var), c_type.rep(), block));
                params.push(param);
            }
            if !call.effectful {
                let result = call.result.map(|it| this.name(Expr::Foreign(call.clone(), arguments), &it.rep(), block));
                return this.receive(foreign.result, result);
            }
            arguments.push(Atom::Var(params.push_mut(this.fresh(Rep::State)).var));
            let reps: Vec<_> = std::iter::once(Rep::State).chain(call.result.map(|it| it.rep())).collect();
            let results: Vec<_> = reps.iter().map(|rep| this.fresh(rep.clone())).collect();
            let mut outputs = atoms(&results);
            let scrutinee = Expr::Foreign(call.clone(), arguments);
            this.test(scrutinee, Rep::Tuple(reps.into()), Pattern::Tuple(results), None, block);
            let value = this.receive(foreign.result, outputs.drain(1..).next());
            outputs.push(this.name(value, &Rep::Value, block));
            Expr::Tuple(outputs)
        });
        lambda(params, body)
    }

    fn pass(&mut self, marshal: Marshal, value: Atom, rep: Rep, block: &mut Block) -> Atom {
        match marshal {
            Marshal::Unlifted => value,
            Marshal::Boxed(constructor) => self.unbox(Expr::Atom(value), constructor, rep, block),
            Marshal::Bool | Marshal::Unit => self.name(Expr::Primitive(Primitive::DataToTag, vec![value]), &rep, block),
        }
    }

    fn receive(&mut self, marshal: Marshal, result: Option<Atom>) -> Expr {
        match (marshal, result) {
            (Marshal::Unlifted, Some(result)) => Expr::Atom(result),
            (Marshal::Boxed(constructor), Some(result)) => Expr::Construct(constructor, vec![result]),
            (Marshal::Bool, Some(result)) => self.tag_to_enum(Expr::Atom(result), &[known::FALSE, known::TRUE]),
            (Marshal::Unit, _) | (_, None) => Expr::Construct(known::UNIT, Vec::new()),
        }
    }
}
