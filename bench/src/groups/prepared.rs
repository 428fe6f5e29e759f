//! Prepared maps, against the `fast_paths` crate and against our own ordinary searches.

use std::cell::RefCell;
use std::collections::HashSet;

use fast_paths::InputGraph;
use fastrand::Rng;
use floodrun::Direction::Undirected;
use floodrun::{Cell, CostRule, Distance, Graph, Grid, Moves};
use floodrun_maps::Family;
use floodrun_maps::graphs::Edges;

use super::graphs::roads;
use crate::inputs::{SIDE, cost_families, generated, real_maps};
use crate::report::{Report, timed};

const PAIRS: usize = 1000;

pub fn prepared(report: &mut Report) {
    if let Some(edges) = roads().filter(|_| report.wants("Prepared", "New York")) {
        on_roads(report, &edges);
    }
    if report.wants("Prepared route in a maze", "maze") {
        let map = generated(Family::Maze, SIDE, 1);
        let places = map.scatter(40, 3).expect("enough open cells");
        on_grid(
            report,
            ("Prepared route in a maze", "maze"),
            &map.grid().expect("a valid map"),
            &places,
        );
    }
    for (file, map) in real_maps() {
        let names =
            ("Prepared octile route", &*file.file_stem().expect("a file").to_string_lossy());
        if report.wants(names.0, names.1) {
            let grid = map.grid().expect("a valid map").octile().expect("a valid map");
            on_grid(report, names, &grid, &map.scatter(400, 3).expect("enough open cells"));
        }
    }
    let job = "Preparing, where it may not pay";
    for family in [Family::Open, Family::Rand10, Family::Blocks]
        .into_iter()
        .filter(|_| report.wants(job, ""))
        .collect::<Vec<_>>()
    {
        let grid =
            generated(family, SIDE, 1).grid().expect("a valid map").octile().expect("a valid map");
        let (fast, time) = timed(&mut || grid.prepare().expect("enough memory"));
        report.figure(
            (job, &format!("{}: {}", family.name(), fast.explain().algorithm())),
            time,
            "ms",
        );
    }
    if report.wants(job, "costs") {
        let [(_, noise), ..] = cost_families();
        let grid = Grid::<i64>::from_costs(
            (1000, 1000),
            noise[..1_000_000].iter().map(|&cost| cost.into()),
            Moves::Four,
            CostRule::Enter,
        );
        let (fast, time) =
            timed(&mut || grid.as_ref().expect("valid costs").prepare().expect("enough memory"));
        report.figure((job, &format!("costs 1000²: {}", fast.explain().algorithm())), time, "ms");
    }
}

fn on_grid<D: Distance>(
    report: &mut Report,
    (job, name): (&str, &str),
    grid: &Grid<D>,
    places: &[Cell],
) {
    let (fast, time) = timed(&mut || grid.prepare().expect("enough memory"));
    report.figure(("Preparing", name), time, "ms");
    let length = |route: &Option<floodrun::Route<Cell, D>>| {
        route.as_ref().expect("one region").length().to_string().parse::<f64>().expect("a number")
    };
    report.compare_cases(
        (job, name, "unprepared"),
        places.chunks(2),
        |ends| fast.path(ends[0], ends[1]).expect("valid places"),
        |ends| grid.path(ends[0], ends[1]).expect("valid places"),
        |ours, theirs| (length(ours) - length(theirs)).abs() < 1e-8,
    );
}

fn on_roads(report: &mut Report, edges: &Edges) {
    let (name, weighted) = ("New York", travel_times(edges));
    let graph = Graph::from_weighted_edges(edges.node_count, weighted.iter().copied(), Undirected)
        .expect("valid edges");
    let mut input = InputGraph::new();
    for &(from, to, time) in weighted.iter().filter(|(from, to, _)| from != to) {
        input.add_edge_bidir(from, to, time as usize);
    }
    input.freeze();

    let (fast, ours) = timed(&mut || graph.prepare().expect("enough memory"));
    let (hierarchy, theirs) = timed(&mut || fast_paths::prepare(&input));
    report.record(("Preparing roads", name, "fast_paths"), ours, theirs);

    let mut random = Rng::with_seed(3);
    let nodes = Vec::from_iter((0..2 * PAIRS).map(|_| random.usize(..edges.node_count)));
    let calculator = RefCell::new(fast_paths::create_calculator(&hierarchy));
    let prepared = |ends: &[usize]| {
        fast.path(ends[0], ends[1]).expect("valid nodes").map(|route| route.length())
    };
    report.compare_cases(
        ("Prepared route on roads", name, "fast_paths"),
        nodes.chunks(2),
        prepared,
        |ends| {
            calculator
                .borrow_mut()
                .calc_path(&hierarchy, ends[0], ends[1])
                .map(|route| route.get_weight() as i64)
        },
        Option::eq,
    );
    let unprepared = |ends: &[usize]| {
        graph.path(ends[0], ends[1]).expect("valid nodes").map(|route| route.length())
    };
    report.compare_cases(
        ("Prepared route on roads", name, "unprepared"),
        nodes[..100].chunks(2),
        prepared,
        unprepared,
        Option::eq,
    );

    let (sources, goals) = (&nodes[..100], &nodes[100..200]);
    let row = |&source: &usize| {
        let distances = graph.distances(source).expect("a node").into_vec();
        goals.iter().map(move |&goal| distances[goal])
    };
    report.compare(
        ("Prepared 100 × 100 matrix", name, "100 distances"),
        || fast.distance_matrix(sources, goals).expect("valid nodes"),
        || Vec::from_iter(sources.iter().flat_map(row)),
        |ours, theirs| ours.as_slice() == theirs,
    );
}

/// Seeded times that vary smoothly from place to place, with some roads four times as fast.
fn travel_times(edges: &Edges) -> Vec<(usize, usize, i64)> {
    let mut random = Rng::with_seed(2);
    let ends = Vec::from_iter(edges.ends.iter().map(|&(from, to)| (from as usize, to as usize)));
    let mut slowness = Vec::from_iter((0..edges.node_count).map(|_| random.f64()));
    for &(from, to) in ends.iter().cycle().take(8 * ends.len()) {
        let mean = (slowness[from] + slowness[to]) / 2.0;
        (slowness[from], slowness[to]) = (mean, mean);
    }
    let streets =
        Graph::from_edges(edges.node_count, ends.iter().copied(), Undirected).expect("valid edges");
    let mut arterial = HashSet::new();
    for _ in 0..20 {
        let [start, goal] = [0; 2].map(|_| random.usize(..edges.node_count));
        let route = streets
            .path(start, goal)
            .expect("valid nodes")
            .map_or(Vec::new(), |route| route.into_places());
        arterial.extend(route.windows(2).flat_map(|step| [(step[0], step[1]), (step[1], step[0])]));
    }
    let time = |from: usize, to: usize| {
        let speed = if arterial.contains(&(from, to)) { 4.0 } else { 1.0 };
        1 + (1000.0 * (slowness[from] + slowness[to]).powi(2) / speed) as i64
    };
    ends.iter().map(|&(from, to)| (from, to, time(from, to))).collect()
}
