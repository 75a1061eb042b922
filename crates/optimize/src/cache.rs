//! Full laziness for values of any size: what a loop or function computes again and again is cached.
//!
//! Note [Caches]
//!
//! Sharing a lazy list between calls saves making it again, but keeps it all alive. So such an expression
//! stays where it is, and only a cache for it is made outside the loop, or at the top level. The first
//! thunk for the expression is left in the cache, and later turns take that in place of their own. The
//! collector empties every cache when the heap has grown, so a stream is never held for long.
//!
//! Note [Choices]
//!
//! `f (if c then a else b)` varies with `c`, but for constants `a` and `b` it has only two values. Once `f` is known to
//! be strict, the call stands in a join point. That is copied to each jump with constant arguments, and the copies cached.

use crate::build::{self, Statement};
use crate::occurrence::{self, Occurrence};
use crate::schedule::{self, Group, Offshoots};
use crate::size::fits;
use crate::variables::{self, Supply};
use idler_core::{Atom, Binder, Definition, Expr, GlobalId, JoinPoint, Pattern, Primitive, Program, Rep, Var, known};
use rustc_hash::{FxHashMap, FxHashSet};

/// A set of the enclosing scopes that bind parameters: bit `n` is the one at depth `n`.
type Scopes = u64;

/// Stands for what may differ at every evaluation, and for scopes that are nested deeper than this.
const VARIES: Scopes = 1 << 63;

fn scope(depth: usize) -> Scopes {
    1 << depth.min(63)
}

/// The scopes that are deeper than all of these.
fn inside(scopes: Scopes) -> Scopes {
    Scopes::MAX.checked_shl(Scopes::BITS - scopes.leading_zeros()).unwrap_or(0)
}

/// What is known of an expression, or of the variable that names it.
#[derive(Clone, Copy, Default)]
struct Facts {
    depends: Scopes,
    /// It may loop. For a function, that is said of a call.
    costly: bool,
    diverges: bool,
    arity: usize,
}

impl Facts {
    fn and(self, next: Facts) -> Facts {
        Facts { depends: self.depends | next.depends, costly: self.costly || next.costly, ..next }
    }

    /// Of making a closure for it. Its users pay for what is inside.
    fn delayed(self) -> Facts {
        Facts { depends: self.depends, costly: self.costly && self.arity == 0, ..Facts::default() }
    }
}

/// See Note [Choices].
const LARGEST_COPIED: u32 = 60;

pub fn cache_invariants(program: &mut Program, pass: usize) {
    cache_where(program, pass, false);
}

/// See Note [Choices].
pub fn cache_choices(program: &mut Program, pass: usize) {
    cache_where(program, pass, true);
}

fn cache_where(program: &mut Program, pass: usize, only_choices: bool) {
    schedule::bottom_up(program, |Group { definitions, recursive }, surroundings| {
        let (mut offshoots, mut results) = (Offshoots::new(pass), Vec::new());
        let mut globals: Vec<Definition> = Vec::new();
        for mut definition in definitions {
            let mut body = build::take(&mut definition.body);
            let study = |body: &mut Expr| {
                let occurrences = occurrence::analyse(body, surroundings.constructors);
                let mut survey = Survey {
                    globals: surroundings.summaries,
                    variables: vec![Facts::default(); occurrences.len()],
                    alternatives: FxHashMap::default(),
                    depth: 0,
                };
                (occurrences, survey.visit(body), survey)
            };
            let (mut occurrences, mut facts, mut survey) = study(&mut body);
            let has_choices = only_choices && survey.copy_choices(&mut body, &mut Supply(occurrences.len() as u32));
            if has_choices {
                (occurrences, facts, survey) = study(&mut body);
            }
            let mut cacher = Cacher {
                survey: &survey,
                occurrences: &occurrences,
                wanted: vec![false; occurrences.len()],
                recalled: FxHashSet::default(),
                supply: Supply(occurrences.len() as u32),
                global_cache: &mut || {
                    let body = Expr::Primitive(Primitive::NewCache, vec![build::word(1)]);
                    globals.push_mut(Definition { body, ..offshoots.of(&definition, "cache") }).id
                },
                caches: Vec::new(),
            };
            if has_choices || !only_choices {
                cacher.visit(&mut body, Place { repeating: Scopes::from(facts.arity > 0), loops: 0, cached: false });
            }
            // A constant is evaluated once, whatever it does, and an error leaves no value to share.
            let summary = if facts.arity == 0 || facts.diverges { Facts { depends: 0, ..facts } } else { facts };
            results.push((Definition { body, ..definition }, Facts { costly: facts.costly || recursive, ..summary }));
        }
        results.extend(globals.into_iter().map(|cache| (cache, Facts::default())));
        results
    });
}

