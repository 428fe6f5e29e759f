//! One file a subcommand.

mod check;
mod completions;
mod distances;
mod escape;
mod evacuate;
mod generate;
mod judge;
mod matrix;
mod pairs;
mod path;
mod regions;
mod scenarios;

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Escape(escape::Args),
    Path(path::Args),
    Distances(distances::Args),
    Matrix(matrix::Args),
    Regions(regions::Args),
    Evacuate(Box<evacuate::Args>),
    Scenarios(scenarios::Args),
    Generate(generate::Args),
    Judge(judge::Args),
    Check(check::Args),
    Completions(completions::Args),
}

impl Command {
    /// `describe` gives the whole command line, which completions are made from.
    pub(crate) fn run(self, describe: fn() -> clap::Command) -> Result {
        match self {
            Self::Escape(args) => args.run(),
            Self::Path(args) => args.run(),
            Self::Distances(args) => args.run(),
            Self::Matrix(args) => args.run(),
            Self::Regions(args) => args.run(),
            Self::Evacuate(args) => args.run(),
            Self::Scenarios(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Judge(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Completions(args) => args.run(describe()),
        }
    }
}
