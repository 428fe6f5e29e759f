//! `floodrun completions`.

use std::io::Write;

use crate::failure::Result;

/// A script that completes floodrun's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  floodrun completions bash > ~/.local/share/bash-completion/completions/floodrun")]
pub(crate) struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

impl Args {
    pub(crate) fn run(self, mut command: clap::Command) -> Result {
        // Through a buffer, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "floodrun", &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}
