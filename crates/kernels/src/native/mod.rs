//! A kernel as a loop of machine code, through Cranelift.
//!
//! Note [Lanes agree]
//!
//! The vector code does several neighbouring indices at once, and has the same blocks as the scalar code. It keeps no
//! mask. Wherever its lanes would part, or stop, or break a guess such as that they lie in one row of a matrix, it
//! gives up, and the scalar code does those indices again. Each time that it gives up in a row, it waits twice as long
//! before it tries again.

mod body;
mod lanes;
mod scalar;
mod steps;

use crate::language::{Kernel, Operator, Value};
use body::Body;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, InstBuilder};
use cranelift_codegen::isa::CallConv;
use cranelift_codegen::settings::{self, Configurable};
use lanes::{Lanes, Layout};
use rustc_hash::FxHashMap;

/// The most indices that the scalar code does before the vector code is tried again.
const LONGEST_WAIT: i64 = 128;
/// The vector code is kept if it takes no more than this share of the instructions of the scalar code.
const WORTHWHILE: f64 = 0.75;
/// Vector code for more steps than this would spend its time on spilling.
const MOST_VECTOR_STEPS: usize = 600;

pub struct Compiled {
    pub code: Vec<u8>,
    pub functions: Vec<String>,
    pub lanes: usize,
}

/// How each parameter of a block is held in the vector code.
type Layouts = FxHashMap<Value, Layout>;

struct Draft {
    function: ir::Function,
    functions: Vec<String>,
    vectors_pay: bool,
    /// A layout turned out too narrow, so the function is wrong.
    must_redo: bool,
}

pub fn compile(kernel: &Kernel) -> Result<Compiled, String> {
    let (lanes, draft) = with_vectors(kernel).unwrap_or_else(|| (1, draft(kernel, 1, &mut Layouts::default())));
    let mut flags = settings::builder();
    // Alias analysis would take one poll for all.
    for (name, value) in [("opt_level", "speed"), ("enable_alias_analysis", "false"), ("enable_verifier", "false")] {
        flags.set(name, value).map_err(|error| error.to_string())?;
    }
    let isa = cranelift_native::builder()?.finish(settings::Flags::new(flags)).map_err(|error| error.to_string())?;
    let mut context = cranelift_codegen::Context::for_function(draft.function);
    let output = context.compile(&*isa, &mut ControlPlane::default()).map_err(|error| error.inner.to_string())?;
    if !output.buffer.relocs().is_empty() {
        return Err("this processor lacks instructions that idler needs (SSE4.1)".to_owned());
    }
    Ok(Compiled { code: output.code_buffer().to_vec(), functions: draft.functions, lanes })
}

/// Eight lanes, or four where a loop's variables would not fit the registers.
fn with_vectors(kernel: &Kernel) -> Option<(usize, Draft)> {
    if kernel.operations().count() > MOST_VECTOR_STEPS {
        return None;
    }
    let (mut lanes, mut layouts, depths) = (8, Layouts::default(), kernel.loop_depths());
    loop {
        let draft = draft(kernel, lanes, &mut layouts);
        let varies = |param: &&Value| matches!(layouts.get(param), Some(Layout::Packed | Layout::Apart));
        let looping = kernel.blocks.iter().zip(&depths).filter(|(_, depth)| **depth > 0);
        if lanes == 8 && looping.into_iter().any(|(block, _)| block.params.iter().filter(varies).count() > 1) {
            lanes = 4;
        } else if !draft.must_redo {
            return draft.vectors_pay.then_some((lanes, draft));
        }
    }
}

/// The steps of the entry block that are the same for every index, and can be done before the first.
fn invariants(kernel: &Kernel) -> Vec<Value> {
    let mut found = Vec::new();
    for (value, operation) in kernel.steps(&kernel.blocks[0]) {
        let moves =
            !operation.operator.can_fail() && !matches!(operation.operator, Operator::Index | Operator::Store(..));
        if moves && operation.operands.iter().all(|operand| found.contains(operand)) {
            found.push(value);
        }
    }
    found
}

