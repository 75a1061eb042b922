//! Orders bindings by their dependencies.

use petgraph::algo::tarjan_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

/// Nodes that all reach each other.
pub struct Component {
    pub members: Vec<usize>,
    pub recursive: bool,
}

/// The components of a graph, each after those that it depends on.
pub fn components(edges: &[Vec<usize>]) -> Vec<Component> {
    components_among(&(0..edges.len()).collect::<Vec<_>>(), edges)
}

fn components_among(nodes: &[usize], edges: &[Vec<usize>]) -> Vec<Component> {
    let mut graph = DiGraph::<usize, ()>::with_capacity(nodes.len(), nodes.len());
    let indices: FxHashMap<usize, NodeIndex> = nodes.iter().map(|&node| (node, graph.add_node(node))).collect();
    for node in nodes {
        for target in edges[*node].iter().filter_map(|target| indices.get(target)) {
            graph.add_edge(indices[node], *target, ());
        }
    }
    let component = |indices: Vec<NodeIndex>| {
        let members: Vec<usize> = indices.into_iter().map(|index| graph[index]).collect();
        Component { recursive: members.len() > 1 || edges[members[0]].contains(&members[0]), members }
    };
    tarjan_scc(&graph).into_iter().map(component).collect()
}

/// Past this many nested choices, all that is still recursive breaks loops. That keeps the cost linear.
const CAREFUL_CHOICES: u32 = 12;

/// Note [Loop breakers]
///
/// Inlining ends because each cycle of bindings has a member, its loop breaker, that is never inlined.
/// This gives the members in an order in which each follows the others that it uses, loop breakers
/// aside, and says which they are. Those that would be the most costly to inline are chosen.
pub fn break_loops(component: Component, edges: &[Vec<usize>], cost: &impl Fn(usize) -> u32) -> Vec<(usize, bool)> {
    fn order(
        component: Component,
        edges: &[Vec<usize>],
        cost: &impl Fn(usize) -> u32,
        depth: u32,
        ordered: &mut Vec<(usize, bool)>,
    ) {
        let Component { mut members, recursive } = component;
        if members.len() == 1 || depth == CAREFUL_CHOICES {
            return ordered.extend(members.into_iter().map(|member| (member, recursive)));
        }
        members.sort_by_cached_key(|&member| (edges[member].contains(&member), cost(member)));
        let breakers = members.split_off(members.len() - members.len().div_ceil(8));
        for rest in components_among(&members, edges) {
            order(rest, edges, cost, depth + 1, ordered);
        }
        ordered.extend(breakers.into_iter().map(|member| (member, true)));
    }
    let mut ordered = Vec::new();
    order(component, edges, cost, 0, &mut ordered);
    ordered
}
