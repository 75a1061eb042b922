//! Digests of closures, by which a checkpointed flow knows itself again.
//!
//! Note [Fingerprints]
//!
//! A fingerprint covers the program's code and all that a value reaches, and evaluates nothing: a thunk counts
//! as its code and its free variables. Variables and threads count as a constant. So values with equal
//! fingerprints are equal, but equal values may have different ones. Three things make that rare.
//!
//! - Addresses, sharing and the collector's short cuts do not count, and copies of one code count as the same.
//! - Thunks that stand for unread input, or are under evaluation, are handed back to be evaluated first.
//! - Evaluation changes a graph, so the digests nearest the root are remembered for as long as their objects live.

use super::Worker;
use crate::loader::Program;
use crate::object::{Address, Pointer, layout_index};
use crate::sync::lock;
use crate::thunk::Progress;
use idler_abi::object::{ARRAY_ELEMENTS, CARD_SHIFT, Kind, Layout, THUNK_FIELDS, VALUE_FIELDS};
use rustc_hash::FxHashMap;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;

/// How many digests one fingerprint leaves behind, and how many are kept in all. Each collection visits them.
const REMEMBERED: usize = 1024;
const MOST_REMEMBERED: usize = 8 * REMEMBERED;

/// A selector whose record is a selector is followed this far. Only a cycle of them is likely to go further.
const SELECTOR_DEPTH: usize = 256;

/// Stands in for the class of code that was loaded later, so that no other process agrees on it.
static THIS_PROCESS: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(0));

impl Worker<'_> {
    /// `fingerprint#`. No collection can begin while it runs.
    pub(super) fn fingerprint(&self, root: Pointer, output: Address, unready: Address) -> u64 {
        let program = &self.runtime.program;
        let mut walk = Walk::new(program, &lock(&self.runtime.weaks).fingerprints);
        let digest = walk.run(root);
        walk.unready.truncate(unready.length());
        for (index, thunk) in walk.unready.iter().enumerate() {
            unready.write(ARRAY_ELEMENTS + index, thunk.0);
            unready.cards().byte(index >> CARD_SHIFT).store(1, Relaxed);
        }
        self.station.note_write(unready);
        if walk.unready.is_empty() {
            let whole = blake3::keyed_hash(&program.likeness.program, &digest.to_le_bytes());
            output.plus(ARRAY_ELEMENTS).copy_from_slice(&whole.as_bytes()[..output.length().min(blake3::OUT_LEN)]);
            let remembered = &mut lock(&self.runtime.weaks).fingerprints;
            remembered.extend(walk.nearest_lazy());
            remembered.drain(..remembered.len().saturating_sub(MOST_REMEMBERED));
        }
        walk.unready.len() as u64
    }
}

#[derive(Clone, Copy)]
enum State {
    /// Its strongly connected component is not complete. This is its place in `Walk::open`.
    Open(usize),
    Closed(Summary),
}

#[derive(Clone, Copy)]
struct Summary {
    digest: u128,
    /// It reaches a thunk.
    lazy: bool,
}

/// An object whose pointers are being followed.
struct Frame {
    object: Pointer,
    fields: Range<usize>,
    /// Where its description starts in `Walk::text`.
    start: usize,
    place: usize,
    /// The earliest place in `Walk::open` that it reaches.
    earliest: usize,
    lazy: bool,
}

/// Tarjan's algorithm, so that the digest of an object in a cycle covers the whole cycle.
struct Walk<'a> {
    program: &'a Program,
    states: FxHashMap<Pointer, State>,
    frames: Vec<Frame>,
    open: Vec<Pointer>,
    text: Vec<u8>,
    unready: Vec<Pointer>,
    /// The objects that reach a thunk, each after its depth.
    lazy: Vec<(usize, Pointer)>,
}

fn digest_of(text: &[u8]) -> u128 {
    u128::from_le_bytes(blake3::hash(text).as_bytes().as_chunks().0[0])
}

impl<'a> Walk<'a> {
    fn new(program: &'a Program, remembered: &[(Pointer, u128)]) -> Self {
        let (states, frames, open, text, unready, lazy) = Default::default();
        let mut walk = Walk { program, states, frames, open, text, unready, lazy };
        for &(object, digest) in remembered {
            let object = walk.resolved(object, 0);
            walk.states.entry(object).or_insert(State::Closed(Summary { digest, lazy: true }));
        }
        walk
    }

    fn layout(&self, header: u64) -> Layout {
        self.program.layouts[layout_index(header)]
    }

    /// What the collector could have put in the pointer's place.
    fn resolved(&self, pointer: Pointer, depth: usize) -> Pointer {
        let pointer = pointer.settled();
        if pointer.tag() != 0 || pointer.is_immediate() || depth == SELECTOR_DEPTH {
            return pointer;
        }
        let layout = self.layout(pointer.address().read(0));
        if layout.kind != Kind::Selector {
            return pointer;
        }
        let record = self.resolved(pointer.address().pointer(THUNK_FIELDS), depth + 1);
        if record.tag() == 0 || record.is_immediate() {
            return pointer;
        }
        self.resolved(record.address().pointer(VALUE_FIELDS + usize::from(layout.selected)), depth + 1)
    }

