//! Searches with state, against the textbook and the `pathfinding` crate.

use floodrun::{Abilities, Cell, Grid, Shape};
use floodrun_maps::{Family, Map};

use crate::report::Report;
use crate::textbook::state as textbook;

const KINDS: usize = 5;

pub fn abilities(report: &mut Report) {
    for (side, suffix) in [(1000, ""), (50, ", 50 × 50")] {
        for family in Family::ALL {
            let input = Input::new(family, side);
            for count in [1, 10] {
                let abilities = Abilities::new().breaks(count as u32);
                input.compare(report, &format!("{count} breaks{suffix}"), &abilities, |ends| {
                    textbook::breaks(&input.map.open, input.shape, ends, count)
                });
            }
            input.compare(
                report,
                &format!("3 jumps{suffix}"),
                &Abilities::new().jumps(3),
                |ends| textbook::jumps(&input.map.open, input.shape, ends, 3),
            );
            input.keys(report, &format!("{KINDS} keys{suffix}"));
        }
    }
}

struct Input {
    name: &'static str,
    map: Map,
    shape: Shape,
    grid: Grid,
    /// Four starts, each followed by its goal; then the keys.
    places: Vec<Cell>,
}

impl Input {
    fn new(family: Family, side: usize) -> Self {
        let map = family.generate(side, side, 1).expect("a valid size");
        let (grid, places) = (map.grid().unwrap(), map.scatter(8 + KINDS, 1).unwrap());
        Self { name: family.name(), shape: grid.shape(), map, grid, places }
    }

    fn index(&self, cell: Cell) -> usize {
        self.shape.index_of(cell).expect("a cell of the map")
    }

    fn compare(
        &self,
        report: &mut Report,
        job: &str,
        abilities: &Abilities,
        textbook: impl Fn((usize, usize)) -> Option<Vec<usize>>,
    ) {
        let pairs = || self.places[..8].chunks(2);
        report.compare(
            (job, self.name, "textbook"),
            || Vec::from_iter(pairs().map(|p| self.grid.path_with(p[0], p[1], abilities).unwrap())),
            || Vec::from_iter(pairs().map(|p| textbook((self.index(p[0]), self.index(p[1]))))),
            |ours, theirs| {
                let ours =
                    ours.iter().map(|route| route.as_ref().map(|route| route.places().len()));
                ours.eq(theirs.iter().map(|route| route.as_ref().map(Vec::len)))
            },
        );
    }

    /// Rings of doors, one of each kind, enclose the goal, so that every key is needed.
    fn keys(&self, report: &mut Report, job: &str) {
        let (start, goal, keys) = (self.places[0], self.places[1], &self.places[8..]);
        let mut symbols: Vec<u8> = self.map.open.iter().map(|&open| b"#."[open as usize]).collect();
        keys.iter().zip(b'a'..).for_each(|(&key, letter)| symbols[self.index(key)] = letter);
        let mut abilities = Abilities::new();
        for (kind, &key) in keys.iter().enumerate() {
            let ring = |cell: &Cell| {
                cell.row().abs_diff(goal.row()) + cell.col().abs_diff(goal.col()) == kind + 1
            };
            let plain = (0..symbols.len()).filter(|&index| symbols[index] == b'.');
            let doors: Vec<Cell> =
                plain.map(|index| self.shape.cell_at(index)).filter(ring).collect();
            doors.iter().for_each(|&door| symbols[self.index(door)] = b'A' + kind as u8);
            abilities = abilities.key(key, doors);
        }
        report.compare(
            (job, self.name, "textbook"),
            || self.grid.path_with(start, goal, &abilities).unwrap(),
            || textbook::keys(&symbols, self.shape, (self.index(start), self.index(goal)), KINDS),
            |ours, theirs| ours.as_ref().map(|r| r.places().len()) == theirs.as_ref().map(Vec::len),
        );
    }
}

pub fn closures(report: &mut Report) {
    let (hardest, solved) = ([8, 6, 7, 2, 5, 4, 3, 0, 1], [1, 2, 3, 4, 5, 6, 7, 8, 0]);
    both_searches(report, "8-puzzle", hardest, slides, solved);
    let steps = |&n: &u32| [(n.saturating_sub(1), 2), (n + 1, 3), ((n * 2).min(2_000_000), 5)];
    both_searches(report, "−1, +1, ×2", 5, steps, 699_051);
    both_searches(report, "−1, +1, ×2, short", 5, steps, 683);
}

/// The boards one slide away, each weighing the number on the tile that slid.
fn slides(&board: &[u8; 9]) -> impl Iterator<Item = ([u8; 9], i64)> + use<> {
    let gap = board.iter().position(|&tile| tile == 0).expect("a gap");
    let beside = [(gap >= 3, -3), (gap % 3 > 0, -1), (gap % 3 < 2, 1), (gap < 6, 3)];
    beside.into_iter().filter(|&(exists, _)| exists).map(move |(_, by)| {
        let mut next = board;
        next.swap(gap, gap.wrapping_add_signed(by));
        (next, next[gap].into())
    })
}

fn both_searches<S: Copy + Ord + std::hash::Hash, I: IntoIterator<Item = (S, i64)>>(
    report: &mut Report,
    name: &str,
    start: S,
    weighted: impl Fn(&S) -> I + Copy,
    goal: S,
) {
    let plain = |state: &S| weighted(state).into_iter().map(|(next, _)| next);
    let is_goal = |state: &S| *state == goal;
    let peers: [(&str, &dyn Fn() -> _, &dyn Fn() -> _); 2] = [
        ("textbook", &|| textbook::search(start, plain, goal), &|| {
            textbook::search_weighted(start, weighted, goal)
        }),
        ("pathfinding", &|| pathfinding::prelude::bfs(&start, plain, is_goal), &|| {
            pathfinding::prelude::dijkstra(&start, weighted, is_goal)
        }),
    ];
    for (peer, bfs, dijkstra) in peers {
        report.compare(
            ("search", name, peer),
            || floodrun::search(start, plain, is_goal).unwrap().expect("a route"),
            || bfs().expect("a route"),
            |ours, theirs| ours.places().len() == theirs.len(),
        );
        report.compare(
            ("search, weighted", name, peer),
            || floodrun::search_weighted(start, weighted, is_goal).unwrap().expect("a route"),
            || dijkstra().expect("a route"),
            |ours, theirs| ours.length() == theirs.1,
        );
    }
}
