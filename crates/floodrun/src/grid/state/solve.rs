//! Searching no more states than a query needs.
//!
//! Each kind of key can double the states, yet most doors are not in the way. So limits are left
//! out at first: a shortest route under fewer limits that happens to keep them all is a shortest
//! route. Those that it breaks are enforced, and the search runs again. Likewise the goal is
//! first sought in a small window of the map, so that a short query costs what it touches.

use super::levels::{Outcome, search};
use super::rules::{Limits, Puzzle};
use super::window::Window;
use crate::{Cell, ErrorKind, Result};

pub(super) fn solve(puzzle: &Puzzle) -> Result<Option<Vec<Cell>>> {
    if puzzle.feature(puzzle.start).is_goal {
        return Ok(Some(vec![puzzle.start]));
    }
    if puzzle.goals().next().is_none() {
        return Ok(None);
    }
    let mut limits = puzzle.first_limits();
    let (mut work, mut work_at_last_gamble) = (0, 0);
    loop {
        let before = work;
        let Outcome::Route(route) = widening(puzzle, limits, &mut work, u64::MAX)? else {
            return Ok(None);
        };
        let tightened = puzzle.tightened(limits, &route);
        if tightened == limits {
            return Ok(Some(route));
        }
        limits = tightened;
        // Where each key lies behind the next door, rounds add one kind each and cost about the
        // same. Then all locks at once get a try, for twice the work that is spent already.
        if work > 2 * (work - before) && work > 2 * work_at_last_gamble {
            work_at_last_gamble = work;
            let all_locks = Limits { locks: puzzle.all_limits().locks, ..limits };
            match widening(puzzle, all_locks, &mut 0, 2 * work) {
                Ok(Outcome::Route(route)) if puzzle.tightened(all_locks, &route) == all_locks => {
                    return Ok(Some(route));
                }
                Ok(Outcome::NoRoute) => return Ok(None),
                Err(error) if error.kind() != ErrorKind::OverBudget => return Err(error),
                _ => {}
            }
        }
    }
}

/// Searches ever larger windows, adding to `work`. It gives up only when that passes `most_work`.
fn widening(puzzle: &Puzzle, limits: Limits, work: &mut u64, most_work: u64) -> Result<Outcome> {
    let mut window = Window::after(None, puzzle, limits)?;
    loop {
        match search(puzzle, limits, &window, work, most_work)? {
            Outcome::GaveUp if *work <= most_work => {
                window = Window::after(Some(&window), puzzle, limits)?
            }
            outcome => return Ok(outcome),
        }
    }
}
