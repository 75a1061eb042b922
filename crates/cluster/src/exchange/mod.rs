//! The communication unit: exactly-once, ordered delivery between any two nodes, and knowing who has died.
//!
//! Note [Deaths]
//!
//! Every node sends heartbeats to node 0, which alone declares a death and tells the rest. From then on
//! the node is ignored, even if it was only slow. Frames that it was to forward are sent again, around it.

mod channel;

use crate::topology::{Routes, Topology};
use crate::{MILLISECOND, SECOND, Time};
use channel::Channel;
use idler_runtime::remote::{Malformed, Node};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, VecDeque};

pub const LARGEST_FRAME: usize = channel::LARGEST_SEGMENT + 64;

/// How often `tick` is to be called.
pub const TICK: Time = 20 * MILLISECOND;

const HEARTBEAT: Time = 500 * MILLISECOND;
const DEADLY_SILENCE: Time = 5 * SECOND;

/// Node 0 is given longer, since nothing is gained by giving it up.
const LEADER_SILENCE: Time = 30 * SECOND;

/// Past this, frames of work for one neighbour are dropped, to be sent again by their origin.
const LINK_BYTES: usize = 4 << 20;

/// Each has channels and buffers of its own, so that work never holds up control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Lane {
    /// Always goes directly.
    Control,
    Work,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Frame {
    origin: Node,
    destination: Node,
    hops: u16,
    lane: Lane,
    /// How many segments the origin has received from the destination.
    acknowledged: u64,
    number: u64,
    /// Empty in a mere acknowledgement or heartbeat.
    #[serde(with = "serde_bytes")]
    pub segment: Vec<u8>,
}

impl Frame {
    pub fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        postcard::from_bytes(bytes).map_err(|_| Malformed("a frame cannot be decoded"))
    }
}

pub enum Delivery {
    Message(Node, Vec<u8>),
    /// It may be this node's own, or that of node 0.
    Death(Node),
}

/// The first byte of a message on a channel.
const ORDINARY: u8 = 0;
const OBITUARY: u8 = 1;

/// The frames that wait for one neighbour, by lane.
#[derive(Default)]
struct Link {
    frames: [VecDeque<Frame>; 2],
    bytes: usize,
}

pub struct Exchange {
    node: Node,
    alive: Vec<bool>,
    topology: Topology,
    routes: Routes,
    channels: FxHashMap<(Node, Lane), Channel>,
    /// The channels that may have something to send now, and those that may have later.
    stirred: Vec<(Node, Lane)>,
    timed: BTreeSet<(Node, Lane)>,
    /// Only those on which something waits.
    links: FxHashMap<Node, Link>,
    /// For each node that this one watches, how long it has been silent.
    silences: Vec<Time>,
    last_tick: Time,
    next_heartbeat: Time,
    pub deliveries: VecDeque<Delivery>,
    /// While this is false, senders of work run out of credit.
    pub has_room: bool,
    pub messages_sent: u64,
    pub frames_forwarded: u64,
}

impl Exchange {
    /// It starts with the full topology.
    pub fn new(node: Node, nodes: usize) -> Self {
        Exchange {
            node,
            alive: vec![true; nodes],
            topology: Topology::Full,
            routes: Routes::default(),
            channels: FxHashMap::default(),
            stirred: Vec::new(),
            timed: BTreeSet::new(),
            links: FxHashMap::default(),
            silences: vec![0; if node == 0 { nodes } else { 1 }],
            last_tick: 0,
            next_heartbeat: 0,
            deliveries: VecDeque::new(),
            has_room: true,
            messages_sent: 0,
            frames_forwarded: 0,
        }
    }

    pub fn use_topology(&mut self, topology: Topology) {
        (self.topology, self.routes) = (topology, Routes::new(topology, self.node, &self.alive));
    }

    pub fn is_alive(&self, node: Node) -> bool {
        self.alive.get(usize::from(node)) == Some(&true)
    }

    pub fn living_others(&self) -> Vec<Node> {
        (0..self.alive.len() as Node).filter(|&other| other != self.node && self.is_alive(other)).collect()
    }

    /// Whether frames wait for a neighbour to have room.
    pub fn is_held_up(&self) -> bool {
        !self.links.is_empty()
    }

    /// Whether a message waits for credit.
    pub fn has_unsent(&self) -> bool {
        self.channels.values().any(Channel::has_unsent)
    }

    pub fn send(&mut self, to: Node, lane: Lane, message: &[u8]) {
        self.messages_sent += 1;
        self.write(to, lane, &[&[ORDINARY], message]);
    }

    fn write(&mut self, to: Node, lane: Lane, parts: &[&[u8]]) {
        if self.is_alive(to) {
            self.channels.entry((to, lane)).or_default().write(parts);
            self.stirred.push((to, lane));
        }
    }

