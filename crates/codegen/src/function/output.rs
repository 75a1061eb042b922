//! Runs Cranelift on one function, and reads off its code, relocations and frame.

use super::*;
use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::entity::EntityRef;
use cranelift_codegen::isa::unwind::UnwindInst;
use cranelift_codegen::{CompiledCode, Context, FinalizedRelocTarget};
use idler_abi::{CALLEE_SAVED, FrameKind, Site};
use stg::CodeId;

pub struct Compiled {
    pub code: Vec<u8>,
    pub relocations: Vec<Relocation>,
    /// Each with its part of `Image::roots`.
    pub sites: Vec<(Site, Vec<u32>)>,
    pub frame_bytes: u32,
}

/// A 32-bit distance to be filled in.
pub struct Relocation {
    pub offset: u32,
    pub target: Target,
    pub addend: i64,
}

#[derive(Clone, Copy)]
pub enum Target {
    Code(CodeId),
    Data,
}

impl From<Target> for ir::UserExternalName {
    fn from(target: Target) -> Self {
        match target {
            Target::Code(code) => ir::UserExternalName::new(0, code.0),
            Target::Data => ir::UserExternalName::new(1, 0),
        }
    }
}

impl From<&ir::UserExternalName> for Target {
    fn from(name: &ir::UserExternalName) -> Self {
        if name.namespace == 0 { Target::Code(CodeId(name.index)) } else { Target::Data }
    }
}

struct Built {
    output: CompiledCode,
    slots: ir::StackSlot,
    sites: Vec<roots::Call>,
}

fn build(unit: &Unit, id: CodeId, context: &mut Context, want_assembly: bool) -> Result<Built, String> {
    context.clear();
    context.set_disasm(want_assembly);
    let code = &unit.program.codes[id.index()];
    let slots = context.func.create_sized_stack_slot(ir::StackSlotData::new(ir::StackSlotKind::ExplicitSlot, 0, 3));
    let mut builder = Builder {
        unit,
        code,
        cursor: FuncCursor::new(&mut context.func),
        slots,
        slot_count: 0,
        // The prologue replaces this with the first parameter.
        path: Path::new(Value::new(0), false),
        placed: roots::numbers_to_place(unit.program, code),
        unboxed: FxHashMap::default(),
        labels: FxHashMap::default(),
        returns: Vec::new(),
        sites: Vec::new(),
        latent: Vec::new(),
        signatures: FxHashMap::default(),
        refusal: None,
    };
    builder.prologue(id);
    builder.block(&code.body);
    let Builder { slot_count, sites, refusal, .. } = builder;
    let failure = |cause| format!("cannot compile `{}` of {}: {cause}", code.name, code.module);
    refusal.map_or(Ok(()), |cause| Err(failure(cause)))?;
    context.func.sized_stack_slots[slots].size = slot_count * WORD as u32;
    context.compile(&*unit.isa, &mut ControlPlane::default()).map_err(|error| failure(error.inner.to_string()))?;
    let output = context.take_compiled_code().ok_or_else(|| failure("no code was made".to_owned()))?;
    Ok(Built { output, slots, sites })
}

pub fn assembly(unit: &Unit, id: CodeId, context: &mut Context) -> Result<String, String> {
    let listing = build(unit, id, context, true)?.output.vcode.unwrap_or_default();
    let lines = listing.lines().filter(|line| !line.trim_start().starts_with("unwind "));
    let mut text = lines.fold(format!("{}:\n", unit.program.code_name(id)), |text, line| text + line + "\n");
    for (reference, name) in context.func.params.user_named_funcs() {
        let name = if let Target::Code(code) = name.into() { unit.program.code_name(code) } else { "data".to_owned() };
        text = text.replace(&format!("User({reference})"), &name);
    }
    Ok(text + "\n")
}

pub fn compile(unit: &Unit, id: CodeId, context: &mut Context) -> Result<Compiled, String> {
    let Built { output, slots, sites } = build(unit, id, context, false)?;
    let buffer = &output.buffer;
    let relocation = |it: &cranelift_codegen::FinalizedMachReloc| match (it.kind, &it.target) {
        (Reloc::X86PCRel4 | Reloc::X86CallPCRel4, FinalizedRelocTarget::ExternalName(ir::ExternalName::User(name))) => {
            Ok(Relocation {
                offset: it.offset,
                target: (&context.func.params.user_named_funcs()[*name]).into(),
                addend: it.addend,
            })
        }
        _ => Err("this processor lacks instructions that idler needs (SSE4.1)".to_owned()),
    };
    let layout = buffer.frame_layout().ok_or("Cranelift gave no frame layout")?;
    let frame = Site {
        frame_words: layout.frame_to_fp_offset / WORD as u32,
        pinned: layout.stackslots[slots].offset / WORD as u32,
        saved: saved_registers(&output),
        kind: match unit.program.codes[id.index()].frame {
            stg::Frame::Plain => FrameKind::Plain,
            stg::Frame::Update(_) => FrameKind::Update,
            stg::Frame::Catch { .. } => FrameKind::Catch,
        },
        ..Site::default()
    };
    let locations = buffer.get_srclocs_sorted();
    let site = |return_offset: u32| {
        let location = locations.get(locations.partition_point(|it| it.end < return_offset))?;
        let call = sites.get(location.loc.bits() as usize).filter(|_| location.start < return_offset)?;
        let latent = call.latent.iter().flat_map(|spark| spark.numbers(frame.pinned));
        let numbers: Vec<u32> = call.roots.iter().map(|slot| frame.pinned + slot).chain(latent).collect();
        let (root_count, latent_count) = (call.roots.len() as u32, (numbers.len() - call.roots.len()) as u32);
        Some((
            Site { return_offset, mentions: call.mentions, origin: call.origin, root_count, latent_count, ..frame },
            numbers,
        ))
    };
    Ok(Compiled {
        code: buffer.data().to_vec(),
        relocations: buffer.relocs().iter().map(relocation).collect::<Result<_, _>>()?,
        sites: buffer.call_sites().map(|call| call.ret_addr).filter_map(site).collect(),
        frame_bytes: layout.frame_to_fp_offset,
    })
}

fn saved_registers(output: &CompiledCode) -> [u8; 4] {
    let (mut saved, mut area) = ([0; 4], 0);
    for (_, step) in &output.buffer.unwind_info {
        match step {
            UnwindInst::DefineNewFrame { offset_downward_to_clobbers, .. } => area = *offset_downward_to_clobbers,
            UnwindInst::SaveReg { clobber_offset, reg } => {
                if let Some(index) = CALLEE_SAVED.iter().position(|&number| number == reg.hw_enc()) {
                    saved[index] = ((area - clobber_offset) / WORD as u32) as u8;
                }
            }
            _ => {}
        }
    }
    saved
}
