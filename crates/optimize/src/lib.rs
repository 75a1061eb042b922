//! The whole-program optimiser, from Core to Core.
//!
//! [`PASSES`] lists what it does. No pass makes a program hold on to more than a bounded amount of extra
//! memory, and none moves evaluation ahead of a barrier such as `pseq`, or out of a spark.

#![forbid(unsafe_code)]

mod arity;
mod build;
mod cache;
mod entry;
mod graph;
mod hoist;
mod lift;
mod loops;
mod occurrence;
mod one_shot;
mod optimism;
mod peel;
mod schedule;
mod simplify;
mod sink;
mod size;
mod sparks;
mod specialise;
mod speculation;
mod strictness;
mod strings;
mod variables;
mod vectors;

use idler_core::Program;
use simplify::{Phase, simplify};

/// Is shown the name of each pass and the program after it.
pub type Observer<'a> = dyn Fn(&str, &Program) + Sync + 'a;

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Checks the program after each pass.
    pub lint: bool,
    pub observer: Option<&'a Observer<'a>>,
}

/// A pass is given its position, from which it makes names that no other pass does.
type Pass = fn(&mut Program, usize);

const PASSES: &[(&str, Pass)] = &[
    ("link", |_, _| {}),
    ("expand main", |program, _| entry::expand_main(program)),
    ("specialise", |program, _| specialise::specialise(program)),
    ("inline wrappers", |program, pass| simplify(program, Phase::Opening, pass)),
    ("hoist", hoist::hoist_invariants),
    ("fuse lists", |program, pass| simplify(program, Phase::Fusing, pass)),
    ("make loops", |program, pass| simplify(program, Phase::Closing, pass)),
    ("raise arities", |program, pass| {
        if one_shot::mark_one_shot_lambdas(program) {
            simplify(program, Phase::Closing, pass);
        }
    }),
    ("cache", cache::cache_invariants),
    ("sink", |program, _| sink::sink_bindings(program)),
    ("find ready arguments", |program, _| speculation::pass_ready_arguments(program)),
    ("split workers", strictness::split_workers),
    ("simplify workers", |program, pass| simplify(program, Phase::Closing, pass)),
    ("cache choices", cache::cache_choices),
    ("lift", lift::lift_functions),
    ("peel", peel::peel_base_cases),
    ("sink again", |program, _| sink::sink_bindings(program)),
    ("find more ready arguments", |program, _| speculation::pass_ready_arguments(program)),
    ("split again", strictness::split_workers),
    ("share strings", |program, _| strings::share_strings(program)),
    ("simplify again", |program, pass| simplify(program, Phase::Closing, pass)),
    ("lift again", lift::lift_functions),
    ("sink at last", |program, _| sink::sink_bindings(program)),
    ("attempt thunks", |program, _| optimism::attempt_thunks(program)),
    ("make sparks latent", |program, _| sparks::make_sparks_latent(program)),
];

/// Gives a faster program with the same meaning. It fails only if lint does.
pub fn optimize(mut program: Program, options: &Options) -> Result<Program, String> {
    for (position, (name, pass)) in PASSES.iter().enumerate() {
        pass(&mut program, position);
        if let Some(observer) = options.observer {
            observer(name, &program);
        }
        if options.lint {
            idler_core::lint(&program).map_err(|problem| format!("after the pass `{name}`: {problem}"))?;
        }
    }
    Ok(program)
}
