//! The process manager: tasks, fetches, calls and the lives of named objects, as one node sees them.

mod balance;
mod debts;
mod marking;
mod message;
mod weights;

pub use balance::Distribution;
pub use message::Message;

use crate::Time;
use crate::exchange::Delivery;
use balance::Balance;
use debts::{Debt, Effort};
use idler_runtime::remote::{Event, Fetch, Link, LinkKind, Malformed, Name, Node, Parcel, Purpose, Reducer, TaskKind};
use marking::{Coordinator, Marker};
use message::{Order, Report};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, VecDeque};
use weights::Weights;

/// For each worker. Tasks that wait for others count too.
const MOST_OPEN_TASKS: usize = 32;

const LARGEST_GIFT: usize = 16;

/// How many sparks may turn out unable to travel, for one `Ask`.
const FAILED_ATTEMPTS: usize = 4;

pub struct Manager {
    node: Node,
    alive: Vec<bool>,
    now: Time,
    effort: Effort,
    was_idle: bool,
    weights: Weights,
    /// Each loan's borrower, and its kind if it is a task.
    lent: FxHashMap<Name, (Node, Option<TaskKind>)>,
    /// Whether each has been answered.
    borrowed: FxHashMap<Name, bool>,
    twins: FxHashMap<Name, Node>,
    /// The imports that a fetch is under way for.
    fetching: FxHashSet<Name>,
    /// This node's calls with where they run, and other nodes' calls that run here.
    calls: FxHashMap<Name, Node>,
    debts: Vec<Debt>,
    balance: Balance,
    /// The nodes that names have been sent to.
    correspondents: FxHashSet<Node>,
    marker: Marker,
    /// Marks that came before this node's snapshot.
    early_marks: Option<Vec<Vec<Name>>>,
    coordinator: Coordinator,
    /// To be sent together at the end of the turn.
    drops: BTreeMap<Node, Vec<(Name, u64)>>,
    releases: BTreeMap<Node, Vec<Name>>,
    to_self: VecDeque<Message>,
    pub outbox: Vec<(Node, Message)>,
}

impl Manager {
    pub fn new(node: Node, nodes: usize, distribution: Distribution, seed: u64) -> Self {
        Manager {
            node,
            alive: vec![true; nodes],
            now: 0,
            effort: Effort::default(),
            was_idle: true,
            weights: Weights::new(node),
            lent: FxHashMap::default(),
            borrowed: FxHashMap::default(),
            twins: FxHashMap::default(),
            fetching: FxHashSet::default(),
            calls: FxHashMap::default(),
            debts: Vec::new(),
            balance: Balance::new(distribution, node, seed),
            correspondents: FxHashSet::default(),
            marker: Marker::default(),
            early_marks: None,
            coordinator: Coordinator::default(),
            drops: BTreeMap::new(),
            releases: BTreeMap::new(),
            to_self: VecDeque::new(),
            outbox: Vec::new(),
        }
    }

    /// Whether it remembers nothing about any object.
    pub fn is_clean(&self) -> bool {
        let counts = [self.lent.len(), self.borrowed.len(), self.twins.len(), self.calls.len(), self.debts.len()];
        self.weights.is_empty() && counts == [0; 5]
    }

    /// Leaves its messages in `outbox`, and gives when it needs another turn even if nothing happens.
    pub fn turn(
        &mut self,
        now: Time,
        deliveries: impl IntoIterator<Item = Delivery>,
        reducer: &mut dyn Reducer,
    ) -> Result<Option<Time>, Malformed> {
        let elapsed = now - std::mem::replace(&mut self.now, now);
        *if self.was_idle { &mut self.effort.waiting } else { &mut self.effort.running } += elapsed;
        self.catch_up(reducer)?;
        for delivery in deliveries {
            match delivery {
                Delivery::Death(dead) => self.bury(dead, reducer),
                Delivery::Message(from, bytes) => {
                    let message = postcard::from_bytes(&bytes).map_err(|_| Malformed("a message cannot be decoded"))?;
                    self.receive(from, message, reducer)?;
                }
            }
            self.catch_up(reducer)?;
        }
        let next_payment = self.pay_debts(reducer);
        self.catch_up(reducer)?;
        let next_trade = self.trade(reducer);
        std::mem::take(&mut self.drops).into_iter().for_each(|(to, drops)| self.send(to, Message::Drop(drops)));
        std::mem::take(&mut self.releases).into_iter().for_each(|(to, names)| self.send(to, Message::Release(names)));
        Ok(next_payment.into_iter().chain(next_trade).min().filter(|&time| time < Time::MAX))
    }

