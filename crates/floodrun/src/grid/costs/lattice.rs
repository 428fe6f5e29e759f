//! A grid's moves as differences between indices, for kernels that work on unpadded arrays.

use std::hint::select_unpredictable;
use std::sync::Arc;

use crate::geometry::Offset;
use crate::grid::Board;
use crate::runtime::watch::Ticker;
use crate::simd::Bits;
use crate::{Moves, Shape};

const WIDEST_STRIP: i64 = 8;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Move {
    pub(crate) delta: isize,
    /// What the move is multiplied by; 1 unless [`Lattice::measured`] says otherwise.
    pub(crate) length: f64,
    pub(crate) offset: Offset,
    /// Its place in [`Lattice::moves`].
    pub(crate) number: u32,
}

pub(crate) struct Lattice {
    pub(crate) shape: Shape,
    /// Only those that fit on the map.
    pub(crate) moves: Vec<Move>,
    /// If diagonals may not cut corners: the open cells, and the cells that each move brushes.
    corners: Option<(Arc<Bits>, Vec<Vec<isize>>)>,
    /// Along layers, rows and columns, the positions from which no move leaves the map.
    inner: [Span; 3],
    /// For each move, the positions from which it does not.
    spans: Vec<[Span; 3]>,
    /// See [`phases`](Self::phases).
    factors: [u64; 3],
    /// On a strip: for each axis, a bit for each move that heads for its near and for its far side.
    headings: Option<[[u32; 2]; 3]>,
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
        // An empty map is taken as one cell, on which no move fits.
        let sizes = match shape.is_empty() {
            true => [1; 3],
            false => [shape.layers(), shape.rows(), shape.cols()].map(|size| size as i64),
        };
        offsets.retain(|&step| parts(step).iter().zip(sizes).all(|(part, size)| part.abs() < size));
        let delta =
            |[layer, row, col]: [i64; 3]| ((layer * sizes[1] + row) * sizes[2] + col) as isize;
        let moves = offsets.iter().zip(0..).map(|(&offset, number)| Move {
            delta: delta(parts(offset)),
            length: 1.0,
            offset,
            number,
        });

        let spans_of = |steps: &[Offset]| {
            [0, 1, 2].map(|axis| {
                let along = || steps.iter().map(|&step| parts(step)[axis]).chain([0]);
                let (back, on) = (along().min().unwrap_or(0), along().max().unwrap_or(0));
                Span::new(-back, sizes[axis] - on, sizes[axis])
            })
        };
        let periods = [sizes[0] * sizes[1] * sizes[2], sizes[1] * sizes[2], sizes[2]];

