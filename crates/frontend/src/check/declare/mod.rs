//! Declarations of types, classes, instances and foreign functions.

mod classes;
mod convert;
mod data;
mod deriving;
mod families;
mod foreign;
mod generic;
mod groups;
mod instances;
mod kinds;
mod validity;
pub(super) mod variants;

/// How many newtypes are looked through. Only a cycle of them reaches it.
const NEWTYPE_DEPTH: usize = 16;
