//! Plays a game and writes its transcript, for the terminal and the page alike.

use std::collections::BTreeMap;
use std::time::Duration;

use super::exchange::{ANYTHING, Exchange, Manner, one_line, seed_line};
use super::saves::on_one_line;
use crate::game::view::InputMode;
use crate::game::{Game, Reply, SaveEvent};

/// A replay matches only if all that changes the game goes through its recorder.
#[derive(Default)]
pub struct Recorder {
    /// While this is set, the game is played and nothing is written.
    pub is_paused: bool,
    /// What has been written since it was last taken.
    text: String,
    /// The time that has passed since the last input.
    wait: Duration,
    /// The saves that a replay will have by now, by name.
    replayed_saves: BTreeMap<String, String>,
}

impl Recorder {
    /// Begins a transcript with a game's `opening`.
    pub fn from_opening(seed: u64, opening: &Reply) -> Recorder {
        let exchange = Exchange {
            reply: opening.text(),
            ..Exchange::default()
        };
        Recorder {
            text: seed_line(seed) + &exchange.to_string(),
            ..Recorder::default()
        }
    }

    /// Opens a save, and goes on from it with text that can either begin a transcript or follow any other.
    /// The error is the reason why the save did not open.
    pub fn open_save(&mut self, game: &mut Game, json: &str) -> Result<Reply, String> {
        let reply = game.open_save(json)?;
        *self = Recorder::default();
        self.write(game, Manner::Save(on_one_line(json)), "", &reply);
        Ok(reply)
    }

    pub fn pass_time(&mut self, game: &mut Game, wait: Duration) {
        game.pass_time(wait);
        self.wait = self.wait.saturating_add(wait);
    }

    pub fn step(&mut self, game: &mut Game, line: &str) -> Reply {
        let manner = match game.view().input_mode() {
            InputMode::Key => Manner::Line,
            _ => Manner::Usual,
        };
        let reply = game.step(line);
        self.write(game, manner, line, &reply);
        reply
    }

    /// There is no reply to a key that stands for nothing.
    pub fn press(&mut self, game: &mut Game, key: &str) -> Option<Reply> {
        if game.view().input_mode() != InputMode::Key {
            // A replay will read a line here, so it needs the command that the key stands for.
            let command = game.view().command_for_key(key)?.to_string();
            return Some(self.step(game, &command));
        }
        let reply = game.press(key)?;
        self.write(game, Manner::Usual, key, &reply);
        Some(reply)
    }

    pub fn undo(&mut self, game: &mut Game) -> Reply {
        let reply = game.undo();
        self.write(game, Manner::UndoButton, "", &reply);
        reply
    }

    /// What has been written since this was last asked.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    fn write(&mut self, game: &Game, manner: Manner, input: &str, reply: &Reply) {
        if self.is_paused {
            return;
        }
        let mut exchange = Exchange {
            wait: std::mem::take(&mut self.wait),
            manner,
            input: Some(one_line(input)),
            reply: reply.text(),
            ..Exchange::default()
        };
        // A replay has none of the player's saves, so the transcript must hold any that it needs.
        for event in &reply.save_events {
            match event {
                SaveEvent::Saved { name, .. } => {
                    self.replayed_saves.insert(name.clone(), game.save());
                }
                SaveEvent::Restored { name, json }
                    if self.replayed_saves.get(name) != Some(json) =>
                {
                    exchange.provide_save(name, json);
                    self.replayed_saves.insert(name.clone(), json.clone());
                }
                SaveEvent::DescribedStore => exchange.reply = ANYTHING.into(),
                _ => {}
            }
        }
        self.text += &exchange.to_string();
    }
}
