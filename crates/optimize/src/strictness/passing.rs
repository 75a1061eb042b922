//! How a worker takes an argument or gives its result, and the code that converts.

use super::demand::{Demand, Usage};
use crate::build::{self, Statement};
use crate::schedule::Constructors;
use crate::variables::Supply;
use idler_core::{Atom, Binder, ConId, Expr, Pattern, Rep};

/// A worker has at most this many parameters, unless the function had more.
const MOST_PARAMS: usize = 12;
/// An object that is also needed whole is taken apart only if it is at most this many numbers.
const CHEAP_TO_REBUILD: usize = 3;

#[derive(Clone, PartialEq)]
pub enum Passing {
    /// As one value, held in this way.
    Whole(Rep),
    Dropped(Rep),
    Fields(ConId, Vec<Passing>),
    Components(Vec<Passing>),
}

impl Passing {
    pub fn for_params(params: &[Binder], demands: &[Demand], constructors: &Constructors) -> Vec<Passing> {
        let mut room = MOST_PARAMS.saturating_sub(params.len());
        params
            .iter()
            .zip(demands)
            .map(|(param, it)| Passing::for_demand(&param.rep, it, constructors, &mut room))
            .collect()
    }

    pub fn for_demand(rep: &Rep, demand: &Demand, constructors: &Constructors, room: &mut usize) -> Passing {
        match &demand.usage {
            _ if matches!(rep, Rep::State | Rep::Tuple(_)) => Passing::Whole(rep.clone()),
            Usage::Absent => Passing::Dropped(rep.clone()),
            _ if !(*rep == Rep::Value || (*rep == Rep::Lazy && demand.strict)) => Passing::Whole(rep.clone()),
            Usage::Fields(id, demands) => {
                let reps = &constructors[id].fields;
                let extra = demands.iter().filter(|field| !field.is_absent()).count().saturating_sub(1);
                if extra > *room || (demand.boxed && !is_cheap_to_rebuild(reps)) {
                    return Passing::Whole(Rep::Value);
                }
                *room -= extra;
                let field = |(rep, demand)| Passing::for_demand(rep, demand, constructors, room);
                Passing::Fields(*id, reps.iter().zip(demands.iter()).map(field).collect())
            }
            Usage::Head | Usage::Whole => Passing::Whole(Rep::Value),
        }
    }

    /// Whether it is a box around one unlifted value, which is returned with no tuple around it.
    pub fn is_one_number(&self) -> bool {
        match self {
            Passing::Whole(rep) => !rep.is_pointer(),
            Passing::Fields(_, parts) => matches!(&parts[..], [only] if only.is_one_number()),
            Passing::Dropped(_) | Passing::Components(_) => false,
        }
    }

    /// The representation of the value when it is not taken apart.
    pub fn rep(&self) -> Rep {
        match self {
            Passing::Whole(rep) | Passing::Dropped(rep) => rep.clone(),
            Passing::Fields(..) => Rep::Value,
            Passing::Components(parts) => Rep::Tuple(parts.iter().map(Passing::rep).collect()),
        }
    }
}

pub fn is_cheap_to_rebuild(fields: &[Rep]) -> bool {
    fields.len() <= CHEAP_TO_REBUILD && (fields.len() == 1 || fields.iter().all(|rep| !rep.is_pointer()))
}

/// Writes straight-line code that takes values apart or puts them together.
pub struct Converter<'a> {
    pub supply: &'a mut Supply,
    pub constructors: &'a Constructors,
    pub statements: Vec<Statement>,
}

impl Converter<'_> {
    /// Adds the pieces of an atom to `pieces`.
    pub fn take_apart(&mut self, atom: Atom, passing: &Passing, pieces: &mut Vec<Atom>) {
        match passing {
            Passing::Whole(_) => pieces.push(atom),
            Passing::Dropped(_) => {}
            _ => {
                let binder = self.supply.binder(passing.rep());
                self.match_on(Expr::Atom(atom), binder, passing, pieces);
            }
        }
    }

    /// Evaluates an expression, and adds its pieces to `pieces`.
    pub fn match_on(&mut self, value: Expr, binder: Binder, passing: &Passing, pieces: &mut Vec<Atom>) {
        let (pattern, parts) = match passing {
            Passing::Fields(id, parts) => {
                let fields = self.constructors[id].fields.iter().map(|rep| self.supply.binder(rep.clone()));
                (Pattern::Constructor(*id, fields.collect()), &parts[..])
            }
            Passing::Components(parts) => {
                let component = |part: &Passing| {
                    self.supply.binder(if let Passing::Whole(rep) = part { rep.clone() } else { Rep::Lazy })
                };
                (Pattern::Tuple(parts.iter().map(component).collect()), &parts[..])
            }
            Passing::Whole(_) | Passing::Dropped(_) => (Pattern::Default, &[][..]),
        };
        let fields = build::atoms_of(pattern.binders());
        self.statements.push(Statement::Case(value, binder, pattern));
        fields.into_iter().zip(parts).for_each(|(field, part)| self.take_apart(field, part, pieces));
    }

    /// Makes a value from new variables, which it adds to `pieces`. They are named after `name`.
    pub fn put_together(&mut self, passing: &Passing, name: &Binder, pieces: &mut Vec<Binder>) -> Expr {
        let mut atoms = |parts: &[Passing]| parts.iter().map(|part| self.put_in_atom(part, name, pieces)).collect();
        match passing {
            Passing::Fields(id, parts) => Expr::Construct(*id, atoms(parts)),
            Passing::Components(parts) => Expr::Tuple(atoms(parts)),
            _ => Expr::Atom(self.put_in_atom(passing, name, pieces)),
        }
    }

    pub fn put_in_atom(&mut self, passing: &Passing, name: &Binder, pieces: &mut Vec<Binder>) -> Atom {
        match passing {
            Passing::Whole(rep) => {
                Atom::Var(pieces.push_mut(Binder { rep: rep.clone(), ..self.supply.like(name) }).var)
            }
            Passing::Dropped(rep) => build::absent(rep.clone()),
            _ => {
                let value = self.put_together(passing, name, pieces);
                let binder = Binder { rep: Rep::Lazy, ..self.supply.like(name) };
                let atom = Atom::Var(binder.var);
                self.statements.push(Statement::Let(binder, value));
                atom
            }
        }
    }

    pub fn finish(self, last: Expr) -> Expr {
        build::sequence(self.statements, last)
    }
}
