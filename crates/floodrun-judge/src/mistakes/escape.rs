//! Mistakes in a race between a walker and a spreading hazard.

use super::maps::{self, careful};
use super::sources::{Pick, Seeding};
use super::walk::{FOUR, Walk};
use super::{CELLS_FOR_MOVES, Mistake, Prediction, WALLS_IGNORED, special_case};
use crate::formats::board::{Board, GOAL, SOURCE, START, WALL};

/// What sets one escape problem apart from the others.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub(crate) hazard: &'static str,
    pub(crate) symbol: &'static str,
    /// If not, the walker escapes by the edge.
    pub(crate) has_exit: bool,
    /// The output for a time, which counts any step off the map.
    pub(crate) answer: fn(Option<u32>) -> Prediction,
}

#[derive(Clone, Copy, Default)]
struct Slips {
    seeding: Seeding,
    /// Sources that do not spread still stop the walker, and the hazard.
    idle_sources_stop: (bool, bool),
    /// Ticks by which the walker may be later than it should.
    leeway: i64,
    floods_exit: bool,
    passes_exit: bool,
    /// A cell that the hazard never reaches reads as reached already.
    dry_is_flooded: bool,
    /// Walls do not stop the walker, or the hazard.
    crosses_walls: (bool, bool),
    /// Only a cell that is stepped into is tested for being on the border.
    misses_start_on_border: bool,
    miscount: i32,
}

pub(crate) fn mistakes(rules: Rules) -> Vec<Mistake<Board>> {
    let Rules { hazard, symbol, has_exit, .. } = rules;
    let none = Slips::default();
    let model = move |slips| move |board: &Board, walk: &mut Walk| race(board, walk, rules, slips);
    let mut mistakes = Vec::new();
    let mut add = |symptom: &str, slips| mistakes.push(careful(symptom, FOUR, model(slips)));

    for pick in [Pick::First, Pick::Last] {
        let seeding = Seeding::Only(pick);
        for idle_sources_stop in [(false, false), (true, true), (true, false)] {
            let symptom = pick.symptom(symbol, idle_sources_stop.0);
            add(&symptom, Slips { seeding, idle_sources_stop, ..none });
        }
    }
    add(&Seeding::one_at_a_time(symbol), Slips { seeding: Seeding::OneAtATime, ..none });
    add(
        &format!(
            "the walker wins a tie with the {hazard}. A cell that the {hazard} reaches in the same \
             tick is not safe: move the {hazard} first, or compare the times with <, not <=."
        ),
        Slips { leeway: 1, ..none },
    );
    add(
        &format!(
            "the {hazard} is one tick ahead, so the walker loses races that it should just win. \
             Start both clocks at the same value."
        ),
        Slips { leeway: -1, ..none },
    );
    add(
        &format!(
            "a cell that the {hazard} never reaches counts as reached already. Give such cells an \
             infinite time, not -1 or 0."
        ),
        Slips { dry_is_flooded: true, ..none },
    );
    for crosses_walls in [(true, true), (true, false)] {
        add(WALLS_IGNORED, Slips { crosses_walls, ..none });
    }
    add(
        &format!("walls are ignored by the {hazard}. They stop it just as they stop the walker."),
        Slips { crosses_walls: (false, true), ..none },
    );
    if has_exit {
        let symptom = "the water enters the exit, D, or passes through it. The den stays dry: \
                       to the water it is a wall.";
        for (floods_exit, passes_exit) in [(true, true), (true, false), (false, true)] {
            add(symptom, Slips { floods_exit, passes_exit, ..none });
        }
        add(CELLS_FOR_MOVES, Slips { miscount: 1, ..none });
    } else {
        add(
            "it misses a start on the border. Test the start as you test every other cell.",
            Slips { misses_start_on_border: true, ..none },
        );
        add(
            "it counts one move too many, as when cells are counted for moves. Check where your \
             count starts, and whether this problem counts the step off the map.",
            Slips { miscount: 1, ..none },
        );
    }
    if hazard == "fire" {
        add("it does not count the step off the map. Add 1.", Slips { miscount: -1, ..none });
    }
    mistakes.push(special_case(
        &format!("it needs at least one {symbol}. A map may have none."),
        |board: &Board| !board.cells.contains(&SOURCE),
        move |board| model(none)(board, &mut Walk::careful(FOUR)),
    ));
    mistakes.push(maps::diagonals_added(model(none)));
    mistakes.extend(maps::on_any_map(FOUR, model(none)));
    mistakes
}

fn race(board: &Board, walk: &mut Walk, rules: Rules, slips: Slips) -> Prediction {
    let sources = board.find(SOURCE);
    if matches!(slips.seeding, Seeding::Only(_)) && sources.is_empty() {
        // The one variable for the source was never set.
        return Prediction::anything();
    }
    // A habit that makes no difference to a right program. Where the search has slips, it is
    // whether the hazard's search shares them; elsewhere, whether the hazard enters the start.
    let has_slips = walk.slips.wraps || walk.slips.overruns;
    let outcomes = [true, false].map(|habit| {
        let (floods_start, shares_slips) = (habit || has_slips, habit || !has_slips);
        let spread = |walk: &mut Walk| {
            let times =
                slips.seeding.times(walk, board, &sources, |cell| match board.cells[cell] {
                    WALL => slips.crosses_walls.1,
                    GOAL => slips.passes_exit,
                    START => floods_start,
                    SOURCE => !slips.idle_sources_stop.1,
                    _ => true,
                });
            with_exit(board, slips, times)
        };
        let hazard = match shares_slips {
            // A walker that escapes by the edge never overruns it, so the slip must be here.
            true if walk.slips.overruns && !rules.has_exit => spread(walk),
            true => walk.perhaps(spread),
            false => spread(&mut Walk::careful(&walk.steps)),
        };
        let time = flee(board, walk, rules, slips, &hazard);
        (rules.answer)(time.map(|time| time.saturating_add_signed(slips.miscount)))
    });
    Prediction::any_of(outcomes)
}

/// Sets when the hazard takes the exit, as the walker sees it.
fn with_exit(board: &Board, slips: Slips, mut times: Vec<Option<u32>>) -> Vec<Option<u32>> {
    for exit in board.find(GOAL) {
        let (row, col) = (exit / board.cols(), exit % board.cols());
        let is_beside =
            |&at: &usize| row.abs_diff(at / board.cols()) + col.abs_diff(at % board.cols()) == 1;
        let arrival = || (0..times.len()).filter(is_beside).filter_map(|at| times[at]).min();
        times[exit] = slips.floods_exit.then(arrival).flatten().map(|time| time + 1);
    }
    times
}

fn flee(
    board: &Board,
    walk: &mut Walk,
    rules: Rules,
    slips: Slips,
    hazard: &[Option<u32>],
) -> Option<u32> {
    let start = board.start();
    let may_enter = |cell: usize, time: u32| match (board.cells[cell], hazard[cell]) {
        (WALL, _) if !slips.crosses_walls.0 => false,
        (SOURCE, _) if slips.idle_sources_stop.0 => false,
        (_, Some(arrival)) => i64::from(time) < i64::from(arrival) + slips.leeway,
        (symbol, None) => symbol == GOAL || !slips.dry_is_flooded,
    };
    if rules.has_exit {
        return walk.distance(board.sides, start, may_enter, |cell| board.cells[cell] == GOAL);
    }
    let is_exit =
        |cell| board.is_on_border(cell) && !(slips.misses_start_on_border && cell == start);
    walk.distance(board.sides, start, may_enter, is_exit).map(|time| time + 1)
}
