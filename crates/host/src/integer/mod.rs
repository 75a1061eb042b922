//! Big integers whose limbs live in the Haskell heap.
//!
//! Each operation writes its result's magnitude to `out` and gives its [`SignedLength`].

pub mod division;
pub mod limbs;
#[cfg(test)]
mod tests;

use dashu_int::ops::{DivRem, Gcd};
use dashu_int::{IBig, Sign, UBig};
use std::cmp::Ordering;
use std::mem::ManuallyDrop;

/// A count of limbs, negated for a negative number.
pub type SignedLength = isize;

/// Up to this many limbs in the shorter factor, long multiplication in place beats dashu's methods.
const LONG_MULTIPLICATION_LIMBS: usize = 24;

/// Likewise for long division, and the shorter of the divisor and the quotient.
const LONG_DIVISION_LIMBS: usize = 48;

#[derive(Clone, Copy, Debug)]
pub struct Integer<'a> {
    pub negative: bool,
    /// Has no leading zero.
    pub magnitude: &'a [u64],
}

impl Integer<'_> {
    fn with_ibig<R>(self, read: impl FnOnce(&IBig) -> R) -> R {
        let sign = if self.negative { Sign::Negative } else { Sign::Positive };
        // SAFETY: dashu asks that the limbs outlive the number, and that it be neither changed nor dropped. It is lent
        // only by shared reference, for this call.
        let borrowed = unsafe { IBig::from_static_words(sign, &*std::ptr::from_ref(self.magnitude)) };
        read(&ManuallyDrop::new(borrowed))
    }

    /// Lends the magnitude to dashu without copying it.
    pub fn with_ubig<R>(self, read: impl FnOnce(&UBig) -> R) -> R {
        // SAFETY: as in `with_ibig`.
        let borrowed = unsafe { UBig::from_static_words(&*std::ptr::from_ref(self.magnitude)) };
        read(&ManuallyDrop::new(borrowed))
    }
}

fn signed(length: usize, negative: bool) -> SignedLength {
    if negative { -(length as isize) } else { length as isize }
}

fn store(out: &mut [u64], magnitude: &[u64], negative: bool) -> SignedLength {
    out[..magnitude.len()].copy_from_slice(magnitude);
    signed(magnitude.len(), negative)
}

fn store_limb(out: &mut [u64], limb: u64, negative: bool) -> SignedLength {
    if limb == 0 { 0 } else { store(out, &[limb], negative) }
}

fn store_ibig(out: &mut [u64], value: &IBig) -> SignedLength {
    let (sign, magnitude) = value.as_sign_words();
    store(out, magnitude, sign == Sign::Negative)
}

fn with_ubigs<R>(a: Integer, b: Integer, read: impl FnOnce(&UBig, &UBig) -> R) -> R {
    a.with_ubig(|a| b.with_ubig(|b| read(a, b)))
}

fn longer_first<'a>(a: Integer<'a>, b: Integer<'a>) -> (&'a [u64], &'a [u64]) {
    if a.magnitude.len() >= b.magnitude.len() { (a.magnitude, b.magnitude) } else { (b.magnitude, a.magnitude) }
}

pub fn add(out: &mut [u64], a: Integer, b: Integer) -> SignedLength {
    if a.negative == b.negative {
        let (long, short) = longer_first(a, b);
        return signed(limbs::add(out, long, short), a.negative);
    }
    let (larger, smaller) = if limbs::compare(a.magnitude, b.magnitude) == Ordering::Less { (b, a) } else { (a, b) };
    signed(limbs::subtract(out, larger.magnitude, smaller.magnitude), larger.negative)
}

pub fn multiply(out: &mut [u64], a: Integer, b: Integer) -> SignedLength {
    let negative = a.negative != b.negative;
    let (long, short) = longer_first(a, b);
    if short.len() <= LONG_MULTIPLICATION_LIMBS {
        return signed(limbs::multiply(out, long, short), negative);
    }
    store(out, with_ubigs(a, b, |a, b| a * b).as_words(), negative)
}

fn suits_long_division(a: Integer, b: Integer) -> bool {
    b.magnitude.len().min(a.magnitude.len() - b.magnitude.len()) <= LONG_DIVISION_LIMBS
}

