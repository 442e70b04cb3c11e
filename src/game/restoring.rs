//! Restores a save, and tells the player what an edit to the world has changed in it.

use std::collections::{BTreeMap, BTreeSet};
#[cfg(feature = "cli")]
use std::sync::Arc;

use super::commands;
use super::session::Session;
use crate::engine::query::text;
use crate::engine::{Flow, Noun, Outcome, Prose, Query, Writer};
use crate::save::{self, Changes, Damage, Rejection, SaveError};
#[cfg(feature = "cli")]
use crate::world::World;
use crate::world::{Id, Quality, Stock};

/// The most names in one list.
const MOST_NAMES: usize = 100;

/// Replaces the game with a saved one, or else leaves it as it is.
pub fn restore(session: &mut Session, json: &str) -> Result<Changes, Rejection> {
    let restored = save::read(&session.world, json)?;
    session.replace_game(restored.state, restored.parser_memory);
    Ok(restored.changes)
}

/// Carries the game over to an edited world, as a save would. The error says why it does not fit.
#[cfg(feature = "cli")]
pub fn move_to(session: &mut Session, world: Arc<World>) -> Result<Changes, String> {
    let json = save::write(
        &world.settings.id,
        &session.world,
        &session.state,
        &session.memory,
    );
    match save::read(&world, &json) {
        Ok(restored) => {
            session.world = world;
            session.replace_game(restored.state, restored.parser_memory);
            Ok(restored.changes)
        }
        Err(rejection) => Err(session.message(
            Stock::ReloadDoesNotFit,
            &[reason(session, rejection).into()],
        )),
    }
}

/// Why a save was not restored, in the world's words.
pub fn reason(session: &Session, rejection: Rejection) -> String {
    match rejection {
        Rejection::Damaged(Damage::NotASave) => detail(session, Damage::NotASave),
        Rejection::Damaged(damage) => {
            session.message(Stock::SaveIsDamaged, &[detail(session, damage).into()])
        }
        Rejection::Foreign(game) => session.message(Stock::SaveIsForeign, &[game.into()]),
        Rejection::Newer(format) => {
            session.message(Stock::SaveIsNewer, &[format.to_string().into()])
        }
    }
}

pub fn public_error(session: &Session, rejection: Rejection) -> SaveError {
    match rejection {
        Rejection::Damaged(damage) => SaveError::Damaged(detail(session, damage)),
        Rejection::Foreign(game) => SaveError::Foreign(game),
        Rejection::Newer(format) => SaveError::Newer(format),
    }
}

fn detail(session: &Session, damage: Damage) -> String {
    let message = match damage {
        Damage::Knot(id) => return session.message(Stock::SaveHasKnot, &[id.into()]),
        Damage::NotASave => Stock::SaveIsNotOne,
        Damage::CutShort => Stock::SaveIsCutShort,
        Damage::Garbled => Stock::SaveIsGarbled,
        Damage::TooLarge => Stock::SaveIsTooLarge,
        Damage::NoFormat => Stock::SaveHasNoFormat,
        Damage::NoChance => Stock::SaveHasNoChance,
        Damage::NoPlayer => Stock::SaveHasNoPlayer,
        Damage::PlayerInNoRoom => Stock::SaveHasPlayerNowhere,
        Damage::DeadPlayer => Stock::SaveHasDeadPlayer,
    };
    session.message(message, &[])
}

/// Tells the player what a restore could not keep as it was, where they are, and how the game ended if it has.
pub fn reorient_after(session: &mut Session, changes: &Changes) -> Flow<Outcome> {
    session.noticing.skip_to(session.writer.events.len());
    session.narrate(|writer, query| tell_changes(writer, query, changes))?;
    let outcome = commands::reorient(session)?;
    if let Some(ending) = session.ending() {
        let words = session.memory.last_words.clone();
        let mut said = session.writer.events.iter();
        // The last words may have been the room's description.
        if !said.any(|event| event.words() == Some(&words)) {
            session.say(words)?;
        }
        session.narrate(|writer, query| writer.tell_verdict(query, ending))?;
    }
    Ok(outcome)
}

