//! The lattice of demands: how surely, and how much of, a value is used.

use idler_core::{ConId, Var};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Fields nested deeper than this are not told apart, which makes the lattice finite.
const DEEPEST_FIELDS: u32 = 3;

#[derive(Clone, PartialEq, Default)]
pub struct Demand {
    /// It is evaluated, if the result is.
    pub strict: bool,
    /// The object itself is needed, other than to be returned or on the way to an error.
    pub boxed: bool,
    pub usage: Usage,
}

#[derive(Clone, PartialEq, Default)]
pub enum Usage {
    #[default]
    Absent,
    /// It may be evaluated, but no field is used.
    Head,
    /// It has the only constructor of its type. See Note [Types are not known].
    Fields(ConId, Arc<[Demand]>),
    Whole,
}

impl Demand {
    pub const ABSENT: Demand = Demand { strict: false, boxed: false, usage: Usage::Absent };
    pub const LAZY: Demand = Demand { strict: false, boxed: true, usage: Usage::Whole };
    pub const STRICT: Demand = Demand { strict: true, boxed: true, usage: Usage::Whole };
    pub const HEAD: Demand = Demand { strict: true, boxed: false, usage: Usage::Head };
    pub const RETURNED: Demand = Demand { strict: true, boxed: false, usage: Usage::Whole };

    pub fn fields(id: ConId, fields: impl Iterator<Item = Demand>) -> Self {
        Demand { strict: true, boxed: false, usage: Usage::Fields(id, fields.collect()) }.cut(DEEPEST_FIELDS)
    }

    pub fn is_absent(&self) -> bool {
        self.usage == Usage::Absent
    }

    /// The demand on one field, if the value is made by that constructor.
    pub fn on_field(&self, constructor: ConId, index: usize) -> Demand {
        match &self.usage {
            Usage::Fields(id, fields) if *id == constructor => fields[index].clone(),
            Usage::Absent | Usage::Head => Demand::ABSENT,
            _ => Demand { strict: false, boxed: self.boxed, usage: Usage::Whole },
        }
    }

    fn map_fields(mut self, change: impl Fn(Demand) -> Demand) -> Self {
        if let Usage::Fields(_, fields) = &mut self.usage {
            *fields = fields.iter().cloned().map(change).collect();
        }
        self
    }

    fn cut(self, depth: u32) -> Self {
        match self.usage {
            Usage::Fields(..) if depth == 0 => Demand { usage: Usage::Whole, ..self },
            _ => self.map_fields(|field| field.cut(depth - 1)),
        }
    }

    pub fn lazy(self) -> Self {
        if self.strict { Demand { strict: false, ..self.map_fields(Demand::lazy) } } else { self }
    }

    /// As if the object itself were not needed.
    pub fn unboxed(self) -> Self {
        Demand { boxed: false, ..self.map_fields(Demand::unboxed) }
    }

    /// The same use, on the way to an error.
    fn cold(self) -> Self {
        Demand { strict: false, boxed: false, ..self.map_fields(Demand::cold) }
    }

    /// Two uses, one after the other.
    pub fn both(&self, other: &Demand) -> Demand {
        self.combine(other, true)
    }

    /// Two uses, in different branches.
    fn either(&self, other: &Demand) -> Demand {
        self.combine(other, false)
    }

    fn combine(&self, other: &Demand, both: bool) -> Demand {
        let usage = match (&self.usage, &other.usage) {
            (Usage::Fields(left, _), Usage::Fields(right, _)) if left != right => Usage::Whole,
            (Usage::Fields(id, fields), _) | (_, Usage::Fields(id, fields)) => {
                let field = |index| self.on_field(*id, index).combine(&other.on_field(*id, index), both);
                Usage::Fields(*id, (0..fields.len()).map(field).collect())
            }
            (Usage::Whole, _) | (_, Usage::Whole) => Usage::Whole,
            (Usage::Head, _) | (_, Usage::Head) => Usage::Head,
            (Usage::Absent, Usage::Absent) => Usage::Absent,
        };
        let strict = if both { self.strict || other.strict } else { self.strict && other.strict };
        Demand { strict, boxed: self.boxed || other.boxed, usage }
    }
}

