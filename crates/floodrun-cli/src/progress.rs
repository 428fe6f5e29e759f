//! A progress bar on standard error: on terminals only, and only past a second.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(crate) const PATIENCE: Duration = Duration::from_secs(1);
const STEPS: u64 = 1000;

/// Runs `job`, showing how far the searches that it starts have come.
pub(crate) fn with_bar<R>(label: &'static str, job: impl FnOnce() -> R) -> R {
    if !std::io::stderr().is_terminal() {
        return job();
    }
    let (start, mut bar) = (Instant::now(), None);
    let watcher = move |progress: floodrun::Progress| {
        if start.elapsed() >= PATIENCE {
            let done = (progress.fraction() * STEPS as f64) as u64;
            bar.get_or_insert_with(|| new_bar(label)).set_position(done);
        }
        ControlFlow::Continue(())
    };
    floodrun::watch(watcher, job)
}

/// The bar clears itself when it is dropped.
fn new_bar(label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
    ProgressBar::new(STEPS)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}
