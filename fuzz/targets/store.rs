//! A stored value and the description of its type, as `idler store` prints them.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: (&[u8], &[u8])| {
    let (schema, value) = input;
    _ = idler_store::Schema::parse(schema).and_then(|schema| schema.show(value, 1 << 16));
});
