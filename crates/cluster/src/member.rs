//! One process as a node: its communication thread, and the start and end of a run.

use crate::exchange::{Delivery, Exchange, Frame, Lane, TICK};
use crate::manager::Manager;
use crate::transport::{Mpi, Sockets, Transport};
use crate::{Settings, Time, encode};
use idler_runtime::NodeStats;
use idler_runtime::recording::{Happening, Recording};
use idler_runtime::remote::{Cluster, Malformed, Membership, Node, Reducer, Running};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Past this, the manager must catch up before senders get more credit.
const INBOX_BYTES: usize = 8 << 20;

/// The most frames that are taken before workers get to send.
const BURST: usize = 64;

/// How soon a neighbour that had no room is tried again.
const RETRY: Duration = Duration::from_micros(200);

const FAREWELL_TIME: Duration = Duration::from_secs(6);

/// The first byte of a message says whether it is for the manager or a `Notice`.
const FOR_MANAGER: u8 = 0;
const NOTICE: u8 = 1;

/// What must be alike for two processes to be nodes of one run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Identity {
    /// Of idler and the program.
    pub digest: [u8; 32],
    pub processor_features: Vec<bool>,
}

/// What a node leaves to node 0 at the end.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Farewell {
    pub stats: NodeStats,
    pub recordings: Vec<Recording>,
}

#[derive(Serialize, Deserialize)]
enum Notice {
    Hello(Identity),
    Start(Settings, #[serde(with = "serde_bytes")] Vec<u8>),
    Stop,
    Goodbye(Farewell),
}

struct State {
    exchange: Exchange,
    /// Until the run has ended.
    transport: Option<Box<dyn Transport>>,
    started: Instant,
    inbox: Vec<Delivery>,
    inbox_bytes: usize,
    program: Option<Box<dyn Running>>,
    hellos: FxHashMap<Node, Identity>,
    start: Option<(Settings, Vec<u8>)>,
    goodbyes: FxHashMap<Node, Farewell>,
    /// The status with which the cluster has ended this node's part.
    ending: Option<i32>,
}

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_until(&self, longest: Duration, done: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waited = self.changed.wait_timeout_while(self.state(), longest, |state| !done(state));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}

pub struct Member {
    pub node: Node,
    nodes: usize,
    is_launched: bool,
    shared: Arc<Shared>,
}

impl Member {
    /// Makes this process node 0 of so many on this host.
    pub fn spawn(nodes: usize) -> Result<Self, String> {
        Member::over(Box::new(Sockets::spawn(nodes).map_err(|error| format!("cannot start {nodes} nodes: {error}"))?))
    }

    /// `None` unless `spawn` started this process.
    pub fn as_child(arguments: &[OsString]) -> Option<Result<Self, String>> {
        let sockets = Sockets::inherit(arguments)?.map_err(|error| format!("cannot reach node 0: {error}"));
        Some(sockets.and_then(|sockets| Member::over(Box::new(sockets))))
    }

    /// `None` unless this process is one of several ranks of an MPI job.
    pub fn as_rank() -> Option<Result<Self, String>> {
        Some(Mpi::join()?.and_then(|mpi| Member::over(Box::new(mpi))))
    }

    fn over(transport: Box<dyn Transport>) -> Result<Self, String> {
        let ((node, nodes), is_launched, wait) = (transport.place(), transport.is_launched(), transport.waiter());
        let state = State {
            exchange: Exchange::new(node, nodes),
            transport: Some(transport),
            started: Instant::now(),
            inbox: Vec::new(),
            inbox_bytes: 0,
            program: None,
            hellos: FxHashMap::default(),
            start: None,
            goodbyes: FxHashMap::default(),
            ending: None,
        };
        let shared = Arc::new(Shared { state: Mutex::new(state), changed: Condvar::new() });
        let own = Arc::clone(&shared);
        let communicate = move || {
            let (mut next_tick, mut last_frame) = (0, Instant::now());
            loop {
                let mut state = own.state();
                let frames = state.take_frames(node);
                if state.transport.is_none() {
                    return;
                } else if state.now() >= next_tick {
                    next_tick = state.now() + TICK;
                    state.tick();
                }
                let (has_news, is_held_up) = (state.sort_deliveries(node), state.transmit());
                drop(state);
                has_news.then(|| own.changed.notify_all());
                last_frame = if frames > 0 { Instant::now() } else { last_frame };
                wait(if is_held_up { RETRY } else { Duration::from_nanos(TICK) }, last_frame.elapsed());
            }
        };
        let thread = std::thread::Builder::new().name("communication".into()).spawn(communicate);
        thread.map_err(|error| format!("cannot start the communication thread: {error}"))?;
        Ok(Member { node, nodes, is_launched, shared })
    }

