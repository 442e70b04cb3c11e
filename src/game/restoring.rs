//! Restores a save, and tells the player what an edit to the world has changed in it.

use std::collections::{BTreeMap, BTreeSet};

use super::Game;
use crate::engine::{Engine, Flow, Noun};
use crate::save::{self, Changes, SaveError};
use crate::world::{Id, Quality, Stock};

/// The most names in one list.
const MOST_NAMES: usize = 100;

impl Game {
    /// Replaces this game with a saved one, or else leaves it as it is.
    /// It gives the names in the save that the world no longer has.
    pub fn restore(&mut self, json: &str) -> Result<Vec<String>, SaveError> {
        self.restore_with_changes(json)
            .map(|changes| changes.dropped.into_iter().collect())
    }

    /// As [`Game::restore`], but it gives all that [`Game::tell_changes`] needs.
    pub(crate) fn restore_with_changes(&mut self, json: &str) -> Result<Changes, SaveError> {
        let restored = save::read(&self.world, json)?;
        (self.state, self.recollection) = (restored.state, restored.recollection);
        (self.suspended, self.has_quit, self.elapsed) = (None, false, Default::default());
        Ok(restored.changes)
    }

    /// Carries this game over to an edited world, as a save would.
    pub(crate) fn move_to(&mut self, world: &super::World) -> Result<Changes, SaveError> {
        let json = save::write(
            &world.compiled.settings.id,
            &self.world,
            &self.state,
            &self.recollection,
        );
        let mut moved = Game {
            world: world.compiled.clone(),
            ..self.clone()
        };
        let changes = moved.restore_with_changes(&json)?;
        *self = moved;
        Ok(changes)
    }

    /// Tells the player what a restore could not keep as it was. It says nothing if all was kept.
    pub(crate) fn tell_changes(&mut self, changes: &Changes) -> Flow {
        self.engine(|engine| {
            tell_dropped(engine, changes)?;
            for &board in &changes.reset_boards {
                engine.tell(Stock::RestoreResetBoard, &[board.into()])?;
            }
            if changes.moved_player {
                engine.tell(Stock::RestoreMovedPlayer, &[])?;
            }
            tell_moved(engine, &changes.moved)?;
            tell_recounted(engine, &changes.recounted)?;
            for (message, things) in [
                (Stock::RestorePutBack, &changes.put_back),
                (Stock::RestoreUnlocked, &changes.unlocked),
            ] {
                let names = names(engine, things)?;
                tell_list(engine, message, names)?;
            }
            match changes.old_score {
                Some(score) => engine.tell(Stock::RestoreRescored, &[score.into()]),
                None => Ok(()),
            }
        })
    }
}

fn tell_dropped(engine: &mut Engine, changes: &Changes) -> Flow {
    let mut names: Vec<String> = changes.gone.iter().cloned().collect();
    if changes.lost_question {
        names.push(engine.stock(Stock::DroppedQuestion, &[])?);
    }
    if changes.lost_progress {
        names.push(engine.stock(Stock::DroppedProgress, &[])?);
    }
    tell_list(engine, Stock::Dropped, names)
}

/// Says where the things are, in one sentence for each place. What the player has never seen stays a secret.
fn tell_moved(engine: &mut Engine, moved: &BTreeSet<Id>) -> Flow {
    let mut by_place: BTreeMap<Id, BTreeSet<Id>> = BTreeMap::new();
    for &thing in moved {
        if engine.is(thing, Quality::Met) {
            let holder = engine.holder(Noun::of(thing));
            by_place
                .entry(engine.world.area_of(holder))
                .or_default()
                .insert(thing);
        }
    }
    let here = engine.world.area_of(engine.here()?);
    for (place, things) in by_place.into_iter().take(MOST_NAMES) {
        let names = names(engine, &things)?;
        let list = list(engine, names)?;
        let is_area = engine.world.is_area(place);
        engine.tell(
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

fn tell_recounted(engine: &mut Engine, things: &BTreeSet<Id>) -> Flow {
    let mut plurals = Vec::new();
    let world = engine.world;
    for &id in things.iter().take(MOST_NAMES + 1) {
        let plural = world.thing(id).and_then(|thing| thing.plural.as_ref());
        plurals.push(engine.prose(plural.unwrap_or(&world.entity(id).name))?);
    }
    tell_list(engine, Stock::RestoreRecounted, plurals)
}

fn names(engine: &mut Engine, things: &BTreeSet<Id>) -> Flow<Vec<String>> {
    things
        .iter()
        .take(MOST_NAMES + 1)
        .map(|&thing| engine.stock(Stock::The, &[thing.into()]))
        .collect()
}

fn list(engine: &mut Engine, mut names: Vec<String>) -> Flow<String> {
    if names.len() > MOST_NAMES {
        names.truncate(MOST_NAMES);
        names.push("…".into());
    }
    engine.join(&names, Stock::ListAnd)
}

fn tell_list(engine: &mut Engine, message: Stock, names: Vec<String>) -> Flow {
    if names.is_empty() {
        return Ok(());
    }
    let list = list(engine, names)?;
    engine.tell(message, &[list.into()])
}
