//! A device in use: its compiled kernels, and the copies of arrays that stay on it. See Note [Stamps].

use crate::arrays::Stamp;
use crate::backend::{Backend, Fault, Parameter};
use crate::binaries::Entry;
use crate::job::{Array, Job, Operand};
use crate::loaded::{Hash, Loaded};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::path::PathBuf;

/// One launch has at most this many threads, so their numbers fit 32 bits, and their groups one dimension of a grid.
const MOST_THREADS: u64 = 1 << 23;

/// Nothing tells the device when an array dies. So it keeps the latest few times what its largest job has needed.
const JOBS_KEPT: usize = 4;
const LEAST_KEPT_BYTES: usize = 256 << 20;
const MOST_COPIES: usize = 256;

pub trait Device: Send {
    /// Gives the lowest index at which the kernel stopped, or its count.
    fn launch(&mut self, job: &mut Job) -> Result<u64, Fault>;
}

struct Copy<Buffer> {
    stamp: Option<Stamp>,
    address: Option<usize>,
    bytes: usize,
    buffer: Buffer,
}

pub struct Session<B: Backend> {
    /// `None` for a kernel that the device cannot run.
    functions: FxHashMap<Hash, Option<B::Function>>,
    /// The least recently used comes first.
    copies: VecDeque<Copy<B::Buffer>>,
    /// The word in which a kernel says where it stopped.
    stopped: Option<B::Buffer>,
    largest_job: usize,
    cache: Option<PathBuf>,
    backend: B,
}

fn arrays<'a, 'b>(job: &'a mut Job<'b>) -> impl Iterator<Item = &'a mut Array<'b>> {
    job.operands.iter_mut().filter_map(|operand| if let Operand::Array(array) = operand { Some(array) } else { None })
}

impl<Buffer> Copy<Buffer> {
    fn is_of(&self, array: &Array) -> bool {
        array.stamp.is_some()
            && (self.stamp, self.address, self.bytes) == (array.stamp, array.address(), array.bytes().len())
    }
}

impl<B: Backend> Device for Session<B> {
    fn launch(&mut self, job: &mut Job) -> Result<u64, Fault> {
        self.prepare(job.kernel)?;
        let mut held = Vec::new();
        let mut outcome = self.attempt(job, &mut held);
        // A driver may not find that memory is short until a buffer is first used.
        if outcome == Err(Fault::OutOfMemory) && !self.copies.is_empty() {
            self.copies.clear();
            outcome = self.attempt(job, &mut held);
        }
        self.copies.extend(held.into_iter().filter(|copy| copy.stamp.is_some()));
        outcome
    }
}

impl<B: Backend> Session<B> {
    pub fn new(backend: B, cache: Option<PathBuf>) -> Self {
        Session {
            functions: FxHashMap::default(),
            copies: VecDeque::new(),
            stopped: None,
            largest_job: 0,
            cache,
            backend,
        }
    }

    fn prepare(&mut self, kernel: &Loaded) -> Result<(), Fault> {
        if let Some(function) = self.functions.get(&kernel.hash) {
            return function.as_ref().map(drop).ok_or(Fault::Unfit);
        }
        self.functions.insert(kernel.hash, None);
        let Loaded { descriptor, .. } = kernel;
        if !self.backend.agrees_on(descriptor) {
            return Err(Fault::Unfit);
        }
        let entry = self.cache.as_ref().map(|folder| Entry::new(folder, &self.backend.identity(), &descriptor.source));
        let kept = entry.as_ref().and_then(|entry| self.backend.load(descriptor, &entry.read()?).ok());
        let (function, binary) =
            kept.map_or_else(|| self.backend.compile(descriptor), |function| Ok((function, None)))?;
        entry.zip(binary).and_then(|(entry, binary)| entry.write(&binary));
        self.functions.insert(kernel.hash, Some(function));
        Ok(())
    }

