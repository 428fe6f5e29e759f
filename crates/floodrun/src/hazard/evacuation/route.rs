//! The quickest route that stays ahead of the hazard.

use super::Evacuation;
use super::check::ever_reached;
use super::site::Site;
use super::walk::Walk;
use crate::hazard::deadline::{WayOut, quickest_route};
use crate::runtime::memory;
use crate::weighted::{Entry, Labels, Network, SearchMemory};
use crate::{Cell, Result};

/// A walk to safety, from [`Evacuation::route`].
#[derive(Debug, Clone, PartialEq)]
pub struct EvacuationRoute {
    places: Vec<Cell>,
    times: Vec<f64>,
    length: f64,
    margin: Option<(Cell, f64)>,
}

impl EvacuationRoute {
    /// Every cell on the way, from the start to the first safe one.
    pub fn places(&self) -> &[Cell] {
        &self.places
    }

    /// When the walker is at each of the places, on the hazard's clock: the first is the delay.
    pub fn times(&self) -> &[f64] {
        &self.times
    }

    /// How long the walk takes, in seconds.
    pub fn duration(&self) -> f64 {
        self.times[self.times.len() - 1] - self.times[0]
    }

    /// How far the walk is, in metres on the map.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The fewest seconds by which the walker is ahead of the hazard; infinity if the hazard never
    /// reaches the route.
    pub fn margin(&self) -> f64 {
        self.margin.map_or(f64::INFINITY, |(_, margin)| margin)
    }

    /// Where the [`margin`](Self::margin) is; `None` if it is infinite.
    pub fn tightest(&self) -> Option<Cell> {
        self.margin.map(|(cell, _)| cell)
    }
}

impl Evacuation<'_> {
    /// The quickest route to safety that stays ahead of the hazard, for someone who leaves `start`
    /// at the delay; `None` if there is none. The search covers only what is nearer than safety.
    ///
    /// # Errors
    /// Those listed for [`Evacuation`]; a start on a wall or outside the map.
    pub fn route(&self, start: impl Into<Cell>) -> Result<Option<EvacuationRoute>> {
        let site = Site::new(self)?;
        let start = site.board.locate_open(start.into(), "the start")?;
        site.quickest(start, |time, deadline| time >= deadline)
    }
}

impl Site<'_> {
    /// The quickest route on which no time `is_late` for its cell's deadline.
    fn quickest(
        &self,
        start: u32,
        is_late: impl Fn(f64, f64) -> bool,
    ) -> Result<Option<EvacuationRoute>> {
        let walk = Walk::forwards(self, self.plan.speed);
        let found = quickest_route(
            &walk,
            &mut SearchMemory::new(Labels::untouched(walk.len())?),
            Entry { label: self.plan.delay, place: start },
            |cell| if self.safe.get(cell as usize) { WayOut::Here } else { WayOut::None },
            |entry| Ok(!is_late(entry.label, self.deadline(entry.place))),
        )?;
        found.map(|found| self.timed(&walk, &found.places)).transpose()
    }

    fn timed(&self, walk: &Walk, cells: &[u32]) -> Result<EvacuationRoute> {
        let (mut times, mut length) = (memory::reserved(cells.len())?, 0.0);
        times.push(self.plan.delay);
        for (at, pair) in cells.windows(2).enumerate() {
            let (from, next) = (pair[0] as usize, pair[1]);
            walk.steps(pair[0], |to, time| {
                if to == next {
                    times.push(times[at] + time);
                }
            });
            self.forwards.neighbours.each_move(from, |by, to| {
                length +=
                    if to == next as usize { self.forwards.lengths_from(from)(by) } else { 0.0 };
            });
        }
        let places =
            memory::collected(cells.iter().map(|&cell| self.board.shape.cell_at(cell as usize)))?;
        let margin = (0..cells.len())
            .filter(|&at| ever_reached(self.deadline(cells[at])))
            .map(|at| (places[at], self.deadline(cells[at]) - times[at]))
            .min_by(|one, other| one.1.total_cmp(&other.1));
        Ok(EvacuationRoute { places, times, length, margin })
    }
}
