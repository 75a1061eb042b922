//! Runs commands in an empty folder with a cache of its own, and checks what they did.

use crate::Outcome;
use libtest_mimic::Failed;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const IDLER: &str = env!("CARGO_BIN_EXE_idler");

const TIME_LIMIT: Duration = Duration::from_secs(120);

pub struct Sandbox {
    folder: TempDir,
    pub cache: PathBuf,
    /// Where packages come from. By default it is a folder that is not there, so that no test reaches the network.
    pub mirror: String,
    _own_cache: TempDir,
}

impl Sandbox {
    /// A folder that holds `files`, each a relative path and its contents.
    pub fn with(files: &[(&str, &str)]) -> io::Result<Self> {
        let (folder, own_cache) = (TempDir::with_prefix("idler test é ")?, TempDir::new()?);
        let sandbox = Sandbox {
            folder,
            cache: own_cache.path().to_path_buf(),
            mirror: "no-mirror".to_string(),
            _own_cache: own_cache,
        };
        files.iter().try_for_each(|(name, text)| sandbox.write(name, text))?;
        Ok(sandbox)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> io::Result<()> {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        fs::write(path, contents)
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env("IDLER_CACHE", &self.cache).env_remove("GHCRTS").stdin(Stdio::null());
        command.env("IDLER_HACKAGE", &self.mirror).env("IDLER_SNAPSHOT", format!("{}/snapshot.yaml", self.mirror));
        command
    }

    /// Runs idler with the words of `arguments`.
    pub fn idler(&self, arguments: &str) -> Result<Finished, Failed> {
        run(self.command(IDLER).args(arguments.split_whitespace()))
    }
}

pub struct Finished {
    pub status: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
    pub peak_megabytes: i64,
}

/// Fails if the command is killed, takes too long, or shows a bug in idler.
pub fn run(command: &mut Command) -> Result<Finished, Failed> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let (status, usage) = wait(command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?)?;
    let stderr = String::from_utf8_lossy(&contents(stderr)?).into_owned();
    match status.code() {
        Some(status) if !stderr.contains("panicked at") && !stderr.contains("a bug in idler") => {
            Ok(Finished { status, stdout: contents(stdout)?, stderr, peak_megabytes: usage.ru_maxrss / 1024 })
        }
        _ => Err(format!("crashed ({status}):\n{stderr}").into()),
    }
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The standard library's `wait` has no time limit, and does not say how much memory was used.
fn wait(mut child: Child) -> Result<(ExitStatus, libc::rusage), Failed> {
    let start = Instant::now();
    while start.elapsed() < TIME_LIMIT {
        let mut status = 0;
        // SAFETY: `rusage` is plain integers, and `wait4` writes only through the two pointers.
        let (finished, usage) = unsafe {
            let mut usage = std::mem::zeroed();
            (libc::wait4(child.id() as libc::pid_t, &mut status, libc::WNOHANG, &mut usage), usage)
        };
        match finished {
            0 => std::thread::sleep(start.elapsed().min(Duration::from_secs(1)) / 20),
            -1 => return Err(io::Error::last_os_error().into()),
            _ => return Ok((ExitStatus::from_raw(status), usage)),
        }
    }
    child.kill()?;
    child.wait()?;
    Err(format!("still running after {TIME_LIMIT:?}").into())
}

pub fn ensure(holds: bool, complaint: impl FnOnce() -> String) -> Outcome {
    if holds { Ok(()) } else { Err(complaint().into()) }
}

impl Finished {
    pub fn exits(&self, status: i32) -> Result<&Self, Failed> {
        ensure(self.status == status, || format!("exit status {}, not {status}:\n{}", self.status, self.stderr))?;
        Ok(self)
    }

    /// Checks the whole of standard output.
    pub fn prints(&self, expected: impl AsRef<[u8]>) -> Outcome {
        ensure(self.stdout == expected.as_ref(), || {
            let (found, expected) = (String::from_utf8_lossy(&self.stdout), String::from_utf8_lossy(expected.as_ref()));
            let same = found.split('\n').zip(expected.split('\n')).take_while(|(a, b)| a == b).count();
            let (found, expected) = (found.split('\n').nth(same), expected.split('\n').nth(same));
            format!("line {} of the output is {found:?}, not {expected:?}\n{}", same + 1, self.stderr)
        })
    }

    /// Checks that each of `texts` is in standard error.
    pub fn says(&self, texts: &[&str]) -> Outcome {
        let says = |text: &&str| ensure(self.stderr.contains(text), || format!("no {text:?} in:\n{}", self.stderr));
        texts.iter().try_for_each(says)
    }
}
