//! From a command's arguments to a grid or graph, and on to the answer.

use std::time::{Duration, Instant};

use floodrun::{Cell, ErrorKind, Query};
use floodrun_formats::{AnyGraph, AnyGrid, Document, ReadOptions};

use crate::failure::{Failure, Result, tell};
use crate::input::{self, InputArgs};
use crate::legend::Legend;
use crate::output::{Answer, Found, OutputArgs};
use crate::places::Places;
use crate::progress;
use crate::space::Space;

/// What a command asks. A list of places is `None` if the command has no such flag.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub(crate) query: Query,
    pub(crate) starts: Option<&'a [String]>,
    pub(crate) goals: Option<&'a [String]>,
    pub(crate) hazards: Option<&'a [String]>,
    pub(crate) keys: bool,
}

impl<'a> Question<'a> {
    pub(crate) fn new(query: Query) -> Self {
        Self { query, starts: None, goals: None, hazards: None, keys: false }
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = &'a String> + use<'a> {
        [self.starts, self.goals, self.hazards].into_iter().flatten().flatten()
    }

    pub(crate) fn has_one_start(&self) -> bool {
        self.goals.is_some()
    }
}

/// A command that works on any grid or graph.
pub(crate) trait Search {
    fn search<S: Space>(&self, scene: &Scene, space: &S, places: Places<S::Place>) -> Result;
}

/// A file that has been read for a question.
pub(crate) struct Scene<'a> {
    pub(crate) document: Document,
    pub(crate) legend: Option<Legend>,
    pub(crate) question: Question<'a>,
    options: ReadOptions,
    output: &'a OutputArgs,
    begun: Instant,
}

impl<'a> Scene<'a> {
    pub(crate) fn read(
        question: Question<'a>,
        input: &InputArgs,
        output: &'a OutputArgs,
    ) -> Result<Self> {
        let begun = Instant::now();
        let mut options = input.options().places(question.places()).keys(question.keys);
        if input.moves.is_none() && matches!(question.query, Query::Escape | Query::PathWith) {
            // Tells the reader that a map is wanted.
            options = options.moves(floodrun::Moves::Four);
        }
        let document = input::read(input.file(), &options)?;
        output.check(question.query, &document)?;
        let legend = Legend::new(&document, input, &question);
        match &legend {
            Some(legend) if input.costs.is_none() => {
                legend.check(&document, input, &question)?;
                options = options.walls(legend.walls(input));
            }
            None if question.keys || !input.open.is_empty() => {
                let flag = if question.keys { "--keys" } else { "--open" };
                let message = format!("{flag} needs a map of characters, but this is {document}");
                return Err(Failure::input(document.name(), None, message));
            }
            _ => {}
        }
        Ok(Self { document, legend, question, options, output, begun })
    }

    pub(crate) fn run(&self, command: &impl Search) -> Result {
        match self.document.graph().zip(self.document.names()) {
            Some((AnyGraph::Steps(graph), names)) => {
                command.search(self, graph, self.nodes(names)?)
            }
            Some((AnyGraph::Integer(graph), names)) => {
                command.search(self, graph, self.nodes(names)?)
            }
            Some((AnyGraph::Real(graph), names)) => command.search(self, graph, self.nodes(names)?),
            Some(_) => Err(self.failure(None, "this kind of graph cannot be searched")),
            None => match &self.document.grid_with(&self.options)? {
                AnyGrid::Steps(grid) => command.search(self, grid, self.cells(grid, true)?),
                AnyGrid::Integer(grid) => command.search(self, grid, self.cells(grid, true)?),
                AnyGrid::Real(grid) => command.search(self, grid, self.cells(grid, true)?),
                _ => Err(self.failure(None, "this kind of map cannot be searched")),
            },
        }
    }

    /// The grid, for a command that has refused costs and octile moves.
    pub(crate) fn step_grid(&self) -> Result<floodrun::Grid> {
        match self.document.grid_with(&self.options)? {
            AnyGrid::Steps(grid) => Ok(grid),
            _ => Err(self.failure(None, "this search needs moves that each count 1")),
        }
    }

    /// Runs the search under a progress bar, explains it if asked, and delivers what it found.
    pub(crate) fn answer<'s, S: Space>(
        &self,
        space: &S,
        places: &Places<S::Place>,
        detailed: bool,
        search: impl FnOnce() -> floodrun::Result<Found<'s, S::Place, S::Distance>>,
    ) -> Result {
        let (reading, begun) = (self.begun.elapsed(), Instant::now());
        let found = progress::with_bar("searching", search);
        let searching = begun.elapsed();
        if self.output.explain {
            tell(format_args!("input: {}, read in {}", self.document, rounded(reading)));
            tell(format_args!("algorithm: {}", space.explain(self.question.query)));
            tell(format_args!("time: {}", rounded(searching)));
        }
        let found = found.map_err(|error| self.engine_failure(&error))?;
        let Places { starts, goals } = places;
        let (document, legend, query) = (&self.document, self.legend.as_ref(), self.question.query);
        let answer = Answer { document, legend, query, space, starts, goals, found, detailed };
        S::deliver(&answer, self.output)
    }

    pub(crate) fn failure(&self, cell: Option<Cell>, message: impl std::fmt::Display) -> Failure {
        let inside =
            cell.filter(|&cell| self.document.shape().and_then(|s| s.index_of(cell)).is_some());
        let position = inside.and_then(|cell| self.document.position(cell));
        Failure::input(self.document.name(), position, message)
    }

    /// An engine error, told with the file's own names and lines.
    fn engine_failure(&self, error: &floodrun::Error) -> Failure {
        let name = |node: usize| self.document.names().and_then(|names| names.get(node));
        if let Some(cycle) = error.cycle() {
            let round: Vec<_> =
                cycle.iter().chain(cycle.first()).filter_map(|&n| name(n)).collect();
            let (file, round) = (self.document.name(), round.join(" -> "));
            return Failure::finding(format_args!("{file}: negative cycle: {round}"));
        }
        let mut message = error.to_string();
        if let Some(node) = error.node()
            && let Some(name) = name(node)
        {
            message = message.replacen(&format!("node {node}"), &format!("node '{name}'"), 1);
        }
        if error.kind() == ErrorKind::OverBudget {
            message += "; raise it with --memory-budget SIZE";
        }
        self.failure(error.cell(), message)
    }
}

fn rounded(time: Duration) -> String {
    format!("{time:.1?}")
}
