//! Eta-expansion: gives a function the parameters of the lambdas that it returns.
//!
//! Note [When to expand]
//!
//! Expansion moves what stands between two lambdas inside the second, where it is done at each call.
//! That is allowed if it is cheap, if the second lambda is one-shot, or if every use passes both
//! arguments. As in GHC, a function that returns an action is also taken to be called once for each time
//! that the action runs. A thunk for an action is not, and keeps its work shared.

use crate::build::{self, Statement};
use crate::occurrence::Occurrence;
use crate::schedule::{Constructors, refines_types};
use crate::variables::Supply;
use idler_core::{Atom, Binder, Expr, GlobalId, Primitive, Purity, Rep, Var};
use rustc_hash::FxHashMap;

const FIXPOINT_ROUNDS: usize = 5;
/// Recursive groups nested deeper than this are guessed at while an outer one is being solved.
const NESTED_FIXPOINTS: u32 = 4;

/// An argument that an expression is ready to take.
#[derive(Clone, PartialEq)]
struct Slot {
    rep: Rep,
    one_shot: bool,
    /// Little work is done between the argument before and this one.
    cheap: bool,
}

/// What happens after the last slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rest {
    Diverges,
    Cheap,
    Costly,
}

#[derive(Clone, PartialEq)]
pub struct Arity {
    slots: Vec<Slot>,
    rest: Rest,
    /// The result after the last slot is no function.
    ends_in_data: bool,
    /// Its type may not be that of other branches. See Note [Types are not known].
    refined: bool,
}

impl Arity {
    const fn plain(rest: Rest, ends_in_data: bool) -> Self {
        Arity { slots: Vec::new(), rest, ends_in_data, refined: false }
    }

    const VARIABLE: Arity = Arity::plain(Rest::Cheap, false);
    const UNKNOWN: Arity = Arity::plain(Rest::Costly, false);
    const DIVERGES: Arity = Arity::plain(Rest::Diverges, false);

    /// What the parameters alone show.
    pub fn manifest(value: &Expr) -> Self {
        if value.params().is_empty() { Arity::VARIABLE } else { Arity::UNKNOWN.under(value.params()) }
    }

    /// Whether it never returns when given that many arguments.
    pub fn diverges_with(&self, arguments: usize) -> bool {
        self.rest == Rest::Diverges && self.slots.len() <= arguments
    }

    fn under(mut self, params: &[Binder]) -> Self {
        let slot = |param: &Binder| Slot { rep: param.rep.clone(), one_shot: param.one_shot, cheap: true };
        self.slots.splice(0..0, params.iter().map(slot));
        self
    }

    fn takes_more_at_once(&self) -> bool {
        self.slots.first().is_some_and(|slot| slot.cheap)
    }

    fn is_cheap(&self) -> bool {
        self.slots.first().map_or(self.rest != Rest::Costly, |slot| slot.cheap)
    }

    fn set_cheap(&mut self, cheap: bool) {
        match self.slots.first_mut() {
            Some(slot) => slot.cheap = cheap,
            None if self.rest != Rest::Diverges => self.rest = if cheap { Rest::Cheap } else { Rest::Costly },
            None => {}
        }
    }

    fn after_work(mut self, cheap: bool) -> Self {
        if !cheap {
            self.set_cheap(false);
        }
        self
    }

    /// The arity of a variable that shares the value.
    fn shared(mut self) -> Self {
        self.set_cheap(true);
        self
    }

    fn applied(&self, count: usize) -> Self {
        match self.slots.split_at_checked(count) {
            Some((given, left)) => Arity { slots: left.to_vec(), ..*self }.after_work(given.iter().all(|it| it.cheap)),
            None if self.rest == Rest::Diverges => Arity::DIVERGES,
            None => Arity::UNKNOWN,
        }
    }

    /// The arity of a choice. Both branches have one type, so a lambda in either speaks for the other.
    fn or(self, other: Arity) -> Arity {
        let (mut long, short) = if self.slots.len() >= other.slots.len() { (self, other) } else { (other, self) };
        for (slot, other) in long.slots.iter_mut().zip(&short.slots) {
            slot.one_shot |= other.one_shot;
            slot.cheap &= other.cheap;
        }
        let common = short.slots.len();
        long.refined |= short.refined;
        if short.ends_in_data || long.slots.len() == common || (long.refined && short.rest != Rest::Diverges) {
            let rest = if long.slots.len() == common { long.rest.max(short.rest) } else { Rest::Costly };
            long.slots.truncate(common);
            return Arity { rest, ends_in_data: long.ends_in_data || short.ends_in_data, ..long };
        }
        if short.rest != Rest::Diverges {
            long.slots[common].cheap &= short.rest == Rest::Cheap;
            long.slots[common + 1..].iter_mut().for_each(|slot| slot.cheap = false);
            long.rest = Rest::Costly;
        }
        long
    }

