//! Literals. A number whose type turns out to be a basic one needs no dictionary.

use crate::check::Checker;
use crate::check::build::{apply, lambda, library};
use crate::check::constraint::{Cause, Origin};
use crate::check::known::{DOUBLE, FLOAT, INT, INTEGER, WORD};
use crate::elaborated::{Constructor, Expr, HoleId, Literal, Pattern, RepId};
use crate::resolved::{self, Decimal};
use crate::types::Type;
use idler_diagnostics::Span;

/// The greatest exponent, either way, of a literal that must be written out as a `Rational`.
const EXPONENT_LIMIT: u32 = 100_000;

/// A numeric literal whose type was not known when it was met.
pub struct Number {
    span: Span,
    literal: resolved::Literal,
    hole: HoleId,
    /// For `Num` or `Fractional`.
    dictionary: Expr,
    /// In a pattern, the dictionary for `Eq`.
    equality: Option<Expr>,
    direct: Option<Literal>,
}

impl Checker<'_> {
    pub(super) fn check_literal(&mut self, span: Span, literal: &resolved::Literal, expected: &Type) -> Expr {
        match self.direct_literal(span, literal, expected) {
            Some(direct) => Expr::Literal(direct),
            None => {
                let hole = self.hole();
                self.defer_number(span, literal, expected, hole, false);
                Expr::Hole(hole)
            }
        }
    }

    pub(super) fn check_literal_pattern(
        &mut self,
        span: Span,
        literal: &resolved::Literal,
        expected: &Type,
    ) -> Pattern {
        match self.direct_literal(span, literal, expected) {
            Some(direct) => Pattern::Literal(direct),
            None => {
                let hole = HoleId(self.output.pattern_holes.len() as u32);
                self.output.pattern_holes.push(Pattern::Wildcard);
                self.defer_number(span, literal, expected, hole, true);
                Pattern::Hole(hole)
            }
        }
    }

    fn direct_literal(&mut self, span: Span, literal: &resolved::Literal, expected: &Type) -> Option<Literal> {
        use idler_core::Literal::{Bytes, Double, Float, Word};
        let unboxed = |name: &str, value| (Type::named("GHC.Prim", name, []), Literal::Unboxed(value));
        let (ty, direct) = match literal {
            resolved::Literal::Integer(_) | resolved::Literal::Fractional(_) => {
                return number_of_type(literal, &self.head(expected));
            }
            resolved::Literal::Char(code) => (self.known.char.clone(), Literal::Char(*code)),
            resolved::Literal::String(codes) => (self.known.string.clone(), Literal::String(codes[..].into())),
            resolved::Literal::UnboxedInt(value) => unboxed("Int#", Word(*value)),
            resolved::Literal::UnboxedWord(value) => unboxed("Word#", Word(*value as i64)),
            resolved::Literal::UnboxedChar(code) => unboxed("Char#", Word((*code).into())),
            resolved::Literal::UnboxedFloat(value) => unboxed("Float#", Float(value.to_bits())),
            resolved::Literal::UnboxedDouble(value) => unboxed("Double#", Double(value.to_bits())),
            resolved::Literal::UnboxedString(bytes) => unboxed("Addr#", Bytes(bytes[..].into())),
        };
        self.unify(span, expected, &ty);
        Some(direct)
    }

    fn defer_number(&mut self, span: Span, literal: &resolved::Literal, ty: &Type, hole: HoleId, pattern: bool) {
        let origin = Origin { span, cause: Cause::Number(self.numbers.len()) };
        let class =
            if matches!(literal, resolved::Literal::Integer(_)) { &self.known.num } else { &self.known.fractional };
        let dictionary = self.want(Type::constructor(class, [ty.clone()]), &origin);
        let equality = pattern.then(|| self.want(Type::constructor(&self.known.eq, [ty.clone()]), &origin));
        self.numbers.push(Number { span, literal: literal.clone(), hole, dictionary, equality, direct: None });
    }

    /// Says whether `cause` is a number that, at this type, needs no dictionary after all.
    pub(in crate::check) fn settle_number(&mut self, cause: &Cause, ty: &Type) -> bool {
        let Cause::Number(position) = *cause else { return false };
        let number = &mut self.numbers[position];
        if number.direct.is_none() {
            number.direct = number_of_type(&number.literal, ty);
        }
        number.direct.is_some()
    }

    pub(in crate::check) fn fill_numbers(&mut self) {
        for number in std::mem::take(&mut self.numbers) {
            let position = number.hole.0 as usize;
            match (number.direct.clone(), number.equality.clone()) {
                (Some(direct), None) => self.output.holes[position] = Expr::Literal(direct),
                (Some(direct), Some(_)) => self.output.pattern_holes[position] = Pattern::Literal(direct),
                (None, None) => self.output.holes[position] = self.overloaded(number),
                (None, Some(equality)) => {
                    let subject = self.temporary();
                    let operands = [equality, Expr::Variable(subject.variable), self.overloaded(number)];
                    let test = lambda(vec![subject], apply(library("GHC.Classes", "=="), operands));
                    let holds = Pattern::Constructor(Constructor::bool(true), Vec::new());
                    self.output.pattern_holes[position] = Pattern::View(Box::new(test), RepId::LAZY, Box::new(holds));
                }
            }
        }
    }

    fn overloaded(&mut self, number: Number) -> Expr {
        let integer = |digits: &str| Expr::Literal(Literal::Integer(digits.into()));
        match &number.literal {
            resolved::Literal::Integer(value) if number.equality.is_some() && value.0.starts_with('-') => {
                let magnitude =
                    apply(library("GHC.Num", "fromInteger"), [number.dictionary.clone(), integer(&value.0[1..])]);
                apply(library("GHC.Num", "negate"), [number.dictionary, magnitude])
            }
            resolved::Literal::Integer(value) => {
                apply(library("GHC.Num", "fromInteger"), [number.dictionary, integer(&value.0)])
            }
            resolved::Literal::Fractional(value) if value.exponent.unsigned_abs() <= EXPONENT_LIMIT => {
                let (numerator, denominator) = lowest_terms(value);
                let ratio =
                    self.library_constructor("GHC.Real", ":%", &Origin { span: number.span, cause: Cause::Expression });
                let rational = apply(ratio, [integer(&numerator), integer(&denominator)]);
                apply(library("GHC.Real", "fromRational"), [number.dictionary, rational])
            }
            _ => {
                self.error(
                    number.span,
                    "the exponent of this literal is too large for any type but `Double` or `Float`",
                );
                Expr::Identity
            }
        }
    }
}

