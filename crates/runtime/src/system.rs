//! Waiting for descriptors, and signals.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::time::Duration;

/// Those of the descriptors, each with its events, that are ready or have failed within that time.
pub fn ready_among(descriptors: &[(i32, i16)], wait: Duration) -> Vec<(i32, i16)> {
    let mut requests: Vec<_> =
        descriptors.iter().map(|&(fd, events)| libc::pollfd { fd, events, revents: 0 }).collect();
    let wait = libc::timespec { tv_sec: wait.as_secs() as i64, tv_nsec: wait.subsec_nanos().into() };
    // SAFETY: the count is that of the requests, and the signal mask may be null.
    unsafe { libc::ppoll(requests.as_mut_ptr(), requests.len() as libc::nfds_t, &wait, std::ptr::null()) };
    requests.iter().filter(|request| request.revents != 0).map(|request| (request.fd, request.events)).collect()
}

/// A descriptor that is ready from when it is rung until it is silenced.
pub struct Bell(File);

impl Bell {
    pub fn new() -> Result<Self, String> {
        // SAFETY: the call touches no memory, and a descriptor that it gives is nobody else's.
        match unsafe { libc::eventfd(0, libc::EFD_CLOEXEC | libc::EFD_NONBLOCK) } {
            -1 => Err(format!("cannot make a descriptor for the clock: {}", std::io::Error::last_os_error())),
            descriptor => Ok(Bell(unsafe { File::from_raw_fd(descriptor) })),
        }
    }

    pub fn descriptor(&self) -> (i32, i16) {
        (self.0.as_raw_fd(), libc::POLLIN)
    }

    /// It can fail only if it has been rung, and `silence` only if it has not.
    pub fn ring(&self) {
        let _ = (&self.0).write(&1u64.to_ne_bytes());
    }

    pub fn silence(&self) {
        let _ = (&self.0).read(&mut [0; 8]);
    }
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static INTERRUPT_BELL: AtomicI32 = AtomicI32::new(-1);

/// While this lives, the first Ctrl-C rings a bell. As under GHC, a second one ends the process.
pub struct Interrupts;

impl Interrupts {
    pub fn ring(bell: &Bell) -> Self {
        extern "C" fn on_signal(_: i32) {
            INTERRUPTED.store(true, SeqCst);
            // SAFETY: a handler may write, and the descriptor is an open bell or no descriptor at all.
            unsafe { libc::eventfd_write(INTERRUPT_BELL.load(SeqCst), 1) };
        }
        INTERRUPT_BELL.store(bell.descriptor().0, SeqCst);
        // SAFETY: zero is valid for every field of an action, and the handler does only what one may.
        unsafe {
            let (sa_sigaction, sa_flags) = (on_signal as *const () as usize, libc::SA_RESETHAND | libc::SA_RESTART);
            libc::sigaction(
                libc::SIGINT,
                &libc::sigaction { sa_sigaction, sa_flags, ..std::mem::zeroed() },
                std::ptr::null_mut(),
            );
        }
        Interrupts
    }

    /// Until the next `ring`, Ctrl-C does nothing.
    pub fn ignore() {
        // SAFETY: the call touches no memory.
        unsafe { libc::signal(libc::SIGINT, libc::SIG_IGN) };
    }

    /// Whether Ctrl-C has come since the last call.
    pub fn take() -> bool {
        INTERRUPTED.swap(false, SeqCst)
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        INTERRUPT_BELL.store(-1, SeqCst);
    }
}

/// Ends the process as that signal does, so that a shell can tell. Returns if the signal ends nothing.
pub fn die_by_signal(signal: i32) {
    // SAFETY: neither call touches memory.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}
