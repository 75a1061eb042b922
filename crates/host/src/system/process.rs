//! This process: its number, its clocks and its environment.

use super::error::outcome;
use std::ffi::c_char;
use std::mem::MaybeUninit;

unsafe extern "C" {
    static mut environ: *const *const c_char;
    safe fn tzset();
}

pub(super) extern "C" fn idler_process_number() -> i64 {
    std::process::id().into()
}

pub(super) extern "C" fn idler_processor_count() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn nanoseconds(clock: libc::clockid_t) -> i64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: there is room for a `timespec`.
    unsafe { libc::clock_gettime(clock, &mut time) };
    time.tv_sec * 1_000_000_000 + time.tv_nsec
}

pub(super) extern "C" fn idler_processor_time() -> i64 {
    nanoseconds(libc::CLOCK_PROCESS_CPUTIME_ID)
}

pub(super) extern "C" fn idler_monotonic_time() -> i64 {
    nanoseconds(libc::CLOCK_MONOTONIC)
}

pub(super) extern "C" fn idler_wall_time() -> i64 {
    nanoseconds(libc::CLOCK_REALTIME)
}

/// Removes the variable if the value is null.
pub(super) unsafe extern "C" fn idler_set_variable(name: *const c_char, value: *const c_char) -> i64 {
    // SAFETY: the caller gives C strings. As under GHC, no other thread may use the environment meanwhile.
    outcome(unsafe { if value.is_null() { libc::unsetenv(name) } else { libc::setenv(name, value, 1) } })
}

/// `NAME=value`, or null just past the last entry.
pub(super) unsafe extern "C" fn idler_environment_entry(index: usize) -> *const c_char {
    // SAFETY: the caller counts up from 0 and stops at the first null.
    unsafe { environ.add(index).read() }
}

/// Stores, for that many seconds since 1970, the offset from UTC in seconds, whether it is summer time, and the
/// address of the zone's name.
pub(super) extern "C" fn idler_local_zone(moment: i64, fields: &mut MaybeUninit<[i64; 3]>) -> i64 {
    let mut local = MaybeUninit::uninit();
    // By itself, `localtime_r` reads `TZ` only once.
    tzset();
    // SAFETY: there is room for a `tm`, which the result points to unless it is null.
    let Some(local) = (unsafe { libc::localtime_r(&moment, local.as_mut_ptr()).as_ref() }) else { return outcome(-1) };
    fields.write([local.tm_gmtoff, local.tm_isdst.into(), local.tm_zone as i64]);
    0
}
