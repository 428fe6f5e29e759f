//! From corner to corner, with a few knight's leaps.

use floodrun::{Abilities, Cell, Route};

use crate::error::Result;
use crate::formats::board::{Board, FLOOR, WALL};
use crate::formats::map::{Map, Promise};
use crate::mistakes::budget::{self, Spend};
use crate::mistakes::search::FOUR_AND_KNIGHT;
use crate::picture::Picture;
use crate::problem::Problem;
use crate::shape::InputShape;
use crate::task::Task;
use crate::text::line_or;

pub(super) fn jumps() -> Problem {
    let format = Map {
        header: "K\nC R",
        spaced: true,
        budget: 0..=30,
        promise: Promise::OpenCorners,
        ..Map::new(1..=200, &[("0", FLOOR), ("1", WALL)])
    };
    let solve = |board: &Board| Ok(line_or(route(board)?.map(|route| route.length()), "-1"));
    let task = Task {
        story: "On a map, 0 is open and 1 is an obstacle. Go from the top left cell to the bottom \
                right one, both open. A move goes to an open cell that shares a side; or, at most \
                K times, leaps like a chess knight to an open cell, over anything.",
        output: "The fewest moves, or -1 if the corner cannot be reached.",
        example: "1:..#./..#./###.",
        edge_cases: &[
            ".",
            "1:.",
            "..",
            ".#.",
            "1:./#/.",
            ".#./##.",
            "1:.##/##.",
            "1:.#/##/#.",
            "1:.####/##.##/####.",
            "2:.####/##.##/####.",
            "1:...##/...##/####.",
            "1:.../.../.../###/##./##.",
            // In each of six, the only route takes another leap that goes up or left.
            "9:.##/##./.##/##.",
            "9:../##/.#/..",
            "9:.#../.##.",
            "9:.#.#/####/#.#.",
            "9:.##/###/#.#/.##/##./#.#/###/##.",
            "9:.##.####/##.##.##/####.##.",
            "30:..../..../..../....",
        ],
        mistakes: budget::mistakes(Spend::Leaps, FOUR_AND_KNIGHT, 30),
        hard_cases: || [29, 30].map(|leaps| (InputShape::MostStates, needing(leaps))).into(),
        ..Task::new(format, solve, picture)
    };
    Problem::new("boj-1600", "jumps", "BFS with state", task)
}

/// Open ground on which all the leaps can be wasted, and then stepping stones that need them all.
fn needing(leaps: usize) -> Board {
    const LAST_OPEN: usize = 99;
    Board::from_fn([1, 3, LAST_OPEN + 1 + 2 * leaps], leaps, |[_, row, col]| {
        let beyond = col.saturating_sub(LAST_OPEN);
        let is_stone = beyond % 2 == 0 && row == 2 - (leaps - beyond / 2) % 2;
        if beyond == 0 || is_stone { FLOOR } else { WALL }
    })
}

fn route(board: &Board) -> Result<Option<Route<Cell>>> {
    // No shortest route has as many moves as the map has cells.
    let leaps = board.budget.min(board.cells.len());
    Ok(board.grid()?.path_with((0, 0), board.corner(), &Abilities::new().jumps(leaps as _))?)
}

fn picture(board: &Board) -> Result<Picture> {
    Ok(Picture::Route {
        grid: board.grid()?,
        start: board.start_place(),
        goals: vec![board.corner()],
        route: route(board)?,
        has_state: true,
        caption: None,
    })
}
