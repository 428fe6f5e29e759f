//! The rasters of an evacuation, brought onto one grid.
//!
//! This serves floodrun's command and its Python package, and has no stable API. Each function that
//! has something to tell the user takes `notes`, so that a note is heard even if an error follows.

mod aligned;
mod frame;
mod layer;

pub use aligned::{AlignOptions, Layers};
pub use frame::Frame;
pub use layer::{Layer, Notes, Role};
