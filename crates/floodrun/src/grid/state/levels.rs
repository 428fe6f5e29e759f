//! Breadth-first search over states, keeping only those that no earlier state dominates.
//!
//! A level is a list of cells, in runs that share their keys, breaks and jumps. Runs spread against
//! the [marks](super::sheets) in falling order of rank, so a cell is entered first with the most in
//! hand, and every poorer arrival, in this level or a later one, is turned away.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::rules::{Limits, Puzzle};
use super::sheets::{Mark, NOTABLE, RANK, Sheets, WALL};
use super::spread::{Deltas, raise};
use super::trail::{Run, Standing, Trail};
use super::window::Window;
use crate::runtime::budget::Budget;
use crate::runtime::watch::Ticker;
use crate::{Cell, Error, ErrorKind, Result};

/// The states between two checks for room, and two reports.
const GROUP: usize = 512;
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
    // The trail of a route that used more would fill 36 GiB.
    let rank = (counted.min(u32::MAX / RANK - 2) + 1) * RANK;
    if rank < u8::BLOCKED.into() {
        Levels::<u8>::new(puzzle, limits, window)?.run(puzzle.start, rank, work, most_work)
    } else {
        Levels::<u32>::new(puzzle, limits, window)?.run(puzzle.start, rank, work, most_work)
    }
}

/// A run that is to spread, by steps or by leaps, and the standing with which it enters cells.
#[derive(Clone, Copy)]
struct Task {
    entering: Standing,
    leaps: bool,
    start: u32,
    end: u32,
}

struct Levels<'a, M> {
    window: &'a Window,
    sheets: Sheets<'a, M>,
    /// The moves that are free, then those that take a jump.
    moves: [Deltas; 2],
    /// The level being found: `slots[..found]`. The rest is room to write in.
    slots: Vec<u32>,
    found: usize,
    runs: Vec<Run>,
    /// Slots set aside while a run is sorted out: on walls, and on keys or goals.
    on_walls: Vec<u32>,
    notable: Vec<u32>,
    /// By the slot of a key, the standings of those who have picked it up.
    pickups: HashMap<u32, Vec<Standing>>,
    budget: Budget,
    ticker: Ticker,
}

impl<'a, M: Mark> Levels<'a, M> {
    fn new(puzzle: &'a Puzzle, limits: Limits, window: &'a Window) -> Result<Self> {
        let (free, counted) =
            puzzle.leaps.split_at(if limits.jumps { 0 } else { puzzle.leaps.len() });
        let steps = window.deltas(puzzle.board.offsets.iter().chain(free));
        Ok(Self {
            window,
            sheets: Sheets::new(puzzle, limits, window)?,
            moves: [steps, window.deltas(counted.iter())].map(Deltas::new),
            slots: Vec::new(),
            found: 0,
            runs: Vec::new(),
            on_walls: Vec::new(),
            notable: Vec::new(),
            pickups: HashMap::new(),
            budget: puzzle.budget,
            ticker: Ticker::new(window.len.saturating_mul(16)),
        })
    }

    fn run(mut self, start: Cell, rank: u32, work: &mut u64, most_work: u64) -> Result<Outcome> {
        let slot = self.window.slot(start).expect("a window holds the start");
        let sheet = self.sheets.for_keys(self.sheets.feature(slot).keys, &mut self.budget)?;
        raise(&mut self.sheets.all[sheet as usize].marks[slot as usize], rank);
        self.slots.push(slot);
        self.close_run(1, Standing { sheet, rank }, Standing { sheet, rank })?;

        let (mut trail, mut level, mut tasks) = (Trail::default(), Vec::new(), Vec::new());
        let work_before = *work;
        let mut states = 0;
        for depth in 1..=self.window.depth {
            trail.push(&self.slots[..self.found], &self.runs, &mut self.budget)?;
            tasks.clear();
            self.budget.grow(&mut tasks, 2 * self.runs.len())?;
            self.runs.iter().for_each(|run| self.tasks_of(run, |task| tasks.push(task)));
            tasks.sort_by_key(|task| (task.entering.sheet, Reverse(task.entering.rank)));
            std::mem::swap(&mut level, &mut self.slots);
            self.found = 0;
            self.runs.clear();
            for alike in tasks.chunk_by(|a, b| a.entering == b.entering) {
                if let Some(goal) = self.enter(alike, &level)? {
                    return Ok(Outcome::Route(self.route(&trail, goal, alike[0].entering)));
                }
            }
            states += self.found as u64;
            let marks = self.sheets.all.len() * (self.window.len / MARKS_A_STATE);
            *work = work_before + states + marks as u64;
            if self.found == 0 && depth <= self.window.free_depth {
                return Ok(Outcome::NoRoute);
            } else if self.found == 0 || *work > most_work {
                break;
            }
        }
        Ok(Outcome::GaveUp)
    }

    #[inline(always)]
    fn tasks_of(&self, run: &Run, mut each: impl FnMut(Task)) {
        let Run { standing: Standing { sheet, rank }, start, end, .. } = *run;
        each(Task { entering: run.standing, leaps: false, start, end });
        let entering = match self.sheets.per_set {
            _ if self.moves[1].len() == 0 => return,
            1 if rank > RANK => Standing { sheet, rank: rank - RANK },
            sheets if self.sheets.all[sheet as usize].jumps + 1 < sheets => {
                Standing { sheet: sheet + 1, rank }
            }
            _ => return,
        };
        each(Task { entering, leaps: true, start, end });
    }

