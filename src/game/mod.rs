//! One play-through, and the library's front door.
//!
//! [`Game`] is the public face of a [`Session`]. The modules here are functions of a session.

mod asides;
mod autosave;
mod clarification;
mod commands;
mod conversation;
mod front_end;
mod input;
#[cfg(feature = "tools")]
mod inspector;
mod knowledge;
mod load;
mod opening;
mod pronouns;
mod repairs;
mod reply;
mod restoring;
mod save_store;
mod saving;
mod sentence;
mod session;
mod text_map;
mod trails;
mod turns;
pub mod view;
mod waiting;
mod walking;

pub use asides::ScriptCommand;
#[cfg(feature = "cli")]
pub use autosave::AUTOSAVE;
#[cfg(feature = "tools")]
pub use inspector::Inspector;
pub use knowledge::Remembered;
pub use load::{LoadError, World};
pub use reply::Reply;
pub use save_store::{SaveStore, StoreError, save_name};
pub use saving::{FrontEnd, SaveEvent};
pub use view::{Ending, View};

pub use crate::engine::narrator::{BoardView, Run, Square, Window};
pub use crate::engine::{Event, Outcome};

use std::time::Duration;

use crate::save::SaveError;
use crate::world::Stock;
use session::Session;

/// One play-through of a [`World`]. Cloning it costs only as much as has changed since the start.
#[derive(Clone)]
pub struct Game {
    session: Session,
}

impl Game {
    /// Starts a game, and gives its opening. The same seed and the same input always give the same game.
    pub fn new(world: &World, seed: u64) -> (Game, Reply) {
        let mut game = Game::unopened(world);
        let reply = game.start(seed);
        (game, reply)
    }

    /// Plays one line of input.
    pub fn step(&mut self, line: &str) -> Reply {
        if asides::is_note(&self.session, line) {
            return self.aside(Stock::TesterNoted, &[]);
        }
        reply::compose(&mut self.session, |session| input::read_line(session, line))
    }

    /// Plays the command that `[keys]` gives to the key with this name. Any other key does nothing.
    pub fn press(&mut self, key: &str) -> Option<Reply> {
        let command = self.view().command_for_key(key)?.to_string();
        Some(self.step(&command))
    }

    /// Lets time pass. A world with a `time_limit` reads the clock on its next turn.
    pub fn pass_time(&mut self, elapsed: Duration) {
        self.session.elapsed = self.session.elapsed.saturating_add(elapsed);
    }

    /// What a front end can show of the game between two turns.
    pub fn view(&self) -> View<'_> {
        View::new(&self.session)
    }

    /// How the game has ended, if it has. `undo`, `restore` and `restart` can still bring it back.
    pub fn ending(&self) -> Option<Ending> {
        self.view().ending()
    }

    /// The score so far.
    pub fn score(&self) -> i64 {
        self.view().score()
    }

    /// The id of the room that the player is in.
    pub fn room(&self) -> String {
        self.view().room()
    }

    /// The commands worth trying now, as [`View::commands`] gives them.
    pub fn commands(&mut self) -> Vec<String> {
        self.view().commands()
    }

    /// The game as JSON. It can be restored even after the world has been edited.
    pub fn save(&self) -> String {
        saving::to_json(&self.session)
    }

    /// Replaces this game with a saved one, or else leaves it as it is.
    /// It gives the names in the save that the world no longer has.
    pub fn restore(&mut self, json: &str) -> Result<Vec<String>, SaveError> {
        match restoring::restore(&mut self.session, json) {
            Ok(changes) => Ok(changes.dropped.into_iter().collect()),
            Err(rejection) => Err(restoring::public_error(&self.session, rejection)),
        }
    }
}
