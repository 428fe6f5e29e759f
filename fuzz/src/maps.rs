//! A map from the fuzzer's bytes, so that a small change to them is a small change to its walls.

use fastrand::Rng;
use floodrun::{Moves, Shape};
use testkit::grid::PlainGrid;

/// The map, and a generator for the places on it.
pub fn decode(bytes: &[u8]) -> Option<(PlainGrid, Rng)> {
    let (&[layers, rows, cols, moves, high, low], walls) = bytes.split_first_chunk()?;
    let mut random = Rng::with_seed(u16::from_be_bytes([high, low]).into());
    let side = |byte: u8, most: usize| usize::from(byte) % most + 1;
    let shape: Shape = match layers {
        ..200 => (side(rows, 40), side(cols, 132)).into(),
        _ => (side(layers, 4), side(rows, 18), side(cols, 34)).into(),
    };
    let mut reach = || random.i32(-3..=3);
    let moves = match moves % 8 {
        0..4 => Moves::Four,
        4..6 => Moves::Eight,
        6 => Moves::Knight,
        _ if shape.is_3d() => Moves::Offsets3d(vec![(reach(), reach(), reach()), (0, 0, 1)]),
        _ => Moves::Offsets((0..5).map(|_| (reach(), reach())).collect()),
    };
    let bits = walls.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 0));
    let mut open: Vec<bool> =
        bits.cycle().chain(std::iter::repeat(true)).take(shape.len()).collect();
    open[random.usize(..shape.len())] = true;
    Some((PlainGrid::new(shape, open, moves), random))
}
