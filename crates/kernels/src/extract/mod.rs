//! Makes a kernel of a Core function, by evaluating it on an unknown index.
//!
//! Calls are inlined, and constructors, closures and thunks are taken apart as they are made. What is left is
//! arithmetic, branches and loops. See Note [Stopping] in the library for what becomes of exceptions.

mod calls;
mod heap;
mod merging;
mod primitives;
mod things;

pub use heap::Surroundings;

use crate::builder::Builder;
use crate::captures::Captures;
use crate::language::{End, Kernel, Operator, Type, Value};
use crate::tidy::tidy;
use idler_core::{Alternative, Atom, Binder, ConId, Expr, GlobalId, JoinPoint, Literal, Pattern, Rep};
use merging::Arrival;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use things::{Code, Group, Scope, Thing, Thunk};

const MOST_STEPS: usize = 100_000;
const MOST_VALUES: usize = 20_000;
/// An array takes two parameters, and OpenCL promises room for 128 words of them.
const MOST_SLOTS: usize = 60;

/// Why a function is no kernel.
pub struct Refusal {
    pub reason: String,
    /// The top-level functions that led there, outermost first.
    pub callers: Vec<GlobalId>,
}

enum Halt {
    /// Control has gone elsewhere, so there is no value here.
    Gone,
    Refused(Refusal),
}

type Outcome<T> = Result<T, Halt>;

/// Expressions in tail position of one another share a number.
#[derive(Clone, Copy, PartialEq)]
struct Tail(usize);

struct Extractor<'a> {
    surroundings: &'a Surroundings<'a>,
    builder: Builder,
    captures: Captures,
    /// The jumps so far to each join point in scope.
    joins: Vec<(&'a JoinPoint, Vec<Arrival<'a>>)>,
    calls: Vec<calls::Call<'a>>,
    /// How many loops are around the current block, and how many have been made.
    depth: usize,
    loops: usize,
    /// Whether what is being evaluated may never be needed.
    is_speculating: bool,
    steps: usize,
    never_returns: FxHashMap<GlobalId, bool>,
}

/// The kernel of a function of an index and a state token.
pub fn extract(surroundings: &Surroundings, function: &Atom) -> Result<(Kernel, Captures), Refusal> {
    let mut extractor = Extractor::new(surroundings);
    match extractor.run(function) {
        Ok(()) => extractor.builder.end(End::Finish),
        Err(Halt::Refused(refusal)) => return Err(refusal),
        Err(Halt::Gone) => return Err(extractor.refusal("it never returns, or always needs a large `Integer`")),
    }
    let used = tidy(&mut extractor.builder.kernel);
    if used.len() > MOST_SLOTS {
        return Err(extractor.refusal(&format!("it needs {} values from outside, over {MOST_SLOTS}", used.len())));
    }
    extractor.captures.slots = used.iter().map(|slot| extractor.captures.slots[slot.0]).collect();
    Ok((extractor.builder.kernel, extractor.captures))
}

impl<'a> Extractor<'a> {
    fn new(surroundings: &'a Surroundings<'a>) -> Self {
        Extractor {
            surroundings,
            builder: Builder::new(),
            captures: Captures::default(),
            joins: Vec::new(),
            calls: Vec::new(),
            depth: 1,
            loops: 0,
            is_speculating: false,
            steps: 0,
            never_returns: FxHashMap::default(),
        }
    }

    fn run(&mut self, function: &Atom) -> Outcome<()> {
        let function = self.atom(function, &Scope::default())?;
        let index = Thing::Number(self.builder.emit(Operator::Index, &[], Type::Word));
        let tail = self.new_tail();
        self.apply(function, vec![index, Thing::Absent], tail).map(drop)
    }

    fn refusal(&self, reason: &str) -> Refusal {
        let callers = self.calls.iter().filter_map(|call| self.surroundings.global_with_body(call.code.body));
        Refusal { reason: reason.to_owned(), callers: callers.collect() }
    }

    fn refuse<T>(&self, reason: &str) -> Outcome<T> {
        Err(Halt::Refused(self.refusal(reason)))
    }

    fn new_tail(&mut self) -> Tail {
        self.steps += 1;
        Tail(self.steps)
    }

