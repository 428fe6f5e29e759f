//! Octile moves on a map of open cells and walls.

mod jump;
mod lines;

use std::sync::Arc;

use jump::JumpSearch;

use super::costs::Costs;
use super::{Board, Change, Terrain};
use crate::runtime::memory;
use crate::simd::Cpu;
use crate::weighted::{Seeds, Tree};
use crate::{Algorithm, Cell, Explanation, Grid, Moves, Query, Result, Route};

impl Grid {
    /// The same map with [`Moves::Octile`]: a side costs 1, and a diagonal costs √2 and may not cut
    /// a wall's corner. It takes 2 bits a cell, for the jump point search that answers `path`.
    ///
    /// A length is the sum of a route's steps in order, so `path` and `distances` may differ in the
    /// last bits where they take different routes of one true length.
    ///
    /// ```
    /// let grid = floodrun::Grid::from_rows(["...", ".#.", "..."])?.octile()?;
    /// assert_eq!(grid.path((0, 0), (2, 2))?.map(|route| route.length()), Some(4.0));
    /// let open = floodrun::Grid::from_rows(["...", "..."])?.octile()?;
    /// assert_eq!(open.distances((0, 0))?.get((1, 2)), Some(1.0 + 2f64.sqrt()));
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// Only running out of memory.
    pub fn octile(&self) -> Result<Grid<f64>> {
        let board = Board::new(self.board.shape, Arc::clone(&self.board.open), Moves::Octile)?;
        let jumps =
            (!board.shape.is_3d()).then(|| JumpSearch::new(&board)).transpose()?.map(Arc::new);
        let octile = Octile { ones: Costs::ones(&board), jumps };
        Ok(Grid::new(board, octile))
    }

    /// The same map with [`Moves::Sixteen`], whose routes are nearer to straight lines.
    ///
    /// ```
    /// let open = floodrun::Grid::from_rows(["...", "..."])?.sixteen()?;
    /// assert_eq!(open.distances((0, 0))?.get((1, 2)), Some(5f64.sqrt()));
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::InvalidOption`](crate::ErrorKind::InvalidOption) for a 3-D map.
    pub fn sixteen(&self) -> Result<Grid<f64>> {
        let board = Board::new(self.board.shape, Arc::clone(&self.board.open), Moves::Sixteen)?;
        let octile = Octile { ones: Costs::ones(&board), jumps: None };
        Ok(Grid::new(board, octile))
    }
}

#[derive(Clone)]
struct Octile {
    ones: Costs<f64>,
    /// For paths on a 2-D map.
    jumps: Option<Arc<JumpSearch>>,
}

impl Terrain<f64> for Octile {
    fn distances(&self, board: &Board, sources: &Seeds<f64>) -> Result<Vec<f64>> {
        self.ones.distances(board, sources)
    }

    fn field(&self, board: &Board, sources: &Seeds<f64>) -> Result<Tree<f64>> {
        self.ones.field(board, sources)
    }

    fn path(&self, board: &Board, start: u32, goals: &[u32]) -> Result<Option<Route<Cell, f64>>> {
        match &self.jumps {
            Some(jumps) => jumps.path(Cpu::best(), board, start, goals),
            None => self.ones.path(board, start, goals),
        }
    }

    fn editable_copy(&self) -> Option<Arc<dyn Terrain<f64>>> {
        Some(Arc::new(self.clone()))
    }

    fn edit(&mut self, changes: &[Change<f64>]) -> Result<()> {
        let jumps = self
            .jumps
            .as_mut()
            .map(|jumps| memory::unshared(jumps, JumpSearch::copy))
            .transpose()?;
        self.ones.edit(changes)?;
        if let Some(jumps) = jumps {
            changes.iter().for_each(|change| jumps.set(change.cell, change.opens()));
        }
        Ok(())
    }

    fn explain(&self, _: &Board, query: Query) -> Explanation {
        let reason = match (query, &self.jumps) {
            (Query::Path, Some(_)) => {
                "a diagonal costs √2; as no cell has a cost, it runs as jump point search"
            }
            _ => "a side costs 1, and a diagonal more",
        };
        Explanation::new(Algorithm::Dijkstra, reason)
    }
}
