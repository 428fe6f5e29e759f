//! Grids where every move counts 1, against the textbook.

use fastrand::Rng;
use floodrun::{Cell, Grid, Moves, Route, Shape};
use floodrun_maps::{Family, Map};

use crate::report::Report;
use crate::textbook::steps::{self as textbook, Eight, Four, Neighbours, Six};

const SIDE: usize = 2000;

pub fn escape(report: &mut Report) {
    families(SIDE).for_each(|input| input.escape(report, "escape"));
}

pub fn path(report: &mut Report) {
    families(SIDE).for_each(|input| input.path(report, "path"));
}

pub fn distances(report: &mut Report) {
    for input in families(SIDE) {
        input.distances(report, "distances, 1 source", 1);
        input.distances(report, "distances, 1,000 sources", 1000);
        input.nearest(report, "nearest of 1,000 sources", 1000);
    }
}

pub fn regions(report: &mut Report) {
    families(SIDE).for_each(|input| input.regions(report, "regions"));
}

pub fn other_moves(report: &mut Report) {
    for input in families(SIDE) {
        let Input { name, shape, open, .. } = input;
        Input::new(&name, shape, open, Moves::Eight, Eight(shape)).every_job(report, "moves 8");
    }
    let shape = Shape::from((160, 160, 160));
    for (name, walls) in [("open", 0), ("rand10", 1), ("rand30", 3), ("rand60", 6)] {
        let mut random = Rng::with_seed(1);
        let open = (0..shape.len()).map(|_| random.u32(..10) >= walls).collect();
        Input::new(name, shape, open, Moves::Four, Six(shape)).every_job(report, "3-D");
    }
}

/// Shapes chosen to defeat word-at-a-time searches.
pub fn awkward(report: &mut Report) {
    type Drawing = fn(usize, usize) -> bool;
    let square: [(&str, Drawing); 6] = [
        ("spiral", spiral),
        ("comb, upright", |row, col| row == 0 || col % 2 == 0),
        ("comb, lying", |row, col| col == 0 || row % 2 == 0),
        ("diagonal corridors", |row, col| row == 0 || col == 0 || (row + SIDE - col) % 4 < 2),
        ("switchbacks", |row, col| col % 2 == 0 || row == (col / 2 % 2) * (SIDE - 1)),
        ("checkerboard", |row, col| (row + col) % 2 == 0),
    ];
    let lines =
        [("1 × N", 1, SIDE * SIDE), ("N × 1", SIDE * SIDE, 1), ("N × 3", SIDE * SIDE / 3, 3)];
    let maps = (square
        .into_iter()
        .map(|(name, drawing)| (name, Map::from_fn(SIDE, SIDE, drawing))))
    .chain(
        lines.into_iter().map(|(name, rows, cols)| (name, Map::from_fn(rows, cols, |_, _| true))),
    );
    for (name, map) in maps {
        let input = Input::flat(name, map.expect("a valid size"));
        input.every_job(report, "awkward");
        if name == "checkerboard" {
            let Input { shape, open, .. } = input;
            Input::new("checkerboard, 8", shape, open, Moves::Eight, Eight(shape))
                .every_job(report, "awkward");
        }
    }
}

pub fn small(report: &mut Report) {
    families(50).for_each(|input| input.every_job(report, "50 × 50"));
}

/// Square rings, each cut beside its top left corner and bridged there to the next.
fn spiral(row: usize, col: usize) -> bool {
    let ring = row.min(col).min(SIDE - 1 - row).min(SIDE - 1 - col);
    (ring % 2 == 0) != (row == col + 1 && row < SIDE / 2)
}

fn families(side: usize) -> impl Iterator<Item = Input<Four>> {
    let map = move |family: Family| family.generate(side, side, 1).expect("a valid size");
    Family::ALL.into_iter().map(move |family| Input::flat(family.name(), map(family)))
}

struct Input<N> {
    name: String,
    shape: Shape,
    open: Vec<bool>,
    moves: Moves,
    neighbours: N,
    /// The cells of the largest region, from which places are drawn.
    region: Vec<u32>,
}

impl Input<Four> {
    fn flat(name: &str, map: Map) -> Self {
        let shape = (map.rows, map.cols).into();
        Self::new(name, shape, map.open, Moves::Four, Four(shape))
    }
}

impl<N: Neighbours> Input<N> {
    fn new(name: &str, shape: Shape, open: Vec<bool>, moves: Moves, neighbours: N) -> Self {
        let mut input =
            Self { name: name.into(), shape, open, moves, neighbours, region: Vec::new() };
        let regions = input.grid().regions().expect("enough memory");
        let (_, largest) = regions.sizes().iter().zip(1..).max().expect("an open cell");
        let cells = regions.labels().iter().zip(0..);
        input.region =
            cells.filter(|&(&label, _)| label == largest).map(|(_, index)| index).collect();
        input
    }

