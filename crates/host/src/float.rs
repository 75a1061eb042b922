//! Conversions between floating-point numbers, exact numbers and digits, with GHC's results.

use crate::integer::{Integer, limbs};
use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};
use std::ops::{Add, Mul};

/// A floating-point type.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub radix: u64,
    /// The digits of a significand.
    pub precision: i64,
    /// The least positive number is the radix to this power.
    pub least_exponent: i64,
}

pub const DOUBLE: Format = Format { radix: 2, precision: 53, least_exponent: -1074 };
pub const SINGLE: Format = Format { radix: 2, precision: 24, least_exponent: -149 };

/// `value * 2^exponent` for a whole `value` of at most 53 bits, rounded once.
fn scale(value: f64, exponent: i64) -> f64 {
    let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    let exponent = exponent.clamp(-2000, 2000);
    value * power(exponent / 2) * power(exponent - exponent / 2)
}

/// `value * 2^exponent`. As in GHC, bits beyond the first 53 are dropped with no rounding.
pub fn encode(value: Integer, exponent: i64) -> f64 {
    let dropped = limbs::bit_length(value.magnitude).saturating_sub(53);
    let magnitude = scale(limbs::bits_from(value.magnitude, dropped) as f64, exponent.saturating_add(dropped as i64));
    if value.negative { -magnitude } else { magnitude }
}

/// The number of a binary format that is nearest to a fraction, with ties to even.
pub fn nearest(numerator: Integer, denominator: Integer, format: Format) -> f64 {
    let magnitude = match (numerator.magnitude, denominator.magnitude) {
        ([], []) => f64::NAN,
        ([], _) => 0.0,
        (_, []) => f64::INFINITY,
        _ => numerator.with_ubig(|a| denominator.with_ubig(|b| nearest_positive(a, b, format))),
    };
    if numerator.negative { -magnitude } else { magnitude }
}

fn nearest_positive(a: &UBig, b: &UBig, format: Format) -> f64 {
    let mut exponent = (a.bit_len() as i64 - b.bit_len() as i64 - format.precision).max(format.least_exponent);
    loop {
        let divisor = b << exponent.max(0) as usize;
        let (whole, left) = (a << (-exponent).max(0) as usize).div_rem(&divisor);
        if whole.bit_len() as i64 <= format.precision {
            let whole = limbs::bits_from(whole.as_words(), 0) as u64;
            let rounds_up = (left << 1) + (whole & 1) > divisor;
            return scale((whole + u64::from(rounds_up)) as f64, exponent);
        }
        exponent += 1;
    }
}

/// The arithmetic of digit generation, which words can do for everyday numbers.
trait Natural: Clone + Ord + for<'a> Add<&'a Self, Output = Self> + for<'a> Mul<&'a Self, Output = Self> {
    fn from_limbs(limbs: &[u64]) -> Self;
    fn power(base: u64, exponent: i64) -> Self;
    /// A quotient that is known to be small, and the remainder.
    fn split(self, divisor: &Self) -> (u64, Self);
}

impl Natural for u128 {
    fn from_limbs(limbs: &[u64]) -> Self {
        limbs::bits_from(limbs, 0)
    }

    fn power(base: u64, exponent: i64) -> Self {
        u128::from(base).pow(exponent.max(0) as u32)
    }

    fn split(self, divisor: &Self) -> (u64, Self) {
        ((self / divisor) as u64, self % divisor)
    }
}

impl Natural for UBig {
    fn from_limbs(limbs: &[u64]) -> Self {
        UBig::from_words(limbs)
    }

    fn power(base: u64, exponent: i64) -> Self {
        UBig::from(base).pow(exponent.max(0) as usize)
    }

    fn split(self, divisor: &Self) -> (u64, Self) {
        let (whole, left) = self.div_rem(divisor);
        (limbs::bits_from(whole.as_words(), 0) as u64, left)
    }
}

/// Hands `emit` the digits of a positive `significand * radix^exponent`, and gives the place of the point before them.
///
/// This is Burger and Dybvig's free-format algorithm. Like GHC's, and unlike Rust's, it never takes a value that lies
/// just halfway to a neighbour, so `1e23` is `9.999999999999999e22`.
pub fn shortest_digits(significand: &[u64], exponent: i64, format: Format, base: u64, emit: impl FnMut(u64)) -> i64 {
    // No intermediate value is over 2^12 times the larger of the number and the reciprocal of its last place.
    let fits_words = format.radix == 2 && format.precision <= 53 && base <= 16 && (-110..=55).contains(&exponent);
    if fits_words {
        generate::<u128>(significand, exponent, format, base, emit)
    } else {
        generate::<UBig>(significand, exponent, format, base, emit)
    }
}

