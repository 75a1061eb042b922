//! A model of one node's reduction unit, with one worker.
//!
//! Its program counts the leaves of a balanced tree, with a spark for each left half. Every task also
//! points to a cell of node 0, as a Par task does to its variables. Other cells are made, linked, sent and
//! dropped at random, to give the collectors work.

use idler_runtime::remote::{
    Event, Fetch, Graph, Link, LinkKind, Load, Malformed, Name, Node, Parcel, Purpose, Reducer, Reply, Task, TaskKind,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

type Id = u32;

#[derive(Clone, Copy)]
struct Work {
    leaves: u64,
    cell: Id,
}

#[derive(Clone)]
enum Object {
    Thunk(Work),
    Blackhole,
    Value(u64),
    Lent(Name, Work),
    Cell(Vec<Id>),
    Proxy(Name),
}

enum Frame {
    Evaluate(Id),
    Divide(Work),
    Update(Id),
    /// The left half is still to be added.
    Join(Id),
    Add(u64),
    Give(u64),
}

#[derive(Default)]
pub struct Heap {
    node: Node,
    objects: FxHashMap<Id, Object>,
    ids: Id,
    names: u64,
    roots: Vec<Id>,
    held: FxHashMap<Name, Id>,
    proxies: FxHashMap<Name, Id>,
    wanted: FxHashSet<Name>,
    sparks: VecDeque<Id>,
    /// The first that can run does.
    threads: Vec<Vec<Frame>>,
    pub is_busy: bool,
    events: VecDeque<Event>,
    pub snapshot: Option<u64>,
    pub leaves_counted: u64,
}

impl Heap {
    pub fn new(node: Node) -> Self {
        Heap { node, ..Heap::default() }
    }

    fn allocate(&mut self, object: Object) -> Id {
        self.ids += 1;
        self.objects.insert(self.ids, object);
        self.ids
    }

    fn new_name(&mut self) -> Name {
        self.names += 1;
        Name::new(self.node, self.names)
    }

    pub fn start_main(&mut self, leaves: u64) {
        let cell = self.allocate(Object::Cell(Vec::new()));
        let main = self.allocate(Object::Thunk(Work { leaves, cell }));
        self.held.insert(Name::new(self.node, 0), main);
        self.threads.push(vec![Frame::Evaluate(main)]);
    }

    /// Main's, once.
    pub fn take_result(&mut self) -> Option<u64> {
        let name = Name::new(self.node, 0);
        let Object::Value(count) = self.objects[self.held.get(&name)?] else { return None };
        self.held.remove(&name).map(|_| count)
    }

    fn can_run(&self, thread: &[Frame]) -> bool {
        match thread.last() {
            Some(Frame::Evaluate(id)) => match self.objects[id] {
                Object::Lent(name, _) => !self.wanted.contains(&name),
                Object::Blackhole => false,
                _ => true,
            },
            _ => true,
        }
    }

    /// Runs until a leaf is to be counted, which takes time, or there is nothing to do.
    pub fn run(&mut self) {
        self.is_busy = false;
        while !self.is_busy {
            match self.threads.iter().rposition(|thread| self.can_run(thread)) {
                Some(index) => {
                    let mut thread = self.threads.remove(index);
                    while !self.is_busy
                        && self.can_run(&thread)
                        && let Some(frame) = thread.pop()
                    {
                        self.step(frame, &mut thread);
                    }
                    self.threads.extend((!thread.is_empty()).then_some(thread));
                }
                None if self.next_task(&|_| true).is_some() => {
                    self.threads.extend(self.sparks.pop_front().map(|spark| vec![Frame::Evaluate(spark)]));
                }
                None => return,
            }
        }
    }

    fn step(&mut self, frame: Frame, thread: &mut Vec<Frame>) {
        match frame {
            Frame::Evaluate(id) => match self.objects[&id] {
                Object::Thunk(work) => {
                    self.objects.insert(id, Object::Blackhole);
                    thread.extend([Frame::Update(id), Frame::Divide(work)]);
                }
                Object::Lent(name, _) => {
                    self.wanted.insert(name);
                    self.events.push_back(Event::Wanted { name, also: Vec::new(), reach: 0 });
                    thread.push(Frame::Evaluate(id));
                }
                Object::Value(count) => thread.push(Frame::Give(count)),
                _ => unreachable!("only a thunk that is ready is entered"),
            },
            Frame::Divide(Work { leaves: 1, .. }) => {
                (self.is_busy, self.leaves_counted) = (true, self.leaves_counted + 1);
                thread.push(Frame::Give(1));
            }
            Frame::Divide(Work { leaves, cell }) => {
                let left = self.allocate(Object::Thunk(Work { leaves: leaves / 2, cell }));
                self.sparks.push_back(left);
                thread.extend([Frame::Join(left), Frame::Divide(Work { leaves: leaves - leaves / 2, cell })]);
            }
            Frame::Give(count) => match thread.pop() {
                Some(Frame::Update(id)) => {
                    self.objects.insert(id, Object::Value(count));
                    thread.push(Frame::Give(count));
                }
                Some(Frame::Join(left)) => thread.extend([Frame::Add(count), Frame::Evaluate(left)]),
                Some(Frame::Add(right)) => thread.push(Frame::Give(count + right)),
                _ => {}
            },
            Frame::Update(_) | Frame::Join(_) | Frame::Add(_) => unreachable!("these are only returned to"),
        }
    }

    fn link_to(&mut self, cell: Id) -> Link {
        let name = match self.objects[&cell] {
            Object::Proxy(name) => name,
            _ => self.held.iter().find(|held| *held.1 == cell).map(|held| *held.0).unwrap_or_else(|| {
                let name = self.new_name();
                self.held.insert(name, cell);
                name
            }),
        };
        Link { name, kind: LinkKind::Points { weight: 0 } }
    }

    fn follow(&mut self, name: Name) -> Result<Id, Malformed> {
        if name.node() == self.node {
            return self.held.get(&name).copied().ok_or(Malformed("an object was freed early"));
        }
        let proxy = self.proxies.get(&name).copied().unwrap_or_else(|| self.allocate(Object::Proxy(name)));
        Ok(*self.proxies.entry(name).or_insert(proxy))
    }

    /// Does something to the cells, as a program might.
    pub fn mutate(&mut self, random: &mut fastrand::Rng, nodes: usize) {
        let (Some(&one), Some(&other)) = (random.choice(&self.roots), random.choice(&self.roots)) else {
            let cell = self.allocate(Object::Cell(Vec::new()));
            return self.roots.push(cell);
        };
        match (random.u8(..8), self.objects.get_mut(&one)) {
            (0, _) => {
                let cell = self.allocate(Object::Cell(vec![one]));
                self.roots.push(cell);
            }
            (1 | 2, _) => self.roots.retain(|&root| root != one),
            (3, Some(Object::Cell(contents))) => self.roots.extend(contents.pop()),
            (4, Some(Object::Cell(contents))) => contents.push(other),
            (3 | 4, Some(&mut Object::Proxy(name))) => self.call(name.node(), &[one, other]),
            _ => self.call(random.usize(..nodes) as Node, &[one]),
        }
    }

    /// With two cells, the first is at home there. The second is stored in it, and what it held comes back.
    fn call(&mut self, on: Node, cells: &[Id]) {
        if on != self.node {
            let (name, links) = (self.new_name(), cells.iter().map(|&cell| self.link_to(cell)).collect());
            self.events.push_back(Event::Call { name, on, action: Parcel { links, ..Parcel::default() } });
        }
    }

    fn own_roots(&self) -> Vec<Id> {
        let id = |frame: &Frame| match *frame {
            Frame::Evaluate(id) | Frame::Update(id) | Frame::Join(id) | Frame::Divide(Work { cell: id, .. }) => {
                Some(id)
            }
            Frame::Add(_) | Frame::Give(_) => None,
        };
        self.threads.iter().flatten().filter_map(id).chain(self.roots.iter().copied()).collect()
    }

    fn pointers_of(&self, id: Id) -> Vec<Id> {
        match &self.objects[&id] {
            Object::Thunk(work) | Object::Lent(_, work) => vec![work.cell],
            Object::Cell(contents) => contents.clone(),
            _ => Vec::new(),
        }
    }

    fn reached_from(&self, mut pending: Vec<Id>) -> FxHashSet<Id> {
        let mut reached = FxHashSet::default();
        while let Some(id) = pending.pop() {
            pending.extend(if reached.insert(id) { self.pointers_of(id) } else { Vec::new() });
        }
        reached
    }

    pub fn collect(&mut self) {
        let live = self.reached_from(self.own_roots().into_iter().chain(self.held.values().copied()).collect());
        self.objects.retain(|id, _| live.contains(id));
        self.sparks.retain(|id| live.contains(id));
        self.events.extend(self.proxies.extract_if(|_, id| !live.contains(id)).map(|(name, _)| Event::Dropped(name)));
        if let Some(round) = self.snapshot.take() {
            let mut edges = vec![Vec::new(); self.ids as usize + 1];
            live.into_iter().for_each(|id| edges[id as usize] = self.pointers_of(id));
            edges[0] = self.own_roots();
            let held = self.held.iter().map(|(&name, &id)| (name, id)).collect();
            let proxies = self.proxies.iter().map(|(&name, &id)| (id, name)).collect();
            self.events.push_back(Event::Snapshot { round, graph: Graph { edges, held, proxies } });
        }
    }

    /// The cells of other nodes that the object of this name leads to, or else this node's own roots.
    pub fn imports_behind(&self, name: Option<Name>) -> Option<Vec<Name>> {
        let roots = name.map_or(Some(self.own_roots()), |name| Some(vec![*self.held.get(&name)?]))?;
        let import = |id| if let Object::Proxy(name) = self.objects[&id] { Some(name) } else { None };
        Some(self.reached_from(roots).into_iter().filter_map(import).collect())
    }

    pub fn drop_roots(&mut self) {
        self.roots.clear();
    }

    pub fn ask_for_mark(&mut self) {
        self.events.push_back(Event::Pressure);
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty() && self.held.is_empty()
    }

    /// Gives the loan's thunk, unless the loan has ended.
    fn end_loan(&mut self, name: Name, outcome: impl FnOnce(Work) -> Object) -> Option<Id> {
        let id = *self.proxies.get(&name)?;
        let Object::Lent(_, backup) = self.objects[&id] else { return None };
        self.objects.insert(id, outcome(backup));
        self.proxies.remove(&name);
        self.wanted.remove(&name);
        self.events.push_back(Event::Dropped(name));
        Some(id)
    }

    fn lend(&mut self, thunk: Id, work: Work) -> Name {
        let name = self.new_name();
        self.objects.insert(thunk, Object::Lent(name, work));
        self.proxies.insert(name, thunk);
        name
    }
}

impl Reducer for Heap {
    fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    fn load(&self) -> Load {
        Load { workers: 1, idle: usize::from(!self.is_busy && !self.threads.iter().any(|thread| self.can_run(thread))) }
    }

    fn next_task(&mut self, worth: &dyn Fn(TaskKind) -> bool) -> Option<TaskKind> {
        while self.sparks.pop_front_if(|spark| !matches!(self.objects[spark], Object::Thunk(_))).is_some() {}
        (!self.sparks.is_empty() && worth(0)).then_some(0)
    }

    fn lend_task(&mut self, _: Node) -> Option<Task> {
        let spark = self.sparks.pop_front()?;
        let Object::Thunk(work) = self.objects[&spark] else { return None };
        let name = self.lend(spark, work);
        let links = vec![Link { name, kind: LinkKind::Lends { object: 0, sparked: false } }, self.link_to(work.cell)];
        Some(Task { name, parcel: Parcel { links, roots: vec![work.leaves], ..Parcel::default() } })
    }

    fn accept(&mut self, _: Node, purpose: Purpose, parcel: &Parcel) -> Result<(), Malformed> {
        let pointers = parcel.links.iter().filter(|link| matches!(link.kind, LinkKind::Points { .. }));
        let cells = pointers.map(|link| self.follow(link.name)).collect::<Result<Vec<_>, _>>()?;
        let is_whole = match purpose {
            Purpose::Task(_) => !parcel.roots.is_empty() && !cells.is_empty(),
            Purpose::Answer([_]) => !parcel.roots.is_empty(),
            Purpose::Answer(_) => matches!(parcel.links[..], [Link { kind: LinkKind::Returns { .. }, .. }, ..]),
            Purpose::Call(_) => !cells.is_empty(),
            Purpose::Return(_) | Purpose::Cancel(_) => true,
        };
        is_whole.then_some(()).ok_or(Malformed("a parcel lacks what its message needs"))?;
        match purpose {
            Purpose::Task(name) => {
                let thunk = self.allocate(Object::Thunk(Work { leaves: parcel.roots[0], cell: cells[0] }));
                self.held.insert(name, thunk);
                self.threads.insert(0, vec![Frame::Evaluate(thunk)]);
            }
            Purpose::Answer(&[name]) => _ = self.end_loan(name, |_| Object::Value(parcel.roots[0])),
            Purpose::Answer(_) => {
                let Link { name, kind: LinkKind::Returns { loan } } = parcel.links[0] else {
                    unreachable!("it returns a loan")
                };
                let thunk = self.end_loan(loan, Object::Thunk);
                self.held.extend(thunk.map(|thunk| (name, thunk)));
            }
            Purpose::Call(name) => {
                let mut taken = None;
                match (&cells[..], self.objects.get_mut(&cells[0])) {
                    (&[_, other], Some(Object::Cell(contents))) => {
                        taken = contents.pop();
                        contents.push(other);
                    }
                    _ => self.roots.extend(cells),
                }
                let links = taken.into_iter().map(|cell| self.link_to(cell)).collect();
                self.events.push_back(Event::Return { name, outcome: Parcel { links, ..Parcel::default() } });
            }
            Purpose::Return(_) | Purpose::Cancel(_) => self.roots.extend(cells),
        }
        Ok(())
    }

    fn answer(&mut self, &Fetch { name, demanded, .. }: &Fetch) -> Reply {
        let Some(&id) = self.held.get(&name) else { return Reply::Never };
        let is_awaited = || {
            self.threads.iter().any(|it| it.len() > 1 && matches!(it.last(), Some(&Frame::Evaluate(it)) if it == id))
        };
        match self.objects[&id] {
            Object::Value(count) => Reply::Ready(vec![name], Parcel { roots: vec![count], ..Parcel::default() }),
            Object::Thunk(work) if demanded && !is_awaited() => {
                // As in the runtime, a task's thread ends if it finds its thunk gone.
                self.threads.retain(|thread| !matches!(thread[..], [Frame::Evaluate(it)] if it == id));
                let links = vec![Link { name: self.lend(id, work), kind: LinkKind::Returns { loan: name } }];
                Reply::Ready(Vec::new(), Parcel { links, ..Parcel::default() })
            }
            Object::Lent(other, _) if demanded && self.wanted.insert(other) => {
                self.events.push_back(Event::Wanted { name: other, also: Vec::new(), reach: 0 });
                Reply::Later
            }
            _ => Reply::Later,
        }
    }

    fn give_up(&mut self, name: Name) {
        let thunk = self.end_loan(name, Object::Thunk);
        self.sparks.extend(thunk);
    }

    fn release(&mut self, name: Name) {
        self.held.remove(&name);
    }

    fn abandon(&mut self, _: Name) {}

    fn retire(&mut self, _: Name) {}

    fn begin_mark(&mut self) {}

    fn take_snapshot(&mut self, round: u64) {
        self.snapshot = Some(round);
    }

    fn end_mark(&mut self) {}
}