/// `ty` is in head normal form.
fn number_of_type(literal: &resolved::Literal, ty: &Type) -> Option<Literal> {
    let Type::Constructor(name, _) = ty else { return None };
    Some(match (literal, name.hash) {
        (resolved::Literal::Integer(value), INT) => Literal::Int(value.wrapping()),
        (resolved::Literal::Integer(value), WORD) => Literal::Word(value.wrapping() as u64),
        (resolved::Literal::Integer(value), INTEGER) => Literal::Integer(value.0.clone()),
        (resolved::Literal::Integer(value), DOUBLE) => Literal::Double(value.0.parse().ok()?),
        (resolved::Literal::Integer(value), FLOAT) => Literal::Float(value.0.parse().ok()?),
        (resolved::Literal::Fractional(value), DOUBLE) => Literal::Double(value.to_f64()),
        (resolved::Literal::Fractional(value), FLOAT) => Literal::Float(value.to_f32()),
        _ => return None,
    })
}

/// The numerator and the denominator, in decimal.
fn lowest_terms(value: &Decimal) -> (String, String) {
    let text = &*value.mantissa.0;
    let sign = if text.starts_with('-') { "-" } else { "" };
    let mut numerator = text.trim_start_matches(['-', '0']).to_owned();
    if numerator.is_empty() {
        return ("0".to_owned(), "1".to_owned());
    }
    let mut denominator = "1".to_owned();
    let scaled = if value.exponent < 0 { &mut denominator } else { &mut numerator };
    scaled.extend(std::iter::repeat_n('0', value.exponent.unsigned_abs() as usize));
    for prime in [2, 5] {
        while let (Some(above), Some(below)) = (divide(&numerator, prime), divide(&denominator, prime)) {
            (numerator, denominator) = (above, below);
        }
    }
    (format!("{sign}{numerator}"), denominator)
}

/// The quotient, if the division is exact.
fn divide(digits: &str, divisor: u8) -> Option<String> {
    let (mut quotient, mut remainder) = (String::new(), 0);
    for digit in digits.bytes() {
        let value = remainder * 10 + (digit - b'0');
        quotient.push(char::from(b'0' + value / divisor));
        remainder = value % divisor;
    }
    (remainder == 0).then(|| quotient.trim_start_matches('0').to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resolved::Integer;

    #[test]
    fn fractions_are_in_lowest_terms() {
        let terms = |mantissa: &str, exponent| lowest_terms(&Decimal { mantissa: Integer(mantissa.into()), exponent });
        assert_eq!(terms("-1250", -3), ("-5".into(), "4".into()));
        assert_eq!(terms("15", 2), ("1500".into(), "1".into()));
        assert_eq!(terms("0", -1), ("0".into(), "1".into()));
    }
}
