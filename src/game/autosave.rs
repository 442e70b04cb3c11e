//! The autosave, and the earlier games that are kept beside it.
//!
//! One rule keeps games from being lost: a session writes only over a save of the very game that it is playing.
//! Anything else that it finds under [`AUTOSAVE`] is first kept as `autosave-earlier`, `autosave-earlier-2` and so on.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{SaveStore, StoreError};
use crate::save::Summary;

pub const AUTOSAVE: &str = "autosave";
const EARLIER: &str = "autosave-earlier";

/// From this many earlier games on, a new one takes the place of the shortest, unless it is shorter still.
const EARLIER_GAMES: usize = 10;

/// What the player must be told.
#[derive(Clone, Debug)]
pub enum Notice {
    /// A game of the player's was replaced, and is kept under this name.
    Kept {
        name: String,
        turn: i64,
    },
    /// Another window's game had the autosave, and is kept under this name.
    OtherWindowKept {
        name: String,
        turn: i64,
    },
    /// Another window's game is at this later turn and keeps the autosave, so this game is saved under `name`.
    OtherWindowAhead {
        name: String,
        turn: i64,
    },
    Failed(StoreError),
    Recovered,
}

#[derive(Clone)]
pub struct Autosave {
    store: Arc<dyn SaveStore>,
    /// The game as it last stood in the store. While it stays so, nothing is written.
    saved_state: Option<String>,
    /// The text of the save that this game goes on from, and may therefore write over.
    own: Option<String>,
    /// What this session last found or put under [`AUTOSAVE`]. Anything else there is from another window.
    known: Option<String>,
    /// Earlier games that the store has not taken yet, by name.
    unwritten: BTreeMap<String, String>,
    is_saved_apart: bool,
    is_failing: bool,
    pub notices: Vec<Notice>,
}

/// Whether `name` is that of the autosave or of an earlier game.
pub fn is_automatic(name: &str) -> bool {
    name == AUTOSAVE || is_earlier(name)
}

