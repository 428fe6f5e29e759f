//! One file a subcommand.

mod completions;
mod distances;
mod escape;
mod evacuate;
mod generate;
mod path;
mod regions;
mod scenarios;

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Escape(escape::Args),
    Path(path::Args),
    Distances(distances::Args),
    Regions(regions::Args),
    Evacuate(Box<evacuate::Args>),
    Scenarios(scenarios::Args),
    Generate(generate::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Escape(args) => args.run(),
            Self::Path(args) => args.run(),
            Self::Distances(args) => args.run(),
            Self::Regions(args) => args.run(),
            Self::Evacuate(args) => args.run(),
            Self::Scenarios(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