        let brushed = |&step: &Offset| {
            let lies_within = |other: &[i64; 3]| {
                other.iter().zip(parts(step)).all(|(&part, whole)| part == 0 || part == whole)
            };
            let others = offsets.iter().filter(|&&other| other != step).map(|&other| parts(other));
            others.filter(lies_within).map(delta).collect()
        };
        let corners = (board.moves == Moves::Octile)
            .then(|| (Arc::clone(&board.open), offsets.iter().map(brushed).collect()));
        let is_strip = sizes.iter().any(|size| (3..=WIDEST_STRIP).contains(size))
            && !sizes.contains(&2)
            && offsets.iter().all(|step| step.squared_length() == 1);
        let heading = |axis: usize, part: i64| {
            let numbered = offsets.iter().zip(0..);
            numbered.map(|(&step, bit)| u32::from(parts(step)[axis] == part) << bit).sum()
        };
        Self {
            shape,
            headings: is_strip.then(|| [0, 1, 2].map(|axis| [heading(axis, -1), heading(axis, 1)])),
            moves: moves.collect(),
            corners,
            inner: spans_of(&offsets),
            spans: offsets.chunks(1).map(spans_of).collect(),
            factors: periods.map(|period| (u64::MAX / period as u64).wrapping_add(1)),
        }
    }

    /// Gives each move the length that `measure` says.
    pub(crate) fn measured(mut self, measure: impl Fn(Offset) -> f64) -> Self {
        self.moves.iter_mut().for_each(|step| step.length = measure(step.offset));
        self
    }

    /// A ticker for a search of the whole map, and the work that one cell is to it.
    pub(crate) fn ticker(&self) -> (Ticker, usize) {
        let weight = self.moves.len() / 16 + 1;
        (Ticker::new(self.shape.len().saturating_mul(weight)), weight)
    }

    /// Whether the map is one line of cells, and every move goes to the next.
    pub(crate) fn is_line(&self) -> bool {
        let Self { shape, moves, .. } = self;
        [shape.layers(), shape.rows(), shape.cols()].contains(&shape.len())
            && moves.iter().all(|step| step.delta.abs() == 1)
    }

    /// Whether the map is a few cells wide, with some between its edges, and moves cross sides only.
    pub(crate) fn is_strip(&self) -> bool {
        self.headings.is_some()
    }

    pub(crate) fn minds_corners(&self) -> bool {
        self.corners.is_some()
    }

    /// The cell's position along each axis, as a fraction of 2⁶⁴ of that axis.
    ///
    /// It is the fractional part of index ÷ period, found with no division. Rounding up the factor
    /// adds less than 2³¹ to it, and neighbouring indices are 2³³ or more apart.
    #[inline(always)]
    fn phases(&self, index: usize) -> [u64; 3] {
        let [layers, rows, cols] = self.factors;
        let index = index as u64;
        [index.wrapping_mul(layers), index.wrapping_mul(rows), index.wrapping_mul(cols)]
    }

    #[inline(always)]
    pub(crate) fn row_of(&self, index: usize) -> usize {
        ((u128::from(self.phases(index)[1]) * self.shape.rows() as u128) >> 64) as usize
    }

    /// Whether every move from `index` stays on the map.
    #[inline(always)]
    pub(crate) fn is_inner(&self, index: usize) -> bool {
        hold(&self.inner, self.phases(index))
    }

    /// Calls `visit` with each move from `index` that stays on the map, and the cell it leads to.
    /// That may be a wall, and the move may [cut a corner](Self::cuts_corner).
    #[inline(always)]
    pub(crate) fn each_move(&self, index: usize, mut visit: impl FnMut(&Move, usize)) {
        if self.is_inner(index) {
            for step in &self.moves {
                visit(step, index.wrapping_add_signed(step.delta));
            }
            return;
        }
        for (step, spans) in self.moves.iter().zip(&self.spans) {
            if hold(spans, self.phases(index)) {
                visit(step, index.wrapping_add_signed(step.delta));
            }
        }
    }

    /// As [`each_move`](Self::each_move) on a strip, with no branch: a move that would leave the
    /// map leads to `index` itself.
    #[inline(always)]
    pub(crate) fn each_move_on_strip(&self, index: usize, mut visit: impl FnMut(&Move, usize)) {
        let (mut leaving, phases) = (0, self.phases(index));
        for (axis, [near, far]) in self.headings.unwrap_or_default().into_iter().enumerate() {
            leaving |= select_unpredictable(phases[axis] < self.inner[axis].first, near, 0)
                | select_unpredictable(phases[axis] > self.inner[axis].last, far, 0);
        }
        for step in &self.moves {
            let delta = select_unpredictable(leaving & 1 == 0, step.delta, 0);
            visit(step, index.wrapping_add_signed(delta));
            leaving >>= 1;
        }
    }

    /// Whether the octile rule forbids a move that stays on the map.
    #[inline(always)]
    pub(crate) fn cuts_corner(&self, from: usize, by: &Move) -> bool {
        let Some((open, brushed)) = &self.corners else { return false };
        brushed[by.number as usize].iter().any(|&side| !open.get(from.wrapping_add_signed(side)))
    }

    /// Each move that is allowed to end at `index`, and the cell it comes from, which may be a wall.
    #[inline(always)]
    pub(crate) fn moves_into(&self, index: usize) -> impl Iterator<Item = (&Move, usize)> {
        self.moves.iter().zip(&self.spans).filter_map(move |(step, spans)| {
            let from = index.wrapping_add_signed(-step.delta);
            let fits = from < self.shape.len() && hold(spans, self.phases(from));
            (fits && !self.cuts_corner(from, step)).then_some((step, from))
        })
    }
}

fn parts(step: Offset) -> [i64; 3] {
    [step.layer, step.row, step.col].map(i64::from)
}

/// Some positions along an axis, as a range of phases.
#[derive(Debug, Clone, Copy)]
struct Span {
    first: u64,
    last: u64,
}

impl Span {
    fn new(start: i64, end: i64, size: i64) -> Self {
        if start >= end {
            return Self { first: 1, last: 0 };
        }
        let phase = |position: i64| ((position as u128) << 64) / size as u128;
        Self { first: phase(start) as u64, last: (phase(end) - 1) as u64 }
    }
}

#[inline(always)]
fn hold(spans: &[Span; 3], phases: [u64; 3]) -> bool {
    let holds = |axis: usize| spans[axis].first <= phases[axis] && phases[axis] <= spans[axis].last;
    holds(2) && holds(1) && holds(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MAX_PLACES;

    #[test]
    fn phases_find_the_edges_of_the_largest_maps() {
        let mut random = fastrand::Rng::with_seed(1);
        let open = Arc::new(Bits::from_fn(0, |_| true).unwrap());
        let mut board = Board::new((1, 1, 1).into(), open, Moves::Knight).unwrap();
        for _ in 0..500 {
            let mut side = |most: usize| (random.usize(..=most) >> random.u32(..31)).max(1);
            let cols = side(MAX_PLACES);
            let rows = side(MAX_PLACES / cols);
            let sizes = [MAX_PLACES / cols / rows, rows, cols];
            board.shape = (sizes[0], rows, cols).into();
            let lattice = Lattice::new(&board);
            for _ in 0..20 {
                let [layer, row, col] = sizes.map(|size| (size * 3 + random.usize(..6) - 3) % size);
                let cell = crate::Cell::from((layer, row, col));
                let (index, mut found) = (board.shape.index_of(cell).unwrap(), Vec::new());
                lattice.each_move(index, |_, to| found.push(to));
                let moved = |&step| board.shape.index_of(cell.moved(step)?);
                assert_eq!(found, board.offsets.iter().filter_map(moved).collect::<Vec<_>>());
                assert_eq!(lattice.row_of(index), row);
            }
        }
    }
}
