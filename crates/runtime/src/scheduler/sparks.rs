//! A worker's private queue of sparks.
//!
//! Note [Sparks]
//!
//! `par` pushes its thunk on a queue that only its worker touches, with no fence, and runs on. Most
//! sparks are then evaluated by the thread that made them, and dropped when the queue fills. A worker
//! with nothing to do counts itself hungry and interrupts the others. At its next poll each moves its
//! oldest sparks, which tend to be the largest, to a queue that anybody can take from; one that has none
//! polls again at its next `par`. Only a spark that is taken gets a thread and a stack.

use crate::loader::Program;
use crate::mapping::{Mapping, Region};
use crate::object::{Address, Pointer};
use crate::thunk::Progress;
use idler_abi::Context;
use idler_abi::object::WORD;

const FIRST_CAPACITY: usize = 1 << 10;

/// Past this many waiting sparks, the newest are dropped.
const LARGEST_CAPACITY: usize = 1 << 22;

/// Whether this is a thunk that nobody has begun to evaluate.
#[inline]
pub fn is_untouched(program: &Program, spark: Pointer) -> bool {
    spark.tag() == 0 && spark.address().progress() == Progress::Open && !program.is_blackhole(spark.address().read(0))
}

/// The sparks run from `oldest` to the context's `spark_top`.
pub struct Sparks {
    memory: Mapping,
    oldest: Address,
    /// Those before this are old objects, which a minor collection leaves alone.
    first_young: Address,
    capacity: usize,
}

impl Sparks {
    pub fn new(context: &Context) -> Result<Self, String> {
        let memory = Mapping::reserve((LARGEST_CAPACITY + 1) * WORD)?;
        let start = memory.start();
        context.spark_top.set(start.0);
        Ok(Sparks { memory, oldest: start, first_young: start, capacity: FIRST_CAPACITY })
    }

    pub fn limit(&self) -> u64 {
        self.memory.start().plus(self.capacity).0
    }

    /// Counts those too that are no longer worth running.
    pub fn len(&self, context: &Context) -> usize {
        self.oldest.words_to(Address(context.spark_top.get()))
    }

    pub fn newest(&self, context: &Context) -> impl Iterator<Item = Pointer> + use<> {
        let oldest = self.oldest;
        (0..self.len(context)).rev().map(move |index| oldest.pointer(index))
    }

    pub fn take_oldest(&mut self, context: &Context, program: &Program) -> Option<Pointer> {
        while self.len(context) > 0 {
            let spark = self.oldest.pointer(0);
            self.oldest = self.oldest.plus(1);
            if is_untouched(program, spark) {
                return Some(spark);
            }
        }
        self.clear(context);
        None
    }

    pub fn clear(&mut self, context: &Context) {
        (self.oldest, self.first_young) = (self.memory.start(), self.memory.start());
        context.spark_top.set(self.oldest.0);
    }

    /// Keeps the sparks from `from` on that `keep` gives back, and puts them at `to`.
    fn compact(context: &Context, from: Address, mut to: Address, keep: impl Fn(Pointer) -> Option<Pointer>) {
        for spark in (0..from.words_to(Address(context.spark_top.get()))).filter_map(|index| keep(from.pointer(index)))
        {
            to.write(0, spark.0);
            to = to.plus(1);
        }
        context.spark_top.set(to.0);
    }

    pub fn make_room(&mut self, context: &Context, program: &Program) {
        if context.spark_top.get() < self.limit() {
            return;
        }
        let start = self.memory.start();
        Self::compact(context, self.oldest, start, |spark| is_untouched(program, spark).then_some(spark));
        (self.oldest, self.first_young) = (start, start);
        let kept = self.len(context).min(LARGEST_CAPACITY / 2);
        context.spark_top.set(start.plus(kept).0);
        self.capacity = FIRST_CAPACITY.max(2 * kept);
    }

    pub fn after_collection(
        &mut self,
        context: &Context,
        young: Region,
        major: bool,
        survivor: impl Fn(Pointer) -> Option<Pointer>,
    ) {
        self.first_young = if major { self.oldest } else { self.first_young.max(self.oldest) };
        Self::compact(context, self.first_young, self.first_young, survivor);
        while self.first_young.0 < context.spark_top.get() && !young.contains(self.first_young.read(0)) {
            self.first_young = self.first_young.plus(1);
        }
    }
}
