//! When a node asks for work or offers it, and which tasks are worth sending.

use crate::{MICROSECOND, MILLISECOND, SECOND, Time};
use idler_runtime::remote::{Node, TaskKind};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Distribution {
    /// Idle nodes ask.
    Passive,
    /// Busy nodes offer. An idle one asks only a node that it has dealings with.
    Active,
    /// Both. Offers are soon given up when they find only busy nodes.
    #[default]
    Hybrid,
}

impl Distribution {
    pub const ALL: [(&str, Distribution); 3] =
        [("passive", Distribution::Passive), ("active", Distribution::Active), ("hybrid", Distribution::Hybrid)];
}

const SHORTEST_PAUSE: Time = 100 * MICROSECOND;

/// Most fetches are answered within this time, so a node that waits for one is not idle yet.
const FETCH_TIME: Time = 300 * MICROSECOND;

/// How seldom a node without sparks looks whether it has some.
const LONGEST_LOOK: Time = 8 * MILLISECOND;

const FIRST_BAN: Time = 2 * MILLISECOND;
const LONGEST_BAN: Time = 2 * SECOND;

/// A ban is long enough that at most one part in this many of the time is wasted.
const WASTE_SHARE: Time = 32;

const HUNGRY_REMEMBERED: usize = 64;

/// A wait that doubles with each failure.
#[derive(Clone, Copy, Default)]
struct BackOff {
    until: Time,
    length: Time,
}

impl BackOff {
    fn fail(&mut self, now: Time, shortest: Time, longest: Time) {
        self.length = (2 * self.length).clamp(shortest, longest);
        self.until = now + self.length;
    }
}

pub struct Balance {
    distribution: Distribution,
    node: Node,
    random: fastrand::Rng,
    /// The nodes whose answer to an `Ask` is awaited.
    asked: Vec<Node>,
    asking: BackOff,
    /// A node that is likely to have work: it gave some, or has what this one waits for.
    lead: Option<Node>,
    offered_to: Option<Node>,
    offering: BackOff,
    looking: BackOff,
    /// Those that were refused last.
    hungry: Vec<Node>,
    bans: FxHashMap<TaskKind, BackOff>,
}

impl Balance {
    pub fn new(distribution: Distribution, node: Node, seed: u64) -> Self {
        Balance {
            distribution,
            node,
            random: fastrand::Rng::with_seed(seed << Node::BITS | u64::from(node)),
            asked: Vec::new(),
            asking: BackOff::default(),
            lead: None,
            offered_to: None,
            offering: BackOff::default(),
            looking: BackOff::default(),
            hungry: Vec::new(),
            bans: FxHashMap::default(),
        }
    }

    fn any_other(&mut self, alive: &[bool]) -> Option<Node> {
        let start = self.random.usize(..alive.len());
        (start..alive.len())
            .chain(0..start)
            .find(|&other| alive[other] && other != usize::from(self.node))
            .map(|it| it as Node)
    }

    /// When this node, if it is idle, may ask next.
    pub fn next_ask(&self) -> Option<Time> {
        (self.asked.is_empty() && (self.distribution != Distribution::Active || self.lead.is_some()))
            .then_some(self.asking.until)
    }

    pub fn choose_victim(&mut self, alive: &[bool]) -> Option<Node> {
        // A list of sparks is often all at node 0.
        let leader = (self.node != 0 && self.random.u8(..8) == 0).then_some(0);
        let victim =
            self.lead.take().filter(|&lead| alive[usize::from(lead)]).or(leader).or_else(|| self.any_other(alive));
        self.asked.extend(victim);
        self.asking.until = if victim.is_some() { self.asking.until } else { Time::MAX };
        victim
    }

    /// For an idle node. Gives whether to ask the node that offers.
    pub fn takes_offer(&mut self, from: Node) -> bool {
        let takes = self.asked.len() < 2;
        self.asked.extend(takes.then_some(from));
        takes
    }

    pub fn was_given_work(&mut self, by: Node) {
        self.asked.retain(|&other| other != by);
        (self.lead, self.asking) = (Some(by), BackOff::default());
        (self.looking, self.offering) = (BackOff::default(), BackOff { until: 0, ..self.offering });
    }

    /// The more nodes there are, the longer each waits, so that one with work is not kept from it.
    pub fn was_refused(&mut self, now: Time, by: Node, nodes: usize) {
        self.asked.retain(|&other| other != by);
        let longest = (4 * MILLISECOND + nodes as Time * 50 * MICROSECOND)
            * if self.distribution == Distribution::Hybrid { 4 } else { 1 };
        self.asking.fail(now, SHORTEST_PAUSE, longest);
    }

    /// Leapfrogging: the holder's sparks are likely parts of what is awaited.
    pub fn waits_for(&mut self, now: Time, holder: Node) {
        (self.lead, self.asking) = (Some(holder), BackOff { until: now + FETCH_TIME, length: 0 });
    }

    pub fn finished_task(&mut self) {
        self.asking = BackOff::default();
    }

    /// When this node, if it has a spark, may offer it next.
    pub fn next_offer(&self) -> Option<Time> {
        let after = if self.hungry.is_empty() { self.offering.until } else { 0 };
        (self.distribution != Distribution::Passive && self.offered_to.is_none())
            .then_some(after.max(self.looking.until))
    }

    pub fn has_nothing_to_offer(&mut self, now: Time) {
        self.looking.fail(now, 5 * SHORTEST_PAUSE, LONGEST_LOOK);
    }

    pub fn choose_taker(&mut self, alive: &[bool]) -> Option<Node> {
        self.offered_to = self.hungry.pop().or_else(|| self.any_other(alive));
        self.looking = BackOff { until: if self.offered_to.is_some() { 0 } else { Time::MAX }, length: 0 };
        self.offered_to
    }

    pub fn offer_was_declined(&mut self, now: Time, by: Node) {
        self.offered_to.take_if(|&mut taker| taker == by);
        let longest = if self.distribution == Distribution::Hybrid { 250 } else { 20 } * MILLISECOND;
        self.offering.fail(now, SHORTEST_PAUSE, longest);
    }

    pub fn was_asked(&mut self, by: Node, gave: bool) {
        if self.offered_to.take_if(|&mut taker| taker == by).is_some() {
            self.offering = BackOff::default();
        }
        self.hungry.retain(|&other| other != by);
        if !gave && self.hungry.len() < HUNGRY_REMEMBERED {
            self.hungry.push(by);
        }
    }

    pub fn forget(&mut self, dead: Node) {
        self.asked.retain(|&other| other != dead);
        self.hungry.retain(|&other| other != dead);
        self.offered_to.take_if(|&mut taker| taker == dead);
    }

    pub fn is_worth_sending(&self, now: Time, kind: TaskKind) -> bool {
        self.bans.get(&kind).is_none_or(|ban| ban.until <= now)
    }

    /// A kind of task that costs more to send than to run is kept at home, for longer each time.
    pub fn judge(&mut self, now: Time, kind: TaskKind, waste: Option<Time>) {
        let ban = self.bans.entry(kind).or_default();
        match waste {
            Some(waste) => ban.fail(now, waste.saturating_mul(WASTE_SHARE).clamp(FIRST_BAN, LONGEST_BAN), LONGEST_BAN),
            None => *ban = BackOff { until: 0, length: ban.length / 2 },
        }
    }
}
