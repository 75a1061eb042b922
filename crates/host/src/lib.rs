//! Big integers, number formats, characters and files for the Haskell library.

/// The address of the C function of this name, which the library reaches by `foreign import ccall`.
pub fn symbol(_name: &str) -> Option<*const ()> {
    None
}
