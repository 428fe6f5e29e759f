//! Breadth-first search on tiles, a level at a time.
//!
//! Every cell claimed at one level offers its neighbours for the next, so levels are distances. A
//! front crosses a tile in about 31 steps, at eight cells a step, however many sources there are.

use super::layout::{Layout, Stencil};
use super::{Front, Offers};
use crate::simd::{Block, Plane};

/// Offers the neighbours of `cells`, which lie in `tile`, away from the ring.
#[inline(always)]
pub(super) fn spread<B: Block, const PLANES: usize>(
    tiles: &mut [[Plane; PLANES]],
    layout: &Layout,
    stencil: Stencil,
    (tile, cells): (usize, B),
    next: &mut Offers,
) {
    let reach = (layout.across as u32).max(1);
    let (tile, below) = (tile as u32, reach as isize);
    let beside = cells.left::<1>().or(cells.right::<1>());
    let (left, right) = (cells.right::<15>(), cells.left::<15>());
    if stencil == Stencil::Eight {
        let wide = beside.or(cells);
        let sides = [(-1, tall(left)), (0, tall(wide)), (1, tall(right))];
        next.offer(tiles, (tile, 1), sides);
        next.offer(tiles, (tile, reach), [(-below, wide.spill_up()), (below, wide.spill_down())]);
        if !left.or(right).spill_up().or(left.or(right).spill_down()).is_empty() {
            next.offer(tiles, (tile - reach, 1), [(-1, left.spill_up()), (1, right.spill_up())]);
            next.offer(
                tiles,
                (tile + reach, 1),
                [(-1, left.spill_down()), (1, right.spill_down())],
            );
        }
        return;
    }
    let within = beside.or(cells.up()).or(cells.down());
    let sides = [
        (-below, cells.spill_up()),
        (-1, left),
        (0, within),
        (1, right),
        (below, cells.spill_down()),
    ];
    next.offer(tiles, (tile, reach), sides);
    if stencil == Stencil::Six {
        let reach = layout.per_layer as u32;
        next.offer(tiles, (tile, reach), [(-(reach as isize), cells), (reach as isize, cells)]);
    }
}

/// `cells`, and those above and below them.
#[inline(always)]
fn tall<B: Block>(cells: B) -> B {
    cells.or(cells.up()).or(cells.down())
}

/// Keeps count of how far a wave is ahead of the queue kernel, in the time that takes for a cell.
pub(super) struct Lead {
    cells: i64,
    may_give_up: bool,
}

impl Lead {
    /// Counting cells is not free, so only one level in this many is looked at.
    const SAMPLE: u32 = 16;

    /// The allowance lets a search that starts in a corridor get out of it.
    pub(super) fn new(layout: &Layout, may_give_up: bool) -> Self {
        Self { cells: (layout.shape.len() / 512) as i64, may_give_up }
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
        self.cells >= 0 || !self.may_give_up
    }
}
