//! What the compiler tells the user, and how it looks in a terminal.

use crate::{SourceFile, Span, next_column};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

/// A second place that bears on a diagnostic, in the same module.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    /// The cause, in plain words. It starts in lower case and has no final full stop.
    pub message: String,
    pub labels: Vec<Label>,
    /// Explanations and suggestions.
    pub notes: Vec<String>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Error, span, message: message.into(), labels: Vec::new(), notes: Vec::new() }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, ..Self::error(span, message) }
    }

    #[must_use]
    pub fn with_label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label { span, message: message.into() });
        self
    }

    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// `file:line:column`, the cause and the source line, then labels and notes. Ends with a line feed.
    pub fn render(&self, file: &SourceFile) -> String {
        let spans = std::iter::once(self.span).chain(self.labels.iter().map(|label| label.span));
        let width = spans.map(|span| file.start(span).line.to_string().len()).max().unwrap_or(1);
        let mut text = format!("{}: {}: {}\n", file.start(self.span), self.severity.name(), self.message);
        text += &excerpt(file, self.span, width, '^');
        for label in &self.labels {
            text += &format!("{:width$} = {}: {}\n", "", file.start(label.span), label.message);
            text += &excerpt(file, label.span, width, '-');
        }
        let continuation = format!("\n{:width$}   ", "");
        for note in &self.notes {
            text += &format!("{:width$} = {}\n", "", note.replace('\n', &continuation));
        }
        text
    }
}

/// Generated sources can have lines of megabytes. In bytes, on each side of the place.
const LONGEST_EXCERPT: usize = 200;

/// The first line of `span` under a gutter of `width` digits, underlined with `marker`.
fn excerpt(file: &SourceFile, span: Span, width: usize, marker: char) -> String {
    let (text, whole, place) = (file.text(), file.line_around(span.start), span.start as usize);
    let line = text.floor_char_boundary(place.saturating_sub(LONGEST_EXCERPT)).max(whole.start)
        ..text.floor_char_boundary(place + LONGEST_EXCERPT).min(whole.end);
    let mut shown = String::from(if line.start > whole.start { "…" } else { "" });
    let mut underline = " ".repeat(shown.chars().count());
    let mut column = 1;
    for (offset, character) in text[line.clone()].char_indices() {
        let next = next_column(column, character);
        let cells = (next - column) as usize;
        shown.extend(std::iter::repeat_n(if character.is_control() { ' ' } else { character }, cells));
        match (line.start + offset) as u32 {
            offset if offset < span.start => underline.extend(std::iter::repeat_n(' ', cells)),
            offset if offset < span.end => underline.extend(std::iter::repeat_n(marker, cells)),
            _ => {}
        }
        column = next;
    }
    shown.extend((line.end < whole.end).then_some('…'));
    if !underline.ends_with(marker) {
        underline.push(marker);
    }
    format!("{:>width$} | {}\n{:width$} | {underline}\n", file.start(span).line, shown.trim_end(), "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn renders_place_line_labels_and_notes() {
        let file = SourceFile::new("A.hs", "x = 1\n\tx = 22\n".to_string());
        let diagnostic = Diagnostic::error(Span::new(11, 13), "too big")
            .with_label(Span::new(0, 1), "first defined here")
            .with_note("try less");
        let expected = "A.hs:2:13: error: too big\n2 |         x = 22\n  |             ^^\n  \
                        = A.hs:1:1: first defined here\n1 | x = 1\n  | -\n  = try less\n";
        assert_eq!(diagnostic.render(&file), expected);
    }

    #[test]
    fn clips_a_long_line_around_the_place() {
        let file = SourceFile::new("A.hs", format!("{0}x{0}\n", "é".repeat(1000)));
        let (kept, indent) = ("é".repeat(99), " ".repeat(101));
        let expected = format!("A.hs:1:1001: error: no\n1 | …é{kept}x{kept}…\n  | {indent}^\n");
        assert_eq!(Diagnostic::error(Span::new(2000, 2001), "no").render(&file), expected);
    }

    #[test]
    fn describes_spans_as_ghc_does() {
        let file = SourceFile::new("A.hs", "f 1 = 1\nf 2 = 22\n".to_string());
        assert_eq!(file.describe(Span::new(0, 1)), "A.hs:1:1");
        assert_eq!(file.describe(Span::new(0, 7)), "A.hs:1:1-7");
        assert_eq!(file.describe(Span::new(0, 16)), "A.hs:(1,1)-(2,8)");
    }
}
