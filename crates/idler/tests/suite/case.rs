//! The Haskell programs under `tests/`, and the directives in their first lines.

use std::fs;
use std::path::{Path, PathBuf};

const DIRECTIVE_LINES: usize = 10;

#[derive(Clone)]
pub struct Case {
    /// Its path under `tests/`, without an extension.
    pub name: String,
    pub source: PathBuf,
    head: String,
}

/// The cases in or under a folder of `tests/`, in order. A folder with a `Main.hs` is one case.
pub fn find(folder: &str) -> Vec<Case> {
    let root = in_repository("tests").canonicalize().expect("tests/ exists");
    let mut cases = Vec::new();
    let mut pending = vec![root.join(folder)];
    while let Some(path) = pending.pop() {
        let source = if path.is_dir() { path.join("Main.hs") } else { path.clone() };
        if source.is_file() && source.extension().is_some_and(|it| it == "hs" || it == "lhs") {
            let name = path.strip_prefix(&root).expect("it was found there").with_extension("").display().to_string();
            let head = String::from_utf8_lossy(&fs::read(&source).expect("cases can be read")).into_owned();
            cases.push(Case { name, source, head });
        } else {
            pending.extend(fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path()));
        }
    }
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    cases
}

impl Case {
    /// The values of the lines `-- key: value`.
    pub fn directives(&self, key: &str) -> Vec<&str> {
        let values = self.head.lines().take(DIRECTIVE_LINES).filter_map(|line| {
            line.trim_start_matches(['>', ' ']).strip_prefix("-- ")?.strip_prefix(key)?.strip_prefix(':')
        });
        values.map(str::trim).collect()
    }

    pub fn words(&self, key: &str) -> Vec<&str> {
        self.directives(key).into_iter().flat_map(str::split_whitespace).collect()
    }

    /// The file beside the source that has this extension.
    pub fn companion(&self, extension: &str) -> PathBuf {
        self.source.with_extension(extension)
    }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
