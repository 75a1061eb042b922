//! Moving one object, and what it takes to find its new place.
//!
//! A moved object's header becomes its new address plus one. Its other words stay readable.

use super::Collection;
use super::sharing::Unscanned;
use crate::Runtime;
use crate::heap::{Space, large};
use crate::mapping::Region;
use crate::object::{self, Address, Pointer};
use crate::thread::ThreadRef;
use crate::thunk::Progress;
use idler_abi::object::{Kind, Layout, THUNK_FIELDS, THUNK_RESULT, VALUE_FIELDS};
use std::sync::atomic::Ordering::{Relaxed, Release};

const CHUNK_WORDS: usize = 4 << 10;

/// An object of up to this many words is copied with what follows it, which takes no branch on its size.
const SMALL_WORDS: usize = 6;

/// How deep selectors of selectors are followed.
const SELECTOR_DEPTH: usize = 16;

/// The part of a space that one participant is filling.
#[derive(Clone, Copy, Default)]
pub struct Chunk {
    pub(super) scanned: Address,
    pub(super) top: Address,
    end: Address,
}

/// One participant of a collection.
pub(super) struct Copier<'a> {
    pub runtime: &'a Runtime,
    pub collection: &'a Collection,
    pub layouts: &'a [Layout],
    pub major: bool,
    pub young: Region,
    from_young: Region,
    from_old: Region,
    nurseries: Region,
    reservation: Region,
    parallel: bool,
    /// For survivors, and for the old generation.
    pub chunks: [Chunk; 2],
    spaces: [&'a Space; 2],
    pub pending: Vec<Unscanned>,
    /// Old objects that still point to young ones.
    pub remembered: Vec<Address>,
    /// Blocked threads that have been reached, and not scanned yet.
    pub threads: Vec<ThreadRef>,
    /// The scanned threads that still point to young objects.
    pub dirty: Vec<ThreadRef>,
    /// The other participants have stopped looking for work.
    pub alone: bool,
    taken_words: usize,
}

#[inline]
pub(super) fn forwarded(header: u64) -> Option<Address> {
    (header & 1 == 1).then(|| Address(header - 1))
}

#[inline]
pub(super) fn size(layout: Layout, object: Address) -> usize {
    match layout.kind {
        _ if layout.words != 0 => layout.words.into(),
        Kind::Bytes => object::bytes_words(object.length()),
        Kind::Array => object::array_words(object.length()),
        _ => object.length(),
    }
}

impl<'a> Copier<'a> {
    pub fn new(runtime: &'a Runtime, collection: &'a Collection, old_chunk: Chunk) -> Self {
        let heap = &runtime.heap;
        Copier {
            runtime,
            collection,
            layouts: &runtime.program.layouts,
            major: collection.major,
            young: heap.young,
            from_young: collection.from_young,
            from_old: collection.from_old,
            nurseries: heap.nurseries,
            reservation: heap.mapping.region(),
            parallel: collection.participants > 1,
            chunks: [Chunk::default(), old_chunk],
            spaces: [&heap.survivors[heap.current_survivors.get()], &heap.old[heap.current_old.get()]],
            pending: Vec::new(),
            remembered: Vec::new(),
            threads: Vec::new(),
            dirty: Vec::new(),
            alone: false,
            taken_words: old_chunk.top.words_to(old_chunk.end),
        }
    }

    pub fn old_chunk(&self) -> Chunk {
        self.chunks[1]
    }

    pub fn copied_words(&self) -> usize {
        self.taken_words - self.chunks.iter().map(|chunk| chunk.top.words_to(chunk.end)).sum::<usize>()
    }

    #[inline]
    pub fn layout(&self, header: u64) -> Layout {
        self.layouts[object::layout_index(header)]
    }

    #[inline]
    pub fn moves(&self, pointer: Pointer) -> bool {
        self.from_young.contains(pointer.0) | self.from_old.contains(pointer.0)
    }

    /// Where the pointer leads after the collection. `promote` skips the survivor space.
    #[inline(always)]
    pub fn evacuate(&mut self, mut pointer: Pointer, promote: bool) -> Pointer {
        loop {
            if !self.moves(pointer) {
                if !pointer.is_immediate() && (self.major || !self.reservation.contains(pointer.0)) {
                    self.keep_in_place(pointer);
                }
                return pointer;
            }
            let object = pointer.address();
            if pointer.tag() == 0
                && let Progress::Result(result) = object.progress()
            {
                pointer = result;
                continue;
            }
            let header = object.read(0);
            if let Some(moved) = forwarded(header) {
                return moved.tagged(pointer.tag());
            }
            let layout = self.layout(header);
            if layout.kind == Kind::Selector && self.select(object, layout, 0) {
                continue;
            }
            return self.copy(object, header, layout, promote).tagged(pointer.tag());
        }
    }

