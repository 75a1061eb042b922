//! The objects that have names. See Note [Names].

use super::{Event, Name, Node};
use crate::object::Pointer;
use crate::thread::ThreadRef;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// The heap may grow by this, and by its live size, between global marks.
const MARK_HEADROOM: usize = 32 << 20;

/// The most proxies that one fetch asks for.
const WIDEST_READAHEAD: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Other nodes point to it.
    Export,
    /// A CAF that is never dropped: one of the node's own, or one with effects, which belongs to node 0.
    Constant,
    Borrowed,
    Twin {
        peer: Node,
        has_arrays: bool,
    },
    /// The `MVar` in which a call's outcome is to be put.
    Call,
    Import {
        reach: u8,
    },
    Lent {
        to: Node,
        backup: Pointer,
        is_task: bool,
    },
}

/// How much a thunk is needed on this node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    None,
    /// Only so that it can be sent on.
    Recalled,
    /// A thread waits for it, so it is not given away again.
    Awaited,
    /// A thread has been started to evaluate it for another node.
    Evaluated,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub object: Pointer,
    pub role: Role,
    pub need: Need,
}

impl Entry {
    /// A proxy's entry does not keep it alive.
    pub fn is_proxy(&self) -> bool {
        matches!(self.role, Role::Import { .. } | Role::Lent { .. })
    }

    /// The node that has what a proxy stands for.
    fn holder(&self, name: Name) -> Option<Node> {
        match self.role {
            Role::Import { .. } => Some(name.node()),
            Role::Lent { to, is_task: false, .. } => Some(to),
            _ => None,
        }
    }
}

/// Global marks, as this node counts them.
#[derive(Default)]
pub struct Marks {
    pub begun: u64,
    pub ended: u64,
    /// The round that the next major collection is to take a snapshot for.
    pub snapshot: Option<u64>,
    /// What was live after the last mark, or `None` until a major collection has told.
    baseline: Option<usize>,
    asked: bool,
}

impl Marks {
    pub fn end(&mut self) {
        (self.ended, self.baseline, self.asked) = (self.begun, None, false);
    }
}

pub struct Table {
    pub node: Node,
    names: u64,
    pub entries: FxHashMap<Name, Entry>,
    /// The entries that a minor collection must look at. Some may be gone.
    pub young: Vec<Name>,
    /// Exports under this node's own number, and twins under their peer's.
    by_address: FxHashMap<(Pointer, Node), Name>,
    constants: usize,
    /// The threads of other nodes' tasks and calls, with their numbers.
    pub guests: FxHashMap<Name, (ThreadRef, u64)>,
    /// For each holder, the last proxy that was asked for and how many were asked for with it.
    readahead: FxHashMap<Node, (Name, u64)>,
    pub events: VecDeque<Event>,
    pub marks: Marks,
}

impl Table {
    /// Names up to `reserved` are those of CAFs.
    pub fn new(node: Node, reserved: u64) -> Self {
        Table {
            node,
            names: reserved,
            entries: FxHashMap::default(),
            young: Vec::new(),
            by_address: FxHashMap::default(),
            constants: 0,
            guests: FxHashMap::default(),
            readahead: FxHashMap::default(),
            events: VecDeque::new(),
            marks: Marks { baseline: Some(0), ..Marks::default() },
        }
    }

    pub fn new_name(&mut self) -> Name {
        self.names += 1;
        Name::new(self.node, self.names)
    }

    /// Whether this node has anything of the others', or they of it.
    pub fn is_entangled(&self) -> bool {
        self.entries.len() > self.constants
    }

    fn key(&self, entry: &Entry) -> Option<(Pointer, Node)> {
        match entry.role {
            Role::Export => Some((entry.object, self.node)),
            Role::Twin { peer, .. } => Some((entry.object, peer)),
            _ => None,
        }
    }

    pub fn insert(&mut self, name: Name, object: Pointer, role: Role) {
        let entry = Entry { object, role, need: Need::None };
        self.constants += usize::from(role == Role::Constant);
        self.by_address.extend(self.key(&entry).map(|key| (key, name)));
        self.entries.insert(name, entry);
        self.young.push(name);
    }

    /// The name of an export, or of a twin that is shared with `peer`.
    pub fn name_of(&self, object: Pointer, peer: Node) -> Option<Name> {
        self.by_address.get(&(object, peer)).copied()
    }

    /// Gives whether it could be found by its address until now.
    pub fn hide(&mut self, name: Name) -> bool {
        let key = self.entries.get(&name).and_then(|entry| self.key(entry));
        key.filter(|key| self.by_address.get(key) == Some(&name)).and_then(|key| self.by_address.remove(&key)).is_some()
    }

    pub fn remove(&mut self, name: Name) -> Option<Entry> {
        self.hide(name);
        let entry = self.entries.remove(&name)?;
        self.events.extend(entry.is_proxy().then_some(Event::Dropped(name)));
        Some(entry)
    }

    /// For the collector.
    pub fn relocate(&mut self, name: Name, object: Pointer) {
        let findable = self.hide(name);
        let Some(entry) = self.entries.get_mut(&name) else { return };
        entry.object = object;
        let entry = *entry;
        self.by_address.extend(self.key(&entry).filter(|_| findable).map(|key| (key, name)));
    }

    /// Has a proxy fetched, unless that is under way.
    pub fn want(&mut self, name: Name, need: Need) {
        let Some(entry) = self.entries.get_mut(&name) else { return };
        let before = entry.need;
        entry.need = before.max(need);
        if before == Need::None {
            let reach = if let Role::Import { reach } = entry.role { reach.saturating_add(1) } else { 0 };
            let holder = entry.holder(name).filter(|_| need == Need::Awaited);
            let also = holder.map(|holder| self.read_ahead(name, holder)).unwrap_or_default();
            self.events.push_back(Event::Wanted { name, also, reach });
        }
    }

    /// The proxies of one list have neighbouring names. While they are wanted in order, each fetch asks
    /// for twice as many as the last.
    fn read_ahead(&mut self, name: Name, holder: Node) -> Vec<Name> {
        let last =
            self.readahead.get(&holder).copied().filter(|(last, width)| last.0.abs_diff(name.0) <= 4 * width + 8);
        let width = last.map_or(1, |(_, width)| (2 * width).min(WIDEST_READAHEAD));
        self.readahead.insert(holder, (name, width));
        let step = if last.is_some_and(|(last, _)| last > name) { -1 } else { 1 };
        let is_like = |other: &Name| {
            self.entries.get(other).is_some_and(|entry| {
                entry.holder(*other) == Some(holder) && entry.need == Need::None && entry.object.tag() == 0
            })
        };
        let neighbours = (1..4 * width as i64).map(|distance| Name(name.0.wrapping_add_signed(step * distance)));
        neighbours.filter(is_like).take(width as usize - 1).collect()
    }

    pub fn ask_for_mark(&mut self) {
        self.events.push_back(Event::Pressure);
    }

    /// Gives whether it has asked for a global mark.
    pub fn after_major_collection(&mut self, live: usize, is_idle: bool) -> bool {
        let baseline = *self.marks.baseline.get_or_insert(live);
        let asks = (is_idle || live > 2 * baseline + MARK_HEADROOM) && self.is_entangled() && !self.marks.asked;
        if asks {
            self.marks.asked = true;
            self.ask_for_mark();
        }
        asks
    }
}
