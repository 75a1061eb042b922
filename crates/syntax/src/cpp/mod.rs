//! The C preprocessor, in the traditional mode in which GHC runs it. Every line keeps its number.

mod condition;
mod macros;

use idler_diagnostics::{Diagnostic, LineOrigin, SourceFile, Span};
use macros::{Macros, identifier_length};

const MAX_INCLUDE_DEPTH: usize = 50;

/// In bytes of expansion, since opening a file takes time however small it is.
const LEAST_INCLUDE_COST: usize = 1024;

/// Finds the file of an `#include`, given the path of the including file and the name as written.
pub type Include<'a> = dyn FnMut(&str, &str) -> Option<Included> + 'a;

pub struct Included {
    pub path: String,
    pub text: String,
}

pub struct Failure {
    pub file: SourceFile,
    pub diagnostic: Diagnostic,
}

pub fn preprocess(
    path: &str,
    text: &str,
    definitions: &[String],
    include: &mut Include,
) -> Result<SourceFile, Box<Failure>> {
    let mut preprocessor =
        Preprocessor { macros: Macros::predefined(), include, output: String::new(), line: 1, origins: Vec::new() };
    for definition in definitions {
        let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
        preprocessor.macros.define(&format!("{name} {value}")).map_err(|cause| {
            failure(path, text, Span::default(), format!("cannot use the option -D{definition}: {cause}"))
        })?;
    }
    preprocessor.file(path, text, 0)?;
    Ok(SourceFile::with_origins(path, preprocessor.output, preprocessor.origins))
}

fn failure(path: &str, text: &str, span: Span, message: String) -> Box<Failure> {
    Box::new(Failure { file: SourceFile::new(path, text.to_string()), diagnostic: Diagnostic::error(span, message) })
}

struct Preprocessor<'a, 'b> {
    macros: Macros,
    include: &'a mut Include<'b>,
    output: String,
    /// The number of the next line of `output`.
    line: u32,
    origins: Vec<LineOrigin>,
}

/// An `#if` whose `#endif` has not been reached.
struct Conditional {
    span: Span,
    branch: Branch,
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Active,
    /// No branch has been chosen yet.
    Waiting,
    /// An earlier branch was chosen, or the whole conditional is skipped.
    Finished,
}

fn is_active(conditionals: &[Conditional]) -> bool {
    conditionals.last().is_none_or(|innermost| innermost.branch == Branch::Active)
}

impl Preprocessor<'_, '_> {
    fn file(&mut self, path: &str, text: &str, depth: usize) -> Result<(), Box<Failure>> {
        let mut conditionals = Vec::new();
        let mut offset = 0;
        let mut line = 1;
        while offset < text.len() {
            let rest = &text[offset..];
            let first_line = rest.find('\n').unwrap_or(rest.len());
            let span = Span::new(offset, offset + first_line);
            let fail = |message| failure(path, text, span, message);
            let mut included = None;
            let length = if let Some(directive) = Directive::at_start_of(rest) {
                if directive.name == "include" && is_active(&conditionals) {
                    included = Some(self.find_include(path, &directive.argument, depth).map_err(fail)?);
                } else {
                    self.directive(&directive, span, &mut conditionals).map_err(fail)?;
                }
                directive.length
            } else if is_active(&conditionals) {
                self.macros.set_place(path, line);
                self.macros.expand_line(rest, &mut self.output).map_err(fail)?
            } else {
                first_line
            };
            let lines = rest[..length].matches('\n').count() as u32 + 1;
            self.output.extend(std::iter::repeat_n('\n', lines as usize));
            self.line += lines;
            line += lines;
            offset += length + 1;
            if let Some(included) = included {
                self.origins.push(LineOrigin { from: self.line, path: included.path.as_str().into(), line: 1 });
                self.file(&included.path, &included.text.replace("\r\n", "\n"), depth + 1)?;
                self.origins.push(LineOrigin { from: self.line, path: path.into(), line });
            }
        }
        match conditionals.last() {
            Some(open) => Err(failure(path, text, open.span, "this conditional has no #endif".to_string())),
            None => Ok(()),
        }
    }

    fn directive(&mut self, directive: &Directive, span: Span, open: &mut Vec<Conditional>) -> Result<(), String> {
        let unmatched = || format!("#{} has no #if before it", directive.name);
        match directive.name {
            "if" | "ifdef" | "ifndef" => {
                let branch = if is_active(open) { self.choose(directive)? } else { Branch::Finished };
                open.push(Conditional { span, branch });
            }
            "elif" | "else" => {
                let innermost = open.last_mut().ok_or_else(unmatched)?;
                let waiting = innermost.branch == Branch::Waiting;
                innermost.branch = if waiting { self.choose(directive)? } else { Branch::Finished };
            }
            "endif" => _ = open.pop().ok_or_else(unmatched)?,
            _ if !is_active(open) => {}
            "define" => self.macros.define(&directive.argument)?,
            "undef" => self.macros.undefine(&directive.argument),
            "error" => return Err(format!("#error {}", directive.argument)),
            _ => {}
        }
        Ok(())
    }

    fn choose(&mut self, directive: &Directive) -> Result<Branch, String> {
        let name = &directive.argument[..identifier_length(&directive.argument)];
        let chosen = match directive.name {
            "ifdef" => self.macros.is_defined(name),
            "ifndef" => !self.macros.is_defined(name),
            "else" => true,
            _ => condition::evaluate(&self.macros.expand_condition(&directive.argument)?)?,
        };
        Ok(if chosen { Branch::Active } else { Branch::Waiting })
    }

    fn find_include(&mut self, from: &str, argument: &str, depth: usize) -> Result<Included, String> {
        if depth == MAX_INCLUDE_DEPTH {
            return Err(format!("#include is nested more than {MAX_INCLUDE_DEPTH} deep"));
        }
        let name = argument.trim_matches(['"', '<', '>']);
        let built_in = || Some(Included { path: name.to_string(), text: macros::built_in_header(name)?.to_string() });
        let found = (self.include)(from, name).or_else(built_in);
        let included = found.ok_or_else(|| format!("cannot find the included file `{name}`"))?;
        self.macros.spend(included.text.len().max(LEAST_INCLUDE_COST)).map(|()| included)
    }
}

struct Directive<'a> {
    name: &'a str,
    /// With its lines joined and its comments removed.
    argument: String,
    /// Its bytes in the source, without the last line feed.
    length: usize,
}

impl<'a> Directive<'a> {
    fn at_start_of(text: &'a str) -> Option<Self> {
        const NAMES: &str = "if ifdef ifndef elif else endif define undef include error warning line pragma";
        let after_hash = text.strip_prefix('#')?.trim_start_matches([' ', '\t']);
        let (name, mut rest) = after_hash.split_at(identifier_length(after_hash));
        NAMES.split(' ').find(|&known| known == name)?;
        let mut argument = String::new();
        while !rest.is_empty() && !rest.starts_with('\n') {
            let skipped = if rest.starts_with("\\\n") { Some(2) } else { macros::comment_length(rest) };
            let length = skipped.unwrap_or_else(|| macros::piece_length(rest));
            // An empty comment stays, since it pastes the words of a macro's body together.
            if skipped.is_none() || rest.starts_with("/**/") && name == "define" {
                argument += &rest[..length];
            }
            rest = &rest[length..];
        }
        Some(Directive { name, argument: argument.trim().to_string(), length: text.len() - rest.len() })
    }
}
