//! The conditions of `if`, as GHC 9.0.2 on x86-64 Linux meets them.

use crate::outline::Entry;
use crate::version::{Range, Version};
use idler_diagnostics::Diagnostic;
use std::collections::BTreeMap;

const COMPILER_VERSION: &str = "9.0.2";

/// The value of each flag, by its name in lower case.
pub type Flags = BTreeMap<String, bool>;

pub fn holds(conditional: &Entry, flags: &Flags) -> Result<bool, Diagnostic> {
    let condition = conditional.value.to_lowercase();
    let mut reader = Reader { rest: &condition, flags };
    let value = reader.disjunction().filter(|_| reader.rest.trim().is_empty());
    value.ok_or_else(|| Diagnostic::error(conditional.span, "cannot read this condition"))
}

struct Reader<'a> {
    rest: &'a str,
    flags: &'a Flags,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, symbol: &str) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn take_until(&mut self, ends: impl FnMut(char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        let taken;
        (taken, self.rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
        taken
    }

    fn word(&mut self) -> &'a str {
        self.take_until(|character| !character.is_alphanumeric() && !"-_".contains(character))
    }

    fn disjunction(&mut self) -> Option<bool> {
        let mut value = self.conjunction()?;
        while self.eat("||") {
            value |= self.conjunction()?;
        }
        Some(value)
    }

    fn conjunction(&mut self) -> Option<bool> {
        let mut value = self.operand()?;
        while self.eat("&&") {
            value &= self.operand()?;
        }
        Some(value)
    }

    fn operand(&mut self) -> Option<bool> {
        if self.eat("!") {
            self.operand().map(|value| !value)
        } else if self.eat("(") {
            self.disjunction().filter(|_| self.eat(")"))
        } else {
            self.test()
        }
    }

    fn test(&mut self) -> Option<bool> {
        let function = self.word();
        if !self.eat("(") {
            return function.parse().ok();
        }
        let argument = self.word();
        let value = match function {
            "os" => argument == "linux",
            "arch" => argument == "x86_64",
            "flag" => *self.flags.get(argument)?,
            "impl" => self.bounds()?.allows(&Version::parse(COMPILER_VERSION)?) && argument == "ghc",
            _ => return None,
        };
        self.eat(")").then_some(value)
    }

    fn bounds(&mut self) -> Option<Range> {
        let mut depth = 0;
        Range::parse(self.take_until(|character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            depth < 0
        }))
    }
}
