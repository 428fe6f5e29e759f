//! Cells, shapes and offsets, in two or three dimensions.

mod cell;
mod coordinates;
mod offset;
mod shape;

pub use cell::Cell;
pub use coordinates::Coordinates;
pub(crate) use offset::Offset;
pub use shape::{MAX_PLACES, Shape};
