//! When `--device auto` takes a GPU.
//!
//! A few indices are timed on a core, which gives the cost of a kernel whatever its loops do. Starting a driver and
//! compiling are paid for once the savings forgone on that kernel have reached their cost.

use crate::job::Frame;
use crate::{Choice, Chosen};
use idler_abi::kernel::Argument;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// Fewer cannot keep a GPU busy.
pub const FEWEST_ELEMENTS: u64 = 4096;

// Cautious guesses for a modest GPU.
const LAUNCH_SECONDS: f64 = 100e-6;
const BYTES_PER_SECOND: f64 = 6e9;
const SPEED_IN_CORES: f64 = 30.0;
const START_SECONDS: f64 = 0.3;
const COMPILE_SECONDS: f64 = 0.1;

const SAMPLES: u64 = 4;

/// The seconds that a GPU saves on work that takes one core so long.
fn saving(core_seconds: f64, workers: usize, moved_bytes: usize) -> f64 {
    let on_device = LAUNCH_SECONDS + moved_bytes as f64 / BYTES_PER_SECOND + core_seconds / SPEED_IN_CORES;
    core_seconds / workers as f64 - on_device
}

pub fn wants_device(chosen: &Chosen, frame: &Frame, count: u64, delivers: bool, limit: &AtomicU64) -> bool {
    let arrays = || frame.arguments().filter_map(|(argument, _, array)| Some((argument, array?)));
    let has_begun = arrays().any(|(_, array)| array.stamp().is_some_and(|stamp| stamp.is_only_on_device()));
    if chosen.settings.choice != Choice::Auto || has_begun {
        return true;
    }
    let moved =
        arrays().filter(|(argument, it)| if *argument == Argument::Output { delivers } else { it.stamp().is_none() });
    let saved = saving(core_seconds(frame, count, limit), chosen.workers, moved.map(|it| it.1.contents().len()).sum());
    let setup = match (chosen.device.get(), frame.kernel.is_on_device.load(Relaxed)) {
        (None, _) => START_SECONDS + COMPILE_SECONDS,
        (_, false) => COMPILE_SECONDS,
        (_, true) => 0.0,
    };
    saved > 0.0 && frame.kernel.forgone.fetch_add((saved * 1e9) as u64, Relaxed) as f64 / 1e9 + saved >= setup
}

/// Each sample is run twice, so that page faults are not timed.
fn core_seconds(frame: &Frame, count: u64, limit: &AtomicU64) -> f64 {
    let (mut seconds, mut done) = (0.0, 0);
    for from in (0..SAMPLES).map(|sample| count / (2 * SAMPLES) * (2 * sample + 1)) {
        let to = frame.run_on_core(from, count.min(from + (count / 2048).clamp(1, 256)), limit);
        let start = Instant::now();
        done += frame.run_on_core(from, to, limit) - from;
        seconds += start.elapsed().as_secs_f64();
    }
    if done == 0 { 0.0 } else { seconds / done as f64 * count as f64 }
}

#[cfg(test)]
mod tests {
    use super::saving;

    #[test]
    fn work_must_pay_for_its_transfer() {
        let million = 1_000_000;
        assert!(saving(1e-3, 2, 16 * million) < 0.0, "one nanosecond for each element that is sent and fetched");
        assert!(saving(1e-3, 2, 0) > 0.0, "the same work on a vector that is there already");
        assert!(saving(0.2, 2, 8 * million) > 0.0, "200 nanoseconds for each element");
        assert!(saving(0.2, 64, 8 * million) < 0.0, "the same with many cores");
        assert!(saving(1e-5, 1, 0) < 0.0, "less than a launch");
    }
}
