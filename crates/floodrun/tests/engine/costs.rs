//! Cost grids against plain relaxation, and the faults that other libraries have.

use std::ops::ControlFlow;

use fastrand::Rng;
use floodrun::{Algorithm, CostRule, Distance, ErrorKind, Grid, Moves, Query, Sources};
use testkit::costs::{KINDS, PlainCosts, WHOLE_KINDS};
use testkit::grid::PlainGrid;

const INF: f64 = f64::INFINITY;

/// Checks `distances`, `field` and `path` on `grid`, which is `plain` in the engine. `exact` says
/// that no sum rounds, so that ties between sources are the same in any order of adding.
pub fn check_queries<W: Distance>(
    random: &mut Rng,
    plain: &PlainCosts,
    grid: &Grid<W>,
    (weight, exact): (fn(f64) -> W, bool),
) {
    let map = &plain.map;
    let count = [0, 1, 1, 2, 5, 40][random.usize(..6)];
    let spread = [0, 0, 4, 100_000][random.usize(..4)];
    let sources: Vec<_> =
        (0..count).map(|_| (map.random_open(random), f64::from(random.u32(..=spread)))).collect();
    let mut expected = plain.distances(&sources);
    // A limit that some cell meets exactly, since it is inclusive.
    let limit = if random.u8(..3) == 0 { expected[map.random_open(random)] } else { INF };
    expected.iter_mut().filter(|distance| **distance > limit).for_each(|far| *far = INF);

    let cells: Vec<_> = sources.iter().map(|&(cell, _)| map.shape.cell_at(cell)).collect();
    let starts = sources.iter().map(|&(_, start)| weight(start));
    let query = Sources::new(cells).starts(starts).limit(weight(limit));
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
fn check_paths<W: Distance>(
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

#[test]
fn integer_costs_match_plain_relaxation() {
    let mut random = Rng::with_seed(1);
    for round in 0..400 {
        let plain = PlainCosts::random(&mut random, KINDS[round % WHOLE_KINDS]);
        let grid = plain.integers();
        check_queries(&mut random, &plain, &grid, (|distance| distance as i64, true));
        check_paths(&mut random, &plain, &grid, |distance| distance as i64);
    }
}

#[test]
fn float_costs_match_plain_relaxation_to_the_last_bit() {
    let mut random = Rng::with_seed(2);
    for round in 0..520 {
        let kind = round % KINDS.len();
        let mut plain = PlainCosts::random(&mut random, KINDS[kind]);
        if random.u8(..4) == 0 {
            plain.map = PlainGrid::new(plain.map.shape, plain.map.open, Moves::Octile);
        }
        if random.bool() {
            (plain.rule, plain.cell_size) = (CostRule::Mean, [1.0, 0.3][random.usize(..2)]);
        }
        let whole_steps = plain.rule == CostRule::Enter && plain.map.moves != Moves::Octile;
        let grid = plain.floats();
        check_queries(&mut random, &plain, &grid, (f64::from, whole_steps && kind < WHOLE_KINDS));
        check_paths(&mut random, &plain, &grid, f64::from);
    }
}

fn line<W: floodrun::Weight>(costs: &[W]) -> Grid<W> {
    Grid::from_costs((1, costs.len()), costs.to_vec(), Moves::Four, CostRule::Enter).unwrap()
}

#[test]
fn integers_never_pass_through_floats() {
    assert_eq!(
        line(&[1, 16_777_216, 1, 1]).distances((0, 0)).unwrap().get((0, 3)),
        Some(16_777_218)
    );
    let huge = line(&[1, 1 << 62, 1, 1]).path((0, 0), (0, 3)).unwrap().unwrap();
    assert_eq!(huge.length(), (1 << 62) + 2);
}

#[test]
fn nan_is_a_wall_and_zero_is_not() {
    let costs = [1.0, 0.0, -0.0, 1.0, 1e-9, f64::NAN];
    let grid = Grid::from_costs((2, 3), costs, Moves::Four, CostRule::Enter).unwrap();
    assert_eq!(grid.distances((0, 0)).unwrap().as_slice(), [0.0, 0.0, 0.0, 1.0, 1e-9, INF]);
    assert_eq!(grid.distances((1, 2)).unwrap_err().kind(), ErrorKind::OnWall);
    assert_eq!(grid.costs().unwrap().collect::<Vec<_>>(), [1.0, 0.0, 0.0, 1.0, 1e-9, INF]);
}

#[test]
fn a_negative_cost_is_an_error_that_names_its_cell() {
    for bad in [-1.0, -1e-300, -INF] {
        let costs = (0..3000).map(|cell| if cell >= 2103 { bad } else { 1.0 });
        let error = Grid::from_costs((30, 100), costs, Moves::Four, CostRule::Mean).unwrap_err();
        assert_eq!((error.kind(), error.cell()), (ErrorKind::InvalidWeight, Some((21, 3).into())));
    }
    let error = Grid::from_costs((1, 2), [1, i64::MIN], Moves::Four, CostRule::Enter).unwrap_err();
    assert!(error.to_string().contains("cell 0,1"), "{error}");
}

#[test]
fn costs_must_fill_the_shape_even_if_they_never_end() {
    for count in [0, 5, 7, usize::MAX] {
        let costs = std::iter::repeat_n(1, count);
        let error = Grid::from_costs((2, 3), costs, Moves::Four, CostRule::Enter).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::ShapeMismatch);
    }
}

#[test]
fn empty_and_walled_maps_reach_nothing() {
    let empty = Grid::<f64>::from_costs((2, 0, 3), [], Moves::Eight, CostRule::Mean).unwrap();
    assert!(empty.field(None).unwrap().nearest_slice().is_empty());
    assert_eq!(line(&[INF, INF]).distances(None).unwrap().as_slice(), [INF, INF]);
    assert_eq!(line(&[7]).distances((0, 0)).unwrap().as_slice(), [0]);
    for costs in [[1, 1], [0, 1], [1, 1000]] {
        let nothing = line(&costs).field(Sources::new((0, 0)).limit(-1)).unwrap();
        assert_eq!((nothing.distances().get((0, 0)), nothing.nearest((0, 0))), (None, None));
    }
}

#[test]
fn options_that_make_no_sense_together_are_refused() {
    for (moves, rule) in [(Moves::Four, CostRule::Mean), (Moves::Octile, CostRule::Enter)] {
        let error = Grid::from_costs((1, 1), [1], moves, rule).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidOption);
    }
    let mean = Grid::from_costs((1, 1), [1.0], Moves::Four, CostRule::Mean).unwrap();
    assert!([0.0, -1.0, INF, f64::NAN].iter().all(|&size| mean.with_cell_size(size).is_err()));
    assert_eq!(mean.with_cell_size(2.0).unwrap().with_cell_size(3.0).unwrap().cell_size(), 3.0);
    assert!(line(&[1.0]).with_cell_size(2.0).is_err());
}

