//! Georeferencing for floodrun: where a raster lies, how large its cells are on the ground, and
//! how to bring one raster onto the grid of another.
//!
//! This crate is internal to floodrun and has no stable API.

mod crs;
mod error;
mod georef;

pub use crs::Crs;
pub use error::GeoError;
pub use georef::Georef;