    /// Decides how many parameters a value gets. See Note [When to expand].
    fn settle(&mut self, least_arguments: usize) -> usize {
        let allowed = |(index, slot): &(usize, &mut Slot)| {
            slot.cheap || slot.one_shot || (*index > 0 && (slot.rep == Rep::State || *index < least_arguments))
        };
        self.slots.iter_mut().enumerate().take_while(allowed).map(|(_, slot)| slot.cheap = true).count()
    }

    /// Recursion is never cheap, however little each step does.
    fn recursive(mut self) -> Self {
        if self.rest == Rest::Cheap && !self.slots.is_empty() {
            self.rest = Rest::Costly;
        }
        self
    }
}

/// A definition to expand.
pub struct Member<'a> {
    pub id: GlobalId,
    pub body: &'a mut Expr,
    pub occurrences: &'a [Occurrence],
    /// The fewest arguments that the program applies it to.
    pub least_arguments: usize,
}

/// Expands a group of definitions and all inside them. Gives their arities, and whether each changed.
pub fn expand<'a>(
    members: &mut [Member],
    recursive: bool,
    constructors: &Constructors,
    outside: &dyn Fn(GlobalId) -> Option<&'a Arity>,
) -> Vec<(Arity, bool)> {
    let run = |member: &mut Member, assumed: &FxHashMap<GlobalId, Arity>, commit: bool| {
        let globals = |id| assumed.get(&id).or_else(|| outside(id));
        let mut expander = Expander {
            constructors,
            globals: &globals,
            locals: FxHashMap::default(),
            occurrences: member.occurrences,
            supply: Supply(member.occurrences.len() as u32),
            commit,
            nesting: 0,
        };
        let arity = expander.binding(member.body, member.least_arguments).shared();
        (if recursive { arity.recursive() } else { arity }, expander.supply.0 as usize > member.occurrences.len())
    };
    let mut assumed = FxHashMap::default();
    if recursive {
        assumed.extend(members.iter().map(|member| (member.id, hopeful(member.body))));
        let solved = (0..FIXPOINT_ROUNDS).any(|_| {
            members.iter_mut().fold(true, |stable, member| {
                let arity = run(member, &assumed, false).0;
                assumed.insert(member.id, arity.clone()) == Some(arity) && stable
            })
        });
        if !solved {
            assumed.extend(members.iter().map(|member| (member.id, Arity::manifest(member.body))));
        }
    }
    members.iter_mut().map(|member| run(member, &assumed, true)).collect()
}

fn hopeful(value: &Expr) -> Arity {
    Arity::DIVERGES.under(value.params())
}

struct Expander<'a, 'g> {
    constructors: &'a Constructors,
    globals: &'a dyn Fn(GlobalId) -> Option<&'g Arity>,
    locals: FxHashMap<Var, Arity>,
    occurrences: &'a [Occurrence],
    supply: Supply,
    /// Changes the expression, rather than only trying an assumption.
    commit: bool,
    nesting: u32,
}

impl Expander<'_, '_> {
    fn applied(&self, atom: &Atom, count: usize) -> Arity {
        let known = match atom {
            Atom::Var(var) => self.locals.get(var),
            Atom::Global(id) => (self.globals)(*id),
            Atom::Literal(_) => None,
        };
        known.unwrap_or(const { &Arity::VARIABLE }).applied(count)
    }

    fn least_arguments(&self, binder: &Binder) -> usize {
        self.occurrences.get(binder.var.0 as usize).map_or(0, |it| it.least_arguments.into())
    }

    /// The arity of a value that a variable is bound to, as it is once expanded.
    fn binding(&mut self, value: &mut Expr, least_arguments: usize) -> Arity {
        let mut arity = match value {
            Expr::Atom(atom) => return self.applied(atom, 0),
            Expr::Lambda(params, body) => self.visit(body).under(params),
            _ => self.visit(value),
        };
        let (wanted, present) = (arity.settle(least_arguments), value.params().len());
        if self.commit && wanted > present {
            let (mut params, mut body) = build::split_lambda(build::take(value));
            for slot in &arity.slots[present..wanted] {
                params.push(Binder { one_shot: slot.one_shot, ..self.supply.binder(slot.rep.clone()) });
            }
            pass_arguments(&mut body, &build::atoms_of(&params[present..]));
            *value = Expr::Lambda(params, Box::new(body));
        }
        if self.commit && arity.slots.len() > wanted {
            let result = if let Expr::Lambda(_, body) = value { body } else { value };
            build::for_each_tail(result, &mut |tail| self.complete_partial_application(tail));
        }
        arity
    }

    /// A call that is saturated inside a lambda can be inlined.
    fn complete_partial_application(&mut self, expr: &mut Expr) {
        if matches!(expr, Expr::Apply(function, atoms) if self.applied(function, atoms.len()).takes_more_at_once()) {
            self.binding(expr, 0);
        }
    }