#[test]
fn overflow_is_an_error_only_when_a_true_distance_cannot_be_held() {
    let big = i64::MAX / 2;
    for costs in [[big; 4], [1, big, big, 2]] {
        let grid = line(&costs);
        for error in [grid.distances((0, 0)).unwrap_err(), grid.path((0, 0), (0, 3)).unwrap_err()] {
            assert_eq!((error.kind(), error.cell()), (ErrorKind::Overflow, Some((0, 3).into())));
        }
        assert_eq!(grid.path((0, 0), (0, 2)).unwrap().unwrap().length(), 2 * big);
        assert_eq!(grid.distances(Sources::new((0, 0)).limit(big)).unwrap().get((0, 2)), None);
    }
    // Stepping back from the far end overflows, but no shortest route does that.
    let there_and_back = line(&[big, big, big - 1, i64::MAX, 1]);
    assert_eq!(there_and_back.distances((0, 0)).unwrap().get((0, 2)), Some(2 * big - 1));
    assert_eq!(there_and_back.path((0, 0), (0, 4)).unwrap(), None);

    let late = Sources::new((0, 0)).starts([i64::MAX - 2]);
    assert_eq!(line(&[1, 2, 1]).distances(late).unwrap_err().kind(), ErrorKind::Overflow);
    assert_eq!(line(&[1.0, 1e308, 1e308]).field((0, 0)).unwrap_err().kind(), ErrorKind::Overflow);
    let mean = Grid::from_costs((1, 2), [1.5e308; 2], Moves::Four, CostRule::Mean).unwrap();
    assert_eq!(mean.distances((0, 0)).unwrap().get((0, 1)), Some(1.5e308));
}

#[test]
fn the_algorithm_follows_from_the_steps() {
    let chosen = |costs: [f64; 4], moves, rule| {
        Grid::from_costs((2, 2), costs, moves, rule).unwrap().explain(Query::Path).algorithm()
    };
    assert_eq!(chosen([2.5, 2.5, INF, 2.5], Moves::Eight, CostRule::Enter), Algorithm::Bfs);
    assert_eq!(chosen([2.5; 4], Moves::Four, CostRule::Mean), Algorithm::Bfs);
    assert_eq!(chosen([2.5; 4], Moves::Eight, CostRule::Mean), Algorithm::Dijkstra);
    assert_eq!(chosen([0.0, 1.0, INF, 1.0], Moves::Four, CostRule::Enter), Algorithm::ZeroOneBfs);
    assert_eq!(chosen([0.0, 1.0, 1.0, 1.0], Moves::Four, CostRule::Mean), Algorithm::Dijkstra);
    assert_eq!(chosen([0.0, 1.0, 0.5, 1.0], Moves::Four, CostRule::Enter), Algorithm::Dijkstra);
}

/// A watcher is first called after about 260,000 cells, so one that breaks shows how far a search went.
#[test]
fn short_searches_stop_early_and_long_ones_can_be_interrupted() {
    let mut random = Rng::with_seed(3);
    for (kind, limit) in [(KINDS[0], -1.0), (KINDS[3], 30.0), (KINDS[10], 30.0)] {
        let costs = (0..1_000_000).map(|_| kind(&mut random));
        let grid = Grid::from_costs((1000, 1000), costs, Moves::Four, CostRule::Enter).unwrap();
        floodrun::watch(
            |_| ControlFlow::Break(()),
            || {
                assert_eq!(grid.distances((0, 0)).unwrap_err().kind(), ErrorKind::Interrupted);
                assert_eq!(
                    grid.path((0, 0), (999, 999)).unwrap_err().kind(),
                    ErrorKind::Interrupted
                );
                assert!(grid.distances(Sources::new((500, 500)).limit(limit)).is_ok());
                assert!(grid.path((500, 500), (505, 505)).unwrap().is_some());
            },
        );
    }
}
