//! Cells and shapes, in two or three dimensions.

use std::fmt;

use super::Offset;
use crate::{Error, ErrorKind, MAX_PLACES, Result};

/// The layer of a 2-D cell.
const FLAT: u32 = u32::MAX;

/// A cell: `(row, col)` from 0 at the top left, or `(layer, row, col)` in 3-D.
///
/// It converts from either tuple, compares with it, and prints as `ROW,COL`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    layer: u32,
    row: u32,
    col: u32,
}

impl Cell {
    /// The layer; 0 on a 2-D grid.
    #[inline]
    pub fn layer(self) -> usize {
        if self.layer == FLAT { 0 } else { self.layer as usize }
    }

    /// The row, from 0 at the top.
    #[inline]
    pub fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from 0 at the left.
    #[inline]
    pub fn col(self) -> usize {
        self.col as usize
    }

    /// Whether the cell was given with a layer.
    #[inline]
    pub fn is_3d(self) -> bool {
        self.layer != FLAT
    }

    /// The cell one move away, unless a coordinate would be negative.
    #[inline]
    pub(crate) fn moved(self, by: Offset) -> Option<Self> {
        let layer = if self.is_3d() { self.layer.checked_add_signed(by.layer)? } else { FLAT };
        let row = self.row.checked_add_signed(by.row)?;
        Some(Self { layer, row, col: self.col.checked_add_signed(by.col)? })
    }

    /// The cell one move away, for a move known to stay on the map.
    #[inline(always)]
    pub(crate) fn moved_inside(self, by: Offset) -> Self {
        let (row, col) =
            (self.row.wrapping_add_signed(by.row), self.col.wrapping_add_signed(by.col));
        Self { layer: self.layer.wrapping_add_signed(by.layer), row, col }
    }
}

/// A coordinate too large to store is outside every map, and stays so.
#[inline]
fn narrow(coordinate: usize) -> u32 {
    coordinate.min(FLAT as usize - 1) as u32
}

impl From<(usize, usize)> for Cell {
    #[inline]
    fn from((row, col): (usize, usize)) -> Self {
        Self { layer: FLAT, row: narrow(row), col: narrow(col) }
    }
}

impl From<(usize, usize, usize)> for Cell {
    #[inline]
    fn from((layer, row, col): (usize, usize, usize)) -> Self {
        Self { layer: narrow(layer), row: narrow(row), col: narrow(col) }
    }
}

impl<C: Coordinates> PartialEq<C> for Cell {
    fn eq(&self, other: &C) -> bool {
        *self == Into::<Cell>::into(*other)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_3d() {
            write!(f, "{},", self.layer)?;
        }
        write!(f, "{},{}", self.row, self.col)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({self})")
    }
}

/// The size of a grid. It converts from `(rows, cols)` or `(layers, rows, cols)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    layers: Option<usize>,
    rows: usize,
    cols: usize,
}

impl Shape {
    /// The number of layers; 1 on a 2-D grid.
    #[inline]
    pub fn layers(self) -> usize {
        self.layers.unwrap_or(1)
    }

    /// The number of rows in a layer.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(self) -> usize {
        self.cols
    }

    /// Whether the shape was given with layers.
    #[inline]
    pub fn is_3d(self) -> bool {
        self.layers.is_some()
    }

    /// The number of cells, walls included. It saturates at `usize::MAX`.
    #[inline]
    pub fn len(self) -> usize {
        self.layers().saturating_mul(self.rows).saturating_mul(self.cols)
    }

    /// Whether there is no cell.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Where `cell` stands in a row-by-row slice; `None` if it is not a cell of this shape.
    #[inline]
    pub fn index_of(self, cell: impl Into<Cell>) -> Option<usize> {
        let cell = cell.into();
        let inside = cell.is_3d() == self.is_3d()
            && cell.layer() < self.layers()
            && cell.row() < self.rows
            && cell.col() < self.cols;
        inside.then(|| (cell.layer() * self.rows + cell.row()) * self.cols + cell.col())
    }

    /// The cell at `index` in a row-by-row slice. Past the end, it lies outside the map.
    ///
    /// # Panics
    /// If the shape is empty.
    #[inline]
    pub fn cell_at(self, index: usize) -> Cell {
        let (line, col) = (index / self.cols, index % self.cols);
        if self.is_3d() {
            (line / self.rows, line % self.rows, col).into()
        } else {
            (line, col).into()
        }
    }

    /// The shape, if a grid may be that large.
    pub(crate) fn checked(self) -> Result<Self> {
        // Sides count even when another is 0, so that no kernel's arithmetic can overflow.
        let sides = [self.layers(), self.rows, self.cols];
        if sides.iter().fold(1_usize, |cells, &side| cells.saturating_mul(side.max(1))) > MAX_PLACES
        {
            let message = format!("a {self} map has more than the limit of {MAX_PLACES} cells");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(self)
    }

    /// An error unless `count` values fill the shape exactly.
    pub(crate) fn expect_len(self, count: usize) -> Result<()> {
        if count != self.len() {
            let message = format!("a {self} map needs {} values, not {count}", self.len());
            return Err(Error::new(ErrorKind::ShapeMismatch, message));
        }
        Ok(())
    }
}

impl From<(usize, usize)> for Shape {
    fn from((rows, cols): (usize, usize)) -> Self {
        Self { layers: None, rows, cols }
    }
}

impl From<(usize, usize, usize)> for Shape {
    fn from((layers, rows, cols): (usize, usize, usize)) -> Self {
        Self { layers: Some(layers), rows, cols }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(layers) = self.layers {
            write!(f, "{layers} × ")?;
        }
        write!(f, "{} × {}", self.rows, self.cols)
    }
}

pub(super) mod sealed {
    pub trait Sealed {
        fn from_parts(layer: usize, row: usize, col: usize) -> Self;
    }
}

/// `(row, col)` or `(layer, row, col)`, as a tuple of `usize`. The trait is sealed.
pub trait Coordinates: sealed::Sealed + Copy + Into<Cell> + Into<Shape> {}

impl Coordinates for (usize, usize) {}
impl sealed::Sealed for (usize, usize) {
    #[inline]
    fn from_parts(_: usize, row: usize, col: usize) -> Self {
        (row, col)
    }
}

impl Coordinates for (usize, usize, usize) {}
impl sealed::Sealed for (usize, usize, usize) {
    #[inline]
    fn from_parts(layer: usize, row: usize, col: usize) -> Self {
        (layer, row, col)
    }
}
