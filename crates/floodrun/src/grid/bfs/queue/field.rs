//! Distance fields, and nearest sources, on the queue kernel.

use std::ops::ControlFlow;

use super::{Entry, Plan, Queue, Visitor};
use crate::Result;
use crate::grid::Board;
use crate::runtime::memory;
use crate::simd::{Cpu, prefetch};
use crate::weighted::{NONE, Seeds};

pub(in super::super) fn distances(
    cpu: Cpu,
    board: &Board,
    sources: &Seeds<u32>,
) -> Result<Vec<u32>> {
    let mut distances = memory::filled(board.shape.len(), NONE)?;
    spread(
        cpu,
        board,
        sources,
        &mut Writer::<false> { distances: &mut distances, nearest: &mut [] },
    )?;
    Ok(distances)
}

/// The distances, and the position of each cell's nearest source.
pub(in super::super) fn nearest(
    cpu: Cpu,
    board: &Board,
    sources: &Seeds<u32>,
) -> Result<[Vec<u32>; 2]> {
    let mut distances = memory::filled(board.shape.len(), NONE)?;
    let mut nearest = memory::filled(board.shape.len(), NONE)?;
    spread(
        cpu,
        board,
        sources,
        &mut Writer::<true> { distances: &mut distances, nearest: &mut nearest },
    )?;
    Ok([distances, nearest])
}

/// Whether the search reaches no more than `cells` cells, found by trying.
pub(in super::super) fn ends_within(
    cpu: Cpu,
    board: &Board,
    sources: &Seeds<u32>,
    cells: usize,
) -> Result<bool> {
    let mut counter = Counter { left: Some(cells) };
    spread(cpu, board, sources, &mut counter)?;
    Ok(counter.left.is_some())
}

fn spread(cpu: Cpu, board: &Board, sources: &Seeds<u32>, visitor: &mut impl Visitor) -> Result<()> {
    let mut seeds = memory::reserved(sources.seeds.len())?;
    let labelled = sources.seeds.iter().zip(0..).filter(|(seed, _)| seed.start <= sources.limit);
    seeds.extend(labelled.map(|(seed, label)| (seed.start, Entry::new(seed.index, label))));
    seeds.sort_unstable();
    let plan = Plan { seeds: &seeds, walls: &[], limit: sources.limit };
    board.with_scratch(
        || Queue::new(board),
        |Queue { moves, frontier }| plan.run(cpu, board, moves, frontier, visitor),
    )
}

struct Writer<'a, const NEAREST: bool> {
    distances: &'a mut [u32],
    nearest: &'a mut [u32],
}

impl<const NEAREST: bool> Visitor for Writer<'_, NEAREST> {
    #[inline(always)]
    fn visit(&mut self, entry: Entry, level: u32) -> ControlFlow<()> {
        self.distances[entry.index() as usize] = level;
        if NEAREST {
            self.nearest[entry.index() as usize] = entry.label();
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn prefetch(&self, index: u32) {
        prefetch(self.distances, index as usize);
        if NEAREST {
            prefetch(self.nearest, index as usize);
        }
    }
}

struct Counter {
    left: Option<usize>,
}

impl Visitor for Counter {
    #[inline(always)]
    fn visit(&mut self, _: Entry, _: u32) -> ControlFlow<()> {
        self.left = self.left.and_then(|left| left.checked_sub(1));
        self.left.map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
    }
}
