//! Running a program on a reference machine, and listing its code.

mod step;
mod trace;

pub use step::{StepOptions, step};

use crate::executable::exit_status;
use crate::failure::Failure;
use crate::output;
use crate::pipeline::Pipeline;
use crate::run_options::{RunOptions, split_runtime_flags};
use clap::ValueEnum;
use idler_core::{Constructor, Definition, GlobalId};
use idler_machines::{Counters, Kind, Machine, Options, Stop};
use serde::Serialize;
use std::ffi::{CString, OsString};
use std::os::unix::ffi::OsStringExt;
use std::path::Path;
use std::time::Instant;

/// The machines count 8 bytes for a word, and take about four times that.
const USUAL_MAX_HEAP: usize = 1 << 30;
const USUAL_MAX_STACK: usize = 1 << 29;

#[derive(Clone, Copy, ValueEnum)]
pub enum Evaluator {
    Native,
    Stg,
    Tim,
}

impl Evaluator {
    pub fn reference_machine(self) -> Option<Kind> {
        match self {
            Evaluator::Native => None,
            Evaluator::Stg => Some(Kind::Stg),
            Evaluator::Tim => Some(Kind::Tim),
        }
    }
}

/// Unoptimised, it has all of the user's definitions, whether or not `main` reaches them.
pub fn listing(pipeline: &Pipeline, kind: Kind, wanted: &dyn Fn(&str) -> bool) -> Result<String, Failure> {
    let core = if pipeline.options.optimizes() { pipeline.core()? } else { pipeline.whole_core()? };
    Ok(kind.listing(&idler_machines::translate(&core, wanted)))
}

/// Gives the exit status. The first of the arguments is the program.
pub fn run(pipeline: &Pipeline, kind: Kind, given: &RunOptions, arguments: Vec<OsString>) -> Result<i32, Failure> {
    with_machine(pipeline, kind, given, arguments, |machine, options| {
        let stats_json = options.stats_json.as_deref().map(output::reserve).transpose()?;
        let started = Instant::now();
        let stop = machine.run();
        report(machine.counters(), started.elapsed().as_secs_f64(), options.stats, stats_json.as_deref())?;
        match stop {
            Stop::Exited(status) => Ok(exit_status(status)),
            Stop::Failed(message) => Err(Failure::Other(message)),
        }
    })
}

fn with_machine(
    pipeline: &Pipeline,
    kind: Kind,
    given: &RunOptions,
    arguments: Vec<OsString>,
    operate: impl FnOnce(&mut dyn Machine, &RunOptions) -> Result<i32, Failure>,
) -> Result<i32, Failure> {
    let (flags, mut arguments) = split_runtime_flags(arguments);
    let run = RunOptions::gather(&pipeline.sources.runtime_flags(), given, &flags).map_err(Failure::Usage)?;
    if run.profiles != Default::default() {
        return Err(Failure::Usage("a timeline or a profile is made only with `--machine native`".to_owned()));
    }
    arguments[0] = pipeline.sources.name.clone().into();
    let options = Options {
        arguments: arguments.into_iter().map(|it| CString::new(it.into_vec()).unwrap_or_default()).collect(),
        max_heap: run.max_heap.unwrap_or(USUAL_MAX_HEAP),
        max_stack: run.max_stack.unwrap_or(USUAL_MAX_STACK),
    };
    let program = idler_machines::translate(&cached_core(pipeline)?, &|module| pipeline.sources.defines(module));
    pipeline.stopwatch.lap("STG");
    kind.with_machine(&program, &options, |machine| operate(machine, &run))
}

fn cached_core(pipeline: &Pipeline) -> Result<idler_core::Program, Failure> {
    type Stored = (Vec<Definition>, Vec<Constructor>, Vec<GlobalId>);
    let cache = pipeline.cache.filter(|_| pipeline.caches_programs && pipeline.options.optimizes());
    let Some(cache) = cache else { return pipeline.core() };
    let key = pipeline.sources.fingerprint().update(b"Core").update(&[pipeline.options.lint.into()]).finalize();
    if let Some((definitions, constructors, roots)) = cache.get::<Stored>(key) {
        let definitions = definitions.into_iter().map(|it| (it.id, it)).collect();
        let constructors = constructors.into_iter().map(|it| (it.id, it)).collect();
        return Ok(idler_core::Program { definitions, constructors, roots });
    }
    let core = pipeline.core()?;
    cache.put(
        key,
        &(Vec::from_iter(core.definitions.values()), Vec::from_iter(core.constructors.values()), &core.roots),
    );
    cache.trim();
    Ok(core)
}

fn report(counters: Counters, elapsed_seconds: f64, prints: bool, json: Option<&Path>) -> Result<(), Failure> {
    /// The counters of every run, and those of a machine.
    #[derive(Serialize)]
    struct Both {
        #[serde(flatten)]
        usual: idler_runtime::Stats,
        steps: u64,
        updates: u64,
        deepest_stack: usize,
        heap_words: usize,
    }
    let Counters { steps, updates, deepest_stack, heap_words, peak_live_words, collections } = counters;
    if prints {
        eprintln!("elapsed        {elapsed_seconds:.3} s\nsteps          {steps}\nupdates        {updates}");
        eprintln!("deepest stack  {deepest_stack} words\nheap words     {heap_words}");
        eprintln!("peak live      {peak_live_words} words, over {collections} collection(s)");
    }
    let Some(path) = json else { return Ok(()) };
    let usual = idler_runtime::Stats {
        workers: 1,
        elapsed_seconds,
        allocated_bytes: 8 * heap_words as u64,
        peak_live_bytes: 8 * peak_live_words as u64,
        collections: collections as u64,
        nodes: vec![Default::default()],
        ..Default::default()
    };
    output::write_json(path, &Both { usual, steps, updates, deepest_stack, heap_words })
}
