//! Checks the operations on limbs against dashu's, on seeded operands rich in carries.

use super::*;
use fastrand::Rng;

fn random(rng: &mut Rng) -> IBig {
    let length = if rng.u8(..4) == 0 { rng.usize(..40) } else { rng.usize(..4) };
    let limb = |_| [0, 1, u64::MAX, 1 << 63, rng.u64(..), rng.u64(..)][rng.usize(..6)];
    let limbs: Vec<u64> = (0..length).map(limb).collect();
    IBig::from_parts(if rng.bool() { Sign::Negative } else { Sign::Positive }, UBig::from_words(&limbs))
}

fn view(value: &IBig) -> Integer<'_> {
    let (sign, magnitude) = value.as_sign_words();
    Integer { negative: sign == Sign::Negative, magnitude }
}

fn written(out: &[u64], length: SignedLength) -> IBig {
    let magnitude = &out[..length.unsigned_abs()];
    assert_eq!(limbs::trimmed(magnitude), magnitude);
    IBig::from(UBig::from_words(magnitude)) * length.signum()
}

fn result(operation: impl FnOnce(&mut [u64]) -> SignedLength) -> IBig {
    let mut out = [0xdead; 128];
    let length = operation(&mut out);
    written(&out, length)
}

fn for_pairs(mut check: impl FnMut(&IBig, &IBig)) {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let (a, b) = (random(&mut rng), random(&mut rng));
        check(&a, &b);
        check(&(&b * rng.u16(..) + rng.i8(-1..=1)), &b);
    }
}

#[test]
fn sums_and_products() {
    for_pairs(|a, b| {
        assert_eq!(result(|out| add(out, view(a), view(b))), a + b);
        assert_eq!(result(|out| multiply(out, view(a), view(b))), a * b);
    });
}

#[test]
fn divisions() {
    for_pairs(|a, b| {
        if b.is_zero() {
            return;
        }
        assert_eq!(result(|out| quotient(out, view(a), view(b))), a / b);
        assert_eq!(result(|out| remainder(out, view(a), view(b))), a % b);
        assert_eq!(result(|out| gcd(out, view(a), view(b))), a.gcd(b).into());
        let (mut whole, mut left) = ([0; 64], [0; 64]);
        let lengths = divide(&mut whole, &mut left, view(a), view(b));
        assert_eq!((written(&whole, lengths.0), written(&left, lengths.1)), a.div_rem(b));
    });
}

#[test]
fn divisions_on_both_sides_of_the_limit_for_long_division() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let mut number =
            |limbs| IBig::from(UBig::from_words(&Vec::from_iter((0..rng.usize(limbs)).map(|_| rng.u64(1..)))));
        let (a, b) = (number(90..120), number(40..60));
        assert_eq!(result(|out| quotient(out, view(&a), view(&b))), &a / &b);
        assert_eq!(result(|out| remainder(out, view(&a), view(&b))), &a % &b);
    }
}

#[test]
fn shifts() {
    let mut rng = Rng::with_seed(2);
    for_pairs(|a, _| {
        let places = rng.usize(..200);
        let shifted = result(|out| shift_left(out, view(a), places));
        assert_eq!(shifted, a << places);
        assert_eq!(result(|out| shift_right(out, view(a), places)), a >> places);
        assert_eq!(&result(|out| shift_right(out, view(&shifted), places)), a);
    });
}

#[test]
fn bitwise_operations() {
    for_pairs(|a, b| {
        assert_eq!(result(|out| and(out, view(a), view(b))), a & b);
        assert_eq!(result(|out| or(out, view(a), view(b))), a | b);
        assert_eq!(result(|out| xor(out, view(a), view(b))), a ^ b);
    });
}
