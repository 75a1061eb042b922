//! A compiled program.

use crate::object::{Layout, Packing};
use serde::{Deserialize, Serialize};

pub const PAGE: usize = 4096;

/// Position-independent code, and the data that is loaded on the first page after it.
///
/// The data starts with the CAFs, of two words each, and a word for each of `symbols`. Strings and static
/// objects follow, each object after a word that holds its node of `mentions`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Image {
    pub code: Vec<u8>,
    pub data: Vec<u64>,
    /// The words of `data` that hold offsets into it, to be made addresses.
    pub relocations: Vec<u32>,
    pub caf_count: u32,
    /// The C functions that the code calls.
    pub symbols: Vec<String>,
    pub layouts: Vec<Layout>,
    /// For each layout.
    pub packings: Vec<Packing>,
    /// The CAFs whose evaluation can have an effect. In a cluster they belong to node 0.
    pub cafs_with_effects: Vec<u32>,
    /// The CAFs that hold a node's own state, which must last though no code there mentions them.
    pub cafs_of_each_node: Vec<u32>,
    /// The program places actions on nodes, and so looks where a mutable object or an address belongs.
    pub checks_places: bool,
    /// For each layout, the offset of its entry in `code`.
    pub entries: Vec<u32>,
    pub sites: Vec<Site>,
    /// Word offsets from the stack pointer, for all sites.
    pub roots: Vec<u32>,
    /// In bytes.
    pub largest_frame: u32,
    /// A graph that leads from code to the CAFs that it can come to need. Node 0 leads nowhere, and the
    /// next `caf_count` are the CAFs.
    pub mentions: Vec<Vec<u32>>,
    pub builtins: Builtins,
    /// Each function's offset and name, for profilers.
    pub names: Vec<(u32, String)>,
    /// For each layout, its constructor or function, and its origin.
    pub layout_names: Vec<(String, u32)>,
    /// Places in the program's own source, numbered from 1: the number 0 stands for none.
    pub origins: Vec<Origin>,
    /// The words of `data` that point to the roots after those of `builtins`.
    pub exports: Vec<u32>,
    pub likeness: Likeness,
}

/// What fingerprints need to know of the code. It is empty if the program takes none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Likeness {
    /// A digest of all the code.
    pub program: [u8; 32],
    /// For each layout, a number that it shares with those whose objects behave as its own do.
    pub classes: Vec<u32>,
    /// The layouts of the thunks that stand for input that has yet to be read.
    pub lazy_input: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    pub function: String,
    pub path: String,
    pub line: u32,
}

impl Image {
    /// Where the data is loaded, counted from the code.
    pub fn data_offset(&self) -> usize {
        self.code.len().next_multiple_of(PAGE)
    }
}

/// A frame, as it stands during one call.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Site {
    pub return_offset: u32,
    /// From the stack pointer up to the saved frame pointer, which the return address follows.
    pub frame_words: u32,
    /// Its part of `Image::roots`.
    pub first_root: u32,
    pub root_count: u32,
    /// After its roots come this many numbers for latent sparks, the newest first. For each: the place of its
    /// word, its thunk's header, and the place of each field.
    pub latent_count: u32,
    pub mentions: u32,
    pub kind: FrameKind,
    /// Where the words that `kind` speaks of start, from the stack pointer. They are not among the roots.
    pub pinned: u32,
    /// For each of `CALLEE_SAVED`, how many words below the frame pointer it is saved, or 0.
    pub saved: [u8; 4],
    /// See `Image::origins`.
    pub origin: u32,
}

/// In the word of a latent spark, until it is made a thunk. See Note [Latent sparks].
/// The collector takes it for a constructor without fields, but no such constructor is written so.
pub const NOT_TAKEN: u64 = crate::object::LAST_TAG;

/// The hardware numbers of the registers that survive calls. They never hold heap pointers then.
pub const CALLEE_SAVED: [u8; 4] = [3, 12, 13, 14];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FrameKind {
    #[default]
    Plain,
    /// Holds the thunk under evaluation.
    Update,
    /// Holds a handler, then the masking state of its `catch`.
    Catch,
}

/// What the runtime starts, allocates or raises by itself.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Builtins {
    /// Offsets of codes that take one pointer or two.
    pub enter: u32,
    pub perform: u32,
    pub handle: u32,
    pub handle_and_unmask: u32,
    /// Headers.
    pub blackhole: u64,
    pub rethrow: u64,
    /// Indices of words of the data that point to these.
    pub main: u32,
    pub run_finalizers: u32,
    pub non_termination: u32,
    pub stack_overflow: u32,
    pub heap_overflow: u32,
    pub blocked_on_mvar: u32,
    pub blocked_on_stm: u32,
    pub user_interrupt: u32,
    pub node_lost: u32,
}

impl Builtins {
    /// The values that the runtime can come to need at any time.
    pub fn roots(&self) -> [u32; 8] {
        [
            self.run_finalizers,
            self.non_termination,
            self.stack_overflow,
            self.heap_overflow,
            self.blocked_on_mvar,
            self.blocked_on_stm,
            self.user_interrupt,
            self.node_lost,
        ]
    }
}
