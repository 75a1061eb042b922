//! Runs each program of `tests/programs` in every way, and has each of `tests/reject` refused.

use crate::Outcome;
use crate::case::{self, Case};
use crate::sandbox::{IDLER, Sandbox, ensure, run};
use libtest_mimic::Trial;
use std::fs::{self, File};
use std::path::Path;

pub struct Way {
    name: &'static str,
    pub flags: &'static [&'static str],
    /// Bounds on memory are promises about optimised code with the usual collector.
    bounds_memory: bool,
    /// The folders of `tests/programs` that it is for, if not all.
    areas: Option<&'static [&'static str]>,
}

/// The reference machines are slow, and have no threads.
const FOR_MACHINES: Option<&[&str]> = Some(&["language", "programs", "syntax", "system"]);

pub const WAYS: [Way; 7] = [
    Way { name: "optimised", flags: &["-j1"], bounds_memory: true, areas: None },
    Way { name: "unoptimised", flags: &["-j1", "-O0"], bounds_memory: false, areas: None },
    Way { name: "stress", flags: &["-j2", "--stress-collector"], bounds_memory: false, areas: None },
    Way { name: "workers", flags: &["-j4"], bounds_memory: true, areas: None },
    Way {
        name: "nodes",
        flags: &["-j1", "--nodes", "3", "--stress-collector"],
        bounds_memory: false,
        areas: Some(&["parallel"]),
    },
    Way { name: "stg", flags: &["--machine", "stg"], bounds_memory: false, areas: FOR_MACHINES },
    Way { name: "tim", flags: &["--machine", "tim"], bounds_memory: false, areas: FOR_MACHINES },
];

/// One way follows another, so that the later ones find the optimised program in the cache.
pub fn trials() -> Vec<Trial> {
    let programs = case::find("programs");
    let mut trials = Vec::new();
    for way in &WAYS {
        let is_for =
            |case: &&Case| way.areas.is_none_or(|areas| areas.iter().any(|it| case.name.split('/').nth(1) == Some(it)));
        for case in programs.iter().filter(is_for).filter(|case| !case.words("skip").contains(&way.name)).cloned() {
            trials.push(Trial::test(format!("{}::{}", case.name, way.name), move || runs(&case, way)));
        }
    }
    trials
        .extend(case::find("reject").into_iter().map(|case| Trial::test(case.name.clone(), move || is_refused(&case))));
    trials
}

/// An empty folder, with the cache that all cases share.
pub fn shared_sandbox() -> std::io::Result<Sandbox> {
    let mut sandbox = Sandbox::with(&[])?;
    sandbox.cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    Ok(sandbox)
}

fn runs(case: &Case, way: &Way) -> Outcome {
    let sandbox = shared_sandbox()?;
    let own_flags = case.words("flags");
    let sets_workers = own_flags.iter().any(|flag| flag.starts_with("-j"));
    let way_flags = way.flags.iter().filter(|flag| !(sets_workers && flag.starts_with("-j")));
    let mut command = sandbox.command(IDLER);
    command.args(["run", "--lint"]);
    let allocation = case.directives("max-allocated-mb").first().copied().filter(|_| way.name == "optimised");
    command
        .args(allocation.map(|_| "--stats-json=stats.json"))
        .args(way_flags)
        .args(own_flags)
        .arg(&case.source)
        .args(case.words("args"));
    if case.companion("stdin").exists() {
        command.stdin(File::open(case.companion("stdin"))?);
    }
    let finished = run(&mut command)?;
    let status = case.directives("exit").first().map_or(Ok(0), |status| status.parse())?;
    finished.exits(status)?.prints(fs::read(case.companion("stdout")).unwrap_or_default())?;
    finished.says(&case.directives("stderr"))?;
    if let Some(most) = allocation {
        let stats: serde_json::Value = serde_json::from_slice(&fs::read(sandbox.path("stats.json"))?)?;
        let megabytes = stats["allocated_bytes"].as_f64().ok_or("there is no count of bytes")? / 1e6;
        ensure(megabytes <= most.parse()?, || format!("allocated {megabytes} MB"))?;
    }
    match case.directives("max-rss-mb").first().filter(|_| way.bounds_memory) {
        Some(most) => {
            ensure(finished.peak_megabytes <= most.parse()?, || format!("took {} MB", finished.peak_megabytes))
        }
        None => Ok(()),
    }
}

fn is_refused(case: &Case) -> Outcome {
    let sandbox = shared_sandbox()?;
    let expected = case.directives("stderr");
    ensure(!expected.is_empty(), || "it needs a `-- stderr:` line".to_string())?;
    for subcommand in ["check", "run"] {
        let finished = run(sandbox.command(IDLER).arg(subcommand).args(case.words("flags")).arg(&case.source))?;
        finished.exits(1)?.prints("")?;
        finished.says(&expected)?;
    }
    Ok(())
}
