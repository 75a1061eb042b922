//! Operations on file descriptors, for handles.

use super::error::{outcome, retrying};
use std::ffi::{c_int, c_short, c_void};
use std::mem::MaybeUninit;

fn poll(descriptor: i64, events: c_short, milliseconds: c_int) -> i64 {
    let mut request = libc::pollfd { fd: descriptor as c_int, events, revents: 0 };
    // SAFETY: the request is one valid `pollfd`.
    retrying(|| unsafe { libc::poll(&mut request, 1, milliseconds) })
}

/// Makes a transfer block even if another process has made the descriptor non-blocking.
fn blocking(descriptor: i64, events: c_short, mut transfer: impl FnMut() -> isize) -> i64 {
    loop {
        let result = retrying(|| transfer() as i64);
        if result != -i64::from(libc::EAGAIN) {
            return result;
        }
        poll(descriptor, events, -1);
    }
}

/// Gives the count of bytes read, which is 0 at the end of the file.
pub(super) unsafe extern "C" fn idler_read(descriptor: i64, target: *mut c_void, count: usize) -> i64 {
    // SAFETY: the caller has room for `count` bytes.
    blocking(descriptor, libc::POLLIN, || unsafe { libc::read(descriptor as c_int, target, count) })
}

pub(super) unsafe extern "C" fn idler_write_all(descriptor: i64, source: *const c_void, count: usize) -> i64 {
    let mut done = 0;
    while done < count {
        // SAFETY: the caller gives `count` bytes, and `done` is less.
        let write = || unsafe { libc::write(descriptor as c_int, source.byte_add(done), count - done) };
        match blocking(descriptor, libc::POLLOUT, write) {
            failure @ ..0 => return failure,
            written => done += written as usize,
        }
    }
    0
}

/// The mode is numbered as `SeekMode`.
pub(super) extern "C" fn idler_seek(descriptor: i64, offset: i64, mode: i64) -> i64 {
    let origin = match mode {
        0 => libc::SEEK_SET,
        1 => libc::SEEK_CUR,
        _ => libc::SEEK_END,
    };
    // SAFETY: the call touches no memory.
    outcome(unsafe { libc::lseek(descriptor as c_int, offset, origin) })
}

pub(super) extern "C" fn idler_resize(descriptor: i64, size: i64) -> i64 {
    // SAFETY: the call touches no memory.
    retrying(|| unsafe { libc::ftruncate(descriptor as c_int, size) })
}

pub(super) unsafe extern "C" fn idler_close(descriptor: i64) -> i64 {
    // SAFETY: the caller owns the descriptor.
    outcome(unsafe { libc::close(descriptor as c_int) })
}

/// Copies a descriptor onto `target`, or to a new one if that is negative.
pub(super) unsafe extern "C" fn idler_duplicate(descriptor: i64, target: i64) -> i64 {
    // SAFETY: the caller owns both descriptors.
    retrying(|| unsafe {
        match target {
            ..0 => libc::fcntl(descriptor as c_int, libc::F_DUPFD_CLOEXEC, 0),
            _ => libc::dup2(descriptor as c_int, target as c_int),
        }
    })
}

/// Stores the size, the device and the inode, and gives the kind, numbered as `FileKind`.
pub(super) extern "C" fn idler_file_status(descriptor: i64, fields: &mut MaybeUninit<[u64; 3]>) -> i64 {
    let mut status = MaybeUninit::uninit();
    // SAFETY: there is room for a `stat`, which a call that succeeds fills.
    let status = match outcome(unsafe { libc::fstat(descriptor as c_int, status.as_mut_ptr()) }) {
        0 => unsafe { status.assume_init() },
        failure => return failure,
    };
    fields.write([status.st_size as u64, status.st_dev, status.st_ino]);
    match status.st_mode & libc::S_IFMT {
        libc::S_IFREG => 0,
        libc::S_IFDIR => 1,
        libc::S_IFBLK => 2,
        _ => 3,
    }
}

pub(super) extern "C" fn idler_is_terminal(descriptor: i64) -> i64 {
    // SAFETY: the call touches no memory.
    unsafe { libc::isatty(descriptor as c_int) }.into()
}

fn terminal_settings(descriptor: i64) -> Result<libc::termios, i64> {
    let mut settings = MaybeUninit::zeroed();
    // SAFETY: there is room for a `termios`, which is plain numbers.
    match outcome(unsafe { libc::tcgetattr(descriptor as c_int, settings.as_mut_ptr()) }) {
        0 => Ok(unsafe { settings.assume_init() }),
        failure => Err(failure),
    }
}

/// The flag is numbered as `TerminalFlag`.
fn terminal_bit(flag: i64) -> libc::tcflag_t {
    if flag == 0 { libc::ECHO } else { libc::ICANON }
}

pub(super) extern "C" fn idler_terminal_flag(descriptor: i64, flag: i64) -> i64 {
    terminal_settings(descriptor).map_or_else(|failure| failure, |it| (it.c_lflag & terminal_bit(flag) != 0).into())
}

pub(super) extern "C" fn idler_set_terminal_flag(descriptor: i64, flag: i64, on: i64) -> i64 {
    let mut settings = match terminal_settings(descriptor) {
        Ok(settings) => settings,
        Err(failure) => return failure,
    };
    let bit = terminal_bit(flag);
    settings.c_lflag = if on == 0 { settings.c_lflag & !bit } else { settings.c_lflag | bit };
    if settings.c_lflag & libc::ICANON == 0 {
        // A read waits for one key, however long that takes.
        (settings.c_cc[libc::VMIN], settings.c_cc[libc::VTIME]) = (1, 0);
    }
    // SAFETY: the settings are a valid `termios`.
    retrying(|| unsafe { libc::tcsetattr(descriptor as c_int, libc::TCSANOW, &settings) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::fd::AsRawFd;

    #[test]
    fn a_pipe_passes_bytes_and_cannot_seek() {
        let (reader, writer) = std::io::pipe().unwrap();
        let (input, output) = (reader.as_raw_fd().into(), writer.as_raw_fd().into());
        let mut received = [0u8; 8];
        assert_eq!(poll(input, libc::POLLIN, 0), 0);
        // SAFETY: both counts fit their arrays.
        unsafe {
            assert_eq!(idler_write_all(output, b"abc".as_ptr().cast(), 3), 0);
            assert_eq!(idler_read(input, received.as_mut_ptr().cast(), 8), 3);
        }
        assert_eq!(&received[..3], b"abc");
        assert_eq!(idler_seek(input, 0, 0), -i64::from(libc::ESPIPE));
    }
}
