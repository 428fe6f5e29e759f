//! Distance types, priority queues and search trees, shared by grids and graphs.

mod distance;

pub use distance::{Distance, Weight};
