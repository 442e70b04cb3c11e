//! The commands and their options.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::{check, export, map, new, solve, test, worlds};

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
    Play(Play),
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
    /// Go on from a save: a name that `saves` lists, or a file such as one that a page has downloaded
    #[arg(long, value_name = "SAVE", conflicts_with = "resume")]
    pub restore: Option<PathBuf>,
    /// Reload the world whenever it is saved, and take the author's commands: type /help
    #[arg(long)]
    pub watch: bool,
    /// Write the game to a new transcript, for `advent test`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["resume", "restore", "watch"])]
    pub record: Option<PathBuf>,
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
    Arguments::from_arg_matches(&definition.get_matches_from(words))
        .unwrap_or_else(|error| error.exit())
        .command
}
