//! The commands and their options.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::kinds::Toml;
use super::{check, export, map, new, play, solve, studio, test, usage_slips, worlds};
use crate::diagnostic::printable;

/// Plays text adventures that are written in TOML.
#[derive(Parser)]
#[command(
    version,
    override_usage = "advent <WORLD> [OPTIONS]\n       advent <COMMAND>",
    arg_required_else_help = true
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a world. The word `play` can be left out
    #[command(after_help = "Example:\n  advent play my_game.toml --seed 500")]
    Play(play::Options),
    /// Write a small world to start from
    #[command(after_help = "Example:\n  advent new my_game")]
    New(new::Options),
    /// Report a world's errors, and what is probably a mistake
    #[command(after_help = "Example:\n  advent check my_game.toml")]
    Check(check::Options),
    /// Replay the transcripts beside each world, and show what differs
    #[command(
        after_help = "Example:\n  advent play my_game.toml --record my_game.win.transcript\n  advent test my_game.toml --coverage\n  advent test *.toml"
    )]
    Test(test::Options),
    /// Find a walkthrough, and prove that the world can always be won or show how it cannot
    #[command(after_help = "Example:\n  advent solve my_game.toml --time-limit 60")]
    Solve(solve::Options),
    /// Draw a world's map
    #[command(after_help = "Example:\n  advent map my_game.toml -o map.svg")]
    Map(map::Options),
    /// Write a world as one web page, which plays in any browser with no server
    #[command(after_help = "Example:\n  advent export my_game.toml -o my_game.html")]
    Export(export::Options),
    /// Write the studio: one web page in which to write, play and prove a game
    #[command(after_help = "Example:\n  advent studio my_game.toml -o my_studio.html")]
    Studio(studio::Options),
    /// Serve an editor with errors, completion and renaming, by the Language Server Protocol
    #[command(after_help = "Example, as the command that an editor runs:\n  advent lsp")]
    Lsp {
        /// Changes nothing. Some editors always pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print the JSON Schema by which editors complete and explain a world's keys
    #[command(after_help = "Example:\n  advent schema -o advent.schema.json")]
    Schema {
        /// The file to write. Unless given, the schema goes to standard output
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Print the script that lets a shell complete these commands
    #[command(after_help = "Example:\n  source <(advent completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

pub fn definition() -> clap::Command {
    Arguments::command()
}

/// Reads the command line, or ends the process with help or a usage error.
pub fn parse() -> Command {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let mut definition = definition();
    let typed: Vec<String> = words
        .iter()
        .skip(1)
        .map(|word| printable(&word.to_string_lossy()).into())
        .collect();
    let is_general = |word: &String| ["-h", "--help", "help", "-V", "--version"].contains(&&**word);
    if typed.first().is_none_or(is_general) {
        definition = definition.after_help(worlds::catalogue());
    } else if definition.find_subcommand(&typed[0]).is_none() || plays_a_namesake(&typed) {
        words.insert(1, "play".into());
    }
    let matches = definition
        .try_get_matches_from_mut(words)
        .unwrap_or_else(|error| {
            let advice = usage_slips::advice(&typed, &definition)
                .filter(|_| error.kind() == ErrorKind::UnknownArgument);
            advice
                .map_or(error, |advice| {
                    definition.error(ErrorKind::UnknownArgument, advice)
                })
                .exit()
        });
    Arguments::from_arg_matches(&matches)
        .unwrap_or_else(|error| error.exit())
        .command
}

/// `advent studio` and `advent lsp` played `studio.toml` and `lsp.toml` before they were commands, and still do.
fn plays_a_namesake(typed: &[String]) -> bool {
    let as_play = ["advent", "play"]
        .into_iter()
        .chain(typed.iter().map(String::as_str));
    ["studio", "lsp"].contains(&typed[0].as_str())
        && Toml::of_file(&PathBuf::from(format!("{}.toml", typed[0]))) == Toml::Main
        && Arguments::try_parse_from(as_play).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hint_for_an_unknown_world_knows_every_command() {
        let definition = definition();
        let names: Vec<&str> = definition
            .get_subcommands()
            .map(clap::Command::get_name)
            .collect();
        assert_eq!(names, worlds::COMMAND_NAMES);
    }
}