fn generate<N: Natural>(limbs: &[u64], exponent: i64, format: Format, base: u64, mut emit: impl FnMut(u64)) -> i64 {
    let (two, radix, factor) = (N::from_limbs(&[2]), N::from_limbs(&[format.radix]), N::from_limbs(&[base]));
    let normal = exponent > format.least_exponent;
    let significand = N::from_limbs(limbs);
    let closer_below = normal && significand == N::power(format.radix, format.precision - 1);

    // The number is `value / unit`. All from `below / unit` under it to `above / unit` over it reads back as it.
    let mut value = significand * &N::power(format.radix, exponent) * &two;
    let mut unit = N::power(format.radix, -exponent) * &two;
    let mut below = N::power(format.radix, exponent.max(0) + (format.least_exponent - exponent).max(0));
    let mut above = below.clone();
    if closer_below {
        (value, unit, above) = (value * &radix, unit * &radix, above * &radix);
    }

    let bits = (limbs::bit_length(limbs) as f64 - 1.0) + exponent as f64 * (format.radix as f64).log2();
    let mut point = (bits / (base as f64).log2()).floor() as i64;
    let lift = N::power(base, -point);
    (value, above, below) = (value * &lift, above * &lift, below * &lift);
    unit = unit * &N::power(base, point);
    while value.clone() + &above > unit {
        unit = unit * &factor;
        point += 1;
    }

    loop {
        let digit;
        (digit, value) = (value * &factor).split(&unit);
        (above, below) = (above * &factor, below * &factor);
        let (may_round_down, may_round_up) = (value < below, value.clone() + &above > unit);
        if may_round_down || may_round_up {
            emit(digit + u64::from(may_round_up && (!may_round_down || value * &two >= unit)));
            return point;
        }
        emit(digit);
    }
}

/// What `show` gives for a number of a binary format that is no wider than `f64`.
pub fn show(number: f64, format: Format) -> String {
    let sign = if number.is_sign_negative() { "-" } else { "" };
    if number.is_nan() {
        return "NaN".to_owned();
    } else if number.is_infinite() {
        return format!("{sign}Infinity");
    } else if number == 0.0 {
        return format!("{sign}0.0");
    }

    let (biased, fraction) = ((number.abs().to_bits() >> 52) as i64, number.to_bits() & ((1 << 52) - 1));
    let (significand, exponent) = if biased == 0 { (fraction, -1074) } else { (fraction | 1 << 52, biased - 1075) };
    let unused = DOUBLE.precision - format.precision;
    let mut digits = String::with_capacity(24);
    let emit = |digit| digits.push(char::from(b'0' + digit as u8));
    let point = shortest_digits(&[significand >> unused], exponent + unused, format, 10, emit);

    let plain = (0..=7).contains(&point);
    let whole_length = if plain { point as usize } else { 1 };
    while digits.len() <= whole_length {
        digits.push('0');
    }
    digits.insert_str(whole_length, if whole_length == 0 { "0." } else { "." });
    digits.insert_str(0, sign);
    if plain { digits } else { format!("{digits}e{}", point - 1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_as_ghc_does() {
        for (number, text) in [
            (0.1, "0.1"),
            (0.05, "5.0e-2"),
            (-1200.0, "-1200.0"),
            (9999999.0, "9999999.0"),
            (1e7, "1.0e7"),
            (1e23, "9.999999999999999e22"),
            (5e-324, "5.0e-324"),
            (f64::MAX, "1.7976931348623157e308"),
            (-0.0, "-0.0"),
        ] {
            assert_eq!(show(number, DOUBLE), text);
        }
        assert_eq!(show(0.1f32.into(), SINGLE), "0.1");
        assert_eq!(show(f32::from_bits(1).into(), SINGLE), "1.0e-45");
    }

    #[test]
    fn what_is_shown_reads_back() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..20_000 {
            let everyday = scale(rng.u64(..1 << 53) as f64, rng.i64(-120..70));
            for number in [f64::from_bits(rng.u64(..f64::INFINITY.to_bits())), everyday] {
                assert_eq!(show(number, DOUBLE).parse(), Ok(number));
                assert_eq!(show((number as f32).into(), SINGLE).parse(), Ok(number as f32));
            }
        }
    }

    #[test]
    fn fractions_round_as_the_parser_does() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..20_000 {
            let (digits, tens) = (rng.u64(1..), rng.i64(-360..320));
            let (a, b) = (UBig::power(10, tens) * digits, UBig::power(10, -tens));
            let text = format!("{digits}e{tens}");
            assert_eq!(text.parse(), Ok(nearest_positive(&a, &b, DOUBLE)));
            assert_eq!(text.parse(), Ok(nearest_positive(&a, &b, SINGLE) as f32));
        }
    }
}
