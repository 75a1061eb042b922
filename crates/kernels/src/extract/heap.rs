//! What lies outside a kernel: its free variables, and the program's globals.

use super::things::{Code, Group, Scope, Thing};
use super::{Extractor, Halt, Outcome};
use crate::captures::{Aspect, CaptureId, Path};
use crate::language::{Operator, Type, Value};
use idler_core::{Atom, Binder, ConId, Definition, Expr, GlobalId, Program, Rep, Var};
use rustc_hash::FxHashMap;

/// The definition that a kernel stands in.
pub struct Surroundings<'a> {
    pub program: &'a Program,
    /// Each of its variables, with the expression that it names.
    bindings: FxHashMap<Var, (&'a Binder, Option<&'a Expr>)>,
}

impl<'a> Surroundings<'a> {
    pub fn new(program: &'a Program, definition: &'a Definition) -> Self {
        let mut bindings = FxHashMap::default();
        definition.body.walk(&mut |node| {
            let mut bind = |binder: &'a Binder, value| _ = bindings.insert(binder.var, (binder, value));
            node.for_each_binder(|binder| bind(binder, None));
            match node {
                Expr::Let(binder, value, _) | Expr::Case(value, binder, _) => bind(binder, Some(&**value)),
                Expr::LetRec(group, _) => {
                    let functions = group.iter().filter(|(_, value)| !value.params().is_empty());
                    functions.for_each(|(binder, value)| bind(binder, Some(value)));
                }
                _ => {}
            }
        });
        Surroundings { program, bindings }
    }

    /// The expression that a free variable or a global names.
    pub fn value_of(&self, atom: &Atom) -> Option<&'a Expr> {
        match atom {
            Atom::Var(var) => self.bindings.get(var)?.1,
            Atom::Global(id) => Some(&self.program.definitions[id].body),
            Atom::Literal(_) => None,
        }
    }

    pub(super) fn global_with_body(&self, wanted: &Expr) -> Option<GlobalId> {
        let has_body = |it: &&Definition| matches!(&it.body, Expr::Lambda(_, body) if std::ptr::eq(&**body, wanted));
        self.program.definitions.values().find(has_body).map(|definition| definition.id)
    }
}

fn number_type(rep: &Rep) -> Option<Type> {
    match rep {
        Rep::Word => Some(Type::Word),
        Rep::Float => Some(Type::Float),
        Rep::Double => Some(Type::Double),
        _ => None,
    }
}

/// Arithmetic leaves the range of a word seldom enough to be treated like an exception.
fn makes_large_integers(definition: &Definition) -> bool {
    &*definition.module == "GHC.Integer.Big"
        || &*definition.module == "GHC.Float" && definition.name.starts_with("huge")
}

fn is_large_integer(id: ConId) -> bool {
    [ConId::of("GHC.Types", "IP"), ConId::of("GHC.Types", "IN")].contains(&id)
}