    fn grid(&self) -> Grid {
        let grid = Grid::from_slice(self.shape, &self.open, |open| open);
        grid.and_then(|grid| grid.with_moves(self.moves.clone())).expect("a valid map")
    }

    /// Up to `count` distinct cells: fewer only if the region is smaller.
    fn draw(&self, random: &mut Rng, count: usize) -> Vec<usize> {
        let mut drawn = Vec::new();
        while drawn.len() < count.min(self.region.len()) {
            let index = self.region[random.usize(..self.region.len())] as usize;
            if !drawn.contains(&index) {
                drawn.push(index);
            }
        }
        drawn
    }

    fn cells(&self, indices: &[usize]) -> Vec<Cell> {
        indices.iter().map(|&index| self.shape.cell_at(index)).collect()
    }

    fn every_job(&self, report: &mut Report, label: &str) {
        if self.region.len() > 2 {
            self.escape(report, &format!("{label}: escape"));
            self.path(report, &format!("{label}: path"));
        }
        self.distances(report, &format!("{label}: distances"), 1);
        self.regions(report, &format!("{label}: regions"));
    }

    /// Eight cases with 1 to 16 hazard cells: the first four drawn that succeed, and that fail.
    fn escape(&self, report: &mut Report, job: &str) {
        if !report.wants(job, &self.name) {
            return;
        }
        let (grid, mut random) = (self.grid(), Rng::with_seed(2));
        let ours = |at: &Vec<Cell>| grid.escape(at[0], at[1], &at[2..]).expect("valid places");
        let (mut cases, mut wanted) = (Vec::new(), [4, 4]);
        while wanted != [0, 0] {
            let hazards = random.usize(1..=16);
            let case = self.draw(&mut random, 2 + hazards);
            let wanted = &mut wanted[usize::from(ours(&self.cells(&case)).is_some())];
            if *wanted > 0 {
                *wanted -= 1;
                cases.push(case);
            }
        }
        self.routes(report, job, &cases, ours, |at| {
            textbook::escape(&self.open, self.neighbours, (at[0], at[1]), &at[2..])
        });
    }

    fn path(&self, report: &mut Report, job: &str) {
        let (grid, mut random) = (self.grid(), Rng::with_seed(3));
        let cases: Vec<_> = (0..8).map(|_| self.draw(&mut random, 2)).collect();
        let ours = |at: &Vec<Cell>| grid.path(at[0], at[1]).expect("valid places");
        self.routes(report, job, &cases, ours, |at| {
            textbook::path(&self.open, self.neighbours, at[0], at[1])
        });
    }

    fn routes(
        &self,
        report: &mut Report,
        job: &str,
        cases: &[Vec<usize>],
        ours: impl Fn(&Vec<Cell>) -> Option<Route<Cell>>,
        theirs: impl Fn(&Vec<usize>) -> Option<Vec<usize>>,
    ) {
        let as_cells: Vec<_> = cases.iter().map(|case| self.cells(case)).collect();
        report.compare(
            (job, &self.name, "textbook"),
            || as_cells.iter().map(&ours).collect::<Vec<_>>(),
            || cases.iter().map(&theirs).collect::<Vec<_>>(),
            |ours, theirs| {
                let lengths =
                    ours.iter().map(|route| route.as_ref().map(|route| route.places().len()));
                lengths.eq(theirs.iter().map(|route| route.as_ref().map(Vec::len)))
            },
        );
    }

    /// From here on, building the grid is timed too.
    fn distances(&self, report: &mut Report, job: &str, count: usize) {
        let sources = self.draw(&mut Rng::with_seed(4), count);
        let cells = self.cells(&sources);
        report.compare(
            (job, &self.name, "textbook"),
            || self.grid().distances(&cells).expect("valid sources"),
            || textbook::distances(&self.open, self.neighbours, &sources),
            |ours, theirs| ours.as_slice() == theirs,
        );
    }

    fn nearest(&self, report: &mut Report, job: &str, count: usize) {
        let sources = self.draw(&mut Rng::with_seed(4), count);
        let cells = self.cells(&sources);
        report.compare(
            (job, &self.name, "textbook"),
            || self.grid().field(&cells).expect("valid sources"),
            || textbook::nearest(&self.open, self.neighbours, &sources),
            |ours, theirs| {
                ours.distances().as_slice() == theirs.0 && ours.nearest_slice() == theirs.1
            },
        );
    }

    fn regions(&self, report: &mut Report, job: &str) {
        report.compare(
            (job, &self.name, "textbook"),
            || self.grid().regions().expect("enough memory"),
            || textbook::labels(&self.open, self.neighbours),
            |ours, theirs| ours.labels() == theirs.0 && ours.sizes() == theirs.1,
        );
    }
}
