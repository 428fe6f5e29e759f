//! What the kernels of an escape are asked, and what they answer.

use crate::grid::Board;
use crate::{Cell, Route};

/// A walker against a hazard. A path is an escape with no hazard.
///
/// A cell is safe while `delay` plus the walker's steps is below the hazard's steps divided by
/// `hazard_speed`, by more than 1e-9 of the latter.
///
/// Every cell is open. The start is neither an exit nor a hazard cell, and no hazard cell is an exit.
#[derive(Clone, Copy)]
pub(crate) struct EscapeQuery<'a> {
    pub(crate) start: u32,
    /// Distinct; there is one at least, unless the edge is an exit.
    pub(crate) exits: &'a [u32],
    pub(crate) edge: bool,
    pub(crate) hazards: &'a [u32],
    /// Finite and above 0.
    pub(crate) hazard_speed: f64,
    /// Finite, and 0 or more.
    pub(crate) delay: f64,
}

/// What one run of a kernel is asked.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub(super) query: EscapeQuery<'a>,
    /// The exits to head for. Once the hazard has closed them off, the walker counts as trapped.
    /// If there are none, the search goes on for as long as the walker can move.
    pub(super) goals: &'a [u32],
    /// The most ticks that the escape may take.
    pub(super) limit: u32,
}

/// How a kernel ended an [`Attempt`].
#[derive(Debug, PartialEq)]
pub(super) enum Outcome {
    Escaped(Route<Cell>),
    Trapped,
    /// The walker was still moving at the limit.
    OutOfTime,
    /// Another kernel would be faster.
    GaveUp,
}

impl<'a> EscapeQuery<'a> {
    pub(super) fn path(start: u32, exits: &'a [u32]) -> Self {
        Self { start, exits, edge: false, hazards: &[], hazard_speed: 1.0, delay: 0.0 }
    }

    pub(super) fn unlimited(self) -> Attempt<'a> {
        Attempt { query: self, goals: if self.edge { &[] } else { self.exits }, limit: u32::MAX }
    }

    /// The steps that the hazard has made when the walker ends its step number `tick`.
    #[inline(always)]
    pub(super) fn hazard_steps(&self, tick: u32) -> u32 {
        ((self.delay + f64::from(tick)) * (self.hazard_speed / (1.0 - 1e-9))) as u32
    }

    /// The steps by which the hazard is ahead, if that number stays the same throughout.
    pub(super) fn head_start(&self, board: &Board) -> Option<u32> {
        let (first, ticks) = (self.hazard_steps(0), board.shape.len() as u32);
        // On a very long route, the relative tolerance for ties adds a whole step.
        let is_steady = self.delay == 0.0 || self.hazard_steps(ticks) - first == ticks;
        (self.hazard_speed == 1.0 && is_steady && first <= ticks).then_some(first)
    }
}