/// What evaluating an expression does to its free variables.
#[derive(Clone, PartialEq, Default)]
pub struct Effect {
    demands: FxHashMap<Var, Demand>,
    /// It loops or raises an imprecise exception, and so counts as strict in everything.
    pub diverges: bool,
    /// It may pass a barrier, ahead of which nothing that follows may be evaluated.
    pub barrier: bool,
}

impl Effect {
    pub fn diverging() -> Self {
        Effect { diverges: true, ..Effect::default() }
    }

    pub fn with_barrier(self, barrier: bool) -> Self {
        Effect { barrier, ..self }
    }

    pub fn add(&mut self, var: Var, demand: Demand) {
        if !demand.is_absent() {
            self.demands.entry(var).and_modify(|earlier| *earlier = earlier.both(&demand)).or_insert(demand);
        }
    }

    pub fn remove(&mut self, var: Var) -> Demand {
        self.demands.remove(&var).unwrap_or_default()
    }

    /// The effect of something that may never be evaluated.
    pub fn lazy(mut self) -> Self {
        self.demands.values_mut().for_each(|demand| *demand = std::mem::take(demand).lazy());
        Effect { diverges: false, barrier: false, ..self }
    }

    /// Keeps how surely each variable is used, but not what it is made of.
    pub fn forget_fields(&mut self) {
        self.demands.values_mut().for_each(|demand| *demand = std::mem::take(demand).cut(0));
    }

    pub fn then(self, next: Effect) -> Self {
        let next = if self.barrier { next.lazy() } else { next };
        let (diverges, barrier) = (self.diverges || next.diverges, self.barrier || next.barrier);
        let (mut larger, smaller) = if self.demands.len() >= next.demands.len() { (self, next) } else { (next, self) };
        smaller.demands.into_iter().for_each(|(var, demand)| larger.add(var, demand));
        Effect { diverges, barrier, ..larger }
    }

    pub fn or(self, other: Effect) -> Self {
        let (mut left, mut right) = if self.diverges { (other, self) } else { (self, other) };
        left.barrier |= right.barrier;
        if right.diverges {
            right.demands.into_iter().for_each(|(var, demand)| left.add(var, demand.cold()));
            return left;
        }
        for (var, demand) in &mut left.demands {
            *demand = match right.demands.remove(var) {
                Some(other) => demand.either(&other),
                None => std::mem::take(demand).lazy(),
            };
        }
        left.demands.extend(right.demands.into_iter().map(|(var, demand)| (var, demand.lazy())));
        left
    }

    /// The variables that are surely evaluated, in order.
    pub fn strict_variables(&self) -> Vec<(Var, Demand)> {
        let mut strict: Vec<_> =
            self.demands.iter().filter(|it| it.1.strict).map(|(var, it)| (*var, it.clone())).collect();
        strict.sort_by_key(|(var, _)| *var);
        strict
    }
}

/// What a saturated call does.
#[derive(Clone, PartialEq)]
pub struct Signature {
    pub params: Vec<Demand>,
    pub effect: Effect,
}

impl Signature {
    /// Where the search for the signature of a recursive function starts.
    pub fn hopeful(arity: usize) -> Self {
        Signature { params: vec![Demand::ABSENT; arity], effect: Effect::diverging() }
    }

    /// Holds of any function with no free variables.
    pub fn pessimistic(arity: usize) -> Self {
        Signature { params: vec![Demand::LAZY; arity], effect: Effect::default().with_barrier(true) }
    }

    pub fn or(self, other: Signature) -> Self {
        let param = |(left, right): (&Demand, &Demand)| match (self.effect.diverges, other.effect.diverges) {
            (_, true) => left.both(&right.clone().cold()),
            (true, false) => right.both(&left.clone().cold()),
            (false, false) => left.either(right),
        };
        let params = self.params.iter().zip(&other.params).map(param).collect();
        Signature { params, effect: self.effect.or(other.effect) }
    }
}
