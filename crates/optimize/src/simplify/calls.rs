//! Simplifies variables, calls, lambdas and primitives.

use super::state::{Computation, Continuation, Frame, Known, Simplifier, Step};
use super::{Phase, constant_folding};
use crate::build;
use crate::occurrence::Occurrence;
use crate::vectors::{CONSUME_DELAYED, PRODUCE_DELAYED};
use idler_core::{Atom, Binder, Expr, GlobalId, Literal, Primitive, Purity, Rep, known};

impl Simplifier<'_> {
    pub fn enter(&mut self, atom: Atom, continuation: &mut Continuation) -> Step {
        if let Some((_, value)) = self.resume(&atom) {
            self.progressed = true;
            return Step::Next(value);
        }
        let atom = self.resolve(atom);
        match self.known(&atom) {
            Known::Diverges => return self.diverge(Expr::Atom(atom), continuation),
            Known::Tuple(atoms) => return Step::Next(Expr::Tuple(atoms.to_vec())),
            _ => {}
        }
        if let Some(arguments) = take_arguments(continuation) {
            return self.call(atom, arguments, continuation);
        }
        match self.take_select(continuation) {
            Some((binder, alternatives)) => self.select_atom(atom, binder, alternatives, continuation),
            None => self.rebuild(Expr::Atom(atom), continuation),
        }
    }

    fn call(&mut self, function: Atom, arguments: Vec<Atom>, continuation: &mut Continuation) -> Step {
        if let Atom::Global(id) = function
            && let Some(step) = self.list_call(id, &arguments, continuation).or_else(|| self.division(id, &arguments))
        {
            return step;
        }
        match self.known(&function).clone() {
            Known::Partial(function, earlier) => {
                self.progressed = true;
                Step::Next(Expr::Apply(function, [&earlier[..], &arguments].concat()))
            }
            Known::Function(known) if arguments.len() >= known.params.len() && !self.is_withheld(&function) => {
                let Some(code) =
                    known.unfolding.as_ref().and_then(|it| self.try_unfolding(it, &arguments, continuation))
                else {
                    return self.keep_call(function, arguments, continuation);
                };
                continuation.push(Frame::Apply(arguments));
                Step::Next(code)
            }
            _ => self.keep_call(function, arguments, continuation),
        }
    }

    /// Whether a function is kept from being inlined, so that its calls can still be recognised.
    fn is_withheld(&self, function: &Atom) -> bool {
        use known::{APPEND, AUGMENT, BUILD, CONSUME, DIV_INT, FOLDR, MOD_INT, PRODUCE};
        self.globals.phase < Phase::Closing
            && matches!(
                function,
                Atom::Global(FOLDR | BUILD | AUGMENT | APPEND | PRODUCE | CONSUME | DIV_INT | MOD_INT)
                    | Atom::Global(PRODUCE_DELAYED | CONSUME_DELAYED)
            )
    }

    /// Division by a power of two that rounds down is a shift.
    fn division(&self, function: GlobalId, arguments: &[Atom]) -> Option<Step> {
        let (known::DIV_INT | known::MOD_INT, [dividend, divisor]) = (function, arguments) else { return None };
        let Atom::Literal(Literal::Word(divisor @ 1..)) = self.resolve(divisor.clone()) else { return None };
        let (primitive, operand) = match function {
            known::DIV_INT => (Primitive::IntShiftRight, divisor.ilog2().into()),
            _ => (Primitive::IntAnd, divisor - 1),
        };
        (divisor.count_ones() == 1)
            .then(|| Step::Next(Expr::Primitive(primitive, vec![dividend.clone(), build::word(operand)])))
    }

    pub fn keep_call(&mut self, function: Atom, mut arguments: Vec<Atom>, continuation: &mut Continuation) -> Step {
        if let Known::Function(known) = self.known(&function).clone()
            && arguments.len() >= known.params.len()
        {
            self.arguments(&mut arguments, &known.params);
            if known.diverges {
                return self.diverge(Expr::Apply(function, arguments), continuation);
            }
        } else {
            self.arguments(&mut arguments, &[]);
        }
        self.rebuild(Expr::Apply(function, arguments), continuation)
    }

    pub fn lambda(&mut self, mut params: Vec<Binder>, body: Expr, continuation: &mut Continuation) -> Step {
        if let Some(mut arguments) = take_arguments(continuation) {
            self.progressed = true;
            let left = params.split_off(params.len().min(arguments.len()));
            if arguments.len() > params.len() {
                continuation.push(Frame::Apply(arguments.split_off(params.len())));
            }
            let repeats = left.first().is_some_and(|param| !param.one_shot);
            for (param, argument) in params.into_iter().zip(arguments) {
                self.occurrence_mut(param.var).repeated |= repeats;
                self.bind_atom(param, argument);
            }
            return Step::Next(build::lambda(left, body));
        }
        params.iter().for_each(|param| self.declare(param));
        let function = build::lambda(params, self.block(body, Vec::new()));
        if continuation.is_empty() {
            return Step::Done(function);
        }
        let binder = self.fresh(Rep::Lazy, Occurrence::MANY);
        let name = Atom::Var(binder.var);
        self.bind_output(binder, function);
        Step::Next(Expr::Atom(name))
    }

    pub fn primitive(&mut self, primitive: Primitive, mut atoms: Vec<Atom>, continuation: &mut Continuation) -> Step {
        let info = primitive.info();
        if primitive == Primitive::DataToTag {
            self.arguments(&mut atoms, &[Rep::Value]);
            if let Known::Construct(id, _) = self.known(&atoms[0]) {
                return Step::Next(Expr::Atom(build::word(self.constructor(*id).tag.into())));
            }
        }
        self.arguments(&mut atoms, &info.params);
        match info.purity {
            Purity::Raises | Purity::RaisesPrecisely => {
                return self.diverge(Expr::Primitive(primitive, atoms), continuation);
            }
            Purity::Pure | Purity::CanFail => {
                let earlier = || self.find_available(&Computation::Primitive(primitive, atoms.clone())).map(Expr::Atom);
                if let Some(result) = constant_folding::fold(primitive, &atoms).or_else(earlier) {
                    return Step::Next(result);
                }
            }
            Purity::Effect | Purity::Barrier => {}
        }
        self.rebuild(Expr::Primitive(primitive, atoms), continuation)
    }
}

/// All the arguments that the continuation starts with.
fn take_arguments(continuation: &mut Continuation) -> Option<Vec<Atom>> {
    let mut all: Option<Vec<Atom>> = None;
    while let Some(Frame::Apply(atoms)) = continuation.pop_if(|frame| matches!(frame, Frame::Apply(_))) {
        match &mut all {
            Some(all) => all.extend(atoms),
            None => all = Some(atoms),
        }
    }
    all
}
