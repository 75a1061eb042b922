//! All that a program under verification can see outside itself. Nothing here changes the real world.

mod files;

use files::Files;
use idler_runtime::Call;
use std::io::Read;
use std::sync::LazyLock;

/// What each stream and each file may hold.
pub const MOST_BYTES: usize = 64 << 20;

/// Each look at the clock moves it on by this, so that a loop that watches it ends.
const CLOCK_STEP: u64 = 1_000_000;

/// Virtual time starts at the beginning of 2000.
const EPOCH: u64 = 946_684_800_000_000_000;

/// Read when a schedule first asks for it, and given again to every other.
static INPUT: LazyLock<std::io::Result<Vec<u8>>> = LazyLock::new(|| {
    let mut input = Vec::new();
    std::io::stdin().take(MOST_BYTES as u64 + 1).read_to_end(&mut input).map(|_| input)
});

#[derive(Default)]
pub struct World {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    consumed: usize,
    files: Files,
}

pub enum Refusal {
    CannotReplay,
    TooLarge,
}

impl World {
    /// Whether the answer depends on files, or changes them.
    pub fn concerns_files(call: &Call) -> bool {
        match call.symbol {
            "idler_write_all" => !matches!(call.integer(0), 1 | 2),
            "idler_is_terminal" => false,
            symbol => !symbol.ends_with("_time"),
        }
    }

    /// `time` is that of the calling thread.
    pub fn answer(&mut self, call: &Call, time: &mut u64) -> Result<i64, Refusal> {
        let mut now = || {
            *time = time.saturating_add(CLOCK_STEP);
            *time
        };
        Ok(match (call.symbol, call.integer(0)) {
            ("idler_monotonic_time" | "idler_processor_time", _) => now() as i64,
            ("idler_wall_time", _) => now().saturating_add(EPOCH) as i64,
            ("idler_process_number", _) => 1,
            ("idler_processor_count", _) => 2,
            ("idler_is_terminal", _) | ("idler_close", 0..=2) => 0,
            ("idler_seek" | "idler_resize", 0..=2) => -i64::from(libc::ESPIPE),
            ("idler_terminal_flag" | "idler_set_terminal_flag", _) => -i64::from(libc::ENOTTY),
            ("idler_environment_entry" | "idler_local_zone" | "idler_real_path" | "idler_read_link", _) => {
                call.perform()
            }
            ("getentropy", _) => {
                call.store(0, &vec![0x5au8; call.integer(1) as usize]);
                0
            }
            ("idler_file_status", stream @ 0..=2) => {
                call.store(1, &[0, 0, stream]);
                files::STREAM
            }
            ("idler_read", 0) => match &*INPUT {
                Ok(input) if input.len() > MOST_BYTES => return Err(Refusal::TooLarge),
                Ok(input) => files::read(call, input, &mut self.consumed),
                Err(error) => files::failure(error),
            },
            ("idler_write_all", stream @ (1 | 2)) => {
                let stream = if stream == 1 { &mut self.output } else { &mut self.errors };
                stream.extend(call.bytes(1, call.integer(2) as usize));
                if stream.len() > MOST_BYTES {
                    return Err(Refusal::TooLarge);
                }
                0
            }
            _ => return self.files.answer(call),
        })
    }
}
