//! From the tiles' counters to rows of distances.

use super::super::TAKEN;
use super::{COUNTER_BITS, Field, OPEN, WORDS_A_PLANE};
use crate::Result;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::simd::prefetch;
use crate::simd::{Block, Kernel, Plane, SIDE};

impl Kernel for &mut Field<'_> {
    type Output = Result<()>;

    /// Writes the distances over the counters, last band of rows first: a band's cells never lie
    /// before its own counters, so they only cover counters that have been read.
    #[inline(always)]
    fn run<B: Block>(self) -> Result<()> {
        let (layout, shape) = (self.layout, self.layout.shape);
        let (cols, tiles_across, bands) =
            (shape.cols(), layout.across - 2, shape.rows().div_ceil(SIDE));
        let band_words = tiles_across * self.bits * WORDS_A_PLANE;
        let tiles = self.storage.tiles();
        let mut copy = memory::reserved::<u32>(band_words)?;
        let mut ticker = Ticker::new(shape.len());
        let mut planes = [Plane::default(); COUNTER_BITS];
        for band in (0..shape.layers() * bands).rev() {
            let top = band % bands * SIDE;
            let (first, rows) =
                ((band / bands * shape.rows() + top) * cols, SIDE.min(shape.rows() - top));
            ticker.tick(rows * cols)?;
            let (before, cells) = self.result.split_at_mut(first);
            let mut counters = before.get(band * band_words..).unwrap_or_default();
            if counters.len() < band_words {
                copy.clear();
                copy.extend(counters.iter().chain(&*cells).take(band_words));
                counters = &copy;
            }
            let counters: &[Plane] = bytemuck::cast_slice(&counters[..band_words]);
            let first_tile = layout.tile(layout.point(first as u32));
            for (position, counters) in counters.chunks_exact(self.bits).enumerate() {
                let (tile, left) = (first_tile + position, position * SIDE);
                let clock = self.clocks[tile];
                // Only the low bits are read, and the CPU does not follow such gaps by itself.
                for plane in [1, 2, 4, 6] {
                    prefetch(counters, (5 * self.bits).wrapping_sub(plane));
                }
                let used =
                    &counters[self.bits - (u32::BITS - clock.elapsed.leading_zeros()) as usize..];
                let mut binary = B::load(&Plane::default());
                for (bits, gray) in planes.iter_mut().zip(used) {
                    binary = binary.xor(B::load(gray));
                    *bits = binary.plane();
                }
                let mut counts = [B::load(&Plane::default()); SIDE];
                for (half, counts) in counts.chunks_mut(SIDE / 2).enumerate() {
                    for bits in &planes[..used.len()] {
                        for (row, counts) in counts.iter_mut().enumerate() {
                            *counts = counts.append_bits(bits[half * SIDE / 2 + row]);
                        }
                    }
                }
                let ramp = self.origin.map(|[_, row, col]| {
                    let across = |at: usize| (SIDE + left + at).abs_diff(col) as u32;
                    (std::array::from_fn::<_, SIDE, _>(across), row)
                });
                for (row, counts) in counts.iter().enumerate().take(rows) {
                    let at = row * cols + left;
                    let mut line =
                        counts.widen(clock.first, tiles[tile][TAKEN][row] & tiles[tile][OPEN][row]);
                    if let Some((across, from)) = ramp {
                        let down = (SIDE + top + row).abs_diff(from) as u32;
                        for (level, across) in line.iter_mut().zip(across) {
                            let unreached = (level.cast_signed() >> 31).cast_unsigned();
                            *level = (*level << 1).wrapping_add(across + down) | unreached;
                        }
                    }
                    match cells[at..(row + 1) * cols].first_chunk_mut() {
                        Some(whole) => *whole = line,
                        None => copy_start(&mut cells[at..(row + 1) * cols], line),
                    }
                }
            }
        }
        Ok(())
    }
}

/// Kept apart, or the compiler would merge it with the whole-line case and slow that down.
#[inline(never)]
fn copy_start(cells: &mut [u32], line: [u32; SIDE]) {
    cells.copy_from_slice(&line[..cells.len()]);
}
