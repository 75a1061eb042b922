//! All the assembly: switching between a worker and the Haskell thread that it runs.
//!
//! Note [Switching]
//!
//! Rust never runs on a thread's stack, and never has a frame under generated code. To ask something
//! of the runtime, a thread saves the callee-saved registers on its own stack and jumps back into
//! `switch_to`. So every request is a point where the thread can be collected, moved or put aside.
//! Both switches are jumps, which keeps the processor's return predictor in step.

use crate::object::Address;
use idler_abi::{C_STACK_WORDS, Context, Request, Site};
use std::arch::{asm, global_asm};
use std::mem::offset_of;

/// What a thread that is not running has under its top return address: the callee-saved registers,
/// then the frame pointer.
pub const SAVED_WORDS: usize = 5;

const POLL_FRAME_WORDS: u32 = 26;

/// What the stubs can push on a thread's stack.
pub const STUB_BYTES: usize = (POLL_FRAME_WORDS as usize + SAVED_WORDS + 4) * 8;

global_asm!(
    ".macro each_volatile integer, float",
    ".set place, 0",
    ".irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11",
    "\\integer \\register, place",
    ".set place, place + 8",
    ".endr",
    ".irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
    "\\float xmm\\number, place",
    ".set place, place + 8",
    ".endr",
    ".endm",
    ".macro save_integer register, at", "mov [rsp + \\at], \\register", ".endm",
    ".macro save_float register, at", "movsd [rsp + \\at], \\register", ".endm",
    ".macro restore_integer register, at", "mov \\register, [rsp + \\at]", ".endm",
    ".macro restore_float register, at", "movsd \\register, [rsp + \\at]", ".endm",

    ".irp name, request, poll, polled, foreign, finished, barrier, thawed, return, heap_limit",
    ".globl idler_stub_\\name",
    ".hidden idler_stub_\\name",
    ".endr",

    "idler_stub_request:",
    "mov [r15 + {heap_pointer}], rdi",
    "2:",
    "push rbp", "push r14", "push r13", "push r12", "push rbx",
    "mov [r15 + {thread_stack}], rsp",
    "mov rsp, [r15 + {system_stack}]",
    "jmp [r15 + {system_resume}]",

    "idler_stub_poll:",
    "push rbp",
    "mov rbp, rsp",
    "sub rsp, {poll_frame}",
    "each_volatile save_integer, save_float",
    "mov qword ptr [r15 + {request}], {poll}",
    "call 2b",
    "idler_stub_polled:",
    "each_volatile restore_integer, restore_float",
    "leave",
    "idler_stub_return:",
    "ret",

    "idler_stub_foreign:",
    "push rbx",
    "mov rbx, rsp",
    "mov rsp, [r15 + {foreign_stack}]",
    // A variadic function reads the number of floating-point registers from here.
    "mov eax, 8",
    "call [r15 + {foreign_target}]",
    "mov rsp, rbx",
    "pop rbx",
    "ret",

    "idler_stub_finished:",
    "mov qword ptr [r15 + {request}], {finish}",
    "mov rdi, rax",
    "call idler_stub_request",
    "ud2",

    // No result is returned in r11.
    "idler_stub_barrier:",
    "mov r11, [r15 + {barrier_top}]",
    "sub r11, 8",
    "mov [r15 + {barrier_top}], r11",
    "jmp [r11]",

    "idler_stub_thawed:",
    "pop rbx", "pop r12", "pop r13", "pop r14", "pop rbp",
    "ret",

    "idler_stub_heap_limit:",
    "lea rax, [r15 + {heap_limit}]",
    "ret",

    heap_limit = const offset_of!(Context, heap_limit),
    heap_pointer = const offset_of!(Context, heap_pointer),
    thread_stack = const offset_of!(Context, thread_stack),
    system_stack = const offset_of!(Context, system_stack),
    system_resume = const offset_of!(Context, system_resume),
    foreign_stack = const offset_of!(Context, foreign_stack),
    foreign_target = const offset_of!(Context, foreign_target),
    barrier_top = const offset_of!(Context, barrier_top),
    request = const offset_of!(Context, request),
    poll = const Request::Poll as u64,
    finish = const Request::Finish as u64,
    poll_frame = const POLL_FRAME_WORDS * 8,
);

macro_rules! stubs {
    ($($(#[$doc:meta])* $name:ident = $symbol:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name() -> u64 {
            // SAFETY: the symbol is defined above, and only its address is taken.
            unsafe extern "C" { fn $symbol(); }
            $symbol as *const () as u64
        }
    )*};
}

stubs! {
    request_stub = idler_stub_request;
    poll_stub = idler_stub_poll;
    foreign_stub = idler_stub_foreign;
    polled = idler_stub_polled;
    /// The C function `idler_heap_limit`, which gives a kernel the address of the word that it polls.
    heap_limit = idler_stub_heap_limit;
    /// The return address at the bottom of every stack.
    finished = idler_stub_finished;
    /// See Note [Return barriers].
    barrier = idler_stub_barrier;
    /// Where a resumed continuation returns. It restores the registers that were saved beneath it.
    thawed = idler_stub_thawed;
    /// Returns to the thread's top frame.
    plain_return = idler_stub_return;
}

/// The frames that stubs have during calls, by return address.
pub fn stub_sites() -> [(u64, Site); 2] {
    [
        (polled(), Site { frame_words: POLL_FRAME_WORDS, ..Site::default() }),
        (thawed(), Site { frame_words: 4, saved: [4, 3, 2, 1], ..Site::default() }),
    ]
}

/// Runs a thread from `target` until its next request. The values are both arguments and results.
///
/// # Safety
///
/// `stack` is the top of a suspended thread that the caller owns, the context is set up for it, and
/// `target` is a function that takes the values, or `plain_return` if the top frame expects them.
#[inline]
pub unsafe fn switch_to(context: &Context, stack: Address, target: u64, values: [u64; 2]) {
    // SAFETY: by the caller's promise. Control comes back at the label, on this stack.
    unsafe {
        asm!(
            "push rbp",
            "push rbx",
            "lea rax, [rip + 2f]",
            "mov [r15 + {system_resume}], rax",
            "mov [r15 + {system_stack}], rsp",
            "lea rax, [rsp - {c_arguments}]",
            "and rax, -16",
            "mov [r15 + {foreign_stack}], rax",
            "mov rsp, r8",
            "pop rbx", "pop r12", "pop r13", "pop r14", "pop rbp",
            "mov rdi, [r15 + {heap_pointer}]",
            "mov rax, rdi",
            "mov rcx, rsi",
            "jmp r11",
            "2:",
            "pop rbx",
            "pop rbp",
            system_resume = const offset_of!(Context, system_resume),
            system_stack = const offset_of!(Context, system_stack),
            foreign_stack = const offset_of!(Context, foreign_stack),
            heap_pointer = const offset_of!(Context, heap_pointer),
            c_arguments = const C_STACK_WORDS * 8,
            in("r15") context,
            in("r8") stack.0,
            in("r11") target,
            in("rsi") values[0],
            in("rdx") values[1],
            out("r12") _, out("r13") _, out("r14") _,
            clobber_abi("C"),
        );
    }
}
