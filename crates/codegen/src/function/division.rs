//! Division. By a constant it is a multiplication, after Granlund and Montgomery (1994).

use super::*;
use cranelift_codegen::ir::types::I32;
use idler_core::Primitive;

/// For a divisor of at least 2: the least `shift` for which the multiplier, `2^(64 + shift) / divisor`
/// rounded up, is exact on all dividends of up to `bits` bits. The multiplier has at most `bits + 1`.
fn reciprocal(divisor: u64, bits: u32) -> (u128, u32) {
    let divisor = u128::from(divisor);
    let attempt = |shift: u32| {
        let multiplier = (1u128 << (64 + shift)) / divisor + 1;
        let error = multiplier * divisor - (1 << (64 + shift));
        (error <= 1 << (64 + shift - bits)).then_some((multiplier, shift))
    };
    (0..64).find_map(attempt).expect("the divisor's length in bits is such a shift")
}

impl Builder<'_> {
    pub(super) fn by_constant(&mut self, primitive: Primitive, dividend: Value, divisor: i64) -> Option<Value> {
        let quotient = match primitive {
            _ if divisor < 2 => return None,
            Primitive::WordRem if divisor.count_ones() == 1 => {
                return Some(self.ins().band_imm_s(dividend, divisor - 1));
            }
            Primitive::IntQuot | Primitive::IntRem => self.signed_quotient(dividend, divisor as u64),
            Primitive::WordQuot | Primitive::WordRem => self.unsigned_quotient(dividend, divisor as u64),
            _ => return None,
        };
        if matches!(primitive, Primitive::IntQuot | Primitive::WordQuot) {
            return Some(quotient);
        }
        let product = match divisor.count_ones() {
            1 => self.ins().ishl_imm_u(quotient, i64::from(divisor.ilog2())),
            _ => self.ins().imul_imm_s(quotient, divisor),
        };
        Some(self.ins().isub(dividend, product))
    }

    /// Processors older than the SHA extension divide 32 bits in a third of the time of 64, and most operands fit.
    /// Newer ones take as long as the operands need, so there the quick way is that for no negative operand.
    pub(super) fn by_variable(&mut self, primitive: Primitive, dividend: Value, divisor: Value) -> Value {
        let (narrow, wide, done) = (self.new_block(), self.new_block(), self.new_block());
        let (either, is_even_paced) = (self.ins().bor(dividend, divisor), std::arch::is_x86_feature_detected!("sha"));
        let unusual = if is_even_paced {
            self.ins().icmp_imm_s(IntCC::SignedLessThan, either, 0)
        } else {
            self.ins().ushr_imm_u(either, 32)
        };
        self.ins().brif(unusual, wide, &[], narrow, &[]);
        self.cursor.goto_bottom(narrow);
        let [x, y] = [dividend, divisor].map(|it| if is_even_paced { it } else { self.ins().ireduce(I32, it) });
        let is_quotient = matches!(primitive, Primitive::IntQuot | Primitive::WordQuot);
        let result = if is_quotient { self.ins().udiv(x, y) } else { self.ins().urem(x, y) };
        let result = if is_even_paced { result } else { self.ins().uextend(I64, result) };
        self.jump(done, vec![result], &[]);
        self.cursor.goto_bottom(wide);
        self.mark_cold();
        let result = match primitive {
            Primitive::IntQuot => self.ins().sdiv(dividend, divisor),
            Primitive::IntRem => self.ins().srem(dividend, divisor),
            Primitive::WordQuot => self.ins().udiv(dividend, divisor),
            _ => self.ins().urem(dividend, divisor),
        };
        self.jump(done, vec![result], &[]);
        self.cursor.goto_bottom(done);
        self.cursor.func.dfg.append_block_param(done, I64)
    }

    fn signed_quotient(&mut self, dividend: Value, divisor: u64) -> Value {
        let sign = self.ins().sshr_imm_u(dividend, 63);
        if divisor.is_power_of_two() {
            let bias = self.ins().ushr_imm_u(sign, i64::from(64 - divisor.ilog2()));
            let biased = self.ins().iadd(dividend, bias);
            return self.ins().sshr_imm_u(biased, i64::from(divisor.ilog2()));
        }
        let (multiplier, shift) = reciprocal(divisor, 63);
        let factor = self.word(multiplier as u64);
        let mut high = self.ins().smulhi(dividend, factor);
        if multiplier >= 1 << 63 {
            high = self.ins().iadd(high, dividend);
        }
        let floor = self.ins().sshr_imm_u(high, i64::from(shift));
        self.ins().isub(floor, sign)
    }

    fn unsigned_quotient(&mut self, dividend: Value, divisor: u64) -> Value {
        if divisor.is_power_of_two() {
            return self.ins().ushr_imm_u(dividend, i64::from(divisor.ilog2()));
        }
        let (multiplier, shift) = reciprocal(divisor, 64);
        let factor = self.word(multiplier as u64);
        let high = self.ins().umulhi(dividend, factor);
        if multiplier < 1 << 64 {
            return self.ins().ushr_imm_u(high, i64::from(shift));
        }
        // The multiplier's 65th bit adds the dividend, halved first so that the sum fits.
        let rest = self.ins().isub(dividend, high);
        let half = self.ins().ushr_imm_u(rest, 1);
        let sum = self.ins().iadd(half, high);
        self.ins().ushr_imm_u(sum, i64::from(shift - 1))
    }
}
