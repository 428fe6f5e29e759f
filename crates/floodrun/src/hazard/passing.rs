//! The deadlines of the cells that a long step passes on its way.

use crate::grid::neighbours::Neighbours;
use crate::weighted::{BucketWidth, Entry, Labels, Network, Offers, Reversible, same_places};
use crate::{Moves, Result};

/// The cells beside a step whose deadlines it must keep too. Sixteen moves promise that no step
/// slips through a line of fire; under other moves there are none.
#[derive(Clone, Copy, Default)]
pub(super) struct Passed<'a>(Option<&'a Neighbours>);

impl<'a> Passed<'a> {
    pub(super) fn new(moves: &Moves, neighbours: &'a Neighbours) -> Self {
        Self((*moves == Moves::Sixteen).then_some(neighbours))
    }

    #[inline(always)]
    pub(super) fn between(self, from: u32, to: u32) -> impl Iterator<Item = u32> {
        let cells = self
            .0
            .into_iter()
            .flat_map(move |moves| moves.brushed_between(from as usize, to as usize));
        cells.map(|cell| cell as u32)
    }

    /// Each place whose deadline `route` must keep, with the position in the route by which it must.
    pub(super) fn along(self, route: &[u32]) -> impl Iterator<Item = (u32, usize)> {
        (0..route.len()).flat_map(move |at| {
            let beside = self.between(route[at.saturating_sub(1)], route[at]);
            beside.chain([route[at]]).map(move |place| (place, at))
        })
    }
}

/// A network whose steps keep the deadlines of the cells that they pass.
#[derive(Clone, Copy)]
pub(super) struct Passing<'a, N, F> {
    pub(super) network: N,
    pub(super) passed: Passed<'a>,
    /// Given a cell and a time, the cell's deadline. Any later time will do for one that is later.
    pub(super) deadline: F,
    /// Whether labels are latest departures with the sign turned.
    pub(super) is_backwards: bool,
}

impl<N: Network<Label = f64>, F: Fn(u32, f64) -> f64> Network for Passing<'_, N, F> {
    type Label = f64;

    same_places!();

    fn bucket_width(&self) -> BucketWidth {
        self.network.bucket_width()
    }
    fn has_free_steps(&self) -> bool {
        self.network.has_free_steps()
    }
    #[inline(always)]
    fn steps(&self, place: u32, visit: impl FnMut(u32, f64)) {
        self.network.steps(place, visit);
    }
    #[inline]
    fn extend(&self, from: Entry<f64>, cost: f64, to: u32) -> f64 {
        let end = from.label + cost;
        if self.passed.0.is_none() || !cost.is_finite() {
            return end;
        }
        let asked = if self.is_backwards { f64::INFINITY } else { end };
        // `min` passes over NaN, which is never.
        let deadlines =
            self.passed.between(from.place, to).map(|cell| (self.deadline)(cell, asked));
        match deadlines.fold(f64::INFINITY, f64::min) {
            deadline if self.is_backwards => from.label.max(-deadline) + cost,
            deadline if end < deadline => end,
            _ => f64::INFINITY,
        }
    }
    #[inline(always)]
    fn list_offers(
        &self,
        waiting: &[Entry<f64>],
        labels: &Labels<f64>,
        offers: &mut Offers<f64>,
    ) -> Result<usize> {
        match self.passed.0 {
            None => self.network.list_offers(waiting, labels, offers),
            Some(_) => offers.list_plainly(self, waiting, labels),
        }
    }
}

impl<N: Reversible<Label = f64>, F: Fn(u32, f64) -> f64 + Copy> Reversible for Passing<'_, N, F> {
    fn reversed(&self) -> Self {
        Self { network: self.network.reversed(), is_backwards: !self.is_backwards, ..*self }
    }
}
