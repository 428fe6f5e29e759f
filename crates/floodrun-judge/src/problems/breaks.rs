//! From corner to corner, through walls.

use floodrun::{Abilities, Cell, CostRule, Grid, Moves, Route};

use crate::formats::board::{Board, FLOOR, WALL};
use crate::formats::map::{Map, Promise};
use crate::mistakes::budget::{self, Spend};
use crate::mistakes::walk::{FOUR, Slips, Visit, Walk};
use crate::mistakes::{Prediction, maps};
use crate::task::{Task, line, line_or};
use crate::{Picture, Problem, Result};

pub(super) fn one_wall() -> Problem {
    let task = Task {
        story: "On a map, 0 is open and 1 is wall. Walk from the top left cell to the bottom right \
                one, both open, through cells that share a side. You may break into one wall.",
        ..with_budget(Map { budget: 1..=1, ..format(1000) })
    };
    Problem::new("boj-2206", "break a wall", "BFS with state", task)
}

pub(super) fn many_walls() -> Problem {
    let task = Task {
        story: "On a map, 0 is open and 1 is wall. Walk from the top left cell to the bottom right \
                one, both open, through cells that share a side. You may break into K walls.",
        ..with_budget(Map { header: "R C K", budget: 1..=10, ..format(1000) })
    };
    Problem::new("boj-14442", "break walls", "BFS with state", task)
}

pub(super) fn fewest_walls() -> Problem {
    let solve = |board: &Board| Ok(line(least_breaks(board)?));
    let picture = |board: &Board| {
        let walls = least_breaks(board)?;
        picture(board, walls, |_| format!("Walls that this route enters: {walls}"))
    };
    let plain = |board: &Board, walk: &mut Walk| {
        let enter =
            |from: &Visit, at: usize, _| Some(from.state + usize::from(board.cells[at] == WALL));
        let mut marks = walk.marks(board.sides, 1);
        walk.search(&mut marks, &[0], enter, |_| false);
        let corner = marks.visits.iter().find(|visit| visit.cell + 1 == board.cells.len());
        Prediction::prints(line_or(corner.map(|visit| visit.state), "-1"))
    };
    let mut mistakes = vec![maps::in_any_order(
        "it uses plain BFS, which finds the fewest moves and not the fewest walls. Use a deque, \
         with open cells pushed at the front and walls at the back, or Dijkstra.",
        FOUR,
        Slips::default(),
        plain,
    )];
    let right = move |board: &Board, _: &mut Walk| Prediction::solved(solve(board));
    mistakes.extend(maps::sides_swapped(FOUR, right));
    let task = Task {
        story: "In a maze, 0 is open and 1 is wall. Walk from the top left cell to the bottom \
                right one, both open, through cells that share a side. You may break into any wall.",
        output: "The fewest walls that must be entered.",
        example: ".#.#/###./..#.",
        edge_cases: &[
            ".",
            "..",
            ".#.",
            "./#/#/.",
            ".#/#.",
            "../#.",
            ".#/..",
            ".#.../.#.#./...#.",
            ".../##./.../.##/...",
        ],
        mistakes,
        ..Task::new(Map { header: "C R", ..format(100) }, solve, picture)
    };
    Problem::new("boj-1261", "fewest walls", "0-1 BFS", task)
}

fn format(side: usize) -> Map {
    Map { promise: Promise::OpenCorners, ..Map::new(1..=side, &[("0", FLOOR), ("1", WALL)]) }
}

fn with_budget(format: Map) -> Task<Map> {
    let solve = |board: &Board| {
        Ok(line_or(route(board, board.budget)?.map(|route| route.places().len()), "-1"))
    };
    let picture = |board: &Board| {
        picture(board, board.budget, |cells| format!("Cells on this route: {cells}"))
    };
    Task {
        output: "The number of cells on a shortest route, both ends included; or -1 if there is \
                 none.",
        example: ".#../.###/.##.",
        edge_cases: &[
            ".",
            "..",
            ".#.",
            "./#/#/.",
            ".#/#.",
            "2:.##.",
            "2:.###.",
            "10:.##########.",
            ".#.#./...##/####.",
            ".#.#./...#.",
            "../#./../##/#.",
            ".#.##./...##.",
            "2:.#.##./...##.",
            ".##.../.##.#./.#..#./...##.",
        ],
        mistakes: budget::mistakes(Spend::Breaks, FOUR),
        ..Task::new(format, solve, picture)
    }
}

fn route(board: &Board, breaks: usize) -> Result<Option<Route<Cell>>> {
    // The straightest route enters fewer cells than this, so more breaks change nothing.
    let breaks = breaks.min(board.rows() + board.cols());
    Ok(board.grid()?.path_with((0, 0), board.corner(), &Abilities::new().breaks(breaks as _))?)
}

fn least_breaks(board: &Board) -> Result<usize> {
    let costs = board.cells.iter().map(|&cell| i64::from(cell == WALL));
    let grid = Grid::from_costs(board.shape(), costs, Moves::Four, CostRule::Enter)?;
    Ok(grid.path((0, 0), board.corner())?.map_or(0, |route| route.length() as usize))
}

/// `caption` is given the number of cells on the route.
fn picture(board: &Board, breaks: usize, caption: impl Fn(usize) -> String) -> Result<Picture> {
    let route = route(board, breaks)?;
    Ok(Picture::Route {
        grid: board.grid()?,
        start: board.start_place(),
        goals: vec![board.corner()],
        caption: route.as_ref().map(|route| caption(route.places().len())),
        route,
        has_state: true,
    })
}
