//! The complete search: dynamic partial-order reduction with source sets and sleep sets.
//!
//! Schedules form a tree, which all workers share. A task is a thread to try at a node. It is run by
//! repeating the choices that lead there, and then going on to an end. Each race on the way gives a node
//! above it a new task, unless that node has one that covers it.

use crate::execution::{Cut, Execution, Stepped};
use crate::footprint::Footprint;
use crate::history::Reversal;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A thread whose next step has been tried further up, with what that step uses.
type Sleeper = (usize, Arc<Footprint>);

/// The state between two steps.
#[derive(Default)]
pub struct Node {
    parent: Option<Arc<Node>>,
    /// The threads that were asked to step since the parent: any that proved futile, then the one that did.
    choices: Vec<usize>,
    depth: usize,
    state: Mutex<NodeState>,
}

#[derive(Default)]
struct NodeState {
    /// Those that it inherited, then those that have been taken from it.
    sleepers: Vec<Sleeper>,
    /// Threads that have been given a task here.
    chosen: Vec<usize>,
}

impl Drop for Node {
    /// A long path must not be dropped by recursion.
    fn drop(&mut self) {
        let mut next = self.parent.take();
        while let Some(mut node) = next.and_then(Arc::into_inner) {
            next = node.parent.take();
        }
    }
}

impl Node {
    fn state(&self) -> MutexGuard<'_, NodeState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl NodeState {
    fn is_asleep(&self, thread: usize) -> bool {
        self.sleepers.iter().any(|sleeper| sleeper.0 == thread)
    }

    fn covers(&self, thread: usize) -> bool {
        self.chosen.contains(&thread) || self.is_asleep(thread)
    }
}

/// The first task has a new root, and leaves the choice open.
#[derive(Default)]
pub struct Task {
    node: Arc<Node>,
    thread: Option<usize>,
}

impl Task {
    pub fn depth(&self) -> usize {
        self.node.depth
    }
}

pub struct Exploration<'a, 'b> {
    pub execution: &'a mut Execution<'b>,
    /// Without it every thread is tried at every node.
    pub reduces: bool,
    pub tasks: &'a mut Vec<Task>,
}

impl Exploration<'_, '_> {
    /// Stops early where all that is left is covered by other tasks.
    pub fn run(&mut self, task: Task) -> Result<(), Cut> {
        let mut path: Vec<_> = std::iter::successors(Some(task.node), |node| node.parent.clone()).collect();
        path.reverse();
        self.execution.begin()?;
        for &thread in path.iter().flat_map(|node| &node.choices) {
            self.execution.repeat(thread)?;
        }
        self.execution.reversals = self.reduces.then(Vec::new);
        let mut only = task.thread;
        while let Some(next) = self.extend(&path, only.take())? {
            path.push(next);
        }
        self.execution.note_all_blocked();
        self.add_tasks(&path);
        Ok(())
    }

    /// Takes a step from the end of the path, and gives the node after it.
    fn extend(&mut self, path: &[Arc<Node>], only: Option<usize>) -> Result<Option<Arc<Node>>, Cut> {
        let (node, mut choices) = (&path[path.len() - 1], Vec::new());
        let others = (!self.reduces && only.is_none()).then(|| self.execution.enabled().collect());
        loop {
            let mut state = node.state();
            let is_open = |&thread: &usize| only.map_or_else(|| !state.covers(thread), |only| thread == only);
            let Some(thread) = self.execution.enabled().find(is_open) else { return Ok(None) };
            state.chosen.push(thread);
            drop(state);
            choices.push(thread);
            let stepped = self.execution.step(thread)?;
            self.add_tasks(path);
            if stepped == Stepped::Futile {
                continue;
            }
            if let Some(threads) = others {
                self.add_task(node, Reversal { step: node.depth, threads, needs_all: true });
            }
            let (footprint, mut state) = (&self.execution.footprint, node.state());
            let sleepers =
                state.sleepers.iter().filter(|sleeper| !sleeper.1.conflicts_with(footprint)).cloned().collect();
            state.sleepers.extend(self.reduces.then(|| (thread, Arc::new(footprint.clone()))));
            let state = Mutex::new(NodeState { sleepers, chosen: Vec::new() });
            return Ok(Some(Arc::new(Node { parent: Some(Arc::clone(node)), choices, depth: node.depth + 1, state })));
        }
    }

    fn add_tasks(&mut self, path: &[Arc<Node>]) {
        while let Some(reversal) = self.execution.reversals.as_mut().and_then(Vec::pop) {
            self.add_task(&path[reversal.step], reversal);
        }
    }

    fn add_task(&mut self, node: &Arc<Node>, Reversal { mut threads, needs_all, .. }: Reversal) {
        let mut state = node.state();
        if !needs_all {
            threads.truncate(usize::from(!threads.iter().any(|&thread| state.covers(thread))));
        }
        threads.retain(|&thread| !state.covers(thread));
        state.chosen.extend(&threads);
        self.tasks.extend(threads.into_iter().map(|thread| Task { node: Arc::clone(node), thread: Some(thread) }));
    }
}
