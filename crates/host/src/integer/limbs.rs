//! Arithmetic on magnitudes: slices of 64-bit limbs, least significant first, with no leading zero.
//!
//! These are the operations for which allocating would cost as much as computing.

use std::cmp::Ordering;

/// Without its leading zeros.
pub fn trimmed(limbs: &[u64]) -> &[u64] {
    &limbs[..limbs.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1)]
}

pub fn compare(a: &[u64], b: &[u64]) -> Ordering {
    a.len().cmp(&b.len()).then_with(|| a.iter().rev().cmp(b.iter().rev()))
}

pub fn bit_length(limbs: &[u64]) -> usize {
    limbs.last().map_or(0, |top| limbs.len() * 64 - top.leading_zeros() as usize)
}

/// The 128 bits from position `start` up.
pub fn bits_from(limbs: &[u64], start: usize) -> u128 {
    let limb = |offset: usize| u128::from(limbs.get(start / 64 + offset).copied().unwrap_or(0));
    let shift = (start % 64) as u32;
    (limb(0) | limb(1) << 64) >> shift | limb(2).unbounded_shl(128 - shift)
}

/// Runs a carry through `long` and `short`, which is padded with zeros, and gives the carry out.
#[inline(always)]
fn ripple(out: &mut [u64], long: &[u64], short: &[u64], step: impl Fn(u64, u64, bool) -> (u64, bool)) -> bool {
    // Within a block the carry stays in the processor's flag, which no loop lets it do.
    const BLOCK: usize = 8;
    let (out_blocks, _) = out[..short.len()].as_chunks_mut::<BLOCK>();
    let mut carry = false;
    for ((out, a), b) in out_blocks.iter_mut().zip(long.as_chunks::<BLOCK>().0).zip(short.as_chunks::<BLOCK>().0) {
        for index in 0..BLOCK {
            (out[index], carry) = step(a[index], b[index], carry);
        }
    }
    let mut index = short.len() / BLOCK * BLOCK;
    while index < short.len() || carry && index < long.len() {
        (out[index], carry) = step(long[index], short.get(index).copied().unwrap_or(0), carry);
        index += 1;
    }
    if index < long.len() {
        out[index..long.len()].copy_from_slice(&long[index..]);
    }
    carry
}

/// Writes the sum and gives its length. `out` has a limb more than `long`.
pub fn add(out: &mut [u64], long: &[u64], short: &[u64]) -> usize {
    let carry = ripple(out, long, short, u64::carrying_add);
    out[long.len()] = u64::from(carry);
    long.len() + usize::from(carry)
}

/// Writes the difference and gives its length.
pub fn subtract(out: &mut [u64], larger: &[u64], smaller: &[u64]) -> usize {
    ripple(out, larger, smaller, u64::borrowing_sub);
    trimmed(&out[..larger.len()]).len()
}

/// Writes the product, by long multiplication, and gives its length. `out` is as long as both factors together.
pub fn multiply(out: &mut [u64], long: &[u64], short: &[u64]) -> usize {
    let Some((&first, rest)) = short.split_first() else { return 0 };
    let mut carry = 0;
    for (out, &limb) in out.iter_mut().zip(long) {
        (*out, carry) = limb.carrying_mul(first, carry);
    }
    out[long.len()] = carry;
    for (index, &factor) in rest.iter().enumerate() {
        let row = &mut out[index + 1..];
        carry = 0;
        for (out, &limb) in row.iter_mut().zip(long) {
            (*out, carry) = limb.carrying_mul_add(factor, *out, carry);
        }
        row[long.len()] = carry;
    }
    long.len() + short.len() - usize::from(carry == 0)
}
