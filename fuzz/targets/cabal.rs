//! `.cabal` files, and the other descriptions of a project.

#![no_main]

use idler_packages::{Flags, Package, Workspace, cabal_from_hpack};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for cabal in [Ok(text.to_string()), cabal_from_hpack(text)].iter().flatten() {
        _ = Package::parse(cabal, &|_| Flags::new()).map(|package| package.paths_module("."));
    }
    _ = Workspace::default().read_cabal(text);
    _ = Workspace::default().read_stack(text);
    _ = Workspace::script_dependencies(text);
});
