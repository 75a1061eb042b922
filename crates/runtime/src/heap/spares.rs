//! Memory for large objects.
//!
//! A loop over vectors frees and takes blocks of one size again and again. The system would clear each afresh, which
//! costs more than a simple kernel does, so some are kept until blocks of other sizes are wanted. They come from the C
//! library, which gives a large block back at once where idler's own allocator would hold on to it.

use crate::mapping::HUGE_PAGE;
use crate::sync::lock;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::Mutex;

const SMALLEST_KEPT: usize = 1 << 20;
const MOST_KEPT_BYTES: usize = 256 << 20;

static SPARES: Mutex<Vec<(u64, Layout)>> = Mutex::new(Vec::new());

/// The size is not zero.
pub fn take(layout: Layout) -> Option<u64> {
    if layout.size() >= SMALLEST_KEPT {
        let mut spares = lock(&SPARES);
        if let Some(position) = spares.iter().rposition(|spare| spare.1 == layout) {
            return Some(spares.remove(position).0);
        }
        // As much is freed as is taken, so that spares never add to the most that the large objects need.
        let mut freed = 0;
        while freed < layout.size() && !spares.is_empty() {
            let (start, layout) = spares.remove(0);
            freed += layout.size();
            // SAFETY: `give_back` was promised that nothing uses it.
            unsafe { System.dealloc(start as *mut u8, layout) };
        }
    }
    // SAFETY: the size is not zero. Generated code needs raw memory at a fixed address.
    let start = std::ptr::NonNull::new(unsafe { System.alloc(layout) })?.as_ptr() as usize;
    let (first, end) = (start.next_multiple_of(HUGE_PAGE), (start + layout.size()) / HUGE_PAGE * HUGE_PAGE);
    if first < end {
        // SAFETY: the range is inside the block, and the advice changes no contents.
        unsafe { libc::madvise(first as *mut libc::c_void, end - first, libc::MADV_HUGEPAGE) };
    }
    Some(start as u64)
}

/// # Safety
///
/// `take` gave this block for this layout, and nothing uses it any more.
pub unsafe fn give_back(start: u64, layout: Layout) {
    if layout.size() >= SMALLEST_KEPT {
        let mut spares = lock(&SPARES);
        if spares.iter().map(|spare| spare.1.size()).sum::<usize>() + layout.size() <= MOST_KEPT_BYTES {
            return spares.push((start, layout));
        }
    }
    // SAFETY: as promised.
    unsafe { System.dealloc(start as *mut u8, layout) }
}
