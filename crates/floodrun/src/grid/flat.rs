//! Moves as they act on cell indices, for kernels that never turn an index into coordinates.

use std::ops::Range;

use crate::Shape;
use crate::geometry::Offset;

/// A move that stays on the map from some cell.
#[derive(Debug, Clone)]
pub(crate) struct FlatMove {
    pub(crate) offset: Offset,
    /// What it adds to an index. Leaving by the first or last layer, or by the top or bottom of
    /// a flat map, gives an index outside the map, so neither needs a range.
    pub(crate) delta: isize,
    /// The columns that it may start from.
    pub(crate) cols: Range<usize>,
    /// The rows that it may start from.
    pub(crate) rows: Range<usize>,
}

impl FlatMove {
    /// `None` if the move leaves the map from every cell.
    pub(crate) fn new(offset: Offset, shape: Shape) -> Option<Self> {
        let starts = |step: i32, side: usize| {
            let room = side.checked_sub(step.unsigned_abs() as usize).filter(|&room| room > 0)?;
            Some(if step < 0 { side - room..side } else { 0..room })
        };
        starts(offset.layer, shape.layers())?;
        let (rows, cols) = (starts(offset.row, shape.rows())?, starts(offset.col, shape.cols())?);
        let lines = offset.layer as isize * shape.rows() as isize + offset.row as isize;
        Some(Self {
            offset,
            delta: lines * shape.cols() as isize + offset.col as isize,
            cols,
            rows,
        })
    }
}
