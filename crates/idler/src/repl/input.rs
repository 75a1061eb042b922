//! What kind of Haskell an input is, and the modules that are made around it.

use crate::failure::Failure;
use idler_diagnostics::{Diagnostic, LineOrigin, SourceFile, Span};
use idler_modules::Report;
use idler_syntax::Options;
use idler_syntax::ast::{DeclarationKind, ExprKind, Module, Statement, StatementKind};
use std::ops::Range;

const PATH: &str = "<interactive>";

/// A module's text, with pieces of the input in it. Each piece has lines of its own, and keeps its columns.
pub struct Draft<'i> {
    input: &'i str,
    text: String,
    pieces: Vec<Range<usize>>,
    origins: Vec<LineOrigin>,
}

pub struct Parsed {
    pub module: Module,
    pub file: SourceFile,
    pieces: Vec<Range<usize>>,
}

pub enum Input {
    /// Imports, declarations or both.
    Declarations(Box<Parsed>),
    /// `pattern <- action`, as ranges of the input.
    Binding {
        pattern: Range<usize>,
        action: Range<usize>,
    },
    Expression,
}

impl<'i> Draft<'i> {
    pub fn new(input: &'i str) -> Self {
        Draft { input, text: String::new(), pieces: Vec::new(), origins: Vec::new() }
    }

    pub fn code(mut self, code: &str) -> Self {
        self.text += code;
        self
    }

    pub fn piece(mut self, range: Range<usize>) -> Self {
        let before = &self.input[..range.start];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        self.text.push('\n');
        let lines = |text: &str| text.matches('\n').count() as u32 + 1;
        self.origins.push(LineOrigin { from: lines(&self.text), path: PATH.into(), line: lines(before) });
        self.text.extend(before[line_start..].chars().map(|it| if it == '\t' { it } else { ' ' }));
        self.pieces.push(self.text.len()..self.text.len() + range.len());
        self.text += &self.input[range];
        self.code("\n")
    }

    pub fn whole_input(self) -> Self {
        let all = 0..self.input.len();
        self.piece(all)
    }

    /// Gives how far into the first piece the parser came, if it fails.
    fn try_parse(self, options: &Options) -> Result<Parsed, (usize, Failure)> {
        let parsed = idler_syntax::parse(PATH, self.text.as_bytes(), options, &mut |_, _| None);
        let file = SourceFile::with_origins(PATH, parsed.file.text().to_owned(), self.origins);
        match parsed.module {
            Ok(module) => Ok(Parsed { module, file, pieces: self.pieces }),
            Err(mut errors) => {
                errors.truncate(1);
                let piece = self.pieces.first().cloned().unwrap_or_default();
                for error in errors.iter_mut().filter(|error| error.span.start as usize >= piece.end) {
                    *error = Diagnostic::error(Span::new(piece.end, piece.end), "the input ends too early");
                }
                let reached = errors.first().map_or(0, |it| (it.span.start as usize).saturating_sub(piece.start));
                Err((reached, rejection(errors, &file, &self.pieces)))
            }
        }
    }

    pub fn parse(self, options: &Options) -> Result<Parsed, Failure> {
        self.try_parse(options).map_err(|(_, failure)| failure)
    }
}

/// An error in the code around the input is shown at the input.
fn rejection(errors: Vec<Diagnostic>, file: &SourceFile, pieces: &[Range<usize>]) -> Failure {
    let is_inside = |span: Span| pieces.iter().any(|it| (it.start..=it.end).contains(&(span.start as usize)));
    let report = |mut error: Diagnostic| {
        if let Some(piece) = pieces.first().filter(|_| !is_inside(error.span)) {
            error.span = Span::new(piece.start, piece.end);
        }
        error.labels.retain(|label| is_inside(label.span));
        error.message = error.message.replace("`display`", "`print`");
        error.notes.retain(|note| !note.contains("repl'"));
        error.notes.iter_mut().for_each(|note| *note = note.replace("`display`", "`print`"));
        Report::new(&error, file)
    };
    Failure::Rejected(errors.into_iter().filter(Diagnostic::is_error).map(report).collect())
}

impl Parsed {
    pub fn rejection(&self, errors: Vec<Diagnostic>) -> Failure {
        rejection(errors, &self.file, &self.pieces)
    }

    /// The one statement of `x = do { input; () }`.
    fn statement(&self) -> Option<&Statement> {
        let [only] = &self.module.declarations[..] else { return None };
        let DeclarationKind::Function { clauses, .. } = &only.kind else { return None };
        match &clauses.first()?.body.branches.first()?.result.kind {
            ExprKind::Do(_, statements) if statements.len() == 2 => statements.first(),
            _ => None,
        }
    }
}

/// An input is a statement of a `do` block, or else what the top level of a module may hold.
pub fn classify(input: &str, options: &Options) -> Result<Input, Failure> {
    let as_statement = Draft::new(input).code("{ x = do {").whole_input().code("; () } }").try_parse(options);
    let statement =
        as_statement.as_ref().ok().and_then(|parsed| Some((parsed.statement()?.kind.clone(), parsed.pieces[0].start)));
    match (statement, as_statement) {
        (Some((StatementKind::Expr(_), _)), _) => Ok(Input::Expression),
        (Some((StatementKind::Bind(pattern, action), start)), _) => {
            let range = |span: Span| span.start as usize - start..span.end as usize - start;
            Ok(Input::Binding { pattern: range(pattern.span), action: range(action.span) })
        }
        (Some((StatementKind::Let(declarations), _)), Ok(mut parsed)) => {
            parsed.module.declarations = declarations;
            Ok(Input::Declarations(Box::new(parsed)))
        }
        (_, as_statement) => match (Draft::new(input).whole_input().try_parse(options), as_statement) {
            (Ok(parsed), _) => Ok(Input::Declarations(Box::new(parsed))),
            (Err(one), Err(other)) => Err(if one.0 > other.0 { one.1 } else { other.1 }),
            (Err((_, failure)), Ok(_)) => Err(failure),
        },
    }
}