    pub fn receive(&mut self, now: Time, mut frame: Frame) -> Result<(), Malformed> {
        let Frame { origin, destination, lane, .. } = frame;
        if usize::from(origin.max(destination)) >= self.alive.len() {
            return Err(Malformed("a frame names a node that does not exist"));
        } else if !self.is_alive(origin) || !self.is_alive(destination) || origin == self.node && destination == origin
        {
            return Ok(());
        } else if destination != self.node {
            // Tables disagree while news of a death spreads, and then a frame can go in circles.
            if usize::from(frame.hops) < self.alive.len() {
                (frame.hops, self.frames_forwarded) = (frame.hops + 1, self.frames_forwarded + 1);
                self.queue(frame);
            }
            return Ok(());
        }
        self.silences.get_mut(usize::from(origin)).into_iter().for_each(|silence| *silence = 0);
        let (channel, mut messages) = (self.channels.entry((origin, lane)).or_default(), Vec::new());
        channel.take_acknowledgement(now, frame.acknowledged);
        if !frame.segment.is_empty() {
            channel.take_segment(now, frame.number, frame.segment, |message| messages.push(message.to_vec()));
        }
        self.stirred.push((origin, lane));
        for mut message in messages {
            match message[..] {
                [ORDINARY, ..] => {
                    message.remove(0);
                    self.deliveries.push_back(Delivery::Message(origin, message));
                }
                [OBITUARY, low, high] if origin == 0 => self.bury(Node::from_le_bytes([low, high])),
                _ => return Err(Malformed("a message is of no known kind")),
            }
        }
        Ok(())
    }

    /// For the death of node 0, or for node 0 to declare another's. See Note [Deaths].
    pub fn declare_dead(&mut self, dead: Node) {
        if self.node == 0 && self.is_alive(dead) {
            for other in self.living_others() {
                self.write(other, Lane::Control, &[&[OBITUARY], &dead.to_le_bytes()]);
            }
        }
        self.bury(dead);
    }

    fn bury(&mut self, dead: Node) {
        if self.is_alive(dead) {
            self.alive[usize::from(dead)] = false;
            self.use_topology(self.topology);
            self.links.remove(&dead);
            self.channels.retain(|key, _| key.0 != dead);
            self.channels.values_mut().for_each(Channel::hurry);
            self.deliveries.push_back(Delivery::Death(dead));
        }
    }

    pub fn tick(&mut self, now: Time) {
        // Time in which this node did not run itself, as when the whole job is suspended, does not count.
        let elapsed = (now - std::mem::replace(&mut self.last_tick, now)).min(10 * TICK);
        let beats = now >= self.next_heartbeat;
        self.next_heartbeat = if beats { now + HEARTBEAT } else { self.next_heartbeat };
        for watched in (0..self.silences.len() as Node).filter(|&it| it != self.node).collect::<Vec<_>>() {
            self.silences[usize::from(watched)] += elapsed;
            if self.silences[usize::from(watched)] > if watched == 0 { LEADER_SILENCE } else { DEADLY_SILENCE } {
                self.declare_dead(watched);
            } else if beats && self.is_alive(watched) && !self.has_control_waiting(watched) {
                self.channels.entry((watched, Lane::Control)).or_default();
                self.emit((watched, Lane::Control), 0, Vec::new());
            }
        }
        for key in std::mem::take(&mut self.timed) {
            let overdue = self.channels.get_mut(&key).map(|channel| channel.overdue(now)).unwrap_or_default();
            if !self.links.contains_key(&self.next_hop(key.0, key.1)) {
                overdue.into_iter().for_each(|(number, segment)| self.emit(key, number, segment));
            }
            self.stirred.push(key);
        }
    }

    /// Such a frame is as good as a heartbeat. Waiting work is not, as it may all be other nodes'.
    fn has_control_waiting(&self, neighbour: Node) -> bool {
        self.links.get(&neighbour).is_some_and(|link| !link.frames[Lane::Control as usize].is_empty())
    }

    fn emit(&mut self, (destination, lane): (Node, Lane), number: u64, segment: Vec<u8>) {
        let Some(channel) = self.channels.get_mut(&(destination, lane)) else { return };
        let acknowledged = channel.report(self.has_room || lane == Lane::Control);
        self.queue(Frame { origin: self.node, destination, hops: 0, lane, acknowledged, number, segment });
    }

    /// Of the neighbours on shortest paths, the one that has least waiting for it.
    fn next_hop(&self, destination: Node, lane: Lane) -> Node {
        let waiting = |neighbour: &Node| self.links.get(neighbour).map_or(0, |link| link.bytes);
        self.routes.towards(destination).min_by_key(waiting).filter(|_| lane == Lane::Work).unwrap_or(destination)
    }

    fn queue(&mut self, frame: Frame) {
        let link = self.links.entry(self.next_hop(frame.destination, frame.lane)).or_default();
        if frame.lane == Lane::Control || link.bytes < LINK_BYTES {
            link.bytes += frame.segment.len() + size_of::<Frame>();
            link.frames[frame.lane as usize].push_back(frame);
        }
    }

