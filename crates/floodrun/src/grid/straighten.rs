//! A route as a few straight legs.

use super::Board;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::{Cell, Distance, Error, ErrorKind, Grid, Result};

impl<D: Distance> Grid<D> {
    /// Some of the cells of `route`, both ends among them. Each leg between two is a move of the
    /// route, or a line from centre to centre that touches no wall, not even at a corner. No cell
    /// could be dropped.
    ///
    /// ```
    /// let yard = floodrun::Grid::from_rows(["....", "...."])?;
    /// let route = yard.path((0, 0), (1, 3))?.expect("there are no walls");
    /// assert_eq!(yard.straighten(route.places())?, [(0, 0), (1, 3)]);
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// A cell outside the map. [`ErrorKind::InvalidOption`] on a grid with costs.
    pub fn straighten(&self, route: &[Cell]) -> Result<Vec<Cell>> {
        if self.has_costs() {
            let message = "a route over costs cannot be straightened: a straight leg could cross dearer cells";
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        straighten(&self.board, route)
    }
}

fn straighten(board: &Board, route: &[Cell]) -> Result<Vec<Cell>> {
    route.iter().try_for_each(|&cell| board.locate(cell, "the route's cell").map(drop))?;
    let mut kept = Vec::from_iter(route.first().copied());
    let (mut at, mut ticker) = (0, Ticker::new(route.len()));
    while at + 1 < route.len() {
        // Strides that double and then halve find a far cell in sight, without a look at each.
        let is_in_sight = |ahead: usize| {
            route.get(at + ahead).is_some_and(|&cell| is_clear(board, route[at], cell))
        };
        let mut ahead = 1;
        while is_in_sight(2 * ahead) {
            ahead *= 2;
        }
        for shift in (0..ahead.ilog2()).rev() {
            ahead += usize::from(is_in_sight(ahead + (1 << shift))) << shift;
        }
        at += ahead;
        while kept.len() > 1 && is_clear(board, kept[kept.len() - 2], route[at]) {
            kept.pop();
        }
        memory::push(&mut kept, route[at])?;
        ticker.tick(ahead)?;
    }
    Ok(kept)
}

/// Whether every cell that the line between two centres touches is open.
fn is_clear(board: &Board, from: Cell, to: Cell) -> bool {
    let position = |cell: Cell| [cell.layer(), cell.row(), cell.col()].map(|part| part as i64);
    let (from, to, cols) = (position(from), position(to), board.shape.cols() as i64);
    let strides = [board.shape.rows() as i64 * cols, cols, 1];
    let spans = [0, 1, 2].map(|axis| (to[axis] - from[axis]).abs());
    let steps = [0, 1, 2].map(|axis| (to[axis] - from[axis]).signum() * strides[axis]);
    // The line takes twice this long, so that it crosses each border between cells at a whole time.
    let half: i64 = spans.iter().map(|&span| span.max(1)).product();
    let mut crossings = spans.map(|span| half.checked_div(span).unwrap_or(i64::MAX));
    let periods = crossings.map(|first| first.saturating_mul(2));

    let mut cell: i64 = (0..3).map(|axis| from[axis] * strides[axis]).sum();
    let mut is_open = board.open.get(cell as usize);
    while is_open && let Some(now) = crossings.into_iter().min().filter(|&now| now < 2 * half) {
        // Where it crosses several borders at once, it touches every cell round that corner.
        let (mut touched, mut count) = ([cell; 8], 1);
        for axis in 0..3 {
            if crossings[axis] == now {
                crossings[axis] += periods[axis];
                (0..count)
                    .for_each(|earlier| touched[count + earlier] = touched[earlier] + steps[axis]);
                count *= 2;
            }
        }
        is_open = touched[1..count].iter().all(|&cell| board.open.get(cell as usize));
        cell = touched[count - 1];
    }
    is_open
}
