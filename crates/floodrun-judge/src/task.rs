//! All that defines a problem: its format, its solver, its edge cases and its usual mistakes.

use std::fmt::{Display, Write};

use crate::formats::Format;
use crate::mistakes::Mistake;
use crate::reader::Reader;
use crate::{Picture, Result};

/// How many cases an input holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cases {
    One,
    /// The first line gives their number.
    Counted,
    /// They end at a line `0 0`.
    UntilZeros,
}

/// The most cases in a generated input.
pub(crate) const MOST_CASES: usize = 100;

/// Checks a program's lines against a case and the right lines, or says what is wrong with them.
pub(crate) type Replay<C> = fn(&C, right: &[&str], got: &[&str]) -> Result<(), String>;

pub(crate) struct Task<F: Format> {
    pub(crate) format: F,
    pub(crate) cases: Cases,
    /// The output for one case, with its last newline.
    pub(crate) solve: fn(&F::Case) -> Result<String>,
    pub(crate) picture: fn(&F::Case) -> Result<Picture>,
    /// Set where several outputs are right.
    pub(crate) replay: Option<Replay<F::Case>>,
    /// What is asked, in plain words.
    pub(crate) story: &'static str,
    /// What is printed.
    pub(crate) output: &'static str,
    /// A sketch: see [`Format::sketch`].
    pub(crate) example: &'static str,
    /// Sketches. Between them they should expose every mistake that a small input can.
    pub(crate) edge_cases: &'static [&'static str],
    /// Of two that no input tells apart, the earlier is named.
    pub(crate) mistakes: Vec<Mistake<F::Case>>,
}

/// The cases of one input, and its text.
#[derive(Clone)]
pub(crate) struct Input<C> {
    pub(crate) cases: Vec<C>,
    pub(crate) text: String,
}

impl<F: Format> Task<F> {
    pub(crate) fn new(
        format: F,
        solve: fn(&F::Case) -> Result<String>,
        picture: fn(&F::Case) -> Result<Picture>,
    ) -> Self {
        Self {
            format,
            cases: Cases::One,
            solve,
            picture,
            replay: None,
            story: "",
            output: "",
            example: "",
            edge_cases: &[],
            mistakes: Vec::new(),
        }
    }

    pub(crate) fn read(&self, text: &str) -> Result<Vec<F::Case>> {
        let mut reader = Reader::new(text);
        let mut cases = Vec::new();
        match self.cases {
            Cases::One => cases.push(self.format.read(&mut reader)?),
            Cases::Counted => {
                for _ in 0..reader.header("T")?.get("T").unwrap_or(0) {
                    cases.push(self.format.read(&mut reader)?);
                }
            }
            Cases::UntilZeros => {
                while !reader.takes(&["0", "0"]) {
                    if reader.is_at_end() {
                        reader.line("another case, or the closing `0 0`")?;
                    }
                    cases.push(self.format.read(&mut reader)?);
                }
            }
        }
        reader.finish()?;
        Ok(cases)
    }

    pub(crate) fn input(&self, cases: Vec<F::Case>) -> Input<F::Case> {
        let mut text = String::new();
        if self.cases == Cases::Counted {
            text = line(cases.len());
        }
        cases.iter().for_each(|case| self.format.write(case, &mut text));
        if self.cases == Cases::UntilZeros {
            text += "0 0\n";
        }
        Input { cases, text }
    }

    pub(crate) fn answer(&self, cases: &[F::Case]) -> Result<String> {
        cases.iter().map(self.solve).collect()
    }

    /// Cells, nodes and edges: what "smallest" means.
    pub(crate) fn size(&self, input: &Input<F::Case>) -> usize {
        input.cases.iter().map(|case| self.format.size(case)).sum()
    }

    /// Whether `got` is a right output. If not, the error may say why.
    pub(crate) fn accepts(
        &self,
        input: &Input<F::Case>,
        right: &str,
        got: &str,
    ) -> Result<(), Option<String>> {
        let (right, got) = (trimmed_lines(right), trimmed_lines(got));
        match self.replay {
            _ if right == got => Ok(()),
            Some(replay) => replay(&input.cases[0], &right, &got).map_err(Some),
            None => Err(None),
        }
    }

    pub(crate) fn description(&self) -> Result<String> {
        let format = self.format.describe();
        let format = match self.cases {
            Cases::One => format,
            Cases::Counted => format!("A line with the number of cases, then each case. {format}"),
            Cases::UntilZeros => format!("Cases, up to a line `0 0`. Each is as follows. {format}"),
        };
        let example = self.input(vec![self.format.sketch(self.example)]);
        Ok(format!(
            "{}\nInput\n{}\nOutput\n{}\nExample input\n{}\nExample output\n{}",
            wrapped(self.story),
            wrapped(&format),
            wrapped(self.output),
            example.text,
            self.answer(&example.cases)?,
        ))
    }
}

/// The lines of an output, without the trailing space that judges forgive.
pub(crate) fn trimmed_lines(output: &str) -> Vec<&str> {
    output.trim_ascii_end().lines().map(str::trim_ascii_end).collect()
}

pub(crate) fn line(value: impl Display) -> String {
    format!("{value}\n")
}

/// `value` on a line, or `missing` if there is none.
pub(crate) fn line_or(value: Option<impl Display>, missing: &str) -> String {
    value.map_or_else(|| line(missing), line)
}

pub(crate) fn lines(values: impl IntoIterator<Item = impl Display>) -> String {
    values.into_iter().fold(String::new(), |mut text, value| {
        let _ = writeln!(text, "{value}");
        text
    })
}

pub(crate) fn joined(values: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(between)
}

fn wrapped(paragraph: &str) -> String {
    const WIDTH: usize = 78;
    let mut rows: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match rows.last_mut() {
            Some(row) if row.len() + word.len() < WIDTH => row.extend([" ", word]),
            _ => rows.push(word.to_owned()),
        }
    }
    lines(rows)
}
