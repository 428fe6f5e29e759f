//! Octile moves on a map of open cells and walls.

use std::sync::Arc;

use super::costs::Costs;
use super::{Board, Terrain};
use crate::places::Seeds;
use crate::results::Tree;
use crate::{Algorithm, Cell, Explanation, Grid, Moves, Query, Result, Route};

impl Grid {
    /// The same map with [`Moves::Octile`]: a side costs 1, and a diagonal costs √2 and may not cut
    /// a wall's corner. The walls are shared, not copied.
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
        let octile = Octile { ones: Costs::ones(&board) };
        Ok(Grid::new(board, octile))
    }
}

struct Octile {
    ones: Costs<f64>,
}

impl Terrain<f64> for Octile {
    fn distances(&self, board: &Board, sources: &Seeds<f64>) -> Result<Vec<f64>> {
        self.ones.distances(board, sources)
    }

    fn field(&self, board: &Board, sources: &Seeds<f64>) -> Result<Tree<f64>> {
        self.ones.field(board, sources)
    }

    fn path(&self, board: &Board, start: u32, goals: &[u32]) -> Result<Option<Route<Cell, f64>>> {
        self.ones.path(board, start, goals)
    }

    fn explain(&self, _: &Board, _: Query) -> Explanation {
        Explanation::new(Algorithm::Dijkstra, "a side costs 1 and a diagonal √2")
    }
}
