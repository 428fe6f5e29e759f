//! The rows or the columns of a map as one string of bits, on which a straight jump is a bit scan.

use crate::runtime::memory;
use crate::simd::Bits;
use crate::{Result, Shape};

/// Lines laid end to end, with one wall between each two and a line of walls on either side.
pub(super) struct Lines {
    stride: usize,
    open: Vec<u64>,
    /// Where a jump ends, going up the indices and going down: on a wall, or where a side opens.
    stops: [Vec<u64>; 2],
}

/// Lets a window start before the first bit.
const MARGIN: usize = 128;

impl Lines {
    pub(super) fn rows(shape: Shape, cells: &Bits) -> Result<Self> {
        let (rows, cols) = if shape.is_empty() { (0, 0) } else { (shape.rows(), shape.cols()) };
        let mut lines = Self::walls(rows, cols)?;
        for row in 0..rows {
            for col in (0..cols).step_by(64) {
                lines.write(row, col, cells.window(row * cols + col) & low_bits(cols - col));
            }
        }
        lines.with_stops()
    }

    pub(super) fn columns(shape: Shape, cells: &Bits) -> Result<Self> {
        let (rows, cols) = if shape.is_empty() { (0, 0) } else { (shape.rows(), shape.cols()) };
        let mut lines = Self::walls(cols, rows)?;
        for left in (0..cols).step_by(64) {
            for top in (0..rows).step_by(64) {
                let mut block = [0; 64];
                for (word, row) in block.iter_mut().zip(top..rows) {
                    *word = cells.window(row * cols + left);
                }
                transpose(&mut block);
                for (word, col) in block.into_iter().zip(left..cols) {
                    lines.write(col, top, word);
                }
            }
        }
        lines.with_stops()
    }

    fn walls(count: usize, len: usize) -> Result<Self> {
        let stride = len + 1;
        let open = memory::filled(((count + 2) * stride + 3 * MARGIN) / 64, 0)?;
        Ok(Self { stride, open, stops: [Vec::new(), Vec::new()] })
    }

    fn write(&mut self, line: usize, along: usize, bits: u64) {
        let at = self.index(line as i64, along as i64);
        let spread = u128::from(bits) << (at % 64);
        self.open[at / 64] |= spread as u64;
        self.open[at / 64 + 1] |= (spread >> 64) as u64;
    }

    fn with_stops(mut self) -> Result<Self> {
        self.stops = [memory::zeroed(self.open.len())?, memory::zeroed(self.open.len())?];
        (0..self.open.len()).for_each(|word| self.find_stops(word));
        Ok(self)
    }

    #[inline(always)]
    fn find_stops(&mut self, word: usize) {
        let Self { stride, open, stops } = self;
        for (stops, behind) in stops.iter_mut().zip([-1, 1]) {
            let opens =
                |at: usize| window(open, at) & !window(open, at.wrapping_add_signed(behind));
            stops[word] = match open[word] {
                0 => u64::MAX,
                cells => !cells | opens(word * 64 - *stride) | opens(word * 64 + *stride),
            };
        }
    }

    pub(super) fn copy(&self) -> Result<Self> {
        let stops = [memory::copied(&self.stops[0])?, memory::copied(&self.stops[1])?];
        Ok(Self { stride: self.stride, open: memory::copied(&self.open)?, stops })
    }

    /// Changes a cell, and the stops among it and the eight around it.
    pub(super) fn set(&mut self, line: i64, along: i64, is_open: bool) {
        let at = self.index(line, along);
        self.open[at / 64] =
            self.open[at / 64] & !(1 << (at % 64)) | u64::from(is_open) << (at % 64);
        for middle in [at - self.stride, at, at + self.stride] {
            ((middle - 1) / 64..=(middle + 1) / 64).for_each(|word| self.find_stops(word));
        }
    }

    /// Either coordinate may lie one outside the map.
    #[inline(always)]
    pub(super) fn index(&self, line: i64, along: i64) -> usize {
        ((line + 1) * self.stride as i64 + along + MARGIN as i64) as usize
    }

    #[inline(always)]
    pub(super) fn is_open(&self, at: usize) -> bool {
        self.open[at / 64] >> (at % 64) & 1 == 1
    }

    /// How many cells away the next stop is, in the direction `sign`, or else some number of cells
    /// beyond `reach` that holds no stop.
    #[inline(always)]
    pub(super) fn jump(&self, from: usize, sign: i64, reach: usize) -> usize {
        let mut passed = 0;
        loop {
            let clear = match sign > 0 {
                true => window(&self.stops[0], from + passed + 1).trailing_zeros(),
                false => window(&self.stops[1], from - passed - 64).leading_zeros(),
            };
            if clear < 64 {
                return passed + clear as usize + 1;
            }
            passed += 64;
            if passed > reach {
                return passed;
            }
        }
    }
}

#[inline(always)]
fn window(words: &[u64], at: usize) -> u64 {
    let pair = &words[at / 64..][..2];
    ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (at % 64)) as u64
}

fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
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
