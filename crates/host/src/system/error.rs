//! `errno`: passing it to Haskell, and saying what it means.

use std::ffi::{c_char, c_int};
use std::io;

/// The result of a call that gives -1 on failure, or else the negated `errno`.
pub(super) fn outcome(result: impl Into<i64>) -> i64 {
    match result.into() {
        -1 => failure(&io::Error::last_os_error()),
        success => success,
    }
}

pub(super) fn failure(error: &io::Error) -> i64 {
    -i64::from(error.raw_os_error().unwrap_or(libc::EINVAL))
}

/// Makes a call until no signal interrupts it.
pub(super) fn retrying<T: Into<i64>>(mut call: impl FnMut() -> T) -> i64 {
    loop {
        let result = outcome(call());
        if result != -i64::from(libc::EINTR) {
            return result;
        }
    }
}

/// Numbered as the constructors of `IOErrorType` in `GHC.IO.Exception`.
#[derive(Debug, PartialEq)]
#[repr(i64)]
pub(super) enum ErrorKind {
    AlreadyExists = 0,
    NoSuchThing = 1,
    ResourceBusy = 2,
    ResourceExhausted = 3,
    IllegalOperation = 5,
    PermissionDenied = 6,
    UnsatisfiedConstraints = 8,
    ProtocolError = 10,
    OtherError = 11,
    InvalidArgument = 12,
    InappropriateType = 13,
    HardwareFault = 14,
    UnsupportedOperation = 15,
    TimeExpired = 16,
    ResourceVanished = 17,
    Interrupted = 18,
}

pub(super) extern "C" fn idler_error_kind(errno: i64) -> ErrorKind {
    use {ErrorKind::*, libc::*};
    match errno as i32 {
        EEXIST | EISCONN | EALREADY | EINPROGRESS => AlreadyExists,
        ENOENT | ESRCH | ENXIO | ECHILD | ENOMSG | ENODATA | ENONET | ENETUNREACH | ECONNREFUSED | EHOSTDOWN
        | EHOSTUNREACH => NoSuchThing,
        EBUSY | ETXTBSY | EDEADLK | EADDRINUSE => ResourceBusy,
        E2BIG | EAGAIN | ENOMEM | ENFILE | EMFILE | ENOSPC | EMLINK | ENOLCK | ENOSR | EUSERS | EMSGSIZE | ENOBUFS
        | ETOOMANYREFS => ResourceExhausted,
        ENOTTY | EREMOTE | ESHUTDOWN => IllegalOperation,
        EPERM | EACCES | EFBIG | EROFS | EDQUOT => PermissionDenied,
        ENOTEMPTY | ESRMNT => UnsatisfiedConstraints,
        EPROTO | EPROTOTYPE | EPROTONOSUPPORT => ProtocolError,
        ENOEXEC | EBADF | ENOTBLK | EINVAL | EDOM | ENAMETOOLONG | ELOOP | ENOSTR | EILSEQ | ENOTSOCK
        | EDESTADDRREQ | ENOTCONN => InvalidArgument,
        ENOTDIR | EISDIR | EBADMSG => InappropriateType,
        EIO => HardwareFault,
        EXDEV | ENODEV | ESPIPE | ERANGE | ENOSYS | EMULTIHOP | ENOPROTOOPT | ESOCKTNOSUPPORT | ENOTSUP
        | EPFNOSUPPORT | EAFNOSUPPORT | EADDRNOTAVAIL => UnsupportedOperation,
        ETIME | ETIMEDOUT => TimeExpired,
        EPIPE | EIDRM | ENOLINK | ECOMM | EREMCHG | ENETDOWN | ENETRESET | ECONNRESET | ESTALE => ResourceVanished,
        EINTR => Interrupted,
        _ => OtherError,
    }
}

pub(super) extern "C" fn idler_error_text(errno: i64) -> *const c_char {
    // SAFETY: `strerror` takes any number.
    unsafe { libc::strerror(errno as c_int) }
}
