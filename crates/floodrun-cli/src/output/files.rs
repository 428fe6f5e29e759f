//! The files of `-o`, told apart by their extensions.

use std::path::Path;

use floodrun::{Graph, Grid, Query};
use floodrun_formats::Document;

use super::Answer;
use crate::failure::{Failure, Result};
use crate::number::Number;

/// An error unless the result of `query` on `document` can be written to `path`.
pub(super) fn check(path: &Path, _query: Query, _document: &Document) -> Result {
    Err(unknown(path))
}

pub(super) fn write_grid<D: Number>(path: &Path, _answer: &Answer<Grid<D>>) -> Result {
    Err(unknown(path))
}

pub(super) fn write_graph<D: Number>(path: &Path, _answer: &Answer<Graph<D>>) -> Result {
    Err(unknown(path))
}

fn unknown(path: &Path) -> Failure {
    Failure::usage(format_args!("{}: the extension names no format to write", path.display()))
}
