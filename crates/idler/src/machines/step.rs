//! `idler step`: a machine's transitions, in the terminal or as a page.

use super::trace::{Ending, Step, Trace};
use crate::executable::exit_status;
use crate::failure::Failure;
use crate::output::{print, reserve};
use crate::pages::{self, Page};
use crate::pipeline::Pipeline;
use crate::run_options::RunOptions;
use clap::{Args, ValueEnum};
use idler_machines::{Entry, Kind, Stop};
use serde_json::json;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

const KEYS: &str = "Enter or n [N]: forwards   b [N]: backwards   g N: go to a step   e: the end   q: quit";

#[derive(Clone, Copy, ValueEnum)]
enum Choice {
    Stg,
    Tim,
}

#[derive(Args)]
#[command(next_help_heading = "Step options")]
pub struct StepOptions {
    /// The machine to watch
    #[arg(long, value_enum, default_value = "stg")]
    machine: Choice,
    /// Write the steps to FILE as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Show the steps inside the library too
    #[arg(long)]
    library: bool,
    /// Cut the trace after this many steps
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    limit: u32,
    /// Read commands from standard input even if it is no terminal
    #[arg(long, conflicts_with = "html")]
    interactive: bool,
}

pub fn step(pipeline: &Pipeline, options: &StepOptions, arguments: Vec<OsString>) -> Result<i32, Failure> {
    let (kind, name) = match options.machine {
        Choice::Stg => (Kind::Stg, "the STG machine"),
        Choice::Tim => (Kind::Tim, "the Three Instruction Machine"),
    };
    super::with_machine(pipeline, kind, &RunOptions::default(), arguments, |machine, _| {
        let mut trace = Trace::new(machine, options.library, options.limit as usize);
        match options.html.as_deref().map(reserve).transpose()? {
            Some(path) => write_page(&mut trace, &format!("{} on {name}", pipeline.sources.name), &path)?,
            None if options.interactive || io::stdin().is_terminal() && io::stdout().is_terminal() => {
                browse(&mut trace)?
            }
            None => print_all(&mut trace)?,
        }
        match trace.ending {
            Some(Ending::Stopped(Stop::Failed(message))) => Err(Failure::Other(message)),
            Some(Ending::Stopped(Stop::Exited(status))) => Ok(exit_status(status)),
            _ => Ok(0),
        }
    })
}

fn render(index: usize, Step { passed_over, picture, rule }: &Step) -> String {
    let mut text = format!("\nstep {}", index + 1);
    if !picture.place.is_empty() {
        _ = write!(text, ", in {}", picture.place);
    }
    if *passed_over > 0 {
        _ = write!(text, ", after {passed_over} in the library");
    }
    let lines = |entries: &[Entry], is_cut: bool, line: fn(&Entry) -> String| {
        entries.iter().map(line).chain(is_cut.then(|| "…".to_owned())).collect::<Vec<_>>().join("\n")
    };
    for (heading, body) in [
        ("code", picture.code.clone()),
        ("with", lines(&picture.locals, false, |it| format!("{} = {}", it.name, it.text))),
        ("stack", lines(&picture.stack, picture.stack_is_cut, |it| format!("{:<12} {}", it.kind, it.text))),
        ("heap", lines(&picture.heap, picture.heap_is_cut, |it| format!("{:<6} {:<12} {}", it.name, it.kind, it.text))),
        ("rule", format!("{}: {}", rule.name, rule.meaning)),
    ] {
        if !body.is_empty() {
            _ = write!(text, "\n  {heading:<6} {}", body.replace('\n', "\n         "));
        }
    }
    text + "\n"
}

fn print_ending(trace: &Trace) -> Result<(), Failure> {
    trace.ending.iter().try_for_each(|ending| print(&format!("\n{ending}\n")))
}

fn print_all(trace: &mut Trace) -> Result<(), Failure> {
    for index in 0.. {
        let Some(step) = trace.reach(index) else { break };
        print(&render(index, step))?;
    }
    print_ending(trace)
}

/// The step that a command leads to.
fn destination(command: &str, index: usize) -> Option<usize> {
    let (verb, count) = command.split_at(command.find(|it: char| !it.is_alphabetic()).unwrap_or(command.len()));
    let count = if count.is_empty() { None } else { Some(count.trim().parse::<usize>().ok()?) };
    Some(match (verb, count) {
        ("", None) | ("n" | "next", _) => index.saturating_add(count.unwrap_or(1)),
        ("b" | "back", _) => index.saturating_sub(count.unwrap_or(1)),
        ("" | "g" | "go", Some(number)) => number.saturating_sub(1),
        ("e" | "end", None) => usize::MAX,
        _ => return None,
    })
}

fn browse(trace: &mut Trace) -> Result<(), Failure> {
    print(&format!("{KEYS}\n"))?;
    let mut wanted = 0;
    loop {
        let is_past_end = trace.reach(wanted).is_none();
        let index = wanted.min(trace.steps.len().saturating_sub(1));
        trace.steps.get(index).iter().try_for_each(|step| print(&render(index, step)))?;
        if is_past_end {
            print_ending(trace)?;
        }
        wanted = loop {
            eprint!("step> ");
            let mut line = String::new();
            if !io::stdin().read_line(&mut line).is_ok_and(|length| length > 0) || matches!(line.trim(), "q" | "quit") {
                return Ok(());
            }
            match destination(line.trim(), index) {
                Some(wanted) => break wanted,
                None => print(&format!("{KEYS}\n"))?,
            }
        };
    }
}

/// Neighbouring steps have most entries in common, so each is written once and then named by its position.
fn write_page(trace: &mut Trace, title: &str, path: &Path) -> Result<(), Failure> {
    trace.reach(usize::MAX);
    let (mut entries, mut positions) = (Vec::new(), HashMap::new());
    let mut steps = Vec::new();
    for Step { passed_over, picture, rule } in &trace.steps {
        let [locals, stack, heap] = [&picture.locals, &picture.stack, &picture.heap].map(|part| {
            let position = |entry| {
                *positions.entry(entry).or_insert_with(|| {
                    entries.push(entry);
                    entries.len() - 1
                })
            };
            part.iter().map(position).collect::<Vec<_>>()
        });
        steps.push(json!({
            "passedOver": passed_over, "rule": rule, "place": picture.place, "code": picture.code, "locals": locals,
            "stack": stack, "heap": heap, "stackIsCut": picture.stack_is_cut, "heapIsCut": picture.heap_is_cut,
        }));
    }
    let ending = trace.ending.as_ref().map(Ending::to_string);
    if let Some(cut @ Ending::Cut(_)) = &trace.ending {
        eprintln!("{cut}");
    }
    pages::write(Page::Steps, title, &json!({ "entries": entries, "steps": steps, "ending": ending }), path)
}
