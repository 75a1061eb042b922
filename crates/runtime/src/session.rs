//! A runtime that outlives its programs, for the REPL.
//!
//! Note [Further images]
//!
//! Each input is a whole program with an image of its own, and all use one heap. A later image numbers its layouts
//! after those before it, and reaches their values through weak pointers whose keys never die. Its CAFs are never
//! collected. Between two images the workers have ended, so threads wait until the next one runs.

use crate::loader::{self, Program};
use crate::object::{Address, Pointer};
use crate::sync::lock;
use crate::thread::{Held, Next, UNMASKED};
use crate::{Options, Runtime};
use idler_abi::object::{Fixed, UNLIFTED_TAG};
use idler_abi::{Image, PAGE};
use std::sync::Arc;
use std::time::Duration;

/// Every runtime reserves these addresses, which cost nothing until they are used.
pub const SPARE_IMAGE_BYTES: usize = 1 << 30;
pub const SPARE_LAYOUTS: usize = 1 << 22;

/// The slack of every stack is fixed at the start, by this size of frame.
const LARGEST_FRAME: u32 = 8 << 10;

pub struct Session {
    runtime: Arc<Runtime>,
    next_image: u64,
}

/// What became of one image.
pub struct Turn {
    pub status: i32,
    /// For each of the image's exports, the number by which `readWeak#` gives it.
    pub exports: Vec<u64>,
}

impl Session {
    /// Runs the first image.
    pub fn start(mut image: Image, options: Options) -> Result<(Self, Turn), String> {
        image.largest_frame = image.largest_frame.max(LARGEST_FRAME);
        let runtime = Arc::new(Runtime::new(&image, options, None)?);
        let next_image = runtime.heap.image.start + loader::size(&image).next_multiple_of(PAGE) as u64;
        let session = Session { runtime, next_image };
        let exports = session.export(&image, Address(session.runtime.program.data.start));
        session.runtime.start_main();
        let status = session.work()?;
        Ok((session, Turn { status, exports }))
    }

    /// How many shapes the next image must leave room for.
    pub fn shapes(&self) -> usize {
        self.runtime.program.layouts.len() - Fixed::LAYOUTS.len()
    }

    pub fn run(&mut self, image: &Image) -> Result<Turn, String> {
        // A worker that is in a C call ends when that returns.
        while Arc::strong_count(&self.runtime) > 1 {
            std::thread::sleep(Duration::from_micros(100));
        }
        let runtime = Arc::get_mut(&mut self.runtime).ok_or("a worker is still running")?;
        let (start, end) = (self.next_image, self.next_image + loader::size(image).next_multiple_of(PAGE) as u64);
        let earlier = runtime.program.entries.len();
        if end > runtime.heap.image.end() || earlier + image.entries.len() > SPARE_LAYOUTS {
            return Err("this session has no room for more code; `:reload` starts a new one".to_owned());
        }
        if image.largest_frame > LARGEST_FRAME {
            return Err(format!(
                "a function here needs more than the {LARGEST_FRAME} bytes of stack that the REPL allows"
            ));
        }
        self.next_image = end;
        let further = Program::load_at(image, &runtime.heap, start)?;
        let (main, data) = (further.value_at(further.builtins.main), Address(further.data.start));
        runtime.program.absorb(further);
        runtime.workers.iter().for_each(|station| station.add_entries(earlier, &runtime.program.entries[earlier..]));
        runtime.restart_main(main);
        let exports = self.export(image, data);
        Ok(Turn { status: self.work()?, exports })
    }

    fn export(&self, image: &Image, data: Address) -> Vec<u64> {
        let mut weaks = lock(&self.runtime.weaks);
        image
            .exports
            .iter()
            .map(|&word| weaks.add(Pointer(UNLIFTED_TAG), data.pointer(word as usize), None, false))
            .collect()
    }

    fn work(&self) -> Result<i32, String> {
        let interrupts = self.runtime.hear_interrupts();
        self.runtime.start_workers()?;
        let status = self.runtime.keep_time(interrupts);
        crate::system::Interrupts::ignore();
        Ok(status)
    }
}

impl Runtime {
    /// The main thread stopped at `exit#`, with nothing under evaluation.
    fn restart_main(&self, action: Pointer) {
        self.scheduler.revive();
        let main = self.main_thread();
        let mut stack = main.stack.borrow_mut();
        stack.remove_barriers();
        stack.clear();
        drop(stack);
        main.mask.set(UNMASKED);
        main.go_on(Next::Call(self.program.builtins.perform), Held::Pointer(action), Held::NOTHING);
        self.workers[0].note_dirty(main);
        self.make_runnable(0, main);
    }
}
