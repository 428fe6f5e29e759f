//! Georeferencing for floodrun: where a raster lies, how large its cells are on the ground, how to
//! take points from one coordinate system to another, and how to bring one raster onto the grid of
//! another.
//!
//! This crate is internal to floodrun and has no stable API.

mod crs;
mod error;
mod georef;
mod ground;
mod overlay;
mod reprojection;
mod units;

pub use crs::{
    Crs, GeoKeys, metres_per_height_unit, metres_per_map_unit, to_wkt, two_known_datums,
};
pub use error::GeoError;
pub use georef::Georef;
pub use ground::{CellSize, ground_cell_size, warp_command};
pub use overlay::Overlay;
pub use reprojection::{Reprojection, same_system};
pub use units::metres_per;
