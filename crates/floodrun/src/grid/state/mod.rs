//! Routes for a walker who can break walls, leap, or carry keys.
//!
//! A state is a cell together with the walker's resources there: the keys held, and the breaks and
//! jumps left. The route is found by breadth-first search over states. In the order of the calls:
//!
//! 1. `query` checks the places, and lists the constraints: two counts, and a lock for each key.
//! 2. `relaxation` ignores the costly ones at first: large counts, and locks if there are several.
//!    It repeats the next two steps, and enforces each constraint that the route found violates.
//! 3. `window` picks a box of the map that must hold the route, if the route is short.
//! 4. `search` runs in that box. It drops each state that an earlier one dominates, which the
//!    tables of `visited` tell in one comparison. `expand` is its inner loop.

mod abilities;
mod expand;
mod query;
mod relaxation;
mod search;
mod visited;
mod window;

pub use abilities::Abilities;

use crate::{Cell, Grid, Places, Result, Route};
use query::StateQuery;

impl Grid {
    /// As [`path`](Self::path), for a walker with `abilities`. A goal on a wall can be reached if a
    /// break enters it.
    ///
    /// The search keeps a state only if no earlier one, on the same cell with the same keys, had as
    /// many breaks and jumps left. At worst its cost is the number of cells, times
    /// (breaks + 1) × (jumps + 1), times the number of sets of keys that can be held.
    ///
    /// ```
    /// use floodrun::{Abilities, Grid};
    ///
    /// let grid = Grid::from_rows(["a.#.A."])?;
    /// let abilities = Abilities::new().breaks(1).key((0, 0), (0, 4));
    /// let route = grid.path_with((0, 1), (0, 5), &abilities)?.expect("the key is within reach");
    /// assert_eq!(route.length(), 6);
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// A start, key or door on a wall; any place outside the map; too many kinds of key;
    /// [`OverBudget`](crate::ErrorKind::OverBudget), before the search starts if its first table is
    /// too large, and otherwise when its states fill the budget.
    pub fn path_with(
        &self,
        start: impl Into<Cell>,
        goals: impl Into<Places<Cell>>,
        abilities: &Abilities,
    ) -> Result<Option<Route<Cell>>> {
        let query = StateQuery::new(&self.board, start.into(), goals.into().list()?, abilities)?;
        Ok(relaxation::shortest_route(&query)?
            .map(|cells| Route::new(cells.len() as u32 - 1, cells)))
    }
}
