//! The protocols under delay, reordering and deaths. A failure names its seed.

use idler_cluster::simulator::{Scenario, simulate};
use idler_cluster::{Distribution, Settings, Topology};

#[test]
fn nothing_is_freed_early_leaked_or_lost() {
    let seeds = std::env::var("IDLER_SIMULATED_SEEDS").map_or(60, |count| count.parse().unwrap());
    for seed in 0..seeds {
        simulate(&Scenario::hostile(seed)).unwrap();
    }
}

#[test]
fn work_spreads_under_every_topology_and_distribution() {
    for (_, topology) in Topology::ALL {
        for (_, distribution) in Distribution::ALL {
            let (settings, deaths) = (Settings { topology, distribution }, Vec::new());
            let scenario = Scenario {
                seed: 0,
                nodes: 13,
                settings,
                leaves: 1300,
                leaf_time: 10_000_000,
                latency: 20_000,
                jitter: 0,
                deaths,
            };
            let figures = simulate(&scenario).unwrap();
            assert!(figures.efficiency > 0.8, "{figures:?} of {scenario:?}");
            assert_eq!(figures.forwarded > 0, topology != Topology::Full);
        }
    }
}
