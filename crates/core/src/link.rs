//! Collects what a program reaches from its roots.

use crate::{ConId, Constructor, Definition, GlobalId, Program};
use rustc_hash::FxHashSet;
use std::collections::hash_map::Entry;
use std::fmt;

/// A name that no module defines.
#[derive(Debug, PartialEq, Eq)]
pub struct LinkError {
    /// The definition that mentions it, or `None` for a root.
    pub user: Option<String>,
}

impl fmt::Display for LinkError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.user {
            Some(user) => write!(out, "{user} refers to a name that no module defines"),
            None => write!(out, "a root of the program is not defined"),
        }
    }
}

impl std::error::Error for LinkError {}

/// The program of everything that the roots reach. Each name is looked up at most once.
pub fn link(
    roots: &[GlobalId],
    mut definition: impl FnMut(GlobalId) -> Option<Definition>,
    mut constructor: impl FnMut(ConId) -> Option<Constructor>,
) -> Result<Program, LinkError> {
    let mut program = Program { roots: roots.to_vec(), ..Program::default() };
    let mut seen: FxHashSet<GlobalId> = FxHashSet::default();
    let mut pending: Vec<_> = roots.iter().filter(|id| seen.insert(**id)).map(|id| (*id, None)).collect();
    while let Some((id, user)) = pending.pop() {
        let Some(found) = definition(id) else {
            return Err(LinkError { user: user.map(|user| program.definitions[&user].qualified_name()) });
        };
        found.body.for_each_global(|used| {
            if seen.insert(used) {
                pending.push((used, Some(id)));
            }
        });
        let mut complete = true;
        found.body.for_each_constructor(|used| {
            if let Entry::Vacant(slot) = program.constructors.entry(used) {
                match constructor(used) {
                    Some(found) => _ = slot.insert(found),
                    None => complete = false,
                }
            }
        });
        if !complete {
            return Err(LinkError { user: Some(found.qualified_name()) });
        }
        program.definitions.insert(id, found);
    }
    Ok(program)
}
