//! From parsed Haskell to Core.

#![forbid(unsafe_code)]

pub mod elaborated;
pub mod table;

pub mod resolve;
pub mod resolved;
