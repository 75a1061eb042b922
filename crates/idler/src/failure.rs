//! Why a command stopped, and the exit status that says so.

use idler_diagnostics::{Diagnostic, SourceFile};
use idler_modules::Report;
use std::fmt::Display;
use std::path::Path;

pub enum Failure {
    /// The program has errors.
    Rejected(Vec<Report>),
    /// The command line has one.
    Usage(String),
    Other(String),
}

impl Failure {
    pub fn at(diagnostic: &Diagnostic, file: &SourceFile) -> Self {
        Failure::Rejected(vec![Report::new(diagnostic, file)])
    }

    /// For `map_err`: "cannot `verb` `path`", and the cause without its number or a temporary file's name.
    pub fn cannot<E: Display>(verb: &str, path: &Path) -> impl FnOnce(E) -> Self {
        move |cause| {
            let cause = cause.to_string();
            let cause = cause.split(" (os error ").next().unwrap_or_default();
            Failure::Other(format!("cannot {verb} {}: {cause}", path.display()))
        }
    }

    /// For `map_err`: a stage that should take every checked program has refused one.
    pub fn bug<E: Display>(stage: &str) -> impl FnOnce(E) -> Self {
        move |cause| Failure::Other(format!("a bug in idler stopped it while {stage}: {cause}"))
    }

    /// Prints it, and gives the exit status.
    pub fn report(self) -> i32 {
        match &self {
            Failure::Rejected(reports) => print_reports(reports),
            Failure::Usage(message) | Failure::Other(message) => eprintln!("idler: {message}"),
        }
        if matches!(self, Failure::Usage(_)) { 2 } else { 1 }
    }
}

pub fn print_reports(reports: &[Report]) {
    eprint!("{}", reports.iter().map(|report| report.rendered.as_str()).collect::<Vec<_>>().join("\n"));
}
