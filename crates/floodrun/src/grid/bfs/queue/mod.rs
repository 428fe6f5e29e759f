//! The queue kernel: breadth-first search a cell at a time, on one bit a cell.
//!
//! Every neighbour is written to the queue, and the end of the queue moves on only if the cell was
//! free, so winding corridors cost no mispredicted branch. Each entry carries its source's label,
//! and each level stays in order of labels, so the lowest label wins every tie.
//!
//! It serves any moves, and wins over tiles where a front holds only a cell or two in each.

mod field;
mod frontier;
mod neighbours;
mod race;

pub(super) use field::{distances, ends_within, nearest};
pub(super) use race::{RaceScratch, race};

use std::ops::ControlFlow;

use crate::grid::Board;
use crate::runtime::watch::Ticker;
use crate::simd::Cpu;
use crate::{Error, ErrorKind, Result};
use frontier::{FreeCells, Frontier};
use neighbours::{AnyMoves, Neighbours};

/// A queued cell: its index, and above it a label.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u64);

impl Entry {
    fn new(index: u32, label: u32) -> Self {
        Self(u64::from(label) << 32 | u64::from(index))
    }

    #[inline(always)]
    fn index(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn label(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// What a search does with the cells that it reaches.
trait Visitor {
    /// If so, the low bits of a label are replaced by the number of the move that led to the
    /// cell, and only the top bit is inherited.
    const NOTES_MOVES: bool = false;

    /// Called once for each cell, in order of level. Breaking ends the search.
    fn visit(&mut self, entry: Entry, level: u32) -> ControlFlow<()>;

    /// Whether it is worth going on, given the highest label that is queued.
    fn wants(&self, _label: u32) -> bool {
        true
    }

    /// A hint that `visit` will come to this cell soon.
    #[inline(always)]
    fn expect(&self, _index: u32) {}
}

struct Queue {
    moves: AnyMoves,
    frontier: Frontier,
}

/// One search.
struct Plan<'a> {
    /// Open cells with the level that each starts at, sorted.
    seeds: &'a [(u32, Entry)],
    /// Cells to take as walls.
    walls: &'a [u32],
    limit: u32,
}

/// The entries taken between two looks at the search as a whole: few at first, for short searches.
const FIRST_BATCH: usize = 64;
const LAST_BATCH: usize = 1024;
/// A front this small that keeps its width is running down corridors.
const CORRIDORS: usize = 128;

impl Queue {
    fn new(board: &Board) -> Result<Self> {
        let moves = AnyMoves::new(board);
        let frontier = Frontier::new(FreeCells::new(board, moves.reach())?);
        Ok(Self { moves, frontier })
    }

    fn run(
        &mut self,
        cpu: Cpu,
        board: &Board,
        plan: &Plan,
        visitor: &mut impl Visitor,
    ) -> Result<()> {
        let Self { moves, frontier } = self;
        if let Some(sides) = moves.as_sides::<false>(board.shape) {
            search(cpu, board, plan, frontier, &sides, visitor)
        } else if let Some(sides) = moves.as_sides::<true>(board.shape) {
            search(cpu, board, plan, frontier, &sides, visitor)
        } else if let Some(line) = moves.as_line(board.shape) {
            search(cpu, board, plan, frontier, &line, visitor)
        } else {
            search(cpu, board, plan, frontier, moves, visitor)
        }
    }
}

fn search(
    cpu: Cpu,
    board: &Board,
    plan: &Plan,
    frontier: &mut Frontier,
    moves: &impl Neighbours,
    visitor: &mut impl Visitor,
) -> Result<()> {
    let mut seeds = plan.seeds;
    frontier.restart(seeds.iter().map(|(_, seed)| seed.index()));
    let mut ticker = Ticker::new(board.shape.len() * moves.count());
    let (mut batch, mut covered) = (FIRST_BATCH, 0);
    let mut steady = 0;
    loop {
        if frontier.is_empty() {
            let Some(&(start, _)) = seeds.first() else { return Ok(()) };
            frontier.level = start;
        }
        let level = frontier.level;
        if level >= covered {
            // No cell is more moves from a seed than there have been levels.
            let steps = (level - plan.seeds[0].0).saturating_mul(2).saturating_add(16);
            frontier.free.cover(board, steps as usize + 1, plan.walls);
            covered = plan.seeds[0].0.saturating_add(steps);
        }
        // A source joins the queue at its label's place in its level.
        let (mut most, mut end) = (batch, covered.min(plan.limit.saturating_add(1)).min(1 << 31));
        if let Some(&(start, seed)) = seeds.first() {
            let ahead =
                if start - level == 1 { frontier.count_before(seed.label()) } else { usize::MAX };
            if start == level || ahead == 0 {
                frontier.join(seed, start)?;
                seeds = &seeds[1..];
                continue;
            }
            (most, end) = (most.min(ahead), end.min((start - 1).max(level + 1)));
        }
        if level > plan.limit || !visitor.wants(frontier.highest_label()) {
            return Ok(());
        }
        if level > i32::MAX as u32 {
            let message = format!("a step count passes the limit of {}", i32::MAX);
            return Err(Error::new(ErrorKind::Overflow, message));
        }

        // A batch ends with a level if it can, so that the widths before and after compare.
        let width = frontier.len();
        if batch == LAST_BATCH {
            end = end.min(level + (batch / 2 / width).max(1) as u32);
        }
        // Down corridors every branch is predictable, and guessing beats waiting for the bit.
        let flow = match steady >= 2 {
            true => frontier.advance::<_, true>(cpu, moves, visitor, most, end)?,
            false => frontier.advance::<_, false>(cpu, moves, visitor, most, end)?,
        };
        let ControlFlow::Continue(taken) = flow else { return Ok(()) };
        ticker.tick(taken * moves.count())?;
        let is_steady = frontier.len() == width && width <= CORRIDORS && batch == LAST_BATCH;
        steady = if is_steady { steady + 1 } else { 0 };
        batch = LAST_BATCH.min(batch * 2);
    }
}
