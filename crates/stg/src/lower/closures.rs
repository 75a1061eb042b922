//! Constructors, functions and thunks: their shapes, their codes and their allocation.

use super::calls::{Function, entry_params};
use super::control::Target;
use super::*;
use idler_core::{Binder, Expr, Pattern};

pub(super) struct ConstructorLayout {
    pub shape: ShapeId,
    /// For each stored field, its position among the declared fields that take space.
    pub order: Vec<usize>,
}

/// What a lazy binding makes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Constructor,
    Function,
    Thunk,
}

impl Lowering<'_> {
    pub(super) fn constructor(&mut self, id: core::ConId) -> Rc<ConstructorLayout> {
        if let Some(layout) = self.constructors.get(&id) {
            return layout.clone();
        }
        let constructor = &self.source.constructors[&id];
        let reps: Vec<_> = constructor.fields.iter().filter(|rep| register_rep(rep).is_some()).collect();
        let mut order: Vec<usize> = (0..reps.len()).collect();
        order.sort_by_key(|&field| !reps[field].is_pointer());
        let stored: Vec<_> = order.iter().map(|&field| reps[field].clone()).collect();
        let kind = ShapeKind::Constructor { index: constructor.tag };
        let shape = self.add_shape(Shape::of_fields(constructor.name.clone(), kind, &stored));
        self.constructors.entry(id).or_insert(Rc::new(ConstructorLayout { shape, order })).clone()
    }

    pub(super) fn nullary(&mut self, id: core::ConId) -> Option<Atom> {
        self.constructor(id).order.is_empty().then(|| Atom::Nullary(self.source.constructors[&id].tag))
    }

    /// Evaluates the strict fields.
    pub(super) fn constructor_object(&mut self, id: core::ConId, fields: &[core::Atom]) -> Object {
        let (layout, source, values) = (self.constructor(id), self.source, self.values(fields));
        let atoms = self.pass_all(&values, &source.constructors[&id].fields);
        Object { shape: layout.shape, fields: layout.order.iter().map(|&field| atoms[field]).collect() }
    }

    pub(super) fn construct(&mut self, id: core::ConId, fields: &[core::Atom]) -> Atom {
        self.nullary(id).unwrap_or_else(|| {
            let object = self.constructor_object(id, fields);
            if object.fields.iter().any(|field| matches!(field, Atom::Var(_))) {
                self.emit_one(Rep::Pointer, true, Action::Allocate(vec![object]))
            } else {
                Atom::Static(self.add_static(object))
            }
        })
    }

    pub(super) fn strict_fields<'e>(&self, id: core::ConId, fields: &'e [core::Atom]) -> Vec<&'e core::Atom> {
        let declared = fields.iter().zip(&self.source.constructors[&id].fields);
        declared.filter(|(_, rep)| **rep == core::Rep::Value).map(|(field, _)| field).collect()
    }

    fn form(&mut self, value: &Expr, group: &[(&Binder, &Expr)]) -> Form {
        match value {
            Expr::Lambda(..) => Form::Function,
            Expr::Construct(id, fields) => {
                let ready = self.strict_fields(*id, fields).into_iter().all(|field| {
                    match group.iter().find(|member| *field == core::Atom::Var(member.0.var)) {
                        Some(member) => matches!(member.1, Expr::Lambda(..)),
                        None => {
                            let field = self.pointer(field);
                            self.is_value(field)
                        }
                    }
                });
                if ready { Form::Constructor } else { Form::Thunk }
            }
            _ => Form::Thunk,
        }
    }

    /// The variables that a closure must hold, pointers first. Those not yet bound are left out.
    fn captured(&self, value: &Expr, own: Option<Atom>) -> Vec<Var> {
        let mut atoms = Vec::new();
        let free = self.scope.free.in_closure(value).iter();
        free.filter_map(|var| self.scope.values.get(var)).for_each(|value| value.flatten_into(&mut atoms));
        let as_var = |atom| match self.latest(atom) {
            Atom::Var(var) if Some(atom) != own => Some(var),
            _ => None,
        };
        let mut vars: Vec<Var> = atoms.into_iter().filter_map(as_var).collect();
        vars.sort_unstable_by_key(|var| (self.reps[var.index()] != Rep::Pointer, *var));
        vars.dedup();
        vars
    }

    pub(super) fn anonymous_function(&mut self, lambda: &Expr) -> Atom {
        let binder = Binder::new(core::Var(u32::MAX), core::Rep::Value);
        // A lambda that this one stands in has the same name, and needs it again afterwards.
        let outer = self.scope.values.remove(&binder.var);
        self.bind_lazily(&[(&binder, lambda)]);
        let function = self.pointer(&core::Atom::Var(binder.var));
        self.scope.values.extend(outer.map(|outer| (binder.var, outer)));
        function
    }

    /// Binds a group that may be recursive. It is static if it has no thunk and no free variable.
    pub(super) fn bind_lazily(&mut self, group: &[(&Binder, &Expr)]) {
        if let [(binder, value)] = group
            && !self.scope.free.in_closure(value).contains(&binder.var)
        {
            let simple = match value {
                Expr::Atom(atom) => Some(self.value(atom)),
                Expr::Construct(id, fields) if self.form(value, group) == Form::Constructor => {
                    Some(Value::Atom(self.construct(*id, fields)))
                }
                _ => None,
            };
            if let Some(simple) = simple {
                self.scope.values.insert(binder.var, simple);
                return;
            }
        }
        let mut members = Vec::new();
        for &(binder, value) in group {
            match if let Expr::Construct(id, _) = value { self.nullary(*id) } else { None } {
                Some(atom) => drop(self.scope.values.insert(binder.var, Value::Atom(atom))),
                None => members.push((binder, value, self.form(value, group))),
            }
        }
        let closed =
            members.iter().all(|&(_, value, form)| form != Form::Thunk && self.captured(value, None).is_empty());
        let mut atoms = Vec::new();
        for &(binder, value, form) in &members {
            self.note_origin(binder, Some(value));
            let atom = match closed {
                true => self.reserve_static(value, self.local_name(binder)),
                false => Atom::Var(self.fresh(Rep::Pointer, form != Form::Thunk)),
            };
            self.scope.values.insert(binder.var, Value::Atom(atom));
            atoms.push(atom);
        }
        if closed {
            return members.iter().zip(atoms).for_each(|(member, atom)| self.define_static(atom, member.1));
        }
        for (&(binder, value, _), &atom) in members.iter().zip(&atoms) {
            if let Expr::Lambda(params, _) = value {
                let captured = self.captured(value, Some(atom));
                self.declare_function(atom, self.local_name(binder), params, Some(&captured));
            }
        }
        let (mut results, mut objects) = (Vec::new(), Vec::new());
        for (&(binder, value, form), atom) in members.iter().zip(atoms) {
            let Atom::Var(var) = atom else { continue };
            results.push(var);
            objects.push(match (value, form) {
                (Expr::Construct(id, fields), Form::Constructor) => self.constructor_object(*id, fields),
                _ => self.closure_object(var, binder, value),
            });
        }
        self.emit(results, Action::Allocate(objects));
    }

    /// See Note [Latent sparks].
    pub(super) fn bind_latent(&mut self, binder: &Binder, value: &Expr) {
        self.note_origin(binder, Some(value));
        let var = self.fresh(Rep::Pointer, false);
        let thunk = self.closure_object(var, binder, value);
        self.scope.values.insert(binder.var, Value::Atom(Atom::Var(var)));
        self.scope.latent.insert(Atom::Var(var), thunk.fields.clone());
        self.emit(vec![var], Action::Latent(thunk));
    }

    fn closure_object(&mut self, var: Var, binder: &Binder, value: &Expr) -> Object {
        let captured = self.captured(value, Some(Atom::Var(var)));
        let fields = atoms_of(&captured);
        let shape = match value {
            Expr::Lambda(params, body) => self.define_function(Atom::Var(var), params, body, captured),
            _ => match self.selected_field(value, &captured) {
                Some(field) => self.selector(field),
                None => {
                    let shape = self.declare_thunk(self.local_name(binder), &captured);
                    self.define_thunk(Closure { var, shape, captured }, value, false);
                    shape
                }
            },
        };
        Object { shape, fields }
    }

    /// The stored field that a selector thunk takes. Its type has one constructor, with pointers first.
    fn selected_field(&mut self, value: &Expr, captured: &[Var]) -> Option<usize> {
        let Expr::Case(scrutinee, _, alternatives) = value else { return None };
        let (Expr::Atom(object), [only], [holder]) = (&**scrutinee, &alternatives[..], captured) else { return None };
        let (Pattern::Constructor(id, binders), Expr::Atom(core::Atom::Var(result))) = (&only.pattern, &only.body)
        else {
            return None;
        };
        let constructor = &self.source.constructors[id];
        let pointers = binders.iter().zip(&constructor.fields).filter(|(_, rep)| rep.is_pointer());
        let field = pointers.into_iter().position(|(binder, _)| binder.var == *result)?;
        (constructor.family_size == 1 && self.pointer(object) == Atom::Var(*holder)).then_some(field)
    }

    fn local_name(&self, binder: &Binder) -> Arc<str> {
        binder.name.as_ref().map_or(self.scope.name.clone(), |name| format!("{}.{name}", self.scope.name).into())
    }

    fn closure_shape(&mut self, name: Arc<str>, kind: ShapeKind, captured: &[Var]) -> ShapeId {
        let field = |&var: &Var| match self.reps[var.index()] {
            Rep::Pointer if self.is_value[var.index()] => core::Rep::Value,
            Rep::Pointer => core::Rep::Lazy,
            _ if self.is_address(Atom::Var(var)) => core::Rep::Address,
            _ => core::Rep::Word,
        };
        self.add_shape(Shape::of_fields(name, kind, &captured.iter().map(field).collect::<Vec<_>>()))
    }

    /// For a lambda or a constructor, to be completed by `define_static`.
    pub(super) fn reserve_static(&mut self, value: &Expr, name: Arc<str>) -> Atom {
        let atom = Atom::Static(StaticId(self.statics.len() as u32));
        let shape = match value {
            Expr::Lambda(params, _) => self.declare_function(atom, name, params, None),
            Expr::Construct(id, _) => self.constructor(*id).shape,
            _ => unreachable!("only values are static"),
        };
        self.add_static(Object { shape, fields: Vec::new() });
        atom
    }

    pub(super) fn define_static(&mut self, atom: Atom, value: &Expr) {
        match (atom, value) {
            (_, Expr::Lambda(params, body)) => drop(self.define_function(atom, params, body, Vec::new())),
            (Atom::Static(id), Expr::Construct(constructor, fields)) => {
                self.statics[id.index()] = self.constructor_object(*constructor, fields);
            }
            _ => {}
        }
    }

    fn declare_function(&mut self, atom: Atom, name: Arc<str>, params: &[Binder], captured: Option<&[Var]>) -> ShapeId {
        let params: Vec<_> = params.iter().map(|param| param.rep.clone()).collect();
        let kind = ShapeKind::Function { arity: entry_params(&params).len().min(MAX_ARITY), entry: None };
        let shape = self.closure_shape(name, kind, captured.unwrap_or_default());
        let function = Function { params, code: self.reserve_code(), shape, takes_closure: captured.is_some() };
        self.functions.insert(atom, Rc::new(function));
        shape
    }

    fn define_function(&mut self, atom: Atom, binders: &[Binder], body: &Expr, captured: Vec<Var>) -> ShapeId {
        let function = self.functions[&atom].clone();
        let (mut params, direct, origin) = (Vec::new(), function.direct_params(), self.scope.origin.clone());
        for (index, binder) in binders.iter().enumerate() {
            self.note_origin(binder, Some(body));
            let value = direct.get(index).map_or(Value::State, |rep| self.fresh_value(rep, &mut params));
            self.scope.values.insert(binder.var, if binder.rep == core::Rep::State { Value::State } else { value });
        }
        let outer = std::mem::replace(&mut self.current, Current { function: Some(atom), restart: None });
        let mut body = self.block(|this| this.expr(body, Target::Return));
        if let Some(label) = std::mem::replace(&mut self.current, outer).restart {
            let first: Vec<Var> = params.iter().map(|param| self.fresh(self.reps[param.index()], false)).collect();
            let start = Box::new(End::Jump(label, atoms_of(&first)).into());
            let point =
                JoinPoint { label, params: std::mem::replace(&mut params, first), body, entry: Safepoint::default() };
            body = End::Join { points: vec![point], recursive: true, body: start }.into();
        }
        let closure =
            if let Atom::Var(var) = atom { Some(Closure { var, shape: function.shape, captured }) } else { None };
        params.extend(closure.as_ref().map(|closure| closure.var));
        let (module, name) = (self.scope.module.clone(), self.shapes[function.shape.index()].name.clone());
        let code = Code { module, name, params, closure, frame: Frame::Plain, body, entry: Safepoint::default() };
        self.codes[function.code.index()] = Some(code);
        self.scope.origin = origin;
        function.shape
    }

    pub(super) fn declare_thunk(&mut self, name: Arc<str>, captured: &[Var]) -> ShapeId {
        let code = self.reserve_code();
        self.closure_shape(name, ShapeKind::Thunk { code, selects: None }, captured)
    }

    /// A thunk that is `claimed` is never evaluated by two workers.
    pub(super) fn define_thunk(&mut self, closure: Closure, value: &Expr, claimed: bool) {
        let outer = std::mem::take(&mut self.current);
        let body = self.block(|this| {
            if claimed {
                this.emit(Vec::new(), Action::Operate(Operation::Primitive(core::Primitive::Claim), Vec::new()));
            }
            this.then(value, &core::Rep::Value, |this, value| {
                End::Update(this.pass_all(&[value], &[core::Rep::Value])[0])
            })
        });
        self.current = outer;
        let Shape { name, kind: ShapeKind::Thunk { code, .. }, .. } = self.shapes[closure.shape.index()].clone() else {
            unreachable!("declared as a thunk")
        };
        let (module, params, frame) = (self.scope.module.clone(), vec![closure.var], Frame::Update(closure.var));
        self.codes[code.index()] =
            Some(Code { module, name, params, closure: Some(closure), frame, body, entry: Safepoint::default() });
    }
}
