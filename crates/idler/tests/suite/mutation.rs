//! Damages the test programs at random. The compiler may accept or refuse them, but must not crash.
//!
//! `IDLER_MUTANTS` sets how many are tried from each seed.

use crate::Outcome;
use crate::case::{self, Case};
use crate::programs::shared_sandbox;
use crate::sandbox::ensure;
use fastrand::Rng;
use libtest_mimic::Trial;
use std::fs;
use std::path::Path;

const SEEDS: u64 = 4;
const MUTANTS_PER_SEED: usize = 75;

const FRAGMENTS: &str = "( ) [ ] { } , ; ` ' \" \\ -> <- => :: = | @ ~ ! - _ .. {- -} {-# #-} (# #) \n \t \n#if \0 é \
    let in where do case of if then else data newtype type class instance deriving import forall 0 1.5 'a' () [] Int";

pub fn trials() -> Vec<Trial> {
    (0..SEEDS).map(|seed| Trial::test(format!("mutation::seed_{seed}"), move || survives(seed))).collect()
}

fn survives(seed: u64) -> Outcome {
    let mutants = std::env::var("IDLER_MUTANTS").map_or(Ok(MUTANTS_PER_SEED), |count| count.parse())?;
    let cases: Vec<Case> = ["programs", "reject"].into_iter().flat_map(case::find).collect();
    let sandbox = shared_sandbox()?;
    let mut random = Rng::with_seed(seed);
    for _ in 0..mutants {
        let case = random.choice(&cases).ok_or("there are no cases")?;
        let mutant = mutate(&fs::read(&case.source)?, &mut random);
        sandbox.write("Mutant.hs", &mutant)?;
        let finished = sandbox.idler("dump --stage lowered -O0 --lint Mutant.hs");
        if let Err(failure) = finished.and_then(|it| ensure(it.status <= 1, || it.stderr.clone())) {
            let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mutant-{seed}.hs"));
            fs::write(&kept, mutant)?;
            let cause = failure.message().unwrap_or_default();
            return Err(format!("{}, a mutant of {}: {cause}", kept.display(), case.name).into());
        }
    }
    Ok(())
}

/// Most changes move whole words or lines, so that the mutant gets past the parser.
fn mutate(source: &[u8], random: &mut Rng) -> Vec<u8> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric();
    let by_lines = random.u8(..4) == 0;
    let mut pieces: Vec<&[u8]> = match by_lines {
        true => source.split_inclusive(|&byte| byte == b'\n').collect(),
        false => source.chunk_by(|a, b| is_word(a) && is_word(b)).collect(),
    };
    let targets: Vec<usize> = (0..pieces.len()).filter(|&at| by_lines || is_word(&pieces[at][0])).collect();
    let (Some(&here), Some(&there)) = (random.choice(&targets), random.choice(&targets)) else { return Vec::new() };
    let fragments: Vec<&[u8]> = FRAGMENTS.split(' ').map(str::as_bytes).chain([&b"\xff"[..]]).collect();
    match random.u8(..10) {
        0 => pieces.truncate(here),
        1 | 2 => _ = pieces.remove(here),
        3 => pieces.insert(here, fragments[random.usize(..fragments.len())]),
        4 => pieces[here] = fragments[random.usize(..fragments.len())],
        5 => pieces.swap(here, there),
        _ => pieces[here] = pieces[there],
    }
    pieces.concat()
}
