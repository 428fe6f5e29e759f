//! Mistakes and sentences that several families of problems share.

use super::mistake::Mistake;
use super::prediction::{Crash, Prediction};
use crate::error::Result;

/// `largest` gives the size of the largest region or route, which bounds the depth of recursion.
pub(crate) fn deep_recursion<C: 'static>(
    largest: impl Fn(&C) -> usize + Send + Sync + 'static,
    solve: fn(&C) -> Result<String>,
) -> Mistake<C> {
    let symptom = "its recursion goes too deep on a large input. Use a loop with a queue or a \
                   stack of your own, or in Python raise sys.setrecursionlimit.";
    let solver = move |case: &C| {
        let (right, overflow) =
            (Prediction::solved(solve(case)), Prediction::crashes(Crash::Stack));
        // Python allows 1000 calls, and a search may spend several on each place.
        match largest(case) {
            ..200 => right,
            200..1000 => right.or(overflow),
            _ => overflow.or(right),
        }
    };
    Mistake::new(symptom, solver).up_to(usize::MAX)
}

/// A program that is wrong, in any way, just where `is_special` holds.
pub(crate) fn special_case<C: 'static>(
    symptom: &str,
    is_special: fn(&C) -> bool,
    right: impl Fn(&C) -> Prediction + Send + Sync + 'static,
) -> Mistake<C> {
    Mistake::new(symptom, move |case| match is_special(case) {
        true => right(case).negated(),
        false => right(case),
    })
}

pub(crate) const CELLS_FOR_MOVES: &str = "it counts cells where the problem counts moves, so it is \
    one too high. The start is at distance 0.";
pub(crate) const MOVES_FOR_CELLS: &str = "it counts moves where the problem counts cells, so it is \
    one too low. The start counts as 1.";
pub(crate) const START_IS_GOAL: &str = "it misses that the start can be the goal. Test for the goal \
    when a place leaves the queue, or before the search begins.";
pub(crate) const START_NOT_MARKED: &str = "the start is not marked as visited, so the search comes \
    back to it. Mark it before the loop, and do not let distance 0 also mean \"not visited\".";
pub(crate) const WALLS_IGNORED: &str = "walls are ignored. Check what a cell holds before you put \
    it in the queue, and compare it with the right type: '0' is not 0.";
pub(crate) const DEPTH_FIRST: &str = "it searches depth first, so the first route to reach a place \
    need not be the shortest. Take places from the front of a queue: popleft(), not pop().";
pub(crate) const SHARED_ROWS: &str = "the rows of an array are all the same list, so marking one \
    marks them all. [[0] * m] * n does that: write [[0] * m for _ in range(n)].";