    fn atom(&mut self, atom: &Atom, scope: &Scope<'a>) -> Outcome<Thing<'a>> {
        let (bits, ty) = match *atom {
            Atom::Var(var) => return scope.find(var).cloned().map_or_else(|| self.free_variable(var), Ok),
            Atom::Global(id) => return self.global(id),
            Atom::Literal(Literal::Word(word)) => (word as u64, Type::Word),
            Atom::Literal(Literal::Float(bits)) => (bits.into(), Type::Float),
            Atom::Literal(Literal::Double(bits)) => (bits, Type::Double),
            // Whatever could use an address is refused.
            Atom::Literal(Literal::Bytes(_) | Literal::Absent(_)) => return Ok(Thing::Absent),
        };
        Ok(Thing::Number(self.builder.emit(Operator::Constant(bits), &[], ty)))
    }

    fn atoms(&mut self, atoms: &[Atom], scope: &Scope<'a>) -> Outcome<Vec<Thing<'a>>> {
        atoms.iter().map(|atom| self.atom(atom, scope)).collect()
    }

    /// Passing a pointer as a `Value` evaluates it.
    fn pass<'r>(&mut self, things: Vec<Thing<'a>>, reps: impl Iterator<Item = &'r Rep>) -> Outcome<Vec<Thing<'a>>> {
        let pass = |(thing, rep): (_, &Rep)| if *rep == Rep::Value { self.force(thing) } else { Ok(thing) };
        things.into_iter().zip(reps).map(pass).collect()
    }

    fn evaluate(&mut self, mut expr: &'a Expr, scope: &Scope<'a>, tail: Tail) -> Outcome<Thing<'a>> {
        if self.only_stops(expr) {
            return Err(Halt::Gone);
        }
        let mut scope = scope.clone();
        loop {
            self.steps += 1;
            if self.steps > MOST_STEPS || self.builder.kernel.origins.len() > MOST_VALUES {
                return self.refuse("it is too large once every call is inlined");
            }
            expr = match expr {
                Expr::Let(binder, value, body) => {
                    scope.bind(binder.var, self.delay(binder, value, &scope)?);
                    body
                }
                Expr::LetRec(bindings, _) if bindings.iter().any(|(_, value)| value.params().is_empty()) => {
                    return self.refuse("it defines a value in terms of itself");
                }
                Expr::LetRec(bindings, body) => {
                    scope = scope.with_group(Group::Functions(bindings));
                    body
                }
                Expr::JoinRec(points, body) => {
                    scope = scope.with_group(Group::Points(points));
                    body
                }
                _ => return self.step(expr, scope, tail),
            };
        }
    }

    fn step(&mut self, expr: &'a Expr, scope: Scope<'a>, tail: Tail) -> Outcome<Thing<'a>> {
        match expr {
            Expr::Let(..) | Expr::LetRec(..) | Expr::JoinRec(..) => self.evaluate(expr, &scope, tail),
            Expr::Atom(atom) => self.atom(atom, &scope).and_then(|thing| self.force(thing)),
            Expr::Lambda(params, body) => Ok(Code { name: None, params, body, group: Group::Alone, scope }.into()),
            Expr::Tuple(atoms) => Ok(Thing::Data(None, self.atoms(atoms, &scope)?.into())),
            Expr::Construct(id, atoms) => {
                let fields = self.atoms(atoms, &scope)?;
                let fields = self.pass(fields, self.surroundings.program.constructors[id].fields.iter())?;
                Ok(Thing::Data(Some(*id), fields.into()))
            }
            Expr::Primitive(primitive, atoms) => {
                self.atoms(atoms, &scope).and_then(|operands| self.primitive(*primitive, operands))
            }
            Expr::Foreign(call, atoms) => self.atoms(atoms, &scope).and_then(|operands| self.foreign(call, &operands)),
            Expr::Apply(function, atoms) => {
                let (function, arguments) = (self.atom(function, &scope)?, self.atoms(atoms, &scope)?);
                self.apply(function, arguments, tail)
            }
            Expr::Jump(label, atoms) => {
                let (target, arguments) = (self.atom(&Atom::Var(*label), &scope)?, self.atoms(atoms, &scope)?);
                let Thing::Join(index) = target else { return self.apply(target, arguments, tail) };
                let things = self.pass(arguments, self.joins[index].0.params.iter().map(|param| &param.rep))?;
                self.joins[index].1.push(Arrival { block: Some(self.builder.current), things });
                Err(Halt::Gone)
            }
            Expr::Join(point, body) => self.join(point, body, scope, tail),
            Expr::Case(scrutinee, binder, alternatives) => {
                let inner = self.new_tail();
                let thing = self.step(scrutinee, scope.clone(), inner)?;
                self.for_each_option(thing, &mut |this, thing| this.select(thing, binder, alternatives, &scope, tail))
            }
        }
    }

