//! Deliberately wrong solvers. Those that several families share are here; the rest are beside
//! their problems.
//!
//! One mistake can be made in several ways, so several solvers may share a sentence.

pub(crate) mod answers;
pub(crate) mod budget;
pub(crate) mod common;
pub(crate) mod dijkstra;
pub(crate) mod escape;
pub(crate) mod maps;
mod mistake;
pub(crate) mod move_table;
pub(crate) mod networks;
mod prediction;
pub(crate) mod routes;
pub(crate) mod search;
pub(crate) mod source_signs;
pub(crate) mod sources;

pub(crate) use mistake::{Mistake, Size};
pub(crate) use prediction::{Crash, Prediction};
