//! `floodrun distances`.

use floodrun::{Query, Sources};

use crate::failure::{Failure, Result};
use crate::input::InputArgs;
use crate::number::{Limit, Number};
use crate::output::{Deliver, Found, OutputArgs};
use crate::places::Places;
use crate::question::Question;
use crate::request::Request;
use crate::search::Search;

/// The distance from the nearest source to every cell or node
///
/// Prints rows of numbers for a map, and NODE<TAB>DISTANCE lines for a graph. What is out of reach
/// reads -1, or inf where moves are weighted.
#[derive(clap::Args)]
#[command(after_help = "\
A place P is ROW,COL from 0 at the top left, a symbol (every cell that holds it), or a node's name.

Examples:
  floodrun distances maze.txt --limit 10
  floodrun distances terrain.csv --costs mean --moves 8 --from 0,0 -o cost.npy
  floodrun distances roads.csv --from Oslo --from Bergen --nearest")]
pub(crate) struct Args {
    /// A source; repeat for more [default: S]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    from: Vec<String>,

    /// Stop at distance D, inclusive; whatever lies beyond reads as unreachable
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    limit: Option<Limit>,

    /// Print the nearest source too: its index on a map, and its name in a graph. For a map, files
    /// other than JSON then hold only the indices
    #[arg(long)]
    nearest: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let query = if self.nearest { Query::Field } else { Query::Distances };
        let question = Question { starts: Some(&self.from), ..Question::new(query) };
        Request::read(question, &self.input, &self.output)?.run(&self)
    }
}

impl Search for Args {
    fn search<S: Deliver>(&self, request: &Request, space: &S, places: Places<S::Place>) -> Result {
        let mut sources =
            Sources::new(places.starts.iter().copied().collect::<floodrun::Places<_>>());
        if let Some(limit) = self.limit {
            let negative = || Failure::usage("--limit must not be negative");
            sources = sources.limit(S::Distance::within(limit).ok_or_else(negative)?);
        }
        request.answer(space, &places, false, || match self.nearest {
            true => space.field(sources).map(Found::Field),
            false => space.distances(sources).map(Found::Distances),
        })
    }
}
