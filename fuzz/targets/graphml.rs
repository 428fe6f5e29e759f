//! GraphML graphs.
#![no_main]

use floodrun_formats::Format;
use floodrun_fuzz::reading;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| reading::check(bytes, Some(Format::GraphMl)));
