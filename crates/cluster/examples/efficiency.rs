//! Prints the table of simulated efficiency in docs/cluster.md.

use idler_cluster::simulator::{Scenario, simulate};
use idler_cluster::{Distribution, Settings, Topology};

const NODES: [usize; 5] = [4, 16, 64, 256, 1024];
const LEAVES_PER_NODE: u64 = 1000;

fn main() -> Result<(), String> {
    println!("| topology | distribution |{}", NODES.map(|nodes| format!(" {nodes} nodes |")).concat());
    println!("|{}", " --- |".repeat(2 + NODES.len()));
    for (topology_name, topology) in Topology::ALL {
        for (distribution_name, distribution) in Distribution::ALL {
            print!("| {topology_name} | {distribution_name} |");
            for nodes in NODES {
                let figures = simulate(&Scenario {
                    seed: 0,
                    nodes,
                    settings: Settings { topology, distribution },
                    leaves: nodes as u64 * LEAVES_PER_NODE,
                    leaf_time: 10_000_000,
                    latency: 20_000,
                    jitter: 0,
                    deaths: Vec::new(),
                })?;
                let [messages, forwarded] = [figures.messages, figures.forwarded].map(|count| count / nodes as u64);
                print!(" {:.1}%, {messages}, {forwarded} |", 100.0 * figures.efficiency);
            }
            println!();
        }
    }
    Ok(())
}
