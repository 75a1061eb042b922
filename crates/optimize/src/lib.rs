//! The whole-program optimiser, from Core to Core.
