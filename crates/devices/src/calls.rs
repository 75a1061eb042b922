//! The C functions that `Data.Vector.Parallel.Kernel` and the code around each kernel call.

use crate::backend::Fault;
use crate::job::{Frame, Job};
use crate::loaded::Loaded;
use crate::{CHOSEN, Choice, LAUNCHES, MAY_HAVE_GPU, policy};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Once, PoisonError};

/// The constructors of `Verb` in the library.
#[repr(u64)]
#[expect(dead_code, reason = "generated code makes them")]
enum Verb {
    /// Takes the first index and the end, and gives where it stopped.
    RunOnCore,
    /// Takes a count, and 1 if the host needs the results. Gives a job, or 0 if the cores are to do it.
    Stage,
    /// Takes the job, and frees it.
    Finish,
}

/// The address of the C function of this name.
pub fn symbol(name: &str) -> Option<*const ()> {
    match name {
        "idler_kernel_may_offload" => Some(may_offload as *const ()),
        "idler_kernel_step" => Some(step as *const ()),
        "idler_kernel_launch" => Some(launch as *const ()),
        _ => None,
    }
}

extern "C" fn may_offload(count: u64) -> u64 {
    let may = CHOSEN.get().is_some_and(|chosen| match chosen.device.get() {
        Some(device) if chosen.settings.choice != Choice::Auto || device.is_none() => device.is_some(),
        _ => count >= policy::FEWEST_ELEMENTS && *MAY_HAVE_GPU,
    });
    may.into()
}

/// # Safety
///
/// Only the code that the crate `kernels` makes calls this, and the library keeps to the order of the verbs.
unsafe extern "C" fn step(encoded: *const u8, words: *const u64, limit: &AtomicU64, verb: Verb, a: u64, b: u64) -> u64 {
    // SAFETY: this call holds up the collector, and the library keeps the arrays alive until it finishes a job.
    let frame = unsafe { Frame::new(Loaded::at(encoded), words) };
    match verb {
        Verb::RunOnCore => frame.run_on_core(a, b, limit),
        Verb::Stage if CHOSEN.get().is_some_and(|chosen| policy::wants_device(chosen, &frame, a, b == 1, limit)) => {
            Box::into_raw(Box::new(frame.stage(a, b == 1))) as u64
        }
        Verb::Stage => 0,
        Verb::Finish => {
            // SAFETY: `Stage` made it.
            frame.finish(*unsafe { Box::from_raw(a as *mut Job) });
            0
        }
    }
}

/// Gives the lowest index at which the kernel stopped, or its count, or -1 if the device cannot run it.
extern "C" fn launch(job: &mut Job) -> i64 {
    static WARNED: Once = Once::new();
    let Some(device) = CHOSEN.get().and_then(|chosen| chosen.device()) else { return -1 };
    let outcome = device.lock().unwrap_or_else(PoisonError::into_inner).launch(job);
    job.succeeded = outcome == Ok(job.count);
    LAUNCHES.fetch_add(job.succeeded.into(), Relaxed);
    job.kernel.is_on_device.fetch_or(outcome.is_ok(), Relaxed);
    if let Err(Fault::Other(cause)) = &outcome {
        WARNED.call_once(|| eprintln!("idler: a kernel runs on the CPU, since the device failed: {cause}"));
    }
    outcome.map_or(-1, |stop| stop as i64)
}
