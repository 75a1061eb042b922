//! Child processes and their pipes.

use super::error::{failure, outcome, retrying};
use std::ffi::{CStr, OsStr, c_char};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, IntoRawFd, RawFd};
use std::os::unix::{ffi::OsStrExt, fs::MetadataExt, process::CommandExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// What is negative here is inherited.
#[repr(C)]
pub(super) struct Settings {
    word_count: i64,
    variable_count: i64,
    streams: [i64; 3],
    leads_group: i64,
    leads_session: i64,
    group: i64,
    user: i64,
}

/// The caller gives that many C strings, one after another.
unsafe fn strings<'a>(mut next: *const c_char, count: i64) -> impl Iterator<Item = &'a [u8]> {
    (0..count).map(move |_| {
        // SAFETY: as above.
        unsafe {
            let string = CStr::from_ptr(next).to_bytes();
            next = next.add(string.len() + 1);
            string
        }
    })
}

unsafe fn stream(descriptor: i64) -> io::Result<Stdio> {
    if descriptor < 0 {
        return Ok(Stdio::inherit());
    }
    // SAFETY: the caller keeps the descriptor open.
    unsafe { BorrowedFd::borrow_raw(descriptor as RawFd) }.try_clone_to_owned().map(Stdio::from)
}

/// Where this process's `PATH` leads from `folder`. `Command` would go by that of a child's own environment.
fn locate(program: &OsStr, folder: &Path) -> io::Result<PathBuf> {
    if program.as_bytes().contains(&b'/') {
        return Ok(program.into());
    }
    let search = std::env::var_os("PATH").unwrap_or_else(|| "/bin:/usr/bin".into());
    let paths = std::env::split_paths(&search).map(|it| Path::new(".").join(it).join(program));
    let files = paths.filter_map(|path| Some((folder.join(&path).metadata().ok().filter(|it| it.is_file())?, path)));
    let found = files.min_by_key(|(status, _)| status.mode() & 0o111 == 0);
    found.map(|(_, path)| path).ok_or(io::Error::from_raw_os_error(libc::ENOENT))
}

/// Starts a program, and gives its number. `words` is the program and its arguments; the folder may be null.
pub(super) unsafe extern "C" fn idler_spawn(
    words: *const c_char,
    variables: *const c_char,
    folder: *const c_char,
    settings: &Settings,
) -> i64 {
    // SAFETY: the caller gives the strings and open descriptors that the settings describe.
    let start = || unsafe {
        let mut words = strings(words, settings.word_count).map(OsStr::from_bytes);
        let program = words.next().unwrap_or_default();
        let folder = (!folder.is_null()).then(|| Path::new(OsStr::from_bytes(CStr::from_ptr(folder).to_bytes())));
        let mut command = match settings.variable_count {
            ..0 => Command::new(program),
            _ => Command::new(locate(program, folder.unwrap_or(Path::new("")))?),
        };
        command.arg0(program).args(words);
        if settings.variable_count >= 0 {
            command.env_clear().envs(strings(variables, settings.variable_count).map(|variable| {
                let mut parts = variable.splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
                (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
            }));
        }
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        if settings.leads_session != 0 {
            // `setsid` is safe to call between `fork` and `exec`, and makes a group too.
            command.pre_exec(|| if libc::setsid() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) });
        } else if settings.leads_group != 0 {
            command.process_group(0);
        }
        if let Ok(group) = settings.group.try_into() {
            command.gid(group);
        }
        if let Ok(user) = settings.user.try_into() {
            command.uid(user);
        }
        let [input, output, errors] = settings.streams;
        command.stdin(stream(input)?).stdout(stream(output)?).stderr(stream(errors)?).spawn()
    };
    start().map_or_else(|error| failure(&error), |child| child.id().into())
}

/// Stores the reading and the writing end.
pub(super) extern "C" fn idler_make_pipe(ends: &mut MaybeUninit<[i64; 2]>) -> i64 {
    match io::pipe() {
        Ok((reader, writer)) => {
            ends.write([reader.into_raw_fd().into(), writer.into_raw_fd().into()]);
            0
        }
        Err(error) => failure(&error),
    }
}

/// Waits until the first pipe can be written or another read, and gives which. Negative descriptors are left out.
pub(super) extern "C" fn idler_await_pipes(input: i64, output: i64, errors: i64) -> i64 {
    let mut requests = [(input, libc::POLLOUT), (output, libc::POLLIN), (errors, libc::POLLIN)]
        .map(|(descriptor, events)| libc::pollfd { fd: descriptor as RawFd, events, revents: 0 });
    // SAFETY: there are three valid requests.
    let result = retrying(|| unsafe { libc::poll(requests.as_mut_ptr(), 3, -1) });
    requests.iter().position(|request| request.revents != 0).map_or(result, |ready| ready as i64)
}

/// Gives a descriptor that is ready once the child has ended.
pub(super) extern "C" fn idler_watch_exit(child: i64) -> i64 {
    // SAFETY: the call touches no memory.
    outcome(unsafe { libc::syscall(libc::SYS_pidfd_open, child as libc::pid_t, 0) })
}

/// Gives 0 while a child runs. Otherwise stores its exit status, or the negated signal that ended it.
pub(super) extern "C" fn idler_collect_exit(child: i64, code: &mut MaybeUninit<i64>) -> i64 {
    let mut status = 0;
    // SAFETY: there is room for the status.
    let result = outcome(unsafe { libc::waitpid(child as libc::pid_t, &mut status, libc::WNOHANG) });
    code.write(if libc::WIFSIGNALED(status) { -libc::WTERMSIG(status) } else { libc::WEXITSTATUS(status) }.into());
    result
}

pub(super) extern "C" fn idler_terminate(child: i64) {
    // SAFETY: the call touches no memory.
    unsafe { libc::kill(child as libc::pid_t, libc::SIGTERM) };
}
