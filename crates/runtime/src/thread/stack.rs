//! A thread's stack: its frames, its growth and its return barriers.
//!
//! Note [Return barriers]
//!
//! A minor collection need not look at frames that have not run since they last pointed to a young
//! object. So the collector replaces the return address of such a frame with a stub, and stops there
//! next time. The real addresses form a stack of their own, which the stub pops. Claiming thunks adds
//! barriers of its own, to spare its next walk the same frames.

use crate::loader::Program;
use crate::mapping::{HUGE_PAGE, Mapping, Region};
use crate::object::Address;
use crate::x86_64::{self, SAVED_WORDS};
use idler_abi::Site;
use idler_abi::object::WORD;

const FIRST_BYTES: usize = 256;

/// Up to this size a stack doubles. Then it is mapped, in large steps that cost only what is touched.
const LARGEST_ALLOCATED: usize = 256 << 10;
const MAPPED_STEP: usize = 64;

const FRAMES_BETWEEN_CLAIMS: usize = 32;

enum Memory {
    /// Of pairs of words, for their alignment.
    Allocated {
        _pairs: Vec<u128>,
    },
    Mapped(Mapping),
}

impl Memory {
    fn new(bytes: usize) -> Option<(Self, Region)> {
        if bytes <= LARGEST_ALLOCATED {
            let mut pairs = Vec::with_capacity(bytes.div_ceil(16));
            let region = Region { start: pairs.as_mut_ptr() as u64, bytes: bytes.next_multiple_of(16) as u64 };
            return Some((Memory::Allocated { _pairs: pairs }, region));
        }
        let mapping = Mapping::reserve(bytes.next_multiple_of(idler_abi::PAGE)).ok()?;
        let region = mapping.region();
        mapping.prefer_huge_pages(Region { bytes: region.bytes.saturating_sub(HUGE_PAGE as u64), ..region });
        Some((Memory::Mapped(mapping), region))
    }
}

/// A frame during a call.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Where the call's return address is.
    pub link: Address,
    pub site: &'a Site,
}

impl Frame<'_> {
    #[inline]
    pub fn slots(self) -> Address {
        self.link.plus(1)
    }

    #[inline]
    pub fn pinned(self) -> Address {
        self.slots().plus(self.site.pinned as usize)
    }

    #[inline]
    pub fn frame_pointer(self) -> Address {
        self.slots().plus(self.site.frame_words as usize)
    }

    /// The link of the frame beneath.
    #[inline]
    pub fn caller(self) -> Address {
        self.frame_pointer().plus(1)
    }

    /// Changes the callee-saved registers as returning from this frame would.
    pub fn restore(self, registers: &mut [u64; 4]) {
        for (register, depth) in registers.iter_mut().zip(self.site.saved).filter(|saved| saved.1 != 0) {
            *register = self.frame_pointer().minus(depth.into()).read(0);
        }
    }
}

/// The frames from a link down to `end`, the bottom of the stack or a barrier.
pub fn frames(program: &Program, mut link: Address, end: Address) -> impl Iterator<Item = Frame<'_>> {
    let mut last: Option<(u64, &Site)> = None;
    std::iter::from_fn(move || {
        let address = (link < end).then(|| link.read(0)).filter(|&address| address != x86_64::barrier())?;
        // Deep stacks are mostly one frame, over and over.
        let (_, site) =
            *last.insert(last.filter(|last| last.0 == address).unwrap_or_else(|| (address, program.site(address))));
        let frame = Frame { link, site };
        link = frame.caller();
        Some(frame)
    })
}

/// Points the saved frame pointers at where their frames now are.
pub fn relink(program: &Program, link: Address, end: Address) {
    frames(program, link, end).for_each(|frame| frame.link.minus(1).write(0, frame.frame_pointer().0));
}

#[derive(Clone, Copy)]
struct Barrier {
    /// In words from the bottom of the stack.
    height: usize,
    /// For each `Sweep`, whether the frames beneath have nothing left for it.
    swept: [bool; 2],
    /// No frame beneath points to a young object. Any that are not so stand above all that are.
    old: bool,
}

/// A job that is done once for each frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Sweep {
    Claims,
    LatentSparks,
}

pub struct Stack {
    memory: Memory,
    region: Region,
    slack: usize,
    /// The stack pointer, while the thread is not running.
    pub top: Address,
    returns: Vec<u64>,
    barriers: Vec<Barrier>,
}

impl Stack {
    pub fn new(slack: usize) -> Option<Self> {
        let (memory, region) = Memory::new(FIRST_BYTES + slack)?;
        Some(Stack { memory, region, slack, top: Address(0), returns: Vec::new(), barriers: Vec::new() })
    }

    /// The link that ends the thread.
    pub fn bottom(&self) -> Address {
        Address(self.region.end()).minus(1)
    }

    pub fn link(&self) -> Address {
        self.top.plus(SAVED_WORDS)
    }

    pub fn limit(&self) -> u64 {
        self.region.start + self.slack as u64
    }

    pub fn bytes(&self) -> usize {
        (self.region.end() - self.top.0) as usize
    }

    pub fn is_mapped(&self) -> bool {
        matches!(self.memory, Memory::Mapped(_))
    }

    pub fn clear(&mut self) {
        self.bottom().write(0, x86_64::finished());
        self.cut(self.bottom(), [0; 4]);
    }

    pub fn registers(&self) -> [u64; 4] {
        std::array::from_fn(|index| self.top.read(index))
    }

