//! The command line. Only this layer touches files, the clock or the terminal.

mod arguments;
mod check;
mod console;
mod export;
mod failure;
mod files;
mod json;
mod kinds;
mod lsp;
mod map;
mod new;
mod output;
mod piped;
mod play;
mod record;
mod save_folder;
mod save_owner;
mod session;
mod solve;
mod solve_report;
mod solve_transcripts;
mod studio;
mod terminal;
mod test;
mod usage_slips;
mod watch;
mod worlds;

use std::process::ExitCode;

use arguments::Command;
use failure::Failure;
use kinds::Product;
use output::{deliver, print};

/// Runs the `advent` command.
pub fn main() -> ExitCode {
    let result = match arguments::parse() {
        Command::Play(options) => play::run(&options),
        Command::New(options) => new::run(&options),
        Command::Check(options) => check::run(&options),
        Command::Test(options) => test::run(&options),
        Command::Solve(options) => solve::run(&options),
        Command::Map(options) => map::run(&options),
        Command::Export(options) => export::run(&options),
        Command::Studio(options) => studio::run(&options),
        Command::Lsp { stdio: _ } => lsp::run(),
        Command::Schema { output } => deliver(
            Product::Schema,
            crate::source::schema::text().as_bytes(),
            output.as_deref(),
        ),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut arguments::definition(), "advent", &mut script);
            print(&script)
        }
    };
    result.unwrap_or_else(Failure::report)
}
