//! Numeric literals, read exactly.

use super::{Lex, Lexer};
use crate::Extension;
use crate::ast::{Decimal, Integer, Literal};

/// A literal is turned into an exact fraction, whose size grows with its exponent.
const MAX_EXPONENT: i64 = 100_000;

impl Lexer<'_> {
    /// A minus sign belongs to an unboxed literal, and to any under `NegativeLiterals`.
    pub(super) fn negative_number(&mut self) -> Lex<Option<Literal>> {
        let start = self.offset;
        if !self.rest()[1..].starts_with(|next: char| next.is_ascii_digit()) || self.touches_closing(start) {
            return Ok(None);
        }
        self.eat("-");
        let any = self.extensions.has(Extension::NegativeLiterals);
        let negated = match self.number()? {
            Literal::Integer(_) | Literal::Fractional(_) if !any => None,
            literal => literal.negated(),
        };
        if negated.is_none() {
            self.offset = start;
        }
        Ok(negated)
    }

    pub(super) fn number(&mut self) -> Lex<Literal> {
        let start = self.offset;
        let radix = self.radix();
        let mut digits = self.digits(radix);
        let may_be_fractional = radix == 10 || radix == 16;
        let (mut places, mut exponent) = (0, None);
        if may_be_fractional {
            if self.rest().strip_prefix('.').is_some_and(|next| next.starts_with(|c: char| c.is_digit(radix))) {
                self.eat(".");
                let fraction = self.digits(radix);
                places = fraction.len() as i64;
                digits += &fraction;
            }
            exponent = self.exponent(if radix == 10 { ['e', 'E'] } else { ['p', 'P'] });
        }
        if places == 0 && exponent.is_none() {
            let value = scaled(&digits, radix, 1, 0);
            return Ok(match self.hashes(2) {
                0 => Literal::Integer(value),
                1 => Literal::UnboxedInt(value.wrapping()),
                _ => Literal::UnboxedWord(value.wrapping() as u64),
            });
        }
        let exponent = exponent.unwrap_or(0);
        if exponent.abs() > MAX_EXPONENT {
            return Err(self.error_from(start, format!("the exponent of a literal cannot exceed {MAX_EXPONENT}")));
        }
        let value = match (radix, exponent - 4 * places) {
            (10, _) => Decimal { mantissa: scaled(&digits, 10, 1, 0), exponent: (exponent - places) as i32 },
            (_, power @ 0..) => Decimal { mantissa: scaled(&digits, 16, 2, power), exponent: 0 },
            (_, power) => Decimal { mantissa: scaled(&digits, 16, 5, -power), exponent: power as i32 },
        };
        Ok(match self.hashes(2) {
            0 if self.extensions.has(Extension::NumDecimals)
                && let Some(whole) = whole_number(&value) =>
            {
                Literal::Integer(whole)
            }
            0 => Literal::Fractional(value),
            1 => Literal::UnboxedFloat(value.to_f32()),
            _ => Literal::UnboxedDouble(value.to_f64()),
        })
    }

    /// Takes `0x`, `0o` or `0b` if a digit follows.
    fn radix(&mut self) -> u32 {
        let radix = match self.rest().as_bytes() {
            [b'0', b'x' | b'X', ..] => 16,
            [b'0', b'o' | b'O', ..] => 8,
            [b'0', b'b' | b'B', ..] => 2,
            _ => return 10,
        };
        if !self.rest()[2..].trim_start_matches('_').starts_with(|next: char| next.is_digit(radix)) {
            return 10;
        }
        self.offset += 2;
        radix
    }

    /// Takes digits and the underscores between them, and returns the digits.
    fn digits(&mut self, radix: u32) -> String {
        let taken = self.take_while(|character| character == '_' || character.is_digit(radix));
        self.offset -= taken.len() - taken.trim_end_matches('_').len();
        taken.replace('_', "")
    }

    fn exponent(&mut self, markers: [char; 2]) -> Option<i64> {
        let signed = self.rest().trim_start_matches('_').strip_prefix(markers)?;
        let unsigned = signed.strip_prefix(['+', '-']).unwrap_or(signed);
        unsigned.chars().next().filter(char::is_ascii_digit)?;
        self.offset = self.text.len() - unsigned.len();
        let magnitude = self.digits(10).parse().unwrap_or(i64::MAX);
        Some(if signed.starts_with('-') { -magnitude } else { magnitude })
    }
}

fn whole_number(Decimal { mantissa: Integer(digits), exponent }: &Decimal) -> Option<Integer> {
    let places = exponent.min(&0).unsigned_abs() as usize;
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
    fraction.bytes().all(|digit| digit == b'0').then(|| scaled(whole, 10, 10, i64::from(*exponent).max(0)))
}

/// The value of `digits`, times `factor` to the `power`.
fn scaled(digits: &str, radix: u32, factor: u32, power: i64) -> Integer {
    const LIMB: u64 = 1_000_000_000_000_000;
    let mut text = digits.to_string();
    if radix != 10 || power != 0 {
        let digit_steps = digits.chars().filter_map(|digit| digit.to_digit(radix)).map(|digit| (radix, digit));
        let mut limbs = vec![0];
        for (multiplier, addend) in digit_steps.chain((0..power).map(|_| (factor, 0))) {
            let mut carry = u64::from(addend);
            for limb in &mut limbs {
                let total = *limb * u64::from(multiplier) + carry;
                (*limb, carry) = (total % LIMB, total / LIMB);
            }
            limbs.extend((carry > 0).then_some(carry));
        }
        text = limbs.iter().rev().map(|limb| format!("{limb:015}")).collect();
    }
    let significant = text.trim_start_matches('0');
    Integer(if significant.is_empty() { "0" } else { significant }.into())
}
