//! The Haskell library, compiled and embedded.
