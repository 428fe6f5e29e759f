//! How a map is cut into tiles. A ring of tiles lies round it, so that every step has a target.

use crate::grid::Board;
use crate::simd::{Plane, SIDE};
use crate::{Cell, Moves, Shape};

/// `[layer, row, col]`, counted from the outside of the ring.
pub(super) type Point = [usize; 3];

/// The moves that tiles can make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stencil {
    Four,
    Six,
    Eight,
}

#[derive(Debug, Clone, Copy)]
pub(in super::super) struct Layout {
    pub(super) shape: Shape,
    pub(super) stencil: Stencil,
    /// Tiles in a row, in a layer and in all, the ring included.
    pub(super) across: usize,
    pub(super) per_layer: usize,
    pub(super) count: usize,
}

impl Layout {
    /// `None` for moves that tiles cannot make.
    pub(in super::super) fn new(board: &Board) -> Option<Self> {
        let shape = board.shape;
        let stencil = match (&board.moves, shape.is_3d()) {
            (Moves::Four, false) => Stencil::Four,
            (Moves::Four, true) => Stencil::Six,
            (Moves::Eight, false) => Stencil::Eight,
            _ => return None,
        };
        let across = shape.cols().div_ceil(SIDE) + 2;
        let per_layer = across.checked_mul(shape.rows().div_ceil(SIDE) + 2)?;
        let count = per_layer.checked_mul(if shape.is_3d() {
            shape.layers().checked_add(2)?
        } else {
            1
        })?;
        Some(Self { shape, stencil, across, per_layer, count })
    }

    /// Whether the map fills its tiles well enough: on a sliver they would waste time and memory.
    pub(in super::super) fn is_worthwhile(&self) -> bool {
        const NEGLIGIBLE: usize = 1 << 18;
        let padded = self.count.saturating_mul(SIDE * SIDE);
        self.shape.layers() > 0
            && self.shape.rows().min(self.shape.cols()) >= SIDE
            && padded <= NEGLIGIBLE.max(self.shape.len() / 2 * 3)
    }

    fn first_layer(&self) -> usize {
        usize::from(self.shape.is_3d())
    }

    #[inline(always)]
    pub(super) fn point(&self, index: u32) -> Point {
        let cell = self.shape.cell_at(index as usize);
        [cell.layer() + self.first_layer(), cell.row() + SIDE, cell.col() + SIDE]
    }

    /// The cell at a point, which is outside the map if the point is.
    #[inline(always)]
    pub(super) fn cell(&self, [layer, row, col]: Point) -> Cell {
        let (row, col) = (row.wrapping_sub(SIDE), col.wrapping_sub(SIDE));
        if self.shape.is_3d() {
            (layer.wrapping_sub(1), row, col).into()
        } else {
            (row, col).into()
        }
    }

    #[inline(always)]
    pub(super) fn tile(&self, [layer, row, col]: Point) -> usize {
        layer * self.per_layer + row / SIDE * self.across + col / SIDE
    }

    /// The top left point of a tile.
    #[inline(always)]
    pub(super) fn corner(&self, tile: usize) -> Point {
        let (tile, across, per_layer) = (tile as u32, self.across as u32, self.per_layer as u32);
        let (layer, within) =
            if self.shape.is_3d() { (tile / per_layer, tile % per_layer) } else { (0, tile) };
        [layer as usize, (within / across) as usize * SIDE, (within % across) as usize * SIDE]
    }

    /// A tile's open cells, and its cells that lie on the map.
    #[inline(always)]
    pub(super) fn read(&self, board: &Board, tile: usize) -> [Plane; 2] {
        let (mut open, mut on_map) = ([0; SIDE], [0; SIDE]);
        let corner = self.cell(self.corner(tile));
        if let Some(first) = self.shape.index_of(corner) {
            let cols = u16::MAX >> SIDE.saturating_sub(self.shape.cols() - corner.col());
            for row in 0..SIDE.min(self.shape.rows() - corner.row()) {
                open[row] = board.open.window(first + row * self.shape.cols()) as u16 & cols;
                on_map[row] = cols;
            }
        }
        [open, on_map]
    }
}

/// Whether a plane holds the point, which lies in its tile.
#[inline(always)]
pub(super) fn holds(plane: &Plane, [_, row, col]: Point) -> bool {
    plane[row % SIDE] >> (col % SIDE) & 1 == 1
}

#[inline(always)]
pub(super) fn mark(plane: &mut Plane, [_, row, col]: Point) {
    plane[row % SIDE] |= 1 << (col % SIDE);
}
