//! Standard output, and the files that options name for idler to write.

use crate::failure::Failure;
use serde::Serialize;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A reader that stops early, as `head` does, is no error.
pub fn print(text: &str) -> Result<(), Failure> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Other(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    path.extension().is_some_and(|it| wanted.iter().any(|wanted| it.eq_ignore_ascii_case(wanted)))
}

pub fn is_source(path: &Path) -> bool {
    has_extension(path, &["hs", "lhs", "cabal"])
}

/// Makes the file, so as to fail before a long run rather than after it. Gives a path that holds though the program
/// changes folder.
pub fn reserve(path: &Path) -> Result<PathBuf, Failure> {
    if is_source(path) {
        return Err(Failure::Usage(format!("{} is source code; name the file to write first", path.display())));
    }
    File::create(path).and_then(|_| std::path::absolute(path)).map_err(Failure::cannot("write", path))
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Failure> {
    let json = serde_json::to_string(value).map_err(Failure::bug("writing JSON"))?;
    fs::write(path, json + "\n").map_err(Failure::cannot("write", path))
}
