//! Grids whose steps all cost the same: breadth-first search, with the step counts priced after.

use super::{Amount, overflow};
use crate::grid::bfs::UnitSteps;
use crate::grid::{Board, Terrain};
use crate::query::Seeds;
use crate::results::{NONE, Tree};
use crate::runtime::memory;
use crate::{Cell, Result, Route};

/// The cost of every step, above 0. Sources must start at 0.
#[derive(Clone, Copy)]
pub(super) struct EqualSteps<W>(pub(super) W);

impl<W: Amount> EqualSteps<W> {
    pub(super) fn distances(self, board: &Board, sources: &Seeds<W>) -> Result<Vec<W>> {
        self.priced(board, &UnitSteps.distances(board, &self.counted(board, sources)?)?)
    }

    pub(super) fn field(self, board: &Board, sources: &Seeds<W>) -> Result<Tree<W>> {
        let Tree { distances, nearest, trail } =
            UnitSteps.field(board, &self.counted(board, sources)?)?;
        Ok(Tree { distances: self.priced(board, &distances)?, nearest, trail })
    }

    pub(super) fn path(
        self,
        board: &Board,
        start: u32,
        goals: &[u32],
    ) -> Result<Option<Route<Cell, W>>> {
        let Some(route) = UnitSteps.path(board, start, goals)? else { return Ok(None) };
        let steps = route.length() as usize;
        let length = self.sums().nth(steps).ok_or_else(|| overflow::<W>(route.places()[steps]))?;
        Ok(Some(Route::new(length, route.into_places())))
    }

    /// The price of 0, 1, 2… steps, while it can be held. Added up one by one, as a route is, since
    /// a product of floats rounds differently.
    fn sums(self) -> impl Iterator<Item = W> {
        let sums = std::iter::successors(Some(W::ZERO), move |sum| Some(sum.plus(self.0)));
        sums.take_while(|&sum| sum < W::UNREACHABLE)
    }

    fn counted(self, board: &Board, sources: &Seeds<W>) -> Result<Seeds<u32>> {
        if sources.limit == W::UNREACHABLE {
            return sources.counting(NONE);
        }
        let within = self.sums().take(board.shape.len()).take_while(|&sum| sum <= sources.limit);
        match within.count() as u32 {
            0 => Ok(Seeds { seeds: Vec::new(), limit: 0 }),
            count => sources.counting(count - 1),
        }
    }

    fn priced(self, board: &Board, steps: &[u32]) -> Result<Vec<W>> {
        // Shifted by one, so that an unreached cell wraps round to the first price.
        let slot = |count: u32| count.wrapping_add(1) as usize;
        let needed = steps.iter().map(|count| count.wrapping_add(1)).max().unwrap_or(0) as usize;
        let mut prices = memory::reserved(needed + 1)?;
        prices.push(W::UNREACHABLE);
        prices.extend(self.sums().take(needed));
        if prices.len() <= needed {
            let beyond = steps.iter().position(|&count| slot(count) == prices.len());
            return Err(overflow::<W>(board.shape.cell_at(beyond.unwrap_or(0))));
        }
        let mut distances = memory::reserved(steps.len())?;
        distances.extend(steps.iter().map(|&count| prices[slot(count)]));
        Ok(distances)
    }
}