/// Divides by a number that is not zero, rounding towards zero. So do [`quotient`] and [`remainder`].
pub fn divide(quotient: &mut [u64], remainder: &mut [u64], a: Integer, b: Integer) -> (SignedLength, SignedLength) {
    let negative = a.negative != b.negative;
    match b.magnitude {
        _ if a.magnitude.len() < b.magnitude.len() => (0, store(remainder, a.magnitude, a.negative)),
        &[divisor] => {
            let left = division::by_limb(a.magnitude, divisor, |position, limb| quotient[position] = limb);
            let length = limbs::trimmed(&quotient[..a.magnitude.len()]).len();
            (signed(length, negative), store_limb(remainder, left, a.negative))
        }
        divisor if suits_long_division(a, b) => {
            division::long(remainder, a.magnitude, divisor, |position, limb| quotient[position] = limb);
            let (whole, left) = (&quotient[..=a.magnitude.len() - divisor.len()], &remainder[..divisor.len()]);
            (signed(limbs::trimmed(whole).len(), negative), signed(limbs::trimmed(left).len(), a.negative))
        }
        _ => {
            let (whole, left) = with_ubigs(a, b, |a, b| a.div_rem(b));
            (store(quotient, whole.as_words(), negative), store(remainder, left.as_words(), a.negative))
        }
    }
}

pub fn quotient(out: &mut [u64], a: Integer, b: Integer) -> SignedLength {
    let negative = a.negative != b.negative;
    if limbs::compare(a.magnitude, b.magnitude) == Ordering::Less {
        0
    } else if b.magnitude.len() == 1 {
        divide(out, &mut [0], a, b).0
    } else if let Some(limb) = division::from_leading_bits(a.magnitude, b.magnitude) {
        store_limb(out, limb, negative)
    } else if b.magnitude.len() <= LONG_DIVISION_LIMBS {
        divide(out, &mut [0; LONG_DIVISION_LIMBS], a, b).0
    } else {
        store(out, with_ubigs(a, b, |a, b| a / b).as_words(), negative)
    }
}

pub fn remainder(out: &mut [u64], a: Integer, b: Integer) -> SignedLength {
    match b.magnitude {
        &[divisor] => store_limb(out, division::by_limb(a.magnitude, divisor, |_, _| {}), a.negative),
        divisor if a.magnitude.len() < divisor.len() => store(out, a.magnitude, a.negative),
        divisor if suits_long_division(a, b) => {
            division::long(out, a.magnitude, divisor, |_, _| {});
            signed(limbs::trimmed(&out[..divisor.len()]).len(), a.negative)
        }
        _ => store(out, with_ubigs(a, b, |a, b| a % b).as_words(), a.negative),
    }
}

pub fn gcd(out: &mut [u64], a: Integer, b: Integer) -> SignedLength {
    match longer_first(a, b) {
        (other, []) => store(out, other, false),
        (_, [1]) => store_limb(out, 1, false),
        (long, &[short]) => store_limb(out, short.gcd(division::by_limb(long, short, |_, _| {})), false),
        _ => store(out, with_ubigs(a, b, |a, b| a.gcd(b)).as_words(), false),
    }
}

/// Applies a bitwise operation: to limbs if neither number is negative, and otherwise in dashu's two's complement.
fn bitwise(
    out: &mut [u64],
    (a, b): (Integer, Integer),
    on_limbs: impl Fn(u64, u64) -> u64,
    on_signed: fn(&IBig, &IBig) -> IBig,
) -> SignedLength {
    if a.negative || b.negative {
        return store_ibig(out, &a.with_ibig(|a| b.with_ibig(|b| on_signed(a, b))));
    }
    let (long, short) = longer_first(a, b);
    for (index, (out, &limb)) in out.iter_mut().zip(long).enumerate() {
        *out = on_limbs(limb, short.get(index).copied().unwrap_or(0));
    }
    signed(limbs::trimmed(&out[..long.len()]).len(), false)
}

pub fn and(out: &mut [u64], a: Integer, b: Integer) -> SignedLength {
    bitwise(out, (a, b), |a, b| a & b, |a, b| a & b)
}

pub fn or(out: &mut [u64], a: Integer, b: Integer) -> SignedLength {
    bitwise(out, (a, b), |a, b| a | b, |a, b| a | b)
}

pub fn xor(out: &mut [u64], a: Integer, b: Integer) -> SignedLength {
    bitwise(out, (a, b), |a, b| a ^ b, |a, b| a ^ b)
}

pub fn shift_left(out: &mut [u64], a: Integer, places: usize) -> SignedLength {
    let (zeros, shifted) = out.split_at_mut(places / 64);
    zeros.fill(0);
    match limbs::multiply(shifted, a.magnitude, &[1 << (places % 64)]) {
        0 => 0,
        length => signed(zeros.len() + length, a.negative),
    }
}

/// Rounds down.
pub fn shift_right(out: &mut [u64], a: Integer, places: usize) -> SignedLength {
    if a.negative {
        return store_ibig(out, &a.with_ibig(|a| a >> places));
    }
    let length = limbs::bit_length(a.magnitude).saturating_sub(places).div_ceil(64);
    for (index, out) in out[..length].iter_mut().enumerate() {
        *out = limbs::bits_from(a.magnitude, places + 64 * index) as u64;
    }
    signed(length, false)
}

pub fn decimal(a: Integer) -> String {
    a.with_ibig(IBig::to_string)
}
