//! Running a command's search on whichever grid or graph the file holds.

use std::time::{Duration, Instant};

use floodrun::{Algorithm, Cell, ErrorKind, Explanation, Graph, Grid, Prepared, Query};
use floodrun_formats::{AnyGraph, AnyGrid};

use crate::failure::{Failure, Result, tell};
use crate::number::Number;
use crate::output::{Answer, Deliver, Found};
use crate::places::Places;
use crate::progress;
use crate::request::Request;
use crate::space::Space;

/// A command that works on any grid or graph.
pub(crate) trait Search {
    fn search<S: Deliver>(&self, request: &Request, space: &S, places: Places<S::Place>) -> Result;
}

/// A command that treats grids and graphs apart.
pub(crate) trait SearchByKind {
    fn on_grid<D: Number>(&self, request: &Request, grid: &Grid<D>, places: Places<Cell>)
    -> Result;
    fn on_graph<D: Number>(
        &self,
        request: &Request,
        graph: &Graph<D>,
        places: Places<usize>,
    ) -> Result;
}

impl<C: Search> SearchByKind for C {
    fn on_grid<D: Number>(
        &self,
        request: &Request,
        grid: &Grid<D>,
        places: Places<Cell>,
    ) -> Result {
        self.search(request, grid, places)
    }
    fn on_graph<D: Number>(
        &self,
        request: &Request,
        graph: &Graph<D>,
        places: Places<usize>,
    ) -> Result {
        self.search(request, graph, places)
    }
}

impl Request<'_> {
    pub(crate) fn run(&self, command: &impl SearchByKind) -> Result {
        match self.document.graph().zip(self.document.names()) {
            Some((AnyGraph::Steps(graph), names)) => {
                command.on_graph(self, graph, self.nodes(names)?)
            }
            Some((AnyGraph::Integer(graph), names)) => {
                command.on_graph(self, graph, self.nodes(names)?)
            }
            Some((AnyGraph::Real(graph), names)) => {
                command.on_graph(self, graph, self.nodes(names)?)
            }
            Some(_) => Err(self.failure(None, "this kind of graph cannot be searched")),
            None => match &self.grid()? {
                AnyGrid::Steps(grid) => command.on_grid(self, grid, self.cells(grid, true)?),
                AnyGrid::Integer(grid) => command.on_grid(self, grid, self.cells(grid, true)?),
                AnyGrid::Real(grid) => command.on_grid(self, grid, self.cells(grid, true)?),
                _ => Err(self.failure(None, "this kind of map cannot be searched")),
            },
        }
    }

    /// The map prepared, if `is_worthwhile` and it has no negative weight.
    pub(crate) fn prepared<S: Space>(
        &self,
        space: &S,
        is_worthwhile: bool,
    ) -> Result<Option<Prepared<S::Place, S::Distance>>> {
        match is_worthwhile.then(|| progress::with_bar("preparing", || space.prepare())).transpose()
        {
            Err(error) if error.kind() == ErrorKind::InvalidWeight => Ok(None),
            prepared => prepared.map_err(|error| self.engine_failure(&error)),
        }
    }

    /// Runs `search` under a progress bar, and says with `--explain` that `algorithm` did it.
    pub(crate) fn timed<T>(
        &self,
        algorithm: Explanation,
        search: impl FnOnce() -> floodrun::Result<T>,
    ) -> Result<T> {
        let (reading, begun) = (self.begun.elapsed(), Instant::now());
        let found = progress::with_bar("searching", search);
        let searching = begun.elapsed();
        if self.output.explain {
            let is_prepared = algorithm.algorithm() == Algorithm::ContractionHierarchy;
            let done = if is_prepared { "read and prepared" } else { "read" };
            tell(format_args!("input: {}, {done} in {}", self.document, rounded(reading)));
            tell(format_args!("algorithm: {algorithm}"));
            tell(format_args!("time: {}", rounded(searching)));
        }
        found.map_err(|error| self.engine_failure(&error))
    }

    /// Runs the search as [`timed`](Self::timed) does, and delivers what it found.
    pub(crate) fn answer<'s, S: Deliver>(
        &self,
        space: &S,
        places: &Places<S::Place>,
        detailed: bool,
        search: impl FnOnce() -> floodrun::Result<Found<'s, S::Place, S::Distance>>,
    ) -> Result {
        let found = self.timed(space.explain(self.question.query), search)?;
        let Places { starts, goals, hazards, .. } = places;
        let (document, legend, query) = (&self.document, self.legend.as_ref(), self.question.query);
        let has_points = self.question.has_points();
        let answer = Answer {
            document,
            legend,
            query,
            space,
            starts,
            goals,
            hazards,
            found,
            detailed,
            has_points,
        };
        S::deliver(&answer, self.output)
    }

    /// An engine error, told with the file's own names and lines.
    pub(crate) fn engine_failure(&self, error: &floodrun::Error) -> Failure {
        let name = |node: usize| self.document.names().and_then(|names| names.get(node));
        if let Some(cycle) = error.cycle() {
            let round: Vec<_> =
                cycle.iter().chain(cycle.first()).filter_map(|&n| name(n)).collect();
            let (file, round) = (self.document.name(), round.join(" -> "));
            return Failure::finding(format_args!("{file}: negative cycle: {round}"));
        }
        let mut message = error.to_string();
        if error.node().is_some() {
            let mut pieces = message.split("node ");
            let first = pieces.next().unwrap_or_default().to_owned();
            message = pieces.fold(first, |text, piece| {
                let (number, rest) = piece
                    .split_at(piece.find(|c: char| !c.is_ascii_digit()).unwrap_or(piece.len()));
                match number.parse().ok().and_then(name) {
                    Some(name) => format!("{text}node '{name}'{rest}"),
                    None => format!("{text}node {piece}"),
                }
            });
        }
        match error.kind() {
            ErrorKind::OverBudget if self.question.query == Query::PathWith => {
                message += "; raise it with --memory-budget SIZE"
            }
            ErrorKind::OnWall if self.clearance.is_some() => {
                message += ", or within --clearance of one"
            }
            _ => {}
        }
        self.failure(error.cell(), message)
    }
}

fn rounded(time: Duration) -> String {
    format!("{time:.1?}")
}
