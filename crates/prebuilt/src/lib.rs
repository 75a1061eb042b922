//! The Haskell library, compiled by this crate's build script and embedded.

#![forbid(unsafe_code)]

/// An archive of every module of `library/`. It is empty if `IDLER_SKIP_LIBRARY` was set for the build.
pub static LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library"));
