//! Moves each lazy binding inwards to the branches that use it, so that the others do not allocate it.
//!
//! A definition is divided into a tree of regions. One walk takes out the bindings that can move and
//! finds their regions; a second puts them there.

use crate::build::{self, Statement};
use crate::schedule;
use crate::size::fits;
use crate::variables::{self, Supply};
use idler_core::{Expr, Program, Var};
use rustc_hash::FxHashMap;

/// A binding is copied into several branches only if it is this small, and only so often.
const LARGEST_COPIED: u32 = 12;
const MOST_COPIES: usize = 8;

pub fn sink_bindings(program: &mut Program) {
    schedule::each_definition(program, |definition, _| {
        sink(&mut definition.body);
        Vec::new()
    });
}

fn sink(body: &mut Expr) {
    let mut sinker = Sinker {
        regions: vec![Region { parent: 0, depth: 0, kind: Kind::Closed, key: None, jumps: 0 }],
        here: 0,
        uses: FxHashMap::default(),
        labels: FxHashMap::default(),
        nesting: 0,
        arrivals: FxHashMap::default(),
        supply: Supply::after(body),
    };
    sinker.visit(body);
    if !sinker.arrivals.is_empty() {
        sinker.deliver(body);
        variables::renumber(body, &mut Supply(0));
    }
}

/// Names a region in both walks: a `Case` by its binder and an alternative, or a join point by its label.
type Key = (Var, usize);

/// A set of join points and loops. Each has the bit for how many others it is in the scope of.
type Labels = u64;

/// Is shared by all that are nested deeper.
const LAST_LABEL: u32 = Labels::BITS - 1;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Alternative,
    /// An alternative of a `Case` on a call. See Note [Selector thunks].
    AfterCall,
    /// It runs after the regions that jump to it.
    JoinPoint(Labels),
    /// A binding enters it only to go to a branch that ends it.
    Loop(Labels),
    /// A lambda, thunk or scrutinee, which nothing enters.
    Closed,
}

struct Region {
    parent: usize,
    depth: u32,
    kind: Kind,
    key: Option<Key>,
    /// Where it may go on, outside itself.
    jumps: Labels,
}

struct Sinker {
    regions: Vec<Region>,
    here: usize,
    /// For each lazy binding in scope, the regions that use it.
    uses: FxHashMap<Var, Vec<usize>>,
    /// Where a jump to each label may lead.
    labels: FxHashMap<Var, Labels>,
    nesting: u32,
    /// Innermost first.
    arrivals: FxHashMap<Key, Vec<Statement>>,
    supply: Supply,
}

impl Sinker {
    /// Gives where the new region may jump.
    fn within(&mut self, parent: usize, kind: Kind, key: Option<Key>, expr: &mut Expr) -> Labels {
        let region = Region { parent, depth: self.regions[parent].depth + 1, kind, key, jumps: 0 };
        let outer = std::mem::replace(&mut self.here, self.regions.len());
        self.regions.push(region);
        self.visit(expr);
        let jumps = self.regions[std::mem::replace(&mut self.here, outer)].jumps;
        self.regions[parent].jumps |= jumps;
        jumps
    }

    /// Visits the scope of a join point or loop, whose bit is given to `visit`.
    fn with_label(&mut self, visit: impl FnOnce(&mut Self, Labels)) {
        let own = 1 << self.nesting.min(LAST_LABEL);
        self.nesting += 1;
        visit(self, own);
        self.nesting -= 1;
        if self.nesting < LAST_LABEL {
            self.regions[self.here].jumps &= !own;
        }
    }

    fn visit(&mut self, expr: &mut Expr) {
        let here = self.here;
        expr.for_each_atom(|atom| {
            if let Some(uses) = atom.as_var().and_then(|var| self.uses.get_mut(&var)) {
                uses.extend((uses.last() != Some(&here)).then_some(here));
            }
        });
        match expr {
            Expr::Lambda(_, body) => _ = self.within(here, Kind::Closed, None, body),
            Expr::Let(binder, _, body) => {
                self.uses.insert(binder.var, Vec::new());
                self.visit(body);
                self.place(expr);
            }
            Expr::LetRec(bindings, body) => {
                self.uses.extend(bindings.iter().map(|(binder, _)| (binder.var, Vec::new())));
                self.visit(body);
                self.place(expr);
            }
            Expr::Join(point, body) => self.with_label(|it, own| {
                let onward = it.within(here, Kind::JoinPoint(own), Some((point.label, 0)), &mut point.body);
                it.labels.insert(point.label, own | onward);
                it.visit(body);
            }),
            Expr::JoinRec(points, body) => self.with_label(|it, own| {
                it.labels.extend(points.iter().map(|point| (point.label, own)));
                let bodies = points.iter_mut().map(|point| it.within(here, Kind::Loop(own), None, &mut point.body));
                let onward = bodies.fold(own, |all, jumps| all | jumps);
                it.labels.extend(points.iter().map(|point| (point.label, onward)));
                it.visit(body);
            }),
            Expr::Jump(label, _) => self.regions[here].jumps |= self.labels[label],
            Expr::Case(scrutinee, binder, alternatives) => {
                let kind = if matches!(**scrutinee, Expr::Apply(..)) { Kind::AfterCall } else { Kind::Alternative };
                self.within(here, Kind::Closed, None, scrutinee);
                for (index, alternative) in alternatives.iter_mut().enumerate() {
                    self.within(here, kind, Some((binder.var, index)), &mut alternative.body);
                }
            }
            _ => {}
        }
    }

