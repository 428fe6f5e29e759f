//! Searches against a deadline: escape, and evacuation on top of it.

mod deadline;
mod escape;
mod evacuation;

pub use escape::{Exits, Flood};
pub use evacuation::{Band, Evacuation, EvacuationRoute, EvacuationSummary, Tally};
