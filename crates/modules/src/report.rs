//! A diagnostic that no longer needs its source file.

use idler_diagnostics::{Diagnostic, Severity, SourceFile, Span};
use serde::{Deserialize, Serialize};

/// Its fields are the keys that `idler check --json` prints.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub severity: Severity,
    pub message: String,
    pub place: Place,
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
    pub rendered: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Label {
    pub message: String,
    pub place: Place,
}

/// The end is the place just after the last character.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

impl Report {
    pub fn new(diagnostic: &Diagnostic, file: &SourceFile) -> Self {
        let place = |span: Span| {
            let (start, end) = (file.start(span), file.end(span));
            let file = start.path.to_string();
            Place { file, line: start.line, column: start.column, end_line: end.line, end_column: end.column }
        };
        let labels = diagnostic.labels.iter();
        Report {
            severity: diagnostic.severity,
            message: diagnostic.message.clone(),
            place: place(diagnostic.span),
            labels: labels.map(|label| Label { message: label.message.clone(), place: place(label.span) }).collect(),
            notes: diagnostic.notes.clone(),
            rendered: diagnostic.render(file),
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
