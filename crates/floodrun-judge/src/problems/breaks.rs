//! From corner to corner, through walls.

use floodrun::{Abilities, Cell, CostRule, Grid, Moves, Route};

use crate::error::Result;
use crate::formats::board::{Board, FLOOR, WALL, is_on_winding};
use crate::formats::map::{Map, Promise};
use crate::formats::network::Network;
use crate::mistakes::budget::{self, Spend};
use crate::mistakes::search::{FOUR, Faults, Search, Step, Visit};
use crate::mistakes::{Prediction, answers, dijkstra, maps, move_table};
use crate::picture::Picture;
use crate::problem::Problem;
use crate::shape::InputShape;
use crate::task::Task;
use crate::text::{line, line_or};

pub(super) fn one_wall() -> Problem {
    let task = Task {
        story: "On a map, 0 is open and 1 is wall. Walk from the top left cell to the bottom right \
                one, both open, through cells that share a side. You may break into one wall.",
        ..with_budget(Map { budget: 1..=1, ..format(1000) })
    };
    Problem::new("boj-2206", "break a wall", "BFS with state", task)
}

pub(super) fn many_walls() -> Problem {
    let task = Task {
        story: "On a map, 0 is open and 1 is wall. Walk from the top left cell to the bottom right \
                one, both open, through cells that share a side. You may break into K walls.",
        hard_cases: || [9, 10].map(|breaks| (InputShape::MostStates, needing(breaks))).into(),
        ..with_budget(Map { header: "R C K", budget: 1..=10, ..format(1000) })
    };
    Problem::new("boj-14442", "break walls", "BFS with state", task)
}

pub(super) fn fewest_walls() -> Problem {
    let solve = |board: &Board| Ok(line(least_breaks(board)?));
    let picture = |board: &Board| {
        let walls = least_breaks(board)?;
        picture(board, walls, |_| format!("Walls that this route enters: {walls}"))
    };
    let plain = |board: &Board, search: &mut Search| {
        let enter =
            |from: &Visit, at: usize, _| Some(from.state + usize::from(board.cells[at] == WALL));
        let mut marks = search.marks(board.sides, 1);
        search.run(&mut marks, &[0], enter, |_| false);
        let corner = marks.visits.iter().find(|visit| visit.cell + 1 == board.cells.len());
        Prediction::prints(line_or(corner.map(|visit| visit.state), "-1"))
    };
    let mut mistakes = vec![maps::in_any_order(
        "it uses plain BFS, which finds the fewest moves and not the fewest walls. Use a deque, \
         with open cells pushed at the front and walls at the back, or Dijkstra.",
        FOUR,
        Faults::default(),
        plain,
    )];
    let right = move |board: &Board, _: &mut Search| Prediction::solved(solve(board));
    mistakes.extend(maps::sides_swapped(FOUR, right));
    mistakes.extend(move_table::mistyped(FOUR, move |board: &Board, search: &mut Search| {
        let last = board.cells.len() - 1;
        let route =
            network(board, &search.steps).weighted_graph().and_then(|it| Ok(it.path(0, last)?));
        route.ok().flatten().map_or_else(
            || Prediction::solved(solve(board)).negated(),
            |it| Prediction::prints(line(it.length())),
        )
    }));
    let to_corner = |mut walls: Vec<Option<i64>>| line_or(walls.pop().flatten(), "-1");
    mistakes.extend(dijkstra::wrong_order(|board| network(board, FOUR), to_corner));
    // Cells that are taken in reading order never pass anything up or left, so these look alike.
    let is_twin =
        |sentence: &str| ["up, nor left", "by node"].iter().any(|it| sentence.contains(it));
    for mistake in mistakes.iter_mut().filter(|mistake| is_twin(&mistake.sentence)) {
        mistake.reword(
            "it takes cells in order of their position, or never moves up or left. Put the count \
             of walls first in each entry of a heap, and try all four moves.",
        );
    }
    mistakes.extend(answers::small_infinity("-1", 197, |_| true));
    let task = Task {
        story: "In a maze, 0 is open and 1 is wall. Walk from the top left cell to the bottom \
                right one, both open, through cells that share a side. You may break into any wall.",
        output: "The fewest walls that must be entered.",
        example: ".#.#/###./..#.",
        edge_cases: &[
            ".",
            "..",
            ".#.",
            "./#/#/.",
            ".#/#.",
            "../#.",
            ".#/..",
            ".#.../.#.#./...#.",
            ".../##./.../.##/...",
        ],
        hard_cases: || {
            let is_corner = |at| at == [0, 0, 0] || at == [0, 99, 99];
            let solid =
                Board::from_fn([1, 100, 100], 0, |at| if is_corner(at) { FLOOR } else { WALL });
            vec![(InputShape::MostStates, solid)]
        },
        mistakes,
        ..Task::new(Map { header: "C R", ..format(100) }, solve, picture)
    };
    Problem::new("boj-1261", "fewest walls", "0-1 BFS", task)
}

