//! The player's commands about saves, and the autosave's part in each reply.

use std::sync::Arc;

use super::autosave::{self, AUTOSAVE, Autosave, Notice};
use super::{Ending, Game, Reply, SaveStore, save_name};
use crate::diagnostic::printable;
use crate::engine::{Engine, Flow, Outcome, Slot};
use crate::save::{self, Changes, SaveError, Summary};
use crate::world::Stock;

const USUAL_NAME: &str = "game";

/// The kinds of front end that autosave.
#[derive(Clone, Copy, PartialEq)]
pub enum FrontEnd {
    /// It saves only a game in progress, so that `--resume` always has something to go on with.
    Terminal,
    /// It saves every state, so that a reload shows the same page.
    Page,
}

/// What became of the saves in the course of one reply.
#[derive(Clone, Debug)]
pub enum SaveEvent {
    /// Words for the player that are no part of the story, and the name of the save that they offer.
    Notice {
        text: String,
        offered: Option<String>,
    },
    /// The player saved, and the reply confirms it in these words.
    Saved {
        name: String,
        confirmation: String,
    },
    Restored {
        name: String,
        json: String,
    },
    /// The reply tells of the store itself: what it holds, or why it failed.
    DescribedStore,
}

#[derive(Clone, Default)]
pub(super) struct Saves {
    store: Option<Arc<dyn SaveStore>>,
    autosave: Option<(Autosave, FrontEnd)>,
    /// The game as it last stood before any ending.
    last_progress: Option<String>,
    events: Vec<SaveEvent>,
}

impl Saves {
    fn store(&self) -> Result<&dyn SaveStore, String> {
        self.store
            .as_deref()
            .ok_or_else(|| "there is nowhere to keep saves".into())
    }

    fn get(&self, name: &str) -> Result<Option<String>, String> {
        match self
            .autosave
            .as_ref()
            .and_then(|(autosave, _)| autosave.unwritten().get(name))
        {
            Some(json) => Ok(Some(json.clone())),
            None => self.store()?.get(name),
        }
    }

    fn names(&self) -> Vec<String> {
        let mut names = self.store().and_then(SaveStore::names).unwrap_or_default();
        if let Some((autosave, front_end)) = &self.autosave {
            names.extend(autosave.unwritten().keys().cloned());
            names.sort();
            names.dedup();
            // In a page the autosave is just the game in play.
            if *front_end == FrontEnd::Page && !autosave.is_saved_apart() {
                names.retain(|name| name != AUTOSAVE);
            }
        }
        names
    }
}

impl Game {
    /// The game as JSON. It can be restored even after the world has been edited.
    pub fn save(&self) -> String {
        save::write(
            &self.world.settings.id,
            &self.world,
            &self.state,
            &self.recollection,
        )
    }

    /// Gives the player's commands a place for saves. With a `front_end`, every reply autosaves there too.
    pub(crate) fn keep_saves_on(&mut self, store: Arc<dyn SaveStore>, front_end: Option<FrontEnd>) {
        let autosave = front_end.map(|front_end| (Autosave::new(store.clone()), front_end));
        self.saves = Saves {
            store: Some(store),
            autosave,
            ..Saves::default()
        };
    }

    /// Restores the save called `name`, as the player's command does.
    pub(crate) fn resume(&mut self, name: &str) -> Reply {
        self.replying(|game| game.restore_from(name))
    }

    /// Restores a save that the player has picked, and shows where it stands.
    pub(crate) fn open_save(&mut self, json: &str) -> Result<Reply, SaveError> {
        let changes = self.replace_with(json)?;
        Ok(self.replying(|game| game.tell_changes(&changes).and_then(|()| game.reorient())))
    }

    /// Whether this game is the one under the name `autosave`, and not saved apart from another window's.
    pub(crate) fn has_the_autosave(&self) -> bool {
        self.saves
            .autosave
            .as_ref()
            .is_some_and(|(autosave, _)| !autosave.is_saved_apart())
    }

    fn is_in_progress(&self) -> bool {
        self.get(Slot::Turns) > 0 && !self.has_ended()
    }

    /// What would be lost if this game were replaced. For a lost game, that is the turn that `undo` leads back to.
    pub(super) fn progress(&self) -> Option<String> {
        self.saves.autosave.as_ref()?;
        if self.is_in_progress() {
            return Some(self.save());
        }
        let can_be_undone = self.ending() == Some(Ending::Lose) && self.world.settings.undo;
        self.saves.last_progress.clone().filter(|_| can_be_undone)
    }

    /// Keeps the `progress` of a game that another has replaced.
    pub(super) fn keep_replaced(&mut self, progress: Option<String>) {
        self.saves.last_progress = None;
        if let Some((autosave, _)) = &mut self.saves.autosave {
            autosave.replace_game(progress);
        }
    }

    /// Restores `json`, and keeps the game in progress unless it is the same.
    fn replace_with(&mut self, json: &str) -> Result<Changes, SaveError> {
        let progress = self.progress();
        let changes = self.restore_with_changes(json)?;
        if self.saves.autosave.is_none() {
            return Ok(changes);
        }
        let state = self.save();
        self.keep_replaced(progress.filter(|progress| *progress != state));
        // A save that has lost something is not written over, in case the world is mended.
        if let Some((autosave, _)) = self.saves.autosave.as_mut().filter(|_| changes.is_empty()) {
            autosave.go_on_from(json, state);
        }
        Ok(changes)
    }

