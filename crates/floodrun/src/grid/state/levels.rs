//! Breadth-first search over states, keeping only those that no earlier state dominates.
//!
//! A level takes two passes, neither with a branch that depends on the map. The first tries every
//! move against the [marks](super::sheets). The second drops the states that a better one overtook
//! within the level, pays for walls, and stops only for the rare key or goal.

use std::collections::HashMap;

use super::rules::{Limits, Puzzle};
use super::sheets::{Mark, NOTABLE, RANK, Sheets, WALL};
use super::trail::{Step, Trail};
use super::window::Window;
use crate::budget::Budget;
use crate::results::NONE;
use crate::watch::Ticker;
use crate::{Cell, Result};

/// The states between two checks for room, and two reports.
const GROUP: usize = 256;
/// How many of the last states to pick up a key are compared with the next.
const RIVALS: usize = 64;
/// Making this many marks takes about as long as keeping one state.
const MARKS_A_STATE: usize = 32;

pub(super) enum Outcome {
    Route(Vec<Cell>),
    NoRoute,
    /// The window was too small, or the work too much.
    GaveUp,
}

#[derive(Clone, Copy, Default)]
struct State {
    slot: u32,
    parent: u32,
    sheet: u32,
    /// A multiple of `RANK`.
    rank: u32,
}

impl State {
    fn step(&self) -> Step {
        Step { slot: self.slot, parent: self.parent }
    }
}

/// One search under `limits`. It adds to `work`, and gives up when that passes `most_work`.
pub(super) fn search(
    puzzle: &Puzzle,
    limits: Limits,
    window: &Window,
    work: &mut u64,
    most_work: u64,
) -> Result<Outcome> {
    let counted = match puzzle.breaks {
        1.. if limits.breaks => puzzle.breaks,
        _ if limits.jumps => puzzle.jumps,
        _ => 0,
    };
    // No trail has room for a route that uses more.
    let rank = (counted.min(u32::MAX / RANK - 2) + 1) * RANK;
    if rank + RANK <= u8::MAX.into() {
        Levels::<u8>::new(puzzle, limits, window).run(puzzle.start, rank, work, most_work)
    } else {
        Levels::<u32>::new(puzzle, limits, window).run(puzzle.start, rank, work, most_work)
    }
}

struct Levels<'a, M> {
    window: &'a Window,
    sheets: Sheets<'a, M>,
    /// The moves that are free, and those that take a jump.
    steps: Vec<u32>,
    leaps: Vec<u32>,
    /// By the slot of a key, the states that have picked it up.
    pickups: HashMap<u32, Vec<State>>,
    budget: Budget,
}

impl<'a, M: Mark> Levels<'a, M> {
    fn new(puzzle: &'a Puzzle, limits: Limits, window: &'a Window) -> Self {
        let (free, counted) =
            puzzle.leaps.split_at(if limits.jumps { 0 } else { puzzle.leaps.len() });
        Self {
            window,
            sheets: Sheets::new(puzzle, limits, window),
            steps: window.deltas(puzzle.board.offsets.iter().chain(free)),
            leaps: window.deltas(counted.iter()),
            pickups: HashMap::new(),
            budget: puzzle.budget,
        }
    }

    fn run(mut self, start: Cell, rank: u32, work: &mut u64, most_work: u64) -> Result<Outcome> {
        let slot = self.window.slot(start).expect("a window holds the start");
        let sheet = self.sheets.for_keys(self.sheets.feature(slot).keys, &mut self.budget)?;
        raise(&mut self.sheets.all[sheet as usize].marks[slot as usize], rank);
        let (mut level, mut width) = (vec![State { slot, parent: NONE, sheet, rank }], 1);
        let (mut next, mut trail) = (Vec::new(), Trail::default());
        let moves = self.steps.len() + self.leaps.len();
        let mut ticker = Ticker::new(self.window.len.saturating_mul(4 * moves));
        let mut sheets_paid_for = 0;
        for _ in 0..self.window.depth {
            let mut found = 0;
            for group in level[..width].chunks(GROUP) {
                let first = trail.extend(group.iter().map(State::step), &mut self.budget)?;
                if let Some(missing) = (found + group.len() * moves).checked_sub(next.len()) {
                    self.budget.grow(&mut next, missing)?;
                    next.resize(next.len() + missing, State::default());
                }
                let room = &mut next[found..];
                // With their number known, the commonest sets of moves are unrolled.
                found += match self.steps[..] {
                    [a, b, c, d] => self.try_moves(group, first, Some([a, b, c, d]), room),
                    _ => self.try_moves::<0>(group, first, None, room),
                };
                ticker.tick(group.len() * moves)?;
            }
            let goal;
            (width, goal) = self.sift(&mut next[..found], &mut ticker)?;
            let new_marks = (self.sheets.all.len() - sheets_paid_for) * self.window.len;
            sheets_paid_for = self.sheets.all.len();
            *work += (found + new_marks / MARKS_A_STATE) as u64;
            if let Some(goal) = goal {
                let backwards = trail.back_from(goal.step());
                let mut route: Vec<Cell> = backwards.map(|slot| self.window.cell(slot)).collect();
                route.reverse();
                return Ok(Outcome::Route(route));
            } else if width == 0 {
                return Ok(Outcome::NoRoute);
            } else if *work > most_work {
                break;
            }
            std::mem::swap(&mut level, &mut next);
        }
        Ok(Outcome::GaveUp)
    }

