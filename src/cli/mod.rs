//! The command line. Only this layer touches files, the clock or the terminal.

mod arguments;
mod failure;
mod piped;
mod play;
mod shelf;
mod terminal;
mod worlds;

use std::process::ExitCode;

use arguments::Command;
use failure::Failure;

/// Runs the `advent` command.
pub fn main() -> ExitCode {
    let result = match arguments::parse() {
        Command::Play(options) => play::run(&options),
    };
    result.unwrap_or_else(Failure::report)
}
