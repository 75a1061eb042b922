//! Calls of known and unknown functions.
//!
//! Note [Calling conventions]
//!
//! A known function is called directly, with its arguments unboxed and then its closure, if it has
//! free variables. An unknown one is called through its closure's entry, which takes only pointers,
//! and the closure last: unboxed arguments are boxed, and a state token is a dummy. Where all the
//! parameters are lazy the two conventions coincide and one code serves both. Otherwise the entry is
//! a wrapper, made only if the function escapes.

use super::*;

pub(super) struct Function {
    pub params: Vec<core::Rep>,
    pub code: CodeId,
    pub shape: ShapeId,
    pub takes_closure: bool,
}

impl Function {
    /// Whether the direct code can serve as the closure's entry.
    pub fn is_own_entry(&self) -> bool {
        self.params.len() <= MAX_ARITY && self.params.iter().all(|it| matches!(it, core::Rep::Lazy | core::Rep::State))
    }

    /// The representations that the direct code takes, the closure aside.
    pub fn direct_params(&self) -> Vec<core::Rep> {
        let mut params = self.params.clone();
        if self.is_own_entry() {
            while !self.takes_closure && params.pop_if(|last| *last == core::Rep::State).is_some() {}
            params.fill(core::Rep::Lazy);
        }
        params
    }
}

/// The parameters of an entry, in which a tuple counts as its parts.
pub(super) fn entry_params(params: &[core::Rep]) -> Vec<core::Rep> {
    let parts = |param: &core::Rep| match param {
        core::Rep::Tuple(parts) if parts.is_empty() => vec![core::Rep::State],
        core::Rep::Tuple(parts) => entry_params(parts),
        _ => vec![param.clone()],
    };
    params.iter().flat_map(parts).collect()
}

impl Lowering<'_> {
    /// Makes any calls that come first, and gives the last.
    pub(super) fn call(&mut self, closure: Atom, arguments: &[Value]) -> Call {
        let Some(function) = self.functions.get(&closure).filter(|it| it.params.len() <= arguments.len()).cloned()
        else {
            let (closure, mut pointers) = (self.escape(closure), Vec::new());
            arguments.iter().for_each(|argument| self.pass_boxed(argument, &mut pointers));
            return self.unknown_call(closure, &pointers);
        };
        let (own, extra) = arguments.split_at(function.params.len());
        let mut atoms = self.pass_all(own, &function.direct_params());
        atoms.extend(function.takes_closure.then_some(closure));
        let call = Call { callee: Callee::Direct(function.code), arguments: atoms };
        if extra.is_empty() {
            return call;
        }
        let next = self.emit_one(Rep::Pointer, true, Action::Call(call));
        self.call(next, extra)
    }

    pub(super) fn unknown_call(&mut self, closure: Atom, pointers: &[Atom]) -> Call {
        let (now, later) = pointers.split_at(pointers.len().min(MAX_ARITY));
        let call = Call { callee: Callee::Unknown(self.apply(now.len())), arguments: [now, &[closure]].concat() };
        if later.is_empty() {
            return call;
        }
        let next = self.emit_one(Rep::Pointer, true, Action::Call(call));
        self.unknown_call(next, later)
    }

    pub(super) fn tail_call(&mut self, mut call: Call) -> End {
        if let Callee::Direct(code) = call.callee
            && let Some(closure) = self.current.function
            && self.functions[&closure].code == code
        {
            if self.functions[&closure].takes_closure {
                call.arguments.pop();
            }
            let label = self.current.restart.unwrap_or_else(|| self.fresh_label());
            self.current.restart = Some(label);
            return End::Jump(label, call.arguments);
        }
        End::TailCall(call)
    }

    fn pass_boxed(&mut self, value: &Value, pointers: &mut Vec<Atom>) {
        match value {
            Value::Tuple(parts) if !parts.is_empty() => parts.iter().for_each(|it| self.pass_boxed(it, pointers)),
            Value::Tuple(_) | Value::State => pointers.push(Atom::UNUSED),
            Value::Atom(atom) if atom.rep(&self.reps) == Rep::Pointer => pointers.push(self.escape(self.latest(*atom))),
            Value::Atom(atom) => {
                let object = Object { shape: self.box_shape(self.is_address(*atom)), fields: vec![*atom] };
                pointers.push(self.emit_one(Rep::Pointer, true, Action::Allocate(vec![object])));
            }
        }
    }

    /// Makes sure that the atom can be called by code that does not know what it is.
    pub(super) fn escape(&mut self, atom: Atom) -> Atom {
        if let Some(function) = self.functions.get(&atom).cloned()
            && let ShapeKind::Function { arity, entry: None } = self.shapes[function.shape.index()].kind
        {
            let entry = if function.is_own_entry() { function.code } else { self.wrapper(&function, None) };
            self.shapes[function.shape.index()].kind = ShapeKind::Function { arity, entry: Some(entry) };
        }
        atom
    }

    /// An entry that takes the next stage of arguments. A later stage's closure has the shape `earlier`,
    /// and holds the function's own closure and then the arguments so far.
    fn wrapper(&mut self, function: &Function, earlier: Option<ShapeId>) -> CodeId {
        let wanted = entry_params(&function.params);
        let name: Arc<str> = format!("{}$entry", self.shapes[function.shape.index()].name).into();
        let own = self.fresh(Rep::Pointer, true);
        let captured = self.fresh_pointers(earlier.map_or(0, |shape| self.shapes[shape.index()].fields));
        let held = if captured.is_empty() { vec![own] } else { captured.clone() };
        let mut params = self.fresh_pointers((wanted.len() + 1 - held.len()).min(MAX_ARITY));
        let fields = atoms_of(&[&held[..], &params].concat());
        let body = self.block(|this| {
            let missing = wanted.len() + 1 - fields.len();
            if missing > 0 {
                let (arity, count) = (missing.min(MAX_ARITY), fields.len());
                let kind = ShapeKind::Function { arity, entry: None };
                let shape = this.add_shape(Shape::of_pointers(name.clone(), kind, count));
                let entry = Some(this.wrapper(function, Some(shape)));
                this.shapes[shape.index()].kind = ShapeKind::Function { arity, entry };
                return End::Return(vec![this.emit_one(
                    Rep::Pointer,
                    true,
                    Action::Allocate(vec![Object { shape, fields }]),
                )]);
            }
            let mut arguments = Vec::new();
            for (&object, rep) in fields[1..].iter().zip(&wanted) {
                match register_rep(rep) {
                    Some(Rep::Pointer) => this.pass(&Value::Atom(object), rep, &mut arguments),
                    Some(unboxed) => {
                        let field = Action::Field { object, shape: this.box_shape(false), index: 0 };
                        arguments.push(this.emit_one(unboxed, true, field));
                    }
                    None => {}
                }
            }
            arguments.extend(function.takes_closure.then_some(fields[0]));
            End::TailCall(Call { callee: Callee::Direct(function.code), arguments })
        });
        params.push(own);
        let closure = earlier.map(|shape| Closure { var: own, shape, captured });
        let code = self.reserve_code();
        self.define_helper(code, name, params, closure, Frame::Plain, body);
        code
    }
}
