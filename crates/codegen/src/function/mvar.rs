//! Taking and putting an `MVar` on which nobody waits, without leaving the thread.

use super::*;
use idler_abi::Request;
use idler_abi::object::{MVAR_CONTENTS, MVAR_EMPTY, MVAR_FIRST_WAITER, MVAR_LOCK, UNLIFTED_TAG};

impl Builder<'_> {
    /// `operands` are the `MVar` and, for a put, its new contents. A take gives the old ones.
    pub(super) fn exchange_mvar(&mut self, request: Request, operands: &[Value], safepoint: &Safepoint) -> Vec<Value> {
        let (mvar, is_put) = (operands[0], request == Request::PutMVar);
        let offset = |word| word_offset(word, UNLIFTED_TAG);
        let (ask, unlock_and_ask) = (self.new_block(), self.new_block());
        // Looking first spares the atomic instruction when the runtime must take the lock anyway.
        self.contents_if_ready(mvar, is_put, ask);
        let (lock, free, held) =
            (self.ins().iadd_imm_s(mvar, i64::from(offset(MVAR_LOCK))), self.word(0), self.word(1));
        let was_held = self.ins().atomic_cas(TRUSTED, lock, free, held);
        self.leave_for(ask, was_held);
        let old = self.contents_if_ready(mvar, is_put, unlock_and_ask);
        let new = if is_put { operands[1] } else { self.word(MVAR_EMPTY) };
        self.store(new, mvar, offset(MVAR_CONTENTS));
        is_put.then(|| self.write_barrier(mvar));
        self.store_word(0, mvar, offset(MVAR_LOCK));
        let path = self.path.clone();
        let done = self.edge(&[old]);

        self.resume(Edge { block: unlock_and_ask, path, values: Vec::new() });
        self.mark_cold();
        self.store_word(0, mvar, offset(MVAR_LOCK));
        self.jump(ask, Vec::new(), &[]);
        self.cursor.goto_bottom(ask);
        let results = self.request(request, operands, safepoint);
        let served = self.edge(&results[..1]);
        self.merge(vec![done, served], &safepoint.live)
    }

    fn contents_if_ready(&mut self, mvar: Value, is_put: bool, otherwise: ir::Block) -> Value {
        let waiter = self.load(mvar, word_offset(MVAR_FIRST_WAITER, UNLIFTED_TAG));
        let observed = self.load_context(field!(observed));
        let needs_runtime = self.ins().bor(waiter, observed);
        self.leave_for(otherwise, needs_runtime);
        let contents = self.load(mvar, word_offset(MVAR_CONTENTS, UNLIFTED_TAG));
        let blocks =
            self.ins().icmp_imm_u(if is_put { IntCC::NotEqual } else { IntCC::Equal }, contents, MVAR_EMPTY as i64);
        self.leave_for(otherwise, blocks);
        contents
    }

    fn leave_for(&mut self, block: ir::Block, condition: Value) {
        let next = self.new_block();
        self.ins().brif(condition, block, &[], next, &[]);
        self.cursor.goto_bottom(next);
    }
}
