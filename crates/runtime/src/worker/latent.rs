//! Making thunks of the sparks that stand in a thread's frames.
//!
//! Note [Latent sparks]
//!
//! Where a sparked value is only evaluated later in the same function, `par` makes no thunk and touches
//! no queue. The frame is the descriptor: it keeps a word that says "not taken" and the spark's free
//! variables, and the site of each call on the way says where. When another worker is hungry, or the
//! thread waits for a thunk, the runtime walks the stack and makes thunks of the oldest such sparks, leaving each
//! in its word. The function looks at that word when it needs the value, and nearly always finds that
//! it can compute it in place. Frames move and unwind with their thread, and their sparks with them.
//!
//! Nothing tells an idle worker of a new latent spark. So it only naps while others are busy, and asks again
//! each time that it wakes. If it fell asleep when all were idle, the clock asks for it.

use super::Worker;
use crate::thread::ThreadRef;
use crate::thread::stack::Sweep;
use crate::thunk::Progress;
use idler_abi::NOT_TAKEN;
use idler_abi::object::{THUNK_FIELDS, THUNK_RESULT, WORD};
use std::time::Instant;

/// The nursery is followed by more room than this.
const MOST_WORDS: usize = 64 << 10;

/// Of a running thread's time, at most one part in this many goes to walking its stack.
const WALK_SHARE: u32 = 16;

impl Worker<'_> {
    /// For a thread that runs on, and will soon come back to its newer sparks by itself.
    pub(super) fn offer_older_latent_sparks(&mut self, thread: ThreadRef) {
        let started = Instant::now();
        if started >= self.next_walk {
            self.offer_latent_sparks(thread, 2);
            self.next_walk = started + started.elapsed() * WALK_SHARE;
        }
    }

    /// Offers the oldest, one in every `part`. The caller must own the thread.
    pub(crate) fn offer_latent_sparks(&self, thread: ThreadRef, part: usize) {
        let program = &self.runtime.program;
        if !program.has_latent_sparks || self.runtime.is_alone() {
            return;
        }
        let (mut stack, mut found) = (thread.stack.borrow_mut(), Vec::new());
        stack.sweep(program, Sweep::LatentSparks, |frame| {
            let waiting =
                program.latent_sparks(frame.site).filter(|it| frame.slots().read(it.word as usize) == NOT_TAKEN);
            found.extend(waiting.map(|spark| (frame, spark)));
            true
        });
        let Some((oldest, _)) = found.last() else { return };
        // These frames are about to point to young objects.
        stack.remove_barriers_down_to(oldest.link);
        self.station.note_dirty(thread);
        let (mut queues, used) = (self.station.queues(), self.station.nursery_used());
        for (frame, spark) in found.iter().rev().take(found.len().div_ceil(part)) {
            if self.station.nursery_used() - used > MOST_WORDS * WORD {
                break;
            }
            let thunk = self.allocate_small(THUNK_FIELDS + spark.fields.len());
            thunk.write(0, spark.header);
            thunk.write(THUNK_RESULT, Progress::Open.encode());
            for (index, &field) in spark.fields.iter().enumerate() {
                thunk.write(THUNK_FIELDS + index, frame.slots().read(field as usize));
            }
            frame.slots().write(spark.word as usize, thunk.0);
            queues.offered.push_back(thunk.tagged(0));
        }
        let needed = self.runtime.scheduler.sleepers.needed_for(queues.offered.len());
        drop(queues);
        self.runtime.scheduler.sleepers.rouse(needed);
    }
}
