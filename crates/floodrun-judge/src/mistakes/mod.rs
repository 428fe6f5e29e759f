//! Deliberately wrong solvers. Those that several families share are here; the rest are beside
//! their problems.
//!
//! One mistake can be made in several ways, so several solvers may share a sentence.

pub(crate) mod budget;
pub(crate) mod escape;
pub(crate) mod maps;
pub(crate) mod networks;
mod prediction;
pub(crate) mod routes;
pub(crate) mod sources;
pub(crate) mod walk;

use crate::task::{line, trimmed_lines};
pub(crate) use prediction::{Crash, Prediction};

pub(crate) struct Mistake<C> {
    pub(crate) sentence: String,
    /// Whether it can be named only after the program has crashed.
    pub(crate) needs_a_crash: bool,
    solver: Solver<C>,
    /// Of larger inputs, the solver says nothing.
    reach: usize,
}

enum Solver<C> {
    EachCase(Box<dyn Fn(&C) -> Prediction + Send + Sync>),
    /// Given the right output of an input with several cases.
    SeveralCases(fn(&str) -> Prediction),
}

impl<C> Mistake<C> {
    /// `symptom` follows "Your program behaves as if", and ends with advice.
    pub(crate) fn new(
        symptom: &str,
        solver: impl Fn(&C) -> Prediction + Send + Sync + 'static,
    ) -> Self {
        Self::with_solver(symptom, Solver::EachCase(Box::new(solver)))
    }

    fn with_solver(symptom: &str, solver: Solver<C>) -> Self {
        Self {
            sentence: format!("Your program behaves as if {symptom}"),
            needs_a_crash: false,
            solver,
            reach: 200_000,
        }
    }

    /// Sets the largest input that the solver is asked about.
    pub(crate) fn up_to(self, reach: usize) -> Self {
        Self { reach, ..self }
    }

    pub(crate) fn predict(&self, cases: &[C], size: usize, right: &str) -> Prediction {
        match (&self.solver, cases) {
            _ if size > self.reach => Prediction::anything(),
            (Solver::EachCase(solve), [case]) => solve(case),
            (Solver::EachCase(solve), _) => {
                let outputs = cases.iter().map(|case| solve(case).into_only_output());
                outputs.collect::<Option<_>>().map_or_else(Prediction::anything, Prediction::prints)
            }
            (Solver::SeveralCases(_), [_]) => Prediction::prints(right.to_owned()),
            (Solver::SeveralCases(solve), _) => solve(right),
        }
    }
}

/// The mistakes of any problem whose input holds several cases, with a line of output for each.
pub(crate) fn between_cases<C>() -> [Mistake<C>; 2] {
    let first_only = |right: &str| Prediction::prints(line(trimmed_lines(right)[0]));
    let stale = |right: &str| {
        let count = trimmed_lines(right).len();
        let first = trimmed_lines(right)[0].to_owned();
        let example = line(&first).repeat(count);
        let fits = move |lines: &[&str]| lines.len() == count && lines[0] == first;
        Prediction::like(example, fits).or(Prediction::crashes(Crash::Index))
    };
    [
        Mistake::with_solver(
            "it answers only the first case. Read and answer cases in a loop.",
            Solver::SeveralCases(first_only),
        ),
        Mistake::with_solver(
            "it keeps state between cases: each is right alone. Make the queue, the visited marks \
             and the counters afresh for every case.",
            Solver::SeveralCases(stale),
        ),
    ]
}

/// `largest` gives the size of the largest region, which bounds the depth of a recursive search.
pub(crate) fn deep_recursion<C: 'static>(
    largest: impl Fn(&C) -> usize + Send + Sync + 'static,
    solve: fn(&C) -> crate::Result<String>,
) -> Mistake<C> {
    let symptom = "its recursion goes too deep on a large region. Use a queue or a stack of your \
                   own in place of the call stack.";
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
