//! What the other cores add to a batch of queries.

use floodrun_maps::Family;

use crate::report::Report;

pub fn threads(report: &mut Report) {
    for (family, queries) in [(Family::Rand10, 1000), (Family::Rooms, 1000), (Family::Maze, 50)] {
        let map = family.generate(1000, 1000, 1).expect("a valid size");
        let (grid, cells) = (map.grid().unwrap(), map.scatter(2 * queries, 1).unwrap());
        let pairs = || cells.chunks(2).map(|ends| (ends[0], ends[1]));
        report.compare(
            ("Many paths at once", family.name(), "our path, in a loop"),
            || grid.paths(pairs()).expect("valid places"),
            || Vec::from_iter(pairs().map(|(start, goal)| grid.path(start, goal).unwrap())),
            |ours, theirs| ours == theirs,
        );
    }
}
