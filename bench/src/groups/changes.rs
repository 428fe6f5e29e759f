//! A flow field's update after one cell changes, against a new flow field.

use fastrand::Rng;
use floodrun::{Cell, CostRule, Distance, Grid, Moves};
use floodrun_maps::Family;

use crate::inputs::generated;
use crate::report::{Report, timed};

const SIDE: usize = 1000;
const EDITS: usize = 101;

pub fn changes(report: &mut Report) {
    for family in Family::ALL {
        let map = generated(family, SIDE, 1);
        let goal = map.scatter(1, 3).expect("an open cell")[0];
        toggle_walls(report, family.name(), map.grid().expect("a valid map"), goal);
        if family == Family::Blocks {
            toggle_walls(
                report,
                "blocks, octile",
                map.grid().expect("a valid map").octile().expect("a valid map"),
                goal,
            );
        }
    }
    let mut random = Rng::with_seed(1);
    let costs = (0..SIDE * SIDE).map(|_| 1.0 + 9.0 * random.f64());
    let grid =
        Grid::from_costs((SIDE, SIDE), costs, Moves::Eight, CostRule::Mean).expect("valid costs");
    updates(report, "real costs", grid, (300, 400).into(), |grid, cell| {
        grid.set_costs([(cell, 1.0 + 9.0 * random.f64())]).expect("a valid cost");
    });
}

fn toggle_walls<D: Distance>(report: &mut Report, name: &str, grid: Grid<D>, goal: Cell) {
    updates(report, name, grid, goal, |grid, cell| {
        grid.set_open(cell, !grid.is_open(cell)).expect("a cell")
    });
}

fn updates<D: Distance>(
    report: &mut Report,
    name: &str,
    mut grid: Grid<D>,
    goal: Cell,
    mut change: impl FnMut(&mut Grid<D>, Cell),
) {
    if !report.wants("Flow update", name) {
        return;
    }
    let (mut flow, mut random) = (grid.flow_field(goal).expect("a goal"), Rng::with_seed(4));
    let mut pairs = Vec::new();
    for _ in 0..EDITS {
        change(&mut grid, (random.usize(..SIDE), random.usize(..SIDE)).into());
        let update = timed(&mut || flow.update(&grid).expect("the same grid")).1;
        let (new, anew) = timed(&mut || grid.flow_field(goal).expect("a goal"));
        assert!(
            flow.distances() == new.distances(),
            "{name}: an update and a new flow field disagree"
        );
        pairs.push((update, anew));
    }
    pairs.sort_by(|one, other| (one.1 / one.0).total_cmp(&(other.1 / other.0)));
    for (job, (ours, theirs)) in
        [("Flow update, median", pairs[EDITS / 2]), ("Flow update, worst", pairs[0])]
    {
        report.record((job, name, "our new flow field"), ours, theirs);
    }
}
