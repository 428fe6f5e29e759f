//! Every level of a search, kept for walking the route back: four bytes a state, and no parents.

use crate::Result;
use crate::runtime::budget::Budget;
use crate::runtime::memory;

/// Blocks grow to this many words and no further, so that the last wastes little of the budget.
const LARGEST_BLOCK: usize = 1 << 22;

/// A sheet and a rank on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Standing {
    pub(super) sheet: u32,
    pub(super) rank: u32,
}

/// States that differ only in their cells: `slots[start..end]` of their level.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) standing: Standing,
    /// Their standing as they entered their cells, before a wall was paid for or a key picked up.
    pub(super) entered: Standing,
    pub(super) start: u32,
    pub(super) end: u32,
}

const RUN_WORDS: usize = 6;

/// Each level is its slots, its runs, and how many there are of both. Growing copies nothing.
#[derive(Default)]
pub(super) struct Trail {
    full: Vec<Vec<u32>>,
    last: Vec<u32>,
}

impl Trail {
    #[inline(always)]
    pub(super) fn push(&mut self, slots: &[u32], runs: &[Run], budget: &mut Budget) -> Result<()> {
        let words = slots.len() + RUN_WORDS * runs.len() + 2;
        if self.last.capacity() - self.last.len() < words {
            let wanted = (self.last.capacity() * 8).clamp(1 << 9, LARGEST_BLOCK);
            let capacity = wanted.min(budget.share(size_of::<u32>())).max(words);
            budget.spend(capacity, size_of::<u32>())?;
            self.full.push(std::mem::replace(&mut self.last, memory::reserved(capacity)?));
        }
        self.last.extend_from_slice(slots);
        for &Run { standing, entered, start, end } in runs {
            self.last.extend([
                standing.sheet,
                standing.rank,
                entered.sheet,
                entered.rank,
                start,
                end,
            ]);
        }
        self.last.extend([slots.len() as u32, runs.len() as u32]);
        Ok(())
    }

    /// The slots and runs of each level, from the last to the first.
    pub(super) fn backwards(&self) -> impl Iterator<Item = (&[u32], impl Iterator<Item = Run>)> {
        let run = |&[sheet, rank, first_sheet, first_rank, start, end]: &[u32; RUN_WORDS]| {
            let entered = Standing { sheet: first_sheet, rank: first_rank };
            Run { standing: Standing { sheet, rank }, entered, start, end }
        };
        self.full.iter().chain([&self.last]).rev().flat_map(move |block| {
            let mut words = &block[..];
            std::iter::from_fn(move || {
                let (rest, &[slot_count, run_count]) = words.split_last_chunk()?;
                let (rest, runs) = rest.split_at(rest.len() - RUN_WORDS * run_count as usize);
                let slots;
                (words, slots) = rest.split_at(rest.len() - slot_count as usize);
                Some((slots, runs.as_chunks().0.iter().map(run)))
            })
        })
    }
}
