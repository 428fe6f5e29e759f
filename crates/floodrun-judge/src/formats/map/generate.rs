//! Random maps.

use fastrand::Rng;
use floodrun_maps::Family;

use super::layout::{Map, Promise};
use crate::formats::board::{Board, FLOOR, GOAL, SOURCE, Sides, WALL, is_on_winding};
use crate::formats::bounds::{one_of, up_to};

#[derive(Clone, Copy)]
pub(super) enum Walls {
    /// Each cell is a wall with this chance in a hundred.
    Scattered(u8),
    Maze,
    Winding,
}

pub(super) fn random(map: &Map, span: usize, random: &mut Rng) -> Board {
    let [mut rows, mut cols] = [(); 2].map(|()| up_to(span, &map.sides, random));
    if map.is_square() || random.u8(..6) == 0 {
        rows = cols;
    }
    if rows * cols < map.start_and_goal().count() {
        cols += 1;
    }
    let sides = [up_to(span / 2 + 1, &map.layers, random), rows, cols];
    let budget = up_to(one_of(&[1, 1, 2, 3, span], random), &map.budget, random);
    let walls = match random.u8(..10) {
        0 => Walls::Winding,
        1 => Walls::Maze,
        _ => Walls::Scattered(one_of(&[0, 8, 15, 20, 25, 30, 40, 50, 65], random)),
    };
    let mut board = walled(sides, budget, walls, random);
    if map.exits_by_edge() && random.bool() {
        fence(&mut board, one_of(&[60, 85], random), random);
    }
    let most = one_of(&[0, 1, 2, 3, 4, board.cells.len() / 12], random);
    scatter_extras(map, &mut board, most, random);

    let mut places: Vec<usize> = Vec::new();
    for mark in map.start_and_goal() {
        // A start on the border escapes at once, so give it several chances to land inside.
        let tries = if map.exits_by_edge() { 4 } else { 1 };
        let free = std::iter::repeat_with(|| random.usize(..board.cells.len()));
        let free: Vec<usize> = free.filter(|at| !places.contains(at)).take(tries).collect();
        let place = free.iter().copied().find(|&at| !board.is_on_border(at)).unwrap_or(free[0]);
        board.cells[place] = mark;
        places.push(place);
    }
    legalised(map, board, random)
}

pub(super) fn walled(sides: Sides, budget: usize, walls: Walls, random: &mut Rng) -> Board {
    let [_, rows, cols] = sides;
    let maze = match walls {
        Walls::Maze => Family::Maze.generate(rows, cols, random.u64(..)).ok(),
        _ => None,
    };
    Board::from_fn(sides, budget, |at @ [_, row, col]| {
        let is_open = match walls {
            Walls::Scattered(percent) => random.u8(..100) >= percent,
            Walls::Maze => maze.as_ref().is_none_or(|maze| maze.open[row * cols + col]),
            Walls::Winding => is_on_winding(sides, at),
        };
        if is_open { FLOOR } else { WALL }
    })
}

fn fence(board: &mut Board, percent: u8, random: &mut Rng) {
    for at in 0..board.cells.len() {
        if board.is_on_border(at) && random.u8(..100) < percent {
            board.cells[at] = WALL;
        }
    }
}

/// Adds up to `most` of each symbol that may repeat. A key comes with its door.
pub(super) fn scatter_extras(map: &Map, board: &mut Board, most: usize, random: &mut Rng) {
    let cells = board.cells.len();
    let mut scatter = |symbol: u8, count: usize, random: &mut Rng| {
        (0..count).for_each(|_| board.cells[random.usize(..cells)] = symbol);
    };
    if map.symbol(SOURCE).is_some() {
        scatter(SOURCE, most, random);
    }
    let mut keys: Vec<u8> = (b'a'..=b'f').filter(|&key| map.symbol(key).is_some()).collect();
    random.shuffle(&mut keys);
    for key in keys.into_iter().take(most) {
        let doors = random.usize(1..=1 + cells / (4 * most.min(6)));
        scatter(key.to_ascii_uppercase(), doors, random);
        scatter(key, one_of(&[0, 1, 1, 1, 2], random), random);
    }
    if map.promise == Promise::OneGoalOrMore {
        scatter(GOAL, one_of(&[0, 0, 1, 2], random).min(most), random);
    }
}

/// Keeps the promises that chance may have broken, by opening the corners or a way between them.
pub(super) fn legalised(map: &Map, mut board: Board, random: &mut Rng) -> Board {
    let last = board.cells.len() - 1;
    if map.has_open_corners() {
        (board.cells[0], board.cells[last]) = (FLOOR, FLOOR);
    }
    if !map.allows(&board) {
        let mut steps = vec![1; board.cols() - 1];
        steps.resize(steps.len() + board.rows() - 1, board.cols());
        random.shuffle(&mut steps);
        let mut at = 0;
        for step in steps {
            at += step;
            board.cells[at] = FLOOR;
        }
    }
    board
}
