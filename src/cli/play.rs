//! `advent play`: a game with a clock and a shelf for saves, handed to the front end that suits.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::arguments::Play;
use super::failure::{Failure, is_dumb_terminal, reason, wants_colour, warn};
use super::record::Recorder;
use super::shelf::Folder;
use super::watch::Watcher;
use super::worlds::{Origin, read_bounded};
use super::{author, piped, terminal};
use crate::engine::{Outcome, Output, Slot};
use crate::game::{AUTOSAVE, FrontEnd, SaveEvent, SaveStore};
use crate::world::Stock;
use crate::{Game, Reply};

#[derive(Clone, Copy)]
pub enum Input<'a> {
    Line(&'a str),
    Key(&'a str),
}

pub struct Session {
    pub game: Game,
    shelf: Arc<Folder>,
    save_dir: Option<PathBuf>,
    world_file: PathBuf,
    /// When the clock was last read, in a world that has one.
    clock: Option<Instant>,
    watcher: Option<Watcher>,
    recorder: Option<Recorder>,
    at_terminal: bool,
}

pub fn run(options: &Play) -> Result<ExitCode, Failure> {
    let origin = Origin::find(&options.world)?;
    let world_file = origin.path().to_path_buf();
    let (watcher, world) = if options.watch {
        Watcher::start(origin).map(|(watcher, world)| (Some(watcher), world))?
    } else {
        (None, origin.load()?)
    };
    let seed = options
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()));
    let is_json = options.json || options.commands;
    let at_terminal = !is_json && io::stdin().is_terminal() && io::stdout().is_terminal();
    let shelf = Arc::new(Folder::new(
        options.save_dir.as_deref(),
        &world,
        &world_file,
    ));
    let (mut game, mut opening) = Game::new(&world, seed);
    let recorder = options
        .record
        .as_ref()
        .map(|path| Recorder::start(path, seed, &opening))
        .transpose()?;
    game.keep_saves_on(shelf.clone(), at_terminal.then_some(FrontEnd::Terminal));
    let has_autosave = || shelf.occupant(AUTOSAVE).is_ok_and(|save| save.is_some());
    if options.resume {
        opening = resume(&mut game, &shelf)?;
    } else if let Some(save) = &options.restore {
        opening = restore(&mut game, save)?;
    } else if at_terminal && game.world.keys.is_empty() && !game.is_asking() && has_autosave() {
        opening.output.splice(
            0..0,
            [Output::Text(game.stock(Stock::CanResume)), Output::Gap],
        );
    }
    if options.watch && at_terminal {
        let help = if game.world.keys.is_empty() {
            " Type /help for the author's commands."
        } else {
            ""
        };
        opening.output.splice(
            0..0,
            [
                Output::Text(format!("[Watching for changes.{help}]")),
                Output::Gap,
            ],
        );
    }
    let clock = game.world.settings.time_limit.map(|_| Instant::now());
    let save_dir = options.save_dir.clone();
    let mut session = Session {
        game,
        shelf,
        save_dir,
        world_file,
        clock,
        watcher,
        recorder,
        at_terminal,
    };
    show_notices(&mut opening);
    session.report_fault(&opening);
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

fn resume(game: &mut Game, shelf: &Folder) -> Result<Reply, Failure> {
    if shelf.get(AUTOSAVE).is_ok_and(|save| save.is_none()) {
        return Err(Failure::File(
            "there is no autosave of this world to resume; play it once at a terminal".into(),
        ));
    }
    restore_named(game, AUTOSAVE)
}

/// Restores the file at `save`, or else the save of that name.
fn restore(game: &mut Game, save: &Path) -> Result<Reply, Failure> {
    let is_a_name = save.components().count() == 1 && save.extension().is_none();
    if is_a_name && !save.is_file() {
        return restore_named(game, &save.to_string_lossy());
    }
    let bytes = read_bounded(save).map_err(|error| Failure::file("read", save, &error))?;
    game.open_save(&crate::source::decode(bytes))
        .map_err(|error| Failure::File(format!("`{}` was not restored: {error}", save.display())))
}

fn restore_named(game: &mut Game, name: &str) -> Result<Reply, Failure> {
    let reply = game.resume(name);
    if reply.outcome() == Outcome::Refused {
        Err(Failure::File(reply.text()))
    } else {
        Ok(reply)
    }
}

