//! The tuples that stand for a cell or a shape.

use super::{Cell, Shape};

pub(crate) mod sealed {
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

impl<C: Coordinates> PartialEq<C> for Cell {
    fn eq(&self, other: &C) -> bool {
        *self == Into::<Cell>::into(*other)
    }
}
