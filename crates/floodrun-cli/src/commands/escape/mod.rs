//! `floodrun escape`.

mod hazard;

use std::path::PathBuf;

use floodrun::{Cell, Escape, Exits, Graph, Grid, Query};
use floodrun_formats::AnyGrid;
use floodrun_render::rounded;

use crate::failure::{Failure, Result, tell};
use crate::input::InputArgs;
use crate::number::Number;
use crate::output::{Deliver, EscapeDetails, Found, OutputArgs, Printed};
use crate::places::{Places, is_edge};
use crate::question::{Form, Question};
use crate::request::Request;
use crate::search::SearchByKind;

/// The quickest way to an exit ahead of a spreading hazard
///
/// The walker must pass each place before the hazard reaches it, and the hazard enters no exit.
/// Prints the time, or KAKTUS if there is no escape.
#[derive(clap::Args)]
#[command(after_help = "\
A place P is ROW,COL from 0 at the top left, a symbol (every cell that holds it), or a node's name.

Examples:
  printf 'D...*.\\n.X.X..\\n....S.\\n' | floodrun escape --route
  floodrun escape fire.txt --from J --hazard F --to edge --hazard-speed 0.5
  floodrun escape rooms.csv --from office --to lobby --hazard kitchen --safest")]
pub(crate) struct Args {
    /// Where the walker starts [default: S]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    from: Option<String>,

    /// An exit, or `edge` to leave the map; repeat for more [default: D]
    #[arg(long, value_name = "P|edge", allow_hyphen_values = true)]
    to: Vec<String>,

    /// Where the hazard starts; repeat for more [default: *]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    hazard: Vec<String>,

    /// The hazard's speed, where the walker's is 1 [default: 1]
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    hazard_speed: Option<f64>,

    /// The map or graph that the hazard spreads over [default: the walker's]
    #[arg(long, value_name = "FILE")]
    hazard_terrain: Option<PathBuf>,

    /// When the hazard reaches each place: a map of numbers, or NODE,TIME lines
    #[arg(long, value_name = "FILE")]
    arrival: Option<PathBuf>,

    /// When the walker sets out [default: 0]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    delay: Option<f64>,

    /// Take the route with the most time to spare
    #[arg(long)]
    safest: bool,

    /// Print how late one may leave each place, in place of one escape
    #[arg(long, conflicts_with_all = ["delay", "safest", "route"])]
    departure: bool,

