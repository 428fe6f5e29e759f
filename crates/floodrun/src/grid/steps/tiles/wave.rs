//! Breadth-first search on tiles, a level at a time.
//!
//! Every cell claimed at one level offers its neighbours for the next, so levels are distances. A
//! front crosses a tile in about 31 steps, at eight cells a step, however many sources there are.

use super::block::{Block, Plane};
use super::layout::{Layout, Stencil};
use super::{Front, Offers, Patience};

/// Offers the neighbours of `cells`, which lie in `tile`, away from the ring.
#[inline(always)]
pub(super) fn spread<B: Block, const PLANES: usize>(
    tiles: &mut [[Plane; PLANES]],
    layout: &Layout,
    stencil: Stencil,
    (tile, cells): (usize, B),
    next: &mut Offers,
) {
    let (above, below) = (tile - layout.across, tile + layout.across);
    let beside = cells.left::<1>().or(cells.right::<1>());
    if stencil == Stencil::Eight {
        let columns = [
            (tile - 1, cells.right::<15>()),
            (tile, beside.or(cells)),
            (tile + 1, cells.left::<15>()),
        ];
        for (tile, wide) in columns {
            next.offer(tiles, tile, wide.or(wide.up()).or(wide.down()));
        }
        next.offer(tiles, above, columns[1].1.spill_up());
        next.offer(tiles, below, columns[1].1.spill_down());
        let corners = columns[0].1.or(columns[2].1);
        if !corners.spill_up().or(corners.spill_down()).is_empty() {
            for (tile, wide) in [columns[0], columns[2]] {
                next.offer(tiles, tile - layout.across, wide.spill_up());
                next.offer(tiles, tile + layout.across, wide.spill_down());
            }
        }
        return;
    }
    next.offer(tiles, above, cells.spill_up());
    next.offer(tiles, tile - 1, cells.right::<15>());
    next.offer(tiles, tile, beside.or(cells.up()).or(cells.down()));
    next.offer(tiles, tile + 1, cells.left::<15>());
    next.offer(tiles, below, cells.spill_down());
    if stencil == Stencil::Six {
        next.offer(tiles, tile - layout.per_layer, cells);
        next.offer(tiles, tile + layout.per_layer, cells);
    }
}

/// Keeps count of how far a wave is ahead of the queue kernel, in the time that takes for a cell.
pub(super) struct Lead {
    cells: i64,
    patience: Patience,
}

impl Lead {
    /// Counting cells is not free, so only one level in this many is looked at.
    const SAMPLE: u32 = 16;

    /// The allowance lets a search that starts in a corridor get out of it.
    pub(super) fn new(layout: &Layout, patience: Patience) -> Self {
        Self { cells: (layout.shape.len() / 512) as i64, patience }
    }

    /// Whether to go on, after a look at the fronts about to be worked on.
    #[inline(always)]
    pub(super) fn holds<const PLANES: usize>(
        &mut self,
        tiles: &[[Plane; PLANES]],
        fronts: &[&Front],
        level: u32,
    ) -> bool {
        if level % Self::SAMPLE == Self::SAMPLE - 1 {
            for front in fronts {
                for &tile in front.listed() {
                    let words: [u64; 4] = bytemuck::cast(tiles[tile as usize][front.plane]);
                    let cells: u32 = words.iter().map(|word| word.count_ones()).sum();
                    // A step on a tile takes about as long as the queue takes for two cells.
                    self.cells += i64::from(Self::SAMPLE) * (i64::from(cells) - 2);
                }
            }
        }
        self.cells >= 0 || self.patience != Patience::WhileItPays
    }
}
