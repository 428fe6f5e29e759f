//! The queue of a search that goes strictly in order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Result;
use crate::grid::costs::Amount;
use crate::runtime::memory;

/// Cells by label, and first come first served among equals, so that free cells are crossed
/// breadth first.
#[derive(Default)]
pub(super) struct Heap {
    entries: BinaryHeap<Reverse<u128>>,
    arrivals: u32,
}

impl Heap {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.arrivals = 0;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, label: impl Amount, cell: u32) -> Result<()> {
        self.entries.try_reserve(1).map_err(|_| memory::refused::<u128>(self.len()))?;
        self.arrivals = self.arrivals.wrapping_add(1);
        let tail = u64::from(self.arrivals) << 32 | u64::from(cell);
        self.entries.push(Reverse(u128::from(label.rank()) << 64 | u128::from(tail)));
        Ok(())
    }

    /// The first cell that still holds the label it was pushed with, and that label.
    #[inline(always)]
    pub(super) fn pop<L: Amount>(&mut self, label_of: impl Fn(usize) -> L) -> Option<(u32, L)> {
        loop {
            let Reverse(entry) = self.entries.pop()?;
            let label = label_of(entry as u32 as usize);
            if label.rank() == (entry >> 64) as u64 {
                return Some((entry as u32, label));
            }
        }
    }
}
