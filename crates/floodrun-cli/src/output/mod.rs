//! Where a finished answer goes: to files, to standard output, and to the screen as a picture.

pub(crate) mod files;
pub(crate) mod pictures;
mod print;
pub(crate) mod screen;
pub(crate) mod verdict;

use std::path::{Path, PathBuf};

use clap::Args;
use floodrun::{Cell, Distances, Field, Graph, Grid, Query, Regions, Route};
use floodrun_formats::Document;

pub(crate) use print::Shown;

use crate::failure::{Failure, Result};
use crate::input::STDIN;
use crate::legend::Legend;
use crate::number::Number;
use crate::space::Space;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputArgs {
    /// Print the answer as JSON
    #[arg(long)]
    pub(crate) json: bool,

    /// Also write the result to FILE, in the format that its extension names; repeat for more
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Draw the result on the map, below the answer
    #[arg(long)]
    show: bool,

    /// Play the search in the terminal, tick by tick
    #[arg(long)]
    animate: bool,

    /// Say on standard error which algorithm ran, why, and how long it took
    #[arg(long)]
    pub(crate) explain: bool,
}

/// A finished search, with all that a writer or a picture may need.
pub(crate) struct Answer<'a, S: Space> {
    /// The file's name, node names and georeference.
    pub(crate) document: &'a Document,
    /// What the symbols of a map of characters mean.
    pub(crate) legend: Option<&'a Legend>,
    pub(crate) query: Query,
    /// The grid or graph.
    pub(crate) space: &'a S,
    /// The start, or the sources in the order that `nearest` counts them.
    pub(crate) starts: &'a [S::Place],
    /// The goals or exits.
    pub(crate) goals: &'a [S::Place],
    pub(crate) found: Found<'a, S::Place, S::Distance>,
    /// `--route` or `--sort`. Both change only what is printed.
    pub(crate) detailed: bool,
}

pub(crate) enum Found<'a, P, D> {
    Escape(Option<Route<P, D>>, Escape<'a>),
    Path(Option<Route<P, D>>),
    Distances(Distances<P, D>),
    /// `distances --nearest`.
    Field(Field<P, D>),
    Regions(Regions<P>),
}

/// The rest of an escape's question, for its picture.
pub(crate) struct Escape<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) edge: bool,
    pub(crate) hazards: &'a [Cell],
}

impl OutputArgs {
    /// Refuses, before the search runs, any output that cannot be made of `query` on `document`.
    pub(crate) fn check(&self, query: Query, document: &Document) -> Result {
        if (self.show || self.animate) && document.graph().is_some() {
            return Err(Failure::usage(pictures::NO_LAYOUT));
        }
        // Where there is such a link, it leads to the file that a shell has redirected.
        let input =
            Path::new(if document.name() == STDIN { "/dev/stdin" } else { document.name() });
        let inputs = || [input].into_iter().chain(document.companion());
        self.files.iter().try_for_each(|path| files::check_destination(path, inputs()))?;
        self.files.iter().try_for_each(|path| match pictures::Format::of(path) {
            Some(format) => format.check(path, document),
            None => files::check(path, query, document),
        })
    }

    /// Files come first, so that a closed pipe loses none.
    pub(crate) fn deliver_grid<D: Number>(&self, answer: &Answer<Grid<D>>) -> Result {
        let is_shown = self.show || self.animate;
        let is_drawn = is_shown || self.files.iter().any(|f| pictures::Format::of(f).is_some());
        let mut formats = self.files.iter().filter_map(|path| pictures::Format::of(path));
        let is_moving = self.animate || formats.any(|format| format != pictures::Format::Png);
        let picture = is_drawn.then(|| pictures::of_grid(answer, is_moving)).transpose()?;
        for path in &self.files {
            match pictures::Format::of(path).zip(picture.as_ref()) {
                Some((format, picture)) => format.write(path, picture)?,
                None => files::write_grid(path, answer)?,
            }
        }
        print::answer(answer, self.json)?;
        let Some(picture) = picture.filter(|_| is_shown) else { return Ok(()) };
        if self.animate {
            screen::animate(&picture)?;
        }
        screen::show(&picture)
    }

    pub(crate) fn deliver_graph<D: Number>(&self, answer: &Answer<Graph<D>>) -> Result {
        self.files.iter().try_for_each(|path| match pictures::Format::of(path) {
            Some(_) => pictures::write_dot(path, answer),
            None => files::write_graph(path, answer),
        })?;
        Ok(print::answer(answer, self.json)?)
    }
}
