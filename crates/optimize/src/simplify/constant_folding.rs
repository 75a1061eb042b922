//! Computes primitives at compile time.

use crate::build::word;
use idler_core::{Atom, Expr, Literal, Primitive, Primitive::*};

/// A simpler expression for a pure primitive, if its arguments allow one.
pub fn fold(primitive: Primitive, atoms: &[Atom]) -> Option<Expr> {
    use Literal::{Double, Float, Word};
    let result = match (primitive, atoms) {
        (IntToWord | WordToInt | Ord | Chr, [atom]) => atom.clone(),
        (_, [Atom::Literal(Word(a)), Atom::Literal(Word(b))]) => {
            return two_words(primitive, *a, *b)
                .map(|it| Expr::Atom(word(it)))
                .or_else(|| with_overflow(primitive, *a, *b));
        }
        (_, [Atom::Literal(Word(a))]) => one_word(primitive, *a)?,
        (_, [Atom::Literal(Double(a))]) => one_double(primitive, f64::from_bits(*a))?,
        (_, [Atom::Literal(Double(a)), Atom::Literal(Double(b))]) => {
            two_doubles(primitive, f64::from_bits(*a), f64::from_bits(*b))?
        }
        (FloatNegate, [Atom::Literal(Float(a))]) => float(-f32::from_bits(*a)),
        (FloatDivide, [Atom::Literal(Float(a)), Atom::Literal(Float(b))]) if f32::from_bits(*b).is_normal() => {
            float(f32::from_bits(*a) / f32::from_bits(*b))
        }
        (_, [left, right]) => identity(primitive, left, right)?,
        _ => return None,
    };
    Some(Expr::Atom(result))
}

fn double(value: f64) -> Atom {
    Atom::Literal(Literal::Double(value.to_bits()))
}

fn float(value: f32) -> Atom {
    Atom::Literal(Literal::Float(value.to_bits()))
}

fn one_word(primitive: Primitive, a: i64) -> Option<Atom> {
    Some(match primitive {
        IntNegate => word(a.wrapping_neg()),
        IntNot => word(!a),
        NarrowInt8 => word((a as i8).into()),
        NarrowInt16 => word((a as i16).into()),
        NarrowInt32 => word((a as i32).into()),
        PopCount => word(a.count_ones().into()),
        LeadingZeros => word(a.leading_zeros().into()),
        TrailingZeros => word(a.trailing_zeros().into()),
        IntToDouble => double(a as f64),
        IntToFloat => float(a as f32),
        _ => return None,
    })
}

fn two_words(primitive: Primitive, a: i64, b: i64) -> Option<i64> {
    let (unsigned_a, unsigned_b, shift) = (a as u64, b as u64, u32::try_from(b).ok());
    Some(match primitive {
        IntAdd => a.wrapping_add(b),
        IntSubtract => a.wrapping_sub(b),
        IntMultiply => a.wrapping_mul(b),
        IntAnd => a & b,
        IntOr => a | b,
        IntXor => a ^ b,
        IntShiftLeft => a.checked_shl(shift?)?,
        IntShiftRight => a.checked_shr(shift?)?,
        IntShiftRightLogical => unsigned_a.checked_shr(shift?)? as i64,
        IntQuot => a.checked_div(b)?,
        IntRem => a.checked_rem(b)?,
        WordQuot => unsigned_a.checked_div(unsigned_b)? as i64,
        WordRem => unsigned_a.checked_rem(unsigned_b)? as i64,
        IntEqual => (a == b).into(),
        IntNotEqual => (a != b).into(),
        IntLess => (a < b).into(),
        IntLessEqual => (a <= b).into(),
        IntGreater => (a > b).into(),
        IntGreaterEqual => (a >= b).into(),
        WordLess => (unsigned_a < unsigned_b).into(),
        WordLessEqual => (unsigned_a <= unsigned_b).into(),
        WordGreater => (unsigned_a > unsigned_b).into(),
        WordGreaterEqual => (unsigned_a >= unsigned_b).into(),
        _ => return None,
    })
}

fn with_overflow(primitive: Primitive, a: i64, b: i64) -> Option<Expr> {
    let (result, overflowed) = match primitive {
        IntAddOverflow => a.overflowing_add(b),
        IntSubtractOverflow => a.overflowing_sub(b),
        IntMultiplyOverflow => a.overflowing_mul(b),
        _ => return None,
    };
    Some(Expr::Tuple(vec![word(result), word(overflowed.into())]))
}

fn one_double(primitive: Primitive, a: f64) -> Option<Atom> {
    Some(match primitive {
        DoubleNegate => double(-a),
        DoubleAbs => double(a.abs()),
        DoubleToFloat => float(a as f32),
        _ => return None,
    })
}

fn two_doubles(primitive: Primitive, a: f64, b: f64) -> Option<Atom> {
    let result = match primitive {
        DoubleAdd => a + b,
        DoubleSubtract => a - b,
        DoubleMultiply => a * b,
        DoubleDivide => a / b,
        DoubleEqual => return Some(word((a == b).into())),
        DoubleNotEqual => return Some(word((a != b).into())),
        DoubleLess => return Some(word((a < b).into())),
        DoubleLessEqual => return Some(word((a <= b).into())),
        DoubleGreater => return Some(word((a > b).into())),
        DoubleGreaterEqual => return Some(word((a >= b).into())),
        _ => return None,
    };
    // The bits of a NaN are the processor's to choose.
    (!result.is_nan()).then(|| double(result))
}

/// Laws that need at most one operand to be known.
fn identity(primitive: Primitive, left: &Atom, right: &Atom) -> Option<Atom> {
    let constant = |atom: &Atom| if let Atom::Literal(Literal::Word(word)) = atom { Some(*word) } else { None };
    Some(match (primitive, constant(left), constant(right)) {
        (IntAdd | IntOr | IntXor, Some(0), _) | (IntMultiply, Some(1), _) | (IntAnd, Some(-1), _) => right.clone(),
        (IntAdd | IntSubtract | IntOr | IntXor | AddressAdd, _, Some(0))
        | (IntShiftLeft | IntShiftRight | IntShiftRightLogical, _, Some(0))
        | (IntMultiply | IntQuot | WordQuot, _, Some(1))
        | (IntAnd, _, Some(-1)) => left.clone(),
        (IntMultiply | IntAnd, Some(0), _) | (IntMultiply | IntAnd, _, Some(0)) | (IntRem | WordRem, _, Some(1)) => {
            word(0)
        }
        (IntEqual | IntLessEqual | IntGreaterEqual, ..) if left == right => word(1),
        (IntNotEqual | IntLess | IntGreater | IntSubtract, ..) if left == right => word(0),
        _ => return None,
    })
}
