//! The offline judge behind `floodrun judge` and `floodrun check`.
//!
//! This crate is internal to floodrun and has no stable API.
//!
//! | Folder | Its job |
//! |---|---|
//! | `problems` | The list, and one file a family: its format, its solver and its usual mistakes. |
//! | `formats` | Kinds of input: how each is read, written, generated and made smaller. |
//! | `mistakes` | Wrong solvers, which predict what a program with that mistake would do. |
//! | `run` | Running the learner's program within its limits. |
//! | `check` | Finding a failure, shrinking it, and naming the mistake. |
//!
//! ```
//! let flood = floodrun_judge::Problem::find("3055")?;
//! assert_eq!(flood.solve(b"1 5\nS..D*\n")?, "3\n");
//! # Ok::<(), floodrun_judge::Error>(())
//! ```

mod check;
mod error;
mod formats;
mod mistakes;
mod picture;
mod problem;
mod problems;
mod reader;
mod run;
mod task;

pub use check::{Failure, Options, Progress, Report, Stage, Verdict};
pub use error::{Error, Result};
pub use picture::Picture;
pub use problem::Problem;
pub use run::{End, Limits, Program, Run, Solution};
