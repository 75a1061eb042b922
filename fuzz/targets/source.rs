//! Plain and literate source, and the rendering of its errors.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = if bytes.starts_with(b">") { "Main.lhs" } else { "Main.hs" };
    let parsed = idler_syntax::parse(path, bytes, &Default::default(), &mut |_, _| None);
    parsed.module.err().iter().flatten().for_each(|error| drop(error.render(&parsed.file)));
});
