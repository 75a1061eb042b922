//! From the elaborated tree to Core: names every argument, and compiles matches.

mod application;
mod binding;
mod block;
mod clauses;
mod expression;
mod foreign;
mod literal;
mod origin;
mod pattern;

use crate::elaborated::{self, Field, Variable};
use idler_core::{Atom, Binder, Constructor, Definition, Expr, GlobalId, Inline, Rep, Var};
use idler_diagnostics::{SourceFile, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// `file` gives the places that failed matches report.
pub fn lower(module: &elaborated::Module, file: &SourceFile, notes_origins: bool) -> idler_core::Module {
    let mut lowering = Lowering {
        module,
        file,
        definitions: Vec::new(),
        reps: Vec::new(),
        atoms: FxHashMap::default(),
        shadowed: Vec::new(),
        used_labels: FxHashSet::default(),
        enclosing_match: Span::default(),
        notes_origins,
        origin: None,
    };
    module.bindings.iter().for_each(|binding| lowering.top_level(binding));
    let constructors = module.constructors.iter().map(|it| constructor(it)).collect();
    idler_core::Module { definitions: lowering.definitions, constructors }
}

fn constructor(source: &elaborated::Constructor) -> Constructor {
    Constructor {
        id: source.id,
        name: source.name.clone(),
        tag: source.tag,
        family_size: source.family_size,
        refines_types: source.refines_types,
        fields: source.fields.iter().map(stored_rep).collect(),
        dictionary: source.dictionary,
    }
}

fn stored_rep(field: &Field) -> Rep {
    match field {
        Field::Lazy => Rep::Lazy,
        Field::Strict => Rep::Value,
        Field::Unlifted(rep) | Field::Unpacked(_, rep) => rep.clone(),
    }
}

struct Lowering<'m> {
    module: &'m elaborated::Module,
    file: &'m SourceFile,
    definitions: Vec<Definition>,
    /// Of each variable of the current definition.
    reps: Vec<Rep>,
    /// What each variable in scope has become.
    atoms: FxHashMap<Variable, Atom>,
    shadowed: Vec<(Variable, Option<Atom>)>,
    used_labels: FxHashSet<Var>,
    /// The place that a lazy pattern reports if it fails.
    enclosing_match: Span,
    notes_origins: bool,
    /// What new binders are given.
    origin: Option<Arc<idler_core::Origin>>,
}

impl Lowering<'_> {
    fn define(&mut self, id: GlobalId, name: Arc<str>, body: impl FnOnce(&mut Self) -> Expr) -> &mut Definition {
        self.reps.clear();
        self.used_labels.clear();
        self.begin_origins(&name);
        let body = self.scoped(body);
        let module = self.module.name.clone();
        self.definitions.push_mut(Definition { id, module, name, inline: Inline::Default, dictionary: false, body })
    }

    fn fresh(&mut self, rep: Rep) -> Binder {
        self.reps.push(rep.clone());
        Binder { origin: self.origin.clone(), ..Binder::new(Var(self.reps.len() as u32 - 1), rep) }
    }

    /// A binder that is described as `source` is, if there is one.
    fn fresh_like(&mut self, rep: Rep, source: Option<&elaborated::Binder>) -> Binder {
        let (name, dictionary) = source.map_or((None, false), |source| (source.name.clone(), source.dictionary));
        Binder { name, dictionary, ..self.fresh(rep) }
    }

    /// Brings a variable into scope as a new binder.
    fn declare(&mut self, source: &elaborated::Binder) -> Binder {
        let binder = self.fresh_like(self.module.rep(source.rep).clone(), Some(source));
        self.bind(source.variable, Atom::Var(binder.var));
        binder
    }

    fn bind(&mut self, variable: Variable, atom: Atom) {
        let shadowed = self.atoms.insert(variable, atom);
        self.shadowed.push((variable, shadowed));
    }

    fn scoped<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.shadowed.len();
        let result = body(self);
        for (variable, shadowed) in self.shadowed.drain(depth..).rev() {
            match shadowed {
                Some(atom) => self.atoms.insert(variable, atom),
                None => self.atoms.remove(&variable),
            };
        }
        result
    }

    fn variable(&self, variable: Variable) -> Atom {
        match (self.atoms.get(&variable), variable) {
            (Some(atom), _) => atom.clone(),
            (None, Variable::Global(id)) => Atom::Global(id),
            (None, Variable::Local(number)) => unreachable!("local {number} of {} has no binder", self.module.name),
        }
    }

    fn rep_of(&self, atom: &Atom) -> Rep {
        match atom {
            Atom::Var(var) => self.reps[var.0 as usize].clone(),
            Atom::Global(_) => Rep::Lazy,
            Atom::Literal(literal) => literal.rep(),
        }
    }
}

fn atoms(binders: &[Binder]) -> Vec<Atom> {
    binders.iter().map(|binder| Atom::Var(binder.var)).collect()
}

/// Merges with a lambda directly inside, and allows there to be no parameters.
fn lambda(mut params: Vec<Binder>, body: Expr) -> Expr {
    match body {
        body if params.is_empty() => body,
        Expr::Lambda(more, body) => {
            params.extend(more);
            Expr::Lambda(params, body)
        }
        body => Expr::Lambda(params, Box::new(body)),
    }
}
