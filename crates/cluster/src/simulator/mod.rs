//! Drives the exchange and the manager of many nodes in virtual time. A run depends only on its scenario.

mod heap;

use crate::exchange::{Delivery, Exchange, Frame, TICK};
use crate::manager::Manager;
use crate::{Distribution, MICROSECOND, MILLISECOND, SECOND, Settings, Time, Topology, encode};
use heap::Heap;
use idler_runtime::remote::{Malformed, Node};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// What a node's worker spends on each message that it sends or receives.
const MESSAGE_TIME: Time = 10 * MICROSECOND;

/// How long a run may take beyond its work, and how long garbage then has to go.
const SLACK: Time = 120 * SECOND;

/// Times are in nanoseconds.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub seed: u64,
    pub nodes: usize,
    pub settings: Settings,
    pub leaves: u64,
    pub leaf_time: Time,
    /// Of one hop. A frame takes a nanosecond for each byte besides.
    pub latency: Time,
    /// If it is not zero, frames are delayed by up to this and so reordered, links are often full, cells
    /// are mutated and collected, and in the end all garbage must go.
    pub jitter: Time,
    pub deaths: Vec<(Time, Node)>,
}

impl Scenario {
    /// A small cluster on a bad day.
    pub fn hostile(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let nodes = random.usize(2..=9);
        let (topology, distribution) = (Topology::ALL[random.usize(..4)].1, Distribution::ALL[random.usize(..3)].1);
        let deaths =
            (0..random.usize(..4)).map(|_| (random.u64(..100 * MILLISECOND), random.usize(1..nodes) as Node)).collect();
        Scenario {
            seed,
            nodes,
            settings: Settings { topology, distribution },
            leaves: random.u64(50..400),
            leaf_time: MILLISECOND,
            latency: 10 * MICROSECOND,
            jitter: MICROSECOND << random.u8(2..13),
            deaths,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Figures {
    /// The time that the leaves need, out of all that the nodes had.
    pub efficiency: f64,
    pub messages: u64,
    pub forwarded: u64,
}

enum Happening {
    Arrival(Frame),
    Tick,
    Turn,
    LeafCounted,
    /// Or a collection.
    Mutation,
    Death,
}

struct Machine {
    exchange: Exchange,
    manager: Manager,
    heap: Heap,
    is_dead: bool,
    next_turn: Option<Time>,
    /// What messages have cost since its leaf began.
    overhead: Time,
}

struct Simulation<'a> {
    scenario: &'a Scenario,
    random: fastrand::Rng,
    now: Time,
    agenda: BTreeMap<(Time, u64), (Node, Happening)>,
    planned: u64,
    machines: Vec<Machine>,
    /// Until when cells are mutated.
    mutates_until: Time,
}

/// Fails if a task is lost or repeated without cause, an object is freed early, or garbage stays.
pub fn simulate(scenario: &Scenario) -> Result<Figures, String> {
    let machine = |node| {
        let mut exchange = Exchange::new(node, scenario.nodes);
        exchange.use_topology(scenario.settings.topology);
        let manager = Manager::new(node, scenario.nodes, scenario.settings.distribution, scenario.seed);
        Machine { exchange, manager, heap: Heap::new(node), is_dead: false, next_turn: None, overhead: 0 }
    };
    let mut simulation = Simulation {
        scenario,
        random: fastrand::Rng::with_seed(!scenario.seed),
        now: 0,
        agenda: BTreeMap::new(),
        planned: 0,
        machines: (0..scenario.nodes as Node).map(machine).collect(),
        mutates_until: 150 * MILLISECOND,
    };
    simulation.run().map_err(|fault| format!("{fault}, after {} ms of {scenario:?}", simulation.now / MILLISECOND))
}

/// Gives node 0 of three whatever bytes, each as a whole frame or else as a message from node 1.
pub fn receive(inputs: &[(bool, &[u8])]) -> Result<(), Malformed> {
    let (mut exchange, mut heap) = (Exchange::new(0, 3), Heap::new(0));
    let mut manager = Manager::new(0, 3, Distribution::Hybrid, 0);
    heap.start_main(100);
    for (now, &(is_frame, bytes)) in (0..).step_by(MILLISECOND as usize).zip(inputs) {
        if is_frame {
            exchange.receive(now, Frame::decode(bytes)?)?;
        } else {
            exchange.deliveries.push_back(Delivery::Message(1, bytes.to_vec()));
        }
        exchange.transmit(now, |_, _| Ok(()));
        manager.turn(now, exchange.deliveries.drain(..), &mut heap)?;
    }
    Ok(())
}

impl Simulation<'_> {
    fn plan(&mut self, after: Time, node: Node, happening: Happening) {
        self.planned += 1;
        self.agenda.insert((self.now + after, self.planned), (node, happening));
    }

    fn living(&self) -> impl Iterator<Item = &Machine> {
        self.machines.iter().filter(|machine| !machine.is_dead)
    }

    fn run(&mut self) -> Result<Figures, String> {
        let &Scenario { nodes, leaves, leaf_time, jitter, ref deaths, .. } = self.scenario;
        self.machines[0].heap.start_main(leaves);
        for node in 0..nodes as Node {
            self.plan(0, node, Happening::Turn);
            self.plan(TICK * Time::from(node) / nodes as Time, node, Happening::Tick);
            (jitter > 0).then(|| self.plan(0, node, Happening::Mutation));
        }
        deaths.iter().for_each(|&(time, node)| self.plan(time, node, Happening::Death));
        let result = loop {
            self.step()?;
            match self.machines[0].heap.take_result() {
                Some(result) => break result,
                None if self.now > leaves * leaf_time + SLACK => return Err("a task was lost".into()),
                None => {}
            }
        };
        let sum = |count: fn(&Machine) -> u64| self.machines.iter().map(count).sum();
        let figures = Figures {
            efficiency: (leaves * leaf_time) as f64 / (self.now as f64 * nodes as f64),
            messages: sum(|machine| machine.exchange.messages_sent),
            forwarded: sum(|machine| machine.exchange.frames_forwarded),
        };
        let counted = sum(|machine| machine.heap.leaves_counted);
        if result != leaves || deaths.is_empty() && counted != leaves {
            return Err(format!("the result is {result}, and {counted} leaves were counted"));
        }
        (jitter > 0).then(|| self.clean_up()).transpose()?;
        Ok(figures)
    }

    fn clean_up(&mut self) -> Result<(), String> {
        // Mutation goes on over the deaths, so that the marks which follow them meet it.
        self.mutates_until = self.now + 100 * MILLISECOND;
        let deadline = self.now + SLACK;
        while self.now < self.mutates_until {
            self.step()?;
        }
        while !self.living().all(|machine| machine.heap.is_empty() && machine.manager.is_clean()) {
            self.check_pointers()?;
            self.machines.iter_mut().for_each(|machine| machine.heap.drop_roots());
            self.machines[0].heap.ask_for_mark();
            let pause = self.now + 200 * MILLISECOND;
            while self.now < pause {
                self.step()?;
            }
            if self.now > deadline {
                return Err("garbage has leaked".into());
            }
        }
        Ok(())
    }

    /// Whatever a living node can reach on another must be there.
    fn check_pointers(&self) -> Result<(), String> {
        let mut pending: Vec<_> = self.living().flat_map(|it| it.heap.imports_behind(None)).flatten().collect();
        let mut seen = FxHashSet::default();
        while let Some(name) = pending.pop() {
            let owner = &self.machines[usize::from(name.node())];
            if !owner.is_dead && seen.insert(name) {
                pending.extend(owner.heap.imports_behind(Some(name)).ok_or("an object was freed early")?);
            }
        }
        Ok(())
    }

    fn step(&mut self) -> Result<(), String> {
        let ((now, _), (node, happening)) = self.agenda.pop_first().expect("node 0 ticks for ever");
        let machine = &mut self.machines[usize::from(node)];
        self.now = now;
        let takes_turn = match happening {
            _ if machine.is_dead => return Ok(()),
            Happening::Death => {
                machine.is_dead = true;
                return Ok(());
            }
            Happening::Arrival(frame) => machine.exchange.receive(now, frame).map(|()| false).map_err(|it| it.0)?,
            Happening::Tick => {
                machine.exchange.tick(now);
                self.plan(TICK, node, Happening::Tick);
                false
            }
            Happening::Turn => machine.next_turn.take_if(|time| *time <= now).is_some() || now == 0,
            Happening::LeafCounted if machine.overhead > 0 => {
                let overhead = std::mem::take(&mut machine.overhead);
                self.plan(overhead, node, Happening::LeafCounted);
                false
            }
            Happening::LeafCounted => {
                machine.heap.is_busy = false;
                true
            }
            Happening::Mutation => self.mutate(node).map(|()| true)?,
        };
        if takes_turn || !self.machines[usize::from(node)].exchange.deliveries.is_empty() {
            self.turn(node).map_err(|Malformed(cause)| cause)?;
        }
        self.transmit(node);
        Ok(())
    }

    fn mutate(&mut self, node: Node) -> Result<(), String> {
        let (heap, mutates) = (&mut self.machines[usize::from(node)].heap, self.now < self.mutates_until);
        match self.random.u8(..if mutates { 40 } else { 5 }) {
            0 if mutates => heap.ask_for_mark(),
            0..5 => heap.collect(),
            5 => self.check_pointers()?,
            _ => heap.mutate(&mut self.random, self.scenario.nodes),
        }
        let pause = self.random.u64(..if mutates { 2 } else { 40 } * MILLISECOND);
        self.plan(pause, node, Happening::Mutation);
        Ok(())
    }

    fn turn(&mut self, node: Node) -> Result<(), Malformed> {
        let (now, machine) = (self.now, &mut self.machines[usize::from(node)]);
        let Machine { exchange, manager, heap, .. } = machine;
        let (was_busy, mut deliveries) = (heap.is_busy, std::mem::take(&mut exchange.deliveries));
        if deliveries.iter().any(|it| matches!(it, &Delivery::Death(dead) if dead == 0 || dead == node)) {
            return Err(Malformed("a living node was declared dead"));
        }
        let mut messages = deliveries.len();
        (!heap.is_busy).then(|| heap.run());
        let mut next = manager.turn(now, deliveries.drain(..), heap)?;
        // What the turn brought may be work, and that work may need a turn at once.
        while !heap.is_busy && idler_runtime::remote::Reducer::load(heap).idle == 0 {
            heap.run();
            next = manager.turn(now, [], heap)?;
        }
        messages += manager.outbox.len();
        manager.outbox.drain(..).for_each(|(to, message)| exchange.send(to, message.lane(), &encode(&message)));
        machine.overhead = if heap.is_busy { machine.overhead + messages as Time * MESSAGE_TIME } else { 0 };
        let (begins_leaf, sooner) =
            (heap.is_busy && !was_busy, next.filter(|&next| machine.next_turn.is_none_or(|it| next < it)));
        machine.next_turn = sooner.or(machine.next_turn);
        sooner.into_iter().for_each(|time| self.plan(time.saturating_sub(now), node, Happening::Turn));
        begins_leaf.then(|| self.plan(self.scenario.leaf_time, node, Happening::LeafCounted));
        Ok(())
    }

    fn transmit(&mut self, node: Node) {
        let Scenario { latency, jitter, .. } = *self.scenario;
        let Simulation { random, now, agenda, planned, machines, .. } = self;
        machines[usize::from(node)].exchange.transmit(*now, |to, frame| {
            if jitter > 0 && random.u8(..16) == 0 {
                return Err(frame);
            }
            *planned += 1;
            let delay = latency + frame.segment.len() as Time + random.u64(..=jitter);
            agenda.insert((*now + delay, *planned), (to, Happening::Arrival(frame)));
            Ok(())
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_are_no_message_are_an_error() {
        for bytes in [&[][..], &[99], &[4, 1], &[6, 255, 255, 255, 255, 255, 255, 255, 255, 127]] {
            assert!(receive(&[(false, bytes)]).is_err() && receive(&[(true, bytes)]).is_err(), "{bytes:?}");
        }
    }
}
