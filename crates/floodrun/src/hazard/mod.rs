//! Searches against a deadline: escape, and evacuation, which is escape in metres and seconds.

mod band;
mod deadline;
mod escape;
mod evacuation;
mod passing;

pub use band::Band;
pub use escape::{Escape, Exits, Flood, Margin};
pub use evacuation::{Evacuation, EvacuationRoute, EvacuationSummary, Tally};
