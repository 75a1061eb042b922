//! How a parcel writes a pointer or an address.

use super::{Malformed, Node};
use crate::mapping::Region;
use idler_abi::PAGE;
use idler_abi::object::{ADDRESS_NODE_SHIFT, TAG_MASK};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    Immediate(u64),
    /// One of the parcel's objects, by its index, and its tag.
    Object(u64, u64),
    /// A tagged offset into the image's data.
    Static(u64),
    /// A value or a thunk, by the index of its link.
    Linked(u64),
    /// A mutable object, by twice the index of its link, plus one if it is an anchor.
    Mutable(u64),
    /// What a dead node had.
    Lost,
}

impl Reference {
    pub fn encode(self) -> u64 {
        let (kind, payload) = match self {
            Reference::Immediate(bits) => (0, bits),
            Reference::Object(index, tag) => (1, index << 3 | tag),
            Reference::Static(offset) => (2, offset),
            Reference::Linked(link) => (3, link),
            Reference::Mutable(link) => (4, link),
            Reference::Lost => (5, 0),
        };
        payload << 3 | kind
    }

    pub fn decode(word: u64) -> Result<Self, Malformed> {
        let payload = word >> 3;
        Ok(match word & 7 {
            0 if payload < PAGE as u64 && payload & TAG_MASK != 0 => Reference::Immediate(payload),
            1 => Reference::Object(payload >> 3, payload & TAG_MASK),
            2 => Reference::Static(payload),
            3 => Reference::Linked(payload),
            4 => Reference::Mutable(payload),
            5 => Reference::Lost,
            _ => return Err(Malformed("a pointer is of no known kind")),
        })
    }
}

/// Where an address away from home says its node, this says that it is an offset into the image's data.
const IN_IMAGE: u64 = 0x7fff;

/// Gives `Err` for an address that means something on this node only. Its upper bits then name the node.
pub fn address_for_travel(address: u64, data: Region, node: Node) -> Result<u64, u64> {
    if data.contains(address) {
        Ok(IN_IMAGE << ADDRESS_NODE_SHIFT | (address - data.start))
    } else if address < PAGE as u64 {
        Ok(address)
    } else if address >> ADDRESS_NODE_SHIFT == 0 {
        Err((u64::from(node) + 1) << ADDRESS_NODE_SHIFT | address)
    } else {
        Err(address)
    }
}

pub fn address_on_arrival(word: u64, data: Region, node: Node) -> u64 {
    let (mark, rest) = (word >> ADDRESS_NODE_SHIFT, word & ((1 << ADDRESS_NODE_SHIFT) - 1));
    match mark {
        IN_IMAGE => data.start + rest,
        _ if mark == u64::from(node) + 1 => rest,
        _ => word,
    }
}
