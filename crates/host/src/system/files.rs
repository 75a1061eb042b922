//! Operations on files by name. Every path is a C string.

use super::error::{outcome, retrying};
use std::ffi::{c_char, c_int, c_uint};

unsafe fn open(path: *const c_char, flags: c_int, permissions: c_uint) -> i64 {
    // SAFETY: the caller gives a C string.
    retrying(|| unsafe { libc::open(path, flags | libc::O_NOCTTY | libc::O_CLOEXEC, permissions) })
}

/// The mode is numbered as `IOMode`. A file that is opened for writing keeps its contents.
pub(super) unsafe extern "C" fn idler_open(path: *const c_char, mode: i64) -> i64 {
    let flags = match mode {
        0 => libc::O_RDONLY,
        1 => libc::O_WRONLY | libc::O_CREAT,
        2 => libc::O_WRONLY | libc::O_CREAT | libc::O_APPEND,
        _ => libc::O_RDWR | libc::O_CREAT,
    };
    // SAFETY: the caller gives a C string.
    unsafe { open(path, flags, 0o666) }
}

/// Opens a file that must not exist yet.
pub(super) unsafe extern "C" fn idler_create(path: *const c_char, permissions: i64) -> i64 {
    // SAFETY: the caller gives a C string.
    unsafe { open(path, libc::O_RDWR | libc::O_CREAT | libc::O_EXCL, permissions as c_uint) }
}

/// Stores where a symbolic link points, as a C string of at most `room` bytes.
pub(super) unsafe extern "C" fn idler_read_link(path: *const c_char, target: *mut c_char, room: usize) -> i64 {
    // SAFETY: the caller has `room` bytes, of which one is kept for the closing zero.
    unsafe {
        let length = outcome(libc::readlink(path, target, room - 1) as i64);
        target.add(length.max(0) as usize).write(0);
        length
    }
}
