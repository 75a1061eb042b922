//! Compiles `library/` to one archive of interfaces and Core.

use idler_modules::{Archive, Goal, Graph, Library, LibraryFolder, Plan};
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

const SOURCES: &str = "../../library";

fn main() -> ExitCode {
    let Err(error) = write_archive() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn write_archive() -> Result<(), Box<dyn Error>> {
    let output = Path::new(&env::var("OUT_DIR")?).join("library");
    println!("cargo::rerun-if-env-changed=IDLER_SKIP_LIBRARY");
    if env::var_os("IDLER_SKIP_LIBRARY").is_some() {
        return Ok(fs::write(output, [])?);
    }
    println!("cargo::rerun-if-changed={SOURCES}");
    let folder = LibraryFolder::open(Path::new(SOURCES))?;
    let archive = idler_modules::on_compiler_threads(|| compile(&folder))??;
    Ok(fs::write(output, archive.as_bytes())?)
}

fn compile(folder: &LibraryFolder) -> Result<Archive, String> {
    let mut graph = Graph::default();
    folder.extend(&mut graph, &folder.modules_under(Path::new("")))?;
    let mut library = Library::primitive();
    let plan = Plan { goal: Goal::Core, is_library: true, entry: None, cache: None };
    let outcomes = idler_modules::compile(&graph, &library, &plan);
    let errors = outcomes.iter().flat_map(|outcome| &outcome.reports).filter(|report| report.is_error());
    let errors: Vec<&str> = errors.map(|report| report.rendered.as_str()).collect();
    if !errors.is_empty() {
        return Err(errors.join("\n"));
    }
    library.add(outcomes.into_iter().filter_map(|outcome| outcome.archive));
    Ok(Archive::merge(library.archives()))
}
