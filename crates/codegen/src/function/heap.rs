//! Allocation, polling, updates and write barriers.

use super::*;
use crate::shapes;
use cranelift_codegen::isa::CallConv;
use idler_abi::object::{ARRAY_ELEMENTS, ARRAY_LENGTH, Fixed, THUNK_RESULT, UNLIFTED_TAG};
use idler_abi::{HEAP_SLACK, Request};

impl Builder<'_> {
    pub(super) fn heap_pointer(&mut self) -> Value {
        self.heap_address(0)
    }

    fn heap_address(&mut self, offset: usize) -> Value {
        let (heap, offset) = (self.path.heap, self.path.heap_offset + offset);
        if offset == 0 { heap } else { self.ins().iadd_imm_s(heap, offset as i64) }
    }

    /// See Note [Polling]. A poll comes back with room for `wanted` bytes, and the usual slack.
    pub(super) fn poll_unless(&mut self, usual: Value, safepoint: &Safepoint, wanted: usize) {
        let onward = self.fork_cold(usual);
        let (heap, context) = (self.heap_pointer(), self.context());
        self.store(heap, context, field!(heap_pointer));
        if wanted > 0 {
            self.store_word(wanted as u64, context, field!(heap_wanted));
        }
        let (stub, signature) = (self.load(context, field!(poll_stub)), ir::Signature::new(CallConv::PreserveAll));
        let signature = self.import(signature);
        self.collecting(safepoint, |this| this.ins().call_indirect(signature, stub, &[]));
        (self.path.heap, self.path.heap_offset) = (self.load_context(field!(heap_pointer)), 0);
        self.path.budget = HEAP_SLACK;
        let polled = self.edge(&[]);
        self.merge(vec![onward, polled], &safepoint.live);
    }

    fn within_limit(&mut self, wanted: usize) -> Value {
        (self.path.heap, self.path.heap_offset) = (self.heap_pointer(), 0);
        let (end, limit) = (self.heap_address(wanted), self.load_context(field!(heap_limit)));
        self.ins().icmp(IntCC::UnsignedLessThanOrEqual, end, limit)
    }

    /// Makes room for these bytes, and for later allocations up to the next call.
    pub(super) fn check_heap(&mut self, bytes: usize, before: &Safepoint) {
        let wanted = if bytes > HEAP_SLACK { bytes } else { 0 };
        let room = self.within_limit(wanted);
        self.poll_unless(room, before, wanted);
        self.path.budget = wanted + HEAP_SLACK;
    }

    fn make_room(&mut self, bytes: usize, before: &Safepoint) {
        if self.path.budget < bytes && !self.path.reserved {
            self.check_heap(bytes, before);
        }
    }

    /// See Note [Chunks].
    pub(super) fn reserve_rest(&mut self, bytes: usize, before: &Safepoint) {
        self.make_room(bytes, before);
        self.path.reserved = true;
    }

    pub(super) fn hole(&mut self, object: Value, shape: stg::ShapeId, index: usize) -> Value {
        let shape = &self.unit.program.shapes[shape.index()];
        self.ins().iadd_imm_s(object, i64::from(word_offset(shapes::first_field(shape) + index, shapes::tag(shape))))
    }

    /// Gives the value and offset at which the bytes start.
    fn reserve(&mut self, bytes: usize, before: &Safepoint) -> (Value, usize) {
        self.make_room(bytes, before);
        self.path.budget = self.path.budget.saturating_sub(bytes);
        self.path.heap_offset += bytes;
        (self.path.heap, self.path.heap_offset - bytes)
    }

    pub(super) fn allocate(&mut self, results: &[Var], objects: &[stg::Object], before: &Safepoint) {
        let shapes: Vec<_> = objects.iter().map(|object| &self.unit.program.shapes[object.shape.index()]).collect();
        let (heap, mut offset) = self.reserve(shapes.iter().map(|shape| shapes::words(shape) * WORD).sum(), before);
        let mut starts = Vec::new();
        for (&result, shape) in results.iter().zip(&shapes) {
            let tagged = offset as i64 + shapes::tag(shape) as i64;
            let pointer = if tagged == 0 { heap } else { self.ins().iadd_imm_s(heap, tagged) };
            self.bind(&[result], &[pointer]);
            starts.push(offset as i32);
            offset += shapes::words(shape) * WORD;
        }
        for ((object, shape), start) in objects.iter().zip(shapes).zip(starts) {
            self.store_word(shapes::header(self.unit.program, object.shape), heap, start);
            if shapes::tag(shape) == 0 {
                self.store_word(0, heap, start + word_offset(THUNK_RESULT, 0));
            }
            for (index, &field) in object.fields.iter().enumerate() {
                let mut value = self.atom(field);
                // The whole word is written, since a fingerprint reads it.
                if self.type_of(value) == F32 {
                    let bits = self.ins().bitcast(ir::types::I32, MemFlagsData::new(), value);
                    value = self.ins().uextend(I64, bits);
                }
                self.store(value, heap, start + word_offset(shapes::first_field(shape) + index, 0));
            }
        }
    }

    pub(super) fn new_cell(&mut self, layout: Fixed, contents: Atom, before: &Safepoint) -> Value {
        let (heap, offset) = self.reserve(2 * WORD, before);
        let contents = self.atom(contents);
        self.store_word(layout.header(), heap, offset as i32);
        self.store(contents, heap, (offset + WORD) as i32);
        self.ins().iadd_imm_s(heap, offset as i64 + UNLIFTED_TAG as i64)
    }

    pub(super) fn new_bytes(&mut self, length: Value, safepoint: &Safepoint) -> Vec<Value> {
        let room = self.within_limit(0);
        let small =
            self.ins().icmp_imm_u(IntCC::UnsignedLessThanOrEqual, length, (HEAP_SLACK - ARRAY_ELEMENTS * WORD) as i64);
        let fits = self.ins().band(room, small);
        let inline = self.fork_cold(fits);
        let array = self.request(Request::NewBytes, &[length], safepoint);
        let requested = self.edge(&array[..1]);

        self.resume(inline);
        let start = self.path.heap;
        self.store_word(Fixed::MutableBytes.header(), start, 0);
        self.store(length, start, word_offset(ARRAY_LENGTH, 0));
        let padded = self.ins().iadd_imm_s(length, (ARRAY_ELEMENTS * WORD + WORD - 1) as i64);
        let size = self.ins().band_imm_s(padded, -(WORD as i64));
        self.path.heap = self.ins().iadd(start, size);
        let array = self.ins().iadd_imm_s(start, UNLIFTED_TAG as i64);
        let inline = self.edge(&[array]);
        self.merge(vec![inline, requested], &safepoint.live)
    }

    /// The remembered set has room for every old object, so this needs no check.
    fn remember(&mut self, object: Value) {
        let context = self.context();
        let top = self.load(context, field!(remembered_top));
        self.store(object, top, 0);
        let next = self.ins().iadd_imm_s(top, WORD as i64);
        self.store(next, context, field!(remembered_top));
    }

    pub(super) fn update(&mut self, thunk: Value, value: Value) {
        self.store(value, thunk, word_offset(THUNK_RESULT, 0));
        let young_end = self.load_context(field!(young_end));
        let young = self.ins().icmp(IntCC::UnsignedLessThan, thunk, young_end);
        self.unless(young, |this| this.remember(thunk));
    }

    /// Follows a write to a variable or boxed array. Its header's upper half is `CLEAN` or zero.
    pub(super) fn write_barrier(&mut self, object: Value) {
        let flag_offset = word_offset(0, UNLIFTED_TAG) + 4;
        let flag = self.ins().uload32(TRUSTED, object, flag_offset);
        let known = self.ins().icmp_imm_s(IntCC::Equal, flag, 0);
        self.unless(known, |this| {
            let zero = this.word(0);
            this.ins().istore32(TRUSTED, zero, object, flag_offset);
            this.remember(object);
        });
    }
}
