//! Which nodes talk directly, and the shortest ways between the others.

use idler_runtime::remote::Node;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topology {
    #[default]
    Full,
    Ring,
    /// Rows and columns that wrap around. The last row may be short.
    Torus,
    /// Nodes whose numbers differ in one bit.
    Hypercube,
}

impl Topology {
    pub const ALL: [(&str, Topology); 4] = [
        ("full", Topology::Full),
        ("ring", Topology::Ring),
        ("torus", Topology::Torus),
        ("hypercube", Topology::Hypercube),
    ];

    fn neighbours(self, node: usize, count: usize) -> Vec<usize> {
        let around = |place: usize, length: usize| [(place + 1) % length, (place + length - 1) % length];
        let mut found: Vec<usize> = match self {
            Topology::Full => (0..count).collect(),
            Topology::Ring => around(node, count).into(),
            Topology::Torus => {
                let width = count.div_ceil(count.isqrt());
                let (row, column) = (node / width, node % width);
                let beside = around(column, width.min(count - row * width)).map(|column| row * width + column);
                let above = around(row, (count - column).div_ceil(width)).map(|row| row * width + column);
                [beside, above].concat()
            }
            Topology::Hypercube => (0..Node::BITS).map(|bit| node ^ 1 << bit).filter(|&other| other < count).collect(),
        };
        found.sort_unstable();
        found.dedup();
        found.retain(|&other| other != node);
        found
    }
}

/// One node's table of shortest paths over the living.
#[derive(Default)]
pub struct Routes {
    neighbours: Vec<usize>,
    /// For each destination, a bit for each neighbour that a shortest path starts with.
    first_hops: Vec<u16>,
}

impl Routes {
    pub fn new(topology: Topology, node: Node, alive: &[bool]) -> Self {
        if topology == Topology::Full {
            return Routes::default();
        }
        let (start, count) = (usize::from(node), alive.len());
        let neighbours = topology.neighbours(start, count);
        let (mut first_hops, mut distances) = (vec![0; count], vec![usize::MAX; count]);
        let mut queue = VecDeque::from([start]);
        distances[start] = 0;
        while let Some(from) = queue.pop_front() {
            for (index, to) in topology.neighbours(from, count).into_iter().enumerate().filter(|it| alive[it.1]) {
                if distances[to] == usize::MAX {
                    distances[to] = distances[from] + 1;
                    queue.push_back(to);
                }
                if distances[to] == distances[from] + 1 {
                    first_hops[to] |= if from == start { 1 << index } else { first_hops[from] };
                }
            }
        }
        Routes { neighbours, first_hops }
    }

    /// None where the destination is to be reached directly: in a full topology, or once deaths have cut it off.
    pub fn towards(&self, destination: Node) -> impl Iterator<Item = Node> {
        let hops = self.first_hops.get(usize::from(destination)).copied().unwrap_or(0);
        self.neighbours.iter().enumerate().filter(move |(index, _)| hops >> index & 1 == 1).map(|it| *it.1 as Node)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hops(topology: Topology, alive: &[bool], from: Node, to: Node) -> usize {
        let next =
            |&node: &Node| (node != to).then(|| Routes::new(topology, node, alive).towards(to).next().unwrap_or(to));
        std::iter::successors(Some(from), next).take(alive.len() + 1).count() - 1
    }

    #[test]
    fn every_count_gives_a_connected_graph_of_two_way_links() {
        for (count, (_, topology)) in (2..70).flat_map(|count| Topology::ALL[1..].iter().map(move |it| (count, *it))) {
            let routes = Routes::new(topology, 0, &vec![true; count]);
            for node in 1..count {
                assert!(routes.towards(node as Node).next().is_some(), "{topology:?} of {count}");
                let links_back = |&other: &usize| topology.neighbours(other, count).contains(&node);
                assert!(topology.neighbours(node, count).iter().all(links_back), "{topology:?} of {count}");
            }
        }
    }

    #[test]
    fn paths_are_shortest_and_avoid_the_dead() {
        let mut alive = [true; 16];
        assert_eq!(hops(Topology::Ring, &alive, 1, 14), 3);
        assert_eq!(hops(Topology::Torus, &alive, 0, 10), 4);
        assert_eq!(hops(Topology::Hypercube, &alive, 5, 10), 4);
        assert_eq!(Routes::new(Topology::Hypercube, 0, &alive).towards(6).collect::<Vec<_>>(), [2, 4]);
        alive[15] = false;
        assert_eq!(hops(Topology::Ring, &alive, 1, 14), 13);
        alive[7] = false;
        assert_eq!(hops(Topology::Ring, &alive, 1, 14), 1);
    }
}