    /// The copies that the job uses are taken out of the others, and end up in `held`.
    fn attempt(&mut self, job: &mut Job, held: &mut Vec<Copy<B::Buffer>>) -> Result<u64, Fault> {
        let needed: usize = arrays(job).map(|array| array.bytes().len()).sum();
        if needed > self.backend.memory() {
            return Err(Fault::OutOfMemory);
        }
        self.largest_job = self.largest_job.max(needed);
        for array in arrays(job) {
            let found = self.copies.iter().position(|copy| copy.is_of(array));
            held.extend(found.and_then(|position| self.copies.remove(position)));
            // Whatever was at this address before has died or changed.
            self.copies.retain(|copy| copy.address.is_none() || copy.address != array.address());
        }
        let mut positions = Vec::new();
        for array in arrays(job) {
            positions.push(held.iter().position(|copy| copy.is_of(array)).unwrap_or(held.len()));
            if positions.last() == Some(&held.len()) {
                held.push(self.copy(array, needed)?);
            }
        }
        let buffers: Vec<_> = positions.iter().map(|&position| &held[position].buffer).collect();
        let stop = self.run(job, &buffers)?;
        let is_whole = stop == job.count;
        for (array, buffer) in arrays(job).zip(buffers).filter(|_| is_whole) {
            if let Some(bytes) = array.destination().filter(|bytes| !bytes.is_empty()) {
                self.backend.download(buffer, bytes)?;
            }
        }
        Ok(stop)
    }

    fn copy(&mut self, array: &Array, job_bytes: usize) -> Result<Copy<B::Buffer>, Fault> {
        if array.is_only_on_device() && !array.is_output {
            return Err(Fault::Unfit);
        }
        let allowed = (JOBS_KEPT * self.largest_job).max(LEAST_KEPT_BYTES).min(self.backend.memory() / 4 * 3);
        let (bytes, mut spare) = (array.bytes().len(), None);
        let mut kept: usize = self.copies.iter().map(|copy| copy.bytes).sum();
        while (kept + job_bytes > allowed || self.copies.len() > MOST_COPIES)
            && let Some(oldest) = self.copies.pop_front()
        {
            kept -= oldest.bytes;
            spare = spare.or((oldest.bytes == bytes).then_some(oldest.buffer));
        }
        // Neither OpenCL nor CUDA makes a buffer of no bytes.
        let mut buffer = spare.map_or_else(|| self.backend.allocate(bytes.max(1)), Ok)?;
        if !array.is_output && bytes > 0 {
            self.backend.upload(&mut buffer, array.bytes())?;
        }
        Ok(Copy { stamp: array.stamp, address: array.address(), bytes, buffer })
    }

    fn run(&mut self, job: &Job, buffers: &[&B::Buffer]) -> Result<u64, Fault> {
        let mut stopped = self.stopped.take().map_or_else(|| self.backend.allocate(size_of::<u32>()), Ok)?;
        self.backend.upload(&mut stopped, &u32::MAX.to_le_bytes())?;
        let stopped = &*self.stopped.insert(stopped);
        let function = self.functions.get(&job.kernel.hash).and_then(Option::as_ref).ok_or(Fault::Unfit)?;
        let mut parameters = vec![Parameter::Word(0), Parameter::HalfWord(0), Parameter::Buffer(stopped)];
        let mut buffers = buffers.iter();
        for operand in &job.operands {
            let word = match operand {
                Operand::Number(word) => *word,
                Operand::Array(array) => {
                    parameters.extend(buffers.next().map(|&buffer| Parameter::Buffer(buffer)));
                    array.bytes().len() as u64
                }
            };
            parameters.push(Parameter::Word(word));
        }
        for first in (0..job.count).step_by(MOST_THREADS as usize) {
            let (threads, mut offset) = ((job.count - first).min(MOST_THREADS), [0; 4]);
            (parameters[0], parameters[1]) = (Parameter::Word(first), Parameter::HalfWord(threads as u32));
            self.backend.run(function, &parameters, threads as usize)?;
            self.backend.download(stopped, &mut offset)?;
            if u32::from_le_bytes(offset) != u32::MAX {
                return Ok(first + u64::from(u32::from_le_bytes(offset)));
            }
        }
        Ok(job.count)
    }
}

#[cfg(test)]
mod tests;
