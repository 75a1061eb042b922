//! The manual page and the shells' completions, both made from the command line's definition.

use crate::cli::Cli;
use clap::CommandFactory;
use std::io;
use std::path::Path;

pub fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "idler", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// One page for idler, and one for each of its commands.
pub fn write_pages(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    clap_mangen::generate_to(Cli::command(), folder)
}
