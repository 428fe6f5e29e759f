//! What searches return. Grids and graphs share these types.

mod distances;
mod field;
mod regions;
mod route;

pub use distances::Distances;
pub use field::Field;
pub use regions::Regions;
pub use route::Route;
