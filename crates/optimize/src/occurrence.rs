//! Counts how each variable is used, and tidies an expression with what that shows.
//!
//! It drops dead bindings, splits recursive groups, and turns the functions and thunks that are only
//! entered in tail position into join points.

use crate::build::{self, Statement};
use crate::graph;
use crate::schedule::{Constructors, refines_types};
use crate::size::size;
use crate::variables::{self, Supply};
use idler_core::{Atom, Binder, Expr, GlobalId, Inline, JoinPoint, Primitive, Program, Purity, Rep, Var};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub struct Occurrence {
    pub count: u32,
    /// Used in a lambda or loop that may run many times for each time that the variable is bound.
    pub repeated: bool,
    /// Used in a thunk, or after a call.
    pub delayed: bool,
    /// See Note [Loop breakers].
    pub breaks_loop: bool,
    /// The fewest arguments that a use applies it to.
    pub least_arguments: u8,
    pub most_arguments: u8,
}

impl Occurrence {
    pub const NEVER: Occurrence = Occurrence {
        count: 0,
        repeated: false,
        delayed: false,
        breaks_loop: false,
        least_arguments: u8::MAX,
        most_arguments: 0,
    };
    pub const ONCE: Occurrence = Occurrence { count: 1, least_arguments: 0, ..Occurrence::NEVER };
    pub const MANY: Occurrence = Occurrence { count: 2, repeated: true, ..Occurrence::ONCE };
}

/// Tidies a closed expression, and numbers its variables from 0. The result says how each is used.
pub fn analyse(expr: &mut Expr, constructors: &Constructors) -> Vec<Occurrence> {
    analyse_by(expr, 0, constructors, |analyser, expr| analyser.visit(expr))
}

pub fn analyse_program(program: &mut Program) -> FxHashMap<GlobalId, Vec<Occurrence>> {
    let Program { definitions, constructors, .. } = program;
    definitions.par_iter_mut().map(|(id, it)| (*id, analyse(&mut it.body, constructors))).collect()
}

/// As `analyse`, for a lambda that keeps its parameters. It may have none, and stand for a join point.
/// Its free variables are below `first`, and its own are numbered from there.
pub fn analyse_function(function: &mut Expr, first: u32, constructors: &Constructors) -> Vec<Occurrence> {
    analyse_by(function, first, constructors, |analyser, function| {
        if let Expr::Lambda(params, body) = function {
            analyser.visit_body(params, body);
        }
    })
}

fn analyse_by(
    expr: &mut Expr,
    first: u32,
    constructors: &Constructors,
    visit: impl FnOnce(&mut Analyser, &mut Expr),
) -> Vec<Occurrence> {
    let mut supply = Supply(first);
    variables::renumber(expr, &mut supply);
    let count = (supply.0 - first) as usize;
    let mut analyser = Analyser {
        constructors,
        first,
        occurrences: vec![Occurrence::NEVER; count],
        bindings: vec![Binding::default(); count],
        here: Place::default(),
        tail_uses: Vec::new(),
        made_labels: false,
    };
    visit(&mut analyser, expr);
    if analyser.made_labels {
        expr.walk_mut(&mut |node| analyser.call_to_jump(node));
    }
    analyser.occurrences
}

/// How many constructs of each kind are around an expression.
#[derive(Clone, Copy, Default)]
struct Place {
    repeats: u32,
    delays: u32,
    /// Those out of which no jump may lead.
    walls: u32,
}

#[derive(Clone, Copy, Default)]
struct Binding {
    place: Place,
    evaluated: bool,
    /// A use is not a tail call.
    escapes: bool,
    is_label: bool,
    /// The binder of an enclosing `Case` on this variable, which is used in its stead.
    value: Option<Var>,
}

struct Analyser<'a> {
    constructors: &'a Constructors,
    first: u32,
    occurrences: Vec<Occurrence>,
    bindings: Vec<Binding>,
    here: Place,
    /// Those that seemed to be tail calls, which they are not if they stand in a function after all.
    tail_uses: Vec<usize>,
    made_labels: bool,
}

