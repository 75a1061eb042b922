//! Fuses the producers and consumers of lists: `foldr k z (build g)` is `g k z`.
//!
//! A call of `foldr` becomes a frame, and its list is simplified in it. Where the list turns out to be a
//! call of `build`, `augment` or `++`, the two cancel. So do `consume` and `produce`, the two ends of the
//! stream of a vector.

use super::state::{Continuation, Frame, Known, Simplifier, Step};
use super::unfolding::last_expression;
use super::{Globals, Phase};
use crate::build::{self, Statement};
use crate::occurrence::Occurrence;
use crate::vectors::{self, CONSUME_DELAYED, PRODUCE_DELAYED};
use idler_core::known::{APPEND, AUGMENT, BUILD, CONS, CONSUME, FOLDR, NIL, ONE_SHOT, PRODUCE};
use idler_core::{Alternative, Atom, Expr, GlobalId, Pattern, Rep};

/// A fold over a known list of up to this many elements is written out.
const LONGEST_UNROLLED: usize = 10;

pub(super) fn is_producer(id: GlobalId, globals: &Globals) -> bool {
    match globals.known(id) {
        _ if [BUILD, AUGMENT, PRODUCE, PRODUCE_DELAYED].contains(&id) => true,
        Known::Function(function) => function.unfolding.as_ref().is_some_and(|it| it.returns_fusible_list()),
        _ => false,
    }
}

