//! Entering and leaving functions, calls, and evaluation.
//!
//! The heap pointer is the first argument and the first result. What fits no register goes through
//! the context, so that no call has arguments on the stack and any tail call is a jump.

use super::*;
use crate::shapes;
use cranelift_codegen::isa::CallConv;
use idler_abi::object::{TAG_MASK, THUNK_RESULT};
use idler_abi::{ARGUMENT_WORDS, Context, Request};
use stg::{Action, Call, Callee, End, Frame, Operation};

/// Besides the heap pointer.
const WORD_REGISTERS: usize = 5;
const FLOAT_REGISTERS: usize = 8;

/// For each value, the index of its word in the context if it has no register.
fn overflow(types: &[Type]) -> Vec<Option<usize>> {
    let (mut words, mut floats, mut spilled) = (0..WORD_REGISTERS, 0..FLOAT_REGISTERS, 0..);
    let register = |kind: &Type| if kind.is_float() { floats.next() } else { words.next() };
    types.iter().map(register).map(|register| if register.is_some() { None } else { spilled.next() }).collect()
}

fn in_registers(types: &[Type]) -> Vec<ir::AbiParam> {
    let held = types.iter().zip(overflow(types)).filter(|(_, spilled)| spilled.is_none()).map(|(&kind, _)| kind);
    [I64].into_iter().chain(held).map(ir::AbiParam::new).collect()
}

fn signature(params: &[Type], returns: &[Type]) -> ir::Signature {
    ir::Signature { params: in_registers(params), returns: in_registers(returns), call_conv: CallConv::Tail }
}

pub(super) fn argument_offset(index: usize) -> i32 {
    field!(arguments) + word_offset(index, 0)
}

enum Address {
    Code(stg::CodeId),
    Computed(Value),
}

