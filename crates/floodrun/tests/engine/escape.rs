//! Escapes through the public API, whichever kernels answer them.

use fastrand::Rng;
use floodrun::{Cell, ErrorKind, Exits, Grid, Moves};
use floodrun_maps::Family;
use testkit::checks::steps as check;
use testkit::escape::Escape;
use testkit::grid::PlainGrid;

/// The time for a map drawn with `S`, `D`, `*` and `X`, and `/` between rows.
fn time(drawing: &str) -> Option<u32> {
    let rows: Vec<&str> = drawing.split('/').map(str::trim).collect();
    let find = |symbol: char| -> Vec<(usize, usize)> {
        let in_row = |row: usize| rows[row].match_indices(symbol).map(move |(col, _)| (row, col));
        (0..rows.len()).flat_map(in_row).collect()
    };
    let route = Grid::from_rows(&rows).unwrap().escape(find('S')[0], find('D'), find('*')).unwrap();
    route.map(|route| route.length())
}

#[test]
fn every_hazard_cell_spreads() {
    assert_eq!(time("*X.D / XX.. / S..*"), None);
}

#[test]
fn a_tie_with_the_hazard_is_lost() {
    assert_eq!(time("S.D / X*X"), None);
}

#[test]
fn the_hazard_never_enters_an_exit() {
    assert_eq!(time("S..D*"), Some(3));
}

#[test]
fn with_no_hazard_an_escape_is_a_path() {
    assert_eq!(time("S.D"), Some(2));
}

#[test]
fn a_farther_side_of_the_exit_counts_when_the_nearer_is_flooded() {
    assert_eq!(time("X*XX / ..DX / SX.X / ...X"), Some(5));
}

#[test]
fn a_start_on_a_hazard_is_lost_and_one_on_an_exit_takes_no_time() {
    let grid = Grid::from_rows(["..."]).unwrap();
    assert_eq!(grid.escape((0, 0), Exits::edge(), (0, 0)).unwrap(), None);
    let route = grid.escape((0, 0), (0, 0), (0, 1)).unwrap().unwrap();
    assert_eq!((route.length(), route.places().len()), (0, 1));
}

#[test]
fn bad_places_are_errors_that_name_the_cell() {
    let grid = Grid::from_rows(["..#"]).unwrap();
    let failures = [
        (grid.escape((0, 2), (0, 0), None), ErrorKind::OnWall, Some((0, 2))),
        (grid.escape((0, 0), (0, 1), (0, 2)), ErrorKind::OnWall, Some((0, 2))),
        (grid.escape((0, 0), (1, 0), None), ErrorKind::OutOfBounds, Some((1, 0))),
        (grid.escape((0, 0), (0, 1), (0, 1)), ErrorKind::HazardOnExit, Some((0, 1))),
        (grid.escape((0, 0), None, None), ErrorKind::NoExit, None),
    ];
    for (result, kind, cell) in failures {
        let error = result.unwrap_err();
        assert_eq!((error.kind(), error.cell()), (kind, cell.map(Cell::from)));
    }
}

#[test]
fn escapes_and_floods_agree_with_the_simulation_for_any_moves() {
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let map = PlainGrid::random_with_any_moves(random);
        let (grid, escape) = (map.grid(), Escape::random(random, map));
        check::flood(&grid, &escape);
    }
}

#[test]
fn kernels_hand_large_maps_over_without_changing_the_answer() {
    let random = &mut Rng::with_seed(1);
    for family in Family::ALL {
        for moves in [Moves::Four, Moves::Eight] {
            let open = family.generate(270, 301, 1).unwrap().open;
            let map = PlainGrid::new((270, 301).into(), open, moves);
            let grid = map.grid();
            for _ in 0..10 {
                check::escape(&grid, &Escape::random(random, map.clone()));
            }
        }
    }
}

#[test]
fn more_moves_than_a_byte_can_number_still_give_a_route() {
    let far = (-9..=9).flat_map(|row| (-9..=9).map(move |col| (row, col)));
    let random = &mut Rng::with_seed(1);
    let open = (0..60 * 60).map(|_| random.u8(..30) == 0).collect();
    let map = PlainGrid::new((60, 60).into(), open, Moves::Offsets(far.collect()));
    let grid = map.grid();
    let escaped =
        (0..40).filter_map(|_| check::escape(&grid, &Escape::random(random, map.clone())));
    assert!(escaped.count() > 5);
}
