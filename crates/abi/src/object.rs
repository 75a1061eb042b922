//! Heap objects.
//!
//! Note [Tagging]
//!
//! A pointer to a value always carries a tag in its low three bits, and a pointer to a thunk never
//! does. A constructor's tag is its index plus one, up to [`LAST_TAG`], which leaves the index to the
//! upper half of the header. A function's tag is its arity, and an unlifted object's is 1. A
//! constructor with no fields and a tag of its own is that tag alone, with no object behind it.
//!
//! An object starts with a header word, whose lower half is eight times the index of its layout. So
//! it is an immediate in the code, and the offset of the object's entry in the context's table.
//!
//! Note [Thunks]
//!
//! A thunk is a header, a result word and its free variables. Entry loads the free variables, and then
//! overwrites the header with a blackhole whose upper half names the thread. Update writes only the
//! result word, which starts as zero and is read before the header. These are plain stores: two
//! workers may both enter a thunk, but a late blackhole cannot undo an update. A result word that is
//! neither zero nor tagged is the runtime's business, and stands only behind a blackhole.

pub const WORD: usize = 8;
pub const TAG_MASK: u64 = 7;
pub const LAST_TAG: u64 = 7;
pub const UNLIFTED_TAG: u64 = 1;

/// The contents of an empty `MVar`. No value is untagged and immediate.
pub const MVAR_EMPTY: u64 = 0;

/// In words from the start of the object.
pub const THUNK_RESULT: usize = 1;
pub const THUNK_FIELDS: usize = 2;
pub const VALUE_FIELDS: usize = 1;
pub const MVAR_CONTENTS: usize = 1;
pub const MVAR_LOCK: usize = 2;
pub const MVAR_FIRST_WAITER: usize = 3;
/// In elements, or in bytes for a byte array.
pub const ARRAY_LENGTH: usize = 1;
pub const ARRAY_ELEMENTS: usize = 2;

/// An array of more words than this is not put in a nursery, and never moves.
pub const LARGE_WORDS: usize = 8 << 10;

/// A boxed array ends with one byte for each card of `1 << CARD_SHIFT` elements, set when one is written.
pub const CARD_SHIFT: u32 = 7;

/// In the header of an old mutable object that is in no remembered set. Whoever writes to the object
/// clears it and remembers the object.
pub const CLEAN: u64 = 1 << 32;

/// What a cache holds in place of a pointer. Its next use fills an empty one, and empties an unused one.
pub const CACHE_EMPTY: u64 = 0;
pub const CACHE_UNUSED: u64 = 8;

/// The bits of a name from here up are the node that gave it. See Note [Names].
pub const NAME_NODE_SHIFT: u32 = 42;

/// Away from its node, an address has that node plus one in these bits, which no real one uses.
pub const ADDRESS_NODE_SHIFT: u32 = 48;

pub const fn constructor_tag(index: u32) -> u64 {
    if (index as u64) < LAST_TAG { index as u64 + 1 } else { LAST_TAG }
}

pub const fn header(layout: usize) -> u64 {
    (layout * WORD) as u64
}

/// What the collector needs to know of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Kind {
    Constructor,
    Function,
    Thunk,
    /// A thunk that takes `Layout::selected` from its one field.
    Selector,
    Blackhole,
    /// A variable that the collector may empty. See Note [Caches].
    Cache,
    Bytes,
    Array,
    MutVar,
    MVar,
    ThreadId,
    /// Stack frames, set aside to be resumed.
    Continuation,
    /// Stands for a mutable object on another node.
    Proxy,
}

/// Pointer fields come first.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Layout {
    pub kind: Kind,
    pub selected: u16,
    pub pointers: u16,
    /// The whole object, if its size is fixed.
    pub words: u16,
    /// A node of `Image::mentions`.
    pub mentions: u32,
}

/// What sending an object to another node needs to know besides its layout.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Packing {
    /// A bit for each of the first pointer fields, set if a thunk may stand there for a value.
    pub lazy: u64,
    /// The fields that hold addresses.
    pub addresses: Vec<u16>,
    /// It is a thunk that begins with an effect.
    pub stays_home: bool,
}

impl Packing {
    pub fn is_lazy(&self, field: usize) -> bool {
        field < u64::BITS as usize && self.lazy >> field & 1 == 1
    }
}

/// The layouts that every image starts with.
#[derive(Clone, Copy, Debug)]
pub enum Fixed {
    Cache,
    MutableBytes,
    Bytes,
    MutableArray,
    Array,
    MutVar,
    /// Contents, lock, the first waiting thread, and the place that made it.
    MVar,
    /// The thread's number, and the thread for as long as it has that number.
    ThreadId,
    Continuation,
    /// A constructor with no fields and no tag of its own.
    Nullary,
    /// What `newAnchor#` makes.
    Anchor,
    /// The name of an anchor on another node.
    AnchorProxy,
    /// The name of any other mutable object there. These two stand last, so that one comparison finds both.
    Proxy,
}

impl Fixed {
    pub const fn header(self) -> u64 {
        header(self as usize)
    }

    pub const LAYOUTS: [Layout; 13] = {
        const fn layout(kind: Kind, pointers: u16, words: u16) -> Layout {
            Layout { kind, selected: 0, pointers, words, mentions: 0 }
        }
        [
            layout(Kind::Cache, 1, 2),
            layout(Kind::Bytes, 0, 0),
            layout(Kind::Bytes, 0, 0),
            layout(Kind::Array, 0, 0),
            layout(Kind::Array, 0, 0),
            layout(Kind::MutVar, 1, 2),
            layout(Kind::MVar, 1, 5),
            layout(Kind::ThreadId, 0, 3),
            layout(Kind::Continuation, 0, 0),
            layout(Kind::Constructor, 0, 1),
            layout(Kind::MutVar, 1, 2),
            layout(Kind::Proxy, 0, 2),
            layout(Kind::Proxy, 0, 2),
        ]
    };
}