    /// The deepest region on the way from here to a use that a binding may enter.
    fn reach(&self, mut region: usize, is_selector: bool) -> usize {
        let mut deepest = region;
        while region != self.here {
            let Region { parent, kind, .. } = self.regions[region];
            let barred = match kind {
                Kind::Closed => true,
                Kind::AfterCall => is_selector,
                Kind::Loop(own) => deepest == region || self.regions[deepest].jumps & own != 0,
                Kind::Alternative | Kind::JoinPoint(_) => false,
            };
            if barred {
                deepest = parent;
            }
            region = parent;
        }
        deepest
    }

    fn common_ancestor(&self, mut left: usize, mut right: usize) -> usize {
        while left != right {
            let deeper = if self.regions[left].depth >= self.regions[right].depth { &mut left } else { &mut right };
            *deeper = self.regions[*deeper].parent;
        }
        left
    }

    /// The join points and loops on the way from here to a region.
    fn labels_around(&self, region: usize) -> Labels {
        let path = std::iter::successors(Some(region), |it| Some(self.regions[*it].parent));
        path.take_while(|it| *it != self.here).fold(0, |all, it| match self.regions[it].kind {
            Kind::JoinPoint(own) | Kind::Loop(own) => all | own,
            _ => all,
        })
    }

    /// The regions that get a copy. `value` is `None` for a recursive group.
    fn destinations(&self, uses: &[usize], value: Option<&Expr>) -> Vec<usize> {
        let is_selector = value.is_some_and(build::is_selector);
        let Some(ancestor) = uses.iter().copied().reduce(|left, right| self.common_ancestor(left, right)) else {
            return Vec::new();
        };
        let single = self.reach(ancestor, is_selector);
        let Some(value) = value.filter(|it| uses.len() <= 4 * MOST_COPIES && fits(it, LARGEST_COPIED)) else {
            return vec![single];
        };
        let mut reached: Vec<usize> = uses.iter().map(|region| self.reach(*region, is_selector)).collect();
        reached.sort_by_key(|region| (self.regions[*region].depth, *region));
        let mut apart: Vec<usize> = Vec::new();
        for region in reached {
            if apart.iter().all(|outer| self.common_ancestor(*outer, region) != *outer) {
                apart.push(region);
            }
        }
        // Making a constructor twice repeats no work.
        let jumps = apart.iter().fold(0, |all, it| all | self.regions[*it].jumps);
        let shared =
            !matches!(value, Expr::Construct(..)) && apart.iter().any(|it| self.labels_around(*it) & jumps != 0);
        if shared || apart.len() > MOST_COPIES { vec![single] } else { apart }
    }

    /// Moves a `Let` or `LetRec` whose body has been visited.
    fn place(&mut self, expr: &mut Expr) {
        let mut uses = Vec::new();
        expr.for_each_binder(|binder| uses.extend(self.uses.remove(&binder.var).into_iter().flatten()));
        match build::take(expr) {
            Expr::Let(binder, value, body) => {
                *expr = *body;
                let mut regions = self.destinations(&uses, Some(&value));
                let Some(last) = regions.pop() else { return };
                for region in regions {
                    let mut copy = (*value).clone();
                    variables::renumber(&mut copy, &mut self.supply);
                    self.send(Statement::Let(binder.clone(), copy), region, expr);
                }
                self.send(Statement::Let(binder, *value), last, expr);
            }
            Expr::LetRec(bindings, body) => {
                *expr = *body;
                if let Some(region) = self.destinations(&uses, None).pop() {
                    self.send(Statement::LetRec(bindings), region, expr);
                }
            }
            other => *expr = other,
        }
    }

    fn send(&mut self, mut binding: Statement, region: usize, body: &mut Expr) {
        match &mut binding {
            Statement::Let(_, value) => _ = self.within(region, Kind::Closed, None, value),
            Statement::LetRec(group) => {
                group.iter_mut().for_each(|(_, value)| _ = self.within(region, Kind::Closed, None, value))
            }
            Statement::Join(_) | Statement::Case(..) => {}
        }
        match self.regions[region].key.filter(|_| region != self.here) {
            Some(key) => self.arrivals.entry(key).or_default().push(binding),
            None => *body = binding.before(build::take(body)),
        }
    }

    fn deliver(&mut self, body: &mut Expr) {
        let mut arrive = |key: Key, body: &mut Expr| {
            for binding in self.arrivals.remove(&key).into_iter().flatten() {
                *body = binding.before(build::take(body));
            }
        };
        body.walk_mut(&mut |node| match node {
            Expr::Join(point, _) => arrive((point.label, 0), &mut point.body),
            Expr::Case(_, binder, alternatives) => {
                alternatives.iter_mut().enumerate().for_each(|(index, it)| arrive((binder.var, index), &mut it.body))
            }
            _ => {}
        });
    }
}
