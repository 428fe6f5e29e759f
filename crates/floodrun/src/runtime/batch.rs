//! Many queries on one map, across all cores.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::Result;
use crate::runtime::watch::Ticker;
use crate::runtime::{memory, parallel, watch};

/// Below this many queries × places, a batch ends about as soon as a pool could start.
const WORTH_THREADS: usize = 1 << 20;

/// The answers in order, or the error of the first query that fails.
pub(crate) fn answer<Q: Sync, A: Send>(
    queries: &[Q],
    places: usize,
    search: impl Fn(&Q) -> Result<A> + Sync,
) -> Result<Vec<A>> {
    let search = |at: usize| memory::check_headroom_at(at).and_then(|()| search(&queries[at]));
    let large = queries.len() > 1 && queries.len().saturating_mul(places) >= WORTH_THREADS;
    let threads = parallel::threads(large);
    if threads == 1 {
        // Too short to report for themselves, many small queries still add up to a long call.
        const WORK_A_QUERY: usize = 1 << 12;
        let mut ticker = Ticker::new(queries.len().saturating_mul(WORK_A_QUERY));
        let answer = |position| ticker.tick(WORK_A_QUERY).and_then(|()| search(position));
        return memory::try_collected((0..queries.len()).map(answer));
    }

    let next = AtomicUsize::new(0);
    let stop = Arc::new(AtomicBool::new(false));
    let work = || {
        let stop = Arc::clone(&stop);
        let watcher = move |_| match stop.load(Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        watch::watch(watcher, || {
            let mut answers = Vec::new();
            loop {
                let position = next.fetch_add(1, Relaxed);
                if position >= queries.len() {
                    return Ok(answers);
                }
                let answer = search(position);
                if answer.is_err() {
                    // Earlier queries are already taken, so the first error is still found.
                    next.store(queries.len(), Relaxed);
                }
                memory::push(&mut answers, (position, answer))?;
            }
        })
    };
    let mut outcome = Ok(());
    let shares = parallel::run_watched(threads, work, Duration::from_millis(20), || {
        if outcome.is_ok() {
            outcome = watch::report_now(next.load(Relaxed), queries.len());
        }
        if outcome.is_err() {
            stop.store(true, Relaxed);
            next.store(queries.len(), Relaxed);
        }
    });
    outcome?;
    let shares = shares.into_iter().collect::<Result<Vec<_>>>()?;
    let mut answers = memory::collected(shares.into_iter().flatten())?;
    answers.sort_unstable_by_key(|&(position, _)| position);
    memory::try_collected(answers.into_iter().map(|(_, answer)| answer))
}
