//! The queue itself, the cells that may still join it, and the loop that moves it on.
#![allow(unsafe_code)]

use std::hint::select_unpredictable;
use std::ops::{ControlFlow, Range};

use super::moves::MoveSet;
use super::{Entry, Visitor};
use crate::Result;
use crate::grid::Board;
use crate::runtime::memory;
use crate::simd::Cpu;

/// How far ahead in the queue results are prefetched.
const LOOK_AHEAD: usize = 16;

/// The open cells not yet queued. They are copied from the map as the search nears them, so a
/// short search touches little, and nothing needs clearing afterwards.
pub(super) struct FreeCells {
    /// `margin` words of zeros, the map's words, and `margin` more: moves off either end land there.
    words: Vec<u64>,
    margin: usize,
    /// The most that a move changes an index by.
    reach: usize,
    /// The cells from the first seed to the last.
    seeds: Range<usize>,
    copied: Range<usize>,
}

impl FreeCells {
    pub(super) fn new(board: &Board, deltas: &[isize]) -> Result<Self> {
        let reach = deltas.iter().map(|delta| delta.unsigned_abs()).max().unwrap_or(0);
        let margin = reach.div_ceil(64);
        let words = memory::zeroed(board.open.words().len() + 2 * margin)?;
        Ok(Self { words, margin, reach, seeds: 0..0, copied: 0..0 })
    }

    /// Makes ready every cell within `steps` moves of a seed.
    pub(super) fn cover(&mut self, board: &Board, steps: usize, walls: &[u32]) {
        let (open, reach) = (board.open.words(), steps.saturating_mul(self.reach));
        let end = self.seeds.end.saturating_add(reach).div_ceil(64).min(open.len());
        let wanted = self.seeds.start.saturating_sub(reach) / 64..end;
        let words = &mut self.words[self.margin..];
        for fresh in [wanted.start..self.copied.start, self.copied.end..wanted.end] {
            words[fresh.clone()].copy_from_slice(&open[fresh]);
        }
        self.copied = wanted;
        walls.iter().for_each(|&wall| words[wall as usize / 64] &= !(1 << (wall % 64)));
    }

    /// Takes the cell, and says whether it was free.
    fn take(&mut self, index: u32) -> bool {
        let (word, bit) = (&mut self.words[self.margin + index as usize / 64], 1 << (index % 64));
        std::mem::replace(word, *word & !bit) & bit != 0
    }
}

/// Entries from `head` to `level_end` are at `level`, and the rest at the next. The first part is
/// empty only if the second is.
pub(super) struct Frontier {
    pub(super) free: FreeCells,
    entries: Vec<Entry>,
    head: usize,
    level_end: usize,
    pub(super) level: u32,
}

impl Frontier {
    pub(super) fn new(free: FreeCells) -> Self {
        Self { free, entries: Vec::new(), head: 0, level_end: 0, level: 0 }
    }

    pub(super) fn restart(&mut self, seeds: impl Iterator<Item = u32> + Clone) {
        let (first, last) =
            (seeds.clone().min().unwrap_or(0) as usize, seeds.max().unwrap_or(0) as usize);
        (self.free.seeds, self.free.copied) = (first..last + 1, first / 64..first / 64);
        self.entries.clear();
        (self.head, self.level_end) = (0, 0);
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len() - self.head
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many entries of this level have a lower label.
    pub(super) fn count_before(&self, label: u32) -> usize {
        self.entries[self.head..self.level_end].partition_point(|entry| entry.label() < label)
    }

    pub(super) fn highest_label(&self) -> u32 {
        let last_of = |entries: &[Entry]| entries.last().map_or(0, |entry| entry.label());
        last_of(&self.entries[self.head..self.level_end])
            .max(last_of(&self.entries[self.level_end..]))
    }

    /// Queues a source if its cell is free: for the next level, or for this one if it has not begun.
    pub(super) fn join(&mut self, seed: Entry, start: u32) -> Result<()> {
        if self.free.take(seed.index()) {
            memory::grow(&mut self.entries, 1)?;
            self.entries.push(seed);
        }
        if start == self.level {
            self.level_end = self.entries.len();
        }
        Ok(())
    }

    /// Visits up to `most` entries and queues their free neighbours, stopping when level `end`
    /// begins. Returns how many it took.
    #[inline(never)]
    pub(super) fn advance(
        &mut self,
        cpu: Cpu,
        moves: &impl MoveSet,
        visitor: &mut impl Visitor,
        most: usize,
        end: u32,
    ) -> Result<ControlFlow<(), usize>> {
        if self.head > self.len() {
            self.entries.drain(..self.head);
            (self.head, self.level_end) = (0, self.level_end - self.head);
        }
        memory::grow(&mut self.entries, most * moves.deltas().len())?;
        Ok(cpu.run(
            #[inline(always)]
            |_| self.expand(moves, visitor, most, end),
        ))
    }

    #[inline(always)]
    fn expand<V: Visitor>(
        &mut self,
        moves: &impl MoveSet,
        visitor: &mut V,
        most: usize,
        end: u32,
    ) -> ControlFlow<(), usize> {
        let deltas = moves.deltas();
        assert!(self.entries.spare_capacity_mut().len() >= most.saturating_mul(deltas.len()));
        assert!(deltas.iter().all(|delta| delta.unsigned_abs().div_ceil(64) <= self.free.margin));
        let words = self.free.words.as_mut_ptr().wrapping_add(self.free.margin);
        let (mut head, mut tail) = (self.head, self.entries.len());
        let (entries, stop) = (self.entries.as_mut_ptr(), self.head + most);
        let (mut level, mut level_end) = (self.level, self.level_end);
        while head < tail && head < stop && level < end {
            // SAFETY: every slot before `tail` has been written.
            let [entry, ahead] =
                unsafe { [*entries.add(head), *entries.add((head + LOOK_AHEAD).min(tail - 1))] };
            visitor.prefetch(ahead.index());
            visitor.visit(entry, level)?;
            let inherited =
                if V::NOTES_MOVES { entry.0 & (1 << 63 | 0xFFFF_FFFF) } else { entry.0 };
            let stays_inside = moves.stays_inside(entry.index() as usize);
            for (number, &delta) in deltas.iter().enumerate() {
                let (to, inside) =
                    (entry.index() as isize + delta, u64::from(stays_inside(number)));
                let note = if V::NOTES_MOVES { (number as u64) << 32 } else { 0 };
                let next = Entry(inherited.wrapping_add_signed(delta as i64).wrapping_add(note));
                // SAFETY: an entry is a cell of the map, since no other bit is ever free. By the
                // assertions, `to` lies within the margins, and `entries` has a slot for each of
                // `deltas` from each of `most` entries.
                unsafe {
                    let word = words.offset(to >> 6);
                    let is_free = *word >> (to & 63) & inside;
                    *word &= !(inside << (to & 63));
                    *entries.add(tail) = next;
                    tail += is_free as usize;
                }
            }
            head += 1;
            let is_over = head == level_end;
            level += u32::from(is_over);
            level_end = select_unpredictable(is_over, tail, level_end);
        }
        // SAFETY: `tail` passed a slot only after it was written.
        unsafe { self.entries.set_len(tail) };
        (self.level, self.level_end) = (level, level_end);
        ControlFlow::Continue(head - std::mem::replace(&mut self.head, head))
    }
}
