//! Goal-directed search on tiles, by levels of detour (after Hadlock).
//!
//! With side moves, a route's length is the Manhattan distance to the target plus twice the number
//! of its steps that lead away. Level `k` holds the cells reached with `k` such steps: it floods
//! towards the target for free, whole tiles at a time, and offers every step away to level `k + 1`.
//! That is A* order, so each cell is still claimed at its true distance, by whoever is nearest.
//!
//! It wins where few detours are needed, and gains nothing in a maze.

use super::Offers;
use super::layout::{Layout, Point, Stencil};
use crate::simd::{Block, Plane, SIDE};

pub(super) fn manhattan(from: Point, to: Point) -> usize {
    from.iter().zip(to).map(|(from, to)| from.abs_diff(to)).sum()
}

/// Which way the target lies from the cells of one tile.
pub(super) struct Bearing<B> {
    /// The cells from which a step in each direction leads nearer.
    up: B,
    down: B,
    left: B,
    right: B,
    layer: std::cmp::Ordering,
}

/// Any 16 entries in a row mark the rows before some row.
static ROWS_BEFORE: [u16; 2 * SIDE] = {
    let mut rows = [0; 2 * SIDE];
    let mut row = 0;
    while row < SIDE {
        rows[row] = u16::MAX;
        row += 1;
    }
    rows
};

impl<B: Block> Bearing<B> {
    #[inline(always)]
    pub(super) fn new([layer, top, left]: Point, target: Point) -> Self {
        let rows_before = |row: usize| {
            let count = row.saturating_sub(top).min(SIDE);
            ROWS_BEFORE[SIDE - count..].first_chunk::<SIDE>().unwrap_or(&[0; SIDE])
        };
        let cols_before = |col: usize| ((1_u32 << col.saturating_sub(left).min(SIDE)) - 1) as u16;
        Self {
            up: B::load(&[u16::MAX; SIDE]).without(B::load(rows_before(target[1] + 1))),
            down: B::load(rows_before(target[1])),
            left: B::load(&[!cols_before(target[2] + 1); SIDE]),
            right: B::load(&[cols_before(target[2]); SIDE]),
            layer: target[0].cmp(&layer),
        }
    }

    /// The moves within a layer that lead away from the target instead.
    #[inline(always)]
    pub(super) fn reversed(self) -> Self {
        let all = B::load(&[u16::MAX; SIDE]);
        let (up, down) = (all.without(self.up), all.without(self.down));
        Self { up, down, left: all.without(self.left), right: all.without(self.right), ..self }
    }

    /// `cells`, and every cell of `free` that they reach by steps towards the target.
    #[inline(always)]
    pub(super) fn flood(&self, mut cells: B, free: B) -> B {
        loop {
            let once = self.step(cells, free);
            cells = self.step(once, free);
            if cells.xor(once).is_empty() {
                return cells;
            }
        }
    }

    #[inline(always)]
    fn step(&self, cells: B, free: B) -> B {
        // Masking where steps land, not where they start, keeps the masks off the critical path.
        let across = cells.left::<1>().and(self.left.left::<1>().and(free));
        let across = across.or(cells.right::<1>().and(self.right.right::<1>().and(free)));
        let along =
            cells.up().and(self.up.up().and(free)).or(cells.down().and(self.down.down().and(free)));
        cells.or(across).or(along)
    }

    /// Offers the neighbours of flooded `cells`: nearer ones to `now`, farther ones to `later`.
    #[inline(always)]
    pub(super) fn spread<const PLANES: usize>(
        &self,
        tiles: &mut [[Plane; PLANES]],
        layout: &Layout,
        (tile, cells): (usize, B),
        [now, later]: [&mut Offers; 2],
    ) {
        // After a flood, whatever is still free beside these cells lies farther away.
        let around = cells.left::<1>().or(cells.right::<1>()).or(cells.up()).or(cells.down());
        later.offer_one(tiles, tile, around);
        // A tile's edge is all on one side of the target.
        let sides = [
            (tile - layout.across, cells.spill_up(), !self.up.spill_up().is_empty()),
            (tile + layout.across, cells.spill_down(), !self.down.spill_down().is_empty()),
            (tile - 1, cells.right::<15>(), !self.left.right::<15>().is_empty()),
            (tile + 1, cells.left::<15>(), !self.right.left::<15>().is_empty()),
        ];
        for (tile, cells, nearer) in sides {
            if nearer {
                now.offer_one(tiles, tile, cells)
            } else {
                later.offer_one(tiles, tile, cells)
            }
        }
        if layout.stencil == Stencil::Six {
            for (tile, nearer) in [
                (tile - layout.per_layer, self.layer.is_lt()),
                (tile + layout.per_layer, self.layer.is_gt()),
            ] {
                if nearer {
                    now.offer_one(tiles, tile, cells)
                } else {
                    later.offer_one(tiles, tile, cells)
                }
            }
        }
    }
}
