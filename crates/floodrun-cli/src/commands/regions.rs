//! `floodrun regions`.

use floodrun::Query;

use crate::failure::Result;
use crate::input::InputArgs;
use crate::output::{Deliver, Found, OutputArgs};
use crate::places::Places;
use crate::question::Question;
use crate::request::Request;
use crate::search::Search;

/// The connected regions of a map or graph
///
/// Prints their count, then one size a line, in order of first appearance. The direction of edges
/// is ignored.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodrun regions islands.txt --moves 8 --sort
  floodrun regions scan.png -o labels.npy")]
pub(crate) struct Args {
    /// Print the sizes in ascending order
    #[arg(long)]
    sort: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        Request::read(Question::new(Query::Regions), &self.input, &self.output)?.run(&self)
    }
}

impl Search for Args {
    fn search<S: Deliver>(&self, request: &Request, space: &S, places: Places<S::Place>) -> Result {
        request.answer(space, &places, self.sort, || space.regions().map(Found::Regions))
    }
}
