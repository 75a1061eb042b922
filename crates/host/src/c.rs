//! Finding a C function by its name, and calling one whose type is known only at run time.

use std::ffi::CString;
use std::ops::Range;

/// Where a call's words go by the System V convention. The first word is the function.
pub const WORD_REGISTERS: Range<usize> = 1..7;
pub const FLOAT_REGISTERS: Range<usize> = 7..15;
pub const STACK_WORDS: Range<usize> = 15..CALL_WORDS;
pub const CALL_WORDS: usize = 23;

/// The address of a function of this crate or of the C library.
pub fn function(name: &str) -> Option<u64> {
    if let Some(function) = crate::symbol(name) {
        return Some(function as u64);
    }
    let name = CString::new(name).ok()?;
    // SAFETY: both names are C strings. libm is never closed, and a search of it covers libc too.
    let function = unsafe { libc::dlsym(libc::dlopen(c"libm.so.6".as_ptr(), libc::RTLD_LAZY), name.as_ptr()) };
    (!function.is_null()).then_some(function as u64)
}

/// Calls a C function with every argument register and stack word filled, and gives both result registers.
///
/// # Safety
///
/// The first word is a C function for which the others are arguments.
pub unsafe fn call(words: &[u64; CALL_WORDS]) -> [u64; 2] {
    #[repr(C)]
    struct Results(u64, f64);
    let (w, f) = (|index: usize| words[index], |index: usize| f64::from_bits(words[index]));
    // SAFETY: under System V a callee ignores registers and stack words that it does not take, and
    // the caller removes the latter.
    let Results(word, float) = unsafe {
        let function = std::mem::transmute::<u64, unsafe extern "C" fn(u64, ...) -> Results>(words[0]);
        function(
            w(1),
            w(2),
            w(3),
            w(4),
            w(5),
            w(6),
            f(7),
            f(8),
            f(9),
            f(10),
            f(11),
            f(12),
            f(13),
            f(14),
            w(15),
            w(16),
            w(17),
            w(18),
            w(19),
            w(20),
            w(21),
            w(22),
        )
    };
    [word, float.to_bits()]
}
