//! The quickest route that stays ahead of the hazard.
//!
//! To reach a cell sooner never hurts, so this is a plain search for the earliest time at each
//! cell, in which a step that arrives too late is no step.

use super::check::ever_reached;
use super::site::{Footing, Heading, Site};
use super::{Band, Evacuation};
use crate::grid::costs::dijkstra::{Prober, Rule};
use crate::grid::costs::{Lattice, Move};
use crate::runtime::memory;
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
        self.route_from(start.into())
    }

    fn route_from(&self, start: Cell) -> Result<Option<EvacuationRoute>> {
        let site = Site::new(self, Heading::Forwards)?;
        let start = site.board.locate_open(start, "the start")?;
        let flight = Flight { site: &site, speed: self.speed, arrival: self.arrival };
        if self.delay >= flight.deadline(start as usize) {
            return Ok(None);
        }
        let mut prober = Prober::new(self.shape.len())?;
        let is_safe = |cell| site.safe.get(cell);
        let Some((cells, _)) = prober.route(&flight, (start, self.delay), is_safe)? else {
            return Ok(None);
        };

        let (mut stops, mut time, mut length) =
            (vec![(start as usize, self.delay)], self.delay, 0.0);
        for pair in cells.windows(2) {
            let (from, to) = (pair[0] as usize, pair[1] as usize);
            let step = site.lattice.moves_into(to).find(|&(_, origin)| origin == from);
            let (footing, (by, _)) = (site.footing(from), step.expect("a route is made of moves"));
            time += site.time(footing, by, to, self.speed);
            length += site.length(footing, by);
            memory::push(&mut stops, (to, time))?;
        }
        let margins = stops.iter().filter(|&&(cell, _)| ever_reached(flight.deadline(cell)));
        let margin = margins
            .map(|&(cell, time)| (self.shape.cell_at(cell), flight.deadline(cell) - time))
            .min_by(|one, other| one.1.total_cmp(&other.1));
        let (places, times) =
            stops.into_iter().map(|(cell, time)| (self.shape.cell_at(cell), time)).unzip();
        Ok(Some(EvacuationRoute { places, times, length, margin }))
    }
}

/// Labels are the earliest times at which the walker can be on each cell.
struct Flight<'a> {
    site: &'a Site<'a>,
    speed: f64,
    arrival: Option<Band<'a>>,
}

impl Flight<'_> {
    /// Infinity or NaN if there is none.
    #[inline(always)]
    fn deadline(&self, cell: usize) -> f64 {
        match self.arrival {
            Some(arrival) if !self.site.safe.get(cell) => arrival.get(cell),
            _ => f64::INFINITY,
        }
    }
}

impl Rule for Flight<'_> {
    type Label = f64;
    type Origin = Footing;

    #[inline(always)]
    fn lattice(&self) -> &Lattice {
        &self.site.lattice
    }
    fn bucket_width(&self) -> f64 {
        self.site.cheap_step / self.speed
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
        let time = label + self.site.time(from, by, to, self.speed);
        if time >= self.deadline(to) { f64::INFINITY } else { time }
    }
}
