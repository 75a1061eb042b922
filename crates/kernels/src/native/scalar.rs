//! One operator on machine values. Where Cranelift has an instruction for vectors too, it takes those.

use super::body::Body;
use super::new_block;
use crate::language::{Operator, Operator::*, Sign, Sign::*, Slot, Type, element_sign, element_type};
use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::types::{F32, F64, I32, I64};
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData, Value};
use cranelift_codegen::isa::CallConv;
use idler_core::Element;

/// An address, and a displacement from it.
pub type Place = (Value, i32);

pub const UNALIGNED: MemFlagsData = MemFlagsData::new().with_notrap();

pub fn machine_type(ty: Type) -> ir::Type {
    match ty {
        Type::Word => I64,
        Type::Float => F32,
        Type::Double => F64,
    }
}

pub fn less(sign: Sign) -> IntCC {
    if sign == Signed { IntCC::SignedLessThan } else { IntCC::UnsignedLessThan }
}

fn stored_type(element: Element) -> ir::Type {
    match element_type(element) {
        Type::Word => ir::Type::int_with_byte_size(element.bytes() as u16).unwrap_or(I64),
        ty => machine_type(ty),
    }
}

impl Body<'_> {
    pub fn argument(&mut self, slot: Slot, ty: ir::Type) -> Value {
        let frame = self.frame;
        self.ins().load(ty, MemFlagsData::trusted(), frame, 8 * slot.0 as i32)
    }

    /// For any operator but those of the index and of memory. A comparison of vectors gives a mask.
    pub fn operate(&mut self, operator: Operator, operands: &[Value], ty: Type) -> Value {
        let result = machine_type(ty);
        match (operator, operands) {
            (Argument(slot), _) => self.argument(slot, result),
            (Constant(bits), _) if ty == Type::Float => self.ins().f32const(Ieee32::with_bits(bits as u32)),
            (Constant(bits), _) if ty == Type::Double => self.ins().f64const(Ieee64::with_bits(bits)),
            (Constant(bits), _) => self.ins().iconst(I64, bits as i64),
            (Math(name), _) => self.call(name, operands, result),
            (_, &[x]) => self.unary(operator, x, result),
            (_, &[x, y]) if operator.compares() => {
                let holds = self.compare(operator, x, y);
                if self.type_of(x).is_vector() { holds } else { self.ins().uextend(I64, holds) }
            }
            (_, &[x, y]) => self.binary(operator, x, y),
            (Select, &[truth, yes, no]) => self.ins().select(truth, yes, no),
            _ => unreachable!("{operator:?} is not arithmetic"),
        }
    }

    fn unary(&mut self, operator: Operator, x: Value, result: ir::Type) -> Value {
        let flags = MemFlagsData::new();
        match (operator, self.type_of(x), result) {
            (Negate, ..) => self.ins().fneg(x),
            (Abs, ..) => self.ins().fabs(x),
            (Sqrt, ..) => self.ins().sqrt(x),
            (Floor, ..) => self.ins().floor(x),
            (Ceiling, ..) => self.ins().ceil(x),
            (Truncate, ..) => self.ins().trunc(x),
            (Round, ..) => self.ins().nearest(x),
            (PopCount, ..) => self.ins().popcnt(x),
            (LeadingZeros, ..) => self.ins().clz(x),
            (TrailingZeros, ..) => self.ins().ctz(x),
            (ByteSwap, ..) => self.ins().bswap(x),
            (Convert(Signed), I64, _) => self.ins().fcvt_from_sint(result, x),
            (Convert(Unsigned), I64, _) => self.ins().fcvt_from_uint(result, x),
            (Convert(_), _, I64) => self.ins().fcvt_to_sint_sat(I64, x),
            (Convert(_), _, F32) => self.ins().fdemote(F32, x),
            (Convert(_), ..) => self.ins().fpromote(F64, x),
            (Reinterpret, F32, _) => {
                let bits = self.ins().bitcast(I32, flags, x);
                self.ins().uextend(I64, bits)
            }
            (Reinterpret, _, F32) => {
                let bits = self.ins().ireduce(I32, x);
                self.ins().bitcast(F32, flags, bits)
            }
            (Reinterpret, ..) => self.ins().bitcast(result, flags, x),
            _ => unreachable!("{operator:?} does not take one operand"),
        }
    }

    fn binary(&mut self, operator: Operator, x: Value, y: Value) -> Value {
        match (operator, self.type_of(x).lane_type().is_float()) {
            (Add, true) => self.ins().fadd(x, y),
            (Subtract, true) => self.ins().fsub(x, y),
            (Multiply, true) => self.ins().fmul(x, y),
            (Divide, _) => self.ins().fdiv(x, y),
            (Add, _) => self.ins().iadd(x, y),
            (Subtract, _) => self.ins().isub(x, y),
            (Multiply, _) => self.ins().imul(x, y),
            (MultiplyHigh(Signed), _) => self.ins().smulhi(x, y),
            (MultiplyHigh(Unsigned), _) => self.ins().umulhi(x, y),
            (And, _) => self.ins().band(x, y),
            (Or, _) => self.ins().bor(x, y),
            (Xor, _) => self.ins().bxor(x, y),
            (ShiftLeft, _) => self.ins().ishl(x, y),
            (ShiftRight(Signed), _) => self.ins().sshr(x, y),
            (ShiftRight(Unsigned), _) => self.ins().ushr(x, y),
            (Quot(_) | Rem(_), _) => self.divide(operator, x, y),
            _ => unreachable!("{operator:?} does not take two operands"),
        }
    }

    fn compare(&mut self, operator: Operator, x: Value, y: Value) -> Value {
        match (operator, self.type_of(x).lane_type().is_float()) {
            (Less(sign), false) => self.ins().icmp(less(sign), x, y),
            (_, false) => self.ins().icmp(IntCC::Equal, x, y),
            // Turned round, these need no second branch for NaN.
            (Less(_), true) => self.ins().fcmp(FloatCC::GreaterThan, y, x),
            (LessEqual, true) => self.ins().fcmp(FloatCC::GreaterThanOrEqual, y, x),
            (_, true) => self.ins().fcmp(FloatCC::Equal, x, y),
        }
    }

    fn divide_as(&mut self, operator: Operator, x: Value, y: Value) -> Value {
        match operator {
            Quot(Signed) => self.ins().sdiv(x, y),
            Quot(Unsigned) => self.ins().udiv(x, y),
            Rem(Signed) => self.ins().srem(x, y),
            _ => self.ins().urem(x, y),
        }
    }

    /// Cranelift multiplies for a constant divisor. For others, 32 bits are often three times as fast as 64.
    fn divide(&mut self, operator: Operator, x: Value, y: Value) -> Value {
        let dfg = &self.cursor.func.dfg;
        if dfg.value_def(y).inst().is_some_and(|source| dfg.insts[source].opcode() == ir::Opcode::Iconst) {
            return self.divide_as(operator, x, y);
        }
        let ([narrow, wide], (done, [result])) =
            ([(); 2].map(|()| new_block::<0>(&mut self.cursor).0), new_block(&mut self.cursor));
        let either = self.ins().bor(x, y);
        let upper = self.ins().ushr_imm_u(either, 32);
        self.ins().brif(upper, wide, &[], narrow, &[]);
        self.cursor.goto_bottom(narrow);
        let [short_x, short_y] = [x, y].map(|it| self.ins().ireduce(I32, it));
        let short =
            self.divide_as(if matches!(operator, Quot(_)) { Quot(Unsigned) } else { Rem(Unsigned) }, short_x, short_y);
        let long = self.ins().uextend(I64, short);
        self.ins().jump(done, &[long.into()]);
        self.cursor.goto_bottom(wide);
        let long = self.divide_as(operator, x, y);
        self.ins().jump(done, &[long.into()]);
        self.cursor.goto_bottom(done);
        result
    }

    fn call(&mut self, name: &str, operands: &[Value], ty: ir::Type) -> Value {
        let name = if ty == F32 { format!("{name}f") } else { name.to_owned() };
        if !self.functions.contains(&name) {
            self.functions.push(name.clone());
        }
        let (position, table) = (self.functions.iter().take_while(|it| **it != name).count(), self.table);
        let function = self.ins().load(I64, MemFlagsData::trusted(), table, 8 * position as i32);
        let (params, returns) = (vec![ir::AbiParam::new(ty); operands.len()], vec![ir::AbiParam::new(ty)]);
        let signature =
            self.cursor.func.import_signature(ir::Signature { params, returns, call_conv: CallConv::SystemV });
        let call = self.ins().call_indirect(signature, function, operands);
        self.cursor.func.dfg.first_result(call)
    }

    pub fn element_address(&mut self, element: Element, slot: Slot, index: Value) -> Value {
        let (array, offset) = (self.arrays[&slot], self.ins().ishl_imm_u(index, i64::from(element.bytes().ilog2())));
        self.ins().iadd(array, offset)
    }

    pub fn load(&mut self, element: Element, (address, displacement): Place) -> Value {
        let value = self.ins().load(stored_type(element), UNALIGNED, address, displacement);
        match element_sign(element) {
            _ if stored_type(element) == machine_type(element_type(element)) => value,
            Signed => self.ins().sextend(I64, value),
            Unsigned => self.ins().uextend(I64, value),
        }
    }

    pub fn store(&mut self, element: Element, (address, displacement): Place, mut value: Value) {
        if stored_type(element) != self.type_of(value) {
            value = self.ins().ireduce(stored_type(element), value);
        }
        self.ins().store(UNALIGNED, value, address, displacement);
    }
}
