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
mod front;
mod layout;
mod race;
mod wave;

pub(super) use field::distances;
pub(super) use layout::Layout;
pub(super) use race::{RaceScratch, race};

use crate::Result;
use block::Plane;
use front::{Front, Offers};

/// Plane 0 of every tile: walls, and cells already claimed. It is empty until the tile is read.
const TAKEN: usize = 0;

/// The order in which a search takes the cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Strategy {
    /// Towards the exits, or away from one source, as far as each number of detours allows.
    Detours,
    /// Outwards from everyone, a move at a time.
    Waves,
}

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

    /// `zeroed` is one of [`crate::memory`]'s: for a search that touches most tiles, or few.
    fn new(layout: &Layout, zeroed: fn(usize) -> Result<Vec<u16>>) -> Result<Self> {
        let words = zeroed(layout.count * PLANES * block::SIDE + Self::LINE)?;
        Ok(Self { words, count: layout.count })
    }

    fn tiles(&mut self) -> &mut [[Plane; PLANES]] {
        let skip = self.words.as_ptr().addr().wrapping_neg() % Self::LINE / 2;
        &mut self.words[skip..].as_chunks_mut().0.as_chunks_mut().0[..self.count]
    }
}