    fn visit(&mut self, expr: &mut Expr) -> Arity {
        match expr {
            Expr::Atom(atom) => self.applied(atom, 0),
            Expr::Apply(function, atoms) => self.applied(function, atoms.len()),
            Expr::Lambda(..) => self.binding(expr, 0),
            Expr::Construct(..) | Expr::Tuple(_) => Arity::plain(Rest::Cheap, true),
            Expr::Foreign(..) => Arity::plain(Rest::Costly, true),
            Expr::Primitive(primitive, _) => match primitive.info().purity {
                Purity::Raises | Purity::RaisesPrecisely => Arity::DIVERGES,
                Purity::Pure | Purity::CanFail => Arity::plain(Rest::Cheap, true),
                Purity::Effect | Purity::Barrier => Arity::plain(Rest::Costly, true),
            },
            Expr::Let(binder, value, body) => {
                let arity = self.binding(value, self.least_arguments(binder));
                let cheap = arity.is_cheap();
                self.locals.insert(binder.var, arity.shared());
                self.visit(body).after_work(cheap)
            }
            Expr::LetRec(bindings, body) => {
                let cheap = self.recursive_group(bindings);
                self.visit(body).after_work(cheap)
            }
            Expr::Join(point, body) => self.visit(&mut point.body).or(self.visit(body)),
            Expr::JoinRec(points, body) => {
                let entry = self.visit(body);
                points.iter_mut().fold(entry, |arity, point| arity.or(self.visit(&mut point.body))).after_work(false)
            }
            Expr::Jump(..) => Arity::DIVERGES,
            Expr::Case(scrutinee, binder, alternatives) => {
                let first = self.visit(scrutinee);
                let (cheap, diverges) = (first.is_cheap(), first.diverges_with(0));
                if !first.slots.is_empty() {
                    self.locals.insert(binder.var, first.shared());
                }
                let arity = alternatives.iter_mut().fold(Arity::DIVERGES, |arity, it| {
                    let own = self.visit(&mut it.body);
                    arity.or(Arity { refined: own.refined || refines_types(&it.pattern, self.constructors), ..own })
                });
                match **scrutinee {
                    _ if diverges => Arity::DIVERGES,
                    // The effects of `unsafePerformIO` are not repeated.
                    Expr::Primitive(Primitive::RealWorld, _) if !arity.slots.is_empty() => Arity::UNKNOWN,
                    _ => arity.after_work(cheap),
                }
            }
        }
    }

    /// Says whether it is cheap to make the group again.
    fn recursive_group(&mut self, bindings: &mut [(Binder, Expr)]) -> bool {
        let commit = std::mem::replace(&mut self.commit, false);
        self.nesting += 1;
        self.locals.extend(bindings.iter().map(|(binder, value)| (binder.var, hopeful(value))));
        let mut cheap = true;
        let solved = self.nesting <= NESTED_FIXPOINTS
            && (0..FIXPOINT_ROUNDS).any(|_| {
                cheap = true;
                bindings.iter_mut().fold(true, |stable, (binder, value)| {
                    let arity = self.binding(value, self.least_arguments(binder));
                    cheap &= arity.is_cheap() && (!arity.slots.is_empty() || matches!(value, Expr::Construct(..)));
                    let arity = arity.shared().recursive();
                    self.locals.insert(binder.var, arity.clone()) == Some(arity) && stable
                })
            });
        if !solved {
            self.locals.extend(bindings.iter().map(|(binder, value)| (binder.var, Arity::manifest(value))));
            cheap = bindings.iter().all(|(_, value)| !value.params().is_empty());
        }
        self.nesting -= 1;
        self.commit = commit;
        if commit {
            bindings.iter_mut().for_each(|(binder, value)| _ = self.binding(value, self.least_arguments(binder)));
        }
        cheap
    }
}

/// Applies an expression to variables that it does not bind.
pub fn pass_arguments(expr: &mut Expr, arguments: &[Atom]) {
    build::for_each_tail(expr, &mut |tail| {
        *tail = match build::take(tail) {
            Expr::Atom(function) => Expr::Apply(function, arguments.to_vec()),
            Expr::Apply(function, atoms) => Expr::Apply(function, [&atoms, arguments].concat()),
            Expr::Lambda(mut params, mut body) => {
                let left = params.split_off(params.len().min(arguments.len()));
                if params.len() < arguments.len() {
                    pass_arguments(&mut body, &arguments[params.len()..]);
                }
                let aliases = params.into_iter().zip(arguments).map(|(param, it)| Statement::alias(param, it.clone()));
                build::sequence(aliases.collect(), build::lambda(left, *body))
            }
            raises => raises,
        }
    });
}
