//! What the readers of plain text share about the lines above the data.

use super::Context;
use crate::error::quoted;
use crate::text::{Line, signs};
use crate::{Error, Result};

/// A map's first line `R C`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Size {
    pub(crate) rows: u64,
    pub(crate) cols: u64,
    line: usize,
}

impl Size {
    pub(crate) fn of(line: Line) -> Option<Self> {
        signs::size(line.text).map(|(rows, cols)| Self { rows, cols, line: line.number })
    }

    /// A lone `N` above rows of `width` cells, if that is `N`.
    pub(crate) fn square(line: Line, width: usize) -> Option<Self> {
        let side = line.text.trim_matches(signs::is_separator).parse().ok()?;
        (side == width as u64 && side > 1).then_some(Self {
            rows: side,
            cols: side,
            line: line.number,
        })
    }

    /// Contests give a size in either order.
    pub(crate) fn fits(self, rows: usize, cols: usize) -> bool {
        [(self.rows, self.cols), (self.cols, self.rows)].contains(&(rows as u64, cols as u64))
    }

    pub(crate) fn check(self, rows: usize, cols: usize) -> Result<()> {
        if self.fits(rows, cols) {
            return Ok(());
        }
        let message = format!(
            "the header says {} × {}, but the map is {rows} × {cols}; correct the header, or remove it",
            self.rows, self.cols
        );
        Err(Error::invalid(message).at((self.line, 1)))
    }
}

/// A row of `found` cells in a map whose rows have `expected`.
pub(crate) fn ragged(found: usize, expected: usize) -> Error {
    let cells = if found == 1 { "cell" } else { "cells" };
    Error::invalid(format!(
        "this row has {found} {cells}, but the map's rows have {expected}; make every row the same length"
    ))
}

/// Says that a line is skipped, so that data is never dropped unseen.
pub(crate) fn note_title(line: Line, context: &mut Context) {
    let text = line.text.trim_matches(signs::is_separator);
    if !signs::is_rule(text) && signs::comment(text).is_none() && !text.starts_with("sep=") {
        context.note(format!("line {}, {}, is taken as a title", line.number, quoted(text)));
    }
}
