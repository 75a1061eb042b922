//! What the protocols between workers are built of. Their tests put loom's models in its place.

pub use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering, fence};
pub use std::sync::{Condvar, Mutex};

/// For sections of a few instructions. It takes one atomic instruction where `Mutex` takes two.
pub type SpinLock<T> = spin::mutex::SpinMutex<T, spin::Yield>;
pub type SpinGuard<'a, T> = spin::mutex::SpinMutexGuard<'a, T>;

/// A worker that panics ends the process, so poisoning tells nobody anything.
pub fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
