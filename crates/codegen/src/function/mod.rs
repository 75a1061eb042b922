//! One STG code to one machine function.

/// The offset of a field of the worker's context.
macro_rules! field {
    ($name:ident) => {
        std::mem::offset_of!(idler_abi::Context, $name) as i32
    };
}

mod arithmetic;
mod calls;
mod control;
mod division;
mod effects;
mod foreign;
mod heap;
mod latent;
mod mvar;
mod output;
mod roots;
mod sharing;

pub use output::{Compiled, Target, assembly, compile};

use crate::Unit;
use crate::data::Constant;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::types::{F32, F64, I64};
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData, Type, Value};
use idler_abi::object::WORD;
use idler_stg::{self as stg, Atom, Safepoint, Var};
use roots::{Edge, Path};
use rustc_hash::{FxHashMap, FxHashSet};

const TRUSTED: MemFlagsData = MemFlagsData::trusted();

struct Builder<'a> {
    unit: &'a Unit<'a>,
    code: &'a stg::Code,
    cursor: FuncCursor<'a>,
    /// Holds the roots during calls. Its size is set last.
    slots: ir::StackSlot,
    slot_count: u32,
    path: Path,
    /// The numbers that have places, as pointers do. See Note [Roots].
    placed: FxHashSet<Var>,
    /// The other numbers. Nothing moves them, so one value serves on every path.
    unboxed: FxHashMap<Var, Value>,
    labels: FxHashMap<stg::Label, control::Destination>,
    returns: Vec<Type>,
    /// The calls that can collect. A call's source location is its index here.
    sites: Vec<roots::Call>,
    /// Each latent spark so far, with its thunk.
    latent: Vec<(Var, &'a stg::Object)>,
    signatures: FxHashMap<ir::Signature, ir::SigRef>,
    refusal: Option<String>,
}

fn machine_type(rep: stg::Rep) -> Type {
    match rep {
        stg::Rep::Pointer | stg::Rep::Word => I64,
        stg::Rep::Float => F32,
        stg::Rep::Double => F64,
    }
}

/// The byte offset of an object's word from a pointer with that tag.
fn word_offset(word: usize, tag: u64) -> i32 {
    (word * WORD) as i32 - tag as i32
}

impl<'a> Builder<'a> {
    fn ins(&mut self) -> impl InstBuilder<'_> {
        self.cursor.ins()
    }

    fn word(&mut self, value: u64) -> Value {
        self.ins().iconst(I64, value as i64)
    }

    fn constant(&self, value: Value) -> Option<i64> {
        let dfg = &self.cursor.func.dfg;
        let ir::InstructionData::UnaryImm { imm, .. } = dfg.insts[dfg.value_def(value).inst()?] else { return None };
        Some(imm.bits())
    }

    fn type_of(&self, value: Value) -> Type {
        self.cursor.func.dfg.value_type(value)
    }

    fn var_types(&self, vars: &[Var]) -> Vec<Type> {
        vars.iter().map(|var| machine_type(self.unit.program.reps[var.index()])).collect()
    }

    fn load(&mut self, address: Value, offset: i32) -> Value {
        self.ins().load(I64, TRUSTED, address, offset)
    }

    fn store(&mut self, value: Value, address: Value, offset: i32) {
        self.ins().store(TRUSTED, value, address, offset);
    }

    fn store_word(&mut self, word: u64, address: Value, offset: i32) {
        let value = self.word(word);
        self.store(value, address, offset);
    }

    /// Read afresh at each use, since a thread can come back from any call on another worker.
    fn context(&mut self) -> Value {
        self.ins().get_pinned_reg(I64)
    }

    fn load_context(&mut self, offset: i32) -> Value {
        let context = self.context();
        self.load(context, offset)
    }

    fn store_context(&mut self, value: Value, offset: i32) {
        let context = self.context();
        self.store(value, context, offset);
    }

    fn data_address(&mut self, offset: u64) -> Value {
        let name = self.external_name(Target::Data);
        let symbol = ir::GlobalValueData::Symbol { name, offset: (offset as i64).into(), colocated: true, tls: false };
        let symbol = self.cursor.func.create_global_value(symbol);
        self.ins().symbol_value(I64, symbol)
    }

    fn external_name(&mut self, target: Target) -> ir::ExternalName {
        ir::ExternalName::user(self.cursor.func.declare_imported_user_function(target.into()))
    }

    fn atom(&mut self, atom: Atom) -> Value {
        match atom {
            Atom::Var(var) => self.unboxed.get(&var).copied().unwrap_or_else(|| self.pointer(var)),
            Atom::Float(bits) => self.ins().f32const(Ieee32::with_bits(bits)),
            Atom::Double(bits) => self.ins().f64const(Ieee64::with_bits(bits)),
            _ => match self.unit.data.constant(atom) {
                Constant::Bits(bits) => self.word(bits),
                Constant::Offset(offset) => self.data_address(offset),
            },
        }
    }

    fn atoms(&mut self, atoms: &[Atom]) -> Vec<Value> {
        atoms.iter().map(|&atom| self.atom(atom)).collect()
    }

    fn bind(&mut self, vars: &[Var], values: &[Value]) {
        for (&var, &value) in vars.iter().zip(values) {
            if self.has_place(var) {
                self.path.define(var, value);
            } else {
                self.unboxed.insert(var, value);
            }
        }
    }

    fn new_block(&mut self) -> ir::Block {
        let block = self.cursor.func.dfg.make_block();
        self.cursor.func.layout.append_block(block);
        block
    }

    /// Goes on where the condition is false, and gives the edge on which it is true.
    fn fork(&mut self, condition: Value) -> Edge {
        let (taken, passed) = (self.new_block(), self.new_block());
        self.ins().brif(condition, taken, &[], passed, &[]);
        self.cursor.goto_bottom(passed);
        Edge { block: taken, path: self.path.clone(), values: Vec::new() }
    }

    /// The same, but what follows is moved out of line.
    fn fork_cold(&mut self, usual: Value) -> Edge {
        let edge = self.fork(usual);
        self.mark_cold();
        edge
    }

    fn mark_cold(&mut self) {
        if let Some(block) = self.cursor.current_block() {
            self.cursor.func.layout.set_cold(block);
        }
    }

    /// Does something out of line unless the condition holds. It must not let the collector run.
    fn unless(&mut self, usual: Value, rare: impl FnOnce(&mut Self)) {
        let (after, aside) = (self.new_block(), self.new_block());
        self.ins().brif(usual, after, &[], aside, &[]);
        self.cursor.goto_bottom(aside);
        self.mark_cold();
        rare(self);
        self.ins().jump(after, &[]);
        self.cursor.goto_bottom(after);
    }
}
