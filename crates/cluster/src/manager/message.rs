//! What the managers of two nodes say to each other.

use crate::Time;
use crate::exchange::Lane;
use idler_runtime::remote::{Name, Node, Parcel};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    /// For up to this many tasks. It is answered by those, or by `NoWork`.
    Ask(usize),
    NoWork,
    /// It is answered by `Ask` or `Busy`.
    Offer,
    Busy,
    Task(Name, Parcel),

    Fetch {
        name: Name,
        also: Vec<Name>,
        reach: u8,
    },
    /// With a task and the time that sending it wasted, if it is the value of one.
    Answer {
        names: Vec<Name>,
        parcel: Parcel,
        verdict: Option<(Name, Option<Time>)>,
    },
    /// With the time that was wasted on it.
    Refusal(Name, Time),

    Call(Name, Parcel),
    Cancel(Name, Parcel),
    Return(Name, Parcel),

    /// Gives back the weights of dead proxies.
    Drop(Vec<(Name, u64)>),
    /// Ends loans.
    Release(Vec<Name>),
    /// Ends a twin. Its maker keeps it until `Unshared` says that no use of it is on the way.
    Unshare(Name),
    Unshared(Name),

    /// It is answered by `Flushed`, which so tells that all earlier messages have been dealt with.
    Flush(u64),
    Flushed(u64),
    /// Asks node 0 for a global mark.
    Collect,
    /// Of that round.
    Order(u64, Order),
    Report(u64, Report),
}

/// From node 0. See Note [Global mark].
#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    Prepare,
    Snapshot,
    Mark(Vec<Name>),
    Sweep,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    Ready,
    /// Each name with the node that holds its object.
    Reached(Vec<(Node, Name)>),
}

impl Message {
    pub fn lane(&self) -> Lane {
        if matches!(self, Message::Collect | Message::Order(..) | Message::Report(..)) {
            Lane::Control
        } else {
            Lane::Work
        }
    }
}
