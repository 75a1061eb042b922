//! From source text to a syntax tree: literate text, CPP, lexer, layout and parser.

#![forbid(unsafe_code)]

pub mod ast;
mod boot;
mod cpp;
mod extension;
mod lexer;
mod literate;
mod options;
mod parser;

pub use boot::BOOT_SUFFIX;
pub use cpp::{Include, Included};
pub use extension::{Extension, Extensions};
pub use options::Options;

use idler_diagnostics::{Diagnostic, SourceFile, Span};
use std::borrow::Cow;

pub const MAX_SOURCE_BYTES: usize = 32 << 20;

pub struct Parsed {
    /// The text that every span refers to.
    pub file: SourceFile,
    pub module: Result<ast::Module, Vec<Diagnostic>>,
    /// The options that were given, and those of the file's own pragmas.
    pub options: Options,
}

/// Parses the contents of the file at `path`, which is literate if its name ends in `.lhs`.
pub fn parse(path: &str, bytes: &[u8], options: &Options, include: &mut Include) -> Parsed {
    let mut options = options.clone();
    if bytes.len() > MAX_SOURCE_BYTES {
        let error =
            Diagnostic::error(Span::default(), format!("this file is larger than {} MB", MAX_SOURCE_BYTES >> 20));
        return Parsed { file: SourceFile::new(path, String::new()), module: Err(vec![error]), options };
    }
    let text = String::from_utf8_lossy(bytes);
    let has_invalid_bytes = matches!(text, Cow::Owned(_));
    let (file, preprocessed) = preprocess(path, &text, &mut options, include);
    let mut module = preprocessed
        .and_then(|()| lexer::tokenize(file.text(), options.extensions, has_invalid_bytes))
        .map_err(|error| vec![error])
        .and_then(|tokens| parser::parse_module(file.text(), tokens, options.extensions));
    if path.ends_with(BOOT_SUFFIX) {
        module.iter_mut().for_each(boot::define_signatures);
    }
    Parsed { file, module, options }
}

/// Gives the text for the lexer or, on failure, the text that the diagnostic refers to.
fn preprocess(
    path: &str,
    text: &str,
    options: &mut Options,
    include: &mut Include,
) -> (SourceFile, Result<(), Diagnostic>) {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let code = |keep_directives| match path.trim_end_matches(BOOT_SUFFIX).to_ascii_lowercase().ends_with(".lhs") {
        true => literate::extract_code(&text, keep_directives),
        false => text.clone(),
    };
    let plain = SourceFile::new(path, code(false));
    let mut before_cpp = options.clone();
    let outcome = before_cpp.apply_pragmas(plain.text());
    if outcome.is_err() || !before_cpp.extensions.has(Extension::CPP) {
        *options = before_cpp;
        return (plain, outcome);
    }
    match cpp::preprocess(path, &code(true), &before_cpp.definitions, include) {
        Ok(file) => {
            let outcome = options.apply_pragmas(file.text());
            (file, outcome)
        }
        Err(failure) => (failure.file, Err(failure.diagnostic)),
    }
}
