//! What each command does.

use crate::cache::{self, Cache};
use crate::cli::{Command, CompileOptions, SourceOptions, Stage};
use crate::executable::Executable;
use crate::failure::{Failure, print_reports};
use crate::machines;
use crate::manual;
use crate::nodes::{self, Part};
use crate::output::{is_source, print};
use crate::pipeline::{Pipeline, Stopwatch};
use crate::projects;
use crate::sources::{self, Sources};
use crate::verification::Observed;
use idler_modules::{Report, on_compiler_threads};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Gives the exit status.
pub fn execute(command: Command) -> Result<i32, Failure> {
    match command {
        Command::Run { sources, compile, run, machine, program_and_arguments: arguments, .. }
            if let Some(kind) = machine.reference_machine() =>
        {
            let work = |pipeline: &Pipeline| machines::run(pipeline, kind, &run, arguments.clone());
            with_pipeline(Path::new(&arguments[0]), &sources, &compile, work)
        }
        Command::Repl { sources, compile, options, program } => {
            on_compiler_threads(|| crate::repl::run(program, &sources, &compile, &options)).map_err(Failure::Other)?
        }
        Command::Step { sources, compile, options, program_and_arguments: arguments } => {
            let work = |pipeline: &Pipeline| machines::step(pipeline, &options, arguments.clone());
            with_pipeline(Path::new(&arguments[0]), &sources, &compile.unoptimised_by_default(), work)
        }
        Command::Run { sources, compile, run, replay: Some(token), program_and_arguments, .. } => {
            compile_for_verifier(program_and_arguments, &sources, &compile)?.replay(&token, &run)
        }
        Command::Verify { sources, compile, options, program_and_arguments } => {
            compile_for_verifier(program_and_arguments, &sources, &compile)?.verify(&options)
        }
        Command::Run { sources, compile, run, replay: None, program_and_arguments: mut arguments, .. } => {
            let rank = match nodes::take_part(Some(Path::new(&arguments[0])))? {
                Part::Lead(rank) => rank,
                Part::Done(status) => return Ok(status),
            };
            let (name, executable) = compile_program(Path::new(&arguments[0]), &sources, &compile)?;
            arguments[0] = name.into();
            executable.run(&run, arguments, rank)
        }
        Command::Build { sources, compile, program, output } => {
            let (name, executable) = compile_program(&program, &sources, &compile)?;
            write_executable(&executable, &output.unwrap_or(PathBuf::from(name)), &program).map(|()| 0)
        }
        Command::Test { sources, compile, workers, project, arguments } => {
            let runtime_flags =
                workers.iter().flat_map(|count| ["+RTS".into(), format!("-N{count}").into(), "-RTS".into()]);
            projects::test(&project, &sources, &compile, &runtime_flags.chain(arguments).collect::<Vec<_>>())
        }
        Command::Devices => print(&idler_devices::listing(crate::run_options::available_cores())).map(|()| 0),
        Command::Clean => cache::clean().map(|()| 0),
        Command::Completions { shell } => print(&manual::completions(shell)).map(|()| 0),
        Command::Manual { folder } => {
            manual::write_pages(&folder).map(|()| 0).map_err(Failure::cannot("write", &folder))
        }
        Command::Vendor { sources, project } => projects::vendor(&project, &sources),
        Command::Store(options) => options.print().map(|()| 0),
        Command::Check { sources, program, json } => check(&program, &sources, json),
        Command::Dump { sources, compile, program, stage, all } => {
            let compile =
                if matches!(stage, Stage::Stg | Stage::Tim) { compile.unoptimised_by_default() } else { compile };
            let dump = |pipeline: &Pipeline| pipeline.dump(stage, &|module| all || pipeline.sources.defines(module));
            print(&with_pipeline(&program, &sources, &compile, dump)?).map(|()| 0)
        }
    }
}

fn with_pipeline<T: Send>(
    program: &Path,
    source_options: &SourceOptions,
    options: &CompileOptions,
    work: impl FnOnce(&Pipeline) -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    let stopwatch = Stopwatch::start(options);
    let in_pool = || {
        let sources = Sources::load(program, source_options)?;
        stopwatch.lap("parse");
        let (cache, caches_programs) = (Cache::open(), !source_options.no_cache);
        work(&Pipeline {
            sources: &sources,
            options,
            cache: cache.as_ref(),
            caches_programs,
            observed: false,
            stopwatch,
        })
    };
    on_compiler_threads(in_pool).map_err(Failure::Other)?
}

/// Gives the program's name too.
pub fn compile_program(
    program: &Path,
    sources: &SourceOptions,
    options: &CompileOptions,
) -> Result<(String, Executable), Failure> {
    with_pipeline(program, sources, options, |pipeline| Ok((pipeline.sources.name.clone(), pipeline.executable()?)))
}

fn compile_for_verifier(
    mut arguments: Vec<OsString>,
    sources: &SourceOptions,
    options: &CompileOptions,
) -> Result<Observed, Failure> {
    let program = PathBuf::from(&arguments[0]);
    with_pipeline(&program, sources, options, |pipeline| {
        let executable = Pipeline { observed: true, stopwatch: Stopwatch::start(options), ..*pipeline }.executable()?;
        arguments[0] = pipeline.sources.name.clone().into();
        Ok(Observed { executable, texts: pipeline.sources.texts(), program: program.clone(), arguments })
    })
}

fn write_executable(executable: &Executable, output: &Path, program: &Path) -> Result<(), Failure> {
    if output.is_dir() {
        return Err(Failure::Usage(format!("{} is a folder; name the executable with -o", output.display())));
    }
    if output.exists() && (is_source(output) || output.canonicalize().ok() == program.canonicalize().ok()) {
        return Err(Failure::Usage(format!("{} is source code; name another executable with -o", output.display())));
    }
    executable.write(output).map_err(Failure::cannot("write", output))
}

fn check(program: &Path, options: &SourceOptions, json: bool) -> Result<i32, Failure> {
    let checked = on_compiler_threads(|| sources::check(program, options, Cache::open().as_ref()));
    let reports = match checked.map_err(Failure::Other)? {
        Ok(reports) | Err(Failure::Rejected(reports)) => reports,
        Err(other) => return Err(other),
    };
    if json {
        print(&(serde_json::to_string(&reports).map_err(Failure::bug("writing JSON"))? + "\n"))?;
    } else {
        print_reports(&reports);
    }
    Ok(reports.iter().any(Report::is_error).into())
}