    fn run(&mut self, root: Pointer) -> u128 {
        self.visit(root);
        while let Some(frame) = self.frames.last_mut() {
            match frame.fields.next() {
                Some(index) => {
                    let field = frame.object.address().pointer(index);
                    self.visit(field);
                }
                None => self.leave(),
            }
        }
        digest_of(&self.text)
    }

    fn write(&mut self, mark: u8, word: u64) {
        self.text.push(mark);
        self.text.extend(word.to_le_bytes());
    }

    /// Adds to the description of the innermost frame.
    fn report(&mut self, Summary { digest, lazy }: Summary, earliest: usize) {
        self.text.push(b'd');
        self.text.extend(digest.to_le_bytes());
        if let Some(frame) = self.frames.last_mut() {
            (frame.lazy, frame.earliest) = (frame.lazy | lazy, frame.earliest.min(earliest));
        }
    }

    fn visit(&mut self, pointer: Pointer) {
        let object = self.resolved(pointer, 0);
        if object.is_immediate() {
            return self.write(b'i', object.0);
        }
        match self.states.get(&object) {
            Some(&State::Closed(summary)) => self.report(summary, usize::MAX),
            Some(&State::Open(place)) => {
                self.report(Summary { digest: (self.open.len() - place) as u128, lazy: false }, place);
            }
            None => self.enter(object),
        }
    }

    fn enter(&mut self, object: Pointer) {
        let (address, start, likeness) = (object.address(), self.text.len(), &self.program.likeness);
        let header = address.read(0);
        let (layout, index) = (self.layout(header), layout_index(header) as u32);
        let is_thunk = object.tag() == 0;
        let is_begun = is_thunk && (layout.kind == Kind::Blackhole || address.progress() != Progress::Open);
        if is_begun || is_thunk && likeness.lazy_input.contains(&index) {
            self.states.insert(object, State::Closed(Summary { digest: 0, lazy: true }));
            return self.unready.push(object);
        }
        let fields = match layout.kind {
            Kind::Constructor | Kind::Function | Kind::Thunk | Kind::Selector => {
                let class = likeness.classes.get(index as usize).map(|&class| u64::from(class));
                self.write(b'c', class.unwrap_or_else(|| *THIS_PROCESS ^ u64::from(index)));
                self.write(b't', if layout.kind == Kind::Constructor { header >> 32 } else { 0 });
                let first = if is_thunk { THUNK_FIELDS } else { VALUE_FIELDS };
                let pointers = first..first + usize::from(layout.pointers);
                (pointers.end..usize::from(layout.words)).for_each(|index| self.write_raw(address.read(index)));
                pointers
            }
            Kind::Array => {
                self.write(b'a', address.length() as u64);
                ARRAY_ELEMENTS..ARRAY_ELEMENTS + address.length()
            }
            Kind::Bytes => {
                self.write(b'b', address.length() as u64);
                self.text.extend(address.plus(ARRAY_ELEMENTS).bytes(address.length()));
                0..0
            }
            _ => return self.text.push(b'v'),
        };
        // Boxed numbers and characters are most of a heap, and are not worth a digest each.
        if fields.is_empty() && !is_thunk && layout.kind != Kind::Bytes {
            return self.text.push(b'.');
        }
        let place = self.open.len();
        self.open.push(object);
        self.states.insert(object, State::Open(place));
        self.frames.push(Frame { object, fields, start, place, earliest: place, lazy: is_thunk });
    }

    /// The address of a string literal differs from run to run.
    fn write_raw(&mut self, word: u64) {
        let data = self.program.data;
        if data.contains(word) { self.write(b's', word - data.start) } else { self.write(b'w', word) }
    }

    fn leave(&mut self) {
        let Some(Frame { object, start, place, earliest, lazy, .. }) = self.frames.pop() else { return };
        let digest = digest_of(&self.text[start..]);
        self.text.truncate(start);
        if earliest == place {
            for (ordinal, member) in (0..).zip(self.open.drain(place..)) {
                self.states.insert(member, State::Closed(Summary { digest: digest.wrapping_add(ordinal), lazy }));
            }
            if lazy && self.frames.len() < REMEMBERED {
                self.lazy.push((self.frames.len(), object));
            }
        }
        self.report(Summary { digest, lazy }, earliest);
    }

    fn nearest_lazy(&mut self) -> impl Iterator<Item = (Pointer, u128)> {
        self.lazy.sort_by_key(|&(depth, _)| depth);
        self.lazy.iter().take(REMEMBERED).filter_map(|&(_, object)| match self.states[&object] {
            State::Closed(summary) => Some((object, summary.digest)),
            State::Open(_) => None,
        })
    }
}
