//! The structure of a `.cabal` file: fields and sections, nested by indentation.

use idler_diagnostics::Span;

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

struct Line<'a> {
    indentation: usize,
    text: &'a str,
    span: Span,
}

pub fn read(text: &str) -> Vec<Entry> {
    let mut lines = Vec::new();
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        let text = line.trim();
        let indentation = line.len() - line.trim_start().len();
        if !text.is_empty() && !text.starts_with("--") {
            let start = offset + indentation;
            lines.push(Line { indentation, text, span: Span::new(start, start + text.len()) });
        }
        offset += line.len();
    }
    entries(&lines)
}

/// The value of the first field with this name.
pub fn field<'a>(entries: &'a [Entry], name: &str) -> Option<&'a str> {
    entries.iter().find(|entry| entry.is_field && entry.name == name).map(|entry| entry.value.as_str())
}

fn entries(mut lines: &[Line]) -> Vec<Entry> {
    let mut found = Vec::new();
    while let [first, rest @ ..] = lines {
        let indented = rest.iter().take_while(|line| line.indentation > first.indentation).count();
        // A value in braces need not be indented.
        let is_braced = first.text.ends_with(':') && rest.first().is_some_and(|line| line.text.starts_with('{'));
        let braced = is_braced
            .then(|| rest.iter().position(|line| line.text.ends_with('}')).map_or(rest.len(), |last| last + 1));
        let inner;
        (inner, lines) = rest.split_at(indented.max(braced.unwrap_or(0)));
        found.push(entry(first, inner));
    }
    found.retain(|entry| !entry.name.is_empty());
    found
}

/// Braces are dropped, since files that use them are indented as well.
fn entry(first: &Line, inner: &[Line]) -> Entry {
    let text = first.text.trim_start_matches(['}', '{', ' ']);
    let name_length = text.find(|character: char| !character.is_alphanumeric() && character != '-');
    let (name, rest) = text.split_at(name_length.unwrap_or(text.len()));
    let (name, span) = (name.to_lowercase(), first.span);
    match rest.trim_start().strip_prefix(':') {
        Some(value) => {
            let lines: Vec<&str> = std::iter::once(value).chain(inner.iter().map(|line| line.text)).collect();
            let joined = lines.join(" ");
            // A value may stand in braces of its own.
            let value = joined.trim().strip_prefix('{').map_or(&*joined, |rest| rest.trim_end_matches(['}', ' ']));
            Entry { name, value: value.trim().to_string(), is_field: true, children: Vec::new(), span }
        }
        None => {
            let value = rest.split(" --").next().unwrap_or(rest).trim_end_matches(['{', ' ']).trim().to_string();
            Entry { name, value, is_field: false, children: entries(inner), span }
        }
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
