//! The commands and their options.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::worlds;

/// Plays text adventures that are written in TOML.
#[derive(Parser)]
#[command(version, override_usage = "advent <WORLD> [OPTIONS]\n       advent <COMMAND>", arg_required_else_help = true)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a world. The word `play` can be left out
    #[command(after_help = "Example:\n  advent play my_game.toml --seed 500")]
    Play(Play),
}

#[derive(Args)]
pub struct Play {
    /// A world's file, or the name of a bundled world
    pub world: PathBuf,
    /// Fix the luck, so that the same input always gives the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write one line of JSON for the opening, and one for each input
    #[arg(long)]
    pub json: bool,
    /// As --json, and list the commands worth trying in each line
    #[arg(long)]
    pub commands: bool,
    /// Keep saves in this folder
    #[arg(long, value_name = "DIR")]
    pub save_dir: Option<PathBuf>,
    /// Go on from the autosave
    #[arg(long)]
    pub resume: bool,
}

pub fn definition() -> clap::Command {
    Arguments::command()
}

/// Reads the command line, or ends the process with help or a usage error.
pub fn parse() -> Command {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let mut definition = definition();
    let first = words.get(1).map(|word| word.to_string_lossy().into_owned());
    let is_general = |word: &str| ["-h", "--help", "help", "-V", "--version"].contains(&word);
    if first.as_deref().is_none_or(is_general) {
        definition = definition.after_help(worlds::catalogue());
    } else if first.is_some_and(|word| definition.find_subcommand(word).is_none()) {
        words.insert(1, "play".into());
    }
    Arguments::from_arg_matches(&definition.get_matches_from(words)).unwrap_or_else(|error| error.exit()).command
}
