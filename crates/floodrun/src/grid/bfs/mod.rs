//! Searches where every move counts 1, and the choice of kernel for them.
//!
//! Tiles go first wherever they apply; the queue takes over what they cannot do or give up.
//! The choice depends on the query alone, so every machine returns the same route.

mod queue;
#[cfg(test)]
mod tests;
mod tiles;

use super::{Board, Terrain};
use crate::runtime::memory;
use crate::simd::Cpu;
use crate::weighted::{Seeds, Trail, Tree};
use crate::{Algorithm, Cell, Explanation, Query, Result, Route};
use tiles::{Layout, Method, Order};

/// A walker against a hazard. A path is an escape with no hazard.
///
/// Every cell is open. The start is neither an exit nor a hazard cell, and no hazard cell is an exit.
pub(crate) struct EscapeQuery<'a> {
    pub(crate) start: u32,
    /// Sorted and distinct; there is one at least, unless the edge is an exit.
    pub(crate) exits: &'a [u32],
    pub(crate) edge: bool,
    pub(crate) hazards: &'a [u32],
}

impl EscapeQuery<'_> {
    fn is_exit(&self, index: usize) -> bool {
        self.exits.binary_search(&(index as u32)).is_ok()
    }

    pub(crate) fn run(&self, board: &Board) -> Result<Option<Route<Cell>>> {
        let layout = tile_layout(board);
        if let Some(layout) = &layout {
            for order in [Order::Detours, Order::Waves] {
                let outcome = board.with_scratch(
                    || tiles::EscapeScratch::new(layout),
                    |scratch| tiles::escape(Method::new(order), board, layout, self, scratch),
                )?;
                match outcome {
                    Outcome::Escaped(route) => return Ok(Some(route)),
                    Outcome::Trapped => return Ok(None),
                    Outcome::GaveUp => {}
                }
            }
        }
        board.with_scratch(
            // Tiles give up only what is long.
            || queue::EscapeScratch::new(board, layout.is_some()),
            |scratch| queue::escape(Cpu::best(), board, self, scratch),
        )
    }
}

/// How a kernel ended an escape.
#[derive(Debug, PartialEq)]
enum Outcome {
    Escaped(Route<Cell>),
    Trapped,
    /// Another kernel would be faster.
    GaveUp,
}

fn tile_layout(board: &Board) -> Option<Layout> {
    Layout::new(board).filter(|layout| layout.is_worthwhile() && !is_small_maze(board))
}

/// On a small map, finding out by trial that fronts are thin would take as long as the search.
/// So look for room to spread: in a maze, few open cells belong to an open square of four.
fn is_small_maze(board: &Board) -> bool {
    const SMALL: usize = 1 << 16;
    const SAMPLES: usize = 8;
    let (cells, cols) = (board.shape.len(), board.shape.cols());
    if cells > SMALL {
        return false;
    }
    let (mut open, mut roomy) = (0, 0);
    for at in (0..SAMPLES).map(|sample| sample * (cells - cols) / SAMPLES) {
        let upright = board.open.window(at) & board.open.window(at + cols);
        open += board.open.window(at).count_ones();
        roomy += (upright & upright >> 1).count_ones();
    }
    roomy * 8 < open
}

/// The terrain on which every move counts 1.
pub(crate) struct UnitSteps;

impl Terrain<u32> for UnitSteps {
    fn distances(&self, board: &Board, sources: &Seeds<u32>) -> Result<Vec<u32>> {
        // Tiles pass over the whole result twice, which a short search would not repay. Trying
        // this many cells first adds about 1 % to a long one.
        let few = board.shape.len() / 512;
        let worth_trying = few >= 128 && sources.seeds.len() < few;
        if let Some(layout) = &tile_layout(board)
            && !(worth_trying && queue::ends_within(Cpu::best(), board, sources, few)?)
        {
            for order in [Order::Detours, Order::Waves] {
                if let Some(found) = tiles::distances(Method::new(order), board, layout, sources)? {
                    return Ok(found);
                }
            }
        }
        queue::distances(Cpu::best(), board, sources)
    }

    fn field(&self, board: &Board, sources: &Seeds<u32>) -> Result<Tree<u32>> {
        let [distances, nearest] = queue::nearest(Cpu::best(), board, sources)?;
        let sources = memory::collected(sources.seeds.iter().map(|seed| seed.index))?;
        Ok(Tree {
            distances,
            nearest,
            trail: Trail::Downhill { moves: board.offsets.clone(), sources },
        })
    }

    fn path(&self, board: &Board, start: u32, goals: &[u32]) -> Result<Option<Route<Cell>>> {
        EscapeQuery { start, exits: goals, edge: false, hazards: &[] }.run(board)
    }

    fn explain(&self, board: &Board, query: Query) -> Explanation {
        let rule = match query {
            Query::Escape => {
                ", and a cell is safe exactly when the walker is nearer to it than the hazard"
            }
            _ => "",
        };
        let kernel = match tile_layout(board) {
            _ if query == Query::PathWith => "over the states that no other dominates",
            Some(_) if query != Query::Field => {
                "bit-parallel on 16 × 16 tiles, with a queue for thin fronts"
            }
            _ => "on a queue",
        };
        Explanation::new(Algorithm::Bfs, format!("every move counts 1{rule}; it runs {kernel}"))
    }
}
