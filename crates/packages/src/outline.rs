//! The structure of a `.cabal` file: fields and sections, nested by indentation or by braces.

use crate::DEEPEST_NESTING;
use idler_diagnostics::{Diagnostic, Span};

/// `name: value`, or a section such as `executable name` or `if condition`.
pub struct Entry {
    /// In lower case.
    pub name: String,
    pub value: String,
    pub is_field: bool,
    pub children: Vec<Entry>,
    /// Its first line.
    pub span: Span,
}

pub fn read(text: &str) -> Result<Vec<Entry>, Diagnostic> {
    let mut reader = Reader { text, at: 0, first_of_line: 0, indentation: 0 };
    let mut entries = reader.entries(None, 0)?;
    while reader.eat('}') {
        entries.extend(reader.entries(None, 0)?);
    }
    Ok(entries)
}

/// The value of the first field with this name.
pub fn field<'a>(entries: &'a [Entry], name: &str) -> Option<&'a str> {
    entries.iter().find(|entry| entry.is_field && entry.name == name).map(|entry| entry.value.as_str())
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a str,
    at: usize,
    /// Where the text of the current line starts, and how far in that is.
    first_of_line: usize,
    indentation: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let taken = self.rest().split(ends).next().unwrap_or_default();
        self.at += taken.len();
        taken
    }

    /// Passes white space and comments.
    fn skip_blanks(&mut self) {
        loop {
            let (is_start, gap) = (self.at == 0, self.take_until(|it| !it.is_whitespace()));
            if let Some(indentation) = gap.rsplit_once('\n').map(|it| it.1).or(is_start.then_some(gap)) {
                (self.first_of_line, self.indentation) = (self.at, indentation.len());
            }
            if !self.rest().starts_with("--") {
                return;
            }
            self.take_until(|it| it == '\n');
        }
    }

    /// Takes the brace if it comes next, on this line or a later one.
    fn eat(&mut self, brace: char) -> bool {
        let mut ahead = *self;
        ahead.skip_blanks();
        let is_next = ahead.rest().starts_with(brace);
        if is_next {
            *self = Reader { at: ahead.at + 1, ..ahead };
        }
        is_next
    }

    /// Whether what comes next still belongs to an entry with this indentation, or else to one in braces.
    fn continues(&mut self, outer: Option<usize>) -> bool {
        self.skip_blanks();
        !self.rest().is_empty() && (self.at != self.first_of_line || Some(self.indentation) > outer)
    }

    fn entries(&mut self, outer: Option<usize>, depth: usize) -> Result<Vec<Entry>, Diagnostic> {
        let mut found = Vec::new();
        while self.continues(outer) && !self.rest().starts_with('}') {
            let (start, indentation) = (self.at, self.indentation);
            let name = self.take_until(|it| !it.is_alphanumeric() && it != '-').to_lowercase();
            self.take_until(|it| it != ' ' && it != '\t');
            let entry = if self.rest().starts_with(':') {
                self.at += 1;
                let (value, span) = self.value(start);
                Entry { name, value, is_field: true, children: Vec::new(), span }
            } else {
                let heading = self.take_until(|it| "{}\n".contains(it));
                let value = heading.split("--").next().unwrap_or_default();
                self.at -= heading.len() - value.len();
                let span = self.span_from(start);
                if depth == DEEPEST_NESTING {
                    return Err(Diagnostic::error(
                        span,
                        format!("sections are nested more than {DEEPEST_NESTING} deep"),
                    ));
                }
                let is_braced = self.eat('{');
                let children = self.entries((!is_braced).then_some(indentation), depth + 1)?;
                if is_braced {
                    self.eat('}');
                }
                Entry { name, value: value.trim().to_string(), is_field: false, children, span }
            };
            found.push(entry);
        }
        Ok(found)
    }

    fn span_from(&self, start: usize) -> Span {
        Span::new(start, start + self.text[start..self.at].trim_end().len())
    }

    /// The value of the field that starts there. Braces are plain text only in a field that is laid out by lines.
    fn value(&mut self, start: usize) -> (String, Span) {
        let (starts_line, indentation) = (start == self.first_of_line, self.indentation);
        let is_braced = self.eat('{');
        let ends = |character| character == '\n' || character == '}' && (is_braced || !starts_line);
        let mut lines = vec![self.take_until(ends).trim()];
        let span = self.span_from(start);
        while (is_braced || starts_line)
            && self.continues((!is_braced).then_some(indentation))
            && !(is_braced && self.eat('}'))
        {
            lines.push(self.take_until(ends).trim());
        }
        (lines.join(" ").trim().to_string(), span)
    }
}

/// The items of a list that is separated by commas or white space, outside double quotes.
pub fn words(list: &str) -> Vec<String> {
    let mut quoted = false;
    let separates = |character: char| {
        quoted ^= character == '"';
        !quoted && (character == ',' || character.is_whitespace())
    };
    list.split(separates).filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect()
}
