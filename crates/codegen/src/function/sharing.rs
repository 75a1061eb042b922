//! The primitives by which optimised code finds a value that it would otherwise make again, or make later.

use super::*;
use idler_abi::object::{CACHE_EMPTY, CACHE_UNUSED, Fixed, TAG_MASK, THUNK_RESULT, UNLIFTED_TAG, VALUE_FIELDS};
use idler_core::Primitive;

impl<'a> Builder<'a> {
    /// `None` for any other primitive.
    pub(super) fn sharing(&mut self, primitive: Primitive, atoms: &[Atom], before: &Safepoint) -> Option<Vec<Value>> {
        Some(match (primitive, atoms) {
            (Primitive::Peek, &[source]) => self.peek(source),
            (Primitive::NewCache, &[waits]) => {
                let contents = if waits == Atom::Word(0) { CACHE_EMPTY } else { CACHE_UNUSED };
                vec![self.new_cell(Fixed::Cache, Atom::Word(contents as i64), before)]
            }
            (Primitive::Recall, &[cache, own]) => vec![self.recall(cache, own)],
            _ => return None,
        })
    }

    /// Gives `first` if the condition holds, and otherwise what `second` does.
    fn or_else(&mut self, condition: Value, first: Value, second: impl FnOnce(&mut Self) -> Value) -> Value {
        let (otherwise, chosen) = (self.new_block(), self.new_block());
        self.ins().brif(condition, chosen, &[first.into()], otherwise, &[]);
        self.cursor.goto_bottom(otherwise);
        let second = second(self);
        self.jump(chosen, vec![second], &[]);
        self.cursor.goto_bottom(chosen);
        self.cursor.func.dfg.append_block_param(chosen, I64)
    }

    fn peek(&mut self, source: Atom) -> Vec<Value> {
        let pointer = self.atom(source);
        let tag = self.ins().band_imm_s(pointer, TAG_MASK as i64);
        let value = self.or_else(tag, pointer, |this| this.load(pointer, word_offset(THUNK_RESULT, 0)));
        vec![self.ins().band_imm_s(value, TAG_MASK as i64), value]
    }

    /// A `Peek` and the test of its first result, with no branch where the pointer has a tag.
    pub(super) fn peek_and_branch(
        &mut self,
        source: Atom,
        results: &[Var],
        found: &'a stg::Block,
        missed: &'a stg::Block,
    ) {
        let (pointer, hit, untagged, miss) = (self.atom(source), self.new_block(), self.new_block(), self.new_block());
        let tag = self.ins().band_imm_s(pointer, TAG_MASK as i64);
        self.ins().brif(tag, hit, &[pointer.into()], untagged, &[]);
        self.cursor.goto_bottom(untagged);
        self.mark_cold();
        let result = self.load(pointer, word_offset(THUNK_RESULT, 0));
        let tag = self.ins().band_imm_s(result, TAG_MASK as i64);
        self.ins().brif(tag, hit, &[result.into()], miss, &[]);
        let (value, path) = (self.cursor.func.dfg.append_block_param(hit, I64), self.path.clone());
        for (block, body, flag, value) in [(hit, found, 1, value), (miss, missed, 0, result)] {
            self.resume(Edge { block, path: path.clone(), values: Vec::new() });
            let flag = self.word(flag);
            self.bind(results, &[flag, value]);
            self.block(body);
        }
    }

    /// See Note [Caches]. Workers may race for one, since any of their thunks will do.
    fn recall(&mut self, cache: Atom, own: Atom) -> Value {
        let (cache, own, offset) = (self.atom(cache), self.atom(own), word_offset(VALUE_FIELDS, UNLIFTED_TAG));
        let contents = self.load(cache, offset);
        let filled = self.ins().band_imm_s(contents, !CACHE_UNUSED as i64);
        self.or_else(filled, contents, |this| {
            let empty = this.word(CACHE_EMPTY);
            let next = this.ins().select(contents, empty, own);
            this.store(next, cache, offset);
            this.write_barrier(cache);
            own
        })
    }
}
