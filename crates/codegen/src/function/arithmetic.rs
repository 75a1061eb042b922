//! Primitives on numbers.

use super::*;
use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::types::{I8, I16, I32};
use idler_core::Primitive::{self, *};

impl Builder<'_> {
    /// `None` for a primitive that is not arithmetic.
    pub(super) fn arithmetic(&mut self, primitive: Primitive, atoms: &[Atom], values: &[Value]) -> Option<Vec<Value>> {
        match (values, atoms) {
            (&[x], _) => self.unary(primitive, x).map(|value| vec![value]),
            (&[x, _], &[_, Atom::Word(divisor)]) if let Some(value) = self.by_constant(primitive, x, divisor) => {
                Some(vec![value])
            }
            (&[x, _], &[_, Atom::Word(factor)]) | (&[_, x], &[Atom::Word(factor), _])
                if primitive == IntMultiply && factor.count_ones() == 1 =>
            {
                Some(vec![self.ins().ishl_imm_u(x, i64::from(factor.trailing_zeros()))])
            }
            (&[x, y], _) => {
                self.binary(primitive, x, y).map(|value| vec![value]).or_else(|| self.wide(primitive, x, y))
            }
            _ => None,
        }
    }

    /// The operand and the count, if the value is made by such a shift by a constant.
    fn as_shift(&self, value: Value, wanted: ir::Opcode) -> Option<(Value, i64)> {
        let dfg = &self.cursor.func.dfg;
        let source = |value| Some(dfg.insts[dfg.value_def(value).inst()?]);
        let ir::InstructionData::Binary { opcode, args: [operand, count] } = source(value)? else { return None };
        let ir::InstructionData::UnaryImm { imm, .. } = source(count)? else { return None };
        (opcode == wanted).then_some((operand, imm.bits()))
    }

    /// An index as a number of bytes. One that was made from a number of bytes is not shifted to and fro.
    pub(super) fn scale(&mut self, index: Value, power: i64) -> Value {
        match self.as_shift(index, ir::Opcode::Ushr) {
            _ if power == 0 => index,
            Some((bytes, down))
                if down == power
                    && self.as_shift(bytes, ir::Opcode::Ishl).is_some_and(|(_, up)| (power..64).contains(&up)) =>
            {
                bytes
            }
            _ => self.ins().ishl_imm_u(index, power),
        }
    }

    pub(super) fn extend(&mut self, word: Value, from: Type, signed: bool) -> Value {
        if from == I64 {
            return word;
        }
        let narrow = self.ins().ireduce(from, word);
        if signed { self.ins().sextend(I64, narrow) } else { self.ins().uextend(I64, narrow) }
    }

    pub(super) fn bits_to_float(&mut self, bits: Value, kind: Type) -> Value {
        let bits = if kind == F32 { self.ins().ireduce(I32, bits) } else { bits };
        self.ins().bitcast(kind, MemFlagsData::new(), bits)
    }

    fn unary(&mut self, primitive: Primitive, x: Value) -> Option<Value> {
        Some(match primitive {
            IntToWord | WordToInt | Ord | Chr | IntToAddress | AddressToInt => x,
            IntNegate => self.ins().ineg(x),
            IntNot => self.ins().bnot(x),
            NarrowInt8 => self.extend(x, I8, true),
            NarrowInt16 => self.extend(x, I16, true),
            NarrowInt32 => self.extend(x, I32, true),
            PopCount => self.ins().popcnt(x),
            LeadingZeros => self.ins().clz(x),
            TrailingZeros => self.ins().ctz(x),
            ByteSwap => self.ins().bswap(x),
            IntToDouble => self.ins().fcvt_from_sint(F64, x),
            IntToFloat => self.ins().fcvt_from_sint(F32, x),
            WordToDouble => self.ins().fcvt_from_uint(F64, x),
            WordToFloat => self.ins().fcvt_from_uint(F32, x),
            DoubleToInt | FloatToInt => self.ins().fcvt_to_sint_sat(I64, x),
            DoubleToFloat => self.ins().fdemote(F32, x),
            FloatToDouble => self.ins().fpromote(F64, x),
            DoubleToBits => self.ins().bitcast(I64, MemFlagsData::new(), x),
            FloatToBits => {
                let bits = self.ins().bitcast(I32, MemFlagsData::new(), x);
                self.ins().uextend(I64, bits)
            }
            BitsToDouble => self.bits_to_float(x, F64),
            BitsToFloat => self.bits_to_float(x, F32),
            DoubleNegate | FloatNegate => self.ins().fneg(x),
            DoubleAbs | FloatAbs => self.ins().fabs(x),
            DoubleSqrt | FloatSqrt => self.ins().sqrt(x),
            DoubleFloor => self.ins().floor(x),
            DoubleCeiling => self.ins().ceil(x),
            DoubleTruncate => self.ins().trunc(x),
            DoubleRound => self.ins().nearest(x),
            _ => return None,
        })
    }

    fn binary(&mut self, primitive: Primitive, x: Value, y: Value) -> Option<Value> {
        Some(match primitive {
            IntAdd | AddressAdd => self.ins().iadd(x, y),
            IntSubtract => self.ins().isub(x, y),
            IntMultiply => self.ins().imul(x, y),
            IntAnd => self.ins().band(x, y),
            IntOr => self.ins().bor(x, y),
            IntXor => self.ins().bxor(x, y),
            IntShiftLeft => self.ins().ishl(x, y),
            IntShiftRight => self.ins().sshr(x, y),
            IntShiftRightLogical => self.ins().ushr(x, y),
            IntQuot | IntRem | WordQuot | WordRem => self.by_variable(primitive, x, y),
            DoubleAdd | FloatAdd => self.ins().fadd(x, y),
            DoubleSubtract | FloatSubtract => self.ins().fsub(x, y),
            DoubleMultiply | FloatMultiply => self.ins().fmul(x, y),
            DoubleDivide | FloatDivide => self.ins().fdiv(x, y),
            _ => {
                let holds = self.compare(primitive, x, y)?;
                self.ins().uextend(I64, holds)
            }
        })
    }

    fn compare(&mut self, primitive: Primitive, x: Value, y: Value) -> Option<Value> {
        Some(match primitive {
            IntEqual | SameObject => self.ins().icmp(IntCC::Equal, x, y),
            IntNotEqual => self.ins().icmp(IntCC::NotEqual, x, y),
            IntLess => self.ins().icmp(IntCC::SignedLessThan, x, y),
            IntLessEqual => self.ins().icmp(IntCC::SignedLessThanOrEqual, x, y),
            IntGreater => self.ins().icmp(IntCC::SignedGreaterThan, x, y),
            IntGreaterEqual => self.ins().icmp(IntCC::SignedGreaterThanOrEqual, x, y),
            WordLess => self.ins().icmp(IntCC::UnsignedLessThan, x, y),
            WordLessEqual => self.ins().icmp(IntCC::UnsignedLessThanOrEqual, x, y),
            WordGreater => self.ins().icmp(IntCC::UnsignedGreaterThan, x, y),
            WordGreaterEqual => self.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, x, y),
            DoubleEqual | FloatEqual => self.ins().fcmp(FloatCC::Equal, x, y),
            DoubleNotEqual | FloatNotEqual => self.ins().fcmp(FloatCC::NotEqual, x, y),
            // Turned round, these need no second branch for NaN.
            DoubleLess | FloatLess => self.ins().fcmp(FloatCC::GreaterThan, y, x),
            DoubleLessEqual | FloatLessEqual => self.ins().fcmp(FloatCC::GreaterThanOrEqual, y, x),
            DoubleGreater | FloatGreater => self.ins().fcmp(FloatCC::GreaterThan, x, y),
            DoubleGreaterEqual | FloatGreaterEqual => self.ins().fcmp(FloatCC::GreaterThanOrEqual, x, y),
            _ => return None,
        })
    }

    fn wide(&mut self, primitive: Primitive, x: Value, y: Value) -> Option<Vec<Value>> {
        let (result, overflowed) = match primitive {
            IntAddOverflow => self.ins().sadd_overflow(x, y),
            IntSubtractOverflow => self.ins().ssub_overflow(x, y),
            IntMultiplyOverflow => self.ins().smul_overflow(x, y),
            WordMultiplyWide => return Some(vec![self.ins().umulhi(x, y), self.ins().imul(x, y)]),
            _ => return None,
        };
        Some(vec![result, self.ins().uextend(I64, overflowed)])
    }
}
