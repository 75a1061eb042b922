//! Full laziness: moves costly work out of the functions and loops that it does not depend on.
//!
//! Note [Only bounded values are hoisted]
//!
//! A hoisted value lives as long as the function that uses it. For a lazy list, that would turn streaming
//! into a leak. So a value is hoisted only if it is seen to be a number, or a structure with a strict
//! spine such as an array or a map, which is built whole in any case.

use crate::build::{self, Statement};
use crate::occurrence::{self, Occurrence};
use crate::schedule::{self, Group, Offshoots, Surroundings, refines_types};
use crate::size::fits;
use crate::variables::{self, Supply};
use idler_core::{Atom, Binder, ConId, Definition, Expr, Pattern, Program, Rep, Var, known};
use rustc_hash::{FxHashMap, FxHashSet};

/// Bounds the time that is spent on nested candidates.
const LARGEST_HOISTED: u32 = 400;

struct Summary {
    arity: usize,
    /// Of the result. See Note [Only bounded values are hoisted].
    bounded: bool,
    /// It may loop.
    costly: bool,
}

pub fn hoist_invariants(program: &mut Program, pass: usize) {
    schedule::bottom_up(program, |Group { definitions, recursive }, surroundings| {
        let (mut offshoots, mut results) = (Offshoots::new(pass), Vec::new());
        for mut definition in definitions {
            let mut body = build::take(&mut definition.body);
            let occurrences = occurrence::analyse(&mut body, surroundings.constructors);
            let mut hoister = Hoister {
                surroundings,
                parent: &definition,
                offshoots: &mut offshoots,
                supply: Supply(occurrences.len() as u32),
                levels: FxHashMap::default(),
                matched_as_bounded: FxHashSet::default(),
                refined_labels: FxHashSet::default(),
                refined_level: 0,
                constants: FxHashMap::default(),
                outside: Vec::new(),
                globals: Vec::new(),
                replacements: FxHashMap::default(),
            };
            let result = if let Expr::Lambda(_, result) = &body { result } else { &body };
            let costly = recursive || hoister.is_costly(&body);
            let summary = Summary { arity: body.params().len(), bounded: hoister.is_bounded(result), costly };
            hoister.prepare(&mut body, &occurrences);
            hoister.visit(&mut body);
            let Hoister { mut globals, replacements, .. } = hoister;
            definition.body = body;
            if !globals.is_empty() {
                globals
                    .iter_mut()
                    .chain([&mut definition])
                    .for_each(|it| build::substitute(&mut it.body, &replacements));
            }
            results.extend(globals.into_iter().map(|it| (it, Summary { arity: 0, bounded: true, costly: false })));
            results.push((definition, summary));
        }
        results
    });
}

struct Hoister<'a> {
    surroundings: &'a Surroundings<'a, Summary>,
    parent: &'a Definition,
    offshoots: &'a mut Offshoots,
    supply: Supply,
    /// How many functions and loops are around the binding of each variable.
    levels: FxHashMap<Var, usize>,
    matched_as_bounded: FxHashSet<Var>,
    /// The join points that may be jumped to from under a pattern that refines types.
    refined_labels: FxHashSet<Var>,
    /// The level of the nearest such pattern or join point. See Note [Types are not known].
    refined_level: usize,
    /// Constructors of literals, which are copied to where they are needed.
    constants: FxHashMap<Var, Expr>,
    /// For each enclosing function or loop, what is to be put in front of it.
    outside: Vec<Vec<Statement>>,
    globals: Vec<Definition>,
    replacements: FxHashMap<Var, Atom>,
}

