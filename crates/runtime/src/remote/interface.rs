//! What the reduction unit and the cluster ask of each other.
//!
//! Note [Names]
//!
//! Nodes refer to each other's objects by name. A node that points to an object of another holds a
//! proxy, and the other holds the object for as long as the cluster says. A proxy for a value or a thunk
//! is a blackhole, and whoever enters it waits for a fetch. One for a mutable object stands for it for good.
//!
//! Note [Loans]
//!
//! A thunk is never copied, so that it is evaluated once. It is lent: the sender keeps a backup and turns
//! the original into a proxy, and the borrower holds the thunk under the lender's name. A fetch takes the
//! value or, if nobody has begun, the thunk itself. The value of a loan travels whole, with no pointer to
//! the borrower. So pure work depends only on the nodes that it was done for, and when a borrower dies or
//! cannot answer, the lender evaluates its backups.
//!
//! Note [Twins]
//!
//! A large value that a closure holds is likely to be sent again, with the next task. Both nodes keep
//! their copy under one name until the next global mark, and meanwhile send only that.

use crate::NodeStats;
use serde::{Deserialize, Serialize};
use std::time::Duration;

pub type Node = u16;

/// See Note [Names]. It tells which node gave it, and is never given again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Name(pub u64);

impl Name {
    pub const fn new(node: Node, number: u64) -> Self {
        Name((node as u64) << idler_abi::object::NAME_NODE_SHIFT | number)
    }

    pub const fn node(self) -> Node {
        (self.0 >> idler_abi::object::NAME_NODE_SHIFT) as Node
    }
}

/// A part of the heap, on its way to another node.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Parcel {
    pub links: Vec<Link>,
    /// What the rest means is the reduction unit's business.
    pub roots: Vec<u64>,
    #[serde(with = "serde_bytes")]
    pub objects: Vec<u8>,
    /// Each step doubles how much a fetch through one of its pointers brings.
    pub reach: u8,
}

/// A name that a parcel uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub name: Name,
    pub kind: LinkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkKind {
    /// To an object of the node that gave the name. The cluster sets the weight.
    Points { weight: u64 },
    /// A thunk of the parcel. See Note [Loans].
    Lends { object: u64, sparked: bool },
    /// Lends the receiver's own backup of a loan that was never begun.
    Returns { loan: Name },
    /// A value of the parcel. See Note [Twins].
    Copies { object: u64 },
    /// A loan or twin that the receiver has already.
    Recalls,
}

/// What has happened in the reduction unit.
#[derive(Debug)]
pub enum Event {
    /// A proxy is needed, and these others are likely to be next.
    Wanted {
        name: Name,
        also: Vec<Name>,
        reach: u8,
    },
    /// A proxy has died, or has been given its value.
    Dropped(Name),
    /// A twin may no longer equal its original.
    Stale(Name),
    Call {
        name: Name,
        on: Node,
        action: Parcel,
    },
    Cancel {
        name: Name,
        exception: Parcel,
    },
    Return {
        name: Name,
        outcome: Parcel,
    },
    /// The heap has grown so that a global mark is worth its cost.
    Pressure,
    Snapshot {
        round: u64,
        graph: Graph,
    },
}

/// What leads to a node's proxies, at one moment.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// Vertex 0 stands for the node's own roots.
    pub edges: Vec<Vec<u32>>,
    /// The vertices of the objects that it holds for others.
    pub held: Vec<(Name, u32)>,
    pub proxies: Vec<(u32, Name)>,
}

/// What a parcel is for.
#[derive(Clone, Copy, Debug)]
pub enum Purpose<'a> {
    /// It lends a thunk of this name, to be evaluated now.
    Task(Name),
    /// Its roots are what these proxies stand for.
    Answer(&'a [Name]),
    Call(Name),
    Cancel(Name),
    Return(Name),
}

/// A request for something that a node holds.
#[derive(Clone, Debug)]
pub struct Fetch {
    pub asker: Node,
    pub name: Name,
    /// To be sent along if they are ready.
    pub also: Vec<Name>,
    pub reach: u8,
    /// If not, it is for the value of a task, which is owed in any case.
    pub demanded: bool,
}

pub enum Reply {
    /// With the names that the parcel's roots stand for.
    Ready(Vec<Name>, Parcel),
    /// It is being evaluated.
    Later,
    /// The value of a loan holds something that is being evaluated, and so cannot travel whole yet.
    Obstructed,
    Never,
}

/// Tasks that are likely to be of like size have the same.
pub type TaskKind = u64;

pub struct Task {
    pub name: Name,
    pub parcel: Parcel,
}

#[derive(Clone, Copy, Debug)]
pub struct Load {
    pub workers: usize,
    /// Those that have nothing to do, and nothing coming.
    pub idle: usize,
}

/// A parcel that no node of this program can have made.
#[derive(Debug)]
pub struct Malformed(pub &'static str);

/// The heap and the workers of one node. Nothing is collected while the cluster has it.
pub trait Reducer {
    fn next_event(&mut self) -> Option<Event>;
    fn load(&self) -> Load;
    /// The kind of the oldest spark that is `worth` sending.
    fn next_task(&mut self, worth: &dyn Fn(TaskKind) -> bool) -> Option<TaskKind>;
    /// Lends that spark, unless it cannot travel.
    fn lend_task(&mut self, to: Node) -> Option<Task>;
    fn accept(&mut self, from: Node, purpose: Purpose, parcel: &Parcel) -> Result<(), Malformed>;
    fn answer(&mut self, fetch: &Fetch) -> Reply;
    /// No answer will come for this proxy or call.
    fn give_up(&mut self, name: Name);
    /// Stops holding an object for other nodes.
    fn release(&mut self, name: Name);
    /// Stops the task or call of a node that has died.
    fn abandon(&mut self, name: Name);
    /// Keeps a twin, but uses its name no more.
    fn retire(&mut self, name: Name);
    fn begin_mark(&mut self);
    /// To be answered by `Event::Snapshot`.
    fn take_snapshot(&mut self, round: u64);
    fn end_mark(&mut self);
}

/// The other nodes.
pub trait Cluster: Send {
    /// Is told of the running program before the first turn.
    fn attach(&mut self, program: Box<dyn Running>);
    /// Deals with all events and messages. Gives how soon it needs another turn even if none come.
    fn turn(&mut self, reducer: &mut dyn Reducer) -> Result<Option<Duration>, String>;
}

/// A program, as any system thread may see it.
pub trait Running: Send + Sync {
    /// Has a worker give the cluster a turn soon.
    fn ring(&self);
    fn exit(&self, status: i32);
    fn stats(&self) -> NodeStats;
    /// For the timeline.
    fn record(&self, happening: crate::recording::Happening);
}

/// A runtime's place in a cluster. Node 0 runs `main`.
pub struct Membership {
    pub node: Node,
    pub nodes: usize,
    pub cluster: Box<dyn Cluster>,
}
