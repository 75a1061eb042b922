//! Literals.

use crate::elaborated::Literal;
use idler_core::{self as core, Atom, ConId, Expr, GlobalId, known};

const INTEGER_FROM_DECIMAL: GlobalId = GlobalId::of("GHC.Integer", "integerFromDecimal#");

/// The constructor and the contents of a literal that is a boxed machine value.
pub(super) fn boxed(literal: &Literal) -> Option<(ConId, core::Literal)> {
    Some(match literal {
        Literal::Int(value) => (known::INT, core::Literal::Word(*value)),
        Literal::Word(value) => (known::WORD, core::Literal::Word(value.cast_signed())),
        Literal::Char(code) => (known::CHAR, core::Literal::Word(i64::from(*code))),
        Literal::Float(value) => (known::FLOAT, core::Literal::Float(value.to_bits())),
        Literal::Double(value) => (known::DOUBLE, core::Literal::Double(value.to_bits())),
        Literal::Integer(digits) => (known::SMALL_INTEGER, core::Literal::Word(digits.parse().ok()?)),
        Literal::String(_) | Literal::Unboxed(_) => return None,
    })
}

pub(super) fn literal(literal: &Literal) -> Expr {
    match (boxed(literal), literal) {
        (Some((constructor, contents)), _) => Expr::Construct(constructor, vec![Atom::Literal(contents)]),
        (None, Literal::Unboxed(value)) => Expr::Atom(Atom::Literal(value.clone())),
        (None, Literal::String(codes)) if codes.is_empty() => Expr::Construct(known::NIL, Vec::new()),
        (None, Literal::String(codes)) => with_bytes(known::UNPACK_STRING, &encode(codes)),
        (None, Literal::Integer(digits)) => with_bytes(INTEGER_FROM_DECIMAL, digits.as_bytes()),
        (None, _) => unreachable!("every other literal is boxed"),
    }
}

pub(super) fn string(text: &str) -> Expr {
    with_bytes(known::UNPACK_STRING, text.as_bytes())
}

fn with_bytes(function: GlobalId, bytes: &[u8]) -> Expr {
    Expr::Apply(Atom::Global(function), vec![Atom::Literal(core::Literal::Bytes(bytes.into()))])
}

/// UTF-8, but NUL takes two bytes, and surrogates are encoded as if they were characters.
fn encode(codes: &[u32]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(codes.len());
    for &code in codes {
        let continuation = |shift: u32| 0x80 | (code >> shift & 0x3f) as u8;
        match char::from_u32(code) {
            Some('\0') => bytes.extend([0xc0, 0x80]),
            Some(character) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            None => bytes.extend([0xe0 | (code >> 12) as u8, continuation(6), continuation(0)]),
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    #[test]
    fn nul_and_surrogates_are_encoded_without_a_zero_byte() {
        assert_eq!(super::encode(&[0x61, 0, 0xe9, 0xd800]), [0x61, 0xc0, 0x80, 0xc3, 0xa9, 0xed, 0xa0, 0x80]);
    }
}
