//! Mistakes in a corner-to-corner search that may break walls or leap, a limited number of times.

use super::maps::{self, Model, careful, in_any_order};
use super::walk::{Slips, Step, Visit, Walk, is_leap};
use super::{CELLS_FOR_MOVES, MOVES_FOR_CELLS, Mistake, Prediction, START_IS_GOAL, special_case};
use crate::formats::board::{Board, WALL};
use crate::task::line_or;

/// What the budget is spent on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spend {
    /// These problems count cells.
    Breaks,
    /// These count moves.
    Leaps,
}

#[derive(Clone, Copy)]
struct Habits {
    spend: Spend,
    marks_state: bool,
    /// Added to the budget.
    extra: isize,
    /// The length of a route of one cell.
    first: u32,
}

pub(crate) fn no_state(what: &str) -> String {
    format!(
        "its visited mark holds no state, so the first route into a cell shuts out later ones that \
         could go further. Mark (row, col, {what}), not just the cell."
    )
}

pub(crate) fn mistakes(spend: Spend, steps: &'static [Step]) -> Vec<Mistake<Board>> {
    let (what, first, miscount) = match spend {
        Spend::Breaks => ("walls broken", 1, MOVES_FOR_CELLS),
        Spend::Leaps => ("leaps made", 0, CELLS_FOR_MOVES),
    };
    let right = Habits { spend, marks_state: true, extra: 0, first };
    let stateless = model(Habits { marks_state: false, ..right });
    let limit = |extra, more_or_less| {
        let symptom =
            format!("the limit on {what} is one too {more_or_less}. Check your < and <=.");
        careful(&symptom, steps, model(Habits { extra, ..right }))
    };
    let mut mistakes = vec![
        in_any_order(&no_state(what), steps, Slips::default(), stateless),
        careful(miscount, steps, model(Habits { first: 1 - first, ..right })),
        special_case(
            START_IS_GOAL,
            |board: &Board| board.cells.len() == 1,
            move |board| model(right)(board, &mut Walk::careful(steps)),
        ),
        maps::walls_ignored(steps, model(right)),
        limit(1, "high"),
        limit(-1, "low"),
    ];
    mistakes.extend(maps::on_any_map(steps, model(right)));
    mistakes
}

fn model(habits: Habits) -> impl Model<Board> {
    move |board: &Board, walk: &mut Walk| {
        let budget = board.budget.saturating_add_signed(habits.extra);
        let enter = |from: &Visit, cell: usize, step| {
            let is_wall = board.cells[cell] == WALL;
            let spent = from.state + usize::from(is_wall || is_leap(step));
            (spent <= budget && (!is_wall || habits.spend == Spend::Breaks)).then_some(spent)
        };
        let mut marks = walk.marks(board.sides, if habits.marks_state { budget + 1 } else { 1 });
        let moves = walk.search(&mut marks, &[0], enter, |cell| cell + 1 == board.cells.len());
        Prediction::prints(line_or(moves.map(|moves| habits.first + moves), "-1"))
    }
}
