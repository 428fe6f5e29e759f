//! Georeferencing for floodrun: where a raster lies, how large its cells are on the ground, and
//! how to bring one raster onto the grid of another.
//!
//! This crate is internal to floodrun and has no stable API.

mod crs;
mod error;
mod georef;
mod ground;
mod overlay;

pub use crs::{Crs, GeoKeys, metres_per_height_unit, metres_per_map_unit, same_system};
pub use error::GeoError;
pub use georef::Georef;
pub use ground::{CellSize, ground_cell_size};
pub use overlay::Overlay;
