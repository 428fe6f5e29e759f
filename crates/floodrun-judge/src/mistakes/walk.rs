//! Breadth-first search on a map as a learner writes it, with the slips that a learner makes.
//!
//! The engine cannot be used here: these answers depend on the order of the queue, on positions
//! outside the map, and on how often a cell is queued.

use fastrand::Rng;

use super::{Crash, Prediction};
use crate::formats::board::{Sides, index, position};

/// Layers, rows and columns to move by.
pub(crate) type Step = [i32; 3];

const fn flat<const N: usize>(moves: [(i32, i32); N]) -> [Step; N] {
    let (mut steps, mut at) = ([[0; 3]; N], 0);
    while at < N {
        steps[at] = [0, moves[at].0, moves[at].1];
        at += 1;
    }
    steps
}

pub(crate) const FOUR: &[Step] = &flat([(-1, 0), (1, 0), (0, -1), (0, 1)]);
pub(crate) const SIX: &[Step] =
    &[[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]];
pub(crate) const EIGHT: &[Step] =
    &flat([(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]);
pub(crate) const FOUR_AND_KNIGHT: &[Step] = &flat([
    (-1, 0),
    (1, 0),
    (0, -1),
    (0, 1),
    (-2, -1),
    (-2, 1),
    (-1, -2),
    (-1, 2),
    (1, -2),
    (1, 2),
    (2, -1),
    (2, 1),
]);
pub(crate) const KNIGHT: &[Step] = FOUR_AND_KNIGHT.split_at(4).1;

pub(crate) fn is_leap(step: Step) -> bool {
    step.iter().any(|by| by.abs() > 1)
}

/// What the learner's search gets wrong.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slips {
    /// Nothing stops an index below 0, which then counts from the far side, as in Python.
    pub(crate) wraps: bool,
    /// Visited marks are kept by coordinates, so −1 and the last row are marked apart.
    pub(crate) marks_by_coordinates: bool,
    /// The goal is known by its coordinates, so reaching it from the far side does not count.
    pub(crate) goal_by_coordinates: bool,
    /// Nothing stops an index past the far side, which is a crash.
    pub(crate) overruns: bool,
    /// A cell is marked when it leaves the queue, so it is queued once for each shortest route.
    pub(crate) marks_on_pop: bool,
}

/// What the searches of a walk have run into. A program may stop at its goal or go on, so what
/// happens before the goal is sure, and what happens after it only possible.
#[derive(Clone, Copy, Default)]
struct Toll {
    bad_index: bool,
    /// Entries of the queue, if cells are marked on pop.
    queued: f64,
}

pub(crate) struct Walk {
    pub(crate) steps: Vec<Step>,
    pub(crate) slips: Slips,
    sure: Toll,
    possible: Toll,
    visits: usize,
}

/// A place that a search has reached.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    coordinates: Step,
    pub(crate) cell: usize,
    pub(crate) state: usize,
    pub(crate) time: u32,
    /// How many shortest routes lead here.
    pub(crate) routes: f64,
}

/// The visited marks, which may serve several searches in turn.
pub(crate) struct Marks {
    sides: Sides,
    /// With one, the mark ignores the state.
    states: usize,
    /// For each mark, one more than its place in `visits`; or 0.
    slots: Vec<u32>,
    pub(crate) visits: Vec<Visit>,
}

impl Marks {
    /// Whether `cell` is marked, in the first state and at its own coordinates.
    pub(crate) fn has(&self, cell: usize) -> bool {
        self.slots[cell * (self.slots.len() / self.sides.iter().product::<usize>())] != 0
    }

    /// When each cell was first reached.
    pub(crate) fn times(&self) -> Vec<Option<u32>> {
        let mut times = vec![None; self.sides.iter().product()];
        self.visits.iter().rev().for_each(|visit| times[visit.cell] = Some(visit.time));
        times
    }
}

impl Walk {
    pub(crate) fn new(steps: &[Step], slips: Slips) -> Self {
        let toll = Toll::default();
        Self { steps: steps.to_vec(), slips, sure: toll, possible: toll, visits: 0 }
    }

    pub(crate) fn careful(steps: &[Step]) -> Self {
        Self::new(steps, Slips::default())
    }

    /// What `model` may do with these slips, whatever order it tries its neighbours in.
    pub(crate) fn in_any_order(
        steps: &[Step],
        slips: Slips,
        model: impl Fn(&mut Self) -> Prediction,
    ) -> Prediction {
        Prediction::any_of((0..24).map(|order| Self::new(&ordered(steps, order), slips).of(&model)))
    }

    /// What `model` does on this walk, with the crashes and stalls that the slips bring.
    pub(crate) fn of(mut self, model: impl Fn(&mut Self) -> Prediction) -> Prediction {
        // Plain Python takes a second over a million entries; compiled code, over a few hundred
        // million. With diagonals more is queued than is counted here.
        let noticeable = if self.steps.len() == EIGHT.len() { 2e3 } else { 3e4 };
        const HOPELESS: f64 = 3e9;

        let answer = model(&mut self);
        let is_swamped = self.possible.queued > f64::max(noticeable, 8.0 * self.visits as f64);
        if self.slips.overruns && self.sure.bad_index {
            Prediction::crashes(Crash::Index)
        } else if self.slips.overruns && self.possible.bad_index {
            Prediction::crashes(Crash::Index).or(answer)
        } else if self.possible.bad_index {
            answer.or(Prediction::crashes(Crash::Index))
        } else if self.slips.marks_on_pop && self.sure.queued > HOPELESS {
            Prediction::stalls()
        } else if self.slips.marks_on_pop && is_swamped {
            answer.or(Prediction::stalls())
        } else {
            answer
        }
    }