impl Analyser<'_> {
    /// `None` for a free variable.
    fn index(&self, var: Var) -> Option<usize> {
        var.0.checked_sub(self.first).map(|index| index as usize)
    }

    fn own(&self, var: Var) -> usize {
        (var.0 - self.first) as usize
    }

    fn is_dead(&self, var: Var) -> bool {
        self.occurrences[self.own(var)].count == 0
    }

    fn declare(&mut self, binder: &Binder) {
        let index = self.own(binder.var);
        self.bindings[index] = Binding { place: self.here, evaluated: binder.rep != Rep::Lazy, ..Binding::default() };
    }

    fn note(&mut self, var: &mut Var, arguments: usize, entered: bool) {
        let Some(mut index) = self.index(*var) else { return };
        if let Some(value) = self.bindings[index].value {
            (*var, index) = (value, self.own(value));
        }
        let (occurrence, binding) = (&mut self.occurrences[index], &mut self.bindings[index]);
        let arguments = u8::try_from(arguments).unwrap_or(u8::MAX);
        occurrence.count += 1;
        occurrence.repeated |= self.here.repeats > binding.place.repeats;
        occurrence.delayed |= self.here.delays > binding.place.delays;
        occurrence.least_arguments = occurrence.least_arguments.min(arguments);
        occurrence.most_arguments = occurrence.most_arguments.max(arguments);
        if entered && self.here.walls == binding.place.walls {
            self.tail_uses.push(index);
        } else {
            binding.escapes = true;
        }
    }

    fn within(&mut self, repeats: bool, delays: bool, walls: bool, visit: impl FnOnce(&mut Self)) {
        let outer = self.here;
        self.here.repeats += u32::from(repeats);
        self.here.delays += u32::from(delays);
        self.here.walls += u32::from(walls);
        visit(self);
        self.here = outer;
    }

    fn visit_body(&mut self, params: &[Binder], body: &mut Expr) {
        params.iter().for_each(|param| self.declare(param));
        self.visit(body);
    }

    fn visit(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Lambda(params, body) => {
                while let Expr::Lambda(more, inner) = &mut **body {
                    params.append(more);
                    **body = build::take(inner);
                }
                self.within(!params[0].one_shot, true, true, |it| it.visit_body(params, body));
            }
            Expr::LetRec(bindings, _) if bindings.len() != 1 => self.split_group(expr),
            Expr::JoinRec(points, _) if points.len() != 1 => self.split_group(expr),
            Expr::LetRec(..) => self.recursive_lets(expr),
            Expr::JoinRec(..) => self.recursive_joins(expr),
            Expr::Let(binder, _, body) => {
                binder.rep = Rep::Lazy;
                self.declare(binder);
                self.visit(body);
                self.finish_let(expr);
            }
            Expr::Join(point, body) => {
                self.visit(body);
                if self.is_dead(point.label) {
                    *expr = build::take(body);
                } else {
                    self.visit_body(&point.params, &mut point.body);
                }
            }
            Expr::Case(..) => self.case(expr),
            _ => {
                let mut head = match expr {
                    Expr::Atom(_) => Some(0),
                    Expr::Apply(_, atoms) => Some(atoms.len()),
                    Expr::Jump(label, atoms) => {
                        self.note(label, atoms.len(), false);
                        None
                    }
                    _ => None,
                };
                expr.for_each_atom_mut(|atom| {
                    let arguments = head.take();
                    if let Atom::Var(var) = atom {
                        self.note(var, arguments.unwrap_or(0), arguments.is_some());
                    }
                });
            }
        }
    }

    fn case(&mut self, expr: &mut Expr) {
        let Expr::Case(scrutinee, binder, alternatives) = expr else { return };
        self.declare(binder);
        let subject = match **scrutinee {
            Expr::Atom(Atom::Var(var)) if binder.rep == Rep::Value => {
                self.index(var).filter(|it| !self.bindings[*it].evaluated && self.bindings[*it].value.is_none())
            }
            _ => None,
        };
        subject.inspect(|index| self.bindings[*index].value = Some(binder.var));
        self.within(false, matches!(**scrutinee, Expr::Apply(..)), false, |it| {
            alternatives.iter_mut().for_each(|arm| it.visit_body(arm.pattern.binders(), &mut arm.body))
        });
        subject.inspect(|index| self.bindings[*index].value = None);
        if let [only] = &mut alternatives[..]
            && only.pattern.binders().iter().chain([&*binder]).all(|it| self.is_dead(it.var))
            && self.does_nothing(scrutinee)
            // See Note [Types are not known].
            && !refines_types(&only.pattern, self.constructors)
        {
            *expr = build::take(&mut only.body);
        } else {
            self.within(false, false, true, |it| it.visit(scrutinee));
        }
    }

    fn does_nothing(&self, scrutinee: &Expr) -> bool {
        let evaluated =
            |atom: &Atom| atom.as_var().and_then(|var| self.index(var)).is_some_and(|it| self.bindings[it].evaluated);
        match scrutinee {
            Expr::Atom(atom) => evaluated(atom),
            Expr::Primitive(Primitive::DataToTag, atoms) => evaluated(&atoms[0]),
            Expr::Primitive(primitive, _) => matches!(primitive.info().purity, Purity::Pure | Purity::CanFail),
            Expr::Foreign(call, _) => !call.effectful,
            Expr::Tuple(_) => true,
            _ => false,
        }
    }

    fn can_be_label(&self, binder: &Binder, value: &Expr) -> bool {
        let (occurrence, arity) = (self.occurrences[self.own(binder.var)], value.params().len());
        let saturated =
            usize::from(occurrence.least_arguments) == arity && usize::from(occurrence.most_arguments) == arity;
        let is_code = !matches!(value, Expr::Atom(_) | Expr::Construct(..));
        !self.bindings[self.own(binder.var)].escapes && (saturated || occurrence.count == 0) && is_code
    }

    fn make_label(&mut self, binder: &Binder, value: Expr) -> JoinPoint {
        let index = self.own(binder.var);
        self.bindings[index].is_label = true;
        self.made_labels = true;
        let (params, body) = build::split_lambda(value);
        JoinPoint { label: binder.var, params, body }
    }

    fn call_to_jump(&self, node: &mut Expr) {
        let is_label = |var: Var| self.index(var).is_some_and(|index| self.bindings[index].is_label);
        match node {
            Expr::Atom(Atom::Var(var)) if is_label(*var) => *node = Expr::Jump(*var, Vec::new()),
            Expr::Apply(Atom::Var(var), atoms) if is_label(*var) => *node = Expr::Jump(*var, std::mem::take(atoms)),
            _ => {}
        }
    }

    /// Visits the value of a `Let`, after its body.
    fn finish_let(&mut self, expr: &mut Expr) {
        let Expr::Let(binder, value, body) = expr else { return };
        let occurrence = self.occurrences[self.own(binder.var)];
        if occurrence.count == 0 {
            *expr = build::take(body);
        } else if self.can_be_label(binder, value) && binder.inline == Inline::Default {
            let mut point = self.make_label(binder, build::take(value));
            self.visit_body(&point.params, &mut point.body);
            *expr = Statement::Join(point).before(build::take(body));
        } else if let Expr::Lambda(params, inner) = &mut **value
            && usize::from(occurrence.least_arguments) >= params.len()
            && occurrence.count == 1
            && !occurrence.repeated
        {
            self.within(false, true, true, |it| it.visit_body(params, inner));
        } else {
            let is_thunk = !matches!(**value, Expr::Construct(..) | Expr::Atom(_));
            self.within(false, is_thunk, true, |it| it.visit(value));
        }
    }

    fn recursive_lets(&mut self, expr: &mut Expr) {
        let Expr::LetRec(bindings, body) = expr else { return };
        self.declare_lets(bindings);
        self.visit(body);
        let (bindings, body) = (std::mem::take(bindings), build::take(body));
        *expr = self.finish_lets(bindings, body);
    }

    fn declare_lets(&mut self, bindings: &mut [(Binder, Expr)]) {
        for (binder, _) in bindings {
            binder.rep = Rep::Lazy;
            self.declare(binder);
        }
    }

    /// Visits the values of a group that cannot be split, after its body.
    fn finish_lets(&mut self, mut bindings: Vec<(Binder, Expr)>, body: Expr) -> Expr {
        if bindings.iter().all(|(binder, _)| self.is_dead(binder.var)) {
            return body;
        }
        let first = self.own(bindings[0].0.var);
        let (uses_in_body, earlier_tail_uses) = (self.occurrences[first].count, self.tail_uses.len());
        let are_labels = |it: &Self, bindings: &[(Binder, Expr)]| {
            bindings.iter().all(|(binder, value)| it.can_be_label(binder, value) && !value.params().is_empty())
        };
        let hopeful = are_labels(self, &bindings);
        for (_, value) in &mut bindings {
            self.within(true, true, !hopeful, |it| match value {
                Expr::Lambda(params, body) if hopeful => it.visit_body(params, body),
                _ => it.visit(value),
            });
        }
        let recursive = bindings.len() > 1 || self.occurrences[first].count > uses_in_body;
        self.occurrences[first].breaks_loop |= recursive && bindings.len() == 1;
        if hopeful && are_labels(self, &bindings) {
            let points = bindings.into_iter().map(|(binder, value)| self.make_label(&binder, value)).collect();
            return joins(points, recursive, body);
        }
        for index in self.tail_uses.drain(earlier_tail_uses..) {
            self.bindings[index].escapes = true;
        }
        match bindings.pop_if(|_| !recursive) {
            Some((binder, value)) => Statement::Let(binder, value).before(body),
            None => Statement::LetRec(bindings).before(body),
        }
    }

    fn recursive_joins(&mut self, expr: &mut Expr) {
        let Expr::JoinRec(points, body) = expr else { return };
        self.visit(body);
        let (points, body) = (std::mem::take(points), build::take(body));
        *expr = self.finish_joins(points, body);
    }

    fn finish_joins(&mut self, mut points: Vec<JoinPoint>, body: Expr) -> Expr {
        if points.iter().all(|point| self.is_dead(point.label)) {
            return body;
        }
        let first = self.own(points[0].label);
        let uses_in_body = self.occurrences[first].count;
        self.within(true, false, false, |it| {
            points.iter_mut().for_each(|point| it.visit_body(&point.params, &mut point.body))
        });
        let recursive = points.len() > 1 || self.occurrences[first].count > uses_in_body;
        self.occurrences[first].breaks_loop |= recursive && points.len() == 1;
        joins(points, recursive, body)
    }

    fn split_group(&mut self, expr: &mut Expr) {
        *expr = match build::take(expr) {
            Expr::LetRec(mut bindings, mut body) => {
                self.declare_lets(&mut bindings);
                let groups = self.components(bindings, |(binder, value)| (binder.var, binder.inline, value));
                self.visit(&mut body);
                groups.into_iter().rfold(*body, |body, (mut bindings, recursive)| {
                    match bindings.pop_if(|_| !recursive) {
                        Some((binder, value)) => {
                            let mut binding = Statement::Let(binder, value).before(body);
                            self.finish_let(&mut binding);
                            binding
                        }
                        None => self.finish_lets(bindings, body),
                    }
                })
            }
            Expr::JoinRec(points, mut body) => {
                let groups = self.components(points, |point| (point.label, Inline::Default, &point.body));
                self.visit(&mut body);
                groups.into_iter().rfold(*body, |body, (points, _)| self.finish_joins(points, body))
            }
            other => other,
        }
    }

    /// Splits a group, dependencies first, and says of each part whether it is recursive.
    fn components<T>(&mut self, members: Vec<T>, parts: impl Fn(&T) -> (Var, Inline, &Expr)) -> Vec<(Vec<T>, bool)> {
        let positions: FxHashMap<Var, usize> = members.iter().enumerate().map(|(at, it)| (parts(it).0, at)).collect();
        let mentioned = |member: &T| {
            let mut targets = Vec::new();
            parts(member).2.walk(&mut |node| {
                node.for_each_atom(|atom| targets.extend(atom.as_var().and_then(|var| positions.get(&var))));
                if let Expr::Jump(label, _) = node {
                    targets.extend(positions.get(label));
                }
            });
            targets
        };
        let edges: Vec<Vec<usize>> = members.iter().map(mentioned).collect();
        let costs: Vec<u32> = members.iter().map(|it| inlining_cost(parts(it).1, parts(it).2)).collect();
        let mut unplaced: Vec<_> = members.into_iter().map(Some).collect();
        let mut groups = Vec::new();
        for component in graph::components(&edges) {
            let (recursive, mut group) = (component.recursive, Vec::new());
            for (position, breaks_loop) in graph::break_loops(component, &edges, &|it| costs[it]) {
                let member = unplaced[position].take().expect("components are disjoint");
                let index = self.own(parts(&member).0);
                self.occurrences[index].breaks_loop = breaks_loop;
                group.push(member);
            }
            groups.push((group, recursive));
        }
        groups
    }
}

/// Ranks the candidates for loop breaker.
pub fn inlining_cost(inline: Inline, value: &Expr) -> u32 {
    match (inline, value) {
        (Inline::Never, _) => u32::MAX,
        (Inline::Always, _) | (_, Expr::Atom(_)) => 0,
        (_, Expr::Lambda(..)) => size(value),
        _ => u32::MAX - 1,
    }
}

fn joins(mut points: Vec<JoinPoint>, recursive: bool, body: Expr) -> Expr {
    match points.pop_if(|_| !recursive) {
        Some(point) => Statement::Join(point).before(body),
        None => Expr::JoinRec(points, Box::new(body)),
    }
}
