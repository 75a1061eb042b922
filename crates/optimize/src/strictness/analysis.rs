//! Finds the demand on each variable, going backwards from the result.

use super::demand::{Demand, Effect, Signature, Usage};
use crate::schedule::{Constructors, refines_types};
use idler_core::{Alternative, Atom, Binder, Expr, GlobalId, JoinPoint, Pattern, Primitive, Purity, Rep, Var};
use rustc_hash::FxHashMap;

pub const FIXPOINT_ROUNDS: usize = 10;

/// What was found in one definition.
#[derive(Default)]
pub struct Demands {
    /// On the variables of `Let`s that are not functions. One that is missing is best left as it is.
    pub bindings: FxHashMap<Var, Demand>,
    /// Of local functions and join points.
    pub signatures: FxHashMap<Var, Signature>,
    /// For the first name of each loop, the variables from outside that it is sure to evaluate.
    pub before_loops: FxHashMap<Var, Vec<(Var, Demand)>>,
}

pub struct Analyser<'a, 'g> {
    pub constructors: &'a Constructors,
    pub globals: &'a dyn Fn(GlobalId) -> Option<&'g Signature>,
    pub reps: &'a [Rep],
    pub found: &'a mut Demands,
}

/// A member of a recursive group. A thunk has no parameters.
struct Code<'e> {
    name: Var,
    params: &'e [Binder],
    body: &'e Expr,
}

impl<'e> Code<'e> {
    fn of_binding(name: Var, value: &'e Expr) -> Self {
        match value {
            Expr::Lambda(params, body) => Code { name, params, body },
            _ => Code { name, params: &[], body: value },
        }
    }

    fn of_join_point(point: &'e JoinPoint) -> Self {
        Code { name: point.label, params: &point.params, body: &point.body }
    }
}

impl Analyser<'_, '_> {
    pub fn definition(&mut self, value: &Expr) -> Signature {
        let Code { params, body, .. } = Code::of_binding(Var(0), value);
        self.function(params, body, &Demand::RETURNED)
    }

    fn function(&mut self, params: &[Binder], body: &Expr, result: &Demand) -> Signature {
        let mut effect = self.visit(body, result);
        Signature { params: params.iter().map(|param| effect.remove(param.var)).collect(), effect }
    }

    fn mention(&self, effect: &mut Effect, atom: &Atom, demand: Demand) {
        let Atom::Var(var) = atom else { return };
        match self.found.signatures.get(var) {
            Some(signature) => *effect = signature.effect.clone().lazy().then(std::mem::take(effect)),
            None if self.reps[var.0 as usize] == Rep::State => {}
            None => effect.add(*var, demand),
        }
    }

    fn mention_all(&self, atoms: &[Atom], demand: impl Fn(usize) -> Demand) -> Effect {
        let mut effect = Effect::default();
        atoms.iter().enumerate().for_each(|(index, atom)| self.mention(&mut effect, atom, demand(index)));
        effect
    }

    /// The effect of evaluating an expression, if its value then meets the demand.
    fn visit(&mut self, expr: &Expr, result: &Demand) -> Effect {
        match expr {
            Expr::Atom(atom) => self.mention_all(std::slice::from_ref(atom), |_| result.clone()),
            Expr::Apply(function, atoms) => self.call(function, atoms),
            Expr::Jump(label, atoms) => self.known_call(&self.found.signatures[label], atoms),
            Expr::Lambda(params, body) => self.function(params, body, &Demand::RETURNED).effect.lazy(),
            Expr::Construct(id, atoms) => self.mention_all(atoms, |index| {
                let field = result.on_field(*id, index);
                if result.usage == Usage::Whole { Demand::LAZY } else { field }
            }),
            Expr::Tuple(atoms) => self.mention_all(atoms, |_| Demand::RETURNED.lazy()),
            Expr::Foreign(call, atoms) => self.mention_all(atoms, |_| Demand::LAZY).with_barrier(call.effectful),
            Expr::Primitive(primitive, atoms) => {
                let purity = primitive.info().purity;
                let demand = if *primitive == Primitive::DataToTag { Demand::STRICT } else { Demand::LAZY };
                let mut effect = self.mention_all(atoms, |_| demand.clone());
                effect.diverges = purity == Purity::Raises;
                effect.with_barrier(matches!(purity, Purity::Barrier | Purity::RaisesPrecisely))
            }
            Expr::Let(binder, value, body) => match &**value {
                Expr::Lambda(params, inner) => {
                    let signature = self.function(params, inner, &Demand::RETURNED);
                    self.found.signatures.insert(binder.var, signature);
                    self.visit(body, result)
                }
                _ => self.thunk(binder, value, body, result),
            },
            Expr::LetRec(bindings, body) => {
                let group: Vec<_> =
                    bindings.iter().map(|(binder, value)| Code::of_binding(binder.var, value)).collect();
                self.recursive(&group, &Demand::RETURNED, body, result)
            }
            Expr::Join(point, body) => {
                let signature = self.function(&point.params, &point.body, result);
                self.found.signatures.insert(point.label, signature);
                self.visit(body, result)
            }
            Expr::JoinRec(points, body) => {
                self.recursive(&points.iter().map(Code::of_join_point).collect::<Vec<_>>(), result, body, result)
            }
            Expr::Case(scrutinee, binder, alternatives) => self.case(scrutinee, binder, alternatives, result),
        }
    }

