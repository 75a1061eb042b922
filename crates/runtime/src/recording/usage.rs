//! How busy the workers were, as the clock saw them at its ticks. It costs them nothing, so it is always kept.

use super::Activity;
use crate::sync::lock;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub ticks: u64,
    /// Summed over the workers.
    pub running_ticks: u64,
    /// The ticks at which just one worker had anything to do, and the longest stretch of those.
    pub sequential_ticks: u64,
    pub longest_sequential: Range<u64>,
    /// Sparks that were looked at for an idle worker.
    pub sparks_examined: u64,
    pub has_forked: bool,
}

#[derive(Default)]
pub(crate) struct Meter {
    /// With the tick at which the current sequential stretch began.
    usage: Mutex<(Usage, u64)>,
    pub sparks_examined: AtomicU64,
    pub has_forked: AtomicBool,
}

impl Meter {
    pub(super) fn observe(&self, activities: impl Iterator<Item = Activity>) {
        let (usage, stretch_start) = &mut *lock(&self.usage);
        let (mut running, mut collecting) = (0, 0);
        for activity in activities {
            running += u64::from(activity == Activity::Running);
            collecting += u64::from(activity == Activity::Collecting);
        }
        usage.ticks += 1;
        usage.running_ticks += running;
        if running + collecting != 1 {
            *stretch_start = usage.ticks;
            return;
        }
        usage.sequential_ticks += 1;
        if usage.ticks - *stretch_start > usage.longest_sequential.end - usage.longest_sequential.start {
            usage.longest_sequential = *stretch_start..usage.ticks;
        }
    }

    pub(super) fn finish(&self) -> Usage {
        Usage {
            sparks_examined: self.sparks_examined.load(Relaxed),
            has_forked: self.has_forked.load(Relaxed),
            ..lock(&self.usage).0.clone()
        }
    }
}
