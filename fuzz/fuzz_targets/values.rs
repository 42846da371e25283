//! Throws arbitrary values at every constructor and prop, and arbitrary input at the result.
#![no_main]

#[path = "../../crates/lanai/tests/it/arbitrary/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise::exercise(bytes);
});