/// Its state token is like a parameter: what depends on it differs from one thread of effects to the next.
fn starts_effects(scrutinee: &Expr) -> bool {
    matches!(scrutinee, Expr::Primitive(Primitive::RealWorld, _))
}

struct Survey<'a> {
    globals: &'a FxHashMap<GlobalId, Facts>,
    variables: Vec<Facts>,
    /// By the binder of their `Case`, and their position.
    alternatives: FxHashMap<(Var, usize), Facts>,
    depth: usize,
}

impl Survey<'_> {
    fn of(&self, var: Var) -> Facts {
        self.variables[var.0 as usize]
    }

    fn define<'b>(&mut self, binders: impl IntoIterator<Item = &'b Binder>, depends: Scopes) {
        for binder in binders {
            self.variables[binder.var.0 as usize] = Facts { depends, ..Facts::default() };
        }
    }

    fn atom(&self, atom: &Atom) -> Facts {
        match atom {
            Atom::Var(var) => self.of(*var),
            Atom::Global(id) => self.globals.get(id).copied().unwrap_or_default(),
            Atom::Literal(_) => Facts::default(),
        }
    }

    /// Visits a scope of its own, which is given to `visit`.
    fn within(&mut self, visit: impl FnOnce(&mut Self, Scopes) -> Facts) -> Facts {
        let own = scope(self.depth);
        self.depth += 1;
        let facts = visit(self, own);
        self.depth -= 1;
        Facts { depends: facts.depends & (!own | VARIES), ..facts }
    }

    fn function(&mut self, params: &[Binder], body: &Expr) -> Facts {
        let facts = self.within(|it, own| {
            it.define(params, own);
            it.visit(body)
        });
        Facts { arity: params.len(), ..facts }
    }

    /// The names of a recursive group belong to a scope around its members.
    fn recursive(&mut self, names: &[(Var, usize)], members: impl FnOnce(&mut Self) -> Facts) -> Facts {
        let define = |it: &mut Self, depends| {
            for &(name, arity) in names {
                it.variables[name.0 as usize] = Facts { depends, costly: true, diverges: false, arity };
            }
        };
        let facts = self.within(|it, own| {
            define(it, own);
            members(it)
        });
        define(self, facts.depends);
        Facts { depends: facts.depends, ..Facts::default() }
    }

    fn visit(&mut self, expr: &Expr) -> Facts {
        let mut own = Facts::default();
        expr.for_each_atom(|atom| own.depends |= self.atom(atom).depends);
        match expr {
            Expr::Atom(atom) => Facts { diverges: self.atom(atom).diverges && self.atom(atom).arity == 0, ..own },
            Expr::Apply(Atom::Global(known::UNPACK_STRING), _) => own,
            Expr::Apply(function, atoms) => match self.atom(function) {
                Facts { arity: 0, .. } => Facts { costly: true, ..own },
                Facts { arity, .. } if arity > atoms.len() => own,
                Facts { costly, diverges, .. } => Facts { costly, diverges, ..own },
            },
            Expr::Jump(label, _) => own.and(Facts { arity: 0, ..self.of(*label) }),
            // It is how `unsafePerformIO` begins.
            Expr::Primitive(Primitive::NoDuplicate | Primitive::Claim, _) => Facts { depends: VARIES, ..own },
            Expr::Primitive(primitive, _) => Facts { diverges: primitive.info().purity.never_returns(), ..own },
            Expr::Construct(..) | Expr::Tuple(_) | Expr::Foreign(..) => own,
            Expr::Lambda(params, body) => self.function(params, body),
            Expr::Let(binder, value, body) => {
                let facts = self.visit(value);
                self.variables[binder.var.0 as usize] = facts;
                facts.delayed().and(self.result(body))
            }
            Expr::LetRec(bindings, body) => {
                let names: Vec<_> = bindings.iter().map(|(binder, value)| (binder.var, value.params().len())).collect();
                let members = |it: &mut Self| bindings.iter().fold(own, |all, (_, value)| all.and(it.visit(value)));
                self.recursive(&names, members).and(self.result(body))
            }
            Expr::Join(point, body) => {
                self.variables[point.label.0 as usize] = self.function(&point.params, &point.body);
                self.result(body)
            }
            Expr::JoinRec(points, body) => {
                let names: Vec<_> = points.iter().map(|point| (point.label, point.params.len())).collect();
                let members = |it: &mut Self| {
                    points.iter().fold(own, |all, point| all.and(it.function(&point.params, &point.body)))
                };
                self.recursive(&names, members).and(self.result(body))
            }
            Expr::Case(scrutinee, binder, alternatives) if starts_effects(scrutinee) => self.within(|it, own| {
                it.define([binder], own);
                alternatives.iter().fold(Facts::default(), |all, alternative| all.and(it.result(&alternative.body)))
            }),
            Expr::Case(scrutinee, binder, alternatives) => {
                let mut all = self.result(scrutinee);
                self.variables[binder.var.0 as usize] = all;
                let (matched, mut diverges) = (all, true);
                for (index, alternative) in alternatives.iter().enumerate() {
                    self.define(alternative.pattern.binders(), matched.depends);
                    let facts = self.result(&alternative.body);
                    self.alternatives.insert((binder.var, index), facts);
                    diverges &= facts.diverges;
                    all = all.and(Facts { costly: facts.costly && !facts.diverges, ..facts });
                }
                Facts { diverges: diverges || matched.diverges, ..all }
            }
        }
    }

    /// Whether it has costly work that depends on its parameters alone.
    fn is_choice(&self, point: &JoinPoint) -> bool {
        let Some(param) = point.params.first().filter(|_| fits(&point.body, LARGEST_COPIED)) else { return false };
        let (own, mut found) = (self.of(param.var).depends, false);
        point.body.walk(&mut |node| {
            if let Expr::Let(binder, ..) | Expr::Case(_, binder @ Binder { rep: Rep::Value, .. }, _) = node {
                let Facts { depends, costly, diverges, arity } = self.of(binder.var);
                found |= depends == own && costly && !diverges && arity == 0;
            }
        });
        found && own != VARIES
    }

    /// See Note [Choices]. Says whether it copied anything.
    fn copy_choices(&self, body: &mut Expr, supply: &mut Supply) -> bool {
        let mut points = FxHashMap::default();
        body.walk(&mut |node| {
            if let Expr::Join(point, _) = node
                && self.is_choice(point)
            {
                points.insert(point.label, point.clone());
            }
        });
        !points.is_empty() && self.replace_jumps(body, &points, supply)
    }

    fn replace_jumps(&self, expr: &mut Expr, points: &FxHashMap<Var, Box<JoinPoint>>, supply: &mut Supply) -> bool {
        let mut changed = false;
        expr.for_each_child_mut(|child| changed |= self.replace_jumps(child, points, supply));
        if let Expr::Jump(label, atoms) = expr
            && let Some(point) = points.get(label)
            && atoms.iter().all(|atom| self.atom(atom).depends == 0)
        {
            let aliases = point
                .params
                .iter()
                .cloned()
                .zip(atoms.iter().cloned())
                .map(|(param, atom)| Statement::alias(param, atom));
            *expr = build::sequence(aliases.collect(), point.body.clone());
            variables::renumber(expr, supply);
            changed = true;
        }
        changed
    }

    /// Of an expression that is evaluated, and not called.
    fn result(&mut self, expr: &Expr) -> Facts {
        let facts = self.visit(expr);
        if facts.arity == 0 { facts } else { facts.delayed() }
    }
}

