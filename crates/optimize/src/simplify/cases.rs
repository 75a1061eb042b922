//! Simplifies `Case`: of a known value, of another `Case`, and what each alternative shows.

use super::state::{Computation, Continuation, Frame, Known, Simplifier, Step, Tag};
use crate::build::{self, Statement};
use crate::occurrence::Occurrence;
use idler_core::{Alternative, Atom, Binder, ConId, Expr, JoinPoint, Literal, Pattern, Primitive, Purity, Rep, Var};
use std::rc::Rc;

/// A selection whose alternatives only jump.
pub struct SharedSelect {
    rep: Rep,
    targets: Vec<Target>,
}

struct Target {
    pattern: Pattern,
    label: Var,
    passes_value: bool,
    passes_field: Vec<bool>,
}

fn tag(pattern: &Pattern) -> Option<Tag> {
    match pattern {
        Pattern::Constructor(id, _) => Some(Tag::Constructor(*id)),
        Pattern::Word(word) => Some(Tag::Word(*word)),
        Pattern::Tuple(_) | Pattern::Default => None,
    }
}

/// The alternative that a value with this tag takes. Tuples have none.
fn choose(alternatives: Vec<Alternative>, value: Option<Tag>) -> Option<Alternative> {
    alternatives.into_iter().find(|it| it.pattern == Pattern::Default || tag(&it.pattern) == value)
}