    /// Hands `carry` each frame that can go, with its neighbour. It gives back what that has no room for.
    pub fn transmit(&mut self, now: Time, mut carry: impl FnMut(Node, Frame) -> Result<(), Frame>) {
        while let Some(key) = self.stirred.pop() {
            while let Some((number, segment)) = self.channels.get_mut(&key).and_then(|channel| channel.cut(now)) {
                self.emit(key, number, segment);
            }
            let has_room = self.has_room || key.1 == Lane::Control;
            if has_room && self.channels.get(&key).is_some_and(|channel| channel.must_report(now)) {
                self.emit(key, 0, Vec::new());
            }
            if self.channels.get(&key).is_some_and(Channel::needs_timer) {
                self.timed.insert(key);
            }
        }
        self.links.retain(|&neighbour, link| {
            for frames in &mut link.frames {
                while let Some(frame) = frames.pop_front() {
                    let bytes = frame.segment.len() + size_of::<Frame>();
                    if let Err(frame) = carry(neighbour, frame) {
                        frames.push_front(frame);
                        return true;
                    }
                    link.bytes -= bytes;
                }
            }
            false
        });
    }

    /// A frame that means nothing to its receiver, this node.
    pub fn nudge(&self) -> Frame {
        let node = self.node;
        Frame {
            origin: node,
            destination: node,
            hops: 0,
            lane: Lane::Control,
            acknowledged: 0,
            number: 0,
            segment: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_come_once_and_in_order_over_a_lossy_ring() {
        for seed in 0..20 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut nodes: Vec<_> = (0..5).map(|node| Exchange::new(node, 5)).collect();
            nodes.iter_mut().for_each(|node| node.use_topology(Topology::Ring));
            let length = |random: &mut fastrand::Rng| {
                if random.u8(..10) == 0 { random.usize(..300_000) } else { random.usize(..50) }
            };
            let sent: Vec<_> = (0..40).map(|index| vec![index; length(&mut random)]).collect();
            sent.iter().for_each(|message| nodes[1].send(3, Lane::Work, message));
            let mut wire: Vec<(Node, Frame)> = Vec::new();
            for now in (0..60 * SECOND).step_by(TICK as usize) {
                for node in &mut nodes {
                    node.tick(now);
                    node.transmit(now, |to, frame| {
                        if random.u8(..20) == 0 { Err(frame) } else { Ok(()).inspect(|()| wire.push((to, frame))) }
                    });
                }
                random.shuffle(&mut wire);
                for (to, frame) in
                    wire.drain(..).filter(|(_, frame)| frame.lane == Lane::Control || random.u8(..10) > 0)
                {
                    nodes[usize::from(to)].receive(now, frame).unwrap();
                }
            }
            let message =
                |delivery| if let Delivery::Message(1, message) = delivery { message } else { panic!("seed {seed}") };
            assert!(nodes[3].deliveries.drain(..).map(message).eq(sent), "seed {seed}");
            assert!(nodes[2].frames_forwarded > 0);
        }
    }

    #[test]
    fn a_node_that_is_busy_forwarding_is_not_taken_for_dead() {
        let (mut leader, mut forwarder) = (Exchange::new(0, 3), Exchange::new(1, 3));
        let work =
            |number| Frame { origin: 2, destination: 0, lane: Lane::Work, number, ..Exchange::new(2, 3).nudge() };
        for now in (0..2 * DEADLY_SILENCE).step_by(TICK as usize) {
            // Two frames come for each that the link takes.
            (0..2).for_each(|number| forwarder.receive(now, work(number)).unwrap());
            forwarder.tick(now);
            leader.tick(now);
            let mut has_room = true;
            forwarder.transmit(now, |_, frame| match std::mem::take(&mut has_room) {
                true => Ok(()).inspect(|()| leader.receive(now, frame).unwrap()),
                false => Err(frame),
            });
        }
        assert!(leader.is_alive(1));
    }

    #[test]
    fn a_receiver_without_room_stops_its_sender() {
        let (mut sender, mut receiver) = (Exchange::new(0, 2), Exchange::new(1, 2));
        (0..100).for_each(|_| sender.send(1, Lane::Work, &[0; 100_000]));
        let mut run = |receiver: &mut Exchange, times: std::ops::Range<Time>| {
            for now in times.map(|tick| tick * TICK) {
                receiver.tick(now);
                sender.transmit(now, |_, frame| Ok(()).inspect(|()| receiver.receive(now, frame).unwrap()));
                receiver.transmit(now, |_, frame| Ok(()).inspect(|()| sender.receive(now, frame).unwrap()));
            }
            receiver.deliveries.len()
        };
        receiver.has_room = false;
        assert_eq!(run(&mut receiver, 0..50), 5);
        receiver.has_room = true;
        assert_eq!(run(&mut receiver, 50..100), 100);
    }
}