fn tell_changes(writer: &mut Writer, query: &mut Query, changes: &Changes) -> Flow {
    tell_dropped(writer, query, changes)?;
    for &board in &changes.reset_boards {
        writer.tell_stock(query, Stock::RestoreResetBoard, &[board.into()])?;
    }
    if changes.moved_player {
        writer.tell_stock(query, Stock::RestoreMovedPlayer, &[])?;
    }
    tell_moved(writer, query, &changes.moved)?;
    tell_recounted(writer, query, &changes.recounted)?;
    for (message, things) in [
        (Stock::RestorePutBack, &changes.put_back),
        (Stock::RestoreUnlocked, &changes.unlocked),
    ] {
        let names = names(query, things)?;
        tell_list(writer, query, message, names)?;
    }
    match changes.old_score {
        Some(score) => writer.tell_stock(query, Stock::RestoreRescored, &[score.into()]),
        None => Ok(()),
    }
}

fn tell_dropped(writer: &mut Writer, query: &mut Query, changes: &Changes) -> Flow {
    let mut names: Vec<Prose> = changes.gone.iter().cloned().map(Prose::from).collect();
    if changes.lost_question {
        names.push(text::stock(query, Stock::DroppedQuestion, &[])?);
    }
    if changes.lost_progress {
        names.push(text::stock(query, Stock::DroppedProgress, &[])?);
    }
    tell_list(writer, query, Stock::Dropped, names)
}

/// Says where the things are, in one sentence for each place. What the player has never seen stays a secret.
fn tell_moved(writer: &mut Writer, query: &mut Query, moved: &BTreeSet<Id>) -> Flow {
    let mut by_place: BTreeMap<Id, BTreeSet<Id>> = BTreeMap::new();
    for &thing in moved {
        if query.is(thing, Quality::Met) {
            let holder = query.holder(Noun::of(thing));
            by_place
                .entry(query.world.area_of(holder))
                .or_default()
                .insert(thing);
        }
    }
    let here = query.world.area_of(query.here()?);
    for (place, things) in by_place.into_iter().take(MOST_NAMES) {
        let names = names(query, &things)?;
        let list = list(query, names)?;
        let is_area = query.world.is_area(place);
        writer.tell_stock(
            query,
            Stock::RestoreMoved,
            &[
                list.into(),
                place.into(),
                is_area.into(),
                (place == here).into(),
            ],
        )?;
    }
    Ok(())
}

fn tell_recounted(writer: &mut Writer, query: &mut Query, things: &BTreeSet<Id>) -> Flow {
    let mut plurals = Vec::new();
    let world = query.world;
    for &id in things.iter().take(MOST_NAMES + 1) {
        let plural = world.thing(id).and_then(|thing| thing.plural.as_ref());
        plurals.push(text::render(
            query,
            plural.unwrap_or(&world.entity(id).name),
        )?);
    }
    tell_list(writer, query, Stock::RestoreRecounted, plurals)
}

fn names(query: &mut Query, things: &BTreeSet<Id>) -> Flow<Vec<Prose>> {
    things
        .iter()
        .take(MOST_NAMES + 1)
        .map(|&thing| text::stock(query, Stock::The, &[thing.into()]))
        .collect()
}

fn list(query: &mut Query, mut names: Vec<Prose>) -> Flow<Prose> {
    if names.len() > MOST_NAMES {
        names.truncate(MOST_NAMES);
        names.push("…".into());
    }
    text::join(query, &names, Stock::ListAnd)
}

fn tell_list(writer: &mut Writer, query: &mut Query, message: Stock, names: Vec<Prose>) -> Flow {
    if names.is_empty() {
        return Ok(());
    }
    let list = list(query, names)?;
    writer.tell_stock(query, message, &[list.into()])
}
