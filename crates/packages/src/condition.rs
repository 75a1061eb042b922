//! The conditions of `if`, as GHC 9.0.2 on x86-64 Linux meets them with every flag at its default.

use crate::outline::{self, Entry};
use idler_diagnostics::Diagnostic;

const COMPILER_VERSION: [u32; 3] = [9, 0, 2];

/// `file` holds the declarations of the flags.
pub fn holds(conditional: &Entry, file: &[Entry]) -> Result<bool, Diagnostic> {
    let condition = conditional.value.to_lowercase();
    let mut reader = Reader { rest: &condition, file };
    let value = reader.disjunction(Reader::test).filter(|_| reader.rest.trim().is_empty());
    value.ok_or_else(|| Diagnostic::error(conditional.span, "cannot read this condition"))
}

struct Reader<'a> {
    rest: &'a str,
    file: &'a [Entry],
}

/// Reads one operand of `&&` and `||`: a test, or inside `impl` a bound on the version.
type Leaf<'a> = fn(&mut Reader<'a>) -> Option<bool>;

impl<'a> Reader<'a> {
    fn eat(&mut self, symbol: &str) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let length = text.find(|character: char| !character.is_alphanumeric() && !"-_.*".contains(character));
        let word;
        (word, self.rest) = text.split_at(length.unwrap_or(text.len()));
        word
    }

    fn disjunction(&mut self, leaf: Leaf<'a>) -> Option<bool> {
        let mut value = self.conjunction(leaf)?;
        while self.eat("||") {
            value |= self.conjunction(leaf)?;
        }
        Some(value)
    }

    fn conjunction(&mut self, leaf: Leaf<'a>) -> Option<bool> {
        let mut value = self.operand(leaf)?;
        while self.eat("&&") {
            value &= self.operand(leaf)?;
        }
        Some(value)
    }

    fn operand(&mut self, leaf: Leaf<'a>) -> Option<bool> {
        if self.eat("!") {
            self.operand(leaf).map(|value| !value)
        } else if self.eat("(") {
            self.disjunction(leaf).filter(|_| self.eat(")"))
        } else {
            leaf(self)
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
            "flag" => self.flag(argument)?,
            "impl" if self.rest.trim_start().starts_with(')') => argument == "ghc",
            "impl" => self.disjunction(Self::bound)? && argument == "ghc",
            _ => return None,
        };
        self.eat(")").then_some(value)
    }

    fn flag(&self, name: &str) -> Option<bool> {
        let flag = self.file.iter().find(|entry| entry.name == "flag" && entry.value.eq_ignore_ascii_case(name))?;
        Some(outline::field(&flag.children, "default").is_none_or(|default| default.eq_ignore_ascii_case("true")))
    }

    fn bound(&mut self) -> Option<bool> {
        let relation = ["^>=", ">=", "<=", "==", ">", "<"].into_iter().find(|relation| self.eat(relation))?;
        let written = self.word();
        let parts = written.trim_end_matches(".*").split('.').map(|part| part.parse().ok());
        let version: Vec<u32> = parts.collect::<Option<_>>()?;
        let order = COMPILER_VERSION.as_slice().cmp(&version);
        Some(match relation {
            "^>=" => order.is_ge() && COMPILER_VERSION.starts_with(&version[..version.len().min(2)]),
            ">=" => order.is_ge(),
            "<=" => order.is_le(),
            ">" => order.is_gt(),
            "<" => order.is_lt(),
            _ if written.ends_with('*') => COMPILER_VERSION.starts_with(&version),
            _ => order.is_eq(),
        })
    }
}
