//! The `idler` command. With a program appended to it by `idler build`, it is that program.

#![forbid(unsafe_code)]

mod cache;
mod cli;
mod commands;
mod executable;
mod failure;
mod machines;
mod manual;
mod nodes;
mod output;
mod pages;
mod pipeline;
mod placing;
mod profiles;
mod project;
mod projects;
mod repl;
mod run_options;
mod seal;
mod sources;
mod store;
mod verification;

use executable::Executable;
use failure::Failure;
use nodes::Part;
use run_options::RunOptions;

/// The compiler spends a fifth of its time in the C library's allocator otherwise.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    std::process::exit(nodes::serve_as_child().unwrap_or_else(execute).unwrap_or_else(Failure::report));
}

fn execute() -> Result<i32, Failure> {
    let Some(executable) = Executable::appended_to_self()? else { return commands::execute(cli::parse()?) };
    match nodes::take_part(None)? {
        Part::Lead(rank) => executable.run(&RunOptions::default(), std::env::args_os().collect(), rank),
        Part::Done(status) => Ok(status),
    }
}
