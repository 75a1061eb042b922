//! Nodes on one host: node 0 starts the others as its children.
//!
//! Each node has one datagram socket pair, with no name. It alone reads one end, and all inherit the other.

use super::{Transport, Waiter};
use crate::exchange::LARGEST_FRAME;
use idler_runtime::remote::Node;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::{CommandExt, parent_id};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

/// Node 0 has two descriptors open for each while it starts them, and many systems allow 1024.
pub const MAX_LOCAL_NODES: usize = 256;

/// A child's first argument. Then come its number, its parent's process, its own socket and everybody's.
const CHILD_FLAG: &str = "--be-idler-node";

pub struct Sockets {
    node: Node,
    inbox: Arc<UnixDatagram>,
    outboxes: Vec<UnixDatagram>,
    /// Node 0 has these, and the others their parent's process.
    children: Vec<(Node, Child)>,
    parent: Option<u32>,
    buffer: Vec<u8>,
}

fn set_inherited(descriptor: RawFd, inherited: bool) -> io::Result<()> {
    // SAFETY: the call touches no memory.
    match unsafe { libc::fcntl(descriptor, libc::F_SETFD, if inherited { 0 } else { libc::FD_CLOEXEC }) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

impl Sockets {
    /// To be called on the main thread: Linux kills the children when the thread that started them ends.
    pub fn spawn(count: usize) -> io::Result<Self> {
        let (mut inboxes, outboxes): (Vec<_>, Vec<_>) =
            (0..count).map(|_| UnixDatagram::pair()).collect::<io::Result<Vec<_>>>()?.into_iter().unzip();
        inboxes.iter().chain(&outboxes).try_for_each(|socket| socket.set_nonblocking(true))?;
        let mut sockets = Sockets::new(0, inboxes.remove(0), outboxes, None);
        for (node, inbox) in (1..).zip(inboxes) {
            let descriptors: Vec<_> = [&inbox].into_iter().chain(&sockets.outboxes).map(AsRawFd::as_raw_fd).collect();
            let mut command = Command::new("/proc/self/exe");
            command.arg0(std::env::args_os().next().unwrap_or_default()).stdin(Stdio::null());
            command.args([CHILD_FLAG.to_string(), node.to_string(), std::process::id().to_string()]);
            command.args(descriptors.iter().map(ToString::to_string));
            // SAFETY: between fork and exec this makes only system calls, and `prctl` touches no memory.
            unsafe {
                command.pre_exec(move || {
                    libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                    descriptors.iter().try_for_each(|&descriptor| set_inherited(descriptor, true))
                })
            };
            sockets.children.push((node, command.spawn()?));
        }
        Ok(sockets)
    }

    /// `None` unless `spawn` started this process.
    pub fn inherit(arguments: &[OsString]) -> Option<io::Result<Self>> {
        let numbers = arguments.get(1..)?.strip_prefix(&[CHILD_FLAG.into()])?;
        let numbers: Vec<u32> = numbers.iter().map(|it| it.to_str()?.parse().ok()).collect::<Option<_>>()?;
        let (&[node, parent], descriptors) = numbers.split_first_chunk()?;
        let adopt = |&descriptor: &u32| {
            set_inherited(descriptor as RawFd, false)?;
            // SAFETY: it is open, and the parent left it for this alone.
            Ok(unsafe { UnixDatagram::from_raw_fd(descriptor as RawFd) })
        };
        let sockets = (descriptors.len() > node as usize + 1)
            .then(|| descriptors.iter().map(adopt).collect::<io::Result<Vec<_>>>())?;
        Some(sockets.map(|mut sockets| Sockets::new(node as Node, sockets.remove(0), sockets, Some(parent))))
    }

    fn new(node: Node, inbox: UnixDatagram, outboxes: Vec<UnixDatagram>, parent: Option<u32>) -> Self {
        Sockets { node, inbox: Arc::new(inbox), outboxes, children: Vec::new(), parent, buffer: vec![0; LARGEST_FRAME] }
    }
}

impl Transport for Sockets {
    fn place(&self) -> (Node, usize) {
        (self.node, self.outboxes.len())
    }

    fn send(&mut self, to: Node, frame: &[u8]) -> bool {
        let is_passing = |error: io::Error| {
            matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted | ErrorKind::OutOfMemory)
        };
        !self.outboxes[usize::from(to)].send(frame).is_err_and(is_passing)
    }

    fn receive(&mut self) -> Option<&[u8]> {
        self.inbox.recv(&mut self.buffer).ok().map(|length| &self.buffer[..length])
    }

    fn waiter(&self) -> Waiter {
        let inbox = Arc::clone(&self.inbox);
        Box::new(move |longest, _| _ = idler_runtime::ready_among(&[(inbox.as_raw_fd(), libc::POLLIN)], longest))
    }

    fn ended(&mut self) -> Vec<Node> {
        let orphaned = self.parent.is_some_and(|parent| parent != parent_id());
        let ended = self.children.extract_if(.., |(_, child)| !matches!(child.try_wait(), Ok(None)));
        ended.map(|(node, _)| node).chain(orphaned.then_some(0)).collect()
    }

    fn expel(&mut self, node: Node) {
        self.children.iter_mut().filter(|it| it.0 == node).for_each(|(_, child)| _ = child.kill());
    }

    fn is_launched(&self) -> bool {
        false
    }

    fn close(self: Box<Self>, _: bool) {}
}

impl Drop for Sockets {
    fn drop(&mut self) {
        self.children.iter_mut().for_each(|(_, child)| _ = child.kill());
        self.children.iter_mut().for_each(|(_, child)| _ = child.wait());
    }
}
