//! What a caller asks: the places and options of a search, and which algorithm will answer.

mod explain;
mod places;
mod sources;

pub use explain::{Algorithm, Explanation, Query};
pub use places::{IntoPlace, Place, Places};
pub use sources::Sources;
