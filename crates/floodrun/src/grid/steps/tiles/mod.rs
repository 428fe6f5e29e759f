//! The bit-parallel kernels: searches on tiles of 16 × 16 cells, one register each.
//!
//! A front is a list of tiles, each with a plane of the cells offered to it. Working on a tile
//! claims those that are still free, and offers their neighbours, a few shifts away, to the same
//! tile and the ones around it. `wave` does that a level at a time; `detour` heads for a goal.
//!
//! A tile reads its walls when a search first comes to it, and only such tiles are cleared after,
//! so a search costs what it touches. A step costs the same for one cell as for many: on thin
//! fronts these kernels give up, and the queue kernel takes the search over.

mod block;
mod detour;
mod field;
mod layout;
mod race;
mod wave;

pub(super) use field::distances;
pub(super) use layout::Layout;
pub(super) use race::{RaceScratch, Strategy, race};

use crate::{Result, memory};
use block::{Block, Plane};
use layout::Point;

/// Plane 0 of every tile: walls, and cells already claimed. It is empty until the tile is read.
const TAKEN: usize = 0;

/// Whether a kernel may give a search up when it is the wrong one for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Patience {
    WhileItPays,
    #[cfg(test)]
    Endless,
}

/// Zeroed memory for tiles of `PLANES` planes.
struct Storage<const PLANES: usize> {
    /// With room to start on a cache line. An allocation aligned by its type would be zeroed by
    /// hand, where this one costs nothing until it is touched.
    words: Vec<u16>,
    count: usize,
}

impl<const PLANES: usize> Storage<PLANES> {
    const LINE: usize = 64;

    fn new(layout: &Layout) -> Result<Self> {
        let words = memory::zeroed(layout.count * PLANES * block::SIDE + Self::LINE)?;
        Ok(Self { words, count: layout.count })
    }

    fn tiles(&mut self) -> &mut [[Plane; PLANES]] {
        let skip = self.words.as_ptr().addr().wrapping_neg() % Self::LINE / 2;
        &mut self.words[skip..].as_chunks_mut().0.as_chunks_mut().0[..self.count]
    }
}

/// The tiles that have cells on offer in one of their planes. None is listed twice.
struct Front {
    plane: usize,
    /// Room for every tile, and one more, since a tile is written before it is known to count.
    tiles: Vec<u32>,
    len: usize,
}

impl Front {
    fn new(layout: &Layout, plane: usize) -> Result<Self> {
        Ok(Self { plane, tiles: memory::zeroed(layout.count + 1)?, len: 0 })
    }

    fn listed(&self) -> &[u32] {
        &self.tiles[..self.len]
    }

    /// A view whose fields can stay in registers. It hands the length back when dropped.
    #[inline(always)]
    fn open<const PLANES: usize>(&mut self) -> Offers<'_> {
        assert!(self.plane < PLANES);
        Offers { plane: self.plane, len: self.len, tiles: &mut self.tiles, home: &mut self.len }
    }

    /// Offers one cell.
    fn seed<const PLANES: usize>(
        &mut self,
        tiles: &mut [[Plane; PLANES]],
        layout: &Layout,
        point: Point,
    ) {
        let tile = layout.tile(point);
        let offered = &mut tiles[tile][self.plane];
        self.tiles[self.len] = tile as u32;
        self.len += usize::from(*offered == Plane::default());
        layout::mark(offered, point);
    }
}

struct Offers<'a> {
    plane: usize,
    tiles: &'a mut [u32],
    len: usize,
    home: &'a mut usize,
}

impl Offers<'_> {
    /// Offers those of `cells` that are not taken, without a branch.
    #[inline(always)]
    fn offer<B: Block, const PLANES: usize>(
        &mut self,
        tiles: &mut [[Plane; PLANES]],
        tile: usize,
        cells: B,
    ) {
        let planes = &mut tiles[tile];
        let cells = cells.without(B::load(&planes[TAKEN]));
        let before = B::load(&planes[self.plane]);
        planes[self.plane] = before.or(cells).plane();
        self.tiles[self.len] = tile as u32;
        self.len += usize::from(before.is_empty() & !cells.is_empty());
    }
}

impl Drop for Offers<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.home = self.len;
    }
}
