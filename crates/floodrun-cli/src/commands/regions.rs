//! `floodrun regions`.

use floodrun::Query;

use crate::failure::Result;
use crate::input::InputArgs;
use crate::output::{Found, OutputArgs};
use crate::places::Places;
use crate::scene::{Question, Scene, Search};
use crate::space::Space;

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
        Scene::read(Question::new(Query::Regions), &self.input, &self.output)?.run(&self)
    }
}

impl Search for Args {
    fn search<S: Space>(&self, scene: &Scene, space: &S, places: Places<S::Place>) -> Result {
        scene.answer(space, &places, self.sort, || space.regions().map(Found::Regions))
    }
}
