//! What can stop the judge.

use std::{fmt, io};

/// The result of every call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. A learner's wrong answer is a [`Report`](crate::Report), not an error.
#[derive(Debug)]
pub enum Error {
    /// The input is not in the problem's format.
    Malformed {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        message: String,
    },
    /// No problem has this name, or several have this number.
    UnknownProblem(String),
    /// The input is too large for the engine, or for memory.
    TooLarge(String),
    /// The program could not be started.
    CannotRun {
        /// The first word of the command.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// [`Options::interrupt`](crate::Options::interrupt) was raised.
    Interrupted,
}

impl From<floodrun::Error> for Error {
    // Adapters hand the engine only checked input, so size is all that it can object to.
    fn from(error: floodrun::Error) -> Self {
        Self::TooLarge(error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed { line, message } => write!(f, "line {line}: {message}"),
            Self::UnknownProblem(message) | Self::TooLarge(message) => f.write_str(message),
            Self::CannotRun { program, cause } => {
                write!(f, "cannot run '{program}': {cause}")?;
                let is_file = std::path::Path::new(program).is_file();
                if is_file {
                    write!(f, "; name its interpreter, as in `-- python3 {program}`, ")?;
                    f.write_str("or give the path of an executable, as in `-- ./a.out`")
                } else if program.contains(' ') {
                    f.write_str("; no shell is used, so give the command's words without quotes")
                } else {
                    Ok(())
                }
            }
            Self::Interrupted => f.write_str("interrupted"),
        }
    }
}

impl std::error::Error for Error {}
