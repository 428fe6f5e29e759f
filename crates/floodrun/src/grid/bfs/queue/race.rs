//! Escapes and paths on the queue kernel. The hazard has the lower label, so it wins ties.

use std::ops::ControlFlow;

use super::{Entry, Plan, Queue, Visitor};
use crate::geometry::Offset;
use crate::grid::bfs::Race;
use crate::grid::{Board, FlatMove};
use crate::runtime::memory;
use crate::simd::{Cpu, prefetch};
use crate::{Cell, Result, Route};

const HAZARD: u32 = 0;
const WALKER: u32 = 1 << 31;

pub(in super::super) struct RaceScratch {
    queue: Queue,
    /// One bit for each cell from which a move enters an exit; all clear between races.
    doorsteps: Vec<u64>,
    /// The move that led to each cell: a byte each, or a whole entry if there are over 256 moves.
    trail: Vec<u32>,
}

impl RaceScratch {
    /// `is_long` says that the first search will cover much of the map, so huge pages will pay.
    pub(in super::super) fn new(board: &Board, is_long: bool) -> Result<Self> {
        let (queue, cells) = (Queue::new(board)?, board.shape.len());
        let zeroed = if is_long { memory::zeroed_for_writing } else { memory::zeroed };
        let trail = zeroed(if has_few_moves(&queue) { cells.div_ceil(4) } else { cells })?;
        Ok(Self { queue, doorsteps: memory::zeroed(cells.div_ceil(64))?, trail })
    }
}

fn has_few_moves(queue: &Queue) -> bool {
    queue.moves.moves.len() <= 256
}

pub(in super::super) fn race(
    cpu: Cpu,
    board: &Board,
    race: &Race,
    scratch: &mut RaceScratch,
) -> Result<Option<Route<Cell>>> {
    let RaceScratch { queue, doorsteps, trail } = scratch;
    let mut marked = Vec::new();
    for &exit in race.exits {
        memory::grow(&mut marked, board.offsets.len())?;
        let exit = board.shape.cell_at(exit as usize);
        for index in
            board.offsets.iter().filter_map(|to| board.shape.index_of(exit.moved(to.reversed())?))
        {
            let (word, bit) = (&mut doorsteps[index / 64], 1 << (index % 64));
            if *word & bit == 0 && board.open.get(index) && !race.is_exit(index) {
                *word |= bit;
                marked.push(index as u32);
            }
        }
    }
    let finish = Finish { board, race, doorsteps, doorsteps_left: marked.len() };
    let route = match (has_few_moves(queue), race.edge) {
        (true, false) => run::<u8, false>(cpu, queue, finish, bytemuck::cast_slice_mut(trail)),
        (true, true) => run::<u8, true>(cpu, queue, finish, bytemuck::cast_slice_mut(trail)),
        (false, _) => run::<u32, true>(cpu, queue, finish, trail),
    };
    marked.iter().for_each(|&index| doorsteps[index as usize / 64] = 0);
    route
}

fn run<M: MoveNumber, const MAY_LEAVE: bool>(
    cpu: Cpu,
    queue: &mut Queue,
    finish: Finish,
    trail: &mut [M],
) -> Result<Option<Route<Cell>>> {
    let Finish { board, race, .. } = finish;
    let mut seeds = memory::reserved(race.hazards.len() + 1)?;
    seeds.extend(race.hazards.iter().map(|&hazard| (0, Entry::new(hazard, HAZARD))));
    seeds.push((0, Entry::new(race.start, WALKER)));
    let plan = Plan { seeds: &seeds, walls: race.exits, limit: u32::MAX };
    let mut referee =
        Referee::<M, MAY_LEAVE> { inland: Inland::new(board), finish, trail, won: None };
    queue.run(cpu, board, &plan, &mut referee)?;
    referee.won.map(|won| walk_back(board, race, &queue.moves.moves, trail, won)).transpose()
}

