//! One file for each kind of result, which turns it into a [`Picture`](crate::Picture).

mod distances;
mod escape;
mod path;
mod raster;
mod regions;
mod walls;

pub use raster::{Scale, Tone};
