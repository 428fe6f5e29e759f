//! Distance fields on tiles.
//!
//! Writing each distance as the front passes would scatter stores along diagonals. Instead each
//! tile keeps a counter for every cell, one plane a bit, in Gray code, so that a level flips one
//! plane for the cells still free. The planes live in the result's own memory, and are turned into
//! rows of numbers in one pass at the end.

mod by_detours;
mod by_waves;
mod decode;

use by_detours::ByDetours;
use by_waves::ByWaves;

use super::layout::{Layout, Point, Stencil};
use super::{Method, Order, Storage, TAKEN};
use crate::Result;
use crate::grid::Board;
use crate::runtime::memory;
use crate::simd::prefetch;
use crate::simd::{Block, Plane, SIDE};
use crate::weighted::{NONE, Seed, Seeds};

/// Between `TAKEN` and this plane lie the offers for this level and the next.
const OPEN: usize = 3;
const PLANES: usize = 4;
/// Levels within a tile may span 2¹⁵. An odd number also spreads tiles over the cache's sets.
const COUNTER_BITS: usize = 15;
const WORDS_A_PLANE: usize = size_of::<Plane>() / size_of::<u32>();

/// A tile's counters.
#[derive(Clone, Copy, Default)]
struct Counters {
    /// The level at which the wave came; counters start there.
    first: u32,
    /// What the free cells' counters stand at.
    elapsed: u32,
    /// One past where its planes lie, in planes; 0 until the wave comes.
    end: u32,
}

impl Counters {
    /// Reads the tile's walls and starts its counters, if the search is new here.
    #[inline(always)]
    fn start(
        &mut self,
        board: &Board,
        layout: &Layout,
        (tile, planes): (usize, &mut [Plane; PLANES]),
        level: u32,
        (counters, bits): (&[Plane], usize),
    ) {
        if self.end == 0 {
            planes[OPEN] = layout.read(board, tile)[0];
            planes[TAKEN] = planes[OPEN].map(|open| !open);
            *self = Self { first: level, elapsed: 0, end: counters_end(layout, tile, bits) };
            for plane in [1, 2, 4, 6] {
                prefetch(counters, (self.end as usize).wrapping_sub(plane));
            }
        }
    }

    /// Brings the counters of all cells but `taken` up to `level`; false if they have too few bits.
    #[inline(always)]
    fn advance<B: Block>(
        &mut self,
        level: u32,
        taken: B,
        (counters, bits): (&mut [Plane], usize),
    ) -> bool {
        let elapsed = level - self.first;
        if elapsed >> bits != 0 {
            return false;
        }
        let changed = std::mem::replace(&mut self.elapsed, elapsed) ^ elapsed;
        let mut flips = changed ^ changed >> 1;
        while flips != 0 {
            let counter = &mut counters[(self.end - 1 - flips.trailing_zeros()) as usize];
            *counter = B::load(counter).xor(taken).xor(B::load(&[u16::MAX; SIDE])).plane();
            flips &= flips - 1;
        }
        true
    }
}

/// The distances, or `None` if the search is better left to another strategy or the queue kernel.
pub(in super::super) fn distances(
    Method { cpu, order, may_give_up }: Method,
    board: &Board,
    layout: &Layout,
    sources: &Seeds<u32>,
) -> Result<Option<Vec<u32>>> {
    let origin = match (order, &sources.seeds[..], sources.limit, layout.stencil) {
        (Order::Waves, ..) => None,
        (_, &[Seed { index, start: 0 }], NONE, Stencil::Four)
            if !may_give_up || is_open_country(board) =>
        {
            Some(layout.point(index))
        }
        _ => return Ok(None),
    };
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
        origin,
        storage: Storage::new(layout, memory::zeroed_for_writing)?,
        clocks: memory::filled(layout.count, Counters::default())?,
        result: memory::zeroed_for_writing(shape.len())?,
    };
    let finished = match origin {
        Some(source) => cpu.dispatch(ByDetours { field: &mut field, source, may_give_up })?,
        None => cpu.dispatch(ByWaves {
            field: &mut field,
            seeds: &seeds,
            limit: sources.limit,
            may_give_up,
        })?,
    };
    if finished {
        cpu.dispatch(&mut field)?;
    }
    Ok(finished.then_some(field.result))
}

/// Whether, in a sample, walls close the way right or down from few of the open cells. Detours win
/// by a third where that is so of 19% (`rand10`), and lose by a fifth at 51% (`rand30`).
fn is_open_country(board: &Board) -> bool {
    const SAMPLES: usize = 61;
    let (cells, cols) = (board.shape.len(), board.shape.cols());
    let (mut open, mut closed) = (0, 0);
    for at in (0..SAMPLES).map(|sample| (cells - cols - 1) / SAMPLES * sample) {
        let [here, right, below] = [at, at + 1, at + cols].map(|at| board.open.window(at));
        open += here.count_ones();
        closed += (here & !(right & below)).count_ones();
    }
    closed * 3 < open
}

struct Field<'a> {
    board: &'a Board,
    layout: Layout,
    /// The planes of a tile's counters: as many as fit in its share of the result.
    bits: usize,
    /// The source, if levels count detours from it and not distances.
    origin: Option<Point>,
    storage: Storage<PLANES>,
    clocks: Vec<Counters>,
    result: Vec<u32>,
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
