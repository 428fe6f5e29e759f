//! The queue kernel: breadth-first search a cell at a time, on one bit a cell.
//!
//! Every neighbour is written to the queue, and the end of the queue moves on only if the cell was
//! free, so winding corridors cost no mispredicted branch. Each entry carries its source's label,
//! and each level stays in order of labels, so the lowest label wins every tie.
//!
//! It serves any moves, and wins over tiles where a front holds only a cell or two in each.
#![allow(unsafe_code)]

mod field;
mod neighbours;
mod race;

pub(super) use field::{distances, nearest};
pub(super) use race::{RaceScratch, race};

use std::ops::{ControlFlow, Range};

use crate::cpu::Cpu;
use crate::grid::Board;
use crate::watch::Ticker;
use crate::{Error, ErrorKind, Result, memory};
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

    /// Whether to go on with a level that ends in `last`.
    #[inline(always)]
    fn wants(&self, _last: Entry) -> bool {
        true
    }

    /// A hint that `visit` will come to this cell soon.
    #[inline(always)]
    fn expect(&self, _index: u32) {}
}

/// The open cells not yet queued. They are copied from the map as the search nears them, so a
/// short search touches little, and nothing needs clearing afterwards.
struct FreeCells {
    /// `margin` words of zeros, the map's words, and `margin` more: moves off either end land there.
    words: Vec<u64>,
    margin: usize,
    copied: Range<usize>,
}

impl FreeCells {
    /// Makes the bits of `cells`, as far as they are on the map, ready for use.
    fn cover(&mut self, board: &Board, cells: Range<usize>, walls: &[u32]) {
        let open = board.open.words();
        let wanted = cells.start / 64..cells.end.div_ceil(64).min(open.len());
        let had =
            if self.copied.is_empty() { wanted.start..wanted.start } else { self.copied.clone() };
        self.copied = wanted.start.min(had.start)..wanted.end.max(had.end);
        let words = &mut self.words[self.margin..];
        for fresh in [self.copied.start..had.start, had.end..self.copied.end] {
            words[fresh.clone()].copy_from_slice(&open[fresh]);
        }
        walls.iter().for_each(|&wall| words[wall as usize / 64] &= !(1 << (wall % 64)));
    }

    /// Takes the cell, and says whether it was free.
    fn take(&mut self, index: u32) -> bool {
        let (word, bit) = (&mut self.words[self.margin + index as usize / 64], 1 << (index % 64));
        std::mem::replace(word, *word & !bit) & bit != 0
    }
}

struct Queue {
    moves: AnyMoves,
    free: FreeCells,
    front: Vec<Entry>,
    next: Vec<Entry>,
}

/// One search.
struct Plan<'a> {
    /// Open cells with the level that each starts at, sorted.
    seeds: &'a [(u32, Entry)],
    /// Cells to take as walls.
    walls: &'a [u32],
    limit: u32,
}

/// The entries expanded between two checks for room and for the watcher.
const BATCH: usize = 4096;
/// A front that has kept its size for this many levels is running down corridors.
const STEADY_LEVELS: u32 = 24;
/// How far ahead in the queue results are prefetched.
const LOOK_AHEAD: usize = 16;

impl Queue {
    fn new(board: &Board) -> Result<Self> {
        let moves = AnyMoves::new(board);
        let margin = moves.reach().div_ceil(64);
        let words = memory::zeroed(board.open.words().len() + 2 * margin)?;
        let free = FreeCells { words, margin, copied: 0..0 };
        Ok(Self { moves, free, front: Vec::new(), next: Vec::new() })
    }

    fn run(
        &mut self,
        cpu: Cpu,
        board: &Board,
        plan: &Plan,
        visitor: &mut impl Visitor,
    ) -> Result<()> {
        let Self { moves, free, front, next } = self;
        free.copied = 0..0;
        let mut search = Search { board, plan, reach: moves.reach(), free, front, next };
        if let Some(sides) = moves.as_sides(board.shape) {
            cpu.run(
                #[inline(always)]
                |_| search.run(&sides, visitor),
            )
        } else if let Some(line) = moves.as_line(board.shape) {
            cpu.run(
                #[inline(always)]
                |_| search.run(&line, visitor),
            )
        } else {
            cpu.run(
                #[inline(always)]
                |_| search.run(moves, visitor),
            )
        }
    }
}

struct Search<'a> {
    board: &'a Board,
    plan: &'a Plan<'a>,
    reach: usize,
    free: &'a mut FreeCells,
    front: &'a mut Vec<Entry>,
    next: &'a mut Vec<Entry>,
}

