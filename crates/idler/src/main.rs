//! The `idler` command. With a program appended to it by `idler build`, it is that program.

#![forbid(unsafe_code)]

mod cache;
mod cli;
mod commands;
mod executable;
mod failure;
mod machines;
mod pages;
mod pipeline;
mod project;
mod projects;
mod run_options;
mod seal;
mod sources;
mod store;
mod verification;

use clap::Parser;
use executable::Executable;
use failure::Failure;
use run_options::RunOptions;

fn main() {
    let status = match Executable::appended_to_self() {
        Ok(Some(executable)) => executable.run(&RunOptions::default(), std::env::args_os().collect()),
        Ok(None) => commands::execute(cli::Cli::parse().command),
        Err(failure) => Err(failure),
    };
    std::process::exit(status.unwrap_or_else(Failure::report));
}
