//! Finding garbage that weights cannot: cycles across nodes, and what dead nodes pointed to.
//!
//! Note [Global mark]
//!
//! Node 0 leads a round while the program runs on. First every node begins to log the names that it
//! sends, and makes sure that its earlier messages have arrived. Then each takes a snapshot of what leads
//! to its proxies, at a major collection. A pointer that moves between two nodes' snapshots is in a log,
//! so what neither roots nor logs lead to in the snapshots was garbage, and stays so. Marks spread through
//! node 0 until none is new, and each node frees what it held at the start and was not marked. A death
//! starts the round again.

use super::message::{Order, Report};
use idler_runtime::remote::{Graph, Name, Node};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// One node's part in a round.
#[derive(Default)]
pub struct Marker {
    pub round: u64,
    /// What will be freed unless it is marked.
    candidates: FxHashSet<Name>,
    /// Until the snapshot.
    log: Option<Vec<(Node, Name)>>,
    pub unflushed: FxHashSet<Node>,
    /// A vertex loses its edges and its proxy when it is reached.
    edges: Vec<Vec<u32>>,
    proxies: FxHashMap<u32, (Node, Name)>,
    held: FxHashMap<Name, u32>,
}

impl Marker {
    pub fn new(round: u64, candidates: FxHashSet<Name>, unflushed: FxHashSet<Node>) -> Self {
        Marker { round, candidates, unflushed, log: Some(Vec::new()), ..Marker::default() }
    }

    /// Of a name that is being sent, and the node that holds its object.
    pub fn note(&mut self, holder: Node, name: Name) {
        self.candidates.remove(&name);
        self.log.iter_mut().for_each(|log| log.push((holder, name)));
    }

    /// Gives what this node's roots and log lead to.
    pub fn take_snapshot(&mut self, graph: Graph, holder: impl Fn(Name) -> Node) -> Vec<(Node, Name)> {
        let mut reached = self.log.take().unwrap_or_default();
        for (vertex, name) in graph.proxies {
            match vertex {
                0 => reached.push((holder(name), name)),
                _ => _ = self.proxies.insert(vertex, (holder(name), name)),
            }
        }
        (self.edges, self.held) = (graph.edges, graph.held.into_iter().collect());
        let newer = self.held.iter().filter(|(name, _)| !self.candidates.contains(name)).map(|it| *it.1);
        reached.extend(self.spread(newer.chain([0]).collect()));
        reached
    }

    pub fn mark(&mut self, names: &[Name]) -> Vec<(Node, Name)> {
        names.iter().for_each(|name| _ = self.candidates.remove(name));
        self.spread(names.iter().filter_map(|name| self.held.get(name).copied()).collect())
    }

    fn spread(&mut self, mut pending: Vec<u32>) -> Vec<(Node, Name)> {
        let mut reached = Vec::new();
        while let Some(vertex) = pending.pop() {
            reached.extend(self.proxies.remove(&vertex));
            pending.extend(self.edges.get_mut(vertex as usize).map(std::mem::take).unwrap_or_default());
        }
        reached
    }

    /// Ends the round, and gives the garbage.
    pub fn sweep(&mut self) -> FxHashSet<Name> {
        std::mem::replace(self, Marker { round: self.round, ..Marker::default() }).candidates
    }
}

/// Node 0's lead of the rounds. Each method gives the orders to send.
#[derive(Default)]
pub struct Coordinator {
    pub round: u64,
    /// Zero between rounds.
    awaited_reports: usize,
    marked: FxHashSet<Name>,
    /// A request has come since this round began.
    again: bool,
}

type Orders = Vec<(Node, Order)>;

fn living(alive: &[bool]) -> impl Iterator<Item = Node> {
    (0..).zip(alive).filter(|it| *it.1).map(|it| it.0)
}

impl Coordinator {
    pub fn request(&mut self, alive: &[bool]) -> Orders {
        self.again = self.awaited_reports > 0;
        if self.again { Vec::new() } else { self.restart(alive) }
    }

    pub fn restart(&mut self, alive: &[bool]) -> Orders {
        *self = Coordinator { round: self.round + 1, awaited_reports: living(alive).count(), ..Coordinator::default() };
        living(alive).map(|node| (node, Order::Prepare)).collect()
    }

    pub fn take_report(&mut self, report: Report, alive: &[bool]) -> Orders {
        self.awaited_reports = self.awaited_reports.saturating_sub(1);
        let orders: Orders = match report {
            Report::Ready if self.awaited_reports > 0 => Vec::new(),
            Report::Ready => living(alive).map(|node| (node, Order::Snapshot)).collect(),
            Report::Reached(reached) => {
                let mut by_holder = BTreeMap::<Node, Vec<Name>>::new();
                let is_alive = |holder: Node| alive.get(usize::from(holder)) == Some(&true);
                for (holder, name) in
                    reached.into_iter().filter(|&(holder, name)| is_alive(holder) && self.marked.insert(name))
                {
                    by_holder.entry(holder).or_default().push(name);
                }
                by_holder.into_iter().map(|(holder, names)| (holder, Order::Mark(names))).collect()
            }
        };
        self.awaited_reports += orders.len();
        if self.awaited_reports > 0 { orders } else { living(alive).map(|node| (node, Order::Sweep)).collect() }
    }

    /// Whether a round has ended, and another is wanted.
    pub fn is_due(&self) -> bool {
        self.again && self.awaited_reports == 0
    }
}
