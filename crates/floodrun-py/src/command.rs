//! The `floodrun` command, which the package installs.

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the command and returns its exit status. `arguments` starts with the program's name.
#[pyfunction]
pub(crate) fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = floodrun_cli::run(arguments);
        // Rust flushes at the end of its own `main` only. The command has reported what it can.
        let _ = std::io::stdout().flush();
        status
    })
}
