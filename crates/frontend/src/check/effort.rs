//! Bounds the work on one definition, since a few lines can ask for types of exponential size.
//!
//! Giving up unwinds to `attempt`, so that no function on types needs a way to fail.

use super::Checker;
use crate::types::Type;
use idler_diagnostics::Diagnostic;
use std::panic::{self, AssertUnwindSafe};

/// A step looks at one part of a type. A long module may have long definitions, so it is allowed more.
const STEPS: usize = 20_000_000;
const STEPS_PER_SOURCE_BYTE: usize = 50;

/// What making a part costs, since it takes memory too.
pub const STEPS_TO_BUILD: usize = 4;

impl Checker<'_> {
    /// Gives the reason, if `work` gave up.
    pub(super) fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Result<T, Box<Diagnostic>> {
        panic::catch_unwind(AssertUnwindSafe(|| work(self)))
            .map_err(|payload| payload.downcast().unwrap_or_else(|other| panic::resume_unwind(other)))
    }

    pub(super) fn give_up(&self, message: String) -> ! {
        panic::resume_unwind(Box::new(Diagnostic::error(self.provenance.current, message)))
    }

    #[inline]
    pub(super) fn spend(&self, steps: usize) {
        self.steps.update(|spent| spent + steps);
        if self.steps.get() > STEPS && self.steps.get() - STEPS > STEPS_PER_SOURCE_BYTE * self.file.text().len() {
            self.give_up(format!("the types here grow too large: checking them takes over {STEPS} steps"));
        }
    }

    /// Parts that are shared count each time, since an interface holds each.
    pub(super) fn spend_on_expansion(&self, ty: &Type) {
        self.spend(STEPS_TO_BUILD);
        if let Type::Alias(alias) = ty {
            self.spend_on_expansion(&alias.expansion);
        }
        ty.any_child(|child| {
            self.spend_on_expansion(child);
            false
        });
    }
}
