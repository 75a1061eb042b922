//! Core to STG: finds free variables, flattens tuples, and writes out each evaluation that Core implies.

use super::*;
use idler_core::{self as core, Binder, Rep};
use rustc_hash::FxHashMap;

/// `is_own` says which modules are the user's.
pub fn translate(source: &core::Program, is_own: &dyn Fn(&str) -> bool) -> Program {
    let sorted = source.sorted_definitions();
    let mut translator = Translator {
        source,
        globals: sorted.iter().enumerate().map(|(index, it)| (it.id, index)).collect(),
        constructors: source.constructors.keys().copied().zip(0..).collect(),
        pair: source.constructors.len() as ConstructorId,
        joins: Vec::new(),
        scope: Scope::default(),
    };
    let mut definitions = Vec::new();
    for (owner, definition) in sorted.into_iter().enumerate() {
        translator.scope = Scope { owner, ..Scope::default() };
        let form = translator.form(None, &definition.body);
        let variables = std::mem::take(&mut translator.scope.names);
        definitions.push(Definition {
            name: definition.name.clone(),
            own: is_own(&definition.module) && &*definition.name != "$main",
            form,
            variables,
        });
    }
    let roots = source.roots.iter().map(|root| translator.globals[root]).collect();
    let constructors = source.constructors.values().cloned().chain([pair()]).collect();
    Program { definitions, constructors, joins: translator.joins, roots }
}

fn pair() -> core::Constructor {
    let (id, name, fields) = (core::ConId::of("GHC.Types", "(,)"), "(,)".into(), vec![Rep::Lazy; 2]);
    core::Constructor { id, name, tag: 0, family_size: 1, fields, dictionary: false, refines_types: false }
}

struct Translator<'a> {
    source: &'a core::Program,
    globals: FxHashMap<core::GlobalId, Global>,
    constructors: FxHashMap<core::ConId, ConstructorId>,
    /// The program need not mention the constructor of pairs itself, so it is added last.
    pair: ConstructorId,
    joins: Vec<Join>,
    scope: Scope,
}

/// What is known inside one definition.
#[derive(Default)]
struct Scope {
    owner: Global,
    /// A Core variable has one atom for each value in it: none for a state token, and several for a tuple.
    atoms: FxHashMap<core::Var, (Rep, Vec<Atom>)>,
    labels: FxHashMap<core::Var, JoinId>,
    names: Vec<Option<Arc<str>>>,
    evaluated: BTreeSet<Var>,
    /// The variables mentioned since the innermost call of `free_in` began.
    used: BTreeSet<Var>,
}

/// A value to be evaluated, and the variable for the result.
type Force = (Atom, Var);

fn flatten(rep: &Rep) -> Vec<&Rep> {
    match rep {
        Rep::State => Vec::new(),
        Rep::Tuple(parts) => parts.iter().flat_map(flatten).collect(),
        _ => vec![rep],
    }
}

const VOID: Atom = Atom::Literal(Literal::Void);

