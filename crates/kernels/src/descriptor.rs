//! Gathers what the runtime needs of a kernel.

use crate::captures::{Aspect, Captures};
use crate::language::{Kernel, Operator, Slot, Type};
use crate::{native, source};
use idler_abi::kernel::{Argument, Descriptor, HASH_BYTES};

pub fn describe(name: &str, kernel: &Kernel, captures: &Captures) -> Result<Descriptor, String> {
    let (arguments, compiled) = (arguments(kernel, captures), native::compile(kernel)?);
    let uses = |ty| kernel.operations().any(|operation| operation.ty == ty);
    Ok(Descriptor {
        name: name.to_owned(),
        source: source::PRELUDE.to_owned() + &source::function(name, kernel, &arguments),
        arguments,
        machine_code: compiled.code,
        functions: compiled.functions,
        uses_floats: uses(Type::Float),
        uses_doubles: uses(Type::Double),
        has_loops: kernel.has_loops(),
    })
}

pub fn encode(descriptor: &Descriptor) -> Vec<u8> {
    let body = postcard::to_stdvec(descriptor).expect("strings and vectors can be encoded");
    [&blake3::hash(&body).as_bytes()[..HASH_BYTES], &body.len().to_le_bytes(), &body].concat()
}

pub fn arguments(kernel: &Kernel, captures: &Captures) -> Vec<Argument> {
    let is_written = |slot| kernel.operations().any(|it| matches!(it.operator, Operator::Store(_, to) if to == slot));
    let argument = |(index, (_, aspect)): (usize, &(_, Aspect))| match aspect {
        Aspect::Contents if is_written(Slot(index)) => Argument::Output,
        Aspect::Contents => Argument::Input,
        _ => Argument::Number,
    };
    captures.slots.iter().enumerate().map(argument).collect()
}
