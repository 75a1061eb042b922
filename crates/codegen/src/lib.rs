//! STG to machine code, through Cranelift.

#![forbid(unsafe_code)]

mod data;
mod function;
mod link;
mod mentions;
mod origins;
mod purity;
mod shapes;

use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use data::Data;
use idler_abi::Image;
use idler_stg::{CodeId, Program};
use mentions::Mentions;
use rayon::prelude::*;

/// What the functions of a program are compiled against.
struct Unit<'a> {
    program: &'a Program,
    mentions: Mentions,
    origins: origins::Origins<'a>,
    data: Data,
    isa: OwnedTargetIsa,
}

impl<'a> Unit<'a> {
    fn new(program: &'a Program) -> Result<Self, String> {
        let mentions = Mentions::of(program);
        Ok(Unit {
            program,
            data: Data::of(program, &mentions),
            mentions,
            origins: origins::Origins::of(program),
            isa: host_isa()?,
        })
    }
}

/// Compiles for this machine's processor, on the current rayon pool.
pub fn compile(program: &Program) -> Result<Image, String> {
    let unit = Unit::new(program)?;
    let compiled = (0..program.codes.len() as u32)
        .into_par_iter()
        .map_init(cranelift_codegen::Context::new, |context, code| function::compile(&unit, CodeId(code), context))
        .collect::<Result<Vec<_>, _>>()?;
    link::link(unit, compiled)
}

/// The assembly of the wanted modules' codes.
pub fn disassemble(program: &Program, wanted: &dyn Fn(&str) -> bool) -> Result<String, String> {
    let (unit, mut context) = (Unit::new(program)?, cranelift_codegen::Context::new());
    let codes = (0..program.codes.len() as u32).map(CodeId).filter(|code| wanted(&program.codes[code.index()].module));
    codes.map(|code| function::assembly(&unit, code, &mut context)).collect()
}

fn host_isa() -> Result<OwnedTargetIsa, String> {
    let mut flags = settings::builder();
    for (name, value) in [
        // Without its optimiser Cranelift folds the address of a stack slot into each access. With it,
        // such an address can be kept across a call, and the stack may have moved by then.
        ("opt_level", "none"),
        ("enable_pinned_reg", "true"),
        ("preserve_frame_pointers", "true"),
        // It says where callee-saved registers are kept.
        ("unwind_info", "true"),
        ("enable_verifier", "false"),
    ] {
        flags.set(name, value).map_err(|error| error.to_string())?;
    }
    cranelift_native::builder()?.finish(settings::Flags::new(flags)).map_err(|error| error.to_string())
}
