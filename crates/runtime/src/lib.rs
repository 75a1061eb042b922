//! Heap, collector, threads and scheduler.
