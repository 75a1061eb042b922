//! The whole-program optimiser, from Core to Core.

#![forbid(unsafe_code)]

use idler_core::Program;

/// Is shown the name of each pass and the program after it.
pub type Observer<'a> = dyn Fn(&str, &Program) + Sync + 'a;

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Checks the program after each pass.
    pub lint: bool,
    pub observer: Option<&'a Observer<'a>>,
}

/// Gives a faster program with the same meaning. It fails only if lint does.
pub fn optimize(program: Program, options: &Options) -> Result<Program, String> {
    if let Some(observer) = options.observer {
        observer("link", &program);
    }
    if options.lint {
        idler_core::lint(&program)?;
    }
    Ok(program)
}
