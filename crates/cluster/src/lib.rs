//! The cluster: what nodes say to each other, and how it gets there.
//!
//! The exchange carries messages between any two nodes, and the manager decides what they are. Both are
//! state machines that do no input or output. A `Member` drives them over a real transport, and the
//! simulator drives the same code over a model of one.

mod exchange;
mod manager;
mod member;
pub mod simulator;
mod topology;
mod transport;

pub use manager::Distribution;
pub use member::{Farewell, Identity, Member};
pub use topology::Topology;
pub use transport::MAX_LOCAL_NODES;

use serde::{Deserialize, Serialize};

/// Nanoseconds since a node started.
type Time = u64;

const MICROSECOND: Time = 1000;
const MILLISECOND: Time = 1000 * MICROSECOND;
const SECOND: Time = 1000 * MILLISECOND;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Settings {
    pub topology: Topology,
    pub distribution: Distribution,
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("messages hold only what has an encoding")
}
