//! Big integers, number formats, characters and files for the Haskell library.

/// The address of the listed function that has this name.
macro_rules! find_among {
    ($name:expr; $($module:ident::$function:ident,)*) => {
        match $name {
            $(stringify!($function) => Some($module::$function as *const ()),)*
            _ => None,
        }
    };
}

pub mod c;
mod compression;
mod float;
mod integer;
mod numbers;
mod system;
mod unicode;

/// The address of the C function of this name, which the library reaches by `foreign import ccall`.
pub fn symbol(name: &str) -> Option<*const ()> {
    system::symbol(name)
        .or_else(|| system::memory_symbol(name))
        .or_else(|| pure_symbol(name))
        .or_else(|| idler_devices::symbol(name))
}

/// Whether this is one of those functions, and neither reads nor changes anything outside the program.
pub fn only_computes(name: &str) -> bool {
    system::memory_symbol(name).or_else(|| pure_symbol(name)).is_some()
}

fn pure_symbol(name: &str) -> Option<*const ()> {
    find_among! { name;
            compression::idler_compress,
    compression::idler_decompress,
    numbers::idler_float_digits,
            numbers::idler_integer_add,
            numbers::idler_integer_and,
            numbers::idler_integer_compare,
            numbers::idler_integer_decimal,
            numbers::idler_integer_divide,
            numbers::idler_integer_gcd,
            numbers::idler_integer_multiply,
            numbers::idler_integer_or,
            numbers::idler_integer_quotient,
            numbers::idler_integer_remainder,
            numbers::idler_integer_shift_left,
            numbers::idler_integer_shift_right,
            numbers::idler_integer_to_double,
            numbers::idler_integer_xor,
            numbers::idler_ratio_to_double,
            numbers::idler_show_double,
            numbers::idler_show_float,
            unicode::idler_full_upper_case,
            unicode::idler_general_category,
            unicode::idler_to_lower,
            unicode::idler_to_title,
            unicode::idler_to_upper,
        }
}
