//! Distance fields, and nearest sources, on the queue kernel.

use std::ops::ControlFlow;

use super::{Entry, Plan, Queue, Visitor};
use crate::cpu::{Cpu, prefetch};
use crate::grid::Board;
use crate::places::Seeds;
use crate::results::NONE;
use crate::{Result, memory};

pub(in super::super) fn distances(
    cpu: Cpu,
    board: &Board,
    sources: &Seeds<u32>,
) -> Result<Vec<u32>> {
    let mut distances = memory::filled(board.shape.len(), NONE)?;
    spread(cpu, board, sources, Writer::<false> { distances: &mut distances, nearest: &mut [] })?;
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
        Writer::<true> { distances: &mut distances, nearest: &mut nearest },
    )?;
    Ok([distances, nearest])
}

fn spread(cpu: Cpu, board: &Board, sources: &Seeds<u32>, mut writer: impl Visitor) -> Result<()> {
    let mut seeds = memory::reserved(sources.seeds.len())?;
    let labelled = sources.seeds.iter().zip(0..).filter(|(seed, _)| seed.start <= sources.limit);
    seeds.extend(labelled.map(|(seed, label)| (seed.start, Entry::new(seed.index, label))));
    seeds.sort_unstable();
    let plan = Plan { seeds: &seeds, walls: &[], limit: sources.limit };
    Queue::new(board)?.run(cpu, board, &plan, &mut writer)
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
    fn expect(&self, index: u32) {
        prefetch(self.distances, index as usize);
        if NEAREST {
            prefetch(self.nearest, index as usize);
        }
    }
}
