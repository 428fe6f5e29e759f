//! A field from one source: a cell's level is the number of its route's steps towards the source,
//! and its distance is twice that plus the Manhattan distance.
//!
//! All the steps away are taken at once, so a tile is visited once for each level that it holds:
//! a few times in open country, where a wave needs 31. Among dense walls it holds more than that.

use super::super::detour::{Bearing, manhattan};
use super::super::layout::Point;
use super::super::{Front, TAKEN};
use super::{Field, PLANES, WORDS_A_PLANE};
use crate::Result;
use crate::runtime::watch::Ticker;
use crate::simd::{Block, Kernel, Plane, SIDE};

/// Past this many visits a tile, a wave would have been done.
const MOST_VISITS: usize = 16;

pub(super) struct ByDetours<'a, 'b> {
    pub(super) field: &'a mut Field<'b>,
    pub(super) source: Point,
    pub(super) may_give_up: bool,
}

impl Kernel for ByDetours<'_, '_> {
    /// Whether it ran to the end.
    type Output = Result<bool>;

    #[inline(always)]
    fn run<B: Block>(self) -> Result<bool> {
        let Self { field, source, may_give_up } = self;
        let (board, layout, bits) = (field.board, field.layout, field.bits);
        let (tiles, clocks) = (field.storage.tiles(), field.clocks.as_mut_slice());
        let counters: &mut [Plane] =
            bytemuck::cast_slice_mut(field.result.as_chunks_mut::<WORDS_A_PLANE>().0);
        let home = layout.corner(layout.tile(source));
        let radius = |tile: u32| manhattan(layout.corner(tile as usize), home) / SIDE;
        let (mut front, mut later) = (Front::new(&layout, 1)?, Front::new(&layout, 2)?);
        let (mut ring, mut outer) = (Front::new(&layout, 1)?, Front::new(&layout, 1)?);
        let (mut level, mut visits, mut ticker) = (0, 0, Ticker::new(layout.shape.len()));
        front.seed(tiles, &layout, source);
        while front.len > 0 {
            // A step away leads to the next ring of tiles, so outwards each is visited only once.
            // The level before has left them nearly in that order.
            let (mut waiting, mut reach) = (front.listed(), 0);
            (ring.plane, outer.plane) = (front.plane, front.plane);
            while ring.len > 0 || !waiting.is_empty() {
                reach = if ring.len == 0 { radius(waiting[0]) } else { reach + 1 };
                let count = waiting.iter().take_while(|&&tile| radius(tile) <= reach).count();
                let due = waiting.split_off(..count).unwrap_or(&[]);
                let (mut onwards, mut detours) = (outer.open(), later.open());
                for &tile in due.iter().chain(ring.listed()) {
                    let tile = tile as usize;
                    let (planes, clock) = (&mut tiles[tile], &mut clocks[tile]);
                    clock.start(board, &layout, (tile, planes), level, (counters, bits));
                    let taken = B::load(&planes[TAKEN]);
                    let offered = B::load(&std::mem::take(&mut planes[front.plane % PLANES]));
                    if offered.without(taken).is_empty() {
                        continue;
                    }
                    let bearing = Bearing::<B>::new(layout.corner(tile), source).reversed();
                    let free = taken.not();
                    let cells = bearing.flood(offered.and(free), free);
                    planes[TAKEN] = taken.or(cells).plane();
                    if !clock.advance(level, taken, (counters, bits)) {
                        return Ok(false);
                    }
                    bearing.spread(tiles, &layout, (tile, cells), [&mut onwards, &mut detours]);
                }
                drop((onwards, detours));
                visits += count + ring.len;
                ticker.tick(64 * (count + ring.len))?;
                ring.len = 0;
                std::mem::swap(&mut ring, &mut outer);
            }
            if visits > MOST_VISITS * layout.count && may_give_up {
                return Ok(false);
            }
            front.len = 0;
            std::mem::swap(&mut front, &mut later);
            level += 1;
        }
        Ok(true)
    }
}
