//! Contest input. The first byte picks the problem.
#![no_main]

use std::sync::LazyLock;

use floodrun_fuzz as _;
use floodrun_judge::Problem;

static PROBLEMS: LazyLock<Vec<Problem>> = LazyLock::new(|| Problem::all().collect());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, input)) = bytes.split_first() else { return };
    match PROBLEMS[usize::from(choice) % PROBLEMS.len()].solve(input) {
        Ok(answer) => assert!(answer.is_empty() || answer.ends_with('\n')),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