impl Translator<'_> {
    fn fresh(&mut self, name: Option<Arc<str>>) -> Var {
        self.scope.names.push(name);
        self.scope.names.len() - 1
    }

    fn bind(&mut self, binder: &Binder) -> Vec<Var> {
        let vars: Vec<Var> = flatten(&binder.rep).iter().map(|_| self.fresh(binder.name.clone())).collect();
        self.scope.atoms.insert(binder.var, (binder.rep.clone(), vars.iter().copied().map(Atom::Var).collect()));
        vars
    }

    /// Gives the variables that `build` uses and that were bound before it began.
    fn free_in<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> (T, Vec<Var>) {
        let (outer, first_inner) = (std::mem::take(&mut self.scope.used), self.scope.names.len());
        let built = build(self);
        let free: Vec<Var> = std::mem::replace(&mut self.scope.used, outer).range(..first_inner).copied().collect();
        self.scope.used.extend(&free);
        (built, free)
    }

    fn mention(&mut self, atom: &Atom) {
        self.scope.used.extend(atom.as_var());
    }

    /// Does not count as a use.
    fn lookup(&self, atom: &core::Atom) -> (Rep, Vec<Atom>) {
        let literal = match atom {
            core::Atom::Var(var) => return self.scope.atoms[var].clone(),
            core::Atom::Global(id) => return (Rep::Lazy, vec![Atom::Global(self.globals[id])]),
            core::Atom::Literal(literal) => literal,
        };
        let value = match literal {
            core::Literal::Word(word) => Literal::Word(*word),
            core::Literal::Float(bits) => Literal::Float(f32::from_bits(*bits)),
            core::Literal::Double(bits) => Literal::Double(f64::from_bits(*bits)),
            core::Literal::Bytes(bytes) => Literal::Bytes(bytes.iter().copied().chain([0]).collect()),
            core::Literal::Absent(rep) => return (rep.clone(), vec![VOID; flatten(rep).len()]),
        };
        (literal.rep(), vec![Atom::Literal(value)])
    }

    fn atoms(&mut self, atoms: &[core::Atom]) -> Vec<Atom> {
        let atoms: Vec<Atom> = atoms.iter().flat_map(|atom| self.lookup(atom).1).collect();
        atoms.iter().for_each(|atom| self.mention(atom));
        atoms
    }

    /// An argument with no value in it still counts towards a function's arity.
    fn arguments(&mut self, atoms: &[core::Atom]) -> Vec<Atom> {
        let passed =
            |atom| Some(self.atoms(std::slice::from_ref(atom))).filter(|it| !it.is_empty()).unwrap_or(vec![VOID]);
        atoms.iter().flat_map(passed).collect()
    }

    fn is_evaluated(&self, atom: &Atom) -> bool {
        match atom {
            Atom::Var(var) => self.scope.evaluated.contains(var),
            Atom::Global(_) => false,
            Atom::Literal(_) => true,
        }
    }

    /// Replaces each atom that must be a value, and may not be one yet, by the result of a force.
    fn force<'r>(&mut self, atoms: &mut [Atom], reps: impl IntoIterator<Item = &'r Rep>) -> Vec<Force> {
        let mut forces = Vec::new();
        for (atom, rep) in atoms.iter_mut().zip(reps.into_iter().flat_map(flatten)) {
            if *rep == Rep::Value && !self.is_evaluated(atom) {
                let name = atom.as_var().and_then(|var| self.scope.names[var].clone());
                let value = self.fresh(name);
                self.scope.evaluated.insert(value);
                forces.push((std::mem::replace(atom, Atom::Var(value)), value));
            }
        }
        forces
    }

    fn after_forces(&mut self, forces: Vec<Force>, rest: impl FnOnce(&mut Self) -> Expr) -> Expr {
        if forces.is_empty() {
            return rest(self);
        }
        let (mut body, free) = self.free_in(rest);
        let mut live = BTreeSet::from_iter(free);
        for (atom, value) in forces.into_iter().rev() {
            self.mention(&atom);
            let results = live.take(&value).into_iter().collect();
            let case = Case {
                owner: self.scope.owner,
                scrutinee: Expr::Apply(atom.clone(), Vec::new()),
                results,
                live: live.iter().copied().collect(),
                alternatives: vec![(Pattern::Default, body)],
            };
            body = Expr::Case(Box::new(case));
            live.extend(atom.as_var());
        }
        body
    }

    /// Whoever is passed something for a `Value` evaluates it.
    fn under_strict_binders(&mut self, binders: &[Binder], body: &core::Expr) -> Expr {
        let mut forces = Vec::new();
        for binder in binders {
            let (rep, mut atoms) = self.scope.atoms[&binder.var].clone();
            forces.extend(self.force(&mut atoms, [&rep]));
            self.scope.atoms.insert(binder.var, (rep, atoms));
        }
        self.after_forces(forces, |this| this.expr(body))
    }

    fn saturate<'r>(
        &mut self,
        operands: &[core::Atom],
        reps: impl IntoIterator<Item = &'r Rep>,
        make: impl FnOnce(Vec<Atom>) -> Expr,
    ) -> Expr {
        let mut atoms: Vec<Atom> = operands.iter().flat_map(|atom| self.lookup(atom).1).collect();
        let forces = self.force(&mut atoms, reps);
        self.after_forces(forces, |this| {
            atoms.iter().for_each(|atom| this.mention(atom));
            make(atoms)
        })
    }

    fn form(&mut self, bound_to: Option<Var>, value: &core::Expr) -> Form {
        let ((params, body), free) = self.free_in(|this| match value {
            core::Expr::Lambda(binders, body) => (this.params(binders), this.under_strict_binders(binders, body)),
            _ => (Vec::new(), this.expr(value)),
        });
        let updatable = params.is_empty() && !matches!(body, Expr::Construct(..));
        Form { owner: self.scope.owner, bound_to, free, params, updatable, body }
    }

    fn params(&mut self, binders: &[Binder]) -> Vec<Var> {
        let mut params = Vec::new();
        for binder in binders {
            match self.bind(binder) {
                vars if vars.is_empty() => params.push(self.fresh(Some("void".into()))),
                vars => params.extend(vars),
            }
        }
        params
    }

    fn let_in(&mut self, recursive: bool, group: &[(&Binder, &core::Expr)], body: &core::Expr) -> Expr {
        let vars: Vec<Var> = group.iter().map(|(binder, _)| self.fresh(binder.name.clone())).collect();
        for ((binder, _), &var) in group.iter().zip(&vars) {
            self.scope.atoms.insert(binder.var, (Rep::Lazy, vec![Atom::Var(var)]));
        }
        let bindings: Vec<_> = group.iter().zip(vars).map(|(it, var)| (var, self.form(Some(var), it.1))).collect();
        self.scope.evaluated.extend(bindings.iter().filter(|it| !it.1.updatable).map(|it| it.0));
        Expr::Let { recursive, bindings, body: Box::new(self.expr(body)) }
    }

    fn expr(&mut self, expr: &core::Expr) -> Expr {
        let source = self.source;
        match expr {
            core::Expr::Atom(atom) => match (self.lookup(atom).0, self.atoms(std::slice::from_ref(atom))) {
                (rep, mut atoms) if rep.is_pointer() => Expr::Apply(atoms.pop().unwrap_or(VOID), Vec::new()),
                (_, atoms) => Expr::Return(atoms),
            },
            core::Expr::Apply(function, arguments) => {
                let function = self.arguments(std::slice::from_ref(function)).swap_remove(0);
                Expr::Apply(function, self.arguments(arguments))
            }
            core::Expr::Lambda(..) => {
                let var = self.fresh(None);
                let (form, body) = (self.form(Some(var), expr), Box::new(Expr::Apply(Atom::Var(var), Vec::new())));
                Expr::Let { recursive: false, bindings: vec![(var, form)], body }
            }
            core::Expr::Construct(id, fields) => {
                let constructor = self.constructors[id];
                self.saturate(fields, &source.constructors[id].fields, |it| Expr::Construct(constructor, it))
            }
            core::Expr::Tuple(parts) => Expr::Return(self.atoms(parts)),
            core::Expr::Primitive(Primitive::ModifyMutVar, operands) => self.modify(operands),
            core::Expr::Primitive(primitive, operands) => {
                let reps =
                    if *primitive == Primitive::DataToTag { &[Rep::Value] } else { &primitive.info().params[..] };
                self.saturate(operands, reps, |it| Expr::Operate(Operation::Primitive(*primitive), it))
            }
            core::Expr::Foreign(call, operands) => {
                let reps: Vec<Rep> = call.params.iter().map(|param| param.rep()).collect();
                self.saturate(operands, &reps, |it| Expr::Operate(Operation::Foreign(call.clone()), it))
            }
            core::Expr::Let(binder, value, body) => match &**value {
                core::Expr::Atom(alias) => {
                    self.scope.atoms.insert(binder.var, self.lookup(alias));
                    self.expr(body)
                }
                _ => self.let_in(false, &[(binder, value)], body),
            },
            core::Expr::LetRec(bindings, body) => {
                self.let_in(true, &bindings.iter().map(|(binder, value)| (binder, value)).collect::<Vec<_>>(), body)
            }
            core::Expr::Join(point, body) => self.join(std::slice::from_ref(point), false, body),
            core::Expr::JoinRec(points, body) => self.join(points, true, body),
            core::Expr::Jump(label, arguments) => {
                let join = self.scope.labels[label];
                self.scope.used.extend(&self.joins[join].live);
                Expr::Jump(join, self.atoms(arguments))
            }
            core::Expr::Case(scrutinee, binder, alternatives) => self.case(scrutinee, binder, alternatives),
        }
    }

    /// What the points of a loop need, which must be known before their jumps to each other are translated.
    fn live_in_loop(&self, points: &[core::JoinPoint]) -> Vec<Var> {
        let mut live = BTreeSet::new();
        for point in points {
            point.body.walk(&mut |node| {
                node.for_each_atom(|atom| {
                    let atoms = atom.as_var().and_then(|var| self.scope.atoms.get(&var)).map_or(&[][..], |it| &it.1);
                    live.extend(atoms.iter().filter_map(Atom::as_var));
                });
                if let core::Expr::Jump(label, _) = node {
                    live.extend(self.scope.labels.get(label).into_iter().flat_map(|&join| &self.joins[join].live));
                }
            });
        }
        live.into_iter().collect()
    }

    fn join(&mut self, points: &[core::JoinPoint], recursive: bool, body: &core::Expr) -> Expr {
        let (owner, live) = (self.scope.owner, if recursive { self.live_in_loop(points) } else { Vec::new() });
        let joins: Vec<JoinId> = (self.joins.len()..).take(points.len()).collect();
        for (point, &join) in points.iter().zip(&joins) {
            self.scope.labels.insert(point.label, join);
            self.joins.push(Join { owner, params: Vec::new(), live: live.clone(), body: Expr::Return(Vec::new()) });
        }
        for (point, &join) in points.iter().zip(&joins) {
            let ((params, body), free) = self.free_in(|this| {
                let params = point.params.iter().flat_map(|param| this.bind(param)).collect();
                (params, this.under_strict_binders(&point.params, &point.body))
            });
            self.joins[join] = Join { owner, params, live: if recursive { live.clone() } else { free }, body };
        }
        Expr::Join(joins, Box::new(self.expr(body)))
    }

    fn case(&mut self, scrutinee: &core::Expr, binder: &Binder, alternatives: &[core::Alternative]) -> Expr {
        let scrutinee = self.expr(scrutinee);
        // A function may return a thunk in a tuple, even where the tuple's type says that it is a value.
        let is_trusted = binder.rep.is_pointer() || matches!(scrutinee, Expr::Operate(..));
        let declared = match &scrutinee {
            Expr::Operate(Operation::Primitive(primitive), _) => &primitive.info().result,
            _ => &binder.rep,
        };
        let ((results, alternatives), live) = self.free_in(|this| {
            let mut results = this.bind(binder);
            let values = results.iter().zip(flatten(declared)).filter(|it| is_trusted && *it.1 == Rep::Value);
            this.scope.evaluated.extend(values.map(|it| it.0));
            let alternatives = alternatives.iter().map(|it| this.alternative(it, &results)).collect();
            if results.iter().all(|result| !this.scope.used.contains(result)) {
                results.clear();
            }
            (results, alternatives)
        });
        Expr::Case(Box::new(Case { owner: self.scope.owner, scrutinee, results, live, alternatives }))
    }

    fn alternative(&mut self, alternative: &core::Alternative, results: &[Var]) -> (Pattern, Expr) {
        let pattern = match &alternative.pattern {
            core::Pattern::Constructor(id, binders) => {
                let mut fields = Vec::new();
                for (binder, rep) in binders.iter().zip(&self.source.constructors[id].fields) {
                    let vars = self.bind(binder);
                    self.scope.evaluated.extend(vars.iter().filter(|_| *rep == Rep::Value));
                    fields.extend(vars);
                }
                Pattern::Constructor(self.constructors[id], fields)
            }
            core::Pattern::Tuple(binders) => {
                let mut results = results.iter().copied();
                for binder in binders {
                    let vars: Vec<Option<Var>> = flatten(&binder.rep).iter().map(|_| results.next()).collect();
                    vars.iter().flatten().for_each(|&var| self.scope.names[var] = binder.name.clone());
                    let atoms = vars.into_iter().map(|var| var.map_or(VOID, Atom::Var)).collect();
                    self.scope.atoms.insert(binder.var, (binder.rep.clone(), atoms));
                }
                return (Pattern::Default, self.under_strict_binders(binders, &alternative.body));
            }
            core::Pattern::Word(word) => Pattern::Word(*word),
            core::Pattern::Default => Pattern::Default,
        };
        (pattern, self.expr(&alternative.body))
    }

    /// `atomicApplyMutVar#`. With one thread it is a read, two thunks and a write.
    fn modify(&mut self, operands: &[core::Atom]) -> Expr {
        let (owner, atoms) = (self.scope.owner, self.atoms(operands));
        let Ok([variable, function]) = <[Atom; 2]>::try_from(atoms) else { return Expr::Return(Vec::new()) };
        let [old, pair, new, first] = ["old", "pair", "new", "first"].map(|name| self.fresh(Some(name.into())));
        let vars = |atoms: &[&Atom]| atoms.iter().filter_map(|atom| atom.as_var()).collect::<Vec<_>>();
        let case = |scrutinee, results, live, pattern, body| {
            Expr::Case(Box::new(Case { owner, scrutinee, results, live, alternatives: vec![(pattern, body)] }))
        };
        let thunk = |var, free, body| {
            (var, Form { owner, bound_to: Some(var), free, params: Vec::new(), updatable: true, body })
        };
        let enter = |var| Expr::Apply(Atom::Var(var), Vec::new());
        let operate = |primitive, operands| Expr::Operate(Operation::Primitive(primitive), operands);
        let select = case(enter(pair), vec![], vec![], Pattern::Constructor(self.pair, vec![first]), enter(first));
        let apply = Expr::Apply(function.clone(), vec![Atom::Var(old)]);
        let bindings = vec![thunk(pair, vars(&[&function, &Atom::Var(old)]), apply), thunk(new, vec![pair], select)];
        let write = operate(Primitive::WriteMutVar, vec![variable.clone(), Atom::Var(new)]);
        let body = Box::new(case(write, vec![], vec![pair], Pattern::Default, Expr::Return(vec![Atom::Var(pair)])));
        let (live, rest) = (vars(&[&variable, &function]), Expr::Let { recursive: true, bindings, body });
        case(operate(Primitive::ReadMutVar, vec![variable]), vec![old], live, Pattern::Default, rest)
    }
}