impl Simplifier<'_> {
    pub fn take_select(&mut self, continuation: &mut Continuation) -> Option<(Binder, Vec<Alternative>)> {
        match continuation.pop_if(|frame| matches!(frame, Frame::Select(..) | Frame::Shared(_)))? {
            Frame::Select(binder, alternatives) => Some((binder, alternatives)),
            Frame::Shared(shared) => Some(self.copy_select(&shared)),
            _ => None,
        }
    }

    pub fn construct(&mut self, id: ConId, mut atoms: Vec<Atom>, continuation: &mut Continuation) -> Step {
        self.evaluate_strict_arguments(&mut atoms, &self.constructor(id).fields);
        let select = self.take_select(continuation);
        if let Some((binder, alternatives)) = select {
            if !self.is_dead(&binder) {
                self.arguments(&mut atoms, &[]);
                let value = self.reuse(id, atoms.clone());
                self.bind_output(binder, value);
            }
            return self.take_alternative(choose(alternatives, Some(Tag::Constructor(id))), atoms, continuation);
        }
        self.arguments(&mut atoms, &[]);
        let value = self.reuse(id, atoms);
        self.rebuild(value, continuation)
    }

    /// A constructor application, or an equal one that is at hand.
    fn reuse(&self, id: ConId, atoms: Vec<Atom>) -> Expr {
        match self.find_available(&Computation::Construct(id, atoms.clone())) {
            Some(atom) => Expr::Atom(atom),
            None => Expr::Construct(id, atoms),
        }
    }

    pub fn tuple(&mut self, mut atoms: Vec<Atom>, continuation: &mut Continuation) -> Step {
        let Some((binder, alternatives)) = self.take_select(continuation) else {
            self.arguments(&mut atoms, &[]);
            return Step::Done(Expr::Tuple(atoms));
        };
        if !self.is_dead(&binder) {
            self.arguments(&mut atoms, &[]);
            self.define(binder.var, Known::Tuple(atoms.as_slice().into()));
            self.statements.push(Statement::Case(Expr::Tuple(atoms.clone()), binder, Pattern::Default));
        }
        self.take_alternative(choose(alternatives, None), atoms, continuation)
    }

    fn take_alternative(
        &mut self,
        chosen: Option<Alternative>,
        fields: Vec<Atom>,
        continuation: &mut Continuation,
    ) -> Step {
        self.progressed = true;
        let Some(Alternative { pattern, body }) = chosen else { return self.unreachable(continuation) };
        if let Pattern::Constructor(_, binders) | Pattern::Tuple(binders) = pattern {
            binders.into_iter().zip(fields).for_each(|(binder, field)| self.bind_atom(binder, field));
        }
        Step::Next(body)
    }

    fn unreachable(&mut self, continuation: &mut Continuation) -> Step {
        continuation.clear();
        let binder = self.fresh(Rep::Word, Occurrence::NEVER);
        Step::Done(Expr::Case(Box::new(Expr::Atom(build::word(0))), binder, Vec::new()))
    }

    /// Selects on a resolved atom.
    pub fn select_atom(
        &mut self,
        atom: Atom,
        binder: Binder,
        mut alternatives: Vec<Alternative>,
        continuation: &mut Continuation,
    ) -> Step {
        if !self.is_evaluated(&atom) || alternatives.is_empty() {
            return self.keep_case(Expr::Atom(atom), binder, alternatives, continuation);
        }
        self.define(binder.var, Known::Alias(atom.clone()));
        let (value, fields) = match (&atom, self.known(&atom)) {
            _ if alternatives[0].pattern == Pattern::Default => (None, Vec::new()),
            (Atom::Literal(Literal::Word(word)), _) => (Some(Tag::Word(*word)), Vec::new()),
            (Atom::Literal(_), _) => return self.unreachable(continuation),
            (_, Known::Construct(id, fields)) => (Some(Tag::Constructor(*id)), fields.to_vec()),
            (_, known) => {
                if let Known::Excluding(excluded) = known {
                    alternatives.retain(|it| tag(&it.pattern).is_none_or(|tag| !excluded.contains(&tag)));
                }
                if alternatives.first().is_none_or(|it| it.pattern != Pattern::Default) {
                    return self.keep_case(Expr::Atom(atom), binder, alternatives, continuation);
                }
                (None, Vec::new())
            }
        };
        self.take_alternative(choose(alternatives, value), fields, continuation)
    }

    /// Selects on output whose value is not known.
    pub fn keep_case(
        &mut self,
        scrutinee: Expr,
        binder: Binder,
        mut alternatives: Vec<Alternative>,
        continuation: &mut Continuation,
    ) -> Step {
        if let Some((operand, alternatives)) = self.equality_as_match(&scrutinee, &binder, &mut alternatives) {
            return self.select_atom(operand, binder, alternatives, continuation);
        }
        if alternatives.len() > 1 {
            self.make_copyable(continuation);
        }
        let mark = self.mark();
        let subject = self.name_scrutinee(&scrutinee, &binder);
        let tested: Vec<Tag> = alternatives.iter().filter_map(|it| tag(&it.pattern)).collect();
        if alternatives.len() == 1 {
            let Alternative { mut pattern, body } = alternatives.remove(0);
            self.assume(subject, &mut pattern, &tested);
            self.statements.push(Statement::Case(scrutinee, binder, pattern));
            return Step::Next(body);
        }
        for Alternative { pattern, body } in &mut alternatives {
            let mark = self.mark();
            self.assume(subject, pattern, &tested);
            let last = self.simplify(build::take(body), self.copy(continuation));
            *body = self.close(mark, last);
        }
        Step::Done(self.close(mark, tidy_case(scrutinee, binder, alternatives)))
    }

    /// Turns a test of `x ==# 3#` into a match on `x`, from which the alternatives learn more.
    fn equality_as_match(
        &self,
        scrutinee: &Expr,
        binder: &Binder,
        alternatives: &mut Vec<Alternative>,
    ) -> Option<(Atom, Vec<Alternative>)> {
        let Expr::Primitive(primitive @ (Primitive::IntEqual | Primitive::IntNotEqual), atoms) = scrutinee else {
            return None;
        };
        let ([operand, Atom::Literal(Literal::Word(word))] | [Atom::Literal(Literal::Word(word)), operand]) =
            &atoms[..]
        else {
            return None;
        };
        let [Alternative { pattern: Pattern::Word(first @ (0 | 1)), .. }, _] = alternatives[..] else { return None };
        if !self.is_dead(binder) {
            return None;
        }
        let mut alternatives = std::mem::take(alternatives);
        if (first == 1) != (*primitive == Primitive::IntEqual) {
            alternatives.reverse();
        }
        (alternatives[0].pattern, alternatives[1].pattern) = (Pattern::Word(*word), Pattern::Default);
        Some((operand.clone(), alternatives))
    }

    /// The variable by which the alternatives know the value.
    fn name_scrutinee(&mut self, scrutinee: &Expr, binder: &Binder) -> Var {
        self.declare(binder);
        match scrutinee {
            Expr::Atom(atom @ Atom::Var(var)) if self.is_evaluated(atom) => {
                self.define(binder.var, Known::Alias(atom.clone()));
                return *var;
            }
            Expr::Atom(Atom::Var(var)) if binder.rep == Rep::Value => {
                self.learn(*var, Known::Alias(Atom::Var(binder.var)))
            }
            Expr::Primitive(primitive, atoms) if matches!(primitive.info().purity, Purity::Pure | Purity::CanFail) => {
                self.make_available(Computation::Primitive(*primitive, atoms.clone()), binder.var);
            }
            _ => {}
        }
        binder.var
    }

    /// Learns that a variable matches a pattern.
    fn assume(&mut self, subject: Var, pattern: &mut Pattern, tested: &[Tag]) {
        self.declare_fields(pattern);
        let known = match pattern {
            Pattern::Constructor(id, fields) => {
                let atoms = build::atoms_of(fields);
                let known = Known::Construct(*id, atoms.as_slice().into());
                if !atoms.is_empty() {
                    self.make_available(Computation::Construct(*id, atoms), subject);
                }
                known
            }
            Pattern::Tuple(fields) => Known::Tuple(build::atoms_of(fields).into()),
            Pattern::Word(word) => Known::Alias(build::word(*word)),
            Pattern::Default => match self.known(&Atom::Var(subject)) {
                _ if tested.is_empty() => return,
                Known::Excluding(earlier) if earlier.len() < 64 => Known::Excluding([earlier, tested].concat().into()),
                _ => Known::Excluding(tested.into()),
            },
        };
        self.learn(subject, known);
    }

    fn declare_fields(&mut self, pattern: &mut Pattern) {
        if let Pattern::Constructor(id, fields) = pattern {
            let strict = fields.iter_mut().zip(&self.constructor(*id).fields).filter(|(_, rep)| **rep == Rep::Value);
            strict.for_each(|(field, _)| field.rep = Rep::Value);
        }
        pattern.binders().iter().for_each(|field| self.declare(field));
    }

    /// Moves each alternative, and the continuation after it, to a join point.
    pub fn share_select(
        &mut self,
        binder: Binder,
        alternatives: Vec<Alternative>,
        mut rest: Continuation,
    ) -> Rc<SharedSelect> {
        self.progressed = true;
        let several = alternatives.len() > 1;
        if several {
            self.make_copyable(&mut rest);
        }
        let tested: Vec<Tag> = alternatives.iter().filter_map(|it| tag(&it.pattern)).collect();
        let mut targets = Vec::new();
        for alternative in alternatives {
            let rest = if several { self.copy(&rest) } else { std::mem::take(&mut rest) };
            targets.push(self.share_alternative(&binder, alternative, &tested, rest));
        }
        Rc::new(SharedSelect { rep: binder.rep, targets })
    }

    fn share_alternative(
        &mut self,
        binder: &Binder,
        alternative: Alternative,
        tested: &[Tag],
        rest: Continuation,
    ) -> Target {
        let Alternative { mut pattern, body } = alternative;
        let mark = self.mark();
        let (uses_value, mut params) = (!self.is_dead(binder), Vec::new());
        self.declare_fields(&mut pattern);
        if uses_value {
            let value = Binder { name: binder.name.clone(), ..self.fresh(binder.rep.clone(), Occurrence::MANY) };
            let fields = build::atoms_of(pattern.binders());
            self.declare(&value);
            self.define(binder.var, Known::Alias(Atom::Var(value.var)));
            // A value that is cheap to make again is not passed, so that the jumps need not make it.
            match pattern {
                Pattern::Constructor(id, _) if self.constructor(id).fields.iter().all(|rep| !rep.is_pointer()) => {
                    self.bind_output(value, Expr::Construct(id, fields));
                }
                Pattern::Word(word) => self.define(value.var, Known::Alias(build::word(word))),
                Pattern::Tuple(_) => {
                    self.define(value.var, Known::Tuple(fields.as_slice().into()));
                    self.statements.push(Statement::Case(Expr::Tuple(fields), value, Pattern::Default));
                }
                _ => {
                    self.assume(value.var, &mut pattern, tested);
                    params.push(value);
                }
            }
        }
        let passes_value = !params.is_empty();
        let passes_field: Vec<bool> =
            pattern.binders().iter().map(|field| uses_value || !self.is_dead(field)).collect();
        params.extend(pattern.binders().iter().zip(&passes_field).filter(|it| *it.1).map(|it| it.0.clone()));
        let last = self.simplify(body, rest);
        let body = self.close(mark, last);
        let label = self.fresh(Rep::Lazy, Occurrence::MANY).var;
        self.keep_join_point(JoinPoint { label, params, body });
        Target { pattern, label, passes_value, passes_field }
    }

    pub fn copy_select(&mut self, shared: &SharedSelect) -> (Binder, Vec<Alternative>) {
        let occurrence = |passed| if passed { Occurrence::ONCE } else { Occurrence::NEVER };
        let binder = self.fresh(shared.rep.clone(), occurrence(shared.targets.iter().any(|it| it.passes_value)));
        let alternative = |target: &Target| {
            let mut pattern = target.pattern.clone();
            let mut atoms = Vec::from_iter(target.passes_value.then_some(Atom::Var(binder.var)));
            for (field, &passed) in pattern.binders_mut().iter_mut().zip(&target.passes_field) {
                field.var = self.fresh(field.rep.clone(), occurrence(passed)).var;
                atoms.extend(passed.then_some(Atom::Var(field.var)));
            }
            Alternative { pattern, body: Expr::Jump(target.label, atoms) }
        };
        let alternatives = shared.targets.iter().map(alternative).collect();
        (binder, alternatives)
    }
}

