//! Questions put to the engine's public API, and held to the references. Each panics on a wrong
//! answer. The seeded tests and the fuzz targets share them.

pub mod costs;
pub mod graphs;
pub mod steps;