    /// Tells when the last turn ended. A turn is spent on parcels, which cost their other end as much again.
    pub fn end_turn(&mut self, now: Time) {
        self.effort.waiting += 2 * (now - std::mem::replace(&mut self.now, now));
    }

    fn is_alive(&self, node: Node) -> bool {
        self.alive.get(usize::from(node)) == Some(&true)
    }

    fn send(&mut self, to: Node, message: Message) {
        if to == self.node {
            self.to_self.push_back(message);
        } else if self.is_alive(to) {
            self.outbox.push((to, message));
        }
    }

    fn holder(&self, name: Name) -> Node {
        self.lent.get(&name).map_or(name.node(), |loan| loan.0)
    }

    fn catch_up(&mut self, reducer: &mut dyn Reducer) -> Result<(), Malformed> {
        loop {
            if let Some(event) = reducer.next_event() {
                self.take_event(event, reducer);
            } else if let Some(message) = self.to_self.pop_front() {
                self.receive(self.node, message, reducer)?;
            } else {
                return Ok(());
            }
        }
    }

    fn take_event(&mut self, event: Event, reducer: &mut dyn Reducer) {
        match event {
            Event::Wanted { name, .. } if !self.is_alive(self.holder(name)) => reducer.give_up(name),
            Event::Wanted { name, also, reach } => {
                let holder = self.holder(name);
                also.iter().chain([&name]).for_each(|&name| self.marker.note(holder, name));
                self.correspondents.insert(holder);
                self.fetching.insert(name);
                self.balance.waits_for(self.now, holder);
                self.send(holder, Message::Fetch { name, also, reach });
            }
            Event::Dropped(name) => {
                self.fetching.remove(&name);
                if let Some((borrower, _)) = self.lent.remove(&name) {
                    self.releases.entry(borrower).or_default().push(name);
                } else if let Some(weight) = self.weights.drop(name) {
                    self.drops.entry(name.node()).or_default().push((name, weight));
                }
            }
            Event::Stale(name) => self.unshare(name, reducer),
            Event::Call { name, on, action } => {
                self.calls.insert(name, on);
                self.post(on, action, |action| Message::Call(name, action), reducer);
            }
            Event::Cancel { name, exception } => {
                if let Some(&on) = self.calls.get(&name) {
                    self.post(on, exception, |exception| Message::Cancel(name, exception), reducer);
                }
            }
            Event::Return { name, outcome } => {
                self.calls.remove(&name);
                self.post(name.node(), outcome, |outcome| Message::Return(name, outcome), reducer);
            }
            Event::Pressure => self.send(0, Message::Collect),
            Event::Snapshot { round, .. } if round != self.marker.round => {}
            Event::Snapshot { round, graph } => {
                let reached =
                    self.marker.take_snapshot(graph, |name| self.lent.get(&name).map_or(name.node(), |it| it.0));
                self.send(0, Message::Report(round, Report::Reached(reached)));
                self.early_marks
                    .take()
                    .into_iter()
                    .flatten()
                    .for_each(|names| self.obey(round, Order::Mark(names), reducer));
            }
        }
    }

    /// For a parcel that may have been packed for a dead node.
    fn post(
        &mut self,
        to: Node,
        mut parcel: Parcel,
        message: impl FnOnce(Parcel) -> Message,
        reducer: &mut dyn Reducer,
    ) {
        self.account_for(to, &mut parcel);
        self.send(to, message(parcel));
        if !self.is_alive(to) {
            self.write_off(to, reducer);
        }
    }

    /// Takes note of what a parcel is about to give another node, and sets its weights.
    fn account_for(&mut self, to: Node, parcel: &mut Parcel) {
        self.correspondents.insert(to);
        for Link { name, kind } in &mut parcel.links {
            match kind {
                LinkKind::Points { weight } => *weight = self.weights.give(*name, to),
                LinkKind::Lends { .. } | LinkKind::Returns { .. } => _ = self.lent.insert(*name, (to, None)),
                LinkKind::Copies { .. } => _ = self.twins.insert(*name, to),
                LinkKind::Recalls => {}
            }
            self.marker.note(self.holder(*name), *name);
        }
    }