impl<'a> Extractor<'a> {
    pub(super) fn free_variable(&mut self, var: Var) -> Outcome<Thing<'a>> {
        let (binder, value) = self.surroundings.bindings[&var];
        self.outside(Atom::Var(var), binder.name.as_deref(), &binder.rep, value)
    }

    pub(super) fn global(&mut self, id: GlobalId) -> Outcome<Thing<'a>> {
        let definition = &self.surroundings.program.definitions[&id];
        self.outside(Atom::Global(id), definition.name.split(['$', '@']).next(), &Rep::Lazy, Some(&definition.body))
    }

    fn outside(&mut self, atom: Atom, name: Option<&'a str>, rep: &Rep, value: Option<&'a Expr>) -> Outcome<Thing<'a>> {
        let scope = Scope::default();
        // A constructor is taken apart here if that cannot lead on to a long or cyclic structure.
        let is_leaf = |field: &Atom| match self.surroundings.value_of(field) {
            Some(Expr::Construct(_, fields)) => fields.iter().all(|it| matches!(it, Atom::Literal(_))),
            _ => true,
        };
        match value {
            Some(Expr::Lambda(params, body)) => Ok(Code { name, params, body, group: Group::Alone, scope }.into()),
            Some(Expr::Construct(id, atoms))
                if atoms.iter().all(is_leaf)
                    && !self.surroundings.program.constructors[id].fields.contains(&Rep::Value) =>
            {
                Ok(Thing::Data(Some(*id), self.atoms(atoms, &scope)?.into()))
            }
            _ => Ok(self.capture(Path::Root(atom), rep)),
        }
    }

    fn capture(&mut self, path: Path, rep: &Rep) -> Thing<'a> {
        let id = self.captures.capture(path, rep.clone());
        match number_type(rep) {
            Some(ty) => Thing::Number(self.argument(id, Aspect::Number, ty)),
            None if rep.is_pointer() => Thing::Captured(id),
            None => Thing::Absent,
        }
    }

    pub(super) fn argument(&mut self, id: CaptureId, aspect: Aspect, ty: Type) -> Value {
        let slot = self.captures.slot(id, aspect);
        self.builder.emit(Operator::Argument(slot), &[], ty)
    }

    fn evaluated_truth(&mut self, id: CaptureId) -> Value {
        match self.captures.values[id.0].rep {
            Rep::Lazy => self.argument(id, Aspect::Evaluated, Type::Word),
            _ => self.builder.word(1),
        }
    }

    pub(super) fn is_evaluated(&mut self, id: CaptureId) -> bool {
        let truth = self.evaluated_truth(id);
        self.builder.known(truth) == Some(true)
    }

    pub(super) fn require_evaluated(&mut self, id: CaptureId) -> Outcome<()> {
        if let Path::Root(Atom::Global(global)) = self.captures.values[id.0].path
            && self.global_only_stops(global)
        {
            return Err(Halt::Gone);
        }
        let truth = self.evaluated_truth(id);
        self.builder.require(truth);
        Ok(())
    }

    pub(super) fn fields(&mut self, id: CaptureId, constructor: ConId) -> Outcome<Vec<Thing<'a>>> {
        let declared = &self.surroundings.program.constructors[&constructor];
        if is_large_integer(constructor) {
            return Err(Halt::Gone);
        }
        // Captures are read ahead of the branches that use them, which is wrong if a branch decides their type.
        if declared.refines_types {
            return self
                .refuse(&format!("it matches the GADT constructor `{}` of a value from outside", declared.name));
        }
        let field = |(index, rep)| self.capture(Path::Field(id, constructor, index), rep);
        Ok(declared.fields.iter().enumerate().map(field).collect())
    }

    /// The position of an evaluated value's constructor.
    pub(super) fn tag(&mut self, thing: &Thing<'a>) -> Outcome<Value> {
        match thing {
            Thing::Captured(id) => Ok(self.argument(*id, Aspect::Tag, Type::Word)),
            Thing::Data(Some(id), _) => Ok(self.builder.word(self.surroundings.program.constructors[id].tag.into())),
            _ => Err(Halt::Gone),
        }
    }

    /// The code of a captured function, if a short computation that is in sight gives it.
    pub(super) fn captured_function(&mut self, id: CaptureId) -> Outcome<Thing<'a>> {
        let Path::Root(atom) = self.captures.values[id.0].path.clone() else {
            return self.refuse("it calls a function that it takes from a data structure");
        };
        let value = self.surroundings.value_of(&atom);
        let (loops, tail) = (self.loops, self.new_tail());
        match value.map(|value| self.evaluate(value, &Scope::default(), tail)) {
            Some(Ok(thing)) if self.loops == loops && !thing.is(&Thing::Captured(id)) => Ok(thing),
            Some(Err(halt)) => Err(halt),
            _ => {
                let name = atom.as_var().and_then(|var| self.surroundings.bindings[&var].0.name.as_deref());
                let name = name.map_or("a function".to_owned(), |name| format!("`{name}`, a function"));
                self.refuse(&format!("it calls {name} that is not known until the program runs"))
            }
        }
    }

    fn global_only_stops(&mut self, id: GlobalId) -> bool {
        if let Some(&known) = self.never_returns.get(&id) {
            return known;
        }
        self.never_returns.insert(id, false);
        let definition = &self.surroundings.program.definitions[&id];
        let body = if let Expr::Lambda(_, body) = &definition.body { body } else { &definition.body };
        let stops = makes_large_integers(definition) || self.only_stops(body);
        self.never_returns.insert(id, stops);
        stops
    }

    /// Whether the expression is sure to throw, or to need a large integer.
    pub(super) fn only_stops(&mut self, expr: &Expr) -> bool {
        let calls = |this: &mut Self, id, count| {
            this.surroundings.program.definitions[&id].body.params().len() <= count && this.global_only_stops(id)
        };
        match expr {
            Expr::Atom(Atom::Global(id)) => calls(self, *id, 0),
            Expr::Apply(Atom::Global(id), atoms) => calls(self, *id, atoms.len()),
            Expr::Primitive(primitive, _) => primitive.info().purity.never_returns(),
            Expr::Construct(id, _) => is_large_integer(*id),
            Expr::Let(_, _, body) | Expr::LetRec(_, body) => self.only_stops(body),
            Expr::Case(scrutinee, _, alternatives) => {
                self.only_stops(scrutinee) || alternatives.iter().all(|it| self.only_stops(&it.body))
            }
            _ => false,
        }
    }
}
