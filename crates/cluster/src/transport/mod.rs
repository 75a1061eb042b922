//! Carrying frames between processes.

mod mpi;
mod sockets;

pub use mpi::Mpi;
pub use sockets::{MAX_LOCAL_NODES, Sockets};

use idler_runtime::remote::Node;
use std::time::Duration;

/// Waits until a frame may have come, for at most the first duration. The second is how long none has.
pub type Waiter = Box<dyn Fn(Duration, Duration) + Send>;

/// No method blocks but `close`.
pub trait Transport: Send {
    /// This node's number, and how many there are.
    fn place(&self) -> (Node, usize);
    /// Gives false if the node has no room now. What is sent to a dead one is lost.
    fn send(&mut self, to: Node, frame: &[u8]) -> bool;
    fn receive(&mut self) -> Option<&[u8]>;
    /// It can be used while another thread uses the transport.
    fn waiter(&self) -> Waiter;
    /// Nodes that are known to have ended, and whose death this node may declare.
    fn ended(&mut self) -> Vec<Node> {
        Vec::new()
    }
    /// Makes sure that a node which has been declared dead is.
    fn expel(&mut self, _node: Node) {}
    /// Whether the nodes were started by something else, and so must each be checked and told to end.
    fn is_launched(&self) -> bool;
    /// `in_order` if every node is closing too.
    fn close(self: Box<Self>, in_order: bool);
}