    /// Writes the states that `group`, numbered from `first`, leads to, and returns how many.
    #[inline(never)]
    fn try_moves<const N: usize>(
        &mut self,
        group: &[State],
        first: u32,
        steps: Option<[u32; N]>,
        next: &mut [State],
    ) -> usize {
        let steps = if N > 0 { steps.as_ref().map_or(&[][..], |s| s) } else { &self.steps[..] };
        let (sheets, per_set, mut found) = (&mut self.sheets.all[..], self.sheets.per_set, 0);
        let mut enter = |marks: &mut [M], from: State, moves: &[u32]| {
            for &delta in moves {
                let slot = from.slot.wrapping_add(delta);
                next[found] = State { slot, ..from };
                found += usize::from(raise(&mut marks[slot as usize], from.rank));
            }
        };
        for (&state, parent) in group.iter().zip(first..) {
            let (state, at) = (State { parent, ..state }, state.sheet as usize);
            enter(&mut sheets[at].marks, state, steps);
            if self.leaps.is_empty() {
                continue;
            }
            if per_set == 1 && state.rank > RANK {
                enter(
                    &mut sheets[at].marks,
                    State { rank: state.rank - RANK, ..state },
                    &self.leaps,
                );
            } else if sheets[at].jumps + 1 < per_set {
                enter(
                    &mut sheets[at + 1].marks,
                    State { sheet: state.sheet + 1, ..state },
                    &self.leaps,
                );
            }
        }
        found
    }

    /// Moves the states worth keeping to the front. Returns how many, and any that is on a goal.
    #[inline(never)]
    fn sift(
        &mut self,
        states: &mut [State],
        ticker: &mut Ticker,
    ) -> Result<(usize, Option<State>)> {
        let mut kept = 0;
        for at in 0..states.len() {
            let mut state = states[at];
            let (slot, sheet) = (state.slot as usize, &self.sheets.all[state.sheet as usize]);
            let mark: u32 = sheet.marks[slot].into();
            let mut is_best = mark < state.rank + RANK;
            for fewer_jumps in state.sheet - sheet.jumps..state.sheet {
                is_best &= self.sheets.all[fewer_jumps as usize].marks[slot].into() < state.rank;
            }
            if mark & NOTABLE != 0 && is_best {
                if self.sheets.feature(state.slot).is_goal {
                    return Ok((0, Some(state)));
                }
                is_best = self.pick_up(&mut state, ticker)?;
            }
            state.rank -= (mark & WALL) * RANK;
            states[kept] = state;
            kept += usize::from(is_best);
        }
        Ok((kept, None))
    }

    /// Moves `state` to the sheet for its new keys, unless another came here with as much or more.
    #[cold]
    fn pick_up(&mut self, state: &mut State, ticker: &mut Ticker) -> Result<bool> {
        let sheet = &self.sheets.all[state.sheet as usize];
        let (held, jumps) = (sheet.held | self.sheets.feature(state.slot).keys, sheet.jumps);
        let rivals = self.pickups.entry(state.slot).or_default();
        let dominates = |rival: &State| {
            let sheet = &self.sheets.all[rival.sheet as usize];
            held & !sheet.held == 0 && sheet.jumps <= jumps && rival.rank >= state.rank
        };
        if rivals.iter().rev().take(RIVALS).any(dominates) {
            return Ok(false);
        }
        let sheets_before = self.sheets.all.len();
        state.sheet = self.sheets.for_keys(held, &mut self.budget)? + jumps;
        ticker.tick((self.sheets.all.len() - sheets_before) * self.window.len / 8)?;
        self.budget.grow(rivals, 1)?;
        rivals.push(*state);
        Ok(raise(&mut self.sheets.all[state.sheet as usize].marks[state.slot as usize], state.rank))
    }
}

/// Puts `rank` in the mark if it is higher than the one there, and says whether it was.
#[inline(always)]
fn raise<M: Mark>(mark: &mut M, rank: u32) -> bool {
    let old: u32 = (*mark).into();
    *mark = M::of(old.max(rank | (old % RANK)));
    old < rank
}
