//! One frame of an animation.

use std::time::Duration;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Moment {
    pub(crate) tick: u32,
    /// Cells reached at this tick or later are the front; [`NEVER`] once the ticks have run out.
    pub(crate) front: u32,
    /// How many cells of the route are drawn.
    pub(crate) route_len: usize,
    pub(crate) is_last: bool,
    /// How long it stays on view.
    pub(crate) delay: Duration,
}
