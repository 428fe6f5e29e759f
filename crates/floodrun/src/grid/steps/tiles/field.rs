//! Distance fields from a wave.
//!
//! Writing each distance as the front passes would scatter stores along diagonals. Instead each
//! tile keeps a counter for every cell, one plane a bit, in Gray code, so that a level flips one
//! plane for the cells still free. The planes live in the result's own memory, and are turned into
//! rows of numbers in one pass at the end.

use super::block::{Block, Kernel, Plane, SIDE, dispatch};
use super::layout::{Layout, Stencil};
use super::wave::{Lead, spread};
use super::{Front, Patience, Storage, TAKEN};
use crate::cpu::{Cpu, prefetch};
use crate::grid::Board;
use crate::sources::Seeds;
use crate::watch::Ticker;
use crate::{Result, memory};

/// Between `TAKEN` and this plane lie the offers for this level and the next.
const OPEN: usize = 3;
const PLANES: usize = 4;
/// Levels within a tile may span 2¹⁵. An odd number also spreads tiles over the cache's sets.
const COUNTER_BITS: usize = 15;
/// A front of more tiles than this outgrows a 1 MB cache, and it pays to ask for them ahead.
const CACHED_TILES: usize = 1000;
const WORDS_A_PLANE: usize = size_of::<Plane>() / size_of::<u32>();

/// A tile's counters.
#[derive(Clone, Copy, Default)]
struct Clock {
    /// The level at which the wave came; counters start there.
    first: u32,
    /// What the free cells' counters stand at.
    elapsed: u32,
    /// One past where its planes lie, in planes; 0 until the wave comes.
    end: u32,
}

/// The distances, or `None` if the search is better left to the queue kernel.
pub(in super::super) fn distances(
    cpu: Cpu,
    board: &Board,
    layout: &Layout,
    sources: &Seeds<u32>,
    patience: Patience,
) -> Result<Option<Vec<u32>>> {
    let shape = layout.shape;
    let inner_tiles = shape.layers() * shape.rows().div_ceil(SIDE) * shape.cols().div_ceil(SIDE);
    let bits = COUNTER_BITS.min(shape.len() / WORDS_A_PLANE / inner_tiles.max(1));
    let mut seeds = memory::reserved(sources.seeds.len())?;
    seeds.extend(
        sources
            .seeds
            .iter()
            .map(|seed| (seed.start, seed.index))
            .filter(|seed| seed.0 <= sources.limit),
    );
    seeds.sort_unstable_by_key(|&(start, _)| start);
    if bits == 0 {
        return Ok(None);
    }
    let mut field = Field {
        board,
        layout: *layout,
        bits,
        storage: Storage::new(layout, memory::zeroed_for_writing)?,
        clocks: memory::filled(layout.count, Clock::default())?,
        result: memory::zeroed_for_writing(shape.len())?,
    };
    let finished =
        dispatch(cpu, Search { field: &mut field, seeds: &seeds, limit: sources.limit, patience })?;
    if finished {
        dispatch(cpu, &mut field)?;
    }
    Ok(finished.then_some(field.result))
}

struct Field<'a> {
    board: &'a Board,
    layout: Layout,
    /// The planes of a tile's counters: as many as fit in its share of the result.
    bits: usize,
    storage: Storage<PLANES>,
    clocks: Vec<Clock>,
    result: Vec<u32>,
}

struct Search<'a, 'b> {
    field: &'a mut Field<'b>,
    /// `(start, index)`, in order of start.
    seeds: &'a [(u32, u32)],
    limit: u32,
    patience: Patience,
}

impl Kernel for Search<'_, '_> {
    type Output = Result<bool>;

    #[inline(always)]
    fn run<B: Block>(self) -> Result<bool> {
        match self.field.layout.stencil {
            Stencil::Four => self.levels::<B>(Stencil::Four),
            Stencil::Six => self.levels::<B>(Stencil::Six),
            Stencil::Eight => self.levels::<B>(Stencil::Eight),
        }
    }
}

