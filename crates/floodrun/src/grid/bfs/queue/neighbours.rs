//! Where the moves lead from a cell's index, with no division and no padding round the map.
//!
//! Multiplying an index by 2⁶⁴ ÷ width, wrapping, leaves the column as a fraction of the width, so
//! one comparison tells whether a move stays inside. The same with the area gives the row.

use std::ops::Range;

use crate::Shape;
use crate::grid::{Board, FlatMove};

/// A move set, in a form whose loop the compiler can unroll.
pub(super) trait Neighbours {
    /// The most cells that one cell leads to.
    fn count(&self) -> usize;

    /// Calls `visit(which move, its delta, whether it stays within the rows and columns)`.
    fn each(&self, index: u32, visit: impl FnMut(usize, isize, bool));
}

/// A range of the values of `index % period`, in terms of `index * scale`.
#[derive(Debug, Clone, Copy)]
struct Span {
    first: u64,
    width: u64,
}

impl Span {
    /// Rounded up, so that the error stays under one step for any index below 2³².
    fn scale(period: usize) -> u64 {
        (u64::MAX / period as u64).wrapping_add(1)
    }

    fn new(period: usize, range: Range<usize>) -> Self {
        let bound = |position: usize| (position as u64).wrapping_mul(Self::scale(period));
        let last = if range.end == period { u64::MAX } else { bound(range.end) - 1 };
        Self { first: bound(range.start), width: last - bound(range.start) }
    }

    #[inline(always)]
    fn holds(self, fraction: u64) -> bool {
        fraction.wrapping_sub(self.first) <= self.width
    }
}

/// Any moves on any map.
pub(super) struct AnyMoves {
    pub(super) moves: Vec<FlatMove>,
    spans: Vec<(isize, Span, Span)>,
    col_scale: u64,
    row_scale: u64,
    /// The columns and rows from which every move stays inside, if there are any.
    interior: Option<(Span, Span)>,
}

impl AnyMoves {
    pub(super) fn new(board: &Board) -> Self {
        let shape = board.shape;
        let (cols, area) = (shape.cols().max(1), (shape.rows() * shape.cols()).max(1));
        let spans = |col_range: Range<usize>, rows: Range<usize>| {
            (Span::new(cols, col_range), Span::new(area, rows.start * cols..rows.end * cols))
        };
        let moves: Vec<_> =
            board.offsets.iter().filter_map(|&to| FlatMove::new(to, shape)).collect();
        let common = |side: usize, range: fn(&FlatMove) -> &Range<usize>| {
            let narrow = |all: Range<usize>, one: &Range<usize>| {
                all.start.max(one.start)..all.end.min(one.end)
            };
            Some(moves.iter().map(range).fold(0..side, narrow)).filter(|range| !range.is_empty())
        };
        let interior = common(shape.cols(), |to| &to.cols).zip(common(shape.rows(), |to| &to.rows));
        let of_move = |step: &FlatMove| {
            let (cols, rows) = spans(step.cols.clone(), step.rows.clone());
            (step.delta, cols, rows)
        };
        Self {
            spans: moves.iter().map(of_move).collect(),
            col_scale: Span::scale(cols),
            row_scale: Span::scale(area),
            interior: interior.map(|(cols, rows)| spans(cols, rows)),
            moves,
        }
    }

    /// The most that a move changes an index by.
    pub(super) fn reach(&self) -> usize {
        self.moves.iter().map(|step| step.delta.unsigned_abs()).max().unwrap_or(0)
    }

    /// The same moves in a faster form, if they are the sides of a cell on a flat map: with its
    /// corners, or without.
    pub(super) fn as_sides<const CORNERS: bool>(&self, shape: Shape) -> Option<Sides<CORNERS>> {
        let longest = if CORNERS { 2 } else { 1 };
        let is_near = |step: &FlatMove| step.offset.squared_length() <= longest;
        let sides = Sides {
            cols: shape.cols() as isize,
            scale: self.col_scale,
            last_col: self.col_scale.wrapping_mul(shape.cols().saturating_sub(1) as u64),
        };
        let matches = shape.layers() == 1
            && self.moves.len() == sides.count()
            && self.moves.iter().all(is_near);
        matches.then_some(sides)
    }

    /// The same moves in a faster form, if the map is one line of cells walked both ways.
    pub(super) fn as_line(&self, shape: Shape) -> Option<Line> {
        let is_line = [shape.layers(), shape.rows(), shape.cols()].contains(&shape.len());
        (is_line && self.moves.iter().map(|step| step.delta).eq([-1, 1])).then_some(Line)
    }
}

impl Neighbours for AnyMoves {
    fn count(&self) -> usize {
        self.spans.len()
    }

    #[inline(always)]
    fn each(&self, index: u32, mut visit: impl FnMut(usize, isize, bool)) {
        let col = self.col_scale.wrapping_mul(index.into());
        let row = self.row_scale.wrapping_mul(index.into());
        if self.interior.is_some_and(|(cols, rows)| cols.holds(col) & rows.holds(row)) {
            for (which, &(delta, ..)) in self.spans.iter().enumerate() {
                visit(which, delta, true);
            }
        } else {
            for (which, &(delta, cols, rows)) in self.spans.iter().enumerate() {
                visit(which, delta, cols.holds(col) & rows.holds(row));
            }
        }
    }
}

/// The four or eight cells around, in reading order.
#[derive(Clone, Copy)]
pub(super) struct Sides<const CORNERS: bool> {
    cols: isize,
    scale: u64,
    last_col: u64,
}

impl<const CORNERS: bool> Neighbours for Sides<CORNERS> {
    fn count(&self) -> usize {
        if CORNERS { 8 } else { 4 }
    }

    #[inline(always)]
    fn each(&self, index: u32, mut visit: impl FnMut(usize, isize, bool)) {
        let col = self.scale.wrapping_mul(index.into());
        let (left, right, below) = (col >= self.scale, col < self.last_col, self.cols);
        if CORNERS {
            visit(0, -below - 1, left);
            visit(1, -below, true);
            visit(2, -below + 1, right);
            visit(3, -1, left);
            visit(4, 1, right);
            visit(5, below - 1, left);
            visit(6, below, true);
            visit(7, below + 1, right);
        } else {
            visit(0, -below, true);
            visit(1, -1, left);
            visit(2, 1, right);
            visit(3, below, true);
        }
    }
}

/// Back and forth.
#[derive(Clone, Copy)]
pub(super) struct Line;

impl Neighbours for Line {
    fn count(&self) -> usize {
        2
    }

    #[inline(always)]
    fn each(&self, _: u32, mut visit: impl FnMut(usize, isize, bool)) {
        visit(0, -1, true);
        visit(1, 1, true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_holds_exactly_its_remainders_up_to_the_largest_map() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200_000 {
            let period = (random.usize(1..=crate::MAX_PLACES) >> random.u32(..31)).max(1);
            let start = random.usize(..period);
            let range = start..random.usize(start + 1..=period);
            let line = random.usize(..crate::MAX_PLACES / period) * period;
            for position in [0, start.saturating_sub(1), start, range.end - 1, range.end % period] {
                let fraction = Span::scale(period).wrapping_mul((line + position) as u64);
                assert_eq!(
                    Span::new(period, range.clone()).holds(fraction),
                    range.contains(&position)
                );
            }
        }
    }
}
