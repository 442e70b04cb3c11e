//! The player's commands about saves, and the autosave's part in each reply.

use std::sync::Arc;

use super::autosave::{self, AUTOSAVE, Autosave, Notice};
use super::session::Session;
use super::{SaveStore, StoreError, restoring, save_name};
use crate::engine::query::text;
use crate::engine::{Flow, Outcome, Prose, Slot};
use crate::save::{self, Changes, Summary};
use crate::world::Stock;

const USUAL_NAME: &str = "game";

/// The kinds of front end that autosave.
#[derive(Clone, Copy, PartialEq)]
pub enum FrontEnd {
    /// It saves only a game in progress, so that `--resume` always has something to go on with.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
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
pub struct Saves {
    store: Option<Arc<dyn SaveStore>>,
    autosave: Option<(Autosave, FrontEnd)>,
    /// The game as it last stood before any ending.
    last_progress: Option<String>,
    events: Vec<SaveEvent>,
}

impl Saves {
    pub fn new(store: Arc<dyn SaveStore>, front_end: Option<FrontEnd>) -> Saves {
        let autosave = front_end.map(|front_end| (Autosave::new(store.clone()), front_end));
        Saves {
            store: Some(store),
            autosave,
            ..Saves::default()
        }
    }

    pub fn has_the_autosave(&self) -> bool {
        self.autosave
            .as_ref()
            .is_some_and(|(autosave, _)| !autosave.is_saved_apart())
    }

    fn store(&self) -> Result<&dyn SaveStore, StoreError> {
        self.store.as_deref().ok_or(StoreError::NoStore)
    }

