//! Checks the invariants of Core: scopes, unique binders, join points, arities and representations.

use crate::{Alternative, Atom, Binder, ConId, Constructor, Definition, Expr, JoinPoint, Pattern, Program, Rep, Var};
use rustc_hash::{FxHashMap, FxHashSet};

type Checked<T> = Result<T, String>;

/// Reports the first broken definition, with its text.
pub fn lint(program: &Program) -> Result<(), String> {
    if program.roots.iter().any(|root| !program.definitions.contains_key(root)) {
        return Err("a root is not defined".to_owned());
    }
    program.sorted_definitions().into_iter().try_for_each(|definition| lint_definition(program, definition))
}

/// Checks one definition against the globals and constructors of a program.
pub fn lint_definition(program: &Program, definition: &Definition) -> Result<(), String> {
    let mut linter =
        Linter { program, bound: FxHashSet::default(), scope: FxHashMap::default(), labels: FxHashMap::default() };
    linter
        .closure(&definition.body)
        .map_err(|problem| format!("{problem}, in\n{}", program.show_definition(definition)))
}

struct Linter<'a> {
    program: &'a Program,
    bound: FxHashSet<Var>,
    scope: FxHashMap<Var, &'a Rep>,
    /// The join points that a tail call may jump to.
    labels: FxHashMap<Var, &'a [Binder]>,
}

/// Whether a value of one representation may stand for the other.
fn compatible(found: &Rep, wanted: &Rep) -> bool {
    match (found, wanted) {
        (Rep::Tuple(found), Rep::Tuple(wanted)) => {
            found.len() == wanted.len() && found.iter().zip(wanted.iter()).all(|(a, b)| compatible(a, b))
        }
        _ => found == wanted || (found.is_pointer() && wanted.is_pointer()),
    }
}

/// The representation of two branches together. `None` is unknown, as for the result of a call.
fn merge(left: Option<Rep>, right: Option<Rep>) -> Checked<Option<Rep>> {
    match (&left, &right) {
        (Some(a), Some(b)) if !compatible(a, b) => Err(format!("branches give {a:?} and {b:?}")),
        _ => Ok(left.or(right)),
    }
}

impl<'a> Linter<'a> {
    fn declare(&mut self, var: Var) -> Checked<()> {
        if self.bound.insert(var) { Ok(()) } else { Err(format!("variable {} is bound twice", var.0)) }
    }

    fn with_binders<T>(
        &mut self,
        binders: impl IntoIterator<Item = &'a Binder> + Clone,
        check: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        for binder in binders.clone() {
            self.declare(binder.var)?;
            self.scope.insert(binder.var, &binder.rep);
        }
        let result = check(self);
        for binder in binders {
            self.scope.remove(&binder.var);
        }
        result
    }

    fn atom(&self, atom: &Atom) -> Checked<Rep> {
        match atom {
            Atom::Var(var) => match self.scope.get(var) {
                Some(&rep) => Ok(rep.clone()),
                None => Err(format!("variable {} is not in scope", var.0)),
            },
            Atom::Global(id) if self.program.definitions.contains_key(id) => Ok(Rep::Lazy),
            Atom::Global(id) => Err(format!("global {:x} is not defined", id.0)),
            Atom::Literal(literal) => Ok(literal.rep()),
        }
    }

