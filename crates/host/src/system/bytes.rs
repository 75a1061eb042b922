//! Operations on raw memory. Haskell can pass only the start of an array that may move, so each takes offsets.

use std::ffi::c_void;

/// The caller gives `count` bytes from that offset on, which stay as they are during the call.
unsafe fn slice<'a>(start: *const u8, offset: usize, count: usize) -> &'a [u8] {
    // SAFETY: as above.
    unsafe { std::slice::from_raw_parts(start.add(offset), count) }
}

fn position(found: *mut c_void, within: &[u8]) -> i64 {
    if found.is_null() { -1 } else { (found.addr() - within.as_ptr().addr()) as i64 }
}

pub(super) unsafe extern "C" fn idler_copy_bytes(
    source: *const u8,
    from: usize,
    target: *mut u8,
    to: usize,
    count: usize,
) {
    if count > 0 {
        // SAFETY: the caller gives two ranges of `count` bytes.
        unsafe { std::ptr::copy(source.add(from), target.add(to), count) }
    }
}

/// Gives -1, 0 or 1.
pub(super) unsafe extern "C" fn idler_compare_bytes(
    a: *const u8,
    i: usize,
    b: *const u8,
    j: usize,
    count: usize,
) -> i64 {
    // SAFETY: the caller gives two ranges of `count` bytes.
    unsafe { slice(a, i, count).cmp(slice(b, j, count)) as i64 }
}

/// The first position of a byte, counted from the offset, or -1.
pub(super) unsafe extern "C" fn idler_find_byte(start: *const u8, offset: usize, count: usize, byte: u8) -> i64 {
    // SAFETY: the caller gives a range of `count` bytes.
    unsafe {
        let bytes = slice(start, offset, count);
        position(libc::memchr(bytes.as_ptr().cast(), byte.into(), count), bytes)
    }
}

pub(super) unsafe extern "C" fn idler_count_byte(start: *const u8, offset: usize, count: usize, byte: u8) -> usize {
    // SAFETY: the caller gives a range of `count` bytes.
    unsafe { slice(start, offset, count) }.iter().filter(|&&it| it == byte).count()
}

/// The first position of the second range in the first, or -1.
pub(super) unsafe extern "C" fn idler_find_bytes(
    start: *const u8,
    offset: usize,
    count: usize,
    pattern: *const u8,
    pattern_offset: usize,
    pattern_count: usize,
) -> i64 {
    // SAFETY: the caller gives two ranges of those sizes.
    unsafe {
        let bytes = slice(start, offset, count);
        position(libc::memmem(bytes.as_ptr().cast(), count, pattern.add(pattern_offset).cast(), pattern_count), bytes)
    }
}

/// The length of the longest prefix that is UTF-8.
pub(super) unsafe extern "C" fn idler_valid_utf8_length(start: *const u8, offset: usize, count: usize) -> usize {
    // SAFETY: the caller gives a range of `count` bytes.
    str::from_utf8(unsafe { slice(start, offset, count) }).map_or_else(|error| error.valid_up_to(), str::len)
}

/// Writes 16 bytes of the range's BLAKE3 hash.
pub(super) unsafe extern "C" fn idler_digest(output: *mut [u8; 16], start: *const u8, offset: usize, count: usize) {
    // SAFETY: the caller gives a range of `count` bytes, and room for the output.
    unsafe { output.write(blake3::hash(slice(start, offset, count)).as_bytes().as_chunks().0[0]) }
}

type Finalizer = unsafe extern "C" fn(*mut c_void);

pub(super) extern "C" fn idler_address_of_free() -> Finalizer {
    libc::free
}

pub(super) unsafe extern "C" fn idler_call_finalizer(finalizer: Finalizer, pointer: *mut c_void) {
    // SAFETY: the program paired the finalizer with this pointer.
    unsafe { finalizer(pointer) }
}

pub(super) unsafe extern "C" fn idler_call_finalizer_with(
    finalizer: unsafe extern "C" fn(*mut c_void, *mut c_void),
    environment: *mut c_void,
    pointer: *mut c_void,
) {
    // SAFETY: the program paired the finalizer with these pointers.
    unsafe { finalizer(environment, pointer) }
}