    /// Adds to the level what tasks with one standing reach, unless they reach a goal.
    #[inline(always)]
    fn enter(&mut self, tasks: &[Task], level: &[u32]) -> Result<Option<u32>> {
        let entering = tasks[0].entering;
        let sheet = &mut self.sheets.all[entering.sheet as usize];
        let (mut end, mut flags) = (self.found, 0);
        for task in tasks {
            let moves = &self.moves[usize::from(task.leaps)];
            for group in level[task.start as usize..task.end as usize].chunks(GROUP) {
                lengthen(&mut self.slots, end + group.len() * moves.len(), &mut self.budget)?;
                let (count, seen) =
                    moves.spread(group, entering.rank, &mut sheet.marks, &mut self.slots[end..]);
                (end, flags) = (end + count, flags | seen);
                self.ticker.tick(group.len() * moves.len())?;
            }
        }
        if flags == 0 && sheet.jumps == 0 {
            return self.close_run(end, entering, entering).map(|()| None);
        }
        self.sort_out(end, entering)
    }

    /// Splits `slots[found..end]` into runs: those who pay for a wall, or find a key, stand apart.
    fn sort_out(&mut self, end: usize, entering: Standing) -> Result<Option<u32>> {
        let Standing { sheet, rank } = entering;
        lengthen(&mut self.on_walls, end - self.found, &mut self.budget)?;
        let (earlier, rest) = self.sheets.all.split_at(sheet as usize);
        let (marks, with_fewer_jumps) =
            (&rest[0].marks[..], &earlier[earlier.len() - rest[0].jumps as usize..]);
        let (slots, on_walls) = (&mut self.slots[self.found..end], &mut self.on_walls[..]);
        let (mut open, mut walled) = (0, 0);
        for at in 0..slots.len() {
            let slot = slots[at];
            let mark: u32 = marks[slot as usize].into();
            if with_fewer_jumps.iter().any(|sheet| sheet.marks[slot as usize].into() >= rank) {
                continue;
            } else if mark & NOTABLE != 0 {
                self.budget.grow(&mut self.notable, 1)?;
                self.notable.push(slot);
                continue;
            }
            (slots[open], on_walls[walled]) = (slot, slot);
            open += (!mark & WALL) as usize;
            walled += (mark & WALL) as usize;
        }
        slots[open..][..walled].copy_from_slice(&on_walls[..walled]);
        self.close_run(self.found + open, entering, entering)?;
        self.close_run(self.found + walled, Standing { sheet, rank: rank - RANK }, entering)?;
        while let Some(slot) = self.notable.pop() {
            if self.sheets.feature(slot).is_goal {
                return Ok(Some(slot));
            } else if let Some(standing) = self.pick_up(slot, entering)? {
                self.slots[self.found] = slot;
                self.close_run(self.found + 1, standing, entering)?;
            }
        }
        Ok(None)
    }

    /// Makes `slots[found..end]` a run of the level.
    #[inline(always)]
    fn close_run(&mut self, end: usize, standing: Standing, entered: Standing) -> Result<()> {
        if end > self.found {
            self.budget.grow(&mut self.runs, 1)?;
            self.runs.push(Run { standing, entered, start: self.found as u32, end: end as u32 });
            self.found = end;
        }
        Ok(())
    }

    /// The standing with the keys on `slot`, unless another came here with as much or more.
    #[cold]
    fn pick_up(
        &mut self,
        slot: u32,
        Standing { sheet, rank }: Standing,
    ) -> Result<Option<Standing>> {
        let sheet = &self.sheets.all[sheet as usize];
        let (held, jumps) = (sheet.held | self.sheets.feature(slot).keys, sheet.jumps);
        let rivals = self.pickups.entry(slot).or_default();
        let dominates = |rival: &Standing| {
            let sheet = &self.sheets.all[rival.sheet as usize];
            held & !sheet.held == 0 && sheet.jumps <= jumps && rival.rank >= rank
        };
        if rivals.iter().rev().take(RIVALS).any(dominates) {
            return Ok(None);
        }
        let sheets_before = self.sheets.all.len();
        let sheet = self.sheets.for_keys(held, &mut self.budget)? + jumps;
        self.ticker.tick((self.sheets.all.len() - sheets_before) * self.window.len / 8)?;
        self.budget.grow(rivals, 1)?;
        rivals.push(Standing { sheet, rank });
        let is_best = raise(&mut self.sheets.all[sheet as usize].marks[slot as usize], rank);
        Ok(is_best.then_some(Standing { sheet, rank }))
    }

    /// Goes back through the levels, each time to a state whose move could have made this one.
    fn route(&self, trail: &Trail, mut slot: u32, mut entered: Standing) -> Vec<Cell> {
        let mut route = vec![self.window.cell(slot)];
        for (slots, mut runs) in trail.backwards() {
            let before = runs.find_map(|run| {
                let mut origin = None;
                self.tasks_of(&run, |task| {
                    if task.entering == entered {
                        let slots = &slots[run.start as usize..run.end as usize];
                        origin = self.moves[usize::from(task.leaps)].origin(slot, slots);
                    }
                });
                Some((origin?, run.entered))
            });
            (slot, entered) = before.expect("every state came from one in the level before");
            route.push(self.window.cell(slot));
        }
        route.reverse();
        route
    }
}

/// Makes `slots` at least `len` long.
#[inline(always)]
fn lengthen(slots: &mut Vec<u32>, len: usize, budget: &mut Budget) -> Result<()> {
    if len > slots.len() {
        if u32::try_from(len).is_err() {
            return Err(Error::new(ErrorKind::TooLarge, "a level has more than 2³² − 1 states"));
        }
        budget.grow(slots, len.max(256) - slots.len())?;
        slots.resize(slots.capacity().min(u32::MAX as usize), 0);
    }
    Ok(())
}