/// Makes a `Case` of output, merged with one in its default and dropped if it only returns its value.
pub fn tidy_case(scrutinee: Expr, binder: Binder, mut alternatives: Vec<Alternative>) -> Expr {
    let is_value = |expr: &Expr| match expr {
        Expr::Atom(Atom::Var(var)) => *var == binder.var || *expr == scrutinee,
        _ => false,
    };
    // The inner binder is unused: the simplifier knows an evaluated variable by its first name.
    if let Some(Alternative { pattern: Pattern::Default, body: Expr::Case(inner, inner_binder, more) }) =
        alternatives.last_mut()
        && is_value(inner)
        && inner_binder.rep == binder.rep
        && !more.is_empty()
    {
        let mut more = std::mem::take(more);
        alternatives.pop();
        more.retain(|inner| alternatives.iter().all(|outer| tag(&outer.pattern) != tag(&inner.pattern)));
        alternatives.append(&mut more);
    }
    if let Some((Alternative { pattern: Pattern::Default, body: fallback @ Expr::Jump(..) }, _)) =
        alternatives.split_last()
    {
        let fallback = fallback.clone();
        alternatives.retain(|it| it.pattern == Pattern::Default || it.body != fallback);
    }
    let same =
        |fields: &[Binder], atoms: &[Atom]| fields.iter().map(|it| Some(it.var)).eq(atoms.iter().map(Atom::as_var));
    let returns_value = |Alternative { pattern, body }: &Alternative| match (pattern, body) {
        (Pattern::Constructor(matched, fields), Expr::Construct(built, atoms)) => {
            matched == built && same(fields, atoms)
        }
        (Pattern::Tuple(fields), Expr::Tuple(atoms)) => same(fields, atoms),
        (Pattern::Word(matched), Expr::Atom(Atom::Literal(Literal::Word(given)))) => matched == given,
        _ => is_value(body),
    };
    if !alternatives.is_empty() && alternatives.iter().all(returns_value) {
        return scrutinee;
    }
    Expr::Case(Box::new(scrutinee), binder, alternatives)
}
