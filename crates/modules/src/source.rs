//! One module's source, parsed at once or only if it has to be compiled.
//!
//! Note [Outlines]
//!
//! A dependency's modules are nearly always in the cache, yet the graph needs their imports and their fingerprints.
//! An outline holds just those, so that a module which is not compiled again is not parsed again either.

use idler_diagnostics::{SourceFile, Span};
use idler_syntax::ast::{self, Import, ModuleName};
use idler_syntax::{Extensions, Included, Options, Parsed};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(crate) type Parser = Box<dyn Fn() -> Parsed + Send + Sync>;

/// Stops just past the size that the parser refuses, since a file may have no end.
pub fn read_source(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(idler_syntax::MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub struct Source {
    /// With `rest`, it has no text, and its module has only a name and imports.
    pub(crate) parsed: Parsed,
    /// Covers the options, and the text after CPP.
    pub(crate) digest: blake3::Hash,
    pub(crate) rest: Option<Parser>,
    includes_files: bool,
}

/// See Note [Outlines].
#[derive(Serialize, Deserialize)]
pub struct Outline {
    name: (String, Span),
    extensions: Extensions,
    /// Each with its package, and whether its boot file is meant.
    imports: Vec<(String, Span, Option<String>, bool)>,
    digest: [u8; 32],
}

impl Source {
    /// `shown` is the path as messages give it. An `#include` is sought beside its file, then in `includes`.
    pub fn parse(bytes: &[u8], path: &Path, shown: &str, options: &Options, includes: &[PathBuf]) -> Self {
        let mut includes_files = false;
        let mut include = |from: &str, name: &str| {
            let beside = if from == shown { path } else { Path::new(from) }.parent();
            beside.into_iter().chain(includes.iter().map(PathBuf::as_path)).find_map(|folder| {
                let path = folder.join(name);
                let text =
                    String::from_utf8_lossy(&read_source(&path).ok()?).trim_start_matches('\u{feff}').to_string();
                includes_files = true;
                Some(Included { text, path: path.display().to_string() })
            })
        };
        let parsed = idler_syntax::parse(shown, bytes, options, &mut include);
        let mut hasher = blake3::Hasher::new();
        hasher.update(format!("{:?}\n", parsed.options).as_bytes()).update(parsed.file.text().as_bytes());
        Source { parsed, digest: hasher.finalize(), rest: None, includes_files }
    }

    /// The name in its header, if it parsed.
    pub fn module_name(&self) -> Option<&str> {
        self.parsed.module.as_ref().ok().map(|module| &*module.name.text)
    }

    /// There is none if it has errors, or depends on more than its own bytes and options.
    pub fn outline(&self) -> Option<Outline> {
        let module = self.parsed.module.as_ref().ok().filter(|_| !self.includes_files)?;
        let import = |it: &Import| (it.module.text.to_string(), it.module.span, it.package.clone(), it.boot);
        Some(Outline {
            name: (module.name.text.to_string(), module.name.span),
            extensions: module.extensions,
            imports: module.imports.iter().map(import).collect(),
            digest: *self.digest.as_bytes(),
        })
    }

    /// The outline must be of the same bytes, path and options.
    pub fn outlined(outline: Outline, bytes: Vec<u8>, shown: String, options: Options) -> Self {
        let named = |text: String, span| ModuleName { text: text.into(), span };
        let import = |(name, span, package, boot)| Import { package, boot, ..Import::plain(named(name, span)) };
        let module = ast::Module {
            name: named(outline.name.0, outline.name.1),
            extensions: outline.extensions,
            exports: None,
            imports: outline.imports.into_iter().map(import).collect(),
            declarations: Vec::new(),
        };
        Source {
            parsed: Parsed {
                file: SourceFile::new(&shown, String::new()),
                module: Ok(module),
                options: options.clone(),
            },
            digest: outline.digest.into(),
            rest: Some(Box::new(move || idler_syntax::parse(&shown, &bytes, &options, &mut |_, _| None))),
            includes_files: false,
        }
    }
}
