//! From parsed Haskell to Core.

#![forbid(unsafe_code)]

pub mod coverage;
pub mod derive;
pub mod elaborated;
pub mod table;

pub mod lower;
pub mod resolve;
pub mod resolved;
