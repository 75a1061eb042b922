//! Character and string literals.

use super::{Lex, Lexer};
use crate::Extension;
use crate::ast::Literal;

/// The names of the codes 0 to 32.
const CONTROL_NAMES: &str = "NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US SP";

impl Lexer<'_> {
    /// Gives `None` for the tick of a promoted constructor.
    pub(super) fn character(&mut self) -> Lex<Option<Literal>> {
        let start = self.offset;
        self.eat("'");
        let code = match self.peek() {
            Some('\\') => Some(self.escape()?),
            Some(plain) if plain != '\'' && plain != '\n' => {
                self.offset += plain.len_utf8();
                Some(plain as u32)
            }
            _ => None,
        };
        match code {
            Some(code) if self.eat("'") => {
                Ok(Some(if self.hashes(1) == 1 { Literal::UnboxedChar(code) } else { Literal::Char(code) }))
            }
            _ if self.extensions.has(Extension::DataKinds) || self.extensions.has(Extension::TemplateHaskellQuotes) => {
                self.offset = start;
                Ok(None)
            }
            None if self.rest().strip_prefix('\'').is_some_and(|name| name.starts_with(super::is_upper)) => {
                Err(self.error_from(start, "this is the syntax of TemplateHaskell, which is not supported"))
            }
            _ => Err(self
                .error_from(start, "a character literal is one character between single quotes")
                .with_note("strings take double quotes, and a promoted constructor needs the extension DataKinds")),
        }
    }

    pub(super) fn string(&mut self) -> Lex<Literal> {
        let start = self.offset;
        self.eat("\"");
        let mut codes = Vec::new();
        while !self.eat("\"") {
            match self.peek() {
                None | Some('\n') => {
                    return Err(self.error_from(start, "this string is not closed before the end of its line"));
                }
                Some('\\') if self.eat("\\&") => {}
                Some('\\') if self.rest()[1..].starts_with(char::is_whitespace) => self.gap()?,
                Some('\\') => codes.push(self.escape()?),
                Some(plain) => {
                    self.offset += plain.len_utf8();
                    codes.push(plain as u32);
                }
            }
        }
        if self.hashes(1) == 0 {
            return Ok(Literal::String(codes));
        }
        let bytes = codes.into_iter().map(u8::try_from).collect::<Result<_, _>>();
        bytes.map(Literal::UnboxedString).map_err(|_| self.error_from(start, "an unboxed string holds only bytes"))
    }

    fn gap(&mut self) -> Lex<()> {
        let start = self.offset;
        self.eat("\\");
        self.take_while(char::is_whitespace);
        if self.eat("\\") { Ok(()) } else { Err(self.error_from(start, "a gap in a string must end with `\\`")) }
    }

    fn escape(&mut self) -> Lex<u32> {
        let start = self.offset;
        self.eat("\\");
        let (code, length) = match *self.rest().as_bytes() {
            [b'a', ..] => (7, 1),
            [b'b', ..] => (8, 1),
            [b't', ..] => (9, 1),
            [b'n', ..] => (10, 1),
            [b'v', ..] => (11, 1),
            [b'f', ..] => (12, 1),
            [b'r', ..] => (13, 1),
            [quoted @ (b'\\' | b'"' | b'\''), ..] => (quoted, 1),
            [b'^', control @ b'@'..=b'_', ..] => (control - b'@', 2),
            [b'0'..=b'9', ..] => return self.numeric_escape(start, 0, 10),
            [b'o' | b'O', b'0'..=b'7', ..] => return self.numeric_escape(start, 1, 8),
            [b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => return self.numeric_escape(start, 1, 16),
            _ => {
                // `SOH` comes before `SO`, so the first match is the longest.
                let mut names = CONTROL_NAMES.split(' ').zip(0..).chain([("DEL", 127)]);
                let named = names.find(|(name, _)| self.rest().starts_with(name));
                named.map(|(name, code)| (code, name.len())).ok_or_else(|| {
                    self.error_from(start, "this is not an escape sequence").with_note("a backslash is written `\\\\`")
                })?
            }
        };
        self.offset += length;
        Ok(code.into())
    }

    fn numeric_escape(&mut self, start: usize, marker_length: usize, radix: u32) -> Lex<u32> {
        self.offset += marker_length;
        let digits = self.take_while(|character| character.is_digit(radix));
        let code = u32::from_str_radix(digits, radix).ok().filter(|&code| code <= char::MAX as u32);
        code.ok_or_else(|| self.error_from(start, "this escape is past the last character, '\\1114111'"))
    }
}