    fn known_call(&self, signature: &Signature, atoms: &[Atom]) -> Effect {
        let demand = |index: usize| signature.params.get(index).cloned().unwrap_or(Demand::LAZY);
        self.mention_all(atoms, demand).then(signature.effect.clone())
    }

    fn call(&self, function: &Atom, atoms: &[Atom]) -> Effect {
        let signature = match function {
            Atom::Var(var) => self.found.signatures.get(var),
            Atom::Global(id) => (self.globals)(*id),
            Atom::Literal(_) => None,
        };
        let is_action = atoms.iter().any(|atom| match atom {
            Atom::Var(var) => self.reps[var.0 as usize] == Rep::State,
            Atom::Literal(literal) => literal.rep() == Rep::State,
            Atom::Global(_) => false,
        });
        match signature.filter(|it| (1..=atoms.len()).contains(&it.params.len())) {
            Some(signature) => {
                let effect = self.known_call(signature, atoms);
                let unknown_rest = atoms.len() > signature.params.len() && !effect.diverges;
                let barrier = is_action && (effect.barrier || unknown_rest);
                effect.with_barrier(barrier)
            }
            None => {
                let mut effect = self.mention_all(atoms, |_| Demand::LAZY);
                self.mention(&mut effect, function, Demand::STRICT);
                effect.with_barrier(is_action)
            }
        }
    }

    fn thunk(&mut self, binder: &Binder, value: &Expr, body: &Expr, result: &Demand) -> Effect {
        let mut effect = self.visit(body, result);
        let demand = effect.remove(binder.var);
        if effect.diverges && !demand.is_absent() {
            self.found.bindings.remove(&binder.var);
        } else {
            self.found.bindings.insert(binder.var, demand.clone());
        }
        if demand.is_absent() {
            return effect;
        }
        let own = self.visit(value, &Demand { strict: true, ..demand.clone() });
        // A thunk that is evaluated later must not hide a barrier in front of it by diverging.
        let own = if demand.strict && !own.diverges { own.with_barrier(false) } else { own.lazy() };
        own.then(effect)
    }

    fn recursive(&mut self, group: &[Code], own_result: &Demand, body: &Expr, result: &Demand) -> Effect {
        // Thunks are shared, so they get no signature, and their effect is counted once and lazily.
        let is_thunk = |code: &&Code| code.params.is_empty() && self.reps[code.name.0 as usize].is_pointer();
        let (thunks, functions): (Vec<&Code>, Vec<&Code>) = group.iter().partition(is_thunk);
        // An inner loop starts from its last signature, or nested loops would take exponential time.
        for code in &functions {
            self.found.signatures.entry(code.name).or_insert_with(|| Signature::hopeful(code.params.len()));
        }
        let solved = (0..FIXPOINT_ROUNDS).any(|_| {
            functions.iter().fold(true, |stable, code| {
                let signature = self.function(code.params, code.body, own_result);
                let signature = signature.or(self.found.signatures[&code.name].clone());
                self.found.signatures.insert(code.name, signature.clone()) == Some(signature) && stable
            })
        });
        if !solved {
            self.give_up(&functions, own_result);
        }
        let mut effect = self.visit(body, result);
        for code in &thunks {
            effect = self.visit(code.body, &Demand::STRICT).lazy().then(effect);
        }
        thunks.iter().for_each(|code| _ = effect.remove(code.name));
        if !effect.diverges && thunks.is_empty() {
            self.found.before_loops.insert(group[0].name, effect.strict_variables());
        } else {
            self.found.before_loops.remove(&group[0].name);
        }
        effect
    }

    fn give_up(&mut self, functions: &[&Code], result: &Demand) {
        let mut effect = Effect::default();
        for code in functions {
            self.found.signatures.insert(code.name, Signature::pessimistic(code.params.len()));
        }
        for code in functions {
            effect = self.function(code.params, code.body, result).effect.lazy().then(effect);
        }
        for code in functions {
            let effect = effect.clone().with_barrier(true);
            self.found.signatures.insert(code.name, Signature { effect, ..Signature::pessimistic(code.params.len()) });
        }
        functions.iter().for_each(|code| _ = self.function(code.params, code.body, result));
    }

    fn case(&mut self, scrutinee: &Expr, binder: &Binder, alternatives: &[Alternative], result: &Demand) -> Effect {
        let (mut branches, mut matched) = (Effect::diverging(), Demand::HEAD);
        for (index, Alternative { pattern, body }) in alternatives.iter().enumerate() {
            let mut effect = self.visit(body, result);
            let fields: Vec<Demand> = pattern.binders().iter().map(|field| effect.remove(field.var)).collect();
            if refines_types(pattern, self.constructors) {
                effect.forget_fields();
            }
            match pattern {
                Pattern::Constructor(id, _) if self.constructors[id].family_size == 1 => {
                    matched = Demand::fields(*id, fields.into_iter());
                }
                Pattern::Default => {}
                _ => matched = Demand::STRICT,
            }
            branches = if index == 0 { effect } else { branches.or(effect) };
        }
        let demand = matched.both(&branches.remove(binder.var));
        self.visit(scrutinee, &demand).then(branches)
    }
}