impl Builder<'_> {
    pub(super) fn import(&mut self, signature: ir::Signature) -> ir::SigRef {
        *self.signatures.entry(signature).or_insert_with_key(|it| self.cursor.func.import_signature(it.clone()))
    }

    fn function_ref(&mut self, code: stg::CodeId, signature: ir::SigRef) -> ir::FuncRef {
        let name = self.external_name(Target::Code(code));
        self.cursor.func.import_function(ir::ExtFuncData { name, signature, colocated: true, patchable: false })
    }

    /// Stores the values that have no register, and gives the heap pointer and the rest.
    fn send(&mut self, values: &[Value]) -> (Vec<Type>, Vec<Value>) {
        let types: Vec<Type> = values.iter().map(|&value| self.type_of(value)).collect();
        let mut registers = vec![self.heap_pointer()];
        for (&value, spilled) in values.iter().zip(overflow(&types)) {
            match spilled {
                None => registers.push(value),
                Some(index) if index < ARGUMENT_WORDS => self.store_context(value, argument_offset(index)),
                Some(_) => self.refusal = Some(format!("a call has more than {ARGUMENT_WORDS} arguments or results")),
            }
        }
        (types, registers)
    }

    fn receive(&mut self, registers: &[Value], types: &[Type]) -> Vec<Value> {
        (self.path.heap, self.path.heap_offset) = (registers[0], 0);
        let mut registers = registers[1..].iter().copied();
        let value = |(&kind, spilled)| match spilled {
            None => registers.next(),
            Some(index) => {
                let context = self.context();
                Some(self.ins().load(kind, TRUSTED, context, argument_offset(index)))
            }
        };
        types.iter().zip(overflow(types)).filter_map(value).collect()
    }

    pub(super) fn prologue(&mut self, id: stg::CodeId) {
        let (code, block) = (self.code, self.new_block());
        let types = self.var_types(&code.params);
        self.returns = self.return_types();
        self.cursor.func.signature = signature(&types, &self.returns);
        let params = self.cursor.func.signature.params.clone();
        let dfg = &mut self.cursor.func.dfg;
        let registers: Vec<Value> = params.iter().map(|it| dfg.append_block_param(block, it.value_type)).collect();
        self.cursor.goto_bottom(block);
        let values = self.receive(&registers, &types);
        self.bind(&code.params, &values);
        if let Some(closure) = &code.closure {
            for (index, &var) in closure.captured.iter().enumerate() {
                self.load_field(var, Atom::Var(closure.var), closure.shape, index);
            }
        }
        match code.frame {
            Frame::Plain => {}
            Frame::Update(thunk) => {
                let (blackhole, pointer) = (self.load_context(field!(blackhole)), self.pointer(thunk));
                self.store(blackhole, pointer, 0);
                self.save_in(thunk, 0);
            }
            Frame::Catch { handler, mask } => {
                self.save_in(handler, 0);
                let mask = self.atom(Atom::Var(mask));
                self.store_slot(mask, 1);
            }
        }
        if self.needs_stack_check(id) {
            let (top, limit) = (self.ins().get_stack_pointer(I64), self.load_context(field!(stack_limit)));
            let room = self.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, top, limit);
            self.poll_unless(room, &code.entry, 0);
        }
    }

    /// A tail call returns whatever its callee does, so only the other ways out count. Beside a return of
    /// anything but one pointer, entering a thunk is a way to raise an exception.
    fn return_types(&self) -> Vec<Type> {
        let (mut returned, mut enters) = (None::<&[Atom]>, false);
        self.code.body.for_each_block(&mut |block| {
            enters |= matches!(block.end, End::Enter(_));
            if matches!(block.end, End::Return(_) | End::Update(_))
                && returned.is_none_or(|it| block.end.atoms().len() > it.len())
            {
                returned = Some(block.end.atoms());
            }
        });
        match returned {
            Some(atoms) => atoms.iter().map(|&atom| machine_type(self.unit.program.rep(atom))).collect(),
            None => Vec::from_iter(enters.then_some(I64)),
        }
    }

    /// Every cycle of calls must pass a check. A function that only evaluates leaves it to the thunks,
    /// and any cycle of known tail calls has one to a code that is numbered no higher than its caller.
    fn needs_stack_check(&self, id: stg::CodeId) -> bool {
        let (mut needed, is_thunk) = (false, matches!(self.code.frame, Frame::Update(_)));
        self.code.body.for_each_block(&mut |block| {
            needed |= block.statements.iter().any(|statement| match statement.action {
                Action::Call(_) | Action::Operate(Operation::AwaitThunk, _) => true,
                Action::Evaluate(_) => is_thunk,
                _ => false,
            });
            if let End::TailCall(call) = &block.end {
                needed |= !matches!(call.callee, Callee::Direct(callee) if callee > id);
            }
        });
        needed
    }

    pub(super) fn load_field(&mut self, result: Var, object: Atom, shape: stg::ShapeId, index: usize) {
        let (shape, object) = (&self.unit.program.shapes[shape.index()], self.atom(object));
        let (kind, offset) =
            (self.var_types(&[result])[0], word_offset(shapes::first_field(shape) + index, shapes::tag(shape)));
        let value = self.ins().load(kind, TRUSTED, object, offset);
        self.bind(&[result], &[value]);
    }

    /// Code that cannot be reached may return something else than the rest of the function.
    pub(super) fn leave(&mut self, values: &[Value]) {
        if !values.iter().map(|&value| self.type_of(value)).eq(self.returns.iter().copied()) {
            return self.unreachable();
        }
        let (_, registers) = self.send(values);
        self.ins().return_(&registers);
    }

    pub(super) fn unreachable(&mut self) {
        self.ins().trap(ir::TrapCode::unwrap_user(1));
    }

    fn entry_code(&mut self, closure: Value, tag: u64) -> Value {
        let layout = self.ins().uload32(TRUSTED, closure, word_offset(0, tag));
        let context = self.context();
        let entry = self.ins().iadd(context, layout);
        self.load(entry, size_of::<Context>() as i32)
    }

    fn address(&mut self, callee: Callee, arguments: &[Value]) -> Address {
        let arity = arguments.len().saturating_sub(1);
        let fallback = match callee {
            Callee::Direct(code) => return Address::Code(code),
            Callee::Entry => return Address::Computed(self.entry_code(arguments[arity], arity as u64)),
            Callee::Unknown(fallback) => fallback,
        };
        let (fits, misfits, chosen) = (self.new_block(), self.new_block(), self.new_block());
        let untagged = self.ins().iadd_imm_s(arguments[arity], -(arity as i64));
        let difference = self.ins().band_imm_s(untagged, TAG_MASK as i64);
        self.ins().brif(difference, misfits, &[], fits, &[]);
        self.cursor.goto_bottom(fits);
        let entry = self.entry_code(untagged, 0);
        self.jump(chosen, vec![entry], &[]);
        self.cursor.goto_bottom(misfits);
        self.mark_cold();
        let any = self.import(signature(&[], &[]));
        let fallback = self.function_ref(fallback, any);
        let fallback = self.ins().func_addr(I64, fallback);
        self.jump(chosen, vec![fallback], &[]);
        self.cursor.goto_bottom(chosen);
        Address::Computed(self.cursor.func.dfg.append_block_param(chosen, I64))
    }

    fn call_address(
        &mut self,
        address: Address,
        arguments: &[Value],
        results: &[Type],
        after: &Safepoint,
    ) -> Vec<Value> {
        let (types, registers) = self.send(arguments);
        let signature = self.import(signature(&types, results));
        let returned = self.collecting(after, |this| match address {
            Address::Computed(address) => this.ins().call_indirect(signature, address, &registers),
            Address::Code(code) => {
                let callee = this.function_ref(code, signature);
                this.ins().call(callee, &registers)
            }
        });
        self.receive(&returned, results)
    }

    fn jump_to_address(&mut self, address: Address, arguments: &[Value]) {
        let (types, registers) = self.send(arguments);
        let signature = self.import(signature(&types, &self.returns));
        match address {
            Address::Computed(address) => self.ins().return_call_indirect(signature, address, &registers),
            Address::Code(code) => {
                let callee = self.function_ref(code, signature);
                self.ins().return_call(callee, &registers)
            }
        };
    }

    pub(super) fn call(&mut self, call: &Call, results: &[Var], after: &Safepoint) -> Vec<Value> {
        let arguments = self.atoms(&call.arguments);
        let address = self.address(call.callee, &arguments);
        self.call_address(address, &arguments, &self.var_types(results), after)
    }

    pub(super) fn tail_call(&mut self, call: &Call) {
        let arguments = self.atoms(&call.arguments);
        let address = self.address(call.callee, &arguments);
        self.jump_to_address(address, &arguments);
    }

    /// Gives the two results. The arguments are in the context already, or else are these.
    pub(super) fn request(&mut self, request: Request, arguments: &[Value], after: &Safepoint) -> Vec<Value> {
        let context = self.context();
        self.store_word(request as u64, context, field!(request));
        for (index, &argument) in arguments.iter().enumerate() {
            self.store(argument, context, argument_offset(index));
        }
        let stub = self.load(context, field!(request_stub));
        self.call_address(Address::Computed(stub), &[], &[I64, I64], after)
    }

    /// Gives the edges on which the value is at hand, and goes on where the thunk must be entered.
    fn find_value(&mut self, source: Atom) -> (Value, Vec<Edge>) {
        let (pointer, mut found) = (self.atom(source), Vec::new());
        if !matches!(source, Atom::Caf(_)) {
            let tag = self.ins().band_imm_s(pointer, TAG_MASK as i64);
            found.push(self.fork_cold(tag).with(&[pointer]));
        }
        let result = self.load(pointer, word_offset(THUNK_RESULT, 0));
        let tag = self.ins().band_imm_s(result, TAG_MASK as i64);
        let updated = self.fork_cold(tag).with(&[result]);
        if !found.is_empty() {
            self.cursor.func.layout.set_cold(updated.block);
        }
        found.push(updated);
        (pointer, found)
    }

    pub(super) fn evaluate(&mut self, source: Atom, after: &Safepoint) -> Vec<Value> {
        let (thunk, mut edges) = self.find_value(source);
        let entry = self.entry_code(thunk, 0);
        self.forget_all_but(&after.live);
        self.save(&self.kept(&after.live));
        // The copies keep the registers of the call from being forced on the usual path.
        let thunk = self.ins().iadd_imm_s(thunk, 0);
        let (heap, offset) = (self.path.heap, std::mem::take(&mut self.path.heap_offset));
        self.path.heap = self.ins().iadd_imm_s(heap, offset as i64);
        let value = self.call_address(Address::Computed(entry), &[thunk], &[I64], after)[0];
        let (heap, value) = (self.path.heap, self.ins().iadd_imm_s(value, 0));
        self.path.heap = self.ins().iadd_imm_s(heap, 0);
        edges.push(self.edge(&[value]));
        self.merge(edges, &after.live)
    }

    pub(super) fn enter(&mut self, source: Atom) {
        let (thunk, edges) = self.find_value(source);
        let entry = self.entry_code(thunk, 0);
        self.jump_to_address(Address::Computed(entry), &[thunk]);
        let value = self.merge(edges, &[]);
        self.leave(&value);
    }
}
