//! Runs of open cells of one value, numbered from 1 in reading order.

use super::contacts::{KeepEqual, WORDS, contacts};
use crate::Result;
use crate::grid::Board;
use crate::grid::neighbours::Move;
use crate::runtime::memory;
use crate::simd::Bits;

pub(super) struct Runs<'a> {
    pub(super) board: &'a Board,
    /// The first cell of each run.
    pub(super) starts: Bits,
    /// How many runs start before each word, and after the last.
    pub(super) before: Vec<u32>,
}

impl<'a> Runs<'a> {
    /// `along` is the move from a cell to the one before it, if there is such a move.
    #[inline(always)]
    pub(super) fn new(
        board: &'a Board,
        keep_equal: &KeepEqual,
        along: Option<&Move>,
    ) -> Result<Self> {
        let mut starts = Bits::clone_of(&board.open)?;
        if let Some(step) = along {
            let mut follow = [0; WORDS];
            for (number, words) in starts.words_mut().chunks_mut(WORDS).enumerate() {
                contacts(&mut follow, board, keep_equal, number * WORDS * 64, step);
                words.iter_mut().zip(&follow).for_each(|(word, follow)| *word &= !follow);
            }
        }
        let (mut before, mut count) = (memory::filled(starts.words().len(), 0)?, 0);
        for (before, word) in before.iter_mut().zip(starts.words()) {
            *before = count;
            count += word.count_ones();
        }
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

    /// The number of cells that have each of `count` labels, given those of the runs.
    #[inline(always)]
    pub(super) fn sizes(&self, labels: &[u32], count: usize) -> Result<Vec<u32>> {
        let mut sizes = memory::filled(count + 1, 0)?;
        // A run ends where the next begins, counting open cells only.
        let (mut run, mut began, mut passed) = (0, 0, 0);
        let (open, starts) = (self.board.open.words().chunks(8), self.starts.words().chunks(8));
        for (open, starts) in open.zip(starts) {
            // Inside a large region the label stays the same, and its runs can count as one.
            let more = starts.iter().map(|starts| starts.count_ones() as usize).sum::<usize>();
            let is_one =
                labels[run..=run + more].iter().fold(true, |all, &it| all & (it == labels[run]));
            run += if is_one { more } else { 0 };
            for (&open, &(mut starts)) in open.iter().zip(starts) {
                while starts != 0 && !is_one {
                    let begins = passed + (open & !starts & (starts - 1)).count_ones();
                    sizes[labels[run] as usize] += begins - began;
                    (run, began, starts) = (run + 1, begins, starts & (starts - 1));
                }
                passed += open.count_ones();
            }
        }
        sizes[labels[run] as usize] += passed - began;
        sizes.remove(0);
        Ok(sizes)
    }
}
