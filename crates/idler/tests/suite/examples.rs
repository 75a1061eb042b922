//! Keeps the programs of `examples/` working, by running each on a small input.

use crate::Outcome;
use crate::case::in_repository;
use crate::programs::shared_sandbox;
use crate::sandbox::{IDLER, ensure, run};
use libtest_mimic::Trial;

const EXAMPLES: [(&str, &str); 6] = [
    ("Alignment", "300"),
    ("Collatz", "1000"),
    ("Mandelbrot", "1"),
    ("Pi", "100000"),
    ("Queens", "6"),
    ("Spheres", "1"),
];

pub fn trials() -> Vec<Trial> {
    EXAMPLES.map(|(name, size)| Trial::test(format!("examples::{name}"), move || workers_agree(name, size))).into()
}

fn workers_agree(name: &str, size: &str) -> Outcome {
    let sandbox = shared_sandbox()?;
    let source = in_repository(&format!("examples/{name}.hs"));
    let with = |workers| run(sandbox.command(IDLER).args(["run", workers]).arg(&source).arg(size));
    let alone = with("-j1")?;
    ensure(!alone.exits(0)?.stdout.is_empty(), || "it printed nothing".to_string())?;
    with("-j4")?.exits(0)?.prints(&alone.stdout)
}
