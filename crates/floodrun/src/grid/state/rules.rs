//! A query with abilities, checked, and which of its limits a search is to enforce.

use super::Abilities;
use crate::geometry::Offset;
use crate::grid::Board;
use crate::runtime::budget::Budget;
use crate::runtime::memory;
use crate::{Cell, Error, ErrorKind, Moves, Result};

/// The bit of a door that no key opens. Each lower bit is a kind of key.
const SEALED: u64 = 1 << 63;
/// From this count on, breaks or jumps are first taken to be endless: counting them could cost that
/// many plain searches, and trying costs one.
const PLENTY: u32 = 32;

/// What lies on a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Feature {
    pub(super) is_goal: bool,
    pub(super) keys: u64,
    pub(super) locks: u64,
}

pub(super) struct Puzzle<'a> {
    pub(super) board: &'a Board,
    pub(super) start: Cell,
    /// In reading order.
    pub(super) features: Vec<(Cell, Feature)>,
    pub(super) breaks: u32,
    pub(super) jumps: u32,
    /// The knight's leaps that are not ordinary moves.
    pub(super) leaps: Vec<Offset>,
    pub(super) budget: Budget,
    kinds: u64,
}

/// The limits that a search enforces. It treats the others as if they were not there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Limits {
    pub(super) breaks: bool,
    pub(super) jumps: bool,
    pub(super) locks: u64,
}

impl<'a> Puzzle<'a> {
    pub(super) fn new(
        board: &'a Board,
        start: Cell,
        goals: &[Cell],
        abilities: &Abilities,
    ) -> Result<Self> {
        board.locate_open(start, "the start")?;
        let mut features = Vec::new();
        let mut add = |cell, is_goal, keys, locks| {
            memory::push(&mut features, (cell, Feature { is_goal, keys, locks }))
        };
        for &goal in goals {
            let index = board.locate(goal, "goal")?;
            if abilities.breaks > 0 || board.open.get(index as usize) {
                add(goal, true, 0, 0)?;
            }
        }
        let (mut kinds, mut next_kind) = (SEALED, 1);
        for kind in &abilities.kinds {
            let (keys, doors) = (kind.keys.list()?, kind.doors.list()?);
            keys.iter().try_for_each(|&key| board.locate_open(key, "key").map(drop))?;
            doors.iter().try_for_each(|&door| board.locate_open(door, "door").map(drop))?;
            let bit = match (keys.is_empty(), doors.is_empty()) {
                (_, true) => continue,
                (true, _) => SEALED,
                _ if next_kind == SEALED => {
                    let message = "more than 63 kinds of key have both keys and doors";
                    return Err(Error::new(ErrorKind::InvalidOption, message));
                }
                _ => next_kind,
            };
            next_kind <<= u32::from(bit != SEALED);
            kinds |= bit;
            keys.iter().try_for_each(|&key| add(key, false, bit, 0))?;
            doors.iter().try_for_each(|&door| add(door, false, 0, bit))?;
        }
        features.sort_unstable_by_key(|&(cell, _)| cell);
        features.dedup_by(|(cell, more), (same, kept)| {
            if cell == same {
                kept.is_goal |= more.is_goal;
                (kept.keys, kept.locks) = (kept.keys | more.keys, kept.locks | more.locks);
            }
            cell == same
        });
        let mut leaps = Vec::new();
        if abilities.jumps > 0 {
            leaps = Moves::Knight.offsets(board.shape)?;
            leaps.retain(|leap| board.offsets.binary_search(leap).is_err());
        }
        let jumps = if leaps.is_empty() { 0 } else { abilities.jumps };
        let breaks = abilities.breaks;
        Ok(Self { board, start, features, breaks, jumps, leaps, budget: abilities.budget, kinds })
    }

    pub(super) fn feature(&self, cell: Cell) -> Feature {
        let at = self.features.binary_search_by_key(&cell, |&(cell, _)| cell);
        at.map_or(Feature::default(), |at| self.features[at].1)
    }

    pub(super) fn goals(&self) -> impl Iterator<Item = Cell> {
        self.features.iter().filter(|(_, feature)| feature.is_goal).map(|&(cell, _)| cell)
    }

    pub(super) fn all_limits(&self) -> Limits {
        Limits { breaks: true, jumps: true, locks: self.kinds }
    }

    /// The limits that are cheaper to enforce than to try without.
    pub(super) fn first_limits(&self) -> Limits {
        let locks = if (self.kinds & !SEALED).count_ones() > 1 { SEALED } else { self.kinds };
        Limits { breaks: self.breaks < PLENTY, jumps: self.jumps < PLENTY, locks }
    }

    /// `limits`, and also each limit that `route` breaks.
    pub(super) fn tightened(&self, mut limits: Limits, route: &[Cell]) -> Limits {
        let Board { shape, open, offsets, .. } = self.board;
        let (mut breaks, mut jumps, mut held) = (0, 0, self.feature(self.start).keys);
        if limits == self.all_limits() {
            return limits;
        }
        for (&from, &to) in route.iter().zip(&route[1..]) {
            breaks += u32::from(shape.index_of(to).is_some_and(|index| !open.get(index)));
            jumps += u32::from(!offsets.iter().any(|&step| from.moved(step) == Some(to)));
            let Feature { keys, locks, .. } = self.feature(to);
            limits.locks |= locks & !held;
            held |= keys;
        }
        limits.breaks |= breaks > self.breaks;
        limits.jumps |= jumps > self.jumps;
        limits
    }
}
