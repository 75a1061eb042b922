//! Operations on files by name. Every path is a C string.

use super::error::{failure, outcome, retrying};
use std::ffi::{CStr, OsStr, c_char, c_int, c_uint};
use std::fs;
use std::mem::MaybeUninit;
use std::os::unix::{ffi::OsStrExt, fs::MetadataExt};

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

/// Stores the absolute path without links, as a C string of at most `room` bytes.
pub(super) unsafe extern "C" fn idler_real_path(path: *const c_char, target: *mut c_char, room: usize) -> i64 {
    if room < libc::PATH_MAX as usize {
        return -i64::from(libc::ERANGE);
    }
    // SAFETY: the caller gives a C string, and `realpath` stores at most `PATH_MAX` bytes.
    outcome(if unsafe { libc::realpath(path, target) }.is_null() { -1 } else { 0 })
}

/// Stores the size, the permissions and the times of access and modification in nanoseconds, and gives the kind,
/// numbered as `Kind` in `System.Directory`.
pub(super) unsafe extern "C" fn idler_path_status(
    path: *const c_char,
    follow: i64,
    fields: &mut MaybeUninit<[i64; 4]>,
) -> i64 {
    // SAFETY: the caller gives a C string.
    let path = OsStr::from_bytes(unsafe { CStr::from_ptr(path) }.to_bytes());
    let status = match if follow == 0 { fs::symlink_metadata(path) } else { fs::metadata(path) } {
        Ok(status) => status,
        Err(error) => return failure(&error),
    };
    let time = |seconds: i64, nanoseconds| seconds.saturating_mul(1_000_000_000).saturating_add(nanoseconds);
    let (accessed, modified) = (time(status.atime(), status.atime_nsec()), time(status.mtime(), status.mtime_nsec()));
    fields.write([status.size() as i64, (status.mode() & 0o7777).into(), accessed, modified]);
    if status.is_symlink() { 2 } else { status.is_dir().into() }
}

macro_rules! calls_on_paths {
    ($($name:ident($($parameter:ident: $kind:ty),*) = $call:ident($($argument:expr),*);)*) => {$(
        pub(super) unsafe extern "C" fn $name($($parameter: $kind),*) -> i64 {
            // SAFETY: the caller gives C strings.
            outcome(unsafe { libc::$call($($argument),*) })
        }
    )*};
}

calls_on_paths! {
    idler_make_folder(path: *const c_char) = mkdir(path, 0o777);
    idler_remove_folder(path: *const c_char) = rmdir(path);
    idler_change_folder(path: *const c_char) = chdir(path);
    idler_remove_link(path: *const c_char) = unlink(path);
    idler_make_link(target: *const c_char, path: *const c_char) = symlink(target, path);
    idler_rename(old: *const c_char, new: *const c_char) = rename(old, new);
    idler_access(path: *const c_char, wanted: i64) = access(path, wanted as c_int);
    idler_set_mode(path: *const c_char, mode: i64) = chmod(path, mode as libc::mode_t);
}

/// Gives the address of a `DIR`.
pub(super) unsafe extern "C" fn idler_open_folder(path: *const c_char) -> i64 {
    // SAFETY: the caller gives a C string.
    let stream = unsafe { libc::opendir(path) };
    outcome(if stream.is_null() { -1 } else { stream as i64 })
}

/// The next name, which is valid until the next call, or null after the last.
pub(super) unsafe extern "C" fn idler_next_entry(stream: *mut libc::DIR) -> *const c_char {
    // SAFETY: the stream is open, and an entry that is not null holds a name.
    unsafe {
        let entry = libc::readdir(stream);
        if entry.is_null() { std::ptr::null() } else { (&raw const (*entry).d_name).cast() }
    }
}
