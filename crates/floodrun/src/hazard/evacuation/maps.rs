//! The results that cover every cell. Each is a search back from the safe cells.
//!
//! With its sign turned, the latest departure is a distance: a step adds its time, and the sum is
//! raised to −arrival if it is less. That never lowers a label, so Dijkstra's algorithm is exact.

use super::check::{invalid, positive};
use super::site::{Footing, Heading, Site};
use super::{Band, Evacuation};
use crate::grid::costs::dijkstra::{Claims, Rule, Square};
use crate::grid::costs::{Lattice, Move, dijkstra};
use crate::results::NONE;
use crate::runtime::memory;
use crate::{Grid, Moves, Result};

impl Evacuation<'_> {
    /// The time from each cell to the nearest safe one, whatever the hazard does: infinity where
    /// there is no route, and NaN on walls. It takes one search.
    ///
    /// # Errors
    /// Those listed for [`Evacuation`].
    pub fn travel(&self) -> Result<Vec<f64>> {
        let site = Site::new(self, Heading::Backwards)?;
        let mut times = Retreat { site: &site, speed: self.speed, arrival: None }.labels()?;
        blank_walls(&site, &mut times);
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
        let site = Site::new(self, Heading::Backwards)?;
        let retreat = Retreat { site: &site, speed: self.speed, arrival: None };
        let times = retreat.labels()?;

        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let safe = Grid::from_fn((rows, cols), |(row, col)| site.safe.get(row * cols + col))?;
        let moves = if self.moves == Moves::Octile { Moves::Four } else { self.moves.clone() };
        let mut basins = safe.with_moves(moves)?.regions()?.into_labels();
        let mut border = memory::reserved(site.safe_border().count())?;
        border.extend(site.safe_border().map(|cell| (basins[cell as usize], cell)));
        border.sort_unstable();

        let mut claims = Claims::without_parents(&retreat, &times)?;
        border.into_iter().try_for_each(|(area, cell)| claims.claim(cell, area))?;
        for (basin, owner) in basins.iter_mut().zip(claims.owners) {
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
        let arrival = Some(self.needed_arrival("the latest departure")?);
        let site = Site::new(self, Heading::Backwards)?;
        let mut latest = Retreat { site: &site, speed: self.speed, arrival }.labels()?;
        // A subtraction, so that no result is −0.
        latest.iter_mut().for_each(|label| *label = 0.0 - *label);
        blank_walls(&site, &mut latest);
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
        let arrival = Some(self.needed_arrival("the speed needed")?);
        if speeds.is_empty() {
            return Err(invalid("the list of speeds is empty".into()));
        }
        speeds.iter().try_for_each(|&speed| positive("one of the speeds", speed))?;
        let site = Site::new(self, Heading::Backwards)?;
        let mut needed = memory::filled(self.shape.len(), f64::INFINITY)?;
        let mut labels = memory::reserved(self.shape.len())?;
        let limit = (-self.delay).next_down();
        for &speed in speeds {
            Retreat { site: &site, speed, arrival }.spread(&mut labels, limit)?;
            for (needed, &label) in needed.iter_mut().zip(&labels) {
                *needed = if label <= limit { needed.min(speed) } else { *needed };
            }
        }
        blank_walls(&site, &mut needed);
        Ok(needed)
    }
}

fn blank_walls(site: &Site, values: &mut [f64]) {
    for (first, chunk) in (0..).step_by(64).zip(values.chunks_mut(64)) {
        let open = site.board.open.window(first);
        if open != u64::MAX {
            for (at, value) in chunk.iter_mut().enumerate() {
                *value = if open >> at & 1 == 1 { *value } else { f64::NAN };
            }
        }
    }
}

/// Labels are travel times or, given `arrival`, latest departures with their sign turned.
struct Retreat<'a> {
    site: &'a Site<'a>,
    speed: f64,
    arrival: Option<Band<'a>>,
}

impl Retreat<'_> {
    fn labels(&self) -> Result<Vec<f64>> {
        let mut labels = memory::reserved(self.site.board.shape.len())?;
        self.spread(&mut labels, f64::INFINITY)?;
        Ok(labels)
    }

    fn spread(&self, labels: &mut Vec<f64>, limit: f64) -> Result<()> {
        labels.clear();
        labels.resize(self.site.board.shape.len(), f64::INFINITY);
        let when_safe = if self.arrival.is_some() { f64::NEG_INFINITY } else { 0.0 };
        self.site.safe.ones().for_each(|cell| labels[cell] = when_safe);
        dijkstra::spread(self, labels, limit, &mut self.site.safe_border())
    }
}

impl Rule for Retreat<'_> {
    type Label = f64;
    type Origin = Footing;

    #[inline(always)]
    fn lattice(&self) -> &Lattice {
        &self.site.lattice
    }
    fn bucket_width(&self) -> f64 {
        self.site.cheap_step / self.speed
    }
    fn square(&self) -> Option<Square<'_>> {
        Some(self.site.square()?.walked(self.speed, self.arrival.map(Band::layer)))
    }
    #[inline(always)]
    fn prefetch(&self, cell: usize) {
        self.site.prefetch(cell, self.arrival);
    }
    #[inline(always)]
    fn origin(&self, cell: usize) -> Footing {
        self.site.footing(cell)
    }
    #[inline(always)]
    fn step(&self, from: Footing, label: f64, by: &Move, to: usize) -> f64 {
        let offer = label + self.site.time(from, by, to, self.speed);
        let Some(arrival) = self.arrival else { return offer };
        // A NaN on either side leaves the offer: no hazard, or no step.
        let deadline = -arrival.get(to);
        if deadline > offer { deadline } else { offer }
    }
}