impl Hoister<'_> {
    fn is_bounded_type(&self, id: ConId) -> bool {
        // A stream must stay with its loop, which is to inline its steps.
        if id == known::STREAM {
            return false;
        }
        let fields = &self.surroundings.constructors[&id].fields;
        let is_number = !fields.is_empty() && !fields.contains(&Rep::Lazy);
        is_number
            || fields.iter().filter(|rep| **rep == Rep::Value).count() > 1
            || [known::TRUE, known::FALSE].contains(&id)
    }

    /// All branches have one type, so any may show it.
    fn is_bounded(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Construct(id, _) => self.is_bounded_type(*id),
            Expr::Apply(Atom::Global(id), atoms) => {
                self.surroundings.summaries.get(id).is_some_and(|it| it.bounded && it.arity == atoms.len())
            }
            Expr::Let(_, _, body) | Expr::LetRec(_, body) => self.is_bounded(body),
            Expr::Join(point, body) => self.is_bounded(&point.body) || self.is_bounded(body),
            Expr::JoinRec(points, body) => points.iter().any(|it| self.is_bounded(&it.body)) || self.is_bounded(body),
            Expr::Case(_, _, alternatives) => alternatives.iter().any(|it| self.is_bounded(&it.body)),
            _ => false,
        }
    }

    fn is_costly(&self, expr: &Expr) -> bool {
        let mut costly = false;
        expr.walk(&mut |node| match node {
            Expr::LetRec(..) | Expr::JoinRec(..) => costly = true,
            Expr::Apply(Atom::Global(id), _) => {
                costly |= self.surroundings.summaries.get(id).is_none_or(|it| it.costly)
            }
            _ => {}
        });
        costly
    }

    fn matches_bounded(&self, pattern: &Pattern) -> bool {
        matches!(pattern, Pattern::Constructor(id, _) if self.is_bounded_type(*id))
    }

    /// Notes what is matched, and moves each argument of a scrutinee into it, so that they go together.
    /// Says whether some pattern inside refines types.
    fn prepare(&mut self, expr: &mut Expr, occurrences: &[Occurrence]) -> bool {
        let constructors = self.surroundings.constructors;
        let mut refines =
            matches!(expr, Expr::Case(_, _, all) if all.iter().any(|it| refines_types(&it.pattern, constructors)));
        expr.for_each_child_mut(|child| refines |= self.prepare(child, occurrences));
        match expr {
            Expr::Join(point, _) if refines => _ = self.refined_labels.insert(point.label),
            Expr::Case(scrutinee, _, alternatives)
                if alternatives.iter().any(|it| self.matches_bounded(&it.pattern)) =>
            {
                if let Expr::Atom(Atom::Var(var)) = **scrutinee {
                    self.matched_as_bounded.insert(var);
                }
            }
            Expr::Let(binder, value, body) if occurrences[binder.var.0 as usize].count == 1 => {
                if let Expr::Case(scrutinee, ..) = &mut **body
                    && fits(scrutinee, LARGEST_HOISTED)
                    && scrutinee.free_vars().contains(&binder.var)
                {
                    **scrutinee = Statement::Let(binder.clone(), build::take(value)).before(build::take(scrutinee));
                    *expr = build::take(body);
                }
            }
            _ => {}
        }
        refines
    }

    fn declare<'b>(&mut self, binders: impl IntoIterator<Item = &'b Binder>) {
        // Nothing that uses a state token is hoisted.
        let level = |binder: &Binder| if binder.rep == Rep::State { usize::MAX } else { self.outside.len() };
        self.levels.extend(binders.into_iter().map(|binder| (binder.var, level(binder))));
    }

    fn visit(&mut self, expr: &mut Expr) {
        let repeats = match expr {
            Expr::Lambda(params, _) => self.outside.is_empty() || !(params[0].one_shot || params[0].rep == Rep::State),
            Expr::JoinRec(..) => true,
            _ => false,
        };
        self.outside.extend(repeats.then(Vec::new));
        while self.hoist_from(expr) {}
        expr.for_each_binder(|binder| self.declare([binder]));
        match expr {
            Expr::Case(scrutinee, _, alternatives) => {
                self.visit(scrutinee);
                for it in alternatives {
                    self.visit_branch(&mut it.body, refines_types(&it.pattern, self.surroundings.constructors));
                }
            }
            Expr::Join(point, body) => {
                self.visit_branch(&mut point.body, self.refined_labels.contains(&point.label));
                self.visit(body);
            }
            _ => expr.for_each_child_mut(|child| self.visit(child)),
        }
        if let Some(statements) = self.outside.pop_if(|_| repeats) {
            *expr = build::sequence(statements, build::take(expr));
        }
    }

    fn visit_branch(&mut self, branch: &mut Expr, refined: bool) {
        let outer = self.refined_level;
        if refined {
            self.refined_level = self.outside.len();
        }
        self.visit(branch);
        self.refined_level = outer;
    }

    /// Says whether it took the bindings at the top of the expression away.
    fn hoist_from(&mut self, expr: &mut Expr) -> bool {
        match expr {
            _ if self.outside.is_empty() => false,
            Expr::Let(binder, value, _) if build::is_constant(value) => {
                self.constants.insert(binder.var, (**value).clone());
                false
            }
            Expr::Let(binder, value, body) => {
                let Some(level) = self.destination(&[(binder.var, value)]) else { return false };
                self.send(vec![(binder.clone(), build::take(value))], level);
                *expr = build::take(body);
                true
            }
            Expr::LetRec(bindings, body) => {
                let group: Vec<_> = bindings.iter().map(|(binder, value)| (binder.var, value)).collect();
                let Some(level) = self.destination(&group) else { return false };
                self.send(std::mem::take(bindings), level);
                *expr = build::take(body);
                true
            }
            Expr::Case(scrutinee, binder, alternatives) if binder.rep == Rep::Value && !alternatives.is_empty() => {
                let name = self.supply.binder(Rep::Lazy);
                if alternatives.iter().any(|it| self.matches_bounded(&it.pattern)) {
                    self.matched_as_bounded.insert(name.var);
                }
                if let Some(level) = self.destination(&[(name.var, scrutinee)]) {
                    let value = std::mem::replace(&mut **scrutinee, Expr::Atom(Atom::Var(name.var)));
                    self.send(vec![(name, value)], level);
                }
                false
            }
            _ => false,
        }
    }

    /// The level to which a group of bindings should go.
    fn destination(&self, group: &[(Var, &Expr)]) -> Option<usize> {
        let mut thunks = group.iter().filter(|(_, value)| value.params().is_empty()).peekable();
        thunks.peek()?;
        let movable = |(var, value): &(Var, &Expr)| {
            !matches!(value, Expr::Atom(_) | Expr::Construct(..))
                && fits(value, LARGEST_HOISTED)
                && (self.matched_as_bounded.contains(var) || self.is_bounded(value))
        };
        if !thunks.all(movable) {
            return None;
        }
        let free = group.iter().flat_map(|(_, value)| value.free_vars());
        let outer = free.filter(|var| !self.constants.contains_key(var) && group.iter().all(|(own, _)| own != var));
        let local = outer.filter(|var| !self.replacements.contains_key(var));
        let level = local.map(|var| self.levels[&var].max(self.refined_level)).max().unwrap_or(0);
        let worthwhile = || level == 0 || group.iter().any(|(_, value)| self.is_costly(value));
        (level < self.outside.len() && worthwhile()).then_some(level)
    }

    fn send(&mut self, mut group: Vec<(Binder, Expr)>, level: usize) {
        let mut closed = level == 0;
        let names: Vec<Var> = group.iter().map(|(binder, _)| binder.var).collect();
        for (binder, value) in &mut group {
            for var in value.free_vars() {
                match self.constants.get(&var) {
                    Some(constant) => {
                        *value =
                            Statement::Let(Binder::new(var, Rep::Lazy), constant.clone()).before(build::take(value));
                    }
                    None => closed &= names.contains(&var) || self.replacements.contains_key(&var),
                }
            }
            variables::renumber(value, &mut self.supply);
            self.levels.insert(binder.var, level);
        }
        if !closed {
            return self.outside[level].push(Statement::LetRec(group));
        }
        for (binder, body) in group {
            let global = self.offshoots.of(self.parent, binder.name.as_deref().unwrap_or("constant"));
            self.replacements.insert(binder.var, Atom::Global(global.id));
            self.globals.push(Definition { body, ..global });
        }
    }
}
