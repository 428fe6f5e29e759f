//! A field from a wave: a cell's level is its distance. It takes any sources, and a limit.

use super::super::layout::Stencil;
use super::super::wave::{Lead, spread};
use super::super::{Front, TAKEN};
use super::{Field, PLANES, WORDS_A_PLANE};
use crate::Result;
use crate::runtime::watch::Ticker;
use crate::simd::prefetch;
use crate::simd::{Block, Kernel, Plane};

/// A front of more tiles than this outgrows a 1 MB cache, and it pays to ask for them ahead.
const CACHED_TILES: usize = 1000;

pub(super) struct ByWaves<'a, 'b> {
    pub(super) field: &'a mut Field<'b>,
    /// `(start, index)`, in order of start.
    pub(super) seeds: &'a [(u32, u32)],
    pub(super) limit: u32,
    pub(super) may_give_up: bool,
}

impl Kernel for ByWaves<'_, '_> {
    type Output = Result<bool>;

    #[inline(always)]
    fn run<B: Block>(self) -> Result<bool> {
        match self.field.layout.stencil {
            Stencil::Four => self.levels::<B>(Stencil::Four),
            Stencil::Six => self.levels::<B>(Stencil::Six),
            Stencil::Eight => self.levels::<B>(Stencil::Eight),
        }
    }
}

impl ByWaves<'_, '_> {
    /// Returns whether it ran to the end.
    #[inline(always)]
    fn levels<B: Block>(mut self, stencil: Stencil) -> Result<bool> {
        let (board, layout, bits) = (self.field.board, self.field.layout, self.field.bits);
        let (tiles, clocks) = (self.field.storage.tiles(), self.field.clocks.as_mut_slice());
        let counters: &mut [Plane] =
            bytemuck::cast_slice_mut(self.field.result.as_chunks_mut::<WORDS_A_PLANE>().0);
        let (mut front, mut next) = (Front::new(&layout, 1)?, Front::new(&layout, 2)?);
        let (mut lead, mut ticker) =
            (Lead::new(&layout, self.may_give_up), Ticker::new(layout.shape.len()));
        let mut level = 0;
        while front.len > 0 || !self.seeds.is_empty() {
            if front.len == 0 {
                level = self.seeds[0].0;
            }
            if level > self.limit {
                break;
            }
            while let Some((&(start, index), rest)) = self.seeds.split_first()
                && start == level
            {
                front.seed(tiles, &layout, layout.point(index));
                self.seeds = rest;
            }
            if level > i32::MAX as u32 || !lead.holds(tiles, &[&front], level) {
                return Ok(false);
            }
            ticker.tick(8 * front.len)?;
            let (mut offers, plane) = (next.open(), front.plane % PLANES);
            let is_wide = front.len > CACHED_TILES;
            for (position, &tile) in front.listed().iter().enumerate() {
                if is_wide
                    && let Some(&[near, .., far]) = front.listed().get(position + 6..position + 13)
                {
                    let (near, far) = (clocks[near as usize], far as usize);
                    let flipped = (level - near.first).trailing_zeros().min(7);
                    prefetch(counters, near.end.wrapping_sub(1 + flipped) as usize);
                    prefetch(clocks, far);
                    for around in [far.wrapping_sub(layout.across), far, far + layout.across] {
                        prefetch(tiles.as_flattened(), around.wrapping_mul(PLANES));
                        prefetch(tiles.as_flattened(), around.wrapping_mul(PLANES).wrapping_add(2));
                    }
                }
                let tile = tile as usize;
                let (planes, clock) = (&mut tiles[tile], &mut clocks[tile]);
                clock.start(board, &layout, (tile, planes), level, (counters, bits));
                let taken = B::load(&planes[TAKEN]);
                let cells = B::load(&std::mem::take(&mut planes[plane])).without(taken);
                if cells.is_empty() {
                    continue;
                }
                planes[TAKEN] = taken.or(cells).plane();
                if !clock.advance(level, taken, (counters, bits)) {
                    return Ok(false);
                }
                spread(tiles, &layout, stencil, (tile, cells), &mut offers);
            }
            drop(offers);
            front.len = 0;
            std::mem::swap(&mut front, &mut next);
            level += 1;
        }
        Ok(true)
    }
}
