//! Tests of the `idler` command as its users run it. docs/testing.md says how to add one.

mod cache;
mod case;
mod command_line;
mod dependencies;
mod examples;
mod gears;
mod generated;
mod kernels;
mod limits;
mod machines;
mod manual;
mod mirror;
mod mutation;
mod nodes;
mod profiles;
mod programs;
mod projects;
mod random_kernels;
mod repl;
mod resources;
mod sandbox;
mod verify;

use libtest_mimic::{Arguments, Failed};

type Outcome = Result<(), Failed>;

/// A trial for each function, named `module::function`.
macro_rules! trials {
    ($($test:ident),* $(,)?) => {{
        let module = module_path!().trim_start_matches("suite::");
        vec![$(libtest_mimic::Trial::test(format!("{module}::{}", stringify!($test)), $test)),*]
    }};
}
use trials;

fn main() {
    let groups = [
        command_line::trials(),
        cache::trials(),
        limits::trials(),
        resources::trials(),
        projects::trials(),
        dependencies::trials(),
        examples::trials(),
        manual::trials(),
        programs::trials(),
        kernels::trials(),
        machines::trials(),
        nodes::trials(),
        profiles::trials(),
        repl::trials(),
        verify::trials(),
        gears::trials(),
        mutation::trials(),
        generated::trials(),
    ];
    libtest_mimic::run(&Arguments::from_args(), groups.into_iter().flatten().collect()).exit();
}
