//! The plain escape: on a grid, the walker and the hazard each make one move a tick.
//!
//! Nothing is simulated. Walker and hazard move alike, so, with the exits taken as walls, the
//! walker can reach a cell safely exactly when it is strictly nearer to it than every hazard cell
//! is, and then any shortest route to that cell is safe.

use std::sync::Arc;

use super::exits::{Exits, hazard_on_exit, no_exit};
use crate::grid::Board;
use crate::grid::bfs::EscapeQuery;
use crate::runtime::memory;
use crate::simd::Bits;
use crate::{Cell, Distances, Error, ErrorKind, Grid, Places, Result, Route};

/// The whole course of an escape, from [`Grid::flood`].
#[derive(Debug, Clone, PartialEq)]
pub struct Flood {
    walker: Distances<Cell>,
    hazard: Distances<Cell>,
    route: Option<Route<Cell>>,
}

impl Flood {
    /// The first tick at which the walker can safely stand on each cell. A walker stops at an exit.
    pub fn walker(&self) -> &Distances<Cell> {
        &self.walker
    }

    /// The tick at which the hazard takes each cell.
    pub fn hazard(&self) -> &Distances<Cell> {
        &self.hazard
    }

    /// What [`Grid::escape`] returns.
    pub fn route(&self) -> Option<&Route<Cell>> {
        self.route.as_ref()
    }
}

/// An escape with its places checked and turned into indices.
pub(super) struct Checked {
    pub(super) start: u32,
    /// Open and distinct.
    pub(super) exits: Vec<u32>,
    pub(super) edge: bool,
    pub(super) hazards: Vec<u32>,
}

/// A bit for each cell, all clear between queries. With it, thousands of exits need no sorting.
struct ExitMarks(Bits);

impl Checked {
    fn new(board: &Board, start: Cell, exits: &Exits, hazards: &[Cell]) -> Result<Self> {
        let start = board.locate_open(start, "the start")?;
        if exits.cells.list()?.is_empty() && !exits.edge {
            return Err(no_exit());
        }
        let (edge, listed) = (exits.edge, exits.cells.list()?);
        let create = || Bits::zeroed(board.shape.len()).map(ExitMarks);
        board.with_scratch(create, |ExitMarks(is_exit)| {
            let mut exits = memory::reserved(listed.len())?;
            for &exit in listed {
                let index = board.locate(exit, "exit")?;
                if board.open.get(index as usize) && !is_exit.get(index as usize) {
                    is_exit.set(index as usize, true);
                    exits.push(index);
                }
            }
            let mut indices = memory::reserved(hazards.len())?;
            for &hazard in hazards {
                let index = board.locate_open(hazard, "hazard")?;
                if is_exit.get(index as usize) {
                    let error = Error::new(ErrorKind::HazardOnExit, hazard_on_exit(hazard));
                    return Err(error.at_cell(hazard));
                }
                indices.push(index);
            }
            exits.iter().for_each(|&exit| is_exit.set(exit as usize, false));
            Ok(Self { start, exits, edge, hazards: indices })
        })
    }

    pub(super) fn way_out(
        &self,
        board: &Board,
        hazard_speed: f64,
        delay: f64,
    ) -> Result<Option<Route<Cell>>> {
        let Self { start, ref exits, edge, ref hazards } = *self;
        if exits.contains(&start) {
            return Ok(Some(Route::new(0, vec![board.shape.cell_at(start as usize)])));
        }
        if hazards.contains(&start) || exits.is_empty() && !edge {
            return Ok(None);
        }
        EscapeQuery { start, exits, edge, hazards, hazard_speed, delay }.run(board)
    }
}

impl Grid {
    /// The quickest way from `start` to an exit that stays ahead of a spreading hazard, or `None`.
    ///
    /// Each tick the hazard spreads one move from every cell it holds, then the walker makes one
    /// move, and may not enter a cell that the hazard holds by then. The hazard enters neither
    /// walls nor exits. A start on a hazard cell is lost; otherwise a start on an exit takes 0.
    /// An exit on a wall is unreachable. The cost is at most linear in the size of the map.
    /// For any other hazard or map, see [`escape_to`](Self::escape_to).
    ///
    /// ```
    /// use floodrun::{Exits, Grid};
    ///
    /// let corridor = Grid::from_rows(["....."])?;
    /// let time = |route: Option<floodrun::Route<_>>| route.map(|route| route.length());
    /// assert_eq!(time(corridor.escape((0, 0), (0, 3), (0, 4))?), Some(3));
    /// assert_eq!(time(corridor.escape((0, 0), (0, 4), (0, 3))?), None);
    /// assert_eq!(time(corridor.escape((0, 0), Exits::edge(), None)?), Some(1));
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// A place outside the map; a start or hazard on a wall; no exit; a hazard on an exit.
    pub fn escape(
        &self,
        start: impl Into<Cell>,
        exits: impl Into<Exits>,
        hazards: impl Into<Places<Cell>>,
    ) -> Result<Option<Route<Cell>>> {
        Checked::new(&self.board, start.into(), &exits.into(), hazards.into().list()?)?.way_out(
            &self.board,
            1.0,
            0.0,
        )
    }

    /// As [`escape`](Self::escape), and also when the walker and the hazard reach every cell: what
    /// a picture needs. It costs two distance fields more.
    ///
    /// ```
    /// let flood = floodrun::Grid::from_rows(["....."])?.flood((0, 0), (0, 4), (0, 3))?;
    /// assert_eq!(flood.walker().get((0, 1)), Some(1));
    /// assert_eq!((flood.walker().get((0, 2)), flood.hazard().get((0, 2))), (None, Some(1)));
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`escape`](Self::escape).
    pub fn flood(
        &self,
        start: impl Into<Cell>,
        exits: impl Into<Exits>,
        hazards: impl Into<Places<Cell>>,
    ) -> Result<Flood> {
        let checked =
            Checked::new(&self.board, start.into(), &exits.into(), hazards.into().list()?)?;
        let (walker, hazard) = self.arrivals(&checked)?;
        Ok(Flood { walker, hazard, route: checked.way_out(&self.board, 1.0, 0.0)? })
    }

    /// When the walker and the hazard reach each cell.
    fn arrivals(&self, checked: &Checked) -> Result<(Distances<Cell>, Distances<Cell>)> {
        let (shape, offsets) = (self.shape(), &self.board.offsets);
        let cell = |&index: &u32| shape.cell_at(index as usize);
        let mut open = Bits::clone_of(&self.board.open)?;
        checked.exits.iter().for_each(|&exit| open.set(exit as usize, false));
        let inside = Self::from_bits(shape, Arc::new(open), self.moves().clone())?;
        let hazard = inside.distances(checked.hazards.iter().map(cell).collect::<Places<_>>())?;

        let start = Some(cell(&checked.start)).filter(|&start| inside.is_open(start));
        let mut walker = inside.distances(start)?.into_vec();
        for (walker, &hazard) in walker.iter_mut().zip(hazard.as_slice()) {
            *walker = if *walker < hazard { *walker } else { u32::MAX };
        }
        let at_exit = |exit: &u32| {
            let before = offsets
                .iter()
                .filter_map(|step| shape.index_of(cell(exit).moved(step.reversed())?));
            let soonest = before.map(|index| walker[index].saturating_add(1)).min();
            if *exit == checked.start { 0 } else { soonest.unwrap_or(u32::MAX) }
        };
        let times = memory::collected(checked.exits.iter().map(at_exit))?;
        for (&exit, time) in checked.exits.iter().zip(times) {
            walker[exit as usize] = time;
        }
        Ok((Distances::new(shape, walker), hazard))
    }
}
