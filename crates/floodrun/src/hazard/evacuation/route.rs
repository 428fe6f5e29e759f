//! The quickest route that stays ahead of the hazard.

use super::Evacuation;
use super::check::ever_reached;
use super::site::Site;
use super::walk::Walk;
use crate::hazard::deadline::{WayOut, greatest_reserve, quickest_route};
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

    /// Where the [`margin`](Self::margin) is; `None` if it is infinite. Under sixteen moves it may
    /// be a cell that a step passes.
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
        site.quickest(start)
    }

    /// The route from `start` with the greatest [`margin`](EvacuationRoute::margin), and the
    /// quickest among those; `None` if no route stays ahead of the hazard. It costs a
    /// [`departure`](Self::departure) more than [`route`](Self::route).
    ///
    /// ```
    /// // The near shelter is on the side that the water comes from.
    /// let street = floodrun::Evacuation::new((1, 6))
    ///     .safe(&[true, false, false, false, false, true])
    ///     .arrival(&[0.0, 2.0, 10.0, 20.0, 30.0, 40.0])
    ///     .speed(1.0);
    /// assert_eq!(street.route((0, 2))?.map(|route| route.margin()), Some(1.0));
    /// assert_eq!(street.safest_route((0, 2))?.map(|route| route.margin()), Some(10.0));
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`route`](Self::route).
    pub fn safest_route(&self, start: impl Into<Cell>) -> Result<Option<EvacuationRoute>> {
        let mut site = Site::new(self)?;
        let start = site.board.locate_open(start.into(), "the start")?;
        let Some(quickest) = site.quickest(start)? else { return Ok(None) };
        if quickest.margin.is_none() {
            return Ok(Some(quickest));
        }
        // Only departures as late as the quickest route allows can matter.
        let latest = -site.negated_departures(self.speed, -self.delay)?[start as usize];
        site.reserve = greatest_reserve(latest, self.delay, quickest.duration()).max(0.0);
        let safest = site.quickest_cells(start)?;
        site.reserve = 0.0;
        safest.map_or(Ok(quickest), |cells| site.timed(&cells)).map(Some)
    }
}

impl Site<'_> {
    fn quickest(&self, start: u32) -> Result<Option<EvacuationRoute>> {
        self.quickest_cells(start)?.map(|cells| self.timed(&cells)).transpose()
    }

    fn quickest_cells(&self, start: u32) -> Result<Option<Vec<u32>>> {
        let walk = Walk::forwards(self, self.plan.speed).minding_hazard();
        let found = quickest_route(
            &walk,
            |_| 0.0,
            &mut SearchMemory::new(Labels::untouched(walk.len())?),
            Entry { label: self.plan.delay, place: start },
            |cell| if self.safe.get(cell as usize) { WayOut::Here } else { WayOut::None },
            // `min` passes over NaN, which is never.
            |entry| entry.label < self.deadline(entry.place).min(f64::INFINITY),
        )?;
        Ok(found.map(|found| found.places))
    }

    fn timed(&self, cells: &[u32]) -> Result<EvacuationRoute> {
        let walk = Walk::forwards(self, self.plan.speed);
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
        let margin = self
            .passed()
            .along(cells)
            .filter(|&(cell, _)| ever_reached(self.deadline(cell)))
            .map(|(cell, at)| {
                (self.board.shape.cell_at(cell as usize), self.deadline(cell) - times[at])
            })
            .min_by(|one, other| one.1.total_cmp(&other.1));
        Ok(EvacuationRoute { places, times, length, margin })
    }
}
