//! The names by which the optimiser knows the two kinds of fusible vector.

use idler_core::{GlobalId, known};

/// The two ends of a delayed vector of `Data.Vector.Parallel`, which cancel as those of a stream do.
pub const PRODUCE_DELAYED: GlobalId = GlobalId::of("Data.Vector.Parallel.Delayed", "produce");
pub const CONSUME_DELAYED: GlobalId = GlobalId::of("Data.Vector.Parallel.Delayed", "consume");

/// The consumer that cancels this producer.
pub fn consumer_of(producer: GlobalId) -> GlobalId {
    if producer == PRODUCE_DELAYED { CONSUME_DELAYED } else { known::CONSUME }
}
