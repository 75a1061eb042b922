//! Finds the kernels of a program, and compiles each to machine code and to C for OpenCL and CUDA.
//!
//! The library hands every action of `Data.Vector.Parallel` to its function `compile`. In optimised Core, this crate
//! replaces each such call whose action is a kernel by a `Descriptor` and the code that passes its arguments.

#![forbid(unsafe_code)]

mod builder;
mod captures;
mod descriptor;
mod extract;
mod glue;
mod language;
mod native;
mod report;
mod source;
mod tidy;

pub use report::dump;

use extract::Surroundings;
use idler_core::{Atom, Definition, Expr, Literal, Program, known};
use rayon::prelude::*;

/// A call of `compile`.
struct Site<'a> {
    name: String,
    calls: &'a Atom,
    action: &'a Atom,
}

impl<'a> Site<'a> {
    fn at(expr: &'a Expr) -> Option<Self> {
        let Expr::Apply(Atom::Global(known::COMPILE_KERNEL), atoms) = expr else { return None };
        let [Atom::Literal(Literal::Bytes(name)), calls, action] = &atoms[..] else { return None };
        Some(Site { name: String::from_utf8_lossy(name).into_owned(), calls, action })
    }

    fn all_in(definition: &'a Definition) -> Vec<Self> {
        let mut sites = Vec::new();
        definition.body.walk(&mut |node| sites.extend(Site::at(node)));
        sites
    }
}

/// Compiles for this machine's processor, on the current rayon pool.
pub fn compile_kernels(program: &mut Program) -> Result<(), String> {
    if !program.definitions.contains_key(&known::COMPILE_KERNEL) {
        return Ok(());
    }
    let changed = program.definitions.par_iter().filter_map(|(_, it)| compile_definition(program, it).transpose());
    let changed: Vec<_> = changed.collect::<Result<_, _>>()?;
    program.definitions.extend(changed.into_iter().map(|definition| (definition.id, definition)));
    Ok(())
}

fn compile_definition(program: &Program, definition: &Definition) -> Result<Option<Definition>, String> {
    let sites = Site::all_in(definition);
    if sites.is_empty() {
        return Ok(None);
    }
    let surroundings = Surroundings::new(program, definition);
    let compile = |site: &Site| {
        let Ok((kernel, captures)) = extract::extract(&surroundings, site.action) else { return Ok(None) };
        Ok(Some((descriptor::describe(&site.name, &kernel, &captures)?, captures)))
    };
    let mut compiled = sites.par_iter().map(compile).collect::<Result<Vec<_>, String>>()?.into_iter();
    let (mut definition, mut glue) = (definition.clone(), glue::Glue::new(program, definition));
    definition.body.walk_mut(&mut |node| {
        if Site::at(node).is_some()
            && let Some(Some((descriptor, captures))) = compiled.next()
        {
            *node = glue.compiled(&descriptor, &captures);
        }
    });
    Ok(Some(definition))
}
