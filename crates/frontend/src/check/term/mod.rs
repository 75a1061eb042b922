//! Checking expressions, patterns and bindings.
//!
//! Every expression is checked against a type, which is an unknown where nothing is expected yet. Only
//! the function of an application has its type inferred. An unknown may stand for a polymorphic type, so
//! a variable with no signature can take over a type of higher rank.

mod application;
mod bindings;
mod expressions;
mod matches;
mod numbers;
mod patterns;
mod places;
mod records;
mod synonyms;
mod unsafe_coercions;

pub use bindings::Entry;
pub use numbers::Number;
pub use places::PlacedCall;
