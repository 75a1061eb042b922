//! Reading the small expressions of a description: conditions and bounds.

use crate::DEEPEST_NESTING;

pub struct Scanner<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Scanner<'a> {
    /// Gives nothing unless `read` takes all of the text.
    pub fn whole<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut scanner = Scanner { rest: text, depth: 0 };
        read(&mut scanner).filter(|_| scanner.rest.trim().is_empty())
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(belongs);
        &text[..text.len() - self.rest.len()]
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let value = if self.depth <= DEEPEST_NESTING { read(self) } else { None };
        self.depth -= 1;
        value
    }
}
