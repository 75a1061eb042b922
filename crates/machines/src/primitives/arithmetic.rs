//! Primitives on numbers.

use crate::heap::Value::{self, Double, Float, Word};
use idler_core::Primitive::{self, *};

impl<C> Value<C> {
    /// The bits of any number, as memory would hold them. What nothing was meant to look at counts as zero.
    pub fn word(&self) -> i64 {
        match self {
            Word(word) => *word,
            Float(number) => number.to_bits().into(),
            Double(number) => number.to_bits() as i64,
            _ => 0,
        }
    }

    pub fn float(&self) -> f32 {
        f32::from_bits(self.word() as u32)
    }

    pub fn double(&self) -> f64 {
        f64::from_bits(self.word() as u64)
    }
}

/// The results, if the primitive is one on numbers.
pub fn calculate<C>(primitive: Primitive, operands: &[Value<C>]) -> Option<(Value<C>, Option<Value<C>>)> {
    match operands {
        [x] => Some((unary(primitive, x)?, None)),
        [x, y] => binary(primitive, x, y).map(|result| (result, None)).or_else(|| {
            let (first, second) = wide(primitive, x.word(), y.word())?;
            Some((Word(first), Some(Word(second))))
        }),
        _ => None,
    }
}

fn unary<C>(primitive: Primitive, x: &Value<C>) -> Option<Value<C>> {
    let (word, float, double) = (x.word(), x.float(), x.double());
    Some(match primitive {
        IntToWord | WordToInt | Ord | Chr | IntToAddress | AddressToInt => Word(word),
        IntNegate => Word(word.wrapping_neg()),
        IntNot => Word(!word),
        NarrowInt8 => Word((word as i8).into()),
        NarrowInt16 => Word((word as i16).into()),
        NarrowInt32 => Word((word as i32).into()),
        PopCount => Word(word.count_ones().into()),
        LeadingZeros => Word(word.leading_zeros().into()),
        TrailingZeros => Word(word.trailing_zeros().into()),
        ByteSwap => Word(word.swap_bytes()),
        IntToDouble => Double(word as f64),
        IntToFloat => Float(word as f32),
        WordToDouble => Double(word as u64 as f64),
        WordToFloat => Float(word as u64 as f32),
        DoubleToInt => Word(double as i64),
        FloatToInt => Word(float as i64),
        DoubleToFloat => Float(double as f32),
        FloatToDouble => Double(float.into()),
        DoubleToBits => Word(double.to_bits() as i64),
        FloatToBits => Word(float.to_bits().into()),
        BitsToDouble => Double(f64::from_bits(word as u64)),
        BitsToFloat => Float(f32::from_bits(word as u32)),
        DoubleNegate => Double(-double),
        DoubleAbs => Double(double.abs()),
        DoubleSqrt => Double(double.sqrt()),
        DoubleFloor => Double(double.floor()),
        DoubleCeiling => Double(double.ceil()),
        DoubleTruncate => Double(double.trunc()),
        DoubleRound => Double(double.round_ties_even()),
        FloatNegate => Float(-float),
        FloatAbs => Float(float.abs()),
        FloatSqrt => Float(float.sqrt()),
        _ => return None,
    })
}

fn binary<C>(primitive: Primitive, left: &Value<C>, right: &Value<C>) -> Option<Value<C>> {
    let (x, y) = (left.word(), right.word());
    Some(match primitive {
        IntAdd | AddressAdd => Word(x.wrapping_add(y)),
        IntSubtract => Word(x.wrapping_sub(y)),
        IntMultiply => Word(x.wrapping_mul(y)),
        IntAnd => Word(x & y),
        IntOr => Word(x | y),
        IntXor => Word(x ^ y),
        IntShiftLeft => Word(x.wrapping_shl(y as u32)),
        IntShiftRight => Word(x.wrapping_shr(y as u32)),
        IntShiftRightLogical => Word((x as u64).wrapping_shr(y as u32) as i64),
        IntQuot => Word(x.checked_div(y).unwrap_or(x)),
        IntRem => Word(x.checked_rem(y).unwrap_or(0)),
        WordQuot => Word((x as u64).checked_div(y as u64).unwrap_or(0) as i64),
        WordRem => Word((x as u64).checked_rem(y as u64).unwrap_or(0) as i64),
        DoubleAdd => Double(left.double() + right.double()),
        DoubleSubtract => Double(left.double() - right.double()),
        DoubleMultiply => Double(left.double() * right.double()),
        DoubleDivide => Double(left.double() / right.double()),
        FloatAdd => Float(left.float() + right.float()),
        FloatSubtract => Float(left.float() - right.float()),
        FloatMultiply => Float(left.float() * right.float()),
        FloatDivide => Float(left.float() / right.float()),
        _ => Word(compare(primitive, left, right)?.into()),
    })
}

fn compare<C>(primitive: Primitive, left: &Value<C>, right: &Value<C>) -> Option<bool> {
    let real = |value: &Value<C>| if let Float(number) = value { f64::from(*number) } else { value.double() };
    let (x, y) = (left.word(), right.word());
    Some(match primitive {
        IntEqual => x == y,
        IntNotEqual => x != y,
        IntLess => x < y,
        IntLessEqual => x <= y,
        IntGreater => x > y,
        IntGreaterEqual => x >= y,
        WordLess => (x as u64) < y as u64,
        WordLessEqual => x as u64 <= y as u64,
        WordGreater => x as u64 > y as u64,
        WordGreaterEqual => x as u64 >= y as u64,
        DoubleEqual | FloatEqual => real(left) == real(right),
        DoubleNotEqual | FloatNotEqual => real(left) != real(right),
        DoubleLess | FloatLess => real(left) < real(right),
        DoubleLessEqual | FloatLessEqual => real(left) <= real(right),
        DoubleGreater | FloatGreater => real(left) > real(right),
        DoubleGreaterEqual | FloatGreaterEqual => real(left) >= real(right),
        _ => return None,
    })
}

fn wide(primitive: Primitive, x: i64, y: i64) -> Option<(i64, i64)> {
    let (result, overflowed) = match primitive {
        IntAddOverflow => x.overflowing_add(y),
        IntSubtractOverflow => x.overflowing_sub(y),
        IntMultiplyOverflow => x.overflowing_mul(y),
        WordMultiplyWide => {
            let product = u128::from(x as u64) * u128::from(y as u64);
            return Some(((product >> 64) as i64, product as i64));
        }
        _ => return None,
    };
    Some((result, overflowed.into()))
}
