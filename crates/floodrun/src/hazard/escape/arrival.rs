//! When the hazard reaches a place, worked out only as far as someone asks.
//!
//! The hazard's search pauses between questions. On a grid it is A* towards the walker's start, and on
//! a graph Dijkstra's algorithm, whose estimate is 0. A place that it has not settled is at least so
//! far from every source: the least key that waits, less the place's own estimate.
//! So "is it there by this time?" is answered as soon as that bound passes the time,
//! and a hazard that is far from the walker is never followed at all.

use std::cell::{Cell, RefCell};

use crate::hazard::band::Band;
use crate::map::AnyNetwork;
use crate::weighted::{Dijkstra, SearchMemory, Seed};
use crate::{Error, Result};

/// The label of an exit. No offer beats it, so the hazard stays out.
const EXIT: f64 = f64::NEG_INFINITY;

/// What spreads, and from where.
#[derive(Clone, Copy)]
pub(super) struct Hazard<'a> {
    pub(super) sources: &'a [u32],
    pub(super) speed: f64,
    pub(super) given: Option<Band<'a>>,
    pub(super) exits: &'a [u32],
}

impl Hazard<'_> {
    /// Starts the search that finds its distances.
    pub(super) fn spread<'s, 'n, P: Fn(u32) -> f64>(
        &self,
        network: &'s AnyNetwork<'n>,
        potential: P,
        memory: &'s mut SearchMemory<f64>,
    ) -> Result<Dijkstra<'s, AnyNetwork<'n>, P>> {
        self.exits.iter().for_each(|&exit| memory.labels.set(exit, EXIT));
        Dijkstra::start(
            network,
            potential,
            memory,
            self.sources.iter().map(|&index| Seed { index, start: 0.0 }),
        )
    }

    /// Its arrival at a place that has this label; infinity for never.
    #[inline(always)]
    pub(super) fn arrival(&self, place: u32, label: f64) -> f64 {
        match self.given {
            _ if label == EXIT => f64::INFINITY,
            // `min` passes over NaN, which is never.
            Some(given) => (label / self.speed).min(given.get(place as usize)),
            None => label / self.speed,
        }
    }
}

/// Answers questions from inside another search, so an error waits for [`finish`](Self::finish).
pub(super) struct LazyArrival<'a, 'n> {
    hazard: Hazard<'a>,
    search: RefCell<Dijkstra<'a, AnyNetwork<'n>, Potential<'a>>>,
    potential: Potential<'a>,
    error: Cell<Option<Error>>,
}

type Potential<'a> = &'a dyn Fn(u32) -> f64;

impl<'a, 'n> LazyArrival<'a, 'n> {
    pub(super) fn new(
        hazard: Hazard<'a>,
        network: &'a AnyNetwork<'n>,
        potential: Potential<'a>,
        memory: &'a mut SearchMemory<f64>,
    ) -> Result<Self> {
        let search = RefCell::new(hazard.spread(network, potential, memory)?);
        Ok(Self { hazard, search, potential, error: Cell::new(None) })
    }

    /// The arrival at `place` if that is `time` or sooner, and otherwise some time after `time`.
    #[inline]
    pub(super) fn by(&self, place: u32, time: f64) -> f64 {
        let label = self.settle(place, time * self.hazard.speed);
        // After an error every place counts as taken, which ends the walker's search.
        label.map_or_else(
            |error| {
                self.error.set(Some(error));
                f64::NEG_INFINITY
            },
            |label| self.hazard.arrival(place, label),
        )
    }

    #[inline(always)]
    fn settle(&self, place: u32, distance: f64) -> Result<f64> {
        let (mut search, estimate) = (self.search.borrow_mut(), (self.potential)(place));
        loop {
            let label = search.labels().get(place);
            // The margin covers the rounding of the keys, and the tolerance of a tie.
            let last_key = (label.min(distance) + estimate) * (1.0 + 1e-8);
            if search.least_key()?.is_none_or(|least| least > last_key) {
                return Ok(label);
            }
            search.advance(|_| Ok(true))?;
        }
    }

    pub(super) fn finish(self) -> Result<()> {
        self.error.into_inner().map_or(Ok(()), Err)
    }
}