impl Search<'_> {
    #[inline(always)]
    fn run<V: Visitor>(&mut self, moves: &impl Neighbours, visitor: &mut V) -> Result<()> {
        let mut seeds = self.plan.seeds;
        let indices = || seeds.iter().map(|(_, seed)| seed.index() as usize);
        let (Some(low), Some(high)) = (indices().min(), indices().max()) else { return Ok(()) };
        let mut ticker = Ticker::new(self.board.shape.len());
        let (mut front, mut next) = (std::mem::take(self.front), std::mem::take(self.next));
        front.clear();
        let (mut level, mut steps, mut covered) = (0, 0_usize, 0);
        'search: loop {
            if steps + 1 >= covered {
                covered = 2 * steps + 16;
                let reach = covered.saturating_mul(self.reach);
                let cells = low.saturating_sub(reach)..(high + 1).saturating_add(reach);
                self.free.cover(self.board, cells, self.plan.walls);
            }
            match (front.last(), seeds.first()) {
                (None, None) => break,
                (None, Some(&(start, _))) => level = start.saturating_sub(1),
                (Some(&last), _) if level > self.plan.limit || !visitor.wants(last) => break,
                (Some(_), _) if level > i32::MAX as u32 => return Err(too_far()),
                (Some(_), _) => {}
            }

            let next_event = seeds.first().map_or(u32::MAX, |&(start, _)| start.saturating_sub(1));
            let last_plain = next_event.min(self.plan.limit).min(i32::MAX as u32);
            if level < last_plain && (1..=BATCH).contains(&front.len()) {
                let levels = (covered - 1 - steps).min((last_plain - level) as usize) as u32;
                let lists = (&mut front, &mut next);
                let flow =
                    self.run_levels(moves, visitor, lists, level..level + levels, &mut ticker)?;
                let ControlFlow::Continue(reached) = flow else { break };
                (level, steps) = (reached, steps + (reached - level) as usize);
                continue;
            }

            // A wide level, or one where sources join in, each at its label's place in the order.
            let coming =
                seeds.first().filter(|_| front.is_empty()).map_or(level + 1, |seed| seed.0);
            let mut rest = front.as_slice();
            next.clear();
            loop {
                let seed =
                    seeds.first().filter(|&&(start, _)| start == coming).map(|&(_, seed)| seed);
                let ahead = seed
                    .map_or(rest.len(), |seed| rest.partition_point(|e| e.label() < seed.label()));
                for batch in rest[..ahead].chunks(BATCH) {
                    ticker.tick(batch.len() * moves.count())?;
                    if self.expand::<_, false>(moves, visitor, batch, &mut next, level)?.is_break()
                    {
                        break 'search;
                    }
                }
                let Some(seed) = seed else { break };
                if self.free.take(seed.index()) {
                    memory::grow(&mut next, 1)?;
                    next.push(seed);
                }
                (rest, seeds) = (&rest[ahead..], &seeds[1..]);
            }
            std::mem::swap(&mut front, &mut next);
            (level, steps) = (coming, steps + 1);
        }
        (*self.front, *self.next) = (front, next);
        Ok(())
    }

    /// The common case, with the least work for each level. Returns the level that it stopped at.
    #[inline(always)]
    fn run_levels<V: Visitor>(
        &mut self,
        moves: &impl Neighbours,
        visitor: &mut V,
        (front, next): (&mut Vec<Entry>, &mut Vec<Entry>),
        levels: Range<u32>,
        ticker: &mut Ticker,
    ) -> Result<ControlFlow<(), u32>> {
        let mut steady = 0;
        for level in levels.clone() {
            if !front.last().is_some_and(|&last| visitor.wants(last)) || front.len() > BATCH {
                return Ok(ControlFlow::Continue(level));
            }
            ticker.tick(front.len() * moves.count())?;
            next.clear();
            // Down a corridor every branch is predictable, and guessing beats waiting for the bit.
            let flow = match steady >= STEADY_LEVELS && front.len() <= 4 {
                true => self.expand::<_, true>(moves, visitor, front, next, level)?,
                false => self.expand::<_, false>(moves, visitor, front, next, level)?,
            };
            if flow.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            steady = (steady + 1) * u32::from(next.len() == front.len());
            std::mem::swap(front, next);
        }
        Ok(ControlFlow::Continue(levels.end))
    }

    /// Visits `entries`, and adds their free neighbours to `next`.
    #[inline(always)]
    fn expand<V: Visitor, const BRANCH: bool>(
        &mut self,
        moves: &impl Neighbours,
        visitor: &mut V,
        entries: &[Entry],
        next: &mut Vec<Entry>,
        level: u32,
    ) -> Result<ControlFlow<()>> {
        memory::grow(next, entries.len() * moves.count())?;
        let (slots, mut len) = (next.as_mut_ptr(), next.len());
        let words = self.free.words[self.free.margin..].as_ptr();
        let words = self.free.words.as_mut_ptr().with_addr(words.addr());
        for (position, &entry) in entries.iter().enumerate() {
            if !BRANCH && let Some(ahead) = entries.get(position + LOOK_AHEAD) {
                visitor.expect(ahead.index());
            }
            if visitor.visit(entry, level).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            let inherited =
                if V::NOTES_MOVES { entry.0 & (1 << 63 | 0xFFFF_FFFF) } else { entry.0 };
            moves.each(
                entry.index(),
                #[inline(always)]
                |which, delta, inside| {
                    let to = entry.index() as isize + delta;
                    let note = if V::NOTES_MOVES { (which as u64) << 32 } else { 0 };
                    // SAFETY: entries are cells of the map, since only its bits are ever free, and
                    // no delta is longer than the margin on either side of them. `next` has room
                    // for every move of every entry, and `len` grows by at most one for each.
                    unsafe {
                        let word = words.offset(to >> 6);
                        let taken = *word >> (to & 63) & u64::from(inside);
                        if !BRANCH || taken != 0 {
                            *word ^= taken << (to & 63);
                            *slots.add(len) = Entry(
                                inherited.wrapping_add_signed(delta as i64).wrapping_add(note),
                            );
                            len += if BRANCH { 1 } else { taken as usize };
                        }
                    }
                },
            );
        }
        // SAFETY: `len` passed a slot only after it was written.
        unsafe { next.set_len(len) };
        Ok(ControlFlow::Continue(()))
    }
}

#[cold]
fn too_far() -> Error {
    Error::new(ErrorKind::Overflow, format!("a step count passes the limit of {}", i32::MAX))
}

/// Asks for the cache line of `items[index]`.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn prefetch<T>(items: &[T], index: u32) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has this instruction, and it is harmless at any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index as usize).cast());
    }
}
