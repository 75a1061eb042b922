//! One run of a kernel on a device.
//!
//! It is staged and finished while the collector stands still. In between the collector may run, so a job holds its own
//! copy of each array that can move.

use crate::arrays::{HeapArray, LARGEST_MOVABLE, Stamp};
use crate::loaded::Loaded;
use idler_abi::kernel::Argument;

pub struct Job<'a> {
    pub kernel: &'a Loaded,
    pub count: u64,
    pub operands: Vec<Operand<'a>>,
    pub succeeded: bool,
}

pub enum Operand<'a> {
    Number(u64),
    Array(Array<'a>),
}

pub struct Array<'a> {
    /// With none, the device does not keep its copy.
    pub stamp: Option<Stamp>,
    pub contents: Contents<'a>,
    pub is_output: bool,
}

pub enum Contents<'a> {
    Copied(Vec<u8>),
    Input(&'a [u8]),
    Output(&'a mut [u8]),
}

impl Array<'_> {
    pub fn bytes(&self) -> &[u8] {
        match &self.contents {
            Contents::Copied(bytes) => bytes,
            Contents::Input(bytes) => bytes,
            Contents::Output(bytes) => bytes,
        }
    }

    pub fn is_only_on_device(&self) -> bool {
        self.stamp.is_some_and(Stamp::is_only_on_device)
    }

    /// Of an array that cannot move.
    pub fn address(&self) -> Option<usize> {
        (!matches!(self.contents, Contents::Copied(_))).then(|| self.bytes().as_ptr().addr())
    }

    /// Where the results go, if the host is to have them.
    pub fn destination(&mut self) -> Option<&mut [u8]> {
        let is_wanted = self.is_output && !self.is_only_on_device();
        match &mut self.contents {
            Contents::Copied(bytes) if is_wanted => Some(bytes),
            Contents::Output(bytes) if is_wanted => Some(bytes),
            _ => None,
        }
    }
}

/// A kernel's arguments, while the collector stands still.
pub struct Frame<'a> {
    pub kernel: &'a Loaded,
    pub words: &'a [u64],
}

impl<'a> Frame<'a> {
    /// # Safety
    ///
    /// Generated code has filled the frame for this kernel. Its large arrays outlive `'a`, and nothing else uses its
    /// outputs meanwhile. The others stay where they are for as long as the frame is used.
    pub unsafe fn new(kernel: &'a Loaded, words: *const u64) -> Self {
        // SAFETY: it has a word for each argument.
        Frame { kernel, words: unsafe { std::slice::from_raw_parts(words, kernel.descriptor.arguments.len()) } }
    }

    /// Each argument, and the array if it is one that exists.
    pub fn arguments(&self) -> impl Iterator<Item = (Argument, u64, Option<HeapArray>)> {
        self.kernel.descriptor.arguments.iter().zip(self.words).map(|(&argument, &word)| {
            // SAFETY: see `new`.
            (argument, word, if argument == Argument::Number { None } else { unsafe { HeapArray::at(word) } })
        })
    }

    pub fn stage(&self, count: u64, delivers: bool) -> Job<'a> {
        let operand = |(argument, word, array): (_, _, Option<HeapArray>)| {
            let is_output = argument == Argument::Output;
            let Some(array) = array else {
                let missing = Array { stamp: None, contents: Contents::Copied(Vec::new()), is_output };
                return if argument == Argument::Number { Operand::Number(word) } else { Operand::Array(missing) };
            };
            let is_large = array.contents().len() > LARGEST_MOVABLE;
            let stamp = match array.stamp() {
                _ if is_output => (is_large || !delivers).then(|| Stamp::fresh(!delivers)),
                None if is_large => Some(Stamp::fresh(false)).inspect(|&stamp| array.set_stamp(stamp)),
                stamp => stamp,
            };
            // SAFETY: see `new`.
            let contents = unsafe {
                match (is_large, is_output) {
                    (false, _) => Contents::Copied((*array.contents()).to_vec()),
                    (true, false) => Contents::Input(&*array.contents()),
                    (true, true) => Contents::Output(&mut *array.contents()),
                }
            };
            Operand::Array(Array { stamp, contents, is_output })
        };
        Job { kernel: self.kernel, count, operands: self.arguments().map(operand).collect(), succeeded: false }
    }

    /// Hands the results of a job to the outputs, wherever they are by now.
    pub fn finish(&self, job: Job) {
        for ((_, _, array), operand) in self.arguments().zip(job.operands).filter(|_| job.succeeded) {
            let (Some(array), Operand::Array(Array { stamp, contents, is_output: true })) = (array, operand) else {
                continue;
            };
            if let Contents::Copied(bytes) = contents {
                // SAFETY: see `new`.
                unsafe { &mut *array.contents() }.copy_from_slice(&bytes);
            }
            stamp.into_iter().for_each(|stamp| array.set_stamp(stamp));
        }
    }
}
