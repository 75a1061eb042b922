//! The data of an image: CAFs, C symbols, static objects and strings.

use crate::mentions::Mentions;
use crate::shapes;
use idler_abi::object::{Fixed, LAST_TAG, THUNK_FIELDS, WORD, constructor_tag};
use idler_stg::{Action, Atom, Mention, Operation, Program, StaticId};
use std::collections::{BTreeMap, BTreeSet};

/// The C functions behind `copyMutableByteArray#` and `setByteArray#`.
pub const MEMMOVE: &str = "memmove";
pub const MEMSET: &str = "memset";

#[derive(Default)]
pub struct Data {
    pub words: Vec<u64>,
    pub relocations: Vec<u32>,
    /// In order.
    pub symbols: Vec<String>,
    /// The words that point to the program's roots.
    pub roots: Vec<u32>,
    first_symbol: usize,
    /// Byte offsets, with tags.
    statics: Vec<u64>,
    nullaries: BTreeMap<u32, u64>,
    bytes: Vec<u64>,
}

pub enum Constant {
    Bits(u64),
    /// An address, as its offset in the data.
    Offset(u64),
}

impl Data {
    pub fn of(program: &Program, mentions: &Mentions) -> Self {
        let mut data = Data::default();
        for &shape in &program.cafs {
            data.words.extend([shapes::header(program, shape), 0]);
        }
        let (symbols, nullaries) = symbols_and_nullaries(program);
        data.first_symbol = data.words.len();
        data.words.extend(symbols.iter().map(|_| 0));
        data.symbols = symbols;
        for index in nullaries.into_iter().filter(|&index| constructor_tag(index) == LAST_TAG) {
            data.words.extend([0, Fixed::Nullary.header() | u64::from(index) << 32]);
            data.nullaries.insert(index, data.end() - WORD as u64 + LAST_TAG);
        }
        for bytes in &program.bytes {
            data.bytes.push(data.end());
            let mut padded = bytes.to_vec();
            padded.resize((bytes.len() + 1).next_multiple_of(WORD), 0);
            data.words.extend(padded.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word)));
        }
        let mut next = data.end();
        for shape in program.statics.iter().map(|object| &program.shapes[object.shape.index()]) {
            data.statics.push(next + WORD as u64 + shapes::tag(shape));
            next += ((1 + shapes::words(shape)) * WORD) as u64;
        }
        for (id, object) in (0..).map(StaticId).zip(&program.statics) {
            let header = shapes::header(program, object.shape);
            data.words.extend([mentions.number(Mention::Static(id)).into(), header]);
            object.fields.iter().for_each(|&field| data.push(field));
        }
        for &root in &program.roots {
            data.roots.push(data.words.len() as u32);
            data.push(root);
        }
        data
    }

    fn end(&self) -> u64 {
        (self.words.len() * WORD) as u64
    }

    fn push(&mut self, atom: Atom) {
        match self.constant(atom) {
            Constant::Bits(bits) => self.words.push(bits),
            Constant::Offset(offset) => {
                self.relocations.push(self.words.len() as u32);
                self.words.push(offset);
            }
        }
    }

    pub fn constant(&self, atom: Atom) -> Constant {
        match atom {
            Atom::Word(word) => Constant::Bits(word as u64),
            Atom::Float(bits) => Constant::Bits(bits.into()),
            Atom::Double(bits) => Constant::Bits(bits),
            Atom::Nullary(index) if constructor_tag(index) < LAST_TAG => Constant::Bits(constructor_tag(index)),
            Atom::Nullary(index) => Constant::Offset(self.nullaries[&index]),
            Atom::Bytes(id) => Constant::Offset(self.bytes[id.index()]),
            Atom::Static(id) => Constant::Offset(self.statics[id.index()]),
            Atom::Caf(id) => Constant::Offset((id.index() * THUNK_FIELDS * WORD) as u64),
            Atom::Var(_) => unreachable!("a variable is not a constant"),
        }
    }

    /// The offset of the word that holds a C function's address.
    pub fn symbol(&self, name: &str) -> u64 {
        ((self.first_symbol + self.symbols.partition_point(|symbol| symbol.as_str() < name)) * WORD) as u64
    }
}

fn symbols_and_nullaries(program: &Program) -> (Vec<String>, BTreeSet<u32>) {
    let (mut symbols, mut nullaries) = (BTreeSet::from([MEMMOVE, MEMSET]), BTreeSet::new());
    let mut note = |atom: Atom| {
        if let Atom::Nullary(index) = atom {
            nullaries.insert(index);
        }
    };
    program.statics.iter().flat_map(|object| &object.fields).chain(&program.roots).copied().for_each(&mut note);
    for code in &program.codes {
        code.body.for_each_block(&mut |block| {
            block.end.atoms().iter().copied().for_each(&mut note);
            for statement in &block.statements {
                statement.action.for_each_atom(&mut note);
                if let Action::Operate(Operation::Foreign(call), _) = &statement.action {
                    symbols.insert(&call.symbol);
                }
            }
        });
    }
    (symbols.into_iter().map(str::to_owned).collect(), nullaries)
}