    /// Runs searches that the program might cut short, so that nothing they run into is sure.
    pub(crate) fn perhaps<T>(&mut self, searches: impl FnOnce(&mut Self) -> T) -> T {
        let sure = self.sure;
        let result = searches(self);
        self.sure = sure;
        result
    }

    pub(crate) fn marks(&self, sides: Sides, states: usize) -> Marks {
        let copies = if self.slips.marks_by_coordinates { 8 } else { 1 };
        let slots = vec![0; sides.iter().product::<usize>() * states * copies];
        Marks { sides, states, slots, visits: Vec::new() }
    }

    /// Searches from those `sources` that are not marked yet, and tells when a goal was reached.
    /// `enter` gives the state after a step into a cell, if the step is allowed.
    pub(crate) fn search(
        &mut self,
        marks: &mut Marks,
        sources: &[usize],
        mut enter: impl FnMut(&Visit, usize, Step) -> Option<usize>,
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<u32> {
        let first = marks.visits.len();
        for &cell in sources {
            let coordinates = position(marks.sides, cell).map(|at| at as i32);
            self.mark(marks, Visit { coordinates, cell, state: 0, time: 0, routes: 1.0 });
        }
        let (mut next, mut goal, mut first_bad_index) = (first, None, None);
        while let Some(&from) = marks.visits.get(next) {
            next += 1;
            let is_seen =
                !self.slips.goal_by_coordinates || from.coordinates.iter().all(|&at| at >= 0);
            goal = goal.or((is_seen && is_goal(from.cell)).then_some(from.time));
            for &step in &self.steps {
                let coordinates = [0, 1, 2].map(|axis| from.coordinates[axis] + step[axis]);
                match self.cell_at(marks.sides, coordinates) {
                    Lookup::Refused => {}
                    Lookup::BadIndex => first_bad_index = first_bad_index.or(Some(from.time)),
                    Lookup::Cell(cell) => {
                        if let Some(state) = enter(&from, cell, step) {
                            let time = from.time + 1;
                            self.mark(marks, Visit { coordinates, cell, state, time, ..from });
                        }
                    }
                }
            }
        }

        let is_sure = |time: u32| goal.is_none_or(|goal| time + 1 < goal);
        self.sure.bad_index |= first_bad_index.is_some_and(is_sure);
        self.possible.bad_index |= first_bad_index.is_some();
        for visit in &marks.visits[first..] {
            self.sure.queued += if is_sure(visit.time) { visit.routes } else { 0.0 };
            self.possible.queued += visit.routes;
            self.visits += 1;
        }
        goal
    }

    /// [`search`](Self::search) with no state and fresh marks.
    pub(crate) fn distance(
        &mut self,
        sides: Sides,
        start: usize,
        may_enter: impl Fn(usize, u32) -> bool,
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<u32> {
        let enter = |from: &Visit, cell, _| may_enter(cell, from.time + 1).then_some(0);
        self.search(&mut self.marks(sides, 1), &[start], enter, is_goal)
    }

    /// [`search`](Self::search) with no state and no goal.
    pub(crate) fn spread(
        &mut self,
        marks: &mut Marks,
        sources: &[usize],
        may_enter: impl Fn(usize) -> bool,
    ) {
        self.search(marks, sources, |_, cell, _| may_enter(cell).then_some(0), |_| false);
    }

    fn mark(&self, marks: &mut Marks, visit: Visit) {
        let mut slot = visit.cell * marks.states + visit.state.min(marks.states - 1);
        if self.slips.marks_by_coordinates {
            slot = visit.coordinates.iter().fold(slot, |slot, &at| 2 * slot + usize::from(at < 0));
        }
        match marks.slots[slot].checked_sub(1).map(|known| &mut marks.visits[known as usize]) {
            Some(known) if known.time == visit.time => known.routes += visit.routes,
            Some(_) => {}
            None => {
                marks.visits.push(visit);
                marks.slots[slot] = marks.visits.len() as u32;
            }
        }
    }

    fn cell_at(&self, sides: Sides, coordinates: Step) -> Lookup {
        let (mut position, mut is_bad) = ([0; 3], false);
        for axis in 0..3 {
            let (at, side) = (coordinates[axis], sides[axis] as i32);
            if at < 0 && !self.slips.wraps || at >= side && !self.slips.overruns {
                return Lookup::Refused;
            }
            is_bad |= !(-side..side).contains(&at);
            position[axis] = if at < 0 { at + side } else { at } as usize;
        }
        if is_bad { Lookup::BadIndex } else { Lookup::Cell(index(sides, position)) }
    }
}

enum Lookup {
    Cell(usize),
    /// A bounds check turned the step down.
    Refused,
    BadIndex,
}

/// Of four steps, each of the 24 orders. Of more, a sample, with leaps mostly first or last.
fn ordered(steps: &[Step], order: usize) -> Vec<Step> {
    let mut steps = steps.to_vec();
    if steps.len() == FOUR.len() {
        steps.swap(0, order % 4);
        steps.swap(1, 1 + order / 4 % 3);
        steps.swap(2, 2 + order / 12);
    } else if order > 0 {
        Rng::with_seed(order as u64).shuffle(&mut steps);
        steps.sort_by_key(|&step| is_leap(step) == order.is_multiple_of(2));
    }
    steps
}
