//! From a command's arguments to a grid or graph with its places, and on to the answer.

use std::time::{Duration, Instant};

use floodrun::{Cell, ErrorKind, Query};
use floodrun_formats::{AnyGraph, AnyGrid, Document, Names, ReadOptions};

use crate::failure::{Failure, Result, note, tell};
use crate::input::{self, InputArgs};
use crate::legend::{self, Legend};
use crate::output::{Answer, Found, OutputArgs};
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

    fn has_one_start(&self) -> bool {
        self.goals.is_some()
    }
}

/// A command that works on any grid or graph.
pub(crate) trait Search {
    fn search<S: Space>(&self, scene: &Scene, space: &S, places: Places<S::Place>) -> Result;
}

pub(crate) struct Places<P> {
    pub(crate) starts: Vec<P>,
    pub(crate) goals: Vec<P>,
}

/// A file that has been read for a question.
pub(crate) struct Scene<'a> {
    pub(crate) document: Document,
    pub(crate) legend: Option<Legend>,
    question: Question<'a>,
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

    fn failure(&self, cell: Option<Cell>, message: impl std::fmt::Display) -> Failure {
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

    fn nodes(&self, names: &Names) -> Result<Places<usize>> {
        let find = |given: Option<&[String]>, flag: &str| match given {
            Some([]) => {
                Err(self.failure(None, format!("this is a graph; name a node with {flag}")))
            }
            _ => given.unwrap_or_default().iter().map(|name| self.node(names, name)).collect(),
        };
        let Question { starts, goals, .. } = self.question;
        Ok(Places { starts: find(starts, "--from")?, goals: find(goals, "--to")? })
    }

    fn node(&self, names: &Names, name: &str) -> Result<usize> {
        names.find(name).ok_or_else(|| {
            let lower = name.to_lowercase();
            let hint = match names.iter().find(|other| other.to_lowercase() == lower) {
                Some(other) => format!("did you mean '{other}'?"),
                None => {
                    let first: Vec<_> = names.iter().take(5).collect();
                    let more = if names.len() > first.len() { ", …" } else { "" };
                    format!("this is {}: {}{more}", self.document, first.join(", "))
                }
            };
            self.failure(None, format!("unknown node '{name}'; {hint}"))
        })
    }

    /// The starts and goals on a map. `walls_stop` is false if the walker can break into a goal.
    pub(crate) fn cells<D: floodrun::Distance>(
        &self,
        grid: &floodrun::Grid<D>,
        walls_stop: bool,
    ) -> Result<Places<Cell>> {
        let Question { starts, goals, hazards, .. } = self.question;
        let goal = if hazards.is_some() { "exit" } else { "goal" };
        let start = if self.question.has_one_start() { "start" } else { "source" };
        let starts = self.required(starts, legend::STARTS, start, "--from")?;
        if let (true, [first, second, ..]) = (self.question.has_one_start(), &starts[..]) {
            let message = format!(
                "a second start, at {second}, after the one at {first}; \
                 remove one, or choose with --from ROW,COL"
            );
            return Err(self.failure(Some(*second), message));
        }
        let goals = self.required(goals, legend::GOALS, goal, "--to")?;
        let inside = |cell: Cell| grid.shape().index_of(cell).is_some();
        let mut walled = goals.iter().filter(|&&cell| inside(cell) && !grid.is_open(cell));
        if walls_stop && let Some(cell) = walled.next() {
            let more = Some(walled.count()).filter(|&more| more > 0);
            let more = more.map(|more| format!(", as are {more} more")).unwrap_or_default();
            note(format_args!("{goal} {cell} is on a wall, so it is unreachable{more}"));
        }
        Ok(Places { starts, goals })
    }

    /// A map may have no hazard, so a symbol that it lacks is no error here.
    pub(crate) fn hazards(&self) -> Result<Vec<Cell>> {
        let given = self.question.hazards.unwrap_or_default();
        let mut cells = if given.is_empty() { self.defaults(legend::HAZARDS)? } else { Vec::new() };
        for place in given {
            let found = self.place(place)?;
            if found.is_empty() {
                note(format_args!("no cell holds the hazard '{place}'"));
            }
            append(&mut cells, found)?;
        }
        Ok(cells)
    }

    fn required(
        &self,
        given: Option<&[String]>,
        symbols: &str,
        role: &str,
        flag: &str,
    ) -> Result<Vec<Cell>> {
        let Some(given) = given else { return Ok(Vec::new()) };
        let is_exit = role == "exit";
        let coordinates = match self.document.shape().is_some_and(|shape| shape.is_3d()) {
            true => "LAYER,ROW,COL",
            false => "ROW,COL",
        };
        let symbol = self.legend.as_ref().map(|_| format!(" or {flag} SYMBOL")).unwrap_or_default();
        let edge = if is_exit { ", or --to edge" } else { "" };
        let missing = |why: String| {
            self.failure(None, format!("no {role}: {why}; pass {flag} {coordinates}{symbol}{edge}"))
        };
        let mut cells = Vec::new();
        if given.is_empty() {
            cells = self.defaults(symbols)?;
            if cells.is_empty() {
                return Err(missing(match &self.legend {
                    _ if self.question.keys => "with --keys, no letter marks one".into(),
                    Some(_) => {
                        format!("the map has no '{}'", &symbols[..1])
                    }
                    None => format!("{} marks none", self.document),
                }));
            }
        }
        for place in given.iter().filter(|place| !(is_exit && is_edge(place))) {
            match self.place(place)? {
                found if found.is_empty() => {
                    return Err(missing(format!("no cell holds '{place}'")));
                }
                found => append(&mut cells, found)?,
            }
        }
        Ok(cells)
    }

    fn defaults(&self, symbols: &str) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for symbol in self.legend.iter().flat_map(|legend| legend.defaults(symbols)) {
            append(&mut cells, self.document.find(&symbol)?)?;
        }
        cells.sort_unstable();
        Ok(cells)
    }

    /// The cell at `ROW,COL`, or every cell that holds a symbol.
    fn place(&self, place: &str) -> Result<Vec<Cell>> {
        if place.chars().count() == 1 || place.parse::<f64>().is_ok() {
            let spelt = self.legend.as_ref().map(|legend| legend.spelling(place));
            return Ok(self.document.find(spelt.as_deref().unwrap_or(place))?);
        }
        let parts = place.trim_matches(['(', ')', '[', ']']).split(',');
        let parts: Option<Vec<usize>> = parts.map(|part| part.trim().parse().ok()).collect();
        let is_3d = self.document.shape().is_some_and(|shape| shape.is_3d());
        match (parts.as_deref(), is_3d) {
            (Some(&[row, col]), false) => Ok(vec![(row, col).into()]),
            (Some(&[layer, row, col]), true) => Ok(vec![(layer, row, col).into()]),
            _ => {
                let form = if is_3d { "LAYER,ROW,COL" } else { "ROW,COL" };
                let message = format!(
                    "'{place}' is no place on {}; give {form}, counted from 0, or one symbol",
                    self.document
                );
                Err(self.failure(None, message))
            }
        }
    }
}

fn append(cells: &mut Vec<Cell>, mut more: Vec<Cell>) -> floodrun_formats::Result<()> {
    if cells.is_empty() {
        std::mem::swap(cells, &mut more);
    }
    cells.try_reserve(more.len())?;
    cells.append(&mut more);
    Ok(())
}

pub(crate) fn is_edge(place: &str) -> bool {
    place.eq_ignore_ascii_case("edge")
}

fn rounded(time: Duration) -> String {
    format!("{time:.1?}")
}
