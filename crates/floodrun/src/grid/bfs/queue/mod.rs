//! The queue kernel: breadth-first search a cell at a time, for any moves.
//!
//! The map is one bit a cell, cleared when the cell joins the queue. Each entry carries the label of
//! its source, and each level stays in order of labels, so the lowest label wins every tie.
//!
//! No branch depends on the map: every neighbour is written after the end of the queue, and the end
//! moves on only if that cell was free. So this kernel beats tiles in mazes, where a frontier has
//! only a cell or two in each tile.

mod escape;
mod field;
mod frontier;
mod moves;

pub(super) use escape::{EscapeScratch, escape};
pub(super) use field::{distances, ends_within, nearest};

use std::ops::ControlFlow;

use crate::grid::Board;
use crate::grid::neighbours::Neighbours;
use crate::runtime::watch::Ticker;
use crate::simd::Cpu;
use crate::{Error, ErrorKind, Result};
use frontier::{FreeCells, Frontier};
use moves::{AnyMoves, MoveSet};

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
    fn prefetch(&self, _index: u32) {}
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

impl Queue {
    fn new(board: &Board) -> Result<Self> {
        let moves = AnyMoves::new(Neighbours::new(board.shape, board.offsets.iter().copied()));
        Ok(Self { frontier: Frontier::new(FreeCells::new(board, moves.deltas())?), moves })
    }
}

impl Plan<'_> {
    fn run(
        &self,
        cpu: Cpu,
        board: &Board,
        moves: &AnyMoves,
        frontier: &mut Frontier,
        visitor: &mut impl Visitor,
    ) -> Result<()> {
        let mut seeds = self.seeds;
        frontier.restart(seeds.iter().map(|(_, seed)| seed.index()));
        let (four, eight) = (moves.as_nearest::<4>(), moves.as_nearest::<8>());
        let mut ticker = Ticker::new(board.shape.len() * moves.deltas().len());
        let (mut batch, mut covered) = (FIRST_BATCH, 0);
        loop {
            if frontier.is_empty() {
                let Some(&(start, _)) = seeds.first() else { return Ok(()) };
                frontier.level = start;
            }
            let level = frontier.level;
            if level >= covered {
                // No cell is more moves from a seed than there have been levels.
                let steps = (level - self.seeds[0].0).saturating_mul(2).saturating_add(16);
                frontier.free.cover(board, steps as usize + 1, self.walls);
                covered = self.seeds[0].0.saturating_add(steps);
            }
            let (mut most, mut end) =
                (batch, covered.min(self.limit.saturating_add(1)).min(1 << 31));
            // A source that starts late joins its level at the place of its label. So the batch
            // must stop there: after the entries of the level before that have lower labels.
            if let Some(&(start, seed)) = seeds.first() {
                let ahead = if start - level == 1 {
                    frontier.count_before(seed.label())
                } else {
                    usize::MAX
                };
                if start == level || ahead == 0 {
                    frontier.join(seed, start)?;
                    seeds = &seeds[1..];
                    continue;
                }
                (most, end) = (most.min(ahead), end.min((start - 1).max(level + 1)));
            }
            if level > self.limit || !visitor.wants(frontier.highest_label()) {
                return Ok(());
            }
            if level > i32::MAX as u32 {
                let message = format!("a step count passes the limit of {}", i32::MAX);
                return Err(Error::new(ErrorKind::Overflow, message));
            }
            let flow = match (&four, &eight) {
                (Some(four), _) => frontier.advance(cpu, four, visitor, most, end)?,
                (_, Some(eight)) => frontier.advance(cpu, eight, visitor, most, end)?,
                _ => frontier.advance(cpu, moves, visitor, most, end)?,
            };
            let ControlFlow::Continue(taken) = flow else { return Ok(()) };
            ticker.tick(taken * moves.deltas().len())?;
            batch = LAST_BATCH.min(batch * 2);
        }
    }
}
