//! `floodrun escape`.

use floodrun::{Exits, Query};

use crate::failure::Result;
use crate::input::InputArgs;
use crate::output::{Escape, Found, OutputArgs};
use crate::places::is_edge;
use crate::question::Question;
use crate::request::Request;

/// The quickest way to an exit ahead of a spreading hazard
///
/// Each tick the hazard spreads one move, then the walker makes one. The hazard enters neither
/// walls nor exits. Prints the time, or KAKTUS if there is no escape.
#[derive(clap::Args)]
#[command(after_help = "\
A place P is ROW,COL, counted from 0 at the top left, or a symbol: every cell that holds it.

Examples:
  printf 'D...*.\\n.X.X..\\n....S.\\n' | floodrun escape --route
  floodrun escape fire.txt --from J --hazard F --to edge")]
// It takes these only to say why it cannot use them.
#[command(mut_args = |arg| {
    let is_idle = ["costs", "directed", "undirected", "weight", "unweighted"].contains(&arg.get_id().as_str());
    if is_idle { arg.hide(true) } else { arg }
})]
pub(crate) struct Args {
    /// Where the walker starts [default: S]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    from: Option<String>,

    /// An exit, or `edge` for any move that leaves the map; repeat for more [default: D]
    #[arg(long, value_name = "P|edge", allow_hyphen_values = true)]
    to: Vec<String>,

    /// Where the hazard starts; repeat for more [default: *]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    hazard: Vec<String>,

    /// Print the route too, one ROW,COL a line
    #[arg(long)]
    route: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        self.input.refuse_weights("an escape counts ticks")?;
        let question = Question {
            starts: Some(self.from.as_slice()),
            goals: Some(&self.to),
            hazards: Some(&self.hazard),
            ..Question::new(Query::Escape)
        };
        let request = Request::read(question, &self.input, &self.output)?;
        let grid = &request.step_grid()?;
        let (places, hazards) = (request.cells(grid, true)?, &request.hazards()?);
        let edge = self.to.iter().any(|exit| is_edge(exit));
        let exits =
            if edge { Exits::edge().and(&places.goals) } else { Exits::from(&places.goals) };
        request.answer(grid, &places, self.route, || {
            let route = grid.escape(places.starts[0], exits, hazards)?;
            Ok(Found::Escape(route, Escape { grid, edge, hazards }))
        })
    }
}
