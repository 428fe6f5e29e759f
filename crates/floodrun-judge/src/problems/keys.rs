//! A maze with keys and doors.

use floodrun::{Abilities, Cell, Route};

use crate::formats::board::{Board, FLOOR, GOAL, START, WALL};
use crate::formats::map::{Map, Promise};
use crate::mistakes::maps::{self, Model, careful};
use crate::mistakes::walk::{self, FOUR, Visit, Walk};
use crate::mistakes::{CELLS_FOR_MOVES, Mistake, Prediction, budget};
use crate::task::{Task, joined, line_or};
use crate::{Picture, Problem, Result};

#[rustfmt::skip]
const SYMBOLS: &[(&str, u8)] = &[
    (".", FLOOR), ("#", WALL), ("0", START), ("1", GOAL),
    ("a", b'a'), ("b", b'b'), ("c", b'c'), ("d", b'd'), ("e", b'e'), ("f", b'f'),
    ("A", b'A'), ("B", b'B'), ("C", b'C'), ("D", b'D'), ("E", b'E'), ("F", b'F'),
];

pub(super) fn keys() -> Problem {
    let format = Map { promise: Promise::OneGoalOrMore, ..Map::new(1..=50, SYMBOLS) };
    let solve = |board: &Board| Ok(line_or(route(board)?.map(|route| route.length()), "-1"));
    let task = Task {
        story: "Walk from 0 to any exit, 1, through cells that share a side; . is open and # is \
                wall. Entering a cell a to f picks up that key. A door, A to F, can be entered \
                only with its key, which is never used up.",
        output: "The fewest moves to an exit, or -1 if none can be reached.",
        example: "a#..G/.SA.#/###b.",
        edge_cases: &[
            "SG",
            "S/#/G",
            "SAG",
            "SaAG",
            "SaBG",
            "SfFG",
            "aSAG",
            "SaAAG",
            "SAaG",
            "GS.G",
            "G.SG",
            "Sa#/A##/G##",
            "bAaSBG",
            "SabcdefFEDCBAG",
        ],
        mistakes: mistakes(),
        ..Task::new(format, solve, picture)
    };
    Problem::new("boj-1194", "keys", "BFS with a set of keys as state", task)
}

fn route(board: &Board) -> Result<Option<Route<Cell>>> {
    let abilities = (b'a'..=b'f').fold(Abilities::new(), |abilities, key| {
        abilities.key(board.places(key), board.places(key.to_ascii_uppercase()))
    });
    Ok(board.grid()?.path_with(board.start_place(), board.places(GOAL), &abilities)?)
}

fn picture(board: &Board) -> Result<Picture> {
    let route = route(board)?;
    let caption = route.as_ref().map(|route| {
        let stop = |(cell, moves): (&Cell, usize)| match board.at([0, cell.row(), cell.col()]) {
            key @ b'a'..=b'f' => Some(format!("key {} at move {moves}", key as char)),
            door @ b'A'..=b'F' => Some(format!("door {} at move {moves}", door as char)),
            GOAL => Some(format!("the exit at move {moves}")),
            _ => None,
        };
        format!("The route meets {}", joined(route.places().iter().zip(0..).filter_map(stop), ", "))
    });
    let (start, goals) = (board.start_place(), board.places(GOAL));
    Ok(Picture::Route { grid: board.grid()?, start, goals, route, has_state: true, caption })
}

type PickExit = fn(&[usize]) -> Option<&usize>;

#[derive(Clone, Copy, Default)]
struct Slips {
    marks_no_keys: bool,
    spends_keys: bool,
    start_is_wall: bool,
    doors_are_open: bool,
    /// Picks the one exit that counts.
    only_exit: Option<PickExit>,
    first: u32,
}

fn model(slips: Slips) -> impl Model<Board> {
    move |board: &Board, walk: &mut Walk| {
        let enter = |&Visit { state: keys, .. }: &Visit, cell: usize, _| match board.cells[cell] {
            WALL => None,
            START if slips.start_is_wall => None,
            key @ b'a'..=b'f' => Some(keys | 1 << (key - b'a')),
            door @ b'A'..=b'F' if !slips.doors_are_open => {
                let key = 1 << (door - b'A');
                (keys & key != 0).then_some(if slips.spends_keys { keys & !key } else { keys })
            }
            _ => Some(keys),
        };
        let only_exit = slips.only_exit.and_then(|pick| pick(&board.find(GOAL)).copied());
        let is_exit =
            |cell: usize| only_exit.map_or(board.cells[cell] == GOAL, |exit| exit == cell);
        let mut marks = walk.marks(board.sides, if slips.marks_no_keys { 1 } else { 64 });
        let moves = walk.search(&mut marks, &[board.start()], enter, is_exit);
        Prediction::prints(line_or(moves.map(|moves| slips.first + moves), "-1"))
    }
}

fn mistakes() -> Vec<Mistake<Board>> {
    let none = Slips::default();
    let wrong = |symptom: &str, slips| careful(symptom, FOUR, model(slips));
    let one_exit = "only one exit counts. There may be many: stop at the first 1 that you reach.";
    let stateless = model(Slips { marks_no_keys: true, ..none });
    let mut mistakes = vec![
        maps::in_any_order(&budget::no_state("keys held"), FOUR, walk::Slips::default(), stateless),
        wrong(
            "a door uses up its key. Keys are kept for good.",
            Slips { spends_keys: true, ..none },
        ),
        wrong(
            "the start cannot be crossed again. Treat 0 as an open cell.",
            Slips { start_is_wall: true, ..none },
        ),
        wrong(
            "doors open without their keys. Test the key's bit before you enter.",
            Slips { doors_are_open: true, ..none },
        ),
        wrong(one_exit, Slips { only_exit: Some(<[usize]>::first), ..none }),
        wrong(one_exit, Slips { only_exit: Some(<[usize]>::last), ..none }),
        wrong(CELLS_FOR_MOVES, Slips { first: 1, ..none }),
        maps::walls_ignored(FOUR, model(none)),
    ];
    mistakes.extend(maps::on_any_map(FOUR, model(none)));
    mistakes
}
