//! A knight on an empty chessboard.

use floodrun::{Grid, Moves};

use crate::formats::chess::{Chess, Journey};
use crate::mistakes::maps::{self, careful};
use crate::mistakes::walk::{KNIGHT, Walk};
use crate::mistakes::{
    CELLS_FOR_MOVES, Mistake, Prediction, START_IS_GOAL, START_NOT_MARKED, special_case,
};
use crate::task::{Cases, Task, line, line_or};
use crate::{Picture, Problem, Result};

pub(super) fn knight() -> Problem {
    let task = Task {
        story: "A knight stands on an empty square chessboard. Take it to the goal.",
        output: "For each case, the fewest moves on a line.",
        cases: Cases::Counted,
        example: "6/0 0/4 5",
        edge_cases: &[
            "4/0 0/0 0",
            "4/0 0/1 2",
            "4/0 0/0 3",
            "4/3 3/0 0",
            "4/1 1/0 0",
            "5/2 2/2 2",
            "8/0 0/7 7",
            "8/0 0/7 6",
        ],
        mistakes: mistakes(),
        ..Task::new(Chess { sides: 4..=300 }, solve, picture)
    };
    Problem::new("boj-7562", "knight", "BFS with knight moves, many cases", task)
}

fn grid(journey: &Journey) -> Result<Grid> {
    Ok(Grid::from_fn((journey.side, journey.side), |_| true)?.with_moves(Moves::Knight)?)
}

/// Only a board smaller than any legal one has squares out of reach.
fn solve(journey: &Journey) -> Result<String> {
    Ok(line_or(grid(journey)?.path(journey.start, journey.goal)?.map(|it| it.length()), "-1"))
}

fn picture(journey: &Journey) -> Result<Picture> {
    let grid = grid(journey)?;
    let route = grid.path(journey.start, journey.goal)?;
    let (start, goals) = (journey.start.into(), vec![journey.goal.into()]);
    Ok(Picture::Route { grid, start, goals, route, has_state: false, caption: None })
}

fn mistakes() -> Vec<Mistake<Journey>> {
    let model = |first: u32| {
        move |&Journey { side, start, goal }: &Journey, walk: &mut Walk| {
            let [start, goal] = [start, goal].map(|(row, col)| row * side + col);
            let moves = walk.distance([1, side, side], start, |_, _| true, |cell| cell == goal);
            Prediction::prints(line_or(moves.map(|moves| first + moves), "-1"))
        }
    };
    let is_there = |journey: &Journey| journey.start == journey.goal;
    let right = |journey: &Journey| Prediction::solved(solve(journey));
    let mut mistakes = vec![
        Mistake::new(START_NOT_MARKED, move |journey| match is_there(journey) {
            true => Prediction::prints(line(2)),
            false => right(journey),
        }),
        special_case(START_IS_GOAL, is_there, right),
        careful(CELLS_FOR_MOVES, KNIGHT, model(1)),
        maps::marks_on_pop(KNIGHT, model(0)),
    ];
    mistakes.extend(maps::bounds_unchecked(KNIGHT, model(0)));
    mistakes
}
