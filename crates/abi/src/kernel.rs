//! A compiled kernel. It stands in the image as a string literal, so every node and executable has it.

use serde::{Deserialize, Serialize};

/// An encoded descriptor starts with this many bytes of a hash of the rest, and then a word with the length of that.
pub const HASH_BYTES: usize = 16;

/// One word of the frame in which a kernel gets its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Argument {
    Number,
    /// The address of the contents of a byte array that is read, or 0 if the array does not exist yet.
    Input,
    /// The same for one that is written, and not read.
    Output,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Descriptor {
    /// Of the function in `source`.
    pub name: String,
    pub arguments: Vec<Argument>,
    /// A C function that can stand at any multiple of 64 bytes.
    ///
    /// It takes the frame, the first index, the end, the address of a word that becomes 0 when it should stop, and
    /// the addresses of `functions`. It gives the index at which it stopped, or the end.
    pub machine_code: Vec<u8>,
    /// Of the C library.
    pub functions: Vec<String>,
    /// C for both OpenCL and CUDA.
    ///
    /// Its function takes the first index, a 32-bit count and a 32-bit word that it lowers to the offset of an index
    /// at which it stops. Then each number takes a word, and each array its buffer and its size in bytes.
    pub source: String,
    pub uses_floats: bool,
    pub uses_doubles: bool,
    pub has_loops: bool,
}
