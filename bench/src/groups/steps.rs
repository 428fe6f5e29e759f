//! Grids where every move counts 1, against the textbook.

use fastrand::Rng;
use floodrun::{Moves, Shape};
use floodrun_maps::{Family, Map};

use super::step_jobs::Workload;
use crate::report::Report;
use crate::textbook::steps::{Eight, Four, Six};

const SIDE: usize = 2000;

pub fn escape(report: &mut Report) {
    families(SIDE, 1).for_each(|workload| workload.escape(report, "escape"));
}

pub fn path(report: &mut Report) {
    families(SIDE, 1).for_each(|workload| workload.path(report, "path"));
}

pub fn distances(report: &mut Report) {
    for workload in families(SIDE, 1) {
        workload.distances(report, "distances, 1 source", 1);
        workload.distances(report, "distances, 1,000 sources", 1000);
        workload.nearest(report, "nearest of 1,000 sources", 1000);
    }
}

pub fn regions(report: &mut Report) {
    families(SIDE, 1).for_each(|workload| workload.regions(report, "regions"));
}

pub fn other_moves(report: &mut Report) {
    for workload in families(SIDE, 1) {
        with_eight(&workload.name, &workload).every_job(report, "moves 8");
    }
    let shape = Shape::from((160, 160, 160));
    for (name, walls) in [("open", 0), ("rand10", 1), ("rand30", 3), ("rand60", 6)] {
        let mut random = Rng::with_seed(1);
        let open = (0..shape.len()).map(|_| random.u32(..10) >= walls).collect();
        Workload::new(name, shape, [open], (Moves::Four, Six(shape))).every_job(report, "3-D");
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
        let workload = flat(name, vec![map.expect("a valid size")]);
        workload.every_job(report, "awkward");
        if name == "checkerboard" {
            with_eight("checkerboard, 8", &workload).every_job(report, "awkward");
        }
    }
}

/// Many maps of each family: repeating one so small would let the CPU learn its every branch.
pub fn small(report: &mut Report) {
    families(50, 64).for_each(|workload| workload.every_job(report, "50 × 50"));
}

/// Square rings, each cut beside its top left corner and bridged there to the next.
fn spiral(row: usize, col: usize) -> bool {
    let ring = row.min(col).min(SIDE - 1 - row).min(SIDE - 1 - col);
    ring.is_multiple_of(2) != (row == col + 1 && row < SIDE / 2)
}

fn families(side: usize, maps: u64) -> impl Iterator<Item = Workload<Four>> {
    Family::ALL.into_iter().map(move |family| {
        flat(
            family.name(),
            (1..=maps)
                .map(|seed| family.generate(side, side, seed).expect("a valid size"))
                .collect(),
        )
    })
}

fn flat(name: &str, maps: Vec<Map>) -> Workload<Four> {
    let shape = (maps[0].rows, maps[0].cols).into();
    Workload::new(name, shape, maps.into_iter().map(|map| map.open), (Moves::Four, Four(shape)))
}

fn with_eight(name: &str, workload: &Workload<Four>) -> Workload<Eight> {
    Workload::new(
        name,
        workload.shape,
        workload.open_cells(),
        (Moves::Eight, Eight(workload.shape)),
    )
}
