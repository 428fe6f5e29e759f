//! Weighted grids.

use fastrand::Rng;
use floodrun::{Distance, Grid, Sources};

use crate::costs::PlainCosts;
use crate::grid::PlainGrid;

const INF: f64 = f64::INFINITY;

/// Checks `distances` and `field` on `grid`, which is `plain` in the engine. `exact` says
/// that no sum rounds, so that ties between sources are the same in any order of adding.
pub fn fields<W: Distance>(
    random: &mut Rng,
    plain: &PlainCosts,
    grid: &Grid<W>,
    (weight, exact): (fn(f64) -> W, bool),
) {
    let map = &plain.map;
    let count = [0, 1, 1, 2, 5, 40][random.usize(..6)];
    let spread = [0, 0, 4, 100_000][random.usize(..4)];
    let lowest = [0.0, 0.0, -3.0, -5e4][random.usize(..4)];
    let source = |_| (map.random_open(random), lowest + f64::from(random.u32(..=spread)));
    let sources: Vec<_> = (0..count).map(source).collect();
    let mut expected = plain.distances(&sources);
    // A limit that some cell meets exactly, since it is inclusive.
    let limit = if random.u8(..3) == 0 { expected[map.random_open(random)] } else { INF };
    expected.iter_mut().filter(|distance| **distance > limit).for_each(|far| *far = INF);

    let cells: Vec<_> = sources.iter().map(|&(cell, _)| map.shape.cell_at(cell)).collect();
    let starts = sources.iter().map(|&(_, start)| weight(start));
    let query = Sources::new(cells).start_distances(starts).limit(weight(limit));
    let wanted: Vec<W> = expected.iter().copied().map(weight).collect();
    assert_eq!(grid.distances(query.clone()).unwrap().as_slice(), wanted, "{plain:?} {query:?}");

    let field = grid.field(query).unwrap();
    assert_eq!(field.distances().as_slice(), wanted);
    if exact && count <= 5 {
        let alone: Vec<_> = sources.iter().map(|&source| plain.distances(&[source])).collect();
        for (cell, &distance) in expected.iter().enumerate() {
            let first = alone.iter().position(|from| from[cell] == distance && distance < INF);
            assert_eq!(field.nearest(map.shape.cell_at(cell)), first, "{plain:?} {sources:?}");
        }
    }
    for end in (0..10).map(|_| random.usize(..expected.len())) {
        let place = map.shape.cell_at(end);
        assert_eq!(field.nearest(place).is_some(), expected[end] < INF);
        let Some(route) = field.route(place) else { continue };
        let (source, start) = sources[field.nearest(place).unwrap()];
        let route = map.indices(route.places());
        assert_eq!((route[0], route[route.len() - 1]), (source, end));
        assert_eq!(plain.replay(start, &route), expected[end]);
    }
}

/// Several queries on one grid, so that working memory left by one would spoil the next.
pub fn paths<W: Distance>(
    random: &mut Rng,
    plain: &PlainCosts,
    grid: &Grid<W>,
    weight: fn(f64) -> W,
) {
    let (map, start) = (&plain.map, plain.map.random_open(random));
    let distances = plain.distances(&[(start, 0.0)]);
    for count in [1, 20, 1, 3] {
        let goals: Vec<_> = (0..count).map(|_| random.usize(..distances.len())).collect();
        let best = goals.iter().map(|&goal| distances[goal]).fold(INF, f64::min);
        let route = grid.path(map.shape.cell_at(start), map.cells(&goals)).unwrap();
        assert_eq!(route.as_ref().map(|route| route.length()), (best < INF).then(|| weight(best)));
        if let Some(route) = route.map(|route| map.indices(route.places())) {
            assert!(route[0] == start && goals.contains(&route[route.len() - 1]));
            assert_eq!(plain.replay(0.0, &route), best, "{plain:?}");
        }
    }
}

/// Paths with octile moves and no costs.
pub fn octile_paths(random: &mut Rng, map: PlainGrid) {
    let (grid, plain) = (map.octile_grid(), PlainCosts::ones(map));
    let (map, start) = (&plain.map, plain.map.random_open(random));
    let distances = plain.distances(&[(start, 0.0)]);
    for count in [1, 1, 1, 1, 1, 1, 2, 8, 9, 30] {
        let goals: Vec<_> = (0..count).map(|_| map.random_open(random)).collect();
        let best = goals.iter().map(|&goal| distances[goal]).fold(f64::INFINITY, f64::min);
        let route = grid.path(map.shape.cell_at(start), map.cells(&goals)).unwrap();
        assert_eq!(route.is_some(), best.is_finite(), "{map:?} {start} {goals:?}");
        let Some(route) = route else { continue };
        let cells = map.indices(route.places());
        assert!((route.length() - best).abs() < 1e-9, "{map:?} {start} {goals:?}");
        assert!(cells[0] == start && goals.contains(&cells[cells.len() - 1]));
        assert_eq!(plain.replay(0.0, &cells), route.length());
    }
}
