//! Saving and restoring, by the API and by the player's commands.

use std::sync::Arc;

use super::{Game, Reply};
use crate::engine::{Flow, Outcome};
use crate::save;
use crate::world::Stock;
use crate::world::words::phrase;

const USUAL_NAME: &str = "game";
const LONGEST_NAME: usize = 64;

/// Where a front end keeps one world's saves. Names hold only letters, digits and `-`.
/// An error is the reason, in words for the player.
pub trait Shelf: Send + Sync {
    /// Writes all of it or, leaving any earlier save of that name, none.
    fn put(&self, name: &str, json: &str) -> Result<(), String>;
    fn get(&self, name: &str) -> Result<Option<String>, String>;
    fn names(&self) -> Result<Vec<String>, String>;
}

impl Game {
    /// The game as JSON. It can be restored even after the world has been edited.
    pub fn save(&self) -> String {
        save::write(&self.world.settings.id, &self.world, &self.state, &self.recollection)
    }

    pub(crate) fn keep_saves_on(&mut self, shelf: Arc<dyn Shelf>) {
        self.shelf = Some(shelf);
    }

    /// Restores the save called `name`, as the player's command does.
    pub(crate) fn resume(&mut self, name: &str) -> Reply {
        self.replying(|game| game.restore_from(name))
    }

    fn shelf(&self) -> Result<&dyn Shelf, String> {
        self.shelf.as_deref().ok_or_else(|| "there is nowhere to keep saves".into())
    }

    pub(super) fn save_as(&mut self, typed: &str) -> Flow<Outcome> {
        let Some(name) = save_name(typed) else { return self.tell(Stock::BadSaveName, &[], Outcome::Refused) };
        match self.shelf().and_then(|shelf| shelf.put(&name, &self.save())) {
            Ok(()) => self.tell(Stock::Saved, &[name.into()], Outcome::Done),
            Err(reason) => self.tell(Stock::SaveFailed, &[reason.into()], Outcome::Refused),
        }
    }

    pub(super) fn restore_from(&mut self, typed: &str) -> Flow<Outcome> {
        let Some(name) = save_name(typed) else { return self.tell(Stock::BadSaveName, &[], Outcome::Refused) };
        let json = self.shelf().and_then(|shelf| shelf.get(&name));
        match json.and_then(|json| {
            json.map(|json| self.restore_with_changes(&json).map_err(|error| error.to_string())).transpose()
        }) {
            Ok(Some(changes)) => {
                self.tell(Stock::Restored, &[name.into()], Outcome::Done)?;
                self.tell_changes(&changes)?;
                self.reorient()
            }
            Ok(None) => self.tell(Stock::NoSuchSave, &[name.into()], Outcome::Refused),
            Err(reason) => self.tell(Stock::RestoreFailed, &[name.into(), reason.into()], Outcome::Refused),
        }
    }

    pub(super) fn list_saves(&mut self) -> Flow<Outcome> {
        let names = self.shelf().and_then(Shelf::names).unwrap_or_default();
        if names.is_empty() {
            return self.tell(Stock::NoSaves, &[], Outcome::Done);
        }
        let list = self.engine(|engine| engine.join(&names, Stock::ListAnd))?;
        self.tell(Stock::Saves, &[list.into()], Outcome::Done)
    }
}

/// What the player typed, as a name that is safe in any file system.
fn save_name(typed: &str) -> Option<String> {
    let name = if typed.is_empty() { USUAL_NAME.into() } else { phrase(typed).replace(' ', "-") };
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || letter == '-');
    (is_plain && (1..=LONGEST_NAME).contains(&name.chars().count())).then_some(name)
}
