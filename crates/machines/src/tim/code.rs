//! The code of the Three Instruction Machine, and its listing.

use crate::language::{ConstructorId, Global, Literal, Operation, Program};
use std::fmt::Write;

/// Indexes the blocks.
pub type Label = u32;

/// A place in a frame, from 0. Listings count from 1.
pub type Slot = u32;

/// An addressing mode: how an instruction names a closure.
#[derive(Clone)]
pub enum Mode {
    Arg(Slot),
    /// That code, with the current frame.
    Label(Label),
    /// Code that takes a frame of its own.
    Combinator(Label),
    /// A definition without parameters, which has a slot in the global frame so that it can be updated.
    Constant(Global),
    Literal(Literal),
}

pub enum Instruction {
    /// Moves the arguments from the stack into a new frame, which has further slots for local variables.
    Take {
        arguments: u32,
        slots: u32,
    },
    Push(Mode),
    Enter(Mode),

    /// Writes a slot of the current frame. Each is written once, and then only updated.
    Move(Slot, Mode),
    /// Pushes a continuation: that code, with the current frame.
    Await(Label),
    /// The next four load the value registers.
    Load(Vec<Mode>),
    Construct(ConstructorId, Vec<Mode>),
    /// A lifted function, applied to its free variables.
    Close(Label, Vec<Mode>),
    Operate(Operation, Vec<Mode>),
    Return,
    /// Writes the value registers to these slots.
    Bind(Vec<Slot>),
    /// Writes the fields of the constructor in the first register to these slots.
    Unpack(Vec<Slot>),
    /// The last alternative needs no test.
    Switch(Vec<(Key, Label)>),
}

#[derive(Clone, Copy)]
pub enum Key {
    Constructor(ConstructorId),
    Word(i64),
    Default,
}

pub struct Block {
    pub owner: Global,
    pub name: String,
    pub instructions: Vec<Instruction>,
    /// The slots of its frame that it may read before it writes them, which are all that the collector keeps.
    pub uses: Vec<Slot>,
}

/// The first blocks are those of the definitions, in order.
pub struct Code<'p> {
    pub program: &'p Program,
    pub blocks: Vec<Block>,
}

impl Code<'_> {
    pub fn block(&self, label: Label) -> &Block {
        &self.blocks[label as usize]
    }

    /// A block's name is unique only in its definition.
    pub fn full_name(&self, label: Label) -> String {
        let block = self.block(label);
        match &self.program.definitions[block.owner].name {
            _ if label as usize == block.owner => block.name.clone(),
            owner => format!("{owner}.{}", block.name),
        }
    }

    fn mode(&self, mode: &Mode) -> String {
        match mode {
            Mode::Arg(slot) => format!("Arg {}", slot + 1),
            Mode::Label(label) => format!("Label {}", self.block(*label).name),
            Mode::Combinator(label) => format!("Combinator {}", self.block(*label).name),
            Mode::Constant(global) => format!("Constant {}", self.program.definitions[*global].name),
            Mode::Literal(literal) => format!("Literal {literal}"),
        }
    }

    pub fn instruction(&self, instruction: &Instruction) -> String {
        fn list<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
            format!("[{}]", items.iter().map(show).collect::<Vec<_>>().join(", "))
        }
        let modes = |modes: &[Mode]| list(modes, |mode| self.mode(mode));
        let slots = |slots: &[Slot]| list(slots, |slot| (slot + 1).to_string());
        let alternative = |&(key, label): &(Key, Label)| match (key, &self.block(label).name) {
            (Key::Constructor(id), name) => format!("{} -> {name}", self.program.constructor_name(id)),
            (Key::Word(word), name) => format!("{word}# -> {name}"),
            (Key::Default, name) => format!("_ -> {name}"),
        };
        match instruction {
            Instruction::Take { arguments, slots } if slots == arguments => format!("Take {arguments}"),
            Instruction::Take { arguments, slots } => format!("Take {arguments} of {slots}"),
            Instruction::Push(mode) => format!("Push ({})", self.mode(mode)),
            Instruction::Enter(mode) => format!("Enter ({})", self.mode(mode)),
            Instruction::Move(slot, mode) => format!("Move {} ({})", slot + 1, self.mode(mode)),
            Instruction::Await(label) => format!("Await {}", self.block(*label).name),
            Instruction::Load(values) => format!("Load {}", modes(values)),
            Instruction::Construct(id, fields) => {
                format!("Construct {} {}", self.program.constructor_name(*id), modes(fields))
            }
            Instruction::Close(label, free) => format!("Close {} {}", self.block(*label).name, modes(free)),
            Instruction::Operate(operation, operands) => format!("Operate {operation} {}", modes(operands)),
            Instruction::Return => "Return".to_owned(),
            Instruction::Bind(targets) => format!("Bind {}", slots(targets)),
            Instruction::Unpack(targets) => format!("Unpack {}", slots(targets)),
            Instruction::Switch(alternatives) => format!("Switch {}", list(alternatives, alternative)),
        }
    }

    /// The user's definitions, each with its labels beneath it.
    pub fn listing(&self) -> String {
        let mut blocks: Vec<&Block> = self.blocks.iter().filter(|it| self.program.definitions[it.owner].own).collect();
        blocks.sort_by_key(|block| block.owner);
        let mut text = String::new();
        for definition in blocks.chunk_by(|one, other| one.owner == other.owner) {
            for (position, block) in definition.iter().enumerate() {
                let instructions: Vec<_> = block.instructions.iter().map(|it| self.instruction(it)).collect();
                _ = writeln!(
                    text,
                    "{}{}: {}",
                    if position == 0 { "" } else { "  " },
                    block.name,
                    instructions.join(", ")
                );
            }
            text.push('\n');
        }
        text
    }
}
