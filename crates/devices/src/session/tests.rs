//! A session over a device that copies its first array to its second, and counts what it is asked for.

use super::*;
use crate::job::Contents;
use idler_abi::kernel::Descriptor;
use std::sync::{Arc, Mutex};

const SIZE: usize = 1000;

#[derive(Default)]
struct Counts {
    free: usize,
    uploads: usize,
    compiles: usize,
    launches: Vec<(u64, u32)>,
}

#[derive(Clone, Default)]
struct Model(Arc<Mutex<Counts>>);

struct Buffer(Mutex<Vec<u8>>, Model);

impl Drop for Buffer {
    fn drop(&mut self) {
        self.1.counts().free += self.0.lock().unwrap().len();
    }
}

impl Model {
    /// It has room for so many arrays, whatever it claims.
    fn holding(arrays: usize) -> Self {
        Model(Arc::new(Counts { free: arrays * SIZE + 4, ..Counts::default() }.into()))
    }

    fn counts(&self) -> std::sync::MutexGuard<'_, Counts> {
        self.0.lock().unwrap()
    }
}

impl Backend for Model {
    type Buffer = Buffer;
    type Function = ();

    fn identity(&self) -> String {
        "model".to_owned()
    }

    fn memory(&self) -> usize {
        1 << 30
    }

    fn agrees_on(&self, kernel: &Descriptor) -> bool {
        !kernel.uses_floats
    }

    fn compile(&self, _: &Descriptor) -> Result<((), Option<Vec<u8>>), Fault> {
        self.counts().compiles += 1;
        Ok(((), Some(b"binary".to_vec())))
    }

    fn load(&self, _: &Descriptor, binary: &[u8]) -> Result<(), Fault> {
        assert_eq!(binary, b"binary");
        Ok(())
    }

    fn allocate(&self, bytes: usize) -> Result<Buffer, Fault> {
        let mut counts = self.counts();
        counts.free = counts.free.checked_sub(bytes).ok_or(Fault::OutOfMemory)?;
        Ok(Buffer(vec![0; bytes].into(), self.clone()))
    }

    fn upload(&self, buffer: &mut Buffer, bytes: &[u8]) -> Result<(), Fault> {
        self.counts().uploads += usize::from(bytes.len() == SIZE);
        buffer.0.lock().unwrap().copy_from_slice(bytes);
        Ok(())
    }

    fn download(&self, buffer: &Buffer, bytes: &mut [u8]) -> Result<(), Fault> {
        bytes.copy_from_slice(&buffer.0.lock().unwrap());
        Ok(())
    }

    fn run(&self, (): &(), parameters: &[Parameter<Buffer>], _: usize) -> Result<(), Fault> {
        let [
            Parameter::Word(first),
            Parameter::HalfWord(count),
            _,
            Parameter::Buffer(from),
            _,
            Parameter::Buffer(to),
            _,
        ] = parameters
        else {
            panic!("the parameters are not those of the kernel");
        };
        self.counts().launches.push((*first, *count));
        to.0.lock().unwrap().copy_from_slice(&from.0.lock().unwrap());
        Ok(())
    }
}

fn kernel(uses_floats: bool) -> Loaded {
    Loaded::new(Hash::default(), Descriptor { uses_floats, ..Descriptor::default() })
}

struct Vector(Vec<u8>, Stamp);

fn vector(byte: u8) -> Vector {
    Vector(vec![byte; SIZE], Stamp::fresh(false))
}

fn copy(
    session: &mut Session<Model>,
    kernel: &Loaded,
    count: u64,
    from: &Vector,
    to: &mut Vector,
) -> Result<u64, Fault> {
    let input = Array { stamp: Some(from.1), contents: Contents::Input(&from.0), is_output: false };
    let output = Array { stamp: Some(to.1), contents: Contents::Output(&mut to.0), is_output: true };
    session.launch(&mut Job { kernel, count, operands: [input, output].map(Operand::Array).into(), succeeded: false })
}

#[test]
fn a_vector_is_sent_once_until_it_changes() {
    let (model, kernel) = (Model::holding(10), kernel(false));
    let (mut session, [mut a, mut b, mut c, mut d]) = (Session::new(model.clone(), None), [1, 0, 0, 0].map(vector));
    copy(&mut session, &kernel, 1, &a, &mut b).unwrap();
    copy(&mut session, &kernel, 1, &b, &mut c).unwrap();
    copy(&mut session, &kernel, 1, &a, &mut d).unwrap();
    assert_eq!((c.0[0], d.0[0], model.counts().uploads), (1, 1, 1));
    (a.0[0], a.1) = (2, Stamp::fresh(false));
    let mut e = vector(0);
    copy(&mut session, &kernel, 1, &a, &mut e).unwrap();
    assert_eq!((e.0[0], model.counts().uploads), (2, 2));
}

#[test]
fn short_memory_drops_old_copies_and_then_refuses() {
    let (kernel, mut vectors) = (kernel(false), [7, 0, 0, 0, 0].map(vector));
    let mut session = Session::new(Model::holding(2), None);
    for next in 1..vectors.len() {
        let (done, rest) = vectors.split_at_mut(next);
        assert_eq!(copy(&mut session, &kernel, 1, &done[next - 1], &mut rest[0]), Ok(1));
    }
    assert_eq!(vectors[4].0, [7; SIZE]);
    let mut session = Session::new(Model::holding(1), None);
    assert_eq!(copy(&mut session, &kernel, 1, &vector(1), &mut vector(0)), Err(Fault::OutOfMemory));
}

#[test]
fn what_only_the_device_had_is_never_read_from_the_host() {
    let (kernel, mut session) = (kernel(false), Session::new(Model::holding(4), None));
    let (mut between, mut last) = (Vector(vec![0; SIZE], Stamp::fresh(true)), vector(0));
    copy(&mut session, &kernel, 1, &vector(5), &mut between).unwrap();
    copy(&mut session, &kernel, 1, &between, &mut last).unwrap();
    assert_eq!((between.0[0], last.0[0]), (0, 5));
    session.copies.clear();
    assert_eq!(copy(&mut session, &kernel, 1, &between, &mut vector(0)), Err(Fault::Unfit));
}

#[test]
fn a_count_past_32_bits_is_covered_exactly() {
    let (model, count) = (Model::holding(2), (1 << 32) + 5);
    let mut session = Session::new(model.clone(), None);
    assert_eq!(copy(&mut session, &kernel(false), count, &vector(1), &mut vector(0)), Ok(count));
    let next = |end, &(first, threads): &(u64, u32)| (first == end).then_some(end + u64::from(threads));
    assert_eq!(model.counts().launches.iter().try_fold(0, next), Some(count));
}

#[test]
fn a_device_that_rounds_otherwise_is_not_used() {
    let mut session = Session::new(Model::holding(2), None);
    assert_eq!(copy(&mut session, &kernel(true), 1, &vector(1), &mut vector(0)), Err(Fault::Unfit));
}

#[test]
fn a_binary_is_kept_between_sessions_unless_it_is_damaged() {
    let (model, folder) = (Model::holding(2), tempfile::tempdir().unwrap());
    let compiles = || {
        let mut session = Session::new(model.clone(), Some(folder.path().to_owned()));
        copy(&mut session, &kernel(false), 1, &vector(1), &mut vector(0)).unwrap();
        model.counts().compiles
    };
    assert_eq!([compiles(), compiles()], [1, 1]);
    let entry = std::fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    std::fs::write(entry, [0; 40]).unwrap();
    assert_eq!([compiles(), compiles()], [2, 2]);
}
