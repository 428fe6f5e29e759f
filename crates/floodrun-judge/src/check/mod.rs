//! Checking a solution: find a failure, shrink it, and name the mistake.
//!
//! Runs overlap, but their results are taken strictly in order, so a seed gives the same report
//! with any number of jobs.

mod bench;
mod diagnose;
mod inputs;
#[cfg(test)]
pub(crate) mod rehearsal;
mod report;
mod shrink;

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::formats::Format;
use crate::task::{Input, Task};
use crate::{Result, Solution};
use bench::{Bench, Trial};
pub use report::{Failure, Progress, Report, Stage, Verdict};

/// How to check.
#[derive(Debug, Clone)]
pub struct Options {
    /// Decides every random input.
    pub seed: u64,
    /// How many random inputs come between the edge cases and the largest.
    pub random_cases: usize,
    /// The limit of each run. By default 2 s, and 1 s more for every 100,000 cells or edges.
    pub time_limit: Option<Duration>,
    /// After this long, shrinking starts no more runs.
    pub shrink_time: Duration,
    /// How many runs may overlap.
    pub jobs: usize,
    /// Raise it to end every run, and the check.
    pub interrupt: Arc<AtomicBool>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            random_cases: 100,
            time_limit: None,
            shrink_time: Duration::from_secs(20),
            jobs: std::thread::available_parallelism().map_or(1, NonZero::get),
            interrupt: Arc::default(),
        }
    }
}

/// How many failures are shrunk, and how many tests past the first are spent looking for them.
const FAILURES: usize = 3;
const FURTHER_TESTS: usize = 10;

pub(crate) fn check<F: Format>(
    task: &Task<F>,
    solution: &dyn Solution,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Report> {
    let mut bench = Bench::new(task, solution, options, progress);
    let mut hunt = Hunt { tests: 0, failures: Vec::new(), first: None };
    let mut random = Rng::with_seed(options.seed);

    let edge_cases = inputs::edge_cases(task);
    hunt.through(&mut bench, Stage::EdgeCases, edge_cases.into_iter())?;
    let random_cases = inputs::growing(task, options.random_cases, random.fork());
    hunt.through(&mut bench, Stage::Random, random_cases)?;
    if hunt.failures.is_empty() {
        let largest = inputs::largest(task, &mut random);
        hunt.through(&mut bench, Stage::Largest, largest.into_iter())?;
    }
    let Some((test, stage)) = hunt.first else {
        return Ok(Report { tests: hunt.tests, failure: None });
    };

    let span =
        |trial: &Trial<F::Case>| trial.input.cases.iter().map(|it| task.format.span(it)).max();
    let span = span(&hunt.failures[0]).unwrap_or(0);
    let (trial, is_minimal) = smallest(&mut bench, hunt.failures)?;
    let mistake = diagnose::name_mistake(&mut bench, &trial, span)?;
    let failure = Failure {
        verdict: trial.verdict.clone().expect("shrinking keeps only failures"),
        test,
        stage,
        input: trial.input.text.clone(),
        is_minimal,
        expected: trial.expected.clone(),
        got: trial.run.stdout.clone(),
        stderr: trial.run.stderr.clone(),
        mistake,
        pictures: trial.input.cases.iter().map(task.picture).collect::<Result<_>>()?,
    };
    Ok(Report { tests: hunt.tests, failure: Some(failure) })
}

/// The search for failures.
struct Hunt<C> {
    tests: usize,
    failures: Vec<Arc<Trial<C>>>,
    /// The number and stage of the first test that failed.
    first: Option<(usize, Stage)>,
}

impl<C> Hunt<C> {
    /// One failure is enough where each further run would be slow.
    fn is_over(&self) -> bool {
        self.first.is_some_and(|(test, stage)| {
            self.failures.len() >= FAILURES
                || self.tests >= test + FURTHER_TESTS
                || stage == Stage::Largest
                || self.failures.iter().any(|failure| failure.timed_out())
        })
    }

    fn through<F: Format<Case = C>>(
        &mut self,
        bench: &mut Bench<F>,
        stage: Stage,
        inputs: impl ExactSizeIterator<Item = Input<C>> + Send,
    ) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        bench.begin(stage, Some(inputs.len()));
        bench.run_until(inputs.map(|input| ((), input)), |(), trial| {
            self.tests += 1;
            if trial.verdict.is_some() {
                self.first.get_or_insert((self.tests, stage));
                self.failures.push(Arc::clone(trial));
            }
            self.is_over()
        })
    }
}

/// The smallest that any of `failures` shrinks to, and whether shrinking it ran to the end.
fn smallest<F: Format>(
    bench: &mut Bench<F>,
    mut failures: Vec<Arc<Trial<F::Case>>>,
) -> Result<(Arc<Trial<F::Case>>, bool)> {
    let task = bench.task;
    let rank = |trial: &Trial<F::Case>| (task.size(&trial.input), trial.input.text.len());
    if failures.iter().any(|failure| !failure.timed_out()) {
        failures.retain(|failure| !failure.timed_out());
    }
    failures.sort_by_key(|failure| rank(failure));
    bench.begin(Stage::Shrinking, None);
    let deadline = Instant::now().checked_add(bench.options.shrink_time);
    let shrunk = failures.into_iter().map(|failure| shrink::shrink(bench, failure, deadline));
    let shrunk = shrunk.collect::<Result<Vec<_>>>()?;
    Ok(shrunk.into_iter().min_by_key(|it| rank(&it.0)).expect("there is a failure"))
}
