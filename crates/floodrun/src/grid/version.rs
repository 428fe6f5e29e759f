//! Which parts of a grid have been edited, so that a flow field can catch up without reading the rest.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Result;
use crate::runtime::memory;

/// A map's cells in runs of equal length. There are about as many runs as a run has cells, so that
/// to go over one run, and over a summary of each, are both quick.
#[derive(Clone, Copy)]
pub(crate) struct Blocks {
    cells: usize,
    shift: u32,
}

impl Blocks {
    pub(crate) fn new(cells: usize) -> Self {
        Self { cells, shift: cells.max(1).ilog2().div_ceil(2) }
    }

    pub(crate) fn count(self) -> usize {
        self.cells.div_ceil(1 << self.shift)
    }

    pub(crate) fn of(self, cell: u32) -> usize {
        cell as usize >> self.shift
    }

    pub(crate) fn cells(self, block: usize) -> Range<usize> {
        block << self.shift..self.cells.min((block + 1) << self.shift)
    }
}

/// Two grids with the same origin are alike in each block that has the same stamp in both.
#[derive(Clone)]
pub(crate) struct Version {
    origin: u64,
    blocks: Blocks,
    /// That of the last edit in each block, or 0. It is empty until the first edit.
    stamps: Vec<u64>,
}

/// A number that no other edit or grid in this process has.
fn new_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

impl Version {
    pub(super) fn new(cells: usize) -> Self {
        Self { origin: new_stamp(), blocks: Blocks::new(cells), stamps: Vec::new() }
    }

    pub(super) fn record(&mut self, cells: impl Iterator<Item = u32>) -> Result<()> {
        if self.stamps.is_empty() {
            self.stamps = memory::zeroed(self.blocks.count())?;
        }
        let stamp = new_stamp();
        cells.for_each(|cell| self.stamps[self.blocks.of(cell)] = stamp);
        Ok(())
    }

    /// The cells that may differ from those of `other`; `None` if the two grids are not related.
    pub(crate) fn differences(&self, other: &Self) -> Option<impl Iterator<Item = usize>> {
        let stamp = |version: &Self, block: usize| version.stamps.get(block).copied().unwrap_or(0);
        let blocks = (0..self.blocks.count())
            .filter(move |&block| stamp(self, block) != stamp(other, block));
        (self.origin == other.origin).then(|| blocks.flat_map(|block| self.blocks.cells(block)))
    }
}
