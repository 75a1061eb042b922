//! Which declarations of a block mention which, and the order that follows.

use petgraph::algo::tarjan_scc;
use petgraph::graph::{DiGraph, NodeIndex};

#[derive(Clone, Copy)]
pub(super) struct BlockId(usize);

/// Where a name is defined.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub block: BlockId,
    pub position: usize,
}

#[derive(Default)]
struct Block {
    /// The declaration that the resolver is inside.
    current: Option<usize>,
    edges: Vec<(usize, usize)>,
}

/// A use adds an edge only to the block that defines the name, so its cost does not grow with nesting.
#[derive(Default)]
pub(super) struct Dependencies {
    blocks: Vec<Block>,
}

impl Dependencies {
    pub fn open(&mut self) -> BlockId {
        self.blocks.push(Block::default());
        BlockId(self.blocks.len() - 1)
    }

    pub fn enter(&mut self, block: BlockId, declaration: Option<usize>) {
        self.blocks[block.0].current = declaration;
    }

    pub fn mention(&mut self, site: Site) {
        let block = &mut self.blocks[site.block.0];
        block.edges.extend(block.current.map(|current| (current, site.position)));
    }

    /// The distinct pairs of a user and what it uses, sorted.
    pub fn close(&mut self, block: BlockId) -> Vec<(usize, usize)> {
        let mut edges = std::mem::take(&mut self.blocks[block.0]).edges;
        edges.sort_unstable();
        edges.dedup();
        edges
    }
}

/// The strongly connected components, each after those that it uses. With each item come the positions
/// in its component of the items that it uses.
pub(super) fn components<T>(items: Vec<T>, edges: &[(usize, usize)]) -> Vec<Vec<(T, Vec<usize>)>> {
    let mut graph = DiGraph::<Option<T>, ()>::with_capacity(items.len(), edges.len());
    for item in items {
        graph.add_node(Some(item));
    }
    graph.extend_with_edges(edges.iter().map(|&(user, used)| (NodeIndex::new(user), NodeIndex::new(used))));
    let mut result = Vec::new();
    for mut nodes in tarjan_scc(&graph) {
        nodes.sort_unstable();
        let members = nodes.iter().filter_map(|&node| {
            let uses = graph.neighbors(node).filter_map(|used| nodes.binary_search(&used).ok()).collect();
            Some((graph[node].take()?, uses))
        });
        result.push(members.collect());
    }
    result
}
