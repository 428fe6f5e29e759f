//! Ways to make a map simpler.

use std::ops::Range;

use super::layout::{Map, Promise};
use crate::formats::Extent;
use crate::formats::board::{Board, FLOOR, GOAL, START, index, position};

#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// Layers, rows or columns, by their place in [`Board::sides`].
    Slices(usize),
    /// A square map loses rows and columns together: the same run of each.
    Squares,
    /// Or any one row with any one column.
    Crosses,
    Budget,
    /// Cells that are not blank.
    Cells,
}

impl Part {
    pub(super) const ALL: [Self; 7] = [
        Self::Slices(0),
        Self::Slices(1),
        Self::Slices(2),
        Self::Squares,
        Self::Budget,
        Self::Cells,
        Self::Crosses,
    ];
}

pub(super) fn extent(map: &Map, board: &Board, part: Part) -> Extent {
    match part {
        Part::Slices(axis) if !map.is_square() => Extent::Items(board.sides[axis]),
        Part::Squares if map.is_square() => Extent::Items(board.rows()),
        Part::Crosses if map.is_square() => Extent::Choices(board.cells.len()),
        Part::Slices(_) | Part::Squares | Part::Crosses => Extent::Items(0),
        Part::Budget => Extent::Amount(board.budget - map.budget.start()),
        Part::Cells => Extent::Items(removable_cells(map, board).count()),
    }
}

pub(super) fn without(map: &Map, board: &Board, part: Part, range: Range<usize>) -> Board {
    let cross = |rows, cols| without_slices(map, &without_slices(map, board, 1, rows), 2, cols);
    match part {
        Part::Slices(axis) => without_slices(map, board, axis, range),
        Part::Squares => cross(range.clone(), range),
        Part::Crosses => {
            let [_, row, col] = position(board.sides, range.start);
            cross(row..row + 1, col..col + 1)
        }
        Part::Budget => Board { budget: board.budget - range.len(), ..board.clone() },
        Part::Cells => {
            let mut simpler = board.clone();
            for at in removable_cells(map, board).take(range.end).skip(range.start) {
                simpler.cells[at] = map.blank;
            }
            simpler
        }
    }
}

fn removable_cells<'a>(map: &Map, board: &'a Board) -> impl Iterator<Item = usize> + use<'a> {
    let only_goal = if map.promise == Promise::OneGoalOrMore { START } else { GOAL };
    let kept = [map.blank, START, only_goal];
    (0..board.cells.len()).filter(move |&at| !kept.contains(&board.cells[at]))
}

/// A start or goal that stood in the slices moves to the next one, so that they can still go.
fn without_slices(map: &Map, board: &Board, axis: usize, range: Range<usize>) -> Board {
    let mut sides = board.sides;
    sides[axis] -= range.len();
    let mut smaller = Board::from_fn(sides, board.budget, |mut at| {
        at[axis] += if at[axis] < range.start { 0 } else { range.len() };
        board.at(at)
    });
    let Some(last) = smaller.cells.len().checked_sub(1) else { return smaller };
    for mark in map.start_and_goal() {
        if !smaller.cells.contains(&mark) {
            let mut at = position(board.sides, board.find(mark)[0]);
            at[axis] = range.start.min(sides[axis] - 1);
            smaller.cells[index(sides, at)] = mark;
        }
    }
    if map.has_open_corners() {
        (smaller.cells[0], smaller.cells[last]) = (FLOOR, FLOOR);
    }
    smaller
}
