//! The integer expressions of `#if`.

use super::macros::identifier_length;

const MAX_NESTING: usize = 500;

type Operation = fn(i64, i64) -> i64;

/// Each operator with its precedence. One that starts another comes after it.
const BINARY: [(&str, u8, Operation); 18] = [
    ("||", 1, |a, b| i64::from(a != 0 || b != 0)),
    ("&&", 2, |a, b| i64::from(a != 0 && b != 0)),
    ("|", 3, |a, b| a | b),
    ("^", 4, |a, b| a ^ b),
    ("&", 5, |a, b| a & b),
    ("==", 6, |a, b| i64::from(a == b)),
    ("!=", 6, |a, b| i64::from(a != b)),
    ("<<", 8, |a, b| a.wrapping_shl(b as u32)),
    (">>", 8, |a, b| a.wrapping_shr(b as u32)),
    ("<=", 7, |a, b| i64::from(a <= b)),
    (">=", 7, |a, b| i64::from(a >= b)),
    ("<", 7, |a, b| i64::from(a < b)),
    (">", 7, |a, b| i64::from(a > b)),
    ("+", 9, i64::wrapping_add),
    ("-", 9, i64::wrapping_sub),
    ("*", 10, i64::wrapping_mul),
    ("/", 10, |a, b| a.checked_div(b).unwrap_or(0)),
    ("%", 10, |a, b| a.checked_rem(b).unwrap_or(0)),
];

/// Evaluates a condition whose macros have been expanded. A name that is left counts as 0.
pub fn evaluate(condition: &str) -> Result<bool, String> {
    let mut reader = Reader { rest: condition, nesting: 0 };
    match reader.conditional() {
        Some(value) if reader.rest.trim().is_empty() => Ok(value != 0),
        _ if reader.nesting > MAX_NESTING => Err(format!("this condition is nested more than {MAX_NESTING} deep")),
        _ => Err(format!("cannot read the condition `{}`", condition.trim())),
    }
}

struct Reader<'a> {
    rest: &'a str,
    /// After a failure, it stays as it was there.
    nesting: usize,
}

impl Reader<'_> {
    fn eat(&mut self, symbol: &str) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn nested(&mut self, read: fn(&mut Self) -> Option<i64>) -> Option<i64> {
        self.nesting += 1;
        let value = (self.nesting <= MAX_NESTING).then(|| read(self))??;
        self.nesting -= 1;
        Some(value)
    }

    fn conditional(&mut self) -> Option<i64> {
        let condition = self.binary(1)?;
        if !self.eat("?") {
            return Some(condition);
        }
        let if_true = self.nested(Self::conditional)?;
        let if_false = self.eat(":").then(|| self.nested(Self::conditional))??;
        Some(if condition != 0 { if_true } else { if_false })
    }

    fn binary(&mut self, least: u8) -> Option<i64> {
        let mut left = self.operand()?;
        loop {
            match BINARY.iter().find(|(symbol, ..)| self.rest.trim_start().starts_with(symbol)) {
                Some(&(symbol, precedence, operation)) if precedence >= least => {
                    self.eat(symbol);
                    left = operation(left, self.binary(precedence + 1)?);
                }
                _ => return Some(left),
            }
        }
    }

    fn operand(&mut self) -> Option<i64> {
        if self.eat("!") {
            Some(i64::from(self.nested(Self::operand)? == 0))
        } else if self.eat("-") {
            Some(self.nested(Self::operand)?.wrapping_neg())
        } else if self.eat("+") {
            self.nested(Self::operand)
        } else if self.eat("~") {
            Some(!self.nested(Self::operand)?)
        } else if self.eat("(") {
            self.nested(Self::conditional).filter(|_| self.eat(")"))
        } else {
            let text = self.rest.trim_start();
            let word;
            (word, self.rest) = text.split_at(identifier_length(text));
            if word.chars().next()?.is_ascii_digit() { number(word) } else { Some(0) }
        }
    }
}

fn number(word: &str) -> Option<i64> {
    let digits = word.trim_end_matches(['u', 'U', 'l', 'L']);
    match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hexadecimal) => i64::from_str_radix(hexadecimal, 16).ok(),
        None => i64::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }).ok(),
    }
}
