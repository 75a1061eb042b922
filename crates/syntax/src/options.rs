//! What the command line and a file's header pragmas say about how to read it.

use crate::Extensions;
use crate::lexer::block_comment_length;
use idler_diagnostics::{Diagnostic, Span};

/// What `-fglasgow-exts` turns on, of the extensions that are supported and off by default.
const GLASGOW_EXTENSIONS: [&str; 8] = [
    "FunctionalDependencies",
    "ImplicitParams",
    "MagicHash",
    "ParallelListComp",
    "RecursiveDo",
    "ScopedTypeVariables",
    "UnboxedTuples",
    "UnicodeSyntax",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub extensions: Extensions,
    /// Macros for CPP, each `NAME` or `NAME=TEXT`.
    pub definitions: Vec<String>,
    /// The runtime flags of `-with-rtsopts`.
    pub runtime_flags: Vec<String>,
}

impl Options {
    /// Applies one of GHC's flags. Those that do not change how source is read are ignored.
    pub fn apply_flag(&mut self, flag: &str) -> Result<(), String> {
        if let Some(extension) = flag.strip_prefix("-X") {
            self.extensions.apply(extension)?;
        } else if let Some(definition) = flag.strip_prefix("-optP").unwrap_or(flag).strip_prefix("-D") {
            self.definitions.push(definition.to_string());
        } else if let Some(flags) = flag.strip_prefix("-with-rtsopts=") {
            self.runtime_flags.extend(flags.split_whitespace().map(String::from));
        } else if flag == "-cpp" {
            self.extensions.apply("CPP")?;
        } else if flag == "-fglasgow-exts" {
            GLASGOW_EXTENSIONS.iter().try_for_each(|name| self.extensions.apply(name))?;
        } else if flag == "-F" {
            return Err("custom preprocessors (-F) are not supported".to_string());
        }
        Ok(())
    }

    /// Applies flags that are separated by white space outside double quotes.
    pub fn apply_flags(&mut self, flags: &str) -> Result<(), String> {
        split_flags(flags).try_for_each(|flag| self.apply_flag(&flag))
    }

    /// Like [`Self::apply_flags`], but skips those that it would refuse.
    pub fn apply_known_flags(&mut self, flags: &str) {
        split_flags(flags).for_each(|flag| _ = self.apply_flag(&flag));
    }

    /// Applies the `LANGUAGE` and `OPTIONS_GHC` pragmas that stand before the first token of `text`.
    pub(crate) fn apply_pragmas(&mut self, text: &str) -> Result<(), Diagnostic> {
        let mut rest = text.trim_start();
        loop {
            let length = if rest.starts_with("--") || rest.starts_with("#!") {
                rest.find('\n').unwrap_or(rest.len())
            } else if let Some(length) = block_comment_length(rest) {
                if let Some(pragma) = rest[..length].strip_prefix("{-#").and_then(|inner| inner.strip_suffix("#-}")) {
                    self.apply_pragma(pragma, text.len() - rest.len() + "{-#".len())?;
                }
                length
            } else {
                return Ok(());
            };
            rest = rest[length..].trim_start();
        }
    }

    fn apply_pragma(&mut self, pragma: &str, offset: usize) -> Result<(), Diagnostic> {
        let end = offset + pragma.len();
        let Some((keyword, arguments)) = pragma.trim_start().split_once(char::is_whitespace) else { return Ok(()) };
        match keyword.to_ascii_uppercase().as_str() {
            "LANGUAGE" => self.apply_language(arguments, end),
            "OPTIONS_GHC" | "OPTIONS" => self
                .apply_flags(arguments)
                .map_err(|message| Diagnostic::error(Span::new(end - arguments.len(), end), message)),
            _ => Ok(()),
        }
    }

    /// Applies a list of extensions that ends at the offset `end`.
    fn apply_language(&mut self, mut rest: &str, end: usize) -> Result<(), Diagnostic> {
        let separates = |character: char| character == ',' || character.is_whitespace();
        loop {
            rest = rest.trim_start_matches(separates);
            let length = if rest.is_empty() {
                return Ok(());
            } else if rest.starts_with("--") || rest.starts_with('#') {
                rest.find('\n').unwrap_or(rest.len())
            } else if let Some(length) = block_comment_length(rest) {
                length
            } else {
                let length = rest.find(separates).unwrap_or(rest.len());
                let span = Span::new(end - rest.len(), end - rest.len() + length);
                self.extensions.apply(&rest[..length]).map_err(|message| Diagnostic::error(span, message))?;
                length
            };
            rest = &rest[length..];
        }
    }
}

fn split_flags(flags: &str) -> impl Iterator<Item = String> {
    let mut quoted = false;
    let ends_flag = move |character: char| {
        quoted ^= character == '"';
        character.is_whitespace() && !quoted
    };
    // Quotes after `=` are part of a macro's text.
    flags
        .split(ends_flag)
        .map(|flag| if flag.starts_with("-D") { flag.replace("\\\"", "\"") } else { flag.replace('"', "") })
}
