//! The command line. The comments here are the text of `--help`.

use crate::failure::Failure;
use crate::machines::{Evaluator, StepOptions};
use crate::repl::ReplOptions;
use crate::run_options::{RunOptions, parse_workers};
use crate::verification::VerifyOptions;
use clap::{Args, Parser, Subcommand, ValueEnum};
use std::ffi::OsString;
use std::path::PathBuf;

/// Compiles Haskell to native code and runs it on every core
#[derive(Parser)]
#[command(name = "idler", version, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Exits after `--help`, and after a mistake that clap finds.
pub fn parse() -> Result<Command, Failure> {
    match std::env::args_os().nth(1).map(PathBuf::from).filter(|first| crate::output::is_source(first)) {
        Some(program) => Err(Failure::Usage(format!("name a command first, as in `idler run {}`", program.display()))),
        None => Ok(Cli::parse().command),
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile a program, or take it from the cache, and run it
    Run {
        #[command(flatten)]
        sources: SourceOptions,
        #[command(flatten)]
        compile: CompileOptions,
        #[command(flatten)]
        run: RunOptions,
        /// Run one schedule that `idler verify` found
        #[arg(long, value_name = "TOKEN", help_heading = "Run options")]
        replay: Option<String>,
        /// What evaluates the program: its machine code, or a reference interpreter
        #[arg(long, value_enum, default_value = "native", conflicts_with = "replay", help_heading = "Run options")]
        machine: Evaluator,
        /// A .hs or .lhs file or a folder with a .cabal file, then the program's own arguments
        #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM [ARGS]")]
        program_and_arguments: Vec<OsString>,
    },
    /// Write one executable that needs no idler, linker or C compiler
    Build {
        #[command(flatten)]
        sources: SourceOptions,
        #[command(flatten)]
        compile: CompileOptions,
        /// A .hs or .lhs file, or a folder with a .cabal file
        program: PathBuf,
        /// The executable to write [default: the program's name, in this folder]
        #[arg(short, long, value_name = "EXE")]
        output: Option<PathBuf>,
    },
    /// Report errors and warnings, and run nothing
    Check {
        #[command(flatten)]
        sources: SourceOptions,
        /// A .hs or .lhs file, or a folder with a .cabal file
        program: PathBuf,
        /// Print them to standard output as one JSON array
        #[arg(long)]
        json: bool,
    },
    /// Look through every schedule for deadlocks, exceptions and differing outputs
    Verify {
        #[command(flatten)]
        sources: SourceOptions,
        #[command(flatten)]
        compile: CompileOptions,
        #[command(flatten)]
        options: VerifyOptions,
        /// A .hs or .lhs file or a folder with a .cabal file, then the program's own arguments
        #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM [ARGS]")]
        program_and_arguments: Vec<OsString>,
    },
    /// Run a project's test suites, each in its package's folder
    Test {
        #[command(flatten)]
        sources: SourceOptions,
        #[command(flatten)]
        compile: CompileOptions,
        /// The number of workers [default: the cores that the process may use]
        #[arg(short = 'j', value_name = "N", value_parser = parse_workers)]
        workers: Option<usize>,
        /// A folder with a .cabal file
        #[arg(default_value = ".")]
        project: PathBuf,
        /// Arguments for each suite
        #[arg(last = true)]
        arguments: Vec<OsString>,
    },
    /// Copy the packages that a project imports into its folder `vendor`, so that it needs no network or cache
    Vendor {
        #[command(flatten)]
        sources: SourceOptions,
        /// A folder with a .cabal file, or a file that names its packages
        #[arg(default_value = ".")]
        project: PathBuf,
    },
    /// List the versions and keys of a store, or print one of its values
    Store(crate::store::StoreOptions),
    /// Evaluate expressions and declarations as they are typed
    Repl {
        #[command(flatten)]
        sources: SourceOptions,
        #[command(flatten)]
        compile: CompileOptions,
        #[command(flatten)]
        options: ReplOptions,
        /// A .hs or .lhs file, or a folder with a .cabal file, to load first
        program: Option<PathBuf>,
    },
    /// Show an abstract machine, one transition at a time
    Step {
        #[command(flatten)]
        sources: SourceOptions,
        #[command(flatten)]
        compile: CompileOptions,
        #[command(flatten)]
        options: StepOptions,
        /// A .hs or .lhs file or a folder with a .cabal file, then the program's own arguments
        #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM [ARGS]")]
        program_and_arguments: Vec<OsString>,
    },
    /// List the processors and GPUs that can run kernels
    Devices,
    /// Empty the cache of compiled programs and downloaded packages
    Clean,
    /// Print a script that makes a shell complete idler's commands and options
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    Manual {
        /// Such as ~/.local/share/man/man1
        folder: PathBuf,
    },
    /// Print the program's own definitions at one stage of compilation
    Dump {
        #[command(flatten)]
        sources: SourceOptions,
        #[command(flatten)]
        compile: CompileOptions,
        /// A .hs or .lhs file, or a folder with a .cabal file
        program: PathBuf,
        #[arg(long, value_enum)]
        stage: Stage,
        /// Print the library's definitions too
        #[arg(long)]
        all: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Stage {
    Core,
    /// The code of the STG machine
    Stg,
    /// The code of the Three Instruction Machine
    Tim,
    /// The form of STG that machine code is made from
    Lowered,
    Asm,
    /// Each kernel as C for OpenCL and CUDA, or the reason why there is none
    Kernel,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Source options")]
pub struct SourceOptions {
    /// Look for modules under DIR too; several may be joined by colons
    #[arg(short = 'i', value_name = "DIR", value_delimiter = ':')]
    pub import_folders: Vec<PathBuf>,
    /// Look for #include files under DIR too
    #[arg(short = 'I', value_name = "DIR")]
    pub include_folders: Vec<PathBuf>,
    /// Turn on a language extension
    #[arg(short = 'X', value_name = "EXTENSION")]
    pub extensions: Vec<String>,
    /// Define a macro for modules that use CPP
    #[arg(short = 'D', value_name = "NAME[=TEXT]")]
    pub definitions: Vec<String>,
    /// Add a library in source form: a folder with a .cabal file
    #[arg(long = "package", value_name = "DIR")]
    pub packages: Vec<PathBuf>,
    /// Pick an executable, test suite or benchmark of a .cabal file
    #[arg(long, value_name = "NAME")]
    pub target: Option<String>,
    /// Neither read nor write compiled programs in the cache
    #[arg(long)]
    pub no_cache: bool,
    /// Download no package
    #[arg(long)]
    pub offline: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Compile options")]
pub struct CompileOptions {
    /// -O0 turns the optimiser off; 1 and 2 are the same [default: 2, but 0 for `step` and the stages stg and tim]
    #[arg(short = 'O', value_name = "LEVEL", value_parser = parse_level)]
    level: Option<u8>,
    /// Check Core after every pass
    #[arg(long, hide = true)]
    pub lint: bool,
    /// Print the time that each stage of compilation takes
    #[arg(long, hide = true)]
    pub timings: bool,
}

fn parse_level(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|&level| level <= 2).ok_or("expected -O0, -O1 or -O2")
}

impl CompileOptions {
    pub fn optimizes(&self) -> bool {
        self.level != Some(0)
    }

    /// For showing people the code that they wrote.
    pub fn unoptimised_by_default(self) -> Self {
        CompileOptions { level: self.level.or(Some(0)), ..self }
    }
}
