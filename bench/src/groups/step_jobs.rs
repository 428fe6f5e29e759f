//! The jobs that are timed on grids where every move counts 1.

use fastrand::Rng;
use floodrun::{Cell, Grid, Moves, Route, Shape};

use crate::report::Report;
use crate::textbook::steps::{self as textbook, Neighbours};

/// Maps of one shape. A row's time is that of all its cases on all the maps.
pub struct Workload<N> {
    pub name: String,
    pub shape: Shape,
    maps: Vec<Map>,
    neighbours: N,
}

struct Map {
    open: Vec<bool>,
    grid: Grid,
    /// The cells of the largest region, from which places are drawn.
    region: Vec<u32>,
}

/// Places on a map, in floodrun's form and in the textbook's.
struct Case<'a> {
    map: &'a Map,
    cells: Vec<Cell>,
    indices: Vec<usize>,
}

impl Map {
    fn new(shape: Shape, open: Vec<bool>, moves: &Moves) -> Self {
        let grid = build(shape, &open, moves);
        let regions = grid.regions().expect("enough memory");
        let (_, largest) = regions.sizes().iter().zip(1..).max().expect("an open cell");
        let members = regions.labels().iter().zip(0..).filter(|&(&label, _)| label == largest);
        Self { region: members.map(|(_, index)| index).collect(), open, grid }
    }

    /// `count` distinct cells, or the whole region if it is smaller.
    fn draw(&self, random: &mut Rng, count: usize) -> Case<'_> {
        let mut indices = Vec::new();
        while indices.len() < count.min(self.region.len()) {
            let index = self.region[random.usize(..self.region.len())] as usize;
            if !indices.contains(&index) {
                indices.push(index);
            }
        }
        let cells = indices.iter().map(|&index| self.grid.shape().cell_at(index)).collect();
        Case { map: self, cells, indices }
    }

    /// For the jobs whose time includes building the grid.
    fn fresh_grid(&self) -> Grid {
        build(self.grid.shape(), &self.open, self.grid.moves())
    }
}

fn build(shape: Shape, open: &[bool], moves: &Moves) -> Grid {
    let grid = Grid::from_slice(shape, open, |open| open).expect("a valid map");
    if grid.moves() == moves { grid } else { grid.with_moves(moves.clone()).expect("valid moves") }
}

pub fn same_route(ours: &Option<Route<Cell>>, theirs: &Option<Vec<usize>>) -> bool {
    ours.as_ref().map(|route| route.places().len()) == theirs.as_ref().map(Vec::len)
}

impl<N: Neighbours> Workload<N> {
    pub fn new(
        name: &str,
        shape: Shape,
        maps: impl IntoIterator<Item = Vec<bool>>,
        (moves, neighbours): (Moves, N),
    ) -> Self {
        let maps = maps.into_iter().map(|open| Map::new(shape, open, &moves)).collect();
        Self { name: name.into(), shape, maps, neighbours }
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Vec<bool>> {
        self.maps.iter().map(|map| map.open.clone())
    }

    pub fn every_job(&self, report: &mut Report, label: &str) {
        if self.maps.iter().all(|map| map.region.len() > 2) {
            self.escape(report, &format!("{label}: escape"));
            self.path(report, &format!("{label}: path"));
        }
        self.distances(report, &format!("{label}: distances"), 1);
        self.regions(report, &format!("{label}: regions"));
    }

    /// Eight cases a map, with 1 to 16 hazard cells: the first four drawn that succeed, and that fail.
    pub fn escape(&self, report: &mut Report, job: &str) {
        if !report.wants(job, &self.name) {
            return;
        }
        let ours = |Case { map, cells, .. }: &Case| {
            map.grid.escape(cells[0], cells[1], &cells[2..]).expect("valid places")
        };
        let (mut cases, mut random) = (Vec::new(), Rng::with_seed(2));
        for map in &self.maps {
            let mut wanted = [4, 4];
            while wanted != [0, 0] {
                let hazards = random.usize(1..=16);
                let case = map.draw(&mut random, 2 + hazards);
                let wanted = &mut wanted[usize::from(ours(&case).is_some())];
                if *wanted > 0 {
                    *wanted -= 1;
                    cases.push(case);
                }
            }
        }
        let theirs = |Case { map, indices, .. }: &Case| {
            textbook::escape(&map.open, self.neighbours, (indices[0], indices[1]), &indices[2..])
        };
        self.compare(report, job, &cases, ours, theirs, same_route);
    }

    pub fn path(&self, report: &mut Report, job: &str) {
        self.compare(
            report,
            job,
            &self.cases(8, 2),
            |case| case.map.grid.path(case.cells[0], case.cells[1]).expect("valid places"),
            |case| {
                textbook::path(&case.map.open, self.neighbours, case.indices[0], case.indices[1])
            },
            same_route,
        );
    }

    pub fn distances(&self, report: &mut Report, job: &str, sources: usize) {
        self.compare(
            report,
            job,
            &self.cases(1, sources),
            |case| case.map.fresh_grid().distances(&case.cells).expect("valid sources"),
            |case| textbook::distances(&case.map.open, self.neighbours, &case.indices),
            |ours, theirs| ours.as_slice() == theirs,
        );
    }

    pub fn nearest(&self, report: &mut Report, job: &str, sources: usize) {
        self.compare(
            report,
            job,
            &self.cases(1, sources),
            |case| case.map.fresh_grid().field(&case.cells).expect("valid sources"),
            |case| textbook::nearest(&case.map.open, self.neighbours, &case.indices),
            |ours, theirs| {
                ours.distances().as_slice() == theirs.0 && ours.nearest_slice() == theirs.1
            },
        );
    }

    pub fn regions(&self, report: &mut Report, job: &str) {
        self.compare(
            report,
            job,
            &self.cases(1, 0),
            |case| case.map.fresh_grid().regions().expect("enough memory"),
            |case| textbook::labels(&case.map.open, self.neighbours),
            |ours, theirs| ours.labels() == theirs.0 && ours.sizes() == theirs.1,
        );
    }

    fn cases(&self, each_map: usize, places: usize) -> Vec<Case<'_>> {
        let mut random = Rng::with_seed(3);
        let maps = self.maps.iter().flat_map(|map| std::iter::repeat_n(map, each_map));
        maps.map(|map| map.draw(&mut random, places)).collect()
    }

    fn compare<A, B>(
        &self,
        report: &mut Report,
        job: &str,
        cases: &[Case],
        ours: impl Fn(&Case) -> A,
        theirs: impl Fn(&Case) -> B,
        agree: impl Fn(&A, &B) -> bool,
    ) {
        report.compare(
            (job, &self.name, "textbook"),
            || cases.iter().map(&ours).collect::<Vec<_>>(),
            || cases.iter().map(&theirs).collect::<Vec<_>>(),
            |ours, theirs| ours.iter().zip(theirs).all(|(ours, theirs)| agree(ours, theirs)),
        );
    }
}