    /// For an update frame, which must get the thunk itself even if a racing worker has updated it.
    pub fn evacuate_thunk(&mut self, thunk: Pointer, promote: bool) -> Pointer {
        if !self.moves(thunk) {
            return self.evacuate(thunk, promote);
        }
        let header = thunk.address().read(0);
        forwarded(header).unwrap_or_else(|| self.copy(thunk.address(), header, self.layout(header), promote)).tagged(0)
    }

    #[inline(always)]
    fn copy(&mut self, object: Address, header: u64, layout: Layout, promote: bool) -> Address {
        let (words, generation) = (size(layout, object), usize::from(promote | !self.nurseries.contains(object.0)));
        let chunk = &mut self.chunks[generation];
        let mut moved = chunk.top;
        if words <= SMALL_WORDS && moved.plus(SMALL_WORDS) <= chunk.end {
            chunk.top = moved.plus(words);
            (1..SMALL_WORDS).for_each(|index| moved.write(index, object.read(index)));
        } else {
            if moved.plus(words) <= chunk.end {
                chunk.top = moved.plus(words);
            } else {
                moved = self.place_elsewhere(generation, words);
            }
            object.copy_to(moved, words);
        }
        moved.write(0, header);
        // Two copies of an immutable value do no harm, so those go without the atomic instruction.
        if !self.parallel || matches!(layout.kind, Kind::Constructor | Kind::Function) {
            object.word(0).store(moved.0 + 1, Release);
        } else if !object.swap_if(0, header, moved.0 + 1) {
            return self.give_way(object, moved, generation, words);
        }
        moved
    }

    /// Another participant moved the object first.
    #[cold]
    fn give_way(&mut self, object: Address, copy: Address, generation: usize, words: usize) -> Address {
        if self.pending.pop_if(|range| range.start == copy).is_none() {
            self.chunks[generation].top = self.chunks[generation].top.minus(words);
        }
        Address(object.read(0) - 1)
    }

    #[cold]
    fn place_elsewhere(&mut self, generation: usize, words: usize) -> Address {
        if words > CHUNK_WORDS / 8 {
            let start = self.spaces[generation].take(words);
            self.taken_words += words;
            self.pending.push(Unscanned { start, end: start.plus(words) });
            return start;
        }
        let start = self.spaces[generation].take(CHUNK_WORDS);
        let fresh = Chunk { scanned: start, top: start.plus(words), end: start.plus(CHUNK_WORDS) };
        let full = std::mem::replace(&mut self.chunks[generation], fresh);
        self.taken_words += CHUNK_WORDS - full.top.words_to(full.end);
        if full.scanned < full.top {
            self.pending.push(Unscanned { start: full.scanned, end: full.top });
        }
        start
    }

    /// If a selector's record is evaluated, makes the field its result, so that the rest can die.
    #[cold]
    fn select(&mut self, selector: Address, layout: Layout, depth: usize) -> bool {
        let mut record = selector.pointer(THUNK_FIELDS).settled();
        while record.tag() == 0 {
            let header = record.address().read(0);
            let inner = (self.moves(record) && forwarded(header).is_none()).then(|| self.layout(header));
            match inner.filter(|inner| inner.kind == Kind::Selector && depth < SELECTOR_DEPTH) {
                Some(inner) if self.select(record.address(), inner, depth + 1) => record = record.settled(),
                _ => return false,
            }
        }
        if record.is_immediate() {
            return false;
        }
        let field = record.address().pointer(VALUE_FIELDS + usize::from(layout.selected)).settled();
        // A selector that is its own result must stay, to be found a loop if it is ever evaluated.
        let ends = field != selector.tagged(0);
        if ends {
            selector.write(THUNK_RESULT, field.0);
        }
        ends
    }

    /// For a large object, a static one or a CAF.
    #[inline(never)]
    fn keep_in_place(&mut self, pointer: Pointer) {
        let (object, program) = (pointer.address(), &self.runtime.program);
        if !self.reservation.contains(pointer.0) {
            if large::mark(object, self.runtime.heap.epoch.get()) {
                self.pending.push(Unscanned { start: object, end: object.plus(1) });
            }
        } else if program.cafs.contains(pointer.0) {
            self.mention(program.caf_node(object) as u32);
        } else if program.data.contains(pointer.0) {
            self.mention(object.minus(1).read(0) as u32);
        }
    }

    /// In a major collection, keeps the CAFs that this node of the image's mentions leads to.
    #[inline]
    pub fn mention(&mut self, node: u32) {
        if self.major && node != 0 && !self.collection.mentioned[node as usize].load(Relaxed) {
            self.follow_mentions(node);
        }
    }

    #[cold]
    fn follow_mentions(&mut self, node: u32) {
        let (program, mut nodes) = (&self.runtime.program, vec![node]);
        while let Some(node) = nodes.pop().map(|node| node as usize) {
            if !self.collection.mentioned[node].swap(true, Relaxed) {
                let caf = program.caf(node - 1);
                if program.cafs.contains(caf.0) {
                    self.pending.push(Unscanned { start: caf, end: caf.plus(1) });
                }
                nodes.extend(&program.mentions[node]);
            }
        }
    }
}
