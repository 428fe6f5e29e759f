//! The `floodrun` command.

fn main() -> std::process::ExitCode {
    floodrun_cli::run(std::env::args_os()).into()
}
