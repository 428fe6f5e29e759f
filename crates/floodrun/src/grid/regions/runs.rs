//! Runs of open cells, numbered from 1 in reading order.

use super::stripes::Origins;
use crate::Result;
use crate::grid::Board;
use crate::grid::neighbours::Move;
use crate::runtime::memory;
use crate::simd::{Bits, Cpu};

pub(super) struct Runs<'a> {
    pub(super) board: &'a Board,
    /// The first cell of each run.
    pub(super) starts: Bits,
    /// How many runs start before each word, and after the last.
    pub(super) before: Vec<u32>,
}

impl<'a> Runs<'a> {
    /// `along` is the move from a cell to the one before it, if there is such a move.
    pub(super) fn new(cpu: Cpu, board: &'a Board, along: Option<&Move>) -> Result<Self> {
        let mut origins = along.map(|step| Origins::new(step, board.shape, 0));
        let mut starts = Bits::clone_of(&board.open)?;
        let mut before = memory::filled(starts.words().len(), 0)?;
        cpu.run(
            #[inline(always)]
            |_| {
                let (mut count, mut carry) = (0, 0);
                for (word, before) in starts.words_mut().iter_mut().zip(&mut before) {
                    let follows = *word << 1 | std::mem::replace(&mut carry, *word >> 63);
                    if let Some(origins) = &mut origins {
                        *word &= !(follows & origins.next_word());
                    }
                    *before = count;
                    count += word.count_ones();
                }
            },
        );
        Ok(Self { board, starts, before })
    }

    pub(super) fn word_count(&self) -> usize {
        self.board.shape.len().div_ceil(64)
    }

    pub(super) fn count(&self) -> usize {
        self.before[self.word_count()] as usize
    }

    /// How many runs start before `index`, and the starts in the 64 cells from there on.
    #[inline(always)]
    pub(super) fn window(&self, index: isize) -> (u32, u64) {
        let at = index.max(0) as usize;
        let earlier = self.starts.words()[at / 64] & ((1 << (at % 64)) - 1);
        (self.before[at / 64] + earlier.count_ones(), self.starts.signed_window(index))
    }

    /// Calls `visit(run, number of cells)` for each run.
    #[inline(always)]
    pub(super) fn for_each_length(&self, cpu: Cpu, mut visit: impl FnMut(usize, u32)) {
        cpu.run(
            #[inline(always)]
            |_| {
                // A run ends where the next begins, counting open cells only.
                let (mut run, mut began, mut passed) = (0, 0, 0);
                for (&open, &starts) in self.board.open.words().iter().zip(self.starts.words()) {
                    let mut starts = starts;
                    while starts != 0 {
                        let begins = passed + (open & !starts & (starts - 1)).count_ones();
                        if run > 0 {
                            visit(run, begins - began);
                        }
                        (run, began, starts) = (run + 1, begins, starts & (starts - 1));
                    }
                    passed += open.count_ones();
                }
                if run > 0 {
                    visit(run, passed - began);
                }
            },
        );
    }
}
