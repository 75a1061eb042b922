//! From parsed Haskell to Core.