fn is_earlier(name: &str) -> bool {
    let is_numbered = |rest: &str| {
        rest.strip_prefix('-')
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    name.strip_prefix(EARLIER)
        .is_some_and(|rest| rest.is_empty() || is_numbered(rest))
}

fn turns(save: &str) -> i64 {
    Summary::of(save).map_or(0, |summary| summary.turns)
}

impl Autosave {
    pub fn new(store: Arc<dyn SaveStore>) -> Autosave {
        Autosave {
            known: store.occupant(AUTOSAVE).ok().flatten(),
            store,
            saved_state: None,
            own: None,
            unwritten: BTreeMap::new(),
            is_saved_apart: false,
            is_failing: false,
            notices: Vec::new(),
        }
    }

    /// The earlier games that are so far kept only in memory, by name.
    pub fn unwritten(&self) -> &BTreeMap<String, String> {
        &self.unwritten
    }

    /// Whether the game in play is saved under an earlier game's name, because another window is ahead.
    pub fn is_saved_apart(&self) -> bool {
        self.is_saved_apart
    }

    /// Brings the store up to date. `save` is the game in play, if that is worth saving.
    pub fn update(&mut self, save: Option<String>) {
        let mut result = self.write_earlier_games();
        if let Some(save) =
            save.filter(|save| result.is_ok() && self.saved_state.as_ref() != Some(save))
        {
            result = self.write(&save);
            if result.is_ok() {
                self.own = Some(save.clone());
                self.saved_state = Some(save);
            }
        }
        let was_failing = std::mem::replace(&mut self.is_failing, result.is_err());
        match result {
            Err(reason) if !was_failing => self.notices.push(Notice::Failed(reason)),
            Ok(()) if was_failing => self.notices.push(Notice::Recovered),
            _ => {}
        }
    }

    /// Keeps `progress`, the game that is being replaced, and gets ready for the next.
    pub fn replace_game(&mut self, progress: Option<String>) {
        if let Some(save) = progress {
            // The autosave must not lag behind, or it would later be kept as a game of its own.
            self.update(Some(save.clone()));
            let name = self.find_earlier(&save).unwrap_or_else(|| self.keep(&save));
            self.notices.push(Notice::Kept {
                name,
                turn: turns(&save),
            });
        }
        self.known = self.store.occupant(AUTOSAVE).ok().flatten();
        self.own = None;
        self.saved_state = None;
        self.is_saved_apart = false;
    }

    /// Notes that the game in play, which is now `state`, was restored whole from the text `save`.
    pub fn go_on_from(&mut self, save: &str, state: String) {
        if self.known.as_deref() == Some(save) {
            self.own = self.known.clone();
            self.saved_state = Some(state);
        }
    }

    fn write(&mut self, save: &str) -> Result<(), StoreError> {
        let found = self.store.occupant(AUTOSAVE)?;
        let mut own_earlier_name = None;
        if let Some(other) = found.filter(|found| self.own.as_ref() != Some(found) && found != save)
        {
            own_earlier_name = self.own.as_ref().and_then(|own| self.find_earlier(own));
            let is_from_another_window = self.known.as_ref() != Some(&other);
            if is_from_another_window && turns(&other) > turns(save) {
                return self.write_apart(save, own_earlier_name, turns(&other));
            }
            self.keep_displaced(&other, is_from_another_window)?;
        }
        self.store.put(AUTOSAVE, save)?;
        self.known = Some(save.into());
        self.is_saved_apart = false;
        // Keeping the other game may have reused that name.
        if let Some(name) =
            own_earlier_name.filter(|name| self.store.get(name) == Ok(self.own.clone()))
        {
            self.store.remove(&name);
        }
        Ok(())
    }

    /// Saves the game in play among the earlier games, and leaves the autosave to the window that is ahead.
    fn write_apart(
        &mut self,
        save: &str,
        own_name: Option<String>,
        other_turn: i64,
    ) -> Result<(), StoreError> {
        let name = own_name.unwrap_or_else(|| self.name_for(turns(save)));
        self.store.put(&name, save)?;
        if !self.is_saved_apart {
            self.is_saved_apart = true;
            self.notices.push(Notice::OtherWindowAhead {
                name,
                turn: other_turn,
            });
        }
        Ok(())
    }

    /// Keeps the game that is about to lose the autosave. A text that cannot be read is kept too, in case it can be mended.
    fn keep_displaced(
        &mut self,
        other: &str,
        is_from_another_window: bool,
    ) -> Result<(), StoreError> {
        let summary = Summary::of(other);
        if summary
            .as_ref()
            .is_some_and(|summary| !summary.is_in_progress())
            || self.find_earlier(other).is_some()
        {
            return Ok(());
        }
        let name = self.keep(other);
        if let Some(Summary { turns: turn, .. }) = summary {
            let notice = if is_from_another_window {
                Notice::OtherWindowKept { name, turn }
            } else {
                Notice::Kept { name, turn }
            };
            self.notices.push(notice);
        }
        self.write_earlier_games()
    }

    /// Adds `save` to the earlier games, and gives its name.
    fn keep(&mut self, save: &str) -> String {
        let name = self.name_for(turns(save));
        self.unwritten.insert(name.clone(), save.into());
        name
    }

    fn write_earlier_games(&mut self) -> Result<(), StoreError> {
        while let Some(entry) = self.unwritten.first_entry() {
            self.store.put(entry.key(), entry.get())?;
            entry.remove();
        }
        Ok(())
    }

    /// The earlier games, by name.
    fn earlier_games(&self) -> BTreeMap<String, String> {
        let mut games = BTreeMap::new();
        for name in self
            .store
            .names()
            .unwrap_or_default()
            .into_iter()
            .filter(|name| is_earlier(name))
        {
            if let Ok(Some(save)) = self.store.get(&name) {
                games.insert(name, save);
            }
        }
        games.extend(self.unwritten.clone());
        games
    }

    fn find_earlier(&self, save: &str) -> Option<String> {
        self.earlier_games()
            .into_iter()
            .find(|(_, earlier)| earlier == save)
            .map(|(name, _)| name)
    }

    /// The name under which to keep a game of so many turns. It never pushes out a longer game.
    fn name_for(&self, length: i64) -> String {
        let games = self.earlier_games();
        if games.len() >= EARLIER_GAMES
            && let Some((name, shortest)) = games.iter().min_by_key(|(_, save)| turns(save))
            && turns(shortest) <= length
        {
            return name.clone();
        }
        let mut name = EARLIER.to_string();
        let mut number = 1;
        while games.contains_key(&name) {
            number += 1;
            name = format!("{EARLIER}-{number}");
        }
        name
    }
}
