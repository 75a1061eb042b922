//! A kernel, decoded and with its machine code ready to run.

use crate::job::Frame;
use idler_abi::kernel::{Descriptor, HASH_BYTES};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::ffi::CString;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, PoisonError};

/// The machine code polls only in loops of its own, so it is given at most this many indices at once.
const STRETCH: u64 = 2048;

pub type Hash = [u8; HASH_BYTES];
type Code = unsafe extern "C" fn(*const u64, u64, u64, *const AtomicU64, *const usize) -> u64;

pub struct Loaded {
    pub hash: Hash,
    pub descriptor: Descriptor,
    code: Option<Code>,
    functions: Vec<usize>,
    /// In nanoseconds: what a GPU would have saved on it so far.
    pub forgone: AtomicU64,
    pub is_on_device: AtomicBool,
}

type Kernels = FxHashMap<Hash, &'static Loaded>;

static ALL: LazyLock<Mutex<Kernels>> = LazyLock::new(Mutex::default);

thread_local! {
    static SEEN: RefCell<Kernels> = RefCell::default();
}

impl Loaded {
    pub fn new(hash: Hash, descriptor: Descriptor) -> Self {
        let functions: Option<Vec<_>> = descriptor.functions.iter().map(|name| math_function(name)).collect();
        Loaded {
            hash,
            code: functions.as_ref().and_then(|_| map_code(&descriptor.machine_code)),
            functions: functions.unwrap_or_default(),
            descriptor,
            forgone: AtomicU64::new(0),
            is_on_device: AtomicBool::new(false),
        }
    }

    /// A kernel is loaded once, and kept for as long as the process lives.
    ///
    /// # Safety
    ///
    /// The address is that of a descriptor that the compiler encoded.
    pub unsafe fn at(encoded: *const u8) -> &'static Self {
        // SAFETY: see `HASH_BYTES`.
        let (hash, body) = unsafe {
            let length = encoded.add(HASH_BYTES).cast::<usize>();
            (encoded.cast::<Hash>().read(), std::slice::from_raw_parts(length.add(1).cast(), length.read_unaligned()))
        };
        let load =
            || &*Box::leak(Loaded::new(hash, postcard::from_bytes(body).expect("the compiler encoded it")).into());
        let find = || *ALL.lock().unwrap_or_else(PoisonError::into_inner).entry(hash).or_insert_with(load);
        SEEN.with_borrow_mut(|seen| *seen.entry(hash).or_insert_with(find))
    }
}

impl Frame<'_> {
    /// Gives the index at which the kernel stopped, or the end. It stops soon after the limit becomes 0.
    pub fn run_on_core(&self, mut from: u64, to: u64, limit: &AtomicU64) -> u64 {
        let Some(code) = self.kernel.code else { return from };
        while from < to && limit.load(Relaxed) != 0 {
            let end = to.min(from + STRETCH);
            // SAFETY: see `Descriptor::machine_code`. It does what the program's own code would do for these indices.
            from = unsafe { code(self.words.as_ptr(), from, end, limit, self.kernel.functions.as_ptr()) };
            if from < end {
                break;
            }
        }
        from
    }
}

fn math_function(name: &str) -> Option<usize> {
    let name = CString::new(name).ok()?;
    // SAFETY: both names are C strings, and libm is never closed.
    let function = unsafe { libc::dlsym(libc::dlopen(c"libm.so.6".as_ptr(), libc::RTLD_LAZY), name.as_ptr()) };
    (!function.is_null()).then(|| function.addr())
}

fn map_code(code: &[u8]) -> Option<Code> {
    let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: the mapping is new, has room for the code, and is never unmapped. The code needs no relocation.
    unsafe {
        let start = Some(libc::mmap(std::ptr::null_mut(), code.len(), access, flags, -1, 0))
            .filter(|&it| it != libc::MAP_FAILED)?;
        start.cast::<u8>().copy_from(code.as_ptr(), code.len());
        let is_executable = libc::mprotect(start, code.len(), libc::PROT_READ | libc::PROT_EXEC) == 0;
        is_executable.then(|| std::mem::transmute::<*mut libc::c_void, Code>(start))
    }
}
