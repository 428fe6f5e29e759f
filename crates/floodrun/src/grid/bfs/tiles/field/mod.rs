//! Distance fields on tiles.
//!
//! Writing each distance as the front passes would scatter stores along diagonals. Instead each
//! tile keeps a counter for every cell, one plane a bit. The counters of the cells that are still
//! free go up with the level, and each stops when its cell is claimed. They count in Gray code, so
//! that a level flips a single plane. The planes live in the result's own memory, and `decode` turns
//! them into rows of numbers in one pass at the end.

mod decode;
mod search;

use super::layout::{Layout, Point};
use super::{Method, Order, Storage, TAKEN};
use crate::Result;
use crate::grid::Board;
use crate::runtime::memory;
use crate::simd::{Block, Kernel, Plane, SIDE, prefetch};
use crate::weighted::{NONE, Seed, Seeds};

/// Between `TAKEN` and this plane lie the offers for this level and the next.
const WALLS: usize = 3;
const PLANES: usize = 4;
/// Levels within a tile may span 2¹⁵. An odd number also spreads tiles over the cache's sets.
const COUNTER_BITS: usize = 15;
const WORDS_A_PLANE: usize = size_of::<Plane>() / size_of::<u32>();

/// The distances, or `None` if the search is better left to another order or the queue kernel.
pub(in super::super) fn distances(
    method: Method,
    board: &Board,
    layout: &Layout,
    sources: &Seeds<u32>,
) -> Result<Option<Vec<u32>>> {
    let shape = layout.shape;
    let suits_detours =
        || !layout.has_diagonals && !shape.is_3d() && (!method.may_give_up || has_few_walls(board));
    let origin = match (method.order, &sources.seeds[..], sources.limit) {
        (Order::Waves, ..) => None,
        (_, &[Seed { index, start: 0 }], NONE) if suits_detours() => Some(layout.point(index)),
        _ => return Ok(None),
    };
    let inner_tiles = shape.layers() * shape.rows().div_ceil(SIDE) * shape.cols().div_ceil(SIDE);
    let bits = COUNTER_BITS.min(shape.len() / WORDS_A_PLANE / inner_tiles.max(1));
    if bits == 0 {
        return Ok(None);
    }
    method.cpu.dispatch(Search {
        board,
        layout,
        sources,
        origin,
        bits,
        may_give_up: method.may_give_up,
    })
}

/// Whether, in a sample, walls close the way right or down from few of the open cells. Detours win
/// by a third where that is so of 19% (`rand10`), and lose by a fifth at 51% (`rand30`).
fn has_few_walls(board: &Board) -> bool {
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

struct Search<'a> {
    board: &'a Board,
    layout: &'a Layout,
    sources: &'a Seeds<u32>,
    /// The source, if levels count detours from it and not distances.
    origin: Option<Point>,
    /// The planes of a tile's counters: as many as fit in its share of the result.
    bits: usize,
    may_give_up: bool,
}

impl Kernel for Search<'_> {
    type Output = Result<Option<Vec<u32>>>;

    #[inline(always)]
    fn run<B: Block>(self) -> Self::Output {
        let Self { board, layout: &layout, sources, origin, bits, may_give_up } = self;
        let mut storage = Storage::new(&layout, memory::zeroed_for_writing)?;
        let mut counters = memory::filled(layout.count, Counters::default())?;
        let mut result = memory::zeroed_for_writing(layout.shape.len())?;
        let planes = bytemuck::cast_slice_mut(result.as_chunks_mut::<WORDS_A_PLANE>().0);
        let (tiles, counters) = (storage.tiles(), &mut counters[..]);
        let field = Field { board, layout, bits, tiles, counters, planes };
        let finished = match origin {
            Some(source) => field.by_detours::<B>(source, may_give_up)?,
            None => field.by_waves::<B>(sources, may_give_up)?,
        };
        if finished {
            decode::decode::<B>(&self, tiles, counters, &mut result)?;
        }
        Ok(finished.then_some(result))
    }
}

/// The state of a tile's counters.
#[derive(Clone, Copy, Default)]
struct Counters {
    /// The level at which the search came; counters start there.
    first: u32,
    /// What the free cells' counters stand at.
    elapsed: u32,
    /// One past where its planes lie, the lowest bit last; 0 until the search comes.
    end: u32,
}

struct Field<'a> {
    board: &'a Board,
    layout: Layout,
    bits: usize,
    tiles: &'a mut [[Plane; PLANES]],
    counters: &'a mut [Counters],
    /// The planes of all counters.
    planes: &'a mut [Plane],
}

impl Field<'_> {
    /// Takes the free cells that are offered in `plane`. Returns them, and the cells taken before.
    #[inline(always)]
    fn collect<B: Block>(&mut self, tile: usize, plane: usize, level: u32) -> (B, B) {
        let planes = &mut self.tiles[tile];
        if self.counters[tile].end == 0 {
            let (layout, walls) = (&self.layout, self.layout.walls(self.board, tile));
            (planes[TAKEN], planes[WALLS]) = (walls, walls);
            // Tiles take their turns in reading order. One of the ring has no free cell to count.
            let corner = layout.cell(layout.corner(tile));
            let end = layout.shape.index_of(corner).map_or(usize::MAX, |_| {
                let band =
                    corner.layer() * layout.shape.rows().div_ceil(SIDE) + corner.row() / SIDE;
                (band * (layout.across - 2) + corner.col() / SIDE + 1) * self.bits
            });
            self.counters[tile] = Counters { first: level, elapsed: 0, end: end as u32 };
            [1, 2, 4, 6].into_iter().for_each(|bit| prefetch(self.planes, end.wrapping_sub(bit)));
        }
        let taken = B::load(&planes[TAKEN]);
        (B::load(&std::mem::take(&mut planes[plane % PLANES])).without(taken), taken)
    }

    /// Brings the counters of all cells but `taken` up to `level`, and stops those of `cells` there.
    /// It fails if they have too few bits.
    #[inline(always)]
    fn claim<B: Block>(&mut self, tile: usize, cells: B, taken: B, level: u32) -> bool {
        self.tiles[tile][TAKEN] = taken.or(cells).plane();
        let Counters { first, elapsed, end } = &mut self.counters[tile];
        let changed = std::mem::replace(elapsed, level - *first) ^ *elapsed;
        if *elapsed >> self.bits != 0 {
            return false;
        }
        let mut flips = changed ^ changed >> 1;
        while flips != 0 {
            let plane = &mut self.planes[(*end - 1 - flips.trailing_zeros()) as usize];
            *plane = B::load(plane).xor(taken.not()).plane();
            flips &= flips - 1;
        }
        true
    }
}
