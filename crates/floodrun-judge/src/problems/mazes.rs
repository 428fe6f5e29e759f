//! One start, one goal, and walls between them.

use floodrun::{Cell, Route};

use crate::error::Result;
use crate::formats::board::{Board, FLOOR, GOAL, START, WALL};
use crate::formats::letters::{self, Length};
use crate::formats::map::{Map, Promise};
use crate::mistakes::common::{CELLS_FOR_MOVES, MOVES_FOR_CELLS, deep_recursion};
use crate::mistakes::maps::{self, with_steps};
use crate::mistakes::routes::{Routes, endless_route};
use crate::mistakes::search::{FOUR, Search};
use crate::mistakes::{Prediction, answers};
use crate::picture::Picture;
use crate::problem::Problem;
use crate::task::Task;
use crate::text::line_or;

pub(super) fn maze() -> Problem {
    let symbols = &[("1", FLOOR), ("0", WALL)];
    let format = Map { promise: Promise::JoinedCorners, ..Map::new(2..=100, symbols) };
    let solve = |board: &Board| Ok(line_or(route(board)?.map(|it| it.places().len()), "-1"));
    let model = |first: u32| {
        move |board: &Board, search: &mut Search| match moves(board, search) {
            Some(moves) => Prediction::prints(line_or(Some(first + moves), "")),
            // A route is promised, so a program that finds none prints whatever it started with.
            None => Prediction::like(line_or(Some(0), ""), |lines| {
                matches!(lines, [] | ["-1" | "0" | "1" | "None"])
            }),
        }
    };
    let mut mistakes = vec![
        with_steps(MOVES_FOR_CELLS, FOUR, model(0)),
        maps::walls_ignored(FOUR, model(1)),
        maps::diagonals_added(model(1)),
    ];
    mistakes.extend(maps::on_any_map(FOUR, model(1)));
    mistakes.extend(maps::depth_first(FOUR, model(1)));
    mistakes.extend(answers::small_infinity("-1", 5000, |_| true));
    let picture = |board: &Board| {
        let cells = route(board)?.map_or(0, |route| route.places().len());
        picture(board, Some(format!("The route holds {cells} cells")))
    };
    let task = Task {
        story: "In a maze, 1 is open and 0 is wall. Walk from the top left cell to the bottom \
                right one through cells that share a side. There is always a way.",
        output: "The number of cells on a shortest route, both ends included.",
        example: "..#../#..../..##./#.#..",
        edge_cases: &[
            "../..",
            "../#.",
            ".#/..",
            ".../##.",
            ".#/.#/..",
            ".#.../.#.#./...#.",
            ".../##./.../.##/...",
        ],
        mistakes,
        ..Task::new(format, solve, picture)
    };
    Problem::new("boj-2178", "maze", "BFS", task)
}

pub(super) fn labyrinth() -> Problem {
    let symbols = &[(".", FLOOR), ("#", WALL), ("A", START), ("B", GOAL)];
    let solve = |board: &Board| Ok(letters::answer(route(board)?.as_ref().map(Route::places)));
    let replay = |board: &Board, right: &[&str], got: &[&str]| {
        letters::replay(
            board,
            right,
            got,
            Length::Shortest,
            |_, _| true,
            |cell| cell == goal(board),
        )
    };
    let model = |first: u32| {
        move |board: &Board, search: &mut Search| {
            Prediction::opens(letters::head(moves(board, search).map(|moves| first + moves)))
        }
    };
    let mut mistakes = vec![
        with_steps(CELLS_FOR_MOVES, FOUR, model(1)),
        maps::walls_ignored(FOUR, model(0)),
        endless_route(length, |board| Prediction::opens(letters::head(length(board)))),
    ];
    mistakes.extend(maps::on_any_map(FOUR, model(0)));
    mistakes.extend(maps::depth_first(FOUR, model(0)));
    mistakes.push(deep_recursion(|board| length(board).unwrap_or(0) as usize, solve));
    mistakes
        .extend(Routes { solve, replay, line_count: 3, reversals: letters::REVERSALS }.mistakes());
    let task = Task {
        story: "Walk from A to B through cells that share a side, where . is open and # is wall.",
        output: "NO; or YES, the fewest moves, and the moves as a line of L, R, U and D. Any \
                 shortest route is right.",
        example: "S.#../#.#.G/....#",
        edge_cases: &[
            "SG",
            "G/S",
            "S#G",
            "S/#/G",
            "S./#G",
            "G#/.S",
            "S#/#G",
            "S./.G",
            "S..G",
            "S#G/.#./...",
            "S../.../..G",
        ],
        replay: Some(replay),
        mistakes,
        ..Task::new(Map::new(1..=1000, symbols), solve, |board| picture(board, None))
    };
    Problem::new("cses-1193", "labyrinth", "BFS, with the route", task)
}

/// The marked goal, or the bottom right cell.
fn goal(board: &Board) -> usize {
    board.find(GOAL).pop().unwrap_or(board.cells.len() - 1)
}

fn route(board: &Board) -> Result<Option<Route<Cell>>> {
    Ok(board.grid()?.path(board.start_place(), board.shape().cell_at(goal(board)))?)
}

fn length(board: &Board) -> Option<u32> {
    moves(board, &mut Search::faultless(FOUR))
}

fn moves(board: &Board, search: &mut Search) -> Option<u32> {
    let goal = goal(board);
    search.distance(
        board.sides,
        board.start(),
        |cell, _| board.cells[cell] != WALL,
        |at| at == goal,
    )
}

fn picture(board: &Board, caption: Option<String>) -> Result<Picture> {
    Ok(Picture::Route {
        grid: board.grid()?,
        start: board.start_place(),
        goals: vec![board.shape().cell_at(goal(board))],
        route: route(board)?,
        has_state: false,
        caption,
    })
}
