//! Where the first image's CAFs stand, and which node of its mentions each is.

use crate::loader::Program;
use crate::object::Address;
use idler_abi::object::THUNK_FIELDS;

impl Program {
    #[inline]
    pub fn caf(&self, index: usize) -> Address {
        Address(self.cafs.start).plus(index * THUNK_FIELDS)
    }

    /// Node 0 mentions nothing, and the CAFs follow it in order.
    #[inline]
    pub fn caf_node(&self, caf: Address) -> usize {
        1 + Address(self.cafs.start).words_to(caf) / THUNK_FIELDS
    }
}
