//! floodrun beside its scalar and textbook versions, and its Rust peers. Answers are compared before a time
//! is reported.

mod groups;
mod inputs;
mod peak_memory;
mod report;
mod scalar;
mod textbook;

use std::path::PathBuf;

use clap::Parser;

use report::Report;

/// Times floodrun beside its scalar and textbook versions, and its Rust peers.
#[derive(Parser)]
struct Arguments {
    /// The groups to run; all of them if none is named
    #[arg(value_parser = groups::ALL.iter().map(|(name, _)| *name).collect::<Vec<_>>())]
    groups: Vec<String>,
    /// Run only the rows whose job, followed by their input, holds this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Run only the comparisons with this peer
    #[arg(long, value_name = "NAME")]
    peer: Option<String>,
    /// Print the names of the groups, and run none
    #[arg(long)]
    list: bool,
    /// Also write the rows to this file, as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

fn main() -> std::io::Result<()> {
    let arguments = Arguments::parse();
    if arguments.list {
        groups::ALL.iter().for_each(|(name, _)| println!("{name}"));
        return Ok(());
    }
    let mut report = Report::new(arguments.only, arguments.peer);
    for (name, run) in groups::ALL {
        if arguments.groups.is_empty() || arguments.groups.iter().any(|group| group == name) {
            report.group(name, *run);
        }
    }
    arguments.json.map_or(Ok(()), |path| std::fs::write(path, report.to_json()))
}
