//! Recognition, and the formats that a library parses: gzip, pictures and ROS's YAML.
#![no_main]

use floodrun_fuzz::reading;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| reading::check(bytes, None));
