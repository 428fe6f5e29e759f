//! `floodrun check`.

use std::ffi::{OsString, c_int};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use floodrun_formats::internal::WholeFile;
use floodrun_formats::internal::check_destination;
use floodrun_judge::{Options, Problem, Program, Progress, Report};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::{consts as signal, flag, low_level};

use crate::failure::{Failure, Result, note};
use crate::output::{files, verdict};

/// Test your program on a contest problem, and find its bug
///
/// COMMAND is run as given, with no shell: once for each input, which comes on its standard input.
/// Edge cases come first, then random inputs from small to large, then the largest legal ones. A
/// failing input is shrunk, and the mistake is named if it is a usual one.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodrun check 3055 -- python3 mine.py
  floodrun check boj-7576 --time-limit 1 -o failing.txt -- ./a.out

Exit status: 0 passed; 1 failed; 2 bad usage, or COMMAND cannot be run.")]
pub(crate) struct Args {
    /// A name from `floodrun judge --list`, or its bare number
    problem: String,

    /// Your program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,

    /// Picks the random inputs
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,

    /// How many random inputs to try
    #[arg(long, value_name = "N", default_value_t = Options::default().random_cases)]
    cases: usize,

    /// The limit of each run [default: 2, and 1 more for every 100,000 cells or edges]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// How long to spend on shrinking, at most [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    shrink_time: Option<Duration>,

    /// Save the smallest failing input
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// The programs run in process groups of their own, where a terminal's signals do not reach them.
#[cfg(unix)]
const SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM, signal::SIGQUIT, signal::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM];

impl Args {
    pub(crate) fn run(self) -> Result {
        let problem = Problem::find(&self.problem)?;
        // A path that cannot be written is better known before the check than after it.
        if let Some(path) = &self.output {
            check_destination(path, self.command.iter().map(Path::new))?;
            WholeFile::create(path).map_err(|error| files::refusal(path, error))?;
        }
        let report = self.check(&problem)?;
        let saved =
            self.output.as_ref().zip(report.failure.as_ref()).map_or(Ok(()), |(path, failure)| {
                files::save(path, |file| file.write_all(failure.input.as_bytes()))
            });

        let printed = match self.json {
            true => verdict::print_json(&problem, self.seed, &report),
            false => verdict::print(&problem, self.seed, &report),
        };
        saved?;
        if report.failure.is_none() {
            return printed;
        }
        if let Some(path) = &self.output {
            note(format_args!("the input is saved in {}", path.display()));
        }
        // The status says "failed" even if nobody reads the report to its end.
        Err(printed.err().filter(Failure::has_message).unwrap_or(Failure::finding("")))
    }

    /// A signal ends every run first, and then this process in the usual way.
    fn check(&self, problem: &Problem) -> Result<Report> {
        let defaults = Options::default();
        let options = Options {
            seed: self.seed,
            random_cases: self.cases,
            time_limit: self.time_limit,
            shrink_time: self.shrink_time.unwrap_or(defaults.shrink_time),
            jobs: floodrun::internal::thread_count(),
            ..defaults
        };
        let (caught, is_over) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
        for &number in SIGNALS {
            flag::register_conditional_default(number, Arc::clone(&is_over))?;
            flag::register_usize(number, Arc::clone(&caught), number as usize)?;
            flag::register(number, Arc::clone(&options.interrupt))?;
        }
        let program = Program::new(&self.command[0], &self.command[1..]);
        let report = problem.check(&program, &options, progress_bar());
        is_over.store(true, Ordering::SeqCst);
        if let number @ 1.. = caught.load(Ordering::SeqCst) {
            low_level::emulate_default_handler(number as c_int)?;
        }
        Ok(report?)
    }
}

/// Draws on standard error, only if that is a terminal, and clears itself when dropped.
fn progress_bar() -> impl FnMut(Progress) {
    let (start, mut bar) = (Instant::now(), None);
    move |Progress { stage, done, total }| {
        if start.elapsed() < crate::progress::PATIENCE {
            return;
        }
        let bar =
            bar.get_or_insert_with(|| ProgressBar::new(0).with_finish(ProgressFinish::AndClear));
        let template = match total {
            Some(_) => "{msg} {wide_bar} {pos}/{len}",
            None => "{msg} {spinner} {pos} runs",
        };
        bar.set_style(
            ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()),
        );
        bar.update(|state| {
            state.set_len(total.unwrap_or(0) as u64);
            state.set_pos(done as u64);
        });
        bar.set_message(stage.to_string());
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let time = number.and_then(|number| Duration::try_from_secs_f64(number).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 1.5")
}
