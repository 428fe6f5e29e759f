//! From corner to corner, with a few knight's leaps.

use floodrun::{Abilities, Cell, Route};

use crate::formats::board::{Board, FLOOR, WALL};
use crate::formats::map::{Map, Promise};
use crate::mistakes::budget::{self, Spend};
use crate::mistakes::walk::FOUR_AND_KNIGHT;
use crate::task::{Task, line_or};
use crate::{Picture, Problem, Result};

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
            "30:..../..../..../....",
        ],
        mistakes: budget::mistakes(Spend::Leaps, FOUR_AND_KNIGHT),
        ..Task::new(format, solve, picture)
    };
    Problem::new("boj-1600", "jumps", "BFS with state", task)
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