fn new_block<const PARAMS: usize>(cursor: &mut FuncCursor) -> (ir::Block, [ir::Value; PARAMS]) {
    let block = cursor.func.dfg.make_block();
    cursor.func.layout.append_block(block);
    (block, std::array::from_fn(|_| cursor.func.dfg.append_block_param(block, I64)))
}

/// See `Descriptor::machine_code` for its parameters.
fn draft(kernel: &Kernel, lanes: usize, layouts: &mut Layouts) -> Draft {
    let mut function = ir::Function::new();
    let word = ir::AbiParam::new(I64);
    function.signature = ir::Signature { params: vec![word; 5], returns: vec![word], call_conv: CallConv::SystemV };
    let mut cursor = FuncCursor::new(&mut function);
    let (entry, [frame, from, to, poll, table]) = new_block(&mut cursor);
    let (next_strip, [first, wait]) = new_block(&mut cursor);
    let (next_index, [index, end, next_wait]) = new_block(&mut cursor);
    let [not_begun, scalar, scalar_done, stopped, stretch_done, finished] =
        [(); 6].map(|()| new_block::<0>(&mut cursor).0);

    cursor.goto_bottom(entry);
    let mut body = Body::new(kernel, cursor, layouts, [frame, poll, table]);
    body.prologue(&invariants(kernel), not_begun);
    let width = body.ins().iconst(I64, lanes as i64);
    body.ins().jump(next_strip, &[from.into(), width.into()]);

    body.cursor.goto_bottom(next_strip);
    let mut vector_cost = 0.0;
    if lanes > 1 {
        let [vector, vector_done, given_up] = [(); 3].map(|()| new_block::<0>(&mut body.cursor).0);
        let after = body.ins().iadd(first, width);
        let fits = body.ins().icmp(IntCC::SignedLessThanOrEqual, after, to);
        body.ins().brif(fits, vector, &[], given_up, &[]);
        vector_cost = body.emit(lanes, Lanes::Stepped(first, 1), vector, vector_done, given_up) / lanes as f64;
        body.cursor.goto_bottom(vector_done);
        body.ins().jump(next_strip, &[after.into(), width.into()]);
        body.cursor.goto_bottom(given_up);
        body.cursor.func.layout.set_cold(given_up);
        let (resume, longest) = (body.ins().iadd(first, wait), body.ins().iconst(I64, LONGEST_WAIT));
        let (resume, doubled) = (body.ins().smin(resume, to), body.ins().iadd(wait, wait));
        let doubled = body.ins().smin(doubled, longest);
        let remains = body.ins().icmp(IntCC::SignedLessThan, first, to);
        body.ins().brif(remains, next_index, &[first.into(), resume.into(), doubled.into()], finished, &[]);
    } else {
        body.ins().jump(next_index, &[first.into(), to.into(), wait.into()]);
    }

    body.cursor.goto_bottom(next_index);
    body.ins().jump(scalar, &[]);
    let scalar_cost = body.emit(1, Lanes::Same(index), scalar, scalar_done, stopped);
    body.cursor.goto_bottom(scalar_done);
    let after = body.ins().iadd_imm_s(index, 1);
    let remains = body.ins().icmp(IntCC::SignedLessThan, after, end);
    body.ins().brif(remains, next_index, &[after.into(), end.into(), next_wait.into()], stretch_done, &[]);
    body.cursor.goto_bottom(stretch_done);
    match lanes {
        1 => body.ins().jump(finished, &[]),
        _ => body.ins().jump(next_strip, &[end.into(), next_wait.into()]),
    };

    for (block, result) in [(not_begun, from), (stopped, index), (finished, to)] {
        body.cursor.goto_bottom(block);
        body.cursor.func.layout.set_cold(block);
        body.ins().return_(&[result]);
    }
    let Body { functions, must_redo, is_scattered, .. } = body;
    Draft { function, functions, vectors_pay: !is_scattered && vector_cost <= WORTHWHILE * scalar_cost, must_redo }
}
