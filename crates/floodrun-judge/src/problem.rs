//! A problem, whatever its kind of input.

use crate::formats::Format;
use crate::task::Task;
use crate::{Error, Options, Progress, Report, Result, Solution, check, problems, reader};

/// A contest problem that can be solved, described, and used to check a program.
pub struct Problem {
    id: &'static str,
    title: &'static str,
    technique: &'static str,
    task: Box<dyn AnyTask>,
}

/// A [`Task`] with its format hidden, so that one list can hold them all.
trait AnyTask: Send + Sync {
    fn solve(&self, text: &str) -> Result<String>;
    fn describe(&self) -> Result<String>;
    fn check(&self, _: &dyn Solution, _: &Options, _: &mut dyn FnMut(Progress)) -> Result<Report>;
    #[cfg(test)]
    fn rehearse(&self) -> Vec<String>;
}

impl<F: Format> AnyTask for Task<F> {
    fn solve(&self, text: &str) -> Result<String> {
        self.answer(&self.read(text)?)
    }

    fn describe(&self) -> Result<String> {
        self.description()
    }

    fn check(
        &self,
        solution: &dyn Solution,
        options: &Options,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Report> {
        check::check(self, solution, options, progress)
    }

    #[cfg(test)]
    fn rehearse(&self) -> Vec<String> {
        check::rehearsal::rehearse(self)
    }
}

impl Problem {
    pub(crate) fn new<F: Format>(
        id: &'static str,
        title: &'static str,
        technique: &'static str,
        task: Task<F>,
    ) -> Self {
        Self { id, title, technique, task: Box::new(task) }
    }

    /// Every problem, family by family.
    pub fn all() -> impl Iterator<Item = Self> {
        problems::ALL.iter().map(|make| make())
    }

    /// The problem called `name`, such as `boj-3055`, or the only one with that bare number.
    pub fn find(name: &str) -> Result<Self> {
        let is_named = |problem: &Self| {
            problem.id.eq_ignore_ascii_case(name) || problem.id.rsplit('-').next() == Some(name)
        };
        let mut found: Vec<Self> = Self::all().filter(is_named).collect();
        if found.len() == 1 {
            return Ok(found.remove(0));
        }
        let ids: Vec<&str> = found.iter().map(Self::id).collect();
        Err(Error::UnknownProblem(if ids.is_empty() {
            format!("no problem is called {}; see `floodrun judge --list`", reader::quoted(name))
        } else {
            format!("{name} could be {}; give the whole name", ids.join(" or "))
        }))
    }

    /// Its judge and number, such as `boj-3055`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// A word or two on what it is about.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// The technique that it teaches.
    pub fn technique(&self) -> &'static str {
        self.technique
    }

    /// The task, its input and output, and an example.
    pub fn describe(&self) -> Result<String> {
        Ok(format!("{}: {} ({})\n\n{}", self.id, self.title, self.technique, self.task.describe()?))
    }

    /// The judge's output for `input`, which may exceed the problem's bounds.
    pub fn solve(&self, input: &[u8]) -> Result<String> {
        self.task.solve(&reader::decode(input))
    }

    /// Tests `solution`. If it fails, shrinks the input and tries to name the mistake.
    pub fn check(
        &self,
        solution: &dyn Solution,
        options: &Options,
        mut progress: impl FnMut(Progress),
    ) -> Result<Report> {
        self.task.check(solution, options, &mut progress)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_wrong_solver_is_caught_and_named_as_itself() {
        let rehearse =
            |problem: Problem| (problem.id, std::thread::spawn(move || problem.task.rehearse()));
        let mut complaints = String::new();
        for (id, thread) in Problem::all().map(rehearse).collect::<Vec<_>>() {
            let found = thread.join().unwrap_or(vec!["a panic".into()]);
            complaints.extend(found.iter().map(|complaint| format!("{id}: {complaint}\n")));
        }
        assert!(complaints.is_empty(), "{complaints}");
    }
}
