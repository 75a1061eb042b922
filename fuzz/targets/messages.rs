//! Frames and messages from another node.

#![no_main]

libfuzzer_sys::fuzz_target!(|inputs: Vec<(bool, &[u8])>| {
    _ = idler_cluster::simulator::receive(&inputs);
});
