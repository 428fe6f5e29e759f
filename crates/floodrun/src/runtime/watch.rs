//! Progress reports and cancellation for long calls.

use std::cell::Cell;
use std::ops::ControlFlow;

use crate::{Error, ErrorKind, Result};

type Watcher = Box<dyn FnMut(Progress) -> ControlFlow<()>>;

thread_local! {
    static WATCHER: Cell<Option<Watcher>> = const { Cell::new(None) };
}

/// How far a long call has come.
#[derive(Debug, Clone, Copy)]
pub struct Progress {
    done: u64,
    total: u64,
}

impl Progress {
    /// A rough share of the current phase's work, from 0 to 1. A search may end well before 1.
    pub fn fraction(self) -> f64 {
        (self.done as f64 / self.total.max(1) as f64).min(1.0)
    }
}

/// Runs `job`, and calls `watcher` every few milliseconds while a search that it starts on this
/// thread is running. Short searches never call it.
///
/// When `watcher` breaks, the search fails with [`ErrorKind::Interrupted`].
///
/// ```
/// use std::{ops::ControlFlow, time::{Duration, Instant}};
///
/// let grid = floodrun::Grid::from_fn((100, 100), |_| true)?;
/// let deadline = Instant::now() + Duration::from_secs(5);
/// let distances = floodrun::watch(
///     move |_| if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) },
///     || grid.distances((0, 0)),
/// )?;
/// assert_eq!(distances.get((99, 99)), Some(198));
/// # Ok::<(), floodrun::Error>(())
/// ```
pub fn watch<R>(
    watcher: impl FnMut(Progress) -> ControlFlow<()> + 'static,
    job: impl FnOnce() -> R,
) -> R {
    let _outer = Restore(WATCHER.replace(Some(Box::new(watcher))));
    job()
}

struct Restore(Option<Watcher>);

impl Drop for Restore {
    fn drop(&mut self) {
        WATCHER.set(self.0.take());
    }
}

/// Counts a kernel's work, in cells, nodes or edges, and reports to the watcher now and then.
pub(crate) struct Ticker {
    progress: Progress,
    next_report: u64,
}

impl Ticker {
    /// At 1 to 100 ns a unit of work, a report comes every 0.3 to 30 ms.
    const INTERVAL: u64 = 1 << 18;

    pub(crate) fn new(total: usize) -> Self {
        Self { progress: Progress { done: 0, total: total as u64 }, next_report: Self::INTERVAL }
    }

    #[inline(always)]
    pub(crate) fn tick(&mut self, work: usize) -> Result<()> {
        self.progress.done += work as u64;
        if self.progress.done < self.next_report {
            return Ok(());
        }
        self.next_report = self.progress.done + Self::INTERVAL;
        report(self.progress)
    }
}

#[cold]
fn report(progress: Progress) -> Result<()> {
    // Taken out while it runs, so that a watcher may itself search.
    let mut watcher = Restore(WATCHER.take());
    match watcher.0.as_mut().map(|watcher| watcher(progress)) {
        Some(ControlFlow::Break(())) => Err(Error::new(ErrorKind::Interrupted, "interrupted")),
        _ => Ok(()),
    }
}

/// For a caller that only waits while other threads work.
pub(crate) fn report_now(done: usize, total: usize) -> Result<()> {
    report(Progress { done: done as u64, total: total as u64 })
}