/// The route whose last cell before safety is `index`, reached at `level`.
fn walk_back<M: MoveNumber>(
    board: &Board,
    race: &Race,
    moves: &[FlatMove],
    trail: &[M],
    (index, level): (u32, u32),
) -> Result<Route<Cell>> {
    let (shape, mut index) = (board.shape, index as usize);
    let mut cell = shape.cell_at(index);
    let mut beyond = board.offsets.iter().filter_map(|&step| cell.moved(step));
    let exit = beyond.find(|&to| shape.index_of(to).is_some_and(|to| race.is_exit(to)));
    let last = cell;
    let (mut taken, mut delta, mut back) = (u32::MAX, 0, Offset { layer: 0, row: 0, col: 0 });
    let mut places = memory::reserved(level as usize + 2)?;
    memory::extend_backwards(&mut places, level as usize, || {
        // Moves repeat, so a branch saves waiting for each to be looked up.
        if trail[index].into() != taken {
            taken = trail[index].into();
            (delta, back) = (moves[taken as usize].delta, moves[taken as usize].offset.reversed());
        }
        (index, cell) = (index.wrapping_add_signed(-delta), cell.moved_inside(back));
        cell
    });
    places.extend([last].into_iter().chain(exit));
    Ok(Route::new(level + 1, places))
}

trait MoveNumber: Copy + Into<u32> {
    fn from_label(label: u32) -> Self;
}

impl MoveNumber for u8 {
    #[inline(always)]
    fn from_label(label: u32) -> Self {
        label as u8
    }
}

impl MoveNumber for u32 {
    #[inline(always)]
    fn from_label(label: u32) -> Self {
        label & !WALKER
    }
}

struct Finish<'a> {
    board: &'a Board,
    race: &'a Race<'a>,
    doorsteps: &'a [u64],
    doorsteps_left: usize,
}

/// The layers, rows and columns from which no move leaves the map.
struct Inland([std::ops::Range<i64>; 3]);

impl Inland {
    fn new(board: &Board) -> Self {
        let mut ranges = [board.shape.layers(), board.shape.rows(), board.shape.cols()]
            .map(|n| (0..n as i64, n as i64));
        for step in &board.offsets {
            for ((range, side), step) in
                ranges.iter_mut().zip([step.layer, step.row, step.col].map(i64::from))
            {
                *range = range.start.max(-step)..range.end.min(*side - step);
            }
        }
        Self(ranges.map(|(range, _)| range))
    }

    #[inline(always)]
    fn contains(&self, cell: Cell) -> bool {
        let at = [cell.layer(), cell.row(), cell.col()];
        self.0.iter().zip(at).all(|(range, at)| range.contains(&(at as i64)))
    }
}

struct Referee<'a, M, const MAY_LEAVE: bool> {
    finish: Finish<'a>,
    inland: Inland,
    trail: &'a mut [M],
    /// The walker's last cell before safety, and its level.
    won: Option<(u32, u32)>,
}

impl<M: MoveNumber, const MAY_LEAVE: bool> Visitor for Referee<'_, M, MAY_LEAVE> {
    const NOTES_MOVES: bool = true;

    #[inline(always)]
    fn visit(&mut self, entry: Entry, level: u32) -> ControlFlow<()> {
        let (index, finish) = (entry.index() as usize, &mut self.finish);
        self.trail[index] = M::from_label(entry.label());
        let edge = MAY_LEAVE && finish.race.edge;
        let on_doorstep = finish.doorsteps[index / 64] >> (index % 64) & 1 == 1;
        if on_doorstep || edge && !self.inland.contains(finish.board.shape.cell_at(index)) {
            if entry.label() >= WALKER {
                self.won = Some((entry.index(), level));
                return ControlFlow::Break(());
            }
            finish.doorsteps_left -= usize::from(on_doorstep);
            if finish.doorsteps_left == 0 && !edge {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn wants(&self, label: u32) -> bool {
        label >= WALKER
    }

    #[inline(always)]
    fn expect(&self, index: u32) {
        prefetch(self.trail, index as usize);
    }
}
