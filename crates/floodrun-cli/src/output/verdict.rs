//! The report of `floodrun check`.

use std::io::{self, Write};

use floodrun_judge::{Failure, Picture, Problem, Report, Verdict};
use floodrun_render::Picture as Drawing;

use super::screen;
use crate::failure::{Result, tell};

/// Of any one text, a terminal is shown this much.
const MOST_LINES: usize = 60;
const MOST_COLUMNS: usize = 400;

pub(crate) fn print(problem: &Problem, seed: u64, report: &Report) -> Result {
    let mut stdout = io::stdout();
    writeln!(stdout, "{}", headline(problem, seed, report))?;
    let Some(failure) = &report.failure else { return Ok(()) };

    let input = match failure.is_minimal {
        true => "Smallest failing input",
        false => "Failing input (shrinking stopped early; --shrink-time allows more)",
    };
    write!(stdout, "\n{input}:\n{}", excerpt(&failure.input))?;
    write!(stdout, "\nExpected:\n{}", excerpt(&failure.expected))?;
    write!(stdout, "\nGot{}:\n{}", first_difference(failure), excerpt(&failure.got))?;
    if let Some(stderr) = last_words(failure) {
        write!(stdout, "\nIts standard error:\n{stderr}")?;
    }
    for (picture, case) in failure.pictures.iter().zip(1..).take(3) {
        match failure.pictures.len() {
            1 => writeln!(stdout, "\nThe right answer:")?,
            _ => writeln!(stdout, "\nThe right answer to case {case}:")?,
        }
        draw(picture)?;
    }
    if let Some(mistake) = &failure.mistake {
        writeln!(stdout, "\n{mistake}")?;
    }
    Ok(stdout.flush()?)
}

/// The verdict and what a crash said have no place in the JSON, so they go to standard error.
pub(crate) fn print_json(problem: &Problem, seed: u64, report: &Report) -> Result {
    let failure = report.failure.as_ref();
    if let Some(failure) = failure {
        tell(headline(problem, seed, report));
        last_words(failure).into_iter().for_each(|stderr| tell(stderr.trim_end()));
    }
    let field =
        |text: fn(&Failure) -> Option<&str>| serde_json::Value::from(failure.and_then(text));
    let mut stdout = io::stdout().lock();
    writeln!(
        stdout,
        r#"{{"passed": {}, "input": {}, "expected": {}, "got": {}, "mistake": {}}}"#,
        failure.is_none(),
        field(|it| Some(&it.input)),
        field(|it| Some(&it.expected)),
        field(|it| Some(&it.got)),
        field(|it| it.mistake.as_deref()),
    )?;
    Ok(stdout.flush()?)
}

fn headline(problem: &Problem, seed: u64, report: &Report) -> String {
    match &report.failure {
        None => format!("{}: passed all {} tests (seed {seed})", problem.id(), report.tests),
        Some(Failure { verdict, test, stage, .. }) => {
            format!(
                "{}: {verdict}\nFirst failed on test {test} ({stage}, seed {seed}).",
                problem.id()
            )
        }
    }
}

/// Where to look, if the outputs are too long to compare at a glance.
fn first_difference(failure: &Failure) -> String {
    let (mut got, mut expected) = (failure.got.lines(), failure.expected.lines());
    let mut differs = |_: &usize| got.next().map(str::trim_end) != expected.next();
    let count = failure.expected.lines().count();
    match (1..=count + 1).find(&mut differs) {
        Some(line) if count > 5 && matches!(failure.verdict, Verdict::WrongAnswer(_)) => {
            format!(" (it first differs on line {line})")
        }
        _ => String::new(),
    }
}

/// The end of the program's standard error, where a crash gives its reason.
fn last_words(failure: &Failure) -> Option<String> {
    let lines: Vec<&str> = failure.stderr.trim_end().lines().collect();
    let last = &lines[lines.len().saturating_sub(MOST_LINES / 2)..];
    (!last.is_empty()).then(|| excerpt(&last.join("\n")))
}

/// The start of `text`, with nothing in it that could steer a terminal.
fn excerpt(text: &str) -> String {
    let mut shown = String::new();
    for line in text.lines().take(MOST_LINES) {
        for symbol in line.chars().take(MOST_COLUMNS) {
            match symbol {
                '\t' => shown.push(symbol),
                _ if symbol.is_control() || symbol == '\u{feff}' => {
                    shown.extend(symbol.escape_default())
                }
                _ => shown.push(symbol),
            }
        }
        shown += if line.chars().nth(MOST_COLUMNS).is_some() { "...\n" } else { "\n" };
    }
    match text.lines().count() {
        0 => "(nothing)\n".to_owned(),
        count if count > MOST_LINES => format!("{shown}(and {} more lines)\n", count - MOST_LINES),
        _ => shown,
    }
}

fn draw(picture: &Picture) -> Result {
    let drawing = match picture {
        Picture::Text(text) => return Ok(write!(io::stdout(), "{}", excerpt(text))?),
        Picture::Escape { grid, start, exits, hazards } => {
            Drawing::escape(grid, *start, exits, exits.is_empty(), hazards)?
        }
        Picture::Route { grid, start, goals, route, has_state, caption } => {
            let draw = if *has_state { Drawing::path_with_state } else { Drawing::path };
            let drawing = draw(grid, *start, goals, route.as_ref())?;
            caption.iter().fold(drawing, |drawing, caption| drawing.captioned(caption))
        }
        Picture::Distances { grid, sources } => {
            Drawing::distances(grid, &grid.distances(sources)?, sources)?
        }
        Picture::Regions(grid) => Drawing::regions(&grid.regions()?)?,
    };
    screen::show(&drawing)
}
