//! A box of the map around the start, laid out with a margin so that no move needs a bounds test.

use super::rules::Puzzle;
use crate::grid::Offset;
use crate::{Cell, Error, ErrorKind, Result, Shape};

/// A window is tried only if the map is this many times larger, so that a failed try costs little.
const SMALLER_BY: usize = 64;

/// Axes are in the order layer, row, column.
pub(super) struct Window {
    shape: Shape,
    corner: [usize; 3],
    size: [usize; 3],
    /// A gap as wide as the longest move follows each row and each layer.
    strides: [usize; 3],
    margin: usize,
    /// The number of slots, margins included.
    pub(super) len: usize,
    /// No route of this many moves or fewer leaves the window.
    pub(super) depth: usize,
}

fn axes(cell: Cell) -> [usize; 3] {
    [cell.layer(), cell.row(), cell.col()]
}

fn extent(shape: Shape) -> [usize; 3] {
    [shape.layers(), shape.rows(), shape.cols()]
}

/// How far `step` goes along each axis, unless it leaves the map from every cell.
fn span(step: Offset, shape: Shape) -> Option<[usize; 3]> {
    let span = [step.layer, step.row, step.col].map(|d| d.unsigned_abs() as usize);
    span.iter().zip(extent(shape)).all(|(&moved, size)| moved < size).then_some(span)
}

impl Window {
    /// A window with room for a fair detour on the way to the nearest goal.
    pub(super) fn first(puzzle: &Puzzle) -> Result<Self> {
        let start = axes(puzzle.start);
        let apart = |goal| start.iter().zip(axes(goal)).map(|(a, b)| a.abs_diff(b)).sum::<usize>();
        Self::new(puzzle, puzzle.goals().map(apart).min().unwrap_or(0).saturating_mul(2).max(8))
    }

    pub(super) fn wider(&self, puzzle: &Puzzle) -> Result<Self> {
        Self::new(puzzle, self.depth.saturating_mul(3))
    }

    fn new(puzzle: &Puzzle, mut depth: usize) -> Result<Self> {
        let (shape, start) = (puzzle.board.shape, axes(puzzle.start));
        let moves = puzzle.board.offsets.iter().chain(&puzzle.leaps);
        let reach = moves
            .filter_map(|&step| span(step, shape))
            .fold([0; 3], |reach, span| std::array::from_fn(|axis| span[axis].max(reach[axis])));
        let radius = reach.map(|reach| reach.saturating_mul(depth));
        let mut corner: [usize; 3] = std::array::from_fn(|a| start[a].saturating_sub(radius[a]));
        let mut size: [usize; 3] = std::array::from_fn(|a| {
            start[a].saturating_add(radius[a]).min(extent(shape)[a] - 1) + 1 - corner[a]
        });
        if size.iter().product::<usize>() > shape.len() / SMALLER_BY || depth > shape.len() {
            (corner, size, depth) = ([0; 3], extent(shape), usize::MAX);
        }
        let padded: [u64; 3] = std::array::from_fn(|axis| (size[axis] + reach[axis]) as u64);
        let strides = [padded[1] * padded[2], padded[2], 1];
        let margin: u64 = reach.iter().zip(strides).map(|(&reach, by)| reach as u64 * by).sum();
        let Ok(len) = u32::try_from(size[0] as u64 * strides[0] + 2 * margin) else {
            let message =
                format!("a {shape} map is too large for a search with state by these moves");
            return Err(Error::new(ErrorKind::TooLarge, message));
        };
        let (strides, margin, len) = (strides.map(|by| by as usize), margin as usize, len as usize);
        Ok(Self { shape, corner, size, strides, margin, len, depth })
    }

    pub(super) fn slot(&self, cell: Cell) -> Option<u32> {
        let mut slot = self.margin;
        for (axis, at) in axes(cell).into_iter().enumerate() {
            let within = at.checked_sub(self.corner[axis]).filter(|&at| at < self.size[axis])?;
            slot += within * self.strides[axis];
        }
        Some(slot as u32)
    }

    pub(super) fn cell(&self, slot: u32) -> Cell {
        let (at, [area, width, _]) = (slot as usize - self.margin, self.strides);
        let [layer, row, col] = self.corner;
        if self.shape.is_3d() {
            (layer + at / area, row + at % area / width, col + at % width).into()
        } else {
            (row + at / width, col + at % width).into()
        }
    }

    /// What each of `moves` adds to a slot, wrapping.
    pub(super) fn deltas<'a>(&self, moves: impl Iterator<Item = &'a Offset>) -> Vec<u32> {
        let delta = |step: &Offset| {
            let along = [step.layer, step.row, step.col].into_iter().zip(self.strides);
            along.map(|(moved, stride)| i64::from(moved) * stride as i64).sum::<i64>() as u32
        };
        moves.filter(|&&step| span(step, self.shape).is_some()).map(delta).collect()
    }

    pub(super) fn cols(&self) -> usize {
        self.size[2]
    }

    /// The first slot of each row, with the index of its cell in the map.
    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, usize)> {
        let [first_layer, first_row, col] = self.corner;
        (0..self.size[0]).flat_map(move |layer| {
            (0..self.size[1]).map(move |row| {
                let line = (first_layer + layer) * self.shape.rows() + first_row + row;
                let slot = self.margin + layer * self.strides[0] + row * self.strides[1];
                (slot, line * self.shape.cols() + col)
            })
        })
    }
}
