//! Source text, and the way from a byte offset to a file, line and column.

use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

/// A range of bytes in a [`SourceFile`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Span { start: start as u32, end: end as u32 }
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Span) -> Span {
        Span { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A place as the user knows it. Lines and columns count from 1, with tab stops every 8 columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub path: &'a str,
    pub line: u32,
    pub column: u32,
}

impl std::fmt::Display for Location<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}:{}:{}", self.path, self.line, self.column)
    }
}

/// The column that follows `character` when it stands at `column`.
pub fn next_column(column: u32, character: char) -> u32 {
    if character == '\t' { (column - 1) / 8 * 8 + 9 } else { column + 1 }
}

/// Says that the text from line `from` on was taken from `path`, starting at its line `line`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineOrigin {
    pub from: u32,
    pub path: Arc<str>,
    pub line: u32,
}

/// The text of one module, as the lexer sees it.
#[derive(Clone, Debug)]
pub struct SourceFile {
    path: Arc<str>,
    text: String,
    line_starts: Vec<u32>,
    origins: Vec<LineOrigin>,
}

impl SourceFile {
    pub fn new(path: &str, text: String) -> Self {
        Self::with_origins(path, text, Vec::new())
    }

    /// A file into which `#include` has spliced others. The origins are in ascending order.
    pub fn with_origins(path: &str, text: String, origins: Vec<LineOrigin>) -> Self {
        let later_lines = text.match_indices('\n').map(|(offset, _)| offset as u32 + 1);
        let line_starts = std::iter::once(0).chain(later_lines).collect();
        SourceFile { path: path.into(), text, line_starts, origins }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text under `span`.
    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// Where `span` starts.
    pub fn start(&self, span: Span) -> Location<'_> {
        self.locate(span.start)
    }

    /// The place just after `span`.
    pub fn end(&self, span: Span) -> Location<'_> {
        self.locate(span.end)
    }

    /// `span` as GHC writes it in run-time messages: `A.hs:3:1-12`, or `A.hs:(3,1)-(4,9)`.
    pub fn describe(&self, span: Span) -> String {
        let (start, end) = (self.start(span), self.end(span));
        let last_column = end.column - 1;
        if start.line != end.line {
            format!("{}:({},{})-({},{last_column})", start.path, start.line, start.column, end.line)
        } else if last_column > start.column {
            format!("{start}-{last_column}")
        } else {
            start.to_string()
        }
    }

    /// The bytes of the line that holds `offset`, without its line feed.
    pub(crate) fn line_around(&self, offset: u32) -> Range<usize> {
        let line = self.line_number(offset) as usize;
        let end = self.line_starts.get(line).map_or(self.text.len(), |&next| next as usize - 1);
        self.line_starts[line - 1] as usize..end
    }

    fn line_number(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    fn locate(&self, offset: u32) -> Location<'_> {
        let line = self.line_number(offset);
        let before = self.slice(Span { start: self.line_starts[line as usize - 1], end: offset });
        let column = before.chars().fold(1, next_column);
        match self.origins[..self.origins.partition_point(|origin| origin.from <= line)].last() {
            Some(origin) => Location { path: &origin.path, line: origin.line + (line - origin.from), column },
            None => Location { path: &self.path, line, column },
        }
    }
}
