//! Counting live objects for a heap profile. Each is in just one of the ranges that a major collection scans.

use super::copy::{Copier, size};
use super::sharing::Unscanned;
use crate::object::layout_index;
use idler_abi::object::WORD;

impl Copier<'_> {
    #[inline]
    pub(super) fn count_if_asked(&self, range: &Unscanned) {
        let Some(counter) = self.runtime.recorder.counter.as_ref().filter(|it| it.is_counting()) else { return };
        let mut object = range.start;
        while object < range.end {
            let header = object.read(0);
            let words = size(self.layout(header), object);
            counter.add(layout_index(header), words * WORD);
            object = object.plus(words);
        }
    }
}