    /// For node 0. Sends the others the program, unless one of them is unfit to run it.
    pub fn lead(
        &self,
        settings: Settings,
        program: Vec<u8>,
        identity: impl FnOnce() -> Result<Identity, String>,
    ) -> Result<Membership, String> {
        if self.is_launched {
            let own = identity()?;
            let all_known =
                |state: &State| state.exchange.living_others().iter().all(|it| state.hellos.contains_key(it));
            for (node, other) in
                &self.shared.wait_until(Duration::MAX, |state| all_known(state) || state.ending.is_some()).hellos
            {
                if other.digest != own.digest {
                    return Err(format!("node {node} runs another build of idler, or another program"));
                } else if own.processor_features.iter().zip(&other.processor_features).any(|(own, other)| own > other) {
                    return Err(format!("the processor of node {node} lacks features that node 0 compiles for"));
                }
            }
        }
        self.shared.state().tell_others(&Notice::Start(settings, program));
        Ok(self.membership(settings))
    }

    /// For the other nodes. Gives the program, unless node 0 has none to run.
    pub fn follow(
        &self,
        identity: impl FnOnce() -> Result<Identity, String>,
    ) -> Result<Option<(Vec<u8>, Membership)>, String> {
        if self.is_launched {
            let hello = Notice::Hello(identity()?);
            self.shared.state().tell(0, &hello);
        }
        let start =
            self.shared.wait_until(Duration::MAX, |state| state.start.is_some() || state.ending.is_some()).start.take();
        Ok(start.map(|(settings, program)| (program, self.membership(settings))))
    }

    fn membership(&self, Settings { topology, distribution }: Settings) -> Membership {
        self.shared.state().exchange.use_topology(topology);
        let manager = Manager::new(self.node, self.nodes, distribution, 0);
        Membership {
            node: self.node,
            nodes: self.nodes,
            cluster: Box::new(Port { manager, started: Instant::now(), shared: Arc::clone(&self.shared) }),
        }
    }

    /// Ends this node's part, and at node 0 the whole run. There it gives every node's farewell, if they
    /// are wanted. A dead node's is empty.
    pub fn finish(&self, recordings: Vec<Recording>, wants_farewells: bool) -> Vec<Farewell> {
        let mut state = self.shared.state();
        if state.transport.is_none() {
            return Vec::new();
        }
        let stats = NodeStats {
            messages_sent: state.exchange.messages_sent,
            messages_forwarded: state.exchange.frames_forwarded,
            ..state.program.as_ref().map(|program| program.stats()).unwrap_or_default()
        };
        let own = Farewell { stats, recordings };
        if self.node == 0 && (wants_farewells || self.is_launched) {
            state.tell_others(&Notice::Stop);
            drop(state);
            let all_gone =
                |state: &State| state.exchange.living_others().iter().all(|it| state.goodbyes.contains_key(it));
            state = self.shared.wait_until(FAREWELL_TIME, all_gone);
        } else if state.ending == Some(0) {
            state.tell(0, &Notice::Goodbye(own.clone()));
            let deadline = Instant::now() + FAREWELL_TIME;
            // A child stays until it is killed, or node 0 could take its end for a death before its last frame.
            while (state.transmit() || state.exchange.has_unsent() || !self.is_launched) && Instant::now() < deadline {
                state.take_frames(self.node);
                std::thread::sleep(RETRY);
            }
        }
        let in_order =
            state.exchange.living_others().len() + 1 == self.nodes && (self.node == 0 || state.ending == Some(0));
        state.transport.take().into_iter().for_each(|transport| transport.close(in_order));
        state.goodbyes.insert(self.node, own);
        (0..self.nodes as Node).map(|node| state.goodbyes.remove(&node).unwrap_or_default()).collect()
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.finish(Vec::new(), false);
    }
}

impl State {
    fn now(&self) -> Time {
        self.started.elapsed().as_nanos() as Time
    }

    fn end(&mut self, status: i32) {
        let status = *self.ending.get_or_insert(status);
        self.program.iter().for_each(|program| program.exit(status));
    }

    fn record(&self, happening: Happening) {
        self.program.iter().for_each(|program| program.record(happening));
    }

    fn refuse(&mut self, node: Node, Malformed(cause): Malformed) {
        eprintln!("idler: node {node}: a malformed message has come: {cause}");
        self.end(1);
    }

    fn tell(&mut self, to: Node, notice: &Notice) {
        self.exchange.send(to, Lane::Control, &encode(&(NOTICE, notice)));
        self.flush();
    }

    fn tell_others(&mut self, notice: &Notice) {
        self.exchange.living_others().into_iter().for_each(|other| self.tell(other, notice));
    }

