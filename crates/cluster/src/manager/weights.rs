//! Weighted reference counts.
//!
//! Note [Weights]
//!
//! The owner of an object counts the weight that it has issued with pointers to it. A node that sends a
//! pointer on halves its own weight, and tells nobody. When its proxy dies it gives its weight back, and
//! the owner lets go once all is back. A weight of 1 cannot be halved, so it is forfeited, and the pointer
//! goes on with none. That count then never reaches zero, like one whose weight died with a node, and
//! the object is left to the global mark.

use idler_runtime::remote::{Name, Node};
use rustc_hash::FxHashMap;

const ISSUE: u64 = 1 << 40;

pub struct Weights {
    node: Node,
    issued: FxHashMap<Name, u128>,
    held: FxHashMap<Name, u64>,
}

impl Weights {
    pub fn new(node: Node) -> Self {
        Weights { node, issued: FxHashMap::default(), held: FxHashMap::default() }
    }

    /// The weight for a pointer that is to be sent.
    pub fn give(&mut self, name: Name, to: Node) -> u64 {
        if name.node() == self.node {
            *self.issued.entry(name).or_default() += u128::from(ISSUE);
            return ISSUE;
        }
        let Some(held) = self.held.get_mut(&name) else { return 0 };
        // The owner needs no more than it takes to keep the count above zero on the way.
        let given = (*held / 2).min(if to == name.node() { 1 } else { u64::MAX });
        *held = if given == 0 { 0 } else { *held - given };
        given
    }

    /// For a pointer to another node's object.
    pub fn hold(&mut self, name: Name, weight: u64) {
        let held = self.held.entry(name).or_default();
        *held = held.saturating_add(weight);
    }

    /// Gives the weight to be sent back.
    pub fn drop(&mut self, name: Name) -> Option<u64> {
        self.held.remove(&name).filter(|&weight| weight > 0)
    }

    /// Gives whether no other node points to the object any more.
    pub fn take_back(&mut self, name: Name, weight: u64) -> bool {
        let Some(issued) = self.issued.get_mut(&name) else { return false };
        *issued = issued.saturating_sub(weight.into());
        *issued == 0 && self.forget(name)
    }

    pub fn forget(&mut self, name: Name) -> bool {
        self.issued.remove(&name).is_some()
    }

    pub fn exports(&self) -> impl Iterator<Item = Name> {
        self.issued.keys().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.issued.is_empty() && self.held.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Passes a pointer down a chain of nodes, which then drop it in order. Gives after which drop it was freed.
    fn freed_after(chain: Node) -> Option<Node> {
        let (name, mut nodes) = (Name::new(0, 7), (0..=chain).map(Weights::new).collect::<Vec<_>>());
        for to in 1..=chain {
            let weight = nodes[usize::from(to) - 1].give(name, to);
            nodes[usize::from(to)].hold(name, weight);
        }
        (1..=chain)
            .find(|&node| nodes[usize::from(node)].drop(name).is_some_and(|weight| nodes[0].take_back(name, weight)))
    }

    #[test]
    fn the_last_drop_frees_unless_a_weight_was_forfeited() {
        assert_eq!(freed_after(5), Some(5));
        assert_eq!(freed_after(41), Some(41));
        assert_eq!(freed_after(42), None);
    }
}
