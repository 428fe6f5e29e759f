//! A test of every problem's definition: each of its wrong solvers plays the learner in turn.

use std::time::Duration;

use super::diagnose::all_mistakes;
use super::{Options, check};
use crate::formats::Format;
use crate::mistakes::{self, Mistake};
use crate::task::Task;
use crate::{Limits, Result, Run, Solution};

struct Actor<'a, F: Format> {
    task: &'a Task<F>,
    mistake: &'a Mistake<F::Case>,
}

impl<F: Format> Solution for Actor<'_, F> {
    fn run(&self, text: &str, _: Limits, _: &dyn Fn() -> bool) -> Result<Run> {
        let input = self.task.input(self.task.read(text)?);
        assert!(input.cases.iter().all(|case| self.task.format.is_legal(case)), "illegal: {text}");
        let right = self.task.answer(&input.cases)?;
        Ok(self.mistake.predict(&input.cases, self.task.size(&input), &right).typical_run(&right))
    }
}

/// What went wrong: each solver must be caught, and then named.
pub(crate) fn rehearse<F: Format>(task: &Task<F>) -> Vec<String> {
    let between_cases = mistakes::between_cases();
    let complaint = |mistake: &Mistake<F::Case>| {
        // Shrinking has tests of its own, and would take most of the time here.
        let options = Options { jobs: 1, shrink_time: Duration::ZERO, ..Options::default() };
        let report = check(task, &Actor { task, mistake }, &options, &mut |_| {}).unwrap();
        let sentence = &mistake.sentence;
        match report.failure {
            None => Some(format!("not caught: {sentence}")),
            Some(failure) if failure.mistake.as_ref() == Some(sentence) => None,
            Some(failure) => {
                Some(format!("{sentence}\n  named {:?}\n  on {:?}", failure.mistake, failure.input))
            }
        }
    };
    all_mistakes(task, &between_cases).filter_map(complaint).collect()
}
