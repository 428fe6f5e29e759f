//! The best that has been seen on each cell: one sheet of marks for each set of keys.
//!
//! A state's rank is 1 more than the breaks that it has left (or the jumps, if only those are
//! counted), and a mark holds the highest rank that has entered its cell. A later state is worth
//! keeping only with a higher one. A wall begins with rank 1, and what can never be entered with the
//! highest, so one comparison answers for walls, doors, the edge and earlier visits alike. Where
//! both breaks and jumps are counted, each set of keys has a sheet for each number of jumps made.

use std::collections::HashMap;

use super::rules::{Feature, Limits, Puzzle};
use super::window::Window;
use crate::Result;
use crate::runtime::budget::Budget;
use crate::runtime::memory;

/// The low bits of a mark; the rank stands above them.
pub(super) const WALL: u32 = 1;
pub(super) const NOTABLE: u32 = 2;
pub(super) const RANK: u32 = 4;

/// A mark as it is stored: a byte, where the ranks fit.
pub(super) trait Mark: Copy + Into<u32> {
    const BLOCKED: Self;
    fn of(mark: u32) -> Self;
}

impl Mark for u8 {
    const BLOCKED: Self = Self::MAX - (WALL | NOTABLE) as Self;
    #[inline(always)]
    fn of(mark: u32) -> Self {
        mark as Self
    }
}

impl Mark for u32 {
    const BLOCKED: Self = Self::MAX - (WALL | NOTABLE);
    #[inline(always)]
    fn of(mark: u32) -> Self {
        mark
    }
}

pub(super) struct Sheet<M> {
    pub(super) marks: Vec<M>,
    pub(super) held: u64,
    /// The jumps made, where they have sheets. The sheets of one set of keys are in that order.
    pub(super) jumps: u32,
}

pub(super) struct Sheets<'a, M> {
    pub(super) all: Vec<Sheet<M>>,
    pub(super) per_set: u32,
    /// By slot, with only the keys and locks that are enforced.
    features: Vec<(u32, Feature)>,
    first_of_set: HashMap<u64, u32>,
    puzzle: &'a Puzzle<'a>,
    window: &'a Window,
    wall: M,
}

impl<'a, M: Mark> Sheets<'a, M> {
    pub(super) fn new(puzzle: &'a Puzzle, limits: Limits, window: &'a Window) -> Result<Self> {
        let features = puzzle.features.iter().filter_map(|&(cell, feature)| {
            let (keys, locks) = (feature.keys & limits.locks, feature.locks & limits.locks);
            Some((window.slot(cell)?, Feature { keys, locks, ..feature }))
        });
        let counts_breaks = limits.breaks && puzzle.breaks > 0;
        Ok(Self {
            all: Vec::new(),
            per_set: if counts_breaks && limits.jumps { puzzle.jumps.saturating_add(1) } else { 1 },
            features: memory::collected(features)?,
            first_of_set: HashMap::new(),
            puzzle,
            window,
            wall: match limits.breaks {
                true if counts_breaks => M::of(RANK | WALL),
                true => M::BLOCKED,
                false => M::of(0),
            },
        })
    }

    pub(super) fn feature(&self, slot: u32) -> Feature {
        let at = self.features.binary_search_by_key(&slot, |&(slot, _)| slot);
        at.map_or(Feature::default(), |at| self.features[at].1)
    }

    /// The first sheet for these keys. They are made when a state first holds them.
    pub(super) fn for_keys(&mut self, held: u64, budget: &mut Budget) -> Result<u32> {
        if let Some(&first) = self.first_of_set.get(&held) {
            return Ok(first);
        }
        const BOOKKEEPING: usize = 64;
        let bytes = self.window.len.saturating_mul(size_of::<M>()).saturating_add(BOOKKEEPING);
        budget.spend(self.per_set as usize, bytes)?;
        budget.grow(&mut self.all, self.per_set as usize)?;
        let first = self.all.len() as u32;
        for jumps in 0..self.per_set {
            self.all.push(Sheet { marks: self.unvisited(held)?, held, jumps });
        }
        self.first_of_set.insert(held, first);
        Ok(first)
    }

    fn unvisited(&self, held: u64) -> Result<Vec<M>> {
        let mut marks = memory::filled(self.window.len, M::BLOCKED)?;
        let mark = |open: usize| if open & 1 == 1 { M::of(0) } else { self.wall };
        let fours: [[M; 4]; 16] =
            std::array::from_fn(|bits| [0, 1, 2, 3].map(|at| mark(bits >> at)));
        for (slot, index) in self.window.rows() {
            let row = marks[slot..][..self.window.cols()].chunks_mut(64);
            for (run, index) in row.zip((index..).step_by(64)) {
                let mut open = self.puzzle.board.open.window(index);
                let (whole, rest) = run.as_chunks_mut::<4>();
                for four in whole {
                    *four = fours[open as usize % 16];
                    open >>= 4;
                }
                rest.iter_mut().zip(fours[open as usize % 16]).for_each(|(to, from)| *to = from);
            }
        }
        for &(slot, Feature { is_goal, keys, locks }) in &self.features {
            let mark = &mut marks[slot as usize];
            if locks & !held != 0 {
                *mark = M::BLOCKED;
            } else if is_goal || keys & !held != 0 {
                *mark = M::of((*mark).into() | NOTABLE);
            }
        }
        Ok(marks)
    }
}
