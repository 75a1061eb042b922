//! Address space from the operating system. Pages cost nothing until they are touched.

use crate::object::Address;
use idler_abi::PAGE;

pub const HUGE_PAGE: usize = 2 << 20;

#[derive(Clone, Copy, Default)]
pub struct Region {
    pub start: u64,
    pub bytes: u64,
}

impl Region {
    pub fn between(start: u64, end: u64) -> Self {
        Region { start, bytes: end - start }
    }

    #[inline]
    pub fn contains(self, address: u64) -> bool {
        address.wrapping_sub(self.start) < self.bytes
    }

    pub fn end(self) -> u64 {
        self.start + self.bytes
    }
}

pub struct Mapping(Region);

impl Mapping {
    pub fn reserve(bytes: usize) -> Result<Self, String> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: an anonymous mapping at an address of the kernel's choice disturbs nothing.
        let start =
            unsafe { libc::mmap(std::ptr::null_mut(), bytes, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
        if start == libc::MAP_FAILED {
            let cause = std::io::Error::last_os_error();
            return Err(format!("cannot reserve {} MB of address space: {cause}; try a lower --max-heap", bytes >> 20));
        }
        Ok(Mapping(Region { start: start as u64, bytes: bytes as u64 }))
    }

    pub fn region(&self) -> Region {
        self.0
    }

    pub fn start(&self) -> Address {
        Address(self.0.start)
    }

    /// The whole pages of a part of this mapping.
    fn pages(&self, part: Region) -> (*mut libc::c_void, usize) {
        let start = part.start.max(self.0.start).next_multiple_of(PAGE as u64);
        let end = part.end().min(self.0.end()) & !(PAGE as u64 - 1);
        (start as *mut libc::c_void, end.saturating_sub(start) as usize)
    }

    pub fn prefer_huge_pages(&self, part: Region) {
        let (start, bytes) = self.pages(part);
        // SAFETY: this is advice on our own pages, and changes no contents.
        unsafe { libc::madvise(start, bytes, libc::MADV_HUGEPAGE) };
    }

    /// Gives the pages back. They read as zeros afterwards.
    pub fn release(&self, part: Region) {
        let (start, bytes) = self.pages(part);
        // SAFETY: the pages are our own, and no Rust reference lives in them.
        unsafe { libc::madvise(start, bytes, libc::MADV_DONTNEED) };
    }

    pub fn make_executable(&self, part: Region) -> Result<(), String> {
        let (start, bytes) = self.pages(part);
        // SAFETY: the pages are our own, and nothing writes to them afterwards.
        match unsafe { libc::mprotect(start, bytes, libc::PROT_READ | libc::PROT_EXEC) } {
            0 => Ok(()),
            _ => Err(format!("cannot make the program's code executable: {}", std::io::Error::last_os_error())),
        }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the mapping is ours, and its owner is done with it.
        unsafe { libc::munmap(self.0.start as *mut libc::c_void, self.0.bytes as usize) };
    }
}
