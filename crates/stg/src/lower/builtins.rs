//! Codes that no Core definition gives. Each is made when it is first needed.

use super::*;
use idler_core::Primitive;

#[derive(Default)]
pub(super) struct Helpers {
    apply: FxHashMap<usize, CodeId>,
    partial: FxHashMap<(usize, usize), ShapeId>,
    selectors: FxHashMap<usize, ShapeId>,
    /// For anything but an address, and for an address.
    boxes: [Option<ShapeId>; 2],
    catch: Option<CodeId>,
    modify: Option<CodeId>,
}

impl Lowering<'_> {
    pub(super) fn define_helper(
        &mut self,
        code: CodeId,
        name: Arc<str>,
        params: Vec<Var>,
        closure: Option<Closure>,
        frame: Frame,
        body: Block,
    ) {
        let module = "GHC.Prim".into();
        self.codes[code.index()] =
            Some(Code { module, name, params, closure, frame, body, entry: Safepoint::default() });
    }

    fn helper_function(&mut self, name: &str, count: usize, build: impl FnOnce(&mut Self, &[Atom]) -> End) -> CodeId {
        let (code, params) = (self.reserve_code(), self.fresh_pointers(count));
        let body = self.block(|this| build(this, &atoms_of(&params)));
        self.define_helper(code, name.into(), params, None, Frame::Plain, body);
        code
    }

    /// `build` is given the thunk and then its fields, and says whether to update by how it ends.
    fn helper_thunk(&mut self, name: &str, fields: usize, build: impl FnOnce(&mut Self, &[Atom]) -> End) -> ShapeId {
        let (code, vars) = (self.reserve_code(), self.fresh_pointers(1 + fields));
        let kind = ShapeKind::Thunk { code, selects: None };
        let shape = self.add_shape(Shape::of_pointers(name.into(), kind, fields));
        let body = self.block(|this| build(this, &atoms_of(&vars)));
        let frame = if matches!(body.end, End::Update(_)) { Frame::Update(vars[0]) } else { Frame::Plain };
        let closure = Closure { var: vars[0], shape, captured: vars[1..].to_vec() };
        self.define_helper(code, name.into(), vec![vars[0]], Some(closure), frame, body);
        shape
    }

    fn allocate(&mut self, shape: ShapeId, fields: Vec<Atom>) -> Atom {
        let is_value = !matches!(self.shapes[shape.index()].kind, ShapeKind::Thunk { .. });
        self.emit_one(Rep::Pointer, is_value, Action::Allocate(vec![Object { shape, fields }]))
    }

    fn call_unknown(&mut self, closure: Atom, arguments: &[Atom]) -> Atom {
        let call = self.unknown_call(closure, arguments);
        self.emit_one(Rep::Pointer, true, Action::Call(call))
    }

    /// Holds one unboxed argument of an unknown call.
    pub(super) fn box_shape(&mut self, is_address: bool) -> ShapeId {
        let field = if is_address { core::Rep::Address } else { core::Rep::Word };
        let boxed = || Shape::of_fields("box".into(), ShapeKind::Constructor { index: 0 }, &[field]);
        let shape = self.helpers.boxes[usize::from(is_address)].unwrap_or_else(|| self.add_shape(boxed()));
        *self.helpers.boxes[usize::from(is_address)].insert(shape)
    }

    /// Applies any closure, its last argument, to `count` pointers.
    pub(super) fn apply(&mut self, count: usize) -> CodeId {
        if let Some(&code) = self.helpers.apply.get(&count) {
            return code;
        }
        let code = self.helper_function(&format!("apply{count}"), count + 1, |this, params| {
            let (closure, arguments) = (this.evaluate(params[count]), &params[..count]);
            let case = |arity: usize| {
                let block = this.block(|this| {
                    if arity > count {
                        let shape = this.partial(count, arity - count);
                        return End::Return(vec![this.allocate(shape, [arguments, &[closure]].concat())]);
                    }
                    let call = Call { callee: Callee::Entry, arguments: [&arguments[..arity], &[closure]].concat() };
                    if arity == count {
                        return End::TailCall(call);
                    }
                    let next = this.emit_one(Rep::Pointer, true, Action::Call(call));
                    End::TailCall(this.unknown_call(next, &arguments[arity..]))
                });
                (arity as i64, block)
            };
            End::Switch { test: Test::Arity, on: closure, cases: (1..=MAX_ARITY).map(case).collect(), default: None }
        });
        *self.helpers.apply.entry(count).or_insert(code)
    }

    /// A partial application is an ordinary closure over the arguments so far and the function.
    fn partial(&mut self, given: usize, missing: usize) -> ShapeId {
        if let Some(&shape) = self.helpers.partial.get(&(given, missing)) {
            return shape;
        }
        let (code, name): (_, Arc<str>) = (self.reserve_code(), format!("partial{given}+{missing}").into());
        let kind = ShapeKind::Function { arity: missing, entry: Some(code) };
        let shape = self.add_shape(Shape::of_pointers(name.clone(), kind, given + 1));
        let (captured, params) = (self.fresh_pointers(given + 1), self.fresh_pointers(missing + 1));
        let arguments = atoms_of(&[&captured[..given], &params[..missing], &captured[given..]].concat());
        let body = End::TailCall(Call { callee: Callee::Entry, arguments }).into();
        let closure = Closure { var: params[missing], shape, captured };
        self.define_helper(code, name, params, Some(closure), Frame::Plain, body);
        *self.helpers.partial.entry((given, missing)).or_insert(shape)
    }

    /// A thunk that takes a pointer field from the only constructor of some type.
    pub(super) fn selector(&mut self, index: usize) -> ShapeId {
        if let Some(&shape) = self.helpers.selectors.get(&index) {
            return shape;
        }
        let kind = ShapeKind::Constructor { index: 0 };
        let record = self.add_shape(Shape::of_pointers("record".into(), kind, index + 1));
        let shape = self.helper_thunk(&format!("select{index}"), 1, |this, vars| {
            let object = this.evaluate(vars[1]);
            let field = this.emit_one(Rep::Pointer, false, Action::Field { object, shape: record, index });
            End::Update(this.evaluate(field))
        });
        if let ShapeKind::Thunk { selects, .. } = &mut self.shapes[shape.index()].kind {
            *selects = Some(index);
        }
        *self.helpers.selectors.entry(index).or_insert(shape)
    }

    /// Takes the action, the handler and the masking state to give the handler.
    pub(super) fn catch(&mut self) -> CodeId {
        if let Some(code) = self.helpers.catch {
            return code;
        }
        let (code, mut params) = (self.reserve_code(), self.fresh_pointers(2));
        params.push(self.fresh(Rep::Word, true));
        let body = self.block(|this| End::Return(vec![this.call_unknown(Atom::Var(params[0]), &[Atom::UNUSED])]));
        let frame = Frame::Catch { handler: params[1], mask: params[2] };
        self.define_helper(code, "catch".into(), params, None, frame, body);
        *self.helpers.catch.insert(code)
    }

    /// `atomicApplyMutVar#`.
    pub(super) fn modify(&mut self) -> CodeId {
        if let Some(code) = self.helpers.modify {
            return code;
        }
        let application =
            self.helper_thunk("application", 2, |it, vars| End::Update(it.call_unknown(vars[1], &vars[2..])));
        let first = self.selector(0);
        let code = self.helper_function("modify", 2, |this, params| {
            let (variable, function, label) = (params[0], params[1], this.fresh_label());
            let again = || Box::new(Block::from(End::Jump(label, Vec::new())));
            let body = this.block(|this| {
                let read = Action::Operate(Operation::Primitive(Primitive::ReadMutVar), vec![variable]);
                let old = this.emit_one(Rep::Pointer, false, read);
                let pair = this.allocate(application, vec![function, old]);
                let new = this.allocate(first, vec![pair]);
                let on = this.emit_one(
                    Rep::Word,
                    true,
                    Action::Operate(Operation::CompareAndSwap, vec![variable, old, new]),
                );
                End::Switch {
                    test: Test::Word,
                    on,
                    cases: vec![(1, End::Return(vec![pair]).into())],
                    default: Some(again()),
                }
            });
            let point = JoinPoint { label, params: Vec::new(), body, entry: Safepoint::default() };
            End::Join { points: vec![point], recursive: true, body: again() }
        });
        *self.helpers.modify.insert(code)
    }

    pub(super) fn builtins(&mut self) -> Builtins {
        let effect = |primitive, argument| Action::Operate(Operation::Primitive(primitive), vec![argument]);
        Builtins {
            enter: self.helper_function("enter", 1, |_, params| End::Enter(params[0])),
            perform: self
                .helper_function("perform", 1, |it, params| End::TailCall(it.unknown_call(params[0], &[Atom::UNUSED]))),
            handle: self.helper_function("handle", 2, |this, params| {
                End::TailCall(this.unknown_call(params[1], &[params[0], Atom::UNUSED]))
            }),
            handle_and_unmask: self.helper_function("handleAndUnmask", 2, |this, params| {
                let result = this.call_unknown(params[1], &[params[0], Atom::UNUSED]);
                this.emit(Vec::new(), effect(Primitive::SetMask, Atom::Word(0)));
                End::Return(vec![result])
            }),
            blackhole: self.helper_thunk("blackhole", 0, |this, vars| {
                End::Enter(this.emit_one(Rep::Pointer, false, Action::Operate(Operation::AwaitThunk, vec![vars[0]])))
            }),
            rethrow: self.helper_thunk("rethrow", 1, |this, vars| {
                this.emit(Vec::new(), effect(Primitive::Raise, vars[1]));
                End::Unreachable
            }),
        }
    }
}
