//! The commands that work on every program of a project.

use crate::cache::Cache;
use crate::cli::{CompileOptions, SourceOptions};
use crate::commands::compile_program;
use crate::failure::Failure;
use crate::project::{Layout, is_project};
use crate::sources::Sources;
use idler_modules::on_compiler_threads;
use idler_packages::Kind;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// Runs each test suite as a process of its own, and goes on after one that fails.
pub fn test(
    project: &Path,
    sources: &SourceOptions,
    compile: &CompileOptions,
    arguments: &[OsString],
) -> Result<i32, Failure> {
    let layout = Layout::open(project)?;
    let suites: Vec<_> = match &sources.target {
        Some(name) => vec![layout.target(Some(name))?],
        None => layout.components().filter(|(_, it)| it.kind == Kind::Test).collect(),
    };
    if suites.is_empty() {
        return Err(Failure::Usage(format!("{} has no test suite", project.display())));
    }
    let scratch = tempfile::tempdir().map_err(Failure::cannot("write in", &std::env::temp_dir()))?;
    let mut failed = 0;
    for (position, suite) in &suites {
        let (folder, path) = (&layout.packages[*position], scratch.path().join(suite.name.replace('/', "_")));
        let options =
            SourceOptions { target: Some(format!("{}:{}", folder.package.name, suite.name)), ..sources.clone() };
        let status = compile_program(project, &options, compile).and_then(|(_, executable)| {
            executable.write(&path).map_err(Failure::cannot("write", &path))?;
            Command::new(&path)
                .args(arguments)
                .current_dir(folder.root.join("."))
                .status()
                .map_err(Failure::cannot("run", &path))
        });
        let passed = status.map_err(Failure::report).is_ok_and(|status| status.success());
        eprintln!("test suite {}: {}", suite.name, if passed { "passed" } else { "FAILED" });
        failed += usize::from(!passed);
    }
    eprintln!("{} passed, {failed} failed", suites.len() - failed);
    Ok((failed > 0).into())
}

/// A program whose packages cannot all be had is reported, and the others are still served.
pub fn vendor(project: &Path, options: &SourceOptions) -> Result<i32, Failure> {
    let mut targets = vec![options.target.clone()];
    if is_project(project) && options.target.is_none() {
        let layout = Layout::open(project)?;
        let programs = layout.components().filter(|(_, it)| it.kind != Kind::Library);
        let named: Vec<_> =
            programs.map(|(at, it)| Some(format!("{}:{}", layout.packages[at].package.name, it.name))).collect();
        targets.retain(|_| layout.target(None).is_ok_and(|(_, it)| it.kind == Kind::Library));
        targets.extend(named);
    }
    let mut status = 0;
    for target in targets {
        let copy =
            || Sources::load(project, &SourceOptions { target, ..options.clone() })?.vendor(Cache::open().as_ref());
        match on_compiler_threads(copy).map_err(Failure::Other)? {
            Ok(folders) => folders.iter().for_each(|folder| eprintln!("idler: wrote {}", folder.display())),
            Err(failure) => status = failure.report(),
        }
    }
    Ok(status)
}
