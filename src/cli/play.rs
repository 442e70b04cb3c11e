//! `advent play`: opens a game, and hands it to the front end that suits.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::console::is_dumb_terminal;
use super::failure::Failure;
use super::files::read_bounded;
use super::record::Transcripts;
use super::session::{SaveLocation, Session};
use super::watch::Watcher;
use super::worlds::Origin;
use super::{piped, terminal};
use crate::game::{AUTOSAVE, SaveEvent, SaveStore};
use crate::transcript::Recorder;
use crate::world::Stock;
use crate::{Event, Game, InputMode, Outcome, Reply};

#[derive(clap::Args)]
pub struct Options {
    /// A world's file, or the name of a bundled world
    world: PathBuf,
    /// Fix the luck, so that the same input always gives the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write one line of JSON for the opening, and one for each input
    #[arg(long)]
    json: bool,
    /// As --json, and list the commands worth trying in each line
    #[arg(long)]
    commands: bool,
    /// Keep saves in this folder
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// Go on from the autosave
    #[arg(long)]
    resume: bool,
    /// Go on from a save: a name that `saves` lists, or a file such as one that a page has downloaded
    #[arg(long, value_name = "SAVE", conflicts_with = "resume")]
    restore: Option<PathBuf>,
    /// Reload the world whenever it is saved, and take the author's commands: type /help
    #[arg(long)]
    watch: bool,
    /// Write the game to a new transcript, for `advent test`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["resume", "restore", "watch"])]
    record: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let is_json = options.json || options.commands;
    let at_terminal = !is_json && io::stdin().is_terminal() && io::stdout().is_terminal();
    let (mut session, opening) = open(options, at_terminal)?;
    if at_terminal && !is_dumb_terminal() {
        terminal::play(&mut session, opening)?;
    } else {
        let style = if is_json {
            piped::Style::Json {
                commands: options.commands,
            }
        } else {
            piped::Style::Plain { echo: !at_terminal }
        };
        piped::play(&mut session, opening, style)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn open(options: &Options, at_terminal: bool) -> Result<(Session, Reply), Failure> {
    let origin = Origin::find(&options.world)?;
    let save_location = SaveLocation {
        chosen: options.save_dir.clone(),
        world_file: origin.path().into(),
    };
    let (watcher, world) = if options.watch {
        let (watcher, world) = Watcher::start(origin)?;
        (Some(watcher), world)
    } else {
        (None, origin.load()?)
    };
    let seed = options
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()));
    let (game, mut opening) = Game::new(&world, seed);
    let mut session = Session::new(world, game, save_location, at_terminal);
    session.watcher = watcher;
    session.transcripts = Transcripts::new(Recorder::from_opening(seed, &opening));
    if let Some(path) = &options.record {
        session.transcripts.record_to(path)?;
    }
    if options.resume {
        opening = resume(&mut session)?;
    } else if let Some(save) = &options.restore {
        opening = restore(&mut session, save)?;
    } else if at_terminal && can_offer_autosave(&session) {
        opening.prepend(vec![
            Event::text(session.message(Stock::CanResume)),
            Event::Gap,
        ]);
    }
    if options.watch && at_terminal {
        let view = session.game.view();
        let notice = view.message(Stock::Watching, &[view.keys().is_empty().into()]);
        opening.prepend(vec![Event::text(notice), Event::Gap]);
    }
    let opening = session.finish(opening);
    Ok((session, opening))
}

/// Whether there is an autosave, and the player can type the command that restores it.
fn can_offer_autosave(session: &Session) -> bool {
    session.game.view().input_mode() == InputMode::Line
        && matches!(session.saves.occupant(AUTOSAVE), Ok(Some(_)))
}

fn resume(session: &mut Session) -> Result<Reply, Failure> {
    if let Ok(None) = session.saves.get(AUTOSAVE) {
        return Err(Failure::File(session.message(Stock::NoAutosave)));
    }
    restore_named(session, AUTOSAVE)
}

/// Restores the file at `save`, or else the save of that name.
fn restore(session: &mut Session, save: &Path) -> Result<Reply, Failure> {
    let is_a_name = save.components().count() == 1 && save.extension().is_none();
    if is_a_name && !save.is_file() {
        return restore_named(session, &save.to_string_lossy());
    }
    let bytes = read_bounded(save).map_err(|error| Failure::file("read", save, &error))?;
    let mut recorder = Recorder::default();
    let reply = recorder
        .open_save(&mut session.game, &crate::source::decode(bytes))
        .map_err(|reason| {
            Failure::File(format!("`{}` was not restored: {reason}", save.display()))
        })?;
    session.transcripts = Transcripts::new(recorder);
    Ok(reply)
}

fn restore_named(session: &mut Session, name: &str) -> Result<Reply, Failure> {
    let reply = session.game.resume(name);
    if reply.outcome() == Outcome::Refused {
        return Err(Failure::File(reply.text()));
    }
    for event in &reply.save_events {
        if let SaveEvent::Restored { json, .. } = event {
            // This reply names the save and a replay's will not, so the transcript starts with that of a spare game.
            let mut recorder = Recorder::default();
            recorder
                .open_save(&mut Game::unopened(&session.world), json)
                .map_err(Failure::File)?;
            session.transcripts = Transcripts::new(recorder);
        }
    }
    Ok(reply)
}