    fn accept(
        &mut self,
        from: Node,
        purpose: Purpose,
        parcel: &Parcel,
        reducer: &mut dyn Reducer,
    ) -> Result<(), Malformed> {
        reducer.accept(from, purpose, parcel)?;
        for &Link { name, kind } in &parcel.links {
            match kind {
                LinkKind::Points { weight } if name.node() == self.node => self.take_back(name, weight, reducer),
                LinkKind::Points { weight } => self.weights.hold(name, weight),
                LinkKind::Lends { .. } | LinkKind::Returns { .. } => _ = self.borrowed.insert(name, false),
                LinkKind::Copies { .. } => _ = self.twins.insert(name, from),
                LinkKind::Recalls => {}
            }
        }
        Ok(())
    }

    fn take_back(&mut self, name: Name, weight: u64, reducer: &mut dyn Reducer) {
        if self.weights.take_back(name, weight) {
            self.release(name, reducer);
        }
    }

    fn release(&mut self, name: Name, reducer: &mut dyn Reducer) {
        self.weights.forget(name);
        self.borrowed.remove(&name);
        self.twins.remove(&name);
        self.debts.retain(|debt| debt.fetch.name != name);
        reducer.release(name);
    }

    /// Only a twin's maker ends it.
    fn unshare(&mut self, name: Name, reducer: &mut dyn Reducer) {
        if let Some(&peer) = self.twins.get(&name).filter(|_| name.node() == self.node) {
            reducer.retire(name);
            self.send(peer, Message::Unshare(name));
        }
    }

    fn receive(&mut self, from: Node, message: Message, reducer: &mut dyn Reducer) -> Result<(), Malformed> {
        match message {
            Message::Ask(count) => self.give_tasks(from, count.min(LARGEST_GIFT), reducer),
            Message::NoWork => self.balance.was_refused(self.now, from, self.alive.len()),
            Message::Offer => match self.appetite(reducer) {
                count @ 1.. if self.balance.takes_offer(from) => self.send(from, Message::Ask(count)),
                _ => self.send(from, Message::Busy),
            },
            Message::Busy => self.balance.offer_was_declined(self.now, from),
            Message::Task(name, parcel) => {
                self.accept(from, Purpose::Task(name), &parcel, reducer)?;
                self.owe_value_of_task(from, name, &parcel);
                self.balance.was_given_work(from);
            }
            Message::Fetch { name, also, reach } => self.owe(Fetch { asker: from, name, also, reach, demanded: true }),
            Message::Answer { names, parcel, verdict } => {
                verdict.into_iter().for_each(|(task, waste)| self.judge(task, waste));
                self.accept(from, Purpose::Answer(&names), &parcel, reducer)?;
            }
            Message::Refusal(name, waste) => {
                self.judge(name, Some(waste));
                self.fetching.remove(&name);
                reducer.give_up(name);
            }
            Message::Call(name, action) => {
                self.calls.insert(name, from);
                self.accept(from, Purpose::Call(name), &action, reducer)?;
            }
            Message::Cancel(name, exception) => self.accept(from, Purpose::Cancel(name), &exception, reducer)?,
            Message::Return(name, outcome) => {
                self.calls.remove(&name);
                self.accept(from, Purpose::Return(name), &outcome, reducer)?;
            }
            Message::Drop(drops) => drops.into_iter().for_each(|(name, weight)| self.take_back(name, weight, reducer)),
            Message::Release(names) => names.into_iter().for_each(|name| self.release(name, reducer)),
            Message::Unshare(name) => {
                self.release(name, reducer);
                self.send(from, Message::Unshared(name));
            }
            Message::Unshared(name) => self.release(name, reducer),
            Message::Flush(round) => self.send(from, Message::Flushed(round)),
            Message::Flushed(round) => {
                if round == self.marker.round && self.marker.unflushed.remove(&from) {
                    self.report_if_flushed();
                }
            }
            Message::Collect => self.command(Coordinator::request),
            Message::Order(round, order) => self.obey(round, order, reducer),
            Message::Report(round, _) if round != self.coordinator.round => {}
            Message::Report(_, report) => {
                self.command(|coordinator, alive| coordinator.take_report(report, alive));
                if self.coordinator.is_due() {
                    self.command(Coordinator::restart);
                }
            }
        }
        Ok(())
    }

    fn command(&mut self, step: impl FnOnce(&mut Coordinator, &[bool]) -> Vec<(Node, Order)>) {
        for (to, order) in step(&mut self.coordinator, &self.alive) {
            self.send(to, Message::Order(self.coordinator.round, order));
        }
    }

