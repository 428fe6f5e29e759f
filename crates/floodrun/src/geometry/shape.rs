//! The size of a grid, and where each cell stands in a row-by-row slice.

use std::fmt;

use super::Cell;

/// The most cells that a grid, or nodes that a graph, may hold: 2³¹ − 1.
pub const MAX_PLACES: usize = i32::MAX as usize;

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
