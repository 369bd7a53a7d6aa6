//! The `marchland` program: a viewer and commands, built on the library's public API alone.

mod cli;
mod output;
mod viewer;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::Command::of_process().run().map_or_else(|error| report(&error), |()| ExitCode::SUCCESS)
}

fn report(error: &anyhow::Error) -> ExitCode {
    // A reader such as `head` may leave before the output ends.
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
