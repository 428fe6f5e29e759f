//! Exact, fast shortest paths, floods and escapes on grids and graphs.
//!
//! Build a [`Grid`] once, then ask it questions. It picks the algorithm.
//!
//! ```
//! use floodrun::Grid;
//!
//! let grid = Grid::from_rows(["......", ".#.#..", "......"])?;
//! let (walker, exit, water) = ((2, 4), (0, 0), (0, 4));
//! let way_out = grid.escape(walker, exit, water)?.expect("the walker gets out");
//! assert_eq!(way_out.length(), 6);
//! # Ok::<(), floodrun::Error>(())
//! ```

// So `pub` means public, which the snapshot in api/ relies on.
#![warn(unreachable_pub)]

mod batch;
mod budget;
mod cpu;
mod distance;
mod error;
mod evacuation;
mod explain;
mod graph;
mod grid;
mod memory;
mod parallel;
mod places;
mod results;
mod scratch;
mod search;
mod sources;
mod watch;

pub use distance::{Distance, Weight};
pub use error::{Error, ErrorKind, Result};
pub use evacuation::{Band, Evacuation, EvacuationRoute, EvacuationSummary, Tally};
pub use explain::{Algorithm, Explanation, Query};
pub use graph::{Direction, Graph};
pub use grid::{Abilities, Cell, Coordinates, CostRule, Exits, Flood, Grid, Moves, Shape};
pub use parallel::thread_count;
pub use places::{IntoPlace, Place, Places};
pub use results::{Distances, Field, Regions, Route};
pub use search::{Search, search, search_weighted};
pub use sources::Sources;
pub use watch::{Progress, watch};

/// The most cells that a grid, or nodes that a graph, may hold: 2³¹ − 1.
pub const MAX_PLACES: usize = i32::MAX as usize;
