//! Runs the tests of this one module, which saves compiling the whole runtime again for them.

#[path = "../src/heap/limits.rs"]
#[allow(dead_code, reason = "the rest of the runtime is not here")]
mod limits;