    /// See Note [Global mark].
    fn obey(&mut self, round: u64, order: Order, reducer: &mut dyn Reducer) {
        match order {
            Order::Prepare => {
                self.twins.keys().copied().collect::<Vec<_>>().into_iter().for_each(|name| self.unshare(name, reducer));
                let candidates = self.weights.exports().chain(self.borrowed.keys().copied()).collect();
                let others: FxHashSet<_> =
                    self.correspondents.iter().copied().filter(|&it| self.is_alive(it)).collect();
                others.iter().for_each(|&other| self.send(other, Message::Flush(round)));
                (self.marker, self.early_marks) = (Marker::new(round, candidates, others), Some(Vec::new()));
                reducer.begin_mark();
                self.report_if_flushed();
            }
            Order::Snapshot => reducer.take_snapshot(round),
            Order::Mark(names) if let Some(early) = &mut self.early_marks => early.push(names),
            Order::Mark(names) => {
                let reached = self.marker.mark(&names);
                self.send(0, Message::Report(round, Report::Reached(reached)));
            }
            Order::Sweep => {
                self.marker.sweep().into_iter().for_each(|name| self.release(name, reducer));
                reducer.end_mark();
            }
        }
    }

    fn report_if_flushed(&mut self) {
        if self.marker.unflushed.is_empty() {
            self.send(0, Message::Report(self.marker.round, Report::Ready));
        }
    }

    fn bury(&mut self, dead: Node, reducer: &mut dyn Reducer) {
        self.alive[usize::from(dead)] = false;
        self.balance.forget(dead);
        self.write_off(dead, reducer);
        if self.node == 0 {
            self.command(Coordinator::restart);
        }
    }

    /// Ends all dealings with a dead node.
    fn write_off(&mut self, dead: Node, reducer: &mut dyn Reducer) {
        self.debts.retain(|debt| debt.fetch.asker != dead);
        for (name, _) in self.calls.extract_if(|_, peer| *peer == dead) {
            if name.node() == dead { reducer.abandon(name) } else { reducer.give_up(name) }
        }
        self.lent.iter().filter(|(_, loan)| loan.0 == dead).for_each(|(&name, _)| reducer.give_up(name));
        self.fetching.extract_if(|name| name.node() == dead).for_each(|name| reducer.give_up(name));
        let twins = self.twins.iter().filter(|(_, peer)| **peer == dead).map(|it| it.0);
        for name in self.borrowed.keys().filter(|name| name.node() == dead).chain(twins).copied().collect::<Vec<_>>() {
            reducer.abandon(name);
            self.release(name, reducer);
        }
    }

    /// How many tasks this node could start.
    fn appetite(&self, reducer: &dyn Reducer) -> usize {
        let load = reducer.load();
        if load.idle > 0 && self.open_tasks() < MOST_OPEN_TASKS * load.workers { load.idle } else { 0 }
    }

    /// Asks for work or offers some, and gives when to think of that again.
    fn trade(&mut self, reducer: &mut dyn Reducer) -> Option<Time> {
        let (now, load, appetite) = (self.now, reducer.load(), self.appetite(reducer));
        self.was_idle = load.idle == load.workers;
        if appetite > 0
            && self.balance.next_ask().is_some_and(|time| time <= now)
            && let Some(victim) = self.balance.choose_victim(&self.alive)
        {
            self.send(victim, Message::Ask(appetite));
        }
        if self.balance.next_offer().is_some_and(|time| time <= now) {
            if load.idle > 0 || reducer.next_task(&|kind| self.balance.is_worth_sending(now, kind)).is_none() {
                self.balance.has_nothing_to_offer(now);
            } else if let Some(taker) = self.balance.choose_taker(&self.alive) {
                self.send(taker, Message::Offer);
            }
        }
        self.balance.next_ask().filter(|_| appetite > 0).into_iter().chain(self.balance.next_offer()).min()
    }

    fn give_tasks(&mut self, to: Node, count: usize, reducer: &mut dyn Reducer) {
        let (now, mut given, mut failed) = (self.now, 0, 0);
        while given < count
            && failed < FAILED_ATTEMPTS
            && let Some(kind) = reducer.next_task(&|kind| self.balance.is_worth_sending(now, kind))
        {
            let Some(mut task) = reducer.lend_task(to) else {
                self.balance.judge(now, kind, Some(0));
                failed += 1;
                continue;
            };
            self.account_for(to, &mut task.parcel);
            self.lent.insert(task.name, (to, Some(kind)));
            self.send(to, Message::Task(task.name, task.parcel));
            given += 1;
        }
        self.balance.was_asked(to, given > 0);
        if given == 0 {
            self.send(to, Message::NoWork);
        }
    }

    fn judge(&mut self, task: Name, waste: Option<Time>) {
        if let Some(&(_, Some(kind))) = self.lent.get(&task) {
            self.balance.judge(self.now, kind, waste);
        }
    }
}
