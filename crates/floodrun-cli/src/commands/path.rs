//! `floodrun path`.

use std::collections::HashSet;
use std::path::PathBuf;

use floodrun::{Abilities, Cell, Graph, Grid, Query, Route};

use super::pairs::Pairs;
use crate::failure::{Result, note};
use crate::input::{self, InputArgs};
use crate::number::Number;
use crate::output::{Found, OutputArgs, PathDetails};
use crate::places::Places;
use crate::question::{Form, Question};
use crate::request::Request;
use crate::search::SearchByKind;

/// A shortest route from a start to the nearest goal
///
/// Prints its length. With no route it prints -1, or inf where moves are weighted. With --from-xy or
/// --to-xy, the length in metres follows.
#[derive(clap::Args)]
#[command(after_help = "\
A place P is ROW,COL from 0 at the top left, a symbol (every cell that holds it), or a node's name.

Examples:
  floodrun path maze.txt --route
  floodrun path map.yaml --from-xy 0,0 --to-xy 12.5,3 --moves octile
  floodrun path roads.csv --from Oslo --to Bergen")]
pub(crate) struct Args {
    /// The start [default: S]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    from: Option<String>,

    /// A goal; repeat for more [default: D]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    to: Vec<String>,

    /// The start, in the map's coordinates: easting or longitude first
    #[arg(long, value_name = "X,Y", value_parser = input::point, allow_hyphen_values = true)]
    #[arg(conflicts_with = "from")]
    from_xy: Option<(f64, f64)>,

    /// A goal, in the map's coordinates; repeat for more
    #[arg(long, value_name = "X,Y", value_parser = input::point, allow_hyphen_values = true)]
    to_xy: Vec<(f64, f64)>,

    /// Print the route too, one place a line
    #[arg(long)]
    route: bool,

    /// A place to keep off, unless it is the start or a goal; repeat for more
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    avoid: Vec<String>,

    /// If no goal can be reached, end on the cell nearest to one
    #[arg(long, conflicts_with_all = ["breaks", "keys", "jumps"])]
    closest: bool,

    /// Print only the places where a route of straight legs turns
    #[arg(long, conflicts_with = "costs")]
    straighten: bool,

    /// Print one length for each line of FILE, which holds a start and a goal
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["from", "to", "from_xy", "to_xy", "route", "avoid", "closest", "straighten", "breaks", "keys", "jumps"])]
    pairs: Option<PathBuf>,

    /// Break through at most K walls
    #[arg(long, value_name = "K")]
    breaks: Option<u32>,

    /// A small letter is a key that opens its capital, unless another flag names that letter
    #[arg(long)]
    keys: bool,

    /// Make at most K knight leaps among the ordinary steps
    #[arg(long, value_name = "K")]
    jumps: Option<u32>,

    /// The memory that breaks, keys and jumps may take, such as 512M or 16G [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_budget: Option<usize>,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        if let Some(pairs) = &self.pairs {
            let question = Question { form: Form::Table, ..Question::new(Query::Path) };
            return Request::read(question, &self.input, &self.output)?.run(&Pairs(pairs));
        }
        let has_state = self.breaks.is_some() || self.jumps.is_some() || self.keys;
        if has_state {
            self.input.refuse_weights("--breaks, --keys and --jumps count steps")?;
        }
        let question = Question {
            starts: Some(self.from.as_slice()),
            goals: Some(&self.to),
            start_points: self.from_xy.as_slice(),
            goal_points: &self.to_xy,
            avoided: &self.avoid,
            keys: self.keys,
            ..Question::new(if has_state { Query::PathWith } else { Query::Path })
        };
        let request = Request::read(question, &self.input, &self.output)?;
        if !has_state {
            return request.run(&self);
        }
        let grid = request.step_grid()?;
        let places = request.cells(&grid, self.breaks.unwrap_or(0) == 0)?;
        let abilities = self.abilities(&request)?;
        self.answer(&request, &grid, &places, || {
            grid.path_with_avoiding(places.starts[0], &places.goals, &abilities, &places.avoided)
        })
    }

    fn answer<D: Number>(
        &self,
        request: &Request,
        grid: &Grid<D>,
        places: &Places<Cell>,
        search: impl FnOnce() -> floodrun::Result<Option<Route<Cell, D>>>,
    ) -> Result {
        request.answer(grid, places, self.route || self.straighten, || {
            let (route, mut details) = (search()?, PathDetails::avoiding(places.avoided.clone()));
            let cells = route.as_ref().map_or(&[][..], Route::places);
            if let Some(end) = cells.last().filter(|_| self.closest) {
                details.reached = Some(places.goals.contains(end));
                if details.reached == Some(false) {
                    note(format_args!(
                        "no goal can be reached; the route ends at {end}, the closest cell"
                    ));
                }
            }
            if self.straighten {
                // A leg keeps off what the route does.
                let (mut clear, on_route) = (grid.clone(), HashSet::<&Cell>::from_iter(cells));
                clear.set_open(
                    Vec::from_iter(
                        places.avoided.iter().copied().filter(|cell| !on_route.contains(cell)),
                    ),
                    false,
                )?;
                details.corners = Some(clear.straighten(cells)?);
            }
            Ok(Found::Path(route, details))
        })
    }

    fn abilities(&self, request: &Request) -> Result<Abilities> {
        let mut abilities =
            Abilities::new().breaks(self.breaks.unwrap_or(0)).jumps(self.jumps.unwrap_or(0));
        if let Some(bytes) = self.memory_budget {
            abilities = abilities.memory_budget(bytes);
        }
        let cells = |symbol: char| request.document.find(&symbol.to_string());
        for (door, key) in request.legend.iter().flat_map(|legend| legend.doors()) {
            abilities = abilities.key(key.map_or(Ok(Vec::new()), cells)?, cells(door)?);
        }
        Ok(abilities)
    }
}

impl SearchByKind for Args {
    fn on_grid<D: Number>(
        &self,
        request: &Request,
        grid: &Grid<D>,
        places: Places<Cell>,
    ) -> Result {
        let Places { starts, goals, avoided, .. } = &places;
        self.answer(request, grid, &places, || match self.closest {
            true => grid.path_to_closest(starts[0], goals, avoided),
            false => grid.path_avoiding(starts[0], goals, avoided),
        })
    }

    fn on_graph<D: Number>(
        &self,
        request: &Request,
        graph: &Graph<D>,
        places: Places<usize>,
    ) -> Result {
        if self.closest || self.straighten {
            let flag = if self.closest { "--closest" } else { "--straighten" };
            return Err(request.failure(None, format!("this is a graph, but {flag} needs a map")));
        }
        request.answer(graph, &places, self.route, || {
            let route = graph.path_avoiding(places.starts[0], &places.goals, &places.avoided)?;
            Ok(Found::Path(route, PathDetails::avoiding(Vec::new())))
        })
    }
}

/// A size in bytes, with K, M, G or T for powers of 1024.
fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024_f64.powi(power as i32)) as usize)
        }
        _ => Err("give a size such as 512M or 16G"),
    }
}
