//! What OpenCL and CUDA have in common.

use idler_abi::kernel::Descriptor;

/// The threads of one group.
pub const GROUP: usize = 256;

#[derive(Debug, PartialEq)]
pub enum Fault {
    OutOfMemory,
    /// The kernel is not for this device, or has lost an input that only the device had.
    Unfit,
    Other(String),
}

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(match self {
            Fault::OutOfMemory => "its memory is short",
            Fault::Unfit => "the kernel is not for it",
            Fault::Other(cause) => cause,
        })
    }
}

pub enum Parameter<'a, Buffer> {
    Word(u64),
    HalfWord(u32),
    Buffer(&'a Buffer),
}

/// Every call returns when its work is done, and may come from any thread.
pub trait Backend: Send {
    type Buffer: Send;
    type Function: Send;

    /// Differs wherever compiled code may have to.
    fn identity(&self) -> String;
    fn memory(&self) -> usize;
    /// Whether the kernel's arithmetic comes out here as it does on the cores.
    fn agrees_on(&self, kernel: &Descriptor) -> bool;
    /// Gives a binary too, if one is worth keeping.
    fn compile(&self, kernel: &Descriptor) -> Result<(Self::Function, Option<Vec<u8>>), Fault>;
    fn load(&self, kernel: &Descriptor, binary: &[u8]) -> Result<Self::Function, Fault>;
    /// The size is not 0.
    fn allocate(&self, bytes: usize) -> Result<Self::Buffer, Fault>;
    /// Neither of these is given an empty slice, or one that is longer than the buffer.
    fn upload(&self, buffer: &mut Self::Buffer, bytes: &[u8]) -> Result<(), Fault>;
    fn download(&self, buffer: &Self::Buffer, bytes: &mut [u8]) -> Result<(), Fault>;
    /// Starts at least that many threads. The parameters are those of `Descriptor::source`.
    fn run(
        &self,
        function: &Self::Function,
        parameters: &[Parameter<Self::Buffer>],
        threads: usize,
    ) -> Result<(), Fault>;
}

pub fn gigabytes(bytes: u64) -> String {
    format!("{:.1} GB", bytes as f64 / f64::from(1 << 30))
}
