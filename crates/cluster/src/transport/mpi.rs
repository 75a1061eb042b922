//! Nodes that are the ranks of an MPI job. The library is loaded at run time.
//!
//! MPICH's handles are 32-bit numbers and Open MPI's are addresses. On x86-64 either is passed in a whole
//! register, and written to the low end of a word, so one set of signatures serves both.

use super::{Transport, Waiter};
use crate::exchange::LARGEST_FRAME;
use idler_runtime::remote::Node;
use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_NOW};
use std::collections::VecDeque;
use std::ffi::{c_int, c_void};
use std::sync::mpsc;
use std::time::{Duration, Instant};

type Handle = usize;

/// Larger than either library's `MPI_Status`.
type Status = [u64; 4];

const THREAD_SERIALIZED: c_int = 2;

const MPICH_WORLD: Handle = 0x4400_0000;
const MPICH_BYTE: Handle = 0x4c00_010d;
const MPICH_ERRORS_RETURN: Handle = 0x5400_0001;
const MPICH_ANY_SOURCE: c_int = -2;
const OPEN_MPI_ANY_SOURCE: c_int = -1;

/// What launchers set to the number of ranks, and the libraries that go with each.
const LAUNCHERS: [(&str, &[&str]); 3] = [
    ("OMPI_COMM_WORLD_SIZE", &["libmpi.so.40"]),
    ("PMI_SIZE", &["libmpich.so.12", "libmpi.so.12"]),
    ("SLURM_STEP_NUM_TASKS", &["libmpi.so.40", "libmpich.so.12", "libmpi.so.12"]),
];

const MOST_SENDS_TO_ONE: usize = 32;

/// How long the waiter yields before it sleeps, and its longest sleep.
const EAGER_TIME: Duration = Duration::from_micros(400);
const LONGEST_SLEEP: Duration = Duration::from_millis(1);

const CLOSING_TIME: Duration = Duration::from_secs(5);

/// Over TCP, MPICH 4.0 hangs in `MPI_Finalize` if one rank gets through it while another is still in the barrier
/// before. This lets them all leave the barrier first.
const SETTLING_TIME: Duration = Duration::from_millis(100);

macro_rules! functions {
    ($($field:ident = $name:literal($($param:ty),*);)*) => {
        struct Functions {
            $($field: unsafe extern "C" fn($($param),*) -> c_int,)*
        }

        impl Functions {
            fn find(library: &Library) -> Result<Self, libloading::Error> {
                // SAFETY: these are the signatures of the MPI standard, and the library is never unloaded.
                Ok(unsafe { Functions { $($field: *library.get($name)?,)* } })
            }
        }
    };
}

functions! {
    init = b"MPI_Init_thread"(*mut c_void, *mut c_void, c_int, &mut c_int);
    set_error_handler = b"MPI_Comm_set_errhandler"(Handle, Handle);
    rank = b"MPI_Comm_rank"(Handle, &mut c_int);
    size = b"MPI_Comm_size"(Handle, &mut c_int);
    send = b"MPI_Isend"(*const u8, c_int, Handle, c_int, c_int, Handle, &mut Handle);
    receive = b"MPI_Irecv"(*mut u8, c_int, Handle, c_int, c_int, Handle, &mut Handle);
    barrier = b"MPI_Ibarrier"(Handle, &mut Handle);
    test = b"MPI_Test"(&mut Handle, &mut c_int, &mut Status);
    count = b"MPI_Get_count"(&Status, Handle, &mut c_int);
    cancel = b"MPI_Cancel"(&mut Handle);
    wait = b"MPI_Wait"(&mut Handle, &mut Status);
    finalize = b"MPI_Finalize"();
}

pub struct Mpi {
    functions: Functions,
    world: Handle,
    byte: Handle,
    any_source: c_int,
    node: Node,
    /// For each node, the sends under way, each with the bytes that the library reads.
    sends: Vec<VecDeque<(Handle, Vec<u8>)>>,
    receiving: Option<Handle>,
    buffer: Vec<u8>,
}

impl Mpi {
    /// `None` unless a launcher has started this process as one of several.
    pub fn join() -> Option<Result<Self, String>> {
        let launched = |&(variable, libraries): &(&str, _)| {
            Some((std::env::var(variable).ok()?.parse::<usize>().ok()?, libraries))
        };
        let (ranks, libraries) = LAUNCHERS.iter().find_map(launched).filter(|launch| launch.0 > 1)?;
        let chosen = std::env::var("IDLER_MPI").ok();
        Some(Mpi::start(ranks, &chosen.as_deref().map_or(libraries.to_vec(), |path| vec![path])))
    }

