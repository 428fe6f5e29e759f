//! Runs a solution on many inputs at once, judges each run, and remembers the results.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Options, Progress, Stage, Verdict};
use crate::formats::Format;
use crate::task::{Input, Task};
use crate::{End, Error, Limits, Result, Run, Solution};

/// One judged run.
pub(super) struct Trial<C> {
    pub(super) input: Input<C>,
    pub(super) expected: String,
    pub(super) run: Run,
    /// `None` if it passed.
    pub(super) verdict: Option<Verdict>,
}

impl<C> Trial<C> {
    pub(super) fn timed_out(&self) -> bool {
        self.run.end == End::TimeLimit
    }
}

pub(super) struct Bench<'a, F: Format> {
    pub(super) task: &'a Task<F>,
    pub(super) options: &'a Options,
    solution: &'a dyn Solution,
    /// By the text of their inputs: no input is run twice, and all of them are evidence.
    trials: HashMap<String, Arc<Trial<F::Case>>>,
    progress: Progress,
    report: &'a mut dyn FnMut(Progress),
}

/// Larger trials are not remembered, so that shrinking a large input takes little memory.
const MOST_BYTES_REMEMBERED: usize = 64 << 10;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

impl<'a, F: Format> Bench<'a, F> {
    pub(super) fn new(
        task: &'a Task<F>,
        solution: &'a dyn Solution,
        options: &'a Options,
        report: &'a mut dyn FnMut(Progress),
    ) -> Self {
        let progress = Progress { stage: Stage::EdgeCases, done: 0, total: None };
        Self { task, options, solution, trials: HashMap::new(), progress, report }
    }

    pub(super) fn begin(&mut self, stage: Stage, total: Option<usize>) {
        self.progress = Progress { stage, done: 0, total };
    }

    /// Every remembered trial, in no order.
    pub(super) fn trials(&self) -> impl Iterator<Item = &Trial<F::Case>> {
        self.trials.values().map(Arc::as_ref)
    }

    /// Hands `is_done` the trial of each input in order, with its tag, until it returns true.
    /// Runs that had started on later inputs are ended and forgotten.
    pub(super) fn run_until<T: Send>(
        &mut self,
        inputs: impl Iterator<Item = (T, Input<F::Case>)> + Send,
        mut is_done: impl FnMut(T, &Arc<Trial<F::Case>>) -> bool,
    ) -> Result<()> {
        let (task, options, solution, known) =
            (self.task, self.options, self.solution, &self.trials);
        let queue = Mutex::new(inputs.enumerate());
        let next_input = || queue.lock().ok()?.next();
        let is_over = AtomicBool::new(false);
        let is_cancelled = || is_over.load(Relaxed) || options.interrupt.load(Relaxed);
        let (sender, results) = mpsc::channel();
        let mut fresh = Vec::new();

        let outcome = std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, options.jobs.max(1)) {
                scope.spawn(move || {
                    while !is_cancelled()
                        && let Some((order, (tag, input))) = next_input()
                    {
                        let trial = match known.get(&input.text) {
                            Some(trial) => Ok(Arc::clone(trial)),
                            None => judge(task, solution, options, input, &is_cancelled),
                        };
                        let _ = sender.send((order, (tag, trial)));
                    }
                });
            }
            let mut take_in_order = || {
                let (mut waiting, mut next) = (BTreeMap::new(), 0);
                loop {
                    let result = results.recv_timeout(PROGRESS_INTERVAL);
                    if options.interrupt.load(Relaxed) {
                        return Err(Error::Interrupted);
                    }
                    match result {
                        Ok((order, result)) => drop(waiting.insert(order, result)),
                        Err(RecvTimeoutError::Timeout) => {}
                        Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    }
                    while let Some((tag, trial)) = waiting.remove(&next) {
                        let trial = trial?;
                        (next, self.progress.done) = (next + 1, self.progress.done + 1);
                        if trial.input.text.len() + trial.run.stdout.len() <= MOST_BYTES_REMEMBERED
                        {
                            fresh.push(Arc::clone(&trial));
                        }
                        if is_done(tag, &trial) {
                            return Ok(());
                        }
                    }
                    (self.report)(self.progress);
                }
            };
            let outcome = take_in_order();
            is_over.store(true, Relaxed);
            outcome
        });
        self.trials.extend(fresh.into_iter().map(|trial| (trial.input.text.clone(), trial)));
        outcome
    }
}

fn judge<F: Format>(
    task: &Task<F>,
    solution: &dyn Solution,
    options: &Options,
    input: Input<F::Case>,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Arc<Trial<F::Case>>> {
    let expected = task.answer(&input.cases)?;
    let work: usize = input.cases.iter().map(|case| task.format.work(case)).sum();
    let limits = Limits {
        // Enough for plain Python, which spends a few microseconds on a cell.
        time: options.time_limit.unwrap_or(Duration::from_secs(2 + work as u64 / 100_000)),
        output: (1 << 20) + 4 * expected.len(),
    };
    let run = solution.run(&input.text, limits, is_cancelled)?;
    let verdict = match &run.end {
        End::Finished => {
            task.accepts(&input, &expected, &run.stdout).err().map(Verdict::WrongAnswer)
        }
        End::Crashed(status) => Some(Verdict::Crash(status.clone())),
        End::TimeLimit => Some(Verdict::TimeLimit(limits.time)),
        End::OutputLimit => Some(Verdict::OutputLimit(limits.output)),
    };
    Ok(Arc::new(Trial { input, expected, run, verdict }))
}
