//! The results that cover every cell. Each is a search back from the safe cells.

use super::Evacuation;
use super::check::{invalid, positive};
use super::site::Site;
use super::walk::Walk;
use crate::hazard::deadline::Departures;
use crate::runtime::memory;
use crate::weighted::nearest::{self, Claimant};
use crate::weighted::{Dijkstra, Labels, NONE, Network, SearchMemory, Seed};
use crate::{Grid, Result};

impl Evacuation<'_> {
    /// The time from each cell to the nearest safe one, whatever the hazard does: infinity where
    /// there is no route, and NaN on walls. It takes one search.
    ///
    /// # Errors
    /// Those listed for [`Evacuation`].
    pub fn travel(&self) -> Result<Vec<f64>> {
        let site = Site::new(self)?;
        let mut times = site.travel_times()?;
        site.blank_walls(&mut times);
        Ok(times)
    }

    /// The safe area that is quickest to reach from each cell, the lowest among ties. Connected
    /// areas are numbered from 1 in reading order; 0 is a wall, or no route.
    ///
    /// ```
    /// let street = floodrun::Evacuation::new((1, 6)).safe(&[true, false, false, false, true, true]);
    /// assert_eq!(street.basin()?, [1, 1, 1, 2, 2, 2]);
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those listed for [`Evacuation`].
    pub fn basin(&self) -> Result<Vec<u32>> {
        let site = Site::new(self)?;
        let times = site.travel_times()?;

        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let safe = Grid::from_fn((rows, cols), |(row, col)| site.safe.get(row * cols + col))?;
        let mut basins = safe.with_moves(self.moves.with_same_regions())?.regions()?.into_labels();
        let claimant = |cell: usize| Claimant { number: basins[cell], place: cell as u32 };
        let mut entrances = memory::collected(
            site.safe.ones().filter(|&cell| site.is_entrance(cell)).map(claimant),
        )?;
        entrances.sort_unstable();
        let claims = nearest::claim_on(&Walk::backwards(&site, self.speed), &times, entrances)?;
        for (basin, owner) in basins.iter_mut().zip(claims.nearest) {
            if *basin == 0 && owner != NONE {
                *basin = owner;
            }
        }
        Ok(basins)
    }

    /// The time before which one must leave each cell, over every possible route:
    ///
    /// `latest(cell) = min(arrival(cell), max over neighbours of latest(neighbour) − step time)`
    ///
    /// It is infinity on safe cells and where a route stays dry, −infinity where there is no route,
    /// and NaN on walls; it may be negative. It takes one search, and little memory beyond the result.
    ///
    /// # Errors
    /// Those listed for [`Evacuation`]; `arrival` is needed.
    pub fn departure(&self) -> Result<Vec<f64>> {
        self.needed_arrival("the latest departure")?;
        let site = Site::new(self)?;
        let mut latest = site.negated_departures(self.speed, f64::INFINITY)?;
        // A subtraction, so that no result is −0.
        latest.iter_mut().for_each(|label| *label = 0.0 - *label);
        site.blank_walls(&mut latest);
        Ok(latest)
    }

    /// For each cell, the slowest of `speeds` at which someone who sets out at the delay gets
    /// through: infinity if none is enough, and NaN on walls. It takes one search for each speed.
    ///
    /// ```
    /// let street = floodrun::Evacuation::new((1, 4))
    ///     .safe(&[false, false, false, true])
    ///     .arrival(&[9.0, 9.0, 0.75, 9.0]);
    /// assert_eq!(street.needed_speed(&[1.0, 2.0])?, [f64::INFINITY, 2.0, 1.0, 1.0]);
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those listed for [`Evacuation`]; `arrival` is needed, and so is one speed at least.
    pub fn needed_speed(&self, speeds: &[f64]) -> Result<Vec<f64>> {
        self.needed_arrival("the speed needed")?;
        if speeds.is_empty() {
            return Err(invalid("the list of speeds is empty".into()));
        }
        speeds.iter().try_for_each(|&speed| positive("one of the speeds", speed))?;
        let site = Site::new(self)?;
        let mut needed = memory::filled(self.shape.len(), f64::INFINITY)?;
        let limit = (-self.delay).next_down();
        for &speed in speeds {
            let labels = site.negated_departures(speed, limit)?;
            for (needed, &label) in needed.iter_mut().zip(&labels) {
                *needed = if label <= limit { needed.min(speed) } else { *needed };
            }
        }
        site.blank_walls(&mut needed);
        Ok(needed)
    }
}

impl Site<'_> {
    pub(super) fn travel_times(&self) -> Result<Vec<f64>> {
        self.search_back(&Walk::backwards(self, self.plan.speed), 0.0, f64::INFINITY)
    }

    /// The latest departures with their sign turned, up to an inclusive `limit`.
    pub(super) fn negated_departures(&self, speed: f64, limit: f64) -> Result<Vec<f64>> {
        self.search_back(&self.departures(speed), f64::NEG_INFINITY, limit)
    }

    pub(super) fn departures(&self, speed: f64) -> impl Network<Label = f64> {
        let backwards = Walk::backwards(self, speed).minding_hazard();
        Departures { network: backwards, deadline: |cell| self.deadline(cell) }
    }

    /// The labels of a search from the safe cells, which hold `when_safe`.
    pub(super) fn search_back(
        &self,
        network: &impl Network<Label = f64>,
        when_safe: f64,
        limit: f64,
    ) -> Result<Vec<f64>> {
        let mut labels = Labels::for_result(network.len())?;
        // Most of a dry map is safe, and only the rim of that needs to be queued.
        let mut entrances = Vec::new();
        for cell in self.safe.ones() {
            match self.is_entrance(cell) {
                true => {
                    memory::push(&mut entrances, Seed { index: cell as u32, start: when_safe })?
                }
                false => labels.set(cell as u32, when_safe),
            }
        }
        let mut memory = SearchMemory::new(labels);
        Dijkstra::start(network, |_| 0.0, &mut memory, entrances)?.run(limit)?;
        Ok(memory.labels.into_vec(limit))
    }
}