    /// Autosaves, and gives all that became of the saves since the last reply.
    pub(super) fn autosave(&mut self) -> Vec<SaveEvent> {
        if let Some((mut autosave, front_end)) = self.saves.autosave.take() {
            let save = (self.is_in_progress() || front_end == FrontEnd::Page).then(|| self.save());
            if self.is_in_progress() {
                self.saves.last_progress.clone_from(&save);
            }
            autosave.update(save);
            for notice in std::mem::take(&mut autosave.notices) {
                self.record.renew_limits();
                let event = self.engine(|engine| word_notice(engine, notice, front_end));
                self.saves.events.extend(event);
            }
            self.saves.autosave = Some((autosave, front_end));
        }
        std::mem::take(&mut self.saves.events)
    }

    pub(super) fn save_as(&mut self, typed: &str) -> Flow<Outcome> {
        let Some(name) = name_or_usual(typed) else {
            return self.tell(Stock::BadSaveName, &[], Outcome::Refused);
        };
        if let Err(reason) = self
            .saves
            .store()
            .and_then(|store| store.put(&name, &self.save()))
        {
            self.saves.events.push(SaveEvent::DescribedStore);
            return self.tell(Stock::SaveFailed, &[reason.into()], Outcome::Refused);
        }
        let confirmation =
            self.engine(|engine| engine.stock(Stock::Saved, &[name.as_str().into()]))?;
        self.saves.events.push(SaveEvent::Saved {
            name,
            confirmation: printable(confirmation.trim()).into(),
        });
        self.engine(|engine| engine.say(confirmation))
            .map(|()| Outcome::Done)
    }

    pub(super) fn restore_from(&mut self, typed: &str) -> Flow<Outcome> {
        let Some(name) = name_or_usual(typed) else {
            return self.tell(Stock::BadSaveName, &[], Outcome::Refused);
        };
        let Some(found) = self.saves.get(&name).transpose() else {
            return self.tell(Stock::NoSuchSave, &[name.into()], Outcome::Refused);
        };
        let restored = found.and_then(|json| {
            Ok((
                self.replace_with(&json)
                    .map_err(|error| error.to_string())?,
                json,
            ))
        });
        match restored {
            Ok((changes, json)) => {
                self.saves.events.push(SaveEvent::Restored {
                    name: name.clone(),
                    json,
                });
                self.tell(Stock::Restored, &[name.into()], Outcome::Done)?;
                self.tell_changes(&changes)?;
                self.reorient()
            }
            Err(reason) => {
                self.saves.events.push(SaveEvent::DescribedStore);
                self.tell(
                    Stock::RestoreFailed,
                    &[name.into(), reason.into()],
                    Outcome::Refused,
                )
            }
        }
    }

    pub(super) fn list_saves(&mut self) -> Flow<Outcome> {
        self.saves.events.push(SaveEvent::DescribedStore);
        let mut entries = Vec::new();
        for name in self.saves.names() {
            entries.push(self.list_entry(name)?);
        }
        if entries.is_empty() {
            return self.tell(Stock::NoSaves, &[], Outcome::Done);
        }
        let list = self.engine(|engine| engine.join(&entries, Stock::ListAnd))?;
        self.tell(Stock::Saves, &[list.into()], Outcome::Done)
    }

    /// A save's name as it must be typed. The autosaves are told apart by their turns.
    fn list_entry(&mut self, name: String) -> Flow<String> {
        if self.saves.autosave.is_some()
            && autosave::is_automatic(&name)
            && let Some(summary) = self
                .saves
                .get(&name)
                .ok()
                .flatten()
                .and_then(|json| Summary::of(&json))
        {
            return self.engine(|engine| {
                engine.stock(Stock::AutosaveEntry, &[name.into(), summary.turns.into()])
            });
        }
        let words = &self.world.words;
        let would_be_cut = name.contains('-') && name.split('-').any(|word| words.separates(word));
        Ok(if would_be_cut {
            format!("\"{name}\"")
        } else {
            name
        })
    }
}

fn name_or_usual(typed: &str) -> Option<String> {
    save_name(if typed.is_empty() { USUAL_NAME } else { typed })
}

fn word_notice(engine: &mut Engine, notice: Notice, front_end: FrontEnd) -> Flow<SaveEvent> {
    let way_back = match front_end {
        _ if engine.world.keys.is_empty() => Stock::RestoreByTyping,
        FrontEnd::Terminal => Stock::RestoreByFlag,
        FrontEnd::Page => Stock::RestoreByMenu,
    };
    let (message, turn, offered, name) = match notice {
        Notice::Kept { name, turn } => (Stock::GameKept, turn, name.clone(), name),
        Notice::OtherWindowKept { name, turn } => {
            (Stock::OtherWindowKept, turn, name.clone(), name)
        }
        Notice::OtherWindowAhead { name, turn } => {
            (Stock::OtherWindowAhead, turn, AUTOSAVE.into(), name)
        }
        Notice::Failed(reason) => {
            return Ok(notice_of(
                engine.stock(Stock::AutosaveFailed, &[reason.into()])?,
                None,
            ));
        }
        Notice::Recovered => {
            return Ok(notice_of(
                engine.stock(Stock::AutosaveRecovered, &[])?,
                None,
            ));
        }
    };
    let way_back = engine.stock(way_back, &[offered.as_str().into()])?;
    let text = engine.stock(message, &[turn.into(), way_back.into(), name.into()])?;
    Ok(notice_of(text, Some(offered)))
}

fn notice_of(text: String, offered: Option<String>) -> SaveEvent {
    SaveEvent::Notice {
        text: printable(text.trim()).into(),
        offered,
    }
}