    fn arguments<'r>(&self, what: &str, atoms: &[Atom], reps: impl ExactSizeIterator<Item = &'r Rep>) -> Checked<()> {
        if atoms.len() != reps.len() {
            return Err(format!("{what} takes {} arguments but has {}", reps.len(), atoms.len()));
        }
        for (atom, wanted) in atoms.iter().zip(reps) {
            let found = self.atom(atom)?;
            if !compatible(&found, wanted) {
                return Err(format!("{what} takes {wanted:?} but is given {found:?} ({atom:?})"));
            }
        }
        Ok(())
    }

    fn constructor(&self, id: ConId) -> Checked<&'a Constructor> {
        self.program.constructors.get(&id).ok_or_else(|| format!("constructor {:x} is not defined", id.0))
    }

    /// Checks an expression out of which no jump may lead.
    fn nested(&mut self, expr: &'a Expr) -> Checked<Option<Rep>> {
        let outer = std::mem::take(&mut self.labels);
        let result = self.expr(expr);
        self.labels = outer;
        result
    }

    fn closure(&mut self, expr: &'a Expr) -> Checked<()> {
        match self.nested(expr)? {
            Some(rep) if !rep.is_pointer() => Err(format!("a value of {rep:?} is bound lazily")),
            _ => Ok(()),
        }
    }

    fn binding(&mut self, binder: &Binder, value: &'a Expr) -> Checked<()> {
        if !binder.rep.is_pointer() {
            return Err(format!("variable {} is bound lazily but is no pointer", binder.var.0));
        }
        self.closure(value)
    }

    fn expr(&mut self, expr: &'a Expr) -> Checked<Option<Rep>> {
        match expr {
            // A lazy atom that diverges, such as `undefined`, may be used at any representation.
            Expr::Atom(atom) => Ok(Some(self.atom(atom)?).filter(|rep| *rep != Rep::Lazy)),
            Expr::Apply(function, atoms) => self.apply(function, atoms).map(|()| None),
            Expr::Lambda(params, _) if params.is_empty() => Err("a lambda has no parameters".to_owned()),
            Expr::Lambda(params, body) => self.with_binders(params, |it| it.nested(body)).map(|_| Some(Rep::Value)),
            Expr::Construct(id, atoms) => {
                let constructor = self.constructor(*id)?;
                self.arguments(&constructor.name, atoms, constructor.fields.iter()).map(|()| Some(Rep::Value))
            }
            Expr::Tuple(atoms) => Ok(Some(Rep::Tuple(atoms.iter().map(|it| self.atom(it)).collect::<Checked<_>>()?))),
            Expr::Primitive(primitive, atoms) => {
                let info = primitive.info();
                self.arguments(&info.name, atoms, info.params.iter())?;
                Ok(Some(info.result.clone()).filter(|rep| *rep != Rep::Lazy))
            }
            Expr::Foreign(call, atoms) => {
                let state = call.effectful.then_some(Rep::State);
                let params: Vec<_> = call.params.iter().map(|it| it.rep()).chain(state.clone()).collect();
                self.arguments(&call.symbol, atoms, params.iter())?;
                let result = call.result.map(|it| it.rep());
                Ok(if call.effectful { Some(Rep::Tuple(state.into_iter().chain(result).collect())) } else { result })
            }
            Expr::Let(binder, value, body) => {
                self.binding(binder, value)?;
                self.with_binders([binder], |it| it.expr(body))
            }
            Expr::LetRec(bindings, body) => self.with_binders(bindings.iter().map(|it| &it.0), |it| {
                bindings.iter().try_for_each(|(binder, value)| it.binding(binder, value))?;
                it.expr(body)
            }),
            Expr::Join(point, body) => {
                let result = self.with_binders(&point.params, |it| it.expr(&point.body))?;
                merge(result, self.with_labels(std::slice::from_ref(point), |it| it.expr(body))?)
            }
            Expr::JoinRec(points, body) => self.with_labels(points, |it| {
                points.iter().try_fold(it.expr(body)?, |result, point| {
                    merge(result, it.with_binders(&point.params, |it| it.expr(&point.body))?)
                })
            }),
            Expr::Jump(label, atoms) => {
                let params = self.labels.get(label).ok_or_else(|| format!("label {} is out of reach", label.0))?;
                self.arguments("a join point", atoms, params.iter().map(|it| &it.rep)).map(|()| None)
            }
            Expr::Case(scrutinee, binder, alternatives) => self.case(scrutinee, binder, alternatives),
        }
    }

    fn with_labels<T>(&mut self, points: &'a [JoinPoint], check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        for point in points {
            self.declare(point.label)?;
            self.labels.insert(point.label, &point.params);
        }
        let result = check(self);
        for point in points {
            self.labels.remove(&point.label);
        }
        result
    }

    fn apply(&self, function: &Atom, atoms: &[Atom]) -> Checked<()> {
        if atoms.is_empty() || !self.atom(function)?.is_pointer() {
            return Err(format!("{function:?} is no function, or has no arguments"));
        }
        atoms.iter().try_for_each(|atom| self.atom(atom).map(drop))?;
        let Atom::Global(id) = function else { return Ok(()) };
        let callee = &self.program.definitions[id];
        let count = callee.body.params().len().min(atoms.len());
        self.arguments(&callee.name, &atoms[..count], callee.body.params()[..count].iter().map(|it| &it.rep))
    }

    fn case(&mut self, scrutinee: &'a Expr, binder: &'a Binder, all: &'a [Alternative]) -> Checked<Option<Rep>> {
        let found = self.nested(scrutinee)?;
        if binder.rep == Rep::Lazy {
            return Err(format!("case binder {} is lazy", binder.var.0));
        }
        if let Some(found) = found.filter(|found| !all.is_empty() && !compatible(found, &binder.rep)) {
            return Err(format!("case binder {} is {:?} but its scrutinee {found:?}", binder.var.0, binder.rep));
        }
        if all.iter().rev().skip(1).any(|alternative| alternative.pattern == Pattern::Default) {
            return Err(format!("the default of case {} is not last", binder.var.0));
        }
        self.with_binders([binder], |it| {
            all.iter().try_fold(None, |result, alternative| {
                it.pattern(&alternative.pattern, binder)?;
                merge(result, it.with_binders(alternative.pattern.binders(), |it| it.expr(&alternative.body))?)
            })
        })
    }

    fn pattern(&self, pattern: &Pattern, binder: &Binder) -> Checked<()> {
        let fields = || Rep::Tuple(pattern.binders().iter().map(|it| it.rep.clone()).collect());
        let fits = match pattern {
            Pattern::Constructor(id, _) => {
                let declared = Rep::Tuple(self.constructor(*id)?.fields.as_slice().into());
                binder.rep == Rep::Value && compatible(&fields(), &declared)
            }
            Pattern::Tuple(_) => compatible(&fields(), &binder.rep),
            Pattern::Word(_) => binder.rep == Rep::Word,
            Pattern::Default => true,
        };
        if fits { Ok(()) } else { Err(format!("a pattern does not fit case binder {}", binder.var.0)) }
    }
}