    /// Print the route too, one place a line
    #[arg(long)]
    route: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        if let Some(speed) = self.hazard_speed.filter(|&speed| !(speed > 0.0 && speed.is_finite()))
        {
            return Err(Failure::usage(format_args!(
                "--hazard-speed is {speed}; it must be finite and above 0"
            )));
        }
        if let Some(delay) = self.delay.filter(|delay| !(0.0..f64::INFINITY).contains(delay)) {
            return Err(Failure::usage(format_args!(
                "--delay is {delay}; it must be finite and 0 or more"
            )));
        }
        let question = Question {
            // Departures need no start, but a symbol that marks one must have a meaning.
            starts: Some(self.from.as_slice())
                .filter(|given| !(self.departure && given.is_empty())),
            goals: Some(&self.to),
            hazards: Some(&self.hazard),
            form: if self.departure { Form::ByPlace } else { Form::Route },
            ..Question::new(Query::Escape)
        };
        Request::read(question, &self.input, &self.output)?.run(&self)
    }

    fn has_edge(&self) -> bool {
        self.to.iter().any(|exit| is_edge(exit))
    }

    /// Adds the options that need no file, and answers.
    fn answer<S: Deliver>(
        &self,
        request: &Request,
        space: &S,
        places: &Places<S::Place>,
        escape: Escape<S::Place, S::Distance>,
    ) -> Result {
        let spreading = [
            ("--hazard-speed", self.hazard_speed.is_some()),
            ("--hazard-terrain", self.hazard_terrain.is_some()),
        ];
        if let Some((flag, _)) =
            spreading.iter().find(|(_, is_given)| *is_given && places.hazards.is_empty())
        {
            return Err(request.failure(
                None,
                format!("{flag} needs a hazard, but there is none; name one with --hazard"),
            ));
        }
        let escape = &escape
            .hazards(places.hazards.clone())
            .hazard_speed(self.hazard_speed.unwrap_or(1.0))
            .delay(self.delay.unwrap_or(0.0));
        if self.departure {
            return request
                .answer(space, places, false, || escape.departure().map(Found::Departure));
        }
        let (start, safest) = (places.starts[0], self.safest);
        request.answer(space, places, self.route, || {
            let route = if safest { escape.safest(start)? } else { escape.quickest(start)? };
            let margin = route
                .as_ref()
                .filter(|_| self.output.has_json())
                .map(|route| escape.margin(route.places()));
            let margin = margin.transpose()?.map(|margin| margin.time());
            Ok(Found::Escape(
                route,
                EscapeDetails { escape, edge: self.has_edge(), safest, margin },
            ))
        })?;
        if self.output.explain {
            tell(
                self.explained(request, escape, start)
                    .map_err(|error| request.engine_failure(&error))?,
            );
        }
        Ok(())
    }

    /// How close the escape is, or where and when the last way closes.
    fn explained<P: floodrun::Place + Printed, D: Number>(
        &self,
        request: &Request,
        escape: &Escape<P, D>,
        start: P,
    ) -> floodrun::Result<String> {
        let route = if self.safest { escape.safest(start)? } else { escape.quickest(start)? };
        let margin = match &route {
            Some(route) => escape.margin(route.places())?,
            None => match escape.last_way(start)? {
                Some(margin) => margin,
                None => {
                    return Ok(
                        "trapped: no route leads to an exit, whatever the hazard does".into()
                    );
                }
            },
        };
        let [time, arrival, walker] =
            [margin.time(), margin.arrival(), margin.arrival() - margin.time()]
                .map(|time| rounded(time, 7));
        Ok(
            match margin
                .tightest()
                .map(|place| place.name(&request.document).escape_debug().to_string())
            {
                Some(place) if route.is_some() => format!("margin: {time}, at {place}"),
                Some(place) => format!(
                    "trapped: the last way closes at {place} at time {arrival}, where the walker would be at {walker}"
                ),
                None => "margin: the hazard never reaches the route".into(),
            },
        )
    }
}

impl SearchByKind for Args {
    fn on_grid<D: Number>(
        &self,
        request: &Request,
        grid: &Grid<D>,
        places: Places<Cell>,
    ) -> Result {
        let exits = if self.has_edge() {
            Exits::edge().and(&places.goals)
        } else {
            Exits::from(&places.goals)
        };
        let arrival =
            self.arrival.as_ref().map(|path| hazard::arrival_map(request, path)).transpose()?;
        let terrain = self
            .hazard_terrain
            .as_ref()
            .map(|path| hazard::terrain_map(request, &self.input, path));
        let escape = arrival.iter().fold(grid.escape_to(exits), Escape::arrival);
        let escape = match &terrain.transpose()? {
            Some(AnyGrid::Steps(terrain)) => escape.hazard_terrain(terrain),
            Some(AnyGrid::Integer(terrain)) => escape.hazard_terrain(terrain),
            Some(AnyGrid::Real(terrain)) => escape.hazard_terrain(terrain),
            _ => escape,
        };
        self.answer(request, grid, &places, escape)
    }

    fn on_graph<D: Number>(
        &self,
        request: &Request,
        graph: &Graph<D>,
        places: Places<usize>,
    ) -> Result {
        let arrival = self
            .arrival
            .as_ref()
            .map(|path| hazard::arrival_by_node(request, path, graph.node_count()))
            .transpose()?;
        let mut escape = arrival.iter().fold(graph.escape_to(&places.goals), Escape::arrival);
        if let Some(path) = &self.hazard_terrain {
            escape = escape.hazard_terrain(&hazard::terrain_graph(request, &self.input, path)?);
        }
        self.answer(request, graph, &places, escape)
    }
}