impl Simplifier<'_> {
    pub fn is_fusible(&self, list: &Atom) -> bool {
        match self.suspended(list).map(last_expression) {
            Some(Expr::Apply(function, _)) => {
                matches!(self.resolve(function.clone()), Atom::Global(id) if is_producer(id, self.globals))
            }
            _ => false,
        }
    }

    /// Treats a call of one of the functions that the optimiser knows.
    pub fn list_call(&mut self, id: GlobalId, arguments: &[Atom], continuation: &mut Continuation) -> Option<Step> {
        if let (ONE_SHOT, [function, rest @ ..]) = (id, arguments) {
            self.mark_one_shot(function);
            return Some(Step::Next(build::apply(function.clone(), rest.to_vec())));
        }
        if self.globals.phase == Phase::Closing {
            return None;
        }
        if let (BUILD, [_]) | (AUGMENT | APPEND, [_, _]) = (id, arguments)
            && let Some(Frame::Fold { step, seed }) = continuation.pop_if(|it| matches!(it, Frame::Fold { .. }))
        {
            return Some(Step::Next(self.fuse(id, arguments, step, seed)));
        }
        match (id, arguments) {
            (BUILD | AUGMENT, [producer, ..]) => {
                self.mark_one_shot(producer);
                None
            }
            (FOLDR, [step, seed, list, rest @ ..]) => {
                continuation.extend((!rest.is_empty()).then(|| Frame::Apply(rest.to_vec())));
                continuation.push(Frame::Fold { step: step.clone(), seed: seed.clone() });
                Some(Step::Next(self.resume(list).map_or_else(|| Expr::Atom(list.clone()), |(_, value)| value)))
            }
            (PRODUCE | PRODUCE_DELAYED, [_, stream]) if matches!(continuation.last(), Some(Frame::Consume(it, _)) if *it == vectors::consumer_of(id)) =>
            {
                continuation.pop();
                self.progressed = true;
                Some(Step::Next(Expr::Atom(stream.clone())))
            }
            (CONSUME | CONSUME_DELAYED, [walk, vector]) => {
                continuation.push(Frame::Consume(id, walk.clone()));
                Some(Step::Next(Expr::Atom(vector.clone())))
            }
            (APPEND, [front, back]) if self.is_fusible(front) && self.globals.summary(FOLDR).is_some() => {
                Some(Step::Next(self.append_as_augment(front.clone(), back.clone())))
            }
            _ => None,
        }
    }

    fn mark_one_shot(&mut self, function: &Atom) {
        if let Some((binder, mut value)) = self.resume(function) {
            if let Expr::Lambda(params, _) = &mut value {
                self.progressed |= !std::mem::replace(&mut params[0].one_shot, true);
            }
            self.suspend(binder, value);
        }
    }

    fn fuse(&mut self, producer: GlobalId, arguments: &[Atom], step: Atom, seed: Atom) -> Expr {
        self.progressed = true;
        let first = arguments[0].clone();
        let Some(back) = arguments.get(1) else { return Expr::Apply(first, vec![step, seed]) };
        let step = self.argument(step);
        let rest = self.fresh(Rep::Lazy, Occurrence::ONCE);
        let front = match producer {
            AUGMENT => Expr::Apply(first, vec![step.clone(), Atom::Var(rest.var)]),
            _ => foldr(step.clone(), Atom::Var(rest.var), first),
        };
        Statement::Let(rest, foldr(step, seed, back.clone())).before(front)
    }

    /// `front ++ back` is `foldr (:) back front`.
    fn append_as_augment(&mut self, front: Atom, back: Atom) -> Expr {
        let fields = vec![self.fresh(Rep::Lazy, Occurrence::ONCE), self.fresh(Rep::Lazy, Occurrence::ONCE)];
        let cell = Expr::Construct(CONS, build::atoms_of(&fields));
        let cons = self.fresh(Rep::Lazy, Occurrence::ONCE);
        let fold = foldr(Atom::Var(cons.var), back, front);
        Statement::Let(cons, build::lambda(fields, cell)).before(fold)
    }

    /// Folds output that is no call of a producer.
    pub fn keep_fold(&mut self, step: Atom, seed: Atom, list: Expr, continuation: &mut Continuation) -> Step {
        let binder = self.fresh(Rep::Lazy, Occurrence::MANY);
        let name = Atom::Var(binder.var);
        self.bind_output(binder, list);
        let list = self.resolve(name);
        if let Some(elements) = self.elements(&list) {
            let step = if elements.len() > 1 { self.argument(step.clone()) } else { step.clone() };
            let is_small = matches!(self.known(&step), Known::Function(function) if function.unfolding.is_some());
            if elements.len() <= 1 || is_small {
                return Step::Next(self.unroll(step, seed, elements));
            }
        }
        let mut arguments = vec![step, seed, list];
        while let Some(Frame::Apply(more)) = continuation.pop_if(|it| matches!(it, Frame::Apply(_))) {
            arguments.extend(more);
        }
        self.keep_call(Atom::Global(FOLDR), arguments, continuation)
    }

    /// The elements of a short list whose whole spine is known.
    fn elements(&self, list: &Atom) -> Option<Vec<Atom>> {
        let (mut elements, mut rest) = (Vec::new(), list.clone());
        loop {
            match self.known(&rest) {
                Known::Construct(NIL, _) => return Some(elements),
                Known::Construct(CONS, cell) if elements.len() < LONGEST_UNROLLED => {
                    elements.push(cell[0].clone());
                    rest = self.resolve(cell[1].clone());
                }
                _ => return None,
            }
        }
    }

    fn unroll(&mut self, step: Atom, seed: Atom, elements: Vec<Atom>) -> Expr {
        self.progressed = true;
        elements.into_iter().rfold(Expr::Atom(seed), |folded, element| {
            let rest = self.fresh(Rep::Lazy, Occurrence::ONCE);
            let call = Expr::Apply(step.clone(), vec![element, Atom::Var(rest.var)]);
            Statement::Let(rest, folded).before(call)
        })
    }

    /// Walks output that is no call of `produce`.
    pub fn keep_consume(&mut self, id: GlobalId, walk: Atom, vector: Expr, continuation: &mut Continuation) -> Step {
        let binder = self.fresh(Rep::Lazy, Occurrence::MANY);
        let name = Atom::Var(binder.var);
        self.bind_output(binder, vector);
        self.keep_call(Atom::Global(id), vec![walk, name], continuation)
    }

    pub fn consume_as_select(&mut self, id: GlobalId, walk: Atom) -> Frame {
        let vector = self.fresh(Rep::Value, Occurrence::ONCE);
        let body = Expr::Apply(Atom::Global(id), vec![walk, Atom::Var(vector.var)]);
        Frame::Select(vector, vec![Alternative { pattern: Pattern::Default, body }])
    }

    /// A fold is not copied into branches, since each copy would become a loop.
    pub fn fold_as_select(&mut self, step: Atom, seed: Atom) -> Frame {
        let list = self.fresh(Rep::Value, Occurrence::ONCE);
        let body = foldr(step, seed, Atom::Var(list.var));
        Frame::Select(list, vec![Alternative { pattern: Pattern::Default, body }])
    }
}

fn foldr(step: Atom, seed: Atom, list: Atom) -> Expr {
    Expr::Apply(Atom::Global(FOLDR), vec![step, seed, list])
}