    fn start(ranks: usize, names: &[&str]) -> Result<Self, String> {
        let advice = "set IDLER_MPI to the library that goes with the launcher";
        if ranks > Node::MAX.into() {
            return Err(format!("{ranks} nodes are too many: the limit is {}", Node::MAX));
        }
        // SAFETY: loading runs the library's initialisers, as linking to it would. Its plug-ins need its symbols.
        let open = |name: &&str| unsafe { Library::open(Some(name), RTLD_NOW | RTLD_GLOBAL) }.ok();
        let library =
            names.iter().find_map(open).ok_or_else(|| format!("cannot load {}: {advice}", names.join(" or ")))?;
        let functions = Functions::find(&library).map_err(|error| format!("cannot use the MPI library: {error}"))?;
        // SAFETY: only the addresses are used.
        let address =
            |name: &[u8]| unsafe { library.get::<*const c_void>(name) }.ok().map(|it| it.into_raw() as Handle);
        let open_mpi = || {
            Some((
                address(b"ompi_mpi_comm_world")?,
                address(b"ompi_mpi_byte")?,
                address(b"ompi_mpi_errors_return")?,
                OPEN_MPI_ANY_SOURCE,
            ))
        };
        let (world, byte, errors_return, any_source) =
            open_mpi().unwrap_or((MPICH_WORLD, MPICH_BYTE, MPICH_ERRORS_RETURN, MPICH_ANY_SOURCE));
        library.into_raw();
        let (mut threading, mut rank, mut size) = (0, 0, 0);
        // SAFETY: each call is as the standard says, and the arguments of the program may be null.
        let failed = unsafe {
            (functions.init)(std::ptr::null_mut(), std::ptr::null_mut(), THREAD_SERIALIZED, &mut threading) != 0
                || (functions.set_error_handler)(world, errors_return) != 0
                || (functions.rank)(world, &mut rank) != 0
                || (functions.size)(world, &mut size) != 0
        };
        if failed || threading < THREAD_SERIALIZED {
            return Err("the MPI library did not start with support for threads".to_string());
        } else if size as usize != ranks {
            return Err(format!("the launcher started {ranks} ranks, but the MPI library sees {size}: {advice}"));
        }
        let (sends, buffer) = (vec![VecDeque::new(); ranks], vec![0; LARGEST_FRAME]);
        Ok(Mpi { functions, world, byte, any_source, node: rank as Node, sends, receiving: None, buffer })
    }

    fn reap_sends(&mut self, to: usize) {
        while self.sends[to].front_mut().is_some_and(|(request, _)| test(&self.functions, request).is_some()) {
            self.sends[to].pop_front();
        }
    }

    /// Receives and discards until `done`, so that no other rank's send is left waiting.
    fn drain_until(&mut self, deadline: Instant, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        while !done(self) {
            if Instant::now() > deadline {
                return false;
            } else if self.receive().is_none() {
                std::thread::yield_now();
            }
        }
        true
    }
}

/// For a call that cannot be given a time limit.
fn end_process_unless_dropped() -> mpsc::Sender<()> {
    let (watch, dropped) = mpsc::channel();
    std::thread::spawn(move || {
        if dropped.recv_timeout(CLOSING_TIME) == Err(mpsc::RecvTimeoutError::Timeout) {
            eprintln!("idler: the program has ended, but MPI_Finalize does not return");
            std::process::exit(1);
        }
    });
    watch
}

/// `Some` once the request has ended, with its status unless it failed.
fn test(functions: &Functions, request: &mut Handle) -> Option<Option<Status>> {
    let (mut done, mut status) = (0, Status::default());
    // SAFETY: the request is one that the library gave, and has not ended before.
    let failed = unsafe { (functions.test)(request, &mut done, &mut status) } != 0;
    (failed || done != 0).then_some((!failed).then_some(status))
}

impl Transport for Mpi {
    fn place(&self) -> (Node, usize) {
        (self.node, self.sends.len())
    }

    fn send(&mut self, to: Node, frame: &[u8]) -> bool {
        self.reap_sends(to.into());
        let (sends, bytes, mut request) = (&mut self.sends[usize::from(to)], frame.to_vec(), 0);
        if sends.len() == MOST_SENDS_TO_ONE {
            return false;
        }
        // SAFETY: the bytes are kept until the request has ended.
        if unsafe {
            (self.functions.send)(
                bytes.as_ptr(),
                bytes.len() as c_int,
                self.byte,
                to.into(),
                0,
                self.world,
                &mut request,
            )
        } == 0
        {
            sends.push_back((request, bytes));
        }
        true
    }

    fn receive(&mut self) -> Option<&[u8]> {
        let (mut request, mut length) = (self.receiving.unwrap_or(0), 0);
        if self.receiving.take().is_none() {
            let (start, room) = (self.buffer.as_mut_ptr(), self.buffer.len() as c_int);
            // SAFETY: the buffer is neither read nor freed until the request has ended.
            (unsafe { (self.functions.receive)(start, room, self.byte, self.any_source, 0, self.world, &mut request) }
                == 0)
                .then_some(())?;
        }
        let Some(status) = test(&self.functions, &mut request) else {
            self.receiving = Some(request);
            return None;
        };
        // SAFETY: the status is that of a receive.
        unsafe { (self.functions.count)(&status?, self.byte, &mut length) };
        self.buffer.get(..length as usize)
    }

    fn waiter(&self) -> Waiter {
        Box::new(|longest, idle| match idle < EAGER_TIME {
            true => std::thread::yield_now(),
            false => std::thread::sleep((idle / 4).min(LONGEST_SLEEP).min(longest)),
        })
    }

    fn is_launched(&self) -> bool {
        true
    }

    fn close(mut self: Box<Self>, in_order: bool) {
        let (deadline, mut barrier) = (Instant::now() + CLOSING_TIME, 0);
        let all_sent = |this: &mut Self| {
            (0..this.sends.len()).for_each(|to| this.reap_sends(to));
            this.sends.iter().all(VecDeque::is_empty)
        };
        // SAFETY: each call is as the standard says. `MPI_Finalize` would wait for a dead rank.
        unsafe {
            if in_order
                && self.drain_until(deadline, all_sent)
                && (self.functions.barrier)(self.world, &mut barrier) == 0
                && self.drain_until(deadline, |this| test(&this.functions, &mut barrier).is_some())
            {
                if let Some(mut request) = self.receiving.take() {
                    (self.functions.cancel)(&mut request);
                    (self.functions.wait)(&mut request, &mut Status::default());
                }
                std::thread::sleep(SETTLING_TIME);
                let _watch = end_process_unless_dropped();
                (self.functions.finalize)();
            }
        }
        // The library may still use the buffers.
        std::mem::forget(self);
    }
}
