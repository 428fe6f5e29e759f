//! Plain reference searches and random inputs for tests. Slow on purpose: each is short enough to
//! check by eye, and shares no search code with the engine.

pub mod costs;
pub mod escape;
pub mod evacuation;
pub mod graph;
pub mod grid;
pub mod state;

use std::path::PathBuf;

/// For the engine's unit tests, whose own types belong to another build of the crate.
pub use floodrun;

/// The file or folder `name` in the public test data, or `None`, with a note that the caller is
/// skipped, when `FLOODRUN_DATA` is not set.
pub fn data(name: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("FLOODRUN_DATA").filter(|folder| !folder.is_empty());
    if folder.is_none() {
        // Written past the test harness, which would swallow `eprintln!` from a passing test.
        let note = format!("skipped: {name} needs FLOODRUN_DATA\n");
        drop(std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()));
    }
    Some(PathBuf::from(folder?).join(name))
}
