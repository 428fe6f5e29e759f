//! Questions for the engine, whose answers `scripts/check-wasm` compares between this machine and
//! WebAssembly. The maps are large enough that a native search would start threads.

use floodrun::{Cell, CostRule, Direction, Distance, Graph, Grid, Moves, Result, Route};

const SIDE: usize = 1500;
const START: (usize, usize) = (0, 0);
const GOAL: (usize, usize) = (SIDE - 1, SIDE - 1);

/// The answer to a question, counted from 0; −1 past the last one. An error is a panic.
#[allow(unsafe_code)]
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn floodrun_answer(question: u32) -> f64 {
    answer(question).expect("the question is valid")
}

fn answer(question: u32) -> Result<f64> {
    // The rim is open, so there is always a route.
    let is_rim = |at: usize| at.is_multiple_of(SIDE - 1);
    let is_open = |(row, col)| is_rim(row) || is_rim(col) || noise(row * SIDE + col) % 10 > 2;
    let grid = Grid::from_fn((SIDE, SIDE), is_open)?;
    let small = || Grid::from_fn((200, 200), |(row, col)| row == 0 || is_open((row, col)));
    Ok(match question {
        0 => route(grid.escape(START, (0, SIDE - 1), (SIDE - 1, 0))?),
        1 => route(grid.path(START, GOAL)?),
        2 => route(grid.with_moves(Moves::Eight)?.path(START, GOAL)?),
        3 => route(grid.octile()?.path(START, GOAL)?),
        4 => digest(grid.regions()?.labels().iter().copied()),
        5 => digest(grid.distances(START)?.as_slice().iter().copied()),
        6 => {
            let costs = (0..400 * 400).map(|cell| i64::from(1 + noise(cell) % 9));
            let grid = Grid::from_costs((400, 400), costs, Moves::Four, CostRule::Enter)?;
            route(grid.path(START, (399, 399))?)
        }
        7 => {
            let routes = small()?.paths((0..100).map(|col| (START, (0, col))))?;
            routes.into_iter().map(route).sum()
        }
        8 => route(small()?.prepare()?.path(START, (0, 199))?),
        9 => {
            let node = |seed: usize| noise(seed) as usize % 200_000;
            let edges = (0..1_500_000).map(|edge| (node(2 * edge), node(2 * edge + 1)));
            let graph = Graph::from_edges(200_000, edges, Direction::Undirected)?;
            digest(graph.distances(0)?.as_slice().iter().copied())
        }
        _ => -1.0,
    })
}

/// The same on every machine, whatever the width of `usize`.
fn noise(seed: usize) -> u32 {
    let mixed = (seed as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

fn digest(values: impl Iterator<Item = u32>) -> f64 {
    values.fold(0_u32, |sum, value| sum.wrapping_mul(31).wrapping_add(value)).into()
}

/// A digest of the length and of every cell.
fn route<D: Distance>(route: Option<Route<Cell, D>>) -> f64 {
    let route = route.expect("there is a route");
    let cells = route.places().iter().map(|cell| (cell.row() * SIDE + cell.col()) as u32);
    digest(route.length().to_string().bytes().map(u32::from).chain(cells))
}
