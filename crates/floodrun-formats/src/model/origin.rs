//! From a cell back to its line and column, for messages.

use floodrun::Cell;

/// Where a map's cells stood in its file.
#[derive(Debug, Clone, Default)]
pub(crate) struct Origin {
    /// `(row, line)` for each row that is not on the line after the row before.
    pub(crate) jumps: Vec<(usize, usize)>,
    /// The characters before each row's first cell.
    pub(crate) indent: usize,
    /// Where cells were set apart, `(line, field, column)` for each symbol's first two.
    pub(crate) columns: Vec<(usize, usize, usize)>,
}

impl Origin {
    /// Records that `row` stood on `line`. Rows come in order.
    #[inline]
    pub(crate) fn add_row(&mut self, row: usize, line: usize) {
        if self.jumps.last().is_none_or(|&(first, at)| at + (row - first) != line) {
            self.jumps.push((row, line));
        }
    }

    pub(crate) fn position(&self, cell: Cell) -> Option<(usize, usize)> {
        let jumps = self.jumps.partition_point(|&(row, _)| row <= cell.row());
        let (first, at) = self.jumps[jumps.checked_sub(1)?];
        let (line, field) = (at + (cell.row() - first), self.indent + cell.col());
        let known = self.columns.iter().find(|spot| (spot.0, spot.1) == (line, field));
        Some((line, known.map_or(field + 1, |spot| spot.2)))
    }
}