    fn delay(&mut self, binder: &'a Binder, value: &'a Expr, scope: &Scope<'a>) -> Outcome<Thing<'a>> {
        let (name, scope) = (binder.name.as_deref(), scope.clone());
        match value {
            Expr::Atom(atom) => self.atom(atom, &scope),
            Expr::Lambda(params, body) => Ok(Code { name, params, body, group: Group::Alone, scope }.into()),
            Expr::Construct(id, atoms) if !self.surroundings.program.constructors[id].fields.contains(&Rep::Value) => {
                Ok(Thing::Data(Some(*id), self.atoms(atoms, &scope)?.into()))
            }
            body => {
                Ok(Thing::Thunk(Rc::new(Thunk { name, body, scope, depth: self.depth, results: Default::default() })))
            }
        }
    }

    /// Gives weak head normal form, or a choice of such.
    fn force(&mut self, thing: Thing<'a>) -> Outcome<Thing<'a>> {
        match thing {
            Thing::Captured(id) => self.require_evaluated(id).map(|()| thing),
            Thing::Choice(_, ref options) if options.iter().any(|it| matches!(it, Thing::Captured(_))) => {
                self.for_each_option(thing.clone(), &mut |this, option| this.force(option).map(|_| Thing::Absent))?;
                Ok(thing)
            }
            Thing::Thunk(thunk) => {
                if let Some(result) = self.builder.available(&thunk.results.borrow()) {
                    return Ok(result);
                }
                let (loops, tail) = (self.loops, self.new_tail());
                let result = self.evaluate(thunk.body, &thunk.scope, tail)?;
                if self.loops > loops && thunk.depth < self.depth {
                    let name = thunk.name.map_or("a value".to_owned(), |name| format!("`{name}`"));
                    return self
                        .refuse(&format!("{name} takes a loop to compute, and only some turns of another need it"));
                }
                thunk.results.borrow_mut().push((self.builder.current, result.clone()));
                Ok(result)
            }
            _ => Ok(thing),
        }
    }

    fn join(&mut self, point: &'a JoinPoint, body: &'a Expr, scope: Scope<'a>, tail: Tail) -> Outcome<Thing<'a>> {
        let (mut inner, mut results) = (scope.clone(), Vec::new());
        inner.bind(point.label, Thing::Join(self.joins.len()));
        self.joins.push((point, Vec::new()));
        let result = self.evaluate(body, &inner, tail);
        self.collect(result, &mut results)?;
        let jumps = self.joins.pop().map(|(_, jumps)| jumps).unwrap_or_default();
        let result = match self.only_stops(&point.body) {
            true => Err(Halt::Gone),
            false => self.merge(jumps).and_then(|it| self.evaluate(&point.body, &scope.with(&point.params, &it), tail)),
        };
        self.collect(result, &mut results)?;
        self.merge_results(results)
    }

    /// Goes on with each option of a choice by itself.
    fn for_each_option(
        &mut self,
        thing: Thing<'a>,
        go_on: &mut dyn FnMut(&mut Self, Thing<'a>) -> Outcome<Thing<'a>>,
    ) -> Outcome<Thing<'a>> {
        let Thing::Choice(position, options) = thing else { return go_on(self, thing) };
        let keys: Vec<_> = (0..options.len() as i64).map(Some).collect();
        self.switch(position, &keys, &mut |this, index| go_on(this, options[index].clone()))
    }

    /// Goes on with the position of the first key that equals the word. The last is not tested.
    fn switch(
        &mut self,
        word: Value,
        keys: &[Option<i64>],
        go_on: &mut dyn FnMut(&mut Self, usize) -> Outcome<Thing<'a>>,
    ) -> Outcome<Thing<'a>> {
        let mut results = Vec::new();
        for (index, key) in keys.iter().enumerate() {
            let [taken, passed] = match key.filter(|_| index + 1 < keys.len()) {
                None => [Some(self.builder.current), None],
                Some(key) => {
                    let key = self.builder.word(key);
                    let matches = self.builder.apply(Operator::Equal, &[word, key]);
                    self.builder.fork(matches)
                }
            };
            if let Some(block) = taken {
                self.builder.current = block;
                let result = go_on(self, index);
                self.collect(result, &mut results)?;
            }
            let Some(block) = passed else { break };
            self.builder.current = block;
        }
        self.merge_results(results)
    }

    fn select(
        &mut self,
        thing: Thing<'a>,
        binder: &'a Binder,
        alternatives: &'a [Alternative],
        scope: &Scope<'a>,
        tail: Tail,
    ) -> Outcome<Thing<'a>> {
        let mut scope = scope.clone();
        scope.bind(binder.var, thing.clone());
        let take = |this: &mut Self, Alternative { pattern, body }: &'a Alternative| {
            let fields = match (&thing, pattern) {
                (Thing::Data(_, fields), _) => fields.to_vec(),
                (Thing::Captured(id), Pattern::Constructor(constructor, _)) => this.fields(*id, *constructor)?,
                _ => vec![Thing::Absent; pattern.binders().len()],
            };
            this.evaluate(body, &scope.with(pattern.binders(), &fields), tail)
        };
        let tag = |id: &ConId| i64::from(self.surroundings.program.constructors[id].tag);
        let key = |alternative: &Alternative| match &alternative.pattern {
            Pattern::Constructor(id, _) => Some(tag(id)),
            Pattern::Word(word) => Some(*word),
            Pattern::Tuple(_) | Pattern::Default => None,
        };
        let keys: Vec<_> = alternatives.iter().map(key).collect();
        let word = match (&thing, &keys[..]) {
            (_, []) => return Err(Halt::Gone),
            (Thing::Data(Some(id), _), _) => {
                let found = keys.iter().position(|key| key.is_none_or(|key| key == tag(id)));
                return take(self, &alternatives[found.ok_or(Halt::Gone)?]);
            }
            (_, [_]) => return take(self, &alternatives[0]),
            (Thing::Number(word), _) => *word,
            _ => self.tag(&thing)?,
        };
        self.switch(word, &keys, &mut |this, index| take(this, &alternatives[index]))
    }
}
