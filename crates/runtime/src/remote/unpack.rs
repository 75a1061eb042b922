//! Putting a parcel's objects in the heap.
//!
//! What the collector relies on is checked: sizes, headers, tags and the targets of pointers. Types are not.

use super::reference::{Reference, address_on_arrival};
use super::table::Role;
use super::{Link, LinkKind, Malformed, Name, Node, Parcel, Visit};
use crate::object::{self, Address, Pointer};
use crate::thunk::Progress;
use idler_abi::object::{
    ARRAY_ELEMENTS, CACHE_EMPTY, CLEAN, Fixed, Kind, THUNK_FIELDS, UNLIFTED_TAG, VALUE_FIELDS, WORD,
};
use std::sync::atomic::Ordering::Relaxed;

const CUT_SHORT: Malformed = Malformed("an object is cut short");

/// An object whose pointers are still references.
struct Unlinked {
    object: Address,
    first: usize,
    pointers: usize,
    is_thunk: bool,
}

impl Visit<'_> {
    /// Gives the parcel's roots.
    pub(super) fn unpack(&mut self, from: Node, parcel: &Parcel) -> Result<Vec<Pointer>, Malformed> {
        let (mut words, mut objects) = (parcel.objects.as_chunks::<WORD>().0, Vec::new());
        while !words.is_empty() {
            objects.push(self.place_object(&mut words)?);
        }
        for &Unlinked { object, first, pointers, .. } in &objects {
            for slot in first..first + pointers {
                object.write(slot, self.follow(object.read(slot), &objects, parcel)?.0);
            }
        }
        let has_arrays = objects.iter().any(|it| self.layout(it.object).words == 0);
        for &Link { name, kind } in &parcel.links {
            match kind {
                LinkKind::Lends { object, sparked } => {
                    let thunk = self.named_object(name, object, &objects, true)?;
                    self.table.insert(name, thunk, Role::Borrowed);
                    self.worker.station.queues().offered.extend(sparked.then_some(thunk));
                }
                LinkKind::Copies { object } => {
                    let value = self.named_object(name, object, &objects, false)?;
                    self.table.insert(name, value, Role::Twin { peer: from, has_arrays });
                }
                LinkKind::Returns { loan } => {
                    if let Some((thunk, need)) = self.take_back(loan) {
                        self.table.insert(name, thunk, Role::Borrowed);
                        self.table.entries.entry(name).and_modify(|entry| entry.need = need);
                    }
                }
                LinkKind::Points { .. } | LinkKind::Recalls => {}
            }
        }
        parcel.roots.iter().map(|&root| self.follow(root, &objects, parcel)).collect()
    }

    fn place_object(&self, words: &mut &[[u8; WORD]]) -> Result<Unlinked, Malformed> {
        let program = &self.worker.runtime.program;
        let word = |index: usize| words.get(index).map(|&bytes| u64::from_le_bytes(bytes)).ok_or(CUT_SHORT);
        let header = word(0)?;
        let index = header as u32 as usize / WORD;
        let layout = program.layout_of(header).ok_or(Malformed("an object has no known layout"))?;
        let length = || word(1).map(|length| (length as usize).min(words.len() * WORD));
        let (fixed, pointers) = (usize::from(layout.words), usize::from(layout.pointers));
        let (sent, size, first, pointers) = match layout.kind {
            Kind::Bytes => (object::bytes_words(length()?), object::bytes_words(length()?), 0, 0),
            Kind::Array if header & CLEAN == 0 => {
                (ARRAY_ELEMENTS + length()?, object::array_words(length()?), ARRAY_ELEMENTS, length()?)
            }
            Kind::Cache if header & CLEAN == 0 && word(VALUE_FIELDS)? == CACHE_EMPTY => (fixed, fixed, 0, 0),
            Kind::Thunk | Kind::Selector if word(1)? == Progress::Open.encode() => {
                (fixed, fixed, THUNK_FIELDS, pointers)
            }
            Kind::Constructor | Kind::Function => (fixed, fixed, VALUE_FIELDS, pointers),
            _ => return Err(Malformed("an object is of a kind that never travels")),
        };
        let contents = words.split_off(..sent).ok_or(CUT_SHORT)?;
        let object = self.allocate(size);
        object.copy_from_slice(contents);
        if layout.kind == Kind::Array {
            (0..object::card_count(pointers)).for_each(|card| object.cards().byte(card).store(1, Relaxed));
        }
        for slot in program.packings[index].addresses.iter().map(|&field| first + usize::from(field)) {
            object.write(slot, address_on_arrival(object.read(slot), program.data, self.table.node));
        }
        Ok(Unlinked { object, first, pointers, is_thunk: matches!(layout.kind, Kind::Thunk | Kind::Selector) })
    }

    /// The thunk of a loan, or the value of a twin.
    fn named_object(
        &self,
        name: Name,
        reference: u64,
        objects: &[Unlinked],
        is_thunk: bool,
    ) -> Result<Pointer, Malformed> {
        match Reference::decode(reference)? {
            _ if name.node() == self.table.node => Err(Malformed("another node gives a name of this one")),
            Reference::Object(index, tag) if (tag == 0) == is_thunk => tagged_object(objects, index, tag),
            _ => Err(Malformed("a name is given to the wrong kind of thing")),
        }
    }

    fn follow(&mut self, reference: u64, objects: &[Unlinked], parcel: &Parcel) -> Result<Pointer, Malformed> {
        let program = &self.worker.runtime.program;
        let blackhole = |progress: Progress| [program.builtins.blackhole, progress.encode()];
        let (link, fixed) = match Reference::decode(reference)? {
            Reference::Immediate(bits) => return Ok(Pointer(bits)),
            Reference::Object(index, tag) => return tagged_object(objects, index, tag),
            Reference::Static(offset) => {
                return program.static_at(offset).ok_or(Malformed("a pointer leads to no object of the program"));
            }
            Reference::Lost => return Ok(self.new_object(&blackhole(Progress::Lost)).tagged(0)),
            Reference::Linked(link) => (link, None),
            Reference::Mutable(link) => {
                (link >> 1, Some(if link & 1 == 1 { Fixed::AnchorProxy } else { Fixed::Proxy }))
            }
        };
        let Link { name, kind } = *parcel.links.get(link as usize).ok_or(Malformed("a pointer leads to no name"))?;
        if let Some(entry) = self.table.entries.get(&name) {
            return Ok(entry.object);
        } else if name.node() == self.table.node || kind == LinkKind::Recalls {
            return Err(Malformed("a name stands for nothing on this node"));
        }
        let proxy = match fixed {
            Some(fixed) => self.new_object(&[fixed.header(), name.0]).tagged(UNLIFTED_TAG),
            None => self.new_object(&blackhole(Progress::Remote(name))).tagged(0),
        };
        self.table.insert(name, proxy, Role::Import { reach: parcel.reach });
        Ok(proxy)
    }

    fn new_object(&self, words: &[u64]) -> Address {
        let object = self.allocate(words.len());
        object.copy_from_slice(words);
        object
    }
}

fn tagged_object(objects: &[Unlinked], index: u64, tag: u64) -> Result<Pointer, Malformed> {
    let found = objects.get(index as usize).filter(|found| found.is_thunk == (tag == 0));
    found.map(|found| found.object.tagged(tag)).ok_or(Malformed("a pointer leads to no object that fits its tag"))
}
