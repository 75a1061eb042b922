//! Cache entries: a damaged one must not open, and no contents behind a right checksum may crash the decoder.

#![no_main]

#[path = "../../crates/idler/src/seal.rs"]
mod seal;

use idler_abi::Image;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let key = blake3::hash(b"key");
    assert!(seal::open::<Image>(&key, bytes).is_none());
    let checked = [bytes, blake3::keyed_hash(key.as_bytes(), bytes).as_bytes()].concat();
    if let Some(image) = seal::open::<Image>(&key, &checked) {
        assert!(seal::open::<Image>(&key, &seal::seal(&key, &image)).is_some());
    }
});