fn format(side: usize) -> Map {
    Map { promise: Promise::OpenCorners, ..Map::new(1..=side, &[("0", FLOOR), ("1", WALL)]) }
}

fn with_budget(format: Map) -> Task<Map> {
    let solve = |board: &Board| {
        Ok(line_or(route(board, board.budget)?.map(|route| route.places().len()), "-1"))
    };
    let picture = |board: &Board| {
        picture(board, board.budget, |cells| format!("Cells on this route: {cells}"))
    };
    Task {
        output: "The number of cells on a shortest route, both ends included; or -1 if there is \
                 none.",
        example: ".#../.###/.##.",
        edge_cases: &[
            ".",
            "..",
            ".#.",
            "./#/#/.",
            ".#/#.",
            "2:.##.",
            "2:.###.",
            "10:.##########.",
            ".#.#./...##/####.",
            ".#.#./...#.",
            "../#./../##/#.",
            ".#.##./...##.",
            "2:.#.##./...##.",
            ".##.../.##.#./.#..#./...##.",
        ],
        mistakes: budget::mistakes(Spend::Breaks, FOUR, *format.budget.end()),
        ..Task::new(format, solve, picture)
    }
}

/// A winding corridor that tempts a search to spend every break on short cuts, and then a wall that
/// needs them all.
fn needing(breaks: usize) -> Board {
    let corridor_rows = 2 * breaks + 11;
    let sides = [1, corridor_rows + breaks + 1, 12];
    Board::from_fn(sides, breaks, |at @ [_, row, _]| {
        let is_open = row < corridor_rows && is_on_winding(sides, at) || row + 1 == sides[1];
        if is_open { FLOOR } else { WALL }
    })
}

fn route(board: &Board, breaks: usize) -> Result<Option<Route<Cell>>> {
    // The straightest route enters fewer cells than this, so more breaks change nothing.
    let breaks = breaks.min(board.rows() + board.cols());
    Ok(board.grid()?.path_with((0, 0), board.corner(), &Abilities::new().breaks(breaks as _))?)
}

fn least_breaks(board: &Board) -> Result<usize> {
    let costs = board.cells.iter().map(|&cell| i64::from(cell == WALL));
    let grid = Grid::from_costs(board.shape(), costs, Moves::Four, CostRule::Enter)?;
    Ok(grid.path((0, 0), board.corner())?.map_or(0, |route| route.length() as usize))
}

/// The map as a graph, with a learner's table of moves. An edge into a wall weighs 1.
fn network(board: &Board, steps: &[Step]) -> Network {
    let (rows, cols) = (board.rows(), board.cols());
    let edge = |from: usize, &[_, down, right]: &Step| {
        let row = (from / cols).checked_add_signed(down as _).filter(|&row| row < rows)?;
        let col = (from % cols).checked_add_signed(right as _).filter(|&col| col < cols)?;
        Some((from, row * cols + col, i64::from(board.at([0, row, col]) == WALL)))
    };
    let edges = (0..rows * cols).flat_map(|from| steps.iter().filter_map(move |it| edge(from, it)));
    Network { nodes: rows * cols, edges: edges.collect(), source: 0, radius: 1 }
}

/// `caption` is given the number of cells on the route.
fn picture(board: &Board, breaks: usize, caption: impl Fn(usize) -> String) -> Result<Picture> {
    let route = route(board, breaks)?;
    Ok(Picture::Route {
        grid: board.grid()?,
        start: board.start_place(),
        goals: vec![board.corner()],
        caption: route.as_ref().map(|route| caption(route.places().len())),
        route,
        has_state: true,
    })
}
