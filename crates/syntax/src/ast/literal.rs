//! Literals, with their exact values.

use super::Text;
use serde::{Deserialize, Serialize};

/// An integer of any size: decimal digits with no leading zeros, after a `-` if it is negative or `-0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Integer(pub Text);

impl Integer {
    /// Its low 64 bits, in two's complement.
    pub fn wrapping(&self) -> i64 {
        let digits = self.0.bytes().filter(u8::is_ascii_digit);
        let magnitude = digits.fold(0i64, |total, digit| total.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')));
        if self.0.starts_with('-') { magnitude.wrapping_neg() } else { magnitude }
    }

    pub fn negated(&self) -> Integer {
        match self.0.strip_prefix('-') {
            Some(magnitude) => Integer(magnitude.into()),
            None => Integer(format!("-{}", self.0).into()),
        }
    }
}

/// `mantissa * 10 ^ exponent`, exactly.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Decimal {
    pub mantissa: Integer,
    pub exponent: i32,
}

impl Decimal {
    /// The nearest `Double`.
    pub fn to_f64(&self) -> f64 {
        self.scientific().parse().unwrap_or(f64::NAN)
    }

    /// The nearest `Float`.
    pub fn to_f32(&self) -> f32 {
        self.scientific().parse().unwrap_or(f32::NAN)
    }

    pub fn negated(&self) -> Decimal {
        Decimal { mantissa: self.mantissa.negated(), exponent: self.exponent }
    }

    fn scientific(&self) -> String {
        format!("{}e{}", self.mantissa.0, self.exponent)
    }
}

/// Characters are code points, since Haskell's include the surrogates.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Integer(Integer),
    Fractional(Decimal),
    Char(u32),
    String(Vec<u32>),
    /// `1#`
    UnboxedInt(i64),
    /// `1##`
    UnboxedWord(u64),
    /// `1.0#`
    UnboxedFloat(f32),
    /// `1.0##`
    UnboxedDouble(f64),
    /// `'a'#`
    UnboxedChar(u32),
    /// `"a"#`
    UnboxedString(Vec<u8>),
}

impl Literal {
    /// No `Integer` or `Rational` can hold its sign, which matters to a `Double`.
    pub fn is_negative_zero(&self) -> bool {
        matches!(self, Literal::Integer(digits) | Literal::Fractional(Decimal { mantissa: digits, .. }) if &*digits.0 == "-0")
    }

    /// `None` unless it is a signed number.
    pub fn negated(&self) -> Option<Literal> {
        Some(match self {
            Literal::Integer(value) => Literal::Integer(value.negated()),
            Literal::Fractional(value) => Literal::Fractional(value.negated()),
            Literal::UnboxedInt(value) => Literal::UnboxedInt(value.wrapping_neg()),
            Literal::UnboxedFloat(value) => Literal::UnboxedFloat(-value),
            Literal::UnboxedDouble(value) => Literal::UnboxedDouble(-value),
            _ => return None,
        })
    }
}