    /// Makes this link the top one. The frame pointer is saved next to it already.
    pub fn cut(&mut self, link: Address, registers: [u64; 4]) {
        self.top = link.minus(SAVED_WORDS);
        self.top.copy_from_slice(&registers);
    }

    /// The frames above the first barrier.
    pub fn frames<'a>(&self, program: &'a Program) -> impl Iterator<Item = Frame<'a>> + use<'a> {
        frames(program, self.link(), self.bottom())
    }

    /// The site of every frame from the top down, beneath barriers too.
    pub fn sites<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = &'a Site> {
        let beneath = self.barriers.iter().zip(&self.returns).rev().flat_map(move |(barrier, &address)| {
            let first = Frame { link: self.bottom().minus(barrier.height), site: program.site(address) };
            [first].into_iter().chain(frames(program, first.caller(), self.bottom()))
        });
        self.frames(program).chain(beneath).map(|frame| frame.site)
    }

    /// Makes room for this many more bytes, unless the stack would pass `most`.
    pub fn reserve(&mut self, program: &Program, bytes: usize, most: usize) -> bool {
        if self.top.0 >= self.limit() + bytes as u64 {
            return true;
        }
        let (needed, size) = (self.bytes() + bytes, self.region.bytes as usize);
        let grown = if 2 * size <= LARGEST_ALLOCATED { 2 * size } else { MAPPED_STEP * size };
        needed + 16 * WORD <= most && self.relocate(program, grown.max(2 * needed).min(most) + self.slack)
    }

    /// For the stress mode. What is left behind is spoilt, so that nothing can rely on it.
    pub fn shake(&mut self, program: &Program) {
        if !self.is_mapped() && self.bytes() < 4096 {
            self.relocate(program, self.region.bytes as usize);
        }
    }

    fn relocate(&mut self, program: &Program, bytes: usize) -> bool {
        let Some((memory, region)) = Memory::new(bytes) else { return false };
        self.remove_barriers();
        let (old_top, words) = (self.top, self.bytes() / WORD);
        self.top = Address(region.end()).minus(words);
        old_top.copy_to(self.top, words);
        old_top.fill(words.min(512), u64::MAX);
        (self.memory, self.region) = (memory, region);
        relink(program, self.link(), self.bottom());
        true
    }

    /// Gives back the pages that a deep recursion has left.
    pub fn trim(&self) {
        if let Memory::Mapped(mapping) = &self.memory {
            let end = self.top.0.saturating_sub(2 * HUGE_PAGE as u64) & !(HUGE_PAGE as u64 - 1);
            mapping.release(Region::between(self.region.start, end.max(self.region.start)));
        }
    }

    /// For `Context::barrier_top`.
    pub fn barrier_top(&self) -> u64 {
        self.returns.as_ptr_range().end as u64
    }

    /// Takes note of where the thread stopped, and of the barriers that it returned through.
    pub fn stopped(&mut self, top: Address, barrier_top: u64) {
        self.top = top;
        let left = (barrier_top - self.returns.as_ptr() as u64) as usize / WORD;
        self.returns.truncate(left);
        self.barriers.truncate(left);
    }

    /// Above all the others.
    pub fn add_barrier(&mut self, link: Address, old: bool) {
        self.returns.push(link.read(0));
        self.barriers.push(Barrier { height: link.words_to(self.bottom()), swept: [!old, false], old });
        link.write(0, x86_64::barrier());
    }

    /// Removes the top barrier, and gives its link.
    pub fn remove_barrier(&mut self) -> Option<Address> {
        let link = self.bottom().minus(self.barriers.pop()?.height);
        link.write(0, self.returns.pop()?);
        Some(link)
    }

    /// Leaves those at which a minor collection can stop.
    pub fn remove_young_barriers(&mut self) {
        while self.barriers.last().is_some_and(|barrier| !barrier.old) {
            self.remove_barrier();
        }
    }

    pub fn remove_barriers(&mut self) {
        while self.remove_barrier().is_some() {}
    }

    /// Leaves the frame with this link above all barriers.
    pub fn remove_barriers_down_to(&mut self, link: Address) {
        while self.barriers.last().is_some_and(|barrier| barrier.height >= link.words_to(self.bottom())) {
            self.remove_barrier();
        }
    }

    /// Visits frames from the top until `visit` gives false, or a barrier that an earlier such sweep passed.
    pub fn sweep<'a>(&mut self, program: &'a Program, sweep: Sweep, mut visit: impl FnMut(Frame<'a>) -> bool) {
        let mut links = Vec::new();
        let reached_barrier = self.frames(program).zip(1..).all(|(frame, depth)| {
            links.extend((sweep == Sweep::Claims && depth % FRAMES_BETWEEN_CLAIMS == 0).then_some(frame.link));
            visit(frame)
        });
        if reached_barrier {
            self.sweep_beneath_barriers(program, sweep, visit);
        }
        links.into_iter().rev().for_each(|link| self.add_barrier(link, false));
    }

    fn sweep_beneath_barriers<'a>(
        &mut self,
        program: &'a Program,
        sweep: Sweep,
        mut visit: impl FnMut(Frame<'a>) -> bool,
    ) {
        let bottom = self.bottom();
        for (barrier, &address) in self.barriers.iter_mut().zip(&self.returns).rev() {
            let first = Frame { link: bottom.minus(barrier.height), site: program.site(address) };
            if std::mem::replace(&mut barrier.swept[sweep as usize], true)
                || !(visit(first) && frames(program, first.caller(), bottom).all(&mut visit))
            {
                return;
            }
        }
    }
}
