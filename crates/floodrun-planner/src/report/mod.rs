//! The summary of an answer, built as lines of text and as JSON side by side.

mod accounts;
mod findings;
mod reporter;
mod words;

pub use reporter::Report;
pub(crate) use reporter::Reporter;
