//! A runtime that runs one program again and again.

use super::Stepper;
use crate::object::Address;
use crate::sync::lock;
use crate::thread::parking::Whereabouts;
use crate::worker::Attention;
use crate::{Options, Runtime};
use idler_abi::Image;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

/// It has one worker, which is whoever holds its `Stepper`, and no clock.
pub struct Machine {
    pub(super) runtime: Arc<Runtime>,
    pub(super) stopped: Arc<AtomicBool>,
    /// The CAFs before any was evaluated.
    cafs: Vec<u64>,
}

/// Ends a machine's runs from another system thread.
pub struct Stopper(Arc<Runtime>, Arc<AtomicBool>);

impl Stopper {
    /// It may have to be repeated, since a worker can miss one interrupt.
    pub fn stop(&self) {
        self.1.store(true, SeqCst);
        self.0.workers[0].interrupt(Attention::Poll);
    }
}

impl Machine {
    pub fn new(image: &Image, options: Options) -> Result<Self, String> {
        let runtime = Arc::new(Runtime::new(image, Options { workers: 1, ..options }, None)?);
        runtime.world.activate();
        let (first, end) = (Address(runtime.program.cafs.start), Address(runtime.program.cafs.end()));
        let cafs = (0..first.words_to(end)).map(|index| first.read(index)).collect();
        Ok(Machine { runtime, stopped: Arc::default(), cafs })
    }

    pub fn stopper(&self) -> Stopper {
        Stopper(Arc::clone(&self.runtime), Arc::clone(&self.stopped))
    }

    /// Starts the program from its beginning.
    pub fn start(&mut self) -> Stepper<'_> {
        let (runtime, station) = (&*self.runtime, &self.runtime.workers[0]);
        for thread in runtime.threads.alive() {
            thread.stack.borrow_mut().remove_barriers();
            thread.number.store(0, Relaxed);
            thread.heap_wanted.set(0);
            thread.parking.move_to(Whereabouts::Running);
            thread.parking.set_wanted(false);
            station.free_thread(runtime, thread);
        }
        runtime.threads.numbers.store(0, Relaxed);
        lock(&runtime.threads.labels).clear();
        *lock(&runtime.throwers) = Default::default();
        *lock(&runtime.weaks) = Default::default();
        *lock(&runtime.world.overflowed) = false;
        station.restart(&runtime.heap);
        runtime.heap.clear();
        Address(runtime.program.cafs.start).copy_from_slice(&self.cafs);
        runtime.start_main();
        Stepper::new(self)
    }
}
