//! Escapes and paths on the queue kernel. The hazard has the lower label, so it wins ties.
//!
//! The exits are walls to the search. It ends when the walker takes a doorstep, which is a cell
//! with a move into safety; or when the hazard has taken them all, or no walker is left in the queue.

use std::ops::ControlFlow;

use super::{Entry, Plan, Queue, Visitor};
use crate::grid::Board;
use crate::grid::bfs::EscapeQuery;
use crate::grid::neighbours::Neighbours;
use crate::runtime::memory;
use crate::simd::{Cpu, prefetch};
use crate::{Cell, Result, Route};

const HAZARD: u32 = 0;
const WALKER: u32 = 1 << 31;

pub(in super::super) struct EscapeScratch {
    queue: Queue,
    /// One bit for each cell from which a move enters an exit; all clear between searches.
    doorsteps: Vec<u64>,
    last_moves: Vec<u8>,
}

impl EscapeScratch {
    /// `is_long` says that the first search will cover much of the map, so huge pages will pay.
    pub(in super::super) fn new(board: &Board, is_long: bool) -> Result<Self> {
        let (queue, cells) = (Queue::new(board)?, board.shape.len());
        let zeroed = if is_long { memory::zeroed_for_writing } else { memory::zeroed };
        let last_moves = zeroed(if is_wide(board) { 4 * cells } else { cells })?;
        Ok(Self { queue, doorsteps: memory::zeroed(cells.div_ceil(64))?, last_moves })
    }
}

fn is_wide(board: &Board) -> bool {
    board.offsets.len() > 256
}

/// The number of the move that led to each cell: a byte each, or four if there are over 256 moves.
struct LastMoves<'a> {
    bytes: &'a mut [u8],
    is_wide: bool,
}

impl LastMoves<'_> {
    #[inline(always)]
    fn set(&mut self, index: usize, number: u32) {
        match self.is_wide {
            true => self.bytes.as_chunks_mut().0[index] = number.to_le_bytes(),
            false => self.bytes[index] = number as u8,
        }
    }

    #[inline(always)]
    fn get(&self, index: usize) -> usize {
        match self.is_wide {
            true => u32::from_le_bytes(self.bytes.as_chunks().0[index]) as usize,
            false => self.bytes[index].into(),
        }
    }
}

pub(in super::super) fn escape(
    cpu: Cpu,
    board: &Board,
    query: &EscapeQuery,
    scratch: &mut EscapeScratch,
) -> Result<Option<Route<Cell>>> {
    let EscapeScratch { queue: Queue { moves, frontier }, doorsteps, last_moves } = scratch;
    let mut marked = Vec::new();
    for &exit in query.exits {
        let exit = board.shape.cell_at(exit as usize);
        for index in
            board.offsets.iter().filter_map(|to| board.shape.index_of(exit.moved(to.reversed())?))
        {
            let (word, bit) = (&mut doorsteps[index / 64], 1 << (index % 64));
            if *word & bit == 0 && board.open.get(index) && !query.is_exit(index) {
                *word |= bit;
                memory::push(&mut marked, index as u32)?;
            }
        }
    }
    let mut seeds = memory::reserved(query.hazards.len() + 1)?;
    seeds.extend(query.hazards.iter().map(|&hazard| (0, Entry::new(hazard, HAZARD))));
    seeds.push((0, Entry::new(query.start, WALKER)));
    let mut search = EscapeSearch {
        neighbours: &moves.neighbours,
        edge: query.edge,
        has_overlong_move: moves.neighbours.moves.len() < board.offsets.len(),
        doorsteps,
        doorsteps_left: marked.len(),
        last_moves: LastMoves { bytes: last_moves, is_wide: is_wide(board) },
        end: None,
    };
    let plan = Plan { seeds: &seeds, walls: query.exits, limit: u32::MAX };
    plan.run(cpu, board, moves, frontier, &mut search)?;
    let route = search.end.map(|(index, level)| search.route(board, query, index, level));
    marked.iter().for_each(|&index| doorsteps[index as usize / 64] = 0);
    route.transpose()
}

struct EscapeSearch<'a> {
    neighbours: &'a Neighbours,
    edge: bool,
    /// Whether some move leaves the map from every cell.
    has_overlong_move: bool,
    doorsteps: &'a [u64],
    doorsteps_left: usize,
    last_moves: LastMoves<'a>,
    /// The walker's last cell before safety, and its level.
    end: Option<(usize, u32)>,
}

impl EscapeSearch<'_> {
    fn route(
        &self,
        board: &Board,
        query: &EscapeQuery,
        mut index: usize,
        level: u32,
    ) -> Result<Route<Cell>> {
        let last = board.shape.cell_at(index);
        let mut beyond = board.offsets.iter().filter_map(|&step| last.moved(step));
        let exit = beyond.find(|&to| board.shape.index_of(to).is_some_and(|to| query.is_exit(to)));
        let (mut cell, mut number, mut back) = (last, usize::MAX, (0, board.offsets[0]));
        let mut places = memory::reserved(level as usize + 2)?;
        memory::extend_backwards(&mut places, level as usize, || {
            // Moves repeat, so this branch is predicted, and no step waits for the lookup.
            if self.last_moves.get(index) != number {
                number = self.last_moves.get(index);
                let step = &self.neighbours.moves[number];
                back = (-step.delta, step.offset.reversed());
            }
            (index, cell) = (index.wrapping_add_signed(back.0), cell.moved_inside(back.1));
            cell
        });
        places.extend([last].into_iter().chain(exit));
        Ok(Route::new(level + 1, places))
    }
}

impl Visitor for EscapeSearch<'_> {
    const NOTES_MOVES: bool = true;

    #[inline(always)]
    fn visit(&mut self, entry: Entry, level: u32) -> ControlFlow<()> {
        let index = entry.index() as usize;
        self.last_moves.set(index, entry.label() & !WALKER);
        let on_doorstep = self.doorsteps[index / 64] >> (index % 64) & 1 == 1;
        if on_doorstep
            || self.edge && (self.has_overlong_move || !self.neighbours.is_interior(index))
        {
            if entry.label() >= WALKER {
                self.end = Some((index, level));
                return ControlFlow::Break(());
            }
            self.doorsteps_left -= usize::from(on_doorstep);
            if self.doorsteps_left == 0 && !self.edge {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn wants(&self, label: u32) -> bool {
        label >= WALKER
    }

    #[inline(always)]
    fn prefetch(&self, index: u32) {
        prefetch(self.last_moves.bytes, index as usize);
    }
}
