//! The C functions behind `GHC.Integer.Big` and `GHC.Float`. See Note [Passing limbs] in the former.
//!
//! Each relies on its caller there: an operand points to as many limbs as its length says, and an output to a fresh
//! array of the size that is worked out again here.

use crate::float::{self, Format};
use crate::integer::{self, Integer, SignedLength, limbs};
use std::slice;

/// Room for any number that `show` writes.
const SHOWN_FLOAT_BYTES: usize = 32;

unsafe fn operand<'a>(limbs: *const u64, length: SignedLength) -> Integer<'a> {
    // SAFETY: the limbs are immutable, and no collection moves them during an unsafe call.
    Integer { negative: length < 0, magnitude: unsafe { slice::from_raw_parts(limbs, length.unsigned_abs()) } }
}

unsafe fn write_text(out: *mut u8, capacity: usize, text: &str) -> usize {
    // SAFETY: the array is fresh, so nothing else refers to it.
    let out = unsafe { slice::from_raw_parts_mut(out, capacity) };
    out[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

fn with_carry(m: usize, n: usize) -> usize {
    m.max(n) + 1
}

fn quotient_limbs(m: usize, n: usize) -> usize {
    (m + 1).saturating_sub(n)
}

/// Defines a C function for each operation on two integers, given the size of its output.
macro_rules! binary {
    ($($name:ident = $operation:path, $capacity:expr;)*) => {$(
        pub unsafe extern "C" fn $name(out: *mut u64, a: *const u64, m: isize, b: *const u64, n: isize) -> isize {
            let capacity = $capacity(m.unsigned_abs(), n.unsigned_abs());
            // SAFETY: see the module's comment.
            unsafe { $operation(slice::from_raw_parts_mut(out, capacity), operand(a, m), operand(b, n)) }
        }
    )*};
}

binary! {
    idler_integer_add = integer::add, with_carry;
    idler_integer_multiply = integer::multiply, |m, n| m + n;
    idler_integer_quotient = integer::quotient, quotient_limbs;
    idler_integer_remainder = integer::remainder, |_, n| n;
    idler_integer_gcd = integer::gcd, usize::max;
    idler_integer_and = integer::and, with_carry;
    idler_integer_or = integer::or, with_carry;
    idler_integer_xor = integer::xor, with_carry;
}

/// Gives the quotient's length, and leaves the remainder's after the room for its limbs.
pub unsafe extern "C" fn idler_integer_divide(
    quotient: *mut u64,
    remainder: *mut u64,
    a: *const u64,
    m: isize,
    b: *const u64,
    n: isize,
) -> isize {
    let divisor_limbs = n.unsigned_abs();
    // SAFETY: see the module's comment.
    unsafe {
        let quotient = slice::from_raw_parts_mut(quotient, quotient_limbs(m.unsigned_abs(), divisor_limbs));
        let remainder = slice::from_raw_parts_mut(remainder, divisor_limbs + 1);
        let (quotient_length, remainder_length) = integer::divide(quotient, remainder, operand(a, m), operand(b, n));
        remainder[divisor_limbs] = remainder_length as u64;
        quotient_length
    }
}

pub unsafe extern "C" fn idler_integer_shift_left(out: *mut u64, a: *const u64, m: isize, places: usize) -> isize {
    let capacity = m.unsigned_abs() + places / 64 + 1;
    // SAFETY: see the module's comment.
    unsafe { integer::shift_left(slice::from_raw_parts_mut(out, capacity), operand(a, m), places) }
}

pub unsafe extern "C" fn idler_integer_shift_right(out: *mut u64, a: *const u64, m: isize, places: usize) -> isize {
    let capacity = m.unsigned_abs().saturating_sub(places / 64) + 1;
    // SAFETY: see the module's comment.
    unsafe { integer::shift_right(slice::from_raw_parts_mut(out, capacity), operand(a, m), places) }
}

/// Compares magnitudes.
pub unsafe extern "C" fn idler_integer_compare(a: *const u64, m: isize, b: *const u64, n: isize) -> isize {
    // SAFETY: see the module's comment.
    unsafe { limbs::compare(operand(a, m).magnitude, operand(b, n).magnitude) as isize }
}

pub unsafe extern "C" fn idler_integer_decimal(out: *mut u8, a: *const u64, m: isize) -> usize {
    // SAFETY: see the module's comment.
    unsafe { write_text(out, m.unsigned_abs() * 20 + 1, &integer::decimal(operand(a, m))) }
}

pub unsafe extern "C" fn idler_integer_to_double(a: *const u64, m: isize, exponent: i64) -> f64 {
    // SAFETY: see the module's comment.
    float::encode(unsafe { operand(a, m) }, exponent)
}

pub unsafe extern "C" fn idler_ratio_to_double(
    a: *const u64,
    m: isize,
    b: *const u64,
    n: isize,
    precision: i64,
    least_exponent: i64,
) -> f64 {
    // SAFETY: see the module's comment.
    unsafe { float::nearest(operand(a, m), operand(b, n), Format { radix: 2, precision, least_exponent }) }
}

pub unsafe extern "C" fn idler_show_double(number: f64, out: *mut u8) -> usize {
    // SAFETY: see the module's comment.
    unsafe { write_text(out, SHOWN_FLOAT_BYTES, &float::show(number, float::DOUBLE)) }
}

pub unsafe extern "C" fn idler_show_float(number: f32, out: *mut u8) -> usize {
    // SAFETY: see the module's comment.
    unsafe { write_text(out, SHOWN_FLOAT_BYTES, &float::show(number.into(), float::SINGLE)) }
}

/// Writes the place of the point and then the digits, a word each, and gives the number of digits.
pub unsafe extern "C" fn idler_float_digits(
    out: *mut u64,
    significand: *const u64,
    length: isize,
    exponent: i64,
    radix: u64,
    precision: i64,
    least_exponent: i64,
    base: u64,
) -> usize {
    let capacity = precision as usize * (radix.ilog2() as usize + 1) + 4;
    // SAFETY: see the module's comment.
    let (out, significand) = unsafe { (slice::from_raw_parts_mut(out, capacity), operand(significand, length)) };
    let mut count = 0;
    let emit = |digit| {
        count += 1;
        out[count] = digit;
    };
    let format = Format { radix, precision, least_exponent };
    out[0] = float::shortest_digits(significand.magnitude, exponent, format, base, emit) as u64;
    count
}
