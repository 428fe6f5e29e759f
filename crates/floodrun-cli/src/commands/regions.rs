//! `floodrun regions`.

use floodrun::{Cell, Graph, Grid, Query};

use crate::failure::Result;
use crate::input::InputArgs;
use crate::number::Number;
use crate::output::{Found, OutputArgs};
use crate::places::Places;
use crate::question::Question;
use crate::request::Request;
use crate::search::SearchByKind;

/// The connected regions of a map or graph
///
/// Prints their count, then one size a line, in order of first appearance. The direction of edges
/// is ignored, unless --strong.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodrun regions islands.txt --moves 8 --sort
  floodrun regions scan.png -o labels.npy")]
pub(crate) struct Args {
    /// Print the sizes in ascending order
    #[arg(long)]
    sort: bool,

    /// In a graph, join only nodes that reach each other along the edges' direction
    #[arg(long)]
    strong: bool,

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

impl SearchByKind for Args {
    fn on_grid<D: Number>(
        &self,
        request: &Request,
        grid: &Grid<D>,
        places: Places<Cell>,
    ) -> Result {
        // Each of the command's moves runs both ways, so a map's regions are all strong.
        request.answer(grid, &places, self.sort, || grid.regions().map(Found::Regions))
    }

    fn on_graph<D: Number>(
        &self,
        request: &Request,
        graph: &Graph<D>,
        places: Places<usize>,
    ) -> Result {
        let regions = || if self.strong { graph.strong_regions() } else { graph.regions() };
        request.answer(graph, &places, self.sort, || regions().map(Found::Regions))
    }
}