#[derive(Clone, Copy)]
struct Place {
    /// The scopes that are likely to come here again.
    repeating: Scopes,
    /// Those of recursive groups.
    loops: Scopes,
    /// It is evaluated only to fill a cache.
    cached: bool,
}

impl Place {
    fn in_loop(self, depth: usize) -> Place {
        Place { loops: self.loops | scope(depth), ..self }
    }

    /// A branch that ends a loop is not repeated by it, and one that ends in an error by nothing.
    fn branch(self, facts: Facts) -> Place {
        let ended = self.loops & inside(facts.depends & self.loops);
        Place { repeating: if facts.diverges { 0 } else { self.repeating & !ended }, ..self }
    }
}

struct Cacher<'a> {
    survey: &'a Survey<'a>,
    occurrences: &'a [Occurrence],
    /// For each variable, whether code that has no cache uses it.
    wanted: Vec<bool>,
    /// The variables that an earlier pass gave a cache.
    recalled: FxHashSet<Var>,
    supply: Supply,
    global_cache: &'a mut dyn FnMut() -> GlobalId,
    /// For each enclosing scope, the caches that are to be made in front of it.
    caches: Vec<Vec<Binder>>,
}

impl Cacher<'_> {
    /// Visits a scope, and gives the caches to be made in front of it.
    fn within(&mut self, place: Place, repeats: bool, visit: impl FnOnce(&mut Self, Place)) -> Vec<Binder> {
        let repeating = place.repeating | if repeats { scope(self.caches.len()) } else { 0 };
        self.caches.push(Vec::new());
        visit(self, Place { repeating, ..place });
        self.caches.pop().unwrap_or_default()
    }

    fn visit(&mut self, expr: &mut Expr, place: Place) {
        let mut caches = Vec::new();
        match expr {
            Expr::Lambda(_, body) => _ = self.within(place, false, |it, place| it.visit(body, place)),
            Expr::Let(binder, value, body) => {
                self.visit(body, place);
                let Occurrence { count, repeated, .. } = self.occurrences[binder.var.0 as usize];
                if let Expr::Lambda(_, inner) = &mut **value {
                    caches = self.within(place, count > 1 || repeated, |it, place| it.visit(inner, place));
                } else if let Some(cache) =
                    self.visit_candidate(binder.var, value, place, self.wanted[binder.var.0 as usize])
                {
                    *expr = self.recall(cache, build::take(value), binder.clone(), build::take(body));
                }
            }
            Expr::LetRec(bindings, body) => {
                self.visit(body, place);
                caches = self.within(place.in_loop(self.caches.len()), true, |it, place| {
                    bindings.iter_mut().for_each(|(_, value)| {
                        let once = Place { repeating: 0, ..place };
                        it.visit(value, if value.params().is_empty() { once } else { place })
                    })
                });
            }
            Expr::Join(point, body) => {
                self.visit(body, place);
                let place = place.branch(self.survey.of(point.label));
                self.within(place, false, |it, place| it.visit(&mut point.body, place));
            }
            Expr::JoinRec(points, body) => {
                self.visit(body, place);
                caches = self.within(place.in_loop(self.caches.len()), true, |it, place| {
                    for point in points {
                        it.within(place, false, |it, place| it.visit(&mut point.body, place));
                    }
                });
            }
            Expr::Case(scrutinee, _, alternatives) if starts_effects(scrutinee) => {
                self.within(place, false, |it, place| {
                    alternatives.iter_mut().for_each(|arm| it.visit(&mut arm.body, place))
                });
            }
            Expr::Case(scrutinee, binder, alternatives) => {
                let branches = alternatives.len() > 1;
                for (index, alternative) in alternatives.iter_mut().enumerate() {
                    let facts = self.survey.alternatives[&(binder.var, index)];
                    self.visit(&mut alternative.body, if branches { place.branch(facts) } else { place });
                }
                if let Some(cache) = self.visit_candidate(binder.var, scrutinee, place, binder.rep == Rep::Value) {
                    let shared = self.supply.binder(Rep::Lazy);
                    let value = std::mem::replace(&mut **scrutinee, Expr::Atom(Atom::Var(shared.var)));
                    *expr = self.recall(cache, value, shared, build::take(expr));
                }
            }
            Expr::Primitive(Primitive::Recall, atoms) => self.recalled.extend(atoms.iter().filter_map(Atom::as_var)),
            _ => expr.for_each_atom(|atom| {
                atom.as_var().into_iter().for_each(|var| self.wanted[var.0 as usize] |= !place.cached)
            }),
        }
        for cache in caches {
            let make = Expr::Primitive(Primitive::NewCache, vec![build::word(0)]);
            *expr = Statement::Case(make, cache, Pattern::Default).before(build::take(expr));
        }
    }

    /// Visits the value of a variable, and gives its cache if it is to have one.
    fn visit_candidate(&mut self, name: Var, value: &mut Expr, place: Place, wanted: bool) -> Option<Atom> {
        if self.recalled.contains(&name) {
            self.visit(value, Place { repeating: 0, cached: true, ..place });
            return None;
        }
        let Facts { depends, costly, diverges, .. } = self.survey.of(name);
        let crossed = place.repeating & inside(depends) & !VARIES;
        if !(wanted && costly) || diverges || crossed == 0 {
            self.visit(value, Place { cached: place.cached || (!wanted && crossed != 0), ..place });
            return None;
        }
        self.visit(value, Place { repeating: 0, cached: true, ..place });
        if depends == 0 {
            return Some(Atom::Global((self.global_cache)()));
        }
        let cache = self.supply.binder(Rep::Value);
        Some(Atom::Var(self.caches[crossed.trailing_zeros() as usize].push_mut(cache).var))
    }

    /// Binds `shared` to the thunk that is in the cache, or else to one for `value`.
    fn recall(&mut self, cache: Atom, value: Expr, shared: Binder, body: Expr) -> Expr {
        let (own, result) = (self.supply.like(&shared), self.supply.binder(Primitive::Recall.info().result.clone()));
        let recall = Expr::Primitive(Primitive::Recall, vec![cache, Atom::Var(own.var)]);
        build::sequence(
            vec![Statement::Let(own, value), Statement::Case(recall, result, Pattern::Tuple(vec![shared]))],
            body,
        )
    }
}
