//! The rows or the columns of a map as one string of bits, on which a straight jump is a bit scan.

use crate::simd::Bits;
use crate::{Result, Shape};

/// Lines laid end to end, with one wall between each two and a line of walls on either side.
pub(super) struct Lines {
    stride: usize,
    open: Bits,
}

/// Lets a window start before the first bit.
const MARGIN: usize = 128;

impl Lines {
    /// The rows, then the columns.
    pub(super) fn of(shape: Shape, cells: &Bits) -> Result<[Self; 2]> {
        let (rows, cols) = if shape.is_empty() { (0, 0) } else { (shape.rows(), shape.cols()) };
        let (mut across, mut down) = (Self::walls(rows, cols)?, Self::walls(cols, rows)?);
        for top in (0..rows).step_by(64) {
            for left in (0..cols).step_by(64) {
                let (mut block, on_map) = ([0; 64], u64::MAX >> (left + 64).saturating_sub(cols));
                for (word, row) in block.iter_mut().zip(top..rows) {
                    *word = cells.window(row * cols + left) & on_map;
                    across.write(row, left, *word);
                }
                transpose(&mut block);
                block
                    .into_iter()
                    .zip(left..cols)
                    .for_each(|(word, col)| down.write(col, top, word));
            }
        }
        Ok([across, down])
    }

    fn walls(count: usize, len: usize) -> Result<Self> {
        Ok(Self { stride: len + 1, open: Bits::zeroed((count + 2) * (len + 1) + MARGIN)? })
    }

    fn write(&mut self, line: usize, along: usize, bits: u64) {
        let at = self.index(line as i64, along as i64);
        let spread = u128::from(bits) << (at % 64);
        self.open.words_mut()[at / 64] |= spread as u64;
        self.open.words_mut()[at / 64 + 1] |= (spread >> 64) as u64;
    }

    pub(super) fn copy(&self) -> Result<Self> {
        Ok(Self { stride: self.stride, open: Bits::clone_of(&self.open)? })
    }

    pub(super) fn set(&mut self, line: i64, along: i64, is_open: bool) {
        self.open.set(self.index(line, along), is_open);
    }

    /// Either coordinate may lie one outside the map.
    #[inline(always)]
    pub(super) fn index(&self, line: i64, along: i64) -> usize {
        ((line + 1) * self.stride as i64 + along + MARGIN as i64) as usize
    }

    #[inline(always)]
    pub(super) fn is_open(&self, at: usize) -> bool {
        self.open.get(at)
    }

    /// How many cells away a jump in the direction `sign` ends: on a wall, or where a side opens
    /// after a wall. If that is beyond `reach`, any number from there on may be returned.
    #[inline(always)]
    pub(super) fn jump(&self, from: usize, sign: i64, reach: usize) -> usize {
        // Each window starts on a cell that has been passed, which leaves it 55 new ones.
        const NEW: usize = 55;
        let mut passed = 0;
        loop {
            let first = if sign > 0 { from + passed } else { from - passed - NEW };
            let [before, own, after] = [first - self.stride, first, first + self.stride]
                .map(|at| self.open.short_window(at));
            let clear = match sign > 0 {
                true => {
                    ((!own | before & !(before << 1) | after & !(after << 1)) >> 1).trailing_zeros()
                }
                false => ((!own | before & !(before >> 1) | after & !(after >> 1)) << (64 - NEW))
                    .leading_zeros(),
            };
            if (clear as usize) < NEW {
                return passed + clear as usize + 1;
            }
            passed += NEW;
            if passed > reach {
                return passed;
            }
        }
    }
}

/// Swaps the two off-diagonal quarters of the square, then those of each quarter, and so on.
fn transpose(block: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let lower_halves = u64::MAX / ((1 << half) + 1);
        for square in block.chunks_exact_mut(2 * half) {
            let (top, bottom) = square.split_at_mut(half);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                let differing = (*top >> half ^ *bottom) & lower_halves;
                *top ^= differing << half;
                *bottom ^= differing;
            }
        }
    }
}
