//! What a check tells its caller, as it goes and at the end.

use std::fmt;
use std::time::Duration;

use crate::Picture;

/// The outcome of a check.
#[derive(Debug, Clone)]
pub struct Report {
    /// How many tests were judged, leaving out the runs that shrink and diagnose.
    pub tests: usize,
    /// `None` if they all passed.
    pub failure: Option<Failure>,
}

/// The smallest failing input that was found.
#[derive(Debug, Clone)]
pub struct Failure {
    /// How the solution fails on `input`.
    pub verdict: Verdict,
    /// The first test that failed, counted from 1.
    pub test: usize,
    /// The stage that this test belongs to.
    pub stage: Stage,
    /// A legal input.
    pub input: String,
    /// Whether nothing more can be taken from it. If not, shrinking ran out of time.
    pub is_minimal: bool,
    /// A right output.
    pub expected: String,
    /// The solution's output, as far as it got.
    pub got: String,
    /// The end of its standard error.
    pub stderr: String,
    /// The mistake in words, if the solution behaves like a known one on every input tried.
    pub mistake: Option<String>,
    /// The right answer to each case.
    pub pictures: Vec<Picture>,
}

/// The ways to fail.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// With the reason, where a route was replayed.
    WrongAnswer(Option<String>),
    /// With the exit status or signal.
    Crash(String),
    /// With the limit.
    TimeLimit(Duration),
    /// With the limit, in bytes.
    OutputLimit(usize),
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongAnswer(None) => f.write_str("wrong answer"),
            Self::WrongAnswer(Some(reason)) => write!(f, "wrong answer ({reason})"),
            Self::Crash(status) => write!(f, "crash ({status})"),
            Self::TimeLimit(limit) => {
                write!(f, "time limit (over {} s)", limit.as_millis() as f64 / 1e3)
            }
            Self::OutputLimit(bytes) => write!(f, "output limit (over {} MiB)", bytes >> 20),
        }
    }
}

/// The stages of a check, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// The smallest sizes, no source, many sources, ties, no route.
    EdgeCases,
    /// Seeded random inputs, from small to large.
    Random,
    /// The largest legal inputs.
    Largest,
    /// Making a failing input smaller.
    Shrinking,
    /// Running the inputs that tell mistakes apart.
    Diagnosing,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EdgeCases => "edge cases",
            Self::Random => "random inputs",
            Self::Largest => "largest inputs",
            Self::Shrinking => "shrinking",
            Self::Diagnosing => "naming the mistake",
        })
    }
}

/// How far a check has come. It is reported after every run, and now and then during a long one.
#[derive(Debug, Clone, Copy)]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// The runs of this stage so far.
    pub done: usize,
    /// How many there will be, if that is known.
    pub total: Option<usize>,
}
