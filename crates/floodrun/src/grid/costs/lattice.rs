//! A grid's moves as differences between indices, for kernels that work on unpadded arrays.

use std::sync::Arc;

use crate::grid::{Bits, Board, Offset};
use crate::{Moves, Shape};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Move {
    pub(crate) offset: Offset,
    pub(crate) delta: isize,
    /// Its place in [`Lattice::moves`].
    pub(crate) number: usize,
    /// What the move is multiplied by; 1 unless [`Lattice::measured`] says otherwise.
    pub(crate) length: f64,
    /// Under the octile rule, the moves that lead to the cells it brushes, one bit each.
    brushes: u32,
}

pub(crate) struct Lattice {
    pub(crate) shape: Shape,
    /// Only those that fit on the map.
    pub(crate) moves: Vec<Move>,
    /// The open cells, if diagonals may not cut corners.
    corners: Option<Arc<Bits>>,
    /// Along layers, rows and columns: the longest move, and how many positions lie that far
    /// from both ends.
    inner: [(usize, usize); 3],
    by_rows: Divisor,
    by_cols: Divisor,
}

impl Lattice {
    pub(crate) fn new(board: &Board) -> Self {
        Self::with_offsets(board, board.offsets.clone())
    }

    /// With every move turned round, for a search from the goals back.
    pub(crate) fn reversed(board: &Board) -> Self {
        Self::with_offsets(board, board.offsets.iter().rev().map(|step| step.reversed()).collect())
    }

    fn with_offsets(board: &Board, mut offsets: Vec<Offset>) -> Self {
        let shape = board.shape;
        let sizes = [shape.layers(), shape.rows(), shape.cols()];
        let reach = |step: &Offset, axis: usize| parts(*step)[axis].unsigned_abs() as usize;
        offsets.retain(|step| !shape.is_empty() && (0..3).all(|at| reach(step, at) < sizes[at]));

        let octile = board.moves == Moves::Octile;
        let brushed = |step: Offset| {
            let within = |other: Offset| {
                parts(other)
                    .iter()
                    .zip(parts(step))
                    .all(|(&part, whole)| part == 0 || part == whole)
            };
            offsets.iter().rfold(0, |bits, &other| bits << 1 | u32::from(within(other)))
        };
        let moves = offsets.iter().enumerate().map(|(number, &offset)| {
            let [layer, row, col] = parts(offset).map(|part| part as isize);
            let delta = (layer * shape.rows() as isize + row) * shape.cols() as isize + col;
            let brushes = if octile { brushed(offset) } else { 0 };
            Move { offset, delta, number, length: 1.0, brushes }
        });
        let inner = [0, 1, 2].map(|axis| {
            let longest = offsets.iter().map(|step| reach(step, axis)).max().unwrap_or(0);
            (longest, sizes[axis].saturating_sub(2 * longest))
        });
        let has_diagonals = offsets.iter().any(|step| step.squared_length() > 1);
        Self {
            shape,
            moves: moves.collect(),
            corners: (octile && has_diagonals).then(|| Arc::clone(&board.open)),
            inner,
            by_rows: Divisor::new(shape.rows()),
            by_cols: Divisor::new(shape.cols()),
        }
    }

    /// Gives each move the length that `measure` says.
    pub(crate) fn measured(mut self, measure: impl Fn(Offset) -> f64) -> Self {
        self.moves.iter_mut().for_each(|step| step.length = measure(step.offset));
        self
    }

    /// The layer, row and column of the cell at `index`.
    #[inline(always)]
    pub(crate) fn position(&self, index: usize) -> [usize; 3] {
        let (line, col) = self.by_cols.divide(index);
        if !self.shape.is_3d() {
            return [0, line, col];
        }
        let (layer, row) = self.by_rows.divide(line);
        [layer, row, col]
    }

    /// Calls `visit` with each move from `index` that stays on the map, and the cell it leads to,
    /// which may be a wall. To save a branch, a move that would cut a corner leads back to `index`.
    #[inline(always)]
    pub(crate) fn each_move(&self, index: usize, mut visit: impl FnMut(&Move, usize)) {
        let position = self.position(index);
        let is_inner = |axis: usize| {
            let (reach, count) = self.inner[axis];
            position[axis].wrapping_sub(reach) < count
        };
        let inner = is_inner(0) & is_inner(1) & is_inner(2);
        if inner && self.corners.is_none() {
            for step in &self.moves {
                visit(step, index.wrapping_add_signed(step.delta));
            }
            return;
        }
        let fits = |step: &&Move| inner || self.holds(position, step.offset);
        let open_around = self.corners.as_ref().map_or(0, |open| {
            self.moves.iter().filter(fits).fold(0, |bits, step| {
                bits | u32::from(open.get(index.wrapping_add_signed(step.delta))) << step.number
            })
        });
        for step in self.moves.iter().filter(fits) {
            let clear = step.brushes & !open_around == 0;
            let delta = std::hint::select_unpredictable(clear, step.delta, 0);
            visit(step, index.wrapping_add_signed(delta));
        }
    }

    /// Each move that ends at `index`, and the cell it comes from, which may be a wall.
    pub(crate) fn moves_into(&self, index: usize) -> impl Iterator<Item = (&Move, usize)> {
        let position = self.position(index);
        let fitting =
            self.moves.iter().filter(move |to| self.holds(position, to.offset.reversed()));
        fitting.map(move |step| (step, index.wrapping_add_signed(-step.delta))).filter(
            |&(step, from)| {
                let Some(open) = &self.corners else { return true };
                let mut brushed = self.moves.iter().filter(|by| step.brushes >> by.number & 1 == 1);
                brushed.all(|by| open.get(from.wrapping_add_signed(by.delta)))
            },
        )
    }

    #[inline(always)]
    fn holds(&self, [layer, row, col]: [usize; 3], step: Offset) -> bool {
        (layer.wrapping_add_signed(step.layer as isize) < self.shape.layers())
            & (row.wrapping_add_signed(step.row as isize) < self.shape.rows())
            & (col.wrapping_add_signed(step.col as isize) < self.shape.cols())
    }
}

fn parts(step: Offset) -> [i32; 3] {
    [step.layer, step.row, step.col]
}

/// Division of numbers below 2³¹ by one multiplication and a shift.
#[derive(Debug, Clone, Copy)]
struct Divisor {
    divisor: usize,
    factor: u64,
    shift: u32,
}

impl Divisor {
    fn new(divisor: usize) -> Self {
        // Only an empty shape has a side outside this range, and it has no index to divide.
        let divisor = divisor.clamp(1, crate::MAX_PLACES);
        let shift = 31 + divisor.next_power_of_two().ilog2();
        Self { divisor, factor: (1_u64 << shift).div_ceil(divisor as u64), shift }
    }

    #[inline(always)]
    fn divide(self, number: usize) -> (usize, usize) {
        let quotient = ((number as u64 * self.factor) >> self.shift) as usize;
        (quotient, number - quotient * self.divisor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MAX_PLACES;

    #[test]
    fn division_is_exact_up_to_the_largest_map() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let divisor = (random.usize(..=MAX_PLACES) >> random.u32(..31)).max(1);
            let multiple = MAX_PLACES / divisor * divisor;
            for number in [0, multiple - 1, multiple, MAX_PLACES, random.usize(..MAX_PLACES)] {
                let expected = (number / divisor, number % divisor);
                assert_eq!(Divisor::new(divisor).divide(number), expected);
            }
        }
    }
}
