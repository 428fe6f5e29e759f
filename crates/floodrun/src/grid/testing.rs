//! Bridges the testkit to the kernels. It links its own copy of this crate, whose types differ.

use std::sync::Arc;

use fastrand::Rng;
use testkit::grid::PlainGrid;

use super::Board;
use crate::simd::Bits;
use crate::{Moves, Shape};

/// Seeded maps, each with its own generator: half with side moves, the rest with any.
pub(crate) fn random_maps(count: u64) -> impl Iterator<Item = (Rng, PlainGrid)> {
    (0..if cfg!(miri) { 2 } else { count }).map(|seed| {
        let mut random = Rng::with_seed(seed);
        let map = match seed % 2 {
            0 => PlainGrid::random(&mut random, Default::default()),
            _ => PlainGrid::random_with_any_moves(&mut random),
        };
        (random, map)
    })
}

pub(crate) fn board_of(map: &PlainGrid) -> Board {
    let (layers, rows, cols) = (map.shape.layers(), map.shape.rows(), map.shape.cols());
    let shape: Shape =
        if map.shape.is_3d() { (layers, rows, cols).into() } else { (rows, cols).into() };
    let offsets = map.offsets.iter().map(|offset| offset.map(|step| step as i32));
    let moves = match map.moves.to_string().as_str() {
        "4" => Moves::Four,
        "8" => Moves::Eight,
        "knight" => Moves::Knight,
        _ if shape.is_3d() => Moves::Offsets3d(offsets.map(Into::into).collect()),
        _ => Moves::Offsets(offsets.map(|[_, row, col]| (row, col)).collect()),
    };
    let open = Bits::from_fn(shape.len(), |index| map.open[index]).unwrap();
    Board::new(shape, Arc::new(open), moves).unwrap()
}
