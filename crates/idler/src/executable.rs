//! A compiled program: running it, and appending it to a copy of idler.

use crate::failure::Failure;
use crate::nodes::{self, Rank};
use crate::output;
use crate::run_options::{RunOptions, available_cores, split_runtime_flags};
use crate::seal;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::Path;

/// Unlike the path that idler was started by, this stays valid when a newer idler is installed.
pub const OWN_PATH: &str = "/proc/self/exe";

/// A built executable is idler, the sealed program, the program's length, and this.
const MARK: [u8; 8] = *b"idler\0\x01\n";

#[derive(Serialize, Deserialize)]
pub struct Executable {
    pub image: idler_abi::Image,
    /// From `-with-rtsopts`.
    pub runtime_flags: Vec<String>,
}

impl Executable {
    /// The program at the end of the running executable. Plain idler has none.
    pub fn appended_to_self() -> Result<Option<Self>, Failure> {
        let Some(sealed) = read_appended().map_err(Failure::cannot("read", Path::new(OWN_PATH)))? else {
            return Ok(None);
        };
        let damaged = || Failure::Other("this executable is damaged: build it again".to_string());
        seal::open(&blake3::hash(&MARK), &sealed).map(Some).ok_or_else(damaged)
    }

    /// Writes a new file and renames it, so that a running program can be replaced.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        let sealed = seal::seal(&blake3::hash(&MARK), self);
        let folder = path.parent().unwrap_or(path);
        let mut file = tempfile::Builder::new().permissions(Permissions::from_mode(0o777)).tempfile_in(folder)?;
        io::copy(&mut File::open(OWN_PATH)?, file.as_file_mut())?;
        file.write_all(&[&sealed[..], &(sealed.len() as u64).to_le_bytes(), &MARK].concat())?;
        file.into_temp_path().persist(path)?;
        Ok(())
    }

    /// Runs it and gives its exit status. `arguments` start with its name, and may hold `+RTS`.
    pub fn run(&self, given: &RunOptions, arguments: Vec<OsString>, rank: Option<Rank>) -> Result<i32, Failure> {
        let (flags, arguments) = split_runtime_flags(arguments);
        let options = RunOptions::gather(&self.runtime_flags, given, &flags).map_err(Failure::Usage)?;
        let profiles = options.profiles.reserve()?;
        let stats_json = options.stats_json.as_deref().map(output::reserve).transpose()?;
        let name = arguments.first().and_then(|it| Path::new(it).file_name()).unwrap_or_default().display().to_string();
        let runtime_options = idler_runtime::Options {
            record: profiles.wishes(),
            workers: options.workers.unwrap_or_else(available_cores),
            arguments,
            max_heap: options.max_heap,
            max_stack: options.max_stack,
            stress: options.stress_collector,
            devices: idler_devices::Settings {
                choice: options.device.unwrap_or_default(),
                cache: crate::cache::folder(),
            },
        };
        let outcome = nodes::lead(&self.image, runtime_options, &options, rank).map_err(Failure::Other)?;
        if let Some(report) = &outcome.deadlock {
            eprintln!("{report}");
        }
        if options.stats {
            eprintln!("{}", outcome.stats.to_string().trim_end());
            crate::profiles::advise(&outcome.stats, &outcome.recordings)
                .iter()
                .for_each(|it| eprintln!("advice       {it}"));
        }
        profiles.write(&name, &self.image, &outcome.recordings)?;
        stats_json.iter().try_for_each(|path| output::write_json(path, &outcome.stats))?;
        Ok(exit_status(outcome.status))
    }
}

/// With a negative status the program asks to end by that signal, and so does this process.
pub fn exit_status(status: i32) -> i32 {
    if status < 0 {
        idler_runtime::die_by_signal(-status);
        return 255;
    }
    status
}

fn read_appended() -> io::Result<Option<Vec<u8>>> {
    let file = File::open(OWN_PATH)?;
    let mut trailer = [[0; 8]; 2];
    let end = file.metadata()?.len().saturating_sub(size_of_val(&trailer) as u64);
    file.read_exact_at(trailer.as_flattened_mut(), end)?;
    let [length, MARK] = trailer else { return Ok(None) };
    let length = u64::from_le_bytes(length).min(end);
    let mut sealed = vec![0; length as usize];
    file.read_exact_at(&mut sealed, end - length)?;
    Ok(Some(sealed))
}
