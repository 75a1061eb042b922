//! Core to STG.

mod builtins;
mod calls;
mod closures;
mod control;
mod origins;
mod top_level;

use crate::free_variables::FreeVariables;
use crate::*;
use idler_core as core;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;
use std::sync::Arc;

pub fn lower(source: &core::Program) -> Program {
    let mut lowering = Lowering {
        source,
        codes: Vec::new(),
        shapes: Vec::new(),
        statics: Vec::new(),
        cafs: Vec::new(),
        bytes: Vec::new(),
        reps: Vec::new(),
        is_value: Vec::new(),
        addresses: FxHashSet::default(),
        origins: Vec::new(),
        label_count: 0,
        globals: FxHashMap::default(),
        constructors: FxHashMap::default(),
        bytes_ids: FxHashMap::default(),
        functions: FxHashMap::default(),
        helpers: builtins::Helpers::default(),
        scope: Scope::default(),
        current: Current::default(),
        statements: Vec::new(),
    };
    lowering.top_level();
    let roots = source.roots.iter().map(|&root| lowering.escaping(&core::Atom::Global(root))).collect();
    lowering.scope = Scope::default();
    let builtins = lowering.builtins();
    let Lowering { codes, shapes, statics, cafs, bytes, reps, origins, label_count, .. } = lowering;
    let codes = codes.into_iter().map(|code| code.expect("every reserved code is defined")).collect();
    let mut program = Program {
        codes,
        shapes,
        statics,
        cafs,
        bytes,
        reps,
        positions: Vec::new(),
        roots,
        builtins,
        origins,
        earlier_shapes: 0,
    };
    unroll::unroll_into_thunks(&mut program, label_count + 1);
    chunks::make_chunks(&mut program);
    liveness::annotate(&mut program);
    program
}

struct Lowering<'a> {
    source: &'a core::Program,
    codes: Vec<Option<Code>>,
    shapes: Vec<Shape>,
    statics: Vec<Object>,
    cafs: Vec<ShapeId>,
    bytes: Vec<Arc<[u8]>>,
    reps: Vec<Rep>,
    /// For each variable, whether it is known not to point to a thunk.
    is_value: Vec<bool>,
    addresses: FxHashSet<Var>,
    origins: Vec<Option<Arc<core::Origin>>>,
    label_count: u32,
    globals: FxHashMap<core::GlobalId, Atom>,
    constructors: FxHashMap<core::ConId, Rc<closures::ConstructorLayout>>,
    bytes_ids: FxHashMap<Arc<[u8]>, BytesId>,
    /// The atoms that are known to be closures of some function.
    functions: FxHashMap<Atom, Rc<calls::Function>>,
    helpers: builtins::Helpers,
    scope: Scope,
    current: Current,
    /// The block being built.
    statements: Vec<Statement>,
}

/// What is known inside one Core definition.
#[derive(Default)]
struct Scope {
    module: Arc<str>,
    name: Arc<str>,
    /// The latest that was met on the way here. The library's code that is inlined there counts as part of it.
    origin: Option<Arc<core::Origin>>,
    free: FreeVariables,
    values: FxHashMap<core::Var, Value>,
    labels: FxHashMap<core::Var, (Label, Rc<[core::Rep]>)>,
    /// For a variable that has been evaluated on the way here, the one that holds its value.
    evaluated: FxHashMap<Var, Var>,
    evaluated_order: Vec<Var>,
    /// The fields of the thunk of each latent spark.
    latent: FxHashMap<Atom, Vec<Atom>>,
}

/// The code being built.
#[derive(Clone, Copy, Default)]
struct Current {
    /// A function's own closure. A thunk has none here, since it makes no tail calls.
    function: Option<Atom>,
    /// Where a tail call of the function to itself jumps, once there is one.
    restart: Option<Label>,
}

/// What a Core variable becomes.
#[derive(Clone, Debug)]
enum Value {
    Atom(Atom),
    State,
    Tuple(Vec<Value>),
}