    /// Gives how many there were.
    fn take_frames(&mut self, node: Node) -> usize {
        let now = self.now();
        for count in 0..BURST {
            let Some(bytes) = self.transport.as_mut().and_then(|transport| transport.receive()) else { return count };
            if let Err(malformed) = Frame::decode(bytes).and_then(|frame| self.exchange.receive(now, frame)) {
                self.refuse(node, malformed);
            }
        }
        BURST
    }

    fn tick(&mut self) {
        let ended = self.transport.as_mut().map(|transport| transport.ended()).unwrap_or_default();
        ended.into_iter().for_each(|node| self.exchange.declare_dead(node));
        self.exchange.tick(self.now());
    }

    /// Gives whether there is news for the main thread.
    fn sort_deliveries(&mut self, node: Node) -> bool {
        let (waiting, mut has_news) = (self.inbox.len(), false);
        while let Some(delivery) = self.exchange.deliveries.pop_front() {
            match delivery {
                Delivery::Message(from, mut bytes) if bytes.first() == Some(&FOR_MANAGER) => {
                    bytes.remove(0);
                    self.record(Happening::Received { from: from.into(), bytes: bytes.len() as u32 });
                    self.inbox_bytes += bytes.len();
                    self.inbox.push(Delivery::Message(from, bytes));
                    continue;
                }
                Delivery::Message(from, bytes) => match postcard::from_bytes(&bytes) {
                    Ok((NOTICE, Notice::Hello(identity))) => _ = self.hellos.insert(from, identity),
                    Ok((NOTICE, Notice::Start(settings, program))) => self.start = Some((settings, program)),
                    Ok((NOTICE, Notice::Stop)) => self.end(0),
                    Ok((NOTICE, Notice::Goodbye(farewell))) => _ = self.goodbyes.insert(from, farewell),
                    _ => self.refuse(node, Malformed("a notice cannot be decoded")),
                },
                Delivery::Death(dead) if dead == 0 || dead == node => self.end(1),
                Delivery::Death(dead) => {
                    self.transport.iter_mut().for_each(|transport| transport.expel(dead));
                    self.inbox.push(Delivery::Death(dead));
                }
            }
            has_news = true;
        }
        self.exchange.has_room = self.inbox_bytes < INBOX_BYTES;
        self.program.iter().filter(|_| waiting == 0 && !self.inbox.is_empty()).for_each(|program| program.ring());
        has_news || self.ending.is_some()
    }

    /// Gives whether frames are left waiting.
    fn transmit(&mut self) -> bool {
        let now = self.now();
        let Some(transport) = &mut self.transport else { return false };
        self.exchange.transmit(now, |to, frame| if transport.send(to, &encode(&frame)) { Ok(()) } else { Err(frame) });
        self.exchange.is_held_up()
    }

    /// For a thread other than the communication thread, which is woken to see to what is left.
    fn flush(&mut self) {
        let was_held_up = self.exchange.is_held_up();
        if self.transmit() && !was_held_up {
            let nudge = encode(&self.exchange.nudge());
            self.transport.iter_mut().for_each(|transport| _ = transport.send(transport.place().0, &nudge));
        }
    }
}

/// The manager, as the runtime drives it.
struct Port {
    manager: Manager,
    started: Instant,
    shared: Arc<Shared>,
}

impl Cluster for Port {
    fn attach(&mut self, program: Box<dyn Running>) {
        let mut state = self.shared.state();
        program.ring();
        state.ending.into_iter().for_each(|status| program.exit(status));
        state.program = Some(program);
    }

    fn turn(&mut self, reducer: &mut dyn Reducer) -> Result<Option<Duration>, String> {
        let mut state = self.shared.state();
        let (now, deliveries) = (self.started.elapsed().as_nanos() as Time, std::mem::take(&mut state.inbox));
        state.inbox_bytes = 0;
        drop(state);
        let next = self.manager.turn(now, deliveries, reducer);
        let next = next.map_err(|Malformed(cause)| format!("a malformed message has come: {cause}"))?;
        if !self.manager.outbox.is_empty() {
            let messages: Vec<_> =
                self.manager.outbox.drain(..).map(|(to, it)| (to, it.lane(), encode(&(FOR_MANAGER, it)))).collect();
            let mut state = self.shared.state();
            for (to, lane, bytes) in messages {
                state.record(Happening::Sent { to: to.into(), bytes: bytes.len() as u32 });
                state.exchange.send(to, lane, &bytes);
            }
            state.flush();
        }
        self.manager.end_turn(self.started.elapsed().as_nanos() as Time);
        Ok(next.map(|time| Duration::from_nanos(time.saturating_sub(now))))
    }
}
