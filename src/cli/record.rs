//! `--record` and the player's `script`: write play to transcripts as it happens.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::failure::{Failure, reason};
use super::files::create;
use crate::game::{ScriptCommand, save_name};
use crate::transcript::Recorder;
use crate::world::Stock;
use crate::{Event, Game, Reply};

/// The most play that is kept in memory in case of a `script`: some tens of thousands of turns.
const HISTORY_BYTES: usize = 4 << 20;
const USUAL_NAME: &str = "play";

#[derive(Default)]
pub struct Transcripts {
    pub recorder: Recorder,
    /// The whole session so far. A `script` starts with it, because `undo`, `again` and `oops` reach back into it.
    history: Option<String>,
    /// The file of `--record`.
    record: Option<File>,
    /// The file of `script`, and its name.
    script: Option<(File, String)>,
}

impl Transcripts {
    /// `recorder` holds the start of the game.
    pub fn new(mut recorder: Recorder) -> Transcripts {
        Transcripts {
            history: Some(recorder.take_text()),
            recorder,
            ..Transcripts::default()
        }
    }

    pub fn record_to(&mut self, path: &Path) -> Result<(), Failure> {
        let file = create(path, self.history.as_deref().unwrap_or_default());
        self.record = Some(file.map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => Failure::File(format!(
                "`{}` exists already; record under another name, or delete it first",
                path.display()
            )),
            _ => Failure::file("write", path, &error),
        })?);
        Ok(())
    }

    /// Writes out the turn that the recorder has just played. If a file fails, `reply` says so.
    pub fn write_turn(&mut self, game: &Game, reply: &mut Reply) {
        let text = self.recorder.take_text();
        if let Some(history) = &mut self.history {
            history.push_str(&text);
        }
        self.history
            .take_if(|history| history.len() > HISTORY_BYTES);
        let mut fails = |file: &mut File| {
            let Err(error) = file.write_all(text.as_bytes()) else {
                return false;
            };
            let notice = game
                .view()
                .message(Stock::RecordingStopped, &[reason(&error).into()]);
            reply.append(Event::text(notice));
            true
        };
        self.record.take_if(&mut fails);
        self.script.take_if(|(file, _)| fails(file));
        self.recorder.is_paused =
            self.history.is_none() && self.record.is_none() && self.script.is_none();
    }

    /// Ends any `script`, because the game has changed in a way that no replay could follow. `reply` says so.
    pub fn interrupt(&mut self, game: &Game, reply: &mut Reply) {
        self.history = None;
        if let Some((_, name)) = self.script.take() {
            let notice = game.view().message(Stock::ScriptEnded, &[name.into()]);
            reply.prepend(vec![Event::text(notice)]);
        }
    }

    pub fn obey(&mut self, command: ScriptCommand, game: &mut Game, world_file: &Path) -> Reply {
        match (command, &self.script) {
            (ScriptCommand::On(name), None) => {
                let name = name.as_deref().and_then(save_name);
                self.start_script(game, world_file, name.as_deref().unwrap_or(USUAL_NAME))
            }
            (ScriptCommand::On(_), Some((_, name))) => {
                game.aside(Stock::ScriptIsOn, &[name.as_str().into()])
            }
            (ScriptCommand::Off, None) => game.aside(Stock::ScriptIsOff, &[]),
            (ScriptCommand::Off, Some((_, name))) => {
                let reply = game.aside(Stock::ScriptEnded, &[name.as_str().into()]);
                self.script = None;
                reply
            }
        }
    }

    fn start_script(&mut self, game: &mut Game, world_file: &Path, name: &str) -> Reply {
        if self.history.is_none() {
            // The game goes on from a save of itself, so that it remembers no more than its replay will.
            let save = game.save();
            match self.recorder.open_save(game, &save) {
                Ok(mut reply) => {
                    self.history = Some(String::new());
                    self.write_turn(game, &mut reply);
                }
                Err(reason) => return game.aside(Stock::ScriptFailed, &[reason.into()]),
            }
        }
        let history = self.history.as_deref().unwrap_or_default();
        match create_under_free_name(world_file, name, history) {
            Ok((file, name)) => {
                self.script = Some((file, name.clone()));
                self.recorder.is_paused = false;
                game.aside(Stock::ScriptStarted, &[name.into()])
            }
            Err(error) => game.aside(Stock::ScriptFailed, &[reason(&error).into()]),
        }
    }
}

/// Creates `WORLD.NAME.transcript` in the current folder, or else `WORLD.NAME-2.transcript` and so on.
/// `advent test` finds a file of such a name when it is put beside the world.
fn create_under_free_name(world_file: &Path, name: &str, text: &str) -> io::Result<(File, String)> {
    let world = world_file.file_stem().unwrap_or_default().to_string_lossy();
    let mut file_name = format!("{world}.{name}.transcript");
    let mut number = 1;
    loop {
        match create(Path::new(&file_name), text) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            result => return result.map(|file| (file, file_name)),
        }
        file_name = format!("{world}.{name}-{number}.transcript");
    }
}
