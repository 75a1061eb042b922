//! Generated programs must print the same however they are run. One that does not is shrunk and kept.
//!
//! `IDLER_PROGRAMS` says which seeds to try, as `FIRST..END`.

mod declarations;
mod expressions;
mod types;

use crate::Outcome;
use crate::programs::WAYS;
use crate::sandbox::{IDLER, Sandbox, run};
use declarations::{Program, module, program};
use libtest_mimic::{Failed, Trial};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

const USUAL_SEEDS: Range<u64> = 0..100;

/// Most of the time that a small program takes to compile goes to the library.
const PROGRAMS_PER_MODULE: usize = 250;

/// `runghc` takes seconds for this many.
const PROGRAMS_PER_MODULE_FOR_GHC: usize = 50;

#[derive(Clone, Copy, Debug)]
enum Runner {
    Idler(&'static [&'static str]),
    Ghc,
}

const REFERENCE: Runner = Runner::Idler(&["-j1", "-O0"]);

pub fn trials() -> Vec<Trial> {
    let parse =
        |text: String| text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    let seeds =
        std::env::var("IDLER_PROGRAMS").map_or(USUAL_SEEDS, |text| parse(text).expect("IDLER_PROGRAMS is FIRST..END"));
    let has_ghc = Command::new("ghc-pkg").args(["latest", "parallel"]).output().is_ok_and(|it| it.status.success());
    let modules = |name: &'static str, size: usize, runners: Vec<Runner>| {
        seeds.clone().step_by(size).map(move |first| {
            let (seeds, runners) = (first..seeds.end.min(first + size as u64), runners.clone());
            Trial::test(format!("generated::{name}::{seeds:?}"), move || agree(seeds, &runners))
        })
    };
    let others = WAYS.iter().filter(|way| !way.flags.contains(&"-O0")).map(|way| Runner::Idler(way.flags));
    let with_ghc = modules("ghc", PROGRAMS_PER_MODULE_FOR_GHC, vec![Runner::Ghc]);
    modules("ways", PROGRAMS_PER_MODULE, others.collect())
        .chain(with_ghc.map(|it| it.with_ignored_flag(!has_ghc)))
        .collect()
}

fn agree(seeds: Range<u64>, runners: &[Runner]) -> Outcome {
    let sandbox = Sandbox::with(&[("Support.hs", include_str!("../../../../../tests/generated/Support.hs"))])?;
    let programs: Vec<Program> = seeds.map(|seed| program(seed, &BTreeSet::new())).collect();
    let Some((runner, cause)) = disagreement(&sandbox, &programs, runners) else { return Ok(()) };
    let fails = |programs: &[Program]| disagreement(&sandbox, programs, &[runner]).map(|(_, cause)| cause);
    let mut failing = &programs[..];
    while let (left @ [_, ..], right) = failing.split_at(failing.len() / 2)
        && let Some(half) = [left, right].into_iter().find(|half| fails(half).is_some())
    {
        failing = half;
    }
    let (text, cause) = match failing {
        [only] => {
            let smallest = [shrink(only.seed, |candidate| fails(&[candidate]).is_some())];
            (module(&smallest), fails(&smallest).unwrap_or(cause))
        }
        several => (module(several), cause),
    };
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("Generated{}.hs", failing[0].seed));
    std::fs::write(&kept, text)?;
    Err(format!("{} under {runner:?}: {cause}", kept.display()).into())
}

/// Cuts each expression to a leaf, outermost first, if the program still fails without it.
fn shrink(seed: u64, fails: impl Fn(Program) -> bool) -> Program {
    let (mut cut, mut needed) = (BTreeSet::new(), BTreeSet::new());
    while let Some(&part) = program(seed, &cut).parts.iter().find(|part| !needed.contains(*part)) {
        cut.insert(part);
        if !fails(program(seed, &cut)) {
            cut.remove(&part);
            needed.insert(part);
        }
    }
    program(seed, &cut)
}

/// The first runner that fails, or prints something else than the reference does.
fn disagreement(sandbox: &Sandbox, programs: &[Program], runners: &[Runner]) -> Option<(Runner, String)> {
    let describe = |runner, failure: Failed| (runner, failure.message().unwrap_or_default().to_string());
    let written = sandbox.write("Main.hs", module(programs)).map_err(Failed::from);
    let expected =
        match written.and_then(|()| run(&mut command(sandbox, REFERENCE))?.exits(0).map(|it| it.stdout.clone())) {
            Ok(expected) => expected,
            Err(failure) => return Some(describe(REFERENCE, failure)),
        };
    let check = |runner| run(&mut command(sandbox, runner))?.exits(0)?.prints(&expected);
    runners.iter().find_map(|&runner| check(runner).err().map(|failure| describe(runner, failure)))
}

fn command(sandbox: &Sandbox, runner: Runner) -> Command {
    let (program, arguments) = match runner {
        // A machine's Core is that of native code, which has been checked.
        Runner::Idler(flags) if flags.contains(&"--machine") => (IDLER, [&["run"], flags].concat()),
        Runner::Idler(flags) => (IDLER, [&["run", "--lint"], flags].concat()),
        Runner::Ghc => ("runghc", vec!["--ghc-arg=-w"]),
    };
    let mut command = sandbox.command(program);
    command.args(arguments).arg("Main.hs");
    command
}