    fn get(&self, name: &str) -> Result<Option<String>, StoreError> {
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

pub fn to_json(session: &Session) -> String {
    save::write(
        &session.world.settings.id,
        &session.world,
        &session.state,
        &session.memory,
    )
}

fn is_in_progress(session: &Session) -> bool {
    session.get(Slot::Turns) > 0 && session.ending().is_none()
}

/// What would be lost if this game were replaced. For a lost game, that is the turn that `undo` leads back to.
pub fn progress(session: &Session) -> Option<String> {
    session.saves.autosave.as_ref()?;
    if is_in_progress(session) {
        return Some(to_json(session));
    }
    let is_lost = session
        .ending()
        .is_some_and(|ending| !session.world.endings[ending].won);
    session
        .saves
        .last_progress
        .clone()
        .filter(|_| is_lost && session.world.settings.undo)
}

/// Keeps the `progress` of a game that another has replaced.
pub fn keep_replaced(session: &mut Session, progress: Option<String>) {
    session.saves.last_progress = None;
    if let Some((autosave, _)) = &mut session.saves.autosave {
        autosave.replace_game(progress);
    }
}

/// Restores `json`, and keeps the game in progress unless it is the same. The error is the reason why not.
pub fn replace_game(session: &mut Session, json: &str) -> Result<Changes, String> {
    let progress = progress(session);
    let changes = restoring::restore(session, json)
        .map_err(|rejection| restoring::reason(session, rejection))?;
    if session.saves.autosave.is_none() {
        return Ok(changes);
    }
    let restored = to_json(session);
    keep_replaced(session, progress.filter(|progress| *progress != restored));
    // A save that has lost something is not written over, in case the world is mended.
    if let Some((autosave, _)) = session
        .saves
        .autosave
        .as_mut()
        .filter(|_| changes.is_empty())
    {
        autosave.go_on_from(json, restored);
    }
    Ok(changes)
}

/// Autosaves, and gives all that became of the saves since the last reply.
pub fn autosave(session: &mut Session) -> Vec<SaveEvent> {
    if session.saves.autosave.is_some()
        && let Some((mut autosave, front_end)) = session.saves.autosave.take()
    {
        let is_in_progress = is_in_progress(session);
        let save = (is_in_progress || front_end == FrontEnd::Page).then(|| to_json(session));
        if is_in_progress {
            session.saves.last_progress.clone_from(&save);
        }
        autosave.update(save);
        for notice in std::mem::take(&mut autosave.notices) {
            let event = word_notice(session, notice, front_end);
            session.saves.events.push(event);
        }
        session.saves.autosave = Some((autosave, front_end));
    }
    std::mem::take(&mut session.saves.events)
}

pub fn save_named(session: &mut Session, typed: &str) -> Flow<Outcome> {
    let Some(name) = name_or_usual(typed) else {
        return session.answer(Outcome::Refused, Stock::BadSaveName, &[]);
    };
    if let Err(error) = session
        .saves
        .store()
        .and_then(|store| store.put(&name, &to_json(session)))
    {
        session.saves.events.push(SaveEvent::DescribedStore);
        let reason = store_reason(session, error);
        return session.answer(Outcome::Refused, Stock::SaveFailed, &[reason.into()]);
    }
    let start = session.writer.events.len();
    session.tell(Stock::Saved, &[name.as_str().into()])?;
    let confirmation = session
        .writer
        .events
        .get(start)
        .and_then(|event| event.words())
        .unwrap_or_default()
        .into();
    session
        .saves
        .events
        .push(SaveEvent::Saved { name, confirmation });
    Ok(Outcome::Done)
}

pub fn restore_named(session: &mut Session, typed: &str) -> Flow<Outcome> {
    let Some(name) = name_or_usual(typed) else {
        return session.answer(Outcome::Refused, Stock::BadSaveName, &[]);
    };
    let restored = match session.saves.get(&name) {
        Ok(None) => return session.answer(Outcome::Refused, Stock::NoSuchSave, &[name.into()]),
        Ok(Some(json)) => replace_game(session, &json).map(|changes| (changes, json)),
        Err(error) => Err(store_reason(session, error)),
    };
    match restored {
        Ok((changes, json)) => {
            session.tell(Stock::Restored, &[name.as_str().into()])?;
            session
                .saves
                .events
                .push(SaveEvent::Restored { name, json });
            restoring::reorient_after(session, &changes)
        }
        Err(reason) => {
            session.saves.events.push(SaveEvent::DescribedStore);
            session.answer(
                Outcome::Refused,
                Stock::RestoreFailed,
                &[name.into(), reason.into()],
            )
        }
    }
}

pub fn list(session: &mut Session) -> Flow<Outcome> {
    session.saves.events.push(SaveEvent::DescribedStore);
    let entries: Vec<Prose> = session
        .saves
        .names()
        .into_iter()
        .map(|name| list_entry(session, name).into())
        .collect();
    if entries.is_empty() {
        return session.answer(Outcome::Done, Stock::NoSaves, &[]);
    }
    let list = session.read(|query| text::join(query, &entries, Stock::ListAnd))?;
    session.answer(Outcome::Done, Stock::Saves, &[list.into()])
}

/// A save's name as it must be typed. The autosaves are told apart by their turns.
fn list_entry(session: &Session, name: String) -> String {
    if session.saves.autosave.is_some()
        && autosave::is_automatic(&name)
        && let Ok(Some(json)) = session.saves.get(&name)
        && let Some(summary) = Summary::of(&json)
    {
        return session.message(Stock::AutosaveEntry, &[name.into(), summary.turns.into()]);
    }
    let would_be_cut = name.contains('-')
        && name
            .split('-')
            .any(|word| session.world.words.separates(word));
    if would_be_cut {
        format!("\"{name}\"")
    } else {
        name
    }
}

fn name_or_usual(typed: &str) -> Option<String> {
    save_name(if typed.is_empty() { USUAL_NAME } else { typed })
}

fn store_reason(session: &Session, error: StoreError) -> String {
    match error {
        StoreError::NoStore => session.message(Stock::NoSaveStore, &[]),
        StoreError::NoFolder => session.message(Stock::NoSaveFolder, &[]),
        StoreError::System {
            reason,
            folder: None,
        } => reason,
        StoreError::System {
            reason,
            folder: Some(folder),
        } => session.message(Stock::TroubleInFolder, &[reason.into(), folder.into()]),
    }
}

fn word_notice(session: &Session, notice: Notice, front_end: FrontEnd) -> SaveEvent {
    let plain = |text| SaveEvent::Notice {
        text,
        offered: None,
    };
    let (message, turn, offered, name) = match notice {
        Notice::Kept { name, turn } => (Stock::GameKept, turn, name.clone(), name),
        Notice::OtherWindowKept { name, turn } => {
            (Stock::OtherWindowKept, turn, name.clone(), name)
        }
        Notice::OtherWindowAhead { name, turn } => {
            (Stock::OtherWindowAhead, turn, AUTOSAVE.into(), name)
        }
        Notice::Failed(error) => {
            return plain(session.message(
                Stock::AutosaveFailed,
                &[store_reason(session, error).into()],
            ));
        }
        Notice::Recovered => return plain(session.message(Stock::AutosaveRecovered, &[])),
    };
    let way_back = match front_end {
        _ if session.world.keys.is_empty() => Stock::RestoreByTyping,
        FrontEnd::Terminal => Stock::RestoreByFlag,
        FrontEnd::Page => Stock::RestoreByMenu,
    };
    let way_back = session.message(way_back, &[offered.as_str().into()]);
    let text = session.message(message, &[turn.into(), way_back.into(), name.into()]);
    SaveEvent::Notice {
        text,
        offered: Some(offered),
    }
}