impl Search<'_, '_> {
    /// Returns whether it ran to the end.
    #[inline(always)]
    fn levels<B: Block>(mut self, stencil: Stencil) -> Result<bool> {
        let (board, layout, bits) = (self.field.board, self.field.layout, self.field.bits);
        let (tiles, clocks) = (self.field.storage.tiles(), self.field.clocks.as_mut_slice());
        let counters: &mut [Plane] =
            bytemuck::cast_slice_mut(self.field.result.as_chunks_mut::<WORDS_A_PLANE>().0);
        let (mut front, mut next) = (Front::new(&layout, 1)?, Front::new(&layout, 2)?);
        let (mut lead, mut ticker) =
            (Lead::new(&layout, self.patience), Ticker::new(layout.shape.len()));
        let mut level = 0;
        while front.len > 0 || !self.seeds.is_empty() {
            if front.len == 0 {
                level = self.seeds[0].0;
            }
            if level > self.limit {
                break;
            }
            while let Some((&(start, index), rest)) = self.seeds.split_first()
                && start == level
            {
                front.seed(tiles, &layout, layout.point(index));
                self.seeds = rest;
            }
            if level > i32::MAX as u32 || !lead.holds(tiles, &[&front], level) {
                return Ok(false);
            }
            ticker.tick(8 * front.len)?;
            let (mut offers, plane) = (next.open(), front.plane % PLANES);
            let is_wide = front.len > CACHED_TILES;
            for (position, &tile) in front.listed().iter().enumerate() {
                if is_wide
                    && let Some(&[near, .., far]) = front.listed().get(position + 6..position + 13)
                {
                    let (near, far) = (clocks[near as usize], far as usize);
                    let flipped = (level - near.first).trailing_zeros().min(7);
                    prefetch(counters, near.end.wrapping_sub(1 + flipped) as usize);
                    prefetch(clocks, far);
                    for around in [far.wrapping_sub(layout.across), far, far + layout.across] {
                        prefetch(tiles.as_flattened(), around.wrapping_mul(PLANES));
                        prefetch(tiles.as_flattened(), around.wrapping_mul(PLANES).wrapping_add(2));
                    }
                }
                let tile = tile as usize;
                let (planes, clock) = (&mut tiles[tile], &mut clocks[tile]);
                if clock.end == 0 {
                    planes[OPEN] = layout.read(board, tile)[0];
                    planes[TAKEN] = planes[OPEN].map(|open| !open);
                    *clock =
                        Clock { first: level, elapsed: 0, end: counters_end(&layout, tile, bits) };
                    for plane in [1, 2, 4, 6] {
                        prefetch(counters, (clock.end as usize).wrapping_sub(plane));
                    }
                }
                let taken = B::load(&planes[TAKEN]);
                let cells = B::load(&std::mem::take(&mut planes[plane])).without(taken);
                if cells.is_empty() {
                    continue;
                }
                planes[TAKEN] = taken.or(cells).plane();

                let elapsed = level - clock.first;
                if elapsed >> bits != 0 {
                    return Ok(false);
                }
                let changed = std::mem::replace(&mut clock.elapsed, elapsed) ^ elapsed;
                let mut flips = changed ^ changed >> 1;
                while flips != 0 {
                    let counter = &mut counters[(clock.end - 1 - flips.trailing_zeros()) as usize];
                    *counter = B::load(counter).xor(taken).xor(B::load(&[u16::MAX; SIDE])).plane();
                    flips &= flips - 1;
                }
                spread(tiles, &layout, stencil, (tile, cells), &mut offers);
            }
            drop(offers);
            front.len = 0;
            std::mem::swap(&mut front, &mut next);
            level += 1;
        }
        Ok(true)
    }
}

/// Tiles of the map take their turns in reading order. One of the ring has no free cell to count.
#[inline(always)]
fn counters_end(layout: &Layout, tile: usize, bits: usize) -> u32 {
    let (shape, corner) = (layout.shape, layout.cell(layout.corner(tile)));
    if shape.index_of(corner).is_none() {
        return u32::MAX;
    }
    let band = corner.layer() * shape.rows().div_ceil(SIDE) + corner.row() / SIDE;
    ((band * (layout.across - 2) + corner.col() / SIDE + 1) * bits) as u32
}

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
                for (row, counts) in counts.iter().enumerate().take(rows) {
                    let at = row * cols + left;
                    let line =
                        counts.widen(clock.first, tiles[tile][TAKEN][row] & tiles[tile][OPEN][row]);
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
