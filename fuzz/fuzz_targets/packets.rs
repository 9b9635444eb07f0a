//! Plays a short game online, whose packets the input changes on the way.

#![no_main]

#[path = "../../tests/online/internet.rs"]
mod internet;
#[path = "../../tests/online/tampering.rs"]
mod tampering;

libfuzzer_sys::fuzz_target!(|changes: &[u8]| {
    tampering::play_with_changes(changes);
});