impl Value {
    fn flatten_into(&self, atoms: &mut Vec<Atom>) {
        match self {
            Value::Atom(atom) => atoms.push(*atom),
            Value::State => {}
            Value::Tuple(parts) => parts.iter().for_each(|part| part.flatten_into(atoms)),
        }
    }
}

/// `None` for what is not held in one register.
fn register_rep(rep: &core::Rep) -> Option<Rep> {
    match rep {
        core::Rep::Lazy | core::Rep::Value => Some(Rep::Pointer),
        core::Rep::Word | core::Rep::Address => Some(Rep::Word),
        core::Rep::Float => Some(Rep::Float),
        core::Rep::Double => Some(Rep::Double),
        core::Rep::State | core::Rep::Tuple(_) => None,
    }
}

/// Builds a value of some representation from an atom for each of its registers.
fn assemble(rep: &core::Rep, register: &mut impl FnMut(&core::Rep, Rep) -> Atom) -> Value {
    match (rep, register_rep(rep)) {
        (_, Some(held)) => Value::Atom(register(rep, held)),
        (core::Rep::Tuple(parts), _) => Value::Tuple(parts.iter().map(|part| assemble(part, register)).collect()),
        _ => Value::State,
    }
}

fn absent(rep: &core::Rep) -> Value {
    assemble(rep, &mut |_, held| match held {
        Rep::Pointer => Atom::UNUSED,
        Rep::Word => Atom::Word(0),
        Rep::Float => Atom::Float(0),
        Rep::Double => Atom::Double(0),
    })
}

