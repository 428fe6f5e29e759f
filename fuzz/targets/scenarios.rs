//! Moving AI scenarios.
#![no_main]

use floodrun_fuzz as _;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match floodrun_formats::read_scenarios(bytes, "fuzzed") {
        Ok(scenarios) => assert!(scenarios.iter().all(|scenario| !scenario.length().is_nan())),
        Err(error) => assert!(error.to_string().starts_with("fuzzed"), "{error}"),
    }
});
