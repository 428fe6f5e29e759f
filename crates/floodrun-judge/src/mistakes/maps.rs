//! Mistakes that any search on a map can make. Each is put into a problem's own model: a plain
//! solution that does its searching through a [`Walk`].

use super::walk::{EIGHT, FOUR, Slips, Step, Walk};
use super::{Crash, Mistake, Prediction, WALLS_IGNORED};
use crate::formats::board::{Board, FLOOR, WALL};

pub(crate) trait Model<C>:
    Fn(&C, &mut Walk) -> Prediction + Copy + Send + Sync + 'static
{
}
impl<C, M: Fn(&C, &mut Walk) -> Prediction + Copy + Send + Sync + 'static> Model<C> for M {}

/// The largest input on which a solver tries every order of neighbours.
pub(crate) const ANY_ORDER_REACH: usize = 400;

/// `model` with no slips in its search.
pub(crate) fn careful<C>(
    symptom: &str,
    steps: &'static [Step],
    model: impl Model<C>,
) -> Mistake<C> {
    Mistake::new(symptom, move |case| model(case, &mut Walk::careful(steps)))
}

/// The same, where the answer depends on the order of neighbours.
pub(crate) fn in_any_order<C>(
    symptom: &str,
    steps: &'static [Step],
    slips: Slips,
    model: impl Model<C>,
) -> Mistake<C> {
    Mistake::new(symptom, move |case| Walk::in_any_order(steps, slips, |walk| model(case, walk)))
        .up_to(ANY_ORDER_REACH)
}

pub(crate) fn walls_ignored(steps: &'static [Step], model: impl Model<Board>) -> Mistake<Board> {
    careful(WALLS_IGNORED, steps, move |board: &Board, walk: &mut Walk| {
        model(&board.replaced(WALL, FLOOR), walk)
    })
}

pub(crate) fn diagonals_added(model: impl Model<Board>) -> Mistake<Board> {
    careful("it moves diagonally too. Here only the 4 cells that share a side touch.", EIGHT, model)
}

pub(crate) fn diagonals_forgotten(model: impl Model<Board>) -> Mistake<Board> {
    let symptom = "it uses 4 moves where the problem has 8. Cells that touch at a corner are \
                   joined too, so add the diagonal moves.";
    careful(symptom, FOUR, model)
}

pub(crate) fn marks_on_pop<C>(steps: &'static [Step], model: impl Model<C>) -> Mistake<C> {
    let symptom = "it marks a cell as visited on pop instead of on push, so the same cell enters \
                   the queue over and over. Mark it when you put it in the queue.";
    let slips = Slips { marks_on_pop: true, ..Slips::default() };
    Mistake::new(symptom, move |case| Walk::new(steps, slips).of(|walk| model(case, walk)))
}

pub(crate) fn bounds_unchecked<C>(steps: &'static [Step], model: impl Model<C>) -> Vec<Mistake<C>> {
    const NEGATIVE: &str = "a negative index wraps round to the far side of the map, as it does \
        in Python. Check the lower bounds too: 0 <= row and 0 <= col.";
    const MISSING: &str = "a bounds check is missing, so it reads past the edge of the map. Check \
        0 <= row < R and 0 <= col < C before you look at a cell, and that you read whole rows.";
    let wrapping = |marks_by_coordinates, goal_by_coordinates| {
        let slips =
            Slips { wraps: true, marks_by_coordinates, goal_by_coordinates, ..Slips::default() };
        in_any_order(NEGATIVE, steps, slips, model)
    };
    let overrunning = |wraps| {
        let slips = Slips { wraps, overruns: true, ..Slips::default() };
        Mistake { needs_a_crash: true, ..in_any_order(MISSING, steps, slips, model) }
    };
    // Overruns come first: they must crash where wrapping only may.
    vec![
        overrunning(true),
        overrunning(false),
        wrapping(false, false),
        wrapping(false, true),
        wrapping(true, false),
    ]
}

/// Right on every square map, and lost on the others.
pub(crate) fn sides_swapped(
    steps: &'static [Step],
    model: impl Model<Board>,
) -> [Mistake<Board>; 2] {
    const SWAPPED: &str = "rows and columns are swapped. Check which of the two the input gives \
        first, and use each with its own index.";
    // A program that reads cell by cell folds the same cells into the other shape.
    let refolded = move |board: &Board, walk: &mut Walk| {
        let [layers, rows, cols] = board.sides;
        model(&Board { sides: [layers, cols, rows], ..board.clone() }, walk)
    };
    // One that reads line by line sees only the square that both shapes share, if it does not crash.
    let cropped = move |board: &Board, walk: &mut Walk| {
        let side = board.rows().min(board.cols());
        if board.rows() == board.cols() {
            return model(board, walk);
        }
        let walled = |is_wall: &dyn Fn(usize) -> bool| {
            let cell = |at: [usize; 3]| if is_wall(at[1].max(at[2])) { WALL } else { board.at(at) };
            Board::from_fn(board.sides, board.budget, cell)
        };
        let views = [
            Board::from_fn([board.sides[0], side, side], board.budget, |at| board.at(at)),
            walled(&|at| at >= side),
            walled(&|at| at == side),
        ];
        Prediction::crashes(Crash::Any).or(Prediction::any_of(views.map(|view| model(&view, walk))))
    };
    [careful(SWAPPED, steps, refolded), careful(SWAPPED, steps, cropped)]
}

/// What can go wrong on every map that need not be square.
pub(crate) fn on_any_map(steps: &'static [Step], model: impl Model<Board>) -> Vec<Mistake<Board>> {
    let mut mistakes = vec![marks_on_pop(steps, model)];
    mistakes.extend(sides_swapped(steps, model));
    mistakes.extend(bounds_unchecked(steps, model));
    mistakes
}