impl Lowering<'_> {
    fn fresh(&mut self, rep: Rep, is_value: bool) -> Var {
        self.reps.push(rep);
        self.origins.push(self.scope.origin.clone());
        self.is_value.push(is_value || rep != Rep::Pointer);
        Var(self.reps.len() as u32 - 1)
    }

    fn fresh_pointers(&mut self, count: usize) -> Vec<Var> {
        (0..count).map(|_| self.fresh(Rep::Pointer, false)).collect()
    }

    /// A value of new variables, which are added to `vars`.
    fn fresh_value(&mut self, rep: &core::Rep, vars: &mut Vec<Var>) -> Value {
        assemble(rep, &mut |part, held| {
            let var = self.fresh(held, *part == core::Rep::Value);
            self.addresses.extend((*part == core::Rep::Address).then_some(var));
            vars.push(var);
            Atom::Var(var)
        })
    }

    fn bind_fresh(&mut self, binders: &[core::Binder]) -> Vec<Var> {
        let mut vars = Vec::new();
        for binder in binders {
            self.note_origin(binder, None);
            let value = self.fresh_value(&binder.rep, &mut vars);
            self.scope.values.insert(binder.var, value);
        }
        vars
    }

    fn fresh_label(&mut self) -> Label {
        self.label_count += 1;
        Label(self.label_count)
    }

    fn reserve_code(&mut self) -> CodeId {
        self.codes.push(None);
        CodeId(self.codes.len() as u32 - 1)
    }

    fn add_shape(&mut self, shape: Shape) -> ShapeId {
        self.shapes.push(shape);
        ShapeId(self.shapes.len() as u32 - 1)
    }

    fn add_static(&mut self, object: Object) -> StaticId {
        self.statics.push(object);
        StaticId(self.statics.len() as u32 - 1)
    }

    fn emit(&mut self, results: Vec<Var>, action: Action) {
        self.statements.push(Statement::new(results, action));
    }

    fn emit_one(&mut self, rep: Rep, is_value: bool, action: Action) -> Atom {
        let result = self.fresh(rep, is_value);
        self.emit(vec![result], action);
        Atom::Var(result)
    }

    /// Builds a block. What it evaluates is forgotten after it.
    fn block(&mut self, build: impl FnOnce(&mut Self) -> End) -> Block {
        let outer = std::mem::take(&mut self.statements);
        let known = self.scope.evaluated_order.len();
        let origin = self.scope.origin.clone();
        let end = build(self);
        self.scope.origin = origin;
        for var in self.scope.evaluated_order.drain(known..) {
            self.scope.evaluated.remove(&var);
        }
        Block { statements: std::mem::replace(&mut self.statements, outer), end }
    }

    fn is_value(&self, atom: Atom) -> bool {
        match atom {
            Atom::Var(var) => self.is_value[var.index()],
            Atom::Caf(_) => false,
            _ => true,
        }
    }

    fn is_address(&self, atom: Atom) -> bool {
        matches!(atom, Atom::Bytes(_)) || matches!(atom, Atom::Var(var) if self.addresses.contains(&var))
    }

    /// The atom itself, or its value if that is at hand.
    fn latest(&self, atom: Atom) -> Atom {
        match atom {
            Atom::Var(var) => Atom::Var(*self.scope.evaluated.get(&var).unwrap_or(&var)),
            _ => atom,
        }
    }

    fn evaluate(&mut self, atom: Atom) -> Atom {
        let atom = self.latest(atom);
        if self.is_value(atom) {
            return atom;
        }
        let result = self.fresh(Rep::Pointer, true);
        self.emit(vec![result], Action::Evaluate(atom));
        if let Atom::Var(var) = atom {
            self.scope.evaluated.insert(var, result);
            self.scope.evaluated_order.push(var);
        }
        Atom::Var(result)
    }

    fn value(&mut self, atom: &core::Atom) -> Value {
        Value::Atom(match atom {
            core::Atom::Var(var) => match &self.scope.values[var] {
                Value::Atom(atom) => self.latest(*atom),
                other => return other.clone(),
            },
            core::Atom::Global(global) => self.globals[global],
            core::Atom::Literal(core::Literal::Word(word)) => Atom::Word(*word),
            core::Atom::Literal(core::Literal::Float(bits)) => Atom::Float(*bits),
            core::Atom::Literal(core::Literal::Double(bits)) => Atom::Double(*bits),
            core::Atom::Literal(core::Literal::Absent(rep)) => return absent(rep),
            core::Atom::Literal(core::Literal::Bytes(bytes)) => {
                Atom::Bytes(*self.bytes_ids.entry(bytes.clone()).or_insert_with(|| {
                    self.bytes.push(bytes.clone());
                    BytesId(self.bytes.len() as u32 - 1)
                }))
            }
        })
    }

    fn values(&mut self, atoms: &[core::Atom]) -> Vec<Value> {
        atoms.iter().map(|atom| self.value(atom)).collect()
    }

    /// A pointer, not evaluated and not made ready for unknown callers.
    fn pointer(&mut self, atom: &core::Atom) -> Atom {
        match self.value(atom) {
            Value::Atom(atom) if atom.rep(&self.reps) == Rep::Pointer => atom,
            _ => Atom::UNUSED,
        }
    }

    /// A pointer that goes where its function, if it is one, is no longer known.
    fn escaping(&mut self, atom: &core::Atom) -> Atom {
        let atom = self.pointer(atom);
        self.escape(atom)
    }

    /// Adds the atoms that pass a value for a parameter or field.
    ///
    /// Code that cannot be reached may pass a value of another representation. It gets a stand-in.
    fn pass(&mut self, value: &Value, rep: &core::Rep, atoms: &mut Vec<Atom>) {
        match (value, rep) {
            (Value::Tuple(parts), core::Rep::Tuple(reps)) if parts.len() == reps.len() => {
                parts.iter().zip(reps.iter()).for_each(|(part, rep)| self.pass(part, rep, atoms));
            }
            (Value::Atom(atom), _) if register_rep(rep) == Some(atom.rep(&self.reps)) => {
                let atom = if *rep == core::Rep::Value { self.evaluate(*atom) } else { self.latest(*atom) };
                atoms.push(self.escape(atom));
            }
            _ => absent(rep).flatten_into(atoms),
        }
    }

    fn pass_all(&mut self, values: &[Value], reps: &[core::Rep]) -> Vec<Atom> {
        let mut atoms = Vec::with_capacity(values.len());
        values.iter().zip(reps).for_each(|(value, rep)| self.pass(value, rep, &mut atoms));
        atoms
    }
}
