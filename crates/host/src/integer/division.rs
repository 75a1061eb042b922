//! Long division of magnitudes, with no allocation and no division instruction in its loops.

use super::limbs::{bit_length, bits_from};

/// A limb whose top bit is set, ready to be divided by. After Möller and Granlund (2011).
#[derive(Clone, Copy)]
struct Divisor {
    limb: u64,
    /// `(2^128 - 1) / limb - 2^64`.
    reciprocal: u64,
}

impl Divisor {
    /// Newton's method, from a quotient of 11 bits. It takes half the time of a division of 128.
    fn new(limb: u64) -> Self {
        let (top, odd) = ((limb >> 24) + 1, limb & 1);
        let first = u64::from(((1 << 19) - (3 << 8)) / (limb >> 55) as u32);
        let second = (first << 11) - ((first * first * top) >> 40) - 1;
        let third = (second << 13) + ((second * ((1 << 60) - second * top)) >> 47);
        let error = (odd * (third >> 1)).wrapping_sub(third.wrapping_mul((limb >> 1) + odd));
        let fourth = (third << 31).wrapping_add(third.carrying_mul(error, 0).1 >> 1);
        Divisor { limb, reciprocal: fourth.wrapping_sub(fourth.carrying_mul(limb, limb).1).wrapping_sub(limb) }
    }

    /// The quotient and remainder of two limbs, of which the high one is less than the divisor.
    #[inline]
    fn divide(self, high: u64, low: u64) -> (u64, u64) {
        let (fraction, whole) = high.carrying_mul(self.reciprocal, low);
        let quotient = whole.wrapping_add(high).wrapping_add(1);
        let remainder = low.wrapping_sub(quotient.wrapping_mul(self.limb));
        let over = 0u64.wrapping_sub(u64::from(remainder > fraction));
        let (quotient, remainder) = (quotient.wrapping_add(over), remainder.wrapping_add(over & self.limb));
        if remainder >= self.limb { (quotient + 1, remainder - self.limb) } else { (quotient, remainder) }
    }
}

/// The high limb of two that are shifted left together.
#[inline]
fn shifted(high: u64, low: u64, places: u32) -> u64 {
    ((u128::from(high) << 64 | u128::from(low)) << (places & 63) >> 64) as u64
}

/// Divides by one limb. Hands `digit` each limb of the quotient with its position, and gives the remainder.
pub fn by_limb(dividend: &[u64], divisor: u64, mut digit: impl FnMut(usize, u64)) -> u64 {
    let places = divisor.leading_zeros();
    let divisor = Divisor::new(divisor << places);
    let mut remainder = shifted(0, dividend.last().copied().unwrap_or(0), places);
    for (position, &limb) in dividend.iter().enumerate().rev() {
        let below = position.checked_sub(1).map_or(0, |below| dividend[below]);
        let quotient;
        (quotient, remainder) = divisor.divide(remainder, shifted(limb, below, places));
        digit(position, quotient);
    }
    remainder >> places
}

/// Knuth's algorithm D, for a divisor of at least two limbs and a dividend that is no shorter. Hands `digit` each
/// limb of the quotient with its position. Only the leading limbs are normalised, so nothing is copied.
pub fn long(remainder: &mut [u64], dividend: &[u64], divisor: &[u64], mut digit: impl FnMut(usize, u64)) {
    let (length, mut steps) = (divisor.len(), dividend.len() - divisor.len() + 1);
    let remainder = &mut remainder[..length];
    if dividend.last() < divisor.last() {
        steps -= 1;
        digit(steps, 0);
    } else {
        remainder[length - 1] = 0;
    }
    remainder[..dividend.len() - steps].copy_from_slice(&dividend[steps..]);
    let places = divisor[length - 1].leading_zeros();
    let first = Divisor::new(shifted(divisor[length - 1], divisor[length - 2], places));
    let second = shifted(divisor[length - 2], length.checked_sub(3).map_or(0, |at| divisor[at]), places);
    for (position, &next) in dividend[..steps].iter().enumerate().rev() {
        let from_top = |depth: usize| {
            length.checked_sub(depth + 1).map_or(if depth == length { next } else { 0 }, |at| remainder[at])
        };
        let (first_limb, second_limb, third_limb) = (remainder[length - 1], remainder[length - 2], from_top(2));
        let leading = [
            shifted(first_limb, second_limb, places),
            shifted(second_limb, third_limb, places),
            shifted(third_limb, from_top(3), places),
        ];
        let mut quotient = estimate(leading, first, second);
        // The remainder moves up by a limb as the multiple is taken from it.
        let (mut incoming, mut borrow) = (next, 0);
        for (limb, &factor) in remainder.iter_mut().zip(divisor) {
            let (low, high) = factor.carrying_mul(quotient, borrow);
            let (difference, wrapped) = incoming.overflowing_sub(low);
            (incoming, borrow) = (std::mem::replace(limb, difference), high + u64::from(wrapped));
        }
        if incoming < borrow {
            quotient -= 1;
            let mut carry = false;
            for (limb, &term) in remainder.iter_mut().zip(divisor) {
                (*limb, carry) = limb.carrying_add(term, carry);
            }
        }
        digit(position, quotient);
    }
}

/// The quotient of three limbs by two. For the whole numbers it is right, or seldom one too large.
#[inline]
fn estimate([high, middle, low]: [u64; 3], first: Divisor, second: u64) -> u64 {
    let (mut quotient, mut rest) = if high < first.limb {
        let (quotient, rest) = first.divide(high, middle);
        (quotient, Some(rest))
    } else {
        (u64::MAX, middle.checked_add(first.limb))
    };
    while let Some(left) = rest
        && u128::from(quotient) * u128::from(second) > (u128::from(left) << 64 | u128::from(low))
    {
        (quotient, rest) = (quotient - 1, left.checked_add(first.limb));
    }
    quotient
}

/// The quotient, if it fits a limb and the leading bits alone decide it, as they nearly always do when it is small.
pub fn from_leading_bits(dividend: &[u64], divisor: &[u64]) -> Option<u64> {
    let start = bit_length(dividend).saturating_sub(127);
    let (dividend, divisor) = (bits_from(dividend, start), bits_from(divisor, start));
    let upper_bound = u64::try_from(dividend.checked_div(divisor)?).ok()?;
    // The lower bound, `dividend / (divisor + 1)`, is the same just if this holds.
    (dividend - u128::from(upper_bound) * divisor >= u128::from(upper_bound)).then_some(upper_bound)
}
