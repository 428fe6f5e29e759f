//! Running a command's search on whichever grid or graph the file holds.

use std::time::{Duration, Instant};

use floodrun::ErrorKind;
use floodrun_formats::internal::DocumentExt;
use floodrun_formats::{AnyGraph, AnyGrid};

use crate::failure::{Failure, Result, tell};
use crate::output::{Answer, Deliver, Found};
use crate::places::Places;
use crate::progress;
use crate::request::Request;

/// A command that works on any grid or graph.
pub(crate) trait Search {
    fn search<S: Deliver>(&self, request: &Request, space: &S, places: Places<S::Place>) -> Result;
}

impl Request<'_> {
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

    /// Runs the search under a progress bar, explains it if asked, and delivers what it found.
    pub(crate) fn answer<'s, S: Deliver>(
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
        let has_points = self.question.has_points();
        let answer =
            Answer { document, legend, query, space, starts, goals, found, detailed, has_points };
        S::deliver(&answer, self.output)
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