/// Puts the notices about saves at the head of the reply.
fn show_notices(reply: &mut Reply) {
    let mut notices = Vec::new();
    for event in std::mem::take(&mut reply.save_events) {
        if let SaveEvent::Notice { text, .. } = event {
            notices.extend([Output::Text(format!("[{text}]")), Output::Gap]);
        }
    }
    reply.output.splice(0..0, notices);
}

impl Session {
    /// Plays one input. There is no reply to a key that stands for nothing.
    pub fn play(&mut self, input: Input) -> Option<Reply> {
        let reloaded = self.reload();
        // Whole milliseconds, as a transcript keeps them.
        let wait = self.clock.map_or(Duration::ZERO, |last| {
            Duration::from_millis(last.elapsed().as_millis() as u64)
        });
        let (Input::Line(typed) | Input::Key(typed)) = input;
        let mut reply = match input {
            Input::Line(line) if self.watcher.is_some() && line.trim_start().starts_with('/') => {
                author::obey(&mut self.game, line)
            }
            Input::Line(line) if reloaded.is_some() && line.trim().is_empty() => return reloaded,
            Input::Key(key) if !self.game.takes_key(key) => return reloaded,
            _ => {
                self.clock = self.clock.map(|last| last + wait);
                self.game.pass_time(wait);
                if matches!(input, Input::Key(_)) {
                    self.game.press(typed)?
                } else {
                    self.game.step(typed)
                }
            }
        };
        if self.watcher.is_some() {
            let notice = reloaded
                .into_iter()
                .flat_map(|reloaded| reloaded.output)
                .take_while(|output| matches!(output, Output::Text(_)));
            reply
                .output
                .splice(0..0, notice.chain(author::take_trace(&mut self.game)));
        }
        if let Some(Err(error)) = self
            .recorder
            .as_mut()
            .map(|recorder| recorder.add(wait, typed, &reply))
        {
            self.recorder = None;
            reply.output.push(Output::Text(format!(
                "[Recording has stopped: {}.]",
                reason(&error)
            )));
        }
        self.report_fault(&reply);
        show_notices(&mut reply);
        Some(reply)
    }

    /// Takes up the world afresh, if it is being watched and has changed.
    pub fn reload(&mut self) -> Option<Reply> {
        let watcher = self
            .watcher
            .as_mut()
            .filter(|watcher| watcher.has_changed())?;
        let (at_terminal, earlier_id) = (self.at_terminal, self.game.world.settings.id.clone());
        let mut reply = watcher.reload(&mut self.game, at_terminal, |game, world| {
            if game.world.settings.id != earlier_id {
                let shelf = Arc::new(Folder::new(
                    self.save_dir.as_deref(),
                    world,
                    &self.world_file,
                ));
                move_saves(game, &self.shelf, &shelf, at_terminal);
                self.shelf = shelf;
            }
        });
        self.clock = self.game.world.settings.time_limit.map(|_| Instant::now());
        show_notices(&mut reply);
        Some(reply)
    }

    pub fn is_watching(&self) -> bool {
        self.watcher.is_some()
    }

    /// Whether the world is played by single keys, and is past its opening questions.
    pub fn wants_keys(&self) -> bool {
        !self.game.world.keys.is_empty() && !self.game.is_asking()
    }

    /// Whether play is over. A game of typed commands goes on after its ending, for `undo` and the like.
    pub fn is_over(&self) -> bool {
        self.game.has_quit() || self.wants_keys() && self.game.ending().is_some()
    }

    fn report_fault(&self, reply: &Reply) {
        if let Some(fault) = reply.fault.as_ref().filter(|_| !self.at_terminal) {
            warn(&crate::diagnostic::render(
                fault,
                &self.game.world.sources,
                wants_colour(&io::stderr()),
            ));
        }
    }
}

/// Takes the saves along when a watched world's title or id has changed, and with it the place of its saves.
fn move_saves(game: &mut Game, from: &Folder, to: &Arc<Folder>, at_terminal: bool) {
    let writes_autosave = at_terminal && game.get(Slot::Turns) > 0;
    // Whatever cannot be copied is still under the old title, and the next save will report the trouble.
    to.adopt(from, |name| name != AUTOSAVE || !writes_autosave)
        .ok();
    game.keep_saves_on(to.clone(), at_terminal.then_some(FrontEnd::Terminal));
}
